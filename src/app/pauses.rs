//! The rules for opening a menu over the run, and for the counts that close it again.

use super::App;
use crate::game::lesson::Lesson;
use crate::game::scores::Class;
use crate::ui::menu::{Activity, Choice, Context, Menu, Notice, Page};
use crate::viewer::Viewer;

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
        self.menu = Some(Menu::new(page, notice, self.menu_context()));
        self.controls.silence_repeat();
    }

    /// After a change to what a menu may offer.
    pub(super) fn reopen_menu(&mut self) {
        if let Some(menu) = self.menu.take() {
            self.open_menu(menu.root, menu.notice);
        }
    }

    fn menu_context(&self) -> Context {
        let (run, scores) = (self.performance.run(), self.scores());
        let is_set = self.challenge.is_some() && run.judge().is_some();
        let has_ghost = |class| {
            scores
                .latest(class)
                .and_then(|division| scores.best_in(division))
                .is_some_and(|best| best.replay.is_some())
        };
        Context {
            in_headset: self.is_in_headset,
            access: self.access(),
            activity: match self.performance.coach().progress() {
                Some(_) => Activity::Lesson,
                None if is_set => Activity::Programme,
                None => Activity::Practice,
            },
            has_fallen: run.outcome().is_some() && !run.is_finished(),
            has_ghost: Class::of(run.scenario()).is_some_and(has_ghost),
            replay_is_judged: self.viewer().and_then(Viewer::score_sheet).is_some(),
            next_lesson: Lesson::ALL.into_iter().find(|&lesson| !scores.has_passed(lesson)),
            bests: scores.divisions().collect(),
        }
    }

    pub(super) fn replace_notice(&mut self, is_old: impl Fn(&Notice) -> bool, new: Notice) {
        if let Some(Menu { notice: Some(notice), .. }) = &mut self.menu
            && is_old(notice)
        {
            *notice = new;
        }
    }

    pub(super) fn count_down(&mut self, elapsed: f64) {
        self.deaf_for -= elapsed;
        if let Some(seconds) = self.menu.as_mut().and_then(|menu| menu.notice.as_mut()?.countdown()) {
            *seconds -= elapsed;
            if *seconds <= 0.0 {
                self.choose(Choice::Resume);
            }
        }
    }
}
