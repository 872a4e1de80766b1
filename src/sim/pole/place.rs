//! The interface between a pole model and the world: places go out, loads come in.
//!
//! Everything outside the bamboo (support, lanterns, air, ground) acts through a load at a place, so none
//! of it knows which model it is pushing on. What acts everywhere in every tick works on [`Places`] and
//! [`Loads`], in SIMD groups of four. What is rare takes one [`Place`] out of them, and gives back one [`Load`].

use glam::{DMat3, DVec3};

use crate::sim::math::isotropic;
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{LANES, Lanes, Symmetric, Vectors};

/// A point of the pole with a direction fixed to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub point: Jet<DVec3>,
    /// A unit vector toward the tip.
    pub tangent: Jet<DVec3>,
    /// The unit vector along which loads are offset: the tangent, or a crossbar's axis.
    pub arm: Jet<DVec3>,
}

impl Place {
    /// The place of site `index`.
    #[inline(always)]
    pub(crate) fn among(places: &[Places], index: usize) -> Self {
        let (places, lane) = (&places[index / LANES], index % LANES);
        let tangent = places.slope.lane(lane).normalize();
        let arm = if places.crossbars.0[lane] > 0.0 { places.arm.lane(lane) } else { tangent };
        Self { point: places.point.lane(lane), tangent, arm }
    }

    /// The point `offset` metres along the arm.
    pub(crate) fn along(&self, offset: f64) -> Jet<DVec3> {
        self.point + self.arm * offset
    }
}

/// A [`Place`] in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Places {
    pub point: Jet<Vectors>,
    /// The derivative of `point` along the pole, which is a little off unit length.
    pub slope: Jet<Vectors>,
    /// The unit vector along `slope`.
    pub tangent: Vectors,
    /// Only a crossbar's has its rate and its acceleration.
    pub arm: Jet<Vectors>,
    /// 1 for a crossbar, and otherwise 0.
    crossbars: Lanes,
    /// If `slope` changes by a little v across itself, `arm` does by halfway (sideways · v) + kept v.
    halfway: Vectors,
    sideways: Vectors,
    kept: Lanes,
}

impl Places {
    /// Finds the tangents from the slopes. No lane is a crossbar yet.
    #[inline(always)]
    pub(super) fn find_tangents(&mut self) {
        (self.crossbars, self.kept) = (Lanes::default(), self.slope.value.length_squared().sqrt().recip());
        self.tangent = self.slope.value * self.kept;
        (self.arm.value, self.halfway, self.sideways) = (self.tangent, Vectors::ZERO, Vectors::ZERO);
    }

    /// Makes crossbars of some lanes. Each has its `axis` square to `up` until it is tilted with the pole.
    ///
    /// This is the tilt that `datum` describes. With T the slope and ρ its length, it takes the axis a to
    /// a − (T + ρ up)(T·a) / (ρ (ρ + T·up)).
    #[inline(always)]
    pub(super) fn tilt_crossbars(&mut self, crossbars: Lanes, up: Vectors, axis: Jet<Vectors>) {
        let (slope, shrink) = (self.slope, self.kept);
        let length = slope.length(shrink);
        let rise = Jet {
            value: slope.value.dot(up),
            rate: slope.rate.dot(up),
            acceleration: slope.acceleration.dot(up),
        };
        let inverse = (length * (length + rise)).recip();
        let share = slope.dot(axis) * inverse;
        let Jet { value, rate, acceleration } = length * share;
        let arm = axis
            - slope * share
            - Jet { value: up * value, rate: up * rate, acceleration: up * acceleration };
        self.arm = Jet { value: arm.value.when(crossbars, self.tangent), ..arm };
        self.crossbars = crossbars;
        self.halfway = self.tangent + up;
        self.sideways = (up * value - axis.value) * (inverse.value * length.value * crossbars);
        self.kept = crossbars.choose(share.value * -1.0, shrink);
    }

    /// What a small change of the slope does to the arm.
    #[inline(always)]
    pub(super) fn on_arm(&self, change: Vectors) -> Vectors {
        let across = change.across(self.tangent);
        self.halfway * self.sideways.dot(across) + across * self.kept
    }

    /// The force on the slope that does the same work as this one on the arm.
    #[inline(always)]
    pub(super) fn on_slope(&self, leverage: Vectors) -> Vectors {
        (self.sideways * self.halfway.dot(leverage) + leverage * self.kept).across(self.tangent)
    }

    /// The derivative of the arm with respect to the pole's spin.
    #[inline(always)]
    pub(super) fn spins(&self) -> Vectors {
        self.arm.value.cross(self.tangent)
    }

    /// The points `offset` metres along the arms.
    #[inline(always)]
    pub(crate) fn along(&self, offset: Lanes) -> Jet<Vectors> {
        self.point + self.arm * offset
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
    /// Σ M, Σ x M and Σ x² M. Each is symmetric.
    pub mass: [DMat3; 3],
}

impl Load {
    pub const ZERO: Self = Self { force: DVec3::ZERO, leverage: DVec3::ZERO, mass: [DMat3::ZERO; 3] };

    /// A force at an offset along the arm, and the mass with which it resists.
    pub fn at(offset: f64, force: DVec3, mass: DMat3) -> Self {
        Self { force, leverage: force * offset, mass: [mass, mass * offset, mass * (offset * offset)] }
    }

    /// Adds a pure torque, given as the force on the end of the unit arm, with its rotary inertia.
    pub fn turn(&mut self, leverage: DVec3, inertia: f64) {
        self.leverage += leverage;
        self.mass[2] += isotropic(inertia);
    }

    /// Adds it to the load on site `index`.
    pub(crate) fn add_to(&self, loads: &mut [Loads], index: usize) {
        let (loads, lane) = (&mut loads[index / LANES], index % LANES);
        loads.force.set_lane(lane, loads.force.lane(lane) + self.force);
        loads.leverage.set_lane(lane, loads.leverage.lane(lane) + self.leverage);
        loads.mass.iter_mut().zip(self.mass).for_each(|(sum, mass)| sum.add_to_lane(lane, mass));
        loads.extent = Extent::AlongArms;
    }
}

/// A [`Load`] in each lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loads {
    pub force: Vectors,
    pub leverage: Vectors,
    pub mass: [Symmetric; 3],
    pub extent: Extent,
}

/// How much of some [`Loads`] is not zero. Each is much less work than the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Forces,
    PointMasses,
    AlongArms,
}

impl Loads {
    pub const ZERO: Self = Self {
        force: Vectors::ZERO,
        leverage: Vectors::ZERO,
        mass: [Symmetric::ZERO; 3],
        extent: Extent::Forces,
    };

    /// Point masses, whose acceleration less gravity's is `felt`.
    #[inline(always)]
    pub fn carrying(mass: Lanes, felt: Vectors) -> Self {
        let masses = [Symmetric::isotropic(mass), Symmetric::ZERO, Symmetric::ZERO];
        let extent = if mass.any_positive() { Extent::PointMasses } else { Extent::Forces };
        Self { force: felt * (mass * -1.0), leverage: Vectors::ZERO, mass: masses, extent }
    }
}
