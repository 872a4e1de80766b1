//! The ground under the bamboo and the crossbars' ends.

use glam::DVec3;

use super::cushion::{Cushion, Dent};
use super::event::{Event, Part};
use super::hold::Hold;
use super::kanto::Kanto;
use super::math::lanes::LANES;
use super::pole::newmark::Newmark;
use super::pole::place::{Loads, Place, Places};

/// For one site's share of the kantō.
const GROUND: Cushion = Cushion {
    part: Part::Ground,
    frequency: 15.0 * std::f64::consts::TAU,
    damping_ratio: 0.6,
    friction: 0.6,
    creep_speed: 0.02,
};

/// Adds the ground's push on whatever is low enough to feel it. Says whether anything is.
pub fn support(
    kanto: &Kanto,
    hold: Option<Hold>,
    (places, loads): (&[Places], &mut [Loads]),
    newmark: &Newmark,
    events: &mut Vec<Event>,
) -> bool {
    let (mass, mut pushes) = (kanto.mass / kanto.sites.len() as f64, false);
    for (group, (pieces, Places { point, arm, .. })) in kanto.pieces_abreast.iter().zip(places).enumerate() {
        if !(pieces.radius + pieces.half_length * arm.value.y.abs() - point.value.y).any_positive() {
            continue;
        }
        for site in (LANES * group..kanto.sites.len()).take(LANES) {
            // The piece being fitted is longer than the hand is high: a helper has it, clear of the ground.
            if hold.is_some_and(|hold| kanto.sites[site].distance <= hold.grip.value) {
                continue;
            }
            let (place, piece) = (Place::among(places, site), &kanto.pieces[site]);
            let half = piece.crossbar_length / 2.0;
            let offsets: &[f64] = if half > 0.0 { &[0.0, -half, half] } else { &[0.0] };
            for &offset in offsets {
                let dent = Dent {
                    offset,
                    depth: piece.radius - place.along(offset).value.y,
                    normal: DVec3::Y,
                    mass,
                };
                if let Some(load) = GROUND.push(&place, dent, newmark, events) {
                    load.add_to(loads, site);
                    pushes = true;
                }
            }
        }
    }
    pushes
}
