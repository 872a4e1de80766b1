//! What a performance puts on the road: its circle, the bearer's shadow, and a fall's sparks.

use glam::{Vec3, vec3};

use super::mesh::{Mesh, Paint, Ring};
use super::{Kanto, Layer, Stroke, level_direction};
use crate::sim::body::Skeleton;
use crate::snapshot::Spark;

/// Of the contest's circle, m.
pub const CIRCLE_RADIUS: f32 = 3.0;
const CHALK: Paint = Paint::plain([215, 212, 204]);
/// A spark is drawn as the path that it flies in this time, s, as the eye sees it.
const STREAK: f32 = 0.05;

/// A level ring. A loft from an outer one to an inner one faces up.
fn flat_ring(centre: Vec3, radius: f32) -> Ring {
    Ring::round(centre, Vec3::Y, Vec3::X, radius)
}

/// The circle, and the bearer's mark at its centre. It is a white rope: a painted line, seen from eye
/// level, is under a pixel wide and breaks up.
pub fn add_circle(layer: &mut Layer, kanto: &Kanto) {
    const PIECES: u32 = 72;
    let centre = kanto.style.offset;
    let point =
        |piece: u32| centre + Vec3::Y * 0.03 + level_direction(piece as f32 / PIECES as f32) * CIRCLE_RADIUS;
    let colour = vec3(0.04, 0.04, 0.05) + vec3(0.42, 0.29, 0.16) * kanto.lantern_light();
    let rope =
        |piece| Stroke { width_pixels: 0.7, ..Stroke::cord(point(piece), point(piece + 1), colour, 0.022) };
    layer.strokes.extend((0..PIECES).map(rope));
    layer.mesh.loft([0.07, 0.0].map(|radius| flat_ring(centre + Vec3::Y * 0.003, radius)), 16, CHALK);
}

/// The lanterns are a broad light overhead, so his shadow is a soft pool, darkest under each foot.
pub fn add_shadow(mesh: &mut Mesh, kanto: &Kanto, skeleton: &Skeleton) {
    let scale = kanto.dimensions.bearer_scale as f32;
    let [left, right] = skeleton.legs.map(|leg| leg.heel.midpoint(leg.toe));
    let pools = [(skeleton.waist, 0.85, 0.67, 0.005), (left, 0.22, 0.6, 0.007), (right, 0.22, 0.6, 0.009)];
    for (above, radius, darkness, height) in pools {
        let centre = kanto.place(above.with_y(height));
        let rings = [(1.0, 0.0), (0.75, 0.16), (0.35, 0.8), (0.0, 1.0)].map(|(out, shade)| {
            (flat_ring(centre, out * radius * scale), Paint::plain([0; 3]).faded(shade * darkness))
        });
        mesh.loft_painted(rings, 16);
    }
}

/// A spark cools from yellow through red as it dims.
pub fn spark(kanto: &Kanto, spark: &Spark) -> Stroke {
    let life = (spark.life as f32).clamp(0.0, 1.0);
    let light = vec3(7.0, 0.7 + 2.2 * life, 0.05 + 0.4 * life * life) * life * life;
    let head = kanto.place(spark.position);
    Stroke {
        to: head - spark.velocity.as_vec3() * STREAK,
        width_pixels: 0.5,
        ..Stroke::flash(head, light, 0.014)
    }
}
