//! The rules of the modes and the lessons. They only observe the simulation, and use no clock, file or device.
//! `docs/modes.md` states them for players.

pub mod challenge;
pub mod contest;
pub(crate) mod crowd;
pub mod difficulty;
pub mod fall;
pub(crate) mod festival;
pub mod flags;
pub(crate) mod hint;
pub mod lesson;
pub mod medal;
mod observation;
pub mod routine;
pub mod scores;
mod syllabus;
pub mod tournament;

use serde::{Deserialize, Serialize};

pub use observation::Observation;

use crate::sim::{Command, Mode, Rig, Scenario, State, SupportKind};
use contest::Contest;
use festival::Festival;
use routine::Routine;

/// A computer bearer passes the pole on once his stamina is below this.
const TIRING: f64 = 0.5;

/// A run's score, itemised. Replays store it as JSON, so its field names are part of the file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "mode", rename_all = "lowercase")]
pub enum ScoreSheet {
    Contest { cards: Box<[contest::TechniqueScore; 5]> },
    Festival { account: festival::Account },
    Team { cards: Box<[contest::TechniqueScore; 5]> },
    Free { routine: Box<routine::RoutineSheet> },
}

impl ScoreSheet {
    pub fn mode(&self) -> Mode {
        match self {
            Self::Contest { .. } => Mode::Contest,
            Self::Festival { .. } => Mode::Festival,
            Self::Team { .. } => Mode::Team,
            Self::Free { .. } => Mode::Free,
        }
    }

    pub fn total(&self) -> f64 {
        match self {
            Self::Contest { cards } | Self::Team { cards } => contest::total(&cards[..]),
            Self::Free { routine } => routine.total(),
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
    Team(Box<Contest>),
    Free(Box<Routine>),
}

impl Judge {
    /// `None` in practice, and on a test stand.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        match scenario.mode {
            _ if scenario.support.kind != SupportKind::Bearer => None,
            Mode::Practice => None,
            Mode::Contest => Some(Self::Contest(Box::default())),
            Mode::Festival => Some(Self::Festival(Festival::default())),
            Mode::Team => Some(Self::Team(Box::default())),
            Mode::Free => Some(Self::Free(Box::default())),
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
            Self::Contest(contest) => contest.observe(observation, false),
            Self::Team(contest) => contest.observe(observation, true),
            Self::Free(routine) => routine.observe(observation),
            Self::Festival(festival) => festival.observe(observation),
        }
    }

    /// The pole has fallen or broken.
    pub(crate) fn observe_loss(&mut self) {
        match self {
            _ if self.is_finished() => {}
            Self::Festival(festival) => festival.record_fall(),
            Self::Free(routine) => routine.record_fall(),
            Self::Contest(_) | Self::Team(_) => {}
        }
    }

    pub fn sheet(&self) -> ScoreSheet {
        match self {
            Self::Contest(contest) => ScoreSheet::Contest { cards: Box::new(contest.sheet(false)) },
            Self::Team(contest) => ScoreSheet::Team { cards: Box::new(contest.sheet(true)) },
            Self::Free(routine) => ScoreSheet::Free { routine: Box::new(routine.sheet()) },
            Self::Festival(festival) => ScoreSheet::Festival { account: festival.account() },
        }
    }

    /// The cards of a contest or a relay.
    pub fn cards(&self) -> Option<[contest::TechniqueScore; 5]> {
        match self {
            Self::Contest(contest) => Some(contest.sheet(false)),
            Self::Team(contest) => Some(contest.sheet(true)),
            Self::Festival(_) | Self::Free(_) => None,
        }
    }

    /// Whether the programme has come to its end with the pole still up.
    pub fn is_finished(&self) -> bool {
        match self {
            Self::Contest(contest) | Self::Team(contest) => contest.is_finished(),
            Self::Free(routine) => routine.is_finished(),
            Self::Festival(festival) => festival.is_finished(),
        }
    }

    /// What has been earned so far.
    pub fn score(&self) -> f64 {
        match self {
            Self::Contest(contest) => contest::total(&contest.sheet(false)),
            Self::Team(contest) => contest::total(&contest.sheet(true)),
            Self::Free(routine) => routine.sheet().total(),
            Self::Festival(festival) => festival.account().total(),
        }
    }
}

/// The command that a bearer whom the computer plays gives after this observation, if any.
pub fn auto_command(rig: &Rig, observation: &Observation) -> Option<Command> {
    let scenario = &rig.scenario;
    let planned = match scenario.mode {
        _ if rig.has_scripted_commands() => None,
        Mode::Practice => None,
        Mode::Contest => contest::auto_command(observation, false),
        Mode::Team => contest::auto_command(observation, true),
        Mode::Festival => festival::auto_command(observation),
        Mode::Free => routine::auto_command(scenario, observation),
    };
    // In the relay each must last his turn. A request takes a moment to act, so he makes only one a second.
    let is_free_to_pass =
        scenario.team.size > 1 && scenario.mode != Mode::Team && observation.time.fract() == 0.0;
    let is_tired = is_free_to_pass && !observation.is_handing_over && observation.stamina < TIRING;
    planned.or(is_tired.then_some(Command::HandOver))
}
