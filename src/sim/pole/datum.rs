//! Keeps a tumbling pole clear of the one direction in which a tilt is singular.
//!
//! A tilt turns one unit vector n onto another, t, with no twist. It takes a v that is square to n to
//! v − (t·v)(t + n)/(1 + t·n). It depends on t alone, so what rides on it (a crossbar, the pole's crook)
//! keeps energy. Its one singular point is t = −n.
//!
//! The modal frame and each crossbar are tilted from a datum, which is upright at first. A pole that
//! swings down past a pin, or folds at a break, would reach the datum's opposite. Well before that, the
//! datum moves to where the part now points. Nothing that a bearer can hold leans so far.

use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::modal::LEAN;
use super::modal_kinematics::frame;
use super::place::Places;
use super::system::System;
use super::{Pole, PoleState};
use crate::sim::math::lanes::{LANES, Vectors};

/// The cosine of the tilt at which a datum moves: 110°.
const FURTHEST_TILT: f64 = -0.342;

/// The axes of four crossbars' datums.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Datums {
    pub right: Vectors,
    pub up: Vectors,
    pub back: Vectors,
}

impl Datums {
    pub(crate) const UPRIGHT: Self = Self {
        right: Vectors::splat(DVec3::X),
        up: Vectors::splat(DVec3::Y),
        back: Vectors::splat(DVec3::Z),
    };
}

/// The turn that brings a datum's `old` upright onto `up`, if it is too far from that.
fn turn(old: DVec3, up: DVec3) -> Option<DQuat> {
    (old.dot(up) < FURTHEST_TILT).then(|| DQuat::from_rotation_arc(old.normalize(), up))
}

impl Pole {
    /// `crossbars` begin with the crossbars' places, in order.
    pub(crate) fn move_datums(&self, state: &mut PoleState, crossbars: &[Places], system: &mut System) {
        for (datums, places) in state.crossbar_datums.iter_mut().zip(crossbars) {
            if (datums.up.dot(places.tangent) - FURTHEST_TILT).all_positive() {
                continue;
            }
            for lane in 0..LANES {
                let Some(turn) = turn(datums.up.lane(lane), places.tangent.lane(lane)) else {
                    continue;
                };
                for axis in [&mut datums.right, &mut datums.up, &mut datums.back] {
                    axis.set_lane(lane, (turn * axis.lane(lane)).normalize());
                }
            }
        }
        if self.modal.is_some()
            && let Some(turn) =
                turn(state.frame_datum.y_axis, frame(state.frame_datum, state.pair(LEAN).value).y_axis)
        {
            let nodes = self.nodes(state);
            state.frame_datum = DMat3::from_quat((turn * DQuat::from_mat3(&state.frame_datum)).normalize());
            state.coordinates[LEAN..LEAN + 2].fill(Default::default());
            self.reshape(state, &nodes[..=self.mesh.elements.len()], 0, system);
        }
    }
}
