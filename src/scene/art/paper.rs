//! A lantern's paper: ribs and fibres, a crest in front, brush lettering behind, and red borders.
//!
//! The crest is our own and no real town's: two ears of rice, which the kantō itself stands for, bowing
//! round a red sun. Lengths are metres on the largest lantern.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4, vec2};

use super::brush::{Character, character, cover, leaf, repeat, rgb};
use crate::scene::noise::{fractal, smoothstep, tiled};

/// Once round, and from rim to rim.
const SHEET: Vec2 = vec2(1.41, 0.563);
const RIBS: f32 = 34.0;
const GORES: f32 = 8.0;
/// The width of a painted edge: about one and a half texels.
const EDGE: f32 = 0.002;
const RED: Vec3 = rgb(205, 38, 34);
const BLACK: Vec3 = rgb(30, 26, 30);

pub fn paper(uv: Vec2) -> Vec4 {
    let front = (uv - vec2(0.75, 0.5)) * SHEET;
    let back = (uv - vec2(0.25, 0.5)) * SHEET;
    let red = cover(front.distance(vec2(0.0, 0.022)) - 0.082, EDGE).max(cover(borders(uv), EDGE));
    let black = cover(rice_ears(front), EDGE).max(lettering(back));
    // Paint goes on unevenly with a brush, and more light comes through where it is thin.
    let thickness = 0.94 + 0.06 * tiled(uv, [160, 12]);
    let painted = Vec3::ONE.lerp(RED, red * thickness).lerp(BLACK, black * thickness);
    (painted * structure(uv)).extend(1.0)
}

/// The shadows of the bamboo ribs, of the seams where the gores overlap, and of the paper's own fibres.
fn structure(uv: Vec2) -> Vec3 {
    let rib = 1.0 - smoothstep(0.04, 0.2, repeat(uv.y * RIBS, 1.0).abs());
    let seam = cover(repeat(uv.x * GORES + 0.5, 1.0).abs() - 0.014, 0.012);
    let fibre = 0.6 * fractal(uv, [20, 8], 2) + 0.4 * tiled(uv, [300, 170]);
    // Thicker paper takes more blue than red.
    Vec3::ONE - Vec3::new(0.75, 1.0, 1.25) * (0.2 * rib + 0.06 * seam + 0.1 * fibre)
}

/// Scalloped clouds hang from the top rim, and a band and a pinstripe run round the bottom.
fn borders(uv: Vec2) -> f32 {
    let point = uv * SHEET;
    let scallop = vec2(repeat(point.x, SHEET.x / 12.0), point.y - SHEET.y - 0.012).length() - 0.072;
    let band = (point.y - 0.021).abs() - 0.009;
    let pinstripe = (point.y - 0.041).abs() - 0.003;
    scallop.min(band).min(pinstripe)
}

fn lettering(point: Vec2) -> f32 {
    let upper = character(Character::Seven, (point - vec2(0.0, 0.105)) / vec2(0.27, 0.27));
    upper.max(character(Character::Evening, (point - vec2(0.0, -0.085)) / vec2(0.29, 0.22)))
}

/// Two mirrored stalks rise from a knot and close into a wreath, heavy with pairs of grains.
fn rice_ears(point: Vec2) -> f32 {
    const RADIUS: f32 = 0.14;
    let point = vec2(point.x.abs(), point.y - 0.022);
    if point.length() > 0.24 {
        return 1.0;
    }
    // Angles run from straight down, up the right side.
    let on_wreath = |angle: f32, out: f32| Vec2::from_angle(angle - PI / 2.0) * (RADIUS + out);
    let angle = point.x.atan2(-point.y);
    let stalk = ((point.length() - RADIUS).abs() - 0.004).max((angle - 2.6) * RADIUS);
    let grains = (0..7).map(|pair| {
        let root = 0.62 + 0.3 * pair as f32;
        let grain = |out: f32| leaf(point, on_wreath(root, 0.0), on_wreath(root + 0.42, out), 0.0115);
        grain(0.04).min(grain(-0.036))
    });
    let last_grain = leaf(point, on_wreath(2.6, 0.0), on_wreath(3.08, 0.0), 0.012);
    let blade = leaf(point, vec2(0.0, -0.145), vec2(0.135, -0.168), 0.013);
    let cut_end = leaf(point, vec2(-0.01, -0.13), vec2(0.05, -0.2), 0.008);
    let knot = point.distance(vec2(0.0, -RADIUS)) - 0.016;
    grains.chain([stalk, last_grain, blade, cut_end]).fold(knot, f32::min)
}
