//! The safety wires, which lie level over the stands like a net, where `sim::surfaces` catches a falling pole.

use std::ops::Range;

use glam::{Vec3, vec3};

use super::{Town, spaced};
use crate::scene::Stroke;
use crate::scene::mesh::{Material, rod};
use crate::sim::venue::{NET_EDGE, Venue, WIRE};

const HEIGHT: f32 = WIRE.y as f32;
/// The spacing of the wires, and of the posts with their cross cables, m.
const WIRE_SPACING: f32 = 1.8;
const POST_SPACING: f32 = 10.0;
/// The first post's distance from the centre, m. It keeps posts out of the aisles and away from the chief judges.
const FIRST_POST: f32 = 5.0;
const POST_WIDTH: f32 = 0.11;
/// The longest stroke, m. Wires are subdivided, because the curved lens does not bend a single stroke.
const LONGEST_STROKE: f32 = 5.0;

/// Adds the net over a stretch of z, from the front wire to the buildings. `side` is the sign of its x.
pub(crate) fn add_along(town: &mut Town, venue: Venue, stretch: &Range<f32>, side: f32) {
    let (front, back) = (venue.wires().as_vec2(), venue.building_line() as f32);
    add_span(town, venue, |out, z| vec3(side * out, HEIGHT, z), front.x..back, stretch, front.y);
}

/// Adds the net over one end of the contest's ground. `end` is the sign of its z.
pub(crate) fn add_across(town: &mut Town, end: f32) {
    const DEPTH: f32 = 12.5;
    let front = Venue::Ground.wires().as_vec2();
    let at = |out: f32, x: f32| vec3(x, HEIGHT, end * out);
    add_span(town, Venue::Ground, at, front.y..front.y + DEPTH, &(-front.x..front.x), front.x);
}

/// `at` places a point by its distances out from the middle and along the front. The front wire and its posts
/// stop at the `corner`, where they meet the next side's.
fn add_span(
    town: &mut Town,
    venue: Venue,
    at: impl Fn(f32, f32) -> Vec3,
    out: Range<f32>,
    along: &Range<f32>,
    corner: f32,
) {
    let steel = if venue == Venue::Street { vec3(0.05, 0.034, 0.02) } else { vec3(0.3, 0.31, 0.34) };
    let mut add = |from: Vec3, to: Vec3, width: f32| {
        let pieces = (from.distance(to) / LONGEST_STROKE).ceil();
        let point = |piece: u32| from.lerp(to, piece as f32 / pieces);
        town.strokes.extend(
            (0..pieces as u32).map(|piece| Stroke::cord(point(piece), point(piece + 1), steel, width)),
        );
    };
    let [start, end] = [along.start, along.end].map(|along| along.clamp(-corner, corner));
    add(at(out.start, start), at(out.start, end), 0.025);
    let first = out.start + NET_EDGE as f32;
    for (_, behind) in spaced(&(0.0..out.end - first), WIRE_SPACING) {
        add(at(first + behind, along.start), at(first + behind, along.end), 0.014);
    }
    for place in spaced(&(along.start - FIRST_POST..along.end - FIRST_POST), POST_SPACING)
        .map(|(_, at)| at + FIRST_POST)
    {
        let top = at(out.start, place);
        add(top, at(out.end, place), 0.02);
        if place.abs() <= corner {
            // By day a post is a mesh, which has a lit side and a shadow.
            match venue {
                Venue::Street => add(top.with_y(0.0), top, POST_WIDTH),
                Venue::Ground => town.mesh.loft(
                    rod(top.with_y(0.0), top, Vec3::X, POST_WIDTH / 2.0, [0.0; 2]),
                    8,
                    Material::plain([150, 152, 158]),
                ),
            }
        }
    }
}
