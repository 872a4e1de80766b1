//! The languages, and every message shown on the screen.
//!
//! A [`Text`] names a message in the Fluent files in `assets/locales`, and [`Words`] is a message with its
//! arguments. Neither has a language until it is formatted, so the app can choose a message without knowing the language.

pub mod fonts;
mod language;
mod names;
mod words;

pub use language::Language;
pub use names::Text;
pub use words::{Localise, Words};
