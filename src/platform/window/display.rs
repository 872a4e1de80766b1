//! An open window, and the drawing of one frame into it: the world, the inset, then the UI.

use std::sync::Arc;

use glam::DVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window};

use super::Error;
use super::pointer::Pointer;
use super::swapchain::Swapchain;
use crate::app::App;
use crate::platform::recovery::Recovery;
use crate::platform::status;
use crate::render::{Quality, Region, RenderTargets, Renderer};
use crate::scene::Scene;
use crate::ui::{self, Driver, Painter, Request, UiState};

pub(super) struct Display {
    pub window: Arc<Window>,
    renderer: Renderer,
    scene: Scene,
    main_targets: RenderTargets,
    inset_targets: RenderTargets,
    egui: egui_winit::State,
    driver: Driver,
    painter: Painter,
    pub swapchain: Swapchain,
    /// The latest frame's UI, for the status log.
    pub shown: serde_json::Value,
    pub pointer: Pointer,
    has_input_method: bool,
}

impl Display {
    /// `size` is in pixels.
    pub fn open(
        event_loop: &ActiveEventLoop,
        size: Option<[u32; 2]>,
        recovery: &Recovery,
        app: &mut App,
    ) -> Result<Self, Error> {
        let (window, swapchain, renderer) = open_window(event_loop, size, recovery, |adapter| {
            app.settle_quality(Quality::for_adapter(adapter))
        })?;
        let Swapchain { device, queue, adapter, .. } = &swapchain;
        tracing::info!(adapter = adapter.name, backend = ?adapter.backend, "window open");
        let longest_side = Some(device.limits().max_texture_dimension_2d as usize);
        let driver = Driver::default();
        // egui times a click by its frames, so one slow frame would otherwise lose it.
        driver.context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Ok(Self {
            renderer,
            scene: Scene::default(),
            main_targets: RenderTargets::default(),
            inset_targets: RenderTargets::default(),
            egui: egui_winit::State::new(
                driver.context.clone(),
                egui::ViewportId::ROOT,
                &window,
                None,
                None,
                longest_side,
            ),
            driver,
            painter: Painter::new(device, queue, swapchain.format()),
            swapchain,
            window,
            shown: serde_json::Value::Null,
            pointer: Pointer::new(event_loop),
            has_input_method: false,
        })
    }

    /// An input method is on only while text is typed, since it would swallow the keys that steer.
    pub(crate) fn allow_input_method(&mut self, is_allowed: bool) {
        if std::mem::replace(&mut self.has_input_method, is_allowed) != is_allowed {
            self.window.set_ime_allowed(is_allowed);
            // Its list of candidates goes under the box, which is in the middle.
            let PhysicalSize { width, height } = self.window.inner_size();
            let corner = winit::dpi::PhysicalPosition::new(width / 4, height / 2);
            self.window.set_ime_cursor_area(corner, PhysicalSize::new(width / 2, height / 24));
        }
    }

    /// Passes a pointer event to egui. Keys reach the UI through the [`App`], as a pad's buttons do.
    ///
    /// Returns the movement that turns the view, if the pointer is captured or is being dragged over the world.
    pub(crate) fn pointer_event(&mut self, event: &WindowEvent) -> Option<DVec2> {
        _ = self.egui.on_window_event(&self.window, event);
        let is_dragged = self.pointer.buttons_down > 0 && !self.egui.egui_ctx().egui_is_using_pointer();
        let turns = (self.pointer.is_captured || is_dragged) && !self.pointer.is_locked;
        Some(self.pointer.follow(&self.window, event)).filter(|&movement| turns && movement != DVec2::ZERO)
    }

    /// Draws a frame and adds its clicks to `requests`. Returns false if it had to be skipped.
    pub fn draw(&mut self, app: &mut App, requests: &mut Vec<Request>) -> Result<bool, Error> {
        let Some(picture) = self.swapchain.acquire()? else { return Ok(false) };
        self.renderer.set_quality(app.settle_quality(Quality::for_adapter(&self.swapchain.adapter)));
        // Sizes come from the picture itself: the window may have changed again since it was made.
        let target = picture.texture.create_view(&Default::default());
        let screen = app.ui_state(app.presentation().view(aspect(pixels_of(&target))));
        self.draw_world(app, &screen, &target);
        requests.extend(self.draw_ui(&screen, &target));
        self.swapchain.present(picture);
        Ok(true)
    }

    fn draw_world(&mut self, app: &App, screen: &UiState, target: &wgpu::TextureView) {
        app.presentation().fill(&mut self.scene);
        self.renderer.upload(&self.scene);
        let mut encoder = self.swapchain.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, &mut self.main_targets, &self.scene, &screen.view, target);
        if let Some(inset) = screen.inset(screen.rect(pixels_of(target))) {
            let pixels = inset * screen.pixels_per_point(pixels_of(target));
            let whole = |vector: egui::Vec2| [vector.x.round() as u32, vector.y.round() as u32];
            let region = Region { origin: whole(pixels.min.to_vec2()), size: whole(pixels.size()) };
            let view = app.presentation().inset_view(inset.aspect_ratio());
            self.renderer.draw_region(
                &mut encoder,
                &mut self.inset_targets,
                &self.scene,
                &view,
                target,
                region,
            );
        }
        self.swapchain.queue.submit([encoder.finish()]);
    }

    fn draw_ui(&mut self, screen: &UiState, target: &wgpu::TextureView) -> Vec<Request> {
        let mut input = self.egui.take_egui_input(&self.window);
        if self.pointer.is_captured {
            input.events = vec![egui::Event::PointerGone];
        }
        let mut requests = Vec::new();
        let pixels = pixels_of(target);
        let layout = self.driver.lay_out(pixels, screen.pixels_per_point(pixels), input, |ui| {
            requests.extend(ui::show(ui, screen))
        });
        self.shown = status::describe_layout(&layout);
        self.painter.paint(layout, target);
        requests
    }
}

/// `size` is in pixels.
pub fn open_window(
    event_loop: &ActiveEventLoop,
    size: Option<[u32; 2]>,
    recovery: &Recovery,
    quality: impl FnMut(&wgpu::AdapterInfo) -> Quality,
) -> Result<(Arc<Window>, Swapchain, Renderer), Error> {
    let size: Size =
        size.map_or(LogicalSize::new(1280, 720).into(), |size| PhysicalSize::<u32>::from(size).into());
    let attributes =
        Window::default_attributes().with_title("Kantō").with_window_icon(icon()).with_inner_size(size);
    let window = Arc::new(event_loop.create_window(attributes)?);
    let (display, skip) = (event_loop.owned_display_handle(), recovery.adapters_to_skip());
    let (swapchain, renderer) = Swapchain::new(Arc::clone(&window), display, skip, quality)?;
    Ok((window, swapchain, renderer))
}

fn icon() -> Option<Icon> {
    let image = image::load_from_memory(include_bytes!("../../../assets/icon/kanto.png")).ok()?.into_rgba8();
    Icon::from_rgba(image.to_vec(), image.width(), image.height()).ok()
}

fn pixels_of(target: &wgpu::TextureView) -> [u32; 2] {
    [target.texture().width(), target.texture().height()]
}

fn aspect([width, height]: [u32; 2]) -> f32 {
    width as f32 / height as f32
}
