//! Typing a line of text in a menu, and the fonts that users' text needs.

use super::{App, Task, TextInput};
use crate::i18n::fonts::Fonts;
use crate::sim::town::{Colour, LONGEST_NAME, Town};
use crate::ui::menu::Notice;
use crate::ui::options::Setting;
use crate::ui::typing::{Field, Typing};
use crate::viewer::edit::{LONGEST_CAPTION, LONGEST_TITLE};
use crate::viewer::library::Origin;

/// Of a replay's or a scenario's name, in characters.
const LONGEST_LABEL: usize = 40;

impl App {
    /// Whether keys are text, and not commands.
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub(super) fn start_typing(&mut self, field: Field) {
        let (town, edit) = (&self.setup.scenario().town, self.viewer().map(|viewer| &viewer.editor.edit));
        let (text, longest) = match field {
            Field::ReplayName(index) => {
                (self.library.entries.get(index).map(|it| it.label.name.clone()), LONGEST_LABEL)
            }
            Field::ScenarioName => (Some("scenario".to_owned()), LONGEST_LABEL),
            Field::Setting(Setting::TownName) => (Some(town.name.clone()), LONGEST_NAME),
            Field::Setting(Setting::TownColour) => {
                (Some(town.colour.map_or("#".to_owned(), |it| it.to_string())), 7)
            }
            Field::Setting(Setting::Shot(index, _)) => {
                (edit.and_then(|edit| Some(edit.clips.get(index)?.caption.clone())), LONGEST_CAPTION)
            }
            Field::Setting(_) => {
                (edit.and_then(|edit| Some(edit.title.as_ref()?.text.clone())), LONGEST_TITLE)
            }
        };
        self.typing =
            Some(Typing { field, text: text.unwrap_or_default(), composing: String::new(), longest });
    }

    pub(super) fn type_text(&mut self, input: TextInput) {
        let Some(typing) = &mut self.typing else { return };
        match input {
            TextInput::Text(text) => {
                let room = typing.longest.saturating_sub(typing.text.chars().count());
                typing.text.extend(
                    text.chars().filter(|letter| !letter.is_control() && *letter != '\u{fffd}').take(room),
                );
                typing.composing.clear();
            }
            TextInput::Composing(text) => typing.composing = text,
            TextInput::Backspace => _ = typing.text.pop(),
            TextInput::Accept => self.finish_typing(),
            TextInput::Cancel => self.typing = None,
        }
    }

    fn finish_typing(&mut self) {
        let Some(Typing { field, text, .. }) = self.typing.take() else { return };
        let (text, town) = (text.trim().to_owned(), self.setup.scenario().town.clone());
        match field {
            Field::ReplayName(index) => self.change_label(index, |label| label.name = text),
            Field::ScenarioName => self.save_scenario(text),
            Field::Setting(Setting::TownName) => self.change_town(&Town { name: text, ..town }),
            Field::Setting(Setting::TownColour) => match Colour::parse(&text) {
                None => self.notify(Notice::Plain(crate::i18n::Text::NotAColour.into())),
                colour => self.change_town(&Town { colour, ..town }),
            },
            Field::Setting(Setting::Shot(index, _)) => {
                self.change_edit(|editor, _| {
                    editor
                        .edit
                        .clips
                        .get_mut(index)
                        .into_iter()
                        .for_each(|clip| clip.caption.clone_from(&text))
                });
            }
            Field::Setting(_) => self.change_edit(|editor, _| editor.set_title(text)),
        }
    }

    /// Asks storage for a font for any character that users' text has brought to the screen, and keeps the town's
    /// lettering up to date. Call it once a frame.
    pub(super) fn follow_text(&mut self) {
        self.typing.take_if(|_| self.overlays.menu.is_none());
        let mut text = std::mem::take(&mut self.lettering.text);
        text.extend(self.scenario().map(|scenario| scenario.town.name.as_str()));
        text.extend(self.toast().map(|toast| toast.words.as_str()));
        text.extend(self.typing.iter().flat_map(|typing| [typing.text.as_str(), &typing.composing]));
        if let Some(viewer) = self.viewer() {
            text += &(viewer.editor.edit.text() + &viewer.origin().explain(&""));
        }
        for item in self.menu().iter().flat_map(|menu| menu.visible().map(|index| menu.item(index))) {
            match item {
                crate::ui::menu::Item::Replay(index) if let Some(entry) = self.library.entries.get(index) => {
                    text += &entry.label.name;
                    if let Origin::File(path) = &entry.origin {
                        text += &path.to_string_lossy();
                    }
                }
                crate::ui::menu::Item::File(index) if let Some(listing) = &self.library.listing => {
                    text.extend(listing.paths.get(index).map(|(path, _)| path.to_string_lossy()));
                }
                _ => {}
            }
        }
        text.retain(|letter| {
            !letter.is_ascii() && self.lettering.seen.insert(letter) && self.lettering.fonts.lacks(letter)
        });
        if !text.is_empty() {
            self.outbox.push(Task::FindFonts(std::mem::take(&mut text)));
        }
        self.lettering.text = text;

        let town = self.screen.scenario().map(|scenario| &scenario.town).filter(|town| !town.is_default());
        if self.lettering.livery.as_ref().map(|livery| &livery.town) != town {
            self.lettering.livery = town.and_then(|town| crate::present::livery(town, &self.lettering.fonts));
        }
    }

    pub(super) fn fonts_found(&mut self, fonts: Fonts) {
        (self.lettering.fonts, self.lettering.livery) = (fonts, None);
        self.follow_text();
    }
}

/// What users' text is drawn with.
#[derive(Default)]
pub(super) struct Lettering {
    pub fonts: Fonts,
    /// The characters that have been looked for, whether or not a font was found.
    seen: std::collections::HashSet<char>,
    /// A buffer for the text that is checked in each frame, so that a frame does not allocate.
    text: String,
    /// For the town on the screen.
    pub livery: Option<std::sync::Arc<crate::scene::Livery>>,
}
