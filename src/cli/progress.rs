//! Shows a long command's progress on stderr, with the time left.

use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::print_message;

const BAR: &str = "{wide_bar} {msg}, {eta} left";
/// When stderr is not a terminal, a line of progress is written this often instead of a bar.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

/// A progress bar, which is cleared when dropped.
pub struct ProgressMeter {
    bar: ProgressBar,
    next_line: Duration,
}

impl ProgressMeter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, next_line: LINE_INTERVAL }
    }

    /// `label` describes the progress, as in "12/60 s of the street".
    pub fn show(&mut self, done: u64, total: u64, label: String) {
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        if self.bar.is_hidden() && done < total && self.bar.elapsed() >= self.next_line {
            print_message(&format!("{label}, {} left", HumanDuration(self.bar.eta())));
            self.next_line = self.bar.elapsed() + LINE_INTERVAL;
        }
        self.bar.set_message(label);
    }

    /// Hides the bar while `print` writes to the terminal.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
