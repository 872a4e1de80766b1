//! The program in a window.
//!
//! [`App`] holds the rules and knows no device. [`run`] gives it a window, a clock and the pads.

mod display;
mod event_loop;
pub(super) mod keyboard;
pub mod pointer;
pub mod swapchain;

use winit::event_loop::EventLoop;

pub use display::open_window;

use super::Options;
use super::storage::Storage;
use crate::app::App;
use crate::render::{GPU_CURE, GpuError};

pub(crate) const DISPLAY_CURE: &str = if cfg!(target_os = "linux") {
    "run it in a desktop, where DISPLAY or WAYLAND_DISPLAY is set (on Debian, X11 also needs `libx11-xcb1 \
     libxcursor1 libxi6 libxkbcommon-x11-0`). With no screen, install `xvfb xauth` and use `xvfb-run`; \
     `kanto sim` needs no window"
} else {
    "run it from the desktop of a user who is signed in, not from a service or over SSH; `kanto sim` needs no window"
};

/// Why the window cannot be used. Each message says what the machine lacks.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no display to open a window on; {DISPLAY_CURE}")]
    NoDisplay(#[source] winit::error::EventLoopError),
    #[error("the keyboard library for X11 is missing; install it (on Debian, `libxkbcommon-x11-0`)")]
    NoKeyboardLibrary,
    #[error("the connection to the display was lost: {0}")]
    DisplayLost(#[source] winit::error::EventLoopError),
    #[error("the window would not open: {0}")]
    NoWindow(#[from] winit::error::OsError),
    #[error("no graphics driver can draw in the window; {GPU_CURE}")]
    NoSurface(#[from] wgpu::CreateSurfaceError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the graphics adapter stopped working, as one may after a sleep or a driver's update ({0})")]
    DeviceLost(String),
}

/// Connects to the display. A process may do so once, from its main thread.
pub(crate) fn connect() -> Result<EventLoop<()>, Error> {
    // winit reports every other missing library, but panics for this one.
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let on_x11 = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
        if on_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return Err(Error::NoKeyboardLibrary);
        }
    }
    EventLoop::new().map_err(Error::NoDisplay)
}

/// Plays until the player quits or the time is up. However it ends, the replay is finished.
pub fn run(app: &mut App, storage: &mut Storage, options: Options) -> Result<(), Error> {
    let event_loop = connect()?;
    let mut handler = event_loop::Handler::new(app, storage, options);
    let result = event_loop.run_app(&mut handler).map_err(Error::DisplayLost).and(handler.result);
    storage.close(app);
    result
}
