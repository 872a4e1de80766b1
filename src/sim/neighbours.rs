//! The broad phase for contact between lanterns.
//!
//! It lists the pairs that are nearly touching, and keeps that list until some lantern has moved far
//! enough to have met another (a Verlet list). The answer never depends on how old the list is.

use glam::DVec3;

use super::lanterns::Centres;
use super::math::grid::Grid;
use super::math::lanes::{LANES, Lanes, Vectors, keep_loop_scalar};
use super::rig::Rig;

/// Pairs are listed within this many diameters.
const LISTED: f64 = 1.6;

/// For one rig.
#[derive(Clone, Debug)]
pub struct Neighbours {
    grid: Grid,
    /// Where each column was when the list was made, from the middle lantern. Empty before that.
    listed_at: Vec<Vectors>,
    listed: Vec<Meeting>,
    touching: Vec<(usize, usize)>,
}

/// Listed pairs between two columns, which are tested together by SIMD.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    columns: [usize; 2],
    /// A lane of the first meets the one that is this many further round in the second.
    shift: usize,
    /// 1 in the first's lanes that are listed.
    listed: Lanes,
}

impl Neighbours {
    pub fn new(rig: &Rig) -> Self {
        // Even in a heap, a ball has fewer than 32 others so near, and each pair counts once.
        let pairs = 16 * rig.hooks.len();
        Self {
            grid: Grid::with_capacity(rig.hooks.len(), pairs),
            listed_at: Vec::with_capacity(rig.columns.len()),
            listed: Vec::with_capacity(pairs),
            touching: Vec::with_capacity(pairs),
        }
    }

    /// The (earlier, later) pairs that overlap, in order, except those that overlap at rest.
    #[inline(always)]
    pub(crate) fn touching(&mut self, rig: &Rig, centres: &[Centres]) -> &[(usize, usize)] {
        let diameter = rig.scenario.rig.lantern.diameter;
        self.touching.clear();
        if rig.hooks.len() < 2 {
            return &self.touching;
        }
        let middle = Vectors::splat(position(rig, centres, rig.hooks.len() / 2));
        let slack = 0.5 * (LISTED - 1.0) * diameter;
        let mut furthest = Lanes::default();
        for ((then, now), hooks) in self.listed_at.iter().zip(centres).zip(&rig.columns) {
            keep_loop_scalar();
            furthest = furthest.max((now.position - middle - *then).length_squared() * hooks.present);
        }
        if self.listed_at.is_empty() || (furthest - slack * slack).any_positive() {
            self.list(rig, centres, middle);
        }
        for &Meeting { columns: [first, second], shift, listed } in &self.listed {
            let between = centres[first].position - centres[second].position.shifted(shift);
            let overlap = (Lanes::splat(diameter * diameter) - between.length_squared()) * listed;
            if overlap.any_positive() {
                let partner = |lane: usize| rig.columns[second].indices[(lane + shift) % LANES];
                let pairs = rig.columns[first]
                    .among(overlap)
                    .filter_map(|(lane, index)| Some((index, partner(lane)?)));
                self.touching.extend(pairs);
            }
        }
        self.touching.sort_unstable();
        &self.touching
    }

    fn list(&mut self, rig: &Rig, centres: &[Centres], middle: Vectors) {
        let design = &rig.scenario.rig;
        let diameter = design.lantern.diameter;
        let at_rest = |index: usize| {
            DVec3::new(rig.hooks[index].offset, design.crossbars[rig.hooks[index].crossbar].height, 0.0)
        };
        let positions = (0..rig.hooks.len()).map(|index| position(rig, centres, index));
        let near = self.grid.near_pairs(positions, LISTED * diameter).iter();
        self.listed.clear();
        let apart = near.filter(|&&(a, b)| at_rest(a).distance_squared(at_rest(b)) >= diameter * diameter);
        self.listed.extend(apart.map(|&(a, b)| {
            let (a, b) = (rig.hooks[a], rig.hooks[b]);
            let listed = Lanes::from_fn(|lane| u8::from(lane == a.lane()).into());
            Meeting { columns: [a.column, b.column], shift: (LANES + b.lane() - a.lane()) % LANES, listed }
        }));
        self.listed.sort_unstable_by_key(|meeting| (meeting.columns, meeting.shift));
        self.listed.dedup_by(|later, kept| {
            let is_same = (later.columns, later.shift) == (kept.columns, kept.shift);
            if is_same {
                kept.listed += later.listed;
            }
            is_same
        });
        self.listed_at.clear();
        self.listed_at.extend(centres.iter().map(|centres| centres.position - middle));
    }
}

#[inline(always)]
fn position(rig: &Rig, centres: &[Centres], index: usize) -> DVec3 {
    let hook = &rig.hooks[index];
    centres[hook.column].position.lane(hook.lane())
}
