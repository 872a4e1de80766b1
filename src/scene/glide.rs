//! The street camera's path: up one side of the avenue's middle and down the other, for ever.

use std::f64::consts::TAU;

use glam::{Vec3, vec3};

use super::view::{FieldOfView, View};

/// It turns round this far from the player's mark, m, where there are still poles beyond it.
const REACH: f32 = 330.0;
/// From the middle of the avenue, m: enough to pass the player.
const ASIDE: f32 = 2.2;
/// Over the bearers' heads and under their lanterns, m.
const HEIGHT: f32 = 3.1;
/// Past the player's mark, m/s: a brisk walk. It slows toward each end.
const SPEED: f64 = 1.7;
/// It starts this far in front of the player, m, and comes toward him.
const START: f64 = 34.0;
/// The rise of the line of sight, as a slope, which gives most of the picture to the lanterns.
const RISE: f32 = 0.2;
/// It looks across the street by this slope, so that the files of poles overlap and fill the picture.
const ACROSS: f32 = 0.2;
/// From the top of the picture to its bottom, rad.
const FIELD: f32 = 0.74;
/// The length of the turn at each end, as a share of a lap's radian.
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
