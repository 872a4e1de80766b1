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

use std::hint::black_box;

use glam::{DMat2, DVec3};

use super::beam_sites::{bands, spread_forces, vector};
use super::fracture::Breaks;
use super::mass_matrix::Masses;
use super::mesh::{Element, Mesh};
use super::newmark::{Coordinate, Newmark};
use crate::sim::math::banded::{BAND, BLOCK, Banded};
use crate::sim::math::lanes::{LANES, Lanes, Symmetric, Vectors, with_simd};

pub(crate) const NODE_COORDINATES: usize = BLOCK;

/// Damping over stiffness along the pole, s. It quiets a ring that is too fast to matter.
const AXIAL_DAMPING_TIME: f64 = 0.002;
/// The cosines of the leans over which an element's crook fades out: 120° and 160°.
const CROOK_FADES: [f64; 2] = [-0.5, -0.94];

/// An [`Element`] in each lane. Spare lanes lie on the last element, and have no stiffness and no mass.
#[derive(Clone, Copy, Debug)]
pub struct Elements {
    indices: [usize; LANES],
    length: Lanes,
    /// The lower end's moment for its own turn, either's for the other's, and the upper end's for its own.
    bending: [Lanes; 3],
    axial: Lanes,
    mass: [[Lanes; 4]; 4],
    crook_angle: Lanes,
}

impl Elements {
    pub fn of(mesh: &Mesh) -> Vec<Self> {
        let pack = |(group, own): (usize, &[Element])| {
            let lanes =
                |part: &dyn Fn(&Element) -> f64| Lanes::from_fn(|lane| own.get(lane).map_or(0.0, part));
            let bending = |part: fn(DMat2) -> f64| lanes(&|element| part(element.bending));
            Self {
                indices: std::array::from_fn(|lane| LANES * group + lane.min(own.len() - 1)),
                length: lanes(&|element| element.length),
                bending: [bending(|k| k.x_axis.x), bending(|k| k.x_axis.y), bending(|k| k.y_axis.y)],
                axial: lanes(&|element| element.axial),
                mass: std::array::from_fn(|i| std::array::from_fn(|j| lanes(&|element| element.mass[i][j]))),
                crook_angle: lanes(&|element| element.crook_angle),
            }
        };
        mesh.elements.chunks(LANES).enumerate().map(pack).collect()
    }
}

/// The mass matrix of the whole bamboo, which is constant.
pub(crate) fn mass(mesh: &Mesh) -> Banded {
    let size = NODE_COORDINATES * (mesh.elements.len() + 1);
    let mut mass = Banded::with_capacity(size);
    mass.reset(size);
    for (index, element) in mesh.elements.iter().enumerate() {
        mass.add(index, element_mass(element));
    }
    mass
}

/// The entries of one element's mass matrix, over its twelve coordinates.
pub(crate) fn element_mass(element: &Element) -> impl Fn(usize, usize) -> f64 {
    |j, k| if j % 3 == k % 3 { element.mass[j / 3][k / 3] } else { 0.0 }
}

/// The elements of one pole, as they stand in one tick.
#[derive(Clone, Copy)]
pub struct Beam<'a> {
    pub elements: &'a [Elements],
    /// Damping over stiffness in bending, s.
    pub damping_time: f64,
    pub breaks: Breaks,
}

/// Elements' deformation and what they carry.
struct Strained {
    direction: Vectors,
    chord_recip: Lanes,
    bending: [Lanes; 3],
    /// The derivatives of the stretch δ with respect to an element's four vectors.
    stretch_gradient: [Vectors; 4],
    /// What it takes to hold the element so, on the same four.
    forces: [Vectors; 4],
    energy: Lanes,
}

impl Beam<'_> {
    /// The block of coordinates at each element's lower end.
    #[inline(always)]
    fn blocks(&self, elements: &Elements) -> [usize; LANES] {
        self.breaks.blocks(elements.indices)
    }

    #[inline(always)]
    fn strain(&self, coordinates: &[Coordinate], elements: &Elements) -> Strained {
        let own = bands(coordinates, self.blocks(elements));
        let (chord, lower_tangent, upper_tangent) =
            (vector(own, 2) - vector(own, 0), vector(own, 1), vector(own, 3));
        let chord_length = chord.value.length_squared().sqrt();
        let chord_recip = chord_length.recip();
        let direction = chord.value * chord_recip;
        // The derivative of the direction with respect to the chord is `across(direction) * chord_recip`.
        let direction_rate = chord.rate.across(direction) * chord_recip;
        let (a, b) = (lower_tangent.value - direction, upper_tangent.value - direction);
        let (a_rate, b_rate) = (lower_tangent.rate - direction_rate, upper_tangent.rate - direction_rate);

        let bending = elements.bending;
        let crook = Crook::new(direction, elements.crook_angle);
        let (bent_a, bent_b) = (a + crook.turn(), b - crook.turn());
        let [moment_a, moment_b] =
            moments(bending, bent_a + a_rate * self.damping_time, bent_b + b_rate * self.damping_time);
        let shear = (crook.resist(moment_a - moment_b) - moment_a - moment_b).across(direction) * chord_recip;

        let thirtieth = elements.length * (1.0 / 30.0);
        let (by_a, by_b) = ((a * 4.0 - b) * thirtieth, (b * 4.0 - a) * thirtieth);
        let stretch = chord_length - elements.length + (by_a.dot(a) + by_b.dot(b)) * 0.5;
        let stretch_rate = direction.dot(chord.rate) + by_a.dot(a_rate) + by_b.dot(b_rate);
        let tension = elements.axial * (stretch + stretch_rate * AXIAL_DAMPING_TIME);
        let by_chord = direction - (by_a + by_b).across(direction) * chord_recip;
        let on_chord = shear + by_chord * tension;

        let [elastic_a, elastic_b] = moments(bending, bent_a, bent_b);
        Strained {
            direction,
            chord_recip,
            bending,
            stretch_gradient: [by_chord * -1.0, by_a, by_chord, by_b],
            forces: [on_chord * -1.0, moment_a + by_a * tension, on_chord, moment_b + by_b * tension],
            energy: (elastic_a.dot(bent_a) + elastic_b.dot(bent_b) + elements.axial * stretch * stretch)
                * 0.5,
        }
    }

    /// Adds the bamboo's own weight and inertial force.
    pub(crate) fn add_inertia(&self, coordinates: &[Coordinate], gravity: DVec3, forces: &mut [f64]) {
        with_simd(
            #[inline(always)]
            || {
                for elements in self.elements {
                    let (own, mut needed) = (bands(coordinates, self.blocks(elements)), [Vectors::ZERO; 4]);
                    for (j, gravity) in [gravity, DVec3::ZERO, gravity, DVec3::ZERO].into_iter().enumerate() {
                        let felt = vector(own, j).acceleration - Vectors::splat(gravity);
                        for (needed, mass) in needed.iter_mut().zip(elements.mass[j]) {
                            *needed += felt * mass;
                        }
                    }
                    take_from(forces, needed, self.blocks(elements));
                }
            },
        );
    }

    /// Adds the elastic and damping forces.
    pub(crate) fn add_forces(&self, coordinates: &[Coordinate], forces: &mut [f64]) {
        with_simd(
            #[inline(always)]
            || {
                for elements in self.elements {
                    take_from(forces, self.strain(coordinates, elements).forces, self.blocks(elements));
                }
            },
        );
    }

    /// Adds their apparent mass. Terms in proportion to the load are left to the iteration, which keeps
    /// the matrix positive definite even in a buckled pole.
    pub(crate) fn add_stiffness(
        &self,
        coordinates: &[Coordinate],
        newmark: &Newmark,
        matrix: &mut Banded,
        masses: &mut Masses,
    ) {
        let (in_bending, in_stretch) =
            (newmark.apparent_mass(1.0, self.damping_time), newmark.apparent_mass(1.0, AXIAL_DAMPING_TIME));
        with_simd(
            #[inline(always)]
            || {
                for elements in self.elements {
                    let strained = self.strain(coordinates, elements);
                    strained.stiffness(in_bending, elements.axial * in_stretch, &mut masses.0);
                    masses.spread(self.blocks(elements), matrix);
                }
            },
        );
    }

    /// The bending moment at each element's lower and upper end, N·m.
    pub(crate) fn end_moments(&self, coordinates: &[Coordinate], moments: &mut [[DVec3; 2]]) {
        with_simd(
            #[inline(always)]
            || {
                for (elements, moments) in self.elements.iter().zip(moments.chunks_mut(LANES)) {
                    let (forces, own) = (
                        self.strain(coordinates, elements).forces,
                        bands(coordinates, self.blocks(elements)),
                    );
                    let ends = black_box([
                        forces[1].cross(vector(own, 1).value),
                        vector(own, 3).value.cross(forces[3]),
                    ]);
                    for (lane, moments) in moments.iter_mut().enumerate() {
                        *moments = [ends[0].lane(lane), ends[1].lane(lane)];
                    }
                }
            },
        );
    }

    /// J.
    pub(crate) fn elastic_energy(&self, coordinates: &[Coordinate]) -> f64 {
        self.elements.iter().map(|elements| self.strain(coordinates, elements).energy.sum()).sum()
    }

    /// J.
    pub(crate) fn kinetic_energy(&self, coordinates: &[Coordinate]) -> f64 {
        let of_group = |elements: &Elements| -> f64 {
            let rates = [0, 1, 2, 3].map(|k| vector(bands(coordinates, self.blocks(elements)), k).rate);
            let pairs = (0..4).flat_map(|i| (0..4).map(move |j| (i, j)));
            pairs.map(|(i, j)| 0.5 * (elements.mass[i][j] * rates[i].dot(rates[j])).sum()).sum()
        };
        self.elements.iter().map(of_group).sum()
    }
}

impl Strained {
    /// Fills in the lower triangle, with the bending part scaled by `in_bending` and `axial` for EA/L.
    #[inline(always)]
    fn stiffness(&self, in_bending: f64, axial: Lanes, matrix: &mut [[Lanes; BAND]; BAND]) {
        let (zero, one, chord) = (Lanes::splat(0.0), Lanes::splat(1.0), self.chord_recip);
        let (identity, [own_a, mutual, own_b]) = (Symmetric::isotropic(one), self.bending);
        let mut across = identity;
        across.add_scaled(Symmetric::outer(self.direction), one * -1.0);
        // How far each of the four vectors turns the lower and the upper end from the chord.
        let turns = black_box([[chord, chord], [one, zero], [chord * -1.0, chord * -1.0], [zero, one]]);
        let (gradient, couplings) =
            black_box((self.stretch_gradient, [across.columns(), identity.columns()]));
        for (j, [a, b]) in turns.into_iter().enumerate() {
            let moments = [(own_a * a + mutual * b) * in_bending, (mutual * a + own_b * b) * in_bending];
            for i in j..4 {
                // A node's position turns the chord only by moving across it.
                let coupling = &couplings[usize::from(i % 2 == 1 && j % 2 == 1)];
                let bending = turns[i][0] * moments[0] + turns[i][1] * moments[1];
                for (axis, stretch) in (gradient[j] * axial).axes().into_iter().enumerate() {
                    let entries = coupling[axis] * bending + gradient[i] * stretch;
                    matrix[3 * j + axis][3 * i..][..3].copy_from_slice(&entries.axes());
                }
            }
        }
    }
}

#[inline(always)]
fn moments([own_a, mutual, own_b]: [Lanes; 3], a: Vectors, b: Vectors) -> [Vectors; 2] {
    [a * own_a + b * mutual, a * mutual + b * own_b]
}

/// Subtracts what the elements need on their four vectors from the forces on the coordinates.
#[inline(always)]
fn take_from(forces: &mut [f64], [a, b, c, d]: [Vectors; 4], blocks: [usize; LANES]) {
    spread_forces([a * -1.0, b * -1.0, c * -1.0, d * -1.0], blocks, forces);
}

/// Which way elements are crooked: −z, tilted with them. Straight down there is no such way, so it fades
/// out first. A sudden end would leave the iteration no answer to settle on.
struct Crook {
    way: Vectors,
    /// The crook angle as faded, and its derivative with respect to the direction's y.
    angle: [Lanes; 2],
    /// The terms of the tilt: see `datum`.
    halfway: Vectors,
    share: Lanes,
    inverse: Lanes,
}

impl Crook {
    #[inline(always)]
    fn new(direction: Vectors, angle: Lanes) -> Self {
        let ([whole, gone], halfway) = (CROOK_FADES, direction + Vectors::splat(DVec3::Y));
        let inverse = halfway.y.clamp(1.0 + gone, 2.0).recip();
        let share = direction.z * inverse * -1.0;
        let left = ((direction.y - gone) * (whole - gone).recip()).clamp(0.0, 1.0);
        let angle =
            [angle * left * left * (left * -2.0 + 3.0), angle * left * (left - 1.0) * (6.0 / (gone - whole))];
        Self { way: Vectors::splat(DVec3::NEG_Z) - halfway * share, angle, halfway, share, inverse }
    }

    /// How far the upper end turns from the chord without load.
    #[inline(always)]
    fn turn(&self) -> Vectors {
        self.way * self.angle[0]
    }

    /// The derivative of `turn` · `moment` with respect to the direction.
    #[inline(always)]
    fn resist(&self, moment: Vectors) -> Vectors {
        let along = self.halfway.dot(moment) * self.inverse;
        let tilting = Vectors { x: Lanes::default(), y: along * self.share, z: along } - moment * self.share;
        let whole = tilting * self.angle[0];
        Vectors { y: whole.y + self.way.dot(moment) * self.angle[1], ..whole }
    }
}
