//! What may be asked of an export, with its defaults and its limits.

use std::ops::RangeInclusive;

use super::{Error, Plot};
use crate::files::Format;
use crate::replay::Replay;

const FRAME_RATES: RangeInclusive<f64> = 0.01..=1000.0;
const SPEEDS: RangeInclusive<f64> = 0.001..=1000.0;
/// A GIF counts in hundredths of a second, and browsers stretch a delay of one to ten.
const FASTEST_GIF: f64 = 50.0;

/// Each `None` takes the format's default. Times are seconds of the replay.
#[derive(Clone, Default)]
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
    pub plot: Plot,
    pub overwrite: bool,
}

impl Options {
    /// Adjusts the options to what the format supports, with a notice for each change.
    pub(super) fn fitted_to(mut self, format: Format, notices: &mut Vec<String>) -> Result<Self, Error> {
        check_range("--fps", self.fps, FRAME_RATES)?;
        check_range("--speed", self.speed, SPEEDS)?;
        if matches!(format, Format::Png | Format::Csv | Format::Svg)
            && self.fps.take().or(self.speed.take()).is_some()
        {
            notices.push(format!("--fps and --speed have no effect on a .{}", format.ending()));
        }
        if format == Format::Gif && self.fps.is_some_and(|fps| fps > FASTEST_GIF) {
            notices.push(format!("a GIF plays at most {FASTEST_GIF} frames a second, so this one has that"));
            self.fps = Some(FASTEST_GIF);
        }
        if format != Format::Svg && self.plot.is_asked_for() {
            return Err(Error::Invalid(
                "--plot and --compare make a figure, so the output must end in .svg".to_owned(),
            ));
        }
        self.plot.columns()?;
        #[cfg(feature = "render")]
        {
            if self.picture.edit.is_some() && self.at.or(self.from).or(self.to).or(self.speed).is_some() {
                let problem =
                    "an edit has its own times and speeds, so leave out --at, --from, --to and --speed";
                return Err(Error::Invalid(problem.to_owned()));
            }
            self.picture.fit_to(format, notices)?;
        }
        Ok(self)
    }

    /// The times that can be exported: those of the replays, or the length of an edited film.
    pub(super) fn span_of(&self, replay: &Replay) -> RangeInclusive<f64> {
        #[cfg(feature = "render")]
        if let Some(edit) = &self.picture.edit {
            return 0.0..=edit.seconds();
        }
        let other = self.plot.compared.as_ref().map_or(replay, |(other, _)| other);
        replay.start().min(other.start())..=replay.end().max(other.end())
    }
}

fn check_range(flag: &str, value: Option<f64>, range: RangeInclusive<f64>) -> Result<(), Error> {
    if value.is_none_or(|value| range.contains(&value)) {
        return Ok(());
    }
    Err(Error::Invalid(format!("{flag} must be from {} to {}", range.start(), range.end())))
}
