//! The jointed bearer: postures, footsteps and balance.
//!
//! The body follows the support and never acts back on the pole, so it is kinematics alone.

mod skeleton;

use glam::{DVec2, DVec3};

pub use skeleton::{Arm, LEFT, Leg, RIGHT, Skeleton};

use super::technique::Blend;

/// What the body must do at one instant. Horizontal vectors are (x, z).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carry {
    /// The bearer's height over an adult's 1.70 m. Every length scales with it.
    pub scale: f64,
    pub blend: Blend,
    /// The point of the body that carries the pole, m. It is at the blend's height, and within the
    /// blend's reach of `stance`.
    pub support: DVec3,
    /// Where the support would be with no reach, m. The trunk and the feet follow this.
    pub stance: DVec2,
    /// m/s, up to about 1.5 in any direction.
    pub stance_velocity: DVec2,
    /// Rises from 0 to 1 over a second after the pole is dropped: he lowers his arms and stands.
    pub relaxed: f64,
}

/// The bearer's balance on his feet, with his load.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footing {
    /// Of the body with the load standing on the support, m.
    pub centre_of_mass: DVec3,
    /// From the centre of mass to the nearest edge of `area`, m; negative outside it.
    pub margin: f64,
    /// The convex outline of the planted feet, (x, z) in m.
    pub area: Vec<DVec2>,
}
