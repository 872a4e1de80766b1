//! The settings pages. Each change takes effect at once, and is stored.

use super::{App, Record, SettingsChange};
use crate::i18n::{Language, Text};
use crate::input::{Action, Bindable, Bindings, Button, Device, Nav, PadMappings};
use crate::render::Quality;
use crate::settings::{Key, Settings};
use crate::ui::menu::{Notice, Page};
use crate::ui::options::buttons;

/// How long the menu waits for a new button, s. A player with only a mouse has no other way to cancel.
const LISTENING: f64 = 6.0;

impl App {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn language(&self) -> Language {
        self.settings.language.unwrap_or(self.system_language)
    }

    /// Makes the setting show the true state, without storing it.
    pub fn follow_full_screen(&mut self, is_full: bool) {
        self.settings.picture.full_screen = is_full;
    }

    /// Returns the quality to draw at, and sizes the street to match. `default` is the adapter's.
    pub fn settle_quality(&mut self, default: Quality) -> Quality {
        let quality = self
            .settings
            .picture
            .quality
            .unwrap_or_else(|| self.governor.quality(default, self.is_in_headset));
        self.thin_street([1.0 / 3.0, 2.0 / 3.0, 1.0][quality as usize]);
        quality
    }

    /// Changes the settings without storing them, as a flag does.
    pub fn override_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        (self.controls.settings, self.controls.bindings) =
            (self.settings.controls, self.settings.bindings.clone());
    }

    /// The action that the menu is waiting to bind a button to.
    pub fn listening_for(&self) -> Option<Bindable> {
        if let Some(Notice::Listening(target, _)) = self.menu()?.notice { Some(target) } else { None }
    }

    pub(super) fn step_setting(&mut self, key: Key, by: isize) {
        self.override_settings(|settings| key.step(settings, by));
        self.store_settings(vec![SettingsChange::Value(key)]);
        // The player has sat down or changed hands, so the measured height and neutral pose are stale.
        self.wants_recentring |= matches!(key, Key::Seated | Key::MainHand);
    }

    pub(super) fn restore_buttons(&mut self) {
        self.override_settings(|settings| settings.bindings = Bindings::default());
        self.store_settings(vec![SettingsChange::DefaultBindings]);
        if std::mem::take(&mut self.controls.mappings) != PadMappings::default() {
            self.store_pad_mappings();
        }
        self.notify(Notice::Plain(Text::Restored.into()));
    }

    pub(super) fn restore_settings(&mut self) {
        let (defaults, keys) = (Settings::default(), Key::ALL.iter().filter(|&&key| key != Key::Language));
        keys.clone().for_each(|key| key.copy(&defaults, &mut self.settings));
        self.store_settings(keys.map(|&key| SettingsChange::Value(key)).collect());
        self.wants_recentring = true;
        if let Some(menu) = &mut self.overlays.menu {
            menu.navigate(Nav::Back);
        }
        self.restore_buttons();
    }

    pub(super) fn listen_for_button(&mut self, target: Bindable) {
        self.notify(Notice::Listening(target, LISTENING));
        self.controls.catch_next_button();
    }

    pub(super) fn bind(&mut self, button: Button) {
        let (Some(target), Some(menu)) = (self.listening_for(), &mut self.overlays.menu) else { return };
        menu.notice = None;
        let (before, device) = (self.settings.bindings.clone(), button.device());
        let mut after = before.clone();
        if after.rebind(target, button) {
            let has_moved = |&(other, _): &(Bindable, _)| {
                other != target && before.button(other, device) != after.button(other, device)
            };
            if let Some((other, _)) = Bindable::ALL.into_iter().find(has_moved) {
                self.notify(Notice::Plain(Text::Exchanged.with("job", buttons::name(other))));
            }
            self.override_settings(|settings| settings.bindings = after);
            self.store_settings(vec![SettingsChange::Rebind(target, button)]);
        } else if device != Device::Hands
            && before.play.meaning(button) != Some(Action::Pause)
            && before.menu.meaning(button) != Some(Nav::Back)
        {
            self.notify(Notice::Plain(Text::CannotBind.into()));
        }
    }

    /// Call before the first frame.
    pub(crate) fn restore_pad_mappings(&mut self, mappings: PadMappings) {
        self.controls.mappings = mappings;
    }

    pub(super) fn store_pad_mappings(&mut self) {
        self.outbox.store(Record::PadMappings(self.controls.mappings.to_string()));
    }

    /// Shows the mapping screen for as long as the controls are asking about a pad. It lies over a menu.
    pub(super) fn follow_mapping(&mut self) {
        if let Some(step) = self.controls.mapping_step() {
            self.overlays.photo = None;
            if self.menu().is_none() {
                self.open_menu(if self.viewer().is_some() { Page::Viewer } else { Page::Pause }, None);
            }
            self.wake_kiosk();
            self.notify(Notice::Mapping(step));
        } else if let Some(menu) = &mut self.overlays.menu {
            menu.notice.take_if(|notice| matches!(notice, Notice::Mapping(_)));
        }
    }

    fn store_settings(&mut self, changes: Vec<SettingsChange>) {
        self.outbox.store(Record::Settings(changes, Box::new(self.settings.clone())));
    }
}
