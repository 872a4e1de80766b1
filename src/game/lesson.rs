//! Progress through a lesson: a sequence of goals, each with its own speed and aid. `syllabus.rs` lists the
//! lessons.

use glam::DVec2;

use super::Observation;
pub use super::syllabus::Lesson;
use crate::sim::{Command, Technique};

/// Fractions of the bearer's top speed: above the first he is walking, and below the second he has stopped.
const WALKING: f64 = 0.25;
const STOPPED: f64 = 0.15;
/// The bearer is back on his mark within this distance, m.
const ON_THE_MARK: f64 = 1.0;
/// The stick deflection that the cue shows for starting to walk.
const SETTING_OFF: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Forward,
    Right,
    Back,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Forward, Self::Right, Self::Back, Self::Left];

    /// In stick axes.
    pub fn direction(self) -> DVec2 {
        [DVec2::Y, DVec2::X, DVec2::NEG_Y, DVec2::NEG_X][self as usize]
    }

    pub fn nearest(to: DVec2) -> Self {
        let along = |side: &Self| side.direction().dot(to);
        Self::ALL.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(Self::Forward)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Lean the pole until the bearer walks that way.
    Walk(Side),
    Stop,
    /// Go back to the mark.
    Return,
    /// Keep to the circle.
    Stay,
    /// The same, against the wind.
    Weather,
    /// Change to a technique.
    Take(Technique),
    /// Keep to the circle in that technique.
    Show(Technique),
    /// Have this many extensions.
    Extend(usize),
    /// Have made this many hand-overs.
    Pass(usize),
    /// Keep the pole up, anywhere.
    Balance,
    /// The same, under `direct`: on the player's own hand.
    Carry,
}

impl Goal {
    fn is_met(self, observation: &Observation) -> bool {
        let pace = observation.velocity / observation.top_speed;
        match self {
            Self::Walk(side) => pace.dot(side.direction()) > WALKING,
            Self::Stop => pace.length() < STOPPED,
            Self::Return => observation.place.length() < ON_THE_MARK,
            Self::Stay | Self::Weather => observation.is_in_circle(),
            Self::Take(technique) => observation.shows(technique),
            Self::Show(technique) => observation.shows(technique) && observation.is_in_circle(),
            Self::Extend(count) => observation.extensions >= count,
            Self::Pass(count) => observation.hand_overs >= count,
            Self::Balance | Self::Carry => true,
        }
    }

    /// The command that the goal still needs, given the `technique`, `extensions` and `hand_overs` that have been asked for.
    pub fn command(self, technique: Technique, extensions: usize, hand_overs: usize) -> Option<Command> {
        match self {
            Self::Take(wanted) | Self::Show(wanted) if wanted != technique => {
                Some(Command::Technique(wanted))
            }
            Self::Extend(count) if extensions < count => Some(Command::AddExtension),
            Self::Pass(count) if hand_overs < count => Some(Command::HandOver),
            _ => None,
        }
    }
}

/// What a step shows the player besides the pole, from the most help to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aid {
    /// Where to hold the stick.
    Cue,
    /// The lean, the position and the wind, with no advice.
    Dials,
    Nothing,
}

/// The natural sign that a lesson teaches the player to read without aids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The street as it moves past.
    Drift,
    Lean,
    Gohei,
    Bow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub goal: Goal,
    /// The total time for which the goal must be met, in run seconds.
    pub seconds: f64,
    /// Run seconds per real second.
    pub speed: f64,
    pub aid: Aid,
}

impl Step {
    /// Where the stick should be, if this step shows a cue. `expert` is the controller's cue, which keeps to
    /// the mark. A goal to walk overrides it.
    pub fn cue(self, expert: Option<DVec2>) -> Option<DVec2> {
        let cue =
            if let Goal::Walk(side) = self.goal { Some(side.direction() * SETTING_OFF) } else { expert };
        cue.filter(|_| self.aid == Aid::Cue)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub lesson: Lesson,
    /// Steps done.
    pub done: usize,
    /// Observations at which this step's goal has been met.
    met: u32,
}

impl Progress {
    pub fn new(lesson: Lesson) -> Self {
        Self { lesson, done: 0, met: 0 }
    }

    /// `None` once the lesson is passed.
    pub fn step(&self) -> Option<Step> {
        self.lesson.steps().get(self.done).copied()
    }

    pub(crate) fn is_passed(&self) -> bool {
        self.step().is_none()
    }

    /// How much of this step is done, 0 to 1.
    pub(crate) fn share(&self) -> f64 {
        self.step().map_or(1.0, |step| Observation::seconds(self.met.into()) / step.seconds)
    }

    pub fn observe(&mut self, observation: &Observation) {
        let Some(step) = self.step() else { return };
        self.met += u32::from(step.goal.is_met(observation));
        if self.share() >= 1.0 {
            (self.done, self.met) = (self.done + 1, 0);
        }
    }
}
