//! Draws the moments of a replay on a device of its own, with no window.

use image::RgbaImage;

use super::hud::Hud;
use super::viewpoint;
use crate::export::{Error, Job};
use crate::render::offscreen::Offscreen;
use crate::render::{GpuError, Quality};
use crate::scene::{Scene, Style};

pub struct Studio<'a> {
    job: &'a Job,
    offscreen: Offscreen,
    scene: Scene,
    hud: Option<Hud>,
}

impl<'a> Studio<'a> {
    pub fn new(job: &'a Job) -> Result<Self, GpuError> {
        let picture = &job.options.picture;
        let offscreen = Offscreen::new(picture.quality.unwrap_or(Quality::High))?;
        let (device, queue) = offscreen.gpu();
        let hud = picture.hud.then(|| Hud::new(device, queue));
        Ok(Self { job, offscreen, scene: Scene::default(), hud })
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
        let view = viewpoint::view(replay, &shown, options.picture.camera, width as f32 / height as f32)?;
        self.scene.clear();
        self.scene.add_kanto(replay.dimensions(), &shown.snapshot, &Style::default());
        viewpoint::embody(&mut self.scene, replay, &shown);
        Ok(self.offscreen.render_under(&self.scene, &view, [width, height], |target| {
            if let Some(hud) = &mut self.hud {
                hud.paint(replay.dimensions(), &shown.snapshot, target);
            }
        })?)
    }
}
