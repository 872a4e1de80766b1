//! The other poles, as one view needs them: culled, in order from the furthest, and each in enough detail.
//!
//! | | Near | Further | Furthest |
//! |---|---|---|---|
//! | Lanterns | The player's own shell | A card each | A stroke for each row |
//! | People | A skinned mesh, fine | The same, coarser | A few strokes |
//!
//! Levels go by size in pixels, and each fades in before the last is dropped. Bamboo is strokes throughout.

mod bamboo;
mod figures;
mod lanterns;
mod light_map;

use glam::{Vec3, Vec3Swizzles, vec2};

pub use figures::{FigureInstance, GRAINS, MOST_FIGURES};
pub use lanterns::Card;
pub use light_map::LightMap;

use super::bearer::skin::BoneTransform;
use super::lantern::LanternInstance;
use super::lens::Lens;
use super::noise::smoothstep;
use super::town::{FLOAT_LANTERN, ROW, Runs, Town};
use super::{Setting, Stroke};
use crate::snapshot::StreetPole;
use lanterns::{Candles, Cluster};

/// The most poles and floats that get shells, however long the lens. It bounds the triangles.
const MOST_WITH_SHELLS: usize = 10;
/// Likewise for people with meshes. A pole has two.
const MOST_WITH_FIGURES: usize = MOST_FIGURES / 2;
/// A pole whose mark is this near the line from an onlooker to his subject is left out, m: wholly, and not at all.
const CLEARING: [f32; 2] = [2.2, 2.6];

/// What one pass draws of the setting. It is filled again each frame, and keeps its memory.
#[derive(Default)]
pub struct Visible {
    pub town: Runs,
    pub shells: Vec<LanternInstance>,
    pub cards: Vec<Card>,
    /// Drawn behind all the cards, and among them.
    pub far_strokes: Vec<Stroke>,
    pub near_strokes: Vec<Stroke>,
    /// For each of [`GRAINS`].
    pub figures: [Vec<FigureInstance>; GRAINS.len()],
    pub bones: Vec<BoneTransform>,
    order: Vec<Sighting>,
}

/// A pole or a float that is in sight.
#[derive(Clone, Copy)]
struct Sighting {
    /// The floats count on from the last pole.
    index: usize,
    pixels_a_metre: f32,
    opacity: f32,
}

impl Visible {
    pub fn fill(&mut self, setting: &Setting, lens: &Lens) {
        self.clear();
        let Some(town) = setting.venue.map(Town::of) else { return };
        self.town = town.seen_through(lens);
        self.sight(setting, town, lens);
        let (street, candles) = (&setting.street, Candles::new(setting));
        while let Some(Sighting { index, pixels_a_metre, opacity }) = self.order.pop() {
            let nearer = self.order.len();
            let cluster = |town, size, first, tangent| Cluster {
                town,
                size,
                first,
                tangent,
                pixels_a_metre,
                opacity,
                may_have_shells: nearer < MOST_WITH_SHELLS,
            };
            let Some(pole) = street.poles.get(index) else {
                let float = index - street.poles.len();
                let rows =
                    town.floats[float].lanterns.chunks(ROW).map(|row| (row, row[1].centre - row[0].centre));
                self.add_lanterns(
                    &cluster(3 * float + 1, FLOAT_LANTERN, 32 * float, Vec3::Y),
                    rows,
                    &candles,
                    lens,
                );
                continue;
            };
            let size = &street.sizes[pole.size];
            let rows = size.crossbars.iter().scan(pole.lanterns.start, |first, bar| {
                *first += bar.lanterns;
                Some(&street.lanterns[*first - bar.lanterns..*first])
            });
            let rows = rows.zip(street.crossbars[pole.crossbars.clone()].iter().map(|bar| bar.axis));
            let tangent = (pole.spine[6] - pole.spine[4]).normalize_or(Vec3::Y);
            let lantern = vec2(size.lantern_diameter as f32, size.lantern_height as f32);
            let cluster = cluster(pole.town, lantern, pole.lanterns.start, tangent);
            self.add_people(pole, &cluster, nearer < MOST_WITH_FIGURES, lens);
            bamboo::add(self.strokes_for(&cluster), setting, pole, &cluster);
            self.add_lanterns(&cluster, rows, &candles, lens);
        }
    }

    fn clear(&mut self) {
        self.town = Runs::default();
        self.shells.clear();
        self.cards.clear();
        self.far_strokes.clear();
        self.near_strokes.clear();
        self.figures.iter_mut().for_each(Vec::clear);
        self.bones.clear();
    }

    /// Lists what is in sight, the nearest first.
    fn sight(&mut self, setting: &Setting, town: &Town, lens: &Lens) {
        let poles = setting.street.poles.iter().map(|pole| {
            let foot = pole.bearer.origin().as_vec3();
            let (low, high) =
                pole.spine.iter().fold((foot, foot), |(low, high), &point| (low.min(point), high.max(point)));
            (low.midpoint(high), (high - low) / 2.0 + 2.4, pole.spine[5], clearance(pole, lens))
        });
        let floats = town.floats.iter().map(|float| (float.middle, Vec3::splat(3.0), float.middle, 1.0));
        for (index, (centre, half_size, lanterns, opacity)) in poles.chain(floats).enumerate() {
            if opacity > 0.0 && lens.sees_box(centre, half_size) {
                self.order.push(Sighting { index, pixels_a_metre: lens.pixels_a_metre(lanterns), opacity });
            }
        }
        self.order.sort_unstable_by(|one, other| other.pixels_a_metre.total_cmp(&one.pixels_a_metre));
    }

    fn strokes_for(&mut self, cluster: &Cluster) -> &mut Vec<Stroke> {
        if cluster.in_rows() > 0.0 { &mut self.far_strokes } else { &mut self.near_strokes }
    }
}

/// 0 for a pole that stands in an onlooker's way. It goes by the mark, so a swaying pole does not flicker.
fn clearance(pole: &StreetPole, lens: &Lens) -> f32 {
    let Some(subject) = lens.subject else { return 1.0 };
    let (eye, mark) = (lens.position.xz(), pole.bearer.origin().xz().as_vec2());
    let sight = subject.xz() - eye;
    let along = ((mark - eye).dot(sight) / sight.length_squared().max(1e-3)).clamp(0.0, 1.0);
    smoothstep(CLEARING[0], CLEARING[1], mark.distance(eye + sight * along))
}
