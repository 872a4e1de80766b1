//! Draws meshes, instances and lights with wgpu. It is handed its device, its views and its targets, and knows
//! the world only as a [`DrawList`](crate::scene::draw_list::DrawList).
//!
//! A frame is one [`Renderer::upload`], then a [`Renderer::draw`] for each view. `Renderer::draw_layers` lists
//! the stages of a view.

mod buffers;
mod composite;
#[cfg(feature = "web")]
mod compositor;
mod depth_copy;
mod device;
pub mod offscreen;
mod pipelines;
mod post;
mod quality;
pub mod shaders;
mod shadows;
mod stats;
mod stereo;
mod targets;
mod textures;
mod uniforms;
mod world;

#[cfg(feature = "window")]
pub(crate) use device::{GPU_CURE, adapters, open_first};
pub use device::{GpuError, headless_adapters, request_device};
pub use quality::Quality;
pub use stats::FrameStats;
pub use stereo::Stereo;
pub use targets::{RenderTargets, layer_views};
pub use uniforms::ComfortMask;
#[cfg(feature = "web")]
pub(crate) use {
    compositor::{Compositor, Quad},
    device::device_descriptor,
    targets::HDR_FORMAT,
};

use crate::scene::draw_list::Detail;
use crate::scene::{Scene, View};
use post::Post;
use targets::{Attachments, PassAttachments, Purpose};
use uniforms::{PassView, ViewUniforms};
use world::WorldPass;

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

    fn viewport(self) -> [f32; 4] {
        [self.origin[0], self.origin[1], self.size[0], self.size[1]].map(|pixels| pixels as f32)
    }
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    quality: Quality,
    world: WorldPass,
    post: Post,
    stats: FrameStats,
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
            (WorldPass::new(device, queue, quality, layers), Post::new(device, format, quality, layers));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            quality,
            world,
            post,
            stats: FrameStats::default(),
        }
    }

    /// Rebuilds the renderer if the quality has changed. Otherwise it does nothing, so it may be called every
    /// frame.
    pub(crate) fn set_quality(&mut self, quality: Quality) {
        if quality != self.quality {
            *self = Self::with_layers(&self.device, &self.queue, self.format, quality, self.world.layers);
        }
    }

    /// Begins a frame: uploads the textures that change, which all views share. Each view of the next submission must be
    /// of this scene.
    pub fn upload(&mut self, scene: &Scene) {
        self.stats.reset();
        self.world.textures.upload(&self.queue, scene);
    }

    /// Draws a view of the uploaded scene over the whole of `target`.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &mut RenderTargets,
        scene: &Scene,
        view: &View,
        target: &wgpu::TextureView,
    ) {
        self.draw_region(encoder, targets, scene, view, target, Region::whole(target));
    }

    /// Draws a view into part of `target` and leaves the rest, for an inset. A region that is empty or does
    /// not fit is not drawn.
    pub(crate) fn draw_region(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &mut RenderTargets,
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
                targets,
                scene,
                &PassView::flat(view),
                std::slice::from_ref(target),
                region,
            );
        }
    }

    /// Draws the world, and post-processes each eye's picture into a target.
    fn draw_layers(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &mut RenderTargets,
        scene: &Scene,
        view: &PassView,
        outputs: &[wgpu::TextureView],
        region: Region,
    ) {
        debug_assert_eq!(outputs.len(), 1 + usize::from(view.is_stereo), "each eye needs a target");

        // The pixel cap applies only to screens: a headset has its own render scale.
        let is_screen = targets.purpose == Purpose::Screen;
        let size = if is_screen { self.quality.drawing_size(region.size) } else { region.size };
        let pixel_scale = size[1] as f32 / region.size[1] as f32;
        let passes = self.draw_world(encoder, targets, scene, view, size, pixel_scale);

        for (PassAttachments { image, .. }, outputs) in
            passes.iter().zip(outputs.chunks(self.world.layers as usize))
        {
            // Blur the bright parts, for all layers at once.
            self.post.bloom(encoder, &mut self.stats, image);

            // Add the bloom, tone map and dither, into each layer's target.
            for (layer, target) in outputs.iter().enumerate() {
                self.post.finish(encoder, &mut self.stats, (image, layer), target, region, region.viewport());
            }
        }
    }

    /// Draws the scene in linear light, `size` pixels wide and high.
    fn draw_world<'t>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &'t mut RenderTargets,
        scene: &Scene,
        view: &PassView,
        size: [u32; 2],
        pixel_scale: f32,
    ) -> &'t [PassAttachments] {
        let Self { device, queue, quality, world, post, stats, .. } = self;
        let RenderTargets { purpose, attachments, builder } = targets;

        // Size the attachments.
        attachments.take_if(|old| (old.size, old.quality) != (size, *quality));
        let passes = if view.is_stereo { 2 / world.layers as usize } else { 1 };
        let attachments = attachments
            .get_or_insert_with(|| Attachments::new(device, size, *quality, (*purpose, passes), world, post));

        // Ask the scene what this view draws.
        let (eyes, height) = view.whole.map_or((view.eyes, size[1]), |(whole, height)| ([whole; 2], height));
        let list = builder.build(scene, &eyes, Detail { height, level: *quality as usize });

        // Upload the uniforms and the geometry, and draw the list.
        let uniforms = ViewUniforms::new(view, &list, size, pixel_scale, world.textures.own_ink);
        world.upload(device, queue, attachments, &uniforms, &list);
        world.draw(encoder, stats, attachments, &list, view.mask);
        &attachments.passes
    }
}
