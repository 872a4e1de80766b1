//! The egui driver for every target: the window, the headset's panel, the mirror and exported HUDs.
//!
//! A [`Driver`] lays a frame out with no GPU, and a [`Painter`] draws the [`Layout`] on a texture.

use egui::{Context, FullOutput, Pos2, RawInput, Rect, Ui, vec2};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

use super::{pixels_per_point, theme};

/// The egui state of one target: its fonts, and what the pointer is doing.
pub struct Driver {
    pub context: Context,
}

/// A frame that has been laid out and is ready to paint.
pub struct Layout {
    pub context: Context,
    pub output: FullOutput,
}

impl Default for Driver {
    fn default() -> Self {
        Self { context: theme::context() }
    }
}

impl Driver {
    /// Lays out `contents` for a target of `pixels`. The scale in `input`, if it has one, is overridden.
    pub fn lay_out(
        &self,
        pixels: [u32; 2],
        pixels_per_point: f32,
        mut input: RawInput,
        contents: impl FnMut(&mut Ui),
    ) -> Layout {
        let zoom = pixels_per_point / input.viewport().native_pixels_per_point.unwrap_or(1.0);
        self.context.options_mut(|options| options.zoom_factor = zoom);
        let points = vec2(pixels[0] as f32, pixels[1] as f32) / pixels_per_point;
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points));
        Layout { context: self.context.clone(), output: self.context.run_ui(input, contents) }
    }
}

impl Drop for Layout {
    /// egui panics if texture changes are dropped unapplied, as they are when a device is lost before painting.
    fn drop(&mut self) {
        self.output.textures_delta.clear();
    }
}

/// A driver and its painter, for a UI that takes no input.
pub struct UiOverlay {
    driver: Driver,
    painter: Painter,
}

impl UiOverlay {
    /// For targets of `format`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self { driver: Driver::default(), painter: Painter::new(device, queue, format) }
    }

    pub fn context(&self) -> &Context {
        &self.driver.context
    }

    pub fn draw(&mut self, target: &wgpu::TextureView, contents: impl FnMut(&mut Ui)) {
        let pixels = [target.texture().width(), target.texture().height()];
        // A poster's letters need a large atlas.
        let input = RawInput { max_texture_side: Some(8192), ..RawInput::default() };
        let layout = self.driver.lay_out(pixels, pixels_per_point(pixels), input, contents);
        self.painter.paint(layout, target);
    }
}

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
    pub fn paint(&mut self, layout: Layout, target: &wgpu::TextureView) {
        self.draw(layout, target, wgpu::LoadOp::Load);
    }

    /// Makes `target` transparent first.
    pub fn paint_on_clear(&mut self, layout: Layout, target: &wgpu::TextureView) {
        self.draw(layout, target, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
    }

    fn draw(&mut self, mut layout: Layout, target: &wgpu::TextureView, load: wgpu::LoadOp<wgpu::Color>) {
        let Layout { context, output } = &mut layout;
        for (&id, deltas) in &output.textures_delta.set {
            for delta in deltas {
                self.renderer.update_texture(&self.device, &self.queue, id, delta);
            }
        }
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        let meshes = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(&self.device, &self.queue, &mut encoder, &meshes, &screen);
        self.renderer.render(&mut begin(&mut encoder, target, load), &meshes, &screen);
        self.queue.submit(uploads.into_iter().chain([encoder.finish()]));

        for id in &output.textures_delta.free {
            self.renderer.free_texture(id);
        }
    }
}

fn begin(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'static> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment =
        wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("ui"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
