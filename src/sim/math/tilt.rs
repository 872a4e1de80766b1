//! The rotation that tilts one unit vector n onto another, t, with no twist.
//!
//! It takes a v that is square to n to v − (t·v)(t + n)/(1 + t·n). It depends on t alone, so what rides
//! on it (a crossbar, the pole's crook) keeps energy. Its one singular point is t = −n.

use glam::DVec3;

#[inline(always)]
pub fn tilt(from: DVec3, to: DVec3, square: DVec3) -> DVec3 {
    let halfway = to + from;
    square - halfway * (to.dot(square) / halfway.dot(from))
}
