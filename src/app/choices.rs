//! What each item of a menu does.

use super::App;
use crate::game::scores::Class;
use crate::scene::Camera;
use crate::sim::Mode;
use crate::ui::menu::{Choice, Page};
use crate::ui::options::{Change, Setting};

impl App {
    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => self.menu = None,
            Choice::Play => {
                if (self.is_in_headset() || self.is_at_title()) && self.lab.is_none() {
                    self.viewpoint.switch_to(Camera::Bearer);
                }
                self.end_comparison();
                (self.menu, self.challenge) = (None, None);
                self.restart();
            }
            Choice::Retry => {
                self.menu = None;
                self.restart();
            }
            Choice::ToTitle => {
                self.set_lab(None);
                (self.viewer, self.challenge, self.photo) = (None, None, None);
                self.open_menu(Page::Title, None);
                self.restart();
            }
            Choice::TakeBack => self.take_back(),
            Choice::Lesson(lesson) => self.begin_lesson(lesson),
            Choice::Programme(mode) => self.begin_programme(mode),
            Choice::BesideBest(mode) => self.begin_beside_best(self.class(mode)),
            Choice::AgainBesideBest => Class::of(self.performance.run().scenario())
                .into_iter()
                .for_each(|class| self.begin_beside_best(class)),
            Choice::WatchYourBest(mode) => self.watch_best(self.scores().latest(self.class(mode))),
            Choice::WatchBest(division) => self.watch_best(Some(division)),
            Choice::WatchMaster(mode) => self.watch_a_master(mode),
            Choice::ReadSheet => self.read_replays_sheet(),
            Choice::Photo => self.open_photo(),
            Choice::OtherLanguage => self.lend_language(),
            Choice::Lock => self.see_off(),
            Choice::ResetSetup => self.reset_setup(),
            Choice::Carry => self.carry(),
            Choice::Spectate => self.spectate(),
            Choice::Recentre => self.wants_recentring = true,
            Choice::Rebind(job) => self.listen_for_button(job),
            Choice::RestoreButtons => self.restore_buttons(),
            Choice::RestoreAll => self.restore_settings(),
            Choice::Quit => self.wants_to_quit = true,
            Choice::Adjust(setting, by) => self.adjust(setting, by),
            Choice::ListReplays => self.list_replays(),
            Choice::Watch(index) => {
                if let Some(entry) = self.library.entries.get(index) {
                    self.watch_or_warn(entry.origin.clone());
                }
            }
            Choice::WatchThisRun => self.watch_this_run(),
            Choice::TakeOver => self.take_over(),
            Choice::PlayGhost => self.play_against_ghost(),
            Choice::StartOrCancelExport => self.start_or_cancel_export(),
        }
    }

    fn adjust(&mut self, setting: Setting, by: isize) {
        let class = self.class(Mode::Contest);
        match setting.step(by, self.setup.scenario(), self.order, class, self.is_in_headset) {
            Change::User(key) => self.step_setting(key, by),
            Change::Export(order) => self.order = order,
            Change::ClassSize(size) => self.size = Some(size),
            Change::ClassDifficulty(difficulty) => self.difficulty = Some(difficulty),
            Change::Scenario(assignments) => self.change_setup(&assignments),
            Change::Nothing => {}
        }
    }
}
