//! The street's lanterns, at their three levels of detail.

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec2, Vec3, vec3};

use super::Visible;
use crate::scene::art::CRESTS;
use crate::scene::lantern::{Flicker, Hung, LanternInstance, heading};
use crate::scene::lens::Lens;
use crate::scene::noise::{random, smoothstep};
use crate::scene::{Setting, Stroke};
use crate::snapshot::StreetLantern;

/// The lantern's width in pixels over which a shell gives way to a card, and a card to its row's stroke.
const SHELL_TO_CARD: [f32; 2] = [46.0, 38.0];
const CARD_TO_ROW: [f32; 2] = [2.7, 2.0];
/// The paper yellows over this distance, m, as light does through summer air.
const YELLOWING: f32 = 160.0;
/// The mean light of a card, with white paper and with yellowed.
const MEAN_LIGHT: [Vec3; 2] = [vec3(1.99, 0.6, 0.09), vec3(1.2, 0.316, 0.042)];
/// The share of their light that other lanterns keep in a view from under the player's own, at each of two
/// distances in m. The far ones lie behind his hand, and would have its colour.
const DIMMED: [f32; 2] = [0.6, 0.35];
const DIMMING: [f32; 2] = [25.0, 70.0];
/// Candles that flicker each in its own way. Neighbours never share one, since this is prime.
const CANDLES: usize = 61;

/// A lantern for `card.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Card {
    centre: Vec3,
    brightness: f32,
    up: Vec3,
    age: f32,
    size: Vec2,
    yaw: f32,
    opacity: f32,
    crest: u32,
    /// The square of its distance from the eye, for sorting.
    depth: f32,
}

/// The lanterns of one pole or float, as a lens sees them.
pub struct Cluster {
    pub town: usize,
    /// Diameter and height, m.
    pub size: Vec2,
    /// Its first lantern's number in the street.
    pub first: usize,
    /// The unit direction of the pole among the lanterns.
    pub tangent: Vec3,
    pub pixels_a_metre: f32,
    pub opacity: f32,
    pub may_have_shells: bool,
}

impl Cluster {
    /// How far its cards have given way to rows, from 0 to 1.
    pub fn in_rows(&self) -> f32 {
        smoothstep(CARD_TO_ROW[0], CARD_TO_ROW[1], self.size.x * self.pixels_a_metre)
    }

    /// Of one lantern's paper. Each pole has a tone of its own, which keeps it apart from those behind.
    fn age(&self, own: f32, yellowed: f32) -> f32 {
        0.4 * own + 0.6 * random(self.first as u32, 3) + 0.4 * yellowed
    }

    /// Shells cannot fade, so a pole that is fading out is all cards.
    fn in_cards(&self) -> f32 {
        let has_shells = self.may_have_shells && self.opacity == 1.0;
        if has_shells {
            smoothstep(SHELL_TO_CARD[0], SHELL_TO_CARD[1], self.size.x * self.pixels_a_metre)
        } else {
            1.0
        }
    }
}

pub struct Candles([Flicker; CANDLES]);

impl Candles {
    pub fn new(setting: &Setting) -> Self {
        Self(std::array::from_fn(|candle| {
            Flicker::new(setting.time, 5000 + candle as u32, setting.steady_flames)
        }))
    }
}

impl Visible {
    /// Each row comes with the direction of its bar.
    pub(super) fn add_lanterns<'a>(
        &mut self,
        cluster: &Cluster,
        rows: impl Iterator<Item = (&'a [StreetLantern], Vec3)>,
        candles: &Candles,
        lens: &Lens,
    ) {
        let (in_cards, in_rows, first_card) = (cluster.in_cards(), cluster.in_rows(), self.cards.len());
        // The first crest is the player's alone.
        let crest = (1 + cluster.town % (CRESTS - 1)) as u32;
        let mut number = cluster.first;
        for (row, bar_axis) in rows.filter(|(row, _)| !row.is_empty()) {
            let distance = row[0].centre.distance(lens.position);
            // The bearer must tell his own lanterns from those behind them, with no second eye to help.
            let (yellowed, dimmed) = if lens.dims_others {
                (1.0, DIMMED[0].lerp(DIMMED[1], smoothstep(DIMMING[0], DIMMING[1], distance)))
            } else {
                ((distance / YELLOWING).min(1.0), 1.0)
            };
            if in_rows > 0.0 {
                self.far_strokes.push(row_stroke(row, cluster, yellowed, dimmed, in_rows));
            }
            let bar_yaw = if in_rows < 1.0 { heading(bar_axis, cluster.tangent) } else { 0.0 };
            for &StreetLantern { centre, cord, life } in if in_rows < 1.0 { row } else { &[] } {
                number += 1;
                let life = life * dimmed;
                let (mut hung, flicker) = (
                    Hung::new(number as u32, centre, cord, cluster.size, life),
                    &candles.0[number % CANDLES],
                );
                (hung.yaw, hung.age) = (hung.yaw + bar_yaw, cluster.age(hung.age, yellowed));
                if in_cards < 1.0 {
                    self.shells.push(LanternInstance::new(&hung, flicker, crest));
                }
                if in_cards > 0.0 {
                    let (Hung { up, size, yaw, age, .. }, brightness) = (hung, life * flicker.brightness());
                    let (opacity, depth) = (
                        in_cards * (1.0 - in_rows) * cluster.opacity,
                        centre.distance_squared(lens.position),
                    );
                    self.cards.push(Card { centre, brightness, up, age, size, yaw, opacity, crest, depth });
                }
            }
        }
        self.cards[first_card..].sort_unstable_by(|one, other| other.depth.total_cmp(&one.depth));
    }
}

/// One band that covers as much of the picture as the row's lanterns would, with as much light.
fn row_stroke(row: &[StreetLantern], cluster: &Cluster, yellowed: f32, dimmed: f32, share: f32) -> Stroke {
    /// The lanterns' share of the band round them.
    const FILLED: f32 = 0.7;
    let life = dimmed * row.iter().map(|lantern| lantern.life).sum::<f32>() / row.len() as f32;
    let light = MEAN_LIGHT[0].lerp(MEAN_LIGHT[1], cluster.age(0.5, yellowed)) * life + 0.03;
    // The fading cards hide some of it.
    let share = share / (1.0 - 0.55 * (1.0 - share));
    let ends = [row[0].centre, row[row.len() - 1].centre];
    Stroke::cord(ends[0], ends[1], light, cluster.size.y).faded(FILLED * share * cluster.opacity)
}
