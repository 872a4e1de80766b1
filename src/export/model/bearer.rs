//! The bearer: the scene's figure, made once in a T-pose and skinned to the nearest bones.

use glam::{DMat3, DQuat, DVec3, Vec3};

use super::document::Document;
use super::{Binding, Joint, Pose};
use crate::export::Error;
use crate::scene::mesh::Mesh;
use crate::scene::{self, Kanto, Style};
use crate::sim::body::{Arm, Leg, Skeleton, anatomy};
use crate::sim::technique::{Blend, Technique};
use crate::snapshot::{Bearer, Dimensions, Snapshot};

/// The sign of x on the left and on the right, and the ending by which Blender pairs bones.
const SIDES: [(f64, &str); 2] = [(-1.0, ".L"), (1.0, ".R")];
/// A bone's pull falls with this power of the distance, so skin blends only close to a joint.
const FALL_OFF: i32 = 8;

struct Bone {
    name: [&'static str; 2],
    /// It turns about the first.
    ends: [DVec3; 2],
    rotation: DQuat,
    /// Of the flesh and cloth round it on an adult, m.
    radius: f32,
}

impl Bone {
    fn pose(&self) -> Pose {
        Pose { position: self.ends[0].as_vec3(), rotation: self.rotation.as_quat() }
    }

    /// How far a point is from it, in its own radii. A limb has no hold on the other side of the body.
    fn remoteness(&self, point: Vec3) -> f32 {
        let [start, end] = self.ends.map(DVec3::as_vec3);
        let along = ((point - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
        if start.x * point.x < 0.0 {
            f32::INFINITY
        } else {
            point.distance(start.lerp(end, along)) / self.radius
        }
    }
}

pub fn add_to(document: &mut Document, dimensions: &Dimensions, bearer: &Bearer) -> Result<(), Error> {
    let skeleton = t_pose(dimensions.bearer_scale);
    // While the pole is on his palm he holds no fan.
    let at_rest = Bearer { skeleton, blend: Blend::only(Technique::Hand), ..bearer.clone() };
    let mut mesh = Mesh::default();
    let kanto = Kanto { dimensions, snapshot: &Snapshot::default(), style: &Style::default() };
    scene::bearer::add(&mut mesh, &kanto, &at_rest);

    let bones = bones(&skeleton);
    let joints: Vec<_> =
        bones.iter().map(|bone| Joint { name: bone.name.concat(), rest: bone.pose() }).collect();
    document.add_skinned("bearer", &mesh, &joints, |point| binding(&bones, point))
}

pub fn poses(skeleton: &Skeleton) -> Vec<Pose> {
    bones(skeleton).iter().map(Bone::pose).collect()
}

fn binding(bones: &[Bone], point: Vec3) -> Binding {
    let mut ranked: Vec<_> = bones.iter().map(|bone| bone.remoteness(point)).enumerate().collect();
    ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
    let [(nearest, near), (next, far)] = [ranked[0], ranked[1]];
    let pull = (near / far.max(f32::MIN_POSITIVE)).powi(FALL_OFF);
    Binding { joints: [nearest, next], share: pull / (1.0 + pull) }
}

fn bones(skeleton: &Skeleton) -> Vec<Bone> {
    let Skeleton { pelvis, waist, neck, head, world_from_pelvis, world_from_chest, world_from_head, .. } =
        *skeleton;
    let bone = |name, ends, rotation, radius| Bone { name: [name, ""], ends, rotation, radius };
    let mut bones = vec![
        bone("pelvis", [pelvis, waist], world_from_pelvis, 0.16),
        // It stops short of the neck, or it would take the chin with it.
        bone("chest", [waist, waist.lerp(neck, 0.65)], world_from_chest, 0.17),
        bone("head", [head, head.midpoint(neck)], world_from_head, 0.09),
    ];
    for ((arm, leg), side) in skeleton.arms.iter().zip(&skeleton.legs).zip(SIDES) {
        bones.extend(arm_bones(arm, world_from_chest, side));
        bones.extend(leg_bones(leg, world_from_pelvis, side));
    }
    bones
}

fn arm_bones(arm: &Arm, world_from_chest: DQuat, (outward, ending): (f64, &'static str)) -> [Bone; 3] {
    let Arm { shoulder, elbow, wrist, world_from_hand, .. } = *arm;
    let at_rest = DVec3::X * outward;
    let upper = swung(world_from_chest, at_rest, elbow - shoulder);
    let hand = world_from_hand * resting_hand(outward).inverse();
    // The elbow and the wrist share the hand's twist, or the skin would wring at one of them.
    let [untwisted, twisted] = [upper, hand].map(|neighbour| swung(neighbour, at_rest, wrist - elbow));
    let fingertips = wrist + hand * at_rest * wrist.distance(elbow) / 2.0;
    let bone = |name, ends, rotation, radius| Bone { name: [name, ending], ends, rotation, radius };
    [
        bone("upper_arm", [shoulder, elbow], upper, 0.065),
        bone("forearm", [elbow, wrist], untwisted.slerp(twisted, 0.5), 0.06),
        bone("hand", [wrist, fingertips], hand, 0.06),
    ]
}

fn leg_bones(leg: &Leg, world_from_pelvis: DQuat, (_, ending): (f64, &'static str)) -> [Bone; 3] {
    let Leg { hip, knee, ankle, heel, toe, .. } = *leg;
    let thigh = swung(world_from_pelvis, DVec3::NEG_Y, knee - hip);
    let heading = swung(DQuat::IDENTITY, DVec3::NEG_Z, (toe - heel).with_y(0.0));
    let bone = |name, ends, rotation, radius| Bone { name: [name, ending], ends, rotation, radius };
    [
        bone("thigh", [hip, knee], thigh, 0.11),
        bone("shank", [knee, ankle], swung(thigh, DVec3::NEG_Y, ankle - knee), 0.09),
        bone("foot", [heel, toe], swung(heading, DVec3::NEG_Z, toe - heel), 0.11),
    ]
}

/// A neighbour's rotation, turned by the least that brings a bone from its resting direction along `bone`.
fn swung(neighbour: DQuat, at_rest: DVec3, bone: DVec3) -> DQuat {
    let carried = (neighbour * at_rest).normalize_or(at_rest);
    DQuat::from_rotation_arc(carried, bone.normalize_or(carried)) * neighbour
}

/// The fingers point outward and the palm forward, which is the middle of a forearm's twist.
fn resting_hand(outward: f64) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols(DVec3::Y * outward, DVec3::NEG_Z, DVec3::NEG_X * outward))
}

/// With the pelvis at the origin.
fn t_pose(scale: f64) -> Skeleton {
    let [right, up, ahead] = [DVec3::X, DVec3::Y, DVec3::NEG_Z].map(|axis| axis * scale);
    let waist = up * anatomy::PELVIS;
    let neck = waist + up * anatomy::CHEST;
    let arm = |(outward, _)| {
        let shoulder = neck - up * anatomy::COLLAR_DROP + right * outward * anatomy::COLLARBONE;
        let elbow = shoulder + right * outward * anatomy::UPPER_ARM;
        let wrist = elbow + right * outward * anatomy::FOREARM;
        Arm { shoulder, elbow, wrist, world_from_hand: resting_hand(outward), curl: 0.0 }
    };
    let leg = |(outward, _)| {
        let hip = right * outward * anatomy::HIP_WIDTH / 2.0;
        let knee = hip - up * anatomy::THIGH;
        let ankle = knee - up * anatomy::SHANK;
        let sole = ankle - up * anatomy::ANKLE_HEIGHT;
        Leg {
            hip,
            knee,
            ankle,
            heel: sole - ahead * anatomy::HEEL,
            toe: sole + ahead * anatomy::TOE,
            planted: true,
        }
    };
    let head = neck + up * anatomy::NECK;
    Skeleton { waist, neck, head, arms: SIDES.map(arm), legs: SIDES.map(leg), ..Skeleton::default() }
}
