//! The setting, which never changes: an avenue along z, its trees and buildings, and the stars.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::art::{Pattern, WINDOWS_PER_TILE};
use super::mesh::{Mesh, Paint, Vertex, rod};
use super::noise::{fractal, random};
use super::{Layer, Stroke, level_direction};

/// From the middle of the avenue, m.
const WIRE_LINE: f32 = 18.0;
const TREE_LINE: f32 = 20.5;
const BUILDING_LINE: f32 = 25.0;
/// The avenue runs this far each way, m.
const REACH: f32 = 260.0;
/// One window's share of a wall, m.
const BAY: Vec2 = vec2(2.4, 3.2);
const STARS: u32 = 800;

const WALL: Paint = Paint { glow: 70, ..Paint::patterned(Pattern::Windows) };

/// The road. Light is summed at vertices, so its grid is fine under the kantō and coarse far away.
pub fn ground() -> Mesh {
    const HALF: i32 = 20;
    const TILE: f32 = 7.0;
    let line = |index: i32| index as f32 * (1.0 + (index.abs() as f32 / 12.0).powi(9));
    let mut mesh = Mesh::default();
    let paint = Paint { gloss: 24, ..Paint::patterned(Pattern::Road) };
    for row in -HALF..=HALF {
        mesh.vertices.extend((-HALF..=HALF).map(|column| {
            let position = vec3(line(column), 0.0, -line(row));
            Vertex { position, normal: Vec3::Y, uv: position.xz() / TILE, paint }
        }));
    }
    mesh.join_rows(0, 2 * HALF as usize + 1);
    mesh
}

/// What stands along both sides of the road.
pub fn avenue() -> Layer {
    let mut layer = Layer::default();
    add_hills(&mut layer.mesh);
    for (salt, side) in [(0, -1.0), (100, 1.0)] {
        add_buildings(&mut layer.mesh, side, salt);
        add_wire(&mut layer, side);
        add_road_paint(&mut layer.mesh, side);
    }
    // Trees have translucent edges, so they go last, and the furthest first.
    for step in (0..14).rev() {
        for (salt, corner) in (0..).zip([vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)])
        {
            let place = corner * vec2(TREE_LINE, 4.0 + 13.0 * step as f32 + 4.0 * random(step, salt));
            add_tree(&mut layer.mesh, vec3(place.x, 0.0, place.y), 8.5 + 3.5 * random(step, salt + 4));
        }
    }
    layer
}

fn add_buildings(mesh: &mut Mesh, side: f32, salt: u32) {
    let (mut start, mut index) = (-REACH, 0);
    while start < REACH {
        let pick = |choice: u32| random(index, salt + choice);
        let bays = 3.0 + (5.0 * pick(0)).floor();
        let storeys = 2.0 + (5.5 * pick(1) * pick(2)).floor();
        let size = vec3(5.0 * BAY.x, storeys * BAY.y + 0.6, bays * BAY.x);
        let foot = vec3(side * (BUILDING_LINE + 2.0 * pick(3) + size.x / 2.0), 0.0, start + size.z / 2.0);
        let first_window = (vec2(pick(4), pick(5)) * WINDOWS_PER_TILE).floor();
        add_block(mesh, foot, size, first_window);
        if storeys < 3.0 {
            add_tiled_roof(mesh, foot.with_y(size.y), size.xz());
        } else {
            // The stair head. It is too low to reach a row of windows.
            add_block(mesh, foot + vec3(-3.0 * side, size.y, pick(6)), vec3(4.0, 0.85, 4.0), Vec2::ZERO);
        }
        start += size.z + 2.5 * pick(7);
        index += 1;
    }
}

/// Four walls and a flat roof, standing on `foot`.
fn add_block(mesh: &mut Mesh, foot: Vec3, size: Vec3, first_window: Vec2) {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
        .map(|(x, z)| foot + vec3(x, 0.0, z) * size / 2.0);
    let up = Vec3::Y * size.y;
    for (index, &left) in corners.iter().enumerate() {
        let right = corners[(index + 1) % 4];
        let first = first_window + Vec2::X * 5.0 * index as f32;
        let uv = [first, first + vec2(left.distance(right), size.y) / BAY].map(|bay| bay / WINDOWS_PER_TILE);
        mesh.panel([left, right, right + up, left + up], uv, WALL);
    }
    mesh.panel(corners.map(|corner| corner + up), [Vec2::ZERO; 2], WALL);
}

/// A hipped roof with deep eaves, over a plan of (x, z).
fn add_tiled_roof(mesh: &mut Mesh, centre: Vec3, plan: Vec2) {
    let tiles = Paint { gloss: 80, ..Paint::plain([84, 90, 106]) };
    let signs = [vec2(-1.0, 1.0), vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)];
    let outline =
        |half: Vec2, height: f32| signs.map(|sign| centre + vec3(sign.x * half.x, height, sign.y * half.y));
    let eaves = outline(plan / 2.0 + 0.9, -0.3);
    let ridge = outline(vec2(0.0, 0.3 * plan.y), 3.0);
    for index in 0..4 {
        let next = (index + 1) % 4;
        mesh.panel([eaves[index], eaves[next], ridge[next], ridge[index]], [Vec2::ZERO; 2], tiles);
    }
    mesh.panel([eaves[3], eaves[2], eaves[1], eaves[0]], [Vec2::ZERO; 2], Paint::plain([40, 34, 32]));
}

/// Worn lane markings, which give the road its depth and show the bearer's steps.
fn add_road_paint(mesh: &mut Mesh, side: f32) {
    let paint = Paint::plain([200, 200, 196]).faded(0.27);
    for (lane, length) in [(5.0, 4.0), (9.0, 4.0), (13.0, 8.0)] {
        for dash in -14..14 {
            let start = vec3(side * lane, 0.002, 8.0 * dash as f32 + 2.0);
            let corners = [(-0.08, length), (0.08, length), (0.08, 0.0), (-0.08, 0.0)];
            mesh.panel(corners.map(|(x, z)| start + vec3(x, 0.0, z)), [Vec2::ZERO; 2], paint);
        }
    }
}

/// A ring of hills, far enough off that the haze leaves only their outline.
fn add_hills(mesh: &mut Mesh) {
    const STEPS: u32 = 240;
    let foot_and_top = |step: u32| {
        let turn = step as f32 / STEPS as f32;
        let foot = level_direction(turn) * 1500.0;
        [foot, foot.with_y(170.0 * fractal(vec2(turn, 0.3), [17, 1], 4) - 20.0)]
    };
    for step in 0..STEPS {
        let ([left, top_left], [right, top_right]) = (foot_and_top(step), foot_and_top(step + 1));
        mesh.panel([left, right, top_right, top_left], [Vec2::ZERO; 2], Paint::plain([0; 3]));
    }
}

/// Two crossed cut-outs, each seen from both sides.
fn add_tree(mesh: &mut Mesh, foot: Vec3, height: f32) {
    for across in [vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, -1.0)].into_iter().flat_map(|across| [across, -across])
    {
        let (half, up) = (across * 0.39 * height, Vec3::Y * height);
        let corners = [foot - half, foot + half, foot + half + up, foot - half + up];
        // Short of the very edge, where the painting wraps round to its other side.
        mesh.panel(corners, [Vec2::splat(0.01), Vec2::splat(0.98)], Paint::patterned(Pattern::Tree));
    }
}

/// The safety wire along a pavement, on its posts, strung with small red and white lamps.
fn add_wire(layer: &mut Layer, side: f32) {
    const SPAN: f32 = 14.0;
    const LAMPS: u32 = 10;
    let point = |span: i32, lamp: u32| {
        let along = lamp as f32 / LAMPS as f32;
        vec3(side * WIRE_LINE, 5.0 - 2.4 * along * (1.0 - along), (span as f32 + 0.5 + along) * SPAN)
    };
    for span in -10..10 {
        let top = point(span, 0);
        layer.mesh.loft(
            rod(top.with_y(0.0), top + 0.2 * Vec3::Y, Vec3::X, 0.06, [0.0; 2]),
            4,
            Paint::plain([96, 96, 100]),
        );
        for lamp in 0..LAMPS {
            let (from, to) = (point(span, lamp), point(span, lamp + 1));
            let light = if lamp % 2 == 0 { vec3(1.5, 0.16, 0.06) } else { vec3(1.3, 0.72, 0.3) };
            let middle = from.midpoint(to);
            // Further off, the wire is too thin to see.
            if from.z.abs() < 3.0 * SPAN {
                layer.strokes.push(Stroke::cord(from, to, Vec3::splat(0.01), 0.02));
            }
            layer.strokes.push(Stroke::cord(middle - 0.13 * Vec3::Y, middle - 0.2 * Vec3::Y, light, 0.17));
        }
    }
}

/// Stars, so far off that no walk moves them. The faint ones far outnumber the bright.
pub fn stars() -> Vec<Stroke> {
    let star = |index| {
        let height = 0.15 + 0.85 * random(index, 1);
        let around = level_direction(random(index, 2)) * (1.0 - height * height).sqrt();
        let position = 2e4 * around.with_y(height);
        let brightness = (0.08 + random(index, 3).powi(5)) * height * height;
        let colour = vec3(0.7, 0.82, 1.0).lerp(vec3(1.0, 0.86, 0.7), random(index, 4)) * brightness;
        Stroke { width_pixels: 1.6, ..Stroke::flash(position, colour, 22.0 + 20.0 * brightness) }
    };
    (0..STARS).map(star).collect()
}
