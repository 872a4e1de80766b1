//! The band's musicians, on the floats and on the contest's ground. The drummers strike on the beat that is heard.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec2, DVec3, Vec3, dvec3};

use super::bearer::Looks;
use super::people::{aim_hand, reach_for, standing, turn_trunk};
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
    pub fn looks(&self) -> Looks {
        Looks::from_seed(self.feet.x.to_bits() ^ self.feet.z.to_bits().rotate_left(16), 1.0)
    }

    /// His skeleton, relative to his feet, and what he holds, in the world. `time` is the run's, s.
    pub fn pose(&self, time: f64) -> (Skeleton, impl Iterator<Item = Stick> + use<>) {
        let (ahead, right) = (at_height(self.facing, 0.0), at_height(self.facing.perp(), 0.0));
        let mut skeleton = standing(DVec3::ZERO, self.facing, 1.0);
        let stick =
            |ends: [DVec3; 2], radius| Stick { ends: ends.map(|end| self.feet + end.as_vec3()), radius };
        let nod = libm::cos(2.0 * PI * time / BEAT);
        let sticks = match self.instrument {
            Instrument::Drum => {
                // He leans into each stroke, with the shoulder of the hand that strikes.
                let twist = -0.16 * libm::cos(PI * time / BEAT);
                turn_trunk(
                    &mut skeleton,
                    DQuat::from_scaled_axis(DVec3::Y * twist - right * (0.08 + 0.04 * nod)),
                );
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
                    let along = DVec3::Y * sin + ahead * cos;
                    // The stick leaves the fist on the thumb's side, and the palm faces inward.
                    let inward = if side == LEFT { right } else { -right };
                    aim_hand(arm, along - 0.9 * right.cross(along), inward, 1.4);
                    let fist = arm.wrist + arm.world_from_hand * dvec3(0.0, 0.03, -0.08);
                    Some(stick([fist - along * 0.06, fist + along * 0.32], 0.016))
                })
            }
            Instrument::Flute => {
                let sway = libm::sin(FRAC_PI_2 * time / BEAT);
                // His left shoulder comes forward, so that the arm passes in front of his chest.
                let world_from_head = skeleton.world_from_head;
                turn_trunk(&mut skeleton, DQuat::from_scaled_axis(ahead * 0.04 * sway - DVec3::Y * 0.45));
                skeleton.world_from_head = DQuat::from_scaled_axis(ahead * 0.04 * sway) * world_from_head;
                let lips = skeleton.head + ahead * 0.11 - DVec3::Y * 0.06;
                let dip = 0.12 + 0.06 * sway;
                let along = |out: f64| lips + (right + ahead * 0.15 - DVec3::Y * dip) * out;
                // The left hand reaches round from the front, and the fingers of both lift with the tune.
                for (side, out, palm) in [(LEFT, 0.14, -ahead), (RIGHT, 0.28, ahead)] {
                    let arm = &mut skeleton.arms[side];
                    arm.elbow = arm.shoulder.midpoint(arm.wrist) + if side == LEFT { ahead } else { right };
                    reach_for(arm, along(out) - DVec3::Y * 0.11 - palm * 0.045, 1.0);
                    aim_hand(
                        arm,
                        DVec3::Y,
                        palm,
                        0.75 + 0.15 * libm::sin(PI * time / BEAT * (2.0 + side as f64)),
                    );
                }
                [Some(stick([along(-0.06), along(0.42)], 0.011)), None]
            }
        };
        (skeleton, sticks.into_iter().flatten())
    }
}
