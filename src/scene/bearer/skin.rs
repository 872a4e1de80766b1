//! A person as a skinned mesh, for the street's figures, the near crowd and exported models.
//!
//! The mesh is lofted once in a T-pose. Each vertex is bound to its two nearest bones, for linear blend skinning.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DQuat, DVec3, Quat, Vec3};

use super::{Appearance, BodyFrame, fan, looks, summer};
use crate::scene::decals;
use crate::scene::mesh::{Mesh, Vertex};
use crate::scene::noise::smoothstep;
use crate::sim::body::{Arm, LEFT, Leg, RIGHT, Skeleton, anatomy};
use crate::snapshot::Pose;

const BONES: usize = 15;
const HEAD: usize = 2;
const HANDS: [usize; 2] = [5, 11];
/// The transforms that follow those of the bones.
const FAN: usize = BONES;
const SHADOW: usize = BONES + 1;
const LONG_HAIR: usize = BONES + 2;
const BUN: usize = BONES + 3;
const FINGERS: usize = BONES + 4;
pub const FIGURE_TRANSFORMS: usize = FINGERS + 2 * KNUCKLES.len();
/// A hand's fingers bend together, at two joints. Each has its distance from the wrist, m, and its bend in a fist, rad.
const KNUCKLES: [(f32, f32); 2] = [(0.092, 0.8), (0.132, 1.1)];
const SIDES: [Side; 2] = [Side { outward: -1.0, suffix: ".L" }, Side { outward: 1.0, suffix: ".R" }];
/// A bone's weight falls with this power of the distance, so the skin blends only close to a joint.
const FALL_OFF: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dress {
    Summer,
    Festival,
}

/// The parts of a [`figure`] that not everyone has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// The fan's size, from 0 to 1, so that it grows as it opens.
    pub fan: f32,
    pub has_long_hair: bool,
    pub has_bun: bool,
}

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

/// An adult with all his [`Extras`], and each vertex's binding to the [`bone_transforms`].
pub fn figure(dress: Dress, lod_spacing: f32) -> (Mesh, Vec<Binding>) {
    let at_rest = t_pose(1.0);
    let (bones, hand) = (bones(&at_rest), &at_rest.arms[RIGHT]);
    let hand = BodyFrame::new(hand.wrist.as_vec3(), hand.world_from_hand.as_quat(), 1.0);
    let mut mesh = Mesh { lod_spacing, ..Mesh::default() };
    match dress {
        Dress::Festival => mesh = body(1.0, lod_spacing, 0),
        Dress::Summer => {
            summer::add_body(&mut mesh, &at_rest);
            summer::add_head(&mut mesh, &at_rest);
        }
    }
    // The bones cannot bring the fingers together, so they are together at rest.
    for Vertex { position, .. } in &mut mesh.vertices {
        let closed = 0.3 * smoothstep(0.04, 0.16, position.x.abs() - hand.origin.x);
        position.y -= closed * (position.y - hand.origin.y);
    }
    let bind = |point| finger_binding(point, hand.origin.x).unwrap_or_else(|| binding(&bones, point));
    let mut bindings = Vec::from_iter(mesh.vertices.iter().map(|vertex| bind(vertex.position)));
    let mut add_rigid = |transform: usize, add: &dyn Fn(&mut Mesh)| {
        add(&mut mesh);
        bindings.resize(mesh.vertices.len(), Binding { bones: [transform as u32; 2], share: 0.0 });
    };
    if dress == Dress::Festival {
        add_rigid(FAN, &|mesh| fan::add(mesh, &hand, 1.0));
        add_rigid(SHADOW, &|mesh| decals::add_blob(mesh, Vec3::ZERO, 0.7, 0.55));
    } else {
        add_rigid(FAN, &|mesh| summer::add_round_fan(mesh, &hand));
        add_rigid(LONG_HAIR, &|mesh| summer::add_long_hair(mesh, &at_rest));
        add_rigid(BUN, &|mesh| summer::add_bun(mesh, &at_rest));
    }
    (mesh, bindings)
}

/// Poses a [`figure`]. `root` places the skeleton in the world. An extra that he lacks is shrunk to a point.
pub fn bone_transforms(
    skeleton: &Skeleton,
    root: Pose,
    scale: f32,
    extras: Extras,
) -> [BoneTransform; FIGURE_TRANSFORMS] {
    static PIVOTS: LazyLock<[Vec3; BONES]> =
        LazyLock::new(|| bones(&t_pose(1.0)).map(|bone| bone.ends[0].as_vec3()));
    let (bones, Pose { position: origin, orientation: turn }) = (bones(skeleton), root);
    let (head_scale, head_shift) = looks::head_scale(scale);
    let place = |bone: usize, size: f32| {
        let rotation = turn * bones[bone].rotation.as_quat();
        let (scale, shift) =
            if bone == HEAD { (head_scale * size, head_shift) } else { (scale * size, Vec3::ZERO) };
        BoneTransform {
            rotation,
            shift: origin + turn * bones[bone].ends[0].as_vec3() + rotation * (shift - PIVOTS[bone] * scale),
            scale,
        }
    };
    let fingers = [LEFT, RIGHT].map(|side| {
        let (hand, outward) = (HANDS[side], SIDES[side].outward as f32);
        let curl = (skeleton.arms[side].curl as f32).max(if side == RIGHT { 1.3 * extras.fan } else { 0.0 });
        let mut parent = place(hand, 1.0);
        KNUCKLES.map(|(from_wrist, bend)| {
            let pivot = PIVOTS[hand] + Vec3::X * outward * from_wrist;
            let rotation = parent.rotation * Quat::from_rotation_y(outward * bend * curl);
            parent = BoneTransform {
                rotation,
                shift: parent.transform_point(pivot) - rotation * pivot * scale,
                scale,
            };
            parent
        })
    });
    std::array::from_fn(|index| match index {
        ..BONES => place(index, 1.0),
        FAN => place(HANDS[RIGHT], extras.fan),
        // Each shadow gets a slightly different height, to avoid z-fighting where two overlap.
        SHADOW => BoneTransform {
            rotation: Quat::IDENTITY,
            shift: (origin + turn * skeleton.pelvis.as_vec3())
                .with_y(0.006 * skeleton.neck.y as f32 + 0.008 * (1.37 * origin.z).rem_euclid(1.0)),
            scale,
        },
        LONG_HAIR => place(HEAD, extras.has_long_hair.into()),
        BUN => place(HEAD, extras.has_bun.into()),
        _ => fingers.as_flattened()[index - FINGERS],
    })
}

/// The binding of a point of the T-pose that is on a finger. `wrist` is the right wrist's x.
fn finger_binding(point: Vec3, wrist: f32) -> Option<Binding> {
    const BLEND: f32 = 0.01;
    let (side, from_wrist) = (if point.x < 0.0 { LEFT } else { RIGHT }, point.x.abs() - wrist);
    let joint = KNUCKLES.iter().rposition(|&(place, _)| from_wrist > place - BLEND)?;
    let bone = FINGERS + KNUCKLES.len() * side + joint;
    let share = smoothstep(-BLEND, BLEND, from_wrist - KNUCKLES[joint].0);
    Some(Binding {
        bones: [if joint == 0 { HANDS[side] } else { bone - 1 }, bone].map(|bone| bone as u32),
        share,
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
