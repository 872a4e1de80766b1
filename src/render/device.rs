//! Choosing a graphics adapter and opening a device on it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use wgpu::{Adapter, Device, DeviceType, ErrorFilter, PowerPreference, Queue};

/// How to get a working adapter on this system.
pub(crate) const GPU_CURE: &str = if cfg!(windows) {
    "install the latest driver from your GPU's maker (NVIDIA, AMD or Intel); kanto needs Vulkan or Direct3D 12"
} else if cfg!(target_os = "macos") {
    "update macOS; kanto needs a GPU that supports Metal"
} else {
    "install your GPU's Vulkan driver (on Debian, `libvulkan1 mesa-vulkan-drivers`, which also draws without a GPU)"
};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics adapter was found; {GPU_CURE}")]
    NoAdapter,
    /// Holds each adapter's name and error.
    #[error("no graphics adapter would open; {GPU_CURE}\n{}", .0.join("\n"))]
    NoDevice(Vec<String>),
    #[error("cannot draw a picture of {} × {}: each side must be from 1 to {most}", size[0], size[1])]
    Size { size: [u32; 2], most: u32 },
    #[error("the picture could not be read back from the graphics adapter: {0}")]
    ReadBack(String),
}

/// The adapters of every backend, best first. A GPU appears once for each backend that drives it.
///
/// Discrete GPUs come first, unless `WGPU_POWER_PREF` is `low` or `none`.
pub(crate) fn adapters(instance: &wgpu::Instance) -> Vec<Adapter> {
    let preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    // The sort is stable, so equal adapters keep wgpu's order of backends: Vulkan, Metal, Direct3D 12, OpenGL.
    adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, preference));
    adapters
}

/// The adapters for drawing with no window, best first.
pub fn headless_adapters() -> Vec<Adapter> {
    adapters(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()))
}

/// Lower is better.
fn rank(kind: DeviceType, preference: PowerPreference) -> u8 {
    match (kind, preference) {
        (DeviceType::DiscreteGpu, PowerPreference::LowPower)
        | (DeviceType::IntegratedGpu, PowerPreference::HighPerformance) => 1,
        (DeviceType::DiscreteGpu | DeviceType::IntegratedGpu, _) => 0,
        // OpenGL does not report the type, so its adapters are `Other`.
        (DeviceType::Other, _) => 2,
        (DeviceType::VirtualGpu, _) => 3,
        (DeviceType::Cpu, _) => 4,
    }
}

/// Opens the adapter with its own limits: wgpu's defaults refuse a large window.
pub fn request_device(adapter: &Adapter) -> Result<(Device, Queue), wgpu::RequestDeviceError> {
    pollster::block_on(adapter.request_device(&device_descriptor(adapter)))
}

pub(crate) fn device_descriptor(adapter: &Adapter) -> wgpu::DeviceDescriptor<'static> {
    wgpu::DeviceDescriptor { label: Some("kanto"), required_limits: adapter.limits(), ..Default::default() }
}

/// Opens each adapter in turn, and returns the result of the first `build` that raises no GPU error.
///
/// `build` should create the pipelines, because a driver can open a device and then fail to compile a shader.
pub(crate) fn open_first<T>(
    adapters: &[Adapter],
    mut build: impl FnMut(&Adapter, &Device, &Queue) -> T,
) -> Result<T, GpuError> {
    let mut failures = Vec::new();
    for adapter in adapters {
        match try_adapter(adapter, &mut build) {
            Ok(built) => return Ok(built),
            Err(error) => {
                let wgpu::AdapterInfo { name, backend, .. } = adapter.get_info();
                tracing::warn!("cannot use {name} on {backend:?}");
                tracing::info!("{error}");
                failures.push(format!("{name} on {backend:?}: {error}"));
            }
        }
    }
    Err(if failures.is_empty() { GpuError::NoAdapter } else { GpuError::NoDevice(failures) })
}

fn try_adapter<T>(
    adapter: &Adapter,
    build: impl FnOnce(&Adapter, &Device, &Queue) -> T,
) -> Result<T, String> {
    let (device, queue) = request_device(adapter).map_err(|error| error.to_string())?;
    let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
        .map(|filter| device.push_error_scope(filter));
    // wgpu panics for some uses of an object whose creation failed.
    let built = catch_unwind(AssertUnwindSafe(|| build(adapter, &device, &queue)));
    // Every scope must be popped, innermost first.
    let errors: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    match errors.first() {
        Some(error) => Err(error.to_string()),
        None => built.map_err(|_| "the device failed while the renderer was being built".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};

    use super::*;

    #[test]
    fn the_power_preference_orders_the_gpus_and_software_comes_last() {
        let order = |preference| {
            let mut kinds = [Cpu, Other, IntegratedGpu, DiscreteGpu, IntegratedGpu];
            kinds.sort_by_key(|&kind| rank(kind, preference));
            kinds
        };
        assert_eq!(
            order(PowerPreference::HighPerformance),
            [DiscreteGpu, IntegratedGpu, IntegratedGpu, Other, Cpu]
        );
        assert_eq!(order(PowerPreference::LowPower), [IntegratedGpu, IntegratedGpu, DiscreteGpu, Other, Cpu]);
        assert_eq!(order(PowerPreference::None), [IntegratedGpu, DiscreteGpu, IntegratedGpu, Other, Cpu]);
    }
}
