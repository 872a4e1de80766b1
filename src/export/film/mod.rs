//! The exports that are drawn: MP4, GIF and PNG. Each frame is a pure function of the replay and its moment.

pub mod ffmpeg;
mod gif;
mod hud;
mod palette;
mod soundtrack;
mod studio;

use std::io::Write;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, RgbaImage};

pub(super) use gif::write as write_gif;

use super::{Error, Format, Job, Watcher};
use crate::files::new_file::NewFile;
use crate::i18n::Language;
use crate::render::Quality;
use crate::scene::Camera;
use studio::Studio;

/// In pixels. It holds cinema 4K, either way up.
pub const LONGEST_SIDE: u32 = 4096;

/// How the frames look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// `None` shows what the player saw.
    pub camera: Option<Camera>,
    /// Width and height in pixels.
    pub size: Option<[u32; 2]>,
    /// Whether to show the clock and the dials, the stick's position among them.
    pub hud: bool,
    /// Of the dials' names.
    pub language: Language,
    /// `None` is the highest on every adapter, since a film can wait for its frames.
    pub quality: Option<Quality>,
}

impl Picture {
    pub(super) fn fit_to(&mut self, format: Format, notices: &mut Vec<String>) -> Result<(), Error> {
        // The language is the system's, and not something that was asked for.
        let is_asked_for = *self != Self { language: self.language, ..Self::default() };
        if is_asked_for && !matches!(format, Format::Mp4 | Format::Gif | Format::Png) {
            let ending = format.ending();
            notices.push(format!("--camera, --size, --hud and --quality have no effect on a .{ending}"));
        }
        let size = self.size_for(format);
        if size.iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
            return Err(Error::Invalid(format!("each side of --size must be from 1 to {LONGEST_SIDE}")));
        }
        // The video that browsers play has one colour to each two by two pixels.
        let even @ [width, height] = size.map(|side| side.next_multiple_of(2));
        if format == Format::Mp4 && even != size {
            notices
                .push(format!("a video's sides must be even, so its size is rounded up to {width}x{height}"));
            self.size = Some(even);
        }
        Ok(())
    }

    fn size_for(&self, format: Format) -> [u32; 2] {
        self.size.unwrap_or(match format {
            Format::Gif => [640, 360],
            Format::Png => [1920, 1080],
            _ => [1280, 720],
        })
    }
}

pub(super) fn write_mp4(job: &Job, output: &NewFile, watcher: &mut Watcher) -> Result<(), Error> {
    let timeline = job.timeline;
    let size = job.options.picture.size_for(Format::Mp4);
    ffmpeg::find().ok_or(Error::NoEncoder)?;
    let mut studio = Studio::new(job)?;
    let sound = soundtrack::write(job, output, watcher)?;
    let mut encoder = ffmpeg::Encoder::start(output.draft_path(), &sound, size, timeline.fps)?;
    for frame in 0..timeline.frames {
        encoder.add(&studio.shoot(frame as f64 / timeline.fps)?)?;
        watcher.reached(frame + 1)?;
    }
    encoder.finish()
}

pub(super) fn write_png(job: &Job, output: &NewFile, watcher: &mut Watcher) -> Result<(), Error> {
    let bytes = png(Studio::new(job)?.shoot(0.0)?)?;
    (&output.file).write_all(&bytes).map_err(|error| output.failure(&error))?;
    watcher.reached(1)
}

/// An opaque picture as the bytes of a PNG file.
pub(super) fn png(picture: RgbaImage) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let opaque = DynamicImage::from(picture).into_rgb8();
    opaque.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(bytes)
}
