//! The interface between a pole model and the world: places go out, loads come in.
//!
//! Everything outside the bamboo (support, lanterns, air, ground) acts through a load at a place, so none
//! of it knows which model it is pushing on. What acts everywhere in every tick works on [`Places`] and
//! [`Loads`], four abreast. What is rare takes one [`Place`] out of them, and gives back one [`Load`].

use glam::{DMat3, DVec3};

use super::newmark::Newmark;
use crate::sim::math::banded::{BAND, BLOCK};
use crate::sim::math::isotropic;
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{LANES, Lanes, Symmetric, Vectors, one_round_at_a_time};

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
    /// That of site `index`.
    #[inline(always)]
    pub fn among(places: &[Places], index: usize) -> Self {
        let (Places { point, tangent, arm, .. }, lane) = (&places[index / LANES], index % LANES);
        Self { point: point.lane(lane), tangent: tangent.lane(lane), arm: arm.lane(lane) }
    }

    /// The point `offset` metres along the arm.
    pub fn along(&self, offset: f64) -> Jet<DVec3> {
        self.point + self.arm * offset
    }
}

/// A [`Place`] in each lane, and how they follow the coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Places {
    pub point: Jet<Vectors>,
    pub tangent: Jet<Vectors>,
    pub arm: Jet<Vectors>,
    /// Each is moved by a run of `count` coordinates, which starts at its block.
    pub blocks: [usize; LANES],
    pub count: usize,
    /// 3 if the first three slide the whole pole along x, y and z, and otherwise 0. Those are left out of
    /// `moves` and `turns`.
    pub slides: usize,
    /// The derivatives of `point` with respect to those coordinates.
    pub moves: [Vectors; BAND],
    /// Those of `arm`.
    pub turns: [Vectors; BAND],
    /// The derivative of `arm` with respect to the pole's spin.
    pub spins: Vectors,
}

/// Crossbars before they are tilted with the pole.
#[derive(Clone, Copy, Debug)]
pub struct Untilted {
    /// Positive in the lanes that are crossbars.
    pub present: Lanes,
    pub up: Vectors,
    pub axis: Jet<Vectors>,
}

impl Places {
    /// Makes a model's `tangent`, which may be a little off unit length, into the tangent and the arm.
    #[inline(always)]
    pub fn finish(&mut self, crossbars: Option<&Untilted>) {
        let shrink = self.tangent.length_recip();
        self.tangent = self.tangent * shrink;
        let up = self.tangent.value;
        let Some(&Untilted { present, up: from, axis }) = crossbars else {
            (self.arm, self.spins) = (self.tangent, Vectors::ZERO);
            for turn in &mut self.turns[self.slides..self.count] {
                one_round_at_a_time();
                *turn = turn.across(up) * shrink.value;
            }
            return;
        };
        // The tilt that `datum` describes, with its derivatives in time and in the tangent.
        let halfway = Jet { value: up + from, ..self.tangent };
        let rise = Jet {
            value: halfway.value.dot(from),
            rate: halfway.rate.dot(from),
            acceleration: halfway.acceleration.dot(from),
        };
        let inverse = rise.recip();
        let share = self.tangent.dot(axis) * inverse;
        let tilted = axis - halfway * share;
        self.arm = Jet {
            value: tilted.value.when(present, up),
            rate: tilted.rate.when(present, self.tangent.rate),
            acceleration: tilted.acceleration.when(present, self.tangent.acceleration),
        };
        self.spins = self.arm.value.cross(up);
        let sideways = ((from * share.value - axis.value) * inverse.value).when(present, Vectors::ZERO);
        let (sideways, kept) =
            (sideways * shrink.value, present.choose(share.value * -1.0, Lanes::splat(1.0)) * shrink.value);
        for turn in &mut self.turns[self.slides..self.count] {
            one_round_at_a_time();
            let across = turn.across(up);
            *turn = halfway.value * sideways.dot(across) + across * kept;
        }
    }

    /// The points `offset` metres along the arms.
    #[inline(always)]
    pub fn along(&self, offset: Lanes) -> Jet<Vectors> {
        self.point + self.arm * offset
    }

    /// Follows a correction of the coordinates' accelerations.
    #[inline(always)]
    pub fn correct(&mut self, newmark: &Newmark, changes: &[f64], spin_change: f64) {
        let (mut moved, mut turned) = (Vectors::ZERO, self.spins * spin_change);
        let [a, b, c, d] = bands(changes, self.blocks);
        if self.slides > 0 {
            moved = Vectors::splat(DVec3::from_slice(changes));
        }
        for k in self.slides..self.count.min(BAND) {
            one_round_at_a_time();
            let change = Lanes([a[k], b[k], c[k], d[k]]);
            moved += self.moves[k] * change;
            turned += self.turns[k] * change;
        }
        for (jet, change) in [(&mut self.point, moved), (&mut self.arm, turned)] {
            jet.value += change * newmark.to_value;
            jet.rate += change * newmark.to_rate;
            jet.acceleration += change;
        }
    }
}

/// For each lane, the items that belong to its block and the next.
#[inline(always)]
pub fn bands<T>(items: &[T], [a, b, c, d]: [usize; LANES]) -> [&[T]; LANES] {
    let band = |block: usize| &items[BLOCK * block..][..BAND];
    [band(a), band(b), band(c), band(d)]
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
    pub fn add_to(&self, loads: &mut [Loads], index: usize) {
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
