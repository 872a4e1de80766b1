//! One session after another: when a headset that has failed is opened again, and when the program gives up.

use std::time::Instant;

use super::Error;
use super::frame_loop::{self, NAP, Surroundings};
use super::headset::Headset;
use crate::desktop::recovery::Recovery;
use crate::desktop::{self, App};
use crate::input::Motors;

/// Plays until the player quits or the time is up. However it ends, the replay is finished.
///
/// A headset that fails is destroyed, as OpenXR demands, before `reopen` is asked for another.
pub fn play<H: Headset>(
    app: &mut App,
    first: H,
    mut reopen: impl FnMut() -> Result<H, Error>,
    mut surroundings: Surroundings,
) -> Result<(), Error> {
    let (mut opened, mut recovery) = (Ok(first), Recovery::new(surroundings.options.unattended));
    let result = loop {
        let played = opened.and_then(|mut headset| frame_loop::run(app, &mut headset, &mut surroundings));
        let Err(error) = played else { break Ok(()) };
        // A player may have closed the runtime himself, and some start again when they are looked for.
        let is_gpus = matches!(error, Error::Graphics(desktop::Error::DeviceLost(_)) | Error::NoDevice(_));
        let due = recovery.after_fault(Instant::now()).filter(|_| is_gpus || surroundings.options.unattended);
        let Some(due) = due else { break Err(error) };
        app.look_away();
        surroundings.pads.iter_mut().for_each(|pads| pads.rumble(None, Motors::default()));
        if !recovery.is_recurring() {
            tracing::warn!(%error, "waiting for the headset");
        }
        while Instant::now() < due && !surroundings.options.is_interrupted() {
            std::thread::sleep(NAP);
        }
        if surroundings.options.is_interrupted() || app.wants_to_quit() {
            break Ok(());
        }
        opened = reopen();
    };
    app.close();
    result
}
