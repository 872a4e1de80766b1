//! Visual aids in the world: the edge of the circle, the wind, the upright ticks and the balance cue.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use crate::lab::marks::{AMBER, JADE, light};
use crate::scene::noise::{random, smoothstep};
use crate::scene::{CIRCLE_RADIUS, Look, Stroke, Venue};
use crate::snapshot::{Bearer, Snapshot};

/// The cue marker's distance from the bearer at full stick, and its radius, m.
const CUE_REACH: f32 = 2.0;
const CUE_RADIUS: f32 = 0.4;

/// The offset from the balanced tip to the start of each tick, and a tick's length, as shares of the main pole's length.
/// The side ticks clear the lanterns.
const UPRIGHT_TICKS: [Vec3; 3] = [vec3(-0.15, 0.0, 0.0), vec3(0.0, 0.0, 0.035), vec3(0.15, 0.0, 0.0)];
const TICK_LENGTH: f32 = 0.035;

const CIRCLE_PIECES: u32 = 72;
/// The circle fades in as a low fence over this range of distances from the bearer, m.
const FENCE_NEARNESS: [f32; 2] = [1.8, 0.5];
const FENCE_HEIGHT: f32 = 0.45;
const OUTSIDE: [u8; 3] = [255, 70, 40];

/// The number of wisps in each square tile of side `WISP_TILE` m. The tiles are fixed to the ground, so the bearer
/// walks past them.
const WISPS: u32 = 36;
const WISP_TILE: f32 = 14.0;
/// A wisp's lifetime, s. Its length is the distance that the air travels in `WISP_TRAIL` seconds.
const WISP_LIFE: f64 = 2.6;
const WISP_TRAIL: f32 = 0.7;
const WISP_PIECES: u32 = 10;

/// Adds the balance cue: the lean dial's diamond, drawn on the ground where the bearer should go.
pub(crate) fn add_cue(strokes: &mut Vec<Stroke>, snapshot: &Snapshot, bearer: &Bearer) {
    let Some(cue) = bearer.cue else { return };
    let centre = snapshot.support.as_vec3().with_y(0.03) + vec3(cue.x as f32, 0.0, -cue.y as f32) * CUE_REACH;
    let corners =
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X].map(|corner| centre + corner * CUE_RADIUS);
    strokes.extend(corners.windows(2).map(|side| Stroke::line(side[0], side[1], light(JADE, 1.0), 3.0)));
}

/// Adds three ticks round the tip's position when the kantō is in balance. From under the pole they are the main
/// reference for a lean forward or back. They fade out as the player zooms in.
pub(crate) fn add_upright(strokes: &mut Vec<Stroke>, snapshot: &Snapshot, venue: Venue, look: Look) {
    let opacity = smoothstep(0.3 * Look::CLOSE_UP, 0.1 * Look::CLOSE_UP, look.pitch);
    let Some(tip) = snapshot.pole.last() else { return };
    let [to_centre, to_tip] =
        [snapshot.centre_of_mass, tip.position].map(|point| (point - snapshot.support).as_vec3());
    let balanced = Quat::from_rotation_arc(to_centre.normalize_or(Vec3::Y), Vec3::Y) * to_tip;
    let colour =
        if venue == Venue::Ground { Vec4::new(1.1, 0.05, 0.0, 0.9) } else { Vec4::new(0.3, 0.5, 1.1, 0.8) };
    strokes.extend(UPRIGHT_TICKS.map(|start| {
        let [from, to] = [start, start + start.normalize() * TICK_LENGTH]
            .map(|out| snapshot.support.as_vec3() + balanced + out * tip.distance as f32);
        Stroke { width_metres: 0.0018 * balanced.y, ..Stroke::line(from, to, colour, 0.6) }.faded(opacity)
    }));
}

/// Lights the circle's edge near the bearer. When he is outside, the whole circle is red, and chevrons on the road
/// point back to it.
pub(crate) fn add_circle(strokes: &mut Vec<Stroke>, bearer: &Bearer) {
    let stance = bearer.stance.as_vec2();
    let outside = smoothstep(CIRCLE_RADIUS - 0.1, CIRCLE_RADIUS + 0.1, stance.length());
    let on_road = |place: Vec2| vec3(place.x, 0.04, place.y);
    let point = |piece: u32| {
        on_road(Vec2::from_angle(std::f32::consts::TAU * piece as f32 / CIRCLE_PIECES as f32) * CIRCLE_RADIUS)
    };
    let colour = light(AMBER, 1.0).lerp(light(OUTSIDE, 1.0), outside);
    for piece in 0..CIRCLE_PIECES {
        let foot = point(piece);
        let glow = smoothstep(FENCE_NEARNESS[0], FENCE_NEARNESS[1], foot.xz().distance(stance)).max(outside);
        if glow > 0.0 {
            strokes.push(Stroke::line(foot, point(piece + 1), colour, 3.0).faded(glow));
            strokes.push(
                Stroke::line(foot, foot + Vec3::Y * FENCE_HEIGHT * glow, colour, 1.5).faded(0.6 * glow),
            );
        }
    }
    if outside > 0.0 {
        let home = -stance.normalize_or_zero();
        for side in [-1.0, 1.0] {
            for step in [-0.3, 0.1, 0.5] {
                let tip = stance + vec2(1.5 * side, -3.0) + home * step;
                strokes.extend([home.perp(), -home.perp()].map(|wing| {
                    Stroke::line(on_road(tip), on_road(tip + 0.3 * (wing - home)), colour, 4.0).faded(outside)
                }));
            }
        }
    }
}

/// Adds faint wisps that drift with the wind. They grow longer and brighter in a gust.
pub(crate) fn add_wind(strokes: &mut Vec<Stroke>, snapshot: &Snapshot, bearer: &Bearer, venue: Venue) {
    let (wind, stance) = (snapshot.wind.as_vec3(), bearer.stance.as_vec2());
    let strength = smoothstep(0.2, 2.0, wind.length());
    if strength == 0.0 {
        return;
    }
    let colour =
        if venue == Venue::Ground { Vec4::new(3.0, 3.0, 3.0, 0.5) } else { Vec4::new(0.5, 0.6, 0.9, 0.3) };
    for wisp in 0..WISPS {
        let phase = snapshot.time / WISP_LIFE + f64::from(random(wisp, 0));
        let (age, chance) =
            (phase.fract() as f32, |salt: u32| random(wisp + WISPS * (phase as u32 % 4096), salt));
        let in_tile = vec2(chance(1), chance(2)) * WISP_TILE;
        let from_him = (in_tile - stance).rem_euclid(Vec2::splat(WISP_TILE)) - WISP_TILE / 2.0;
        let middle = vec3(stance.x + from_him.x, 3.0 + 7.0 * chance(3), stance.y + from_him.y);
        let point = |piece: u32| {
            let seconds = (age - 0.5) * WISP_LIFE as f32 - WISP_TRAIL * piece as f32 / WISP_PIECES as f32;
            // The wisp is a helix, because a straight streak looks like rain from below.
            let (sin, cos) = (9.0 * seconds + 6.0 * chance(4)).sin_cos();
            middle + wind * seconds + (wind.cross(Vec3::Y) * sin + Vec3::Y * wind.length() * cos) * 0.05
        };
        let in_range = smoothstep(0.5, 0.35, from_him.abs().max_element() / WISP_TILE);
        let opacity = strength * in_range * 4.0 * age * (1.0 - age);
        strokes.extend((0..WISP_PIECES).map(|piece| {
            let line = Stroke::line(point(piece), point(piece + 1), colour, 0.6);
            Stroke { width_metres: 0.012, ..line }.faded(opacity * (1.0 - piece as f32 / WISP_PIECES as f32))
        }));
    }
}
