//! What each button and each click means on the current screen.

use super::{App, RESUME_DELAY, Screen, TextInput};
use crate::game::hint::Hint;
use crate::i18n::Text;
use crate::input::{Action, Nav, Press, ViewerAction};
use crate::lab::Lab;
use crate::sim::{Command, Prop, Technique};
use crate::ui::Request;
use crate::ui::menu::{Choice, Item, Notice, Page};
use crate::ui::options::cycle;

/// The screen stays awake for this long after any input, s, since the desktop does not see a gamepad's.
const AWAKE_SECONDS: f64 = 60.0;

impl App {
    /// Whether there is something to click. If not, the mouse turns the view.
    pub(crate) fn wants_pointer(&self) -> bool {
        self.menu().is_some()
            || self.viewer().is_some()
            || self.play().is_some_and(|play| play.lab.is_some() || play.run().outcome().is_some())
    }

    /// Whether the screen saver should be kept off. A menu may be left open for hours, unless this is a kiosk.
    pub fn keeps_screen_awake(&self) -> bool {
        let is_playing = match self.viewer() {
            Some(viewer) => viewer.transport().is_playing(),
            None => self.live_run().is_some_and(|live| !live.run().is_over()),
        };
        self.kiosk.is_some()
            || is_playing && self.menu().is_none()
            || self.controls.was_used_within(AWAKE_SECONDS)
    }

    pub(super) fn click(&mut self, request: Request) {
        if !self.wake_kiosk() {
            self.execute(request);
        }
    }

    /// A button may have a meaning in play, in a menu and in the viewer. This picks the one that applies.
    pub(super) fn press(&mut self, press: Press) {
        match press {
            Press::Button { action: Some(Action::Recentre), .. } => self.wants_recentring = true,
            Press::Button { action, nav, viewer } => {
                let (action, nav) = (action.map(Request::Act), nav.map(Request::Nav));
                let in_viewer = self.viewer().is_some() && self.menu().is_none();
                let leaves_fall = nav == Some(Request::Nav(Nav::Accept)) && self.can_leave_fall();
                let manages_replay = viewer == Some(ViewerAction::Export)
                    && nav.is_none()
                    && self.menu().is_some_and(|menu| menu.page == Page::Replays);
                let request = if self.overlays.photo.is_some() || in_viewer || manages_replay {
                    viewer.map(Request::Viewer)
                } else if self.menu().is_some() || leaves_fall {
                    nav.or(action)
                } else {
                    action
                };
                if let Some(request) = request {
                    self.execute(request);
                }
            }
            Press::Caught(button) => self.bind(button),
            Press::PadMapped => {
                self.store_pad_mappings();
                self.notify(Notice::Plain(Text::PadMapped.into()));
            }
            Press::PadLost => {
                self.pause(Some(Notice::PadLost));
                self.replace_notice(|notice| matches!(notice, Notice::PadBack(_)), Notice::PadLost);
            }
            Press::PadFound => {
                self.replace_notice(|notice| *notice == Notice::PadLost, Notice::PadBack(RESUME_DELAY))
            }
        }
    }

    /// The topmost layer takes the request: the box for typing, the photo mode, then the menu, then the screen.
    fn execute(&mut self, request: Request) {
        match request {
            // The mapping screen's only click target is Cancel.
            Request::Nav(Nav::Back) if self.controls.mapping_step().is_some() => {
                self.controls.decline_mapping()
            }
            Request::Act(Action::Recentre) => self.wants_recentring = true,
            Request::Nav(Nav::Accept) if self.is_typing() => self.type_text(TextInput::Accept),
            Request::Nav(Nav::Back) if self.is_typing() => self.type_text(TextInput::Cancel),
            _ if self.is_typing() => {}
            Request::Viewer(action) if self.overlays.photo.is_some() => self.act_in_photo_mode(action),
            _ if self.overlays.photo.is_some() || self.overlays.input_lockout > 0.0 => {}
            _ if self.menu().is_some() => {
                let was_at_title = self.is_at_title();
                self.execute_in_menu(request);
                self.request_summaries();
                if was_at_title {
                    self.let_hand_settle();
                }
            }
            Request::Nav(Nav::Accept) if self.can_leave_fall() => self.leave_fall(),
            Request::Act(action) => self.act(action),
            Request::Viewer(action) => self.act_in_viewer(action),
            Request::PointerMoved if let Some(viewer) = self.viewer_mut() => viewer.show_bar(),
            Request::Seek(seconds) if let Some(viewer) = self.viewer_mut() => viewer.seek(seconds),
            _ => {}
        }
    }

    fn execute_in_menu(&mut self, request: Request) {
        if let Request::Nav(Nav::Move(direction)) = request
            && self.is_at_title()
            && self.try_staff_key(direction)
        {
            return;
        }
        let Some(menu) = &mut self.overlays.menu else { return };
        let choice = match (request, menu.root) {
            (Request::Point(index), _) => return menu.point(index),
            (Request::Nav(nav), _) => menu.navigate(nav),
            // The first entry is the demonstration.
            (Request::Viewer(ViewerAction::Export), _) if let Item::Replay(index @ 1..) = menu.selected() => {
                return menu.open(Page::ManageReplay(index));
            }
            (Request::Act(Action::Pause), Page::Pause | Page::Viewer) => Some(Choice::Resume),
            (Request::Act(Action::Pause), Page::Title) if menu.page.is_setup() => Some(Choice::Play),
            (Request::Act(Action::Pause), _) => menu.navigate(Nav::Accept),
            (Request::Act(Action::Retry), Page::Title | Page::Viewer) => None,
            (Request::Act(Action::Retry), _) => Some(Choice::Retry),
            _ => None,
        };
        if let Some(choice) = choice {
            self.choose(choice);
        }
    }

    /// An action on the play screen.
    fn act(&mut self, action: Action) {
        let Screen::Play(play) = &mut self.screen else { return };
        let live = &mut play.attempt.live;
        match action {
            Action::Technique(technique) => live.command(Command::Technique(technique)),
            Action::StepTechnique(by) => {
                let Some(current) = live.shown().bearer.as_ref().map(|bearer| bearer.technique) else {
                    return;
                };
                self.act(Action::Technique(cycle(&Technique::ALL, current, by)));
            }
            Action::AddExtension => live.command(Command::AddExtension),
            Action::HandOver => live.command(Command::HandOver),
            Action::NextProp => {
                let held = live.shown().bearer.as_ref().map_or(Prop::None, |bearer| bearer.prop);
                live.command(Command::Prop(cycle(&Prop::ALL, held, 1)));
            }
            Action::Retry => self.choose(Choice::Retry),
            Action::NextCamera => self.viewpoint.next_camera(),
            Action::Pause => self.pause(None),
            Action::Watch if live.run().outcome().is_some() => self.watch_this_run(),
            Action::Watch | Action::LookUp | Action::Recentre => {}
            Action::ToggleLab => {
                play.lab = play.lab.is_none().then(Lab::default);
                play.end_comparison(&mut self.outbox);
                self.viewpoint.study(play.lab.is_some());
            }
            Action::Lab(action) => play.act_in_lab(action, &self.setup, &mut self.outbox),
        }
        if let Some(hint) = hint_for(action) {
            self.learn(hint);
        }
    }
}

/// The hint that the player no longer needs after using an action.
fn hint_for(action: Action) -> Option<Hint> {
    match action {
        Action::Technique(technique) => Some(Hint::Technique(technique)),
        Action::AddExtension => Some(Hint::Extend),
        Action::HandOver => Some(Hint::HandOver),
        Action::NextProp => Some(Hint::Prop),
        Action::LookUp => Some(Hint::LookUp),
        Action::NextCamera => Some(Hint::Camera),
        Action::ToggleLab => Some(Hint::Lab),
        Action::Pause => Some(Hint::Pause),
        _ => None,
    }
}
