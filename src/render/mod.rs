//! Draws a [`Scene`] with wgpu. It is handed its device, its views and its targets, and knows no physics.
//!
//! A frame is one [`Renderer::upload`], then a [`Renderer::draw`] for each view. A view is drawn in linear
//! light into its [`Canvas`]; then it is cleaned, bloomed, tone mapped and dithered into the target.

mod buffers;
mod canvas;
mod device;
pub mod offscreen;
mod pipeline;
mod post;
mod quality;
pub mod shaders;
mod textures;
mod world;

pub use canvas::Canvas;
pub use device::{GpuError, request_device};
pub use quality::Quality;

use crate::scene::{Scene, View};
use canvas::Attachments;
use post::Post;
use world::World;

/// A rectangle of a target, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub origin: [u32; 2],
    pub size: [u32; 2],
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    quality: Quality,
    world: World,
    post: Post,
}

impl Renderer {
    /// A renderer for targets of the given format. An sRGB format encodes the picture itself; for any other
    /// the shader does it, so the stored values are the same.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Self {
        let (world, post) = (World::new(device, queue, quality), Post::new(device, format, quality));
        Self { device: device.clone(), queue: queue.clone(), quality, world, post }
    }

    /// Sends the scene to the GPU, for every view of the next submission.
    pub fn upload(&mut self, scene: &Scene) {
        self.world.upload(&self.device, &self.queue, scene);
    }

    /// Draws a view of the uploaded scene over the whole of `target`.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &mut Canvas,
        view: &View,
        target: &wgpu::TextureView,
    ) {
        let size = [target.texture().width(), target.texture().height()];
        self.draw_region(encoder, canvas, view, target, Region { origin: [0; 2], size });
    }

    /// Draws a view into part of `target` and leaves the rest, for an inset. A region that is empty or does
    /// not fit is not drawn.
    pub fn draw_region(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &mut Canvas,
        view: &View,
        target: &wgpu::TextureView,
        region: Region,
    ) {
        let limits = [target.texture().width(), target.texture().height()];
        let fits =
            |axis: usize| (1..=limits[axis].saturating_sub(region.origin[axis])).contains(&region.size[axis]);
        if !(fits(0) && fits(1)) {
            return;
        }
        let size = self.quality.drawing_size(region.size);
        let attachments = canvas.fit(size, self.quality, || {
            Attachments::new(&self.device, size, self.quality, &self.world, &self.post)
        });
        self.world.draw(&self.queue, encoder, attachments, view, size[1] as f32 / region.size[1] as f32);
        self.post.draw(encoder, attachments, target, region);
    }
}
