//! The exports that are drawn: MP4, GIF and PNG. Each frame is a pure function of the replay and its moment.

pub(crate) mod ffmpeg;
mod gif;
mod overlay;
mod palette;
mod renderer;
mod soundtrack;
mod spherical;

use std::io::{BufWriter, Write};

use image::RgbaImage;

pub(super) use gif::write as write_gif;

use super::timeline::Timeline;
use super::{Error, Format, Job, Monitor, system_fonts};
use crate::files::new_file::NewFile;
use crate::i18n::Language;
use crate::i18n::fonts::Fonts;
use crate::render::Quality;
use crate::replay::Replay;
use crate::scene::Camera;
use crate::viewer::edit::{Angle, Clip, Cue, Edit};
use crate::viewer::export::Projection;
use renderer::FilmRenderer;

/// The largest width or height of a still, in pixels. It allows A2 at 300 dpi.
pub(crate) const LONGEST_SIDE: u32 = 8192;
/// The same for a film. It allows cinema 4K in either orientation.
const LONGEST_FILM_SIDE: u32 = 4096;

/// How the frames look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// `None` shows what the player saw.
    pub camera: Option<Camera>,
    /// Width and height in pixels.
    pub size: Option<[u32; 2]>,
    /// Whether to show the clock and the dials, the stick's position among them.
    pub hud: bool,
    /// Whether to show the lab's forces and stress.
    pub lab: bool,
    pub projection: Projection,
    /// `None` is one clip.
    pub edit: Option<Edit>,
    /// The language of the HUD.
    pub language: Language,
    /// `None` means the highest quality on every adapter, since an export need not run in real time.
    pub quality: Option<Quality>,
}

/// What a film shows at each moment, and the fonts for its text.
pub(super) struct Script {
    /// It has at least one clip.
    edit: Edit,
    pub fonts: Fonts,
}

impl Picture {
    pub(super) fn fit_to(&mut self, format: Format, notices: &mut Vec<String>) -> Result<(), Error> {
        let invalid = |problem: &str| Err(Error::Invalid(problem.to_owned()));
        match &self.edit {
            Some(_) if !matches!(format, Format::Mp4 | Format::Gif) => {
                return invalid("an edit makes a film, so the output must end in .mp4 or .gif");
            }
            Some(edit) if edit.clips.is_empty() => return invalid("the edit has no [[shot]]"),
            _ => {}
        }
        // The language comes from the system, not from a flag.
        let is_asked_for = *self != Self { language: self.language, ..Self::default() };
        if is_asked_for && !matches!(format, Format::Mp4 | Format::Gif | Format::Png) {
            let flags = "--camera, --size, --hud, --lab, --projection and --quality";
            notices.push(format!("{flags} have no effect on a .{}", format.ending()));
        }
        if self.projection != Projection::Flat {
            if std::mem::take(&mut self.hud) {
                notices.push("a panorama has no corners for the dials, so --hud has no effect".to_owned());
            }
            if format == Format::Gif {
                notices.push("a GIF cannot be tagged as 360°, so players will show it flat".to_owned());
            }
        }
        let size = self.size_for(format);
        let longest =
            if matches!(format, Format::Mp4 | Format::Gif) { LONGEST_FILM_SIDE } else { LONGEST_SIDE };
        if size.iter().any(|side| !(1..=longest).contains(side)) {
            return invalid(&format!(
                "each side of --size must be from 1 to {longest} for a .{}",
                format.ending()
            ));
        }
        // Browsers need 4:2:0 chroma subsampling, which needs even sides. Two eyes need an even height.
        let even @ [width, height] = size.map(|side| side.next_multiple_of(2));
        if (format == Format::Mp4 || self.projection == Projection::Stereo) && even != size {
            notices.push(format!("the sides must be even, so the size is rounded up to {width}x{height}"));
            self.size = Some(even);
        }
        Ok(())
    }

    fn quality(&self) -> Quality {
        self.quality.unwrap_or(Quality::High)
    }

    fn size_for(&self, format: Format) -> [u32; 2] {
        self.size.unwrap_or(self.projection.usual_size(format))
    }
}

impl Script {
    pub(super) fn new(
        replay: &Replay,
        format: Format,
        picture: &Picture,
        timeline: &Timeline,
        notices: &mut Vec<String>,
    ) -> Self {
        let whole = || Edit {
            title: None,
            clips: vec![Clip::new([timeline.from, timeline.to], timeline.speed, None)],
        };
        let mut edit = picture.edit.clone().unwrap_or_else(whole);
        for clip in edit.clips.iter_mut().filter(|clip| clip.angle == Angle::Recorded) {
            clip.angle = picture.camera.map_or(Angle::Recorded, Angle::Camera);
        }
        let mut fonts = Fonts::default();
        if !matches!(format, Format::Csv | Format::Svg) {
            let town = replay.scenario().map(|scenario| scenario.town.name).unwrap_or_default();
            let missing = system_fonts::add_for(&mut fonts, &(edit.text() + &town));
            if !missing.is_empty() {
                notices.push(format!(
                    "no font on this system has {missing}; install one, such as Noto Sans CJK"
                ));
            }
        }
        Self { edit, fonts }
    }

    fn cue(&self, film_seconds: f64) -> Cue<'_> {
        self.edit.cue(film_seconds).expect("an edit with no clips has been refused")
    }
}

pub(super) fn write_mp4(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let (Timeline { frames, fps, .. }, picture) = (job.timeline, &job.options.picture);
    ffmpeg::find().ok_or(Error::NoEncoder)?;
    let mut renderer = FilmRenderer::new(job)?;
    let sound = soundtrack::write(job, output, monitor)?;
    let is_spherical = picture.projection != Projection::Flat;
    let room = is_spherical.then(|| spherical::room_for_index(frames, frames as f64 / fps));
    let video = ffmpeg::Video { size: renderer.size(), fps, quality: picture.quality(), index_room: room };
    let mut encoder = ffmpeg::Encoder::start(output.draft_path(), &sound, video)?;
    let mut drawn = renderer.render(0.0, monitor)?;
    for next in 1..frames {
        // ffmpeg takes one frame while the next is drawn.
        let mut added = Ok(());
        let following = rayon::in_place_scope(|scope| {
            scope.spawn(|_| added = encoder.add(&drawn));
            renderer.render(next as f64 / fps, monitor)
        });
        drawn = added.and(following)?;
        monitor.reached(next)?;
    }
    encoder.add(&drawn)?;
    monitor.reached(frames)?;
    encoder.finish()?;
    let tagged = room.map_or(Ok(()), |room| spherical::tag_video(&output.file, room, picture.projection));
    Ok(tagged.map_err(|error| output.failure(&error))?)
}

pub(super) fn write_png(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let picture = FilmRenderer::new(job)?.render(0.0, monitor)?;
    // The tags of a still have no word for stereo, and a viewer would wrap both eyes round one sphere.
    let xmp = (job.options.picture.projection == Projection::Mono)
        .then(|| spherical::xmp(picture.dimensions().into()));
    let mut file = BufWriter::new(&output.file);
    match encode_png(picture, xmp, &mut file).and_then(|()| Ok(file.flush()?)) {
        Err(png::EncodingError::IoError(error)) => Err(output.failure(&error).into()),
        result => result.map_err(Error::from).and_then(|()| monitor.reached(1)),
    }
}

/// Writes an opaque picture as a PNG file.
pub fn encode_png(
    picture: RgbaImage,
    xmp: Option<String>,
    file: impl Write,
) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    if let Some(xmp) = xmp {
        encoder.add_itxt_chunk("XML:com.adobe.xmp".to_owned(), xmp)?;
    }
    // In place, because a poster is hundreds of megabytes.
    let (mut bytes, mut channels) = (picture.into_raw(), [true, true, true, false].into_iter().cycle());
    bytes.retain(|_| channels.next() == Some(true));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()
}
