//! The thin parts of a street pole, as strokes: shaft, crossbars, cords, gohei and the crew's prop.

use glam::{Vec3, vec3};

use super::lanterns::Cluster;
use crate::scene::gohei::Gohei;
use crate::scene::noise::smoothstep;
use crate::scene::{Environment, Stroke, rigging};
use crate::snapshot::{SPINE_POINTS, StreetPole};

/// The colour of bamboo at dusk, and what the lanterns add at the butt and at their own height, in linear light.
const IN_DUSK: Vec3 = vec3(0.03, 0.02, 0.01);
const LIT: [Vec3; 2] = [vec3(0.13, 0.05, 0.006), vec3(0.3, 0.115, 0.014)];
/// The range of widths in pixels over which a thin part fades in. Thinner parts are culled.
const VANISHING: [f32; 2] = [0.12, 0.3];
/// The distance between the bamboo's nodes, m.
const INTERNODE: f32 = 0.38;

pub fn add(strokes: &mut Vec<Stroke>, environment: &Environment, pole: &StreetPole, cluster: &Cluster) {
    let size = &environment.street.sizes[pole.size];
    let (Some(&(_, butt)), Some(&(length, tip))) = (size.outline.first(), size.outline.last()) else {
        return;
    };
    let [butt, tip] = [butt, tip].map(|radius| 2.0 * radius as f32);
    let showing = |width: f32| {
        cluster.opacity * smoothstep(VANISHING[0], VANISHING[1], width * cluster.pixels_per_metre)
    };
    let colour = |up: f32| IN_DUSK + LIT[0].lerp(LIT[1], (2.0 * up).min(1.0)) * pole.lit;
    let bamboo = |from: Vec3, to: Vec3, up: f32, width: f32| Stroke {
        internodes: (from.distance(to) / INTERNODE).round(),
        ..Stroke::cord(from, to, colour(up), width)
    };

    let bars = size.crossbars.iter().zip(&environment.street.crossbars[pole.crossbars.clone()]);
    let bars =
        bars.map(|(size, bar)| [-0.5, 0.5].map(|end| bar.centre + bar.axis * end * size.length as f32));
    let (bar_width, cord_width) = (0.4 * butt, 0.09 * butt);
    if showing(bar_width) > 0.0 {
        strokes.extend(
            bars.clone().map(|[from, to]| bamboo(from, to, 1.0, bar_width).faded(showing(bar_width))),
        );
    }
    if showing(cord_width) > 0.0 {
        strokes
            .extend(rigging::cords(bars, pole.lit, cord_width).map(|cord| cord.faded(showing(cord_width))));
    }

    // A distant shaft needs fewer segments.
    let stride = if cluster.row_share() < 1.0 { 1 } else { 4 };
    // A near shaft is subdivided, because the curved lens does not bend a single stroke.
    let pieces = if butt * cluster.pixels_per_metre > 0.8 { 4 } else { 1 };
    for point in (0..SPINE_POINTS - 1).step_by(stride).filter(|_| showing(butt) > 0.0) {
        let up = point as f32 / (SPINE_POINTS - 1) as f32;
        let width = butt + (tip - butt) * up;
        let at = |piece: u8| {
            pole.spine[point].lerp(pole.spine[point + stride], f32::from(piece) / f32::from(pieces))
        };
        strokes.extend(
            (0..pieces).map(|piece| bamboo(at(piece), at(piece + 1), up, width).faded(showing(butt))),
        );
    }
    if let Some(pushed_at) = pole.pushed_at {
        let hand = pole.crewman.support();
        let heel = hand + (hand - pushed_at).normalize_or_zero() * 0.3;
        strokes.push(bamboo(heel, pushed_at, 0.0, 0.7 * butt).faded(showing(butt)));
    }

    let [.., below, top] = pole.spine;
    let gohei = Gohei {
        tip: top,
        tangent: (top - below).normalize_or(Vec3::Y),
        pole_length: length as f32,
        light: pole.lit,
        floor: 0.0,
        salt: cluster.first as u32,
    };
    gohei.add_distant(strokes, environment, cluster.pixels_per_metre, cluster.opacity);
}
