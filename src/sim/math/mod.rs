//! Numerical tools that know nothing of poles or lanterns.

pub mod banded;
pub mod grid;
pub mod jet;
pub mod lanes;
pub mod quadrature;
pub mod random;
pub mod riccati;

use glam::{DMat3, DVec2, DVec3};

/// a bᵀ.
pub fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// The identity times `scale`.
pub fn isotropic(scale: f64) -> DMat3 {
    DMat3::from_diagonal(DVec3::splat(scale))
}

/// The point at `height` over a horizontal (x, z).
pub fn at_height(ground: DVec2, height: f64) -> DVec3 {
    DVec3::new(ground.x, height, ground.y)
}

/// Turns stick axes (right, forward) into a horizontal (x, z), and back.
pub fn flip_forward(vector: DVec2) -> DVec2 {
    DVec2::new(vector.x, -vector.y)
}

/// (roll, pitch) of a line that rises along `direction`, rad.
pub fn lean_of(direction: DVec3) -> DVec2 {
    DVec2::new(libm::atan2(direction.x, direction.y), libm::atan2(-direction.z, direction.y))
}
