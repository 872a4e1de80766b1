//! The bearer's moves: changing technique, adding an extension, and asking for a hand-over.
//!
//! Every technique is entered from the palm. For an extension he stills the pole in `nagashi`, the piece goes on
//! below his hand, and he feeds the pole up through his grip until he holds the new butt.

use serde::{Deserialize, Serialize};

use crate::sim::bamboo::EXTENSION_LENGTH;
use crate::sim::event::Command;
use crate::sim::math::jet::Jet;
use crate::sim::scenario::MAX_EXTENSIONS;
use crate::sim::technique::{Blend, Prop, Technique};

/// s.
const FEED_TIME: f64 = 4.0;
/// How far into `nagashi` he must be before the piece goes on.
const READY: f64 = 0.97;
/// How far the pole must be on his palm before it goes on to another seat.
const ON_PALM: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    /// The last technique asked for. A feed is finished first.
    technique: Technique,
    /// The posture that he is moving into now: that technique, or the palm on the way to it.
    posture: Technique,
    /// Extensions asked for and not yet begun.
    waiting: usize,
    /// The share of the last one's feed time that has passed.
    progress: f64,
    /// Whether a hand-over has been asked for, and has not yet begun.
    pub wants_hand_over: bool,
    /// Whether the team keeps him in `nagashi`, to raise the pole or to take it. What he asks for meanwhile waits.
    pub is_kept_low: bool,
    pub prop: Prop,
}

impl Moves {
    pub fn new(technique: Technique) -> Self {
        Self {
            technique,
            posture: technique,
            waiting: 0,
            progress: 1.0,
            wants_hand_over: false,
            is_kept_low: false,
            prop: Prop::None,
        }
    }

    pub fn execute(&mut self, command: Command, extensions: usize, may_hand_over: bool) {
        match command {
            Command::Technique(Technique::Nagashi) => self.technique = Technique::Nagashi,
            Command::Technique(technique) => (self.technique, self.waiting) = (technique, 0),
            Command::AddExtension if extensions + self.waiting < MAX_EXTENSIONS => {
                (self.technique, self.waiting) = (Technique::Nagashi, self.waiting + 1);
            }
            Command::AddExtension => {}
            Command::HandOver => self.wants_hand_over |= may_hand_over,
            Command::Prop(prop) => self.prop = prop,
        }
    }

    /// Drops whatever he was about to do, and goes straight to the low grip.
    pub(crate) fn grab(&mut self) {
        *self = Self { progress: self.progress, ..Self::new(Technique::Nagashi) };
    }

    /// On a pole with `extensions`, of which `added` went on during the run.
    pub(crate) fn is_possible(&self, extensions: usize, added: usize) -> bool {
        extensions.saturating_add(self.waiting) <= MAX_EXTENSIONS
            && (0.0..=1.0).contains(&self.progress)
            && (added > 0 || !self.is_feeding())
    }

    pub(crate) fn waiting(&self) -> usize {
        self.waiting
    }

    pub(crate) fn is_feeding(&self) -> bool {
        self.progress < 1.0
    }

    /// The share of the last feed's time that has passed.
    pub(crate) fn fed(&self) -> f64 {
        self.progress
    }

    pub fn technique(&self) -> Technique {
        if self.is_feeding() || self.wants_hand_over || self.is_kept_low {
            Technique::Nagashi
        } else {
            self.technique
        }
    }

    /// Whether the pole is still in his fist, so that a piece can go on or another bearer can take it.
    pub(crate) fn is_ready(&self, blend: Blend) -> bool {
        self.posture == Technique::Nagashi && blend.weight(Technique::Nagashi) > READY && !self.is_feeding()
    }

    /// Whether a new piece goes on now.
    pub(crate) fn begins_extension(&mut self, blend: Blend) -> bool {
        let begins = self.waiting > 0 && !self.is_kept_low && self.is_ready(blend);
        if begins {
            (self.waiting, self.progress) = (self.waiting - 1, 0.0);
        }
        begins
    }

    /// Takes one tick, and returns the posture to move into.
    pub fn advance(&mut self, blend: Blend, dt: f64) -> Technique {
        self.progress = (self.progress + dt / FEED_TIME).min(1.0);
        if self.posture != self.technique() {
            self.posture =
                if blend.weight(Technique::Hand) > ON_PALM { self.technique() } else { Technique::Hand };
        }
        self.posture
    }

    /// How much of the new piece is still below his hand, m. It starts and stops with no jolt.
    pub(crate) fn below_grip(&self) -> Jet<f64> {
        let left = Jet { value: 1.0 - self.progress, rate: -1.0 / FEED_TIME, acceleration: 0.0 };
        left.smootherstep() * EXTENSION_LENGTH
    }
}
