//! The crowd, as cut-outs. A person is a few dozen rounded rods, painted from eight sides.
//!
//! The channels are not colours but the light on three materials, which `scenery.wgsl` colours: the clothes,
//! the skin, and white things. Hair and trousers are dark, and in none of them.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use super::brush::cover;

/// The pictures across and up one layer.
pub const CELLS: Vec2 = vec2(4.0, 2.0);
/// What one picture spans, m. The feet are at its bottom.
pub const CARD: Vec2 = vec2(0.95, 1.8);

const BANDS: usize = 32;

const CLOTHES: Vec3 = Vec3::X;
const SKIN: Vec3 = Vec3::Y;
const WHITE: Vec3 = Vec3::Z;
const HAIR: Vec3 = Vec3::ZERO;
const TROUSERS: Vec3 = vec3(0.03, 0.0, 0.05);

#[derive(Clone, Copy, PartialEq)]
pub enum Person {
    Watching,
    Fanning,
    Clapping,
    Filming,
    /// These two stand, in a town's coat.
    Calling,
    Piping,
}

#[derive(Clone, Copy)]
struct Rod {
    ends: [Vec3; 2],
    radius: f32,
    material: Vec3,
}

impl Rod {
    /// Whether it comes within `margin` of a place on one axis.
    fn reaches(&self, place: f32, axis: fn(Vec3) -> f32, margin: f32) -> bool {
        let [from, to] = self.ends.map(axis);
        (2.0 * place - from - to).abs() < (to - from).abs() + 2.0 * (self.radius + margin)
    }
}

/// The eight pictures of one person. He faces the viewer in the first, and turns to his left in each next.
pub fn painter(person: Person) -> impl Fn(Vec2) -> Vec4 + Sync {
    let rods = rods(person);
    // Each side's rods, sorted into level bands, so that a texel tries only a few.
    let sides: [[Vec<Rod>; BANDS]; 8] = std::array::from_fn(|side| {
        let turn = Quat::from_rotation_y(TAU * side as f32 / 8.0);
        std::array::from_fn(|band| {
            let height = CARD.y * (band as f32 + 0.5) / BANDS as f32;
            let reaches = |rod: &&Rod| rod.reaches(height, |end| end.y, CARD.y / BANDS as f32);
            rods.iter()
                .filter(reaches)
                .map(|rod| Rod { ends: rod.ends.map(|end| turn * end), ..*rod })
                .collect()
        })
    });
    move |uv| {
        let cell = (uv * CELLS).as_uvec2().as_vec2();
        let place = uv * CELLS - cell;
        let rods = &sides[(cell.x + CELLS.x * cell.y) as usize][(place.y * BANDS as f32) as usize];
        seen(rods, (place - vec2(0.5, 0.01)) * CARD)
    }
}

/// Looks along −z at the nearest rod, which is lit from above and in front.
fn seen(rods: &[Rod], point: Vec2) -> Vec4 {
    const EDGE: f32 = 0.01;
    let (mut nearest, mut light, mut covered) = (f32::MIN, Vec3::ZERO, 0.0f32);
    for &Rod { ends: [from, to], radius, material } in
        rods.iter().filter(|rod| rod.reaches(point.x, |end| end.x, EDGE))
    {
        let span = (to - from).xy();
        let core =
            from.lerp(to, ((point - from.xy()).dot(span) / (span.length_squared() + 1e-6)).clamp(0.0, 1.0));
        let out = point - core.xy();
        let (share, bulge) =
            (cover(out.length() - radius, EDGE), (radius * radius - out.length_squared()).max(0.0).sqrt());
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

/// Facing +z.
fn rods(person: Person) -> Vec<Rod> {
    let stands = matches!(person, Person::Calling | Person::Piping);
    let hips = if stands { vec3(0.0, 0.88, 0.0) } else { vec3(0.0, 0.46, -0.16) };
    let mut rods = Vec::new();
    let mut rod = |from: Vec3, to: Vec3, radius, material| {
        rods.push(Rod { ends: [hips + from, hips + to], radius, material })
    };
    let head = vec3(0.0, 0.7, 0.0);
    rod(vec3(0.0, 0.5, 0.0), head, 0.042, SKIN);
    rod(head + vec3(0.0, -0.035, 0.022), head + vec3(0.0, 0.015, 0.012), 0.074, SKIN);
    rod(head + vec3(0.0, 0.005, -0.028), head + vec3(0.0, 0.036, -0.014), 0.086, HAIR);
    rod(head + vec3(0.0, -0.01, 0.092), head + vec3(0.0, 0.005, 0.086), 0.012, SKIN);
    rod(vec3(-0.14, 0.48, 0.0), vec3(0.14, 0.48, 0.0), 0.066, CLOTHES);
    for side in [-1.0, 1.0] {
        let on = |x: f32, y: f32, z: f32| vec3(side * x, y, z);
        rod(head + on(0.022, 0.018, 0.08), head + on(0.04, 0.018, 0.072), 0.008, HAIR);
        rod(on(0.055, 0.0, 0.0), on(0.06, 0.42, 0.0), 0.108, CLOTHES);
        let (elbow, hand) = match (person, side > 0.0) {
            (Person::Clapping, _) => (on(0.21, 0.24, 0.1), on(0.03, 0.42, 0.27)),
            (Person::Filming, _) => (on(0.2, 0.46, 0.24), on(0.06, 0.72, 0.32)),
            (Person::Fanning, true) => (on(0.22, 0.22, 0.06), on(0.19, 0.36, 0.26)),
            (Person::Piping, _) => (on(0.26, 0.32, 0.14), vec3(0.09 * side - 0.17, 0.61, 0.15)),
            (Person::Calling, _) => (on(0.27, 0.24, -0.04), on(0.18, 0.05, 0.06)),
            _ => (on(0.21, 0.21, 0.04), on(0.1, 0.11, 0.28)),
        };
        rod(on(0.17, 0.47, 0.0), elbow, 0.054, CLOTHES);
        rod(elbow, hand, 0.034, SKIN);
        if stands {
            rod(on(0.06, 0.0, 0.0), on(0.075, -0.1, 0.0), 0.114, CLOTHES);
            rod(on(0.085, -0.1, 0.0), on(0.1, -0.28, 0.01), 0.075, WHITE);
            rod(on(0.1, -0.3, 0.01), on(0.12, -0.74, -0.01), 0.048, SKIN);
            rod(on(0.12, -0.78, -0.01), on(0.14, -0.845, 0.1), 0.042, WHITE);
            rod(on(0.06, 0.5, 0.075), on(0.02, 0.1, 0.098), 0.026, HAIR);
            rod(on(0.065, 0.05, 0.0), on(0.065, 0.06, 0.0), 0.117, TROUSERS);
            for (from, to) in [
                (on(0.0, 0.062, 0.082), on(0.066, 0.054, 0.045)),
                (on(0.076, 0.05, 0.03), on(0.07, 0.04, -0.06)),
                (on(0.06, 0.04, -0.075), on(0.0, 0.035, -0.105)),
            ] {
                rod(head + from, head + to, 0.016, WHITE);
            }
        } else {
            let legs = if person == Person::Fanning { CLOTHES } else { TROUSERS };
            rod(on(0.08, 0.0, 0.04), on(0.1, 0.0, 0.38), 0.072, legs);
            rod(on(0.1, -0.02, 0.38), on(0.09, -0.4, 0.36), 0.054, legs);
        }
    }
    match person {
        Person::Fanning => {
            rod(head + vec3(0.0, 0.08, -0.1), head + vec3(0.0, 0.09, -0.1), 0.05, HAIR);
            rod(vec3(0.19, 0.48, 0.28), vec3(0.19, 0.49, 0.28), 0.095, WHITE);
        }
        Person::Filming => rod(vec3(-0.04, 0.77, 0.33), vec3(0.04, 0.77, 0.33), 0.03, HAIR),
        Person::Clapping => rod(head + vec3(0.0, 0.0, -0.05), head + vec3(0.0, -0.14, -0.06), 0.078, HAIR),
        Person::Piping => rod(vec3(0.06, 0.655, 0.11), vec3(-0.36, 0.62, 0.17), 0.011, WHITE),
        _ => (),
    }
    rods
}
