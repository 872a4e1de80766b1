//! The viewer's export page: what it sets, and the progress of the export that it starts.

use super::Viewer;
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
}

/// The export page's options. The camera, the speed and the position come from the viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportOptions {
    pub format: Format,
    /// In pixels.
    pub size: [u32; 2],
    pub part: Part,
    pub hud: bool,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { format: Format::Mp4, size: [1920, 1080], part: Part::Whole, hud: false }
    }
}

impl ExportOptions {
    /// Changes the format, and resets the size to suit it: a large GIF would be huge.
    pub(crate) fn in_format(self, format: Format) -> Self {
        Self { format, size: if format == Format::Gif { [640, 360] } else { Self::default().size }, ..self }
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
}

impl ExportRequest {
    pub fn new(viewer: &Viewer, options: ExportOptions, language: Language) -> Self {
        Self {
            origin: viewer.origin().clone(),
            replay: viewer.replay().clone(),
            options,
            camera: viewer.chosen_camera(),
            position: viewer.transport().position(),
            speed: viewer.transport().speed(),
            language,
        }
    }

    /// The start and the end, in seconds of the replay. `None` is the replay's own start or end.
    pub(crate) fn span(&self) -> (Option<f64>, Option<f64>) {
        match self.options.part {
            Part::Whole => (None, None),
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
