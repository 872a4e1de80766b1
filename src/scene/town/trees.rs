//! A zelkova: a short trunk that fans out into limbs, under a broad crown of cut-out boughs.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Cutout, Town};
use crate::scene::art::Pattern;
use crate::scene::level_direction;
use crate::scene::mesh::{Paint, Ring};
use crate::scene::noise::random;

const BARK: Paint = Paint::plain([92, 80, 68]);
const BOUGHS: u32 = 8;

pub fn add(town: &mut Town, foot: Vec3, height: f32) {
    let tree = town.boughs.len() as u32;
    for bough in 0..BOUGHS {
        let pick = |salt| random(tree + bough, salt);
        let (out, up) = if bough < 5 { (0.24, 0.56) } else { (0.12, 0.76) };
        let outward = level_direction(0.4 * bough as f32 + random(tree, 9)) * out;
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
