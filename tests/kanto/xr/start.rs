//! What a machine without a headset is told, and where the loader is looked for.

use std::path::PathBuf;
use std::process::Command;

use kanto::platform::openxr::Error;
use kanto::platform::openxr::runtime::loader_places;

fn kanto_without_a_loader(arguments: &str) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kanto"));
    command.args(arguments.split(' ')).env("KANTO_OPENXR_LOADER", folder.path().join("absent"));
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

#[test]
fn a_missing_loader_is_status_1_with_its_cure() {
    for arguments in ["--vr", "play --vr --set control=direct", "replay --vr"] {
        let (status, said) = kanto_without_a_loader(arguments);
        assert!(status == Some(1) && said.contains("no OpenXR loader; install"), "{arguments}: {said}");
    }
    assert!(kanto_without_a_loader("doctor").1.contains("OpenXR   not found: there is no OpenXR loader"));
}

#[test]
fn a_headsets_flags_are_bad_input_without_one_or_out_of_range() {
    for arguments in
        ["play --seated", "play --set control=direct", "--vr --render-scale 9", "--vr sim --seconds 1"]
    {
        assert_eq!(kanto_without_a_loader(arguments).0, Some(2), "{arguments}");
    }
}

/// Monado always has a headset, so this is the specification's answer from a runtime that has none.
#[test]
fn a_runtime_without_a_headset_is_told_apart() {
    let error = Error::from(openxr::sys::Result::ERROR_FORM_FACTOR_UNAVAILABLE);
    assert!(error.to_string().contains("has no headset; connect it") && error.cure() == error.to_string());
}

#[test]
fn windows_looks_beside_the_program_and_then_wherever_steamvr_is() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("openvr")).unwrap();
    let registry = r#"{"config": ["D:/Steam/config"], "runtime": ["D:/Games/SteamVR"], "version": 1}"#;
    std::fs::write(folder.path().join("openvr/openvrpaths.vrpath"), registry).unwrap();
    let places = loader_places(true, |name| match name {
        "LOCALAPPDATA" => Some(folder.path().into()),
        "ProgramFiles(x86)" => Some("C:/Programs".into()),
        _ => None,
    });
    let expected = [
        "openxr_loader.dll",
        "D:/Games/SteamVR/bin/win64/openxr_loader.dll",
        "C:/Programs/Steam/steamapps/common/SteamVR/bin/win64/openxr_loader.dll",
    ];
    assert_eq!(places, expected.map(PathBuf::from));
}
