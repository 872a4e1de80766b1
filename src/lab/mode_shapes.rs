//! A kantō posed in one of its natural modes.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::run::ModeShape;
use crate::sim::scenario::hook_offsets;
use crate::snapshot::{Crossbar, Dimensions, Lantern, PoleNode, Snapshot};

/// The widest sway, as a share of the pole's length.
const SWAY: f64 = 0.06;

/// The kantō at `time`, swaying at the mode's own frequency. It is turned so that it sways along x,
/// across the picture, with its crossbars pointing at the viewer.
pub(super) fn sway(dimensions: &Dimensions, shape: &ModeShape, time: f64) -> Snapshot {
    let tip_distance = dimensions.outline.last().map_or(0.0, |&(distance, _)| distance);
    let pole = bent_pole(&shape.points, tip_distance, libm::cos(TAU * shape.frequency * time));
    let crossbars: Vec<_> = dimensions
        .crossbars
        .iter()
        .map(|bar| Crossbar { centre: point_at(&pole, bar.distance), axis: DVec3::Z })
        .collect();
    let lanterns = crossbars.iter().zip(&dimensions.crossbars).flat_map(|(bar, size)| {
        hook_offsets(size.length, size.lanterns).map(|along| Lantern {
            hang_point: bar.centre + bar.axis * along,
            cord: DVec3::NEG_Y,
            life: 1.0,
        })
    });
    Snapshot { time, lanterns: lanterns.collect(), pole, crossbars, ..Snapshot::default() }
}

/// `points` are a [`ModeShape`]'s, and `swing` runs from −1 to 1.
fn bent_pole(points: &[(f64, f64)], tip_distance: f64, swing: f64) -> Vec<PoleNode> {
    let length = points.last().map_or(0.0, |&(height, _)| height);
    let position = |index: usize| {
        let (height, deflection) = points[index.min(points.len() - 1)];
        DVec3::new(swing * SWAY * length * deflection, height, 0.0)
    };
    let node = |index: usize| PoleNode {
        distance: points[index].0 - length + tip_distance,
        position: position(index),
        tangent: (position(index + 1) - position(index.saturating_sub(1))).normalize_or(DVec3::Y),
        ..PoleNode::default()
    };
    (0..points.len()).map(node).collect()
}

fn point_at(pole: &[PoleNode], distance: f64) -> DVec3 {
    let span = pole.windows(2).find(|span| span[1].distance >= distance).or(pole.windows(2).next_back());
    span.map_or(DVec3::ZERO, |span| {
        span[0]
            .position
            .lerp(span[1].position, (distance - span[0].distance) / (span[1].distance - span[0].distance))
    })
}
