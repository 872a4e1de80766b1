//! One row of a run's table: the columns of `kanto sim --csv`. Angles are in degrees.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Run, SnapshotBuffer};
use crate::sim::{TICK_RATE, Technique};
use crate::snapshot::Snapshot;

/// Rows in a second.
pub(crate) const ROW_RATE: u32 = 20;

/// The columns of a [`Row`] in order, with their units.
#[rustfmt::skip]
pub const COLUMNS: [(&str, &str); 22] = [
    ("time", "s"), ("pitch", "°"), ("roll", "°"), ("tip_x", "m"), ("tip_y", "m"), ("tip_z", "m"),
    ("support_x", "m"), ("support_y", "m"), ("support_z", "m"),
    ("input_pitch", "share of full stick"), ("input_roll", "share of full stick"), ("technique", ""),
    ("com_margin", "m"), ("bow", "m"), ("lantern_swing", "°"), ("wind_speed", "m/s"), ("energy", "J"),
    ("lit", "candles"), ("stamina", "share left"), ("support_force", "N"), ("stress", "share of strength"), ("bearer", ""),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub technique: Technique,
    pub com_margin: Option<f64>,
    pub bow: f64,
    pub lantern_swing: f64,
    pub wind_speed: f64,
    pub energy: f64,
    pub lit: usize,
    pub stamina: Option<f64>,
    /// This and `stress` are absent only from the rows of a replay in format 1.
    pub support_force: Option<f64>,
    pub stress: Option<f64>,
    /// From 1.
    pub bearer: Option<usize>,
}

/// Rounds to six decimals, which is finer than any model here and keeps a replay small. Adding 0 removes −0.
fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

impl Row {
    /// The run's row, if one is due at this tick.
    pub fn due(run: &Run, snapshots: &mut SnapshotBuffer) -> Option<Self> {
        let due = run.state().tick.is_multiple_of(u64::from(TICK_RATE / ROW_RATE));
        due.then(|| Self::of(snapshots.capture(run), run.scenario().support.technique))
    }

    pub(crate) fn json_schema() -> Value {
        let describe = |column: &str| match column {
            "technique" => json!({ "type": "string", "enum": Technique::ALL }),
            "lit" | "bearer" => json!({ "type": "integer" }),
            _ => json!({ "type": "number" }),
        };
        let example = json!(Self::of(&Snapshot::default(), Technique::Hand));
        let columns: Vec<&String> = example.as_object().into_iter().flat_map(Map::keys).collect();
        let properties: Map<String, Value> =
            columns.iter().map(|&column| (column.clone(), describe(column))).collect();
        // The example has no bearer, so it lacks every column that can be absent.
        let required: Vec<_> = columns.into_iter().filter(|&column| !example[column].is_null()).collect();
        json!({ "title": "kanto.Row", "type": "object", "properties": properties, "required": required })
    }

    /// A column with no value is left out, since some readers of MCAP reject a schema that allows null.
    pub(crate) fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let mut columns: Map<String, Value> = serde_json::from_value(serde_json::to_value(self)?)?;
        columns.retain(|_, value| !value.is_null());
        serde_json::to_vec(&columns)
    }

    /// `technique` is the scenario's. It is used on a test stand, which has no bearer.
    pub fn of(snapshot: &Snapshot, technique: Technique) -> Self {
        let tip = snapshot.pole.last().map(|node| node.position).unwrap_or_default();
        let bearer = snapshot.bearer.as_ref();
        let swing = |cord: glam::DVec3| libm::atan2(cord.with_y(0.0).length(), -cord.y).to_degrees();
        let swings = snapshot.lanterns.iter().fold(0.0, |sum, lantern| sum + swing(lantern.cord));
        Self {
            time: snapshot.time,
            pitch: rounded(snapshot.lean.y.to_degrees()),
            roll: rounded(snapshot.lean.x.to_degrees()),
            tip_x: rounded(tip.x),
            tip_y: rounded(tip.y),
            tip_z: rounded(tip.z),
            support_x: rounded(snapshot.support.x),
            support_y: rounded(snapshot.support.y),
            support_z: rounded(snapshot.support.z),
            input_pitch: rounded(snapshot.input.y),
            input_roll: rounded(snapshot.input.x),
            technique: bearer.map_or(technique, |bearer| bearer.technique),
            com_margin: bearer.map(|bearer| rounded(bearer.footing.margin)),
            bow: rounded(snapshot.bow),
            lantern_swing: rounded(swings / snapshot.lanterns.len().max(1) as f64),
            wind_speed: rounded(snapshot.wind.length()),
            energy: rounded(snapshot.energy),
            lit: snapshot.lanterns.iter().filter(|lantern| lantern.life > 0.0).count(),
            stamina: bearer.map(|bearer| rounded(bearer.stamina)),
            support_force: Some(rounded(snapshot.support_force.length())),
            stress: Some(rounded(snapshot.stress_share())),
            bearer: bearer.map(|bearer| bearer.number + 1),
        }
    }
}
