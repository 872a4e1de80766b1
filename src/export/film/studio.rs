//! Draws the moments of a replay on a device of its own, with no window.

use image::RgbaImage;

use super::hud::Hud;
use crate::export::{Error, Job};
use crate::present::{Presentation, Shot, Viewpoint, recorded_wearer};
use crate::render::offscreen::Offscreen;
use crate::render::{GpuError, Quality};
use crate::scene::{Scene, Venue};
use crate::sim::Control;
use crate::street::Street;

/// The street is simulated through a gap between two frames of up to this, s.
const LONGEST_STRIDE: f64 = 10.0;

pub struct Studio<'a> {
    job: &'a Job,
    offscreen: Offscreen,
    scene: Scene,
    venue: Venue,
    control: Control,
    street: Street,
    hud: Option<Hud>,
}

impl<'a> Studio<'a> {
    pub fn new(job: &'a Job) -> Result<Self, GpuError> {
        let picture = &job.options.picture;
        let offscreen = Offscreen::new(picture.quality.unwrap_or(Quality::High))?;
        let (device, queue) = offscreen.gpu();
        let hud = picture.hud.then(|| Hud::new(device, queue, picture.language));
        // A replay whose scenario this release cannot read is still filmed, in an empty street.
        let scenario = job.replay.scenario().unwrap_or_default();
        let mut street = Street::new(&scenario, scenario.street.poles);
        street.arrive_at(job.timeline.moment(0.0));
        let (venue, control) = (scenario.venue(), scenario.control);
        Ok(Self { job, offscreen, scene: Scene::default(), venue, control, street, hud })
    }

    /// In pixels.
    pub fn size(&self) -> [u32; 2] {
        self.job.options.picture.size_for(self.job.format)
    }

    /// The picture this many seconds into the film, in sRGB.
    pub fn shoot(&mut self, film_seconds: f64) -> Result<RgbaImage, Error> {
        let [width, height] = self.size();
        let Job { replay, options, timeline, .. } = self.job;
        let shown = replay.frame_at(timeline.moment(film_seconds))?;
        self.keep_up(shown.snapshot.time);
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

    /// A GIF looks through its film for colours before it begins, so time may jump either way.
    fn keep_up(&mut self, time: f64) {
        if (0.0..LONGEST_STRIDE).contains(&(time - self.street.snapshot().time)) {
            self.street.run_until(time);
        } else {
            self.street.arrive_at(time);
        }
    }
}
