//! Marks on the ground: the contest's circle, contact shadows, and the sparks of a fall.

use glam::{Vec3, vec3};

use super::mesh::{Material, Mesh, Ring};
use super::{CircleColour, Geometry, Kanto, Stroke, horizontal_direction};
use crate::sim::body::Skeleton;
use crate::sim::venue::Venue;
use crate::snapshot::Spark;

/// The radius of the contest's circle, m.
pub const CIRCLE_RADIUS: f32 = crate::sim::venue::CIRCLE_RADIUS as f32;
const CHALK: Material = Material::plain([215, 212, 204]);
/// A spark is drawn as a streak over the distance that it flies in this time, s.
const STREAK: f32 = 0.05;

/// A horizontal ring. A loft from an outer ring to an inner one faces up.
fn flat_ring(centre: Vec3, radius: f32) -> Ring {
    Ring::round(centre, Vec3::Y, Vec3::X, radius)
}

/// Adds the circle and the mark at its centre. The circle is drawn as a rope, because a painted line is under a
/// pixel wide from eye level, and breaks up.
pub(crate) fn add_circle(geometry: &mut Geometry, kanto: &Kanto, venue: Venue) {
    const PIECES: u32 = 72;
    let centre = kanto.style.offset;
    let point = |piece: u32| {
        centre + Vec3::Y * 0.03 + horizontal_direction(piece as f32 / PIECES as f32) * CIRCLE_RADIUS
    };
    let (colour, width) = match venue {
        Venue::Street => (vec3(0.03, 0.03, 0.04) + vec3(0.36, 0.22, 0.1) * kanto.lantern_light(), 0.022),
        Venue::Ground if kanto.style.circle == CircleColour::Red => (vec3(1.7, 0.05, 0.03), 0.06),
        Venue::Ground => (Vec3::splat(2.6), 0.04),
    };
    let rope =
        |piece| Stroke { width_pixels: 0.7, ..Stroke::cord(point(piece), point(piece + 1), colour, width) };
    geometry.strokes.extend((0..PIECES).map(rope));
    geometry.mesh.loft([0.07, 0.0].map(|radius| flat_ring(centre + Vec3::Y * 0.003, radius)), 16, CHALK);
}

/// Darkens the ground where a bearer hides the sky and the street's light from it, most of all under each foot.
pub(crate) fn add_contact_shadow(mesh: &mut Mesh, kanto: &Kanto, skeleton: &Skeleton) {
    let scale = kanto.dimensions.bearer_scale as f32;
    let [left, right] = skeleton.legs.map(|leg| leg.heel.midpoint(leg.toe));
    let pools = [(skeleton.waist, 0.75, 0.45, 0.005), (left, 0.22, 0.6, 0.007), (right, 0.22, 0.6, 0.009)];
    for (above, radius, darkness, height) in pools {
        add_blob(mesh, kanto.place(above.with_y(height)), radius * scale, darkness);
    }
}

/// Adds a soft, horizontal patch of shade.
pub(crate) fn add_blob(mesh: &mut Mesh, centre: Vec3, radius: f32, darkness: f32) {
    let rings = [(1.0, 0.0), (0.75, 0.25), (0.45, 0.85), (0.0, 1.0)].map(|(out, shade)| {
        (flat_ring(centre, out * radius), Material::plain([0; 3]).faded(shade * darkness))
    });
    mesh.loft_with_materials(rings, 12);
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
