//! The `direct` control: which point of the player carries the pole, and how he takes hold of it.
//!
//! Points here are metres from the bearer's stance on the ground, along the world's axes.

use glam::{DVec2, Vec3, Vec3Swizzles, vec3};

use super::play_space::PlaySpace;
use crate::scene::avatar;
use crate::sim::technique::{Blend, Technique};
use crate::snapshot::{Pose, Snapshot};

/// The player has the pole once he is this near its butt, m.
pub(crate) const WITHIN_REACH: f32 = 0.12;
/// The run starts anyway after this many seconds, for a player who cannot reach the butt or does not know to.
const MAX_WAIT: f64 = 2.5;
/// How fast the butt then closes on him, m/s. Sideways it is slow, because that topples the pole.
const CLOSING_SPEED: Vec3 = vec3(0.05, 0.3, 0.05);
/// The cue passes the capture point by this share of that point's distance from the mark, which sends the
/// kantō back toward the mark. Only so much of the distance counts, m, so that he returns at a slow walk.
const HOMING: f64 = 0.3;
const HOMING_RANGE: f64 = 0.5;
/// The cue stays within this of the support, m.
const CUE_RANGE: f64 = 0.5;

/// Whether a technique has the pole in the hand.
pub fn is_in_hand(technique: Technique) -> bool {
    matches!(technique, Technique::Nagashi | Technique::Hand)
}

/// Where the player's body carries the pole, from his head in the floor frame. `side` is 1 for the right.
///
/// A change of technique passes through the palm, and that is done for him: the pole then goes with his neck. Each
/// technique's point is taken from its own place to stand, so the pole stays still while the room slides to the next.
pub(crate) fn on_body(blend: &Blend, head: Pose, play_space: &PlaySpace, side: f32) -> Vec3 {
    let point = |technique: Technique| {
        let stance_from_floor = play_space.stance_from_floor(&Blend::only(technique), side);
        avatar::seat(technique, stance_from_floor * head, side.into())
    };
    blend.mix(point).as_vec3()
}

/// How far the support should move now to keep the pole up, (x, z) in m. `mass` is in kg and `gravity` in m/s².
///
/// The kantō is taken as a linear inverted pendulum. Held still at the capture point, it comes to rest over the
/// support; against a wind, the support must stand downwind of that by the lean that balances the wind's force.
pub fn cue(snapshot: &Snapshot, mass: f64, gravity: f64) -> Option<DVec2> {
    let bearer = snapshot.bearer.as_ref().filter(|bearer| bearer.holding)?;
    // The square of the pendulum's time constant, s².
    let tau_squared = (snapshot.centre_of_mass.y - snapshot.support.y) / gravity;
    let capture = snapshot.centre_of_mass.xz() + bearer.drift * tau_squared.sqrt();
    let downwind = snapshot.wind_force.xz() / mass * tau_squared;
    let wanted = capture + capture.clamp_length_max(HOMING_RANGE) * HOMING + downwind;
    // With no gravity, or with the pole below the hand, there is nothing to balance.
    wanted.is_finite().then(|| (wanted - snapshot.support.xz()).clamp_length_max(CUE_RANGE))
}

/// Moves the butt gradually to the player. At a start, after a pause, and when the pole passes between hand and
/// body, he is not where the butt is, and a jump would kick the pole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// The run waits for him, and has for this many seconds.
    Reaching(f64),
    /// The butt is still `gap` from his `point`. It has `arrived` once it has been within his reach.
    Taken { point: Vec3, gap: Vec3, arrived: bool },
}

impl Default for Hold {
    fn default() -> Self {
        Self::Reaching(0.0)
    }
}

impl Hold {
    /// Whether the butt has come to him.
    pub(crate) fn is_complete(self) -> bool {
        matches!(self, Self::Taken { arrived: true, .. })
    }

    /// Changes the carrying point to `next` without moving the butt.
    pub(crate) fn pass_to(&mut self, next: Vec3) {
        if let Self::Taken { point, gap, .. } = self {
            (*gap, *point) = (*point + *gap - next, next);
        }
    }

    /// Takes the butt where it is, so that the player gets it from the computer's bearer with no jump.
    pub(crate) fn take_over(&mut self, point: Vec3, support: Vec3) {
        if let Self::Taken { arrived, .. } = *self {
            *self = Self::Taken { point, gap: support - point, arrived };
        }
    }

    /// The target for the support, or `None` while the run waits for the player.
    pub fn follow(&mut self, point: Vec3, support: Vec3, elapsed: f64) -> Option<Vec3> {
        let (gap, arrived) = match *self {
            Self::Reaching(waited) if waited < MAX_WAIT && point.distance(support) > WITHIN_REACH => {
                *self = Self::Reaching(waited + elapsed);
                return None;
            }
            Self::Reaching(_) => (support - point, false),
            Self::Taken { point: before, gap, arrived } => {
                // A move toward the butt closes the gap, and does not push the butt ahead of it.
                let gap = gap - (point - before).clamp(gap.min(Vec3::ZERO), gap.max(Vec3::ZERO));
                let step = CLOSING_SPEED * elapsed as f32;
                (gap - gap.clamp(-step, step), arrived)
            }
        };
        *self = Self::Taken { point, gap, arrived: arrived || gap.length() <= WITHIN_REACH };
        Some(point + gap)
    }
}
