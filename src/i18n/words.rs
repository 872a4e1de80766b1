//! Messages with arguments, and their formatting in a language.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentValue};

use super::{Language, Text};

/// Text to display, not yet formatted in any language.
#[derive(Clone, Debug, PartialEq)]
pub enum Words {
    /// A message, with a value for each `{ $name }` in it.
    Message(Text, Vec<(&'static str, Words)>),
    /// A number, from which a message may choose its plural form.
    Count(usize),
    /// The same in every language: a file's name, or digits.
    Verbatim(String),
}

/// Anything that can be formatted as text in a language.
pub trait Localise {
    fn localise(&self, language: Language) -> Cow<'_, str>;
}

impl Text {
    /// This message with `value` for its `{ $name }`.
    pub fn with(self, name: &'static str, value: impl Into<Words>) -> Words {
        Words::from(self).with(name, value)
    }

    /// This message with a number for its `{ $value }`. Negative numbers get a true minus sign.
    pub fn number(self, value: f64, decimals: usize) -> Words {
        let digits = format!("{:.decimals$}", value.abs());
        let negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
        self.with("value", if negative { format!("−{digits}") } else { digits })
    }
}

impl Words {
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Self>) -> Self {
        if let Self::Message(_, values) = &mut self {
            values.push((name, value.into()));
        }
        self
    }
}

impl From<Text> for Words {
    fn from(text: Text) -> Self {
        Self::Message(text, Vec::new())
    }
}

impl From<usize> for Words {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<String> for Words {
    fn from(words: String) -> Self {
        Self::Verbatim(words)
    }
}

impl Localise for Text {
    fn localise(&self, language: Language) -> Cow<'_, str> {
        language.plain(*self).into()
    }
}

impl Localise for Words {
    fn localise(&self, language: Language) -> Cow<'_, str> {
        match self {
            Self::Message(text, values) if values.is_empty() => text.localise(language),
            Self::Message(text, values) => {
                let values = values.iter().map(|(name, value)| match value {
                    Self::Count(count) => (*name, FluentValue::from(count)),
                    other => (*name, FluentValue::String(other.localise(language))),
                });
                language.fill(*text, &FluentArgs::from_iter(values)).into()
            }
            Self::Count(count) => count.to_string().into(),
            Self::Verbatim(words) => words.into(),
        }
    }
}

impl Localise for str {
    fn localise(&self, _: Language) -> Cow<'_, str> {
        self.into()
    }
}

impl Localise for String {
    fn localise(&self, _: Language) -> Cow<'_, str> {
        self.into()
    }
}

impl<T: Localise + ?Sized> Localise for &T {
    fn localise(&self, language: Language) -> Cow<'_, str> {
        (**self).localise(language)
    }
}
