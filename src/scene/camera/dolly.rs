//! The street camera's path: up one side of the avenue's middle and down the other, for ever.

use std::f64::consts::TAU;

use glam::{Vec3, vec3};

use crate::scene::view::{FieldOfView, View};

/// The camera turns round at this distance from the origin, m, where there are still poles beyond it.
const REACH: f32 = 330.0;
/// The offset from the avenue's centre line, m: enough to pass the player.
const ASIDE: f32 = 2.2;
/// The camera's height, m: above the bearers' heads and below their lanterns.
const HEIGHT: f32 = 3.1;
/// The speed at the origin, m/s. The camera slows toward each end.
const SPEED: f64 = 1.7;
/// The camera starts this far in front of the player, m, and moves toward the player.
const START: f64 = 34.0;
/// The upward slope of the line of sight. It gives most of the picture to the lanterns.
const RISE: f32 = 0.2;
/// The sideways slope of the line of sight. It makes the lines of poles overlap and fill the picture.
const ACROSS: f32 = 0.2;
/// The vertical field of view, rad.
const FIELD: f32 = 0.74;
/// The length of the turn at each end, in radians of the lap's phase.
const TURN: f32 = 0.03;

pub fn view(time: f64, aspect: f32) -> View {
    let phase = ((SPEED * time - START) / f64::from(REACH) % TAU) as f32;
    let (along, onward) = phase.sin_cos();
    let heading = vec3(TURN * along, 0.0, onward).normalize_or(Vec3::Z);
    let position = vec3(-ASIDE * heading.z, HEIGHT, REACH * along);
    View::looking_at(
        position,
        position + (heading + ACROSS * Vec3::Y.cross(heading)).with_y(RISE),
        FieldOfView::symmetric(FIELD, aspect),
    )
}
