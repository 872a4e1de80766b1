//! The surfaces that a falling pole lands on: the ground, the safety nets round the stands, and the buildings.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::event::{Event, Part};
use super::kanto::Kanto;
use super::math::at_height;
use super::math::lanes::{LANES, Vectors};
use super::penalty::{PenaltyContact, Penetration};
use super::pole::PoleState;
use super::pole::newmark::Newmark;
use super::pole::place::{Load, Loads, Place, Places};
use super::pole::system::System;
use super::surroundings::Spot;
use super::venue::{Venue, WIRE};
use super::wires::SAGGING;

/// For one site's share of the kantō.
const HARD: PenaltyContact = PenaltyContact {
    part: Part::Ground,
    frequency: 15.0 * std::f64::consts::TAU,
    damping_ratio: 0.6,
    friction: 0.6,
    creep_speed: 0.02,
};
/// The front of the stands begins to push a pole back this far behind the wire, m. It gives by less than the rest of
/// the way to the first row.
const FENCE: f64 = 0.3;

/// The surfaces of a venue, as seen from one pole's frame.
#[derive(Clone, Copy, Debug)]
pub struct Surfaces {
    venue: Venue,
    spot: Spot,
    /// The part of the kantō's mass that one point of contact stands for, kg.
    mass: f64,
    newmark: Newmark,
}

impl Surfaces {
    pub fn new(venue: Venue, spot: Spot, kanto: &Kanto, newmark: Newmark) -> Self {
        Self { venue, spot, mass: kanto.mass / kanto.sites.len() as f64, newmark }
    }

    /// Adds their push on the sites and the crossbars' ends. Returns whether they push anywhere.
    ///
    /// Bamboo at or below the distance `grip` is left out: an extension being fitted is longer than the hand is
    /// high, so a helper keeps it clear of the ground.
    pub(crate) fn load_sites(
        &self,
        kanto: &Kanto,
        grip: f64,
        places: &[Places],
        loads: &mut [Loads],
        events: &mut Vec<Event>,
    ) -> bool {
        let (across, mut pushes) = (Vectors::splat(self.spot.own_from_street().x_axis), false);
        for (group, (pieces, Places { point, arm, .. })) in kanto.piece_groups.iter().zip(places).enumerate()
        {
            let is_low =
                (pieces.radius + pieces.half_length * arm.value.y.abs() - point.value.y).any_positive();
            let aside = (point.value.dot(across) + self.spot.mark.x).abs() + pieces.half_length;
            // Only the contest's ground has nets at its ends, and it has only the player's pole.
            if !(is_low || (aside - WIRE.x).any_positive() || self.venue == Venue::Ground) {
                continue;
            }
            for site in (LANES * group..kanto.sites.len()).take(LANES) {
                if kanto.sites[site].distance <= grip {
                    continue;
                }
                let (place, piece) = (Place::among(places, site), &kanto.pieces[site]);
                let half = piece.crossbar_length / 2.0;
                let offsets: &[f64] = if half > 0.0 { &[0.0, -half, half] } else { &[0.0] };
                for &offset in offsets {
                    self.push(&place, offset, piece.radius, events, |load| {
                        load.add_to(loads, site);
                        pushes = true;
                    });
                }
            }
        }
        pushes
    }

    /// Adds their push on the faces of any breaks, which are not sites. The system must have its masses.
    pub(crate) fn load_broken_ends(
        &self,
        kanto: &Kanto,
        pole: &PoleState,
        system: &mut System,
        events: &mut Vec<Event>,
    ) {
        for end in pole.breaks.nodes().flat_map(|node| kanto.pole.broken_ends(pole, node)) {
            let radius = kanto.pole.bamboo.at(end.distance).radius;
            self.push(&end.place, 0.0, radius, events, |load| end.add_load(&load, system));
        }
    }

    /// Calls `add` with the load of each surface that a ball has sunk into. The ball is `offset` along the arm.
    fn push(
        &self,
        place: &Place,
        offset: f64,
        radius: f64,
        events: &mut Vec<Event>,
        mut add: impl FnMut(Load),
    ) {
        let point = self.spot.point_in_street(place.along(offset).value);
        let mut press = |contact: &PenaltyContact, depth: f64, normal: DVec3| {
            let penetration = Penetration { offset, depth, normal, mass: self.mass };
            if let Some(load) =
                (depth > 0.0).then(|| contact.push(place, penetration, &self.newmark, events)).flatten()
            {
                add(load);
            }
        };
        press(&HARD, radius - point.y, DVec3::Y);
        // The stands are a soft box, which pushes a point out through its nearer face: the top or the front.
        let (sag, beyond) = (WIRE.y + radius - point.y, point.xz().abs() - self.venue.wires() - FENCE);
        if sag < beyond.max_element() {
            press(&SAGGING, sag, DVec3::Y);
        } else {
            let inward = -point.xz().signum() * if beyond.x > beyond.y { DVec2::X } else { DVec2::Y };
            press(&SAGGING, beyond.max_element(), self.spot.own_from_street() * at_height(inward, 0.0));
        }
        let inward = self.spot.own_from_street().x_axis * -point.x.signum();
        press(&HARD, point.x.abs() + radius - self.venue.building_line(), inward);
    }
}
