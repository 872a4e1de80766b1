//! An arm: a wide sleeve, the forearm running on into the palm, four fingers and a thumb.
//!
//! In the hand's frame the origin is the wrist, the fingers point along −z and the palm faces +y. The
//! tables are for a right hand, whose thumb is toward +x.

use glam::{Quat, Vec3, vec3};

use super::{BodyFrame, COAT, COTTON, SKIN, fan};
use crate::scene::mesh::{Mesh, Ring, smooth};
use crate::scene::textures::sleeve_cloth;
use crate::sim::body::Arm;

/// The joints of one arm in the world frame, and what its hand and sleeve are doing.
pub struct ArmPose {
    /// Where the sleeve joins the coat.
    pub root: Vec3,
    pub shoulder: Vec3,
    pub elbow: Vec3,
    pub wrist: Vec3,
    pub world_from_hand: Quat,
    /// 0 for an open hand, 1 for a fist round the pole.
    pub curl: f32,
    /// How far a fan is open in the hand: see [`fan::openness`].
    pub fan: f32,
    /// The cuff's displacement: see [`sway`](super::effort::sway).
    pub sway: Vec3,
    /// −1 for a left arm and 1 for a right.
    pub outward: f32,
    pub scale: f32,
}

impl ArmPose {
    /// With no fan, and a still sleeve. The arm is relative to `origin`.
    pub fn of(arm: &Arm, origin: Vec3, outward: f32, scale: f32) -> Self {
        let [shoulder, elbow, wrist] =
            [arm.shoulder, arm.elbow, arm.wrist].map(|joint| origin + joint.as_vec3());
        let (world_from_hand, curl) = (arm.world_from_hand.as_quat(), arm.curl as f32);
        Self {
            root: shoulder,
            shoulder,
            elbow,
            wrist,
            world_from_hand,
            curl,
            fan: 0.0,
            sway: Vec3::ZERO,
            outward,
            scale,
        }
    }
}

/// The number of rings from one joint to the next. The arms are seen from close by.
const DETAIL: usize = 3;

struct Finger {
    knuckle: Vec3,
    /// The angle toward the thumb when the hand is open, rad.
    spread: f32,
    length: f32,
    radius: f32,
}

const FINGERS: [Finger; 4] = [
    Finger { knuckle: vec3(0.029, 0.001, -0.088), spread: 0.2, length: 0.09, radius: 0.0102 },
    Finger { knuckle: vec3(0.009, -0.002, -0.092), spread: 0.02, length: 0.099, radius: 0.0104 },
    Finger { knuckle: vec3(-0.011, 0.0, -0.087), spread: -0.15, length: 0.093, radius: 0.0098 },
    Finger { knuckle: vec3(-0.029, 0.003, -0.078), spread: -0.38, length: 0.074, radius: 0.0089 },
];
/// Each bone of a finger: its share of the length, and its joint's bend in an open hand and in a fist, rad.
const BONES: [(f32, [f32; 2]); 3] = [(0.46, [0.1, 0.75]), (0.29, [0.27, 0.95]), (0.25, [0.18, 0.65])];
/// The fingers close further on a fan than on the pole.
const FAN_CURL: f32 = 1.55;
/// The thumb's joints from its root to its tip, open, in a fist and on a fan, and its radius at each.
const THUMB: [([Vec3; 3], f32); 4] = [
    ([vec3(0.012, 0.004, -0.012), vec3(0.01, 0.004, -0.012), vec3(0.01, 0.004, -0.012)], 0.018),
    ([vec3(0.048, 0.012, -0.044), vec3(0.036, 0.036, -0.028), vec3(0.044, 0.022, -0.042)], 0.014),
    ([vec3(0.071, 0.02, -0.066), vec3(0.04, 0.072, -0.036), vec3(0.052, 0.04, -0.072)], 0.0118),
    ([vec3(0.092, 0.026, -0.083), vec3(0.036, 0.094, -0.058), vec3(0.046, 0.042, -0.104)], 0.0098),
];

pub fn add(mesh: &mut Mesh, pose: &ArmPose) {
    add_sleeve(mesh, pose);
    add_forearm_and_hand(mesh, pose);
}

pub(super) fn add_forearm_and_hand(mesh: &mut Mesh, pose: &ArmPose) {
    let hand = BodyFrame::new(pose.wrist, pose.world_from_hand, pose.scale);
    let mirror = vec3(pose.outward, 1.0, 1.0);
    let curl = pose.curl + (FAN_CURL - pose.curl) * pose.fan;
    add_forearm_and_palm(mesh, pose, &hand);
    for finger in &FINGERS {
        let radii = [1.25, 1.17, 1.02, 0.9, 0.8].map(|share| share * finger.radius);
        let joints = finger.joints(curl).map(|joint| joint * mirror);
        add_digit(mesh, &hand, std::array::from_fn::<_, 5, _>(|index| (joints[index], radii[index])));
    }
    let thumb = THUMB.map(|([open, fist, pinch], radius)| {
        (open.lerp(fist, pose.curl).lerp(pinch, pose.fan) * mirror, radius)
    });
    add_digit(mesh, &hand, thumb);
    fan::add(mesh, &hand, pose.fan);
}

impl Finger {
    /// The joints up to the fingertip. The first is inside the palm, so that the tendon shows on the back of the
    /// hand.
    fn joints(&self, curl: f32) -> [Vec3; 5] {
        let mut joints =
            [self.knuckle * vec3(0.5, 0.0, 0.3), self.knuckle, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO];
        let mut heading = Quat::from_rotation_y(-self.spread * (1.0 - 0.85 * curl.min(1.0)));
        for (index, (share, [open, fist])) in BONES.into_iter().enumerate() {
            heading *= Quat::from_rotation_x(open + (fist - open) * curl);
            joints[index + 2] = joints[index + 1] + heading * Vec3::NEG_Z * share * self.length;
        }
        joints
    }
}

/// A finger or thumb through (joint, radius) pairs, with a round tip that ends at the last.
fn add_digit<const JOINTS: usize>(mesh: &mut Mesh, hand: &BodyFrame, joints: [(Vec3, f32); JOINTS]) {
    let (tip, tip_radius) = joints[JOINTS - 1];
    let heading = (tip - joints[JOINTS - 2].0).normalize_or(Vec3::NEG_Z);
    let rings: [Ring; JOINTS] = std::array::from_fn(|index| {
        let (joint, radius) = joints[index];
        let axis = joints[(index + 1).min(JOINTS - 1)].0 - joints[index.saturating_sub(1)].0;
        let centre = if index == JOINTS - 1 { tip - heading * radius } else { joint };
        hand.ring(centre, axis, [radius, 0.94 * radius])
    });
    let dome = [(0.5, 0.87), (0.13, 0.5), (0.0, 0.0)].map(|(back, size)| {
        hand.ring(tip - heading * back * tip_radius, heading, [size * tip_radius, 0.94 * size * tip_radius])
    });
    mesh.loft(smooth(&rings, DETAIL).chain(dome), 10, SKIN);
}

fn add_forearm_and_palm(mesh: &mut Mesh, pose: &ArmPose, hand: &BodyFrame) {
    let along = pose.world_from_hand.inverse() * (pose.wrist - pose.elbow) / pose.scale;
    let bent = along.normalize_or(Vec3::NEG_Z) + Vec3::NEG_Z;
    let forearm = |t: f32, half_axes| hand.ring(along * (t - 1.0), along, half_axes);
    let palm = |forward: f32, half_axes| hand.ring(vec3(0.0, 0.002, -forward), Vec3::NEG_Z, half_axes);
    let rings = [
        forearm(0.0, [0.04, 0.04]),
        forearm(0.28, [0.044, 0.04]),
        forearm(0.6, [0.036, 0.03]),
        forearm(0.87, [0.029, 0.022]),
        hand.ring(Vec3::ZERO, bent, [0.029, 0.021]),
        palm(0.028, [0.038, 0.02]),
        palm(0.058, [0.042, 0.017]),
        palm(0.083, [0.039, 0.0135]),
        palm(0.1, [0.022, 0.004]),
    ];
    if mesh.lod_spacing == 0.0 {
        return mesh.loft(smooth(&rings, DETAIL), 16, SKIN);
    }
    // A coarser mesh drops the fingers, so its palm runs on into a mitten.
    let mitten = [palm(0.07, [0.044, 0.017]), palm(0.135, [0.042, 0.012]), palm(0.185, [0.014, 0.003])];
    mesh.loft(smooth(&rings[..5], DETAIL).chain(mitten), 16, SKIN);
}

/// The sleeve widens to just past the elbow, and ends in a white stripe.
fn add_sleeve(mesh: &mut Mesh, pose: &ArmPose) {
    let ArmPose { root, shoulder, elbow, wrist, scale, .. } = *pose;
    let [collar, upper, lower] =
        [shoulder - root, elbow - shoulder, wrist - elbow].map(|bone| bone.normalize_or(Vec3::X));
    // The cuff's displacement is limited by the gap between it and the forearm.
    let slack =
        (pose.sway + Vec3::NEG_Y * 0.012).reject_from_normalized(lower).clamp_length_max(0.024) * scale;
    // Parallel transport of the side vector from ring to ring keeps the sleeve from twisting.
    let mut side = upper.any_orthonormal_vector();
    let mut ring = |centre: Vec3, axis: Vec3, radius: f32| {
        let ring = Ring::round(centre, axis.normalize_or(upper), side, radius * scale);
        side = ring.across;
        ring
    };
    let arm = [
        ring(root, collar, 0.075),
        ring(shoulder.lerp(root, 0.3), 2.0 * collar + 0.6 * upper, 0.067),
        ring(shoulder.lerp(elbow, 0.15), 0.5 * collar + 2.0 * upper, 0.068),
        ring(shoulder.lerp(elbow, 0.6), upper, 0.072),
        ring(elbow + 0.6 * slack, upper + lower, 0.074),
        ring(elbow.lerp(wrist, 0.16) + slack, lower, 0.074),
    ];
    let cuff = [
        (0.16, 0.074, COTTON),
        (0.24, 0.074, COTTON),
        (0.24, 0.074, COAT),
        (0.3, 0.074, COAT),
        (0.31, 0.07, COAT),
        (0.2, 0.03, COAT),
    ];
    let cuff = cuff.map(|(t, radius, material)| {
        (ring(elbow.lerp(wrist, t) + slack * f32::from(radius > 0.05), lower, radius), material)
    });
    let first = mesh.vertices.len();
    mesh.loft_with_materials(smooth(&arm, DETAIL).map(|ring| (ring, COAT)).chain(cuff), 16);
    for vertex in &mut mesh.vertices[first..] {
        vertex.uv = sleeve_cloth(vertex.uv.x, vertex.position.distance(root) / scale);
    }
}
