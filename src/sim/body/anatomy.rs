//! An adult bearer's measurements, in metres. Multiply by the bearer's scale.
//!
//! The long bones are de Leva's (1996) male means, to go with his masses; the rest are estimates.
//! An offset is in its part's own frame: +x right, +y up, −z to the front.

use glam::DVec3;

/// kg. It goes with the cube of the scale.
pub const MASS: f64 = 68.0;

/// From between the hip joints to the waist.
pub(crate) const PELVIS: f64 = 0.146;
/// From the waist to the base of the neck.
pub(crate) const CHEST: f64 = 0.434;
/// From the base of the neck to the centre of the skull.
pub(crate) const NECK: f64 = 0.145;
pub const UPPER_ARM: f64 = 0.282;
pub const FOREARM: f64 = 0.269;
/// From the wrist to the middle finger's knuckle.
pub(crate) const HAND: f64 = 0.086;
pub const THIGH: f64 = 0.422;
pub const SHANK: f64 = 0.434;

/// From the top of the breastbone to a shoulder joint.
pub(crate) const COLLARBONE: f64 = 0.185;
/// How far the top of the breastbone is below the base of the neck.
pub(crate) const COLLAR_DROP: f64 = 0.07;
/// Between the two hip joints.
pub(crate) const HIP_WIDTH: f64 = 0.18;

/// Above the sole.
pub(crate) const ANKLE_HEIGHT: f64 = 0.075;
/// Along the sole, back from under the ankle.
pub const HEEL: f64 = 0.06;
/// Along the sole, forward from under the ankle.
pub const TOE: f64 = 0.195;
pub(crate) const FOOT_WIDTH: f64 = 0.095;

/// From the centre of the skull.
pub(crate) const EYES: DVec3 = DVec3::new(0.0, 0.005, -0.085);
/// The middle of the headband, from the centre of the skull.
pub(crate) const FOREHEAD: DVec3 = DVec3::new(0.0, 0.058, -0.084);
/// The hollow to the right of the neck, from the neck's base.
pub(crate) const SHOULDER_SEAT: DVec3 = DVec3::new(0.105, -0.02, -0.025);
/// The sash over the right hip, from between the hip joints.
pub(crate) const HIP_SEAT: DVec3 = DVec3::new(0.175, 0.09, -0.03);
/// The surface of the open palm, from the wrist.
pub(crate) const PALM: DVec3 = DVec3::new(0.0, 0.02, -0.065);
/// The middle of the hole in a fist, from the wrist.
pub const FIST: DVec3 = DVec3::new(0.0, 0.05, -0.08);

/// −1 for the left limb and +1 for the right: the sign of its x.
pub(super) fn outward(side: usize) -> f64 {
    [-1.0, 1.0][side]
}
