//! The collision of two balls, which serves lanterns and sparks alike.

use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    pub position: DVec3,
    pub velocity: DVec3,
    pub radius: f64,
    pub mass: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub position: DVec3,
    /// At which they closed, m/s; zero if they were parting.
    pub speed: f64,
    /// N·s.
    pub impulse: f64,
}

/// Parts two overlapping balls and exchanges their normal velocity. Their momentum and their centre of
/// mass stay as they were. `restitution` is a function of the closing speed.
pub fn collide(a: &mut Ball, b: &mut Ball, restitution: impl Fn(f64) -> f64) -> Option<Hit> {
    let (between, reach) = (b.position - a.position, a.radius + b.radius);
    let square = between.length_squared();
    if square >= reach * reach {
        return None;
    }
    let distance = square.sqrt();
    // Coincident centres have no line between them, and any will do.
    let normal = if distance > 1e-12 { between * distance.recip() } else { DVec3::X };
    let (a_share, b_share) = (b.mass / (a.mass + b.mass), a.mass / (a.mass + b.mass));
    a.position -= normal * ((reach - distance) * a_share);
    b.position += normal * ((reach - distance) * b_share);

    let speed = (a.velocity - b.velocity).dot(normal).max(0.0);
    let change = speed * (1.0 + restitution(speed));
    a.velocity -= normal * (change * a_share);
    b.velocity += normal * (change * b_share);
    Some(Hit { position: a.position + normal * a.radius, speed, impulse: change * a_share * a.mass })
}

/// Lifts a ball out of the ground at y = 0 and bounces it, with Coulomb friction.
pub(crate) fn land(ball: &mut Ball, restitution: impl Fn(f64) -> f64, friction: f64) -> Option<Hit> {
    if ball.position.y >= ball.radius {
        return None;
    }
    ball.position.y = ball.radius;
    let speed = (-ball.velocity.y).max(0.0);
    let change = speed * (1.0 + restitution(speed));
    ball.velocity += DVec3::Y * change - ball.velocity.with_y(0.0).clamp_length_max(friction * change);
    Some(Hit { position: ball.position.with_y(0.0), speed, impulse: change * ball.mass })
}
