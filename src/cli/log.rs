//! The log on stderr.

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::Failure;

/// The environment variable that holds the log filter.
const VARIABLE: &str = "KANTO_LOG";
const DEFAULT_FILTER: &str = "kanto=warn";

pub fn start() -> Result<(), Failure> {
    let wanted = std::env::var(VARIABLE).unwrap_or_else(|_| DEFAULT_FILTER.to_owned());
    let targets: Targets =
        wanted.parse().map_err(|error| Failure::BadInput(format!("{VARIABLE}: {error}")))?;
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    // This fails only if a program that embeds the library has installed a subscriber, which is then used.
    _ = tracing_subscriber::registry().with(lines).with(targets).try_init();
    Ok(())
}
