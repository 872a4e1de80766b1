//! What may be asked of an export, with its defaults and its limits.

use std::ops::RangeInclusive;

use super::Error;
use crate::files::Format;

const FRAME_RATES: RangeInclusive<f64> = 0.01..=1000.0;
const SPEEDS: RangeInclusive<f64> = 0.001..=1000.0;
/// A GIF counts in hundredths of a second, and browsers stretch a delay of one to ten.
const FASTEST_GIF: f64 = 50.0;

/// Each `None` takes the format's default. Times are seconds of the replay.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The moment of a still picture.
    pub at: Option<f64>,
    pub from: Option<f64>,
    pub to: Option<f64>,
    /// Frames in a second of the film.
    pub fps: Option<f64>,
    /// Seconds of the replay in a second of the film.
    pub speed: Option<f64>,
    #[cfg(feature = "render")]
    pub picture: super::film::Picture,
    pub overwrite: bool,
}

impl Options {
    /// Adjusts the options to what the format supports, with a notice for each change.
    pub(super) fn fitted_to(mut self, format: Format, notices: &mut Vec<String>) -> Result<Self, Error> {
        check_range("--fps", self.fps, FRAME_RATES)?;
        check_range("--speed", self.speed, SPEEDS)?;
        if matches!(format, Format::Png | Format::Csv) && self.fps.take().or(self.speed.take()).is_some() {
            notices.push(format!("--fps and --speed have no effect on a .{}", format.ending()));
        }
        if format == Format::Gif && self.fps.is_some_and(|fps| fps > FASTEST_GIF) {
            notices.push(format!("a GIF plays at most {FASTEST_GIF} frames a second, so this one has that"));
            self.fps = Some(FASTEST_GIF);
        }
        #[cfg(feature = "render")]
        self.picture.fit_to(format, notices)?;
        Ok(self)
    }
}

fn check_range(flag: &str, value: Option<f64>, range: RangeInclusive<f64>) -> Result<(), Error> {
    if value.is_none_or(|value| range.contains(&value)) {
        return Ok(());
    }
    Err(Error::Invalid(format!("{flag} must be from {} to {}", range.start(), range.end())))
}
