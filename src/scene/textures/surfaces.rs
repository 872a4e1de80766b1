//! Textures for bamboo, rope, the ground, cloud and leaves. All but the leaves tile.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::people::CELLS;
use super::sdf::{coverage, leaf, outline, repeat, rgb};
use crate::scene::noise::{fractal, random, smoothstep, tiled};

pub(crate) fn cloud(uv: Vec2) -> Vec4 {
    let swirl = 0.05 * vec2(tiled(uv, [7, 7]), tiled(uv + 0.4, [7, 7]));
    let banks = fractal(uv + swirl, [5, 7], 3);
    let ripples = fractal(uv + swirl, [26, 40], 3);
    Vec3::splat(smoothstep(0.44, 0.8, 0.7 * banks + 0.3 * ripples)).extend(1.0)
}

/// Seasoned madake, from one node to the next.
pub(crate) fn bamboo(uv: Vec2) -> Vec4 {
    let from_node = repeat(uv.y, 1.0);
    let grain = 0.6 * tiled(uv, [90, 2]) + 0.4 * tiled(uv, [14, 1]);
    let skin = rgb(150, 120, 62).lerp(rgb(208, 178, 106), grain);
    let stained = skin.lerp(rgb(104, 72, 38), 0.55 * smoothstep(0.16, 0.0, from_node.abs()));
    let ridge = stained.lerp(rgb(226, 206, 150), coverage((from_node - 0.022).abs() - 0.007, 0.012));
    ridge.lerp(rgb(62, 40, 22), coverage(from_node.abs() - 0.007, 0.008)).extend(1.0)
}

pub(crate) fn rope(uv: Vec2) -> Vec4 {
    let strand = 2.0 * repeat(uv.y * 8.0 + uv.x * 3.0, 1.0).abs();
    rgb(196, 164, 110).lerp(rgb(84, 60, 34), strand * strand).extend(1.0)
}

/// One lane of asphalt, with a worn dash down its edge.
pub(crate) fn road(uv: Vec2) -> Vec4 {
    let grit = tiled(uv, [200, 256]);
    let wear = 0.4 * fractal(uv, [5, 4], 3) + 0.6 * grit;
    let dash = coverage(outline(uv.x - 0.5, 0.018), 0.004) * coverage(outline(uv.y - 0.5, 0.22), 0.004);
    rgb(50, 50, 54)
        .lerp(rgb(80, 78, 80), wear)
        .lerp(rgb(176, 174, 168), dash * (0.1 + 0.55 * wear))
        .extend(1.0)
}

/// Granite flags, eight by eight.
pub(crate) fn paving(uv: Vec2) -> Vec4 {
    let place = uv * 8.0 + vec2(0.5 * (uv.y * 8.0).floor(), 0.0);
    let joint = coverage(repeat(place.x, 1.0).abs().min(repeat(place.y, 1.0).abs()) - 0.008, 0.02);
    let tone = 0.55 * random(place.x as u32 % 8, place.y as u32) + 0.45 * tiled(uv, [220, 220]);
    (rgb(146, 136, 122).lerp(rgb(176, 166, 150), tone) * (1.0 - 0.3 * joint)).extend(1.0)
}

/// Eight boughs of zelkova, the street tree of Akita, laid out as cut-outs like the people.
pub(crate) fn boughs(uv: Vec2) -> Vec4 {
    const LEAVES: f32 = 34.0;
    let cell = (uv * CELLS).floor();
    let (bough, point) = ((cell.x + CELLS.x * cell.y) as u32, (uv * CELLS - cell) * LEAVES + 1.0);
    if point.distance(Vec2::splat(1.0 + LEAVES / 2.0)) > LEAVES / 2.0 {
        return Vec4::ZERO;
    }
    let (mut light, mut covered) = (0.0, 0.0f32);
    for neighbour in 0..9 {
        let (column, row) = (point.x as u32 + neighbour % 3 - 1, point.y as u32 + neighbour / 3 - 1);
        let pick = |salt: u32| random(column + 64 * row, 8 * bough + salt);
        let middle = vec2(column as f32 + pick(0), row as f32 + pick(1));
        let half = vec2(2.0 * pick(2) - 1.0, pick(3) - 0.7).normalize_or(Vec2::X) * 0.95;
        let share = coverage(leaf(point, middle - half, middle + half, 0.46), 0.2);
        let place = (middle - 1.0) / LEAVES;
        if share == 0.0 {
            continue;
        }
        let sprays = tiled(place + 0.31 * bough as f32, [5, 7]);
        if place.distance(Vec2::splat(0.5)) < 0.2 + 0.17 * sprays + 0.09 * pick(4) {
            light += ((0.15 + 0.6 * sprays * sprays + 0.3 * pick(5)) - light) * share;
            covered += (1.0 - covered) * share;
        }
    }
    Vec4::new(f32::sqrt(light), 0.0, 0.0, covered)
}
