//! The festival's avenue. From the middle out: road, kerb, safety wires, stands, trees, buildings.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{SIDES, Town, buildings, crowd, floats, landscape, net, spaced};
use crate::scene::Stroke;
use crate::scene::mesh::Material;
use crate::scene::noise::random;
use crate::scene::textures::Pattern;
use crate::sim::venue::{self, KERB, STREET_LENGTH, Venue, WIRE};

/// The distance from the avenue's centre line to the trees, m.
const TREE_LINE: f32 = 23.2;
const KERB_HEIGHT: f32 = 0.15;
/// A lane's width, and the spacing of its dashes, m.
const LANE: Vec2 = vec2(3.75, 10.0);
const ROAD: Material = Material { gloss: 200, ..Material::patterned(Pattern::Road) };
const PAVEMENT: Material = Material { colour: [150; 3], ..Material::patterned(Pattern::Paving) };

pub fn build() -> Town {
    let mut town = Town::in_slabs(23, |town, stretch| {
        let (kerb, building_line) = (KERB as f32, Venue::Street.building_line() as f32);
        town.mesh.floor(-kerb..kerb, stretch.clone(), 0.0, LANE, ROAD);
        for (side, salt) in SIDES {
            let [inner, outer] = [side * kerb, side * (building_line + 3.0)];
            town.mesh.floor(
                inner.min(outer)..inner.max(outer),
                stretch.clone(),
                KERB_HEIGHT,
                Vec2::splat(4.0),
                PAVEMENT,
            );
            let ends = [stretch.start, stretch.end].map(|z| vec3(inner, 0.0, z));
            town.mesh.screen(ends, KERB_HEIGHT, 1.0, Material::plain([150, 146, 140]));
            buildings::add_row(&mut town.mesh, &stretch, side * building_line, salt);
            for (index, z) in spaced(&stretch, 11.0) {
                let foot = vec3(side * TREE_LINE, 0.0, z + 3.0 * random(index, salt));
                landscape::add_tree(town, foot, 9.0 + 3.0 * random(index, salt + 1));
            }
            if stretch.start.abs().max(stretch.end.abs()) <= STREET_LENGTH as f32 / 2.0 {
                crowd::add_stand(town, &stretch, side, salt);
                crowd::add_townsfolk(town, &stretch, side, salt);
                add_lamps(town, &stretch, side);
                net::add_along(town, Venue::Street, &stretch, side);
            }
        }
        for place in venue::floats().map(|place| place.as_vec3()).filter(|place| stretch.contains(&place.z)) {
            floats::add(town, place);
        }
    });
    town.horizon = landscape::land([70, 70, 72], [0; 3]);
    town
}

/// The front safety wire is strung with small red and white lamps.
fn add_lamps(town: &mut Town, stretch: &Range<f32>, side: f32) {
    let at = |z: f32| vec3(side * WIRE.x as f32, WIRE.y as f32, z);
    for (index, z) in spaced(stretch, 2.5) {
        let light = if index.is_multiple_of(2) { vec3(1.1, 0.06, 0.015) } else { vec3(1.5, 0.6, 0.14) };
        let lamp = Stroke::cord(at(z) - 0.1 * Vec3::Y, at(z) - 0.19 * Vec3::Y, light, 0.18);
        town.strokes.push(Stroke { internodes: 2.0, ..lamp });
    }
}
