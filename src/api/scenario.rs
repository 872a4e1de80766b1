use std::fmt::Display;
use std::path::Path;

use super::Error;
use crate::scenario::Source;
use crate::sim;

/// A pole, its bearer and the weather. The keys are those of the command's scenario files, which
/// `docs/scenario.md` lists with their limits.
///
/// The default is an adult's 12 m kantō in a light wind, on the palm of a bearer who follows the stick.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// Kept as it was given, so that a later key can change a preset or a mode.
    source: Source,
}

impl Scenario {
    /// Reads a TOML file, in UTF-8, UTF-16 or Shift_JIS.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::checked(Source::open(path.as_ref()).map_err(Error::new)?)
    }

    /// Reads TOML in which every key is optional.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::checked(Source::from_text("scenario", text))
    }

    /// Replaces one key's value, as `--set` does. The value is read as TOML, and a word needs no quotes.
    ///
    /// ```
    /// let windy = kanto::Scenario::default().with("air.wind_speed", 3)?.with("support.technique", "hip")?;
    /// assert!(windy.with("air.wind_speed", -1).is_err());
    /// # Ok::<(), kanto::Error>(())
    /// ```
    pub fn with(&self, key: &str, value: impl Display) -> Result<Self, Error> {
        Self::checked(self.source.clone().with(&format!("{key}={value}")))
    }

    fn checked(source: Source) -> Result<Self, Error> {
        let scenario = Self { source };
        scenario.resolve().and(Ok(scenario))
    }

    pub(super) fn resolve(&self) -> Result<sim::Scenario, Error> {
        self.source.resolve().map_err(Error::new)
    }
}
