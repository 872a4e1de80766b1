//! Opening and closing the menus, and what each of their items does.

use super::play::{Occasion, RunPlan};
use super::{App, Record, Screen, Task};
use crate::game::lesson::Lesson;
use crate::game::scores::{Class, Trial};
use crate::i18n::Text;
use crate::run::Run;
use crate::scene::Camera;
use crate::sim::Mode;
use crate::sim::town::Town;
use crate::ui::menu::{Activity, Choice, Context, Menu, Notice, Page};
use crate::ui::options::{Change, Setting, town};
use crate::viewer::Viewer;

impl App {
    /// Call when the window or the headset loses the focus or is hidden. It may get no frames afterwards.
    pub fn lose_focus(&mut self) {
        self.pause(None);
        if let Some(menu) = &mut self.overlays.menu {
            menu.notice
                .take_if(|notice| notice.countdown().is_some() || matches!(notice, Notice::Listening(..)));
        }
    }

    /// A replay needs no player, so it plays on: a presenter may be working in another window.
    pub(super) fn pause(&mut self, notice: Option<Notice>) {
        if self.menu().is_none() && self.viewer().is_none() {
            self.open_menu(Page::Pause, notice);
        }
    }

    pub(super) fn open_menu(&mut self, page: Page, notice: Option<Notice>) {
        self.overlays.menu = Some(Menu::new(page, notice, self.menu_context()));
        self.controls.silence_repeat();
    }

    /// Call after a change to the items that a menu may offer.
    pub(super) fn reopen_menu(&mut self) {
        if let Some(menu) = self.overlays.menu.take() {
            self.open_menu(menu.root, menu.notice);
        }
    }

    /// Call after a change to one of the lists that a menu shows. The menu stays on its page.
    pub(super) fn refresh_menu(&mut self) {
        let context = self.menu_context();
        if let Some(menu) = &mut self.overlays.menu {
            // The shot that a page is about may have gone from the file.
            if matches!(menu.page, Page::Shot(index) if index >= context.shots) {
                menu.go_back();
            }
            menu.refresh(context);
        }
    }

    pub(super) fn open_page(&mut self, page: Page) {
        self.overlays.menu.iter_mut().for_each(|menu| menu.open(page));
    }

    pub(super) fn leave_page(&mut self) {
        self.overlays.menu.iter_mut().for_each(Menu::go_back);
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        if let Some(menu) = &mut self.overlays.menu {
            menu.notice = Some(notice);
        }
    }

    pub(super) fn replace_notice(&mut self, is_old: impl Fn(&Notice) -> bool, new: Notice) {
        if self.menu().and_then(|menu| menu.notice.as_ref()).is_some_and(is_old) {
            self.notify(new);
        }
    }

    /// Advances the menu's timers: the input lockout, the wait for a new button, and the countdown to resume.
    pub(super) fn count_down(&mut self, elapsed: f64) {
        self.overlays.input_lockout -= elapsed;
        let Some(menu) = &mut self.overlays.menu else { return };
        menu.notice.take_if(|notice| {
            let Notice::Listening(_, seconds) = notice else { return false };
            *seconds -= elapsed;
            *seconds <= 0.0
        });
        if let Some(seconds) = menu.notice.as_mut().and_then(Notice::countdown) {
            *seconds -= elapsed;
            if *seconds <= 0.0 {
                self.choose(Choice::Resume);
            }
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        // A later choice overrides a replay that is still opening.
        self.pending.opening = None;
        match choice {
            Choice::Resume => self.overlays.menu = None,
            Choice::Play => {
                if (self.is_in_headset || self.is_at_title()) && self.lab().is_none() {
                    self.viewpoint.switch_to(Camera::Bearer);
                }
                self.switch_plan(None);
            }
            Choice::Spectate => {
                self.switch_plan(Some(RunPlan::new(Run::on(self.setup.demonstration()))));
                self.viewpoint.camera = Camera::Audience;
            }
            Choice::Retry => {
                self.overlays.menu = None;
                self.restart();
            }
            Choice::Rewind => self.rewind(),
            Choice::ToTitle => self.go_to_title(),
            Choice::Quit => self.wants_to_quit = true,

            Choice::Lesson(lesson) => self.begin_lesson(lesson),
            Choice::Programme(mode) => self.begin_programme(mode),
            Choice::Together(mode) => self.begin_together(mode),
            Choice::Challenge(challenge) => self.begin_trial(Trial::Challenge(challenge)),
            Choice::WindOfTheDay => self.begin_trial(Trial::WindOfTheDay(self.today)),
            Choice::ContinueTournament => self.continue_tournament(),
            Choice::WatchMaster(mode) => self.watch_a_master(mode),
            Choice::BesideBest(mode) => self.begin_beside_best(self.class(mode)),
            Choice::AgainBesideBest => {
                if let Some(class) = self.play().and_then(|play| Class::of(play.run().scenario())) {
                    self.begin_beside_best(class);
                }
            }
            Choice::WatchYourBest(mode) => self.watch_best(self.scores.latest(self.class(mode))),
            Choice::WatchBest(division) => self.watch_best(Some(division)),

            Choice::ListReplays => self.outbox.push(Task::ListReplays),
            Choice::Watch(index) => self.watch_entry(index),
            Choice::WatchThisRun => self.watch_this_run(),
            Choice::ReadSheet => self.open_replays_sheet(),
            Choice::TakeOver => self.take_over(),
            Choice::PlayGhost => self.play_against_ghost(),
            Choice::StartOrCancelExport => self.start_or_cancel_export(),
            Choice::Photo => self.open_photo_mode(None),

            Choice::Type(field) => self.start_typing(field),
            Choice::Browse(kind) => self.browse(kind),
            Choice::OpenFile(index) => self.choose_file(index),
            Choice::DeleteReplay(index) => self.delete_replay(index),
            Choice::EditFilm => {
                self.request_edit();
                self.open_page(Page::Film);
            }
            Choice::DownloadReplay => {
                let origin = self.viewer().map(|viewer| viewer.origin().clone());
                self.outbox.tasks.extend(origin.map(Task::DownloadReplay));
            }
            Choice::PreviewFilm => self.preview(),
            Choice::ExportFilm(part) => self.choose_film_export(part),
            Choice::StartFromHighlight => self.start_from_highlight(),
            Choice::AddShot => self.add_shot_here(),
            Choice::MoveShotEarlier(index) => self.move_shot_earlier(index),
            Choice::RemoveShot(index) => self.remove_shot(index),
            Choice::PlaceCamera(index, end) => self.open_photo_mode(Some((index, end))),

            Choice::Adjust(setting, by) => self.adjust(setting, by),
            Choice::ResetSetup => {
                if let Err(error) = self.setup.reset() {
                    return self.warn(error.to_string());
                }
                self.setup_changed();
                self.notify(Notice::Plain(Text::Restored.into()));
            }
            Choice::Rebind(target) => self.listen_for_button(target),
            Choice::RestoreButtons => self.restore_buttons(),
            Choice::RestoreAll => self.restore_settings(),

            Choice::OtherLanguage => self.switch_visitors_language(),
            Choice::Lock => self.reset_kiosk(),
            Choice::Carry => self.begin_direct(),
            Choice::Recentre => self.wants_recentring = true,
        }
    }

    /// Call before the first frame, with the set-up of free practice as [`Record::Setup`] stored it. `name` is the
    /// file's name, for errors. `has_headset` says whether `direct` can be played in this launch.
    pub(crate) fn restore_setup(&mut self, name: &str, text: &str, has_headset: bool) -> Result<(), String> {
        self.setup.restore(name, text, has_headset)?;
        self.restart();
        Ok(())
    }

    /// Saves the set-up, and shows it behind the menu.
    pub(super) fn setup_changed(&mut self) {
        self.outbox.store(Record::Setup(self.setup.to_toml()));
        if let Screen::Play(play) = &mut self.screen {
            play.end_comparison(&mut self.outbox);
            play.plan = None;
        }
        self.restart();
    }

    /// Like `start`, but an open lab stays open.
    fn switch_plan(&mut self, plan: Option<RunPlan>) {
        let Screen::Play(play) = &mut self.screen else { return self.start(plan) };
        play.end_comparison(&mut self.outbox);
        play.plan = plan;
        self.choose(Choice::Retry);
    }

    fn adjust(&mut self, setting: Setting, by: isize) {
        let class = self.class(Mode::Contest);
        match setting.step(by, self.setup.scenario(), self.export_options, class, self.is_in_headset) {
            Change::User(key) => self.step_setting(key, by),
            Change::Export(options) => self.export_options = options,
            Change::ClassSize(size) => self.size = Some(size),
            Change::ClassDifficulty(difficulty) => self.difficulty = Some(difficulty),
            Change::FlowerHat => self.flower_hat = !self.flower_hat,
            Change::Scenario(assignments) => {
                let before = self.setup.scenario().clone();
                match self.setup.change(&assignments) {
                    Err(error) => self.notify(Notice::Plain(error.to_string().into())),
                    Ok(()) if *self.setup.scenario() != before => self.setup_changed(),
                    Ok(()) => {}
                }
            }
            Change::Town => {
                let town = town::step(setting, by, &self.setup.scenario().town, &mut self.own_town);
                self.change_town(&town);
            }
            Change::FilmTitle => self.step_title(by),
            Change::TitleSeconds => self.change_edit(|editor, _| {
                editor
                    .edit
                    .title
                    .iter_mut()
                    .for_each(|title| title.seconds = (title.seconds + 0.5 * by as f64).clamp(0.5, 60.0));
            }),
            Change::Shot(index, field) => self.step_clip(index, field, by),
            Change::Star(index) => self.change_label(index, |label| label.is_starred = !label.is_starred),
            Change::Nothing => {}
        }
    }

    /// Saves the town, and shows it behind the menu.
    pub(super) fn change_town(&mut self, town: &Town) {
        if let Err(error) = self.setup.set_town(town) {
            return self.warn(error.to_string());
        }
        self.outbox.store(Record::Town(self.setup.town_to_toml()));
        self.restart();
    }

    /// Call before the first frame, after [`Self::restore_setup`], with what [`Record::Town`] stored.
    pub(crate) fn restore_town(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.setup.restore_town(name, text)?;
        self.restart();
        Ok(())
    }

    /// What [`Record::Town`] would store now.
    pub(crate) fn town_to_toml(&self) -> String {
        self.setup.town_to_toml()
    }

    fn menu_context(&self) -> Context {
        let (play, scores) = (self.play(), &self.scores);
        let has_ghost = |class| {
            let best = scores.latest(class).and_then(|division| scores.best_in(division));
            best.is_some_and(|best| best.replay.is_some())
        };
        Context {
            in_headset: self.is_in_headset,
            in_browser: self.host.is_browser(),
            access: self.access(),
            activity: match play {
                Some(play) if play.attempt.live.coach().progress().is_some() => Activity::Lesson,
                Some(play) if matches!(play.occasion(), Occasion::Fixture(..)) => Activity::Tournament,
                Some(play) if matches!(play.occasion(), Occasion::Trial(_)) => Activity::Trial,
                Some(play) if play.plan.is_some() && play.run().judge().is_some() => Activity::Programme,
                _ => Activity::Practice,
            },
            has_fallen: play.is_some_and(|play| play.run().outcome().is_some() && !play.run().is_finished()),
            has_ghost: play.and_then(|play| Class::of(play.run().scenario())).is_some_and(has_ghost),
            replay_is_judged: self.viewer().and_then(Viewer::score_sheet).is_some(),
            next_lesson: Lesson::ALL.into_iter().find(|&lesson| !scores.has_passed(lesson)),
            bests: scores.divisions().collect(),
            replays: self.library.entries.len(),
            files: self.library.listing.as_ref().map_or(0, |listing| listing.paths.len()),
            shots: self.viewer().map_or(0, |viewer| viewer.editor.edit.clips.len()),
        }
    }
}
