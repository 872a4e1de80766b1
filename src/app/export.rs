//! Starting, cancelling and following the one export that may be under way.

use super::App;
use crate::export::{Error, Format};
use crate::i18n::Text;
use crate::viewer::export::Export;

impl App {
    pub(super) fn start_or_cancel_export(&mut self) {
        if let Some(export) = &self.export {
            return export.cancel();
        }
        let Some(viewer) = &self.viewer else { return };
        let folder = self.recordings.folder().unwrap_or(".".as_ref());
        match Export::start(viewer, self.order, self.language(), folder) {
            Ok(export) => (self.export, self.toast) = (Some(export), None),
            Err(error) => self.warn(Text::ExportFailed.with("reason", error.to_string())),
        }
    }

    pub(super) fn follow_export(&mut self, elapsed: f64) {
        let Some(result) = self.export.as_mut().and_then(|export| export.follow(elapsed)) else { return };
        let Some(export) = self.export.take() else { return };
        match result {
            Ok(()) => self.tell(Text::Exported.with("file", export.path().display().to_string())),
            Err(Error::Cancelled) => self.tell(Text::ExportCancelled),
            Err(Error::NoEncoder) => {
                self.order = self.order.in_format(Format::Gif);
                self.warn(Text::NoEncoder);
            }
            Err(error) => self.warn(Text::ExportFailed.with("reason", error.to_string())),
        }
    }
}
