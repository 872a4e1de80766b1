//! Inverse kinematics of an arm and of a leg. Bones never stretch: a goal out of reach is missed.

use glam::{DQuat, DVec3};

use super::Leg;
use super::anatomy::{ANKLE_HEIGHT, HEEL, SHANK, THIGH, TOE};
use super::gait::Footprint;
use crate::sim::math::at_height;

/// The share of a limb's full length that it is ever asked for. A locked joint snaps as it unlocks.
pub(super) const STRAIGHTEST: f64 = 0.995;

/// The middle and end joints of two bones that go from `root` toward `goal`, bending toward `bend`.
pub fn two_bones(root: DVec3, goal: DVec3, [upper, lower]: [f64; 2], bend: DVec3) -> (DVec3, DVec3) {
    let along = (goal - root).normalize_or(DVec3::NEG_Y);
    let span = root.distance(goal).max(0.1 * (upper + lower)).min(upper + lower);
    let across = bend.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
    // The law of cosines gives the foot of the perpendicular from the middle joint.
    let foot = (span * span + upper * upper - lower * lower) / (2.0 * span);
    let height = (upper * upper - foot * foot).max(0.0).sqrt();
    (root + along * foot + across * height, root + along * span)
}

/// The leg from `hip` down to `foot`.
///
/// Where the leg is too short the heel rises, about the toes, so that the foot need not slide.
pub(super) fn leg(hip: DVec3, foot: Footprint, scale: f64) -> Leg {
    let world_from_flat = DQuat::from_rotation_y(foot.heading);
    let forward = world_from_flat * DVec3::NEG_Z;
    let toe = at_height(foot.place, foot.lift.unwrap_or(0.0) * scale) + forward * TOE * scale;
    let raise = heel_raise(world_from_flat.inverse() * (hip - toe) / scale);
    let world_from_foot = world_from_flat * DQuat::from_rotation_x(-raise);

    let goal = toe + world_from_foot * DVec3::new(0.0, ANKLE_HEIGHT, TOE) * scale;
    let (knee, ankle) = two_bones(hip, goal, [THIGH * scale, SHANK * scale], forward);
    let missed_by = ankle - goal;
    Leg {
        hip,
        knee,
        ankle,
        heel: toe + world_from_foot * DVec3::Z * (TOE + HEEL) * scale + missed_by,
        toe: toe + missed_by,
        planted: foot.lift.is_none() && missed_by.length() < 1e-9,
    }
}

/// The least angle about the toes that brings the ankle within the leg's length of the hip, rad.
/// `hip` is measured from the toes, in the flat foot's frame.
fn heel_raise(hip: DVec3) -> f64 {
    let leg = (THIGH + SHANK) * STRAIGHTEST;
    let instep = libm::hypot(TOE, ANKLE_HEIGHT);
    // The ankle moves on a circle in the foot's y-z plane. By the law of cosines, it is in reach
    // while it is within `widest` of the hip's direction in that plane.
    let cosine =
        (hip.length_squared() + instep * instep - leg * leg) / (2.0 * instep * libm::hypot(hip.y, hip.z));
    let widest = libm::acos(cosine.clamp(-1.0, 1.0));
    (libm::atan2(hip.y, hip.z) - libm::atan2(ANKLE_HEIGHT, TOE) - widest).max(0.0)
}
