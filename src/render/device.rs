//! Opening a device that the renderer can use, and what can go wrong with one.

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter was found; install your GPU's Vulkan driver (on Debian, `mesa-vulkan-drivers` \
         also draws without a GPU): {0}"
    )]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    #[error("the graphics adapter would not open; try a newer driver: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    #[error("cannot draw a picture of {} × {}: each side must be from 1 to {most}", size[0], size[1])]
    Size { size: [u32; 2], most: u32 },
    #[error("the picture could not be read back from the graphics adapter: {0}")]
    ReadBack(String),
}

/// The fastest adapter, for drawing with no window.
pub fn request_adapter() -> Result<wgpu::Adapter, GpuError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    Ok(pollster::block_on(instance.request_adapter(&options))?)
}

/// Opens the adapter with its own limits: wgpu's defaults refuse a large window.
pub fn request_device(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue), GpuError> {
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("kanto"),
        required_limits: adapter.limits(),
        ..Default::default()
    };
    Ok(pollster::block_on(adapter.request_device(&descriptor))?)
}
