//! Textures for walls, signs, bunting and the distant crowd. The alpha channel is the emission.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::sdf::{character, coverage, outline, rectangle, repeat, rgb};
use crate::scene::noise::{random, tiled};

/// The windows across and up one tile of a wall.
pub const WINDOWS_PER_TILE: f32 = 8.0;
/// The number of boards, side by side, in [`signs`].
pub const SIGNS: u32 = 4;
const RED: Vec3 = rgb(200, 36, 32);
const WHITE: Vec3 = rgb(240, 234, 220);

/// Pairs of sash windows in a plain wall.
pub(crate) fn flats(uv: Vec2) -> Vec4 {
    wall(uv, vec2(0.15, 0.2), 0.165, 1)
}

/// Bands of glass from end to end.
pub(crate) fn offices(uv: Vec2) -> Vec4 {
    wall(uv, vec2(0.232, 0.23), 0.25, 3)
}

/// Each bay has two panes of `half_size`, `apart` from its middle. A room is `room` bays wide.
fn wall(uv: Vec2, half_size: Vec2, apart: f32, room: u32) -> Vec4 {
    let cell = (uv * WINDOWS_PER_TILE).floor();
    let within = uv * WINDOWS_PER_TILE - cell - 0.5;
    let pick = |salt: u32| random(cell.x as u32 / room + 16 * cell.y as u32, 10 * room + salt);
    let pane = coverage(rectangle(vec2(within.x.abs() - apart, within.y), half_size), 0.02);
    let sill = coverage(outline(within.y + half_size.y + 0.03, 0.015), 0.02);
    let plaster = Vec3::splat(0.44 + 0.06 * tiled(uv, [24, 5]) + 0.14 * sill) * rgb(255, 246, 236);
    if pick(0) > 0.46 {
        return plaster.lerp(rgb(44, 56, 78) * (0.8 + 0.5 * pick(1) + within.y), pane).extend(0.0);
    }
    let lamp = rgb(255, 186, 108).lerp(rgb(236, 232, 214), pick(1).powi(4));
    let blind = if within.y > 0.3 - 0.5 * pick(2) { 0.55 } else { 1.0 };
    // Some lit windows have the silhouette of a spectator.
    let own = within - vec2(apart * (2.0 * random(cell.x as u32, cell.y as u32) - 1.0).signum(), -0.02);
    let spectator = (own * vec2(1.0, 1.3)).length().min((own + vec2(0.0, 0.17)).length() - 0.05) - 0.045;
    let shadow =
        1.0 - 0.85 * coverage(spectator, 0.02) * f32::from(random(cell.y as u32, cell.x as u32) < 0.45);
    plaster.lerp(0.7 * lamp, pane).extend(pane * blind * shadow * (0.3 + 0.7 * pick(3)) * (0.75 + within.y))
}

/// Upright boards of three characters: the festival's name, and wishes for the harvest.
pub(crate) fn signs(uv: Vec2) -> Vec4 {
    let (words, ground, ink) = [
        (['竿', '燈', '祭'], WHITE, RED),
        (['豊', '稲', '穂'], RED, WHITE),
        (['秋', '月', '光'], rgb(40, 70, 140), WHITE),
        (['福', '寿', '米'], rgb(250, 214, 140), rgb(20, 18, 20)),
    ][(uv.x * SIGNS as f32) as usize];
    let point = vec2((uv.x * SIGNS as f32).fract() - 0.5, 4.0 * (uv.y - 0.5));
    let letters = words.into_iter().zip([1.15, 0.0, -1.15]);
    let written: f32 =
        letters.map(|(letter, height)| character(letter, (point - vec2(0.0, height)) / vec2(0.8, 1.0))).sum();
    let frame = coverage(-rectangle(point, vec2(0.45, 1.94)), 0.02);
    let colour = ground.lerp(ink, written).lerp(rgb(30, 26, 24), frame);
    colour.extend(colour.max_element() * colour.max_element())
}

/// The red and white curtain of any celebration, hung from a cord.
pub(crate) fn bunting(uv: Vec2) -> Vec4 {
    let striped = WHITE.lerp(RED, coverage(outline(repeat(uv.x * 4.0, 1.0), 0.25), 0.01));
    let folds = 0.78 + 0.22 * tiled(uv + vec2(0.02 * uv.y, 0.0), [22, 1]);
    (striped.lerp(RED, coverage(0.92 - uv.y, 0.01)) * folds).extend(1.0)
}

/// A crowd too distant for cut-outs: specks of clothes, faces and shadow.
pub(crate) fn distant_crowd(uv: Vec2) -> Vec4 {
    let (column, row) = ((uv.x * 24.0) as u32, (uv.y * 24.0) as u32);
    let shade = random(column, row);
    (rgb(34, 32, 40).lerp(rgb(150, 126, 112), shade * shade) * (0.7 + 0.3 * tiled(uv, [48, 48]))).extend(0.0)
}
