//! The bearer as a skinned mesh, for the street's figures and for exported models.
//!
//! The mesh is lofted once in a T-pose. Each vertex is bound to its two nearest bones, for linear blend skinning.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DQuat, DVec3, Quat, Vec3};

use super::{Appearance, BodyFrame, fan};
use crate::scene::decals;
use crate::scene::mesh::Mesh;
use crate::sim::body::{Arm, LEFT, Leg, RIGHT, Skeleton, anatomy};
use crate::snapshot::Pose;

const BONES: usize = 15;
const RIGHT_HAND: usize = 11;
/// One transform for each bone, one for the fan and one for the shadow.
pub(crate) const FIGURE_TRANSFORMS: usize = BONES + 2;
const SIDES: [Side; 2] = [Side { outward: -1.0, suffix: ".L" }, Side { outward: 1.0, suffix: ".R" }];
/// A bone's weight falls with this power of the distance, so the skin blends only close to a joint.
const FALL_OFF: i32 = 8;

/// The left or the right of the body.
#[derive(Clone, Copy)]
struct Side {
    /// The sign of x.
    outward: f64,
    /// The suffix by which Blender pairs bones.
    suffix: &'static str,
}

#[derive(Clone, Copy)]
pub struct Bone {
    /// The base name, and the side's suffix.
    pub name: [&'static str; 2],
    /// The bone rotates about its first end.
    pub ends: [DVec3; 2],
    pub rotation: DQuat,
    /// The radius of the flesh and cloth round the bone, in metres for an adult.
    pub radius: f32,
}

impl Bone {
    /// A point's distance from the bone, in bone radii. It is infinite from a limb to the other side of the body.
    fn relative_distance(&self, point: Vec3) -> f32 {
        let [start, end] = self.ends.map(DVec3::as_vec3);
        let along = ((point - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
        if start.x * point.x < 0.0 {
            f32::INFINITY
        } else {
            point.distance(start.lerp(end, along)) / self.radius
        }
    }
}

/// The two bones that a vertex follows, and the second one's weight.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Binding {
    pub bones: [u32; 2],
    pub share: f32,
}

/// The similarity transform of one bone, from an adult's T-pose to the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct BoneTransform {
    rotation: Quat,
    shift: Vec3,
    scale: f32,
}

impl BoneTransform {
    /// Transforms a point as `solid.wgsl` does.
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.shift + self.rotation * point * self.scale
    }
}

/// The body in its T-pose. For `lod_spacing`, see [`Mesh::lod_spacing`].
pub fn body(scale: f64, lod_spacing: f32, coat: usize) -> Mesh {
    let mut mesh = Mesh { lod_spacing, ..Mesh::default() };
    super::add(&mut mesh, &t_pose(scale), Appearance { scale: scale as f32, coat, ..Appearance::default() });
    mesh
}

/// An adult's [`body`] with a fan and a shadow, and each vertex's binding to the [`bone_transforms`].
pub fn figure(lod_spacing: f32) -> (Mesh, Vec<Binding>) {
    let (mut mesh, at_rest) = (body(1.0, lod_spacing, 0), t_pose(1.0));
    let bones = bones(&at_rest);
    let mut bindings: Vec<_> = mesh.vertices.iter().map(|vertex| binding(&bones, vertex.position)).collect();
    let rigid = |bone: usize| Binding { bones: [bone as u32; 2], share: 0.0 };
    let hand = &at_rest.arms[RIGHT];
    fan::add(
        &mut mesh,
        &BodyFrame {
            origin: hand.wrist.as_vec3(),
            world_from_part: hand.world_from_hand.as_quat(),
            scale: 1.0,
        },
        1.0,
    );
    bindings.resize(mesh.vertices.len(), rigid(BONES));
    decals::add_blob(&mut mesh, Vec3::ZERO, 0.7, 0.55);
    bindings.resize(mesh.vertices.len(), rigid(BONES + 1));
    (mesh, bindings)
}

/// Poses a [`figure`]. `root` places the skeleton in the world. The fan is scaled by `fan`, so it grows as it
/// opens.
pub fn bone_transforms(
    skeleton: &Skeleton,
    root: Pose,
    scale: f32,
    fan: f32,
) -> [BoneTransform; FIGURE_TRANSFORMS] {
    static PIVOTS: LazyLock<[Vec3; BONES]> =
        LazyLock::new(|| bones(&t_pose(1.0)).map(|bone| bone.ends[0].as_vec3()));
    let (bones, Pose { position: origin, orientation: turn }) = (bones(skeleton), root);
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
        // Each shadow gets a slightly different height, to avoid z-fighting where two overlap.
        _ => BoneTransform {
            rotation: Quat::IDENTITY,
            shift: (origin + turn * skeleton.pelvis.as_vec3()).with_y(0.01 * skeleton.neck.y as f32),
            scale,
        },
    })
}

pub(crate) fn binding(bones: &[Bone; BONES], point: Vec3) -> Binding {
    let mut ranked: [_; BONES] =
        std::array::from_fn(|bone| (bone as u32, bones[bone].relative_distance(point)));
    ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
    let [(nearest, near), (next, far), ..] = ranked;
    let pull = (near / far.max(f32::MIN_POSITIVE)).powi(FALL_OFF);
    Binding { bones: [nearest, next], share: pull / (1.0 + pull) }
}

pub(crate) fn bones(skeleton: &Skeleton) -> [Bone; BONES] {
    let Skeleton { pelvis, waist, neck, head, world_from_pelvis, world_from_chest, world_from_head, .. } =
        *skeleton;
    let bone = |name, ends, rotation, radius| Bone { name: [name, ""], ends, rotation, radius };
    let trunk = [
        bone("pelvis", [pelvis, waist], world_from_pelvis, 0.16),
        // The chest bone stops short of the neck, so that the chin is not bound to it.
        bone("chest", [waist, waist.lerp(neck, 0.65)], world_from_chest, 0.17),
        bone("head", [head, head.midpoint(neck)], world_from_head, 0.09),
    ];
    let arm = |side: usize| arm_bones(&skeleton.arms[side], world_from_chest, SIDES[side]);
    let leg = |side: usize| leg_bones(&skeleton.legs[side], world_from_pelvis, SIDES[side]);
    let parts = [trunk, arm(LEFT), leg(LEFT), arm(RIGHT), leg(RIGHT)];
    std::array::from_fn(|bone| parts[bone / 3][bone % 3])
}

fn arm_bones(arm: &Arm, world_from_chest: DQuat, side: Side) -> [Bone; 3] {
    let Arm { shoulder, elbow, wrist, world_from_hand, .. } = *arm;
    let at_rest = DVec3::X * side.outward;
    let upper = swing_toward(world_from_chest, at_rest, elbow - shoulder);
    let hand = world_from_hand * resting_hand(side.outward).inverse();
    // The forearm takes half of the hand's twist, to avoid the candy-wrapper artefact at the elbow or the wrist.
    let [untwisted, twisted] = [upper, hand].map(|neighbour| swing_toward(neighbour, at_rest, wrist - elbow));
    let fingertips = wrist + hand * at_rest * wrist.distance(elbow) / 2.0;
    let bone = |name, ends, rotation, radius| Bone { name: [name, side.suffix], ends, rotation, radius };
    [
        bone("upper_arm", [shoulder, elbow], upper, 0.065),
        bone("forearm", [elbow, wrist], untwisted.slerp(twisted, 0.5), 0.06),
        bone("hand", [wrist, fingertips], hand, 0.06),
    ]
}

fn leg_bones(leg: &Leg, world_from_pelvis: DQuat, side: Side) -> [Bone; 3] {
    let Leg { hip, knee, ankle, heel, toe, .. } = *leg;
    let thigh = swing_toward(world_from_pelvis, DVec3::NEG_Y, knee - hip);
    let heading = swing_toward(DQuat::IDENTITY, DVec3::NEG_Z, (toe - heel).with_y(0.0));
    let bone = |name, ends, rotation, radius| Bone { name: [name, side.suffix], ends, rotation, radius };
    [
        bone("thigh", [hip, knee], thigh, 0.11),
        bone("shank", [knee, ankle], swing_toward(thigh, DVec3::NEG_Y, ankle - knee), 0.09),
        bone("foot", [heel, toe], swing_toward(heading, DVec3::NEG_Z, toe - heel), 0.11),
    ]
}

/// A neighbouring bone's rotation, plus the shortest arc that aligns the direction `at_rest` with `bone`.
fn swing_toward(neighbour: DQuat, at_rest: DVec3, bone: DVec3) -> DQuat {
    let carried = (neighbour * at_rest).normalize_or(at_rest);
    DQuat::from_rotation_arc(carried, bone.normalize_or(carried)) * neighbour
}

/// The fingers point outward and the palm forward, which is the middle of a forearm's twist.
fn resting_hand(outward: f64) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols(DVec3::Y * outward, DVec3::NEG_Z, DVec3::NEG_X * outward))
}

/// The bind pose, with the pelvis at the origin.
pub(crate) fn t_pose(scale: f64) -> Skeleton {
    let [right, up, ahead] = [DVec3::X, DVec3::Y, DVec3::NEG_Z].map(|axis| axis * scale);
    let waist = up * anatomy::PELVIS;
    let neck = waist + up * anatomy::CHEST;
    let arm = |Side { outward, .. }| {
        let shoulder = neck - up * anatomy::COLLAR_DROP + right * outward * anatomy::COLLARBONE;
        let elbow = shoulder + right * outward * anatomy::UPPER_ARM;
        let wrist = elbow + right * outward * anatomy::FOREARM;
        Arm { shoulder, elbow, wrist, world_from_hand: resting_hand(outward), curl: 0.0 }
    };
    let leg = |Side { outward, .. }| {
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
