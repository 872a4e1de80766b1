//! From postures to joints: shape the trunk, put it under the pole, then hang the limbs on it.

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::anatomy::{
    CHEST, COLLAR_DROP, COLLARBONE, EYES, FOREARM, HIP_WIDTH, NECK, PELVIS, UPPER_ARM, outward,
};
use super::gait::Footprint;
use super::limbs::{STRAIGHTEST, leg, two_bones};
use super::posture::{Anchor, Goal, mix, rotation};
use super::{Arm, Carry, LEFT, RIGHT, Skeleton};
use crate::sim::math::{at_height, turn_left};
use crate::sim::technique::Technique;

/// The share of a hand's reach that the pelvis goes along with.
const PELVIS_SHARE: f64 = 0.5;
/// The share of the head's turn on the chest that is made low in the neck.
const NECK_SHARE: f64 = 0.4;
/// How far the trunk goes down or up with a seat that gives or sags, in an adult's metres.
const GREATEST_SINK: f64 = 0.2;
const GREATEST_RISE: f64 = 0.02;

/// Every joint, with the carrying part at the support and the feet where they are.
pub fn skeleton(carry: &Carry, feet: [Footprint; 2]) -> Skeleton {
    if carry.heading == 0.0 {
        return solve(carry, feet);
    }
    // The postures face −z, so the body is solved there and then turned.
    let (centre, heading) = (carry.stance, carry.heading);
    let unturned = |point| centre + turn_left(point - centre, -heading);
    let support = at_height(unturned(carry.support.xz()), carry.support.y);
    let feet =
        feet.map(|foot| Footprint { place: unturned(foot.place), heading: foot.heading - heading, ..foot });
    solve(&Carry { support, heading: 0.0, ..*carry }, feet).turned_about(at_height(centre, 0.0), heading)
}

fn solve(carry: &Carry, feet: [Footprint; 2]) -> Skeleton {
    let mut skeleton = trunk(carry);
    let hands = [LEFT, RIGHT].map(|side| rotation(mix(carry, |posture| posture.arms[side].hand)));
    let collars = [LEFT, RIGHT].map(|side| collar(carry, &skeleton, side));
    let placed = place_pelvis(carry, &skeleton);
    let placed = placed + arm_shortfall(carry, placed + skeleton.neck + collars[RIGHT], hands[RIGHT]);
    let Skeleton { pelvis, waist, neck, head, eyes, .. } = &mut skeleton;
    [pelvis, waist, neck, head, eyes].into_iter().for_each(|joint| *joint += placed);
    skeleton.arms = [LEFT, RIGHT].map(|side| arm(carry, skeleton.neck + collars[side], hands[side], side));
    skeleton.legs = [LEFT, RIGHT].map(|side| {
        let across = DVec3::X * outward(side) * HIP_WIDTH / 2.0 * carry.scale;
        let hip = skeleton.pelvis + skeleton.world_from_pelvis * across;
        leg(hip, feet[side], carry.scale)
    });
    skeleton
}

/// The chest and the head over a pelvis at the origin, with no limbs yet.
fn trunk(carry: &Carry) -> Skeleton {
    let sway = mix(carry, |posture| posture.sway).to_radians();
    let toward_reach = DQuat::from_scaled_axis(DVec3::Y.cross(at_height(carry.reach(), 0.0)) * sway);
    let world_from_pelvis = rotation(mix(carry, |posture| posture.pelvis));
    let world_from_chest = toward_reach * rotation(mix(carry, |posture| posture.chest));
    let world_from_head = rotation(mix(carry, |posture| posture.head));
    let world_from_neck = world_from_chest.lerp(world_from_head, NECK_SHARE);

    let waist = world_from_pelvis * DVec3::Y * PELVIS * carry.scale;
    let neck = waist + world_from_chest * DVec3::Y * CHEST * carry.scale;
    let head = neck + world_from_neck * DVec3::Y * NECK * carry.scale;
    let eyes = head + world_from_head * EYES * carry.scale;
    Skeleton {
        world_from_pelvis,
        waist,
        world_from_chest,
        neck,
        head,
        world_from_head,
        eyes,
        ..Skeleton::default()
    }
}

fn place_pelvis(carry: &Carry, at_origin: &Skeleton) -> DVec3 {
    let followed = at_height(carry.reach() * PELVIS_SHARE, 0.0);
    let sink = (carry.blend.mix(Technique::height) - carry.support.y / carry.scale)
        .clamp(-GREATEST_RISE, GREATEST_SINK);
    mix(carry, |posture| match posture.anchor {
        Anchor::Pelvis(place) => at_height(carry.stance, 0.0) + (place + followed) * carry.scale,
        Anchor::Under(technique) => {
            // Between postures the support is at neither one's height, and the legs could not follow it.
            let seat = at_height(carry.support.xz(), (technique.height() - sink) * carry.scale);
            seat - at_origin.carrying_point(technique, carry.scale)
        }
    })
}

/// How far the trunk must shift, level, for the right hand to get to the pole.
fn arm_shortfall(carry: &Carry, shoulder: DVec3, world_from_hand: DQuat) -> DVec3 {
    let span = wrist_goal(carry, shoulder, world_from_hand, RIGHT) - shoulder;
    let arm = (UPPER_ARM + FOREARM) * STRAIGHTEST * carry.scale;
    let level_reach = (arm * arm - span.y * span.y).max(0.0).sqrt();
    let in_hand = carry.blend.weight(Technique::Hand) + carry.blend.weight(Technique::Nagashi);
    at_height(span.xz() - span.xz().clamp_length_max(level_reach), 0.0) * in_hand
}

fn arm(carry: &Carry, shoulder: DVec3, world_from_hand: DQuat, side: usize) -> Arm {
    let bones = [UPPER_ARM * carry.scale, FOREARM * carry.scale];
    let bend = mix(carry, |posture| posture.arms[side].elbow);
    let (elbow, wrist) = two_bones(shoulder, wrist_goal(carry, shoulder, world_from_hand, side), bones, bend);
    let curl = mix(carry, |posture| posture.arms[side].curl);
    Arm { shoulder, elbow, wrist, world_from_hand, curl }
}

/// From the neck to a shoulder.
fn collar(carry: &Carry, trunk: &Skeleton, side: usize) -> DVec3 {
    let (sin, cos) = libm::sincos(mix(carry, |posture| posture.arms[side].shrug).to_radians());
    let offset = DVec3::new(outward(side) * COLLARBONE * cos, COLLARBONE * sin - COLLAR_DROP, 0.0);
    trunk.world_from_chest * offset * carry.scale
}

fn wrist_goal(carry: &Carry, shoulder: DVec3, world_from_hand: DQuat, side: usize) -> DVec3 {
    mix(carry, |posture| match posture.arms[side].goal {
        Goal::Free(wrist) => shoulder + wrist * carry.scale,
        Goal::Carrying(point) => carry.support - world_from_hand * point * carry.scale,
    })
}
