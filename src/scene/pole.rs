//! The bamboo pole: a tapered tube along the snapshot's centre line, with a ferrule at each joint.
//! A broken pole is a tube for each piece.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Quat, Vec3};

use super::mesh::{Material, Mesh, Ring, rod};
use super::noise::random;
use super::textures::Pattern;
use super::{Kanto, PoleColour, stress_colour};
use crate::snapshot::PoleNode;

pub(crate) const BAMBOO: Material =
    Material { gloss: 150, sheen: 50, ..Material::patterned(Pattern::Bamboo) };
const CUT_END: Material = Material::plain([190, 160, 112]);
const STEEL: Material = Material { gloss: 255, sheen: 120, ..Material::plain([170, 175, 185]) };
const SIDES: usize = 14;
/// The number of rings along the whole pole. The deepest bow then turns under 3° between rings. They are densest at
/// the butt, where the curved lens bends the pole most.
const RINGS: f32 = 128.0;
/// The distance between the bamboo's nodes, in butt radii.
const INTERNODE: f32 = 10.0;
/// The pole's emission. The lanterns' light only grazes the bare pole, which would otherwise be lost against the
/// street.
const GLOW: f32 = 12.0;
const SPLINTERS: u32 = 9;

/// A cross-section of the pole.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub centre: Vec3,
    pub tangent: Vec3,
    pub radius: f32,
    /// The bending stress, Pa.
    pub stress: f32,
}

/// The cross-section at `distance` from the main pole's butt, by cubic Hermite interpolation between the nodes. At
/// a break it belongs to the lower piece.
pub fn section(kanto: &Kanto, distance: f32) -> Section {
    section_of(kanto, &kanto.snapshot.pole, distance)
}

fn section_of(kanto: &Kanto, nodes: &[PoleNode], distance: f32) -> Section {
    let radius = radius(&kanto.dimensions.outline, distance);
    let above = nodes.partition_point(|node| (node.distance as f32) < distance);
    let first = above.saturating_sub(1).min(nodes.len().saturating_sub(2));
    let Some([low, high]) = nodes.get(first..first + 2) else {
        return Section { centre: kanto.style.offset, tangent: Vec3::Y, radius, stress: 0.0 };
    };
    let span = ((high.distance - low.distance) as f32).max(1e-6);
    let t = (distance - low.distance as f32) / span;
    let chord = (high.position - low.position).as_vec3();
    let (start, end) = (low.tangent.as_vec3() * span, high.tangent.as_vec3() * span);
    let (square, cube) = (3.0 * chord - 2.0 * start - end, start + end - 2.0 * chord);
    Section {
        centre: kanto.place(low.position) + t * (start + t * (square + t * cube)),
        tangent: (start + t * (2.0 * square + 3.0 * t * cube)).normalize_or(Vec3::Y),
        radius,
        stress: low.stress as f32 * (1.0 - t) + high.stress as f32 * t,
    }
}

fn radius(outline: &[(f64, f64)], distance: f32) -> f32 {
    let distance = f64::from(distance);
    let above = outline.partition_point(|point| point.0 < distance);
    match (outline[..above].last(), outline.get(above)) {
        (Some(low), Some(high)) => (low.1 + (high.1 - low.1) * (distance - low.0) / (high.0 - low.0)) as f32,
        (Some(end), None) | (None, Some(end)) => end.1 as f32,
        (None, None) => 0.0,
    }
}

pub fn add(mesh: &mut Mesh, kanto: &Kanto) {
    for (index, piece) in PoleNode::pieces(&kanto.snapshot.pole).enumerate() {
        let [first, .., last] = piece else { continue };
        add_piece(mesh, kanto, piece, first.distance as f32..last.distance as f32);
        if index > 0 {
            add_splinters(mesh, kanto, first, -1.0);
        }
        if (last.distance as f32) < kanto.tip_distance() {
            add_splinters(mesh, kanto, last, 1.0);
        }
    }
}

/// Adds the splinters of a broken end. They point along the tangent (`along` = 1) or against it (−1).
fn add_splinters(mesh: &mut Mesh, kanto: &Kanto, end: &PoleNode, along: f32) {
    let (tangent, radius) = (end.tangent.as_vec3(), radius(&kanto.dimensions.outline, end.distance as f32));
    for splinter in 0..SPLINTERS {
        let outward =
            Quat::from_axis_angle(tangent, TAU * splinter as f32 / SPLINTERS as f32) * side(tangent);
        let root = kanto.place(end.position) + 0.75 * radius * outward;
        let heading = tangent * along + 0.2 * random(splinter, 40) * outward;
        let tip = root + heading * radius * (3.0 + 8.0 * random(splinter, 41));
        let rings = [(root, 0.35 * radius), (tip, 0.0)]
            .map(|(at, radius)| Ring::round(at, heading.normalize_or(Vec3::Y), outward, radius));
        mesh.loft(rings, 4, CUT_END);
    }
}

fn add_piece(mesh: &mut Mesh, kanto: &Kanto, nodes: &[PoleNode], stretch: Range<f32>) {
    let shape = |distance| section_of(kanto, nodes, distance);
    let length = stretch.end - stretch.start;
    let steps = (RINGS * length / (kanto.tip_distance() - kanto.butt_distance())).ceil().clamp(1.0, RINGS);
    let internode = INTERNODE * section(kanto, 0.0).radius.max(1e-3);
    let glow = (GLOW * kanto.lantern_light()) as u8;
    let ring = |distance: f32, closed: bool| {
        let at = shape(distance);
        let radius = if closed { 0.0 } else { at.radius };
        let ring = Ring::round(at.centre, at.tangent, side(at.tangent), radius).with_v(distance / internode);
        let material = if closed { CUT_END } else { material(kanto.style.pole, at.stress, glow) };
        (ring, material)
    };
    let tube =
        (0..=steps as usize).map(|step| ring(stretch.start + length * (step as f32 / steps).powi(2), false));
    mesh.loft_with_materials(tube, SIDES);
    for end in [[(stretch.start, true), (stretch.start, false)], [(stretch.end, false), (stretch.end, true)]]
    {
        mesh.loft_with_materials(end.map(|(distance, closed)| ring(distance, closed)), SIDES);
    }

    let joints =
        (0..kanto.snapshot.extensions).map(|k| -(k as f32) * kanto.dimensions.extension_length as f32);
    for joint in joints.filter(|joint| stretch.contains(joint)) {
        let at = shape(joint);
        let half = at.tangent * kanto.dimensions.ferrule_width as f32 / 2.0;
        mesh.loft(rod(at.centre - half, at.centre + half, Vec3::X, at.radius * 1.13, [0.0; 2]), SIDES, STEEL);
    }
}

/// The image of +x under the shortest rotation from upright to `tangent`, which keeps the tube from twisting.
fn side(tangent: Vec3) -> Vec3 {
    Vec3::X - (tangent + Vec3::Y) * tangent.x / (1.0 + tangent.y).max(1e-3)
}

fn material(colour: PoleColour, stress: f32, glow: u8) -> Material {
    match colour {
        PoleColour::Bamboo => Material { glow, ..BAMBOO },
        PoleColour::Stress { full_scale } => {
            Material { glow: 110, ..Material::plain(stress_colour(stress / full_scale)) }
        }
    }
}
