//! The gohei: zigzag strips of white paper on a wand at the tip. It has no mass, and is only drawn.

use glam::{Vec3, vec3};

use super::noise::{random, wander};
use super::{Kanto, Stroke, level_direction, pole};

const STRIPS: u32 = 18;
const FOLDS: u32 = 8;
/// The wand's height above the tip, and a strip's length, as shares of the main pole's length.
pub const WAND: f32 = 0.07;
const STRIP: f32 = 0.062;
/// The wind that holds the strips out at 45°, m/s.
const LIFTING_WIND: f32 = 3.0;
/// White paper in the light of the sky, and what the lanterns under it add.
const IN_SKY_LIGHT: Vec3 = vec3(0.1, 0.12, 0.17);
const IN_LANTERN_LIGHT: Vec3 = vec3(1.6, 1.3, 0.95);

pub fn add(strokes: &mut Vec<Stroke>, kanto: &Kanto) {
    let length = kanto.tip_distance();
    let tip = pole::section(kanto, length);
    let top = tip.centre + tip.tangent * WAND * length;
    let white = IN_SKY_LIGHT + IN_LANTERN_LIGHT * kanto.lantern_light();
    strokes.push(Stroke::cord(tip.centre, top, white * vec3(0.5, 0.38, 0.2), tip.radius));

    let wind = kanto.snapshot.wind.as_vec3() / LIFTING_WIND;
    let hanging = (Vec3::NEG_Y + wind * wind.length().sqrt()).normalize_or(Vec3::NEG_Y);
    let flutter = 0.12 + 0.5 * wind.length().min(1.0);
    let floor = if kanto.snapshot.bearer.is_some() { kanto.style.offset.y + 0.01 } else { f32::MIN };
    for strip in 0..STRIPS {
        let outward = level_direction(strip as f32 / STRIPS as f32);
        let step = STRIP * length / FOLDS as f32 * (0.75 + 0.4 * random(strip, 1));
        let mut from = top;
        for fold in 0..FOLDS {
            // Each fold repeats the one above it a moment later, so ripples run down the strip.
            let ripple = |axis: u32| {
                wander(kanto.snapshot.time - 0.07 * f64::from(fold), 2.6, 9000 + 2 * strip + axis)
            };
            let spring = outward * (0.2 + 0.8 * random(strip, 2)) / (1 + fold) as f32;
            let zigzag = outward.cross(Vec3::Y) * if fold % 2 == 0 { 0.45 } else { -0.45 };
            let heading = hanging + spring + zigzag + flutter * vec3(ripple(0), 0.0, ripple(1));
            let to = (from + heading.normalize_or(hanging) * step).max(vec3(f32::MIN, floor, f32::MIN));
            strokes.push(Stroke::cord(from, to, white * (0.55 + 0.6 * random(strip, fold + 3)), 0.15 * step));
            from = to;
        }
    }
}
