//! Lines and dots with round ends: cords, paper strips, sparks, stars, and the caller's overlay.
//!
//! Triangles this thin would alias, so the shader anti-aliases strokes analytically.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Stroke {
    pub from: Vec3,
    pub to: Vec3,
    /// Linear RGB with premultiplied alpha. An alpha of zero makes the stroke additive.
    pub colour: [f32; 4],
    /// The width is the sum of these two. A stroke under a pixel wide is drawn a pixel wide, and fainter.
    pub width_metres: f32,
    pub width_pixels: f32,
    /// 0 for a crisp edge, 1 for a glow that fades from the middle.
    pub softness: f32,
    /// If above zero, the stroke is shaded as bamboo with this many internodes.
    pub internodes: f32,
}

impl Stroke {
    /// A line `width` pixels wide. The colour is linear RGB and an opacity, each from 0 to 1.
    pub fn line(from: Vec3, to: Vec3, colour: Vec4, width: f32) -> Self {
        let colour = (colour.truncate() * colour.w).extend(colour.w).to_array();
        Self { from, to, colour, width_metres: 0.0, width_pixels: width, softness: 0.0, internodes: 0.0 }
    }

    /// A disc `diameter` pixels across, coloured like a [`line`](Self::line).
    pub fn dot(centre: Vec3, colour: Vec4, diameter: f32) -> Self {
        Self::line(centre, centre, colour, diameter)
    }

    /// An opaque cord `width` metres thick.
    pub(crate) fn cord(from: Vec3, to: Vec3, colour: Vec3, width: f32) -> Self {
        Self { width_metres: width, ..Self::line(from, to, colour.extend(1.0), 0.0) }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { colour: self.colour.map(|part| part * opacity), ..self }
    }

    /// A soft, additive glow, `diameter` metres across. For scale, lantern paper has a brightness of about 2.
    pub fn flash(centre: Vec3, light: Vec3, diameter: f32) -> Self {
        Self {
            colour: light.extend(0.0).to_array(),
            softness: 1.0,
            ..Self::cord(centre, centre, light, diameter)
        }
    }
}

/// Annotations placed in the world, such as the lab's arrows and trails.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// Drawn with a depth test.
    pub in_world: Vec<Stroke>,
    /// Drawn over everything.
    pub on_top: Vec<Stroke>,
}

impl Overlay {
    pub(super) fn clear(&mut self) {
        self.in_world.clear();
        self.on_top.clear();
    }
}
