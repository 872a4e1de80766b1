//! Distances along the pole, prepared so that a tick can find their places quickly.

use super::Pole;
use super::mesh::Hermite;
use super::modal::ModalSite;
use crate::sim::math::lanes::{LANES, Lanes};

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub distance: f64,
    /// Whether its place's arm is a crossbar's axis. If not, it is the tangent.
    pub is_crossbar: bool,
    hermite: Hermite,
    pub(super) modal: ModalSite<f64>,
}

/// A [`Site`] in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Sites {
    /// Positive for a crossbar.
    pub(super) crossbars: Lanes,
    pub(super) elements: [usize; LANES],
    /// The [`Hermite`] weights.
    pub(super) value: [Lanes; 4],
    pub(super) slope: [Lanes; 4],
    pub(super) modal: ModalSite<Lanes>,
}

impl Pole {
    pub fn site(&self, distance: f64) -> Site {
        let hermite = self.mesh.hermite(distance);
        let modal = self.modal.as_ref().map(|modal| modal.site(&self.mesh, distance, &hermite));
        Site { distance, is_crossbar: false, hermite, modal: modal.unwrap_or_default() }
    }

    pub fn crossbar_site(&self, distance: f64) -> Site {
        Site { is_crossbar: true, ..self.site(distance) }
    }
}

impl Sites {
    /// From one to four sites. Spare lanes repeat the last.
    pub fn abreast(sites: &[Site]) -> Self {
        use std::array::from_fn;
        let site = |lane: usize| &sites[lane.min(sites.len() - 1)];
        let lanes = |part: &dyn Fn(&Site) -> f64| Lanes::from_fn(|lane| part(site(lane)));
        Self {
            crossbars: lanes(&|site| u8::from(site.is_crossbar).into()),
            elements: from_fn(|lane| site(lane).hermite.element),
            value: from_fn(|k| lanes(&|site| site.hermite.value[k])),
            slope: from_fn(|k| lanes(&|site| site.hermite.slope[k])),
            modal: ModalSite {
                height: lanes(&|site| site.modal.height),
                value: from_fn(|k| lanes(&|site| site.modal.value[k])),
                slope: from_fn(|k| lanes(&|site| site.modal.slope[k])),
                shortening: from_fn(|j| from_fn(|k| lanes(&|site| site.modal.shortening[j][k]))),
            },
        }
    }
}
