//! Bamboo, rope, road, cloud, windows and trees. All but the tree tile.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::brush::{cover, ellipse, rectangle, repeat, rgb};
use crate::scene::noise::{fractal, random, smoothstep, tiled};

/// The windows across and up one tile of [`windows`].
pub const WINDOWS_PER_TILE: f32 = 16.0;

pub fn cloud(uv: Vec2) -> Vec4 {
    let swirl = 0.05 * vec2(tiled(uv, [7, 7]), tiled(uv + 0.4, [7, 7]));
    let banks = fractal(uv + swirl, [5, 7], 3);
    let ripples = fractal(uv + swirl, [26, 40], 3);
    Vec3::splat(smoothstep(0.44, 0.8, 0.7 * banks + 0.3 * ripples)).extend(1.0)
}

/// Seasoned madake, from one node to the next.
pub fn bamboo(uv: Vec2) -> Vec4 {
    let from_node = repeat(uv.y, 1.0);
    let grain = 0.6 * tiled(uv, [90, 2]) + 0.4 * tiled(uv, [14, 1]);
    let skin = rgb(150, 120, 62).lerp(rgb(208, 178, 106), grain);
    let stained = skin.lerp(rgb(104, 72, 38), 0.55 * smoothstep(0.16, 0.0, from_node.abs()));
    let ridge = stained.lerp(rgb(226, 206, 150), cover((from_node - 0.022).abs() - 0.007, 0.012));
    ridge.lerp(rgb(62, 40, 22), cover(from_node.abs() - 0.007, 0.008)).extend(1.0)
}

pub fn rope(uv: Vec2) -> Vec4 {
    let strand = 2.0 * repeat(uv.y * 8.0 + uv.x * 3.0, 1.0).abs();
    rgb(196, 164, 110).lerp(rgb(84, 60, 34), strand * strand).extend(1.0)
}

pub fn road(uv: Vec2) -> Vec4 {
    let wear = 0.55 * fractal(uv, [4, 3], 3) + 0.45 * tiled(uv, [256, 256]);
    rgb(84, 84, 88).lerp(rgb(122, 118, 116), wear).extend(1.0)
}

/// A wall that is nearly black, with a few lit rooms. It is drawn glowing, so this is its light.
pub fn windows(uv: Vec2) -> Vec4 {
    let cell = (uv * WINDOWS_PER_TILE).floor();
    let (column, storey) = (cell.x as u32, cell.y as u32);
    let within = uv * WINDOWS_PER_TILE - cell - 0.5;
    let pane = cover(rectangle(vec2(within.x.abs() - 0.18, within.y), vec2(0.16, 0.22)), 0.03);
    // Neighbouring windows belong to one room, and are lit together.
    let lit = random(column / 2, storey) < 0.24 && random(column, storey + 50) < 0.8;
    let lamp = rgb(255, 190, 112).lerp(rgb(220, 214, 190), random(column / 2, storey + 100).powi(3));
    let room = lamp * (0.4 + 0.5 * random(column, storey + 150)) * (1.0 + 0.5 * within.y);
    let wall = rgb(29, 29, 39) * (1.0 - 0.2 * cover(0.44 - within.y, 0.03));
    wall.lerp(if lit { room } else { rgb(24, 30, 50) }, pane).extend(1.0)
}

/// A zelkova, the street tree of Akita: a short trunk that fans out into a broad crown.
pub fn tree(uv: Vec2) -> Vec4 {
    let point = uv - vec2(0.5, 0.0);
    let crown = ellipse(point - vec2(0.0, 0.63), vec2(0.4, 0.28));
    let clumps = fractal(uv, [7, 9], 3);
    let leaves = tiled(uv, [90, 90]);
    let foliage = cover(crown.max(-0.13) + 0.3 * (0.5 - clumps) + 0.1 * (0.5 - leaves), 0.012);
    let spread = (point.y - 0.16).max(0.0);
    let limb = |slope: f32| (point.x - slope * spread * (0.5 + spread)).abs() - 0.017 * (1.0 - 1.5 * point.y);
    let limbs = [-0.75, -0.25, 0.2, 0.7].map(limb).into_iter().fold(1.0, f32::min);
    let wood = cover(limbs.max(point.y - 0.6), 0.003);
    let green = rgb(30, 48, 34).lerp(rgb(84, 112, 62), smoothstep(0.4, 0.85, 0.65 * clumps + 0.35 * leaves));
    rgb(52, 44, 38).lerp(green, foliage).extend(foliage.max(wood))
}
