//! A window's GPU device and surface, and the handling of each way in which acquiring a frame can fail.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use wgpu::{CurrentSurfaceTexture, SurfaceTexture};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::Error;
use crate::render::{self, Quality, Renderer};

/// What a surface needs before it will give another texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    Reconfigure,
    Recreate,
}

/// The texture to draw into, if there is one, and the repair to make before acquiring the next.
pub fn classify(answer: CurrentSurfaceTexture) -> (Option<SurfaceTexture>, Option<Repair>) {
    match answer {
        CurrentSurfaceTexture::Success(frame) => (Some(frame), None),
        CurrentSurfaceTexture::Suboptimal(frame) => (Some(frame), Some(Repair::Reconfigure)),
        CurrentSurfaceTexture::Outdated => (None, Some(Repair::Reconfigure)),
        CurrentSurfaceTexture::Lost => (None, Some(Repair::Recreate)),
        // A validation error also reaches the `DeviceWatch`, which reports the device as lost.
        CurrentSurfaceTexture::Timeout
        | CurrentSurfaceTexture::Occluded
        | CurrentSurfaceTexture::Validation => (None, None),
    }
}

/// The surface size for a window's size, or `None` if the window has no area, as when it is minimised.
pub fn drawable_size(window: [u32; 2], longest_side: u32) -> Option<[u32; 2]> {
    (!window.contains(&0)).then(|| window.map(|side| side.min(longest_side)))
}

/// Catches a device's loss and its errors, for which wgpu would otherwise panic.
#[derive(Clone)]
pub struct DeviceWatch(Arc<OnceLock<String>>);

impl DeviceWatch {
    pub fn new(device: &wgpu::Device) -> Self {
        let fault = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (Arc::clone(&fault), Arc::clone(&fault));
        device.set_device_lost_callback(move |reason, message| {
            _ = on_loss.set(format!("{reason:?}: {message}"))
        });
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        Self(fault)
    }

    /// Returns the first fault, since later ones are only its consequences.
    pub fn check(&self) -> Result<(), Error> {
        self.0.get().map_or(Ok(()), |fault| Err(Error::DeviceLost(fault.clone())))
    }

    /// Runs `work`, which uses the device. wgpu's `poll` and egui's uploads panic if the device is lost midway, and
    /// this turns that panic into an error.
    pub(crate) fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        let done = catch_unwind(AssertUnwindSafe(work));
        self.check()?;
        Ok(done.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Blocks until the GPU is idle or lost. `poll` panics for a lost device.
pub(crate) fn wait_for(device: &wgpu::Device) {
    _ = catch_unwind(AssertUnwindSafe(|| device.poll(wgpu::PollType::wait_indefinitely())));
}

pub struct Swapchain {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::AdapterInfo,
    instance: wgpu::Instance,
    window: Arc<Window>,
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    repair: Option<Repair>,
    /// Acquired, and not yet drawn into.
    next: Option<SurfaceTexture>,
    pub watch: DeviceWatch,
    /// How long the latest frame took to present. Some drivers wait for the display there.
    pub waited: Duration,
}

impl Swapchain {
    /// Opens the first adapter on which a renderer can be built, after passing over `skip` of the best ones.
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        skip: usize,
        mut quality: impl FnMut(&wgpu::AdapterInfo) -> Quality,
    ) -> Result<(Self, Renderer), Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(display),
        ));
        let surface = instance.create_surface(Arc::clone(&window))?;
        let mut adapters = render::adapters(&instance);
        adapters.retain(|adapter| !surface.get_capabilities(adapter).formats.is_empty());
        let first = skip.checked_rem(adapters.len()).unwrap_or(0);
        adapters.rotate_left(first);
        let (mut swapchain, renderer) = render::open_first(&adapters, |adapter, device, queue| {
            let swapchain = Self {
                device: device.clone(),
                queue: queue.clone(),
                adapter: adapter.get_info(),
                instance: instance.clone(),
                window: Arc::clone(&window),
                surface: None,
                config: configuration(&surface, adapter),
                repair: Some(Repair::Reconfigure),
                next: None,
                watch: DeviceWatch::new(device),
                waited: Duration::ZERO,
            };
            let renderer = Renderer::new(device, queue, swapchain.format(), quality(&swapchain.adapter));
            (swapchain, renderer)
        })?;
        swapchain.surface = Some(surface);
        Ok((swapchain, renderer))
    }

    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The next texture to draw into, or `None` if this frame must be skipped.
    pub(crate) fn acquire(&mut self) -> Result<Option<SurfaceTexture>, Error> {
        self.wait_for_display()?;
        Ok(self.next.take())
    }

    /// Blocks until the display has a texture free, so that [`Self::acquire`] will not. Returns whether it has one.
    pub(crate) fn wait_for_display(&mut self) -> Result<bool, Error> {
        self.watch.check()?;
        if self.next.is_some() {
            return Ok(true);
        }
        let longest_side = self.device.limits().max_texture_dimension_2d;
        let Some(size) = drawable_size(self.window.inner_size().into(), longest_side) else {
            return Ok(false);
        };
        if self.repair == Some(Repair::Recreate) {
            // A window may have only one surface at a time.
            self.surface = None;
            self.surface = Some(self.instance.create_surface(Arc::clone(&self.window))?);
        }
        let Some(surface) = &self.surface else { return Ok(false) };
        if self.repair.is_some() || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            surface.configure(&self.device, &self.config);
            self.watch.check()?;
        }
        (self.next, self.repair) = classify(surface.get_current_texture());
        Ok(self.next.is_some())
    }

    pub fn present(&mut self, frame: SurfaceTexture) {
        let offered = Instant::now();
        self.window.pre_present_notify();
        self.queue.present(frame);
        self.waited = offered.elapsed();
    }
}

impl Drop for Swapchain {
    /// A texture that a lost device never presented stays acquired, and wgpu then panics as it frees the surface.
    fn drop(&mut self) {
        _ = catch_unwind(AssertUnwindSafe(|| self.next = None));
        _ = catch_unwind(AssertUnwindSafe(|| self.surface = None));
    }
}

fn configuration(surface: &wgpu::Surface, adapter: &wgpu::Adapter) -> wgpu::SurfaceConfiguration {
    let mut config =
        surface.get_default_config(adapter, 1, 1).expect("only adapters that can present are tried");
    // Prefer a linear format: the renderer encodes sRGB itself, and egui blends in gamma space.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    let offered = surface.get_capabilities(adapter).formats;
    config.format = plain.into_iter().find(|format| offered.contains(format)).unwrap_or(config.format);
    config.present_mode = wgpu::PresentMode::AutoVsync;
    // Every queued frame adds to a delay that the player must balance through.
    config.desired_maximum_frame_latency = 1;
    config
}
