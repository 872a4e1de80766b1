//! When to open a device again after it has been lost, and when to give up.

use std::time::{Duration, Instant};

/// Faults closer together than this are one spell of trouble.
const CALM: Duration = Duration::from_secs(60);
/// Each try waits this much longer than the one before, since a driver takes seconds to reset.
const PAUSE: Duration = Duration::from_millis(500);
const TRIES: u32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Recovery {
    /// With nobody there to read an error, it never gives up.
    unattended: bool,
    /// In this spell.
    faults: u32,
    latest: Option<Instant>,
}

impl Recovery {
    pub fn new(unattended: bool) -> Self {
        Self { unattended, faults: 0, latest: None }
    }

    /// When to try again after a fault, if at all.
    pub fn after_fault(&mut self, now: Instant) -> Option<Instant> {
        let is_same_spell = self.latest.replace(now).is_some_and(|latest| now - latest < CALM);
        self.faults = if is_same_spell { self.faults.saturating_add(1) } else { 1 };
        (self.unattended || self.faults <= TRIES).then(|| now + PAUSE * self.faults.min(TRIES))
    }

    /// Whether the latest fault was not the first of its spell.
    pub fn is_recurring(&self) -> bool {
        self.faults > 1
    }
}
