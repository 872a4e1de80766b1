//! The stands, their spectators, and the crews who wait at the road's edge.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Cutout, Town, spaced};
use crate::scene::mesh::Material;
use crate::scene::noise::random;
use crate::scene::spectator::{BENCH, Spectator};
use crate::scene::textures::{Activity, Pattern, SPRITE_SIZE};
use crate::sim::venue::{self, KERB};

/// From the middle of the street to the first tier, m; each tier's depth and rise; and a seat's width.
const FRONT: f32 = KERB as f32 + 1.2;
const TIER: Vec2 = vec2(0.85, BENCH);
const TIERS: u32 = 6;
const SEAT: f32 = 0.64;
/// The height of the floor in front of the first bench, m.
const FLOOR: f32 = 0.36;
/// Each stretch begins with an aisle this wide, m.
const AISLE: f32 = 1.2;

/// Adds one stretch of stand with its spectators. `side` is the sign of its x.
pub(crate) fn add_stand(town: &mut Town, stretch: &Range<f32>, side: f32, salt: u32) {
    let seats = stretch.start + AISLE..stretch.end;
    let fence = [seats.start, seats.end].map(|z| vec3(side * (FRONT - 0.6), 0.0, z));
    town.mesh.screen(fence, 0.74, 2.4, Material::patterned(Pattern::Bunting));

    // The front edge of each bench. Those on it have their feet on the one below.
    let edge = |tier: f32| vec3(side * (FRONT + TIER.x * tier), FLOOR + BENCH + TIER.y * tier, 0.0);
    let (steps, distant_crowd) = (
        Material { colour: [170; 3], ..Material::patterned(Pattern::Paving) },
        Material::patterned(Pattern::DistantCrowd),
    );
    for (part, material) in [(stretch.start..seats.start, steps), (seats.clone(), distant_crowd)] {
        let [near, far] = if side > 0.0 { [part.start, part.end] } else { [part.end, part.start] };
        let mut from = fence[0].with_y(FLOOR);
        for tier in 0..=TIERS {
            let top = edge(tier as f32);
            for to in [top.with_y(from.y), top] {
                let uv = [from, to].map(|point| (point.x.abs() + point.y) / 11.0);
                let corners = [from.with_z(near), from.with_z(far), to.with_z(far), to.with_z(near)];
                town.mesh.wall(
                    corners,
                    [vec2(0.0, uv[0]), vec2((part.end - part.start) / 9.4, uv[1])],
                    material,
                );
                from = to;
            }
        }
    }
    let top = edge(TIERS as f32);
    let back = [stretch.start, stretch.end].map(|z| (top + Vec3::X * side * 0.02).with_y(0.0).with_z(z));
    town.mesh.screen(back, top.y, 1.0, Material::plain([60, 58, 60]));

    for tier in 0..TIERS {
        for (seat, z) in spaced(&seats, SEAT) {
            let seed = seat.wrapping_mul(256) + salt + tier;
            if random(seed, 7) < 0.92 {
                let place = edge(tier as f32 + 0.06 * random(seed, 8)).with_z(z + 0.14 * random(seed, 9));
                add_seated(town, place.with_y(edge(tier as f32).y - BENCH), vec2(-side, 0.0), seed);
            }
        }
    }
}

/// `feet` is under the front edge of his bench.
pub(super) fn add_seated(town: &mut Town, feet: Vec3, facing: Vec2, seed: u32) {
    let activity = Activity::SEATED[(4.0 * random(seed, 1) * random(seed, 2).sqrt()) as usize];
    add(town, Spectator { feet, facing, activity, town: 0, seed });
}

fn add(town: &mut Town, mut spectator: Spectator) {
    let Spectator { feet, activity, seed, .. } = spectator;
    let turn = if activity.stands() { 1.3 } else { 0.6 } * (random(seed, 5) - 0.5);
    spectator.facing = Vec2::from_angle(turn).rotate(spectator.facing);
    // A sprite's seat is as high as a bench only at full size.
    let size = SPRITE_SIZE * spectator.scale();
    let lift = if activity.stands() { 0.0 } else { BENCH - 0.38 * spectator.scale() };
    town.people.push(Cutout {
        centre: feet + Vec3::Y * (lift + size.y / 2.0),
        size,
        facing: spectator.facing,
        colour: spectator.colour(),
        chance: (255.0 * spectator.reaction_threshold()) as u8,
        layer: Pattern::Seated as u32 + activity as u32,
    });
    town.spectators.push(spectator);
}

/// Adds groups of people along the kerb, clear of the floats.
pub(crate) fn add_townsfolk(town: &mut Town, stretch: &Range<f32>, side: f32, salt: u32) {
    for (index, z) in spaced(stretch, 0.7) {
        let person = index.wrapping_mul(256) + salt + 50;
        let feet = vec3(side * (KERB as f32 - 0.4 - 1.9 * random(person, 10)), 0.0, z);
        let is_clear = venue::floats().all(|float| float.as_vec3().distance(feet) > 3.4);
        if is_clear && random(index / 6, salt) + random(person, 11) < 0.85 {
            let activity = if random(person, 12) < 0.3 { Activity::Piping } else { Activity::Calling };
            let coat = (index / 32 + salt / 100) as usize;
            add(town, Spectator { feet, facing: vec2(-side, 0.0), activity, town: coat, seed: person });
        }
    }
}
