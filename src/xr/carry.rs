//! The `direct` control: which point of the player carries the pole, and how he takes hold of it.
//!
//! Points here are metres from the bearer's stance on the ground, along the world's axes.

use glam::{Vec3, vec3};

use super::senses::Pose;
use crate::sim::technique::{Blend, Technique};

/// From between the eyes, in the head's frame.
const BROW: Vec3 = vec3(0.0, 0.06, 0.0);
const NECK: Vec3 = vec3(0.0, -0.09, 0.09);
/// From that pivot of the neck to where the pole stands on the right shoulder, which does not turn with it.
const SHOULDER: Vec3 = vec3(0.12, -0.08, 0.0);

/// He has the pole once he is this near its butt, m.
pub const WITHIN_REACH: f32 = 0.12;
/// Or after this many seconds, for a player who cannot get there or does not know to.
const PATIENCE: f64 = 2.5;
/// How fast the butt then closes on him, m/s. Sideways it is slow, because that topples the pole.
const CLOSING: Vec3 = vec3(0.05, 0.3, 0.05);

/// The point that carries the pole, unless a part that is needed is lost. `side` is 1 for the right.
pub fn carrying_point(blend: &Blend, head: Option<Pose>, hand: Option<Vec3>, side: f32) -> Option<Vec3> {
    let point = |technique| match technique {
        Technique::Forehead => head.map(|head| head * BROW),
        Technique::Shoulder => head.map(|head| head * NECK + SHOULDER * vec3(side, 1.0, 1.0)),
        Technique::Nagashi | Technique::Hand | Technique::Hip => hand,
    };
    let in_use = Technique::ALL.into_iter().filter(|&technique| blend.weight(technique) > 0.0);
    in_use.map(|technique| Some(point(technique)? * blend.weight(technique) as f32)).sum()
}

/// At a start and after a pause the player is not where the butt is, and to move it there would be a kick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// The run waits for him, and has for this many seconds.
    Reaching(f64),
    /// The butt is this far from him still.
    Taken(Vec3),
}

impl Default for Hold {
    fn default() -> Self {
        Self::Reaching(0.0)
    }
}

impl Hold {
    /// Where the support should go, once he has it.
    pub fn follow(&mut self, point: Vec3, support: Vec3, elapsed: f64) -> Option<Vec3> {
        let step = CLOSING * elapsed as f32;
        *self = match *self {
            Self::Reaching(waited) if waited < PATIENCE && point.distance(support) > WITHIN_REACH => {
                Self::Reaching(waited + elapsed)
            }
            Self::Reaching(_) => Self::Taken(support - point),
            Self::Taken(gap) => Self::Taken(gap - gap.clamp(-step, step)),
        };
        if let Self::Taken(gap) = *self { Some(point + gap) } else { None }
    }
}
