//! Falling back from a graphics adapter that does not work.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::stage::{KANTO, Screen};
use super::swapchain::build_faulty_loader;
use super::window::outcome;

/// Runs kanto with `count` copies of software Vulkan, of which the first has this fault of `lose_device.c`.
fn with_adapters<T>(count: usize, fault: &str, run: impl FnOnce(&mut Command) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    build_faulty_loader(folder.path());
    let driver = Command::new("cc").arg("-print-file-name=libvulkan_lvp.so").output().unwrap().stdout;
    let manifests = (0..count).map(|copy| {
        // The loader ignores a second manifest for the same library.
        let library = folder.path().join(format!("driver{copy}.so"));
        std::fs::copy(String::from_utf8_lossy(&driver).trim(), &library).unwrap();
        let manifest = serde_json::json!({
            "file_format_version": "1.0.0",
            "ICD": { "api_version": "1.1.0", "library_path": library },
        });
        let path = library.with_extension("json");
        std::fs::write(&path, manifest.to_string()).unwrap();
        path
    });
    let screen = Screen::new();
    let mut command = screen.command(KANTO);
    command.current_dir(folder.path()).env("LD_LIBRARY_PATH", folder.path());
    command.env("VK_DRIVER_FILES", std::env::join_paths(manifests).unwrap());
    run(command.envs([("FIRST_ADAPTER", fault), ("WGPU_BACKEND", "vulkan")]))
}

#[test]
fn an_adapter_that_will_not_open_is_named_and_the_next_is_used() {
    let (status, printed) = with_adapters(2, "refuses", |kanto| outcome(kanto.arg("doctor")));
    assert!(status == Some(0) && printed.contains("cannot use llvmpipe"), "{status:?} {printed}");
    let (status, printed) = with_adapters(1, "refuses", |kanto| outcome(kanto.arg("play")));
    assert!(status == Some(1) && printed.contains("no graphics adapter would open"), "{status:?} {printed}");
}

#[test]
#[ignore = "slow tier: draws on software Vulkan"]
fn the_window_and_exports_skip_an_adapter_that_will_not_open() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.mcap");
    let play = ["play", "--size=160x90", "--seconds=0.5"];
    for arguments in [&play[..], &["export", demo, "-orun.png", "--size=32x18", "--at=1"]] {
        let (status, printed) = with_adapters(2, "refuses", |kanto| outcome(kanto.args(arguments)));
        assert!(status == Some(0) && printed.contains("cannot use llvmpipe"), "{status:?} {printed}");
    }
}

#[test]
#[ignore = "slow tier: opens four windows"]
fn the_window_moves_to_the_next_adapter_after_three_losses_in_a_row() {
    let (losses, frames) = with_adapters(2, "fails", |kanto| {
        kanto
            .args(["play", "--size=160x90", "--seconds=300"])
            .env("KANTO_LOG", "kanto=warn,kanto::status=debug");
        let mut child = kanto.stderr(Stdio::piped()).spawn().unwrap();
        let (mut losses, mut frames_since_loss) = (0, 0);
        for line in BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap) {
            if line.contains("opening the window again") {
                (losses, frames_since_loss) = (losses + 1, 0);
            }
            frames_since_loss += usize::from(line.contains("kanto::status"));
            if frames_since_loss == 10 {
                break;
            }
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        (losses, frames_since_loss)
    });
    assert_eq!((losses, frames), (3, 10));
}
