//! The safety wires, which catch a pole that falls toward the crowd.

use glam::DVec3;

use super::ball::Ball;
use super::cushion::{Cushion, Dent};
use super::event::{Event, Part};
use super::kanto::Kanto;
use super::math::lanes::Vectors;
use super::pole::newmark::Newmark;
use super::pole::place::{Loads, Place, Places};
use super::surroundings::Spot;
use super::venue::WIRE;

/// For a whole kantō. A wire sags, so it is soft. Estimates.
const SAGGING: Cushion =
    Cushion { part: Part::Wire, frequency: 14.0, damping_ratio: 0.5, friction: 0.4, creep_speed: 0.05 };
/// A pole further than this past the wire's line has gone under it, and not into it, m.
const DEEPEST_SAG: f64 = 1.0;
const RADIUS: f64 = 0.005;
/// The length of wire that a lantern's knock moves weighs about this, kg.
const RECOILING_MASS: f64 = 5.0;

/// The wire that a kantō leans toward, in the pole's frame.
#[derive(Clone, Copy, Debug)]
pub struct Wire {
    through: DVec3,
    /// A unit vector. Crossed with a pole that leans out over the wire, it points back up and in.
    along: DVec3,
}

impl Wire {
    /// `None` unless something within `reach` of these places could touch one.
    pub fn near(places: &[Places], spot: &Spot, reach: f64) -> Option<Self> {
        let street = spot.own_from_street();
        let mut across =
            places.iter().map(|places| places.point.value.dot(Vectors::splat(street.x_axis)) + spot.mark.x);
        let side = across.find(|x| (x.abs() + (reach - WIRE.x)).any_positive())?.sum().signum();
        Some(Self {
            through: street * DVec3::new(side * WIRE.x - spot.mark.x, WIRE.y, 0.0),
            along: street.z_axis * side,
        })
    }

    /// From a point to the nearest of the wire's.
    fn gap(&self, point: DVec3) -> DVec3 {
        (self.through - point).reject_from_normalized(self.along)
    }

    /// Its nearest point to a lantern, as something to collide with.
    pub fn beside(&self, lantern: &Ball) -> Ball {
        let position = lantern.position + self.gap(lantern.position);
        Ball { position, velocity: DVec3::ZERO, radius: RADIUS, mass: RECOILING_MASS }
    }

    /// Adds its push on the bamboo, at the sample of it that is nearest. Says whether it pushes.
    pub fn support(
        &self,
        kanto: &Kanto,
        (places, loads): (&[Places], &mut [Loads]),
        newmark: &Newmark,
        events: &mut Vec<Event>,
    ) -> bool {
        let gap = |site: usize| self.gap(Place::among(places, site).point.value);
        let nearest = kanto.bamboo_sites().min_by(|&a, &b| gap(a).length().total_cmp(&gap(b).length()));
        let Some(site) = nearest else { return false };
        let place = Place::among(places, site);
        let crossing = place.tangent.value.reject_from_normalized(self.along);
        let offset = gap(site).dot(crossing) / crossing.length_squared();
        let normal = self.along.cross(crossing).normalize_or_zero();
        let (depth, bamboo) = (kanto.pieces[site].radius + gap(site).dot(normal), &kanto.pole.bamboo);
        let on_bamboo = (bamboo.butt..=bamboo.tip).contains(&(kanto.sites[site].distance + offset));
        if !(on_bamboo && depth < DEEPEST_SAG) {
            return false;
        }
        let dent = Dent { offset, depth, normal, mass: kanto.mass };
        SAGGING.push(&place, dent, newmark, events).inspect(|load| load.add_to(loads, site)).is_some()
    }
}
