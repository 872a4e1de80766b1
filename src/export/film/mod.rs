//! The exports that are drawn: MP4, GIF and PNG. Each frame is a pure function of the replay and its moment.

pub(crate) mod ffmpeg;
mod gif;
mod hud;
mod palette;
mod renderer;
mod soundtrack;

use std::io::Write;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, RgbaImage};

pub(super) use gif::write as write_gif;

use super::{Error, Format, Job, Monitor};
use crate::files::new_file::NewFile;
use crate::i18n::Language;
use crate::render::Quality;
use crate::scene::Camera;
use renderer::FilmRenderer;

/// The largest width or height, in pixels. It allows cinema 4K in either orientation.
pub(crate) const LONGEST_SIDE: u32 = 4096;

/// How the frames look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// `None` shows what the player saw.
    pub camera: Option<Camera>,
    /// Width and height in pixels.
    pub size: Option<[u32; 2]>,
    /// Whether to show the clock and the dials, the stick's position among them.
    pub hud: bool,
    /// The language of the HUD.
    pub language: Language,
    /// `None` means the highest quality on every adapter, since an export need not run in real time.
    pub quality: Option<Quality>,
}

impl Picture {
    pub(super) fn fit_to(&mut self, format: Format, notices: &mut Vec<String>) -> Result<(), Error> {
        // The language comes from the system, not from a flag.
        let is_asked_for = *self != Self { language: self.language, ..Self::default() };
        if is_asked_for && !matches!(format, Format::Mp4 | Format::Gif | Format::Png) {
            let ending = format.ending();
            notices.push(format!("--camera, --size, --hud and --quality have no effect on a .{ending}"));
        }
        let size = self.size_for(format);
        if size.iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
            return Err(Error::Invalid(format!("each side of --size must be from 1 to {LONGEST_SIDE}")));
        }
        // Browsers need 4:2:0 chroma subsampling, which needs even sides.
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

pub(super) fn write_mp4(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let timeline = job.timeline;
    let size = job.options.picture.size_for(Format::Mp4);
    ffmpeg::find().ok_or(Error::NoEncoder)?;
    let mut renderer = FilmRenderer::new(job)?;
    let sound = soundtrack::write(job, output, monitor)?;
    let mut encoder = ffmpeg::Encoder::start(output.draft_path(), &sound, size, timeline.fps)?;
    for frame in 0..timeline.frames {
        encoder.add(&renderer.render(frame as f64 / timeline.fps)?)?;
        monitor.reached(frame + 1)?;
    }
    encoder.finish()
}

pub(super) fn write_png(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let bytes = png(FilmRenderer::new(job)?.render(0.0)?)?;
    (&output.file).write_all(&bytes).map_err(|error| output.failure(&error))?;
    monitor.reached(1)
}

/// An opaque picture as the bytes of a PNG file.
pub(super) fn png(picture: RgbaImage) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let opaque = DynamicImage::from(picture).into_rgb8();
    opaque.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(bytes)
}
