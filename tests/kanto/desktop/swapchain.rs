//! The faults of a surface and a device.

use std::process::Command;
use std::time::{Duration, Instant};

use kanto::platform::recovery::Recovery;
use kanto::platform::window::Error;
use kanto::platform::window::swapchain::{DeviceWatch, Repair, classify, drawable_size};
use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout};

use super::stage::Stage;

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
    let repairs = [Outdated, Lost, Timeout, Occluded].map(|answer| classify(answer).1);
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

#[test]
fn only_a_spell_of_faults_with_somebody_there_to_hear_of_it_ends_the_program() {
    let tries = |unattended, seconds_apart: u64| {
        let (mut recovery, start) = (Recovery::new(unattended), Instant::now());
        let times = (0..100).map(|fault| start + Duration::from_secs(fault * seconds_apart));
        times.map_while(|now| recovery.after_fault(now)).count()
    };
    assert_eq!([tries(false, 2), tries(false, 600), tries(true, 2)], [6, 100, 100]);
}

/// Builds a Vulkan loader in `folder` that loses the device on demand.
pub fn build_faulty_loader(folder: &std::path::Path) {
    let real = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap().stdout;
    let built = Command::new("cc")
        .args(["-shared", "-fPIC", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shims/lose_device.c"), "-o"])
        .arg(folder.join("libvulkan.so.1"))
        // If it were unloaded with the first Vulkan instance, the next would get the real loader.
        .arg("-Wl,-z,nodelete")
        .arg(format!("-DREAL_LOADER={:?}", String::from_utf8_lossy(&real).trim()))
        .status();
    assert!(built.unwrap().success());
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn a_gpu_that_is_lost_midway_is_opened_again_and_the_same_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    build_faulty_loader(folder.path());
    let trigger = folder.path().join("lose");
    let variables =
        [("LD_LIBRARY_PATH", folder.path().to_str().unwrap()), ("LOSE_DEVICE", trigger.to_str().unwrap())];
    let stage = Stage::with_environment("play --size 320x180 --set control=auto", &variables);
    let before = stage.until("the run", |status| status["time"].as_f64() > Some(0.3));
    std::fs::write(&trigger, "").unwrap();
    let paused = stage.until("a frame on a new device", |status| {
        stage.messages().contains("opening the window again") && status["menu"] == "Pause"
    });
    assert_eq!(paused["recording"], before["recording"]);
    stage.on_window("windowfocus --sync WINDOW");
    stage.xdotool("key Escape");
    stage.until("the run again", |status| {
        status["time"].as_f64() > paused["time"].as_f64().map(|time| time + 0.3)
    });
}
