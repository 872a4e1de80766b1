//! The static geometry of the venues: the avenue and the contest's ground.
//!
//! Each is built in slabs along z, and every list is in that order. So the visible part of a list is one contiguous
//! range, and one draw call.

mod avenue;
mod buildings;
mod crowd;
mod floats;
mod ground;
mod landscape;
mod net;

use std::ops::Range;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec3};

pub(super) use floats::add_drum;
pub use floats::{FLOAT_LANTERN, Float, ROW};
pub use landscape::stars;

use super::Stroke;
use super::frustum::Frustum;
use super::mesh::Mesh;
use super::spectator::Spectator;
use crate::sim::venue::Venue;

/// A slab's length along z, m.
const SLAB: f32 = 20.0;
/// How far a slab's contents may extend from its centre, m.
const SLAB_REACH: Vec3 = vec3(48.0, 45.0, 0.5 * SLAB + 20.0);
/// People whose sprites are fewer pixels high than this are culled. `scenery.wgsl` has shrunk them to nothing by
/// then.
const SMALLEST_PERSON: f32 = 10.0;
/// Details are culled below this many pixels to a metre. The largest is a drum, which is a metre across.
const SMALLEST_DETAIL: f32 = 4.0;

/// An alpha-tested billboard: a person or a bough.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Cutout {
    pub(super) centre: Vec3,
    size: Vec2,
    /// The direction that a person faces, as a unit (x, z). Zero for a bough.
    facing: Vec2,
    /// The sRGB colour of the clothes or the leaves.
    colour: [u8; 3],
    /// A random value that sets the sway's frequency and phase, and picks a bough's sprite.
    chance: u8,
    /// A [`Pattern`](super::textures::Pattern).
    layer: u32,
}

#[derive(Default)]
pub struct Town {
    /// The far ground and the hills, which every view draws.
    pub horizon: Mesh,
    pub mesh: Mesh,
    /// Small things with many triangles, which a distant slab leaves out.
    pub details: Mesh,
    /// The indices of the mesh's triangles that cast the sun's shadow.
    pub shadow_casters: Vec<u32>,
    /// These two have the same people in the same order.
    pub people: Vec<Cutout>,
    pub(super) spectators: Vec<Spectator>,
    pub boughs: Vec<Cutout>,
    pub strokes: Vec<Stroke>,
    pub floats: Vec<Float>,
    /// The z of each slab's centre, and its range in each list.
    slabs: Vec<(f32, Ranges)>,
}

/// A range in each of a [`Town`]'s lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranges {
    pub indices: Range<u32>,
    pub details: Range<u32>,
    pub people: Range<u32>,
    pub boughs: Range<u32>,
    pub strokes: Range<u32>,
}

impl Town {
    pub fn of(venue: Venue) -> &'static Self {
        static AVENUE: LazyLock<Town> = LazyLock::new(avenue::build);
        static GROUND: LazyLock<Town> = LazyLock::new(ground::build);
        match venue {
            Venue::Street => &AVENUE,
            Venue::Ground => &GROUND,
        }
    }

    /// Calls `fill` with the stretch of z of each slab, `each_way` of them on either side of zero.
    fn in_slabs(each_way: i32, mut fill: impl FnMut(&mut Self, Range<f32>)) -> Self {
        let mut town = Self::default();
        for start in (-each_way..each_way).map(|slab| slab as f32 * SLAB) {
            let before = town.lengths();
            fill(&mut town, start..start + SLAB);
            let after = town.lengths();
            let [indices, details, people, boughs, strokes] =
                std::array::from_fn(|list| before[list]..after[list]);
            town.slabs.push((start + SLAB / 2.0, Ranges { indices, details, people, boughs, strokes }));
        }
        town
    }

    fn lengths(&self) -> [u32; 5] {
        [
            self.mesh.indices.len(),
            self.details.indices.len(),
            self.people.len(),
            self.boughs.len(),
            self.strokes.len(),
        ]
        .map(|length| length as u32)
    }

    /// The indices of the people in the slabs that come within `reach` of `z`.
    pub(super) fn people_near(&self, z: f32, reach: f32) -> impl Iterator<Item = usize> {
        let slabs =
            self.slabs.iter().filter(move |(middle, _)| (middle - z).abs() < reach + 0.5 * SLAB + 3.0);
        slabs.flat_map(|(_, ranges)| ranges.people.clone()).map(|index| index as usize)
    }

    pub(crate) fn visible_ranges(&self, frustum: &Frustum) -> Ranges {
        let extend = |range: &mut Range<u32>, more: &Range<u32>| {
            *range = if range.start == range.end { more.clone() } else { range.start..more.end };
        };
        let mut seen = Ranges::default();
        for (middle, ranges) in &self.slabs {
            if frustum
                .intersects_box(vec3(0.0, SLAB_REACH.y / 2.0, *middle), SLAB_REACH * vec3(1.0, 0.5, 1.0))
            {
                extend(&mut seen.indices, &ranges.indices);
            }
            if frustum.intersects_box(vec3(0.0, 8.0, *middle), vec3(33.0, 8.0, 0.5 * SLAB + 9.0)) {
                extend(&mut seen.boughs, &ranges.boughs);
                extend(&mut seen.strokes, &ranges.strokes);
            }
            let (centre, half) = (vec3(0.0, 2.5, *middle), vec3(23.0, 2.5, 0.5 * SLAB + 3.0));
            let nearest = frustum.position.clamp(centre - half, centre + half);
            let scale =
                if frustum.intersects_box(centre, half) { frustum.pixels_per_metre(nearest) } else { 0.0 };
            if super::textures::SPRITE_SIZE.y * scale > SMALLEST_PERSON {
                extend(&mut seen.people, &ranges.people);
            }
            if scale > SMALLEST_DETAIL {
                extend(&mut seen.details, &ranges.details);
            }
        }
        seen
    }
}

/// The multiples of `spacing` within a stretch, each with a unique index.
fn spaced(stretch: &Range<f32>, spacing: f32) -> impl Iterator<Item = (u32, f32)> + use<> {
    let [first, end] = [stretch.start, stretch.end].map(|z| (z / spacing).ceil() as i32);
    (first..end).map(move |index| (index as u32, index as f32 * spacing))
}

/// The sign of x on each side of a venue, and a salt for that side's random numbers.
const SIDES: [(f32, u32); 2] = [(-1.0, 0), (1.0, 100)];
