//! The `modal` and `rigid` models: the beam's lowest modes, in a frame that turns with the pole.
//!
//! In that frame (the corotational projection) the point at height s along the pole lies at
//!
//! ```text
//! across: u(s) = Σ φₖ(s) ηₖ        along: s − ½ Σ Gⱼₖ(s) ηⱼ·ηₖ,   Gⱼₖ(s) = ∫₀ˢ φⱼ′ φₖ′
//! ```
//!
//! where each amplitude ηₖ has an x and a z part. The second sum is how much a bent pole shortens.
//! Weight works through it, which is the gravity softening, and so does the support's acceleration.
//! Inertia is summed from the true accelerations of points, so the frame and the modes stay coupled.
//!
//! The cubic term is the next order of an inextensible rod's geometry. Its curvature is really
//! u″/√(1 − u′²), which stiffens it, and it shortens by a further ⅛ u′⁴, which weight makes use of:
//! k₃ = ∫ 2 EI φ′² φ″² − ½ N φ′⁴, with N the weight above.
//!
//! `rigid` is the same with its amplitudes frozen at the crook.

use glam::{DVec2, DVec3};

use super::PoleState;
use super::mesh::{Hermite, Mesh};
use super::newmark::{Coordinate, Newmark};
use super::planar::{Mode, Planar, Shape, form, interpolate, mass_above};
use super::site::Weights;
use crate::sim::bamboo::{Bamboo, gauss_points};
use crate::sim::math::banded::Banded;
use crate::sim::math::jet::Jet;
use crate::sim::scenario::{Model, Scenario};

/// In each of the two planes.
pub(crate) const MODES: usize = 3;
/// Each pair of modes, once.
pub(crate) const PAIRS: [(usize, usize); 6] = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)];
/// The coordinates are the butt's position, from this index the x and z parts of tan(lean / 2), and then
/// those of each amplitude.
pub(crate) const LEAN: usize = 3;

pub(crate) const fn amplitude_index(mode: usize) -> usize {
    LEAN + 2 + 2 * mode
}

#[derive(Clone, Debug)]
pub struct Modal {
    rigid: bool,
    modes: [Bend; MODES],
    /// G at each node.
    shortening: Vec<[f64; PAIRS.len()]>,
    damping_time: f64,
}

#[derive(Clone, Debug)]
struct Bend {
    shape: Shape,
    /// The greatest |φ′|, 1/m.
    steepest: f64,
    /// N/m.
    stiffness: f64,
    /// N/m³.
    cubic: f64,
    /// The amplitude without load, m.
    crook: DVec2,
    /// The bending moments at each element's ends for each metre of amplitude, N.
    end_moments: Vec<DVec2>,
}

impl Bend {
    fn new(shape: &Shape, bamboo: &Bamboo, mesh: &Mesh, planar: &Planar, scenario: &Scenario) -> Self {
        let stiffness = form(&planar.stiffness, shape, shape);
        let (mut cubic, mut crook, mut end_moments) = (0.0, 0.0, Vec::new());
        for (index, element) in mesh.elements.iter().enumerate() {
            let turns = element.end_turns().into_iter().zip(&shape.as_slice()[2 * index..]);
            let moments = element.bending * turns.map(|(turn, &coordinate)| turn * coordinate).sum::<DVec2>();
            end_moments.push(moments * DVec2::new(-1.0, 1.0));
            // The crook's part in this mode, by the work that it does against the mode's moments.
            crook += (moments.y - moments.x) * element.crook_angle / stiffness;
            for (distance, slice) in gauss_points(element.start, element.start + element.length) {
                let at = mesh.hermite(distance);
                let (slope, curvature) =
                    (interpolate(shape, &at, at.slope), interpolate(shape, &at, at.curvature));
                let up = (distance - element.start) / element.length;
                let moment = moments.dot(DVec2::new(up - 1.0, up));
                let weight = scenario.gravity * mass_above(bamboo, &scenario.rig, distance);
                cubic += slice * slope * slope * (2.0 * moment * curvature - 0.5 * weight * slope * slope);
            }
        }
        Self {
            shape: shape.clone(),
            steepest: shape.iter().skip(1).step_by(2).fold(0.0, |most, slope| slope.abs().max(most)),
            stiffness,
            cubic: cubic.max(0.0),
            crook: DVec2::new(0.0, -crook),
            end_moments,
        }
    }
}

impl Modal {
    pub fn new(
        modes: &[Mode],
        (bamboo, mesh, planar): (&Bamboo, &Mesh, &Planar),
        scenario: &Scenario,
        damping_time: f64,
    ) -> Self {
        let mut modal = Self {
            rigid: scenario.model == Model::Rigid,
            modes: std::array::from_fn(|k| Bend::new(&modes[k].shape, bamboo, mesh, planar, scenario)),
            shortening: vec![Default::default()],
            damping_time,
        };
        for (index, element) in mesh.elements.iter().enumerate() {
            modal.shortening.push(modal.shortening_at(mesh, index, element.start + element.length));
        }
        modal
    }

    fn shortening_at(&self, mesh: &Mesh, element: usize, distance: f64) -> [f64; PAIRS.len()] {
        let mut sums = self.shortening[element];
        for (distance, slice) in gauss_points(mesh.elements[element].start, distance) {
            let at = mesh.hermite(distance);
            let slopes = self.modes.each_ref().map(|mode| interpolate(&mode.shape, &at, at.slope));
            sums.iter_mut().zip(PAIRS).for_each(|(sum, (j, k))| *sum += slice * slopes[j] * slopes[k]);
        }
        sums
    }

    pub(crate) fn weights(&self, mesh: &Mesh, distance: f64, at: &Hermite) -> Weights<f64> {
        let of_spars = |hermite: [f64; 4], of_axis: f64| {
            let [a, b, c] = self.modes.each_ref().map(|mode| interpolate(&mode.shape, at, hermite));
            [a, b, c, of_axis]
        };
        Weights {
            value: of_spars(at.value, distance - mesh.elements[0].start),
            slope: of_spars(at.slope, 1.0),
            shortening: self.shortening_at(mesh, at.element, distance),
        }
    }

    pub(crate) fn unknowns(&self) -> usize {
        amplitude_index(if self.rigid { 0 } else { MODES })
    }

    /// Each mode's η, as (x, z).
    #[inline(always)]
    pub(crate) fn amplitudes(&self, state: &PoleState) -> Jet<[DVec2; MODES]> {
        if self.rigid {
            return Jet::constant(self.modes.each_ref().map(|mode| mode.crook));
        }
        let [a, b, c] = [0, 1, 2].map(|mode| state.pair(amplitude_index(mode)));
        Jet {
            value: [a.value, b.value, c.value],
            rate: [a.rate, b.rate, c.rate],
            acceleration: [a.acceleration, b.acceleration, c.acceleration],
        }
    }

    /// A bound on the share by which the centre line is too long. The shortening is exact only to second order,
    /// which leaves a stretch of u′⁴/8 at each point.
    pub(crate) fn greatest_stretch(&self, state: &PoleState) -> f64 {
        let amplitudes = self.amplitudes(state).value;
        let slope: f64 =
            self.modes.iter().zip(amplitudes).map(|(mode, eta)| mode.steepest * eta.length()).sum();
        slope * slope * slope * slope / 8.0
    }

    /// Each free mode with the index of its first coordinate, its deflection from the crook, and its rate.
    fn bends(&self, coordinates: &[Coordinate]) -> impl Iterator<Item = (usize, &Bend, DVec2, DVec2)> {
        (amplitude_index(0)..self.unknowns()).step_by(2).zip(&self.modes).map(move |(first, mode)| {
            let (x, z) = (coordinates[first], coordinates[first + 1]);
            (first, mode, DVec2::new(x.value, z.value) - mode.crook, DVec2::new(x.rate, z.rate))
        })
    }

    /// Adds the elastic and damping forces.
    pub(crate) fn add_forces(&self, coordinates: &[Coordinate], forces: &mut [f64]) {
        for (first, mode, bend, rate) in self.bends(coordinates) {
            let linear = (bend + rate * self.damping_time) * mode.stiffness;
            let held = linear + bend * (mode.cubic * bend.length_squared());
            forces[first] -= held.x;
            forces[first + 1] -= held.y;
        }
    }

    /// Adds their apparent mass.
    pub(crate) fn add_stiffness(&self, coordinates: &[Coordinate], newmark: &Newmark, matrix: &mut Banded) {
        for (first, mode, bend, _) in self.bends(coordinates) {
            let stiffness = mode.stiffness + 2.0 * mode.cubic * bend.length_squared();
            let mass = newmark.apparent_mass(stiffness, mode.stiffness * self.damping_time);
            matrix.add_to_diagonal(first, mass);
            matrix.add_to_diagonal(first + 1, mass);
        }
    }

    /// Adds the bending moment at each element's lower and upper end, in the pole's frame, N·m.
    pub(crate) fn end_moments(&self, coordinates: &[Coordinate], moments: &mut [[DVec3; 2]]) {
        for (_, mode, bend, _) in self.bends(coordinates) {
            for ([lower, upper], own) in moments.iter_mut().zip(&mode.end_moments) {
                *lower += (bend * own.x).extend(0.0);
                *upper += (bend * own.y).extend(0.0);
            }
        }
    }

    /// J.
    pub(crate) fn elastic_energy(&self, coordinates: &[Coordinate]) -> f64 {
        let stored = |mode: &Bend, square: f64| square * (0.5 * mode.stiffness + 0.25 * mode.cubic * square);
        self.bends(coordinates).map(|(_, mode, bend, _)| stored(mode, bend.length_squared())).sum()
    }
}
