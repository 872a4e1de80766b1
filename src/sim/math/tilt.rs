//! The rotation that tilts +y onto a unit vector t with no twist.
//!
//! It takes a horizontal v to v − (t·v)(t + ŷ)/(1 + t_y). It depends on t alone, so what rides on it
//! (a crossbar, the pole's crook) keeps energy. Its one singular point is a pole upside down.

use glam::{DMat3, DVec3};

use super::jet::Jet;
use super::{isotropic, outer};

pub fn tilt(up: DVec3, horizontal: DVec3) -> DVec3 {
    let halfway = up + DVec3::Y;
    horizontal - halfway * (up.dot(horizontal) / halfway.y)
}

/// [`tilt`], with time derivatives.
pub fn tilt_jet(up: Jet<DVec3>, horizontal: Jet<DVec3>) -> Jet<DVec3> {
    let halfway = up + Jet::constant(DVec3::Y);
    horizontal - halfway * (up.dot(horizontal) * halfway.map(|vector| vector.y).recip())
}

/// The derivative of [`tilt`] with respect to `up`.
pub fn tilt_gradient(up: DVec3, horizontal: DVec3) -> DMat3 {
    let halfway = up + DVec3::Y;
    let share = up.dot(horizontal) / halfway.y;
    outer(halfway, (DVec3::Y * share - horizontal) / halfway.y) - isotropic(share)
}
