//! A lantern's paper: ribs and fibres, a crest in front, brush lettering round the rest, and red borders.
//!
//! The crest is our own and no real town's: an ear of rice, which the kantō itself stands for,
//! bowing on a red ground in a black ring. Lengths are metres on the largest lantern.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::brush::{Character, character, cover, leaf, line, repeat, rgb};
use crate::scene::noise::{fractal, smoothstep, tiled};

/// Once round, and from rim to rim.
const SHEET: Vec2 = vec2(1.41, 0.563);
const RIBS: f32 = 34.0;
const GORES: f32 = 8.0;
/// The width of a painted edge: about one and a half texels.
const EDGE: f32 = 0.002;
const CREST_RADIUS: f32 = 0.176;
const RED: Vec3 = rgb(168, 18, 20);
const BLACK: Vec3 = rgb(16, 15, 20);

pub fn paper(uv: Vec2) -> Vec4 {
    let front = (uv - vec2(0.75, 0.5)) * SHEET;
    let back = (uv - vec2(0.25, 0.5)) * SHEET;
    let flank = vec2(repeat(uv.x, 0.5), uv.y - 0.5) * SHEET;
    let crest = (front.length() - 0.143).max(-rice_ear(front));
    let ring = (front.length() - CREST_RADIUS + 0.012).abs() - 0.012;
    let red = cover(crest.min(borders(uv)), EDGE).max(character(Character::Youth, back / vec2(0.34, 0.38)));
    let black = cover(ring, EDGE).max(tanabata(flank));
    // Paint goes on unevenly with a brush, and more light comes through where it is thin.
    let thickness = 0.96 + 0.04 * tiled(uv, [160, 12]);
    let painted = Vec3::ONE.lerp(RED, red * thickness).lerp(BLACK, black * thickness);
    (painted * structure(uv)).extend(1.0)
}

/// The shadows of the bamboo ribs, of the seams where the gores overlap, and of the paper's own fibres.
fn structure(uv: Vec2) -> Vec3 {
    let rib = 1.0 - smoothstep(0.04, 0.2, repeat(uv.y * RIBS, 1.0).abs());
    let seam = cover(repeat(uv.x * GORES + 0.5, 1.0).abs() - 0.014, 0.012);
    let fibre = 0.6 * fractal(uv, [20, 8], 2) + 0.4 * tiled(uv, [300, 170]);
    // Thicker paper takes more blue than red.
    Vec3::ONE - Vec3::new(0.75, 1.0, 1.25) * (0.22 * rib + 0.06 * seam + 0.1 * fibre)
}

/// Scalloped clouds hang from the top rim, and a band and a pinstripe run round the bottom.
fn borders(uv: Vec2) -> f32 {
    let point = uv * SHEET;
    let scallop = vec2(repeat(point.x, SHEET.x / 12.0), point.y - SHEET.y - 0.012).length() - 0.072;
    let band = (point.y - 0.021).abs() - 0.009;
    let pinstripe = (point.y - 0.041).abs() - 0.003;
    scallop.min(band).min(pinstripe)
}

/// 七夕, written downward.
fn tanabata(point: Vec2) -> f32 {
    let upper = character(Character::Seven, (point - vec2(0.0, 0.085)) / vec2(0.15, 0.18));
    upper.max(character(Character::Evening, (point - vec2(0.0, -0.055)) / vec2(0.17, 0.15)))
}

/// A ripe ear of rice that rises between two leaves and bows its head under pairs of grains.
fn rice_ear(point: Vec2) -> f32 {
    const PAIRS: u32 = 7;
    if point.length() > CREST_RADIUS {
        return 1.0;
    }
    let root = vec2(-0.035, -0.135);
    let controls = [root, vec2(-0.135, 0.13), vec2(0.105, 0.175), vec2(0.078, -0.075)];
    let stalk = |t: f32| bezier(controls, t);
    let stem =
        (0..24).map(|step| line(point, stalk(step as f32 / 26.0), stalk((step + 1) as f32 / 26.0)) - 0.003);
    let grains = (0..PAIRS).map(|pair| {
        let t = 0.225 + 0.66 * (pair as f32 / (PAIRS - 1) as f32).powf(0.88);
        let (base, heading) = (stalk(t), (stalk(t + 0.05) - stalk(t)).normalize());
        let grain =
            |splay: f32| leaf(point, base, base + 0.055 * Vec2::from_angle(splay).rotate(heading), 0.0092);
        grain(0.6).min(grain(-0.72))
    });
    let last_grain = leaf(point, stalk(0.92), stalk(1.01), 0.01);
    let leaves = [vec2(-0.118, -0.02), vec2(0.012, -0.005)].map(|tip| leaf(point, root, tip, 0.011));
    stem.chain(grains).chain(leaves).fold(last_grain, f32::min)
}

fn bezier([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
    let middle = b.lerp(c, t);
    a.lerp(b, t).lerp(middle, t).lerp(middle.lerp(c.lerp(d, t), t), t)
}
