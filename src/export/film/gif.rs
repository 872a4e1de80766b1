//! A looping GIF with one palette throughout, so that no colour flickers.

use std::io::{self, BufWriter, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::palette::{Census, Palette};
use super::studio::Studio;
use crate::export::timeline::Timeline;
use crate::export::{Error, Job, Watcher};
use crate::files::new_file::NewFile;

/// Frames, spread over the film, from which the palette is chosen.
const SAMPLES: u64 = 8;
/// A GIF's clock ticks this many times a second.
const CLOCK_RATE: f64 = 100.0;

pub fn write(job: &Job, output: &NewFile, watcher: &mut Watcher) -> Result<(), Error> {
    let timeline = job.timeline;
    let mut studio = Studio::new(job)?;
    let palette = choose_palette(&mut studio, &timeline, watcher)?;
    let failed = |error| match error {
        EncodingError::Io(error) => output.failure(&error),
        other => output.failure(&io::Error::other(other)),
    };

    let [width, height] = studio.size().map(|side| side as u16);
    let file = BufWriter::new(&output.file);
    let mut encoder = Encoder::new(file, width, height, palette.colours().as_flattened()).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    // Rounding each start, and not each delay, keeps the error from adding up. Each frame shows the moment
    // at which it really appears, so motion is true at a rate that does not divide the clock's.
    let start = |frame: u64| (frame as f64 * CLOCK_RATE / timeline.fps).round();
    for frame in 0..timeline.frames {
        let buffer = palette.dither(&studio.shoot(start(frame) / CLOCK_RATE)?).into();
        let delay = (start(frame + 1) - start(frame)) as u16;
        encoder.write_frame(&Frame { width, height, delay, buffer, ..Frame::default() }).map_err(failed)?;
        watcher.reached(frame + 1)?;
    }
    Ok(encoder.into_inner().and_then(|mut file| Ok(file.flush()?)).map_err(failed)?)
}

fn choose_palette(studio: &mut Studio, timeline: &Timeline, watcher: &Watcher) -> Result<Palette, Error> {
    let samples = SAMPLES.min(timeline.frames);
    let mut census = Census::default();
    for sample in 0..samples {
        let frame = sample * (timeline.frames - 1) / (samples - 1).max(1);
        census.add(&studio.shoot(frame as f64 / timeline.fps)?);
        watcher.check()?;
    }
    Ok(Palette::new(&census))
}
