//! What the app's state looks, sounds and feels like: the inputs to the frame builder, the UI and the audio.

use super::{App, LiveRun, Screen};
use crate::audio::AudioScene;
use crate::game::Judge;
use crate::game::scores::Standing;
use crate::input::Motors;
use crate::lab::Lab;
use crate::present::{Framing, Presentation, Shot, Study};
use crate::replay::Gaze;
use crate::run::Run;
use crate::scene::noise::smoothstep;
use crate::scene::{Camera, FieldOfView, FreeCamera, Look, View};
use crate::sim::{Mode, Scenario};
use crate::snapshot::{Dimensions, Snapshot, StreetSnapshot};
use crate::ui::UiState;
use crate::ui::game_view::{Attendance, Game};
use crate::ui::menu::{Item, Page};
use crate::ui::options::{Category, Setting};
use crate::viewer::library::FileKind;
use crate::viewer::{Ghost, Viewer};

/// A deserted kiosk alternates between the bearer and the street, showing each for this many seconds.
const DEMONSTRATION_SHOT: f64 = 24.0;
/// Behind a menu, the kantō is this far right of the centre, as a share of the half width.
const MENU_SHIFT: f32 = 0.36;
/// The share of the picture's height that the viewer's timeline covers. The picture is raised to clear it.
const TIMELINE_SHARE: f32 = 0.17;

/// The source of the kantō on the screen.
enum Subject<'a> {
    Live(&'a LiveRun),
    Replay(&'a Viewer),
}

impl Screen {
    fn subject(&self) -> Subject<'_> {
        match self {
            Self::Title(demonstration) | Self::Arrival { demonstration, .. } => Subject::Live(demonstration),
            Self::Play(play) => Subject::Live(&play.attempt.live),
            Self::Replay(viewer) => Subject::Replay(viewer),
        }
    }

    /// `None` for a replay whose scenario cannot be read.
    pub(super) fn scenario(&self) -> Option<&Scenario> {
        match self.subject() {
            Subject::Live(live) => Some(live.run().scenario()),
            Subject::Replay(viewer) => viewer.scenario(),
        }
    }
}

impl App {
    /// The kantō on the screen.
    pub fn subject(&self) -> (&Dimensions, &Snapshot) {
        match self.screen.subject() {
            Subject::Live(live) => (live.run().dimensions(), live.shown()),
            Subject::Replay(viewer) => (viewer.replay().dimensions(), viewer.shown()),
        }
    }

    /// The scenario of the kantō on the screen. `None` for a replay whose scenario cannot be read.
    pub fn scenario(&self) -> Option<&Scenario> {
        self.screen.scenario()
    }

    pub fn camera(&self) -> Camera {
        match &self.screen {
            Screen::Title(_) | Screen::Arrival { .. } => Camera::Audience,
            Screen::Play(_) => self.viewpoint.camera,
            Screen::Replay(viewer) => viewer.viewpoint().camera,
        }
    }

    /// The other poles.
    pub fn street(&self) -> &StreetSnapshot {
        self.street.snapshot()
    }

    /// Simulates only this share of a scenario's other poles, starting with the nearest.
    pub fn thin_street(&mut self, share: f64) {
        self.street_share = share;
    }

    pub(super) fn follow_street(&mut self, elapsed: f64) {
        let time = self.subject().1.time;
        match self.screen.scenario() {
            Some(scenario) => self.street.follow(scenario, self.street_share, time, elapsed),
            None => self.street = Default::default(),
        }
    }

    /// The input to the frame builder.
    pub fn presentation(&self) -> Presentation<'_> {
        let picture = &self.settings.picture;
        let subject = match self.screen.subject() {
            Subject::Live(live) => self.live_presentation(live),
            Subject::Replay(viewer) => viewer.presentation(),
        };
        let bar_presence = self.viewer().map_or(0.0, |viewer| viewer.bar_presence() as f32);
        let has_menu = self.menu().is_some() || self.is_arriving();
        let framing = Framing {
            field_of_view: picture.field_of_view as f32,
            shift: if has_menu { MENU_SHIFT } else { 0.0 },
            raise: if has_menu { 0.0 } else { TIMELINE_SHARE * smoothstep(0.0, 1.0, bar_presence) },
        };
        let (shot, framing) =
            self.photo_shot().map_or((subject.shot, framing), |shot| (shot, Framing::default()));
        Presentation {
            // The lab's rows of poles stand where the street's poles do.
            street: self.lab().is_none().then(|| self.street()),
            livery: self.lettering.livery.as_ref(),
            ghost: self.ghost().and_then(|ghost| Some((ghost.dimensions(), ghost.shown()?))),
            shot,
            framing,
            reduced_flicker: picture.reduced_flicker,
            reduced_motion: picture.reduced_motion,
            ..subject
        }
    }

    /// The input to the UI, which is drawn over `view`.
    pub fn ui_state(&self, view: View) -> UiState<'_> {
        let (snapshot, history) = match self.screen.subject() {
            Subject::Live(live) => (live.shown(), live.history()),
            Subject::Replay(viewer) => (viewer.shown(), viewer.history()),
        };
        let (live, play) = (self.live_run(), self.play());
        let run = live.map(|live| live.run());
        let judge = run.and_then(|run| run.judge());
        let bearer = run.and_then(|run| run.state().bearer.as_ref());
        let game = Game {
            judge,
            sheet: match self.viewer() {
                Some(viewer) => viewer.score_sheet().and_then(Result::ok).cloned(),
                None => judge.filter(|_| self.menu().is_some()).map(Judge::sheet),
            },
            is_assisted: run.is_some_and(|run| run.is_assisted()),
            standing: match self.viewer() {
                Some(viewer) => viewer.replay().is_assisted().then_some(Standing::Assisted),
                None => play.and_then(|play| play.attempt.standing),
            },
            progress: live.and_then(|live| live.coach().progress()),
            extensions_asked: snapshot.extensions + bearer.map_or(0, |bearer| bearer.extensions_waiting()),
            hand_overs_asked: run.map_or(0, Run::hand_overs_asked),
            challenge: live.and_then(|live| live.coach().challenge()),
            ghost_score: self.ghost().and_then(Ghost::score),
            seats: self.controls.seats(),
            flower_hat: self.flower_hat,
            today: self.today,
            fall: live.and_then(|live| live.coach().diagnose_fall(live.run())),
            scores: &self.scores,
            class: self.class(Mode::Contest),
            viewfinder: self.viewfinder(),
            attendance: self.attendance(),
            is_locked: self.is_locked(),
        };
        let is_choosing = self.is_at_title() || self.menu().is_some_and(|menu| menu.page.is_setup());
        UiState {
            scenario: self.scenario().filter(|_| !is_choosing).unwrap_or(self.setup.scenario()),
            game,
            snapshot,
            history,
            held_seconds: run.map_or(0.0, |run| run.held_seconds()),
            outcome: run.and_then(|run| run.outcome()),
            is_over: run.is_some_and(|run| run.is_over()),
            menu: self.menu(),
            lab: self.lab(),
            viewer: self.viewer(),
            library: &self.library,
            typing: self.typing.as_ref(),
            fonts: &self.lettering.fonts,
            export: self.export(),
            toast: self.toast(),
            countdown: play.map_or(0.0, |play| play.countdown),
            awaited: self.awaited(),
            settings: &self.settings,
            settings_file: self.storage.settings_file.as_deref(),
            host: self.host,
            thumb: self.controls.thumb(),
            in_headset: self.is_in_headset,
            shows_headset_buttons: self.body.wants_buttons,
            export_options: self.export_options,
            frame_times: &self.frame_times,
            view,
            device: self.controls.device(),
            legends: self.controls.legends(),
            language: self.language(),
        }
    }

    /// The input to the audio. The sound follows the run's time, so a menu that stops the run also silences it.
    pub fn audio_scene(&self) -> AudioScene<'_> {
        let events = match self.screen.subject() {
            Subject::Live(live) => self.lab().is_none_or(Lab::lets_run).then_some(live.events()),
            Subject::Replay(viewer) => viewer.events_played(),
        };
        AudioScene {
            scenario: self.scenario(),
            snapshot: self.subject().1,
            street: self.lab().is_none().then(|| self.street()),
            events: events.unwrap_or_default(),
            is_playing: events.is_some(),
            volume: self.settings.volume,
            is_sound_check: self.menu().is_some_and(|menu| menu.page == Page::Category(Category::Sound)),
        }
    }

    /// The strength of the gamepad's rumble.
    pub fn motors(&self) -> Motors {
        let is_still = self.menu().is_some() || self.play().is_some_and(|play| !play.is_running());
        let motors = match self.screen.subject() {
            _ if is_still => Motors::default(),
            Subject::Live(live) => live.motors(),
            Subject::Replay(viewer) => viewer.motors(),
        };
        motors.scaled(self.settings.controls.rumble)
    }

    /// The player's camera, head and hands, for the replay.
    pub(super) fn gaze(&self) -> Gaze {
        let left_handed = self.comfort().left_handed;
        Gaze { head: self.body.head, hands: self.body.hands, left_handed, ..self.viewpoint.gaze() }
    }

    fn live_presentation<'a>(&'a self, live: &'a LiveRun) -> Presentation<'a> {
        let (run, history, phase) = (live.run(), live.history(), live.phase());
        let is_playing = self.lab().is_none() && self.menu().is_none();
        let has_cue_in_hud = self.viewpoint.camera.goes_with_bearer() && !self.is_in_headset;
        Presentation {
            study: self.lab().map(|lab| Study::Lab { lab, run, history, phase }),
            shot: self.town_shot(live.shown()).unwrap_or_else(|| self.live_shot(live.shown().time)),
            shows_aids: is_playing,
            shows_cue: is_playing && !has_cue_in_hud,
            ..Presentation::new(run.dimensions(), live.shown(), run.scenario().venue())
        }
    }

    /// Behind the town's page, a close view of the lowest lanterns: from behind for the name, and with the bearer
    /// for the colour.
    fn town_shot(&self, snapshot: &Snapshot) -> Option<Shot> {
        let menu =
            self.menu().filter(|menu| matches!(menu.page, Page::Town | Page::Browse(FileKind::Crest)))?;
        let side = if menu.selected() == Item::Setting(Setting::TownName) { 1.0 } else { -1.0 };
        let lowest = snapshot.lanterns.iter().map(|lantern| lantern.hang_point.y as f32).reduce(f32::min)?;
        let (height, distance) =
            if menu.selected() == Item::Setting(Setting::TownColour) { (0.66, 1.5) } else { (1.1, 0.8) };
        let middle = snapshot.support.as_vec3().with_y(height * lowest);
        let eye = middle + glam::vec3(0.0, 0.0, distance * side * lowest);
        Some(Shot::Free(FreeCamera::new(&View::looking_at(eye, middle, FieldOfView::symmetric(0.86, 1.0)))))
    }

    /// A demonstration and a result are seen from the street. Otherwise the player chooses the camera.
    fn live_shot(&self, time: f64) -> Shot {
        let is_result = self.menu().is_some_and(|menu| menu.root.is_result());
        if self.play().is_some() && !is_result {
            return self.viewpoint.shot();
        }
        let is_streets_turn = (time / DEMONSTRATION_SHOT) as u64 % 2 == 1;
        let may_glide = self.attendance() == Attendance::Deserted && !self.settings.picture.reduced_motion;
        Shot::Camera(
            if may_glide && is_streets_turn { Camera::Street } else { Camera::Audience },
            Look::default(),
        )
    }
}
