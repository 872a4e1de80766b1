//! The pole: three models behind one interface.
//!
//! A tick goes [`PoleState::predict`], [`Pole::locate`], [`Pole::begin`], the caller's loads, and
//! [`Pole::solve`]. Places are taken once, at the prediction, which is within O(dt³) of the answer.
//! That makes every load linear, and leaves only the bamboo's own forces to the Newton iteration.

mod beam;
mod datum;
pub mod mesh;
pub mod modal;
pub mod newmark;
mod outline;
pub mod place;
pub mod planar;
mod reshape;
pub mod rest;
mod site;
pub mod strength;
pub mod system;
mod virtual_work;

use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

pub use site::{Site, Sites};

use super::bamboo::Bamboo;
use super::math::banded::Banded;
use super::math::jet::Jet;
use super::math::lanes::{LANES, widest};
use super::scenario::{MAX_EXTENSIONS, Model, Scenario, SupportKind};
use beam::{Beam, Elements, NODE_COORDINATES};
use datum::Datums;
use mesh::Mesh;
use modal::{MODES, Modal};
use newmark::{Coordinate, Newmark};
use place::{Place, Places, Untilted};
use planar::{Butt, Mode, Planar};
use strength::Gauge;
use system::System;

/// Elements in the main pole. Each extension adds one.
pub const MAIN_ELEMENTS: usize = 16;
pub const MAX_NODES: usize = MAIN_ELEMENTS + MAX_EXTENSIONS + 1;
pub const MAX_UNKNOWNS: usize = NODE_COORDINATES * MAX_NODES;

/// An ordinary tick takes one or two iterations, and a crash on the ground a few more.
const MAX_ITERATIONS: usize = 30;
/// Modified Newton: the matrix is kept for this many iterations.
const ITERATIONS_PER_MATRIX: usize = 3;
/// The last correction of any acceleration, m/s², and that as a share of the largest acceleration.
const TOLERANCE: f64 = 1e-3;
const RELATIVE_TOLERANCE: f64 = 1e-4;
/// Past this, in m/s², the motion has run away, though its numbers may still be finite.
const ABSURD_ACCELERATION: f64 = 1e9;
/// A measured contraction is trusted less by this factor in each tick, until it is measured again.
const DOUBT: f64 = 1.3;
const LEAST_CONTRACTION: f64 = 1e-5;
/// A dropped beam has at least this much damping over stiffness, s, which is less than any preset's.
/// With none, hitting the ground sends ripples along it that are too fast for the tick.
const CRASH_DAMPING_TIME: f64 = 0.008;

/// The pole's constants, for one number of extensions.
#[derive(Clone, Debug)]
pub struct Pole {
    pub bamboo: Bamboo,
    pub mesh: Mesh,
    /// The lowest bending modes, on a clamp if it stands in one and on a pin if not.
    pub modes: Vec<Mode>,
    /// Damping over stiffness in bending, s.
    pub damping_time: f64,
    /// `None` for the `beam` model.
    modal: Option<Modal>,
    gauges: Vec<Gauge>,
    /// The beam's.
    mass: Option<Banded>,
    elements: Vec<Elements>,
    can_break: bool,
    node_sites: Vec<Sites>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PoleState {
    /// The model's own, with room for every extension.
    pub coordinates: Vec<Coordinate>,
    /// The turn of the crossbars about the pole, rad. Whoever holds the pole keeps it at zero.
    pub spin: Coordinate,
    pub broken_element: Option<usize>,
    /// What an iteration is expected to leave of the error, as a share.
    contraction: f64,
    /// What the modal frame and each crossbar are tilted from.
    frame_datum: DMat3,
    crossbar_datums: Vec<Datums>,
}

/// The Newton iteration reached its cap, or met a number that is not finite.
#[derive(Clone, Copy, Debug)]
pub struct NotConverged;

/// The larger of a size and a magnitude. It is quicker than `f64::max`, and as deaf to NaN.
fn greater(size: f64, number: f64) -> f64 {
    if number.abs() > size { number.abs() } else { size }
}

impl PoleState {
    /// Empty, with room to copy any state of a pole with so many crossbars.
    pub fn with_capacity(crossbars: usize) -> Self {
        let crossbar_datums = Vec::with_capacity(crossbars.div_ceil(LANES));
        Self { coordinates: Vec::with_capacity(MAX_UNKNOWNS), crossbar_datums, ..Self::default() }
    }

    pub fn predict(&mut self, pole: &Pole, newmark: &Newmark) {
        for coordinate in self.coordinates[..pole.unknowns()].iter_mut().chain([&mut self.spin]) {
            coordinate.predict(newmark);
        }
        // A crossbar that lands on its end jerks the light spin for one tick. Guessing that the jerk goes on
        // would drive the other end into the ground, and start a rattle that grows.
        self.spin.correct(newmark, -self.spin.acceleration);
    }

    /// Slides a `modal` pole bodily.
    pub fn move_butt(&mut self, by: DVec3) {
        self.coordinates.iter_mut().zip(by.to_array()).for_each(|(coordinate, by)| coordinate.value += by);
    }

    /// Whether it has as many coordinates and crossbars as `other`.
    pub fn is_shaped_like(&self, other: &Self) -> bool {
        (self.coordinates.len(), self.crossbar_datums.len())
            == (other.coordinates.len(), other.crossbar_datums.len())
    }

    /// `clone_from` without allocation.
    pub fn copy_from(&mut self, other: &Self) {
        self.coordinates.clone_from(&other.coordinates);
        self.crossbar_datums.clone_from(&other.crossbar_datums);
        self.contraction = other.contraction;
        (self.spin, self.broken_element, self.frame_datum) =
            (other.spin, other.broken_element, other.frame_datum);
    }
}

impl Pole {
    /// `None` if its modes cannot be found.
    pub fn new(bamboo: Bamboo, mesh: Mesh, planar: &Planar, scenario: &Scenario) -> Option<Self> {
        let clamped = planar.modes(Butt::Clamped, MODES)?;
        let damping_time = scenario.rig.damping_ratio / (std::f64::consts::PI * clamped[0].frequency);
        let in_clamp = scenario.support.kind == SupportKind::Clamped;
        let modes = if in_clamp { clamped } else { planar.modes(Butt::Pinned, MODES)? };
        let modal = (scenario.model != Model::Beam)
            .then(|| Modal::new(&modes, (&bamboo, &mesh, planar), scenario, damping_time));
        let gauges = Gauge::along(&bamboo, &mesh);
        let (mass, elements) = (modal.is_none().then(|| beam::mass(&mesh)), Elements::of(&mesh));
        let can_break = gauges.iter().any(Gauge::can_break);
        let pole = Self {
            bamboo,
            mesh,
            modes,
            damping_time,
            modal,
            gauges,
            mass,
            elements,
            can_break,
            node_sites: Vec::new(),
        };
        let nodes: Vec<Site> = pole.mesh.nodes().map(|distance| pole.site(distance)).collect();
        Some(Self { node_sites: nodes.chunks(LANES).map(Sites::abreast).collect(), ..pole })
    }

    pub fn unknowns(&self) -> usize {
        self.modal.as_ref().map_or(NODE_COORDINATES * (self.mesh.elements.len() + 1), Modal::unknowns)
    }

    /// Whether the bamboo's mass must be given as loads. The beam has a mass matrix of its own.
    pub fn needs_point_masses(&self) -> bool {
        self.modal.is_some()
    }

    fn beam(&self, state: &PoleState) -> Beam<'_> {
        Beam {
            elements: &self.elements,
            damping_time: self.damping_time,
            broken_element: state.broken_element,
        }
    }

    /// Fills in the places of sites. Any crossbars among them must come first, and in order.
    pub fn locate<'a>(
        &self,
        state: &PoleState,
        sites: impl IntoIterator<Item = &'a Sites>,
        places: &mut [Places],
    ) {
        self.locate_each(state, &mut sites.into_iter(), places);
    }

    fn locate_each(&self, state: &PoleState, sites: &mut dyn Iterator<Item = &Sites>, places: &mut [Places]) {
        let pose = self.modal.as_ref().map(|modal| modal.pose(state));
        let (sin, cos) = state.spin.jet().sin_cos();
        widest(
            #[inline(always)]
            || {
                for (group, (sites, places)) in sites.zip(places).enumerate() {
                    match &pose {
                        Some(pose) => pose.locate(&sites.modal, places),
                        None => beam::locate(&state.coordinates, sites, places),
                    }
                    if sites.crossbars.any_positive() {
                        let Datums { right, up, back } = state.crossbar_datums[group];
                        let axis = Jet {
                            value: right * cos.value + back * sin.value,
                            rate: right * cos.rate + back * sin.rate,
                            acceleration: right * cos.acceleration + back * sin.acceleration,
                        };
                        places.finish(Some(&Untilted { present: sites.crossbars, up, axis }));
                    } else {
                        places.finish(None);
                    }
                }
            },
        );
    }

    /// The place at one distance, for callers outside the tick.
    pub fn place(&self, state: &PoleState, distance: f64) -> Place {
        let mut places = [Places::default()];
        self.locate(state, [&Sites::abreast(&[self.site(distance)])], &mut places);
        Place::among(&places, 0)
    }

    /// The places of the mesh's nodes, then unused ones.
    pub fn node_places(&self, state: &PoleState) -> [Places; MAX_NODES.div_ceil(LANES)] {
        let mut places = [Places::default(); MAX_NODES.div_ceil(LANES)];
        self.locate(state, &self.node_sites, &mut places);
        places
    }

    /// Empties the system of all but the bamboo's own mass and weight.
    pub fn begin(&self, state: &PoleState, gravity: DVec3, system: &mut System) {
        system.reset(self.unknowns(), self.mass.as_ref());
        if self.modal.is_none() {
            self.beam(state).add_inertia(&state.coordinates, gravity, &mut system.force);
        }
    }

    /// Corrects the prediction until the forces balance.
    pub fn solve(
        &self,
        state: &mut PoleState,
        newmark: &Newmark,
        system: &mut System,
        dropped: bool,
    ) -> Result<(), NotConverged> {
        let least_damping = if dropped { CRASH_DAMPING_TIME } else { 0.0 };
        let beam = Beam { damping_time: self.damping_time.max(least_damping), ..self.beam(state) };
        let mut last_correction = 0.0;
        for iteration in 0..MAX_ITERATIONS {
            let coordinates = &mut state.coordinates[..self.unknowns()];
            if iteration % ITERATIONS_PER_MATRIX == 0 {
                system.factorise(|matrix, work| match &self.modal {
                    Some(modal) => modal.add_stiffness(coordinates, newmark, matrix),
                    None => beam.add_stiffness(coordinates, newmark, matrix, work),
                });
            }
            let spin_change = system.solve(|forces| match &self.modal {
                Some(modal) => modal.add_forces(coordinates, forces),
                None => beam.add_forces(coordinates, forces),
            });
            state.spin.correct(newmark, spin_change);
            let (mut largest, mut correction) = (0.0, 0.0);
            for (coordinate, &change) in coordinates.iter_mut().zip(system.changes()) {
                coordinate.correct(newmark, change);
                (largest, correction) =
                    (greater(largest, coordinate.acceleration), greater(correction, change));
            }
            // After the first correction, the last ticks tell how much smaller a second one would be.
            let error = if iteration == 0 && !dropped { correction * state.contraction } else { correction };
            state.contraction = match iteration {
                0 => (state.contraction * DOUBT).max(LEAST_CONTRACTION),
                1 => correction / last_correction,
                _ => 1.0,
            }
            .min(1.0);
            last_correction = correction;
            if error < TOLERANCE + RELATIVE_TOLERANCE * largest {
                let sound =
                    largest < ABSURD_ACCELERATION && system.changes().iter().all(|change| change.is_finite());
                return if sound { Ok(()) } else { Err(NotConverged) };
            }
            system.account_for(spin_change);
        }
        Err(NotConverged)
    }

    /// J.
    pub fn elastic_energy(&self, state: &PoleState) -> f64 {
        match &self.modal {
            Some(modal) => modal.elastic_energy(&state.coordinates),
            None => self.beam(state).elastic_energy(&state.coordinates),
        }
    }

    /// Of the mass that is not given as loads, J.
    pub fn kinetic_energy(&self, state: &PoleState) -> f64 {
        if self.needs_point_masses() { 0.0 } else { self.beam(state).kinetic_energy(&state.coordinates) }
    }

    /// The bending moment at each element's lower and upper end, N·m. A `rigid` pole has none.
    fn end_moments(&self, state: &PoleState) -> [[DVec3; 2]; MAX_NODES] {
        let mut moments = [[DVec3::ZERO; 2]; MAX_NODES];
        match &self.modal {
            Some(modal) => modal.end_moments(&state.coordinates, &mut moments),
            None => self.beam(state).end_moments(&state.coordinates, &mut moments),
        }
        moments
    }
}
