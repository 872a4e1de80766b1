//! When to open a device again after it has been lost, and when to give up.

use std::time::{Duration, Instant};

/// Faults closer together than this belong to one series.
const SERIES_GAP: Duration = Duration::from_secs(60);
/// Each retry waits this much longer than the one before, since a driver takes seconds to reset.
const BACKOFF: Duration = Duration::from_millis(500);
const MAX_RETRIES: u32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Recovery {
    /// An unattended program retries for ever, since nobody would read its error.
    unattended: bool,
    /// The number of faults in the current series.
    faults: u32,
    latest: Option<Instant>,
}

impl Recovery {
    pub fn new(unattended: bool) -> Self {
        Self { unattended, faults: 0, latest: None }
    }

    /// Records a fault. Returns when to retry, or `None` to give up.
    pub fn after_fault(&mut self, now: Instant) -> Option<Instant> {
        let is_same_series = self.latest.replace(now).is_some_and(|latest| now - latest < SERIES_GAP);
        self.faults = if is_same_series { self.faults.saturating_add(1) } else { 1 };
        (self.unattended || self.faults <= MAX_RETRIES).then(|| now + BACKOFF * self.faults.min(MAX_RETRIES))
    }

    /// Whether the latest fault was not the first of its series.
    pub(crate) fn is_recurring(&self) -> bool {
        self.faults > 1
    }

    /// How many of the best adapters to pass over. The best is opened again twice, the second time at low
    /// quality. Each later fault moves on by one adapter.
    pub(crate) fn adapters_to_skip(&self) -> usize {
        self.faults.saturating_sub(2) as usize
    }
}
