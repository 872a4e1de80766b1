//! How the support moves: a quick, short reach, then steps; and up or down between techniques.
//!
//! The limits are estimates for an adult. Lengths scale with the bearer, and speeds with the root of that.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::following::Following;
use crate::sim::body::Carry;
use crate::sim::math::jet::Jet;
use crate::sim::rig::Rig;
use crate::sim::surroundings::Spot;
use crate::sim::technique::{Blend, Technique};

/// Of the support, m/s².
pub const MAX_ACCELERATION: f64 = 3.0;
/// m/s.
pub const MAX_SPEED: f64 = 1.5;
/// What the legs can give the whole body, m/s².
const STEPPING_ACCELERATION: f64 = 2.2;
/// The legs give all of that once this share of the reach is used.
const STEPPING_REACH: f64 = 0.5;
/// The support slows so as not to run out of reach within this many seconds.
const REACH_WARNING: f64 = 0.12;
/// Under `direct`, how long he takes to reach the speed that he is led at, s.
const WALKING_LAG: f64 = 0.25;
/// The rate of each of the three lags that blend techniques, 1/s. A change takes about two seconds.
const BLEND_RATE: f64 = 2.8;

/// The support stops this far short of the venue's edge, which leaves room for his feet, m.
const EDGE_MARGIN: f64 = 0.7;
/// He slows so as not to reach that within this many seconds.
const EDGE_WARNING: f64 = 1.0;

/// How far he can go.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// The venue's +x.
    across: DVec2,
    /// Across the venue and along it, from his mark: the least, and the most.
    edges: [DVec2; 2],
}

impl Room {
    pub fn new(rig: &Rig, spot: &Spot) -> Self {
        let (half, aside) = (rig.scenario.venue().half_size() - EDGE_MARGIN, DVec2::X * spot.mark.x);
        Self { across: spot.own_from_street().x_axis.xz(), edges: [-half - aside, half - aside] }
    }

    /// As much of a velocity as does not run him into an edge.
    fn allow(self, position: DVec2, velocity: DVec2) -> DVec2 {
        let in_venue = |vector: DVec2| DVec2::new(self.across.dot(vector), self.across.perp_dot(vector));
        let [least, most] = self.edges.map(|edge| (edge - in_venue(position)) / EDGE_WARNING);
        velocity + self.across.rotate(in_venue(velocity).max(least).min(most) - in_venue(velocity))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carriage {
    /// The bearer's height over an adult's.
    pub scale: f64,
    /// Horizontal.
    pub support: Jet<DVec2>,
    /// Where the support would be with no reach.
    pub stance: DVec2,
    stance_velocity: DVec2,
    /// Three lags in a row keep the height's acceleration continuous, so the pole gets no kick.
    blends: [Blend; 3],
    /// Under `direct`.
    following: Option<Following>,
}

impl Carriage {
    pub fn new(scale: f64, technique: Technique, direct: bool) -> Self {
        Self {
            scale,
            support: Jet::default(),
            stance: DVec2::ZERO,
            stance_velocity: DVec2::ZERO,
            blends: [Blend::only(technique); 3],
            following: direct.then(|| Following::new(technique.height() * scale)),
        }
    }

    pub fn blend(&self) -> Blend {
        self.blends[2]
    }

    pub fn max_speed(&self) -> f64 {
        MAX_SPEED * self.scale.sqrt()
    }

    pub fn support(&self) -> Jet<DVec3> {
        let [first, second, third] = self.blends.map(|blend| blend.mix(Technique::height) * self.scale);
        let height = Jet {
            value: third,
            rate: BLEND_RATE * (second - third),
            acceleration: BLEND_RATE * BLEND_RATE * (first - 2.0 * second + third),
        };
        let height = self.following.map_or(height, |following| following.height);
        Jet::<DVec3>::from_parts(self.support.map(|at| at.x), height, self.support.map(|at| at.y))
    }

    pub fn carry(&self, relaxed: f64) -> Carry {
        Carry {
            scale: self.scale,
            blend: self.blend(),
            support: self.support().value,
            stance: self.within_reach(),
            stance_velocity: self.stance_velocity,
            relaxed,
        }
    }

    fn reach(&self) -> f64 {
        self.blend().mix(Technique::reach) * self.scale
    }

    /// The stance, drawn after the support if that is out of reach: an arm does not stretch.
    fn within_reach(&self) -> DVec2 {
        self.support.value - (self.support.value - self.stance).clamp_length_max(self.reach())
    }

    pub fn blend_toward(&mut self, technique: Technique, dt: f64) {
        let mut leader = Blend::only(technique);
        for blend in &mut self.blends {
            let before = *blend;
            blend.0 = std::array::from_fn(|k| before.0[k] + (leader.0[k] - before.0[k]) * BLEND_RATE * dt);
            leader = before;
        }
    }

    fn step(&mut self, acceleration: DVec2, dt: f64) {
        self.stance_velocity += acceleration.clamp_length_max(STEPPING_ACCELERATION) * dt;
        self.stance += self.stance_velocity * dt;
    }

    /// Under `direct`, follows the hand and walks along `push`. Says whether it is under `direct`.
    pub fn follow(&mut self, hand: Option<DVec3>, push: DVec2, room: Room, dt: f64) -> bool {
        let Some(mut following) = self.following else { return false };
        // With the hand lost he stands still, and holds it where it was.
        let lead = hand.map_or(DVec2::ZERO, |hand| {
            following.track(hand);
            following.lead(self.reach())
        });
        let walking = room.allow(self.stance, (push + lead).clamp_length_max(1.0) * self.max_speed());
        self.step((walking - self.stance_velocity) / WALKING_LAG, dt);
        self.support =
            self.support.after(following.pull(self.support, self.stance, self.stance_velocity, dt), dt);
        self.following = Some(following);
        true
    }

    /// Moves the support with as much of `wanted` acceleration as the body allows.
    pub fn advance(&mut self, wanted: DVec2, room: Room, dt: f64) {
        let reach = self.reach();
        let Jet { value: position, rate: velocity, .. } = self.support;
        let reached = position - self.stance;

        let stiffness = STEPPING_ACCELERATION / (STEPPING_REACH * reach);
        let stepping = reached * stiffness + (velocity - self.stance_velocity) * (2.0 * stiffness.sqrt());
        self.step(stepping, dt);

        let outward = reached.normalize_or_zero();
        let mut next = room.allow(position, velocity + wanted * dt);
        let excess = (next - self.stance_velocity).dot(outward) - (reach - reached.length()) / REACH_WARNING;
        next -= outward * excess.max(0.0);
        let acceleration =
            ((next.clamp_length_max(self.max_speed()) - velocity) / dt).clamp_length_max(MAX_ACCELERATION);
        self.support = self.support.after(acceleration, dt);
        self.stance = self.within_reach();
    }
}
