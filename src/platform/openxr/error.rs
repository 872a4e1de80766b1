//! What can be missing between the program and a headset, each with its cure.

use openxr::sys::Result as Code;

const LOADER_CURE: &str = if cfg!(windows) {
    "there is no OpenXR loader; keep the release archive's `openxr_loader.dll` beside kanto.exe, or install \
     SteamVR, whose loader is found automatically"
} else if cfg!(target_os = "macos") {
    "there is no OpenXR loader; kanto supports headsets only on Windows and Linux"
} else {
    "there is no OpenXR loader; install it (on Debian, `libopenxr-loader1`)"
};
const RUNTIME_CURE: &str = if cfg!(windows) {
    "no OpenXR runtime answers; start SteamVR or Meta Quest Link, and make it the active OpenXR runtime in its \
     settings"
} else {
    "no OpenXR runtime answers; start SteamVR, Monado or WiVRn, and make it the active runtime in its settings, \
     or name its manifest in XR_RUNTIME_JSON"
};
const VULKAN_CURE: &str = "the OpenXR runtime cannot draw with Vulkan (XR_KHR_vulkan_enable2); update it, or \
    make SteamVR the active runtime";
const HEADSET_CURE: &str =
    "the OpenXR runtime has no headset; connect it, wake it, and check that the runtime's own window sees it";

/// Why the headset cannot be used. Each message says what to do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{LOADER_CURE}")]
    NoLoader,
    #[error("{RUNTIME_CURE}")]
    NoRuntime,
    #[error("{VULKAN_CURE}")]
    NoVulkan,
    #[error("{HEADSET_CURE}")]
    NoHeadset,
    #[error("the headset's graphics adapter would not open; install or update its Vulkan driver ({0})")]
    NoDevice(String),
    #[error("the OpenXR runtime offers no 8-bit sRGB pictures; update it")]
    NoSrgb,
    #[error("the headset or its runtime has gone; connect it, start the runtime, then start again")]
    Lost,
    #[error("the OpenXR runtime failed; start it again ({0})")]
    Runtime(Code),
    #[error(transparent)]
    Graphics(#[from] crate::platform::window::Error),
}

impl From<Code> for Error {
    fn from(code: Code) -> Self {
        match code {
            Code::ERROR_INSTANCE_LOST | Code::ERROR_SESSION_LOST => Self::Lost,
            Code::ERROR_FORM_FACTOR_UNAVAILABLE | Code::ERROR_FORM_FACTOR_UNSUPPORTED => Self::NoHeadset,
            other => Self::Runtime(other),
        }
    }
}

impl Error {
    /// Whether only the current frame is lost. Runtimes sometimes refuse a time or a pose that they gave, when a
    /// wireless link drops out or a headset wakes.
    pub(crate) fn is_transient(&self) -> bool {
        matches!(self, Self::Runtime(Code::ERROR_TIME_INVALID | Code::ERROR_POSE_INVALID))
    }

    /// What to do when [`Runtime::find`](super::Runtime::find) has failed in this way.
    pub fn cure(&self) -> &'static str {
        match self {
            Self::NoLoader => LOADER_CURE,
            Self::NoVulkan => VULKAN_CURE,
            Self::NoHeadset => HEADSET_CURE,
            _ => RUNTIME_CURE,
        }
    }
}
