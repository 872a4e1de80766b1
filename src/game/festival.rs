//! Festival night: the wind rises, and each second is worth more on a longer pole and in a harder posture.
//! A bearer who hands the pole back keeps all that he has earned, and one who drops it keeps half.
//!
//! The real festival keeps no score. This one is ours.

use serde::{Deserialize, Serialize};

use super::Observation;
use crate::sim::{Command, Technique};

/// The closing whistle, s. The usual wind has won long before it.
const LENGTH: f64 = 600.0;
/// He hands the pole back by resting this long in `nagashi`, from entering it or from his last extension, s.
pub const HANDING_BACK: f64 = 12.0;
/// The share of the score that a fall or a break takes.
const FALL_SHARE: f64 = 0.5;
/// What a second is worth in each of [`Technique::ALL`], over the palm's.
const POSTURE_WORTH: [f64; 5] = [0.5, 1.0, 1.25, 1.0, 1.5];
/// What it is worth outside his own ground, over inside.
const AWAY_WORTH: f64 = 0.25;
/// What a bearer who needs no player does, and when, s. He shows the postures that slip most easily while the wind
/// is light, leaves each before it tires him, and hands the pole back while a change of technique is still safe.
const PROGRAMME: [(f64, Command); 10] = [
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

/// Where the points came from. Each line is on top of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// A point a second.
    pub time: f64,
    /// A further point a second for each extension.
    pub extensions: f64,
    pub postures: f64,
    /// This and the rest are never positive.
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
    /// Over all observations, of what a second like each earns.
    sums: Account,
    rate: f64,
    extensions: usize,
    /// Observations in a row at which he has rested.
    resting: f64,
    dropped: bool,
}

pub(super) fn call(observation: &Observation) -> Option<Command> {
    PROGRAMME.iter().find(|&&(time, _)| time == observation.time).map(|&(_, command)| command)
}

impl Festival {
    pub(super) fn observe(&mut self, observation: &Observation) {
        let second = Account::of_a_second(observation);
        let (sums, earned) = (self.sums.lines(), second.lines());
        self.sums = Account::of_lines(std::array::from_fn(|line| sums[line] + earned[line]));
        self.rate = second.total();
        let has_grown =
            std::mem::replace(&mut self.extensions, observation.extensions) != observation.extensions;
        self.resting =
            if observation.shows(Technique::Nagashi) && !has_grown { self.resting + 1.0 } else { 0.0 };
    }

    pub(super) fn lose_the_pole(&mut self) {
        self.dropped = true;
    }

    pub(super) fn is_finished(&self) -> bool {
        Observation::seconds(self.sums.time) >= LENGTH || self.rested() >= HANDING_BACK
    }

    /// Seconds toward handing the pole back.
    pub fn rested(&self) -> f64 {
        Observation::seconds(self.resting)
    }

    /// Points a second, now.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// In whole points, so that a sheet adds up.
    pub fn account(&self) -> Account {
        let earned = Account::of_lines(self.sums.lines().map(|sum| Observation::seconds(sum).round() + 0.0));
        Account { fall: if self.dropped { -(FALL_SHARE * earned.total()).floor() } else { 0.0 }, ..earned }
    }
}
