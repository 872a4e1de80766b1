//! Renders the frames of a replay offscreen.

use image::RgbaImage;

use super::hud::Hud;
use crate::export::{Error, Job};
use crate::present::{Presentation, Shot, Viewpoint, recorded_wearer};
use crate::render::offscreen::Offscreen;
use crate::render::{GpuError, Quality};
use crate::scene::{Scene, Venue};
use crate::sim::Control;
use crate::street::Street;

/// The longest gap between frames that the street is simulated through, s. After a longer gap it restarts.
const MAX_STREET_GAP: f64 = 10.0;

pub struct FilmRenderer<'a> {
    job: &'a Job,
    offscreen: Offscreen,
    scene: Scene,
    venue: Venue,
    control: Control,
    street: Street,
    hud: Option<Hud>,
}

impl<'a> FilmRenderer<'a> {
    pub fn new(job: &'a Job) -> Result<Self, GpuError> {
        let picture = &job.options.picture;
        let offscreen = Offscreen::new(picture.quality.unwrap_or(Quality::High))?;
        let (device, queue) = offscreen.gpu();
        let hud = picture.hud.then(|| Hud::new(device, queue, picture.language));
        // A replay whose scenario this release cannot read is still filmed, in an empty street.
        let scenario = job.replay.scenario().unwrap_or_default();
        let mut street = Street::new(&scenario, scenario.street.poles);
        street.seek(job.timeline.moment(0.0));
        let (venue, control) = (scenario.venue(), scenario.control);
        Ok(Self { job, offscreen, scene: Scene::default(), venue, control, street, hud })
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.job.options.picture.size_for(self.job.format)
    }

    /// The picture this many seconds into the film, in sRGB.
    pub fn render(&mut self, film_seconds: f64) -> Result<RgbaImage, Error> {
        let [width, height] = self.size();
        let Job { replay, options, timeline, .. } = self.job;
        let shown = replay.frame_at(timeline.moment(film_seconds))?;
        self.seek_street(shown.snapshot.time);
        let presentation = Presentation {
            street: Some(self.street.snapshot()),
            recorded_wearer: recorded_wearer(&shown, self.control),
            shot: Shot::of_replay(replay, &shown, options.picture.camera.map(Viewpoint::new))?,
            ..Presentation::new(replay.dimensions(), &shown.snapshot, self.venue)
        };
        presentation.fill(&mut self.scene);
        let view = presentation.view(width as f32 / height as f32);
        Ok(self.offscreen.render_under(&self.scene, &view, [width, height], |target| {
            if let Some(hud) = &mut self.hud {
                hud.paint(replay.dimensions(), &shown.snapshot, target);
            }
        })?)
    }

    /// Brings the street to `time`. Time may jump either way, because a GIF samples its frames for a palette first.
    fn seek_street(&mut self, time: f64) {
        if (0.0..MAX_STREET_GAP).contains(&(time - self.street.snapshot().time)) {
            self.street.run_until(time);
        } else {
            self.street.seek(time);
        }
    }
}
