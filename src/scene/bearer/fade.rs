//! Fades out the parts of the bearer that a nearby camera would be inside, or that would block its view.

use glam::Vec3;

use super::Sections;
use crate::scene::View;
use crate::scene::mesh::Vertex;
use crate::scene::noise::smoothstep;
use crate::sim::body::{RIGHT, Skeleton};

/// The head fades in over this range of distances from its centre, in metres for an adult.
const FROM_HEAD: [f32; 2] = [0.25, 0.29];
/// In the first-person view, the head also fades out as the base of the neck moves this far below the picture, in
/// picture heights. That keeps the head clear of the hand, and never shows a trunk without a head.
const NECK_BELOW: [f32; 2] = [0.0, 0.015];
/// The trunk fades in over this range of distances from the right shoulder. A nearer camera is inside the body, and
/// shows only the right arm.
const FROM_SHOULDER: [f32; 2] = [0.2, 0.26];
/// That arm then fades in over this range of distances from the camera, from about the elbow on.
const FROM_SLEEVE: [f32; 2] = [0.18, 0.22];

/// The bearer's place in a mesh and in the world.
#[derive(Clone, Copy, Debug)]
pub struct BodyFade {
    sections: Sections,
    head: Vec3,
    neck: Vec3,
    shoulder: Vec3,
    /// The bearer's height as a share of an adult's.
    scale: f32,
}

impl BodyFade {
    /// The skeleton is relative to `origin`.
    pub fn new(sections: Sections, skeleton: &Skeleton, origin: Vec3, scale: f32) -> Self {
        let [head, neck, shoulder] = [skeleton.head, skeleton.neck, skeleton.arms[RIGHT].shoulder]
            .map(|joint| origin + joint.as_vec3());
        Self { sections, head, neck, shoulder, scale }
    }

    /// The mesh's `vertices` for one view. If any must fade, the result is a copy in `scratch`.
    pub(crate) fn seen_from<'a>(
        &self,
        view: &View,
        vertices: &'a [Vertex],
        scratch: &'a mut Vec<Vertex>,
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
        vertices.clone_into(scratch);
        let Sections { trunk: first, right_arm, head: last } = self.sections;
        for (part, opacity) in [(first..right_arm, trunk), (last..vertices.len(), head)] {
            scratch[part].iter_mut().for_each(|vertex| vertex.material = vertex.material.faded(opacity));
        }
        for vertex in &mut scratch[right_arm..last] {
            vertex.material = vertex.material.faded(trunk.max(beyond(FROM_SLEEVE, vertex.position)));
        }
        scratch
    }
}
