//! The faults of a surface and a device that a test's window cannot be made to have.

use kanto::desktop::Error;
use kanto::desktop::swapchain::{DeviceWatch, Repair, drawable_size, triage};
use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout};

fn device() -> (wgpu::Device, wgpu::Queue) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter =
        pollster::block_on(instance.request_adapter(&Default::default())).expect("no GPU: run scripts/test");
    kanto::render::request_device(&adapter).unwrap()
}

#[test]
fn nothing_is_drawn_at_zero_size_or_beyond_the_adapters_limit() {
    assert_eq!(drawable_size([0, 720], 8192), None);
    assert_eq!(drawable_size([1280, 0], 8192), None);
    assert_eq!(drawable_size([10_000, 1], 8192), Some([8192, 1]));
}

#[test]
fn an_outdated_surface_is_reconfigured_a_lost_one_recreated_and_a_hidden_one_left() {
    let repairs = [Outdated, Lost, Timeout, Occluded].map(|answer| triage(answer).1);
    assert_eq!(repairs, [Some(Repair::Reconfigure), Some(Repair::Recreate), None, None]);
}

#[test]
fn a_lost_device_is_an_error_with_a_message() {
    let (device, _queue) = device();
    let watch = DeviceWatch::new(&device);
    assert!(watch.check().is_ok());
    device.destroy();
    _ = device.poll(wgpu::PollType::wait_indefinitely());
    assert!(matches!(watch.check(), Err(Error::DeviceLost(_))));
}

#[test]
fn a_refused_call_is_an_error_and_not_a_panic() {
    let (device, _queue) = device();
    let watch = DeviceWatch::new(&device);
    let usage = wgpu::BufferUsages::VERTEX;
    _ = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::MAX,
        usage,
        mapped_at_creation: false,
    });
    assert!(watch.check().is_err());
}
