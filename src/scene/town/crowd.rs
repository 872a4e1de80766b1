//! The stands, their spectators, and the crews who wait at the road's edge.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Cutout, Town, spaced};
use crate::scene::mesh::Material;
use crate::scene::noise::random;
use crate::scene::textures::{Pattern, SEATED, SPRITE_SIZE};
use crate::sim::venue::{self, KERB};

/// From the middle of the street to the first tier, m; each tier's depth and rise; and a seat's width.
const FRONT: f32 = KERB as f32 + 1.2;
const TIER: Vec2 = vec2(0.85, 0.46);
const TIERS: u32 = 6;
const SEAT: f32 = 0.64;
/// Each stretch begins with an aisle this wide, m.
const AISLE: f32 = 1.2;
/// Summer shirts and yukata.
const CLOTHES: [[u8; 3]; 12] = [
    [236, 234, 228],
    [228, 226, 222],
    [50, 62, 112],
    [36, 36, 42],
    [150, 182, 214],
    [222, 150, 160],
    [206, 190, 156],
    [176, 56, 52],
    [240, 238, 230],
    [96, 126, 104],
    [70, 84, 140],
    [130, 130, 136],
];
const COATS: [[u8; 3]; 4] = [[52, 70, 134], [226, 222, 212], [44, 46, 64], [84, 132, 172]];

/// Adds one stretch of stand with its spectators. `side` is the sign of its x.
pub(crate) fn add_stand(town: &mut Town, stretch: &Range<f32>, side: f32, salt: u32) {
    let seats = stretch.start + AISLE..stretch.end;
    let fence = [seats.start, seats.end].map(|z| vec3(side * (FRONT - 0.3), 0.15, z));
    town.mesh.screen(fence, 0.62, 2.4, Material::patterned(Pattern::Bunting));

    let step = |tier: f32| vec3(side * (FRONT + TIER.x * tier), 0.2 + TIER.y * tier, 0.0);
    let (foot, top) = (step(0.0), step(TIERS as f32) + 0.5 * Vec3::Y);
    let (steps, distant_crowd) = (
        Material { colour: [170; 3], ..Material::patterned(Pattern::Paving) },
        Material::patterned(Pattern::DistantCrowd),
    );
    for (part, tiles, material) in
        [(stretch.start..seats.start, vec2(0.12, 1.5), steps), (seats.clone(), vec2(2.0, 0.7), distant_crowd)]
    {
        let [near, far] = if side > 0.0 { [part.start, part.end] } else { [part.end, part.start] };
        town.mesh.wall(
            [foot.with_z(near), foot.with_z(far), top.with_z(far), top.with_z(near)],
            [Vec2::ZERO, tiles],
            material,
        );
    }
    let back = [stretch.start, stretch.end].map(|z| top.with_y(0.0).with_z(z));
    town.mesh.screen(back, top.y, 1.0, Material::plain([60, 58, 60]));

    for tier in 0..TIERS {
        for (seat, z) in spaced(&seats, SEAT) {
            let person = seat.wrapping_mul(256) + salt + tier;
            if random(person, 7) < 0.92 {
                let place = step(tier as f32 + 0.1 * random(person, 8)).with_z(z + 0.2 * random(person, 9));
                town.people.push(seated(place + 0.2 * Vec3::Y, vec2(-side, 0.0), person));
            }
        }
    }
}

/// A seated spectator. `person` seeds the pose, clothes and size.
pub fn seated(feet: Vec3, facing: Vec2, person: u32) -> Cutout {
    let pose = (SEATED as f32 * random(person, 1) * random(person, 2).sqrt()) as u32;
    let colour = CLOTHES[(CLOTHES.len() as f32 * random(person, 3)) as usize];
    cutout(feet, facing, Pattern::Seated as u32 + pose, colour, person)
}

/// A standing person in a town's coat.
pub fn standing(feet: Vec3, facing: Vec2, pose: Pattern, town: usize, person: u32) -> Cutout {
    cutout(feet, facing, pose as u32, COATS[town % COATS.len()], person)
}

fn cutout(feet: Vec3, facing: Vec2, layer: u32, colour: [u8; 3], person: u32) -> Cutout {
    let size = SPRITE_SIZE * (0.9 + 0.14 * random(person, 4));
    let facing = Vec2::from_angle(1.3 * (random(person, 5) - 0.5)).rotate(facing);
    let chance = (255.0 * random(person, 6)) as u8;
    Cutout { centre: feet + Vec3::Y * size.y / 2.0, size, facing, colour, chance, layer }
}

/// Adds groups of people along the kerb, clear of the floats.
pub(crate) fn add_townsfolk(town: &mut Town, stretch: &Range<f32>, side: f32, salt: u32) {
    for (index, z) in spaced(stretch, 0.7) {
        let person = index.wrapping_mul(256) + salt + 50;
        let feet = vec3(side * (KERB as f32 - 0.4 - 1.9 * random(person, 10)), 0.0, z);
        let is_clear = venue::floats().all(|float| float.as_vec3().distance(feet) > 3.4);
        if is_clear && random(index / 6, salt) + random(person, 11) < 0.85 {
            let pose = if random(person, 12) < 0.3 { Pattern::Piping } else { Pattern::Calling };
            town.people.push(standing(
                feet,
                vec2(-side, 0.0),
                pose,
                (index / 32 + salt / 100) as usize,
                person,
            ));
        }
    }
}
