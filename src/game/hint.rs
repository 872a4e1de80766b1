//! What the HUD tells a newcomer. A hint leaves for good once the player has done what it says.

use crate::sim::{Control, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// What the stick does.
    Steering(Control),
    Technique(Technique),
    Extend,
    LookUp,
    Camera,
    Lab,
    Pause,
}

impl Hint {
    /// He has learned to steer once he has held the pole for this many seconds.
    pub const STEERING_TIME: f64 = 10.0;

    /// The name in the file of scores.
    pub fn key(self) -> &'static str {
        match self {
            Self::Steering(control) => control.key(),
            Self::Technique(technique) => technique.key(),
            Self::Extend => "extend",
            Self::LookUp => "look_up",
            Self::Camera => "camera",
            Self::Lab => "lab",
            Self::Pause => "pause",
        }
    }
}
