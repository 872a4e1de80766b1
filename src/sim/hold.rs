//! How the pole is held: on a test stand's pin or on a bearer's seat, and perhaps by a torque as well.
//!
//! Each is a load like any other. So no model has boundary conditions, and the grip may slide along the pole.
//!
//! A pin is a mass far greater than the kantō's, steered onto its path. A seat is a spring and a damper in parallel
//! (the limb's give), in series with Coulomb friction (the butt on the seat).

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::kanto::Kanto;
use super::math::jet::Jet;
use super::math::{at_height, isotropic};
use super::pole::place::{Load, Place};
use super::rig::Rig;

/// The pin's mass over the kantō's. The pole sinks g / (this × [`STEERING`]²), about 0.1 µm.
const MASS_RATIO: f64 = 1e5;
/// How fast the pin closes any gap to its path, rad/s.
const STEERING: f64 = 30.0;
/// A limb's damping over its stiffness, s. An estimate.
const LIMB_DAMPING_TIME: f64 = 0.06;
/// A limb hardens as it gives: it is twice as stiff after this far, m. An estimate.
const LIMB_TRAVEL: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Hold {
    /// Where the held point would be with no give.
    pub support: Jet<DVec3>,
    /// `None` for a pin.
    pub seat: Option<Seat>,
    /// The distance along the pole that is at the support.
    pub grip: Jet<f64>,
    pub torque: Torque,
}

#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// Sideways and vertically, N/m.
    pub stiffness: DVec2,
    /// The upward force with no give, N.
    pub lift: f64,
    /// The seat passes a sideways force of up to `friction` × the load + `grip`, and a pull of up to `grip`, in N.
    pub friction: f64,
    pub grip: f64,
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

/// What a hold did to the pole in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reaction {
    /// N.
    pub force: DVec3,
    /// The torque, as the horizontal force that would give it one metre up the pole, N·m.
    pub torque: DVec2,
    /// The butt's velocity over the seat, (x, z) in m/s.
    pub sliding: DVec2,
}

impl Seat {
    /// The stiffness along each axis, at a give of `gap`.
    fn springs(&self, gap: DVec3) -> DVec3 {
        let hardening = 1.0 + gap.length_squared() / (LIMB_TRAVEL * LIMB_TRAVEL);
        DVec3::new(self.stiffness.x, self.stiffness.y, self.stiffness.x) * hardening
    }

    /// The limb's force, if the butt does not slide.
    fn sticking_force(&self, gap: Jet<DVec3>) -> DVec3 {
        self.springs(gap.value) * (gap.value + gap.rate * LIMB_DAMPING_TIME) + DVec3::Y * self.lift
    }

    /// As much of a force as the seat can pass.
    fn passed(&self, force: DVec3) -> DVec3 {
        let limit = self.friction * force.y.max(0.0) + self.grip;
        let sideways = force.xz().length();
        let share = if sideways > limit { limit / sideways } else { 1.0 };
        at_height(force.xz() * share, force.y.max(-self.grip))
    }
}

impl Hold {
    /// From the point in the grip to where it should be. That point moves with the bamboo and also along it.
    fn gap(&self, place: &Place) -> Jet<DVec3> {
        self.support - self.held_point(place)
    }

    pub(crate) fn held_point(&self, place: &Place) -> Jet<DVec3> {
        place.point + place.tangent * Jet { value: 0.0, ..self.grip }
    }

    /// The load at the gripped place.
    pub fn load(&self, place: &Place, rig: &Rig, kanto: &Kanto) -> Load {
        let (tangent, newmark) = (place.tangent, &rig.newmark);
        let steered = |gap: Jet<DVec3>| gap.acceleration + (gap.rate * 2.0 + gap.value * STEERING) * STEERING;
        let firmness = 1.0 + newmark.apparent_mass(STEERING * STEERING, 2.0 * STEERING);
        let (gap, pin) = (self.gap(place), MASS_RATIO * kanto.mass);
        let mut load = match self.seat {
            None => Load::at(0.0, steered(gap) * pin, isotropic(pin * firmness)),
            // A sliding butt keeps the limb's mass too. That damps the light end of a beam, and is exact in
            // steady sliding.
            Some(seat) => {
                let mass = seat.springs(gap.value) * newmark.apparent_mass(1.0, LIMB_DAMPING_TIME);
                Load::at(0.0, seat.passed(seat.sticking_force(gap)), DMat3::from_diagonal(mass))
            }
        };

        let rotary_damping = rig.scenario.support.rotary_damping;
        load.turn(tangent.rate * -rotary_damping, newmark.apparent_mass(0.0, rotary_damping));
        match self.torque {
            Torque::None => {}
            Torque::Clamp(direction) => {
                let inertia = pin * kanto.pole.bamboo.length() * kanto.pole.bamboo.length();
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

    /// What a `load`, found at the `predicted` place, came to at the `corrected` one.
    pub(crate) fn reaction(&self, load: &Load, predicted: &Place, corrected: &Place) -> Reaction {
        let force = load.force - load.mass[0] * (corrected.point.acceleration - predicted.point.acceleration);
        // The friction element takes up whatever motion the damper would need more force for.
        let sliding = self.seat.map_or(DVec2::ZERO, |seat| {
            let gap = self.gap(corrected);
            let sticking = seat.sticking_force(gap);
            let excess = (seat.passed(sticking) - sticking).xz();
            if excess == DVec2::ZERO {
                excess
            } else {
                excess / (seat.springs(gap.value).x * LIMB_DAMPING_TIME)
            }
        });
        Reaction { force, torque: load.leverage.xz(), sliding }
    }
}
