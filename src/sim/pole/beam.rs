//! The `beam` model: corotational Euler–Bernoulli elements in 3D, true at any deflection.
//!
//! Each node has a position x and a tangent t, both plain vectors in the world. So the mass matrix is
//! constant and no rotation needs parameters. An element's frame is its chord's direction e, and all
//! that deforms it is measured in that frame:
//!
//! - its ends turn from the chord by a = t₁ − e and b = t₂ − e, less the crook, and store ½ [a b] k [a b]ᵀ;
//! - it stretches by δ = |x₂ − x₁| − L + L (2a² − a·b + 2b²) / 30, and stores ½ (EA/L) δ². The last term
//!   is how much longer the cubic is than its chord. Through it, weight softens the pole.
//!
//! The same springs keep each tangent near unit length. Damping is in proportion to stiffness.

use glam::{DMat2, DMat3, DVec2, DVec3};

use super::mesh::Element;
use super::newmark::{Coordinate, Newmark};
use super::place::Places;
use super::site::Sites;
use super::system::System;
use crate::sim::math::banded::{BAND, BLOCK, Banded};
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{Lanes, Vectors};
use crate::sim::math::outer;
use crate::sim::math::tilt::{tilt, tilt_gradient};

pub const NODE_COORDINATES: usize = BLOCK;

/// Damping over stiffness along the pole, s. It quiets a ring that is too fast to matter.
const AXIAL_DAMPING_TIME: f64 = 0.002;
/// Bamboo splinters and folds rather than parting: the share of its stiffness that a break keeps.
const BROKEN_SHARE: f64 = 0.002;
/// The cosines of the leans over which an element's crook fades out: 120° and 160°.
const CROOK_FADES: [f64; 2] = [-0.5, -0.94];

/// The elements of one pole, as they stand in one tick.
#[derive(Clone, Copy)]
pub struct Beam<'a> {
    pub elements: &'a [Element],
    /// Damping over stiffness in bending, s.
    pub damping_time: f64,
    pub broken_element: Option<usize>,
}

/// An element's deformation and what it carries.
struct Strained {
    direction: DVec3,
    chord_length: f64,
    bending: DMat2,
    /// The derivatives of the stretch δ with respect to the element's four vectors.
    stretch_gradient: [DVec3; 4],
    /// What it takes to hold the element so, on the same four.
    forces: [DVec3; 4],
    energy: f64,
}

/// An element's (lower position, lower tangent, upper position, upper tangent).
#[inline(always)]
pub fn vectors(coordinates: &[Coordinate], element: usize) -> [Jet<DVec3>; 4] {
    let own = &coordinates[NODE_COORDINATES * element..][..BAND];
    std::array::from_fn(|k| Jet::<DVec3>::from_parts(own[3 * k].jet(), own[3 * k + 1].jet(), own[3 * k + 2].jet()))
}

#[inline(always)]
pub fn locate(coordinates: &[Coordinate], sites: &Sites, places: &mut Places) {
    (places.blocks, places.count) = (sites.elements, BAND);
    (places.point, places.tangent) = Default::default();
    let own = sites.elements.map(|element| &coordinates[NODE_COORDINATES * element..][..BAND]);
    let gather = |index: usize| Jet {
        value: Lanes::from_fn(|lane| own[lane][index].value),
        rate: Lanes::from_fn(|lane| own[lane][index].rate),
        acceleration: Lanes::from_fn(|lane| own[lane][index].acceleration),
    };
    for k in 0..4 {
        let vector = Jet::<Vectors>::from_parts(gather(3 * k), gather(3 * k + 1), gather(3 * k + 2));
        places.point = places.point + vector * sites.value[k];
        places.tangent = places.tangent + vector * sites.slope[k];
        for (axis, unit) in DVec3::AXES.into_iter().enumerate() {
            places.moves[3 * k + axis] = Vectors::splat(unit) * sites.value[k];
            places.turns[3 * k + axis] = Vectors::splat(unit) * sites.slope[k];
        }
    }
}

impl Beam<'_> {
    #[inline(always)]
    fn strain(&self, coordinates: &[Coordinate], index: usize) -> Strained {
        let element = &self.elements[index];
        let [lower, lower_tangent, upper, upper_tangent] = vectors(coordinates, index);
        let chord = upper - lower;
        let chord_length = chord.value.length();
        let direction = chord.value / chord_length;
        // The derivative of the direction with respect to the chord, which is symmetric.
        let across = |vector: DVec3| vector.reject_from_normalized(direction) / chord_length;
        let (a, b) = (lower_tangent.value - direction, upper_tangent.value - direction);
        let (a_rate, b_rate) =
            (lower_tangent.rate - across(chord.rate), upper_tangent.rate - across(chord.rate));

        let bending = element.bending * if self.broken_element == Some(index) { BROKEN_SHARE } else { 1.0 };
        let moments = |a: DVec3, b: DVec3| [bending.x_axis, bending.y_axis].map(|k| a * k.x + b * k.y);
        let (crook, crook_gradient) = crook(direction);
        let crook = crook * element.crook_angle;
        let (bent_a, bent_b) = (a + crook, b - crook);
        let [moment_a, moment_b] =
            moments(bent_a + a_rate * self.damping_time, bent_b + b_rate * self.damping_time);
        let on_crook = crook_gradient.transpose() * (moment_a - moment_b);
        let shear = across(on_crook * element.crook_angle - moment_a - moment_b);

        let (by_a, by_b) = ((a * 4.0 - b) * (element.length / 30.0), (b * 4.0 - a) * (element.length / 30.0));
        let stretch = chord_length - element.length + 0.5 * (by_a.dot(a) + by_b.dot(b));
        let stretch_rate = direction.dot(chord.rate) + by_a.dot(a_rate) + by_b.dot(b_rate);
        let tension = element.axial * (stretch + AXIAL_DAMPING_TIME * stretch_rate);
        let by_chord = direction - across(by_a + by_b);
        let on_chord = shear + by_chord * tension;

        let [elastic_a, elastic_b] = moments(bent_a, bent_b);
        Strained {
            direction,
            chord_length,
            bending,
            stretch_gradient: [-by_chord, by_a, by_chord, by_b],
            forces: [-on_chord, moment_a + by_a * tension, on_chord, moment_b + by_b * tension],
            energy: 0.5 * (elastic_a.dot(bent_a) + elastic_b.dot(bent_b) + element.axial * stretch * stretch),
        }
    }

    /// The bamboo's own mass matrix, which never changes.
    pub fn mass(&self) -> Banded {
        let mut mass = Banded::with_capacity(NODE_COORDINATES * (self.elements.len() + 1));
        mass.reset(NODE_COORDINATES * (self.elements.len() + 1));
        for (index, element) in self.elements.iter().enumerate() {
            mass.add(index, |j, k| if j % 3 == k % 3 { element.mass[j / 3][k / 3] } else { 0.0 });
        }
        mass
    }

    /// Adds the bamboo's own weight and inertial force.
    pub fn add_inertia(&self, coordinates: &[Coordinate], gravity: DVec3, system: &mut System) {
        for (index, element) in self.elements.iter().enumerate() {
            let mut felt = vectors(coordinates, index).map(|vector| vector.acceleration);
            felt[0] -= gravity;
            felt[2] -= gravity;
            for (i, row) in element.mass.iter().enumerate() {
                let force: DVec3 = (0..4).map(|j| felt[j] * row[j]).sum();
                for axis in 0..3 {
                    let at = NODE_COORDINATES * index + 3 * i + axis;
                    system.force[at] -= force[axis];
                }
            }
        }
    }

    /// Adds the elastic and damping forces.
    pub fn add_forces(&self, coordinates: &[Coordinate], forces: &mut [f64]) {
        for index in 0..self.elements.len() {
            let held = self.strain(coordinates, index).forces;
            for (force, held) in forces[NODE_COORDINATES * index..].iter_mut().zip(flatten(held)) {
                *force -= held;
            }
        }
    }

    /// Adds their apparent mass. Terms in proportion to the load are left to the iteration, which keeps
    /// the matrix positive definite even in a buckled pole.
    pub fn add_stiffness(&self, coordinates: &[Coordinate], newmark: &Newmark, matrix: &mut Banded) {
        let in_bending = newmark.apparent_mass(1.0, self.damping_time);
        for (index, element) in self.elements.iter().enumerate() {
            let strained = self.strain(coordinates, index);
            let axial = element.axial * newmark.apparent_mass(1.0, AXIAL_DAMPING_TIME);
            let stretch = flatten(strained.stretch_gradient);
            let across = DMat3::IDENTITY - outer(strained.direction, strained.direction);
            let chord = DVec2::splat(1.0 / strained.chord_length);
            let turns = [chord, DVec2::X, -chord, DVec2::Y];
            let mut block = [[0.0; BAND]; BAND];
            for (j, column) in block.iter_mut().enumerate() {
                let moments = strained.bending * turns[j / 3] * in_bending;
                for i in j / 3..4 {
                    // A node's position turns the chord only by moving across it.
                    let both_tangents = i % 2 == 1 && (j / 3) % 2 == 1;
                    let coupling = if both_tangents { DVec3::AXES[j % 3] } else { across.col(j % 3) };
                    let entries = coupling * turns[i].dot(moments)
                        + strained.stretch_gradient[i] * (axial * stretch[j]);
                    column[3 * i..3 * i + 3].copy_from_slice(&entries.to_array());
                }
            }
            matrix.add(index, |column, row| block[column][row]);
        }
    }

    /// The bending moment at an element's lower and upper end, N·m.
    pub fn end_moments(&self, coordinates: &[Coordinate], index: usize) -> [DVec3; 2] {
        let (forces, own) = (self.strain(coordinates, index).forces, vectors(coordinates, index));
        [forces[1].cross(own[1].value), own[3].value.cross(forces[3])]
    }

    /// J.
    pub fn elastic_energy(&self, coordinates: &[Coordinate]) -> f64 {
        (0..self.elements.len()).map(|index| self.strain(coordinates, index).energy).sum()
    }

    /// J.
    pub fn kinetic_energy(&self, coordinates: &[Coordinate]) -> f64 {
        let of_element = |(index, element): (usize, &Element)| -> f64 {
            let own = vectors(coordinates, index);
            let pairs = (0..4).flat_map(|i| (0..4).map(move |j| (i, j)));
            pairs.map(|(i, j)| 0.5 * element.mass[i][j] * own[i].rate.dot(own[j].rate)).sum()
        };
        self.elements.iter().enumerate().map(of_element).sum()
    }
}

/// Which way an element along `direction` is crooked, with the derivative of that. Straight down there
/// is no such way, so it fades out first. A sudden end would leave the iteration no answer to settle on.
#[inline(always)]
fn crook(direction: DVec3) -> (DVec3, DMat3) {
    let [whole, gone] = CROOK_FADES;
    if direction.y <= gone {
        return (DVec3::ZERO, DMat3::ZERO);
    }
    let (way, gradient) =
        (tilt(DVec3::Y, direction, DVec3::NEG_Z), tilt_gradient(DVec3::Y, direction, DVec3::NEG_Z));
    if direction.y >= whole {
        return (way, gradient);
    }
    let left = (direction.y - gone) / (whole - gone);
    let (share, slope) = (left * left * (3.0 - 2.0 * left), 6.0 * left * (1.0 - left) / (whole - gone));
    (way * share, gradient * share + outer(way, DVec3::Y * slope))
}

fn flatten(vectors: [DVec3; 4]) -> [f64; BAND] {
    std::array::from_fn(|k| vectors[k / 3][k % 3])
}
