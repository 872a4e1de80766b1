//! What the bearer's balance on his feet depends on: his centre of mass, and the outline of his feet.

use std::sync::LazyLock;

use glam::{DVec2, DVec3};

use super::anatomy::{FOOT_WIDTH, HAND, HEEL, MASS, TOE};
use super::gait::Foot;
use super::{Body, Carry, Skeleton};
use crate::sim::technique::{Blend, Technique};

/// The convex outline of both feet, seen from above.
///
/// A foot counts while it swings, too. The body's sway from foot to foot is not modelled, so the centre of pressure
/// is a mean over a step, and that can lie anywhere between the feet.
#[derive(Clone, Copy, Debug)]
pub struct BaseOfSupport {
    /// The hull needs room for one side's corners and then the other's, while it is built.
    corners: [DVec2; 16],
    count: usize,
}

impl BaseOfSupport {
    pub(super) fn of(feet: [Foot; 2], scale: f64) -> Self {
        let [left, right] = feet.map(|foot| {
            let (sin, cos) = libm::sincos(foot.heading);
            let forward = DVec2::new(-sin, -cos) * scale;
            let (heel, toe) = (foot.place - forward * HEEL, foot.place + forward * TOE);
            let across = forward.perp() * (FOOT_WIDTH / 2.0);
            [heel - across, heel + across, toe - across, toe + across]
        });
        let mut points: [DVec2; 8] = std::array::from_fn(|k| [left, right][k / 4][k % 4]);

        // Andrew's monotone chain. The inside is on the `perp` side of each edge.
        points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut hull = Self { corners: [DVec2::ZERO; 16], count: 0 };
        hull.add_side(points.iter());
        hull.add_side(points.iter().rev());
        hull
    }

    /// Adds one side of the hull of sorted points, without its last corner, which begins the other side.
    fn add_side<'a>(&mut self, points: impl Iterator<Item = &'a DVec2>) {
        let first = self.count;
        for &point in points {
            while matches!(self.corners[first..self.count], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0)
            {
                self.count -= 1;
            }
            self.corners[self.count] = point;
            self.count += 1;
        }
        self.count -= 1;
    }

    /// (x, z) in m.
    pub fn corners(&self) -> &[DVec2] {
        &self.corners[..self.count]
    }

    /// The nearest point that is within the outline, and the distance to the outline, which is negative outside it.
    pub fn nearest(&self, point: DVec2) -> (DVec2, f64) {
        let (mut to_outline, mut is_inside) = (DVec2::INFINITY, true);
        let mut start = self.corners[self.count - 1];
        for &end in self.corners() {
            let (edge, to_point) = (end - start, point - start);
            let to_edge = edge * (to_point.dot(edge) / edge.length_squared()).clamp(0.0, 1.0) - to_point;
            if to_edge.length_squared() < to_outline.length_squared() {
                to_outline = to_edge;
            }
            is_inside &= edge.perp_dot(to_point) >= 0.0;
            start = end;
        }
        if is_inside { (point, to_outline.length()) } else { (point + to_outline, -to_outline.length()) }
    }
}

/// An adult's own centre of mass, from the ground under his stance, while he stands in a blend of postures.
pub fn body_centre(blend: Blend) -> DVec3 {
    static CENTRES: LazyLock<[DVec3; 5]> = LazyLock::new(|| {
        Technique::ALL.map(|technique| {
            let carry = Carry {
                scale: 1.0,
                blend: Blend::only(technique),
                support: DVec3::Y * technique.height(),
                stance: DVec2::ZERO,
                stance_velocity: DVec2::ZERO,
                relaxed: 0.0,
                heading: 0.0,
            };
            segments_centre(&Body::new(&carry).skeleton(&carry), 1.0)
        })
    });
    blend.mix(|technique| CENTRES[technique as usize])
}

/// The centre of mass of the bearer together with a load that stands on the support.
pub fn centre_of_mass(carry: &Carry, skeleton: &Skeleton, load_kg: f64) -> DVec3 {
    let body_kg = MASS * carry.scale * carry.scale * carry.scale;
    segments_centre(skeleton, carry.scale).lerp(carry.support, load_kg / (load_kg + body_kg))
}

/// From de Leva's (1996) male segments: each one's share of the mass, and how far along it its centre
/// lies. The chest is his trunk less his pelvis.
fn segments_centre(skeleton: &Skeleton, scale: f64) -> DVec3 {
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
