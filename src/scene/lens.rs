//! What a pass can see, and how large: the questions on which culling and levels of detail turn.

use glam::{Vec3, Vec4, vec3};

use super::view::{FieldOfView, View};

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub position: Vec3,
    pub forward: Vec3,
    /// See [`View::subject`].
    pub subject: Option<Vec3>,
    /// Whether this is the bearer's view on a screen.
    pub is_staged: bool,
    /// Pixels covered by one metre, one metre away.
    focal_length: f32,
    /// The four sides of each eye's field, facing in.
    planes: [[Vec4; 4]; 2],
}

impl Lens {
    /// For pictures `height` pixels high. A screen gives its one view twice.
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
        let View { position, world_from_view, field, subject, first_person } = eyes[0];
        let focal_length = height as f32 / (field.up.tan() - field.down.tan());
        Self {
            position,
            forward: world_from_view * Vec3::NEG_Z,
            subject,
            is_staged: first_person && subject.is_some(),
            focal_length,
            planes,
        }
    }

    /// False only if no part of a box is in sight.
    pub fn sees_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        let inside =
            |plane: &Vec4| plane.dot(centre.extend(1.0)) + plane.truncate().abs().dot(half_size) > 0.0;
        self.planes.iter().any(|eye| eye.iter().all(inside))
    }

    /// It goes by distance and not by depth, so that nothing changes as a head turns.
    pub fn pixels_a_metre(&self, point: Vec3) -> f32 {
        self.focal_length / point.distance(self.position).max(0.1)
    }
}
