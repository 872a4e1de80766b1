//! The gohei: zigzag strips of white paper on a wand at the tip. It has no mass, and is only drawn.

use glam::{Vec3, vec3};

use super::noise::{random, smooth_noise, smoothstep};
use super::{Environment, Kanto, Stroke, horizontal_direction, pole};

const FINE: StripDetail = StripDetail { strips: 28, folds: 8 };
const COARSE: StripDetail = StripDetail { strips: 9, folds: 4 };
/// The range of pixels per metre over which a distant gohei fades from strips into a single stroke.
const STRIPS_TO_TUFT: [f32; 2] = [22.0, 16.0];
/// The wand's height above the tip, and a strip's length, as shares of the main pole's length.
pub(crate) const WAND: f32 = 0.07;
const STRIP: f32 = 0.062;
/// The wind that holds the strips out at 45°, m/s.
const LIFTING_WIND: f32 = 4.0;
/// The colour of white paper under the sky alone, and what the lanterns add, in linear light.
const IN_SKY_LIGHT: Vec3 = vec3(0.1, 0.12, 0.17);
const IN_LANTERN_LIGHT: Vec3 = vec3(1.4, 1.0, 0.62);

#[derive(Clone, Copy)]
struct StripDetail {
    strips: u32,
    /// In each strip.
    folds: u32,
}

pub struct Gohei {
    pub tip: Vec3,
    pub tangent: Vec3,
    /// The length of the main pole, m.
    pub pole_length: f32,
    /// The lanterns' brightness: 1 when every candle is new.
    pub light: f32,
    /// The height of the ground, which the strips stay above, m.
    pub floor: f32,
    /// Seeds the flutter, so that no two gohei move alike.
    pub salt: u32,
}

pub fn add(strokes: &mut Vec<Stroke>, kanto: &Kanto) {
    let pole_length = kanto.tip_distance();
    let tip = pole::section(kanto, pole_length);
    let floor = if kanto.snapshot.bearer.is_some() { kanto.style.offset.y + 0.01 } else { f32::MIN };
    let gohei = Gohei {
        tip: tip.centre,
        tangent: tip.tangent,
        pole_length,
        light: kanto.lantern_light(),
        floor,
        salt: 0,
    };
    strokes.push(gohei.wand());
    gohei.add_strips(strokes, kanto.snapshot.wind.as_vec3(), kanto.snapshot.time, FINE, 1.0);
}

/// The unit direction in which paper hangs in a wind.
fn hanging(wind: Vec3) -> Vec3 {
    let wind = wind / LIFTING_WIND;
    (Vec3::NEG_Y + wind * wind.length().sqrt()).normalize_or(Vec3::NEG_Y)
}

impl Gohei {
    pub(crate) fn add_distant(
        &self,
        strokes: &mut Vec<Stroke>,
        environment: &Environment,
        pixels_per_metre: f32,
        opacity: f32,
    ) {
        let tuft_share = smoothstep(STRIPS_TO_TUFT[0], STRIPS_TO_TUFT[1], pixels_per_metre);
        let showing = opacity * smoothstep(2.5, 5.0, pixels_per_metre);
        if showing == 0.0 {
            return;
        }
        strokes.push(self.wand().faded(showing));
        if tuft_share < 1.0 {
            self.add_strips(
                strokes,
                environment.wind,
                environment.time,
                COARSE,
                opacity * (1.0 - tuft_share),
            );
        }
        if tuft_share > 0.0 {
            let fall = hanging(environment.wind) * STRIP * self.pole_length;
            let tuft = Stroke::cord(
                self.top() + 0.2 * fall,
                self.top() + 0.7 * fall,
                0.8 * self.white(),
                0.3 * fall.length(),
            );
            strokes.push(tuft.faded(0.6 * showing * tuft_share));
        }
    }

    fn top(&self) -> Vec3 {
        self.tip + self.tangent * WAND * self.pole_length
    }

    fn white(&self) -> Vec3 {
        IN_SKY_LIGHT + IN_LANTERN_LIGHT * self.light
    }

    fn wand(&self) -> Stroke {
        Stroke::cord(self.tip, self.top(), self.white() * vec3(0.45, 0.3, 0.12), 0.002 * self.pole_length)
    }

    fn add_strips(
        &self,
        strokes: &mut Vec<Stroke>,
        wind: Vec3,
        time: f64,
        StripDetail { strips, folds }: StripDetail,
        opacity: f32,
    ) {
        let (hanging, flutter) = (hanging(wind), 0.08 + 0.3 * (wind.length() / LIFTING_WIND).min(1.0));
        let length = STRIP * self.pole_length;
        let width = 0.18 * length / (strips as f32).sqrt();
        for strip in 0..strips {
            let outward = horizontal_direction(strip as f32 / strips as f32);
            let step = length / folds as f32 * (0.75 + 0.4 * random(strip, 1));
            let mut from = self.top();
            for fold in 0..folds {
                // Each fold repeats the one above it a moment later, so ripples run down the strip.
                let ripple = |axis: u32| {
                    smooth_noise(time - 0.07 * f64::from(fold), 2.6, 9000 + self.salt + 2 * strip + axis)
                };
                let spring =
                    outward * (0.3 + 1.5 * random(strip, 2)) / (1 + fold * FINE.folds / folds) as f32;
                let zigzag = outward.cross(Vec3::Y) * if fold % 2 == 0 { 0.3 } else { -0.3 };
                let heading = hanging + spring + zigzag + flutter * vec3(ripple(0), 0.0, ripple(1));
                let to =
                    (from + heading.normalize_or(hanging) * step).max(vec3(f32::MIN, self.floor, f32::MIN));
                let colour = self.white() * (0.55 + 0.6 * random(strip, fold + 3));
                strokes.push(Stroke::cord(from, to, colour, width).faded(opacity));
                from = to;
            }
        }
    }
}
