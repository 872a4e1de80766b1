//! A window's pictures, and the rules for everything that can go wrong in getting the next one.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use wgpu::{CurrentSurfaceTexture, SurfaceTexture};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::Error;
use crate::render::{GpuError, request_device};

/// What a surface needs before it will give another picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    Reconfigure,
    Recreate,
}

/// The picture to draw, if there is one, and the repair to make before asking again.
pub fn triage(answer: CurrentSurfaceTexture) -> (Option<SurfaceTexture>, Option<Repair>) {
    match answer {
        CurrentSurfaceTexture::Success(picture) => (Some(picture), None),
        CurrentSurfaceTexture::Suboptimal(picture) => (Some(picture), Some(Repair::Reconfigure)),
        CurrentSurfaceTexture::Outdated => (None, Some(Repair::Reconfigure)),
        CurrentSurfaceTexture::Lost => (None, Some(Repair::Recreate)),
        // A validation error also reaches the `DeviceWatch`, which gives up the device.
        CurrentSurfaceTexture::Timeout
        | CurrentSurfaceTexture::Occluded
        | CurrentSurfaceTexture::Validation => (None, None),
    }
}

/// The size to draw at for a window's, or `None` for a window with no area, as a minimised one may be.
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

    /// Reports the first fault. Those after it are its consequences.
    pub fn check(&self) -> Result<(), Error> {
        self.0.get().map_or(Ok(()), |fault| Err(Error::DeviceLost(fault.clone())))
    }

    /// Does `work` on the device. If that is lost midway, wgpu's `poll` and egui's uploads panic and do not
    /// report it; here that becomes the error that it is.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        let done = catch_unwind(AssertUnwindSafe(work));
        self.check()?;
        Ok(done.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Returns once the GPU has done all that it was given, or has been lost, for which `poll` panics.
pub fn wait_for(device: &wgpu::Device) {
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
    pub watch: DeviceWatch,
    /// For the display, since the latest picture was asked for.
    pub waited: Duration,
}

impl Swapchain {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(display),
        ));
        let surface = instance.create_surface(Arc::clone(&window))?;
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(GpuError::from)?;
        let (device, queue) = request_device(&adapter)?;
        let config = configuration(&surface, &adapter).ok_or(Error::CannotPresent)?;
        let watch = DeviceWatch::new(&device);
        let (adapter, repair) = (adapter.get_info(), Some(Repair::Reconfigure));
        Ok(Self {
            device,
            queue,
            adapter,
            instance,
            window,
            surface: Some(surface),
            config,
            repair,
            watch,
            waited: Duration::ZERO,
        })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The next picture to draw, or `None` if this frame must be skipped.
    pub fn acquire(&mut self) -> Result<Option<SurfaceTexture>, Error> {
        self.watch.check()?;
        let longest_side = self.device.limits().max_texture_dimension_2d;
        let Some(size) = drawable_size(self.window.inner_size().into(), longest_side) else {
            return Ok(None);
        };
        if self.repair == Some(Repair::Recreate) {
            // A window may have only one surface at a time.
            self.surface = None;
            self.surface = Some(self.instance.create_surface(Arc::clone(&self.window))?);
        }
        let Some(surface) = &self.surface else { return Ok(None) };
        if self.repair.is_some() || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            surface.configure(&self.device, &self.config);
            self.watch.check()?;
        }
        let asked = Instant::now();
        let picture;
        (picture, self.repair) = triage(surface.get_current_texture());
        self.waited = asked.elapsed();
        Ok(picture)
    }

    pub fn present(&mut self, picture: SurfaceTexture) {
        let offered = Instant::now();
        self.window.pre_present_notify();
        self.queue.present(picture);
        self.waited += offered.elapsed();
    }
}

impl Drop for Swapchain {
    /// A picture that a lost device never showed stays acquired, for which wgpu panics as it frees the surface.
    fn drop(&mut self) {
        _ = catch_unwind(AssertUnwindSafe(|| self.surface = None));
    }
}

fn configuration(surface: &wgpu::Surface, adapter: &wgpu::Adapter) -> Option<wgpu::SurfaceConfiguration> {
    let mut config = surface.get_default_config(adapter, 1, 1)?;
    // The renderer encodes sRGB itself for these, and egui blends as it was designed to.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    let offered = surface.get_capabilities(adapter).formats;
    config.format = plain.into_iter().find(|format| offered.contains(format)).unwrap_or(config.format);
    config.present_mode = wgpu::PresentMode::AutoVsync;
    // Every queued frame adds to a delay that the player must balance through.
    config.desired_maximum_frame_latency = 1;
    Some(config)
}
