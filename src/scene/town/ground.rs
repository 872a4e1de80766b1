//! The contest's ground: a paved square between two stands, with the judges' tents and banners at its ends.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{SIDES, Town, buildings, crowd, landscape, net, spaced};
use crate::scene::Stroke;
use crate::scene::mesh::{Material, Mesh};
use crate::scene::noise::random;
use crate::scene::spectator::BENCH;
use crate::scene::textures::Pattern;
use crate::sim::venue::Venue;

/// The distance from the circle to the curtain at each end, m.
const END: f32 = 32.0;
/// From the centre line to just past the back of a stand, m.
const BEHIND_STANDS: f32 = 21.6;
const CANVAS: Material = Material::plain([240, 238, 232]);
const POST: Vec3 = vec3(0.5, 0.5, 0.52);

pub fn build() -> Town {
    let mut town = Town::in_slabs(3, |town, stretch| {
        town.mesh.floor(
            -30.0..30.0,
            stretch.clone(),
            0.0,
            Vec2::splat(6.0),
            Material::patterned(Pattern::Paving),
        );
        for (side, salt) in SIDES {
            if stretch.start.abs().max(stretch.end.abs()) <= 40.0 {
                crowd::add_stand(town, &stretch, side, salt);
                net::add_along(town, Venue::Ground, &stretch, side);
            }
            buildings::add_row(
                &mut town.mesh,
                &stretch,
                side * Venue::Ground.building_line() as f32,
                salt + 7,
            );
            for (index, z) in spaced(&stretch, 9.0) {
                landscape::add_tree(town, vec3(side * 25.0, 0.0, z), 9.0 + 4.0 * random(index, salt));
            }
            if stretch.contains(&(side * END)) {
                add_end(town, side);
                net::add_across(town, side);
            }
            if stretch.contains(&(side * 46.0)) {
                for (index, x) in spaced(&(-22.0..22.0), 6.0) {
                    landscape::add_tree(
                        town,
                        vec3(x, 0.0, side * (43.0 + 7.0 * random(index, salt))),
                        8.0 + 5.0 * random(index, salt + 1),
                    );
                }
            }
        }
    });
    // The stands and all within them. Trees and buildings throw their shadows further than the shadow map reaches.
    let is_caster = |triangle: &&[u32]| {
        let mut corners = triangle.iter().map(|&index| town.mesh.vertices[index as usize].position);
        corners.clone().any(|corner| corner.y > 0.0)
            && corners.all(|corner| corner.x.abs() < BEHIND_STANDS && corner.z.abs() <= END)
    };
    town.shadow_casters = town.mesh.indices.chunks(3).filter(is_caster).flatten().copied().collect();
    town.horizon = landscape::land([104, 122, 80], [56, 84, 66]);
    town
}

/// Adds one end of the ground. `end` is the sign of its z.
fn add_end(town: &mut Town, end: f32) {
    let curtain = [-15.5, 15.5].map(|x| vec3(x, 0.0, end * END));
    town.mesh.screen(curtain, 1.9, 3.2, Material::patterned(Pattern::Bunting));
    for x in [-6.2, 0.0, 6.2] {
        let middle = vec3(x, 0.0, end * (END - 2.5));
        add_tent(town, middle);
        town.mesh.screen([-2.6, 2.6].map(|along| middle + vec3(along, 0.0, -0.7 * end)), 0.7, 1.0, CANVAS);
        for (index, along) in spaced(&(x - 2.2..x + 2.4), 1.1) {
            crowd::add_seated(town, middle.with_x(along), vec2(0.0, -end), index);
        }
        town.mesh.block(middle + Vec3::Z * end * 0.2, vec3(5.2, BENCH, 0.4), Material::plain([120, 96, 70]));
    }
    for (index, x) in spaced(&(-14.5..14.5), 2.4) {
        let foot = vec3(x, 0.0, end * (END + 0.3));
        town.strokes.push(Stroke::cord(foot, foot.with_y(6.4), POST, 0.05));
        buildings::add_sign(&mut town.mesh, [foot.with_y(2.7), foot + vec3(0.9, 2.7, 0.0)], index);
    }
}

fn add_tent(town: &mut Town, middle: Vec3) {
    const PLAN: Vec2 = vec2(5.6, 3.6);
    let eaves = Mesh::corners(middle.with_y(2.2), PLAN);
    town.mesh.hipped_roof(middle.with_y(2.45), PLAN, 1.0, CANVAS);
    for (index, corner) in eaves.into_iter().enumerate() {
        town.strokes.push(Stroke::cord(corner.with_y(0.0), corner, POST, 0.05));
        town.mesh.screen([corner, eaves[(index + 1) % 4]], 0.25, 1.0, CANVAS);
    }
}
