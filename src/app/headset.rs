//! The rules that apply only in a headset: the arrival, lost tracking, and taking hold of the pole.

use glam::{DVec2, DVec3};

use super::{App, Challenge, TAKE_HOLD};
use crate::game::lesson::{Aid, Lesson};
use crate::i18n::Text;
use crate::input::{Intent, Press};
use crate::lab::Lab;
use crate::run::Run;
use crate::scene::Camera;
use crate::settings::{Comfort, Settings};
use crate::sim::Control;
use crate::snapshot::Pose;
use crate::ui::menu::{Choice, Notice};

/// A visitor who steers by this much has seen enough from the street.
const EAGER: f64 = 0.3;
/// Seconds to read two lines, and lower a hand.
const SETTLING: f64 = 4.0;

/// What the player's tracked body does in one frame. On a desktop it does nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// In the world, for the replay.
    pub head: Option<Pose>,
    pub hands: [Option<Pose>; 2],
    /// Added to the stick.
    pub tilt: DVec2,
    /// Under `direct`, where the support should be, m from the stance. The run waits until there is one.
    pub carry: Option<DVec3>,
    /// Under `direct`, whether the pole has come back to the palm, and his hand has not taken it yet.
    pub awaits_hand: bool,
    /// Whether the runtime has lost a part that the run depends on.
    pub is_lost: bool,
    /// Whether he has asked for the panel's buttons.
    pub wants_buttons: bool,
}

impl App {
    /// Call before the first frame. A run that is about to start first shows itself from the street, in a
    /// bearer's hands, for `arrival` seconds.
    pub fn enter_headset(&mut self, comfort: Comfort, arrival: f64) {
        (self.is_in_headset, self.settings.vr) = (true, comfort);
        self.controls.prefer_hands();
        self.reopen_menu();
        if self.menu.is_none() && self.viewer.is_none() {
            self.arrival = arrival;
            self.restart();
        }
        self.seat_spectator();
    }

    pub fn is_in_headset(&self) -> bool {
        self.is_in_headset
    }

    pub fn comfort(&self) -> Comfort {
        let Settings { vr, picture, .. } = &self.settings;
        Comfort { vignette: vr.vignette || picture.reduced_motion, ..*vr }
    }

    /// Call before each [`Self::update`].
    pub fn embody(&mut self, body: Body) {
        match (std::mem::replace(&mut self.body, body).is_lost, body.is_lost) {
            (false, true) => {
                self.pause(Some(Notice::TrackingLost));
                self.replace_notice(|notice| matches!(notice, Notice::TrackingBack(_)), Notice::TrackingLost);
            }
            (true, false) => {
                self.replace_notice(
                    |notice| *notice == Notice::TrackingLost,
                    Notice::TrackingBack(TAKE_HOLD),
                );
            }
            _ => {}
        }
    }

    /// Whether the player has asked to be recentred. Each request is given once.
    pub fn take_recentring(&mut self) -> bool {
        std::mem::take(&mut self.wants_recentring)
    }

    /// It changes whenever one run takes another's place.
    pub fn runs_begun(&self) -> u64 {
        self.runs_begun
    }

    /// Of the run in hand, or of the one that the arrival leads to.
    pub fn control(&self) -> Control {
        if self.is_arriving() {
            self.setup.scenario().control
        } else {
            self.performance.run().scenario().control
        }
    }

    /// A player who has taken up a gamepad has put the controllers down.
    pub fn steers_by_tilt(&self) -> bool {
        let by_hand = self.is_in_headset && self.settings.vr.tilt && self.controls.active_pad().is_none();
        by_hand && matches!(self.control(), Control::Guided | Control::Balance)
    }

    /// Call on leaving the title. His hand has been pointing at its menu, and that pose must not become
    /// the one that means upright.
    pub(super) fn let_hand_settle(&mut self) {
        if self.menu.is_none() && self.viewer.is_none() && self.steers_by_tilt() {
            self.count_in = SETTLING;
        }
    }

    /// No other count comes before a run's first tick.
    pub fn is_settling(&self) -> bool {
        self.count_in > 0.0 && self.performance.run().seconds() == 0.0
    }

    pub fn is_arriving(&self) -> bool {
        self.arrival > 0.0
    }

    /// Whether the player's own run has nothing to wait for, unless it is his hand.
    pub fn is_under_way(&self) -> bool {
        let is_shown = self.menu.is_none() && self.viewer.is_none() && !self.is_arriving();
        is_shown && self.count_in <= 0.0 && self.lab.as_ref().is_none_or(Lab::lets_run)
    }

    pub fn waits_for_hold(&self) -> bool {
        let is_up = self.performance.shown().bearer.as_ref().is_some_and(|bearer| bearer.holding);
        self.control() == Control::Direct && self.body.carry.is_none() && is_up && self.is_under_way()
    }

    /// A lesson gives these two and takes them away, whatever the settings.
    pub fn shows_cue(&self) -> bool {
        self.lessons_aid().map_or(self.settings.picture.cue, |aid| aid == Aid::Cue)
    }

    pub fn shows_lean_dial(&self) -> bool {
        self.lessons_aid().map_or(self.settings.vr.lean_dial, |aid| aid != Aid::Nothing)
    }

    fn lessons_aid(&self) -> Option<Aid> {
        Some(self.performance.coach().progress()?.step()?.aid)
    }

    /// Ends the arrival, and starts the player's own run.
    pub fn step_under(&mut self) {
        if std::mem::take(&mut self.arrival) > 0.0 {
            self.restart();
        }
    }

    /// Call before the frame's presses, so that the one that ends the arrival acts on the run.
    pub(super) fn arrive(&mut self, elapsed: f64, intent: &Intent) {
        let elapsed = if self.menu.is_none() { elapsed } else { 0.0 };
        let pressed = intent.presses.iter().any(|press| matches!(press, Press::Button { .. }));
        if pressed || intent.stick.length() > EAGER || elapsed >= self.arrival {
            self.step_under();
        } else {
            self.arrival -= elapsed;
        }
    }

    /// What the run is waiting for the player to do.
    pub(super) fn awaited(&self) -> Option<Text> {
        let hold = self.waits_for_hold().then_some(Text::GetUnderTheButt);
        self.is_arriving()
            .then_some(Text::Arriving)
            .or(self.is_settling().then_some(Text::RestYourHand))
            .or(hold)
            .or(self.body.awaits_hand.then_some(Text::BringYourHand))
    }

    /// Free practice under `direct`, or its lesson until that is passed.
    pub(super) fn carry(&mut self) {
        if !self.scores().has_passed(Lesson::Direct) {
            return self.begin_lesson(Lesson::Direct);
        }
        match self.setup.change(&["control=direct"]) {
            Ok(()) => self.choose(Choice::Play),
            Err(error) => self.warn(error.to_string()),
        }
    }

    /// The player's kantō in the hands of a bearer who needs no player, seen from the street.
    pub(super) fn spectate(&mut self) {
        self.end_comparison();
        self.challenge = Some(Challenge::of(Run::on(self.setup.demonstration())));
        self.menu = None;
        self.viewpoint.camera = Camera::Audience;
        self.restart();
    }

    /// A replay starts from the street: to be carried about by someone else's feet is the least comfortable way.
    pub(super) fn seat_spectator(&mut self) {
        if let Some(viewer) = self.viewer.as_mut().filter(|_| self.is_in_headset) {
            viewer.switch_to(Some(Camera::Audience));
        }
    }
}
