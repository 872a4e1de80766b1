//! Messages that lie over any screen for a few seconds.

use super::App;
use crate::i18n::Localise;
use crate::ui::Toast;

#[derive(Default)]
pub(super) struct Toasts {
    pub shown: Option<Toast>,
    /// The last is shown next.
    waiting: Vec<Toast>,
}

impl Toasts {
    pub fn advance(&mut self, elapsed: f64) {
        self.shown.take_if(|toast| {
            toast.seconds_left -= elapsed;
            toast.seconds_left <= 0.0
        });
        self.shown = self.shown.take().or_else(|| self.waiting.pop());
    }
}

impl App {
    pub fn toast(&self) -> Option<&Toast> {
        self.toasts.shown.as_ref()
    }

    /// Like `warn`, but the current toast returns afterwards. Several files may fail at one launch.
    pub(crate) fn queue_warning(&mut self, words: impl Localise) {
        let earlier = self.toasts.shown.take();
        self.warn(words);
        self.toasts.waiting.extend(earlier);
    }

    pub(super) fn inform(&mut self, words: impl Localise) {
        self.toasts.shown = Some(Toast::new(&words.localise(self.language()), false));
    }

    /// Shows the message, and logs it to stderr.
    pub(super) fn warn(&mut self, words: impl Localise) {
        let toast = Toast::new(&words.localise(self.language()), true);
        tracing::warn!("{}", toast.words);
        self.toasts.shown = Some(toast);
    }
}
