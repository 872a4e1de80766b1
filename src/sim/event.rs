//! What goes into a tick, and what comes out of it.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::technique::{Prop, Technique};

/// Steps of a tracked hand in a metre.
const HAND_STEPS: f64 = 10_000.0;

/// The player's part in one tick. It is quantised, so that a recording of it is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// (right, forward), where `i16::MAX` is full.
    pub stick: [i16; 2],
    /// Under `direct`, in steps of 0.1 mm.
    pub hand: Option<[i16; 3]>,
    pub command: Option<Command>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Technique(Technique),
    /// Enter `nagashi` and fit one more extension, if there is room for one.
    AddExtension,
    /// Enter `nagashi` and pass the pole to the next bearer, if there is one.
    HandOver,
    Prop(Prop),
}

impl Input {
    /// `stick` is (right, forward), each from −1 to 1.
    pub fn new(stick: DVec2, command: Option<Command>) -> Self {
        let quantise = |axis: f64| (axis.clamp(-1.0, 1.0) * f64::from(i16::MAX)).round() as i16;
        Self { stick: stick.to_array().map(quantise), hand: None, command }
    }

    /// Adds the tracked hand: (x, height, z) in m, from the ground under the bearer's stance.
    #[must_use]
    pub fn with_hand(self, offset: DVec3) -> Self {
        Self { hand: Some(offset.to_array().map(|axis| (axis * HAND_STEPS).round() as i16)), ..self }
    }

    pub fn hand(&self) -> Option<DVec3> {
        self.hand.map(|hand| DVec3::from(hand.map(f64::from)) / HAND_STEPS)
    }

    pub fn stick(&self) -> DVec2 {
        DVec2::from(self.stick.map(f64::from)) / f64::from(i16::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Two parts have just met. Resting contact is no event.
    Contact {
        parts: [Part; 2],
        position: DVec3,
        /// N·s.
        impulse: f64,
        /// At which they closed, m/s.
        speed: f64,
    },
    CandleOut {
        lantern: usize,
    },
    /// The pole has parted, during the run or in the fall after it.
    Snapped {
        position: DVec3,
    },
    /// The giver has let go. `bearer` is the receiver's number, from 0.
    HandedOver {
        bearer: usize,
        /// Whether the butt stayed put in both hands.
        is_clean: bool,
    },
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Lantern(usize),
    /// The bamboo or a crossbar.
    Pole,
    Ground,
    /// A safety wire.
    Wire,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The bearer lost its balance, or lost it from its seat.
    Fell,
    Broke,
    /// The solver failed, or the model left its range. The state is the last good one.
    Diverged,
}

impl Outcome {
    pub fn key(self) -> &'static str {
        ["fell", "broke", "diverged"][self as usize]
    }
}

/// What ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EndCause {
    /// The pole leaned past the safety stop.
    Leaned,
    /// It came down on a safety wire.
    Caught,
    /// The butt slid off its seat.
    Slipped,
    /// The butt slid off between two seats, during a change of technique.
    Fumbled,
    /// The bearer's stamina ran out.
    Exhausted,
    Broke,
    NotConverged,
    /// The model would have made the pole longer than it is.
    Stretched,
    /// The butt slid out of a hand during a hand-over.
    Missed,
}

impl EndCause {
    pub fn key(self) -> &'static str {
        [
            "leaned",
            "caught",
            "slipped",
            "fumbled",
            "exhausted",
            "broke",
            "not_converged",
            "stretched",
            "missed",
        ][self as usize]
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Leaned | Self::Caught | Self::Slipped | Self::Fumbled | Self::Exhausted | Self::Missed => {
                Outcome::Fell
            }
            Self::Broke => Outcome::Broke,
            Self::NotConverged | Self::Stretched => Outcome::Diverged,
        }
    }

    /// Whether the butt has left its seat, so that the bearer has to catch it.
    pub(crate) fn drops_the_butt(self) -> bool {
        matches!(self, Self::Slipped | Self::Fumbled | Self::Exhausted | Self::Missed)
    }
}
