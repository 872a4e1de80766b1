//! Steering on a phone: a stick that appears under the thumb, and the tilt of the phone itself.

use glam::{DVec2, DVec3};
use libm::{asin, cos, sin};

/// The tilt that counts as full stick, rad.
const FULL_TILT: f64 = 18f64.to_radians();
/// A hand is never quite still. This is a share of full stick.
const TILT_DEAD_ZONE: f64 = 0.04;

/// A thumb on the touch stick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thumb {
    /// Where it landed, from the screen's top left corner, in lengths of the screen's shorter side.
    pub origin: DVec2,
    /// (right, forward), at most 1 long.
    pub deflection: DVec2,
}

impl Thumb {
    /// The slide that counts as full stick, in the same lengths. It is about 11 mm on a phone.
    pub const TRAVEL: f64 = 0.17;

    pub fn at(origin: DVec2) -> Self {
        Self { origin, deflection: DVec2::ZERO }
    }

    pub fn slide_to(&mut self, position: DVec2) {
        self.deflection =
            ((position - self.origin) * DVec2::new(1.0, -1.0) / Self::TRAVEL).clamp_length_max(1.0);
    }
}

/// Turns a phone's tilt into a stick. The neutral pose is the one in which the phone was held as the run began.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhoneTilt {
    /// The direction against gravity, with x to the screen's right, y to its top and z out of it.
    up: Option<DVec3>,
    neutral: Option<DVec3>,
}

impl PhoneTilt {
    /// Takes the angles of a `deviceorientation` event and of `screen.orientation`, in degrees.
    pub fn measure(&mut self, beta: f64, gamma: f64, screen_angle: f64) {
        let [beta, gamma, screen_angle] = [beta, gamma, screen_angle].map(f64::to_radians);
        let along_the_phone = DVec2::new(-cos(beta) * sin(gamma), sin(beta));
        self.up =
            Some(DVec2::from_angle(screen_angle).rotate(along_the_phone).extend(cos(beta) * cos(gamma)));
    }

    /// (right, forward). Unless it `is_steering`, it is zero, and the current pose becomes the neutral one.
    pub fn stick(&mut self, is_steering: bool) -> DVec2 {
        self.neutral = self.neutral.filter(|_| is_steering).or(self.up);
        let Some((up, neutral)) = self.up.zip(self.neutral) else { return DVec2::ZERO };
        let right = asin(neutral.x) - asin(up.x);
        let forward = DVec2::new(up.z, up.y).angle_to(DVec2::new(neutral.z, neutral.y));
        let tilt = DVec2::new(right, forward) / FULL_TILT;
        if tilt.is_finite() {
            super::dead_zone(tilt.clamp_length_max(1.0), TILT_DEAD_ZONE)
        } else {
            DVec2::ZERO
        }
    }
}
