//! What a camera near the bearer leaves out of him, as an eye does not see its own head.

use glam::Vec3;

use super::Parts;
use crate::scene::View;
use crate::scene::mesh::Vertex;
use crate::scene::noise::smoothstep;
use crate::sim::body::{RIGHT, Skeleton};

/// His head appears as an eye draws back over these distances from its centre, in an adult's m.
const FROM_HEAD: [f32; 2] = [0.25, 0.29];
/// In his own view it also leaves as the base of his neck goes this far under the picture, in picture heights.
/// So it is out of the way of his hand, and yet no picture has a trunk without a head.
const NECK_BELOW: [f32; 2] = [0.0, 0.015];
/// An eye within the first distance of his right shoulder is inside him, and sees only the arm that carries.
const FROM_SHOULDER: [f32; 2] = [0.2, 0.26];
/// It then sees that arm only beyond these distances, from about the elbow on.
const FROM_SLEEVE: [f32; 2] = [0.18, 0.22];

/// The bearer's place in a mesh and in the world.
#[derive(Clone, Copy, Debug)]
pub struct OwnBody {
    parts: Parts,
    head: Vec3,
    neck: Vec3,
    shoulder: Vec3,
    /// His height over an adult's.
    scale: f32,
}

impl OwnBody {
    /// The skeleton is measured from `origin`.
    pub fn new(parts: Parts, skeleton: &Skeleton, origin: Vec3, scale: f32) -> Self {
        let [head, neck, shoulder] = [skeleton.head, skeleton.neck, skeleton.arms[RIGHT].shoulder]
            .map(|joint| origin + joint.as_vec3());
        Self { parts, head, neck, shoulder, scale }
    }

    /// The mesh's `vertices` as a view sees them. If any must fade, they are a copy made in `spare`.
    pub fn seen_from<'a>(
        &self,
        view: &View,
        vertices: &'a [Vertex],
        spare: &'a mut Vec<Vertex>,
    ) -> &'a [Vertex] {
        let beyond = |[near, far]: [f32; 2], joint: Vec3| {
            smoothstep(near, far, view.position.distance(joint) / self.scale)
        };
        let (mut head, mut trunk) = (beyond(FROM_HEAD, self.head), 1.0);
        if view.first_person {
            trunk = beyond(FROM_SHOULDER, self.shoulder);
            let below = view.project(self.neck).map_or(0.0, |neck| neck.y - 1.0);
            head *= trunk * smoothstep(NECK_BELOW[1], NECK_BELOW[0], below);
        }
        if head == 1.0 {
            return vertices;
        }
        vertices.clone_into(spare);
        let Parts { trunk: first, right_arm, head: last } = self.parts;
        for (part, opacity) in [(first..right_arm, trunk), (last..vertices.len(), head)] {
            spare[part].iter_mut().for_each(|vertex| vertex.paint = vertex.paint.faded(opacity));
        }
        for vertex in &mut spare[right_arm..last] {
            vertex.paint = vertex.paint.faded(trunk.max(beyond(FROM_SLEEVE, vertex.position)));
        }
        spare
    }
}
