//! The lessons, from steering a child's pole in slow motion to balancing a man's by eye at real speed.

use super::difficulty::Difficulty::{self, Easy, Guided, Unassisted};
use super::lesson::Aid::{self, Cue, Dials, Nothing};
use super::lesson::Goal::{
    self, Balance, Carry, Extend, Pass, Return, Show, Stay, Stop, Take, Walk, Weather,
};
use super::lesson::Side::{Back, Forward, Left, Right};
use super::lesson::{Sign, Step};
use crate::sim::Preset::{Kowaka, Owaka, Yowaka};
use crate::sim::Technique::{Forehead, Hand, Hip, Nagashi, Shoulder};
use crate::sim::scenario::FESTIVAL_POLES;
use crate::sim::{MAX_TEAM, Scenario, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lesson {
    Lean,
    Drift,
    Gust,
    /// The first lesson in which the player does the balancing.
    Balance,
    Sight,
    Gohei,
    Shoulder,
    Hand,
    Nagashi,
    Forehead,
    Hip,
    Extension,
    HandOver,
    Unassisted,
    /// It needs a headset, so it stands outside the course of [`Self::ALL`].
    Direct,
}

const fn step(goal: Goal, seconds: f64, speed: f64, aid: Aid) -> Step {
    Step { goal, seconds, speed, aid }
}

const LEAN: &[Step] = &[
    step(Walk(Forward), 1.5, 0.5, Cue),
    step(Walk(Back), 1.5, 0.5, Cue),
    step(Walk(Right), 1.5, 0.5, Cue),
    step(Walk(Left), 1.5, 0.5, Cue),
    step(Return, 3.0, 0.7, Cue),
];
const DRIFT: &[Step] = &[
    step(Stop, 1.5, 0.6, Cue),
    step(Return, 2.0, 0.6, Cue),
    step(Walk(Right), 2.0, 0.8, Dials),
    step(Return, 3.0, 0.8, Dials),
    step(Walk(Left), 2.0, 0.8, Nothing),
    step(Stop, 1.5, 0.8, Nothing),
];
const GUST: &[Step] =
    &[step(Stay, 8.0, 0.7, Cue), step(Weather, 14.0, 0.7, Cue), step(Weather, 14.0, 0.85, Dials)];
const BALANCE: &[Step] =
    &[step(Balance, 6.0, 0.5, Cue), step(Balance, 12.0, 0.75, Cue), step(Balance, 22.0, 0.75, Dials)];
const SIGHT: &[Step] =
    &[step(Balance, 8.0, 0.75, Dials), step(Balance, 12.0, 0.75, Nothing), step(Balance, 20.0, 1.0, Nothing)];
const GOHEI: &[Step] =
    &[step(Balance, 8.0, 0.75, Dials), step(Balance, 14.0, 0.75, Nothing), step(Balance, 18.0, 1.0, Nothing)];
const EXTENSION: &[Step] = &[
    step(Extend(1), 4.0, 0.8, Cue),
    step(Balance, 6.0, 0.8, Dials),
    step(Extend(2), 4.0, 1.0, Dials),
    step(Take(Shoulder), 0.5, 1.0, Dials),
    step(Show(Shoulder), 20.0, 1.0, Nothing),
];
const HAND_OVER: &[Step] = &[
    step(Stop, 3.0, 0.7, Cue),
    step(Pass(1), 1.0, 0.7, Cue),
    step(Balance, 6.0, 0.8, Dials),
    step(Pass(2), 1.0, 0.8, Dials),
    step(Balance, 6.0, 1.0, Nothing),
    step(Pass(3), 4.0, 1.0, Nothing),
];
const UNASSISTED: &[Step] =
    &[step(Balance, 8.0, 0.5, Cue), step(Balance, 12.0, 0.75, Dials), step(Balance, 15.0, 1.0, Nothing)];
const DIRECT: &[Step] = &[
    step(Carry, 5.0, 0.4, Cue),
    step(Carry, 8.0, 0.6, Cue),
    step(Stay, 10.0, 0.8, Cue),
    step(Stay, 15.0, 1.0, Cue),
];

const fn posture(technique: Technique) -> [Step; 3] {
    [
        step(Take(technique), 0.5, 0.8, Cue),
        step(Show(technique), 12.0, 0.8, Dials),
        step(Show(technique), 20.0, 1.0, Nothing),
    ]
}

impl Lesson {
    /// The course, in order.
    pub const ALL: [Self; 14] = [
        Self::Lean,
        Self::Drift,
        Self::Gust,
        Self::Balance,
        Self::Sight,
        Self::Gohei,
        Self::Shoulder,
        Self::Hand,
        Self::Nagashi,
        Self::Forehead,
        Self::Hip,
        Self::Extension,
        Self::HandOver,
        Self::Unassisted,
    ];

    /// Its name in the scores file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Lean => "lean",
            Self::Drift => "drift",
            Self::Gust => "gust",
            Self::Balance => "balance",
            Self::Sight => "sight",
            Self::Gohei => "gohei",
            Self::Shoulder => "shoulder",
            Self::Hand => "hand",
            Self::Nagashi => "nagashi",
            Self::Forehead => "forehead",
            Self::Hip => "hip",
            Self::Extension => "extension",
            Self::HandOver => "hand_over",
            Self::Unassisted => "unassisted",
            Self::Direct => "direct",
        }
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
            Self::Balance => BALANCE,
            Self::Sight => SIGHT,
            Self::Gohei => GOHEI,
            Self::Shoulder => &const { posture(Shoulder) },
            Self::Hand => &const { posture(Hand) },
            Self::Nagashi => &const { posture(Nagashi) },
            Self::Forehead => &const { posture(Forehead) },
            Self::Hip => &const { posture(Hip) },
            Self::Extension => EXTENSION,
            Self::HandOver => HAND_OVER,
            Self::Unassisted => UNASSISTED,
            Self::Direct => DIRECT,
        }
    }

    pub(crate) fn sign(self) -> Sign {
        match self {
            Self::Lean | Self::Drift => Sign::Drift,
            Self::Gust | Self::Gohei => Sign::Gohei,
            Self::Extension => Sign::Bow,
            _ => Sign::Lean,
        }
    }

    pub fn scenario(self) -> Scenario {
        // `technique` is the starting technique.
        let (difficulty, size, technique, wind_speed, wind_toward) = match self {
            Self::Lean => (Guided, Yowaka, Hand, 0.0, 0.0),
            Self::Drift => (Guided, Kowaka, Hand, 0.0, 0.0),
            Self::Gust => (Guided, Kowaka, Hand, 1.3, 90.0),
            Self::Balance => (Easy, Owaka, Hand, 0.5, 0.0),
            Self::Sight => (Easy, Owaka, Hand, 0.6, 270.0),
            Self::Gohei => (Easy, Owaka, Hand, 1.0, 90.0),
            Self::Shoulder => (Easy, Owaka, Hand, 1.0, 315.0),
            Self::Hand => (Easy, Owaka, Shoulder, 0.8, 180.0),
            Self::Nagashi => (Easy, Owaka, Hand, 0.8, 270.0),
            Self::Forehead => (Easy, Owaka, Hand, 0.7, 45.0),
            Self::Hip => (Easy, Owaka, Hand, 0.6, 135.0),
            Self::Extension => (Easy, Owaka, Hand, 0.6, 0.0),
            Self::HandOver => (Easy, Owaka, Hand, 0.4, 180.0),
            Self::Unassisted => (Unassisted, Owaka, Shoulder, 0.5, 0.0),
            Self::Direct => (Difficulty::Direct, Owaka, Hand, 0.5, 0.0),
        };
        let mut scenario = Scenario { rig: size.design(), ..Scenario::default() };
        difficulty.apply_to(&mut scenario);
        (scenario.support.technique, scenario.support.skill) = (technique, 3);
        scenario.street.poles = FESTIVAL_POLES;
        (scenario.air.wind_speed, scenario.air.wind_toward) = (wind_speed, wind_toward);
        match self {
            Self::Drift => scenario.start.pitch = 4.0,
            Self::Extension | Self::HandOver => (scenario.team.size, scenario.team.raise) = (MAX_TEAM, false),
            // This seed's wind is light at first, and has its gust in the second step.
            Self::Gust | Self::Gohei => (scenario.seed, scenario.air.gustiness) = (139, 0.4),
            Self::Balance | Self::Sight | Self::Unassisted => scenario.start.roll = 0.3,
            _ => {}
        }
        scenario
    }
}
