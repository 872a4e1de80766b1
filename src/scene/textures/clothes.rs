//! Textures for the bearer's coat, headband and fan, and the crowd's clothes. On a loft, the front is at u = 0.75.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::Livery;
use super::sdf::{character, coverage, folded, leaf, repeat, rgb};
use crate::scene::noise::{smoothstep, tiled};
use crate::sim::town::Crest;

pub const SKIN: [u8; 3] = [222, 168, 132];
const INDIGO: Vec3 = rgb(44, 62, 122);
/// The angle of an open fan, rad.
pub const FAN_SPREAD: f32 = 2.3;
pub(super) const WHITE: Vec3 = rgb(240, 236, 226);
const RED: Vec3 = rgb(196, 40, 36);
pub(super) const HAIR: Vec3 = rgb(26, 22, 24);

/// The size of the coat's texture, m: round the chest, and from the hem to the neck.
const CLOTH: Vec2 = vec2(0.98, 0.74);

/// The texture coordinates of a point on a sleeve, `round` of the way round it and `along` metres from the neck.
/// They lie in the patch above the sash, where every coat has only its base colour and folds.
pub fn sleeve_cloth(round: f32, along: f32) -> Vec2 {
    vec2(0.3 + 0.25 * (2.0 * round - 1.0).abs() + 0.08 * along.min(0.6), 0.44 - 0.25 * along.min(0.6))
}

pub(super) fn colour([red, green, blue]: [u8; 3]) -> Vec3 {
    rgb(red, green, blue)
}

/// A hanten in one of four cuts, with a figured hem, a roundel on the back, and lettering down the collar. The
/// livery gives the roundel, and may replace the colour and the collar's 竿燈.
pub(crate) fn coat(cut: usize, livery: &Livery, uv: Vec2) -> Vec4 {
    const EDGE: f32 = 0.003;
    let height = uv.y * CLOTH.y;
    let motif = vec2(repeat(uv.x * 12.0, 1.0), repeat((height - 0.02) / 0.08, 1.0));
    let (ground, trim, figured) = match cut {
        0 => (INDIGO, WHITE, motif.x * motif.y > 0.0),
        1 => (rgb(226, 222, 212), INDIGO, repeat(motif.y + motif.x.abs(), 0.5) > 0.0),
        2 => (rgb(34, 36, 52), WHITE, (motif.length() - 0.36).abs() < 0.09),
        _ => (rgb(84, 132, 172), WHITE, motif.x.abs() + motif.y.abs() < 0.42),
    };
    let contrasting = |ground: Vec3| (ground, if ground.min_element() > 0.6 { INDIGO } else { WHITE });
    let (ground, trim) = livery.colour().map_or((ground, trim), contrasting);
    let hem = coverage((height - 0.08).abs() - 0.06, EDGE) * f32::from(figured);
    let stripe = coverage((height - 0.156).abs() - 0.006, EDGE);
    let cloth = ground.lerp(trim, hem).lerp(RED, stripe);

    let back = (uv - vec2(0.25, 0.0)) * CLOTH - vec2(0.0, 0.5);
    let inside = if livery.town.crest == Crest::BuiltIn(0) {
        RED.lerp(WHITE, livery.name(back / if livery.letter_count() > 1 { 0.16 } else { 0.18 }))
    } else {
        let ink = livery.crest_inks(back / 0.105, EDGE / 0.105);
        (WHITE * livery.picture_at(back / 0.1)).lerp(livery.colour().unwrap_or(RED), ink.x).lerp(HAIR, ink.y)
    };
    let roundel = cloth.lerp(WHITE, coverage(back.length() - 0.125, EDGE));
    let backed = roundel.lerp(inside, coverage(back.length() - 0.113, EDGE));

    // The two collar bands cross at the sash, part over a white belly band, and meet behind the neck.
    let from_opening = ((uv.x - 0.75) * CLOTH.x).abs() - 0.19 * (height - 0.33).max(-0.11);
    let along_collar =
        |centre: f32| vec2((from_opening - 0.03) * (uv.x - 0.75).signum(), height - centre) / 0.056;
    let letters = if livery.town.name == "若" {
        character('竿', along_collar(0.56)) + character('燈', along_collar(0.49))
    } else {
        let top = 0.5 + 0.03 * livery.letter_count() as f32;
        (0..livery.letter_count())
            .map(|index| livery.letter(index, along_collar(top - 0.06 * index as f32)))
            .sum()
    };
    let collar = rgb(22, 22, 30).lerp(WHITE, letters);
    let chest = WHITE.lerp(colour(SKIN), coverage(0.58 - height, EDGE));
    let dressed = backed
        .lerp(collar, coverage((from_opening - 0.06).min(0.705 - height), EDGE))
        .lerp(chest, coverage(from_opening + EDGE, EDGE));
    // The cloth gathers into folds at the sash.
    let gathered = 0.16 + 0.3 * smoothstep(0.2, 0.0, (height - 0.26).abs());
    (dressed * (1.04 - gathered * tiled(uv, [30, 3]))).extend(1.0)
}

/// A white towel with indigo dots.
pub(crate) fn headband(uv: Vec2) -> Vec4 {
    let row = (uv.y * 4.0).floor();
    let dot = vec2(repeat(uv.x * 36.0 + 0.5 * row, 1.0), repeat(uv.y * 4.0 - 0.5, 1.0)).length() - 0.22;
    WHITE.lerp(INDIGO, coverage(dot, 0.1)).extend(1.0)
}

/// An open fan with its rivet in the middle: bamboo ribs, then white paper with a red sun and a gilt edge.
pub(crate) fn fan(uv: Vec2) -> Vec4 {
    const EDGE: f32 = 0.008;
    let point = 2.0 * uv - 1.0;
    let (out, angle) = (point.length(), point.x.atan2(point.y));
    let rib = coverage(repeat(angle + FAN_SPREAD / 2.0, FAN_SPREAD / 11.0).abs() * out - 0.02, EDGE);
    let sun = WHITE.lerp(RED, coverage(point.distance(vec2(0.0, 0.68)) - 0.21, EDGE));
    let paper = sun.lerp(rgb(214, 170, 70), coverage(0.95 - out, EDGE)) * (1.0 - 0.1 * rib);
    let on_paper = coverage(0.4 - out, EDGE);
    rgb(150, 112, 62).lerp(paper, on_paper).extend(on_paper.max(rib))
}

/// Summer cloth, in greys that take the wearer's colour. `print` gives the grey at a point.
pub(crate) fn summer_cloth(uv: Vec2, print: fn(Vec2) -> f32) -> Vec4 {
    Vec3::splat(print(uv) * (1.0 - 0.16 * tiled(uv, [14, 4]))).extend(1.0)
}

pub(crate) fn checks(uv: Vec2) -> f32 {
    let stripe = |along: f32| coverage(repeat(along, 1.0).abs() - 0.22, 0.06);
    1.0 - 0.2 * (stripe(uv.x * 20.0) + stripe(uv.y * 16.0))
}

/// Five-petalled flowers, in staggered rows.
pub(crate) fn flowers(uv: Vec2) -> f32 {
    let row = (uv.y * 6.0 + 0.5).floor();
    let point = vec2(repeat(uv.x * 7.0 + 0.5 * row, 1.0), repeat(uv.y * 6.0, 1.0));
    let petal = leaf(folded(point, 5), vec2(0.0, 0.04), vec2(0.0, 0.42), 0.1);
    1.0 - 0.42 * coverage(petal, 0.03)
}
