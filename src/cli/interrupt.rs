//! Ctrl-C as a flag, so that a command can remove its drafts before it goes.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Failure;

#[cfg(unix)]
const SIGNALS: [i32; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

/// A flag that the first request to stop will set. A second Ctrl-C ends the program at once.
pub fn watch() -> Result<Arc<AtomicBool>, Failure> {
    let asked = Arc::new(AtomicBool::new(false));
    let register = || {
        flag::register_conditional_default(SIGINT, Arc::clone(&asked))?;
        SIGNALS.into_iter().try_for_each(|signal| flag::register(signal, Arc::clone(&asked)).map(drop))
    };
    register().map_err(|error| Failure::Unable(format!("cannot listen for Ctrl-C: {error}")))?;
    Ok(asked)
}
