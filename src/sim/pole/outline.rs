//! Where a `modal` pole is, without its motion or its derivatives: all that a picture needs, at a small
//! part of the cost.

use glam::{DMat3, DVec3};

use super::datum::Datums;
use super::modal::{LEAN, PAIRS};
use super::modal_kinematics::{AXIS, basis, frame, products, shortening, weighted};
use super::{Pole, PoleState, Sites};
use crate::sim::math::lanes::Vectors;

pub struct Outline<'a> {
    butt: DVec3,
    basis: Vectors,
    products: [f64; PAIRS.len()],
    crossbar_datums: &'a [Datums],
    turn: DMat3,
}

impl Pole {
    /// As it was `back` seconds ago, for a small part of a second, and after a `turn` about the origin.
    /// `None` for a `beam`.
    #[inline(always)]
    pub(crate) fn outline<'a>(&self, state: &'a PoleState, back: f64, turn: DMat3) -> Option<Outline<'a>> {
        let (lean, amplitudes) = (state.pair(LEAN), self.modal.as_ref()?.amplitudes(state));
        let amplitudes = std::array::from_fn(|k| amplitudes.value[k] - amplitudes.rate[k] * back);
        let butt = [0, 1, 2].map(|axis| state.coordinates[axis].value - state.coordinates[axis].rate * back);
        let frame = frame(state.frame_datum, lean.value - lean.rate * back);
        Some(Outline {
            butt: turn * DVec3::from_array(butt),
            basis: std::hint::black_box(basis(frame, amplitudes, 1.0).turned(turn)),
            products: products(&amplitudes, &amplitudes),
            crossbar_datums: &state.crossbar_datums,
            turn,
        })
    }
}

impl Outline<'_> {
    #[inline(always)]
    pub fn points(&self, Sites { weights, .. }: &Sites) -> Vectors {
        let along = weights.value[AXIS] - shortening(weights, self.products);
        Vectors::splat(self.butt) + weighted(&self.basis, &weights.value, along)
    }

    /// Of one group of crossbars, given with its sites, on a pole that is held.
    #[inline(always)]
    pub(crate) fn axes(&self, group: usize, Sites { weights, .. }: &Sites) -> Vectors {
        let Datums { right, up, .. } = self.crossbar_datums[group];
        let (right, up) = (right.turned(self.turn), up.turned(self.turn));
        let tangent = weighted(&self.basis, &weights.slope, weights.slope[AXIS]);
        let tangent = tangent * tangent.length_squared().sqrt().recip();
        let halfway = tangent + up;
        right - halfway * (tangent.dot(right) / halfway.dot(up))
    }
}
