//! An exhibition's rules: who may reach the settings, and what happens when a visitor has gone.

use std::collections::VecDeque;

use glam::{DVec2, DVec3};

use super::{App, ScoreChange, Screen};
use crate::i18n::{Language, Text};
use crate::input::{Direction, Intent};
use crate::sim::Control;
use crate::ui::game_view::Attendance;
use crate::ui::menu::{Access, Page};

/// The return to the demonstration is announced for this many seconds.
const WARNING: f64 = 10.0;
/// Someone is present if the steering changes by this share of full input, or a carrying hand moves by as many
/// metres.
const LEAST_MOVEMENT: f64 = 0.05;
/// The time constant for smoothing the stick, s.
const SMOOTHING: f64 = 0.3;

#[derive(Default)]
pub(super) struct Kiosk {
    is_unlocked: bool,
    /// The last moves in the title's menu, no more than the staff key has.
    entered: VecDeque<Direction>,
    /// Seconds since anyone did anything. `None` once the visitor has gone.
    idle: Option<f64>,
    /// The steering and the carrying hand at the last activity.
    anchors: (DVec2, DVec3),
    smoothed_stick: DVec2,
    /// The staff's language setting, while a visitor's choice overrides it.
    language: Option<Option<Language>>,
}

impl App {
    /// Call before the first frame.
    pub fn open_kiosk(&mut self) {
        self.kiosk = Some(Kiosk::default());
        self.go_to_title();
    }

    /// Whether quitting, the settings and the files are out of reach.
    pub fn is_locked(&self) -> bool {
        self.access() == Access::Visitor
    }

    pub(super) fn access(&self) -> Access {
        match &self.kiosk {
            None => Access::Owner,
            Some(kiosk) if kiosk.is_unlocked => Access::Staff,
            Some(_) => Access::Visitor,
        }
    }

    pub fn attendance(&self) -> Attendance {
        let patience = self.settings.kiosk.idle_seconds;
        match self.kiosk.as_ref().map(|kiosk| kiosk.idle.map(|idle| patience - idle)) {
            Some(None) => Attendance::Deserted,
            Some(Some(left)) if left < WARNING.min(patience / 2.0) && !self.is_at_title() => {
                Attendance::Leaving(left)
            }
            _ => Attendance::Present,
        }
    }

    /// The limit on the size of the replay folder, in bytes. Only a kiosk has one.
    pub(super) fn quota(&self) -> Option<u64> {
        self.kiosk.as_ref().map(|_| self.settings.kiosk.quota_mb.saturating_mul(1_000_000))
    }

    /// Notes activity. Returns whether it ended the demonstration, in which case the input should do nothing else.
    pub(super) fn wake_kiosk(&mut self) -> bool {
        self.kiosk.as_mut().is_some_and(|kiosk| kiosk.idle.replace(0.0).is_none())
    }

    /// Call before the frame's presses.
    pub(super) fn track_idleness(&mut self, elapsed: f64, intent: &mut Intent) {
        let is_watching = self.is_watching_to_an_end();
        let is_steering =
            self.is_under_way() && self.live_run().is_some_and(|live| live.run().outcome().is_none());
        let Some(kiosk) = &mut self.kiosk else { return };
        // Fine corrections count only during a run, and are smoothed so that a trembling stick makes none.
        if is_steering {
            kiosk.smoothed_stick = kiosk.smoothed_stick.lerp(intent.stick, (elapsed / SMOOTHING).min(1.0));
        }
        let now = (kiosk.smoothed_stick + self.body.tilt, self.body.carry.unwrap_or_default());
        let has_moved = now.0.distance(kiosk.anchors.0).max(now.1.distance(kiosk.anchors.1)) > LEAST_MOVEMENT;
        if has_moved || intent.has_activity {
            kiosk.anchors = now;
            if self.wake_kiosk() {
                intent.presses.clear();
                self.controls.silence_repeat();
            }
        } else if let Some(idle) = kiosk.idle.as_mut().filter(|_| !is_watching) {
            *idle += elapsed;
            if *idle >= self.settings.kiosk.idle_seconds {
                self.reset_kiosk();
            }
        }
    }

    /// Notes a move in the title menu. Returns whether it completed the staff key.
    pub(super) fn try_staff_key(&mut self, direction: Direction) -> bool {
        if self.storage.uncertain.staff_key {
            return false;
        }
        let key = &self.settings.kiosk.staff_key;
        let Some(kiosk) = self.kiosk.as_mut().filter(|kiosk| !kiosk.is_unlocked) else { return false };
        kiosk.entered.push_back(direction);
        kiosk.entered.drain(..kiosk.entered.len().saturating_sub(key.len()));
        if kiosk.entered != *key {
            return false;
        }
        self.restore_language();
        self.kiosk = Some(Kiosk { is_unlocked: true, idle: Some(0.0), ..Kiosk::default() });
        self.open_menu(Page::Title, None);
        self.inform(Text::KioskUnlocked);
        true
    }

    /// The language lasts for this visit, and is not stored.
    pub(super) fn switch_visitors_language(&mut self) {
        let other = Language::ALL.into_iter().find(|&language| language != self.language());
        let own = std::mem::replace(&mut self.settings.language, other);
        if let Some(kiosk) = &mut self.kiosk {
            kiosk.language.get_or_insert(own);
        }
    }

    /// Locks the kiosk, and clears all that the last visitor changed except the best scores.
    pub(super) fn reset_kiosk(&mut self) {
        self.restore_language();
        let anchors = (self.body.tilt, self.body.carry.unwrap_or_default());
        self.kiosk = Some(Kiosk { anchors, ..Kiosk::default() });
        self.change_scores(ScoreChange::ForgetLessons);
        // The scenario of the launch has been built once, so this cannot fail.
        _ = self.setup.reset();
        (self.size, self.difficulty, self.flower_hat, self.toasts.shown) = (None, None, false, None);
        self.go_to_title();
        self.viewpoint = Default::default();
    }

    fn restore_language(&mut self) {
        if let Some(own) = self.kiosk.as_mut().and_then(|kiosk| kiosk.language.take()) {
            self.settings.language = own;
        }
    }

    /// Whether the screen needs no input, and will end by itself.
    fn is_watching_to_an_end(&self) -> bool {
        match &self.screen {
            _ if self.menu().is_some() => false,
            Screen::Replay(viewer) => viewer.transport().is_playing() && !viewer.transport().is_looping(),
            Screen::Title(_) | Screen::Arrival { .. } => false,
            Screen::Play(play) => {
                let run = play.run();
                let is_programme = run.scenario().control == Control::Auto && run.judge().is_some();
                is_programme && !run.is_decided() && play.lab.is_none()
            }
        }
    }
}
