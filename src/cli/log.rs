//! The log on stderr.

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::Failure;

/// The variable that turns on the log, and what is logged without it.
const LOG: (&str, &str) = ("KANTO_LOG", "kanto=warn");

pub fn start() -> Result<(), Failure> {
    let (variable, default) = LOG;
    let wanted = std::env::var(variable).unwrap_or_else(|_| default.to_owned());
    let targets: Targets =
        wanted.parse().map_err(|error| Failure::BadInput(format!("{variable}: {error}")))?;
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    // This fails only where the host of the library has a log already, and then that one serves.
    _ = tracing_subscriber::registry().with(lines).with(targets).try_init();
    Ok(())
}
