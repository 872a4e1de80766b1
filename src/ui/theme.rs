//! The look of the UI: lantern light on a night sky, in one bundled typeface.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId};
use egui::{FontInsert, FontPriority, InsertFontFamily};

use crate::i18n::fonts::{BOLD, Fonts, REGULAR};
use crate::lab::marks;

pub const NIGHT: Color32 = Color32::from_rgb(8, 10, 22);
pub const PAPER: Color32 = Color32::from_rgb(255, 246, 228);
pub(crate) const MUTED: Color32 = Color32::from_rgb(184, 180, 182);
pub const AMBER: Color32 = colour(marks::AMBER);
pub(crate) const VERMILION: Color32 = Color32::from_rgb(244, 88, 60);
pub(crate) const SKY: Color32 = colour(marks::SKY);
pub const JADE: Color32 = colour(marks::JADE);
/// Behind gauges and panels. It is blended in linear light, so even this lets a lantern or a cloud show through.
pub(crate) const GLASS: Color32 = Color32::from_rgba_premultiplied(7, 9, 20, 238);
/// Rims and rules.
pub(crate) const HAIRLINE: Color32 = Color32::from_rgba_premultiplied(70, 67, 62, 70);

/// From sRGB.
pub(crate) const fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// How a piece of text is set.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub colour: Color32,
}

pub(crate) const HEADING: TextStyle = TextStyle { size: 30.0, bold: true, colour: PAPER };
pub(crate) const ITEM: TextStyle = TextStyle { size: 19.0, bold: false, colour: PAPER };
pub const BODY: TextStyle = TextStyle { size: 15.0, bold: false, colour: PAPER };
pub(crate) const CAPTION: TextStyle = TextStyle { size: 13.0, bold: false, colour: MUTED };

impl TextStyle {
    pub(crate) fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(crate) fn coloured(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    pub fn font(self) -> FontId {
        FontId::new(
            self.size,
            if self.bold { FontFamily::Name("bold".into()) } else { FontFamily::Proportional },
        )
    }
}

/// A context with only the bundled fonts, so that the UI looks the same on every machine.
pub fn context() -> Context {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [("regular", REGULAR), ("bold", BOLD)] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    fonts.families.insert(FontFamily::Proportional, vec!["regular".to_owned()]);
    fonts.families.insert(FontFamily::Monospace, vec!["regular".to_owned()]);
    fonts.families.insert(BODY.bold().font().family, vec!["bold".to_owned(), "regular".to_owned()]);

    let context = Context::default();
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context
}

/// Adds the system's fonts that users' text needs. It may be called every frame.
pub fn add_fallbacks(context: &Context, fonts: &Fonts) {
    for font in &fonts.system {
        let last = |style: TextStyle| InsertFontFamily {
            family: style.font().family,
            priority: FontPriority::Lowest,
        };
        let data = FontData::from_blob(font.bytes.clone(), font.index);
        context.add_font(FontInsert::new(&font.name, data, vec![last(BODY), last(BODY.bold())]));
    }
}
