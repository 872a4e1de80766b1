//! Festival night: the wind rises, and each second is worth more on a longer pole and in a harder posture.
//! Handing the pole back keeps the whole score, and dropping it keeps half.
//!
//! The real festival keeps no score. This one is ours.

use serde::{Deserialize, Serialize};

use super::Observation;
use crate::sim::{Command, Technique};

/// The time of the closing whistle, s. The default wind topples the pole long before it.
const LENGTH: f64 = 600.0;
/// Resting in `nagashi` for this long hands the pole back, s. An extension or a hand-over restarts the count.
pub(crate) const HANDING_BACK: f64 = 12.0;
/// The fraction of the score lost by a fall or a break.
const FALL_SHARE: f64 = 0.5;
/// The score multiplier for each of [`Technique::ALL`].
const POSTURE_WORTH: [f64; 5] = [0.5, 1.0, 1.25, 1.0, 1.5];
/// The score multiplier outside the bearer's circle.
const AWAY_WORTH: f64 = 0.25;
/// The commands that the `auto` control gives, with their times in s. The postures that slip most easily come
/// first, while the wind is light. Each ends before fatigue sets in, and the pole is handed back while a change
/// of technique is still safe.
const AUTO_SCRIPT: [(f64, Command); 10] = [
    (8.0, Command::Technique(Technique::Hip)),
    (25.0, Command::AddExtension),
    (26.0, Command::AddExtension),
    (38.0, Command::Technique(Technique::Forehead)),
    (55.0, Command::AddExtension),
    (56.0, Command::AddExtension),
    (68.0, Command::Technique(Technique::Hand)),
    (82.0, Command::AddExtension),
    (90.0, Command::Technique(Technique::Shoulder)),
    (105.0, Command::Technique(Technique::Nagashi)),
];

/// The score, broken down by source. Each line applies to the sum of the lines before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// A point a second.
    pub time: f64,
    /// A further point a second for each extension.
    pub extensions: f64,
    pub postures: f64,
    /// This line and those after it are zero or negative.
    pub away: f64,
    pub candles: f64,
    pub fall: f64,
}

impl Account {
    /// What one second like this observation earns.
    fn of_a_second(observation: &Observation) -> Self {
        let long = 1.0 + observation.extensions as f64;
        let posed = long * observation.blend.mix(|technique| POSTURE_WORTH[technique as usize]);
        let placed = posed * if observation.is_in_circle() { 1.0 } else { AWAY_WORTH };
        let dark = (observation.lanterns - observation.lit) as f64 / observation.lanterns.max(1) as f64;
        Self {
            time: 1.0,
            extensions: long - 1.0,
            postures: posed - long,
            away: placed - posed,
            candles: -placed * dark,
            fall: 0.0,
        }
    }

    pub fn lines(&self) -> [f64; 6] {
        [self.time, self.extensions, self.postures, self.away, self.candles, self.fall]
    }

    pub fn total(&self) -> f64 {
        self.lines().iter().sum()
    }

    fn of_lines([time, extensions, postures, away, candles, fall]: [f64; 6]) -> Self {
        Self { time, extensions, postures, away, candles, fall }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Festival {
    /// The sum of the earning rates at all observations.
    sums: Account,
    rate: f64,
    extensions: usize,
    /// The number of consecutive observations at rest in `nagashi`.
    resting: f64,
    dropped: bool,
}

pub(super) fn auto_command(observation: &Observation) -> Option<Command> {
    AUTO_SCRIPT.iter().find(|&&(time, _)| time == observation.time).map(|&(_, command)| command)
}

impl Festival {
    pub(super) fn observe(&mut self, observation: &Observation) {
        if observation.is_raising {
            return;
        }
        let second = Account::of_a_second(observation);
        let (sums, earned) = (self.sums.lines(), second.lines());
        self.sums = Account::of_lines(std::array::from_fn(|line| sums[line] + earned[line]));
        self.rate = second.total();
        let has_grown =
            std::mem::replace(&mut self.extensions, observation.extensions) != observation.extensions;
        self.resting = if observation.shows(Technique::Nagashi) && !has_grown && !observation.is_handing_over
        {
            self.resting + 1.0
        } else {
            0.0
        };
    }

    pub(super) fn record_fall(&mut self) {
        self.dropped = true;
    }

    pub(super) fn is_finished(&self) -> bool {
        Observation::seconds(self.sums.time) >= LENGTH || self.rested() >= HANDING_BACK
    }

    /// Seconds toward handing the pole back.
    pub(crate) fn rested(&self) -> f64 {
        Observation::seconds(self.resting)
    }

    /// Points a second, now.
    pub(crate) fn rate(&self) -> f64 {
        self.rate
    }

    /// In whole points, so that a sheet adds up.
    pub(crate) fn account(&self) -> Account {
        let earned = Account::of_lines(self.sums.lines().map(|sum| Observation::seconds(sum).round() + 0.0));
        Account { fall: if self.dropped { -(FALL_SHARE * earned.total()).floor() } else { 0.0 }, ..earned }
    }
}
