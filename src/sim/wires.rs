//! The safety wire at the front of the stands, which catches a pole that falls toward the crowd.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ball::Ball;
use super::event::{Event, Part};
use super::kanto::Kanto;
use super::math::at_height;
use super::math::lanes::Vectors;
use super::penalty::{PenaltyContact, Penetration};
use super::pole::PoleState;
use super::pole::newmark::Newmark;
use super::pole::place::{Loads, Place, Places};
use super::surroundings::Spot;
use super::venue::{Venue, WIRE};

/// A wire sags, so it is soft. Estimates.
pub(crate) const SAGGING: PenaltyContact = PenaltyContact {
    part: Part::Wire,
    frequency: 14.0,
    damping_ratio: 0.5,
    friction: 0.4,
    creep_speed: 0.05,
};
/// A pole that pushes the wire further than this from its line goes past it, m.
const DEEPEST_SAG: f64 = 1.0;
/// A pole can come this far past the wire's line between two ticks, m. If it is further, it has gone under the wire.
const ONSET_DEPTH: f64 = 0.25;
const RADIUS: f64 = 0.005;
/// The length of wire that a lantern's knock moves weighs about this, kg.
const RECOILING_MASS: f64 = 5.0;

/// A kantō, and where it is.
#[derive(Clone, Copy)]
pub struct KantoAt<'a> {
    pub kanto: &'a Kanto,
    pub pole: &'a PoleState,
    pub places: &'a [Places],
}

/// One straight wire, in the pole's frame.
#[derive(Clone, Copy, Debug)]
pub struct Wire {
    through: DVec3,
    /// A unit vector. Crossed with a pole that leans out over the wire, it points back up and in.
    along: DVec3,
}

impl Wire {
    /// Those that something within `reach` of these places could touch: one at a side, and one at an end.
    pub(crate) fn near(places: &[Places], venue: Venue, spot: &Spot, reach: f64) -> [Option<Self>; 2] {
        let (own_from_street, distances) = (spot.own_from_street(), venue.wires());
        [0, 1].map(|axis| {
            let distance = Some(distances[axis]).filter(|distance| distance.is_finite())?;
            let (direction, mark) = (own_from_street * at_height(DVec2::AXES[axis], 0.0), spot.mark[axis]);
            let mut positions =
                places.iter().map(|places| places.point.value.dot(Vectors::splat(direction)) + mark);
            let side = positions.find(|at| (at.abs() + (reach - distance)).any_positive())?.sum().signum();
            Some(Self {
                through: at_height(direction.xz() * (side * distance - mark), WIRE.y),
                along: (direction * side).cross(DVec3::Y),
            })
        })
    }

    /// From a point to the nearest of the wire's.
    fn gap(&self, point: DVec3) -> DVec3 {
        (self.through - point).reject_from_normalized(self.along)
    }

    /// Its nearest point to a lantern, as something to collide with.
    pub(crate) fn beside(&self, lantern: &Ball) -> Ball {
        let position = lantern.position + self.gap(lantern.position);
        Ball { position, velocity: DVec3::ZERO, radius: RADIUS, mass: RECOILING_MASS }
    }

    /// Adds its push on each piece of the bamboo, at the piece's nearest site. `is_touched` says whether the pole lay
    /// on it in the last tick, and is left saying whether it does now.
    pub fn load(
        &self,
        KantoAt { kanto, pole, places }: KantoAt,
        is_touched: &mut bool,
        loads: &mut [Loads],
        newmark: &Newmark,
        events: &mut Vec<Event>,
    ) {
        let gap = |site: usize| self.gap(Place::among(places, site).point.value);
        let deepest = if std::mem::take(is_touched) { DEEPEST_SAG } else { ONSET_DEPTH };
        for [bottom, top] in kanto.pole.pieces(pole) {
            let is_on_piece = |distance: f64| (bottom..=top).contains(&distance);
            let sites = kanto.bamboo_sites().filter(|&site| is_on_piece(kanto.sites[site].distance));
            let Some(site) = sites.min_by(|&a, &b| gap(a).length().total_cmp(&gap(b).length())) else {
                continue;
            };
            let place = Place::among(places, site);
            let crossing = place.tangent.value.reject_from_normalized(self.along);
            let offset = gap(site).dot(crossing) / crossing.length_squared();
            let normal = self.along.cross(crossing).normalize_or_zero();
            let depth = kanto.pieces[site].radius + gap(site).dot(normal);
            if !(is_on_piece(kanto.sites[site].distance + offset) && (0.0..deepest).contains(&depth)) {
                continue;
            }
            *is_touched = true;
            let mass = kanto.mass * (top - bottom) / kanto.pole.bamboo.length();
            if let Some(load) =
                SAGGING.push(&place, Penetration { offset, depth, normal, mass }, newmark, events)
            {
                load.add_to(loads, site);
            }
        }
    }
}
