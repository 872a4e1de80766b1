//! The state of the replay screen: the position in a replay, the camera and the lab.
//!
//! A [`Viewer`] has no clock. It is given each frame's duration and buttons, and holds the frame to show.

pub mod edit;
mod editor;
pub mod export;
mod ghost;
pub mod library;
mod transport;

use glam::DVec2;

pub use editor::{ClipField, Editor};
pub use ghost::Ghost;
pub use transport::Transport;

use crate::game::ScoreSheet;
use crate::input::{Motors, Rumble, ViewerAction};
use crate::lab::History;
use crate::present::{self, Presentation, Shot, Viewpoint};
use crate::replay::{self, Frame, Mark, Replay};
use crate::run::Run;
use crate::scene::Camera;
use crate::sim::{Control, Event, IllConditioned, Outcome, Rig, Scenario};
use crate::snapshot::Snapshot;
use library::Origin;

/// A seek forward by no more than this is a step, whose contacts flash in the lab, s.
const LONGEST_STEP: f64 = 0.5;
/// Seconds of playback without input before the timeline fades, and the duration of the fade.
const BAR_LINGERS: f64 = 5.0;
const BAR_FADE: f64 = 0.4;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Replay(#[from] replay::Error),
    #[error(transparent)]
    Unbuildable(#[from] IllConditioned),
}

/// The state of the open lab.
struct Study {
    rig: Rig,
    /// The camera to go back to when the lab closes.
    camera_before: Option<Camera>,
}

pub struct Viewer {
    origin: Origin,
    replay: Replay,
    /// `None` if this release cannot read the scenario. The replay still plays.
    scenario: Option<Scenario>,
    /// The replay also plays if its score sheet cannot be read.
    sheet: Result<Option<ScoreSheet>, replay::Error>,
    transport: Transport,
    frame: Frame,
    /// `None` for the view that was recorded.
    chosen: Option<Viewpoint>,
    study: Option<Study>,
    /// Updated only while the lab is open.
    history: History,
    rumble: Rumble,
    /// The events that the last frame played through, each with its time.
    events: Vec<(f64, Event)>,
    /// Whether this frame was reached by playing, and not by a seek or a pause.
    is_playing: bool,
    /// Seconds of undisturbed playing.
    idle: f64,
    bar_presence: f64,
    pub editor: Editor,
}

impl Viewer {
    pub fn new(origin: Origin, replay: Replay) -> Result<Self, replay::Error> {
        let frame = replay.frame_at(replay.start())?;
        Ok(Self {
            transport: Transport::new(replay.start(), replay.end()),
            history: History::since(&frame.snapshot),
            scenario: replay.scenario().ok(),
            sheet: replay.score_sheet(),
            origin,
            replay,
            frame,
            chosen: None,
            study: None,
            rumble: Rumble::default(),
            events: Vec::new(),
            is_playing: false,
            idle: 0.0,
            bar_presence: 1.0,
            editor: Editor::default(),
        })
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        self.scenario.as_ref()
    }

    /// `None` for a run that had no judge.
    pub fn score_sheet(&self) -> Option<Result<&ScoreSheet, &replay::Error>> {
        self.sheet.as_ref().map(Option::as_ref).transpose()
    }

    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    pub fn shown(&self) -> &Snapshot {
        &self.frame.snapshot
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn is_in_lab(&self) -> bool {
        self.study.is_some()
    }

    /// The opacity of the timeline and its buttons, 0 to 1. They fade out while the replay plays.
    pub fn bar_presence(&self) -> f64 {
        if self.editor.is_previewing { 0.0 } else { self.bar_presence }
    }

    /// Shows the timeline again.
    pub(crate) fn show_bar(&mut self) {
        self.idle = 0.0;
    }

    /// The marks that have been passed, the latest last.
    pub(crate) fn marks_passed(&self) -> impl Iterator<Item = &Mark> {
        self.replay.marks().iter().take_while(|mark| mark.seconds <= self.transport.position())
    }

    /// How the run ended, once that has been passed.
    pub fn ending(&self) -> Option<Outcome> {
        let (seconds, outcome) = self.replay.ending()?;
        (seconds <= self.transport.position()).then_some(outcome)
    }

    /// The gamepad rumbles during playback, but not during a seek.
    pub fn motors(&self) -> Motors {
        if self.is_playing { self.rumble.motors(self.shown()) } else { Motors::default() }
    }

    /// The events since the previous frame. `None` if this frame was reached by a seek, a step or a pause.
    pub(crate) fn events_played(&self) -> Option<&[(f64, Event)]> {
        self.is_playing.then_some(&self.events)
    }

    /// Restores the run at the current position, so that the player can take it over.
    pub(crate) fn resume(&self) -> Result<Run, replay::Error> {
        self.replay.resume_at(self.transport.position())
    }

    /// Ignores the actions that leave the viewer, which the caller handles.
    pub fn act(&mut self, action: ViewerAction) -> Result<(), Error> {
        self.show_bar();
        let marks = self.replay.marks().iter().map(|mark| mark.seconds);
        match action {
            ViewerAction::PlayOrPause => self.transport.play_or_pause(),
            ViewerAction::StepBack => self.transport.step(-1.0),
            ViewerAction::StepForward => self.transport.step(1.0),
            ViewerAction::PreviousMark => self.transport.skip_back(marks),
            ViewerAction::NextMark => self.transport.skip_forward(marks),
            ViewerAction::Slower => self.transport.shift_speed(-1),
            ViewerAction::Faster => self.transport.shift_speed(1),
            ViewerAction::ToggleLoop => self.transport.toggle_loop(),
            ViewerAction::NextCamera => self.next_camera(),
            ViewerAction::ToggleLab => self.toggle_lab()?,
            ViewerAction::TakeOver | ViewerAction::MarkShot | ViewerAction::Export | ViewerAction::Menu => {}
        }
        Ok(())
    }

    pub fn seek(&mut self, seconds: f64) {
        self.show_bar();
        self.transport.seek(seconds);
    }

    /// Lets `elapsed` seconds pass. `scrub` is the stick, right from −1 to 1, and `turn` is (right, up), rad.
    ///
    /// If the file turns out to be damaged, the viewer pauses on the last frame that it could read.
    pub fn advance(&mut self, elapsed: f64, scrub: f64, turn: DVec2) -> Result<(), replay::Error> {
        let before = self.time();
        self.is_playing = if self.editor.is_previewing {
            let clip = |editor: &Editor| editor.cue().map(|cue| cue.clip);
            let earlier = clip(&self.editor);
            self.editor.shown = self.editor.shown.map(|seconds| seconds + elapsed);
            // A cut is a seek.
            clip(&self.editor) == earlier
        } else {
            self.transport.advance(elapsed, scrub)
        };
        self.idle = if self.is_playing { self.idle + elapsed } else { 0.0 };
        let bar_is_wanted = self.idle < BAR_LINGERS || self.is_in_lab();
        let change = if bar_is_wanted { elapsed } else { -elapsed } / BAR_FADE;
        self.bar_presence = (self.bar_presence + change).clamp(0.0, 1.0);
        if !self.editor.is_previewing {
            self.turn(turn);
        }
        let read = self.read_frame().and_then(|()| self.read_events(before, elapsed));
        if read.is_err() {
            self.transport.pause();
            self.transport.seek(self.shown().time);
        }
        read
    }

    /// Shows a second of the editor's film, or with `None` the replay again. It ends any preview.
    pub(crate) fn show_film_at(&mut self, film_seconds: Option<f64>) -> Result<(), replay::Error> {
        let before = self.time();
        (self.editor.shown, self.editor.is_previewing) = (film_seconds, false);
        if self.time() == before { Ok(()) } else { self.read_frame() }
    }

    /// The second of the run that is to be shown.
    fn time(&self) -> f64 {
        self.editor.cue().map_or(self.transport.position(), |cue| cue.time.max(self.replay.start()))
    }

    /// The current frame, without the street.
    pub fn presentation(&self) -> Presentation<'_> {
        let study = self
            .study
            .as_ref()
            .map(|study| present::Study::of_replay(&study.rig, self.shown(), &self.history));
        let venue = self.scenario().map(Scenario::venue).unwrap_or_default();
        let control = self.scenario().map_or(Control::Auto, |scenario| scenario.control);
        Presentation {
            study,
            recorded_wearer: present::recorded_wearer(&self.frame, control),
            shot: self.shot(),
            ..Presentation::new(self.replay.dimensions(), self.shown(), venue)
        }
    }

    /// The camera that the user has chosen, or `None` for the recorded view.
    pub fn chosen_camera(&self) -> Option<Camera> {
        self.chosen.map(|chosen| chosen.camera)
    }

    /// The camera in use, and how far it is turned.
    pub fn viewpoint(&self) -> Viewpoint {
        self.chosen.unwrap_or_else(|| Viewpoint::recorded(&self.frame.gaze))
    }

    fn shot(&self) -> Shot {
        // Damage later in the file is reported when playback reaches it.
        let shot = match self.editor.cue() {
            Some(cue) => cue.shot(&self.replay, &self.frame),
            None => Shot::of_replay(&self.replay, &self.frame, self.chosen),
        };
        shot.unwrap_or_else(|_| self.viewpoint().shot())
    }

    pub(crate) fn switch_to(&mut self, camera: Option<Camera>) {
        self.chosen = camera.map(Viewpoint::new);
    }

    /// Turning takes control of the camera, starting from the recorded view.
    fn turn(&mut self, by: DVec2) {
        if by != DVec2::ZERO {
            self.chosen.insert(self.viewpoint()).turn(by);
        }
    }

    /// Each camera in turn, and then the recorded view again. The first press skips the one that was
    /// recorded, so that the picture always changes.
    fn next_camera(&mut self) {
        let recorded = Viewpoint::recorded(&self.frame.gaze).camera;
        self.switch_to(match self.chosen_camera() {
            Some(camera) if camera == recorded => None,
            chosen => Some(chosen.unwrap_or(recorded).next()),
        });
    }

    fn read_frame(&mut self) -> Result<(), replay::Error> {
        let (start, now) = (self.replay.start(), self.time());
        self.frame = self.replay.frame_at(now)?;
        if self.is_in_lab() {
            self.history
                .move_to(start, now, |time| self.replay.frame_at(time).map(|frame| frame.snapshot))?;
        }
        Ok(())
    }

    /// Reads the events since the position was `before`, for the rumble, the sound and the lab.
    fn read_events(&mut self, before: f64, elapsed: f64) -> Result<(), replay::Error> {
        let now = self.time();
        self.rumble.fade(if self.is_playing { elapsed } else { f64::INFINITY });
        self.events.clear();
        if now <= before || !self.is_playing && now - before > LONGEST_STEP {
            return Ok(());
        }
        for (time, event) in self.replay.events_between(before, now)? {
            self.history.note(&event, time);
            if self.is_playing {
                self.rumble.feel(&event);
                self.events.push((time, event));
            }
        }
        Ok(())
    }

    fn toggle_lab(&mut self) -> Result<(), Error> {
        if let Some(study) = self.study.take() {
            self.switch_to(study.camera_before);
        } else {
            self.study =
                Some(Study { rig: Rig::new(&self.replay.scenario()?)?, camera_before: self.chosen_camera() });
            self.switch_to(Some(Camera::Orbit));
        }
        Ok(())
    }
}
