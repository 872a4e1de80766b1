//! The replay's rows as CSV, just as `kanto sim --csv` writes them.

use super::timeline::Timeline;
use super::{Error, Job, Monitor};
use crate::files::new_file::NewFile;
use crate::run::table::ROW_RATE;

/// The tolerance on a row's time, s: far less than a tick, and far more than its rounding error.
const ROUNDING: f64 = 1e-6;

pub(super) fn write(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let Timeline { from, to, frames, .. } = job.timeline;
    let mut table = csv::Writer::from_writer(&output.file);
    let mut written = 0;
    for row in job.replay.rows() {
        let row = row?;
        if row.time > to + ROUNDING {
            break;
        }
        if row.time >= from - ROUNDING {
            // A flush hits the same I/O error as the failed row, and keeps its `ErrorKind`, which the CSV error
            // loses.
            let added = table.serialize(row).or_else(|error| table.flush().and(Err(error.into())));
            added.map_err(|error| output.failure(&error))?;
            written += 1;
        }
        monitor.reached(written.min(frames))?;
    }
    if written == 0 {
        return Err(Error::Invalid(format!("no row lies in that time: there are {ROW_RATE} in a second")));
    }
    Ok(table.flush().map_err(|error| output.failure(&error))?)
}
