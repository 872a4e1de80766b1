//! Distances along the pole, prepared so that a tick can find their places quickly.

use super::Pole;
use super::modal::PAIRS;
use crate::sim::math::lanes::{LANES, Lanes};

/// In either model a point of the pole, and the tangent there, are weighted sums of four vectors: the
/// ends of a beam's element, or a modal pole's basis vectors.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights<N> {
    pub value: [N; 4],
    pub slope: [N; 4],
    /// A modal pole's G, for each pair of modes.
    pub shortening: [N; PAIRS.len()],
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub distance: f64,
    /// Whether its place's arm is a crossbar's axis. If not, it is the tangent.
    is_crossbar: bool,
    /// The first block of the coordinates that move it: a beam's element, or 0.
    block: usize,
    weights: Weights<f64>,
}

/// A [`Site`] in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Sites {
    /// 1 for a crossbar, and otherwise 0.
    pub(super) crossbars: Lanes,
    pub(super) blocks: [usize; LANES],
    pub(super) weights: Weights<Lanes>,
}

impl Pole {
    pub(crate) fn site(&self, distance: f64) -> Site {
        let at = self.mesh.hermite(distance);
        let (block, weights) = match &self.modal {
            Some(modal) => (0, modal.weights(&self.mesh, distance, &at)),
            None => (at.element, Weights { value: at.value, slope: at.slope, ..Weights::default() }),
        };
        Site { distance, is_crossbar: false, block, weights }
    }

    pub(crate) fn crossbar_site(&self, distance: f64) -> Site {
        Site { is_crossbar: true, ..self.site(distance) }
    }
}

impl Sites {
    /// From one to four sites. Spare lanes repeat the last.
    pub(crate) fn pack(sites: &[Site]) -> Self {
        use std::array::from_fn;
        let site = |lane: usize| &sites[lane.min(sites.len() - 1)];
        let lanes = |part: &dyn Fn(&Site) -> f64| Lanes::from_fn(|lane| part(site(lane)));
        Self {
            crossbars: lanes(&|site| u8::from(site.is_crossbar).into()),
            blocks: from_fn(|lane| site(lane).block),
            weights: Weights {
                value: from_fn(|k| lanes(&|site| site.weights.value[k])),
                slope: from_fn(|k| lanes(&|site| site.weights.slope[k])),
                shortening: from_fn(|pair| lanes(&|site| site.weights.shortening[pair])),
            },
        }
    }
}
