//! Every word on the screen, in the player's language.
//!
//! A [`Text`] names a message of the Fluent files in `assets/locales`, and [`Words`] are one with its values.
//! Neither has a language until it is said, so rules can choose words without knowing who reads them.

mod language;
mod names;
mod terms;
mod words;

pub use language::Language;
pub use names::Text;
pub use terms::*;
pub use words::{Say, Words};

/// Minutes, seconds and tenths.
pub fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// Minutes, seconds and hundredths, so that a single frame shows.
pub fn fine_clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// Minutes and whole seconds, rounded up.
pub fn rough_clock(seconds: f64) -> String {
    let seconds = seconds.ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn on_or_off(on: bool) -> Text {
    if on { Text::On } else { Text::Off }
}

/// Words from outside the program, on one line, and cut in the middle to at most `longest` characters.
pub fn printable(words: &str, longest: usize) -> String {
    let letters: Vec<_> =
        words.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if letters.len() <= longest {
        return letters.into_iter().collect();
    }
    let kept = (longest - 1) / 2;
    letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect()
}
