//! The HUD's hints for newcomers. A hint disappears permanently once the player has followed it.

use crate::sim::{Control, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// What the stick does.
    Steering(Control),
    Technique(Technique),
    Extend,
    HandOver,
    Prop,
    LookUp,
    Camera,
    Lab,
    Pause,
}

impl Hint {
    /// The steering hint is dismissed once the player has held the pole for this many seconds.
    pub(crate) const STEERING_TIME: f64 = 10.0;

    /// The hint's name in the scores file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Steering(control) => control.key(),
            Self::Technique(technique) => technique.key(),
            Self::Extend => "extend",
            Self::HandOver => "hand_over",
            Self::Prop => "prop",
            Self::LookUp => "look_up",
            Self::Camera => "camera",
            Self::Lab => "lab",
            Self::Pause => "pause",
        }
    }
}
