//! Analytic inverse kinematics: solves a whole skeleton from a head and two hands. The trunk hangs from the neck,
//! the feet stay under it, and each limb is a two-bone chain.
//!
//! The hands must be exactly where the player feels them, and players differ in size. So the limbs stretch,
//! unlike the simulated bearer's.

use glam::{DAffine3, DQuat, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::ease;
use crate::sim::body::anatomy::{
    ANKLE_HEIGHT, CHEST, COLLAR_DROP, COLLARBONE, EYES, FOREARM, HEEL, HIP_WIDTH, PELVIS, SHANK, THIGH, TOE,
    UPPER_ARM,
};
use crate::sim::body::{Arm, Leg, Skeleton};

/// The sign of x on the left and on the right.
pub(crate) const OUTWARD: [f64; 2] = [-1.0, 1.0];
/// The head's pivot at the top of the neck, relative to the point between the eyes, in the head's frame, m.
const NECK_TOP: DVec3 = dvec3(0.0, -0.09, 0.09);
/// The neck's length, m, and the share of the head's tilt that the neck takes.
const NECK_LENGTH: f64 = 0.08;
const NECK_TILT: f64 = 0.6;
/// The trunk is drawn this far behind its true place, m, with the head level and with it looking straight down.
/// Otherwise the collar would fill the view and hide the coat and the feet.
const SET_BACK: [f64; 2] = [0.04, 0.11];
/// When the base of the neck is below this height, m, the body bends at the hips. `CROUCH` is the bend in rad per
/// metre, and its limit.
const CROUCHES_BELOW: f64 = 1.35;
const CROUCH: [f64; 2] = [1.2, 0.7];
/// The trunk faces the way that the head does, turned toward the hands with this weight per metre of their reach.
const HANDS_TURN_TRUNK: f64 = 2.5;
/// A raised hand lifts its shoulder by up to this, m.
const SHRUG: f64 = 0.05;
/// A limb straightens to `STRAIGHTEST` of its length, and then stretches. For a short player the legs shrink to
/// `SHORTEST_LEGS` of their length before the knees bend further.
const STRAIGHTEST: f64 = 0.985;
const SHORTEST_LEGS: f64 = 0.85;
/// The right ankle's offset from the point under the pelvis, m, and the outward angle of the toes, rad.
const FOOT_PLACE: DVec3 = dvec3(0.17, 0.0, -0.06);
const TOE_OUT: f64 = 0.25;
/// The distance between one foot's successive placements, across the street and along it, m.
const STRIDE: DVec2 = dvec2(0.32, 0.5);
/// The height of a step, m, which is reached at `FULL_STEP_PACE`, m/s. A foot that stops in mid-step therefore
/// settles.
const STEP_HEIGHT: f64 = 0.05;
const FULL_STEP_PACE: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub wrist: DVec3,
    /// As [`Arm::world_from_hand`].
    pub world_from_hand: DQuat,
    pub curl: f64,
}

impl Hand {
    pub fn lerp(self, other: Self, share: f64) -> Self {
        Self {
            wrist: self.wrist.lerp(other.wrist, share),
            world_from_hand: self.world_from_hand.slerp(other.world_from_hand, share),
            curl: self.curl + (other.curl - self.curl) * share,
        }
    }
}

/// The targets of the solver, in the world frame. The caller may move any of them before solving.
pub struct Targets {
    world_from_head: DAffine3,
    /// The trunk's turn about the vertical.
    pub heading: DQuat,
    /// The base of the neck.
    pub neck: DVec3,
    pub pelvis: DVec3,
    pub hands: [Hand; 2],
    /// The speed over the ground, m/s.
    pub pace: f64,
}

/// The base of the neck, which does not move as the head turns.
pub(crate) fn neck_base(world_from_head: DAffine3) -> DVec3 {
    let tilt = DQuat::from_rotation_arc(DVec3::Y, world_from_head.matrix3.y_axis.normalize_or(DVec3::Y));
    world_from_head.transform_point3(NECK_TOP)
        - DQuat::IDENTITY.slerp(tilt, NECK_TILT) * DVec3::Y * NECK_LENGTH
}

impl Targets {
    /// Targets for a body that stands under the head. A hand that is `None` hangs at the side.
    pub fn new(world_from_head: DAffine3, hands: [Option<Hand>; 2]) -> Self {
        let base = neck_base(world_from_head);
        // The heading comes from the head's x axis, because the line of sight has none when the head looks straight
        // up.
        let mut ahead = DVec3::Y.cross(world_from_head.matrix3.x_axis).xz();
        if let [Some(left), Some(right)] = hands {
            let (out, across) = (left.wrist.midpoint(right.wrist) - base, right.wrist - left.wrist);
            ahead += (out + DVec3::Y.cross(across) / 2.0).xz() * HANDS_TURN_TRUNK;
        }
        let heading = DQuat::from_rotation_y(libm::atan2(-ahead.x, -ahead.y));

        let looks_down = ease(0.3, 0.95, world_from_head.matrix3.z_axis.y);
        let neck = base + heading * DVec3::Z * (SET_BACK[0] + (SET_BACK[1] - SET_BACK[0]) * looks_down);
        let bend = ((CROUCHES_BELOW - neck.y) * CROUCH[0]).clamp(0.0, CROUCH[1]);
        let pelvis = neck - heading * DQuat::from_rotation_x(-bend) * DVec3::Y * (PELVIS + CHEST);
        let hanging = |outward: f64| Hand {
            wrist: neck + heading * dvec3(0.25 * outward, -0.59, -0.07),
            world_from_hand: heading * DQuat::from_rotation_x(-1.4) * DQuat::from_rotation_z(1.57 * outward),
            curl: 0.25,
        };
        let hands = [0, 1].map(|side| hands[side].unwrap_or_else(|| hanging(OUTWARD[side])));
        Self { world_from_head, heading, neck, pelvis, hands, pace: 0.0 }
    }

    pub(crate) fn solve(&self) -> Skeleton {
        let Self { world_from_head, heading, neck, pelvis, .. } = *self;
        let spine = (neck - pelvis).normalize_or(DVec3::Y);
        let world_from_chest = DQuat::from_rotation_arc(DVec3::Y, spine) * heading;
        let world_from_pelvis = heading.slerp(world_from_chest, 0.4);
        Skeleton {
            pelvis,
            world_from_pelvis,
            waist: neck - spine * CHEST,
            world_from_chest,
            neck,
            head: world_from_head.transform_point3(-EYES),
            world_from_head: DQuat::from_mat3(&world_from_head.matrix3),
            eyes: world_from_head.translation,
            arms: [0, 1].map(|side| self.arm(side, world_from_chest)),
            legs: [0, 1].map(|side| self.leg(side, world_from_pelvis)),
        }
    }

    fn arm(&self, side: usize, world_from_chest: DQuat) -> Arm {
        let (Hand { wrist, world_from_hand, curl }, outward) = (self.hands[side], OUTWARD[side]);
        let raised = ease(-0.1, 0.4, wrist.y - self.neck.y);
        let shoulder =
            self.neck + world_from_chest * dvec3(outward * COLLARBONE, SHRUG * raised - COLLAR_DROP, 0.0);
        // The elbow hangs down and out, and a little behind the hand, so that the wrist bends less.
        let bend = world_from_chest * dvec3(0.7 * outward, -1.0, 0.3) + world_from_hand * DVec3::Z * 0.5;
        let elbow = middle_joint(shoulder, wrist, [UPPER_ARM, FOREARM], bend);
        Arm { shoulder, elbow, wrist, world_from_hand, curl }
    }

    /// Each foot's position is a smoothed staircase function of the body's position, so walking needs no state. The
    /// foot is planted for half of each stride and swings in the other half. The two feet are half a stride out of
    /// phase.
    fn leg(&self, side: usize, world_from_pelvis: DQuat) -> Leg {
        let outward = OUTWARD[side];
        let hip = self.pelvis + world_from_pelvis * DVec3::X * outward * HIP_WIDTH / 2.0;
        let under = self.pelvis.lerp(self.neck, 0.4).xz();
        let strides = under / STRIDE + side as f64 / 2.0;
        let swing = strides.fract_gl().map(|share| ease(0.25, 0.75, share));
        let from_body = (strides.floor() + swing - strides) * STRIDE;
        let lift =
            4.0 * (swing * (1.0 - swing)).max_element() * STEP_HEIGHT * (self.pace / FULL_STEP_PACE).min(1.0);

        let place = under + from_body;
        let sole = dvec3(place.x, lift, place.y) + self.heading * (FOOT_PLACE * dvec3(outward, 1.0, 1.0));
        let forward = self.heading * DQuat::from_rotation_y(-outward * TOE_OUT) * DVec3::NEG_Z;
        let ankle = sole + DVec3::Y * ANKLE_HEIGHT;
        let knee = middle_joint(hip, ankle, [THIGH, SHANK].map(|bone| bone * SHORTEST_LEGS), forward);
        Leg { hip, knee, ankle, heel: sole - forward * HEEL, toe: sole + forward * TOE, planted: lift == 0.0 }
    }
}

/// Two-bone IK: the joint between bones that run from `root` to `end`, bent toward `bend`. The bones stretch to
/// reach.
fn middle_joint(root: DVec3, end: DVec3, bones: [f64; 2], bend: DVec3) -> DVec3 {
    let (along, span) = ((end - root).normalize_or(DVec3::NEG_Y), root.distance(end).max(0.05));
    let stretch = (span / STRAIGHTEST / (bones[0] + bones[1])).max(1.0);
    let [upper, lower] = bones.map(|bone| bone * stretch);
    // The law of cosines gives the foot of the perpendicular from the joint.
    let foot = (span * span + upper * upper - lower * lower) / (2.0 * span);
    let across = bend.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
    root + along * foot + across * (upper * upper - foot * foot).max(0.0).sqrt()
}
