//! The interface between a pole model and the world: places go out, loads come in.
//!
//! Everything outside the bamboo (support, lanterns, air, ground) acts through a [`Load`] at a
//! [`Place`], so none of it knows which model it is pushing on.

use glam::{DMat3, DVec3};

use super::newmark::Newmark;
use crate::sim::math::banded::BAND;
use crate::sim::math::jet::Jet;
use crate::sim::math::tilt::{tilt_gradient, tilt_jet};
use crate::sim::math::{isotropic, outer};

/// A point of the pole with a direction fixed to it, and how both follow the coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub point: Jet<DVec3>,
    /// A unit vector toward the tip.
    pub tangent: Jet<DVec3>,
    /// The unit vector along which loads are offset: the tangent, or a crossbar's axis.
    pub arm: Jet<DVec3>,
    /// The first of the run of coordinates that move this place.
    pub first: usize,
    pub count: usize,
    /// The derivatives of `point` with respect to those coordinates.
    pub moves: [DVec3; BAND],
    /// Those of `arm`.
    pub turns: [DVec3; BAND],
    /// The derivative of `arm` with respect to the pole's spin.
    pub spins: DVec3,
}

/// A crossbar before it is tilted with the pole.
#[derive(Clone, Copy, Debug)]
pub struct Untilted {
    pub up: DVec3,
    pub axis: Jet<DVec3>,
}

impl Place {
    /// Makes a model's `tangent`, which may be a little off unit length, into the place's tangent and arm.
    pub fn finish(&mut self, crossbar: Option<Untilted>) {
        let length = self.tangent.value.length();
        self.tangent = self.tangent.normalize();
        let up = self.tangent.value;
        let mut gradient = (DMat3::IDENTITY - outer(up, up)) * (1.0 / length);
        (self.arm, self.spins) = (self.tangent, DVec3::ZERO);
        if let Some(Untilted { up: from, axis }) = crossbar {
            self.arm = tilt_jet(from, self.tangent, axis);
            self.spins = self.arm.value.cross(up);
            gradient = tilt_gradient(from, up, axis.value) * gradient;
        }
        for turn in &mut self.turns[..self.count] {
            *turn = gradient * *turn;
        }
    }

    /// The point `offset` metres along the arm.
    pub fn along(&self, offset: f64) -> Jet<DVec3> {
        self.point + self.arm * offset
    }

    /// Follows a correction of the coordinates' accelerations, and gives the change in the point's.
    pub fn correct(&mut self, newmark: &Newmark, changes: &[f64], spin_change: f64) -> DVec3 {
        let (mut moved, mut turned) = (DVec3::ZERO, self.spins * spin_change);
        for (k, &change) in changes[self.first..self.first + self.count].iter().enumerate() {
            moved += self.moves[k] * change;
            turned += self.turns[k] * change;
        }
        let jet = |acceleration: DVec3| Jet {
            value: acceleration * newmark.to_value,
            rate: acceleration * newmark.to_rate,
            acceleration,
        };
        self.point = self.point + jet(moved);
        self.arm = self.arm + jet(turned);
        moved
    }
}

/// Forces along a place's arm, summed. Each is given at the predicted motion, with the mass by which it
/// resists a correction of the acceleration. That makes springs and dampers implicit as well.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    /// Σ F.
    pub force: DVec3,
    /// Σ x F, where x is the offset along the arm.
    pub leverage: DVec3,
    /// Σ M, Σ x M and Σ x² M.
    pub mass: [DMat3; 3],
}

impl Load {
    pub const ZERO: Self = Self { force: DVec3::ZERO, leverage: DVec3::ZERO, mass: [DMat3::ZERO; 3] };

    pub fn push(&mut self, offset: f64, force: DVec3) {
        self.force += force;
        self.leverage += force * offset;
    }

    pub fn resist(&mut self, offset: f64, mass: DMat3) {
        self.mass[0] += mass;
        self.mass[1] += mass * offset;
        self.mass[2] += mass * (offset * offset);
    }

    /// Adds a point mass at the place, whose acceleration less gravity's is `felt`.
    pub fn carry(&mut self, mass: f64, felt: DVec3) {
        self.force -= felt * mass;
        self.mass[0] += isotropic(mass);
    }

    /// Adds a pure torque, given as the force on the end of the unit arm, with its rotary inertia.
    pub fn turn(&mut self, leverage: DVec3, inertia: f64) {
        self.leverage += leverage;
        self.mass[2] += isotropic(inertia);
    }
}
