//! How the pole is held: by a pin that goes where it is told, and perhaps by a torque as well.
//!
//! A pin is a load like any other: a mass far greater than the kantō's, steered onto its path. So no
//! model has boundary conditions, the grip may slide along the pole, and letting go is leaving it out.

use glam::DVec3;

use super::math::isotropic;
use super::math::jet::Jet;
use super::pole::newmark::Newmark;
use super::pole::place::{Load, Place};

/// The pin's mass over the kantō's. The pole sinks g / (this × [`STEERING`]²), about 0.1 µm.
const MASS_RATIO: f64 = 1e5;
/// How fast the pin closes any gap to its path, rad/s.
const STEERING: f64 = 30.0;

#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub support: Jet<DVec3>,
    /// The distance along the pole that is at the support.
    pub grip: Jet<f64>,
    pub torque: Torque,
}

#[derive(Clone, Copy, Debug)]
pub enum Torque {
    None,
    /// Keeps the pole along this unit vector.
    Clamp(DVec3),
    /// A spring and a damper that turn the pole toward `neutral`, and slip at `limit`. Per radian.
    Wrist {
        neutral: DVec3,
        stiffness: f64,
        damping: f64,
        limit: f64,
    },
}

impl Hold {
    /// The load at the gripped place, on a kantō of `mass` and `length`.
    pub fn load(
        &self,
        place: &Place,
        (mass, length): (f64, f64),
        rotary_damping: f64,
        newmark: &Newmark,
    ) -> Load {
        let tangent = place.tangent;
        let steered = |gap: Jet<DVec3>| gap.acceleration + (gap.rate * 2.0 + gap.value * STEERING) * STEERING;
        let firmness = 1.0 + newmark.apparent_mass(STEERING * STEERING, 2.0 * STEERING);

        // The point in the grip moves with the bamboo and also along it.
        let sliding = tangent * Jet { value: 0.0, ..self.grip };
        let pin = MASS_RATIO * mass;
        let mut load =
            Load::at(0.0, steered(self.support - place.point - sliding) * pin, isotropic(pin * firmness));

        load.turn(tangent.rate * -rotary_damping, newmark.apparent_mass(0.0, rotary_damping));
        match self.torque {
            Torque::None => {}
            Torque::Clamp(direction) => {
                let inertia = pin * length * length;
                load.turn(steered(Jet::constant(direction) - tangent) * inertia, inertia * firmness);
            }
            Torque::Wrist { neutral, stiffness, damping, limit } => {
                let wanted = (neutral - tangent.value) * stiffness - tangent.rate * damping;
                let gripping = if wanted.length() > limit { limit / wanted.length() } else { 1.0 };
                load.turn(wanted * gripping, newmark.apparent_mass(stiffness, damping) * gripping);
            }
        }
        load
    }
}
