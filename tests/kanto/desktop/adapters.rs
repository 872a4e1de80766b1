//! Falling back from a graphics adapter that does not work.

use std::process::Command;

use super::stage::{KANTO, Screen};
use super::swapchain::build_faulty_loader;
use super::window::outcome;

/// Runs kanto with `count` copies of software Vulkan, of which the first has this fault of `lose_device.c`.
fn with_adapters(count: usize, fault: &str, arguments: &str) -> (Option<i32>, String) {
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
    command.args(arguments.split(' ')).current_dir(folder.path());
    command.env("VK_DRIVER_FILES", std::env::join_paths(manifests).unwrap());
    outcome(
        command
            .env("LD_LIBRARY_PATH", folder.path())
            .envs([("FIRST_ADAPTER", fault), ("WGPU_BACKEND", "vulkan")]),
    )
}

const PLAY: &str = "play --size 160x90 --seconds 0.5 --json";

#[test]
fn an_adapter_that_will_not_open_is_named_and_the_next_is_used() {
    let (status, printed) = with_adapters(2, "refuses", "doctor");
    assert!(status == Some(0) && printed.contains("cannot use llvmpipe"), "{status:?} {printed}");
    let (status, printed) = with_adapters(1, "refuses", PLAY);
    assert!(status == Some(1) && printed.contains("no graphics adapter would open"), "{status:?} {printed}");
}

#[test]
#[ignore = "slow tier: opens six devices"]
fn the_window_and_exports_move_on_from_an_adapter_that_refuses_or_keeps_failing() {
    let export =
        concat!("export ", env!("CARGO_MANIFEST_DIR"), "/assets/demo.mcap -o run.png --size 32x18 --at 1");
    for arguments in [PLAY, export] {
        let (status, printed) = with_adapters(2, "refuses", arguments);
        assert!(status == Some(0) && printed.contains("cannot use llvmpipe"), "{status:?} {printed}");
    }
    let (status, printed) = with_adapters(2, "fails", PLAY);
    assert_eq!((status, printed.matches("opening the window again").count()), (Some(0), 3), "{printed}");
}
