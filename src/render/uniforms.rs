//! The world pass's uniforms. They match `View` in `common.wgsl`, which explains the fields.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::scene::View;
use crate::scene::draw_list::{DrawList, Light, Shadow};

/// Later lights of a scene are left out.
const MAX_LIGHTS: usize = 16;
/// Beyond this many times their radius, and this many metres, the lights are summed as one. That changes a pole's light
/// there by about 3 %.
const MERGING_RANGE: f32 = 6.0;
const LEAST_MERGING_DISTANCE: f32 = 20.0;

/// Darkens a headset's picture, against motion sickness. Each part runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ComfortMask {
    /// How far the vignette has closed in from the edge.
    pub vignette: f32,
    /// Over the whole picture.
    pub darkness: f32,
}

/// The eyes that one draw list is drawn for.
#[derive(Clone, Copy)]
pub struct PassView {
    /// A flat picture has its one view twice.
    pub eyes: [View; 2],
    pub is_stereo: bool,
    pub mask: ComfortMask,
    /// The range of distances from the eye over which a solid fades in, m.
    pub near_fade: Vec2,
    /// For a tile: the view and the height of the whole picture, which choose what is drawn, so that all tiles agree.
    pub whole: Option<(View, u32)>,
    /// For a stereo panorama. See `Eye.offset` in `common.wgsl`.
    pub eye_offset: f32,
}

impl PassView {
    pub(crate) fn flat(view: &View) -> Self {
        let (mask, near_fade) = (ComfortMask::default(), Vec2::new(0.07, 0.12));
        Self { eyes: [*view; 2], is_stereo: false, mask, near_fade, whole: None, eye_offset: 0.0 }
    }

    /// In a headset a pole on the forehead begins 4 cm from the eyes, and must not end in mid-air.
    pub(crate) fn in_headset(eyes: [View; 2], mask: ComfortMask) -> Self {
        Self { eyes, is_stereo: true, mask, near_fade: Vec2::new(0.03, 0.045), ..Self::flat(&eyes[0]) }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Eye {
    clip_from_world: Mat4,
    ray_from_clip: Mat4,
    position: Vec3,
    focal_length: f32,
    /// The clip coordinates of the point one unit along the line of view.
    axis: Vec2,
    curvature: f32,
    offset: f32,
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
    crowd: Vec2,
    solid_crowd_reach: f32,
    merging_distance: f32,
    padding: Vec2,
    own_ink: Vec4,
    shadow: Shadow,
    /// The first light is all the others merged, for distant points.
    lights: [Light; 1 + MAX_LIGHTS],
}

impl ViewUniforms {
    /// `pixel_scale` is the number of pixels drawn for each pixel of the final target.
    pub fn new(view: &PassView, list: &DrawList, pixels: [u32; 2], pixel_scale: f32, own_ink: Vec4) -> Self {
        let size = Vec2::from(pixels.map(|side| side as f32));
        let (lights, offset) = (&list.lights[..list.lights.len().min(MAX_LIGHTS)], view.eye_offset);
        let merged = Light::merged(lights);
        let radius = lights.iter().map(|light| light.position.distance(merged.position)).fold(0.0, f32::max);
        let eye = |view: View| {
            let clip_from_view = view.clip_from_view();
            Eye {
                clip_from_world: clip_from_view * view.view_from_world(),
                ray_from_clip: Mat4::from_quat(view.world_from_view) * clip_from_view.inverse(),
                position: view.position,
                focal_length: clip_from_view.y_axis.y * size.y / 2.0,
                axis: -clip_from_view.z_axis.truncate().truncate(),
                curvature: view.curvature,
                offset,
            }
        };
        Self {
            eyes: view.eyes.map(eye),
            size,
            near_fade: view.near_fade,
            vignette: view.mask.vignette,
            darkness: view.mask.darkness,
            light_count: lights.len() as u32,
            pixel_scale,
            daylight: f32::from(list.is_day),
            time: (list.time % (100.0 * std::f64::consts::TAU)) as f32,
            crowd: list.crowd.into(),
            solid_crowd_reach: list.solid_crowd_reach,
            merging_distance: (MERGING_RANGE * radius).max(LEAST_MERGING_DISTANCE),
            padding: Vec2::ZERO,
            own_ink,
            shadow: list.shadow,
            lights: std::array::from_fn(|index| {
                index.checked_sub(1).map_or(merged, |index| lights.get(index).copied().unwrap_or_default())
            }),
        }
    }

    /// For the pass that begins with this eye. A pass of one layer draws the first eye of its uniforms.
    pub fn starting_at(mut self, eye: usize) -> Self {
        self.eyes.rotate_left(eye);
        self
    }
}
