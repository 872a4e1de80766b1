//! A spectator in summer clothes, in the T-pose from which he is skinned.
//!
//! The pelvis is at the origin. The red and the green of the cloth's colour are its shares of each instance's two
//! colours: see `solid.wgsl`.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::{BodyFrame, OUTWARD, SKIN, arm, head};
use crate::scene::mesh::{Material, Mesh, Ring, rod, smooth};
use crate::scene::textures::Pattern;
use crate::sim::body::Skeleton;

const TOP: Material = Material { colour: [255, 0, 0], sheen: 70, ..Material::patterned(Pattern::Shirt) };
const BOTTOM: Material = Material { colour: [0, 255, 0], sheen: 40, ..TOP };
const SHOE: Material = Material::plain([58, 50, 46]);
const FAN_PAPER: Material = Material { colour: [226, 238, 250], ..Material::patterned(Pattern::Flowers) };

/// From the seat to the collar, as rows for [`BodyFrame::horizontal_ring`].
const SEAT: [[f32; 4]; 4] =
    [[-0.1, 0.01, 0.0, 0.0], [-0.08, 0.01, 0.13, 0.09], [0.0, 0.008, 0.172, 0.118], [0.08, 0.0, 0.15, 0.105]];
const SHIRT: [[f32; 4]; 7] = [
    [0.04, 0.002, 0.174, 0.124],
    [0.18, 0.0, 0.152, 0.11],
    [0.32, -0.004, 0.158, 0.116],
    [0.44, 0.0, 0.172, 0.112],
    [0.52, 0.008, 0.15, 0.085],
    [0.582, 0.01, 0.072, 0.068],
    [0.596, 0.012, 0.062, 0.062],
];

/// Adds everything but the head.
pub(super) fn add_body(mesh: &mut Mesh, skeleton: &Skeleton) {
    let trunk = BodyFrame::at(Vec3::ZERO);
    mesh.loft(smooth(&SEAT.map(|row| trunk.horizontal_ring(row).with_v(row[0])), 2), 16, BOTTOM);
    mesh.loft(smooth(&SHIRT.map(|row| trunk.horizontal_ring(row).with_v(1.2 * row[0])), 2), 16, TOP);
    for (side, outward) in OUTWARD.into_iter().enumerate() {
        let (leg, limb) = (&skeleton.legs[side], &skeleton.arms[side]);
        let [hip, heel, shoulder] = [leg.hip, leg.heel, limb.shoulder].map(|joint| joint.as_vec3());
        let trousers =
            [(-0.02, 0.07), (0.08, 0.088), (0.3, 0.072), (0.42, 0.062), (0.54, 0.06), (0.8, 0.048)];
        let trousers = trousers.map(|(down, radius)| {
            Ring::round(hip - Vec3::Y * down, Vec3::NEG_Y, Vec3::X, radius).with_v(2.0 * down)
        });
        mesh.loft(smooth(&trousers, 2), 10, BOTTOM);
        mesh.loft(rod(hip - Vec3::Y * 0.78, hip - Vec3::Y * 0.88, Vec3::X, 0.032, [0.0; 2]), 8, SKIN);
        let sole = [0.01, -0.25].map(|z| heel + vec3(0.0, 0.034, z));
        trunk.add_lump(mesh, sole, [0.046, 0.036], SHOE);

        let along = |out: f32, radius| {
            Ring::round(shoulder + Vec3::X * outward * out, Vec3::X * outward, Vec3::Y, radius)
                .with_v(2.0 * out)
        };
        let sleeve = [(-0.11, 0.05), (-0.03, 0.044), (0.05, 0.05), (0.17, 0.054), (0.16, 0.02)];
        mesh.loft(smooth(&sleeve.map(|(out, radius)| along(out, radius)), 2), 12, TOP);
        mesh.loft(
            [(0.13, 0.03), (0.21, 0.041), (0.29, 0.04)].map(|(out, radius)| along(out, radius)),
            12,
            SKIN,
        );
        arm::add_forearm_and_hand(mesh, &arm::ArmPose::of(limb, Vec3::ZERO, outward, 1.0));
    }
}

/// Adds the neck, and the head with short hair.
pub(super) fn add_head(mesh: &mut Mesh, skeleton: &Skeleton) {
    let [chest, skull] = [skeleton.waist, skeleton.head].map(|joint| BodyFrame::at(joint.as_vec3()));
    head::add(mesh, &chest, &skull);
    // It is tipped back, so that it is high on the brow and low on the nape.
    let cap = [
        (-0.012, 0.074, 0.092),
        (0.0, 0.085, 0.104),
        (0.04, 0.08, 0.094),
        (0.078, 0.05, 0.06),
        (0.09, 0.0, 0.0),
    ];
    let axis = vec3(0.0, 0.88, 0.47);
    let cap = cap.map(|(up, wide, deep)| skull.ring(vec3(0.0, 0.034, 0.002) + axis * up, axis, [wide, deep]));
    add_hair(mesh, &cap);
}

/// Hair that hangs to the shoulders.
pub(super) fn add_long_hair(mesh: &mut Mesh, skeleton: &Skeleton) {
    let rows = [
        [-0.15, 0.05, 0.0, 0.0],
        [-0.135, 0.046, 0.086, 0.05],
        [-0.06, 0.036, 0.096, 0.072],
        [0.02, 0.024, 0.092, 0.086],
        [0.085, 0.014, 0.07, 0.078],
    ];
    add_hair(mesh, &rows.map(|row| BodyFrame::at(skeleton.head.as_vec3()).horizontal_ring(row)));
}

pub(super) fn add_bun(mesh: &mut Mesh, skeleton: &Skeleton) {
    let (skull, axis) = (BodyFrame::at(skeleton.head.as_vec3()), vec3(0.0, 0.55, 0.83));
    let bun = [(0.09, 0.03), (0.125, 0.048), (0.16, 0.036), (0.172, 0.0)];
    add_hair(mesh, &bun.map(|(out, radius)| skull.ring(axis * out, axis, [radius; 2])));
}

/// Hair takes its colour from the crown of the face's texture.
fn add_hair(mesh: &mut Mesh, rings: &[Ring]) {
    let hair = Material { gloss: 26, sheen: 30, ..Material::patterned(Pattern::Face) };
    mesh.loft(smooth(rings, 2).map(|ring| ring.with_v(0.95)), 16, hair);
}

/// An uchiwa: a round fan on a handle, which the fist holds.
pub(super) fn add_round_fan(mesh: &mut Mesh, hand: &BodyFrame) {
    const SIDES: usize = 14;
    let (fist, centre) = (vec3(-0.04, 0.03, -0.085), vec3(0.17, 0.03, -0.1));
    mesh.loft(rod(hand.point(fist), hand.point(centre), Vec3::Y, 0.005, [0.0; 2]), 4, SHOE);
    let corner = |toward: Vec2| (hand.point(centre + vec3(toward.x, 0.0, toward.y) * 0.11), 0.16 * toward);
    let rim = |side: usize| corner(Vec2::from_angle(TAU * side as f32 / SIDES as f32));
    for side in 0..SIDES {
        let [middle, from, to] = [corner(Vec2::ZERO), rim(side), rim(side + 1)];
        mesh.triangle([middle, from, to], FAN_PAPER);
        mesh.triangle([middle, to, from], FAN_PAPER);
    }
}
