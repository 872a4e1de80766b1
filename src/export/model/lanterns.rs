//! The lanterns: one mesh, and a node at the centre of each.

use glam::{Quat, Vec3, dvec3};

use super::document::Document;
use super::{Joint, Pose};
use crate::export::Error;
use crate::scene::lantern::shell_mesh;
use crate::scene::{Scene, Style};
use crate::snapshot::{Dimensions, Snapshot};

const SIDES: usize = 32;

pub fn add_to(document: &mut Document, dimensions: &Dimensions, count: usize) -> Result<(), Error> {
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
    let rest = Pose { position: Vec3::ZERO, rotation: Quat::IDENTITY };
    let joints: Vec<_> =
        (0..count).map(|index| Joint { name: format!("lantern.{index:03}"), rest }).collect();
    document.add_copies("lanterns", &shell, &joints)
}

/// The scene knows how each was tied, and so which way its crest faces.
pub fn poses(dimensions: &Dimensions, snapshot: &Snapshot) -> impl Iterator<Item = Pose> {
    let mut scene = Scene::default();
    scene.add_kanto(dimensions, snapshot, &Style::default());
    scene
        .lanterns
        .into_iter()
        .map(|lantern| Pose { position: lantern.centre, rotation: lantern.world_from_lantern })
}
