//! The rigging: the crossbars with their lashings, the cords, and the lanterns' handles.

use glam::Vec3;

use super::lantern::{LanternInstance, RIM_RADIUS};
use super::mesh::{Material, Mesh, Ring, rod};
use super::pole::{self, BAMBOO};
use super::textures::Pattern;
use super::{Geometry, Kanto, Stroke};
use crate::snapshot::{Crossbar, CrossbarDimensions};

const ROPE: Material = Material::patterned(Pattern::Rope);
/// Strokes are not lit, so these are the colours of straw cord and iron wire in full lantern light.
const CORD: Vec3 = Vec3::new(0.42, 0.2, 0.055);
const WIRE: Vec3 = Vec3::new(0.05, 0.025, 0.01);

/// `lanterns` are this kantō's, in the order of its snapshot.
pub fn add(geometry: &mut Geometry, kanto: &Kanto, lanterns: &[LanternInstance]) {
    let butt_radius = pole::section(kanto, 0.0).radius;
    let bars = kanto.dimensions.crossbars.iter().zip(&kanto.snapshot.crossbars);
    let ends = bars.map(|(size, bar)| add_crossbar(&mut geometry.mesh, kanto, size, bar, 0.4 * butt_radius));
    geometry.strokes.extend(cords(ends, kanto.lantern_light(), 0.18 * butt_radius));
    add_handles(&mut geometry.strokes, kanto, lanterns);
}

/// The cords that join the ends of each crossbar to the next one up. `bars` gives those ends, from the lowest bar.
pub(crate) fn cords(
    bars: impl Iterator<Item = [Vec3; 2]>,
    light: f32,
    width: f32,
) -> impl Iterator<Item = Stroke> {
    let pairs = bars.scan(None, |below: &mut Option<[Vec3; 2]>, ends| Some((below.replace(ends), ends)));
    pairs.flat_map(move |(below, ends)| {
        let centre = ends[0].midpoint(ends[1]);
        below.into_iter().flatten().zip(ends).map(move |(from, end)| {
            // A cord up to a longer bar runs straight, between two lanterns. A slanted cord would cut through one.
            let to =
                centre + (from - centre).project_onto(end - centre).clamp_length_max(end.distance(centre));
            Stroke::cord(from, to, CORD * light, width)
        })
    })
}

/// Adds one bar, and returns the points near its ends where the cords are tied.
fn add_crossbar(
    mesh: &mut Mesh,
    kanto: &Kanto,
    size: &CrossbarDimensions,
    bar: &Crossbar,
    radius: f32,
) -> [Vec3; 2] {
    let (centre, axis) = (kanto.place(bar.centre), bar.axis.as_vec3());
    let pole = pole::section(kanto, size.distance as f32);
    let half = size.length as f32 / 2.0;
    let nodes = [size.distance as f32, size.distance as f32 + half / (10.0 * radius).max(1e-3)];
    // The intermediate rings let the curved lens bend the bar.
    let [closed, start, _, end, _, closed_end] =
        rod(centre - axis * half, centre + axis * half, pole.tangent, radius, nodes);
    let between = (0..=6_u8).map(|ring| f32::from(ring) / 6.0).map(|share| Ring {
        centre: start.centre.lerp(end.centre, share),
        v: start.v + (end.v - start.v) * share,
        ..start
    });
    mesh.loft([closed, start].into_iter().chain(between).chain([end, closed_end]), 6, BAMBOO);

    // Two turns of rope, crossed over the joint.
    for slant in [-0.7, 0.7] {
        let normal = (pole.tangent + axis * slant).normalize_or(Vec3::Y);
        let turn = [(-0.9, 0.9), (-0.6, 1.3), (0.6, 1.3), (0.9, 0.9)].map(|(along, out)| {
            let half_axes = [1.22 * out * pole.radius, out * pole.radius];
            Ring::oval(centre + normal * along * radius, normal, axis, half_axes).with_v(along * 0.3)
        });
        mesh.loft(turn, 8, ROPE);
    }
    [-1.0, 1.0].map(|end| centre + axis * end * (half - radius))
}

/// Each lantern hangs by a wire bail, from both sides of its top rim to its hang point.
fn add_handles(strokes: &mut Vec<Stroke>, kanto: &Kanto, lanterns: &[LanternInstance]) {
    for (lantern, drawn) in kanto.snapshot.lanterns.iter().zip(lanterns) {
        let hang_point = kanto.place(lantern.hang_point);
        strokes.extend([-0.9, 0.9].map(|side| {
            let rim = Vec3::new(side * RIM_RADIUS * drawn.size.x, drawn.size.y / 2.0, 0.0);
            Stroke::cord(
                drawn.centre + drawn.world_from_lantern * rim,
                hang_point,
                WIRE,
                0.014 * drawn.size.x,
            )
        }));
    }
}
