//! What the world pass is told about those who look: `View` in `common.wgsl`, where its fields are explained.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};

use crate::scene::lantern::Light;
use crate::scene::{Setting, View};

/// The length of `View.lights`. Later lights of a scene are left out.
const MOST_LIGHTS: usize = 16;

/// Darkness for a headset's comfort. Each part runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Veil {
    /// How far it has closed in from the edge.
    pub vignette: f32,
    /// Over the whole picture.
    pub darkness: f32,
}

/// What one pass draws.
#[derive(Clone, Copy)]
pub struct Sight {
    /// A pass of one layer draws the first.
    pub eyes: [View; 2],
    pub veil: Veil,
    /// The distances between which a solid dissolves, m.
    pub near_fade: Vec2,
}

impl Sight {
    pub fn flat(view: &View) -> Self {
        Self { eyes: [*view; 2], veil: Veil::default(), near_fade: Vec2::new(0.07, 0.12) }
    }

    /// In a headset a pole on the forehead begins 4 cm from the eyes, and must not end in mid-air.
    pub fn in_headset(eyes: [View; 2], veil: Veil) -> Self {
        Self { eyes, veil, near_fade: Vec2::new(0.03, 0.045) }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Eye {
    clip_from_world: Mat4,
    ray_from_clip: Mat4,
    position: Vec3,
    focal_length: f32,
    /// The clip coordinates of the point one unit along the line of sight.
    axis: Vec2,
    curvature: f32,
    unused: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ViewUniforms {
    eyes: [Eye; 2],
    size: Vec2,
    near_fade: Vec2,
    vignette: f32,
    darkness: f32,
    light_count: u32,
    pixel_scale: f32,
    daylight: f32,
    time: f32,
    unused: Vec2,
    lights: [Light; MOST_LIGHTS],
}

impl ViewUniforms {
    pub fn new(
        sight: &Sight,
        pixels: [u32; 2],
        pixel_scale: f32,
        lights: &[Light],
        setting: &Setting,
    ) -> Self {
        let size = Vec2::from(pixels.map(|side| side as f32));
        let eye = |view: View| {
            let clip_from_view = view.clip_from_view();
            Eye {
                clip_from_world: clip_from_view * view.view_from_world(),
                ray_from_clip: Mat4::from_quat(view.world_from_view) * clip_from_view.inverse(),
                position: view.position,
                focal_length: clip_from_view.y_axis.y * size.y / 2.0,
                axis: -clip_from_view.z_axis.truncate().truncate(),
                curvature: view.curvature,
                unused: 0.0,
            }
        };
        Self {
            eyes: sight.eyes.map(eye),
            size,
            near_fade: sight.near_fade,
            vignette: sight.veil.vignette,
            darkness: sight.veil.darkness,
            light_count: lights.len().min(MOST_LIGHTS) as u32,
            pixel_scale,
            daylight: f32::from(setting.is_day()),
            time: (setting.time % (100.0 * std::f64::consts::TAU)) as f32,
            unused: Vec2::ZERO,
            lights: std::array::from_fn(|index| lights.get(index).copied().unwrap_or_default()),
        }
    }
}
