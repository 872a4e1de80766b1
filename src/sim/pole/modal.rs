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

use glam::{DMat3, DVec2, DVec3};

use super::PoleState;
use super::mesh::{Hermite, Mesh};
use super::newmark::{Coordinate, Newmark};
use super::place::Places;
use super::planar::{Mode, Planar, Shape, form, interpolate, mass_above};
use crate::sim::bamboo::{Bamboo, gauss_points};
use crate::sim::math::banded::Banded;
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{LANES, Lanes, Vectors};
use crate::sim::scenario::{Model, Scenario};

/// In each of the two planes.
pub const MODES: usize = 3;
/// The butt's position, then the x and z parts of tan(lean / 2). The amplitudes follow.
const FRAME_COORDINATES: usize = 5;
pub const LEAN: std::ops::Range<usize> = 3..FRAME_COORDINATES;

#[derive(Clone, Debug)]
pub struct Modal {
    rigid: bool,
    modes: [Bend; MODES],
    /// G at each node.
    shortening: Vec<[[f64; MODES]; MODES]>,
    damping_time: f64,
}

#[derive(Clone, Debug)]
struct Bend {
    shape: Shape,
    /// N/m.
    stiffness: f64,
    /// N/m³.
    cubic: f64,
    /// The amplitude without load, m.
    crook: DVec2,
    /// The bending moments at each element's ends for each metre of amplitude, N.
    end_moments: Vec<DVec2>,
}

/// The modes' values at one distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct ModalSite<N> {
    pub height: N,
    pub value: [N; MODES],
    pub slope: [N; MODES],
    pub shortening: [[N; MODES]; MODES],
}

/// The frame and the amplitudes at one instant.
pub struct Pose {
    butt: Jet<DVec3>,
    axes: [Jet<DVec3>; 3],
    /// The axes' derivatives with respect to the two lean coordinates.
    axes_by_lean: [[DVec3; 3]; 2],
    amplitudes: [[Jet<f64>; 2]; MODES],
    /// ηⱼ·ηₖ where k > j, and half that where k = j.
    products: [[Jet<f64>; MODES]; MODES],
    unknowns: usize,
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

    fn shortening_at(&self, mesh: &Mesh, element: usize, distance: f64) -> [[f64; MODES]; MODES] {
        let mut sums = self.shortening[element];
        for (distance, slice) in gauss_points(mesh.elements[element].start, distance) {
            let at = mesh.hermite(distance);
            let slopes = self.modes.each_ref().map(|mode| interpolate(&mode.shape, &at, at.slope));
            sums =
                std::array::from_fn(|j| std::array::from_fn(|k| sums[j][k] + slice * slopes[j] * slopes[k]));
        }
        sums
    }

    pub fn site(&self, mesh: &Mesh, distance: f64, at: &Hermite) -> ModalSite<f64> {
        ModalSite {
            height: distance - mesh.elements[0].start,
            value: self.modes.each_ref().map(|mode| interpolate(&mode.shape, at, at.value)),
            slope: self.modes.each_ref().map(|mode| interpolate(&mode.shape, at, at.slope)),
            shortening: self.shortening_at(mesh, at.element, distance),
        }
    }

    pub fn unknowns(&self) -> usize {
        FRAME_COORDINATES + if self.rigid { 0 } else { 2 * MODES }
    }

    pub fn pose(&self, state: &PoleState) -> Pose {
        let (coordinates, datum) = (&state.coordinates, state.frame_datum);
        let jet = |index: usize| coordinates[index].jet();
        let amplitudes: [[Jet<f64>; 2]; MODES] = std::array::from_fn(|k| {
            let first = FRAME_COORDINATES + 2 * k;
            if self.rigid {
                self.modes[k].crook.to_array().map(Jet::constant)
            } else {
                [jet(first), jet(first + 1)]
            }
        });
        let mut products = [[Jet::default(); MODES]; MODES];
        for (j, [ax, az]) in amplitudes.into_iter().enumerate() {
            for (k, [bx, bz]) in amplitudes.into_iter().enumerate().skip(j) {
                products[j][k] = (ax * bx + az * bz) * if j == k { 0.5 } else { 1.0 };
            }
        }
        // A jet whose rate is 1 in one coordinate carries the derivative with respect to it.
        let seeded =
            |index: usize, rate: f64| Jet { value: coordinates[index].value, rate, acceleration: 0.0 };
        Pose {
            butt: Jet::<DVec3>::from_parts(jet(0), jet(1), jet(2)),
            axes: frame(datum, jet(3), jet(4)),
            axes_by_lean: [1.0, 0.0]
                .map(|x| frame(datum, seeded(3, x), seeded(4, 1.0 - x)).map(|axis| axis.rate)),
            amplitudes,
            products,
            unknowns: self.unknowns(),
        }
    }

    /// The butt, the frame's axes and the amplitudes, as they were `back` seconds ago.
    pub fn rewound(&self, state: &PoleState, back: f64) -> (DVec3, DMat3, [DVec2; MODES]) {
        let at = |index: usize| state.coordinates[index].value - state.coordinates[index].rate * back;
        let axes = frame(state.frame_datum, Jet::constant(at(3)), Jet::constant(at(4)));
        let amplitude = |k: usize| match FRAME_COORDINATES + 2 * k {
            _ if self.rigid => self.modes[k].crook,
            first => DVec2::new(at(first), at(first + 1)),
        };
        let [right, up, back] = axes.map(|axis| axis.value);
        (DVec3::new(at(0), at(1), at(2)), DMat3::from_cols(right, up, back), std::array::from_fn(amplitude))
    }

    /// Each free mode with the index of its first coordinate, its deflection from the crook, and its rate.
    fn bends(&self, coordinates: &[Coordinate]) -> impl Iterator<Item = (usize, &Bend, DVec2, DVec2)> {
        (FRAME_COORDINATES..self.unknowns()).step_by(2).zip(&self.modes).map(move |(first, mode)| {
            let (x, z) = (coordinates[first], coordinates[first + 1]);
            (first, mode, DVec2::new(x.value, z.value) - mode.crook, DVec2::new(x.rate, z.rate))
        })
    }

    /// Adds the elastic and damping forces.
    pub fn add_forces(&self, coordinates: &[Coordinate], forces: &mut [f64]) {
        for (first, mode, bend, rate) in self.bends(coordinates) {
            let linear = (bend + rate * self.damping_time) * mode.stiffness;
            let held = linear + bend * (mode.cubic * bend.length_squared());
            forces[first] -= held.x;
            forces[first + 1] -= held.y;
        }
    }

    /// Adds their apparent mass.
    pub fn add_stiffness(&self, coordinates: &[Coordinate], newmark: &Newmark, matrix: &mut Banded) {
        for (first, mode, bend, _) in self.bends(coordinates) {
            let stiffness = mode.stiffness + 2.0 * mode.cubic * bend.length_squared();
            let mass = newmark.apparent_mass(stiffness, mode.stiffness * self.damping_time);
            matrix.add_to_diagonal(first, mass);
            matrix.add_to_diagonal(first + 1, mass);
        }
    }

    /// Adds the bending moment at each element's lower and upper end, in the pole's frame, N·m.
    pub fn end_moments(&self, coordinates: &[Coordinate], moments: &mut [[DVec3; 2]]) {
        for (_, mode, bend, _) in self.bends(coordinates) {
            for ([lower, upper], own) in moments.iter_mut().zip(&mode.end_moments) {
                *lower += (bend * own.x).extend(0.0);
                *upper += (bend * own.y).extend(0.0);
            }
        }
    }

    /// J.
    pub fn elastic_energy(&self, coordinates: &[Coordinate]) -> f64 {
        let stored = |mode: &Bend, square: f64| square * (0.5 * mode.stiffness + 0.25 * mode.cubic * square);
        self.bends(coordinates).map(|(_, mode, bend, _)| stored(mode, bend.length_squared())).sum()
    }
}

/// The datum's axes after a tilt without twist, given by the parts of tan(lean / 2).
#[inline(always)]
fn frame(datum: DMat3, x: Jet<f64>, z: Jet<f64>) -> [Jet<DVec3>; 3] {
    let [right, up, back] = [datum.x_axis, datum.y_axis, datum.z_axis].map(Jet::constant);
    let toward = up + right * x + back * z;
    let halfway = toward * (toward.dot(toward).recip() * 2.0);
    [right - halfway * x, halfway - up, back - halfway * z]
}

/// The frame's axis along the pole.
pub fn frame_up(state: &PoleState) -> DVec3 {
    let [x, z] = [LEAN.start, LEAN.start + 1].map(|index| Jet::constant(state.coordinates[index].value));
    frame(state.frame_datum, x, z)[1].value
}

impl Pose {
    /// Σ weightₖ ηₖ, in one plane.
    #[inline(always)]
    fn across(&self, weights: &[Lanes; MODES], plane: usize) -> Jet<Lanes> {
        let mut sum = self.amplitudes[0][plane].map(Lanes::splat) * weights[0];
        for (amplitude, &weight) in self.amplitudes[1..].iter().zip(&weights[1..]) {
            sum = sum + amplitude[plane].map(Lanes::splat) * weight;
        }
        sum
    }

    #[inline(always)]
    pub fn locate(&self, sites: &ModalSite<Lanes>, places: &mut Places) {
        let [right, up, back] = [
            self.axes[0].map(Vectors::splat),
            self.axes[1].map(Vectors::splat),
            self.axes[2].map(Vectors::splat),
        ];
        let mut along = Jet::constant(sites.height);
        for j in 0..MODES {
            for k in j..MODES {
                along = along - self.products[j][k].map(Lanes::splat) * sites.shortening[j][k];
            }
        }
        let (x, z) = (self.across(&sites.value, 0), self.across(&sites.value, 1));
        let (x_slope, z_slope) = (self.across(&sites.slope, 0), self.across(&sites.slope, 1));
        places.point = self.butt.map(Vectors::splat) + right * x + up * along + back * z;
        places.tangent = up + right * x_slope + back * z_slope;

        (places.blocks, places.count, places.slides) = ([0; LANES], self.unknowns, LEAN.start);
        for (lean, axes) in self.axes_by_lean.iter().enumerate() {
            let (right, up, back) =
                (Vectors::splat(axes[0]), Vectors::splat(axes[1]), Vectors::splat(axes[2]));
            places.moves[LEAN.start + lean] = right * x.value + up * along.value + back * z.value;
            places.turns[LEAN.start + lean] = right * x_slope.value + up + back * z_slope.value;
        }
        for k in 0..MODES {
            for (plane, side) in [right.value, back.value].into_iter().enumerate() {
                let sinks = self.across(&sites.shortening[k], plane).value;
                places.moves[FRAME_COORDINATES + 2 * k + plane] = side * sites.value[k] - up.value * sinks;
                places.turns[FRAME_COORDINATES + 2 * k + plane] = side * sites.slope[k];
            }
        }
    }
}
