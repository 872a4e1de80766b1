//! The pole: three models behind one interface.
//!
//! A tick goes `PoleState::predict`, `Pole::locate`, the caller's loads, and `Pole::solve`.
//! Places are taken once, at the prediction, which is within O(dt³) of the answer.
//! That makes every load linear, and leaves only the bamboo's own forces to the Newton iteration.

mod beam;
mod beam_sites;
mod datum;
mod fitting;
mod fracture;
mod jacobian;
mod mass_matrix;
pub mod mesh;
pub(crate) mod modal;
mod modal_kinematics;
pub(crate) mod newmark;
mod outline;
pub mod place;
pub(crate) mod planar;
pub(crate) mod rest;
mod site;
mod solve;
pub(crate) mod strength;
pub(crate) mod system;

use glam::{DMat3, DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub use fracture::Breaks;
pub use modal_kinematics::ModalKinematics;
pub use site::{Site, Sites};
pub use solve::NotConverged;

use super::bamboo::Bamboo;
use super::math::banded::Banded;
use super::math::jet::Jet;
use super::math::lanes::LANES;
use super::scenario::{MAX_EXTENSIONS, Model, Scenario, SupportKind};
use beam::{Beam, Elements, NODE_COORDINATES};
use datum::Datums;
use mesh::Mesh;
use modal::{MODES, Modal};
use newmark::{Coordinate, Newmark};
use place::{Place, Places};
use planar::{Butt, Mode, Planar};
use solve::SolverCache;
use strength::Gauge;
use system::System;

/// Elements in the main pole. Each extension adds one.
pub(crate) const MAIN_ELEMENTS: usize = 16;
pub(crate) const MAX_NODES: usize = MAIN_ELEMENTS + MAX_EXTENSIONS + 1;
/// A beam's, if it has broken at every node.
pub(crate) const MAX_UNKNOWNS: usize = NODE_COORDINATES * 2 * (MAX_NODES - 1);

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
    /// The beam's, while it is whole.
    mass: Option<Banded>,
    elements: Vec<Elements>,
    can_break: bool,
    node_sites: Vec<Sites>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PoleState {
    /// The model's own, with room for every extension and break.
    pub coordinates: Vec<Coordinate>,
    /// The turn of the crossbars about the pole, rad. Whoever holds the pole keeps it at zero.
    pub spin: Coordinate,
    pub breaks: Breaks,
    memory: SolverCache,
    /// What the modal frame and each crossbar are tilted from.
    frame_datum: DMat3,
    crossbar_datums: Vec<Datums>,
}

impl PoleState {
    pub(crate) fn predict(&mut self, pole: &Pole, newmark: &Newmark) {
        let unknowns = pole.unknowns(self);
        let coordinates = self.coordinates[..unknowns].iter_mut();
        if self.memory.has_matrix() {
            coordinates.for_each(|coordinate| coordinate.extrapolate(newmark));
        } else {
            coordinates.for_each(|coordinate| coordinate.predict(newmark));
        }
        self.spin.predict(newmark);
        // A crossbar that lands on its end jerks the light spin for one tick. Guessing that the jerk goes on
        // would drive the other end into the ground, and start a rattle that grows.
        self.spin.correct(newmark, -self.spin.acceleration);
    }

    /// Slides a `modal` pole bodily.
    pub(crate) fn move_butt(&mut self, by: DVec3) {
        self.coordinates.iter_mut().zip(by.to_array()).for_each(|(coordinate, by)| coordinate.value += by);
    }

    /// Makes room for a `beam`, so that no tick allocates. That includes one that takes over from a `modal` pole.
    pub(crate) fn make_room_for_beam(&mut self) {
        self.coordinates.resize(MAX_UNKNOWNS, Coordinate::default());
        self.memory.reset_for_beam();
    }

    /// Whether it has as many coordinates and crossbars as `other`.
    pub(crate) fn is_shaped_like(&self, other: &Self) -> bool {
        (self.coordinates.len(), self.crossbar_datums.len())
            == (other.coordinates.len(), other.crossbar_datums.len())
    }

    /// Two coordinates in a row.
    #[inline(always)]
    fn pair(&self, first: usize) -> Jet<DVec2> {
        let (x, y) = (self.coordinates[first], self.coordinates[first + 1]);
        Jet {
            value: DVec2::new(x.value, y.value),
            rate: DVec2::new(x.rate, y.rate),
            acceleration: DVec2::new(x.acceleration, y.acceleration),
        }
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
        Some(pole.with_node_sites())
    }

    /// The same pole in the `beam` model.
    #[must_use]
    pub(crate) fn as_beam(&self) -> Self {
        Self { modal: None, mass: Some(beam::mass(&self.mesh)), ..self.clone() }.with_node_sites()
    }

    fn with_node_sites(self) -> Self {
        let nodes: Vec<Site> = self.mesh.nodes().map(|distance| self.site(distance)).collect();
        Self { node_sites: nodes.chunks(LANES).map(Sites::pack).collect(), ..self }
    }

    pub(crate) fn unknowns(&self, state: &PoleState) -> usize {
        let blocks = self.mesh.elements.len() + 1 + state.breaks.count();
        self.modal.as_ref().map_or(NODE_COORDINATES * blocks, Modal::unknowns)
    }

    /// Whether its centre line is longer than the bamboo by more than a share of that.
    pub(crate) fn is_stretched_beyond(&self, state: &PoleState, share: f64) -> bool {
        let elements = 0..self.mesh.elements.len();
        let length: f64 = match &self.modal {
            Some(modal) if modal.greatest_stretch(state) <= share => return false,
            Some(_) => {
                let places = self.node_places(state);
                let point = |node: usize| places[node / LANES].point.value.lane(node % LANES);
                elements.map(|element| point(element).distance(point(element + 1))).sum()
            }
            None => {
                let point = |block: usize| {
                    DVec3::from_array(
                        [0, 1, 2].map(|axis| state.coordinates[NODE_COORDINATES * block + axis].value),
                    )
                };
                elements
                    .map(|element| state.breaks.block(element))
                    .map(|at| point(at).distance(point(at + 1)))
                    .sum()
            }
        };
        length > (1.0 + share) * self.bamboo.length()
    }

    /// Whether the bamboo's mass must be given as loads. The beam has a mass matrix of its own.
    pub(crate) fn needs_point_masses(&self) -> bool {
        self.modal.is_some()
    }

    fn beam(&self, state: &PoleState) -> Beam<'_> {
        Beam { elements: &self.elements, damping_time: self.damping_time, breaks: state.breaks }
    }

    /// The place at one distance, for callers outside the tick.
    pub fn place(&self, state: &PoleState, distance: f64) -> Place {
        let mut places = [Places::default()];
        self.locate(
            state,
            &[Sites::pack(&[self.site(distance)])],
            &mut ModalKinematics::default(),
            &mut places,
        );
        Place::among(&places, 0)
    }

    /// The places of the mesh's nodes, then unused ones. At a break it is that of the upper face.
    pub(crate) fn node_places(&self, state: &PoleState) -> [Places; MAX_NODES.div_ceil(LANES)] {
        let mut places = [Places::default(); MAX_NODES.div_ceil(LANES)];
        self.locate(state, &self.node_sites, &mut ModalKinematics::default(), &mut places);
        places
    }

    /// Starts the system's forces with the bamboo's own weight and inertia.
    pub(crate) fn begin_forces(&self, state: &PoleState, gravity: DVec3, system: &mut System) {
        system.reset_forces(self.unknowns(state));
        if self.modal.is_none() {
            self.beam(state).add_inertia(&state.coordinates, gravity, &mut system.force);
        }
    }

    /// Starts the system's inertia with the bamboo's own mass.
    pub(crate) fn begin_masses(&self, state: &PoleState, system: &mut System) {
        if state.breaks.is_empty() {
            return system.reset_inertia(self.mass.as_ref());
        }
        system.reset_inertia(None);
        for (index, element) in self.mesh.elements.iter().enumerate() {
            system.add_inertia(state.breaks.block(index), beam::element_mass(element));
        }
    }

    /// J.
    pub(crate) fn elastic_energy(&self, state: &PoleState) -> f64 {
        match &self.modal {
            Some(modal) => modal.elastic_energy(&state.coordinates),
            None => self.beam(state).elastic_energy(&state.coordinates),
        }
    }

    /// Of the mass that is not given as loads, J.
    pub(crate) fn kinetic_energy(&self, state: &PoleState) -> f64 {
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
