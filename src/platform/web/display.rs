//! A canvas, and the device that draws on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::{Backends, CurrentSurfaceTexture, SurfaceTexture};

use super::storage::Photo;
use crate::app::App;
use crate::platform::screen::ScreenRenderer;
use crate::render::{self, Quality, RenderTargets, Renderer};
use crate::scene::{Scene, View};
use crate::ui::Request;

/// A tap may slide this far, in points.
const TAP_SLIDE: f32 = 20.0;

#[wasm_bindgen]
pub struct Display {
    pub(super) screen: ScreenRenderer,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    canvas: HtmlCanvasElement,
    usual_quality: Quality,
    is_lost: Arc<AtomicBool>,
}

#[wasm_bindgen]
impl Display {
    /// Opens a new canvas with WebGPU, or else with WebGL2. A canvas keeps the first kind of context that it is
    /// given, so after a failure the other kind needs another canvas. `is_lean` is for a phone or a software renderer.
    pub async fn open(canvas: HtmlCanvasElement, webgpu: bool, is_lean: bool) -> Result<Self, JsError> {
        let backends = if webgpu { Backends::BROWSER_WEBGPU } else { Backends::GL };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let drawable = adapter.get_texture_format_features(render::HDR_FORMAT).allowed_usages;
        if !drawable.contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            return Err(JsError::new("the graphics adapter cannot draw in half-precision floating point"));
        }
        let (device, queue) = adapter.request_device(&render::device_descriptor(&adapter)).await?;
        let is_lost = Arc::new(AtomicBool::new(false));
        let on_loss = Arc::clone(&is_lost);
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(|error| tracing::error!("{error}")));

        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or(JsError::new("the canvas cannot be drawn on"))?;
        // The renderer encodes sRGB itself, and egui blends in gamma space.
        config.format = config.format.remove_srgb_suffix();
        surface.configure(&device, &config);
        let info = adapter.get_info();
        tracing::info!(adapter = info.name, backend = ?info.backend, "canvas open");
        let usual_quality = if is_lean { Quality::Low } else { Quality::for_adapter(&info) };
        let renderer = Renderer::new(&device, &queue, config.format, usual_quality);
        let screen = ScreenRenderer::new(&device, &queue, config.format, renderer);
        screen.context().options_mut(|options| options.input_options.max_click_dist = TAP_SLIDE);
        Ok(Self { screen, device, queue, surface, config, canvas, usual_quality, is_lost })
    }
}

impl Display {
    /// Only WebGPU says so here. The page watches a WebGL2 context itself.
    pub(super) fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Draws a frame of `size` pixels, and returns its clicks.
    pub(super) fn draw(&mut self, app: &mut App, input: egui::RawInput, size: [u32; 2]) -> Vec<Request> {
        let Some(picture) = self.acquire(size) else { return Vec::new() };
        let quality = app.settle_quality(self.usual_quality);
        let requests = self.screen.draw(app, quality, input, &picture.texture);
        self.queue.present(picture);
        requests
    }

    /// Leaves the photo on the canvas, from which it must be copied before anything else is drawn.
    pub(super) fn photograph(
        &mut self,
        Photo { scene, view, size }: &Photo,
    ) -> Result<&HtmlCanvasElement, String> {
        let longest = self.device.limits().max_texture_dimension_2d;
        if size.iter().any(|&side| side > longest) {
            return Err(render::GpuError::Size { size: *size, most: longest }.to_string());
        }
        self.draw_still(scene, view, *size, Quality::High).ok_or("the canvas cannot be drawn on")?;
        Ok(&self.canvas)
    }

    /// Draws one view on the canvas with a renderer of its own.
    pub fn draw_still(&mut self, scene: &Scene, view: &View, size: [u32; 2], quality: Quality) -> Option<()> {
        let picture = self.acquire(size)?;
        let mut renderer = Renderer::new(&self.device, &self.queue, self.config.format, quality);
        renderer.upload(scene);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let target = picture.texture.create_view(&Default::default());
        renderer.draw(&mut encoder, &mut RenderTargets::default(), scene, view, &target);
        self.queue.submit([encoder.finish()]);
        self.queue.present(picture);
        Some(())
    }

    fn acquire(&mut self, size: [u32; 2]) -> Option<SurfaceTexture> {
        let size = size.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(picture) | CurrentSurfaceTexture::Suboptimal(picture) => {
                Some(picture)
            }
            _ => None,
        }
    }
}
