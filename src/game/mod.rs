//! The rules of the modes and the lessons. They watch the simulation and know no window, clock or file.
//! `docs/modes.md` states them for players.

pub mod contest;
pub mod fall;
pub mod festival;
mod glance;
pub mod lesson;
pub mod scores;
mod syllabus;

use serde::{Deserialize, Serialize};

pub use glance::Glance;

use crate::sim::{Command, Mode, Rig, Scenario, State, SupportKind};
use contest::Contest;
use festival::Festival;

/// Keeps the score of a run. It is plain data, and a checkpoint stores it beside the state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Judge {
    Contest(Box<Contest>),
    Festival(Festival),
}

impl Judge {
    /// `None` in practice, and on a test stand.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        match scenario.mode {
            _ if scenario.support.kind != SupportKind::Bearer => None,
            Mode::Practice => None,
            Mode::Contest => Some(Self::Contest(Box::default())),
            Mode::Festival => Some(Self::Festival(Festival::default())),
        }
    }

    /// What a bearer who needs no player asks for after this glance.
    pub fn call(&self, glance: &Glance) -> Option<Command> {
        match self {
            Self::Contest(_) => contest::call(glance),
            Self::Festival(_) => festival::call(glance),
        }
    }

    /// Call it after every tick. Nothing counts once the programme is finished.
    pub fn observe(&mut self, rig: &Rig, state: &State) {
        let is_finished = self.is_finished();
        match (self, Glance::due(rig, state)) {
            _ if is_finished => {}
            (Self::Contest(contest), Some(glance)) => contest.observe(&glance),
            (Self::Festival(festival), Some(glance)) => festival.observe(&glance),
            (Self::Festival(festival), None) if state.ending.is_some() => festival.lose_the_pole(),
            _ => {}
        }
    }

    /// Whether the programme has come to its end with the pole still up.
    pub fn is_finished(&self) -> bool {
        match self {
            Self::Contest(contest) => contest.is_finished(),
            Self::Festival(festival) => festival.is_finished(),
        }
    }

    /// What has been earned so far.
    pub fn score(&self) -> f64 {
        match self {
            Self::Contest(contest) => contest.score(),
            Self::Festival(festival) => festival.account().total(),
        }
    }
}
