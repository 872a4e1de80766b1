//! The bearers who are not steering the pole, and the rival team.

use glam::{DVec2, DVec3};

use super::Snapshot;
use crate::sim::body::{self, Carry, Footprint, Skeleton};
use crate::sim::team::Duty;
use crate::sim::technique::{Blend, Technique};

/// Far smaller than a skeleton, which [`Self::skeleton`] solves on demand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Teammate {
    /// His place in the team, from 0.
    pub number: usize,
    pub duty: Duty,
    /// As in [`Carry`].
    pub stance: DVec2,
    pub velocity: DVec2,
    pub heading: f64,
    /// From 0, with his arms down, to 1, with his right hand at `hand`.
    pub reach: f64,
    pub hand: DVec3,
    /// Whether that hand is overhead, as it is on the fork. Otherwise it is a fist at the height of his sash.
    pub reaches_up: bool,
    pub feet: [Footprint; 2],
    /// Of his most tired muscles, from 1 (fresh) to 0 (spent).
    pub stamina: f64,
    /// The spare extensions that he carries.
    pub pieces: usize,
}

impl Teammate {
    /// `scale` is [`super::Dimensions::bearer_scale`].
    pub fn skeleton(&self, scale: f64) -> Skeleton {
        let carry = Carry {
            scale,
            blend: Blend::only(if self.reaches_up { Technique::Hand } else { Technique::Nagashi }),
            support: self.hand,
            stance: self.stance,
            stance_velocity: self.velocity,
            relaxed: 1.0 - self.reach,
            heading: self.heading,
        };
        body::skeleton(&carry, self.feet)
    }
}

/// Two bearers hold the pole. The one who is not steering is the teammate whose duty is [`Duty::Sharing`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HandOver {
    /// From 0 to 1. The giver steers until 0.5, and the receiver from then on.
    pub progress: f64,
    /// The part of the support's force that comes from the one who is not steering, N.
    pub partners_force: DVec3,
}

/// The team in the white circle. It has the same dimensions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rival {
    pub town: usize,
    /// From the middle of its own circle.
    pub snapshot: Snapshot,
    /// Once the bout is decided, whether each judge's flag is red.
    pub flags: Option<[bool; 7]>,
}
