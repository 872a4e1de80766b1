//! The rules that apply only in a headset: the arrival, lost tracking, and taking hold of the pole.

use super::{App, Body, RESUME_DELAY, Screen};
use crate::game::lesson::{Aid, Lesson};
use crate::i18n::Text;
use crate::input::{Intent, Press};
use crate::render::Quality;
use crate::scene::Camera;
use crate::settings::{Comfort, Settings};
use crate::sim::Control;
use crate::ui::menu::{Choice, Notice};

/// Steering by this share of the stick's travel ends the arrival early.
const SKIP_ARRIVAL: f64 = 0.3;
/// The time to read two lines and lower a hand, s.
const SETTLING: f64 = 4.0;

impl App {
    /// Call before the headset's first frame. If a run is about to start, the player first sees it from the street for
    /// `arrival` seconds.
    pub fn enter_headset(&mut self, comfort: Comfort, arrival: f64) {
        (self.is_in_headset, self.settings.vr) = (true, comfort);
        self.governor = Default::default();
        self.controls.prefer_hands();
        self.reopen_menu();
        if self.play().is_some() && self.menu().is_none() && arrival > 0.0 {
            self.set_screen(Screen::Arrival {
                demonstration: self.demonstration(false),
                seconds_left: arrival,
            });
        }
        self.seat_spectator();
    }

    /// Returns to the flat screen, with any run paused. Nothing there can play `direct`.
    pub fn leave_headset(&mut self) {
        let is_direct = self.play().is_some() && self.control() == Control::Direct;
        (self.is_in_headset, self.wants_to_quit) = (false, false);
        (self.body, self.governor) = Default::default();
        self.controls.forget_hands();
        self.setup.drop_direct();
        if is_direct || self.is_arriving() {
            self.go_to_title();
        }
        self.lose_focus();
        self.reopen_menu();
    }

    /// Lowers the headset's picture for this launch, after a fault that may have been a lack of GPU memory. Returns
    /// whether there was anything to lower. A first fault may have another cause, so it only undoes supersampling.
    pub(crate) fn step_down_picture(&mut self, is_recurring: bool) -> bool {
        let before = (self.settings.vr.render_scale, self.settings.picture.quality);
        let after = match before {
            (scale, quality) if scale > 1.0 => (1.0, quality),
            _ if !is_recurring => before,
            (scale, Some(Quality::Low)) => ((scale - 0.25).max(0.5), Some(Quality::Low)),
            (scale, _) => (scale, Some(Quality::Low)),
        };
        (self.settings.vr.render_scale, self.settings.picture.quality) = after;
        if after != before {
            self.inform(Text::PictureLowered);
        }
        after != before
    }

    pub fn is_in_headset(&self) -> bool {
        self.is_in_headset
    }

    pub fn comfort(&self) -> Comfort {
        let Settings { vr, picture, .. } = &self.settings;
        let left_handed = vr.left_handed != self.body.uses_spare_hand;
        Comfort { vignette: vr.vignette || picture.reduced_motion, left_handed, ..*vr }
    }

    /// The control of the player's run, or of the run that the arrival leads to.
    pub fn control(&self) -> Control {
        let live = self.live_run().filter(|_| !self.is_arriving());
        live.map_or(self.setup.scenario(), |live| live.run().scenario()).control
    }

    /// A player who uses a gamepad has put the controllers down, so their tilt is ignored.
    pub(crate) fn steers_by_tilt(&self) -> bool {
        let by_hand = self.is_in_headset && self.settings.vr.tilt && self.controls.active_pad().is_none();
        by_hand && matches!(self.control(), Control::Guided | Control::Balance)
    }

    /// Whether the run is waiting for the hand to settle. That is the only countdown before a run's first tick.
    pub(crate) fn is_settling(&self) -> bool {
        self.play().is_some_and(|play| play.countdown > 0.0 && play.run().seconds() == 0.0)
    }

    pub fn is_arriving(&self) -> bool {
        matches!(self.screen, Screen::Arrival { .. })
    }

    /// Whether the player's run is advancing, or is waiting only for the player's hand.
    pub fn is_under_way(&self) -> bool {
        self.menu().is_none() && self.play().is_some_and(|play| play.is_running())
    }

    pub fn waits_for_hold(&self) -> bool {
        let is_up = self.subject().1.bearer.as_ref().is_some_and(|bearer| bearer.holding);
        self.control() == Control::Direct && self.body.carry.is_none() && is_up && self.is_under_way()
    }

    /// A lesson's step overrides the settings for the cue and the dial.
    pub(crate) fn shows_cue(&self) -> bool {
        self.lessons_aid().map_or(self.settings.picture.cue, |aid| aid == Aid::Cue)
    }

    pub(crate) fn shows_lean_dial(&self) -> bool {
        self.lessons_aid().map_or(self.settings.vr.lean_dial, |aid| aid != Aid::Nothing)
    }

    /// Pauses when tracking is lost, and counts down to resume when it returns.
    pub(super) fn track_body(&mut self, body: Body) {
        if body.uses_spare_hand && !self.body.uses_spare_hand {
            self.inform(Text::SpareHand);
        }
        match (std::mem::replace(&mut self.body, body).is_lost, body.is_lost) {
            (false, true) => {
                self.pause(Some(Notice::TrackingLost));
                self.replace_notice(|notice| matches!(notice, Notice::TrackingBack(_)), Notice::TrackingLost);
            }
            (true, false) => {
                self.replace_notice(
                    |notice| *notice == Notice::TrackingLost,
                    Notice::TrackingBack(RESUME_DELAY),
                );
            }
            _ => {}
        }
    }

    /// Call on leaving the title. The hand has been pointing at the menu, and that pose must not become the neutral
    /// pose for steering.
    pub(super) fn let_hand_settle(&mut self) {
        if self.steers_by_tilt()
            && let Some(play) = self.play_mut()
        {
            play.countdown = SETTLING;
        }
    }

    /// Call before the frame's presses, so that the press which ends the arrival also acts on the run.
    pub(super) fn count_down_arrival(&mut self, elapsed: f64, intent: &Intent) {
        let Screen::Arrival { seconds_left, .. } = &mut self.screen else { return };
        if self.overlays.menu.is_none() && !self.body.is_absent {
            *seconds_left -= elapsed;
        }
        let pressed = intent.presses.iter().any(|press| matches!(press, Press::Button { .. }));
        let steers = intent.stick.length() > SKIP_ARRIVAL && !self.body.is_absent;
        if pressed || self.body.pulled_trigger || steers || *seconds_left <= 0.0 {
            let overlays = std::mem::take(&mut self.overlays);
            self.start(None);
            self.overlays = overlays;
        }
    }

    /// What the run is waiting for the player to do.
    pub(super) fn awaited(&self) -> Option<Text> {
        let waits = [
            (self.is_arriving(), Text::Arriving),
            (self.is_settling() || self.body.awaits_rest, Text::RestYourHand),
            (self.waits_for_hold(), Text::GetUnderTheButt),
            (self.body.awaits_hand, Text::BringYourHand),
        ];
        waits.into_iter().find_map(|(applies, text)| applies.then_some(text))
    }

    /// Starts free practice under `direct`, or its lesson until that is passed.
    pub(super) fn begin_direct(&mut self) {
        if !self.scores.has_passed(Lesson::Direct) {
            return self.begin_lesson(Lesson::Direct);
        }
        match self.setup.change(&["control=direct"]) {
            Ok(()) => {
                self.setup_changed();
                self.choose(Choice::Play);
            }
            Err(error) => self.warn(error.to_string()),
        }
    }

    /// A replay starts from the street, because moving with someone else's steps causes motion sickness.
    pub(super) fn seat_spectator(&mut self) {
        if self.is_in_headset
            && let Some(viewer) = self.viewer_mut()
        {
            viewer.switch_to(Some(Camera::Audience));
        }
    }

    fn lessons_aid(&self) -> Option<Aid> {
        Some(self.players_run()?.coach().progress()?.step()?.aid)
    }
}
