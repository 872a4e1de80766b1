//! The band's musicians, on the floats and on the contest's ground. The drummers strike on the beat that is heard.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec2, DVec3, Vec3};

use super::people::{reach_for, standing};
use crate::sim::body::{LEFT, RIGHT, Skeleton};
use crate::sim::math::at_height;
use crate::sim::venue::BEAT;

#[derive(Clone, Copy, Debug)]
pub struct Musician {
    pub feet: Vec3,
    /// A unit vector, (x, z).
    pub facing: DVec2,
    pub instrument: Instrument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// Its head is an arm's length ahead.
    Drum,
    Flute,
}

/// A drumstick or a flute.
#[derive(Clone, Copy, Debug)]
pub struct Stick {
    pub ends: [Vec3; 2],
    /// m.
    pub radius: f32,
}

impl Musician {
    /// His skeleton, relative to his feet, and what he holds, in the world. `time` is the run's, s.
    pub fn pose(&self, time: f64) -> (Skeleton, impl Iterator<Item = Stick> + use<>) {
        let (ahead, right) = (at_height(self.facing, 0.0), at_height(self.facing.perp(), 0.0));
        let mut skeleton = standing(DVec3::ZERO, self.facing);
        let stick =
            |ends: [DVec3; 2], radius| Stick { ends: ends.map(|end| self.feet + end.as_vec3()), radius };
        let nod = libm::cos(2.0 * PI * time / BEAT);
        let sticks = match self.instrument {
            Instrument::Drum => {
                skeleton.world_from_head *= DQuat::from_rotation_x(-0.12 - 0.08 * nod);
                [LEFT, RIGHT].map(|side| {
                    // The hands take turns, so one lands on each beat.
                    let lift = libm::sin(FRAC_PI_2 * (time / BEAT + side as f64)).abs();
                    let arm = &mut skeleton.arms[side];
                    reach_for(
                        arm,
                        arm.shoulder + DVec3::Y * (0.55 * lift - 0.36) + ahead * (0.4 - 0.14 * lift),
                        1.0,
                    );
                    let (sin, cos) = libm::sincos(0.62 * PI * lift - 0.2);
                    Some(stick([arm.wrist, arm.wrist + (DVec3::Y * sin + ahead * cos) * 0.38], 0.016))
                })
            }
            Instrument::Flute => {
                let lips = skeleton.head + ahead * 0.11 - DVec3::Y * 0.06;
                let dip = 0.12 + 0.06 * libm::sin(FRAC_PI_2 * time / BEAT);
                let along = |out: f64| lips + (right + ahead * 0.15 - DVec3::Y * dip) * out;
                reach_for(&mut skeleton.arms[LEFT], along(0.1) - DVec3::Y * 0.09, 1.0);
                reach_for(&mut skeleton.arms[RIGHT], along(0.3) - DVec3::Y * 0.09, 1.0);
                [Some(stick([along(-0.06), along(0.42)], 0.011)), None]
            }
        };
        (skeleton, sticks.into_iter().flatten())
    }
}
