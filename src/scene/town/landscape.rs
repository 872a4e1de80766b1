//! The trees, the land and hills beyond the town, and the stars.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Cutout, Town};
use crate::scene::mesh::{Material, Mesh, Ring};
use crate::scene::noise::{fractal, random};
use crate::scene::textures::Pattern;
use crate::scene::{Stroke, horizontal_direction};

/// The distance to the hills, m: far enough that the haze leaves little but their outline.
const RANGE: f32 = 1500.0;
const STARS: u32 = 500;
const BARK: Material = Material::plain([92, 80, 68]);
const BOUGHS: u32 = 8;

/// The land beyond the town, and the hills. The colours are sRGB.
pub(crate) fn land(plain: [u8; 3], hills: [u8; 3]) -> Mesh {
    const STEPS: u32 = 120;
    let mut mesh = Mesh::default();
    // The town's own floor covers the middle.
    let rings = [RANGE, 500.0, 150.0, 60.0, 14.0]
        .map(|radius| Ring::round(Vec3::NEG_Y * 0.1, Vec3::Y, Vec3::X, radius));
    mesh.loft(rings, 16, Material::plain(plain));
    let foot_and_top = |step: u32| {
        let turn = step as f32 / STEPS as f32;
        let foot = horizontal_direction(turn) * 0.97 * RANGE;
        [foot.with_y(-1.0), foot.with_y(150.0 * fractal(vec2(turn, 0.3), [17, 1], 3) - 15.0)]
    };
    for step in 0..STEPS {
        let ([left, top_left], [right, top_right]) = (foot_and_top(step), foot_and_top(step + 1));
        mesh.panel([left, right, top_right, top_left], [Vec2::ZERO; 2], Material::plain(hills));
    }
    mesh
}

/// The stars. Faint ones far outnumber bright ones.
pub fn stars() -> Vec<Stroke> {
    let star = |index| {
        let height = 0.15 + 0.85 * random(index, 1);
        let around = horizontal_direction(random(index, 2)) * (1.0 - height * height).sqrt();
        let position = 2e4 * around.with_y(height);
        let brightness = 0.6 * (0.08 + random(index, 3).powi(5)) * height * height;
        let colour = vec3(0.7, 0.82, 1.0).lerp(vec3(1.0, 0.86, 0.7), random(index, 4)) * brightness;
        Stroke { width_pixels: 1.6, ..Stroke::flash(position, colour, 22.0 + 20.0 * brightness) }
    };
    (0..STARS).map(star).collect()
}

/// Adds a zelkova: a short trunk that fans out into limbs, under a broad crown of cut-out boughs.
pub(crate) fn add_tree(town: &mut Town, foot: Vec3, height: f32) {
    let tree = town.boughs.len() as u32;
    for bough in 0..BOUGHS {
        let pick = |salt| random(tree + bough, salt);
        let (out, up) = if bough < 5 { (0.24, 0.56) } else { (0.12, 0.76) };
        let outward = horizontal_direction(0.4 * bough as f32 + random(tree, 9)) * out;
        let centre = foot + outward.with_y(up + 0.1 * pick(0)) * height;
        town.boughs.push(Cutout {
            centre,
            size: vec2(0.62, 0.48) * height * (0.85 + 0.3 * pick(1)),
            facing: Vec2::ZERO,
            colour: vec3(84.0, 122.0, 62.0)
                .lerp(vec3(116.0, 140.0, 60.0), pick(2))
                .to_array()
                .map(|part| part as u8),
            chance: (255.0 * pick(3)) as u8,
            layer: Pattern::Boughs as u32,
        });
        if bough < 3 {
            let limb = [(foot, 0.2), (foot + (outward * 0.08).with_y(0.28) * height, 0.15), (centre, 0.04)];
            town.mesh.loft(limb.map(|(at, radius)| Ring::round(at, Vec3::Y, Vec3::X, radius)), 4, BARK);
        }
    }
}
