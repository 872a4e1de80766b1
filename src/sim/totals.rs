//! Sums over the whole kantō. `places` are always those of its sites, in order.

use glam::DVec3;

use super::math::jet::Jet;
use super::pole::place::Place;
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

fn lanterns(rig: &Rig, state: &State, places: &[Place]) -> impl Iterator<Item = Jet<DVec3>> {
    let design = &rig.scenario.rig.lantern;
    let hung = state.lanterns.iter().zip(&rig.hooks);
    hung.map(|(lantern, hook)| lantern.centre(design, places[hook.crossbar].along(hook.offset)))
}

pub fn centre_of_mass(rig: &Rig, state: &State, places: &[Place]) -> Jet<DVec3> {
    let kanto = rig.kanto(state.extensions);
    let pieces = kanto.pieces.iter().zip(places).map(|(piece, place)| place.point * piece.mass);
    let lanterns = lanterns(rig, state, places).map(|centre| centre * rig.scenario.rig.lantern.mass);
    pieces.chain(lanterns).fold(Jet::default(), |sum, moment| sum + moment) * (1.0 / kanto.mass)
}

pub fn totals(rig: &Rig, state: &State, places: &[Place]) -> Totals {
    let kanto = rig.kanto(state.extensions);
    let centre = centre_of_mass(rig, state, places);
    let pieces = kanto.pieces.iter().zip(places).map(|(piece, place)| {
        piece.point_mass * place.point.rate.length_squared()
            + piece.rotary_inertia() * place.arm.rate.length_squared()
    });
    let lanterns = lanterns(rig, state, places)
        .map(|centre| rig.scenario.rig.lantern.mass * centre.rate.length_squared());
    Totals {
        momentum: centre.rate * kanto.mass,
        kinetic: 0.5 * pieces.chain(lanterns).sum::<f64>() + kanto.pole.kinetic_energy(&state.pole),
        potential: kanto.pole.elastic_energy(&state.pole)
            + kanto.mass * rig.scenario.gravity * centre.value.y,
    }
}
