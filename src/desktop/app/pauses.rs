//! The rules for opening a menu over the run, and for the counts that close it again.

use super::App;
use crate::ui::menu::{Choice, Menu, Notice, Page};

impl App {
    /// The window has lost the focus, or cannot be seen.
    pub fn look_away(&mut self) {
        self.controls.release_keys();
        self.pause(None);
        if let Some(menu) = &mut self.menu {
            menu.notice
                .take_if(|notice| notice.countdown().is_some() || matches!(notice, Notice::Listening(..)));
        }
    }

    /// A replay needs nobody's hand, so it plays on: a presenter may be working in another window.
    pub(super) fn pause(&mut self, notice: Option<Notice>) {
        if self.menu.is_none() && self.viewer.is_none() {
            self.open_menu(Page::Pause, notice);
        }
    }

    pub(super) fn open_menu(&mut self, page: Page, notice: Option<Notice>) {
        self.menu = Some(Menu::new(page, notice, self.is_in_headset));
        self.controls.silence_repeat();
    }

    pub(super) fn replace_notice(&mut self, is_old: impl Fn(&Notice) -> bool, new: Notice) {
        if let Some(Menu { notice: Some(notice), .. }) = &mut self.menu
            && is_old(notice)
        {
            *notice = new;
        }
    }

    pub(super) fn count_down(&mut self, elapsed: f64) {
        self.toast.take_if(|toast| {
            toast.seconds_left -= elapsed;
            toast.seconds_left <= 0.0
        });
        self.toast = self.toast.take().or_else(|| self.waiting_toasts.pop());
        if let Some(seconds) = self.menu.as_mut().and_then(|menu| menu.notice.as_mut()?.countdown()) {
            *seconds -= elapsed;
            if *seconds <= 0.0 {
                self.choose(Choice::Resume);
            }
        }
    }
}
