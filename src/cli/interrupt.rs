//! Turns Ctrl-C and other requests to stop into a flag, so that a command can finish its replay or remove its
//! temporary files before it exits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Failure;
#[cfg(windows)]
use super::windows::interrupt_flag;

/// A flag that the first request to stop will set. A second Ctrl-C ends the program at once.
pub fn watch() -> Result<Arc<AtomicBool>, Failure> {
    interrupt_flag().map_err(|error| Failure::Unable(format!("cannot listen for Ctrl-C: {error}")))
}

#[cfg(unix)]
fn interrupt_flag() -> std::io::Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::flag;

    let interrupted = Arc::default();
    flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}
