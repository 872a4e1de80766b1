//! The centre of mass of the bearer with his load, and its margin to the edge of his feet.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::anatomy::{FOOT_WIDTH, HAND, MASS};
use super::{Carry, Footing, Leg, Skeleton};

pub(super) fn footing(carry: &Carry, skeleton: &Skeleton, load_kg: f64, mut area: Vec<DVec2>) -> Footing {
    let body_kg = MASS * carry.scale * carry.scale * carry.scale;
    let centre_of_mass =
        body_centre(skeleton, carry.scale).lerp(carry.support, load_kg / (load_kg + body_kg));
    let planted = skeleton.legs.iter().filter(|leg| leg.planted);
    let (mut corners, count) = ([DVec2::ZERO; 8], 4 * planted.clone().count());
    corners
        .iter_mut()
        .zip(planted.flat_map(|leg| sole(leg, carry.scale)))
        .for_each(|(kept, corner)| *kept = corner);
    convex_hull(&mut corners[..count], &mut area);
    Footing { centre_of_mass, margin: margin(&area, centre_of_mass.xz()), area }
}

/// From de Leva's (1996) male segments: each one's share of the mass, and how far along it its centre
/// lies. The chest is his trunk less his pelvis.
fn body_centre(skeleton: &Skeleton, scale: f64) -> DVec3 {
    let trunk = 0.0694 * skeleton.head
        + 0.3229 * skeleton.neck.lerp(skeleton.waist, 0.507)
        + 0.1117 * skeleton.waist.lerp(skeleton.pelvis, 0.6115);
    let arms = skeleton.arms.iter().map(|arm| {
        let knuckle = arm.wrist + arm.world_from_hand * DVec3::NEG_Z * HAND * scale;
        0.0271 * arm.shoulder.lerp(arm.elbow, 0.5772)
            + 0.0162 * arm.elbow.lerp(arm.wrist, 0.4574)
            + 0.0061 * arm.wrist.lerp(knuckle, 0.79)
    });
    let legs = skeleton.legs.iter().map(|leg| {
        0.1416 * leg.hip.lerp(leg.knee, 0.4095)
            + 0.0433 * leg.knee.lerp(leg.ankle, 0.4395)
            + 0.0137 * leg.heel.lerp(leg.toe, 0.4415)
    });
    trunk + arms.chain(legs).sum::<DVec3>()
}

/// The corners of a foot seen from above.
fn sole(leg: &Leg, scale: f64) -> [DVec2; 4] {
    let (heel, toe) = (leg.heel.xz(), leg.toe.xz());
    let across = (toe - heel).normalize_or(DVec2::Y).perp() * FOOT_WIDTH / 2.0 * scale;
    [heel - across, heel + across, toe - across, toe + across]
}

/// Andrew's monotone chain. The inside is on the `perp` side of each edge.
fn convex_hull(points: &mut [DVec2], hull: &mut Vec<DVec2>) {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    hull.clear();
    hull.reserve(2 * points.len());
    add_half_hull(points.iter(), hull);
    add_half_hull(points.iter().rev(), hull);
}

/// One side of the hull of sorted points, without its last corner, which begins the other side.
fn add_half_hull<'a>(points: impl Iterator<Item = &'a DVec2>, hull: &mut Vec<DVec2>) {
    let first = hull.len();
    for &point in points {
        while matches!(hull[first..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
            hull.pop();
        }
        hull.push(point);
    }
    hull.pop();
}

/// The distance from `point` to the outline, positive inside it. Zero with both feet in the air.
fn margin(outline: &[DVec2], point: DVec2) -> f64 {
    let edges = || outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&a, &b)| (b - a, point - a));
    let nearest = edges()
        .map(|(edge, to_point)| {
            let along = (to_point.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            to_point.distance(edge * along)
        })
        .reduce(f64::min)
        .unwrap_or(0.0);
    if edges().all(|(edge, to_point)| edge.perp_dot(to_point) >= 0.0) { nearest } else { -nearest }
}
