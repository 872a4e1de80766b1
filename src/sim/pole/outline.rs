//! Where a `modal` pole is, without its motion or its derivatives: all that a picture needs, at a small
//! part of the cost.

use glam::{DMat3, DVec2, DVec3};

use super::datum::Datums;
use super::modal::MODES;
use super::{Pole, PoleState, Sites};
use crate::sim::math::lanes::{Lanes, Vectors};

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
    /// Σ weightₖ ηₖ, as (x, z).
    #[inline(always)]
    fn across(&self, [a, b, c]: [Lanes; MODES]) -> [Lanes; 2] {
        let [first, second, third] = self.amplitudes;
        [a * first.x + b * second.x + c * third.x, a * first.y + b * second.y + c * third.y]
    }

    #[inline(always)]
    fn in_world(&self, [x, z]: [Lanes; 2], y: Lanes) -> Vectors {
        Vectors { x, y, z }.turned(self.world_from_frame)
    }

    #[inline(always)]
    pub fn points(&self, sites: &Sites) -> Vectors {
        let mut along = sites.modal.height;
        for (amplitude, shortening) in self.amplitudes.into_iter().zip(sites.modal.shortening) {
            let [x, z] = self.across(shortening);
            along = along - (x * amplitude.x + z * amplitude.y) * 0.5;
        }
        Vectors::splat(self.butt) + self.in_world(self.across(sites.modal.value), along)
    }

    /// Of one group of crossbars, given with its sites, on a pole that is held.
    #[inline(always)]
    pub fn axes(&self, group: usize, sites: &Sites) -> Vectors {
        let Datums { right, up, .. } = self.crossbar_datums[group];
        let tangent = self.in_world(self.across(sites.modal.slope), Lanes::splat(1.0));
        let tangent = tangent * tangent.length_squared().sqrt().recip();
        let halfway = tangent + up;
        right - halfway * (tangent.dot(right) / halfway.dot(up))
    }
}
