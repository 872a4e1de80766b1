//! Which moments of the replay an export shows.

use std::ops::RangeInclusive;

use super::{Error, Format, Options};
use crate::replay::TIME_SLACK;
use crate::run::table::ROW_RATE;

/// The most frames in an export: over 23 hours at 24 frames a second, or a day's rows of a table.
const MAX_FRAMES: f64 = 2e6;
/// The longest video, s: one day. It needs its own limit, because the sound is mixed in full at any frame rate.
const LONGEST_VIDEO: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    /// The start and the end, in seconds of the replay.
    pub from: f64,
    pub to: f64,
    pub fps: f64,
    pub speed: f64,
    /// At least one.
    pub frames: u64,
}

impl Timeline {
    pub fn new(
        replay: RangeInclusive<f64>,
        format: Format,
        options: &Options,
        notices: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let (from, to) = match format {
            Format::Png => moment(&replay, options).map(|at| (at, at))?,
            _ => span(&replay, options, notices)?,
        };
        let fps = options.fps.unwrap_or(match format {
            // Four hundredths of a second to every frame, so that it plays evenly.
            Format::Gif => 25.0,
            Format::Csv | Format::Svg => f64::from(ROW_RATE),
            _ => 30.0,
        });
        let speed = options.speed.unwrap_or(1.0);
        let frames = ((to - from) / speed * fps).round().max(1.0);
        if frames > MAX_FRAMES {
            return Err(Error::Invalid(format!(
                "that is {frames} frames, and the most is {MAX_FRAMES}; choose a part with --from and --to"
            )));
        }
        if format == Format::Mp4 && frames / fps > LONGEST_VIDEO {
            return Err(Error::Invalid(format!(
                "that video would last {:.0} s, and the most is {LONGEST_VIDEO}; choose a part with --from and \
                 --to, or a higher --speed",
                frames / fps
            )));
        }
        Ok(Self { from, to, fps, speed, frames: frames as u64 })
    }

    /// The moment of the replay that is shown this many seconds into the film.
    #[cfg(feature = "render")]
    pub(crate) fn moment(&self, film_seconds: f64) -> f64 {
        (self.from + film_seconds * self.speed).min(self.to)
    }
}

fn moment(replay: &RangeInclusive<f64>, options: &Options) -> Result<f64, Error> {
    if options.from.or(options.to).is_some() {
        return Err(Error::Invalid("a .png is one moment: give --at, not --from and --to".to_owned()));
    }
    within(replay, "--at", options.at.unwrap_or(replay.start().midpoint(*replay.end())))
}

fn span(
    replay: &RangeInclusive<f64>,
    options: &Options,
    notices: &mut Vec<String>,
) -> Result<(f64, f64), Error> {
    if options.at.is_some() {
        return Err(Error::Invalid("--at is for a .png: give --from and --to".to_owned()));
    }
    let end = *replay.end();
    let from = within(replay, "--from", options.from.unwrap_or(*replay.start()))?;
    let to = match options.to {
        Some(to) if to > end + TIME_SLACK => {
            notices.push(format!("the replay ends at {end:.3} s, so the export does too"));
            end
        }
        to => within(replay, "--to", to.unwrap_or(end))?,
    };
    if from >= to && options.from.or(options.to).is_some() {
        return Err(Error::Invalid(format!("there is nothing --from {from:.3} --to {to:.3}")));
    }
    Ok((from, to))
}

fn within(replay: &RangeInclusive<f64>, flag: &str, seconds: f64) -> Result<f64, Error> {
    let (start, end) = (*replay.start(), *replay.end());
    if (start - TIME_SLACK..=end + TIME_SLACK).contains(&seconds) {
        return Ok(seconds.max(start).min(end));
    }
    Err(Error::Invalid(format!(
        "{flag} {seconds} is outside the replay, which runs from {start:.3} to {end:.3} s"
    )))
}
