//! The view frustum of a pass, for culling and for choosing levels of detail.

use glam::{Vec3, Vec4, vec3};

use super::view::{FieldOfView, View};

#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    pub position: Vec3,
    pub forward: Vec3,
    pub right: Vec3,
    /// See [`View::subject`].
    pub subject: Option<Vec3>,
    /// Whether the camera follows the bearer on a screen. Other poles then give way to the player's own.
    pub is_under_the_pole: bool,
    curvature: f32,
    /// The focal length, in pixels.
    pub focal_length: f32,
    /// The four side planes of each eye, with inward normals. They are not used with a curved lens.
    planes: [[Vec4; 4]; 2],
}

impl Frustum {
    /// For pictures `height` pixels high. A flat screen passes its one view twice.
    pub fn new(eyes: &[View; 2], height: u32) -> Self {
        let planes = eyes.map(|eye| {
            let FieldOfView { left, right, up, down } = eye.field;
            let inward = [
                vec3(left.cos(), 0.0, left.sin()),
                vec3(-right.cos(), 0.0, -right.sin()),
                vec3(0.0, down.cos(), down.sin()),
                vec3(0.0, -up.cos(), -up.sin()),
            ];
            inward
                .map(|normal| eye.world_from_view * normal)
                .map(|normal| normal.extend(-normal.dot(eye.position)))
        });
        let View { position, world_from_view, field, curvature, subject, .. } = eyes[0];
        let focal_length = height as f32 / (field.up.tan() - field.down.tan());
        Self {
            position,
            forward: world_from_view * Vec3::NEG_Z,
            right: world_from_view * Vec3::X,
            subject,
            is_under_the_pole: subject.is_some() && eyes[0].is_under_the_pole(),
            curvature,
            focal_length,
            planes,
        }
    }

    /// A conservative test: false only if no part of the axis-aligned box is visible.
    pub(crate) fn intersects_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        if self.curvature > 0.0 {
            // The curved lens shows nothing within 45° of straight behind.
            let (to_centre, radius) = (centre - self.position, half_size.length());
            let behind = -to_centre.dot(self.forward);
            return behind < to_centre.cross(self.forward).length() + std::f32::consts::SQRT_2 * radius;
        }
        let inside =
            |plane: &Vec4| plane.dot(centre.extend(1.0)) + plane.truncate().abs().dot(half_size) > 0.0;
        self.planes.iter().any(|eye| eye.iter().all(inside))
    }

    /// The scale of the picture at a point. It depends on distance, not depth, so that levels of detail do not
    /// change as the head turns. A curved lens, which no headset has, magnifies away from its axis.
    pub(crate) fn pixels_per_metre(&self, point: Vec3) -> f32 {
        let (toward, distance) = (point - self.position).normalize_and_length();
        // The radial magnification is the derivative of sin θ / ((1 − c) cos θ + c). It is held constant past
        // 73° from the axis, where there is little in the picture.
        let (cosine, flatness) = (toward.dot(self.forward).abs().max(0.3), 1.0 - self.curvature);
        let stretched = (flatness + self.curvature * cosine) / (flatness * cosine + self.curvature).powi(2);
        let magnification = if self.curvature > 0.0 { stretched } else { 1.0 };
        self.focal_length * magnification / distance.max(0.1)
    }
}
