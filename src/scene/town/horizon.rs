//! What is too far off to move as the eye does: the land beyond the town, the hills and the stars.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::scene::mesh::{Mesh, Paint, Ring};
use crate::scene::noise::{fractal, random};
use crate::scene::{Stroke, level_direction};

/// To the hills, m: far enough that the haze leaves little but their outline.
const RANGE: f32 = 1500.0;
const STARS: u32 = 500;

/// The colours are sRGB.
pub fn land(plain: [u8; 3], hills: [u8; 3]) -> Mesh {
    const STEPS: u32 = 120;
    let mut mesh = Mesh::default();
    // The town's own floor covers the middle.
    let rings = [RANGE, 500.0, 150.0, 60.0, 14.0]
        .map(|radius| Ring::round(Vec3::NEG_Y * 0.1, Vec3::Y, Vec3::X, radius));
    mesh.loft(rings, 16, Paint::plain(plain));
    let foot_and_top = |step: u32| {
        let turn = step as f32 / STEPS as f32;
        let foot = level_direction(turn) * 0.97 * RANGE;
        [foot.with_y(-1.0), foot.with_y(150.0 * fractal(vec2(turn, 0.3), [17, 1], 3) - 15.0)]
    };
    for step in 0..STEPS {
        let ([left, top_left], [right, top_right]) = (foot_and_top(step), foot_and_top(step + 1));
        mesh.panel([left, right, top_right, top_left], [Vec2::ZERO; 2], Paint::plain(hills));
    }
    mesh
}

/// The faint ones far outnumber the bright.
pub fn stars() -> Vec<Stroke> {
    let star = |index| {
        let height = 0.15 + 0.85 * random(index, 1);
        let around = level_direction(random(index, 2)) * (1.0 - height * height).sqrt();
        let position = 2e4 * around.with_y(height);
        let brightness = 0.6 * (0.08 + random(index, 3).powi(5)) * height * height;
        let colour = vec3(0.7, 0.82, 1.0).lerp(vec3(1.0, 0.86, 0.7), random(index, 4)) * brightness;
        Stroke { width_pixels: 1.6, ..Stroke::flash(position, colour, 22.0 + 20.0 * brightness) }
    };
    (0..STARS).map(star).collect()
}
