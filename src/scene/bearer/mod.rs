//! The bearer in festival dress: hanten coat, sash, headband, shorts and white tabi, lofted on his skeleton.
//!
//! Lengths in the tables here are metres on an adult, in the frame of the part that they belong to.

mod arm;
pub(super) mod effort;
mod fade;
pub(super) mod fan;
mod head;
mod leg;
mod looks;
pub mod skin;
mod summer;

use glam::{DQuat, DVec3, Quat, Vec3, vec3};

pub use fade::BodyFade;
pub use looks::Looks;

use super::mesh::{Material, Mesh, Ring, smooth};
use super::noise::smoothstep;
use super::textures::{self, Pattern};
use crate::sim::body::{LEFT, RIGHT, Skeleton};

const SKIN: Material = Material { gloss: 36, glow: 2, sheen: 130, ..Material::plain(textures::SKIN) };
const COTTON: Material = Material { sheen: 70, ..Material::plain([238, 236, 230]) };
const COAT: Material = Material { sheen: 110, ..Material::patterned(Pattern::Coat) };
const SASH: Material = Material { sheen: 80, ..Material::plain([188, 44, 38]) };
/// The share of the thighs that the coat covers.
const HEM: f64 = 0.3;
/// The sign of x on the left and on the right.
const OUTWARD: [f32; 2] = [-1.0, 1.0];

/// The index of the first vertex of each section of a bearer's mesh, in order.
#[derive(Clone, Copy, Debug)]
pub struct Sections {
    /// The trunk, the legs and the left arm.
    trunk: usize,
    right_arm: usize,
    pub head: usize,
}

/// What a bearer's mesh depends on, besides his skeleton.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    /// The skeleton is relative to this point.
    pub origin: Vec3,
    /// The bearer's height as a share of an adult's.
    pub scale: f32,
    /// See [`fan::openness`].
    pub fan: f32,
    /// See [`effort::sway`].
    pub sway: Vec3,
    /// Which of the coats he wears.
    pub coat: usize,
    pub looks: Looks,
}

impl Default for Appearance {
    fn default() -> Self {
        let coat = super::people::coat_of(0);
        Self { origin: Vec3::ZERO, scale: 1.0, fan: 0.0, sway: Vec3::ZERO, coat, looks: Looks::default() }
    }
}

/// The frame of a rigid part of the body.
#[derive(Clone, Copy)]
struct BodyFrame {
    origin: Vec3,
    world_from_part: Quat,
    scale: f32,
    /// See [`Looks::stretch`].
    stretch: Vec3,
}

impl BodyFrame {
    fn new(origin: Vec3, world_from_part: Quat, scale: f32) -> Self {
        Self { origin, world_from_part, scale, stretch: Vec3::ONE }
    }

    /// An adult's, and not turned.
    fn at(origin: Vec3) -> Self {
        Self::new(origin, Quat::IDENTITY, 1.0)
    }

    fn point(&self, local: Vec3) -> Vec3 {
        self.origin + self.world_from_part * (local * self.stretch) * self.scale
    }

    /// A ring perpendicular to `axis`, with its first half axis toward the part's right.
    fn ring(&self, centre: Vec3, axis: Vec3, half_axes: [f32; 2]) -> Ring {
        let [axis, right] = [axis.normalize_or(Vec3::Y), Vec3::X].map(|local| self.world_from_part * local);
        Ring::oval(self.point(centre), axis, right, half_axes.map(|half| half * self.scale))
    }

    /// A level ring, from a row of (height, z of its centre, half width, half depth).
    fn horizontal_ring(&self, [height, z, wide, deep]: [f32; 4]) -> Ring {
        self.ring(vec3(0.0, height, z), Vec3::Y, [wide * self.stretch.x, deep * self.stretch.z])
    }

    /// A rounded lump from one point to another, such as an ear or the end of a knot.
    fn add_lump(&self, mesh: &mut Mesh, [from, to]: [Vec3; 2], [wide, deep]: [f32; 2], material: Material) {
        let outline = [(0.0, 0.0), (0.1, 0.65), (0.35, 0.98), (0.65, 0.98), (0.9, 0.65), (1.0, 0.0)];
        let rings =
            outline.map(|(t, size)| self.ring(from.lerp(to, t), to - from, [wide * size, deep * size]));
        mesh.loft(rings, 8, material);
    }
}

/// Adds the bearer's mesh, and returns where its sections start.
pub(super) fn add(mesh: &mut Mesh, skeleton: &Skeleton, appearance: Appearance) -> Sections {
    let Appearance { origin, scale, fan, sway, coat, looks } = appearance;
    let trunk = mesh.vertices.len();
    let place = |joint: DVec3| origin + joint.as_vec3();
    let part = |joint, rotation: DQuat| BodyFrame::new(place(joint), rotation.as_quat(), scale);
    let stout = |part| BodyFrame { stretch: looks.stretch(), ..part };
    let pelvis = stout(part(skeleton.pelvis, skeleton.world_from_pelvis));
    let chest = part(skeleton.waist, skeleton.world_from_chest);
    add_coat(
        mesh,
        &pelvis,
        &stout(chest),
        skeleton.legs.map(|leg| place(leg.hip.lerp(leg.knee, HEM)) + 0.6 * sway * scale),
    );
    add_sash(mesh, &pelvis);
    for (leg, outward) in skeleton.legs.iter().zip(OUTWARD) {
        leg::add(mesh, leg, origin, &pelvis, outward);
    }
    let [_, right_arm] = [LEFT, RIGHT].map(|side| {
        let (arm, outward, first) = (&skeleton.arms[side], OUTWARD[side], mesh.vertices.len());
        let pose = arm::ArmPose {
            root: chest.point(vec3(0.07 * outward, 0.34, 0.005)),
            fan: if outward > 0.0 { fan } else { 0.0 },
            sway,
            ..arm::ArmPose::of(arm, origin, outward, scale)
        };
        arm::add(mesh, &pose);
        first
    });
    let sections = Sections { trunk, right_arm, head: mesh.vertices.len() };
    let (turn, (size, shift)) = (skeleton.world_from_head.as_quat(), looks::head_scale(scale));
    let skull = BodyFrame::new(place(skeleton.head) + turn * shift, turn, size);
    head::add(mesh, &chest, &skull);
    head::add_headband(mesh, &skull);
    for Material { pattern, .. } in mesh.vertices[trunk..].iter_mut().map(|vertex| &mut vertex.material) {
        if *pattern == COAT.pattern {
            *pattern += coat as u8;
        } else if *pattern == Pattern::Face as u8 {
            *pattern += looks.face as u8;
        }
    }
    sections
}

/// The coat blouses above the sash, and below it spreads over the thighs. Its v is the height up the cloth.
fn add_coat(mesh: &mut Mesh, pelvis: &BodyFrame, chest: &BodyFrame, [left, right]: [Vec3; 2]) {
    let centre = left.midpoint(right);
    let up = (pelvis.origin - centre).normalize_or(Vec3::Y).midpoint(Vec3::Y).normalize_or(Vec3::Y);
    let half_axes = [left.distance(right) / 2.0 + 0.105 * pelvis.scale, 0.15 * pelvis.scale];
    let hem = Ring::oval(centre, up, right - left, half_axes);
    let hips = pelvis.horizontal_ring([0.03, 0.0, 0.176, 0.128]);
    let rings = [
        hem.with_v(0.005),
        hips.with_v(0.25),
        pelvis.horizontal_ring([0.08, 0.0, 0.158, 0.116]).with_v(0.32),
        chest.horizontal_ring([0.03, 0.0, 0.166, 0.124]).with_v(0.45),
        chest.horizontal_ring([0.16, -0.004, 0.172, 0.128]).with_v(0.63),
        chest.horizontal_ring([0.29, 0.0, 0.185, 0.122]).with_v(0.8),
        chest.horizontal_ring([0.39, 0.008, 0.168, 0.096]).with_v(0.92),
        chest.horizontal_ring([0.462, 0.016, 0.064, 0.062]).with_v(0.995),
    ];
    mesh.loft(smooth(&rings, 2), 20, COAT);
    // The lining closes the coat from below.
    mesh.loft([pelvis.horizontal_ring([-0.06, 0.0, 0.0, 0.0]), hem], 20, Material::plain([30, 34, 56]));
}

/// The sash is worn low, where the pole stands in the hip technique, and is knotted behind.
fn add_sash(mesh: &mut Mesh, pelvis: &BodyFrame) {
    let band = [
        [0.03, 0.0, 0.172, 0.126],
        [0.04, 0.0, 0.183, 0.137],
        [0.112, 0.0, 0.172, 0.13],
        [0.122, 0.0, 0.155, 0.114],
    ];
    mesh.loft(band.map(|row| pelvis.horizontal_ring(row)), 20, SASH);
    // The sash bunches over a raised hip, which makes a ledge as wide as the butt.
    for outward in OUTWARD {
        let raised = smoothstep(0.1, 0.28, (pelvis.world_from_part * Vec3::X).y * outward);
        let ends = [-0.11, 0.09].map(|z| vec3((0.11 + 0.058 * raised) * outward, 0.064, z));
        pelvis.add_lump(mesh, ends, [0.046, 0.032], SASH);
    }
    pelvis.add_lump(mesh, [vec3(-0.09, 0.03, 0.135), vec3(0.02, 0.15, 0.14)], [0.03, 0.018], SASH);
    pelvis.add_lump(mesh, [vec3(0.02, 0.04, 0.14), vec3(-0.08, 0.14, 0.135)], [0.03, 0.022], SASH);
}
