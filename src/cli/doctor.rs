//! `kanto doctor`: looks for the devices and programs that kanto uses, and says how to get what is missing.

use std::fmt;
use std::time::Duration;

use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::Failure;
use super::output::print;
use crate::export::film::ffmpeg;
use crate::platform::pads::{PadInfo, Pads};
use crate::platform::storage;
use crate::platform::window::{DISPLAY_CURE, connect};
use crate::render::{GPU_CURE, Quality, Renderer, headless_adapters, offscreen, open_first};
use crate::settings;

const PAD_CURE: &str = if cfg!(windows) {
    "connect one, before or during play, and check that Windows lists it in `joy.cpl`. The keyboard works \
     without one"
} else if cfg!(target_os = "macos") {
    "connect one by USB or Bluetooth, before or during play. The keyboard works without one"
} else {
    "plug one in, before or during play; its /dev/input/event* must be readable, which the `input` group \
     allows. The keyboard works without one"
};
/// Windows and macOS announce connected pads shortly after start-up, instead of listing them at once.
const PAD_WAIT: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 0 } else { 1000 });

const SETTINGS_CURE: &str = "this user has no home folder, so settings last only until the program ends";

#[derive(Clone, Debug)]
struct Finding {
    subject: &'static str,
    /// What was found, or the cure.
    result: Result<String, String>,
    /// Whether the game cannot run without this device.
    needed: bool,
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.result {
            // A device supplies its own name, which could contain terminal escape codes.
            Ok(found) => {
                write!(formatter, "{:<9}found: {}", self.subject, found.replace(char::is_control, "?"))
            }
            Err(cure) => write!(formatter, "{:<9}not found: {cure}", self.subject),
        }
    }
}

pub fn run() -> Result<(), Failure> {
    super::log::start()?;
    let findings = check_all();
    findings.iter().try_for_each(|finding| print(&finding.to_string()))?;
    if findings.iter().any(|finding| finding.needed && finding.result.is_err()) {
        return Err(Failure::Unable("this machine cannot play yet; the cures are above".to_owned()));
    }
    Ok(())
}

/// Call it once, from the main thread: a process has only one connection to its display.
fn check_all() -> [Finding; 7] {
    [
        Finding { subject: "GPU", result: gpu().ok_or_else(|| GPU_CURE.into()), needed: true },
        Finding { subject: "Display", result: display().ok_or_else(|| DISPLAY_CURE.into()), needed: true },
        Finding { subject: "Gamepad", result: pads().ok_or_else(|| PAD_CURE.into()), needed: false },
        Finding { subject: "Sound", result: sound(), needed: false },
        Finding {
            subject: "Encoder",
            result: ffmpeg::find().ok_or_else(|| ffmpeg::INSTALL_HINT.into()),
            needed: false,
        },
        Finding { subject: "OpenXR", result: headset(), needed: false },
        Finding {
            subject: "Settings",
            result: settings().ok_or_else(|| SETTINGS_CURE.into()),
            needed: false,
        },
    ]
}

fn gpu() -> Option<String> {
    let info = open_first(&headless_adapters(), |adapter, device, queue| {
        // Compiling the shaders is part of the check, as it is when the game starts.
        Renderer::new(device, queue, offscreen::FORMAT, Quality::Low);
        adapter.get_info()
    });
    let info = info.inspect_err(log).ok()?;
    let caveat = if info.device_type == wgpu::DeviceType::Cpu {
        "; it draws on the CPU, so expect few frames"
    } else {
        ""
    };
    Some(format!(
        "{} on {:?}, {} quality{caveat}",
        info.name,
        info.backend,
        Quality::for_adapter(&info).key()
    ))
}

fn display() -> Option<String> {
    let event_loop = connect().inspect_err(log).ok()?;
    let kind = match event_loop.display_handle().inspect_err(log).ok()?.as_raw() {
        RawDisplayHandle::Wayland(_) => "Wayland",
        RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_) => "X11",
        RawDisplayHandle::Windows(_) => "the Windows desktop",
        _ => "the system's desktop",
    };
    Some(kind.to_owned())
}

fn pads() -> Option<String> {
    let saved =
        storage::pad_mappings_path().and_then(|path| storage::read_pad_mappings(&path).inspect_err(log).ok());
    let describe = |pad: PadInfo| {
        let layout = match &saved {
            _ if pad.is_mapped => "mapped",
            Some(saved) if saved.contains(pad.model.guid) => "mapped by you",
            _ => "not mapped: press one of its buttons in the game to map it",
        };
        format!("{} ({} rumble; {layout})", pad.name, if pad.rumbles { "with" } else { "no" })
    };
    let mut pads = Pads::open().inspect_err(log).ok()?;
    std::thread::sleep(PAD_WAIT);
    // gilrs adds a pad to its list when its connection event is read.
    pads.poll(&mut Vec::new());
    let found: Vec<_> = pads.list().into_iter().map(describe).collect();
    (!found.is_empty()).then(|| found.join(", "))
}

#[cfg(feature = "audio")]
fn sound() -> Result<String, String> {
    use crate::platform::audio::{CURE, OutputDevice};
    OutputDevice::find().map(|device| device.describe()).inspect_err(log).map_err(|_| CURE.into())
}

#[cfg(not(feature = "audio"))]
fn sound() -> Result<String, String> {
    Err(super::lacks_feature("audio output", "audio"))
}

#[cfg(feature = "vr")]
fn headset() -> Result<String, String> {
    let found = crate::platform::openxr::Runtime::find().and_then(|runtime| runtime.describe());
    found.inspect_err(log).map_err(|error| error.cure().into())
}

#[cfg(not(feature = "vr"))]
fn headset() -> Result<String, String> {
    Err(super::lacks_feature("headset support", "vr"))
}

fn settings() -> Option<String> {
    let path = crate::platform::storage::settings_path()?;
    let file = path.display();
    Some(match path.exists().then(|| settings::read(&path)) {
        None => format!("the defaults; changes will be kept in {file}"),
        Some(Ok(reading)) => {
            let skipped: String =
                reading.mistakes.iter().map(|mistake| format!(". Skipped: {mistake}")).collect();
            format!("{file}, which changes {}{skipped}", settings::describe_changes(&reading.settings))
        }
        Some(Err(error)) => format!("a file that cannot be used, so the defaults apply. {error}"),
    })
}

fn log(error: &impl fmt::Display) {
    tracing::info!("{error}");
}
