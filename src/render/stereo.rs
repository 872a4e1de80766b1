//! The same renderer for both eyes of a headset.
//!
//! With multiview the world's pass and the bloom's draw both at once, into the two layers of one canvas. Without
//! it, each eye has a canvas and passes of its own. The finish is done an eye at a time either way.

use super::canvas::{Purpose, layer_views};
use super::depth_copy::DepthCopy;
use super::uniforms::{Sight, Veil};
use super::{Canvas, Meter, Quality, Region, Renderer};
use crate::scene::{Scene, View};

pub struct Stereo {
    renderer: Renderer,
    canvases: [Canvas; 2],
    /// `None` unless the depth is kept.
    depth_copy: Option<DepthCopy>,
}

impl Stereo {
    /// What a device must have been opened with to draw both eyes in one pass.
    pub const MULTIVIEW: wgpu::Features = wgpu::Features::MULTIVIEW.union(wgpu::Features::MULTISAMPLE_ARRAY);

    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Self {
        let layers = if device.features().contains(Self::MULTIVIEW) { 2 } else { 1 };
        Self {
            renderer: Renderer::with_layers(device, queue, format, quality, layers),
            canvases: [Purpose::Eye; 2].map(Canvas::new),
            depth_copy: None,
        }
    }

    /// From now on, keeps each picture's depth for [`Self::copy_depth`], whose targets will have this format.
    pub fn keep_depth(&mut self, format: wgpu::TextureFormat) {
        self.canvases = [Purpose::EyeWithDepth; 2].map(Canvas::new);
        self.depth_copy = Some(DepthCopy::new(&self.renderer.device, format));
    }

    /// Writes the depth of the eyes last drawn to a target each, of the same size, and submits that. It runs
    /// from 1 at [`View::NEAR`] to 0 at infinity. Without [`Self::keep_depth`] it does nothing.
    pub fn copy_depth(&self, targets: &[wgpu::TextureView]) {
        let Some(depth_copy) = &self.depth_copy else { return };
        let Renderer { device, queue, .. } = &self.renderer;
        let mut encoder = device.create_command_encoder(&Default::default());
        let drawn = self.canvases.iter().filter_map(|canvas| canvas.attachments.as_ref());
        for (source, target) in drawn.flat_map(|canvas| layer_views(canvas.depth.texture())).zip(targets) {
            depth_copy.encode(device, &mut encoder, &source, target);
        }
        queue.submit([encoder.finish()]);
    }

    pub fn is_multiview(&self) -> bool {
        self.renderer.world.layers > 1
    }

    /// See [`Renderer::set_quality`].
    pub fn set_quality(&mut self, quality: Quality) {
        self.renderer.set_quality(quality);
    }

    /// From now on, where the device can: see [`Meter::pass_times`].
    pub fn time_passes(&mut self) {
        self.renderer.meter.time_passes(&self.renderer.device);
    }

    pub fn meter(&self) -> &Meter {
        &self.renderer.meter
    }

    pub fn upload(&mut self, scene: &Scene) {
        self.renderer.upload(scene);
    }

    /// Draws the uploaded scene over the whole of each eye's target, and submits it. The targets are one size.
    pub fn draw(&mut self, scene: &Scene, eyes: &[View; 2], veil: Veil, targets: &[wgpu::TextureView]) {
        let commands = self.encode(scene, eyes, veil, targets);
        self.renderer.queue.submit([commands]);
    }

    /// All of [`Self::draw`] but the submission.
    pub fn encode(
        &mut self,
        scene: &Scene,
        eyes: &[View; 2],
        veil: Veil,
        targets: &[wgpu::TextureView],
    ) -> wgpu::CommandBuffer {
        let renderer = &mut self.renderer;
        let mut encoder = renderer.device.create_command_encoder(&Default::default());
        let passes = targets.chunks(renderer.world.layers as usize);
        for ((targets, canvas), &first) in passes.zip(&mut self.canvases).zip(eyes) {
            let sight = Sight::in_headset([first, eyes[1]], veil);
            renderer.draw_layers(&mut encoder, canvas, scene, &sight, targets, Region::whole(&targets[0]));
        }
        encoder.finish()
    }
}
