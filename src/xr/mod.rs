//! The program in a headset, through OpenXR.
//!
//! The rules are the desktop's [`App`], and the picture is the desktop's renderer. What is added is in two
//! halves, which meet at the [`Headset`](headset::Headset) trait:
//!
//! | With no device | |
//! |---|---|
//! | `sessions`, `lifecycle` | One session after another, and each one's states |
//! | `frame_loop`, `status` | One frame after another, and the line that each logs |
//! | `visitor`, `room`, `panel`, `props` | Where the player stands, and what he sees and points at |
//! | `steering`, `carry`, `tracking`, `buttons`, `haptics` | From his body to the pole, and back |
//!
//! | With one | |
//! |---|---|
//! | `runtime`, `session`, `controllers`, `bindings` | The calls to OpenXR |
//! | `display`, `raw` | Its swapchains, and Vulkan |
//! | `mirror`, `scoreboard` | The window for onlookers |

pub mod bindings;
mod buttons;
pub mod carry;
mod controllers;
mod display;
mod error;
pub mod frame_loop;
pub mod haptics;
pub mod headset;
pub mod lifecycle;
pub mod mirror;
pub mod panel;
pub mod props;
mod raw;
mod room;
pub mod runtime;
pub mod scoreboard;
pub mod senses;
mod session;
pub mod sessions;
mod status;
pub mod steering;
pub mod tracking;
pub mod visitor;

pub use error::Error;
pub use runtime::Runtime;
pub use session::{Drawing, Session};

use crate::app::App;
use crate::desktop;
use crate::input::Pads;
use crate::sound::Speakers;
use frame_loop::Surroundings;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// When to stop, and the mirror's size.
    pub window: desktop::Options,
    pub drawing: Drawing,
    pub no_mirror: bool,
}

/// Plays until the player quits or the time is up. Call it from the main thread, which a window must have.
pub fn run(app: &mut App, options: Options) -> Result<(), Error> {
    let runtime = Runtime::find()?;
    tracing::info!("{}", runtime.describe()?);
    let play = |mirror| {
        let first = Session::open(runtime, options.drawing)?;
        let (pads, speakers) = (Pads::open_for(&mut app.controls), Some(Speakers::start()));
        let surroundings = Surroundings { pads, speakers, mirror, options: options.window.clone() };
        sessions::play(app, first, || Session::open(Runtime::find()?, options.drawing), surroundings)
    };
    let display = (!options.no_mirror).then(desktop::connect);
    let Some(event_loop) =
        display.and_then(|it| it.inspect_err(|error| tracing::info!("no mirror: {error}")).ok())
    else {
        return play(None);
    };
    let (mirror, onlookers) = mirror::link();
    std::thread::scope(|scope| {
        let headset = scope.spawn(|| play(Some(mirror)));
        if let Err(error) = onlookers.watch(event_loop, options.window.clone()) {
            tracing::warn!("the headset goes on without its mirror: {error}");
        }
        headset.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
