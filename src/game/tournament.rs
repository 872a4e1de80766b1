//! The tournament: sixteen towns perform the relay, and the best eight meet in pairs until one is left.
//!
//! This is only the record. Every result in it comes from a run: the player's, or one of `run::Heat`.

use serde::{Deserialize, Serialize};

use super::difficulty::Difficulty;
use super::flags::Flags;
use super::scores::Class;
use crate::sim::scenario::RivalPlan;
use crate::sim::{MAX_TOWNS, Mode, Scenario};

/// The player's town.
pub const PLAYER: usize = 0;
/// The places in the qualifying round that meet in each quarter-final, from 0. The best two can meet only in the final.
const SEEDING: [[usize; 2]; 4] = [[0, 7], [3, 4], [1, 6], [2, 5]];
pub(crate) const QUALIFIERS: usize = 2 * SEEDING.len();
/// Four quarter-finals, two semi-finals and the final.
pub(crate) const BOUTS: usize = QUALIFIERS - 1;

/// For each rival town: its bearers' skill, and how many seconds they are late with each move in the first tournament.
#[rustfmt::skip]
const STRENGTHS: [(usize, u32); MAX_TOWNS - 1] = [
    (1, 8), (3, 7), (0, 9), (2, 8), (1, 10), (3, 9), (0, 6), (2, 10),
    (3, 6), (1, 6), (2, 11), (0, 8), (2, 6), (1, 9), (0, 11),
];
/// They are this many seconds sharper with each size of pole.
const SHARPER: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Qualifying,
    QuarterFinal,
    SemiFinal,
    Final,
}

/// A run that the tournament is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    Qualifier {
        town: usize,
    },
    /// `index` is the bout's place among the `BOUTS`. The player is always red.
    Bout {
        index: usize,
        red: usize,
        white: usize,
    },
}

impl Fixture {
    pub fn round(self) -> Round {
        match self {
            Self::Qualifier { .. } => Round::Qualifying,
            Self::Bout { index: ..4, .. } => Round::QuarterFinal,
            Self::Bout { index: ..6, .. } => Round::SemiFinal,
            Self::Bout { .. } => Round::Final,
        }
    }

    /// The town in the red circle.
    pub fn town(self) -> usize {
        match self {
            Self::Qualifier { town } | Self::Bout { red: town, .. } => town,
        }
    }
}

/// How a fixture went. A qualifier has only red's score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// Red's and white's.
    pub scores: [f64; 2],
    pub flags: Flags,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Qualified {
    town: usize,
    score: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Decided {
    index: usize,
    #[serde(flatten)]
    decision: Decision,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    /// An index into [`Class::SIZES`].
    level: usize,
    /// How many tournaments came before this one. Each has its own winds.
    edition: u32,
    /// The number of tournaments won at each level.
    #[serde(default)]
    cups: [u32; Class::SIZES.len()],
    #[serde(default)]
    qualifying: Vec<Qualified>,
    #[serde(default)]
    bouts: Vec<Decided>,
}

impl Tournament {
    /// Whether one read from a file could have been played.
    pub(super) fn is_possible(&self) -> bool {
        let is_score = |score: &f64| (0.0..=50.0).contains(score);
        let is_once = |town| self.qualifying.iter().filter(|entry| entry.town == town).count() == 1;
        self.level < Class::SIZES.len()
            && self.qualifying.iter().all(|it| it.town < MAX_TOWNS && is_once(it.town) && is_score(&it.score))
            && self
                .bouts
                .iter()
                .all(|it| self.bout(it.index).is_some() && it.decision.scores.iter().all(is_score))
    }

    pub fn class(&self, difficulty: Difficulty) -> Class {
        Class { mode: Mode::Team, size: Class::SIZES[self.level], difficulty }
    }

    pub(crate) fn edition(&self) -> u32 {
        self.edition
    }

    pub fn cups(&self) -> [u32; Class::SIZES.len()] {
        self.cups
    }

    pub fn score_of(&self, town: usize) -> Option<f64> {
        self.qualifying.iter().find(|entry| entry.town == town).map(|entry| entry.score)
    }

    /// Every town, from the best qualifying score down. Those that have yet to perform come last.
    pub fn standings(&self) -> [usize; MAX_TOWNS] {
        let mut towns = std::array::from_fn(|town| town);
        towns.sort_by(|&a, &b| self.score_of(b).unwrap_or(-1.0).total_cmp(&self.score_of(a).unwrap_or(-1.0)));
        towns
    }

    /// The red and the white town of a bout, once both are known.
    pub(crate) fn bout(&self, index: usize) -> Option<[usize; 2]> {
        let [one, other] = match SEEDING.get(index) {
            _ if self.qualifying.len() < MAX_TOWNS || index >= BOUTS => return None,
            Some(places) => places.map(|place| self.standings()[place]),
            None => {
                [self.winner(2 * (index - SEEDING.len()))?, self.winner(2 * (index - SEEDING.len()) + 1)?]
            }
        };
        Some(if other == PLAYER { [other, one] } else { [one, other] })
    }

    pub fn decision(&self, index: usize) -> Option<Decision> {
        self.bouts.iter().find(|bout| bout.index == index).map(|bout| bout.decision)
    }

    pub(crate) fn winner(&self, index: usize) -> Option<usize> {
        Some(self.bout(index)?[usize::from(!self.decision(index)?.flags.red_wins())])
    }

    pub fn champion(&self) -> Option<usize> {
        self.winner(BOUTS - 1)
    }

    /// Every run that could take place now.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let qualifiers = (0..MAX_TOWNS).filter(|&town| self.score_of(town).is_none());
        let bouts = (0..BOUTS)
            .filter(|&index| self.decision(index).is_none())
            .filter_map(|index| self.bout(index).map(|[red, white]| Fixture::Bout { index, red, white }));
        qualifiers.map(|town| Fixture::Qualifier { town }).chain(bouts)
    }

    pub fn players_fixture(&self) -> Option<Fixture> {
        self.fixtures().find(|fixture| fixture.town() == PLAYER)
    }

    /// The player's final place, from 1, once he is out or has won. Those who lose in one round share a place.
    pub fn place(&self) -> Option<usize> {
        let qualified = self.standings().iter().position(|&town| town == PLAYER)? + 1;
        if self.qualifying.len() == MAX_TOWNS && qualified > QUALIFIERS {
            return Some(qualified);
        }
        let last = (0..BOUTS).rfind(|&index| self.bout(index).is_some_and(|[red, _]| red == PLAYER))?;
        match (self.winner(last)? == PLAYER, last) {
            (true, _) => (last == BOUTS - 1).then_some(1),
            (false, ..4) => Some(5),
            (false, ..6) => Some(3),
            (false, _) => Some(2),
        }
    }

    /// Ignores a fixture that is not due, such as one that is played again.
    pub fn record(&mut self, fixture: Fixture, decision: Decision) {
        match fixture {
            _ if !self.fixtures().any(|due| due == fixture) => return,
            Fixture::Qualifier { town } => {
                self.qualifying.push(Qualified { town, score: decision.scores[0] })
            }
            Fixture::Bout { index, .. } => self.bouts.push(Decided { index, decision }),
        }
        self.cups[self.level] =
            self.cups[self.level].saturating_add((self.champion() == Some(PLAYER)).into());
    }

    /// Whether the next tournament is with a larger pole. Both finalists go up.
    pub(crate) fn promotes(&self) -> bool {
        self.place().is_some_and(|place| place <= 2) && self.level + 1 < Class::SIZES.len()
    }

    #[must_use]
    pub fn next(&self) -> Self {
        let level = self.level + usize::from(self.promotes());
        Self { level, edition: self.edition.wrapping_add(1), cups: self.cups, ..Self::default() }
    }

    /// The town's team, as it performs at this level.
    pub fn team_of(&self, town: usize) -> RivalPlan {
        let (skill, delay) = STRENGTHS[town.max(1) - 1];
        RivalPlan { town, skill, delay: delay.saturating_sub(SHARPER * self.level as u32) }
    }

    /// The player's scenario for a fixture. Everyone in a round has the same wind.
    pub fn scenario(&self, fixture: Fixture, difficulty: Difficulty) -> Scenario {
        let (mut scenario, round) = (self.class(difficulty).scenario(), fixture.round() as u32);
        scenario.seed = 1000 + 4 * u64::from(self.edition) + u64::from(round);
        scenario.air.wind_speed = f64::from(6 + round + self.level as u32) / 10.0;
        scenario.air.wind_toward = (scenario.seed * 135 % 360) as f64;
        if let Fixture::Bout { white, .. } = fixture {
            scenario.rival = Some(self.team_of(white));
        }
        scenario
    }
}
