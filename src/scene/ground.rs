//! What a performance puts on the road: its circle, the bearer's shadow, and a fall's sparks.

use glam::{Vec3, vec3};

use super::mesh::{Mesh, Paint, Ring};
use super::{Kanto, Stroke};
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

/// The circle, and the bearer's mark at its centre.
pub fn add_circle(mesh: &mut Mesh, kanto: &Kanto) {
    let centre = kanto.style.offset + Vec3::Y * 0.003;
    mesh.loft(
        [CIRCLE_RADIUS + 0.04, CIRCLE_RADIUS - 0.04].map(|radius| flat_ring(centre, radius)),
        96,
        CHALK,
    );
    mesh.loft([0.07, 0.0].map(|radius| flat_ring(centre, radius)), 16, CHALK);
}

/// The lanterns are a broad light overhead, so his shadow is a soft pool, darkest under each foot.
pub fn add_shadow(mesh: &mut Mesh, kanto: &Kanto, skeleton: &Skeleton) {
    let scale = kanto.dimensions.bearer_scale as f32;
    let [left, right] = skeleton.legs.map(|leg| leg.heel.midpoint(leg.toe));
    let pools =
        [(skeleton.waist, 0.85, 170.0, 0.005), (left, 0.22, 150.0, 0.007), (right, 0.22, 150.0, 0.009)];
    for (above, radius, darkness, height) in pools {
        let centre = kanto.place(above.with_y(height));
        let rings = [(1.0, 0.0), (0.75, 0.16), (0.35, 0.8), (0.0, 1.0)].map(|(out, shade)| {
            (
                flat_ring(centre, out * radius * scale),
                Paint { opacity: (shade * darkness) as u8, ..Paint::plain([0; 3]) },
            )
        });
        mesh.loft_painted(rings, 16);
    }
}

/// A spark cools from yellow through red as it dims.
pub fn spark(kanto: &Kanto, spark: &Spark) -> Stroke {
    let life = (spark.life as f32).clamp(0.0, 1.0);
    let light = vec3(9.0, 1.0 + 3.2 * life, 0.1 + 0.7 * life * life) * life;
    let head = kanto.place(spark.position);
    Stroke {
        to: head - spark.velocity.as_vec3() * STREAK,
        width_pixels: 1.2,
        ..Stroke::flash(head, light, 0.02)
    }
}
