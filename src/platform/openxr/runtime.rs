//! Finds the three things that VR needs, in order: the loader, a runtime, and its headset.

use std::ffi::OsString;
use std::path::PathBuf;

use openxr as xr;

use super::{Error, raw};

/// Names the loader's file, in place of the search.
const LOADER_VARIABLE: &str = "KANTO_OPENXR_LOADER";

pub struct Runtime {
    pub(super) instance: xr::Instance,
    pub(super) system: xr::SystemId,
}

impl Runtime {
    pub fn find() -> Result<Self, Error> {
        let places = loader_places(cfg!(windows), |name| std::env::var_os(name));
        let entry = places.iter().find_map(|path| raw::load(path)).ok_or(Error::NoLoader)?;
        let instance = connect(&entry)?;
        let system = instance.system(xr::FormFactor::HEAD_MOUNTED_DISPLAY)?;
        Ok(Self { instance, system })
    }

    /// The names of the headset and the runtime.
    pub(crate) fn describe(&self) -> Result<String, Error> {
        let (headset, runtime) = (self.instance.system_properties(self.system)?, self.instance.properties()?);
        Ok(format!("{} on {} {}", headset.system_name, runtime.runtime_name, runtime.runtime_version))
    }
}

fn connect(entry: &xr::Entry) -> Result<xr::Instance, Error> {
    // A runtime that is installed but not running fails in a way of its own maker's choosing.
    let absent = |code: xr::sys::Result| {
        tracing::info!("{code}");
        if matches!(code.into(), Error::NoHeadset) { Error::NoHeadset } else { Error::NoRuntime }
    };
    let offered = entry.enumerate_extensions().map_err(absent)?;
    if !offered.khr_vulkan_enable2 {
        return Err(Error::NoVulkan);
    }
    let mut extensions = xr::ExtensionSet::default();
    extensions.khr_vulkan_enable2 = true;
    extensions.khr_composition_layer_depth = offered.khr_composition_layer_depth;
    extensions.ext_user_presence = offered.ext_user_presence;
    let application = xr::ApplicationInfo {
        application_name: "Kanto",
        // Nothing of 1.1 is needed, and an older runtime would refuse it.
        api_version: xr::Version::new(1, 0, 0),
        ..Default::default()
    };
    entry.create_instance(&application, &extensions, &[], &()).map_err(absent)
}

/// Where to look for the loader, given the environment. A bare name is the system's own search, which on
/// Windows starts beside the program. Windows has no loader of its own, but SteamVR keeps one.
pub fn loader_places(windows: bool, variable: impl Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    if let Some(named) = variable(LOADER_VARIABLE) {
        return vec![named.into()];
    }
    if !windows {
        // dlopen expands `$ORIGIN` to the program's folder, where the release archive has a loader.
        return vec!["libopenxr_loader.so.1".into(), "$ORIGIN/libopenxr_loader.so.1".into()];
    }
    let registered = variable("LOCALAPPDATA").map(steamvr_folders).unwrap_or_default();
    let usual = variable("ProgramFiles(x86)")
        .map(|folder| PathBuf::from(folder).join("Steam/steamapps/common/SteamVR"));
    let in_steamvr =
        registered.into_iter().chain(usual).map(|folder| folder.join("bin/win64/openxr_loader.dll"));
    std::iter::once("openxr_loader.dll".into()).chain(in_steamvr).collect()
}

/// The folders in which SteamVR has said that it is installed.
fn steamvr_folders(local_app_data: OsString) -> Vec<PathBuf> {
    #[derive(serde::Deserialize)]
    struct Registry {
        runtime: Vec<PathBuf>,
    }
    let text =
        std::fs::read(PathBuf::from(local_app_data).join("openvr/openvrpaths.vrpath")).unwrap_or_default();
    serde_json::from_slice(&text).map(|registry: Registry| registry.runtime).unwrap_or_default()
}
