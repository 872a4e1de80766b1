//! The copy of a state that is put back when a tick fails.

use super::bearer::Motion;
use super::pole::MAX_UNKNOWNS;
use super::pole::newmark::Coordinate;
use super::rig::Rig;
use super::state::State;

/// The visible parts of a state that a tick changes before it knows whether it has failed.
#[derive(Clone, Debug)]
pub struct LastGood {
    extensions: usize,
    /// Only those in use.
    coordinates: Vec<Coordinate>,
    spin: Coordinate,
    motion: Option<Motion>,
}

impl LastGood {
    pub fn new() -> Self {
        let coordinates = Vec::with_capacity(MAX_UNKNOWNS);
        Self { extensions: 0, coordinates, spin: Coordinate::default(), motion: None }
    }

    pub(crate) fn keep(&mut self, rig: &Rig, state: &State) {
        self.coordinates.clear();
        self.coordinates
            .extend_from_slice(&state.pole.coordinates[..state.kanto(rig).pole.unknowns(&state.pole)]);
        self.motion = state.bearer.as_ref().map(|bearer| bearer.motion);
        (self.extensions, self.spin) = (state.extensions, state.pole.spin);
    }

    pub fn restore(&self, state: &mut State) {
        let (used, spare) = state.pole.coordinates.split_at_mut(self.coordinates.len());
        used.copy_from_slice(&self.coordinates);
        spare.fill(Coordinate::default());
        if let (Some(bearer), Some(motion)) = (&mut state.bearer, self.motion) {
            bearer.motion = motion;
        }
        (state.extensions, state.pole.spin) = (self.extensions, self.spin);
    }
}
