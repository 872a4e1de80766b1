//! A bare leg in white shorts and a split-toed tabi.

use glam::{Mat3, Quat, Vec3, vec3};

use super::{BodyFrame, COTTON, SKIN};
use crate::scene::mesh::{Mesh, Ring, smooth};
use crate::sim::body::Leg;

/// From the heel to the toes: (distance forward, half width, half height). The sole is flat on the ground.
const FOOT: [[f32; 3]; 7] = [
    [-0.004, 0.0, 0.028],
    [0.012, 0.028, 0.036],
    [0.06, 0.036, 0.048],
    [0.12, 0.041, 0.034],
    [0.18, 0.047, 0.021],
    [0.215, 0.044, 0.016],
    [0.225, 0.0, 0.012],
];

pub(super) fn add(mesh: &mut Mesh, leg: &Leg, origin: Vec3, pelvis: &BodyFrame, outward: f32) {
    let [hip, knee, ankle, heel, toe] =
        [leg.hip, leg.knee, leg.ankle, leg.heel, leg.toe].map(|joint| origin + joint.as_vec3());
    let forward = (toe - heel).normalize_or(Vec3::NEG_Z);
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    let [thigh, shank] = [knee - hip, ankle - knee].map(|bone| bone.normalize_or(Vec3::NEG_Y));
    let ring =
        |centre: Vec3, axis: Vec3, radius: f32| Ring::round(centre, axis, right, radius * pelvis.scale);
    let on_thigh = |t: f32, radius| ring(hip.lerp(knee, t), thigh, radius);
    // The calf lies behind the bone.
    let on_shank = |t: f32, radius: f32| {
        ring(knee.lerp(ankle, t) - forward * (radius - 0.035) * 0.6 * pelvis.scale, shank, radius)
    };

    let bare = [
        on_thigh(0.4, 0.077),
        on_thigh(0.78, 0.062),
        ring(knee, (thigh + shank).normalize_or(shank), 0.052),
        on_shank(0.14, 0.05),
        on_shank(0.35, 0.057),
        on_shank(0.68, 0.039),
        on_shank(0.9, 0.031),
    ];
    mesh.loft(smooth(&bare, 2), 12, SKIN);
    let shorts = [(0.12, 0.06), (0.32, 0.085), (0.64, 0.079), (0.64, 0.079), (0.64, 0.06)];
    mesh.loft(shorts.map(|(t, radius)| on_thigh(t, radius)), 12, COTTON);
    let cuff = [(0.85, 0.03), (0.85, 0.037), (0.97, 0.036), (1.08, 0.04)];
    mesh.loft(cuff.map(|(t, radius)| on_shank(t, radius)), 12, COTTON);

    let world_from_part = Quat::from_mat3(&Mat3::from_cols(right, right.cross(forward), -forward));
    add_foot(mesh, &BodyFrame::new(heel, world_from_part, pelvis.scale), outward);
}

fn add_foot(mesh: &mut Mesh, foot: &BodyFrame, outward: f32) {
    let rings = FOOT.map(|[forward, wide, high]| {
        foot.ring(vec3(0.0, high, -forward), Vec3::NEG_Z, [wide, if wide > 0.0 { high } else { 0.0 }])
    });
    mesh.loft(smooth(&rings, 2), 10, COTTON);
    // The big toe, and the other four together.
    for (x, reach, wide) in [(-0.027, 0.26, 0.016), (0.017, 0.25, 0.027)] {
        let ends = [0.17, reach].map(|forward| vec3(x * outward, 0.015, -forward));
        foot.add_lump(mesh, ends, [wide, 0.015], COTTON);
    }
}
