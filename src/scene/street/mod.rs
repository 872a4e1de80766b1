//! The other poles for one view: culled, sorted back to front, and each at its level of detail.
//!
//! | | Near | Further | Furthest |
//! |---|---|---|---|
//! | Lanterns | The player's own mesh | An impostor each | A stroke for each row |
//! | People | A skinned mesh, fine | The same, coarser | A few strokes |
//!
//! The size in pixels chooses the level, and each level fades in before the previous one is dropped. Bamboo is
//! always drawn as strokes.

mod crowd;
mod figures;
mod lanterns;
mod light_map;
mod rigging;

use glam::{Vec3, Vec3Swizzles, vec2};

pub use figures::{FIGURE_LODS, FigureInstance, MAX_FIGURES, Outfit};
pub use lanterns::Impostor;
pub use light_map::LightMap;

use super::bearer::skin::{BoneTransform, Dress};
use super::frustum::Frustum;
use super::lantern::LanternInstance;
use super::noise::smoothstep;
use super::town::{FLOAT_LANTERN, ROW, Ranges, Town};
use super::{Environment, Stroke};
use crate::snapshot::StreetPole;
use lanterns::{Candles, Cluster};

/// The most poles and floats whose lanterns are meshes, at any zoom. It bounds the triangle count.
const MAX_WITH_MESHES: usize = 10;
/// The most poles and floats whose people are meshes.
const MAX_WITH_FIGURES: usize = 32;
/// A pole fades in over this range of distances from the line between the camera and its subject, m.
const CLEARING: [f32; 2] = [2.2, 2.6];
/// From under the player's pole, another pole fades in over this range of the cosine of its bearing. The curved lens
/// would draw a pole that is abeam or behind several times as large as the player's.
const ABEAM: [f32; 2] = [0.1, 0.2];

/// The part of the environment that one pass draws. It is refilled each frame, and keeps its allocations.
#[derive(Default)]
pub struct VisibleSet {
    pub town: Ranges,
    pub shells: Vec<LanternInstance>,
    pub impostors: Vec<Impostor>,
    /// Strokes drawn before the impostors, and after them.
    pub far_strokes: Vec<Stroke>,
    pub near_strokes: Vec<Stroke>,
    /// For each [`Dress`], and each of [`FIGURE_LODS`].
    pub figures: [[Vec<FigureInstance>; FIGURE_LODS.len()]; 2],
    /// The distance within which spectators are figures, m.
    pub solid_crowd_reach: f32,
    /// How many of each level's figures in festival dress belong to the street. The people round the performance follow them.
    pub street_figures: [u32; FIGURE_LODS.len()],
    pub bones: Vec<BoneTransform>,
    order: Vec<VisibleItem>,
    /// Their distances, and their indices in the town.
    near_spectators: Vec<(f32, usize)>,
}

/// A pole or a float that has passed culling.
#[derive(Clone, Copy)]
struct VisibleItem {
    /// An index into the poles, followed by the floats.
    index: usize,
    squared_distance: f32,
    pixels_per_metre: f32,
    opacity: f32,
}

impl VisibleSet {
    /// `level` is [`Detail::level`](super::draw_list::Detail::level).
    pub fn fill(&mut self, environment: &Environment, frustum: &Frustum, level: usize) {
        self.clear();
        let Some(town) = environment.venue.map(Town::of) else { return };

        // Cull the town, then the poles and floats.
        self.town = town.visible_ranges(frustum);
        self.cull(environment, town, frustum);
        self.add_crowd(environment, town, frustum, level);

        // Add each pole or float at its level of detail, from the furthest, as blending needs.
        let (street, candles) = (&environment.street, Candles::new(environment));
        while let Some(VisibleItem { index, pixels_per_metre, opacity, .. }) = self.order.pop() {
            let nearer = self.order.len();
            let cluster = |town, size, first, tangent| Cluster {
                town,
                size,
                first,
                tangent,
                pixels_per_metre,
                opacity,
                may_have_shells: nearer < MAX_WITH_MESHES,
            };
            let Some(pole) = street.poles.get(index) else {
                let float = index - street.poles.len();
                let rows =
                    town.floats[float].lanterns.chunks(ROW).map(|row| (row, row[1].centre - row[0].centre));
                let cluster = cluster(3 * float + 1, FLOAT_LANTERN, 32 * float, Vec3::Y);
                self.add_band(
                    &town.floats[float].band,
                    environment.time,
                    &cluster,
                    nearer < MAX_WITH_FIGURES,
                    frustum,
                );
                self.add_lanterns(&cluster, rows, &candles, frustum);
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
            self.add_people(pole, &cluster, nearer < MAX_WITH_FIGURES, frustum);
            rigging::add(self.strokes_for(&cluster), environment, pole, &cluster);
            self.add_lanterns(&cluster, rows, &candles, frustum);
        }
        self.street_figures =
            self.figures[Dress::Festival as usize].each_ref().map(|figures| figures.len() as u32);
        self.add_near_people(&environment.people, frustum);
    }

    fn clear(&mut self) {
        self.town = Ranges::default();
        self.shells.clear();
        self.impostors.clear();
        self.far_strokes.clear();
        self.near_strokes.clear();
        self.figures.iter_mut().flatten().for_each(Vec::clear);
        self.street_figures = Default::default();
        self.bones.clear();
    }

    /// Fills `order` with the poles and floats in the frustum, nearest first.
    fn cull(&mut self, environment: &Environment, town: &Town, frustum: &Frustum) {
        let poles = environment.street.poles.iter().map(|pole| {
            let foot = pole.bearer.origin().as_vec3();
            let (low, high) =
                pole.spine.iter().fold((foot, foot), |(low, high), &point| (low.min(point), high.max(point)));
            (low.midpoint(high), (high - low) / 2.0 + 2.4, pole.spine[5], clearance(pole, frustum))
        });
        let floats = town.floats.iter().map(|float| (float.middle, Vec3::splat(3.0), float.middle, 1.0));
        for (index, (centre, half_size, lanterns, opacity)) in poles.chain(floats).enumerate() {
            if opacity > 0.0 && frustum.intersects_box(centre, half_size) {
                self.order.push(VisibleItem {
                    index,
                    squared_distance: lanterns.distance_squared(frustum.position),
                    pixels_per_metre: frustum.pixels_per_metre(lanterns),
                    opacity,
                });
            }
        }
        self.order.sort_unstable_by(|one, other| one.squared_distance.total_cmp(&other.squared_distance));
    }

    fn strokes_for(&mut self, cluster: &Cluster) -> &mut Vec<Stroke> {
        if cluster.row_share() > 0.0 { &mut self.far_strokes } else { &mut self.near_strokes }
    }
}

/// A pole's opacity: 0 if it would block or outshine the camera's subject. It depends on the pole's fixed mark, so
/// a swaying pole does not flicker.
fn clearance(pole: &StreetPole, frustum: &Frustum) -> f32 {
    let Some(subject) = frustum.subject else { return 1.0 };
    let (eye, mark) = (frustum.position.xz(), pole.bearer.origin().xz().as_vec2());
    let sight = subject.xz() - eye;
    let along = ((mark - eye).dot(sight) / sight.length_squared().max(1e-3)).clamp(0.0, 1.0);
    let ahead = (mark - eye).normalize_or_zero().perp_dot(frustum.right.xz());
    let in_front = if frustum.is_under_the_pole { smoothstep(ABEAM[0], ABEAM[1], ahead) } else { 1.0 };
    in_front * smoothstep(CLEARING[0], CLEARING[1], mark.distance(eye + sight * along))
}
