//! Puts what egui has laid out on a texture: a window's, or a panel's in the world.

use egui::{Context, FullOutput};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

pub struct Painter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

impl Painter {
    /// For targets of `format`. egui blends in gamma space, so it looks best on one that is not sRGB.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let renderer = Renderer::new(device, format, RendererOptions::default());
        Self { device: device.clone(), queue: queue.clone(), renderer }
    }

    /// Draws over what `target` already holds, after all that has been submitted so far.
    pub fn paint(&mut self, context: &Context, mut output: FullOutput, target: &wgpu::TextureView) {
        // egui panics if these are dropped, which would abort the unwinding from a lost device.
        let set = std::mem::take(&mut output.textures_delta.set);
        let free = std::mem::take(&mut output.textures_delta.free);
        for (&id, deltas) in &set {
            for delta in deltas {
                self.renderer.update_texture(&self.device, &self.queue, id, delta);
            }
        }
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(&self.device, &self.queue, &mut encoder, &meshes, &screen);
        self.renderer.render(&mut pass_over(&mut encoder, target), &meshes, &screen);
        self.queue.submit(uploads.into_iter().chain([encoder.finish()]));

        for id in &free {
            self.renderer.free_texture(id);
        }
    }
}

fn pass_over(encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) -> wgpu::RenderPass<'static> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let attachment =
        wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("ui"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
