//! The lessons, from a child's pole in slow motion to a man's at real speed.

use super::lesson::Goal::{self, Balance, Carry, Extend, Return, Show, Stay, Stop, Take, Walk, Weather};
use super::lesson::Side::{Back, Forward, Left, Right};
use super::lesson::Step;
use crate::sim::Technique::{Forehead, Hand, Hip, Nagashi, Shoulder};
use crate::sim::scenario::FESTIVAL_POLES;
use crate::sim::{Control, Preset, Scenario, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lesson {
    Lean,
    Drift,
    Gust,
    Nagashi,
    Hand,
    Forehead,
    Shoulder,
    Hip,
    Extension,
    Balance,
    /// It needs a headset, so it stands outside the course of [`Self::ALL`].
    Direct,
}

const fn step(goal: Goal, seconds: f64, speed: f64) -> Step {
    Step { goal, seconds, speed }
}

const LEAN: &[Step] = &[
    step(Walk(Forward), 1.5, 0.5),
    step(Walk(Back), 1.5, 0.5),
    step(Walk(Right), 1.5, 0.5),
    step(Walk(Left), 1.5, 0.5),
    step(Return, 3.0, 0.7),
];
const DRIFT: &[Step] = &[
    step(Stop, 1.5, 0.6),
    step(Return, 2.0, 0.6),
    step(Walk(Right), 2.0, 0.8),
    step(Stop, 1.5, 0.8),
    step(Return, 3.0, 0.8),
];
const GUST: &[Step] = &[step(Stay, 8.0, 0.7), step(Weather, 14.0, 0.7), step(Weather, 14.0, 0.85)];
const EXTENSION: &[Step] = &[
    step(Extend(1), 4.0, 1.0),
    step(Stay, 6.0, 1.0),
    step(Extend(2), 4.0, 1.0),
    step(Take(Hand), 0.5, 1.0),
    step(Show(Hand), 20.0, 1.0),
];
const BALANCE: &[Step] = &[step(Balance, 10.0, 0.5), step(Balance, 15.0, 0.75), step(Balance, 20.0, 1.0)];
const DIRECT: &[Step] =
    &[step(Carry, 5.0, 0.4), step(Carry, 8.0, 0.6), step(Stay, 10.0, 0.8), step(Stay, 15.0, 1.0)];

const fn posture(technique: Technique, first_speed: f64) -> [Step; 3] {
    [
        step(Take(technique), 0.5, first_speed),
        step(Show(technique), 12.0, first_speed),
        step(Show(technique), 25.0, 1.0),
    ]
}

impl Lesson {
    /// The course, in order.
    pub const ALL: [Self; 10] = [
        Self::Lean,
        Self::Drift,
        Self::Gust,
        Self::Nagashi,
        Self::Hand,
        Self::Forehead,
        Self::Shoulder,
        Self::Hip,
        Self::Extension,
        Self::Balance,
    ];

    /// Its name in the scores file.
    pub fn key(self) -> &'static str {
        [
            "lean",
            "drift",
            "gust",
            "nagashi",
            "hand",
            "forehead",
            "shoulder",
            "hip",
            "extension",
            "balance",
            "direct",
        ][self as usize]
    }

    /// Its place in the course, from 1.
    pub fn number(self) -> Option<usize> {
        Self::ALL.iter().position(|&lesson| lesson == self).map(|index| index + 1)
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn steps(self) -> &'static [Step] {
        match self {
            Self::Lean => LEAN,
            Self::Drift => DRIFT,
            Self::Gust => GUST,
            Self::Nagashi => &const { posture(Nagashi, 0.8) },
            Self::Hand => &const { posture(Hand, 0.8) },
            Self::Forehead => &const { posture(Forehead, 0.8) },
            Self::Shoulder => &const { posture(Shoulder, 1.0) },
            Self::Hip => &const { posture(Hip, 0.8) },
            Self::Extension => EXTENSION,
            Self::Balance => BALANCE,
            Self::Direct => DIRECT,
        }
    }

    pub fn scenario(self) -> Scenario {
        // The size, the technique that he starts in, and the wind's speed and bearing.
        let (size, technique, wind_speed, wind_toward) = match self {
            Self::Lean => (Preset::Yowaka, Hand, 0.0, 0.0),
            Self::Drift => (Preset::Kowaka, Hand, 0.0, 0.0),
            Self::Gust => (Preset::Kowaka, Hand, 1.3, 90.0),
            Self::Nagashi => (Preset::Chuwaka, Hand, 1.0, 270.0),
            Self::Hand => (Preset::Chuwaka, Nagashi, 1.2, 180.0),
            Self::Forehead => (Preset::Chuwaka, Hand, 1.2, 45.0),
            Self::Shoulder => (Preset::Owaka, Forehead, 1.4, 315.0),
            Self::Hip => (Preset::Owaka, Shoulder, 1.2, 135.0),
            Self::Extension => (Preset::Owaka, Hand, 1.0, 0.0),
            Self::Balance | Self::Direct => (Preset::Owaka, Hand, 0.5, 0.0),
        };
        let mut scenario = Scenario { rig: size.design(), ..Scenario::default() };
        (scenario.support.technique, scenario.support.skill) = (technique, 3);
        scenario.street.poles = FESTIVAL_POLES;
        (scenario.air.wind_speed, scenario.air.wind_toward) = (wind_speed, wind_toward);
        match self {
            Self::Drift => scenario.start.pitch = 4.0,
            // This seed's wind is light at first, and has its gust in the second step.
            Self::Gust => (scenario.seed, scenario.air.gustiness) = (139, 0.4),
            Self::Balance => (scenario.control, scenario.start.roll) = (Control::Balance, 0.3),
            Self::Direct => scenario.control = Control::Direct,
            _ => {}
        }
        scenario
    }
}
