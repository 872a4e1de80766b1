//! Where a `modal` pole is, without its motion or its derivatives: all that a picture needs, at a small
//! part of the cost.

use glam::{DMat3, DVec2, DVec3};

use super::datum::Datums;
use super::modal::{MODES, ModalSite};
use super::{Pole, PoleState, Site};
use crate::sim::math::lanes::LANES;
use crate::sim::math::tilt::tilt;

pub struct Outline<'a> {
    butt: DVec3,
    world_from_frame: DMat3,
    amplitudes: [DVec2; MODES],
    crossbar_datums: &'a [Datums],
}

impl Pole {
    /// As it was `back` seconds ago, for a small part of a second. `None` for a `beam`.
    pub fn outline<'a>(&self, state: &'a PoleState, back: f64) -> Option<Outline<'a>> {
        let (butt, world_from_frame, amplitudes) = self.modal.as_ref()?.rewound(state, back);
        Some(Outline { butt, world_from_frame, amplitudes, crossbar_datums: &state.crossbar_datums })
    }
}

impl Outline<'_> {
    fn across(&self, weights: [f64; MODES]) -> DVec2 {
        (0..MODES).map(|k| self.amplitudes[k] * weights[k]).sum()
    }

    pub fn point(&self, site: &Site) -> DVec3 {
        let ModalSite { height, value, shortening, .. } = site.modal;
        let sunk: f64 = (0..MODES).map(|k| self.amplitudes[k].dot(self.across(shortening[k]))).sum();
        let across = self.across(value);
        self.butt + self.world_from_frame * DVec3::new(across.x, height - 0.5 * sunk, across.y)
    }

    /// Of a crossbar, given with its site, on a pole that is held.
    pub fn axis(&self, crossbar: usize, site: &Site) -> DVec3 {
        let slope = self.across(site.modal.slope);
        let tangent = (self.world_from_frame * DVec3::new(slope.x, 1.0, slope.y)).normalize();
        let (datums, lane) = (&self.crossbar_datums[crossbar / LANES], crossbar % LANES);
        tilt(datums.up.lane(lane), tangent, datums.right.lane(lane))
    }
}
