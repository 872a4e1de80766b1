//! The one light that casts shadows: the sun by day, and the player's lanterns by night.

use glam::{Mat4, Vec3, Vec4, vec3};

use super::lantern::Light;
use super::noise::smoothstep;

/// The unit direction to the sun, as in `common.wgsl`.
const SUN: Vec3 = vec3(0.39, 0.78, -0.49);
/// Half the width of the sun's shadow map, m. Unless it has slid, it covers both circles, the judges and the band.
const SUNLIT: f32 = 16.0;
/// The map begins to slide toward a stand when the eye is this far from the centre line, m.
const CLEAR_OF_STANDS: f32 = 5.0;
/// The furthest that the map slides, m.
const SLIDE: f32 = 8.0;
/// The map moves in steps of this length, m. That is a whole number of texels, so that no edge shimmers.
const STEP: f32 = SUNLIT / 64.0;
/// The sun's map holds what is within this distance of its centre, along the light, m.
const DEPTH: f32 = 30.0;
/// The lanterns' map covers the road within this distance, m, and holds what is below this height, m.
const LANTERN_LIT: f32 = 7.0;
const OVERHEAD: f32 = 3.2;

/// It matches `View.shadow` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Shadow {
    /// With reversed depth, as a view has.
    pub clip_from_world: Mat4,
    /// The share of the light that a shadow removes. At 0 there is no shadow map.
    pub strength: f32,
    /// The radius of the blur, as a share of the map's width.
    pub softness: f32,
    unused: [f32; 2],
}

impl Shadow {
    /// The map follows the bearer, and slides toward a stand as the eye nears it.
    pub fn of_the_sun(bearer: Vec3, eye: Vec3) -> Self {
        let toward_stand = (eye.x - eye.x.clamp(-CLEAR_OF_STANDS, CLEAR_OF_STANDS)).clamp(-SLIDE, SLIDE);
        let middle = bearer.with_y(6.0) + Vec3::X * toward_stand;
        let across = SUN.cross(Vec3::Y).normalize();
        let light_from_world =
            Mat4::from_mat3(glam::Mat3::from_cols(across, SUN.cross(across), SUN).transpose());
        let centre = (light_from_world.transform_point3(middle) / STEP).round() * STEP;
        let scale = Mat4::from_scale(vec3(SUNLIT, SUNLIT, 2.0 * DEPTH).recip());
        let clip_from_world = scale * Mat4::from_translation(Vec3::Z * DEPTH - centre) * light_from_world;
        Self { clip_from_world, strength: 1.0, softness: 0.025 / (2.0 * SUNLIT), unused: [0.0; 2] }
    }

    /// A perspective view straight down from the middle of the lanterns. It fades out as they come down.
    pub fn of_the_lanterns(lights: &[Light]) -> Self {
        let source = Light::merged(lights).position;
        let (zoom, near) = (source.y / LANTERN_LIT, (source.y - OVERHEAD).max(0.5));
        let down = Mat4::from_cols(Vec4::X * zoom, Vec4::NEG_W, Vec4::Y * zoom, Vec4::Z * near);
        Self {
            clip_from_world: down * Mat4::from_translation(-source),
            // The lanterns are a wide light, so some of it always passes a person.
            strength: 0.8 * smoothstep(OVERHEAD, OVERHEAD + 1.5, source.y),
            softness: 0.13 / (2.0 * LANTERN_LIT),
            unused: [0.0; 2],
        }
    }
}
