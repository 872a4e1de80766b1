//! Sprite sheets for the crowd. A person is a few dozen capsules, rendered from eight directions.
//!
//! The RGB channels hold the light on three materials, which `scenery.wgsl` colours: clothes, skin and white cloth.
//! Hair and trousers are dark, and nearly zero in all three.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use super::sdf::coverage;

/// The number of sprites across and up one layer.
pub(crate) const CELLS: Vec2 = vec2(4.0, 2.0);
/// The size of one sprite, m. The feet are at its bottom edge.
pub const SPRITE_SIZE: Vec2 = vec2(0.95, 1.8);

const BANDS: usize = 32;

const CLOTHES: Vec3 = Vec3::X;
const SKIN: Vec3 = Vec3::Y;
const WHITE: Vec3 = Vec3::Z;
const HAIR: Vec3 = Vec3::ZERO;
const TROUSERS: Vec3 = vec3(0.03, 0.0, 0.05);

/// In the order of the layers from [`Pattern::Seated`](super::Pattern::Seated) on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Watching,
    Fanning,
    Clapping,
    Filming,
    Calling,
    Piping,
}

impl Activity {
    pub const SEATED: [Self; 4] = [Self::Watching, Self::Fanning, Self::Clapping, Self::Filming];

    /// Those who stand wear a town's coat.
    pub fn stands(self) -> bool {
        matches!(self, Self::Calling | Self::Piping)
    }
}

#[derive(Clone, Copy)]
struct Capsule {
    ends: [Vec3; 2],
    radius: f32,
    material: Vec3,
}

impl Capsule {
    /// Whether the capsule comes within `margin` of a coordinate on one axis.
    fn reaches(&self, place: f32, axis: fn(Vec3) -> f32, margin: f32) -> bool {
        let [from, to] = self.ends.map(axis);
        (2.0 * place - from - to).abs() < (to - from).abs() + 2.0 * (self.radius + margin)
    }
}

/// Generates one person's eight sprites. The first faces the viewer, and each next one is turned 45° to the
/// person's left.
pub(crate) fn generator(activity: Activity) -> impl Fn(Vec2) -> Vec4 + Sync {
    let capsules = capsules(activity);
    // Each direction's capsules are binned into horizontal bands, so that a texel tests only a few.
    let sides: [[Vec<Capsule>; BANDS]; 8] = std::array::from_fn(|side| {
        let turn = Quat::from_rotation_y(TAU * side as f32 / 8.0);
        std::array::from_fn(|band| {
            let height = SPRITE_SIZE.y * (band as f32 + 0.5) / BANDS as f32;
            let reaches =
                |capsule: &&Capsule| capsule.reaches(height, |end| end.y, SPRITE_SIZE.y / BANDS as f32);
            capsules
                .iter()
                .filter(reaches)
                .map(|capsule| Capsule { ends: capsule.ends.map(|end| turn * end), ..*capsule })
                .collect()
        })
    });
    move |uv| {
        let cell = (uv * CELLS).as_uvec2().as_vec2();
        let place = uv * CELLS - cell;
        let capsules = &sides[(cell.x + CELLS.x * cell.y) as usize][(place.y * BANDS as f32) as usize];
        shade(capsules, (place - vec2(0.5, 0.01)) * SPRITE_SIZE)
    }
}

/// Casts a ray along −z, and shades the nearest capsule with a light above and in front.
fn shade(capsules: &[Capsule], point: Vec2) -> Vec4 {
    const EDGE: f32 = 0.01;
    let (mut nearest, mut light, mut covered) = (f32::MIN, Vec3::ZERO, 0.0f32);
    for &Capsule { ends: [from, to], radius, material } in
        capsules.iter().filter(|capsule| capsule.reaches(point.x, |end| end.x, EDGE))
    {
        let span = (to - from).xy();
        let core =
            from.lerp(to, ((point - from.xy()).dot(span) / (span.length_squared() + 1e-6)).clamp(0.0, 1.0));
        let out = point - core.xy();
        let (share, bulge) =
            (coverage(out.length() - radius, EDGE), (radius * radius - out.length_squared()).max(0.0).sqrt());
        if share > 0.0 && core.z + bulge > nearest {
            let lit = 0.5 + 0.5 * out.extend(bulge).dot(vec3(0.0, 0.7, 0.7)) / radius;
            // The row in front shades the legs.
            let shaded = material * (0.1 + 0.9 * lit * lit * lit) * (0.25 + 0.7 * point.y).min(1.0);
            (nearest, light) =
                (core.z + bulge, if covered > share { light.lerp(shaded, share) } else { shaded });
        }
        covered = covered.max(share);
    }
    (light * covered).max(Vec3::ZERO).map(f32::sqrt).extend(covered)
}

/// The capsules of a person who faces +z.
fn capsules(activity: Activity) -> Vec<Capsule> {
    let stands = activity.stands();
    let hips = if stands { vec3(0.0, 0.88, 0.0) } else { vec3(0.0, 0.46, -0.16) };
    let mut capsules = Vec::new();
    let mut capsule = |from: Vec3, to: Vec3, radius, material| {
        capsules.push(Capsule { ends: [hips + from, hips + to], radius, material })
    };
    let head = vec3(0.0, 0.7, 0.0);
    capsule(vec3(0.0, 0.5, 0.0), head, 0.042, SKIN);
    capsule(head + vec3(0.0, -0.035, 0.022), head + vec3(0.0, 0.015, 0.012), 0.074, SKIN);
    capsule(head + vec3(0.0, 0.005, -0.028), head + vec3(0.0, 0.036, -0.014), 0.086, HAIR);
    capsule(head + vec3(0.0, -0.01, 0.092), head + vec3(0.0, 0.005, 0.086), 0.012, SKIN);
    capsule(vec3(-0.14, 0.48, 0.0), vec3(0.14, 0.48, 0.0), 0.066, CLOTHES);
    for side in [-1.0, 1.0] {
        let on = |x: f32, y: f32, z: f32| vec3(side * x, y, z);
        capsule(head + on(0.022, 0.018, 0.08), head + on(0.04, 0.018, 0.072), 0.008, HAIR);
        capsule(on(0.055, 0.0, 0.0), on(0.06, 0.42, 0.0), 0.108, CLOTHES);
        let (elbow, hand) = match (activity, side > 0.0) {
            (Activity::Clapping, _) => (on(0.21, 0.24, 0.1), on(0.03, 0.42, 0.27)),
            (Activity::Filming, _) => (on(0.2, 0.46, 0.24), on(0.06, 0.72, 0.32)),
            (Activity::Fanning, true) => (on(0.22, 0.22, 0.06), on(0.19, 0.36, 0.26)),
            (Activity::Piping, _) => (on(0.26, 0.32, 0.14), vec3(0.09 * side - 0.17, 0.61, 0.15)),
            (Activity::Calling, _) => (on(0.27, 0.24, -0.04), on(0.18, 0.05, 0.06)),
            _ => (on(0.21, 0.21, 0.04), on(0.1, 0.11, 0.28)),
        };
        capsule(on(0.17, 0.47, 0.0), elbow, 0.054, CLOTHES);
        capsule(elbow, hand, 0.034, SKIN);
        if stands {
            capsule(on(0.06, 0.0, 0.0), on(0.075, -0.1, 0.0), 0.114, CLOTHES);
            capsule(on(0.085, -0.1, 0.0), on(0.1, -0.28, 0.01), 0.075, WHITE);
            capsule(on(0.1, -0.3, 0.01), on(0.12, -0.74, -0.01), 0.048, SKIN);
            capsule(on(0.12, -0.78, -0.01), on(0.14, -0.845, 0.1), 0.042, WHITE);
            capsule(on(0.06, 0.5, 0.075), on(0.02, 0.1, 0.098), 0.026, HAIR);
            capsule(on(0.065, 0.05, 0.0), on(0.065, 0.06, 0.0), 0.117, TROUSERS);
            for (from, to) in [
                (on(0.0, 0.062, 0.082), on(0.066, 0.054, 0.045)),
                (on(0.076, 0.05, 0.03), on(0.07, 0.04, -0.06)),
                (on(0.06, 0.04, -0.075), on(0.0, 0.035, -0.105)),
            ] {
                capsule(head + from, head + to, 0.016, WHITE);
            }
        } else {
            let legs = if activity == Activity::Fanning { CLOTHES } else { TROUSERS };
            capsule(on(0.08, 0.0, 0.04), on(0.1, 0.0, 0.38), 0.072, legs);
            capsule(on(0.1, -0.02, 0.38), on(0.09, -0.4, 0.36), 0.054, legs);
        }
    }
    match activity {
        Activity::Fanning => {
            capsule(head + vec3(0.0, 0.08, -0.1), head + vec3(0.0, 0.09, -0.1), 0.05, HAIR);
            capsule(vec3(0.19, 0.48, 0.28), vec3(0.19, 0.49, 0.28), 0.095, WHITE);
        }
        Activity::Filming => capsule(vec3(-0.04, 0.77, 0.33), vec3(0.04, 0.77, 0.33), 0.03, HAIR),
        Activity::Clapping => {
            capsule(head + vec3(0.0, 0.0, -0.05), head + vec3(0.0, -0.14, -0.06), 0.078, HAIR)
        }
        Activity::Piping => capsule(vec3(0.06, 0.655, 0.11), vec3(-0.36, 0.62, 0.17), 0.011, WHITE),
        _ => (),
    }
    capsules
}
