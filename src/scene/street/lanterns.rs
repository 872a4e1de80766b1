//! The street's lanterns, at their three levels of detail.

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec2, Vec3, vec3};

use super::VisibleSet;
use crate::scene::frustum::Frustum;
use crate::scene::lantern::{Flicker, LanternInstance, LanternPose, heading};
use crate::scene::noise::{random, smoothstep};
use crate::scene::textures::CRESTS;
use crate::scene::{Environment, Stroke};
use crate::snapshot::StreetLantern;

/// The ranges of a lantern's width in pixels over which its mesh cross-fades to an impostor, and the impostor to
/// one stroke for the row.
const MESH_TO_IMPOSTOR: [f32; 2] = [46.0, 38.0];
const IMPOSTOR_TO_ROW: [f32; 2] = [2.7, 2.0];
/// The distance over which the paper turns yellow, m, for aerial perspective.
const YELLOWING: f32 = 160.0;
/// The mean colour of an impostor in linear light, with white paper and with yellowed paper.
const MEAN_LIGHT: [Vec3; 2] = [vec3(1.99, 0.6, 0.09), vec3(1.2, 0.316, 0.042)];
/// In a view from under the player's pole, other lanterns are dimmed to these shares at the distances in `DIMMING`,
/// m. The far ones lie behind the bearer's hand, and would otherwise match its colour.
const DIMMED: [f32; 2] = [0.75, 0.33];
const DIMMING: [f32; 2] = [25.0, 70.0];
/// The number of independent flicker signals. It is prime, so that neighbouring lanterns never share one.
const CANDLES: usize = 61;

/// A distant lantern, drawn as one quad by `impostor.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Impostor {
    centre: Vec3,
    brightness: f32,
    up: Vec3,
    age: f32,
    size: Vec2,
    yaw: f32,
    opacity: f32,
    crest: u32,
    /// The squared distance from the eye, for sorting.
    depth: f32,
}

/// The lanterns of one pole or float, as one view sees them.
pub struct Cluster {
    pub town: usize,
    /// Diameter and height, m.
    pub size: Vec2,
    /// The index of the first lantern in the street.
    pub first: usize,
    /// The unit direction of the pole among the lanterns.
    pub tangent: Vec3,
    pub pixels_per_metre: f32,
    pub opacity: f32,
    pub may_have_shells: bool,
}

impl Cluster {
    /// How far the impostors have faded to row strokes, from 0 to 1.
    pub(crate) fn row_share(&self) -> f32 {
        smoothstep(IMPOSTOR_TO_ROW[0], IMPOSTOR_TO_ROW[1], self.size.x * self.pixels_per_metre)
    }

    /// The age of one lantern's paper. Each pole has its own tone, which separates it from the poles behind.
    fn age(&self, own: f32, yellowed: f32) -> f32 {
        0.4 * own + 0.6 * random(self.first as u32, 3) + 0.4 * yellowed
    }

    /// How far the meshes have faded to impostors, from 0 to 1. Meshes are opaque, so a pole that is fading out
    /// uses only impostors.
    fn impostor_share(&self) -> f32 {
        let has_shells = self.may_have_shells && self.opacity == 1.0;
        if has_shells {
            smoothstep(MESH_TO_IMPOSTOR[0], MESH_TO_IMPOSTOR[1], self.size.x * self.pixels_per_metre)
        } else {
            1.0
        }
    }
}

pub struct Candles([Flicker; CANDLES]);

impl Candles {
    pub fn new(environment: &Environment) -> Self {
        Self(std::array::from_fn(|candle| {
            Flicker::new(environment.time, 5000 + candle as u32, environment.steady_flames)
        }))
    }
}

impl VisibleSet {
    /// Adds a cluster's lanterns. Each item of `rows` is a row's lanterns and the direction of its crossbar.
    pub(super) fn add_lanterns<'a>(
        &mut self,
        cluster: &Cluster,
        rows: impl Iterator<Item = (&'a [StreetLantern], Vec3)>,
        candles: &Candles,
        frustum: &Frustum,
    ) {
        let (impostor_share, row_share, first_impostor) =
            (cluster.impostor_share(), cluster.row_share(), self.impostors.len());
        // The first crest is reserved for the player.
        let crest = (1 + cluster.town % (CRESTS - 1)) as u32;
        let mut number = cluster.first;
        for (row, bar_axis) in rows.filter(|(row, _)| !row.is_empty()) {
            let distance = row[0].centre.distance(frustum.position);
            // A flat screen gives no stereo depth, so dimming separates the player's lanterns from those behind.
            let (yellowed, dimmed) = if frustum.is_under_the_pole {
                (1.0, DIMMED[0].lerp(DIMMED[1], smoothstep(DIMMING[0], DIMMING[1], distance)))
            } else {
                ((distance / YELLOWING).min(1.0), 1.0)
            };
            if row_share > 0.0 {
                self.far_strokes.push(row_stroke(row, cluster, yellowed, dimmed, row_share));
            }
            let bar_yaw = if row_share < 1.0 { heading(bar_axis, cluster.tangent) } else { 0.0 };
            for &StreetLantern { centre, cord, life } in if row_share < 1.0 { row } else { &[] } {
                number += 1;
                let life = life * dimmed;
                let (mut pose, flicker) = (
                    LanternPose::new(number as u32, centre, cord, cluster.size, life),
                    &candles.0[number % CANDLES],
                );
                (pose.yaw, pose.age) = (pose.yaw + bar_yaw, cluster.age(pose.age, yellowed));
                if impostor_share < 1.0 {
                    self.shells.push(LanternInstance::new(&pose, flicker, crest));
                }
                if impostor_share > 0.0 {
                    let (LanternPose { up, size, yaw, age, .. }, brightness) =
                        (pose, life * flicker.brightness());
                    let (opacity, depth) = (
                        impostor_share * (1.0 - row_share) * cluster.opacity,
                        centre.distance_squared(frustum.position),
                    );
                    self.impostors.push(Impostor {
                        centre,
                        brightness,
                        up,
                        age,
                        size,
                        yaw,
                        opacity,
                        crest,
                        depth,
                    });
                }
            }
        }
        self.impostors[first_impostor..].sort_unstable_by(|one, other| other.depth.total_cmp(&one.depth));
    }
}

/// One stroke with the same coverage and total light as a row of lanterns.
fn row_stroke(row: &[StreetLantern], cluster: &Cluster, yellowed: f32, dimmed: f32, share: f32) -> Stroke {
    /// The share of the stroke's area that the lanterns cover.
    const FILLED: f32 = 0.7;
    let life = dimmed * row.iter().map(|lantern| lantern.life).sum::<f32>() / row.len() as f32;
    let light = MEAN_LIGHT[0].lerp(MEAN_LIGHT[1], cluster.age(0.5, yellowed)) * life + 0.03;
    // Compensates for the part of the stroke that the fading impostors hide.
    let share = share / (1.0 - 0.55 * (1.0 - share));
    let ends = [row[0].centre, row[row.len() - 1].centre];
    Stroke::cord(ends[0], ends[1], light, cluster.size.y).faded(FILLED * share * cluster.opacity)
}
