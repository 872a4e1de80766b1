//! The viewer's export page: what it sets, and the progress of the export that it starts.

use super::Viewer;
use super::edit::Edit;
use super::library::Origin;
use crate::files::Format;
use crate::i18n::Language;
use crate::replay::Replay;
use crate::scene::Camera;

/// The length of a clip, in seconds of the replay.
const CLIP: f64 = 10.0;

/// The part of the replay to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    FromHere,
    Clip,
    /// The editor's film.
    Film,
    Highlight,
}

/// How the world is mapped to a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Projection {
    #[default]
    Flat,
    /// Equirectangular.
    Mono,
    /// The same for each eye, with the left on top.
    Stereo,
}

impl Projection {
    pub const ALL: [Self; 3] = [Self::Flat, Self::Mono, Self::Stereo];

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        ["flat", "360", "360-stereo"][self as usize]
    }

    /// In pixels. A panoramic video is about as large as a phone can decode.
    pub fn usual_size(self, format: Format) -> [u32; 2] {
        let sizes = match format {
            Format::Gif => [[640, 360], [720, 360], [720, 720]],
            Format::Png => [[1920, 1080], [4096, 2048], [4096, 4096]],
            _ => [[1280, 720], [3840, 1920], [2880, 2880]],
        };
        sizes[self as usize]
    }
}

/// The export page's options. The camera, the speed and the position come from the viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportOptions {
    pub format: Format,
    /// In pixels.
    pub size: [u32; 2],
    pub part: Part,
    pub hud: bool,
    pub projection: Projection,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            format: Format::Mp4,
            size: [1920, 1080],
            part: Part::Whole,
            hud: false,
            projection: Projection::Flat,
        }
    }
}

impl ExportOptions {
    /// Changes the format, and resets the size to suit it: a large GIF would be huge.
    pub(crate) fn in_format(self, format: Format) -> Self {
        let is_full_hd = self.projection == Projection::Flat && format != Format::Gif;
        Self {
            format,
            size: if is_full_hd { Self::default().size } else { self.projection.usual_size(format) },
            ..self
        }
    }

    /// Whether the format is a video or a GIF.
    pub(crate) fn is_moving(&self) -> bool {
        matches!(self.format, Format::Mp4 | Format::Gif)
    }

    /// The sizes to offer, in pixels. The last two flat ones are for a phone, and for A2 paper at 300 dpi.
    pub(crate) fn sizes(&self) -> Vec<[u32; 2]> {
        let mut sizes = match self.projection {
            Projection::Flat => {
                vec![[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1920], [4961, 7016]]
            }
            Projection::Mono => vec![[720, 360], [1920, 960], [3840, 1920], [4096, 2048], [8192, 4096]],
            Projection::Stereo => vec![[720, 720], [1920, 1920], [2880, 2880], [4096, 4096], [8192, 8192]],
        };
        sizes.truncate(sizes.len() - usize::from(self.format != Format::Png));
        sizes
    }
}

/// Everything that an export needs. It does not borrow the viewer, which may close first.
pub struct ExportRequest {
    pub origin: Origin,
    pub replay: Replay,
    pub options: ExportOptions,
    /// `None` for the recorded view.
    pub camera: Option<Camera>,
    /// The viewer's position, in seconds of the replay.
    pub position: f64,
    pub speed: f64,
    pub language: Language,
    /// Whether the lab is open.
    pub lab: bool,
    /// For a film or a highlight.
    pub edit: Option<Edit>,
}

impl ExportRequest {
    pub fn new(viewer: &Viewer, options: ExportOptions, language: Language, edit: Option<Edit>) -> Self {
        Self {
            origin: viewer.origin().clone(),
            replay: viewer.replay().clone(),
            options,
            camera: viewer.chosen_camera(),
            position: viewer.transport().position(),
            speed: viewer.transport().speed(),
            language,
            lab: viewer.is_in_lab(),
            edit,
        }
    }

    /// The start and the end, in seconds of the replay. `None` is the replay's own start or end.
    pub(crate) fn span(&self) -> (Option<f64>, Option<f64>) {
        match self.options.part {
            Part::Whole | Part::Film | Part::Highlight => (None, None),
            Part::FromHere => (Some(self.position), None),
            Part::Clip => (Some(self.position), Some(self.replay.end().min(self.position + CLIP))),
        }
    }
}

#[derive(Default)]
pub struct ExportProgress {
    /// Frames, or a table's rows.
    done: u64,
    total: u64,
    /// The count at the first report, and the seconds since then. Start-up time would distort the rate.
    timing: Option<(u64, f64)>,
}

impl ExportProgress {
    pub fn report(&mut self, done: u64, total: u64) {
        (self.done, self.total) = (done, total);
        self.timing.get_or_insert((done, 0.0));
    }

    pub fn advance(&mut self, elapsed: f64) {
        if let Some((_, seconds)) = &mut self.timing {
            *seconds += elapsed;
        }
    }

    /// From 0 to 1.
    pub(crate) fn share_done(&self) -> f64 {
        self.done as f64 / self.total.max(1) as f64
    }

    /// `None` until the rate is known.
    pub(crate) fn seconds_left(&self) -> Option<f64> {
        let (first, seconds) = self.timing.filter(|&(first, _)| self.done > first)?;
        Some(seconds * self.total.saturating_sub(self.done) as f64 / (self.done - first) as f64)
    }
}
