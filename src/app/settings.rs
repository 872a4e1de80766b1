//! The rules of the settings pages: each change takes effect at once, and is kept.

use std::path::PathBuf;

use super::App;
use crate::i18n::{Language, Text};
use crate::input::{Action, Bindable, Bindings, Button, Device, Nav};
use crate::render::Quality;
use crate::settings::{Key, Settings, SettingsStore};
use crate::ui::menu::Notice;
use crate::ui::options::buttons;

/// Seconds for which the menu waits for a new button. A player with only a mouse has no other way to decline.
const LISTENING: f64 = 6.0;

impl App {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn language(&self) -> Language {
        self.settings.language.unwrap_or(self.system_language)
    }

    /// The quality to draw at, on an adapter that would `usually` have this one. The street's size follows it.
    pub fn settle_quality(&mut self, usually: Quality) -> Quality {
        let quality = self.settings.picture.quality.unwrap_or(usually);
        self.thin_street([1.0 / 3.0, 2.0 / 3.0, 1.0][quality as usize]);
        quality
    }

    /// Takes the settings from this file, and keeps the player's changes there.
    pub fn keep_settings_in(&mut self, path: PathBuf) {
        let mut keeper = SettingsStore::of(path);
        let loaded = keeper.load();
        self.override_settings(|settings| *settings = keeper.kept().clone());
        self.keeper = Some(keeper);
        match loaded {
            Err(error) => self.warn_in_turn(Text::SettingsUnreadable.with("reason", error.to_string())),
            Ok(mistakes) => {
                // The screen has room for one. The log has them all.
                mistakes.iter().skip(1).for_each(|mistake| tracing::warn!("{mistake}"));
                if let Some(first) = mistakes.first() {
                    let words = Text::SettingsMistake.with("count", mistakes.len());
                    self.warn_in_turn(words.with("reason", first.to_string()));
                }
            }
        }
    }

    /// Changes them for this launch alone, as a flag does.
    pub fn override_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        (self.controls.handling, self.controls.bindings) =
            (self.settings.controls, self.settings.bindings.clone());
    }

    pub(super) fn step_setting(&mut self, key: Key, by: isize) {
        self.override_settings(|settings| key.step(settings, by));
        self.keeper.iter_mut().for_each(|keeper| keeper.note(key));
        // He has sat down, or changed hands, since his height and his resting hand were taken.
        self.wants_recentring |= matches!(key, Key::Seated | Key::MainHand);
    }

    pub(super) fn restore_buttons(&mut self) {
        self.override_settings(|settings| settings.bindings = Bindings::default());
        self.keeper.iter_mut().for_each(SettingsStore::note_default_bindings);
        self.notify(Notice::Plain(Text::Restored.into()));
    }

    pub(super) fn restore_settings(&mut self) {
        let defaults = Settings::default();
        for &key in Key::ALL.iter().filter(|&&key| key != Key::Language) {
            key.copy(&defaults, &mut self.settings);
            self.keeper.iter_mut().for_each(|keeper| keeper.note(key));
        }
        self.wants_recentring = true;
        self.menu.iter_mut().for_each(|menu| _ = menu.navigate(Nav::Back));
        self.restore_buttons();
    }

    pub(super) fn listen_for_button(&mut self, job: Bindable) {
        self.notify(Notice::Listening(job, LISTENING));
        self.controls.catch_next_button();
    }

    /// The job that the menu is waiting to give a button to.
    pub fn listening_for(&self) -> Option<Bindable> {
        if let Some(Notice::Listening(job, _)) = self.menu.as_ref()?.notice { Some(job) } else { None }
    }

    pub(super) fn bind(&mut self, button: Button) {
        let Some(job) = self.listening_for() else { return };
        self.menu.iter_mut().for_each(|menu| menu.notice = None);
        let (before, device) = (self.settings.bindings.clone(), button.device());
        let mut after = before.clone();
        if after.rebind(job, button) {
            let has_moved = |&(other, _): &(Bindable, _)| {
                other != job && before.button(other, device) != after.button(other, device)
            };
            if let Some((other, _)) = Bindable::ALL.into_iter().find(has_moved) {
                self.notify(Notice::Plain(Text::Exchanged.with("job", buttons::name(other))));
            }
            self.override_settings(|settings| settings.bindings = after);
            self.keeper.iter_mut().for_each(|keeper| keeper.note_rebinding(job, button));
        } else if device != Device::Hands
            && before.play.meaning(button) != Some(Action::Pause)
            && before.menu.meaning(button) != Some(Nav::Back)
        {
            self.notify(Notice::Plain(Text::CannotBind.into()));
        }
    }

    /// Lets the wait for a button run out, and writes the changes that are due.
    pub(super) fn tend_settings(&mut self, elapsed: f64) {
        if let Some(menu) = &mut self.menu {
            menu.notice.take_if(|notice| {
                let Notice::Listening(_, seconds) = notice else { return false };
                *seconds -= elapsed;
                *seconds <= 0.0
            });
        }
        if self.listening_for().is_none() {
            self.controls.stop_catching();
        }
        let written = self.keeper.as_mut().map_or(Ok(()), |keeper| keeper.advance(elapsed, &self.settings));
        if let Err(error) = written {
            self.warn(Text::SettingsNotSaved.with("reason", error.to_string()));
        }
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        if let Some(menu) = &mut self.menu {
            menu.notice = Some(notice);
        }
    }
}
