//! Keeps a tumbling pole clear of the one direction in which a tilt is singular.
//!
//! The modal frame and each crossbar are tilted from a datum, which is upright at first. A pole that
//! swings down past a pin, or folds at a break, would reach the datum's opposite. Well before that, the
//! datum moves to where the part now points. Nothing that a bearer can hold leans so far.

use glam::{DQuat, DVec3};

use super::place::Place;
use super::system::System;
use super::{Pole, PoleState};

/// The cosine of the tilt at which a datum moves: 110°.
const FURTHEST_TILT: f64 = -0.342;

/// The datum that points along `up`, if the old one is too far from it.
fn moved(datum: DQuat, up: DVec3) -> Option<DQuat> {
    let old = datum * DVec3::Y;
    (old.dot(up) < FURTHEST_TILT).then(|| (DQuat::from_rotation_arc(old, up) * datum).normalize())
}

impl Pole {
    /// `crossbars` begin with the crossbars' places, in order.
    pub fn move_datums(&self, state: &mut PoleState, crossbars: &[Place], system: &mut System) {
        for (datum, place) in state.crossbar_datums.iter_mut().zip(crossbars) {
            *datum = moved(*datum, place.tangent.value).unwrap_or(*datum);
        }
        if self.modal.is_some()
            && let Some(datum) = moved(state.frame_datum, super::modal::frame_up(state))
        {
            let nodes = self.nodes(state);
            state.frame_datum = datum;
            state.coordinates[super::modal::LEAN].fill(Default::default());
            self.reshape(state, &nodes[..=self.mesh.elements.len()], 0, system);
        }
    }
}
