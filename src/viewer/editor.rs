//! The state of the viewer's film editor: the edit, the point that has been marked, and the preview.

use super::edit::{Angle, Clip, Cue, Edit, MAX_CLIPS, Title};
use super::transport::SPEEDS;
use crate::replay::Replay;
use crate::scene::{Camera, FreeCamera};

/// The shortest clip, and one step of an in or out point, in seconds of the run.
const STEP: f64 = 0.1;

/// The parts of a clip that the menu steps through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipField {
    From,
    To,
    Camera,
    Speed,
    Caption,
}

#[derive(Default)]
pub struct Editor {
    pub edit: Edit,
    /// Why the edit's file cannot be read. Nothing may then be changed, or the file would be overwritten.
    pub problem: Option<String>,
    /// The in point of a clip whose out point has not been marked yet, in seconds of the run.
    pub marked: Option<f64>,
    /// The second of the film that is shown in place of the replay.
    pub(super) shown: Option<f64>,
    pub(super) is_previewing: bool,
}

impl Editor {
    pub fn cue(&self) -> Option<Cue<'_>> {
        self.edit.cue(self.shown?)
    }

    /// While the film plays, the share of it that has been shown.
    pub fn preview(&self) -> Option<f64> {
        self.shown.filter(|_| self.is_previewing).map(|seconds| seconds / self.edit.seconds())
    }

    pub(crate) fn start_preview(&mut self) {
        (self.shown, self.is_previewing) = (Some(0.0), true);
    }

    /// Adds a clip between two times, in either order. Returns false if it is too short, or one too many.
    pub(crate) fn add(
        &mut self,
        times: [f64; 2],
        speed: f64,
        camera: Option<Camera>,
        replay: &Replay,
    ) -> bool {
        let [one, other] = times.map(|time| tidy(time, replay));
        let is_possible = (one - other).abs() > STEP / 2.0 && self.edit.clips.len() < MAX_CLIPS;
        self.edit
            .clips
            .extend(is_possible.then(|| Clip::new([one.min(other), one.max(other)], speed, camera)));
        is_possible
    }

    /// An empty text removes the title.
    pub(crate) fn set_title(&mut self, text: String) {
        let seconds = self.edit.title.as_ref().map_or(Title::USUAL_SECONDS, |title| title.seconds);
        self.edit.title = (!text.is_empty()).then_some(Title { text, seconds });
    }

    /// Steps a clip's time, camera or speed. A free camera starts at `placing`.
    pub(crate) fn step(
        &mut self,
        index: usize,
        field: ClipField,
        by: isize,
        replay: &Replay,
        placing: FreeCamera,
    ) {
        let Some(clip) = self.edit.clips.get_mut(index) else { return };
        let moved = |time: f64| tidy(time + STEP * by as f64, replay);
        match field {
            ClipField::From if moved(clip.from) < clip.to => clip.from = moved(clip.from),
            ClipField::To if moved(clip.to) > clip.from => clip.to = moved(clip.to),
            ClipField::Speed => clip.speed = crate::settings::notch(&SPEEDS, clip.speed, by),
            ClipField::Camera => {
                let free =
                    if let Angle::Free(_) = clip.angle { clip.angle } else { Angle::Free([placing; 2]) };
                let angles = [&[Angle::Recorded][..], &Camera::ALL.map(Angle::Camera), &[free]].concat();
                let now = angles.iter().position(|&angle| angle == clip.angle).unwrap_or(0);
                clip.angle = angles[(now as isize + by).rem_euclid(angles.len() as isize) as usize];
            }
            _ => {}
        }
    }

    /// Places the free camera at a clip's start (0) or end (1). A camera that stood still goes on standing still.
    pub(crate) fn place(&mut self, index: usize, end: usize, camera: FreeCamera) {
        let Some(clip) = self.edit.clips.get_mut(index) else { return };
        match &mut clip.angle {
            Angle::Free(placings) if end == 1 || placings[0] != placings[1] => placings[end] = camera,
            angle => *angle = Angle::Free([camera; 2]),
        }
    }
}

/// Rounds a time to a hundredth of a second, within the replay.
fn tidy(time: f64, replay: &Replay) -> f64 {
    ((time * 100.0).round() / 100.0).min(replay.end()).max(replay.start())
}
