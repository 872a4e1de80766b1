//! Data flows one way. Each part of the source may name only what is listed for it here.

use std::path::{Path, PathBuf};

const DEVICES: [&str; 4] = ["wgpu", "winit", "egui", "gilrs"];
const OUTSIDE_WORLD: [&str; 4] = ["std::fs", "std::io", "std::time", "std::env"];

/// A module, the modules that it may use, and the devices that it may use. All are barred from the
/// outside world: files and clocks.
const RULES: [(&str, &[&str], &[&str]); 9] = [
    ("sim", &[], &[]),
    ("snapshot", &["sim"], &[]),
    ("game", &["sim"], &[]),
    ("run", &["sim", "snapshot", "game"], &[]),
    ("street", &["sim", "snapshot", "run"], &[]),
    ("pacing", &["sim", "snapshot", "run"], &[]),
    ("scene", &["sim", "snapshot"], &[]),
    ("present", &["sim", "snapshot", "run", "scene", "replay", "lab"], &[]),
    ("render", &["scene"], &["wgpu"]),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn each_layer_imports_only_from_below() {
    for (module, modules, devices) in RULES {
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            for used in code.split("crate::").skip(1) {
                let name: String =
                    used.chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect();
                assert!(name == module || modules.contains(&name.as_str()), "{file:?} uses crate::{name}");
            }
            let barred = DEVICES.iter().filter(|device| !devices.contains(device)).chain(&OUTSIDE_WORLD);
            barred.for_each(|name| assert!(!code.contains(&format!("{name}::")), "{file:?} uses {name}"));
        }
    }
}
