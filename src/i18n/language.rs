//! The supported languages, and their compiled Fluent bundles.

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
    /// Each of [`Text::ALL`] formatted without arguments, cached so that a plain label allocates nothing.
    plain: Vec<String>,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];

    /// The language tag, used in the settings and as the name of the locale's folder.
    pub fn key(self) -> &'static str {
        ["en", "ja"][self as usize]
    }

    /// The first of the user's preferred languages that is supported, or else English.
    pub(crate) fn of_system() -> Self {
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
                // The tests reject a file with a syntax error. At run time its other messages are still used.
                let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(rest, _)| rest);
                bundle.add_resource_overriding(resource);
            }
            Catalogue { plain: Text::ALL.iter().map(|&text| format(&bundle, text, None)).collect(), bundle }
        })
    }
}

/// A missing message is shown as its name in braces.
fn format(bundle: &FluentBundle<FluentResource>, text: Text, values: Option<&FluentArgs>) -> String {
    match bundle.get_message(text.id()).and_then(|message| message.value()) {
        Some(pattern) => bundle.format_pattern(pattern, values, &mut Vec::new()).into_owned(),
        None => format!("{{{}}}", text.id()),
    }
}
