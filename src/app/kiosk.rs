//! An exhibition's rules: who may reach the settings, and what happens when a visitor has gone.

use std::collections::VecDeque;

use glam::{DVec2, DVec3};

use super::App;
use crate::app::quota::Quota;
use crate::app::score_book::Change;
use crate::i18n::{Language, Text};
use crate::input::{Direction, Intent, Nav, Press};
use crate::settings::{Doubts, SettingsStore};
use crate::sim::Control;
use crate::ui::game_view::Attendance;
use crate::ui::menu::{Access, Choice, Page};

/// The return to the demonstration is announced for this many seconds.
const WARNING: f64 = 10.0;
/// Someone is there if the stick moves by this share of its travel, or a carrying hand by as many metres.
/// A stick that is stuck or a controller that lies tilted is nobody.
const STIR: f64 = 0.05;

#[derive(Default)]
pub(super) struct Kiosk {
    is_unlocked: bool,
    /// The last moves in the title's menu, no more than the staff key has.
    entered: VecDeque<Direction>,
    /// Seconds since anyone did anything. `None` once the visitor has gone.
    idle: Option<f64>,
    /// Where the stick and the hand were then.
    anchors: (DVec2, DVec3),
    /// The staff's choice, while a visitor has made his own.
    language: Option<Option<Language>>,
}

impl App {
    /// Call before the first frame.
    pub fn open_kiosk(&mut self) {
        self.kiosk = Some(Kiosk::default());
        self.choose(Choice::ToTitle);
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

    pub(super) fn quota(&mut self) -> Option<Quota> {
        let folder = self.kiosk.as_ref().and(self.recordings.folder())?.to_owned();
        // Another kanto may have set a best since the scores were last read.
        self.load_scores();
        let still_open = self.suspended.as_ref().and_then(|run| run.recording.path()).map(Into::into);
        Some(Quota {
            bytes: self.settings.kiosk.quota_mb.saturating_mul(1_000_000),
            kept: self.scores().replays().map(|replay| folder.join(replay)).chain(still_open).collect(),
            may_delete: self.doubts() == Doubts::default() && self.score_book.is_complete(),
        })
    }

    fn doubts(&self) -> Doubts {
        self.keeper.as_ref().map(SettingsStore::doubts).unwrap_or_default()
    }

    /// Tells the staff what a kiosk will not do until a file is mended. Call it once both files have been read.
    pub fn report_kiosk_doubts(&mut self) {
        let (doubts, is_kiosk) = (self.doubts(), self.kiosk.is_some());
        for (applies, message) in [
            (doubts.staff_key, Text::KioskKeyUnknown),
            (doubts.quota && !doubts.staff_key, Text::KioskQuotaUnknown),
            (!self.score_book.is_complete(), Text::KioskBestsUnknown),
        ] {
            if is_kiosk && applies {
                self.warn_in_turn(message);
            }
        }
    }

    /// Someone has done something. Says whether that ends the demonstration, which is then all that it does.
    pub(super) fn stir_kiosk(&mut self) -> bool {
        self.kiosk.as_mut().is_some_and(|kiosk| kiosk.idle.replace(0.0).is_none())
    }

    /// Call before the frame's presses.
    pub(super) fn attend(&mut self, elapsed: f64, intent: &mut Intent) {
        let is_watching = self.is_watching_to_an_end();
        let Some(kiosk) = &mut self.kiosk else { return };
        let now = (intent.stick, self.body.carry.unwrap_or_default());
        let has_moved = now.0.distance(kiosk.anchors.0).max(now.1.distance(kiosk.anchors.1)) > STIR;
        // A bare move comes from a stick, and repeats for as long as that is held.
        let is_deliberate = |press: &Press| match press {
            Press::Button { action: None, viewer: None, nav: Some(Nav::Move(_)) } => false,
            other => matches!(other, Press::Button { .. }),
        };
        if has_moved || intent.look != DVec2::ZERO || intent.presses.iter().any(is_deliberate) {
            kiosk.anchors = now;
            if self.stir_kiosk() {
                intent.presses.clear();
                self.controls.silence_repeat();
            }
        } else if let Some(idle) = kiosk.idle.as_mut().filter(|_| !is_watching) {
            *idle += elapsed;
            if *idle >= self.settings.kiosk.idle_seconds {
                self.see_off();
            }
        }
    }

    /// Takes a move in the title's menu. Says whether it has completed the staff key.
    pub(super) fn try_staff_key(&mut self, direction: Direction) -> bool {
        if self.doubts().staff_key {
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
        self.tell(Text::KioskUnlocked);
        true
    }

    /// A visitor's language lasts for his visit, and is never written.
    pub(super) fn lend_language(&mut self) {
        let other = Language::ALL.into_iter().find(|&language| language != self.language());
        let own = std::mem::replace(&mut self.settings.language, other);
        self.kiosk.iter_mut().for_each(|kiosk| _ = kiosk.language.get_or_insert(own));
    }

    /// Locks the kiosk, and leaves the next visitor nothing of the last but his best scores.
    pub(super) fn see_off(&mut self) {
        self.restore_language();
        let anchors = self.kiosk.as_ref().map(|kiosk| kiosk.anchors).unwrap_or_default();
        self.kiosk = Some(Kiosk { anchors, ..Kiosk::default() });
        self.change_scores(Change::ForgetLessons);
        self.setup.reset();
        (self.size, self.difficulty, self.toast) = (None, None, None);
        self.choose(Choice::ToTitle);
        self.viewpoint = Default::default();
    }

    fn restore_language(&mut self) {
        if let Some(own) = self.kiosk.as_mut().and_then(|kiosk| kiosk.language.take()) {
            self.settings.language = own;
        }
    }

    /// Whether what is on show needs no hand, and will stop by itself.
    fn is_watching_to_an_end(&self) -> bool {
        let run = self.performance.run();
        match &self.viewer {
            _ if self.menu.is_some() => false,
            Some(viewer) => viewer.transport().is_playing() && !viewer.transport().is_looping(),
            None => {
                let is_programme = run.scenario().control == Control::Auto && run.judge().is_some();
                is_programme && !run.is_decided() && self.lab.is_none()
            }
        }
    }
}
