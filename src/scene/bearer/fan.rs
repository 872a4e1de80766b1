//! The folding fan that a bearer opens in his right hand once the pole no longer needs it.

use glam::{Vec2, Vec3, vec2, vec3};

use super::BodyFrame;
use crate::scene::mesh::{Material, Mesh};
use crate::scene::noise::smoothstep;
use crate::scene::textures::{FAN_SPREAD, Pattern};
use crate::sim::technique::{Blend, Technique};

const RADIUS: f32 = 0.25;
/// The rivet, in the hand's frame, where the fingers close on it.
const RIVET: Vec3 = vec3(0.012, 0.03, -0.085);
/// How far the fan's middle is turned from the fingers toward the thumb, rad.
const HEADING: f32 = 0.45;
const PLEATS: usize = 24;
const PLEAT_DEPTH: f32 = 0.007;
/// The paper is emissive and gold, because the lanterns shine through it.
const PAPER: Material =
    Material { colour: [255, 214, 150], glow: 62, sheen: 60, ..Material::patterned(Pattern::Fan) };

/// How far the fan is open, from 0 (put away) to 1. It opens only when the pole has nearly left the hand.
pub(crate) fn openness(blend: &Blend) -> f32 {
    let in_hand = blend.weight(Technique::Hand) + blend.weight(Technique::Nagashi);
    smoothstep(0.4, 0.0, in_hand as f32)
}

pub(super) fn add(mesh: &mut Mesh, hand: &BodyFrame, openness: f32) {
    if openness <= 0.0 {
        return;
    }
    let radius = RADIUS * smoothstep(0.0, 0.3, openness);
    let rim = |pleat: usize| {
        let angle = HEADING + (pleat as f32 / PLEATS as f32 - 0.5) * FAN_SPREAD * openness;
        let fold = if pleat.is_multiple_of(2) { PLEAT_DEPTH } else { -PLEAT_DEPTH };
        hand.point(RIVET + vec3(radius * angle.sin(), fold, -radius * angle.cos()))
    };
    // The texture shows the fan fully open, with its rivet at the centre.
    let painted = |pleat: usize| {
        let angle = (pleat as f32 / PLEATS as f32 - 0.5) * FAN_SPREAD;
        0.5 + 0.5 * vec2(angle.sin(), angle.cos())
    };
    let stride = if mesh.lod_spacing > 0.0 { 6 } else { 1 };
    for pleat in (0..PLEATS).step_by(stride) {
        let rivet = (hand.point(RIVET), Vec2::splat(0.5));
        let [from, to] = [pleat, pleat + stride].map(|edge| (rim(edge), painted(edge)));
        mesh.triangle([rivet, from, to], PAPER);
        mesh.triangle([rivet, to, from], PAPER);
    }
}
