//! The program in a headset, through OpenXR.
//!
//! It uses the same [`App`] and renderer as the window. The [`Headset`](headset::Headset) trait separates the loops,
//! which tests can run without a runtime, from the OpenXR calls.
//!
//! | Modules | Job |
//! |---|---|
//! | `frame_loop`, `headset` | The loops over sessions and frames, and a session's states |
//! | `runtime`, `session`, `controllers` | The OpenXR calls |
//! | `display`, `raw` | The swapchains, and Vulkan interop |
//! | `mirror` | The desktop window for onlookers |

mod controllers;
mod display;
mod error;
pub mod frame_loop;
pub mod headset;
pub mod mirror;
mod raw;
pub mod runtime;
mod session;

pub use error::Error;
pub use runtime::Runtime;
pub use session::{RenderOptions, Session};

use crate::app::App;
use crate::platform::storage::Storage;
use crate::platform::{self, Peripherals, window};
use frame_loop::Desktop;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// When to stop, and the mirror's size.
    pub window: platform::Options,
    pub render: RenderOptions,
    pub no_mirror: bool,
}

/// Plays until the player quits or the time is up. Call it from the main thread, which a window must have.
pub fn run(app: &mut App, storage: &mut Storage, options: Options) -> Result<(), Error> {
    let runtime = Runtime::find()?;
    tracing::info!("{}", runtime.describe()?);
    let play = |mirror| {
        let first = Session::open(runtime, options.render)?;
        let mut signals = Vec::new();
        let peripherals = Peripherals::open(&mut signals);
        let desktop = Desktop { peripherals, signals, mirror, options: options.window.clone() };
        frame_loop::play(app, storage, first, || Session::open(Runtime::find()?, options.render), desktop)
    };
    let display = (!options.no_mirror).then(window::connect);
    let Some(event_loop) =
        display.and_then(|it| it.inspect_err(|error| tracing::info!("no mirror: {error}")).ok())
    else {
        return play(None);
    };
    let (mirror, mirror_window) = mirror::link();
    std::thread::scope(|scope| {
        let headset = scope.spawn(|| play(Some(mirror)));
        if let Err(error) = mirror_window.watch(event_loop, options.window.clone()) {
            tracing::warn!("the headset goes on without its mirror: {error}");
        }
        headset.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
