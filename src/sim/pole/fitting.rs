//! Fits a pole's coordinates to a shape and a motion: at the start, when an extension goes on below it, and when
//! a `beam` takes over from a `modal` pole.

use glam::DVec3;

use super::beam::NODE_COORDINATES;
use super::datum::Datums;
use super::modal::Modal;
use super::newmark::Coordinate;
use super::place::{Loads, Place, Places};
use super::system::System;
use super::{MAX_NODES, ModalKinematics, Pole, PoleState};
use crate::sim::bamboo::EXTENSION_LENGTH;
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{LANES, Lanes, Vectors};

/// A position and a tangent.
type Node = [Jet<DVec3>; 2];

/// Enough Gauss–Newton rounds to go from upright to flat.
const FITTING_ROUNDS: usize = 10;
/// The held node's weight in a fit, where each other has 1.
const HELD_WEIGHT: f64 = 1e6;

impl Pole {
    /// The state nearest to these nodes, of which the first is held.
    pub(crate) fn state_from(&self, nodes: &[Node], crossbars: usize, system: &mut System) -> PoleState {
        let mut state = PoleState {
            coordinates: vec![Coordinate::default(); self.modal.as_ref().map_or(0, Modal::unknowns)],
            crossbar_datums: vec![Datums::UPRIGHT; crossbars.div_ceil(LANES)],
            ..PoleState::default()
        };
        if self.modal.is_none() {
            state.make_room_for_beam();
        }
        self.reshape(&mut state, nodes, 0, system);
        state
    }

    /// Turns a state of `shorter` into one of this pole, which has one more extension. The new piece
    /// continues the butt in a straight line and moves with it.
    pub fn extend(&self, shorter: &Self, state: &mut PoleState, system: &mut System) {
        let mut nodes = shorter.nodes(state);
        nodes.rotate_right(1);
        let [butt, tangent] = nodes[1];
        let tangent = tangent.normalize();
        nodes[0] = [butt - tangent * EXTENSION_LENGTH, tangent];
        self.reshape(state, &nodes[..=self.mesh.elements.len()], 1, system);
    }

    /// Turns a state of `modal` into one of this pole, which is its `beam`.
    ///
    /// The beam is very stiff along its length, so each element gets its true length back and keeps only its
    /// direction. The tangents are interpolated from those directions.
    pub(crate) fn take_over_from(&self, modal: &Self, state: &mut PoleState, system: &mut System) {
        let (mut nodes, elements) = (modal.nodes(state), &self.mesh.elements);
        let last = elements.len();
        let chords: [Jet<DVec3>; MAX_NODES] = std::array::from_fn(|index| {
            let element = index.min(last - 1);
            (nodes[element + 1][0] - nodes[element][0]).normalize()
        });
        for node in 1..last {
            let (below, above) = (elements[node - 1].length, elements[node].length);
            nodes[node][1] = (chords[node - 1] * above + chords[node] * below).normalize();
        }
        nodes[0][1] = (chords[0] * 2.0 - nodes[1][1]).normalize();
        nodes[last][1] = (chords[last] * 2.0 - nodes[last - 1][1]).normalize();
        for (index, element) in elements.iter().enumerate() {
            let [a, b] = [index, index + 1].map(|node| nodes[node][1].value - chords[index].value);
            let chord_share = 1.0 - (2.0 * a.dot(a) - a.dot(b) + 2.0 * b.dot(b)) / 30.0;
            nodes[index + 1][0] = nodes[index][0] + chords[index] * (element.length * chord_share);
        }
        state.memory.reset_for_beam();
        self.reshape(state, &nodes[..=last], 0, system);
    }

    /// The mesh's nodes, then unused ones.
    pub(super) fn nodes(&self, state: &PoleState) -> [Node; MAX_NODES] {
        let (places, count) = (self.node_places(state), self.mesh.elements.len() + 1);
        std::array::from_fn(|index| match Place::among(&places, index) {
            _ if index >= count => Node::default(),
            place if self.modal.is_some() => [place.point, place.tangent],
            _ => Self::beam_node(state, state.breaks.block(index)),
        })
    }

    pub(super) fn beam_node(state: &PoleState, block: usize) -> Node {
        // A place would give a unit tangent, and the beam's own is a little off that.
        let part = |first: usize| {
            let [x, y, z] =
                [0, 1, 2].map(|axis| state.coordinates[NODE_COORDINATES * block + first + axis].jet());
            Jet::<DVec3>::from_parts(x, y, z)
        };
        [part(0), part(3)]
    }

    pub(super) fn reshape(&self, state: &mut PoleState, nodes: &[Node], held: usize, system: &mut System) {
        state.memory.forget_matrix();
        if self.modal.is_none() {
            for (node, coordinates) in nodes.iter().zip(state.coordinates.chunks_mut(NODE_COORDINATES)) {
                for (k, coordinate) in coordinates.iter_mut().enumerate() {
                    let jet = node[k / 3].map(|vector| vector[k % 3]);
                    (coordinate.value, coordinate.rate) = (jet.value, jet.rate);
                    coordinate.set_acceleration(jet.acceleration);
                }
            }
            return;
        }
        let mut fit = |error: fn(Jet<DVec3>) -> DVec3, mend: fn(&mut Coordinate, f64)| {
            let mut places = [Places::default(); MAX_NODES.div_ceil(LANES)];
            let mut kinematics = ModalKinematics::default();
            let jacobian = self.locate(state, &self.node_sites, &mut kinematics, &mut places);
            let loads: [Loads; MAX_NODES.div_ceil(LANES)] = std::array::from_fn(|group| {
                let (mut weights, mut errors) = (Lanes::default(), Vectors::ZERO);
                for (lane, (index, node)) in
                    nodes.iter().enumerate().skip(LANES * group).take(LANES).enumerate()
                {
                    weights.0[lane] = if index == held { HELD_WEIGHT } else { 1.0 };
                    errors.set_lane(lane, error(places[group].point.lane(lane) - node[0]));
                }
                Loads::carrying(weights, errors)
            });
            system.reset_forces(self.unknowns(state));
            system.reset_inertia(None);
            jacobian.add_forces(&places, &loads, system);
            jacobian.add_masses(&places, &loads, system);
            system.factorise(|_, _| ());
            system.solve(|_| ());
            state
                .coordinates
                .iter_mut()
                .zip(system.changes())
                .for_each(|(coordinate, &by)| mend(coordinate, by));
        };
        for _ in 0..FITTING_ROUNDS {
            fit(|error| error.value, |coordinate, by| coordinate.value += by);
        }
        // Rates and accelerations enter linearly, so one round is exact.
        fit(|error| error.rate, |coordinate, by| coordinate.rate += by);
        fit(
            |error| error.acceleration,
            |coordinate, by| coordinate.set_acceleration(coordinate.acceleration + by),
        );
    }
}
