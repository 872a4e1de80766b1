//! Draws the moments of a replay on a device of its own, with no window.

use image::RgbaImage;

use super::hud::Hud;
use super::viewpoint;
use crate::export::{Error, Job};
use crate::render::offscreen::{FORMAT, Frame};
use crate::render::{Canvas, GpuError, Quality, Renderer, request_device};
use crate::scene::{Scene, Style};

pub struct Studio<'a> {
    job: &'a Job,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    canvas: Canvas,
    frame: Frame,
    scene: Scene,
    hud: Option<Hud>,
}

impl<'a> Studio<'a> {
    pub fn new(job: &'a Job) -> Result<Self, GpuError> {
        let picture = &job.options.picture;
        let (device, queue) = open_device()?;
        Ok(Self {
            renderer: Renderer::new(&device, &queue, FORMAT, picture.quality.unwrap_or(Quality::High)),
            canvas: Canvas::default(),
            frame: Frame::new(&device, picture.size_for(job.format))?,
            scene: Scene::default(),
            hud: picture.hud.then(|| Hud::new(&device, &queue)),
            job,
            device,
            queue,
        })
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
        self.renderer.upload(&self.scene);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, &mut self.canvas, &view, &self.frame.target);
        self.queue.submit([encoder.finish()]);
        if let Some(hud) = &mut self.hud {
            hud.paint(replay.dimensions(), &shown.snapshot, &self.frame.target);
        }
        Ok(self.read_back()?)
    }

    fn read_back(&self) -> Result<RgbaImage, GpuError> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.frame.copy_to_buffer(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.frame.read(&self.device)
    }
}

fn open_device() -> Result<(wgpu::Device, wgpu::Queue), GpuError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let wanted = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    request_device(&pollster::block_on(instance.request_adapter(&wanted))?)
}
