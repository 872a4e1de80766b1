//! The bearer as one mesh on a skeleton of bones, for the street's hundreds and for exported models.
//!
//! The mesh is lofted once in a T-pose, and each vertex follows its two nearest bones.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DQuat, DVec3, Quat, Vec3};

use super::{Part, fan};
use crate::scene::ground;
use crate::scene::mesh::Mesh;
use crate::sim::body::{Arm, LEFT, Leg, RIGHT, Skeleton, anatomy};

const BONES: usize = 15;
const RIGHT_HAND: usize = 11;
/// The bones, the fan and the shadow.
pub const PLACEMENTS: usize = BONES + 2;
/// The sign of x on the left and on the right, and the ending by which Blender pairs bones.
const SIDES: [(f64, &str); 2] = [(-1.0, ".L"), (1.0, ".R")];
/// A bone's pull falls with this power of the distance, so skin blends only close to a joint.
const FALL_OFF: i32 = 8;

#[derive(Clone, Copy)]
pub struct Bone {
    pub name: [&'static str; 2],
    /// It turns about the first.
    pub ends: [DVec3; 2],
    pub rotation: DQuat,
    /// Of the flesh and cloth round it on an adult, m.
    pub radius: f32,
}

impl Bone {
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

/// The two bones that a vertex follows, and the second's share.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Binding {
    pub bones: [u32; 2],
    pub share: f32,
}

/// Carries a bone's part of an adult's T-pose into the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct BoneTransform {
    rotation: Quat,
    shift: Vec3,
    scale: f32,
}

impl BoneTransform {
    /// As `solid.wgsl` does.
    pub fn carry(&self, point: Vec3) -> Vec3 {
        self.shift + self.rotation * point * self.scale
    }
}

/// In its T-pose. See [`Mesh::grain`].
pub fn body(scale: f64, grain: f32) -> Mesh {
    let mut mesh = Mesh { grain, ..Mesh::default() };
    super::add(&mut mesh, &t_pose(scale), Vec3::ZERO, scale as f32, 0.0, Vec3::ZERO);
    mesh
}

/// An adult's [`body`] with his fan and his shadow, and each vertex's place among the [`placements`].
pub fn figure(grain: f32) -> (Mesh, Vec<Binding>) {
    let (mut mesh, at_rest) = (body(1.0, grain), t_pose(1.0));
    let bones = bones(&at_rest);
    let mut bindings: Vec<_> = mesh.vertices.iter().map(|vertex| binding(&bones, vertex.position)).collect();
    let rigid = |bone: usize| Binding { bones: [bone as u32; 2], share: 0.0 };
    let hand = &at_rest.arms[RIGHT];
    fan::add(
        &mut mesh,
        &Part { origin: hand.wrist.as_vec3(), world_from_part: hand.world_from_hand.as_quat(), scale: 1.0 },
        1.0,
    );
    bindings.resize(mesh.vertices.len(), rigid(BONES));
    ground::add_pool(&mut mesh, [Vec3::ZERO; 2], 0.8, 0.7);
    bindings.resize(mesh.vertices.len(), rigid(BONES + 1));
    (mesh, bindings)
}

/// Poses a [`figure`]. The skeleton is measured from `origin` and turned about it, and the fan grows from nothing as it opens.
pub fn placements(
    skeleton: &Skeleton,
    (origin, turn): (Vec3, Quat),
    scale: f32,
    fan: f32,
) -> [BoneTransform; PLACEMENTS] {
    static PIVOTS: LazyLock<[Vec3; BONES]> =
        LazyLock::new(|| bones(&t_pose(1.0)).map(|bone| bone.ends[0].as_vec3()));
    let bones = bones(skeleton);
    let place = |bone: usize, scale: f32| {
        let rotation = turn * bones[bone].rotation.as_quat();
        BoneTransform {
            rotation,
            shift: origin + turn * bones[bone].ends[0].as_vec3() - rotation * PIVOTS[bone] * scale,
            scale,
        }
    };
    std::array::from_fn(|index| match index {
        ..BONES => place(index, scale),
        BONES => place(RIGHT_HAND, scale * fan),
        // Each shadow has a height of its own, or two that overlap would flicker.
        _ => BoneTransform {
            rotation: Quat::IDENTITY,
            shift: (origin + turn * skeleton.pelvis.as_vec3()).with_y(0.01 * skeleton.neck.y as f32),
            scale,
        },
    })
}

pub fn binding(bones: &[Bone; BONES], point: Vec3) -> Binding {
    let mut ranked: [_; BONES] = std::array::from_fn(|bone| (bone as u32, bones[bone].remoteness(point)));
    ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
    let [(nearest, near), (next, far), ..] = ranked;
    let pull = (near / far.max(f32::MIN_POSITIVE)).powi(FALL_OFF);
    Binding { bones: [nearest, next], share: pull / (1.0 + pull) }
}

pub fn bones(skeleton: &Skeleton) -> [Bone; BONES] {
    let Skeleton { pelvis, waist, neck, head, world_from_pelvis, world_from_chest, world_from_head, .. } =
        *skeleton;
    let bone = |name, ends, rotation, radius| Bone { name: [name, ""], ends, rotation, radius };
    let trunk = [
        bone("pelvis", [pelvis, waist], world_from_pelvis, 0.16),
        // It stops short of the neck, or it would take the chin with it.
        bone("chest", [waist, waist.lerp(neck, 0.65)], world_from_chest, 0.17),
        bone("head", [head, head.midpoint(neck)], world_from_head, 0.09),
    ];
    let arm = |side: usize| arm_bones(&skeleton.arms[side], world_from_chest, SIDES[side]);
    let leg = |side: usize| leg_bones(&skeleton.legs[side], world_from_pelvis, SIDES[side]);
    let parts = [trunk, arm(LEFT), leg(LEFT), arm(RIGHT), leg(RIGHT)];
    std::array::from_fn(|bone| parts[bone / 3][bone % 3])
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
pub fn t_pose(scale: f64) -> Skeleton {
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
