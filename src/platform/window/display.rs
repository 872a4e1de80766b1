//! An open window, with its swapchain, pointer and input method.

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
use crate::platform::screen::ScreenRenderer;
use crate::render::{Quality, Renderer};
use crate::ui::Request;

pub(super) struct Display {
    pub window: Arc<Window>,
    pub screen: ScreenRenderer,
    egui: egui_winit::State,
    pub swapchain: Swapchain,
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
        let screen = ScreenRenderer::new(device, queue, swapchain.format(), renderer);
        Ok(Self {
            egui: egui_winit::State::new(
                screen.context().clone(),
                egui::ViewportId::ROOT,
                &window,
                None,
                None,
                longest_side,
            ),
            screen,
            swapchain,
            window,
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
        let mut input = self.egui.take_egui_input(&self.window);
        if self.pointer.is_captured {
            input.events = vec![egui::Event::PointerGone];
        }
        let quality = app.settle_quality(Quality::for_adapter(&self.swapchain.adapter));
        requests.extend(self.screen.draw(app, quality, input, &picture.texture));
        self.swapchain.present(picture);
        Ok(true)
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
