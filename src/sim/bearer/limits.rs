//! What a bearer can do in each technique. Every number here is an estimate: no real bearer has been measured.
//!
//! The table is for an adult. For a smaller bearer, lengths scale with his height, speeds with the root of his
//! height, and forces with his mass.

use glam::DVec2;

use crate::sim::technique::{Blend, Prop, Technique};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The seat's height above the ground, m.
    pub height: f64,
    /// How far he can move the seat horizontally from his body, m.
    pub reach: f64,
    /// His top walking speeds: forward, back, to the left and to the right, m/s.
    pub speeds: [f64; 4],
    /// How far he can set his feet from under his body, to brace against a push, m.
    pub brace: f64,
    /// The most sideways force that the limb under the seat can make, N.
    pub strength: f64,
    /// The limb's stiffness, sideways and vertically, N/m.
    pub stiffness: DVec2,
    /// The butt slides when the sideways force passes `friction` × the load + `grip`, in N.
    pub friction: f64,
    pub grip: f64,
    /// How far the butt can slide before it is off the seat, m.
    pub seat_radius: f64,
    /// The most torque that he can put on the pole, N·m.
    pub torque: f64,
    /// A factor on the error with which he sees the pole.
    pub blur: f64,
    /// The greatest load that the posture can carry for a moment, N. It sets how fast he tires.
    pub capacity: f64,
    /// How far the seat has sunk when he is spent, m.
    pub sag: f64,
}

/// Gripped low in one fist, with the knees bent.
const NAGASHI: Limits = Limits {
    height: 1.1,
    reach: 0.30,
    speeds: [1.15, 1.0, 1.0, 1.0],
    brace: 0.15,
    strength: 150.0,
    stiffness: DVec2::new(4_000.0, 10_000.0),
    friction: 0.6,
    grip: 400.0,
    seat_radius: 0.05,
    torque: 25.0,
    blur: 1.0,
    capacity: 1_100.0,
    sag: 0.12,
};

/// A cupped palm on a long, springy arm. The high seat gives a sideways force much leverage on his feet.
const HAND: Limits = Limits {
    height: 1.9,
    reach: 0.35,
    speeds: [1.35, 1.2, 1.2, 1.2],
    brace: 0.08,
    strength: 110.0,
    stiffness: DVec2::new(2_500.0, 8_000.0),
    friction: 0.5,
    grip: 0.0,
    seat_radius: 0.04,
    torque: 0.0,
    blur: 1.0,
    capacity: 1_050.0,
    sag: 0.14,
};

/// He looks straight up the pole, but a headband holds the butt poorly and a neck takes little sideways force.
const FOREHEAD: Limits = Limits {
    height: 1.7,
    reach: 0.15,
    speeds: [1.1, 1.0, 1.0, 1.0],
    brace: 0.10,
    strength: 80.0,
    stiffness: DVec2::new(2_000.0, 25_000.0),
    friction: 0.2,
    grip: 0.0,
    seat_radius: 0.03,
    torque: 0.0,
    blur: 0.7,
    capacity: 1_200.0,
    sag: 0.07,
};

/// Upright, with the load on his skeleton, so that he walks freely.
const SHOULDER: Limits = Limits {
    height: 1.45,
    reach: 0.25,
    speeds: [1.5, 1.4, 1.4, 1.4],
    brace: 0.22,
    strength: 250.0,
    stiffness: DVec2::new(6_000.0, 30_000.0),
    friction: 0.5,
    grip: 0.0,
    seat_radius: 0.05,
    torque: 0.0,
    blur: 1.0,
    capacity: 1_900.0,
    sag: 0.06,
};

/// Crouched wide he can only shuffle, best toward the left, where his trunk leans. His head is far from the pole.
const HIP: Limits = Limits {
    height: 0.95,
    reach: 0.10,
    speeds: [0.5, 0.45, 0.65, 0.5],
    brace: 0.05,
    strength: 250.0,
    stiffness: DVec2::new(6_000.0, 20_000.0),
    friction: 0.25,
    grip: 0.0,
    seat_radius: 0.04,
    torque: 0.0,
    blur: 1.4,
    capacity: 1_400.0,
    sag: 0.07,
};

/// In the order of [`Technique::ALL`].
const TABLE: [Limits; 5] = [NAGASHI, HAND, FOREHEAD, SHOULDER, HIP];

/// Halfway through a change of technique the butt is sliding off the edge of his hand, with this friction.
const CHANGING_FRICTION: f64 = 0.1;
/// The move itself then takes up these shares of his reach and of his walking speed.
const CHANGING_REACH: f64 = 0.5;
const CHANGING_SPEED: f64 = 0.4;
/// The share of his strength and his speed that he has lost when he is spent.
const SPENT_WEAKNESS: f64 = 0.45;

/// For each of [`Prop::ALL`], the shares of his walking speed and of his bracing that he loses, because that arm no
/// longer balances him; and the share that it adds to his blur, because it hides part of the pole.
const PROP_HINDRANCE: [(f64, f64); 3] = [(0.0, 0.0), (0.1, 0.2), (0.25, 0.6)];

impl Limits {
    /// An adult's, when he is fresh.
    pub const fn of(technique: Technique) -> &'static Self {
        &TABLE[technique as usize]
    }

    /// Those of a bearer `scale` times an adult's height, between postures, with a `tiredness` from 0 to 1.
    pub fn blended(blend: Blend, scale: f64, tiredness: f64) -> Self {
        let mix = |limit: fn(&Self) -> f64| blend.mix(|technique| limit(Self::of(technique)));
        let (changing, vigour) = (blend.changing(), 1.0 - SPENT_WEAKNESS * tiredness);
        let (mass, pace) = (scale * scale * scale, scale.sqrt() * vigour * (1.0 - CHANGING_SPEED * changing));
        let friction = mix(|limits| limits.friction);
        Self {
            height: mix(|limits| limits.height) * scale,
            reach: mix(|limits| limits.reach) * scale * (1.0 - CHANGING_REACH * changing),
            speeds: [0, 1, 2, 3].map(|way| blend.mix(|technique| Self::of(technique).speeds[way]) * pace),
            brace: mix(|limits| limits.brace) * scale,
            strength: mix(|limits| limits.strength) * mass * vigour,
            stiffness: blend.mix(|technique| Self::of(technique).stiffness) * (mass / scale),
            friction: friction + (CHANGING_FRICTION - friction) * changing,
            grip: mix(|limits| limits.grip) * mass,
            seat_radius: mix(|limits| limits.seat_radius) * scale,
            torque: mix(|limits| limits.torque) * mass * vigour,
            blur: mix(|limits| limits.blur),
            capacity: mix(|limits| limits.capacity) * mass,
            sag: mix(|limits| limits.sag) * scale,
        }
    }

    /// The same with a prop, of which a share `out` is in use.
    #[must_use]
    pub fn holding(self, prop: Prop, out: f64) -> Self {
        let (slowing, blurring) = PROP_HINDRANCE[prop as usize];
        let kept = 1.0 - slowing * out;
        Self {
            speeds: self.speeds.map(|speed| speed * kept),
            brace: self.brace * kept,
            blur: self.blur * (1.0 + blurring * out),
            ..self
        }
    }

    /// The share of his top speed that a horizontal velocity is. The top speeds lie on four quarter ellipses.
    pub fn speed_share(&self, velocity: DVec2) -> f64 {
        let [forward, back, left, right] = self.speeds;
        let top = DVec2::new(
            if velocity.x < 0.0 { left } else { right },
            if velocity.y < 0.0 { forward } else { back },
        );
        (velocity / top).length()
    }

    /// His top speed toward a horizontal direction, m/s.
    pub fn top_speed(&self, direction: DVec2) -> f64 {
        self.speed_share(direction.normalize_or(DVec2::NEG_Y)).recip()
    }
}
