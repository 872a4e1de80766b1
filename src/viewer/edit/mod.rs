//! An edit: the clips of a replay that make a film, with its title and captions. Its file calls a clip a `shot`.

mod file;
mod highlight;

pub use highlight::Topic;

use crate::present::{Shot, Viewpoint};
use crate::replay::{self, Frame, Replay};
use crate::scene::noise::smoothstep;
use crate::scene::{Camera, FreeCamera};

/// In characters.
pub(crate) const LONGEST_TITLE: usize = 80;
pub(crate) const LONGEST_CAPTION: usize = 200;
pub(crate) const MAX_CLIPS: usize = 1000;
/// The title fades out over this many seconds.
const TITLE_FADE: f64 = 0.4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    pub title: Option<Title>,
    pub clips: Vec<Clip>,
}

/// It lies over the moments that lead up to the first clip.
#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub text: String,
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// In seconds of the run.
    pub from: f64,
    pub to: f64,
    /// Seconds of the run in a second of the film.
    pub speed: f64,
    pub angle: Angle,
    /// Empty for none.
    pub caption: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Angle {
    /// Wherever the player looked.
    Recorded,
    Camera(Camera),
    /// A glide from one placing to the other.
    Free([FreeCamera; 2]),
}

/// What one instant of a film shows.
#[derive(Clone, Copy, Debug)]
pub struct Cue<'a> {
    /// An index into [`Edit::clips`].
    pub clip: usize,
    /// In seconds of the run.
    pub time: f64,
    angle: Angle,
    /// Through the clip, from 0 to 1.
    progress: f32,
    /// With its opacity.
    pub title: Option<(&'a str, f32)>,
    pub caption: &'a str,
}

impl Title {
    pub const USUAL_SECONDS: f64 = 3.0;
}

impl Clip {
    pub fn new([from, to]: [f64; 2], speed: f64, camera: Option<Camera>) -> Self {
        Self { from, to, speed, angle: camera.map_or(Angle::Recorded, Angle::Camera), caption: String::new() }
    }

    /// Its length in the film.
    pub fn seconds(&self) -> f64 {
        (self.to - self.from) / self.speed
    }
}

impl Edit {
    /// The length of the film.
    pub fn seconds(&self) -> f64 {
        self.start_of(self.clips.len())
    }

    /// The second of the film at which a clip begins.
    pub fn start_of(&self, clip: usize) -> f64 {
        let title = self.title.as_ref().map_or(0.0, |title| title.seconds);
        self.clips.iter().take(clip).fold(title, |sum, clip| sum + clip.seconds())
    }

    /// The title and the captions, one after another.
    pub fn text(&self) -> String {
        let captions = self.clips.iter().map(|clip| clip.caption.as_str());
        self.title.iter().map(|title| title.text.as_str()).chain(captions).collect()
    }

    /// `None` if there are no clips.
    pub fn cue(&self, film_seconds: f64) -> Option<Cue<'_>> {
        // A frame that is due exactly at a cut belongs to the later clip, whatever the rounding.
        let mut end = self.start_of(0) - 1e-9;
        let found = self.clips.iter().position(|clip| {
            end += clip.seconds();
            film_seconds < end
        });
        let cue = self.cue_in(found.or(self.clips.len().checked_sub(1))?, film_seconds);
        Some(Cue { time: cue.time.min(self.clips[cue.clip].to), ..cue })
    }

    /// What one clip would show at this second of the film, if it ran on beyond its ends.
    pub fn cue_in(&self, index: usize, film_seconds: f64) -> Cue<'_> {
        let (clip, elapsed) = (&self.clips[index], film_seconds - self.start_of(index));
        let title = self.title.as_ref().filter(|title| film_seconds < title.seconds - 1e-9);
        let opacity =
            |title: &Title| ((title.seconds - film_seconds) / TITLE_FADE.min(title.seconds / 2.0)).min(1.0);
        Cue {
            clip: index,
            time: clip.from + elapsed * clip.speed,
            angle: clip.angle,
            progress: (elapsed / clip.seconds().max(1e-9)).clamp(0.0, 1.0) as f32,
            title: title.map(|title| (title.text.as_str(), opacity(title) as f32)),
            caption: if title.is_some() { "" } else { &clip.caption },
        }
    }
}

impl Cue<'_> {
    /// `frame` is the replay's frame at [`Self::time`].
    pub fn shot(&self, replay: &Replay, frame: &Frame) -> Result<Shot, replay::Error> {
        match self.angle {
            Angle::Recorded => Shot::of_replay(replay, frame, None),
            Angle::Camera(camera) => Shot::of_replay(replay, frame, Some(Viewpoint::new(camera))),
            Angle::Free([start, end]) => {
                Ok(Shot::Free(start.toward(&end, smoothstep(0.0, 1.0, self.progress))))
            }
        }
    }
}
