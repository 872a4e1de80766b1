//! The props of the free routine, apart from the fan: a paper parasol, and the flower hat on the pole's tip.

use glam::Vec3;

use super::mesh::{Material, Mesh, Ring, rod};
use super::noise::{random, smoothstep};
use super::{Kanto, horizontal_direction, pole};
use crate::sim::body::Arm;

/// In metres for an adult.
const PARASOL_RADIUS: f32 = 0.5;
const PARASOL_LENGTH: f32 = 0.75;
const HAT_RADIUS: f32 = 0.42;
const RIBS: u32 = 20;
const FLOWERS: u32 = 14;
/// The papers are emissive, because the lanterns shine through them.
const RED: Material = Material { glow: 40, sheen: 60, ..Material::plain([206, 40, 38]) };
const WHITE: Material = Material { glow: 40, sheen: 60, ..Material::plain([246, 236, 216]) };
const PINK: Material = Material { glow: 50, ..Material::plain([250, 128, 160]) };
const STRAW: Material = Material { glow: 24, ..Material::plain([220, 184, 110]) };

/// A surface of revolution that shows from both sides. Each row is a radius, a height along `axis`, and a material.
fn add_shell(mesh: &mut Mesh, centre: Vec3, axis: Vec3, rows: &[(f32, f32, Material)]) {
    let ring = |&(radius, height, material): &(f32, f32, Material)| {
        (Ring::round(centre + axis * height, axis, Vec3::X, radius), material)
    };
    mesh.loft_with_materials(rows.iter().map(ring), 20);
    mesh.loft_with_materials(rows.iter().rev().map(ring), 20);
}

/// A snake's-eye parasol in a hand, held out from the body at `pelvis`. `openness` runs from 0 to 1.
pub(super) fn add_parasol(mesh: &mut Mesh, kanto: &Kanto, arm: &Arm, pelvis: Vec3, openness: f32) {
    if openness <= 0.0 {
        return;
    }
    let size = kanto.dimensions.bearer_scale as f32 * smoothstep(0.0, 0.3, openness);
    let hand = kanto.place(arm.wrist + arm.world_from_hand * glam::dvec3(0.0, 0.03, -0.07));
    let axis = (Vec3::Y + 0.45 * (hand - pelvis).with_y(0.0).normalize_or_zero()).normalize();
    let top = hand + axis * PARASOL_LENGTH * size;
    mesh.loft(rod(hand - axis * 0.12 * size, top + axis * 0.04 * size, Vec3::X, 0.009, [0.0; 2]), 6, STRAW);
    let (spread, droop) = (0.1 + 1.08 * openness).sin_cos();
    let bands = [(1.0, RED), (0.74, RED), (0.74, WHITE), (0.6, WHITE), (0.6, RED), (0.0, RED)];
    let (rib, tilt) = (PARASOL_RADIUS * size, glam::Quat::from_rotation_arc(Vec3::Y, axis));
    for index in 0..RIBS {
        let along = (tilt * horizontal_direction(index as f32 / RIBS as f32) * spread - axis * droop) * rib;
        let (root, runner) = (top - axis * 0.008, top - axis * 0.62 * rib);
        for [from, to] in [[root, root + 1.04 * along], [runner, root + 0.5 * along]] {
            mesh.loft(
                [from, to].map(|end| Ring::round(end, (to - from).normalize_or(axis), axis, 0.004)),
                3,
                STRAW,
            );
        }
    }
    add_shell(mesh, top, axis, &bands.map(|(out, paper)| (out * rib * spread, -out * rib * droop, paper)));
}

/// A straw hat with a ring of paper flowers.
pub(super) fn add_flower_hat(mesh: &mut Mesh, kanto: &Kanto) {
    let tip = pole::section(kanto, kanto.tip_distance());
    let radius = HAT_RADIUS * kanto.dimensions.bearer_scale as f32;
    add_shell(mesh, tip.centre, tip.tangent, &[(radius, -0.3 * radius, STRAW), (0.0, 0.15 * radius, STRAW)]);
    let tilt = glam::Quat::from_rotation_arc(Vec3::Y, tip.tangent);
    for flower in 0..FLOWERS {
        let outward = tilt * horizontal_direction(flower as f32 / FLOWERS as f32);
        let centre = tip.centre + (outward - tip.tangent * (0.2 + 0.2 * random(flower, 60))) * radius;
        let ball = [(-1.0, 0.0), (-0.5, 0.85), (0.5, 0.85), (1.0, 0.0)].map(|(height, width)| {
            Ring::round(
                centre + tip.tangent * height * 0.2 * radius,
                tip.tangent,
                outward,
                width * 0.24 * radius,
            )
        });
        mesh.loft(ball, 6, [PINK, RED, WHITE][flower as usize % 3]);
    }
}
