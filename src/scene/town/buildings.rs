//! The buildings along a venue's side: offices, flats and old tiled shops, with lit windows and signs.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::scene::mesh::{Material, Mesh};
use crate::scene::noise::random;
use crate::scene::textures::{Pattern, SIGNS, WINDOWS_PER_TILE};

/// The width and height of wall for each window, m.
const BAY: Vec2 = vec2(2.5, 3.2);
const DEPTH: f32 = 5.0 * BAY.x;
/// A signboard's thickness, as a share of its width.
const SIGN_THICKNESS: f32 = 0.16;
const PLASTERS: [[u8; 3]; 5] =
    [[206, 200, 190], [170, 150, 130], [150, 156, 168], [186, 140, 116], [222, 218, 212]];

/// Fills a stretch of z with one building or two, whose fronts are at about x = `line`.
pub(crate) fn add_row(mesh: &mut Mesh, stretch: &Range<f32>, line: f32, salt: u32) {
    let block = stretch.start as i32 as u32;
    let split = stretch.start + BAY.x * [3.0, 4.0, 5.0, 8.0][(4.0 * random(block, salt)) as usize];
    for (index, plot) in
        (0..).zip([stretch.start..split, split..stretch.end]).filter(|(_, plot)| !plot.is_empty())
    {
        add_building(mesh, plot, line, |choice| random(block + index, salt + 1 + choice));
    }
}

fn add_building(mesh: &mut Mesh, plot: Range<f32>, line: f32, pick: impl Fn(u32) -> f32) {
    let side = line.signum();
    let storeys = 2.0 + (9.0 * pick(0) * pick(1).sqrt()).floor();
    let size = vec3(DEPTH, storeys * BAY.y + 0.6, plot.end - plot.start - 0.1);
    let front = line + side * 2.5 * pick(2);
    let foot = vec3(front + side * DEPTH / 2.0, 0.0, plot.start.midpoint(plot.end));
    let pattern = if storeys > 3.0 && pick(3) < 0.5 { Pattern::Offices } else { Pattern::Flats };
    let wall =
        Material { colour: PLASTERS[(5.0 * pick(4)) as usize], glow: 95, ..Material::patterned(pattern) };
    let first_window = (vec2(pick(5), pick(6)) * WINDOWS_PER_TILE).floor();
    let corners = Mesh::corners(foot, size.xz());
    for (index, &left) in corners.iter().enumerate() {
        let (right, up) = (corners[(index + 1) % 4], Vec3::Y * size.y);
        let first = first_window + Vec2::X * 3.0 * index as f32;
        let uv = [first, first + vec2(left.distance(right), size.y) / BAY].map(|bay| bay / WINDOWS_PER_TILE);
        mesh.wall([left, right, right + up, left + up], uv, wall);
    }
    let top = foot.with_y(size.y);
    if storeys < 3.0 {
        mesh.hipped_roof(top, size.xz() + 1.6, 2.8, Material::plain([70, 76, 90]));
    } else {
        let concrete = Material::plain(wall.colour.map(|part| part / 2));
        mesh.block(top, vec3(size.x + 0.4, 0.4, size.z + 0.4), concrete);
        mesh.block(top + vec3(-2.0 * side, 0.0, pick(7)), vec3(4.0, 1.5 + 2.0 * pick(8), 3.5), concrete);
    }
    if storeys > 4.0 && pick(9) < 0.55 {
        let at_wall = vec3(front, size.y - 6.5, plot.start + 0.6);
        add_sign(mesh, [at_wall, at_wall - Vec3::X * side * 1.4], (64.0 * pick(10)) as u32);
    }
}

/// Adds a vertical, double-sided signboard on the line between two points.
pub(crate) fn add_sign(mesh: &mut Mesh, [one, other]: [Vec3; 2], which: u32) {
    let up = Vec3::Y * 4.0 * one.distance(other);
    let uv = [Vec2::splat(0.01), Vec2::splat(0.99)]
        .map(|corner| corner.with_x((corner.x + (which % SIGNS) as f32) / SIGNS as f32));
    // A sheet would shrink to a bright hairline when seen edge-on.
    let out = (other - one).cross(Vec3::Y).normalize() * SIGN_THICKNESS * one.distance(other) / 2.0;
    let corners = [one + out, other + out, other - out, one - out];
    let face = Material { colour: [255, 232, 196], glow: 30, ..Material::patterned(Pattern::Signs) };
    let frame = Material { glow: 12, ..Material::plain([206, 180, 146]) };
    for (index, material) in [face, frame, face, frame].into_iter().enumerate() {
        let (left, right) = (corners[index], corners[(index + 1) % 4]);
        mesh.panel([left, right, right + up, left + up], uv, material);
    }
    mesh.panel([3, 2, 1, 0].map(|index| corners[index]), uv, frame);
}
