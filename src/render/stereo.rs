//! The same renderer for both eyes of a headset.
//!
//! With multiview, the world pass and the bloom draw both eyes at once, into the two layers of one texture.
//! Without it, each eye has its own passes, but the draw list and the shadow map are still shared. Tone mapping always
//! takes one eye at a time.

use super::depth_copy::DepthCopy;
use super::targets::{Purpose, layer_views};
use super::uniforms::{ComfortMask, PassView};
use super::{FrameStats, Quality, Region, RenderTargets, Renderer};
use crate::scene::{Scene, View};

pub struct Stereo {
    renderer: Renderer,
    eye_targets: RenderTargets,
    /// `None` unless the depth is kept.
    depth_copy: Option<DepthCopy>,
}

impl Stereo {
    /// The device features needed to draw both eyes in one pass.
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
            eye_targets: RenderTargets::new(Purpose::Eye),
            depth_copy: None,
        }
    }

    /// From now on, keeps each picture's depth for [`Self::copy_depth`], whose targets will have this format.
    pub fn keep_depth(&mut self, format: wgpu::TextureFormat) {
        self.eye_targets = RenderTargets::new(Purpose::EyeWithDepth);
        self.depth_copy = Some(DepthCopy::new(&self.renderer.device, format));
    }

    /// Copies each eye's last depth buffer to a target of the same size, and submits the copy. Depth runs from 1 at
    /// [`View::NEAR`] to 0 at infinity. Does nothing unless [`Self::keep_depth`] was called.
    pub fn copy_depth(&self, targets: &[wgpu::TextureView]) {
        let Some(depth_copy) = &self.depth_copy else { return };
        let Renderer { device, queue, .. } = &self.renderer;
        let mut encoder = device.create_command_encoder(&Default::default());
        let drawn = self.eye_targets.attachments.iter().flat_map(|attachments| &attachments.passes);
        for (source, target) in drawn.flat_map(|pass| layer_views(pass.depth.texture())).zip(targets) {
            depth_copy.encode(device, &mut encoder, &source, target);
        }
        queue.submit([encoder.finish()]);
    }

    pub fn is_multiview(&self) -> bool {
        self.renderer.world.layers > 1
    }

    /// See [`Renderer::set_quality`].
    pub(crate) fn set_quality(&mut self, quality: Quality) {
        self.renderer.set_quality(quality);
    }

    /// Starts timing the passes, if the device can: see [`FrameStats::pass_times`].
    pub fn time_passes(&mut self) {
        self.renderer.stats.time_passes(&self.renderer.device);
    }

    pub fn stats(&self) -> &FrameStats {
        &self.renderer.stats
    }

    pub fn upload(&mut self, scene: &Scene) {
        self.renderer.upload(scene);
    }

    /// Draws the uploaded scene over the whole of each eye's target, and submits it. The targets are one size.
    pub fn draw(
        &mut self,
        scene: &Scene,
        eyes: &[View; 2],
        mask: ComfortMask,
        targets: &[wgpu::TextureView],
    ) {
        let commands = self.encode(scene, eyes, mask, targets);
        self.renderer.queue.submit([commands]);
    }

    /// Encodes [`Self::draw`]'s commands without submitting them.
    pub fn encode(
        &mut self,
        scene: &Scene,
        eyes: &[View; 2],
        mask: ComfortMask,
        targets: &[wgpu::TextureView],
    ) -> wgpu::CommandBuffer {
        let renderer = &mut self.renderer;
        let mut encoder = renderer.device.create_command_encoder(&Default::default());
        let (view, region) = (PassView::in_headset(*eyes, mask), Region::whole(&targets[0]));
        renderer.draw_layers(&mut encoder, &mut self.eye_targets, scene, &view, targets, region);
        encoder.finish()
    }
}
