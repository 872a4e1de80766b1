//! Draws a [`Scene`] with wgpu. It is handed its device, its views and its targets, and knows no physics.
//!
//! A frame is one [`Renderer::upload`], then a [`Renderer::draw`] for each view. A view is drawn in linear
//! light into its [`Canvas`]; then it is cleaned, bloomed, tone mapped and dithered into the target.

mod buffers;
mod canvas;
mod depth_copy;
mod device;
mod meter;
pub mod offscreen;
mod outlook;
mod pipeline;
mod post;
mod quality;
mod recipes;
pub mod shaders;
mod stereo;
mod textures;
mod uniforms;
mod world;

pub use canvas::{Canvas, layer_views};
pub use device::{GpuError, request_adapter, request_device};
pub use meter::Meter;
pub use quality::Quality;
pub use stereo::Stereo;
pub use uniforms::Veil;

use crate::scene::{Scene, View};
use canvas::{Attachments, Purpose};
use post::Post;
use uniforms::Sight;
use world::World;

/// A rectangle of a target, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub origin: [u32; 2],
    pub size: [u32; 2],
}

impl Region {
    fn whole(target: &wgpu::TextureView) -> Self {
        Self { origin: [0; 2], size: [target.texture().width(), target.texture().height()] }
    }
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    quality: Quality,
    world: World,
    post: Post,
    meter: Meter,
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
        Self::with_layers(device, queue, format, quality, 1)
    }

    fn with_layers(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        quality: Quality,
        layers: u32,
    ) -> Self {
        let (world, post) =
            (World::new(device, queue, quality, layers), Post::new(device, format, quality, layers));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            quality,
            world,
            post,
            meter: Meter::default(),
        }
    }

    /// Costs nothing if the quality is the same, so it may be called before each frame's upload.
    pub fn set_quality(&mut self, quality: Quality) {
        if quality != self.quality {
            *self = Self::with_layers(&self.device, &self.queue, self.format, quality, self.world.layers);
        }
    }

    /// Sends the GPU what all views share of the scene. Each view of the next submission must be of this scene.
    pub fn upload(&mut self, scene: &Scene) {
        self.meter.reset();
        self.world.upload(&self.device, &self.queue, scene);
    }

    /// Draws a view of the uploaded scene over the whole of `target`.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &mut Canvas,
        scene: &Scene,
        view: &View,
        target: &wgpu::TextureView,
    ) {
        self.draw_region(encoder, canvas, scene, view, target, Region::whole(target));
    }

    /// Draws a view into part of `target` and leaves the rest, for an inset. A region that is empty or does
    /// not fit is not drawn.
    pub fn draw_region(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &mut Canvas,
        scene: &Scene,
        view: &View,
        target: &wgpu::TextureView,
        region: Region,
    ) {
        let limits = [target.texture().width(), target.texture().height()];
        let fits =
            |axis: usize| (1..=limits[axis].saturating_sub(region.origin[axis])).contains(&region.size[axis]);
        if fits(0) && fits(1) {
            self.draw_layers(
                encoder,
                canvas,
                scene,
                &Sight::flat(view),
                std::slice::from_ref(target),
                region,
            );
        }
    }

    /// One world pass, finished into a target for each of its layers.
    fn draw_layers(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &mut Canvas,
        scene: &Scene,
        sight: &Sight,
        targets: &[wgpu::TextureView],
        region: Region,
    ) {
        let purpose = canvas.purpose;
        // An eye has its render scale, and its lens magnifies every pixel, so no cap applies to it.
        let size =
            if purpose == Purpose::Screen { self.quality.drawing_size(region.size) } else { region.size };
        let attachments = canvas.fit(size, self.quality, || {
            Attachments::new(&self.device, size, self.quality, purpose, &self.world, &self.post)
        });
        self.world.look(
            &self.device,
            &self.queue,
            attachments,
            scene,
            sight,
            size[1] as f32 / region.size[1] as f32,
        );
        self.world.draw(encoder, &mut self.meter, attachments, sight);
        self.post.bloom(encoder, &mut self.meter, attachments);
        for (layer, target) in targets.iter().enumerate() {
            self.post.finish(encoder, &mut self.meter, attachments, layer, target, region);
        }
    }
}
