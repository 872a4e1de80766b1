//! Messages that lie over any screen for a few seconds.

use super::App;
use crate::files::stored::Unreadable;
use crate::i18n::{Say, Text};
use crate::ui::Toast;

impl App {
    pub fn toast(&self) -> Option<&Toast> {
        self.toast.as_ref()
    }

    pub(super) fn age_toast(&mut self, elapsed: f64) {
        self.toast.take_if(|toast| {
            toast.seconds_left -= elapsed;
            toast.seconds_left <= 0.0
        });
        self.toast = self.toast.take().or_else(|| self.waiting_toasts.pop());
    }

    pub(super) fn tell(&mut self, words: impl Say) {
        self.toast = Some(Toast::new(&words.say(self.language()), false));
    }

    /// Says it on the screen and in the log, which goes to stderr.
    pub(super) fn warn(&mut self, words: impl Say) {
        let toast = Toast::new(&words.say(self.language()), true);
        tracing::warn!("{}", toast.words);
        self.toast = Some(toast);
    }

    /// `message` has a `$file` and a `$reason`.
    pub(super) fn report_unreadable(&mut self, message: Text, Unreadable { problem, kept_as }: &Unreadable) {
        let name = kept_as.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.warn_in_turn(message.with("file", name).with("reason", problem.clone()));
    }

    /// The toast that is up comes back afterwards, since several files may fail at one start.
    pub(super) fn warn_in_turn(&mut self, words: impl Say) {
        let earlier = self.toast.take();
        self.warn(words);
        self.waiting_toasts.extend(earlier);
    }
}
