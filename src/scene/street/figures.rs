//! The bearers and their crews, at their levels of detail.

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, Quat, Vec3, vec3};

use super::VisibleSet;
use super::crowd::MAX_SPECTATORS;
use super::lanterns::Cluster;
use crate::scene::Stroke;
use crate::scene::band::{Musician, Stick};
use crate::scene::bearer::skin::{Dress, Extras};
use crate::scene::bearer::{Looks, fan, skin};
use crate::scene::frustum::Frustum;
use crate::scene::noise::smoothstep;
use crate::scene::people::{MAX_PEOPLE, Person};
use crate::scene::textures::COATS;
use crate::sim::venue::FLOATS_EACH_WAY;
use crate::snapshot::{Figure, Pose, StreetPole};

/// The most figures that one pass draws as meshes. A pole has two, and each of the floats has two more.
pub const MAX_FIGURES: usize =
    2 * (super::MAX_WITH_FIGURES + 2 * FLOATS_EACH_WAY as usize + 1) + MAX_PEOPLE + MAX_SPECTATORS;
/// For each level of detail: its [`Mesh::lod_spacing`](crate::scene::mesh::Mesh::lod_spacing), m, and the pixels
/// per metre from which it is used. Each level's outline is then within about a pixel of the finest one's.
pub const FIGURE_LODS: [(f32, f32); 3] = [(0.0, 130.0), (0.06, 36.0), (0.15, 0.0)];
/// A level has wholly replaced the coarser one at this multiple of the size from which it is used.
const DISSOLVE: f32 = 1.15;
/// The ranges of pixels per metre over which the mesh cross-fades to strokes, and over which the strokes fade in.
const MESH_TO_STROKES: [f32; 2] = [13.0, 10.5];
const VANISHING: [f32; 2] = [1.2, 2.0];
/// Someone near the camera fades in over this range of distances from his spine, in metres for an adult.
const TOO_NEAR: [f32; 2] = [0.42, 0.62];
/// Strokes are not lit, so these are the colours of legs, heads and each coat in the street's light.
const LEGS: Vec3 = vec3(0.36, 0.16, 0.06);
const STICK: Vec3 = vec3(0.62, 0.36, 0.15);
const HEAD: Vec3 = vec3(0.3, 0.13, 0.05);
const COAT: [Vec3; COATS] =
    [vec3(0.08, 0.05, 0.06), vec3(0.4, 0.23, 0.1), vec3(0.06, 0.035, 0.03), vec3(0.11, 0.11, 0.09)];

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct FigureInstance {
    /// Which figure's bones it has, counting through [`VisibleSet::bones`].
    skeleton: u32,
    opacity: f32,
    /// It covers the pixels whose dither is in this range.
    dither: [f32; 2],
    /// See [`Outfit`].
    girth: f32,
    brightness: f32,
    top: [u8; 3],
    cloth: u8,
    bottom: [u8; 3],
    face: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Outfit {
    pub dress: Dress,
    /// Which of that dress's coats or prints.
    pub cloth: usize,
    /// Of summer clothes, above and below the waist, in sRGB.
    pub colours: [[u8; 3]; 2],
    pub looks: Looks,
    /// A factor on his colours, in sRGB.
    pub brightness: f32,
}

impl Outfit {
    pub fn festival(coat: usize, looks: Looks) -> Self {
        Self { dress: Dress::Festival, cloth: coat, colours: Default::default(), looks, brightness: 1.0 }
    }
}

impl VisibleSet {
    pub(super) fn add_people(
        &mut self,
        pole: &StreetPole,
        cluster: &Cluster,
        may_have_meshes: bool,
        frustum: &Frustum,
    ) {
        let coat = (pole.town + 1) % COATS;
        for (seed, figure) in (cluster.first as u32..).zip([&pole.bearer, &pole.crewman]) {
            let scale = figure.carry.scale as f32;
            if self.add_figure(
                (figure.feet(), scale),
                Outfit::festival(coat, Looks::from_seed(seed, scale)),
                cluster,
                may_have_meshes,
                frustum,
            ) {
                self.add_bones(figure);
            }
        }
    }

    /// `time` is the run's, s.
    pub(super) fn add_band(
        &mut self,
        band: &[Musician],
        time: f64,
        cluster: &Cluster,
        may_have_meshes: bool,
        frustum: &Frustum,
    ) {
        for musician in band {
            let outfit = Outfit::festival(cluster.town % COATS, musician.looks());
            if self.add_figure((musician.feet, 1.0), outfit, cluster, may_have_meshes, frustum) {
                let (skeleton, sticks) = musician.pose(time);
                self.bones.extend(skin::bone_transforms(
                    &skeleton,
                    Pose::at(musician.feet),
                    1.0,
                    Extras::default(),
                ));
                self.near_strokes.extend(
                    sticks.map(|Stick { ends: [from, to], radius }| {
                        Stroke::cord(from, to, STICK, 2.0 * radius)
                    }),
                );
            }
        }
    }

    /// Adds a person at his level of detail. Returns whether that includes a mesh, whose bones must be added next.
    fn add_figure(
        &mut self,
        (feet, scale): (Vec3, f32),
        outfit: Outfit,
        cluster: &Cluster,
        may_have_meshes: bool,
        frustum: &Frustum,
    ) -> bool {
        if !frustum.intersects_box(feet + Vec3::Y, Vec3::splat(1.5)) {
            return false;
        }
        let pixels = frustum.pixels_per_metre(feet + Vec3::Y) * scale;
        let stroke_share =
            if may_have_meshes { smoothstep(MESH_TO_STROKES[0], MESH_TO_STROKES[1], pixels) } else { 1.0 };
        let opacity = cluster.opacity * stroke_share * smoothstep(VANISHING[0], VANISHING[1], pixels);
        if opacity > 0.0 {
            self.strokes_for(cluster)
                .extend(sketch(feet, scale, outfit.cloth).map(|stroke| stroke.faded(opacity)));
        }
        if stroke_share < 1.0 {
            self.add_instance(pixels, outfit, cluster.opacity * (2.0 - 2.0 * stroke_share).min(1.0));
        }
        stroke_share < 1.0
    }

    /// Adds the people round the performance, who are never too far away for a mesh.
    pub(super) fn add_near_people(&mut self, people: &[Person], frustum: &Frustum) {
        for &Person { ref skeleton, origin, scale, coat, looks } in people.iter().take(MAX_PEOPLE) {
            let [pelvis, head] = [skeleton.pelvis, skeleton.head].map(|joint| origin + joint.as_vec3());
            let nearest =
                pelvis.lerp(head, ((frustum.position.y - pelvis.y) / (head.y - pelvis.y)).clamp(0.0, 1.0));
            let opacity = smoothstep(TOO_NEAR[0], TOO_NEAR[1], nearest.distance(frustum.position) / scale);
            // The margin keeps someone who is out of the picture, but whose shadow is in it.
            if opacity > 0.0 && frustum.intersects_box(pelvis, Vec3::splat(2.2)) {
                self.add_instance(
                    frustum.pixels_per_metre(pelvis) * scale,
                    Outfit::festival(coat, looks),
                    opacity,
                );
                self.bones.extend(skin::bone_transforms(
                    skeleton,
                    Pose::at(origin),
                    scale,
                    Extras::default(),
                ));
            }
        }
    }

    /// Its bones must be added next. `pixels` is the size of an adult's metre in the picture.
    pub(super) fn add_instance(&mut self, pixels: f32, outfit: Outfit, opacity: f32) {
        let level = FIGURE_LODS.iter().take_while(|&&(_, from)| pixels < from).count();
        let from = FIGURE_LODS[level].1;
        let share = if from > 0.0 { smoothstep(from, DISSOLVE * from, pixels) } else { 1.0 };
        let skeleton = (self.bones.len() / skin::FIGURE_TRANSFORMS) as u32;
        let Outfit { dress, cloth, colours: [top, bottom], looks: Looks { face, girth }, brightness } =
            outfit;
        let instance = FigureInstance {
            skeleton,
            opacity,
            dither: [0.0, share],
            girth,
            brightness,
            top,
            cloth: cloth as u8,
            bottom,
            face: face as u8,
        };
        let levels = &mut self.figures[dress as usize];
        levels[level].push(instance);
        if share < 1.0 {
            levels[level + 1].push(FigureInstance { dither: [share, 1.0], ..instance });
        }
    }

    fn add_bones(&mut self, figure: &Figure) {
        let fan = fan::openness(&figure.carry.blend) * (1.0 - figure.carry.relaxed as f32);
        let mut skeleton = figure.skeleton();
        // A figure that carries nothing looks up at the lanterns.
        skeleton.world_from_head *= DQuat::from_rotation_x(0.3 * figure.carry.relaxed);
        let orientation = Quat::from_mat3(&figure.spot.street_from_own.as_mat3());
        let root = Pose { position: figure.origin().as_vec3(), orientation };
        self.bones.extend(skin::bone_transforms(
            &skeleton,
            root,
            figure.carry.scale as f32,
            Extras { fan, ..Extras::default() },
        ));
    }
}

/// A distant figure as three strokes: legs, coat and head.
fn sketch(feet: Vec3, scale: f32, coat: usize) -> [Stroke; 3] {
    let at = |height: f32| feet + vec3(-0.1, height, 0.15) * scale;
    [(0.12, 0.75, LEGS, 0.24), (0.9, 1.25, COAT[coat], 0.42), (1.55, 1.6, HEAD, 0.19)]
        .map(|(from, to, colour, width)| Stroke::cord(at(from), at(to), colour, width * scale))
}
