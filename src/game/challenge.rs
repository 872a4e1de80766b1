//! The challenges: runs of under a minute, each about one difficulty. And the wind of the day.
//!
//! A challenge earns its 100 points evenly over its time, while its task is met: in full near the mark, at half the
//! rate elsewhere in the circle, and not at all outside it. A fall earns nothing.

use super::Observation;
use super::difficulty::Difficulty;
use super::medal::Standards;
use crate::sim::Technique::{Forehead, Hand, Hip, Shoulder};
use crate::sim::math::random::{Random, Stream};
use crate::sim::scenario::{ScriptAction, ScriptEntry};
use crate::sim::{Command, MAX_TEAM, Mode, Preset, Prop, Scenario, Technique};

pub(crate) const FULL_MARKS: f64 = 100.0;
/// Points come at the full rate within this distance of the mark, m.
pub(crate) const NEAR_THE_MARK: f64 = 1.5;
/// Enough other poles for a street, which are quick to set up for a short run.
const STREET_POLES: usize = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Challenge {
    GustFront,
    Lull,
    Rescue,
    TiredArm,
    DeepBow,
    Crosswind,
    Fan,
    Parasol,
    FlowerHat,
    QuickFitting,
    FourHandOvers,
    SevenPieces,
}

/// What must hold for a challenge to earn points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Task {
    /// `None` allows any.
    pub technique: Option<Technique>,
    pub prop: Prop,
    /// The least number of each.
    pub extensions: usize,
    pub hand_overs: usize,
}

impl Task {
    fn is_met(&self, observation: &Observation) -> bool {
        self.technique.is_none_or(|technique| observation.shows(technique))
            && (self.prop == Prop::None || observation.prop == self.prop)
            && observation.extensions >= self.extensions
            && observation.hand_overs >= self.hand_overs
    }
}

impl Challenge {
    pub const ALL: [Self; 12] = [
        Self::GustFront,
        Self::Lull,
        Self::Rescue,
        Self::TiredArm,
        Self::DeepBow,
        Self::Crosswind,
        Self::Fan,
        Self::Parasol,
        Self::FlowerHat,
        Self::QuickFitting,
        Self::FourHandOvers,
        Self::SevenPieces,
    ];

    /// Its name in the scores file.
    pub fn key(self) -> &'static str {
        [
            "gust_front",
            "lull",
            "rescue",
            "tired_arm",
            "deep_bow",
            "crosswind",
            "fan",
            "parasol",
            "flower_hat",
            "quick_fitting",
            "four_hand_overs",
            "seven_pieces",
        ][self as usize]
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// s.
    pub fn length(self) -> f64 {
        match self {
            Self::TiredArm | Self::QuickFitting | Self::FourHandOvers => 45.0,
            _ => 35.0,
        }
    }

    pub(crate) fn task(self) -> Task {
        let (any, shown) =
            (Task::default(), |technique| Task { technique: Some(technique), ..Task::default() });
        match self {
            Self::GustFront | Self::Lull | Self::Rescue | Self::SevenPieces => any,
            Self::TiredArm | Self::DeepBow => shown(Hand),
            Self::Crosswind => shown(Hip),
            Self::Fan => Task { prop: Prop::Fan, ..shown(Forehead) },
            Self::Parasol => Task { prop: Prop::Parasol, ..shown(Shoulder) },
            Self::FlowerHat => shown(Forehead),
            Self::QuickFitting => Task { extensions: 4, ..shown(Shoulder) },
            Self::FourHandOvers => Task { hand_overs: 4, ..any },
        }
    }

    /// Some tasks take time to reach, so not every challenge can earn full marks.
    pub fn standards(self) -> Standards {
        let gold = match self {
            Self::GustFront | Self::Lull => 80.0,
            Self::Rescue => 70.0,
            Self::TiredArm => 45.0,
            Self::QuickFitting | Self::FourHandOvers => 42.0,
            _ => 88.0,
        };
        Standards([0.4, 0.7, 1.0].map(|share| f64::round(share * gold)))
    }

    pub fn scenario(self, difficulty: Difficulty) -> Scenario {
        // The starting technique and extensions, then the wind's speed in m/s and its direction in degrees.
        let (technique, extensions, wind_speed, wind_toward) = match self {
            Self::GustFront => (Shoulder, 0, 0.4, 90.0),
            Self::Lull => (Shoulder, 0, 1.2, 180.0),
            Self::Rescue => (Hand, 0, 0.5, 0.0),
            Self::TiredArm => (Hand, 0, 0.8, 270.0),
            Self::DeepBow => (Shoulder, 5, 0.8, 180.0),
            Self::Crosswind => (Hand, 0, 1.3, 270.0),
            Self::Fan => (Hand, 1, 1.0, 135.0),
            Self::Parasol => (Hand, 2, 1.2, 45.0),
            Self::FlowerHat => (Hand, 3, 1.0, 180.0),
            Self::QuickFitting | Self::FourHandOvers => (Hand, 0, 0.6, 180.0),
            Self::SevenPieces => (Shoulder, 7, 0.7, 180.0),
        };
        let mut scenario = Scenario { seed: 100 + self as u64, ..Scenario::default() };
        difficulty.apply_to(&mut scenario);
        (scenario.support.technique, scenario.support.skill) = (technique, 3);
        (scenario.rig.extensions, scenario.street.poles) = (extensions, STREET_POLES);
        (scenario.air.wind_speed, scenario.air.wind_toward) = (wind_speed, wind_toward);
        let winds = |changes: &[(f64, f64)]| {
            changes
                .iter()
                .map(|&(at, speed)| ScriptEntry { at, action: ScriptAction::WindSpeed(speed) })
                .collect()
        };
        match self {
            Self::GustFront => scenario.script = winds(&[(8.0, 2.2), (18.0, 1.2)]),
            Self::Lull => scenario.script = winds(&[(3.0, 1.9), (14.0, 0.0), (24.0, 1.6)]),
            Self::Rescue => (scenario.start.pitch, scenario.start.roll) = (2.0, 1.7),
            Self::TiredArm => (scenario.support.fatigue, scenario.support.stamina) = (true, 0.3),
            Self::FlowerHat => scenario.rig.flower_hat = true,
            Self::QuickFitting | Self::FourHandOvers => {
                (scenario.team.size, scenario.team.raise) = (MAX_TEAM, false)
            }
            _ => {}
        }
        scenario
    }
}

/// A run at a challenge, so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChallengeProgress {
    pub challenge: Challenge,
    /// The observations that have earned, each weighted by its rate.
    earned: f64,
    /// The share of the full rate that the last observation earned.
    pub rate: f64,
    pub time: f64,
    /// What is still to be done, as of the last observation.
    pub advice: Option<Command>,
}

impl ChallengeProgress {
    pub fn new(challenge: Challenge) -> Self {
        Self { challenge, earned: 0.0, rate: 0.0, time: 0.0, advice: None }
    }

    /// `asked` is the technique, the prop and the number of extensions that the player has asked for.
    pub fn observe(&mut self, observation: &Observation, asked: (Technique, Prop, usize)) {
        if self.is_finished() {
            return;
        }
        let task = self.challenge.task();
        self.rate = match observation.place.length() {
            _ if !task.is_met(observation) || !observation.is_in_circle() => 0.0,
            distance if distance > NEAR_THE_MARK => 0.5,
            _ => 1.0,
        };
        (self.earned, self.time) = (self.earned + self.rate, observation.time);

        let (technique, prop, extensions) = asked;
        self.advice = if extensions < task.extensions {
            Some(Command::AddExtension)
        } else if observation.extensions < task.extensions || observation.is_handing_over {
            None
        } else if observation.hand_overs < task.hand_overs {
            Some(Command::HandOver)
        } else if task.prop != Prop::None && prop != task.prop {
            Some(Command::Prop(task.prop))
        } else {
            task.technique.filter(|&wanted| wanted != technique).map(Command::Technique)
        };
    }

    pub fn is_finished(&self) -> bool {
        self.time >= self.challenge.length()
    }

    /// In whole points.
    pub fn points(&self) -> f64 {
        (FULL_MARKS * Observation::seconds(self.earned) / self.challenge.length()).round()
    }
}

/// A calendar date, as year × 10,000 + month × 100 + day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Date(pub u32);

impl Date {
    /// As in ISO 8601.
    pub fn key(self) -> String {
        format!("{:04}-{:02}-{:02}", self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }

    /// The free routine in this date's wind, which depends on nothing else.
    pub fn scenario(self, difficulty: Difficulty) -> Scenario {
        let mut scenario = Scenario { rig: Preset::Owaka.design(), ..Scenario::for_mode(Mode::Free) };
        difficulty.apply_to(&mut scenario);
        scenario.seed = self.0.into();
        let mut random = Random::new(scenario.seed, Stream::Senses);
        let mut pick =
            |least: u32, most: u32| f64::from(least) + (random.unit() * f64::from(most - least + 1)).floor();
        scenario.air.wind_speed = pick(4, 18) / 10.0;
        scenario.air.wind_toward = 45.0 * pick(0, 7);
        scenario.air.gustiness = pick(3, 7) / 20.0;
        scenario
    }
}
