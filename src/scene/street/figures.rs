//! The bearers and their crews, at their levels of detail.

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, Quat, Vec3, vec3};

use super::Visible;
use super::lanterns::Cluster;
use crate::scene::Stroke;
use crate::scene::art::COATS;
use crate::scene::bearer::{fan, skin};
use crate::scene::lens::Lens;
use crate::scene::noise::smoothstep;
use crate::snapshot::{Figure, StreetPole};

/// With meshes, in one pass.
pub const MOST_FIGURES: usize = 80;
/// The coarseness of each level's mesh, m, and the pixels to a metre from which it is used. No level
/// is then much more than a pixel off the finest's outline.
pub const GRAINS: [(f32, f32); 3] = [(0.0, 130.0), (0.06, 36.0), (0.15, 0.0)];
/// The pixels to a metre over which the mesh gives way to strokes, and over which those fade out.
const MESH_TO_STROKES: [f32; 2] = [13.0, 10.5];
const VANISHING: [f32; 2] = [1.2, 2.0];
/// Strokes are not lit, so these are the colours of legs, heads and each coat in the street's light.
const LEGS: Vec3 = vec3(0.36, 0.16, 0.06);
const HEAD: Vec3 = vec3(0.3, 0.13, 0.05);
const COAT: [Vec3; COATS] =
    [vec3(0.08, 0.05, 0.06), vec3(0.4, 0.23, 0.1), vec3(0.06, 0.035, 0.03), vec3(0.11, 0.11, 0.09)];

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct FigureInstance {
    /// In [`Visible::bones`].
    first_bone: u32,
    coat: f32,
    opacity: f32,
}

impl Visible {
    pub(super) fn add_people(
        &mut self,
        pole: &StreetPole,
        cluster: &Cluster,
        may_have_meshes: bool,
        lens: &Lens,
    ) {
        let coat = (pole.town + 1) % COATS;
        for figure in [&pole.bearer, &pole.crewman] {
            let (feet, scale) = (figure.feet(), figure.carry.scale as f32);
            if !lens.sees_box(feet + Vec3::Y, Vec3::splat(1.5)) {
                continue;
            }
            let pixels = lens.pixels_a_metre(feet + Vec3::Y) * scale;
            let in_strokes = if may_have_meshes {
                smoothstep(MESH_TO_STROKES[0], MESH_TO_STROKES[1], pixels)
            } else {
                1.0
            };
            if in_strokes < 1.0 {
                let level = GRAINS.iter().take_while(|&&(_, from)| pixels < from).count();
                let opacity = cluster.opacity * (2.0 - 2.0 * in_strokes).min(1.0);
                self.figures[level].push(FigureInstance {
                    first_bone: self.bones.len() as u32,
                    coat: coat as f32,
                    opacity,
                });
                self.add_bones(figure);
            }
            let opacity = cluster.opacity * in_strokes * smoothstep(VANISHING[0], VANISHING[1], pixels);
            if opacity > 0.0 {
                self.strokes_for(cluster)
                    .extend(sketch(feet, scale, coat).map(|stroke| stroke.faded(opacity)));
            }
        }
    }

    fn add_bones(&mut self, figure: &Figure) {
        let fan = fan::openness(&figure.carry.blend) * (1.0 - figure.carry.relaxed as f32);
        let mut skeleton = figure.skeleton();
        // Whoever has nothing to carry watches the lanterns.
        skeleton.world_from_head *= DQuat::from_rotation_x(0.3 * figure.carry.relaxed);
        let (origin, turn) =
            (figure.origin().as_vec3(), Quat::from_mat3(&figure.spot.street_from_own.as_mat3()));
        self.bones.extend(skin::placements(&skeleton, (origin, turn), figure.carry.scale as f32, fan));
    }
}

/// Legs, coat and head.
fn sketch(feet: Vec3, scale: f32, coat: usize) -> [Stroke; 3] {
    let at = |height: f32| feet + vec3(-0.1, height, 0.15) * scale;
    [(0.12, 0.75, LEGS, 0.24), (0.9, 1.25, COAT[coat], 0.42), (1.55, 1.6, HEAD, 0.19)]
        .map(|(from, to, colour, width)| Stroke::cord(at(from), at(to), colour, width * scale))
}
