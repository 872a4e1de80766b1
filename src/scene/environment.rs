//! The environment of the player's kantō: the venue, the weather, the other poles and the people near by.

use glam::Vec3;

use super::Venue;
use super::people::Person;
use crate::snapshot::{CrowdMood, StreetSnapshot};

#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// `None` on a test stand, which has sky all round.
    pub venue: Option<Venue>,
    pub time: f64,
    /// m/s.
    pub wind: Vec3,
    pub steady_flames: bool,
    pub crowd: CrowdMood,
    /// The middle of the player's lanterns, which the crowd watches.
    pub own_lanterns: Vec3,
    /// The point that holds the player's pole.
    pub own_support: Vec3,
    pub street: StreetSnapshot,
    /// The team, the judges and the band.
    pub people: Vec<Person>,
}

impl Environment {
    pub(crate) fn is_day(&self) -> bool {
        self.venue == Some(Venue::Ground)
    }

    pub(super) fn clear(&mut self) {
        self.venue = None;
        self.street.poles.clear();
        self.people.clear();
    }
}
