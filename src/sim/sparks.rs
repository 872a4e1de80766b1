//! Sparks: small elastic balls that ride the air, bounce, and fade. They never act on the kantō.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::ball::{self, Ball};
use super::math::grid::Grid;
use super::math::random::{Random, Stream};
use super::wind::Flow;

pub const MAX_SPARKS: usize = 400;
/// m.
const RADII: [f64; 2] = [0.004, 0.012];
/// Of the glowing ball, which is mostly hot air, kg/m³.
const DENSITY: f64 = 30.0;
const DRAG_COEFFICIENT: f64 = 0.47;
/// The spread of the speed at birth, along each axis, m/s.
const SCATTER: f64 = 1.1;
/// Seconds that a spark lives if it hits nothing.
const LIFETIME: f64 = 2.0;
const LIFE_LOST_PER_HIT: f64 = 0.15;
const GROUND_RESTITUTION: f64 = 0.5;
const GROUND_FRICTION: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spark {
    pub ball: Ball,
    /// From 1 at birth to 0 at removal.
    pub life: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sparks {
    pub alive: Vec<Spark>,
    /// `None` where no sparks are wanted.
    random: Option<Random>,
}

impl Sparks {
    pub fn new(seed: u64) -> Self {
        Self { alive: Vec::with_capacity(MAX_SPARKS), random: Some(Random::new(seed, Stream::Sparks)) }
    }

    /// For a pole that throws none.
    pub(crate) fn none() -> Self {
        Self { alive: Vec::new(), random: None }
    }

    /// Throws `expected` sparks on average from inside a lantern. One that would overlap another is not born.
    pub fn throw(&mut self, expected: f64, lantern: &Ball) {
        let Some(random) = &mut self.random else { return };
        for _ in 0..(expected + random.unit()) as usize {
            let radius = RADII[0] + (RADII[1] - RADII[0]) * random.unit();
            let ball = Ball {
                position: lantern.position + random.vector() * (lantern.radius / 3.0),
                velocity: lantern.velocity * 0.5 + random.vector() * SCATTER + DVec3::Y * SCATTER,
                radius,
                mass: DENSITY * 4.0 / 3.0 * std::f64::consts::PI * radius * radius * radius,
            };
            let clear =
                |other: &Spark| other.ball.position.distance(ball.position) >= other.ball.radius + radius;
            if self.alive.len() < MAX_SPARKS && self.alive.iter().all(clear) {
                self.alive.push(Spark { ball, life: 1.0 });
            }
        }
    }

    pub fn advance(&mut self, dt: f64, gravity: DVec3, flow: &Flow, has_ground: bool, grid: &mut Grid) {
        if self.alive.is_empty() {
            return;
        }
        for Spark { ball, life } in &mut self.alive {
            let passing = flow.at(ball.position.y) - ball.velocity;
            let drag =
                flow.drag(DRAG_COEFFICIENT * std::f64::consts::PI * ball.radius * ball.radius, passing);
            // However light the spark, the air can only bring it up to its own speed.
            ball.velocity += gravity * dt + (drag * (dt / ball.mass)).clamp_length_max(passing.length());
            ball.position += ball.velocity * dt;
            *life -= dt / LIFETIME;
            if has_ground && ball::land(ball, |_| GROUND_RESTITUTION, GROUND_FRICTION).is_some() {
                *life -= LIFE_LOST_PER_HIT;
            }
        }
        for &(a, b) in grid.near_pairs(self.alive.iter().map(|spark| spark.ball.position), 2.0 * RADII[1]) {
            let (earlier, later) = self.alive.split_at_mut(b);
            let (a, b) = (&mut earlier[a], &mut later[0]);
            if ball::collide(&mut a.ball, &mut b.ball, |_| 1.0).is_some_and(|hit| hit.speed > 0.0) {
                a.life -= LIFE_LOST_PER_HIT;
                b.life -= LIFE_LOST_PER_HIT;
            }
        }
        self.alive.retain(|spark| spark.life > 0.0);
    }
}
