//! The jointed bearer: postures, footsteps and footing.
//!
//! This is kinematics. The dynamics in `bearer/motion.rs` take his centre of mass and his feet's outline from it.

pub mod anatomy;
mod footing;
mod gait;
mod limbs;
mod pose;
mod posture;
mod skeleton;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use footing::{BaseOfSupport, body_centre, centre_of_mass};
pub use gait::Footprint;
pub use limbs::two_bones;
pub use pose::skeleton;
pub use skeleton::{Arm, LEFT, Leg, RIGHT, Skeleton};

use super::math::turn_left;
use super::technique::Blend;
use gait::Gait;

/// The bearer's state. Only his feet have a memory: the rest of him follows from the [`Carry`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    gait: Gait,
}

impl Body {
    /// Standing, with both feet where the posture wants them.
    pub fn new(carry: &Carry) -> Self {
        Self { gait: Gait::standing(carry) }
    }

    /// From his next step on, he sets his feet this far from their usual places, (x, z) in m.
    pub(crate) fn brace(&mut self, offset: DVec2) {
        self.gait.brace = offset;
    }

    /// Subtracts whole turns, in rad, from the headings of the feet.
    pub(crate) fn unwind(&mut self, whole_turns: f64) {
        self.gait.unwind(whole_turns);
    }

    /// Moves the feet on by `dt` seconds.
    pub fn advance(&mut self, carry: &Carry, dt: f64) {
        self.gait.advance(carry, dt);
    }

    /// False for nonsense read from a file.
    pub(crate) fn is_possible(&self) -> bool {
        self.gait.is_possible()
    }

    /// Every joint, with the carrying part at the support and the feet where they stand.
    pub fn skeleton(&self, carry: &Carry) -> Skeleton {
        skeleton(carry, self.gait.footprints())
    }

    pub(crate) fn footprints(&self) -> [Footprint; 2] {
        self.gait.footprints()
    }

    pub fn base_of_support(&self, scale: f64) -> BaseOfSupport {
        BaseOfSupport::of(self.gait.feet, scale)
    }
}

/// What the body must do at one instant. Horizontal vectors are (x, z).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carry {
    /// The bearer's height over an adult's 1.70 m. Every length scales with it.
    pub scale: f64,
    pub blend: Blend,
    /// The point of the body that carries the pole, m. It is near the blend's height, and within the
    /// blend's reach of `stance`.
    pub support: DVec3,
    /// Where the support would be with no reach, m. The trunk and the feet follow this.
    pub stance: DVec2,
    /// m/s, up to about 1.5 in any direction.
    pub stance_velocity: DVec2,
    /// From 0 (carrying) to 1 (standing at ease with his arms down, as a crewman does).
    pub relaxed: f64,
    /// How far he is turned to the left from −z, about his stance, rad. A bearer faces −z except in a hand-over.
    pub heading: f64,
}

impl Carry {
    /// Turns a horizontal vector from his own frame into the world's.
    fn turned(&self, vector: DVec2) -> DVec2 {
        turn_left(vector, self.heading)
    }

    /// How far the support is from the stance, in an adult's metres.
    fn reach(&self) -> DVec2 {
        (self.support.xz() - self.stance) / self.scale * (1.0 - self.relaxed)
    }
}

/// The bearer's balance on his feet, with his load.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footing {
    /// Of the body with the load standing on the support, m.
    pub centre_of_mass: DVec3,
    /// Where the ground's push on his feet acts, (x, z) in m. At rest it is under the centre of mass.
    pub centre_of_pressure: DVec2,
    /// From the centre of pressure that he needs to the nearest edge of `area`, m. While it is negative, he cannot
    /// move as he means to.
    pub margin: f64,
    /// The convex outline of his feet, (x, z) in m.
    pub area: Vec<DVec2>,
}
