//! Sums over the whole kantō. `places` are always those of its sites, in order.

use glam::DVec3;

use super::kanto::Kanto;
use super::lanterns::Centres;
use super::math::lanes::{Lanes, Vectors};
use super::pole::place::Places;
use super::rig::Rig;
use super::state::State;

#[derive(Clone, Copy, Debug)]
pub struct Totals {
    /// kg·m/s.
    pub momentum: DVec3,
    /// J.
    pub kinetic: f64,
    /// Elastic, and gravitational from y = 0, J.
    pub potential: f64,
}

/// Its position and its velocity.
#[inline(always)]
pub(super) fn centre_of_mass(
    rig: &Rig,
    kanto: &Kanto,
    places: &[Places],
    centres: &[Centres],
) -> (DVec3, DVec3) {
    let (mut moment, mut momentum) = (Vectors::ZERO, Vectors::ZERO);
    for (pieces, places) in kanto.piece_groups.iter().zip(places) {
        moment += places.point.value * pieces.mass;
        momentum += places.point.rate * pieces.mass;
    }
    for (hooks, centres) in rig.columns.iter().zip(centres) {
        let mass = hooks.present * rig.scenario.rig.lantern.mass;
        moment += centres.position * mass;
        momentum += centres.velocity * mass;
    }
    (moment.sum() / kanto.mass, momentum.sum() / kanto.mass)
}

/// The lanterns' centres, outside a tick.
pub(super) fn centres(rig: &Rig, state: &State, places: &[Places]) -> impl Iterator<Item = Centres> {
    rig.columns.iter().zip(&state.lanterns).map(|(hooks, lanterns)| {
        let centre = lanterns.centre(&rig.scenario.rig.lantern, places[hooks.crossbars].along(hooks.offset));
        Centres { position: centre.value, velocity: centre.rate }
    })
}

pub fn totals(rig: &Rig, state: &State, places: &[Places]) -> Totals {
    let kanto = state.kanto(rig);
    let (mut momentum, mut twice_kinetic, mut raised) = (Vectors::ZERO, Lanes::default(), Lanes::default());
    for (pieces, Places { point, arm, .. }) in kanto.piece_groups.iter().zip(places) {
        momentum += point.rate * pieces.mass;
        raised += point.value.y * pieces.mass;
        twice_kinetic += pieces.point_mass * point.rate.length_squared();
        twice_kinetic += pieces.rotary_inertia * arm.rate.length_squared();
    }
    for (hooks, Centres { position, velocity }) in rig.columns.iter().zip(centres(rig, state, places)) {
        let mass = hooks.present * rig.scenario.rig.lantern.mass;
        momentum += velocity * mass;
        raised += position.y * mass;
        twice_kinetic += mass * velocity.length_squared();
    }
    Totals {
        momentum: momentum.sum(),
        kinetic: 0.5 * twice_kinetic.sum() + kanto.pole.kinetic_energy(&state.pole),
        potential: kanto.pole.elastic_energy(&state.pole) + rig.scenario.gravity * raised.sum(),
    }
}
