//! A broken pole.
//!
//! A `beam` parts at the node nearest to the overload. That node is duplicated, and no element joins the two
//! copies. So the pieces share one banded system, in which nothing couples them, and each can break again.

use serde::{Deserialize, Serialize};

use super::beam::NODE_COORDINATES;
use super::place::{Load, Place};
use super::system::System;
use super::{Pole, PoleState};
use crate::sim::math::lanes::LANES;

/// The nodes at which a pole has parted, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breaks(u32);

impl Breaks {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, node: usize) -> bool {
        self.0 >> node & 1 == 1
    }

    /// From the butt up.
    pub(crate) fn nodes(self) -> impl Iterator<Item = usize> {
        (0..(u32::BITS - self.0.leading_zeros()) as usize).filter(move |&node| self.contains(node))
    }

    /// The block of coordinates at an element's lower end. Its upper end has the next block.
    #[inline(always)]
    pub(super) fn block(self, element: usize) -> usize {
        element + (self.0 & ((2 << element) - 1)).count_ones() as usize
    }

    #[inline(always)]
    pub(super) fn blocks(self, elements: [usize; LANES]) -> [usize; LANES] {
        if self.is_empty() { elements } else { elements.map(|element| self.block(element)) }
    }
}

/// One of the two faces of a break.
#[derive(Clone, Copy, Debug)]
pub struct BrokenEnd {
    pub distance: f64,
    pub place: Place,
    block: usize,
}

impl BrokenEnd {
    /// Adds a load that acts at the end itself, with no leverage.
    pub(crate) fn add_load(&self, load: &Load, system: &mut System) {
        for (sum, force) in
            system.force[NODE_COORDINATES * self.block..].iter_mut().zip(load.force.to_array())
        {
            *sum += force;
        }
        system
            .add_inertia(self.block, |column, row| if row < 3 { load.mass[0].col(column)[row] } else { 0.0 });
    }
}

impl Pole {
    /// Whether a `beam` can part at a node: it must have bamboo on both sides.
    pub(super) fn can_part_at(&self, state: &PoleState, node: usize) -> bool {
        (1..self.mesh.elements.len()).contains(&node) && !state.breaks.contains(node)
    }

    /// Breaks a `beam` at a node. Both faces go on with the node's motion.
    pub(crate) fn part_at(&self, state: &mut PoleState, node: usize) {
        debug_assert!(self.modal.is_none() && self.can_part_at(state, node));
        let (first, end) = (NODE_COORDINATES * state.breaks.block(node), self.unknowns(state));
        state.coordinates.copy_within(first..end, first + NODE_COORDINATES);
        state.breaks.0 |= 1 << node;
    }

    /// Whether the breaks in a state read from a file are possible on this pole.
    pub(crate) fn could_have(&self, state: &PoleState) -> bool {
        let is_inner = |node: usize| self.modal.is_none() && (1..self.mesh.elements.len()).contains(&node);
        state.breaks.nodes().all(is_inner)
    }

    /// The face below a break, and the face above it.
    pub(crate) fn broken_ends(&self, state: &PoleState, node: usize) -> [BrokenEnd; 2] {
        let above = state.breaks.block(node);
        [above - 1, above].map(|block| {
            let [point, slope] = Self::beam_node(state, block);
            let tangent = slope.normalize();
            let place = Place { point, tangent, arm: tangent };
            BrokenEnd { distance: self.mesh.elements[node].start, place, block }
        })
    }

    /// The range of distances that each piece covers, from the butt up.
    pub fn pieces(&self, state: &PoleState) -> impl Iterator<Item = [f64; 2]> {
        let tops = state.breaks.nodes().map(|node| self.mesh.elements[node].start).chain([self.bamboo.tip]);
        tops.scan(self.bamboo.butt, |bottom, top| Some([std::mem::replace(bottom, top), top]))
    }
}
