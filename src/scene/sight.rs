//! The marks in the sky from which the bearer reads his lean and his drift.
//!
//! Looking up, he has no horizon and no ground. So four ticks stand round the place where the gohei is when
//! the kantō is in balance, and level with them a ring of dots repeats the circle on the road. The gohei
//! leaves the ticks as the pole leans, and the ticks leave the ring as he drifts.

use glam::{Quat, Vec3, vec3};

use super::eyes::Eyes;
use super::ground::CIRCLE_RADIUS;
use super::noise::smoothstep;
use super::{Kanto, Stroke, Venue, gohei, level_direction, pole};

/// Colours that show against both the sky and the lanterns.
const AT_DUSK: Vec3 = vec3(0.2, 0.36, 0.9);
const BY_DAY: Vec3 = vec3(1.1, 0.05, 0.0);
/// As a share of the picture's height, so that the marks look the same at any resolution.
const LINE_WIDTH: f32 = 0.003;
/// The ticks are drawn this share of the way from the eye to their true place, in front of the lanterns.
const BROUGHT_FORWARD: f32 = 0.6;
/// The lean, rad, over which a line appears from the gohei to the ticks, which may soon be out of sight.
const TETHERED: [f32; 2] = [0.08, 0.16];
const DOTS: u32 = 72;

pub fn add(strokes: &mut Vec<Stroke>, kanto: &Kanto, eyes: &Eyes, venue: Venue) {
    let (colour, dots_opacity) = if venue == Venue::Ground { (BY_DAY, 0.9) } else { (AT_DUSK, 0.35) };
    let length = kanto.tip_distance();
    let tip = pole::section(kanto, length);
    let gohei = tip.centre + tip.tangent * gohei::WAND * length / 2.0;
    let support = kanto.place(kanto.snapshot.support);
    let leaning = (kanto.place(kanto.snapshot.centre_of_mass) - support).normalize_or(Vec3::Y);
    let balanced = Quat::from_rotation_arc(leaning, Vec3::Y) * (gohei - support);

    let eye = eyes.position + kanto.style.offset;
    let mark = |from: Vec3, to: Vec3, opacity: f32, weight: f32| Stroke {
        width_metres: weight * LINE_WIDTH * 2.0 * eyes.slope * from.distance(eye),
        ..Stroke::line(from, to, colour.extend(opacity), 0.0)
    };
    let line = |from, to, opacity| {
        mark(eye.lerp(from, BROUGHT_FORWARD), eye.lerp(to, BROUGHT_FORWARD), opacity, 1.0)
    };

    let centre = support + balanced;
    let spokes = (0..4).map(|tick| level_direction((tick as f32 + 0.5) / 4.0) * length);
    strokes.extend(spokes.map(|spoke| line(centre + 0.028 * spoke, centre + 0.042 * spoke, 1.0)));
    strokes.push(line(
        gohei,
        centre,
        0.7 * smoothstep(TETHERED[0], TETHERED[1], leaning.angle_between(Vec3::Y)),
    ));

    let above_mark = (kanto.style.offset + balanced).with_y(centre.y);
    let dots = (0..DOTS).map(|dot| above_mark + level_direction(dot as f32 / DOTS as f32) * CIRCLE_RADIUS);
    strokes.extend(dots.map(|dot| mark(dot, dot, dots_opacity, 1.6)));
}
