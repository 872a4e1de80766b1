//! One row of a run's table: the columns of `kanto sim --csv`. Angles are in degrees.

use serde::Serialize;

use crate::snapshot::Snapshot;

/// Rows in a second.
pub const ROW_RATE: u32 = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub time: f64,
    pub pitch: f64,
    pub roll: f64,
    pub tip_x: f64,
    pub tip_y: f64,
    pub tip_z: f64,
    pub support_x: f64,
    pub support_y: f64,
    pub support_z: f64,
    pub input_pitch: f64,
    pub input_roll: f64,
    pub technique: &'static str,
    pub com_margin: Option<f64>,
    pub bow: f64,
    pub lantern_swing: f64,
    pub wind_speed: f64,
    pub energy: f64,
    pub lit: usize,
}

impl Row {
    /// `technique` is the scenario's, for a stand, which has no bearer to ask.
    pub fn of(snapshot: &Snapshot, technique: crate::sim::Technique) -> Self {
        let tip = snapshot.pole.last().map(|node| node.position).unwrap_or_default();
        let bearer = snapshot.bearer.as_ref();
        let swing = |cord: glam::DVec3| libm::atan2(cord.with_y(0.0).length(), -cord.y).to_degrees();
        let swings = snapshot.lanterns.iter().fold(0.0, |sum, lantern| sum + swing(lantern.cord));
        Self {
            time: snapshot.time,
            pitch: snapshot.lean.y.to_degrees(),
            roll: snapshot.lean.x.to_degrees(),
            tip_x: tip.x,
            tip_y: tip.y,
            tip_z: tip.z,
            support_x: snapshot.support.x,
            support_y: snapshot.support.y,
            support_z: snapshot.support.z,
            input_pitch: snapshot.input.y,
            input_roll: snapshot.input.x,
            technique: bearer.map_or(technique, |bearer| bearer.technique).key(),
            com_margin: bearer.map(|bearer| bearer.footing.margin),
            bow: snapshot.bow,
            lantern_swing: swings / snapshot.lanterns.len().max(1) as f64,
            wind_speed: snapshot.wind.length(),
            energy: snapshot.energy,
            lit: snapshot.lanterns.iter().filter(|lantern| lantern.life > 0.0).count(),
        }
    }
}
