//! Clocks, threads, devices and storage.
//!
//! There are three frame loops: [`window`], `openxr` and `web`. Each frame they read input, update the
//! [`App`](crate::app::App), and present the result. `screen` draws a frame for a window or a canvas, and `headset`
//! has all that OpenXR and WebXR share.

#[cfg(feature = "audio")]
pub mod audio;
#[cfg(feature = "window")]
mod desktop;
#[cfg(any(feature = "vr", feature = "web"))]
pub mod headset;
#[cfg(feature = "window")]
mod keep_awake;
#[cfg(feature = "vr")]
pub mod openxr;
#[cfg(feature = "window")]
pub(crate) mod pads;
#[cfg(feature = "window")]
pub mod recovery;
mod screen;
mod status;
pub mod storage;
#[cfg(feature = "web")]
pub mod web;
#[cfg(feature = "window")]
pub mod window;

#[cfg(feature = "window")]
pub use desktop::{Options, Peripherals};

/// The date in the user's time zone.
fn today() -> crate::game::challenge::Date {
    use chrono::Datelike;
    let now = chrono::Local::now();
    crate::game::challenge::Date(now.year().unsigned_abs() * 10_000 + now.month() * 100 + now.day())
}
