//! The copy of a state that is put back when a tick fails.

use super::bearer::Carriage;
use super::lanterns::Lanterns;
use super::pole::PoleState;
use super::rig::Rig;
use super::state::{Readings, State};

/// All that can be seen of a state and that a tick changes before it knows whether it has failed.
#[derive(Clone, Debug, Default)]
pub struct LastGood {
    extensions: usize,
    pole: PoleState,
    lanterns: Vec<Lanterns>,
    carriage: Option<Carriage>,
    readings: Readings,
}

impl LastGood {
    /// With room for the states of a rig.
    pub fn new(rig: &Rig) -> Self {
        let pole = PoleState::with_capacity(rig.scenario.rig.crossbars.len());
        Self { pole, lanterns: Vec::with_capacity(rig.columns.len()), ..Self::default() }
    }

    pub fn keep(&mut self, state: &State) {
        self.pole.copy_from(&state.pole);
        self.lanterns.clone_from(&state.lanterns);
        self.carriage = state.bearer.as_ref().map(|bearer| bearer.carriage);
        (self.extensions, self.readings) = (state.extensions, state.readings);
    }

    pub fn restore(&self, state: &mut State) {
        state.pole.copy_from(&self.pole);
        state.lanterns.clone_from(&self.lanterns);
        if let (Some(bearer), Some(carriage)) = (&mut state.bearer, self.carriage) {
            bearer.carriage = carriage;
        }
        (state.extensions, state.readings) = (self.extensions, self.readings);
    }
}
