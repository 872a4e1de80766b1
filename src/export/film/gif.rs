//! A looping GIF with one palette throughout, so that no colour flickers.

use std::io::{self, BufWriter, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::palette::{Histogram, Palette};
use super::renderer::FilmRenderer;
use crate::export::timeline::Timeline;
use crate::export::{Error, Job, Monitor};
use crate::files::new_file::NewFile;

/// The number of frames, spread over the film, from which the palette is chosen.
const SAMPLES: u64 = 8;
/// A GIF's clock ticks this many times a second.
const CLOCK_RATE: f64 = 100.0;

pub fn write(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let timeline = job.timeline;
    let mut renderer = FilmRenderer::new(job)?;
    let palette = choose_palette(&mut renderer, &timeline, monitor)?;
    let failed = |error| match error {
        EncodingError::Io(error) => output.failure(&error),
        other => output.failure(&io::Error::other(other)),
    };

    let [width, height] = renderer.size().map(|side| side as u16);
    let file = BufWriter::new(&output.file);
    let mut encoder = Encoder::new(file, width, height, palette.colours().as_flattened()).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    // Rounding each start time, not each delay, keeps the error from accumulating. Each frame shows the moment at
    // which it really appears, so motion is correct at any frame rate.
    let start = |frame: u64| (frame as f64 * CLOCK_RATE / timeline.fps).round();
    for frame in 0..timeline.frames {
        let buffer = palette.dither(&renderer.render(start(frame) / CLOCK_RATE, monitor)?).into();
        let delay = (start(frame + 1) - start(frame)) as u16;
        encoder.write_frame(&Frame { width, height, delay, buffer, ..Frame::default() }).map_err(failed)?;
        monitor.reached(frame + 1)?;
    }
    Ok(encoder.into_inner().and_then(|mut file| Ok(file.flush()?)).map_err(failed)?)
}

fn choose_palette(
    renderer: &mut FilmRenderer,
    timeline: &Timeline,
    monitor: &Monitor,
) -> Result<Palette, Error> {
    let samples = SAMPLES.min(timeline.frames);
    let mut histogram = Histogram::default();
    for sample in 0..samples {
        let frame = sample * (timeline.frames - 1) / (samples - 1).max(1);
        histogram.add(&renderer.render(frame as f64 / timeline.fps, monitor)?);
        monitor.check()?;
    }
    Ok(Palette::new(&histogram))
}
