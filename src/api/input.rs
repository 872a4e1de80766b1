use glam::DVec2;

use crate::sim::{self, Command};

/// The player's input for one step. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input(pub(super) sim::Input);

/// Where on his body the bearer holds the pole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// 流し: gripped low in one hand.
    Nagashi,
    /// 平手: on the open palm.
    Hand,
    /// 額
    Forehead,
    /// 肩
    Shoulder,
    /// 腰
    Hip,
}

impl Input {
    /// The stick, with each axis from −1 to 1. Forward (−z) and right (+x) are positive. Larger values are
    /// clamped, and NaN counts as 0.
    ///
    /// Under the scenario's `control = "guided"` it asks for a lean, and under `"balance"` it moves the support.
    pub fn stick(pitch: f64, roll: f64) -> Self {
        Self(sim::Input::new(DVec2::new(roll, pitch), None))
    }

    /// Also asks the bearer to change technique, in place of any other request in this step.
    #[must_use]
    pub fn with_technique(self, technique: Technique) -> Self {
        self.asking(Command::Technique(match technique {
            Technique::Nagashi => sim::Technique::Nagashi,
            Technique::Hand => sim::Technique::Hand,
            Technique::Forehead => sim::Technique::Forehead,
            Technique::Shoulder => sim::Technique::Shoulder,
            Technique::Hip => sim::Technique::Hip,
        }))
    }

    /// Also asks the bearer to fit one more extension, in place of any other request in this step.
    #[must_use]
    pub fn with_extension(self) -> Self {
        self.asking(Command::AddExtension)
    }

    fn asking(self, command: Command) -> Self {
        Self(sim::Input { command: Some(command), ..self.0 })
    }
}
