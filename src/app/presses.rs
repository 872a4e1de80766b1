//! What each button, and each click, means on the screen that is up.

use super::{App, TAKE_HOLD};
use crate::game::hint::Hint;
use crate::input::{Action, LabAction, Nav, Press};
use crate::lab::{Exhibit, Lab};
use crate::sim::{Command, Technique};
use crate::ui::Request;
use crate::ui::menu::{Choice, Notice, Page};
use crate::ui::options::cycle;
use crate::viewer::Viewer;

impl App {
    /// From the pointer.
    pub fn request(&mut self, request: Request) {
        if !self.stir_kiosk() {
            self.obey(request);
        }
    }

    fn obey(&mut self, request: Request) {
        if let (Request::Nav(Nav::Move(direction)), true) = (request, self.is_at_title())
            && self.try_staff_key(direction)
        {
            return;
        }
        let may_go_on = self.ending_has_sunk_in();
        match (request, &mut self.menu) {
            (Request::Act(Action::Recentre), _) => self.wants_recentring = true,
            (Request::Viewer(action), _) if self.photo.is_some() => self.act_in_photo(action),
            _ if self.photo.is_some() || self.deaf_for > 0.0 => {}
            (Request::Point(index), Some(menu)) => menu.point(index),
            (Request::Nav(nav), Some(menu)) => {
                if let Some(choice) = menu.navigate(nav) {
                    let was_at_title = menu.root == Page::Title;
                    self.choose(choice);
                    if was_at_title {
                        self.let_hand_settle();
                    }
                }
            }
            (Request::Act(Action::Pause), Some(menu)) => match menu.root {
                Page::Pause | Page::Viewer => self.choose(Choice::Resume),
                Page::Title if menu.page.is_setup() => {
                    self.choose(Choice::Play);
                    self.let_hand_settle();
                }
                _ => self.obey(Request::Nav(Nav::Accept)),
            },
            (Request::Act(Action::Retry), Some(menu)) if !matches!(menu.root, Page::Title | Page::Viewer) => {
                self.choose(Choice::Retry)
            }
            (Request::Nav(Nav::Accept), None) if may_go_on => self.go_on_from_fall(),
            (Request::Act(action), None) if self.viewer.is_none() => self.act(action),
            (Request::Stir, None) => self.viewer.iter_mut().for_each(Viewer::stir),
            (Request::Viewer(action), None) => self.act_in_viewer(action),
            (Request::Seek(seconds), None) => self.viewer.iter_mut().for_each(|viewer| viewer.seek(seconds)),
            _ => {}
        }
        if let Some(menu) = self.menu.as_ref().filter(|menu| menu.page == Page::Replays) {
            self.library.glance_at(menu.visible());
        }
    }

    pub(super) fn press(&mut self, press: Press) {
        match press {
            Press::Button { action: Some(Action::Recentre), .. } => self.wants_recentring = true,
            Press::Button { viewer, .. }
                if self.photo.is_some() || self.viewer.is_some() && self.menu.is_none() =>
            {
                viewer.into_iter().for_each(|action| self.obey(Request::Viewer(action)));
            }
            Press::Button { action, nav, .. } => {
                let (action, nav) = (action.map(Request::Act), nav.map(Request::Nav));
                let navigating = self.menu.is_some()
                    || nav == Some(Request::Nav(Nav::Accept)) && self.ending_has_sunk_in();
                if let Some(request) = if navigating { nav.or(action) } else { action } {
                    self.obey(request);
                }
            }
            Press::Caught(button) => self.bind(button),
            Press::PadLost => {
                self.pause(Some(Notice::PadLost));
                self.replace_notice(|notice| matches!(notice, Notice::PadBack(_)), Notice::PadLost);
            }
            Press::PadFound => {
                self.replace_notice(|notice| *notice == Notice::PadLost, Notice::PadBack(TAKE_HOLD))
            }
        }
    }

    fn act(&mut self, action: Action) {
        if let Some(hint) = hint_for(action) {
            self.score_book.learn(hint);
        }
        match action {
            Action::Technique(technique) => self.performance.command(Command::Technique(technique)),
            Action::StepTechnique(by) => {
                let Some(bearer) = &self.performance.shown().bearer else { return };
                self.act(Action::Technique(cycle(&Technique::ALL, bearer.technique, by)));
            }
            Action::Recentre => self.wants_recentring = true,
            Action::AddExtension => self.performance.command(Command::AddExtension),
            Action::Retry => self.choose(Choice::Retry),
            Action::NextCamera => self.viewpoint.next_camera(),
            Action::Pause => self.pause(None),
            Action::Watch if self.performance.run().outcome().is_some() => self.watch_this_run(),
            Action::Watch | Action::LookUp => {}
            Action::ToggleLab => self.set_lab(self.lab.is_none().then(Lab::default)),
            Action::Lab(action) => {
                let Some(lab) = &mut self.lab else { return };
                lab.act(action, self.performance.run());
                if action == LabAction::NextExhibit {
                    if lab.exhibit() == Exhibit::Models {
                        self.begin_comparison()
                    } else {
                        self.end_comparison()
                    }
                }
            }
        }
    }
}

fn hint_for(action: Action) -> Option<Hint> {
    match action {
        Action::Technique(technique) => Some(Hint::Technique(technique)),
        Action::AddExtension => Some(Hint::Extend),
        Action::LookUp => Some(Hint::LookUp),
        Action::NextCamera => Some(Hint::Camera),
        Action::ToggleLab => Some(Hint::Lab),
        Action::Pause => Some(Hint::Pause),
        _ => None,
    }
}
