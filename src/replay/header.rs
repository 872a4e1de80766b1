//! The metadata record that opens a replay: its versions, its scenario and its kantō's dimensions.

use std::collections::BTreeMap;

use mcap::records::Metadata;

use super::{Error, FORMAT_VERSION};
use crate::run::Run;
use crate::scenario::Source;
use crate::sim::{PHYSICS_VERSION, Scenario};
use crate::snapshot::Dimensions;

pub(crate) const NAME: &str = "kanto";
/// More lanterns, nodes or sparks than any scenario makes.
pub(crate) const MAX_PARTS: usize = 10_000;
/// The keys that the checksum covers, in its order. MCAP gives a metadata record none of its own.
const KEYS: [&str; 4] = ["format_version", "physics_version", "scenario", "dimensions"];

#[derive(Clone, Debug)]
pub struct Header {
    pub physics_version: u32,
    /// As a scenario file.
    pub scenario: String,
    pub dimensions: Dimensions,
}

impl Header {
    pub fn of(run: &Run) -> std::io::Result<Self> {
        let scenario = toml::to_string(run.scenario()).map_err(std::io::Error::other)?;
        Ok(Self { physics_version: PHYSICS_VERSION, scenario, dimensions: run.dimensions().clone() })
    }

    pub(crate) fn to_metadata(&self) -> std::io::Result<Metadata> {
        let dimensions = serde_json::to_string(&self.dimensions)?;
        let values =
            [FORMAT_VERSION.to_string(), self.physics_version.to_string(), self.scenario.clone(), dimensions];
        let checksum = ("crc32".to_owned(), crc32fast::hash(values.concat().as_bytes()).to_string());
        let entries = KEYS.map(String::from).into_iter().zip(values);
        Ok(Metadata { name: NAME.to_owned(), metadata: entries.chain([checksum]).collect() })
    }

    pub(crate) fn from_metadata(entries: &BTreeMap<String, String>) -> Result<Self, Error> {
        let unreadable = || Error::damaged("its description of the kantō cannot be read");
        let text = |key: &str| entries.get(key).map_or("", String::as_str);
        let number = |key: &str| text(key).parse::<u32>().map_err(|_| unreadable());
        let [format, physics, scenario, dimensions] = KEYS;
        if number(format)? > FORMAT_VERSION {
            return Err(Error::Newer(number(format)?));
        }
        let intact = number("crc32")? == crc32fast::hash(KEYS.map(text).concat().as_bytes());
        let dimensions =
            serde_json::from_str(text(dimensions)).ok().filter(|found| intact && is_drawable(found));
        Ok(Self {
            physics_version: number(physics)?,
            scenario: text(scenario).to_owned(),
            dimensions: dimensions.ok_or_else(unreadable)?,
        })
    }

    /// Parses the scenario, with the same checks as a user's file.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        Source::from_text("its scenario", &self.scenario).sealed().resolve().map_err(Error::damaged)
    }
}

fn is_drawable(found: &Dimensions) -> bool {
    let sizes = [
        found.extension_length,
        found.ferrule_width,
        found.lantern_diameter,
        found.lantern_height,
        found.hang_length,
        found.bearer_scale,
    ];
    let radii = found.outline.iter().map(|&(_, radius)| radius);
    let lengths = found.crossbars.iter().map(|crossbar| crossbar.length);
    let lanterns = found.crossbars.iter().fold(0usize, |sum, crossbar| sum.saturating_add(crossbar.lanterns));
    let distances =
        found.outline.iter().map(|&(at, _)| at).chain(found.crossbars.iter().map(|bar| bar.distance));
    sizes.into_iter().chain(radii).chain(lengths).all(|size| 0.0 < size && size <= 1000.0)
        && distances.into_iter().all(|distance| (0.0..=1000.0).contains(&distance))
        && (2..=MAX_PARTS).contains(&found.outline.len())
        && found.outline.is_sorted_by(|a, b| a.0 <= b.0)
        && lanterns.max(found.crossbars.len()) <= MAX_PARTS
}
