//! A town's drum float: a small lorry under a wooden roof, hung with curtains and lanterns, with two great drums.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Town, buildings};
use crate::scene::band::{Instrument, Musician};
use crate::scene::mesh::{Material, Mesh, Ring, rod, smooth};
use crate::scene::textures::Pattern;
use crate::snapshot::StreetLantern;

/// The diameter and the height of its lanterns, m.
pub const FLOAT_LANTERN: Vec2 = vec2(0.32, 0.45);
/// The number of lanterns in each row.
pub const ROW: usize = 6;
/// The float's size across and along the street, m.
const PLAN: Vec2 = vec2(2.2, 4.6);
const DECK: f32 = 1.05;
const EAVES: f32 = 3.3;
/// These materials are slightly emissive, because the light map is too coarse for the float's own lanterns.
const CEDAR: Material = Material { glow: 10, ..Material::plain([176, 108, 50]) };
const LACQUER: Material = Material { glow: 9, ..Material::plain([150, 60, 26]) };
const IRON: Material = Material::plain([22, 20, 20]);
const HIDE: Material = Material { glow: 34, ..Material::plain([236, 176, 108]) };

/// A float's position, lanterns and musicians. The lanterns are drawn in the same way as a street pole's.
pub struct Float {
    pub middle: Vec3,
    pub lanterns: Vec<StreetLantern>,
    pub band: [Musician; 4],
}

pub fn add(town: &mut Town, place: Vec3) {
    let (inward, number) = (-place.x.signum(), town.floats.len());
    let at = |x: f32, y: f32, z: f32| place + vec3(inward * x, y, z);
    let Town { mesh, details, .. } = town;
    let corners = Mesh::corners(place.with_y(0.3), PLAN);
    for (index, corner) in corners.into_iter().enumerate() {
        let side = [corner, corners[(index + 1) % 4]];
        mesh.screen(
            side,
            DECK - 0.3,
            1.8,
            Material { colour: [255, 210, 150], glow: 9, ..Material::patterned(Pattern::Bunting) },
        );
        mesh.screen(side.map(|end| end.with_y(DECK + 0.38)), 0.07, 1.0, LACQUER);
        mesh.screen(side.map(|end| end.with_y(EAVES - 0.16)), 0.16, 1.0, CEDAR);
        mesh.block(corner.with_y(DECK), vec3(0.13, EAVES - DECK, 0.13), CEDAR);
        let hub = place.lerp(corner, 0.78).with_y(0.3);
        details.loft(rod(hub - 0.1 * Vec3::X, hub + 0.1 * Vec3::X, Vec3::Y, 0.3, [0.0; 2]), 8, IRON);
    }
    mesh.block(at(0.0, DECK - 0.05, 0.0), vec3(PLAN.x + 0.2, 0.1, PLAN.y + 0.2), CEDAR);
    mesh.hipped_roof(at(0.0, EAVES, 0.0), PLAN + 1.0, 0.85, Material::plain([84, 66, 54]));
    buildings::add_sign(mesh, [-0.25, 0.25].map(|x| at(x, EAVES + 0.8, 0.0)), number as u32 % 2);

    let [near, far] = [-1.0, 1.0].map(|end| {
        add_drum(details, at(0.15, DECK + 0.72, 1.62 * end), DECK);
        let musician =
            |feet, facing: Vec2, instrument| Musician { feet, facing: facing.as_dvec2(), instrument };
        [
            musician(at(0.15, DECK + 0.05, 0.44 * end), vec2(0.0, end), Instrument::Drum),
            musician(at(1.7, 0.005, 1.1 * end), vec2(inward, 0.0), Instrument::Flute),
        ]
    });

    let (out, along) = (PLAN.x / 2.0 + 0.25, PLAN.y / 2.0 + 0.25);
    let rows = [
        [(out, -along), (out, -0.22)],
        [(out, 0.22), (out, along)],
        [(-1.0, -along), (0.95, -along)],
        [(-1.0, along), (0.95, along)],
    ];
    let lanterns = rows.into_iter().flat_map(|ends| {
        let [from, to] = ends.map(|(x, z)| at(x, EAVES - 0.3, z));
        (0..ROW).map(move |index| StreetLantern {
            centre: from.lerp(to, index as f32 / (ROW - 1) as f32),
            cord: Vec3::NEG_Y,
            life: 0.9,
        })
    });
    town.floats.push(Float {
        middle: at(0.0, EAVES, 0.0),
        lanterns: lanterns.collect(),
        band: [near[0], near[1], far[0], far[1]],
    });
}

/// A barrel that lies along z with a hide over each end, on a stand whose foot is at the height `floor`.
pub(crate) fn add_drum(mesh: &mut Mesh, centre: Vec3, floor: f32) {
    let ring = |z: f32, radius| Ring::round(centre + Vec3::Z * z, Vec3::Z, Vec3::X, radius);
    mesh.loft(smooth(&[ring(-0.38, 0.45), ring(0.0, 0.55), ring(0.38, 0.45)], 2), 22, LACQUER);
    // From the rim in: a row of studs, the hide, and a painted boss.
    let head = [
        (0.34, 0.475, IRON),
        (0.39, 0.46, IRON),
        (0.39, 0.46, HIDE),
        (0.48, 0.42, HIDE),
        (0.48, 0.17, HIDE),
        (0.48, 0.17, LACQUER),
        (0.48, 0.0, LACQUER),
    ];
    mesh.loft_with_materials(head.map(|(z, radius, material)| (ring(z, radius), material)), 22);
    mesh.loft_with_materials(
        head.map(|(z, radius, material)| (ring(-z, radius), material)).into_iter().rev(),
        22,
    );
    // Four posts cradle the barrel, and rails join them.
    let height = centre.y - floor - 0.34;
    for foot in Mesh::corners(centre.with_y(floor), vec2(0.7, 0.44)) {
        mesh.block(foot, vec3(0.08, height, 0.08), CEDAR);
    }
    for side in [-1.0, 1.0] {
        mesh.block(centre.with_y(floor) + Vec3::Z * 0.22 * side, vec3(0.96, 0.07, 0.1), CEDAR);
        mesh.block(centre.with_y(floor + 0.5 * height) + Vec3::X * 0.35 * side, vec3(0.05, 0.06, 0.6), CEDAR);
    }
}
