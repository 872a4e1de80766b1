//! The towns' crests. All are our own, and none is a real town's.
//!
//! Each function gives the signed distances from a point to the crest's red and black shapes. A crest fills the
//! unit circle, and black is drawn over red.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::sdf::{disc, ellipse, folded, leaf, line, outline, rectangle, repeat};

type Crest = fn(Vec2) -> [f32; 2];

/// Each town's crest, and the character on the back of its lanterns. The first is the player's.
pub(crate) const TOWNS: [(Crest, char); 16] = [
    (rice, '若'),
    (plum, '花'),
    (peaks, '光'),
    (whirl, '風'),
    (fan, '寿'),
    (geese, '秋'),
    (snowflake, '星'),
    (gourd, '福'),
    (bales, '宝'),
    (moon, '月'),
    (dragonfly, '稲'),
    (waves, '豊'),
    (feathers, '祭'),
    (cedars, '雲'),
    (lozenges, '米'),
    (sunburst, '穂'),
];

fn union(distances: impl IntoIterator<Item = f32>) -> f32 {
    distances.into_iter().fold(f32::MAX, f32::min)
}

fn border(point: Vec2) -> f32 {
    outline(point.length() - 0.93, 0.068)
}

fn mirrored(point: Vec2) -> Vec2 {
    point.with_x(point.x.abs())
}

/// A wedge that opens downward from `apex`. Its sides go `run` across for each unit down.
fn peak(point: Vec2, apex: Vec2, run: f32) -> f32 {
    mirrored(point - apex).dot(vec2(1.0, run).normalize())
}

fn rice(point: Vec2) -> [f32; 2] {
    const SIZE: f32 = 0.176;
    [(point.length() - 0.81).max(-ear_of_rice(point * SIZE) / SIZE), border(point)]
}

fn plum(point: Vec2) -> [f32; 2] {
    let petal = folded(point, 5);
    let stamen = folded(point, 10);
    let stamens = disc(stamen, vec2(0.0, 0.42), 0.06).min(line(stamen, Vec2::ZERO, vec2(0.0, 0.4)) - 0.018);
    let red = disc(petal, vec2(0.0, 0.62), 0.345).min(point.length() - 0.5).max(0.035 - stamens);
    [red, stamens.min(point.length() - 0.15)]
}

fn peaks(point: Vec2) -> [f32; 2] {
    let middle = peak(point, vec2(0.0, 0.2), 0.9);
    let sides = peak(mirrored(point), vec2(0.52, -0.02), 0.9).max(0.06 - middle);
    let range = middle.min(sides);
    let mist = outline(point.y + 0.5, 0.03);
    let black = range.max(point.length() - 0.9).max(-mist).min(border(point));
    [disc(point, vec2(0.0, 0.24), 0.52).max(0.06 - range), black]
}

/// Ten blades of a whirlwind, red and black by turns.
fn whirl(point: Vec2) -> [f32; 2] {
    let out = point.length();
    let blades = |first: f32| {
        let off = repeat(point.to_angle() + 1.5 * out + first, TAU / 5.0).abs();
        (0.7 * (off - 0.22) * out).max(out - 0.98).max(0.24 - out)
    };
    [blades(0.0).min(out - 0.16), blades(TAU / 10.0)]
}

fn fan(point: Vec2) -> [f32; 2] {
    let spoke = point - vec2(0.0, -0.62);
    let (out, angle) = (spoke.length(), spoke.x.atan2(spoke.y));
    let spread = (angle.abs() - 0.88) * out;
    let leaf = outline(out - 0.92, 0.36).max(spread);
    let ribs = (repeat(angle, 0.28).abs() * out - 0.03).max(spread).max(out - 0.6);
    [leaf.max(-disc(point, vec2(0.0, 0.3), 0.22)), union([ribs, outline(leaf, 0.03), out - 0.09])]
}

fn geese(point: Vec2) -> [f32; 2] {
    let goose = |at: Vec2, size: f32| {
        let own = mirrored(Vec2::from_angle(0.45).rotate(point - at)) / size;
        let wing = leaf(own, vec2(-0.1, -0.1), vec2(0.55, 0.25), 0.13).min(leaf(
            own,
            vec2(0.3, 0.2),
            vec2(1.05, -0.15),
            0.1,
        ));
        size * wing
            .min(leaf(own, vec2(0.0, -0.45), vec2(0.0, 0.35), 0.12))
            .min(line(own, Vec2::ZERO, vec2(0.0, 0.6)) - 0.05)
    };
    let flight =
        union([goose(vec2(0.22, 0.3), 0.62), goose(vec2(-0.36, -0.2), 0.5), goose(vec2(0.3, -0.52), 0.42)]);
    [(point.length() - 0.88).max(0.045 - flight), flight]
}

fn snowflake(point: Vec2) -> [f32; 2] {
    let arm = folded(point, 6);
    let hexagon = arm.dot(vec2(0.5, 0.866)) - 0.8;
    let twigs = [(0.0, vec2(0.0, 0.68)), (0.26, vec2(0.15, 0.39)), (0.46, vec2(0.14, 0.58))];
    let crystal = union(twigs.map(|(root, tip)| line(arm, vec2(0.0, root), tip))) - 0.04;
    [(hexagon + 0.11).max(-crystal), outline(hexagon, 0.055)]
}

fn gourd(point: Vec2) -> [f32; 2] {
    let own = Vec2::from_angle(0.35).rotate(point);
    let body = disc(own, vec2(0.0, -0.36), 0.55).min(disc(own, vec2(0.0, 0.42), 0.36));
    let bow = mirrored(own);
    let loops =
        outline(ellipse(Vec2::from_angle(-0.3).rotate(bow - vec2(0.58, 0.22)), vec2(0.28, 0.11)), 0.03);
    let cord = union([
        loops,
        line(bow, vec2(0.0, 0.1), vec2(0.32, 0.13)) - 0.045,
        leaf(bow, vec2(0.3, 0.12), vec2(0.85, -0.35), 0.05),
    ]);
    [body.max(0.035 - cord), cord.min(rectangle(own - vec2(0.0, 0.87), vec2(0.08, 0.11)))]
}

/// A bale of rice, end on, on a stack of two.
fn bales(point: Vec2) -> [f32; 2] {
    let own = if point.y > 0.03 { point - vec2(0.0, 0.45) } else { mirrored(point) - vec2(0.46, -0.38) };
    let straw = (folded(own, 8).x - 0.02).max(0.1 - own.length());
    [(own.length() - 0.28).max(-straw), outline(own.length() - 0.37, 0.05)]
}

fn moon(point: Vec2) -> [f32; 2] {
    let wisp = |at: Vec2, half: f32| line(point, at - Vec2::X * half, at + Vec2::X * half) - 0.075;
    let cloud =
        union([wisp(vec2(0.42, 0.1), 0.42), wisp(vec2(0.2, -0.12), 0.5), wisp(vec2(0.52, -0.34), 0.26)]);
    [(point.length() - 0.96).max(-disc(point, vec2(0.34, 0.24), 0.74)).max(0.04 - cloud), cloud]
}

fn dragonfly(point: Vec2) -> [f32; 2] {
    let own = mirrored(point);
    let wings = leaf(own, vec2(0.02, 0.24), vec2(0.76, 0.4), 0.125).min(leaf(
        own,
        vec2(0.02, 0.14),
        vec2(0.74, -0.16),
        0.125,
    ));
    let body =
        leaf(own, vec2(0.0, -0.84), vec2(0.0, 0.5), 0.07).min(ellipse(own - vec2(0.0, 0.22), vec2(0.1, 0.2)));
    [wings.min(border(point)), body.min(disc(own, vec2(0.08, 0.52), 0.095))]
}

/// Rows of waves, each in front of the one above.
fn waves(point: Vec2) -> [f32; 2] {
    let from_crest = |row: u8| {
        vec2(repeat(point.x + 0.5 * f32::from(row), 1.0), point.y + 1.2 - 0.4 * f32::from(row)).length()
    };
    let front = (0..6).map(from_crest).find(|&out| out < 0.62).unwrap_or(0.62);
    [outline(repeat(front - 0.07, 0.23), 0.075).max(point.length() - 0.81), border(point)]
}

fn feathers(point: Vec2) -> [f32; 2] {
    let own = mirrored(mirrored(point) - vec2(0.33, 0.0));
    let slant = own.y - own.x;
    let vanes = outline(own.x - 0.16, 0.115).max(outline(slant + 0.08, 0.62));
    let barred = outline(slant - 0.02, 0.18);
    [vanes.max(0.04 - barred), vanes.max(barred).min(rectangle(own, vec2(0.022, 0.9)))]
}

fn cedars(point: Vec2) -> [f32; 2] {
    let cedar = |own: Vec2| {
        let tiers =
            [0.0, 0.25, 0.52].map(|drop| peak(own, vec2(0.0, -drop * 0.7), 0.42).max(-own.y - 0.45 - drop));
        union(tiers).min(rectangle(own + vec2(0.0, 1.1), vec2(0.04, 0.25)))
    };
    let (middle, sides) =
        (cedar(point - vec2(0.0, 0.74)), 0.72 * cedar((mirrored(point) - vec2(0.48, 0.36)) / 0.72));
    [sides.max(0.05 - middle), middle.min(border(point))]
}

fn lozenges(point: Vec2) -> [f32; 2] {
    let lozenge = |own: Vec2| own.abs().dot(vec2(0.72, 0.69));
    // Grains of rice, round a smaller lozenge.
    let grains = leaf(folded(point, 4), vec2(0.0, 0.24), vec2(0.0, 0.74), 0.11);
    let between = disc(point.abs(), Vec2::splat(0.26), 0.09);
    [grains.min(between), outline(lozenge(point) - 0.63, 0.06).min(lozenge(point) - 0.12)]
}

fn sunburst(point: Vec2) -> [f32; 2] {
    let rays = |own: Vec2, from: f32, to: f32, width: f32| {
        leaf(folded(own, 8), vec2(0.0, from), vec2(0.0, to), width)
    };
    let between = Vec2::from_angle(TAU / 16.0).rotate(point);
    [
        rays(point, 0.44, 1.0, 0.125).min(point.length() - 0.36),
        rays(between, 0.5, 0.92, 0.06).min(outline(point.length() - 0.43, 0.025)),
    ]
}

/// A ripe ear of rice that rises between two leaves and bows its head under pairs of grains. It is
/// 0.14 in radius.
fn ear_of_rice(point: Vec2) -> f32 {
    const PAIRS: u32 = 7;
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
