//! `kanto doctor`.

use super::output::print;
use super::{Failure, log};

pub fn run() -> Result<(), Failure> {
    log::start()?;
    let findings = crate::doctor::examine();
    findings.iter().try_for_each(|finding| print(&finding.to_string()))?;
    if findings.iter().any(|finding| finding.needed && finding.result.is_err()) {
        return Err(Failure::Unable("this machine cannot play yet; the cures are above".to_owned()));
    }
    Ok(())
}
