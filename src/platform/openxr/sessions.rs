//! One session after another: when a headset that has failed is opened again, and when the program gives up.
//!
//! Some runtimes hang while a session is stopped or destroyed, and the player then kills the program. So the
//! replay is finished before the runtime is asked to do either.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::Error;
use super::frame_loop::{self, NAP, Surroundings};
use super::headset::Headset;
use crate::app::App;
use crate::input::Motors;
use crate::platform::recovery::Recovery;
use crate::platform::storage::Storage;
use crate::platform::window;

/// A runtime that takes longer than this to destroy a session has hung.
const DESTROY_TIMEOUT: Duration = Duration::from_secs(5);

/// Plays until the player quits or the time is up. However it ends, the replay is finished first.
///
/// A headset that fails is destroyed, as OpenXR demands, before `reopen` is asked for another.
pub fn play<H: Headset>(
    app: &mut App,
    storage: &mut Storage,
    first: H,
    mut reopen: impl FnMut() -> Result<H, Error>,
    mut surroundings: Surroundings,
) -> Result<(), Error> {
    let mut recovery = Recovery::new(surroundings.options.unattended);
    // Declared outside the loop, so that every way out of it closes the app before dropping the headset.
    let mut headset = None;
    let sessions = || {
        let mut opened = Ok(first);
        loop {
            let played =
                opened.and_then(|new| frame_loop::run(app, storage, headset.insert(new), &mut surroundings));
            let Err(error) = played else { return Ok(()) };
            // A player may have closed the runtime himself, and some start again when they are looked for.
            let is_gpus = matches!(error, Error::Graphics(window::Error::DeviceLost(_)) | Error::NoDevice(_));
            let due =
                recovery.after_fault(Instant::now()).filter(|_| is_gpus || surroundings.options.unattended);
            let Some(due) = due else { return Err(error) };
            app.lose_focus();
            surroundings.peripherals.rumble(None, Motors::default());
            if !recovery.is_recurring() {
                tracing::warn!(%error, "waiting for the headset");
            }
            if let Some(failed) = headset.take() {
                destroy_during_run(failed, app, storage);
            }
            while Instant::now() < due && !surroundings.options.is_interrupted() {
                std::thread::sleep(NAP);
            }
            if surroundings.options.is_interrupted() || app.wants_to_quit() {
                return Ok(());
            }
            opened = reopen();
        }
    };
    let result = catch_unwind(AssertUnwindSafe(sessions));
    storage.close(app);
    drop(headset);
    result.unwrap_or_else(|panic| resume_unwind(panic))
}

/// Destroys a failed headset while the run waits to go on with another. The replay stays open for the rest of
/// the run, unless the runtime hangs: then a watchdog thread finishes it.
fn destroy_during_run(headset: impl Headset, app: &mut App, storage: &mut Storage) {
    let (destroying, destroyed) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if destroyed.recv_timeout(DESTROY_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
                storage.close(app);
                tracing::warn!("the OpenXR runtime does not answer; the replay has been saved");
            }
        });
        drop(headset);
        drop(destroying);
    });
}
