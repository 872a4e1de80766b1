//! How the bearer moves the seat: a short reach from his body, which walks after it.
//!
//! His body is a point mass m at a height h. The seat is at a height s, and pushes the pole up with N and sideways
//! with F. With W his weight and T any torque that he puts on the pole, the moments about the ground balance at the
//! centre of pressure (the zero-moment point)
//!
//! ```text
//! p = (W x_body + N x_seat − F s − T − m h a) / (W + N)
//! ```
//!
//! where a is his body's acceleration. Feet can only push, so p must stay inside their outline. That limits a, and
//! when the pole pushes hard enough it sets a, and carries him along until he has stepped.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::hand_tracking::HandTracking;
use super::limits::Limits;
use crate::sim::body::{BaseOfSupport, anatomy, body_centre};
use crate::sim::hold::Reaction;
use crate::sim::math::jet::Jet;
use crate::sim::math::{shortest_turn, turn_left};
use crate::sim::rig::Rig;
use crate::sim::surroundings::Spot;
use crate::sim::technique::{Blend, Technique};

/// The most that he will give the seat, m/s².
pub const MAX_ACCELERATION: f64 = 3.0;
/// The most that his legs will give his body, m/s².
const STEPPING_ACCELERATION: f64 = 2.2;
/// He asks that of them once this share of the reach is used.
const STEPPING_REACH: f64 = 0.5;
/// The seat slows so as not to run out of reach within this many seconds.
const REACH_WARNING: f64 = 0.12;
/// The share of his mass that moves with the seat.
const LIMB_SHARE: f64 = 0.12;
/// Under `direct`, how long he takes to reach the speed that he is led at, s.
const WALKING_LAG: f64 = 0.25;
/// How long he takes to feel where his feet should be, s.
const BRACING_LAG: f64 = 0.2;
/// The rate of each of the three lags that blend techniques, 1/s. One blend takes about two seconds.
const BLEND_RATE: f64 = 2.8;
/// After a hand-over he turns to the front at up to this rate, rad/s. He eases into his own posture at this, 1/s.
const TURNING_RATE: f64 = 1.3;
const SETTLING_RATE: f64 = 2.5;
/// He turns after a falling pole at up to this rate, rad/s.
const LUNGING_RATE: f64 = 3.0;
/// A floor under W + N, in N, which keeps p finite without gravity.
const LEAST_WEIGHT: f64 = 1e-3;

/// The seat stops this far short of the venue's edge, which leaves room for his feet, m.
const EDGE_MARGIN: f64 = 0.7;
/// He slows so as not to reach that within this many seconds.
const EDGE_WARNING: f64 = 1.0;

/// How far he can go.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The venue's +x.
    across: DVec2,
    /// Across the venue and along it, from his mark: the least, and the most.
    edges: [DVec2; 2],
}

impl Bounds {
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

/// All that limits his motion in one tick.
#[derive(Clone, Copy)]
pub struct Constraints<'a> {
    pub limits: &'a Limits,
    pub feet: &'a BaseOfSupport,
    /// What the seat did to the pole in the last tick.
    pub reaction: Reaction,
    pub bounds: Bounds,
    /// m/s².
    pub gravity: f64,
    pub dt: f64,
}

/// Horizontal vectors are (x, z).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// The bearer's height over an adult's.
    pub scale: f64,
    /// Where he means the seat to be. The limb gives a little from there.
    pub seat: Jet<DVec2>,
    /// His body's place, measured where the seat would be with no reach.
    pub stance: Jet<DVec2>,
    pub centre_of_pressure: DVec2,
    /// From the centre of pressure that he wanted to the edge of his feet, m. While it is negative the real one is
    /// on that edge, and his body does not move as he wants.
    pub margin: f64,
    /// How far he wants his feet from their usual place under him, m.
    pub brace: DVec2,
    /// How far he is turned to the left from −z, rad. He turns back after taking the pole from the side.
    pub heading: f64,
    /// How far the seat is below its technique's height, m. He takes a pole at whatever height it is offered.
    lowered: f64,
    /// Three lags in a row keep the height's acceleration continuous, so the pole gets no kick.
    blends: [Blend; 3],
    /// Under `direct`.
    tracking: Option<HandTracking>,
}

impl Motion {
    pub fn new(scale: f64, technique: Technique, direct: bool) -> Self {
        Self {
            scale,
            seat: Jet::default(),
            stance: Jet::default(),
            centre_of_pressure: DVec2::ZERO,
            margin: 0.0,
            brace: DVec2::ZERO,
            heading: 0.0,
            lowered: 0.0,
            blends: [Blend::only(technique); 3],
            tracking: direct.then(|| HandTracking::new(technique.height() * scale)),
        }
    }

    /// A receiver's motion as he takes hold of a pole that `self` is carrying at `point`. `stance` is his own, and
    /// he is under `direct` or not.
    #[must_use]
    pub(crate) fn received(&self, point: Jet<DVec3>, stance: Jet<DVec2>, heading: f64, direct: bool) -> Self {
        let turned = Self { heading, brace: DVec2::ZERO, ..*self };
        if direct && self.tracking.is_some() {
            // One tracked hand moves both bearers, and is measured from the stance.
            return turned;
        }
        let lowered = self.blend().mix(Technique::height) * self.scale - point.value.y;
        let seat = Jet { acceleration: DVec2::ZERO, ..point.map(|part| part.xz()) };
        Self { seat, stance, lowered, tracking: direct.then(|| HandTracking::new(point.value.y)), ..turned }
    }

    /// Turns to `heading`, or else to the front, and brings the seat to its usual height.
    pub(crate) fn settle(&mut self, heading: Option<f64>, dt: f64) {
        if self.heading != 0.0 || self.lowered != 0.0 || heading.is_some() {
            // The constant terms bring each to exactly its goal.
            let turn = heading.map_or(-self.heading, |heading| shortest_turn(heading - self.heading));
            let fastest = if heading.is_some() { LUNGING_RATE } else { TURNING_RATE };
            let step = (SETTLING_RATE * turn.abs() + 0.05).min(fastest) * dt;
            self.heading += turn.clamp(-step, step);
            let step = (SETTLING_RATE * self.lowered.abs() + 0.002) * dt;
            self.lowered -= self.lowered.clamp(-step, step);
        }
    }

    /// Finds his footing at rest under a `load`, in N.
    pub(crate) fn stand(&mut self, feet: &BaseOfSupport, load: f64, gravity: f64) {
        let weight = self.mass() * gravity;
        let under_both =
            body_centre(self.blend()).xz() * (self.scale * weight / (weight + load).max(LEAST_WEIGHT));
        (self.centre_of_pressure, self.margin) = feet.nearest(under_both);
    }

    /// kg.
    fn mass(&self) -> f64 {
        anatomy::MASS * self.scale * self.scale * self.scale
    }

    pub(crate) fn blend(&self) -> Blend {
        self.blends[2]
    }

    /// Where he means the seat to be, with its height.
    pub fn path(&self) -> Jet<DVec3> {
        let [first, second, third] = self.blends.map(|blend| blend.mix(Technique::height) * self.scale);
        let height = Jet {
            value: third - self.lowered,
            rate: BLEND_RATE * (second - third),
            acceleration: BLEND_RATE * BLEND_RATE * (first - 2.0 * second + third),
        };
        let height = self.tracking.map_or(height, |tracking| tracking.height);
        Jet::<DVec3>::from_parts(self.seat.map(|at| at.x), height, self.seat.map(|at| at.y))
    }

    pub(crate) fn blend_toward(&mut self, technique: Technique, dt: f64) {
        let mut leader = Blend::only(technique);
        for blend in &mut self.blends {
            let before = *blend;
            blend.0 = std::array::from_fn(|k| before.0[k] + (leader.0[k] - before.0[k]) * BLEND_RATE * dt);
            leader = before;
        }
    }

    /// Under `direct`, follows the tracked hand and walks along `push`. Returns whether it is under `direct`.
    pub fn follow(&mut self, hand: Option<DVec3>, push: DVec2, within: Constraints) -> bool {
        let Some(mut tracking) = self.tracking else { return false };
        // With the hand lost he stands still, and holds it where it was.
        let lead = hand.map_or(DVec2::ZERO, |hand| {
            tracking.track(hand);
            tracking.lead()
        });
        let heading = (push + lead).clamp_length_max(1.0);
        let walking = within.bounds.allow(self.stance.value, heading * within.limits.top_speed(heading));
        self.walk((walking - self.stance.rate) / WALKING_LAG, within);
        self.seat = self.seat.after(tracking.pull(self.seat, self.stance, within.dt), within.dt);
        self.tracking = Some(tracking);
        true
    }

    /// Moves the seat with as much of the `wanted` acceleration as his body allows.
    pub fn advance(&mut self, wanted: DVec2, within: Constraints) {
        let Constraints { limits, reaction, bounds, dt, .. } = within;
        let reached = self.seat - self.stance;

        // His body follows the seat, as on a critically damped spring.
        let stiffness = STEPPING_ACCELERATION / (STEPPING_REACH * limits.reach);
        self.walk(reached.value * stiffness + reached.rate * (2.0 * stiffness.sqrt()), within);

        // The limb must accelerate itself and also push the pole, and its force is limited.
        let wanted = (bounds.allow(self.seat.value, self.seat.rate + wanted * dt) - self.seat.rate) / dt;
        let (limb, push) = (LIMB_SHARE * self.mass(), reaction.force.xz());
        let force =
            (wanted.clamp_length_max(MAX_ACCELERATION) * limb + push).clamp_length_max(limits.strength);
        let mut next = self.seat.rate + (force - push) * (dt / limb);

        // Toward the end of its reach the limb stiffens, and the seat can only go with his body.
        let (outward, spare) = (reached.value.normalize_or_zero(), limits.reach - reached.value.length());
        next -= outward * ((next - self.stance.rate).dot(outward) - spare / REACH_WARNING).max(0.0);
        self.seat = self.seat.after((next - self.seat.rate) / dt, dt);
    }

    /// Moves his body with as much of the `wanted` acceleration as his gait and his footing allow.
    fn walk(&mut self, wanted: DVec2, within: Constraints) {
        let Constraints { limits, feet, reaction, gravity, dt, .. } = within;
        let next = self.stance.rate + wanted.clamp_length_max(STEPPING_ACCELERATION) * dt;
        let within_gait = (next / limits.speed_share(next).max(1.0) - self.stance.rate) / dt;
        let wanted = within_gait.clamp_length_max(STEPPING_ACCELERATION);

        // The balance of moments at the top of this file, with places measured from the stance.
        let (mass, centre) = (self.mass(), body_centre(self.blend()) * self.scale);
        let (weight, load) = (mass * gravity, reaction.force.y.max(0.0));
        let total = (weight + load).max(LEAST_WEIGHT);
        let usual = turn_left(centre.xz(), self.heading) * (weight / total);
        let moment = (self.seat.value - self.stance.value) * load
            - reaction.force.xz() * self.path().value.y
            - reaction.torque
            - wanted * (mass * centre.y);
        let needed = self.stance.value + usual + moment / total;

        (self.centre_of_pressure, self.margin) = feet.nearest(needed);
        let forced = (needed - self.centre_of_pressure) * (total / (mass * centre.y));
        self.stance = self.stance.after(wanted + forced, dt);
        self.brace += ((moment / total).clamp_length_max(limits.brace) - self.brace) * (dt / BRACING_LAG);
    }
}
