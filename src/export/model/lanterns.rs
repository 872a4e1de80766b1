//! The lanterns: one mesh, and a node at the centre of each.
//!
//! glTF cannot animate a material. So a lantern whose candle goes out has an unlit shell, which then appears over it.

use glam::{Quat, Vec3, dvec3};

use super::Joint;
use super::document::Document;
use crate::export::Error;
use crate::scene::lantern::shell_mesh;
use crate::scene::{Scene, Style};
use crate::snapshot::{Dimensions, Pose, Snapshot};

const SIDES: usize = 32;
/// The fastest that a lantern twists about its cord, rad/s.
const TWIST_RATE: f32 = 10.0;

/// The unlit shell is this much larger than the lantern.
const COVERING: f32 = 1.02;

/// For each lantern, the seconds of the film at which its candle changes, and whether it is out from then on.
#[derive(Default)]
pub struct Candles(Vec<Vec<(f32, bool)>>);

impl Candles {
    /// Call for each keyframe in turn.
    pub fn note(&mut self, seconds: f32, snapshot: &Snapshot) {
        self.0.resize(snapshot.lanterns.len(), Vec::new());
        for (changes, lantern) in self.0.iter_mut().zip(&snapshot.lanterns) {
            let is_out = lantern.life <= 0.0;
            changes.extend(changes.last().is_none_or(|last| last.1 != is_out).then_some((seconds, is_out)));
        }
    }
}

pub(crate) fn add_to(
    document: &mut Document,
    dimensions: &Dimensions,
    candles: &Candles,
) -> Result<(), Error> {
    let count = candles.0.len();
    if count == 0 {
        return Ok(());
    }
    let Dimensions { lantern_diameter, lantern_height, .. } = *dimensions;
    let size = dvec3(lantern_diameter, lantern_height, lantern_diameter).as_vec3();
    let mut shell = shell_mesh(SIDES);
    for vertex in &mut shell.vertices {
        vertex.position *= size;
        vertex.normal = (vertex.normal / size).normalize_or(Vec3::Y);
    }
    let rest = Pose::default();
    let joints: Vec<_> =
        (0..count).map(|index| Joint { name: format!("lantern.{index:03}"), rest }).collect();
    let nodes = document.add_instances("lanterns", &shell, &joints)?;

    let going_out = Vec::from_iter(
        nodes.into_iter().zip(&candles.0).filter(|(_, changes)| changes.iter().any(|it| it.1)),
    );
    if !going_out.is_empty() {
        let unlit = document.add_unlit(&shell)?;
        for (node, changes) in going_out {
            let scales =
                changes.iter().map(|&(seconds, is_out)| (seconds, Vec3::splat(COVERING * f32::from(is_out))));
            document.add_scaled_child(node, unlit, scales.unzip());
        }
    }
    Ok(())
}

/// Poses the lanterns for each keyframe. A node's +y follows its cord even in a fall, so the twist about the cord
/// is continued from the previous keyframe.
#[derive(Default)]
pub struct LanternAnimator {
    scene: Scene,
    rotations: Vec<Quat>,
    /// The time of the previous keyframe, s.
    time: f64,
}

impl LanternAnimator {
    pub(crate) fn poses(
        &mut self,
        dimensions: &Dimensions,
        snapshot: &Snapshot,
    ) -> impl Iterator<Item = Pose> {
        // The scene gives each lantern's yaw, which sets the direction of its crest.
        self.scene.clear();
        self.scene.add_kanto(dimensions, snapshot, &Style::default());
        let most_twist = TWIST_RATE * (snapshot.time - self.time).abs() as f32;
        self.time = snapshot.time;
        for (index, (drawn, lantern)) in self.scene.lanterns.iter().zip(&snapshot.lanterns).enumerate() {
            let up = -lantern.cord.as_vec3().normalize_or(Vec3::NEG_Y);
            let along_cord = |rotation: Quat| {
                (Quat::from_rotation_arc((rotation * Vec3::Y).normalize(), up) * rotation).normalize()
            };
            let tied = along_cord(drawn.world_from_lantern);
            match self.rotations.get_mut(index) {
                Some(rotation) => *rotation = along_cord(*rotation).rotate_towards(tied, most_twist),
                None => self.rotations.push(tied),
            }
        }
        let lanterns = self.scene.lanterns.iter().zip(&self.rotations);
        lanterns.map(|(lantern, &rotation)| Pose { position: lantern.centre, orientation: rotation })
    }
}
