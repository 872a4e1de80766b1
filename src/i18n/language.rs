//! The languages, and their messages as Fluent has compiled them.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::Text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Japanese,
}

struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    /// Each of [`Text::ALL`] with no values, so that a plain label costs nothing in a frame.
    plain: Vec<String>,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];

    /// Its tag, in settings and as the name of its folder.
    pub fn key(self) -> &'static str {
        ["en", "ja"][self as usize]
    }

    /// The first of the user's preferred languages that we have, or else English.
    pub fn of_system() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::of_tag(&tag)).unwrap_or_default()
    }

    fn of_tag(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| primary.eq_ignore_ascii_case(language.key()))
    }

    pub(super) fn plain(self, text: Text) -> &'static str {
        &self.catalogue().plain[text as usize]
    }

    pub(super) fn fill(self, text: Text, values: &FluentArgs) -> String {
        format(&self.catalogue().bundle, text, Some(values))
    }

    fn catalogue(self) -> &'static Catalogue {
        static CATALOGUES: [OnceLock<Catalogue>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        CATALOGUES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.key().parse().into_iter().collect());
            // The marks that isolate right-to-left text would be drawn as boxes.
            bundle.set_use_isolating(false);
            for &source in self.sources() {
                // The tests refuse a file with a mistake. Here its other messages still serve.
                let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(rest, _)| rest);
                bundle.add_resource_overriding(resource);
            }
            Catalogue { plain: Text::ALL.iter().map(|&text| format(&bundle, text, None)).collect(), bundle }
        })
    }
}

/// Whatever is missing shows as its name in braces.
fn format(bundle: &FluentBundle<FluentResource>, text: Text, values: Option<&FluentArgs>) -> String {
    match bundle.get_message(text.id()).and_then(|message| message.value()) {
        Some(pattern) => bundle.format_pattern(pattern, values, &mut Vec::new()).into_owned(),
        None => format!("{{{}}}", text.id()),
    }
}
