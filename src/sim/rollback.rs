//! The copy of a state that is put back when a tick fails.

use super::bearer::Carriage;
use super::pole::MAX_UNKNOWNS;
use super::pole::newmark::Coordinate;
use super::state::State;

/// All that can be seen of a state and that a tick changes before it knows whether it has failed.
#[derive(Clone, Debug)]
pub struct LastGood {
    extensions: usize,
    coordinates: Vec<Coordinate>,
    spin: Coordinate,
    carriage: Option<Carriage>,
}

impl LastGood {
    pub fn new() -> Self {
        let coordinates = Vec::with_capacity(MAX_UNKNOWNS);
        Self { extensions: 0, coordinates, spin: Coordinate::default(), carriage: None }
    }

    pub fn keep(&mut self, state: &State) {
        self.coordinates.clone_from(&state.pole.coordinates);
        self.carriage = state.bearer.as_ref().map(|bearer| bearer.carriage);
        (self.extensions, self.spin) = (state.extensions, state.pole.spin);
    }

    pub fn restore(&self, state: &mut State) {
        state.pole.coordinates.clone_from(&self.coordinates);
        if let (Some(bearer), Some(carriage)) = (&mut state.bearer, self.carriage) {
            bearer.carriage = carriage;
        }
        (state.extensions, state.pole.spin) = (self.extensions, self.spin);
    }
}
