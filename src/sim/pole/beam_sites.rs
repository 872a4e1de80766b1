//! Sites on a `beam`. Each is a weighted sum of its element's four vectors: lower position, lower
//! tangent, upper position and upper tangent.

use std::hint::black_box;

use glam::DVec3;

use super::fracture::Breaks;
use super::mass_matrix::Derivatives;
use super::newmark::Coordinate;
use super::place::{Extent, Loads, Places};
use super::site::{Sites, Weights};
use crate::sim::math::banded::{BAND, BLOCK};
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{LANES, Lanes, Vectors};

/// For each lane, the items that belong to its element.
#[inline(always)]
pub(crate) fn bands<T>(items: &[T], [a, b, c, d]: [usize; LANES]) -> [&[T]; LANES] {
    let band = |block: usize| &items[BLOCK * block..][..BAND];
    [band(a), band(b), band(c), band(d)]
}

/// One of the elements' four vectors.
#[inline(always)]
pub fn vector(own: [&[Coordinate]; LANES], which: usize) -> Jet<Vectors> {
    Jet::<Vectors>::from_parts(gather(own, 3 * which), gather(own, 3 * which + 1), gather(own, 3 * which + 2))
}

#[inline(always)]
fn gather(own: [&[Coordinate]; LANES], index: usize) -> Jet<Lanes> {
    Jet {
        value: Lanes::from_fn(|lane| own[lane][index].value),
        rate: Lanes::from_fn(|lane| own[lane][index].rate),
        acceleration: Lanes::from_fn(|lane| own[lane][index].acceleration),
    }
}

/// Adds forces on the elements' four vectors to those on the coordinates.
#[inline(always)]
pub(crate) fn spread_forces(on_vectors: [Vectors; 4], blocks: [usize; LANES], forces: &mut [f64]) {
    let on_vectors = black_box(&on_vectors);
    for (lane, block) in blocks.into_iter().enumerate() {
        for (sums, own) in forces[BLOCK * block..][..BAND].chunks_exact_mut(3).zip(on_vectors) {
            sums.iter_mut().zip(own.lane(lane).to_array()).for_each(|(sum, force)| *sum += force);
        }
    }
}

/// Fills in the points and the slopes.
#[inline(always)]
pub(crate) fn locate(coordinates: &[Coordinate], sites: &Sites, breaks: Breaks, places: &mut Places) {
    (places.point, places.slope) = Default::default();
    let own = bands(coordinates, breaks.blocks(sites.blocks));
    for k in 0..4 {
        let vector = vector(own, k);
        places.point = places.point + vector * sites.weights.value[k];
        places.slope = places.slope + vector * sites.weights.slope[k];
    }
}

#[inline(always)]
pub(crate) fn add_forces(sites: &Sites, breaks: Breaks, places: &Places, loads: &Loads, forces: &mut [f64]) {
    let ([a, b, c, d], force) = (sites.weights.value, loads.force);
    let mut on_vectors = [force * a, force * b, force * c, force * d];
    if loads.extent == Extent::AlongArms {
        let leverage = places.on_slope(loads.leverage);
        for (sum, weight) in on_vectors.iter_mut().zip(sites.weights.slope) {
            *sum += leverage * weight;
        }
    }
    spread_forces(on_vectors, breaks.blocks(sites.blocks), forces);
}

/// A weighted sum of small changes of the elements' four vectors.
#[inline(always)]
pub(crate) fn shifted(changes: &[f64], sites: &Sites, breaks: Breaks, weights: &[Lanes; 4]) -> Vectors {
    let (own, mut sum) = (bands(changes, breaks.blocks(sites.blocks)), Vectors::ZERO);
    for (k, &weight) in weights.iter().enumerate() {
        let along = |axis: usize| Lanes::from_fn(|lane| own[lane][3 * k + axis]);
        sum += Vectors { x: along(0), y: along(1), z: along(2) } * weight;
    }
    sum
}

#[inline(always)]
pub fn derive(weights: &Weights<Lanes>, derivatives: &mut Derivatives) {
    (derivatives.count, derivatives.slides) = (BAND, 0);
    for k in 0..4 {
        for (axis, unit) in DVec3::AXES.into_iter().enumerate() {
            derivatives.moves[3 * k + axis] = Vectors::splat(unit) * weights.value[k];
            derivatives.turns[3 * k + axis] = Vectors::splat(unit) * weights.slope[k];
        }
    }
}
