//! The ground under the bamboo and the crossbars' ends: a spring, a damper and Coulomb friction.

use glam::{DMat3, DVec3};

use super::contact::QUIET_SPEED;
use super::event::{Event, Part};
use super::hold::Hold;
use super::kanto::{Kanto, Piece};
use super::math::lanes::LANES;
use super::pole::newmark::Newmark;
use super::pole::place::{Load, Loads, Place, Places};

/// The natural frequency of a point's share of the kantō on the ground, Hz.
const HERTZ: f64 = 15.0;
const DAMPING_RATIO: f64 = 0.6;
const FRICTION: f64 = 0.6;
/// Below this speed friction turns viscous, m/s. A sharp reversal at rest could not be solved for.
const CREEP_SPEED: f64 = 0.02;

/// Adds the ground's push on whatever is low enough to feel it.
pub fn support(
    kanto: &Kanto,
    hold: Option<Hold>,
    (places, loads): (&[Places], &mut [Loads]),
    newmark: &Newmark,
    events: &mut Vec<Event>,
) {
    let share = kanto.mass / kanto.sites.len() as f64;
    for (group, (pieces, Places { point, arm, .. })) in kanto.pieces_abreast.iter().zip(places).enumerate() {
        if !(pieces.radius + pieces.half_length * arm.value.y.abs() - point.value.y).any_positive() {
            continue;
        }
        for site in (LANES * group..kanto.sites.len()).take(LANES) {
            // The piece being fitted is longer than the hand is high: a helper has it, clear of the ground.
            if hold.is_none_or(|hold| kanto.sites[site].distance > hold.grip.value) {
                let add = |load: Load| load.add_to(loads, site);
                support_piece(&Place::among(places, site), &kanto.pieces[site], share, newmark, add, events);
            }
        }
    }
}

/// The piece stands for `mass` of the kantō.
fn support_piece(
    place: &Place,
    piece: &Piece,
    mass: f64,
    newmark: &Newmark,
    mut add: impl FnMut(Load),
    events: &mut Vec<Event>,
) {
    let half = piece.crossbar_length / 2.0;
    let offsets: &[f64] = if half > 0.0 { &[0.0, -half, half] } else { &[0.0] };
    let frequency = std::f64::consts::TAU * HERTZ;
    let (stiffness, damping) = (mass * frequency * frequency, mass * 2.0 * DAMPING_RATIO * frequency);
    for &offset in offsets {
        let point = place.along(offset);
        let (depth, speed) = (piece.radius - point.value.y, -point.rate.y);
        let push = stiffness * depth + damping * speed;
        if depth <= 0.0 || push <= 0.0 {
            continue;
        }
        let slip = point.rate.with_y(0.0);
        let drag = FRICTION * push / slip.length().max(CREEP_SPEED);
        let (sideways, upward) =
            (newmark.apparent_mass(0.0, drag), newmark.apparent_mass(stiffness, damping));
        add(Load::at(
            offset,
            DVec3::Y * push - slip * drag,
            DMat3::from_diagonal(DVec3::new(sideways, upward, sideways)),
        ));
        let just_landed = depth < speed * newmark.dt;
        if just_landed && speed > QUIET_SPEED {
            let parts = [Part::Pole, Part::Ground];
            events.push(Event::Contact { parts, position: point.value, impulse: mass * speed, speed });
        }
    }
}
