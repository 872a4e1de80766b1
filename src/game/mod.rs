//! The rules of the modes and the lessons. They only observe the simulation, and use no clock, file or device.
//! `docs/modes.md` states them for players.

pub mod contest;
pub mod difficulty;
pub mod fall;
pub(crate) mod festival;
pub(crate) mod hint;
pub mod lesson;
mod observation;
pub mod scores;
mod syllabus;

use serde::{Deserialize, Serialize};

pub use observation::Observation;

use crate::sim::{Command, Mode, Rig, Scenario, State, SupportKind};
use contest::Contest;
use festival::Festival;

/// A run's score, itemised. Replays store it as JSON, so its field names are part of the file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "mode", rename_all = "lowercase")]
pub enum ScoreSheet {
    Contest { cards: Box<[contest::TechniqueScore; 5]> },
    Festival { account: festival::Account },
}

impl ScoreSheet {
    pub fn mode(&self) -> Mode {
        match self {
            Self::Contest { .. } => Mode::Contest,
            Self::Festival { .. } => Mode::Festival,
        }
    }

    pub fn total(&self) -> f64 {
        match self {
            Self::Contest { cards } => contest::total(&cards[..]),
            Self::Festival { account } => account.total(),
        }
    }
}

/// Keeps the score of a run. It is plain data, and a checkpoint stores it beside the state.
///
/// The sheets of the first release's replays are rebuilt with this layout and these rules. Before changing
/// either, give `replay::rebuilt_sheet` a copy of the old ones.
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

    /// The command that the `auto` control gives after this observation, if any.
    pub fn auto_command(&self, observation: &Observation) -> Option<Command> {
        match self {
            Self::Contest(_) => contest::auto_command(observation),
            Self::Festival(_) => festival::auto_command(observation),
        }
    }

    /// Call after every tick.
    pub fn observe(&mut self, rig: &Rig, state: &State) {
        match Observation::due(rig, state) {
            Some(observation) => self.record(&observation),
            None if state.ending.is_some() => self.observe_loss(),
            None => {}
        }
    }

    /// Observations after the end of the programme are ignored.
    pub fn record(&mut self, observation: &Observation) {
        match self {
            _ if self.is_finished() => {}
            Self::Contest(contest) => contest.observe(observation),
            Self::Festival(festival) => festival.observe(observation),
        }
    }

    /// The pole has fallen or broken.
    pub(crate) fn observe_loss(&mut self) {
        if let Self::Festival(festival) = self
            && !festival.is_finished()
        {
            festival.record_fall();
        }
    }

    pub fn sheet(&self) -> ScoreSheet {
        match self {
            Self::Contest(contest) => ScoreSheet::Contest { cards: Box::new(contest.sheet()) },
            Self::Festival(festival) => ScoreSheet::Festival { account: festival.account() },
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
