//! Numerical tools that know nothing of poles or lanterns.

pub(crate) mod banded;
pub mod grid;
pub(crate) mod jet;
pub mod lanes;
pub(crate) mod quadrature;
pub mod random;
pub(crate) mod riccati;

use glam::{DMat3, DVec2, DVec3};

/// a bᵀ.
pub(crate) fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// The identity times `scale`.
pub(crate) fn isotropic(scale: f64) -> DMat3 {
    DMat3::from_diagonal(DVec3::splat(scale))
}

/// The cubic that rises from 0 to 1 as `share` does, and is level at both ends.
pub(crate) fn smoothstep(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// The point at `height` over a horizontal (x, z).
pub(crate) fn at_height(ground: DVec2, height: f64) -> DVec3 {
    DVec3::new(ground.x, height, ground.y)
}

/// Turns stick axes (right, forward) into a horizontal (x, z), and back.
pub fn flip_forward(vector: DVec2) -> DVec2 {
    DVec2::new(vector.x, -vector.y)
}

/// Turns a horizontal (x, z) to the left, which is from −z toward −x, by `angle` in rad.
pub(crate) fn turn_left(vector: DVec2, angle: f64) -> DVec2 {
    if angle == 0.0 {
        return vector;
    }
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, -sin).rotate(vector)
}

/// The same angle, between −π and π.
pub(crate) fn shortest_turn(angle: f64) -> f64 {
    use std::f64::consts::{PI, TAU};
    (angle + PI).rem_euclid(TAU) - PI
}

/// How far to the left of −z someone is turned who looks along a horizontal (x, z), rad.
pub(crate) fn heading_along(vector: DVec2) -> f64 {
    libm::atan2(-vector.x, -vector.y)
}

/// (roll, pitch) of a line that rises along `direction`, rad.
pub fn lean_of(direction: DVec3) -> DVec2 {
    DVec2::new(libm::atan2(direction.x, direction.y), libm::atan2(-direction.z, direction.y))
}
