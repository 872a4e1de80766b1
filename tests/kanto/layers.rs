//! The import rules of `docs/architecture.md`: a module may use only the layers below its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// From the bottom up. Modules in one layer may not use each other, so there can be no cycle.
const LAYERS: [&[&str]; 14] = [
    &["files", "i18n", "sim"],
    &["game", "scenario", "snapshot"],
    &["run"],
    &["api", "pacing", "street"],
    &["audio", "input", "replay", "scene"],
    &["lab", "render"],
    &["present", "settings"],
    &["viewer"],
    &["ui"],
    &["app"],
    &["export"],
    &["platform"],
    &["cli"],
    &["lib", "main"],
];

/// Each way to reach a clock, a thread, the disk or a device, with the only modules that may name it.
const RESOURCES: [(&[&str], &[&str]); 10] = [
    (&["Instant", "SystemTime", "Local::now", "std::env"], &["platform", "cli"]),
    // The street waits for its thread in every frame, so what it shows never depends on timing.
    (&["std::thread"], &["street", "platform", "cli"]),
    (&["std::process"], &["export", "platform", "cli", "main"]),
    (&["std::fs"], &["files", "replay", "export", "platform", "cli"]),
    (
        &["new_file", "files::stored", "text::read", "Replay::open", "Recorder", "settings::read"],
        &["files", "scenario", "settings", "replay", "export", "platform", "cli"],
    ),
    (&["wgpu::"], &["render", "ui", "export", "platform", "cli"]),
    (&["offscreen", "Renderer::"], &["render", "audio", "ui", "export", "platform", "cli"]),
    (&["egui::"], &["ui", "export", "platform"]),
    // Below the platform, these two crates only name the buttons.
    (&["winit::", "gilrs::"], &["input", "ui", "platform", "cli"]),
    (&["openxr", "cpal"], &["platform", "cli"]),
];

/// Limits that are stricter than the layers: what draws sees only plain data.
const ONLY_USES: [(&str, &[&str]); 2] = [("render", &["scene"]), ("scene", &["sim", "snapshot"])];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// `depth` is the number of `super::` that lead from this file to the root of the crate.
fn violations(module: &str, depth: usize, text: &str) -> Vec<String> {
    let Some(layer) = layer_of(module) else { return vec![format!("{module} is in no layer")] };
    let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut found = Vec::new();
    if depth > 0 && code.contains(&"super::".repeat(depth)) {
        found.push("leaves its module through super::".to_owned());
    }
    let only_uses = ONLY_USES.iter().find(|(name, _)| *name == module).map(|(_, allowed)| allowed);
    for path in code.split("crate::").skip(1) {
        let used = path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
        let is_below = layer_of(used).is_some_and(|its| its < layer);
        if used != module && !(is_below && only_uses.is_none_or(|allowed| allowed.contains(&used))) {
            found.push(format!("uses crate::{used}"));
        }
    }
    for (names, _) in RESOURCES.iter().filter(|(_, allowed)| !allowed.contains(&module)) {
        found.extend(names.iter().filter(|name| code.contains(*name)).map(|name| format!("uses {name}")));
    }
    found
}

#[test]
fn each_module_uses_only_the_layers_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut modules, mut found) = (BTreeSet::new(), Vec::new());
    for file in sources(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap().to_owned();
        let depth =
            path.iter().filter(|part| !["mod", "lib", "main"].contains(&part.to_str().unwrap())).count();
        let text = std::fs::read_to_string(&file).unwrap();
        found.extend(violations(&module, depth, &text).into_iter().map(|what| format!("{path:?} {what}")));
        modules.insert(module);
    }
    assert!(found.is_empty(), "{found:#?}");
    assert_eq!(modules, LAYERS.concat().into_iter().map(str::to_owned).collect());
}

#[test]
fn the_rules_catch_each_kind_of_violation() {
    assert_eq!(violations("app", 1, "use crate::ui::Toast;\n// crate::cli"), [""; 0]);
    for (module, text) in [
        ("network", ""),
        ("ui", "use crate::app::App;"),
        ("game", "use crate::snapshot::Snapshot;"),
        ("game", "use crate::{cli, sim};"),
        ("game", "use super::cli;"),
        ("render", "use crate::street::Street;"),
        ("app", "let now = Instant::now();"),
        ("app", "use crate::files::new_file::NewFile;"),
    ] {
        assert_eq!(violations(module, 1, text).len(), 1, "{module}: {text}");
    }
}
