//! A lantern's paper: the sheet itself, and each town's inks on it. Lengths are metres on the largest lantern.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::Livery;
use super::crests::TOWNS;
use super::sdf::{character, coverage, line, outline, repeat};
use crate::scene::noise::{fractal, random, smoothstep};

/// The size of the paper: round the lantern, and from rim to rim.
const SHEET: Vec2 = vec2(1.41, 0.563);
/// Tiles of [`sheet`] round and up a lantern, as in `lantern.wgsl`. Each is one gore wide.
pub(crate) const TILES: Vec2 = vec2(8.0, 4.0);
const RIBS_PER_TILE: f32 = 8.0;
/// The width of a painted edge: about one and a half texels.
const EDGE: f32 = 0.002;
const CREST_RADIUS: f32 = 0.182;

/// The shadows of the bamboo ribs, of the seam where two gores overlap, and of the paper's own fibres.
pub fn sheet(uv: Vec2) -> Vec4 {
    let from_rib = repeat(uv.y * RIBS_PER_TILE, 1.0).abs();
    let rib = 0.75 * smoothstep(0.11, 0.05, from_rib) + 0.25 * smoothstep(0.5, 0.0, from_rib);
    let seam = coverage(outline(uv.x - 0.5, 0.016), 0.01);
    let thickness = 0.25 * rib + 0.07 * seam + 0.17 * fractal(uv, [9, 8], 3) + 0.13 * fibres(uv) - 0.075;
    // Thicker paper takes more blue than red.
    (Vec3::ONE - Vec3::new(0.75, 1.0, 1.25) * thickness).min(Vec3::ONE).extend(1.0)
}

/// Long mulberry fibres in random directions, one in each cell of a grid.
fn fibres(uv: Vec2) -> f32 {
    const CELLS: u32 = 12;
    let point = (uv + 1.0) * CELLS as f32;
    let fibre = |neighbour: u32| {
        let (column, row) = (point.x as u32 + neighbour % 3 - 1, point.y as u32 + neighbour / 3 - 1);
        let pick = |salt| random(column % CELLS + CELLS * (row % CELLS), salt);
        let middle = vec2(column as f32 + pick(0), row as f32 + pick(1));
        let half = 2.0 * vec2(pick(2), pick(3)) - 1.0;
        let bent = point + half.perp() * 0.12 * point.distance_squared(middle);
        coverage(line(bent, middle - half, middle + half) - 0.025, 0.07) * (0.4 + 0.6 * pick(4))
    };
    (0..9).map(fibre).sum()
}

/// The coverage of the red and black ink that all towns share: the borders, and 七夕 (the feast that the festival
/// grew from) on each side.
pub(crate) fn common_inks(uv: Vec2) -> Vec2 {
    let point = uv * SHEET;
    let scallop = vec2(repeat(point.x, SHEET.x / 12.0), point.y - SHEET.y - 0.012).length() - 0.072;
    let stripes = outline(point.y - 0.021, 0.009).min(outline(point.y - 0.041, 0.003));
    let flank = vec2(repeat(uv.x, 0.5), uv.y - 0.5) * SHEET;
    let upper = character('七', (flank - vec2(0.0, 0.085)) / vec2(0.15, 0.18));
    let lower = character('夕', (flank - vec2(0.0, -0.055)) / vec2(0.17, 0.15));
    vec2(coverage(scallop.min(stripes), EDGE), upper.max(lower))
}

/// The coverage of a town's crest on the front and its character on the back. `None` elsewhere.
pub(crate) fn town_inks(town: usize, uv: Vec2) -> Option<Vec2> {
    let (crest, letter) = TOWNS[town];
    let ink = if town.is_multiple_of(2) { Vec2::X } else { Vec2::Y };
    let front = |point| Vec2::from(crest(point).map(|distance| coverage(distance * CREST_RADIUS, EDGE)));
    front_and_back(uv, front, |point| ink * character(letter, point))
}

/// The same for the player's town.
pub(crate) fn own_inks(livery: &Livery, uv: Vec2) -> Option<Vec2> {
    front_and_back(
        uv,
        |point| livery.crest_inks(point, EDGE / CREST_RADIUS),
        |point| Vec2::X * livery.name(point),
    )
}

/// A point of the paper in the crest's frame, where the crest fills the unit circle. `lantern.wgsl` does the same.
pub(crate) fn on_crest(uv: Vec2) -> Vec2 {
    (uv - vec2(0.75, 0.5)) * SHEET / CREST_RADIUS
}

fn front_and_back(uv: Vec2, front: impl Fn(Vec2) -> Vec2, back: impl Fn(Vec2) -> Vec2) -> Option<Vec2> {
    if on_crest(uv).length_squared() < 1.1 {
        return Some(front(on_crest(uv)));
    }
    let point = (uv - vec2(0.25, 0.5)) * SHEET / vec2(0.34, 0.38);
    (point.abs().max_element() < 0.5).then(|| back(point))
}
