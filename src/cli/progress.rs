//! Shows a long command's progress on stderr, with the time left.

use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::tell;

const BAR: &str = "{wide_bar} {msg}, {eta} left";
/// Where stderr is a log and cannot show a bar, a line is written this often.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

/// Dropping it clears the bar.
pub struct Meter {
    bar: ProgressBar,
    next_line: Duration,
}

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, next_line: LINE_INTERVAL }
    }

    /// `words` say the same for a reader, as in "12/60 s of the street".
    pub fn show(&mut self, done: u64, total: u64, words: String) {
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        if self.bar.is_hidden() && done < total && self.bar.elapsed() >= self.next_line {
            tell(&format!("{words}, {} left", HumanDuration(self.bar.eta())));
            self.next_line = self.bar.elapsed() + LINE_INTERVAL;
        }
        self.bar.set_message(words);
    }

    /// Takes the bar off the terminal while `print` writes to it.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
