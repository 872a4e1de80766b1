//! The pole with its crossbars, cords and gohei: one mesh, skinned to a row of joints along the centre line.
//!
//! In the bind pose the pole is straight and upright, so a point's height is its distance along the pole.

use glam::{DVec3, Mat3, Quat, Vec3, Vec4};

use super::Joint;
use super::document::Document;
use crate::export::Error;
use crate::scene::bearer::skin::Binding;
use crate::scene::mesh::{Material, Mesh, Ring};
use crate::scene::{self, Kanto, Scene, Stroke, Style};
use crate::snapshot::{Crossbar, Dimensions, PoleNode, Pose, Snapshot};

/// The number of even spans from the butt to the tip. Each crossbar adds a joint.
const SPANS: u32 = 24;

pub struct PoleSkin {
    /// The joints' distances along the pole, rising.
    stations: Vec<f32>,
}

impl PoleSkin {
    pub fn new(dimensions: &Dimensions, longest: &Snapshot) -> Self {
        let [butt, tip] = ends(longest);
        let even = (0..=SPANS).map(|span| butt + (tip - butt) * span as f32 / SPANS as f32);
        let mut stations: Vec<_> =
            even.chain(dimensions.crossbars.iter().map(|bar| bar.distance as f32)).collect();
        stations.sort_by(f32::total_cmp);
        stations.dedup_by(|above, below| *above - *below < 1e-4 * (tip - butt));
        Self { stations }
    }

    pub(crate) fn add_to(
        &self,
        document: &mut Document,
        dimensions: &Dimensions,
        longest: &Snapshot,
    ) -> Result<(), Error> {
        let joint = |(index, &station): (usize, &f32)| Joint {
            name: format!("pole.{index:03}"),
            rest: Pose::at(Vec3::Y * station),
        };
        let joints: Vec<_> = self.stations.iter().enumerate().map(joint).collect();
        document.add_skinned("pole", &rest_mesh(dimensions, longest), &joints, |point| self.binding(point.y))
    }

    /// The joints' poses. The joints of an extension that has not been added yet are at the butt, which collapses
    /// its mesh.
    pub(crate) fn poses(&self, dimensions: &Dimensions, snapshot: &Snapshot) -> Vec<Pose> {
        let kanto = Kanto { dimensions, snapshot, style: &Style::default() };
        let [butt, _] = ends(snapshot);
        let pose = |station: &f32| {
            let section = scene::pole::section(&kanto, station.max(butt));
            let near = nearest_bar(&kanto, *station).unwrap_or(Quat::IDENTITY);
            let rotation =
                Quat::from_rotation_arc((near * Vec3::Y).normalize_or(Vec3::Y), section.tangent) * near;
            Pose { position: section.centre, orientation: rotation }
        };
        self.stations.iter().map(pose).collect()
    }

    fn binding(&self, distance: f32) -> Binding {
        let last = self.stations.len() - 1;
        let above = self.stations.partition_point(|&station| station < distance);
        let joints = [above.saturating_sub(1), above.min(last)];
        let [low, high] = joints.map(|joint| self.stations[joint]);
        Binding {
            bones: joints.map(|joint| joint as u32),
            share: if high > low { (distance - low) / (high - low) } else { 0.0 },
        }
    }
}

/// The rotation of the crossbar nearest to a place on the pole. Only the bars show how the pole is twisted.
fn nearest_bar(kanto: &Kanto, distance: f32) -> Option<Quat> {
    let bars =
        kanto.dimensions.crossbars.iter().map(|size| size.distance as f32).zip(&kanto.snapshot.crossbars);
    let (place, bar) =
        bars.min_by(|one, other| (one.0 - distance).abs().total_cmp(&(other.0 - distance).abs()))?;
    let right = bar.axis.as_vec3().try_normalize()?;
    let back = right.cross(scene::pole::section(kanto, place).tangent).try_normalize()?;
    Some(Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)))
}

/// The distances of the butt and the tip.
fn ends(snapshot: &Snapshot) -> [f32; 2] {
    [snapshot.pole.first(), snapshot.pole.last()].map(|node| node.map_or(0.0, |node| node.distance as f32))
}

fn rest_mesh(dimensions: &Dimensions, longest: &Snapshot) -> Mesh {
    let upright =
        |node: &PoleNode| PoleNode { position: DVec3::Y * node.distance, tangent: DVec3::Y, ..*node };
    let level = |distance: f64| Crossbar { centre: DVec3::Y * distance, axis: DVec3::X };
    let rest = Snapshot {
        pole: longest.pole.iter().map(upright).collect(),
        extensions: longest.extensions,
        crossbars: dimensions.crossbars.iter().map(|bar| level(bar.distance)).collect(),
        ..Snapshot::default()
    };
    // With `other`, all of the kantō goes into the shared geometry.
    let mut scene = Scene::default();
    scene.add_kanto(dimensions, &rest, &Style { other: true, ..Style::default() });
    let mut mesh = scene.shared.mesh;
    for stroke in &scene.shared.strokes {
        add_cord(&mut mesh, stroke);
    }
    mesh
}

/// Adds a stroke as a tube. A stroke's colour includes its lighting, so only the hue is used, to choose between
/// straw and white paper.
fn add_cord(mesh: &mut Mesh, stroke: &Stroke) {
    let light = Vec4::from(stroke.colour);
    let colour = if light.z < 0.7 * light.x { [200, 160, 100] } else { [250, 248, 240] };
    let axis = (stroke.to - stroke.from).normalize_or(Vec3::Y);
    let rings =
        [stroke.from, stroke.to].map(|end| Ring::round(end, axis, Vec3::X, stroke.width_metres / 2.0));
    mesh.loft(rings, 4, Material::plain(colour));
}
