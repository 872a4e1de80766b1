//! Renders the frames of a film offscreen.

use std::sync::Arc;

use image::RgbaImage;

use super::overlay::Overlay;
use crate::export::{Error, Job, Monitor};
use crate::lab::History;
use crate::present::{self, Presentation, Study, recorded_wearer};
use crate::render::offscreen::{Layout, Offscreen};
use crate::scene::{Livery, Scene};
use crate::sim::{Rig, Scenario};
use crate::street::Street;
use crate::viewer::export::Projection;

/// The street is simulated this far between checks for cancellation, s.
const STREET_STEP: f64 = 5.0;
/// Half the distance between a viewer's eyes, m.
const EYE_OFFSET: f32 = 0.032;
/// The lab flashes the contacts of this many seconds.
const RECENT_CONTACTS: f64 = 0.5;

pub struct FilmRenderer<'a> {
    job: &'a Job,
    offscreen: Offscreen,
    scene: Scene,
    scenario: Scenario,
    livery: Option<Arc<Livery>>,
    street: Street,
    /// With `--lab`.
    lab: Option<(Rig, History)>,
    overlay: Overlay<'a>,
}

impl<'a> FilmRenderer<'a> {
    pub fn new(job: &'a Job) -> Result<Self, Error> {
        let (picture, replay) = (&job.options.picture, &job.replay);
        // A replay whose scenario this release cannot read is still filmed, in an empty street.
        let scenario = if picture.lab { replay.scenario()? } else { replay.scenario().unwrap_or_default() };
        let lab = match picture.lab {
            true => {
                let rig = Rig::new(&scenario).map_err(|error| Error::Invalid(error.to_string()))?;
                Some((rig, History::since(&replay.frame_at(replay.start())?.snapshot)))
            }
            false => None,
        };
        let offscreen = Offscreen::new(picture.quality())?;
        Ok(Self {
            job,
            overlay: Overlay::new(offscreen.gpu(), picture, &job.script.fonts),
            offscreen,
            scene: Scene::default(),
            livery: present::livery(&scenario.town, &job.script.fonts),
            street: Street::new(&scenario, scenario.street.poles),
            scenario,
            lab,
        })
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.job.options.picture.size_for(self.job.format)
    }

    /// The picture this many seconds into the film, in sRGB.
    pub fn render(&mut self, film_seconds: f64, monitor: &Monitor) -> Result<RgbaImage, Error> {
        let [width, height] = self.size();
        let Job { replay, options, script, .. } = self.job;
        let cue = script.cue(film_seconds);
        let shown = replay.frame_at(cue.time)?;
        let now = shown.snapshot.time;
        while self.street.snapshot().time != now {
            self.street.run_until(now.min(self.street.snapshot().time + STREET_STEP));
            monitor.check()?;
        }
        if let Some((_, history)) = &mut self.lab {
            history.move_to(replay.start(), now, |time| replay.frame_at(time).map(|frame| frame.snapshot))?;
            history.forget_contacts();
            replay
                .events_between(now - RECENT_CONTACTS, now)?
                .iter()
                .for_each(|(time, event)| history.note(event, *time));
        }
        let presentation = Presentation {
            livery: self.livery.as_ref(),
            street: Some(self.street.snapshot()),
            study: self.lab.as_ref().map(|(rig, history)| Study::of_replay(rig, &shown.snapshot, history)),
            recorded_wearer: recorded_wearer(&shown, self.scenario.control),
            shot: cue.shot(replay, &shown)?,
            ..Presentation::new(replay.dimensions(), &shown.snapshot, self.scenario.venue())
        };
        presentation.fill(&mut self.scene);

        let history = self.lab.as_ref().map(|(_, history)| history);
        let mut draw = |layout, size, aspect| {
            self.offscreen.render_under(&self.scene, &presentation.view(aspect), layout, size, |target| {
                self.overlay.paint(&presentation, history, &cue, target);
            })
        };
        Ok(match options.picture.projection {
            Projection::Flat => draw(Layout::Flat, [width, height], width as f32 / height as f32)?,
            Projection::Mono => draw(Layout::Panorama(0.0), [width, height], 1.0)?,
            Projection::Stereo => {
                let mut both = RgbaImage::new(width, height);
                for (top, offset) in [(0, -EYE_OFFSET), (height / 2, EYE_OFFSET)] {
                    let eye = draw(Layout::Panorama(offset), [width, height / 2], 1.0)?;
                    image::imageops::replace(&mut both, &eye, 0, top.into());
                }
                both
            }
        })
    }
}
