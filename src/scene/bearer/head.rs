//! The head and neck, with the headband that the pole stands on.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::{BodyFrame, COTTON, OUTWARD, SKIN};
use crate::scene::mesh::{Material, Mesh, smooth};
use crate::scene::textures::Pattern;

/// From the chin to the crown, as rows for [`BodyFrame::horizontal_ring`].
const SKULL: [[f32; 4]; 8] = [
    [-0.114, -0.058, 0.0, 0.0],
    [-0.105, -0.05, 0.028, 0.03],
    [-0.072, -0.022, 0.058, 0.068],
    [-0.02, -0.002, 0.072, 0.088],
    [0.035, 0.002, 0.078, 0.093],
    [0.08, 0.006, 0.067, 0.08],
    [0.107, 0.008, 0.038, 0.046],
    [0.114, 0.008, 0.0, 0.0],
];
const SKULL_HEIGHT: f32 = 0.23;

pub(super) fn add(mesh: &mut Mesh, chest: &BodyFrame, head: &BodyFrame) {
    let neck = [
        chest.horizontal_ring([0.39, 0.004, 0.064, 0.06]),
        chest.horizontal_ring([0.45, 0.006, 0.055, 0.055]),
        head.horizontal_ring([-0.03, 0.012, 0.054, 0.058]),
    ];
    mesh.loft(smooth(&neck, 2), 12, SKIN);
    let skull = SKULL.map(|row| head.horizontal_ring(row).with_v(0.5 + 0.98 * row[0] / SKULL_HEIGHT));
    mesh.loft(
        smooth(&skull, 2),
        20,
        Material { colour: [255; 3], pattern: Pattern::Face as u8, sheen: 60, ..SKIN },
    );

    let nose = [
        [-0.044, -0.088, 0.0, 0.0],
        [-0.04, -0.089, 0.016, 0.015],
        [-0.028, -0.089, 0.012, 0.017],
        [0.018, -0.083, 0.006, 0.007],
    ];
    mesh.loft(nose.map(|row| head.horizontal_ring(row)), 8, SKIN);
    for outward in OUTWARD {
        head.add_lump(
            mesh,
            [vec3(0.071 * outward, -0.042, 0.004), vec3(0.082 * outward, 0.02, 0.016)],
            [0.007, 0.017],
            SKIN,
        );
    }
}

/// A rolled towel, high on the brow and low at the back, where it is knotted.
pub(super) fn add_headband(mesh: &mut Mesh, head: &BodyFrame) {
    let towel = Material { pattern: Pattern::Headband as u8, glow: 12, ..COTTON };
    let roll = (0..=6).map(|step| {
        let (sin, cos) = (TAU * step as f32 / 6.0).sin_cos();
        let centre = vec3(0.0, 0.044 - 0.019 * cos, 0.003);
        head.ring(centre, vec3(0.0, 1.0, 0.17), [0.078 + 0.014 * sin, 0.092 + 0.012 * sin])
            .with_v(step as f32 / 4.0)
    });
    mesh.loft(roll, 20, towel);
    let knot = vec3(0.0, 0.028, 0.098);
    for outward in OUTWARD {
        let end = knot + vec3(0.045 * outward, 0.035 * outward, 0.03);
        head.add_lump(mesh, [knot - Vec3::X * 0.012 * outward, end], [0.013, 0.011], COTTON);
    }
}
