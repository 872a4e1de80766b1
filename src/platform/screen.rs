//! The drawing of one frame on a flat screen: the world, the inset, then the UI.

use super::status;
use crate::app::App;
use crate::render::{Quality, Region, RenderTargets, Renderer};
use crate::scene::Scene;
use crate::ui::{self, Driver, Painter, Request, UiState};

pub(super) struct ScreenRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    scene: Scene,
    main_targets: RenderTargets,
    inset_targets: RenderTargets,
    driver: Driver,
    painter: Painter,
    /// The latest frame's UI, for the status log.
    pub shown: serde_json::Value,
}

impl ScreenRenderer {
    /// `renderer` is for targets of `format`.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        renderer: Renderer,
    ) -> Self {
        let driver = Driver::default();
        // egui times a click by its frames, so one slow frame would otherwise lose it.
        driver.context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            renderer,
            scene: Scene::default(),
            main_targets: RenderTargets::default(),
            inset_targets: RenderTargets::default(),
            driver,
            painter: Painter::new(device, queue, format),
            shown: serde_json::Value::Null,
        }
    }

    pub fn context(&self) -> &egui::Context {
        &self.driver.context
    }

    /// Draws a frame, and returns its clicks.
    pub fn draw(
        &mut self,
        app: &App,
        quality: Quality,
        input: egui::RawInput,
        picture: &wgpu::Texture,
    ) -> Vec<Request> {
        self.renderer.set_quality(quality);
        // Sizes come from the picture itself: the window may have changed again since it was made.
        let (pixels, target) =
            ([picture.width(), picture.height()], picture.create_view(&Default::default()));
        let state = app.ui_state(app.presentation().view(pixels[0] as f32 / pixels[1] as f32));
        self.draw_world(app, &state, pixels, &target);

        let mut requests = Vec::new();
        let layout = self.driver.lay_out(pixels, state.pixels_per_point(pixels), input, |ui| {
            requests.extend(ui::show(ui, &state))
        });
        self.shown = status::describe_layout(&layout);
        self.painter.paint(layout, &target);
        requests
    }

    fn draw_world(&mut self, app: &App, state: &UiState, pixels: [u32; 2], target: &wgpu::TextureView) {
        let Self { renderer, scene, .. } = self;
        app.presentation().fill(scene);
        renderer.upload(scene);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        renderer.draw(&mut encoder, &mut self.main_targets, scene, &state.view, target);
        if let Some(inset) = state.inset(state.rect(pixels)) {
            let area = inset * state.pixels_per_point(pixels);
            let whole = |vector: egui::Vec2| [vector.x.round() as u32, vector.y.round() as u32];
            let region = Region { origin: whole(area.min.to_vec2()), size: whole(area.size()) };
            let view = app.presentation().inset_view(inset.aspect_ratio());
            renderer.draw_region(&mut encoder, &mut self.inset_targets, scene, &view, target, region);
        }
        self.queue.submit([encoder.finish()]);
    }
}
