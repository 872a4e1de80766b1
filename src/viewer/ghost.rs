//! A replay that plays beside the player's run.

use crate::replay::{self, Replay};
use crate::snapshot::{Dimensions, Snapshot};

pub struct Ghost {
    replay: Replay,
    /// `None` once its replay has ended.
    shown: Option<Snapshot>,
}

impl Ghost {
    pub fn new(replay: Replay) -> Self {
        Self { replay, shown: None }
    }

    pub fn shown(&self) -> Option<&Snapshot> {
        self.shown.as_ref()
    }

    /// Seeks to the time of the player's run.
    pub fn seek(&mut self, seconds: f64) -> Result<(), replay::Error> {
        self.shown = None;
        if seconds <= self.replay.end() {
            self.shown = Some(self.replay.frame_at(seconds)?.snapshot);
        }
        Ok(())
    }

    /// What it has earned so far, or in the end.
    pub fn score(&self) -> Option<f64> {
        self.shown.as_ref().map_or(self.replay.score(), |shown| shown.score)
    }

    pub fn dimensions(&self) -> &Dimensions {
        self.replay.dimensions()
    }
}
