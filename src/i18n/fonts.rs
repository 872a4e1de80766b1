//! The bundled typeface, and the system's fonts that have been found for characters that it lacks.

use std::sync::Arc;

use ab_glyph::{Font as _, FontRef, PxScale, point};
use image::GrayImage;

// A constant would be copied into each module that uses it.
pub static REGULAR: &[u8] = include_bytes!("../../assets/fonts/BIZUDPGothic-Regular.subset.ttf");
pub static BOLD: &[u8] = include_bytes!("../../assets/fonts/BIZUDPGothic-Bold.subset.ttf");

/// One face of a font file.
#[derive(Clone)]
pub struct Font {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
    pub index: u32,
}

#[derive(Clone, Default)]
pub struct Fonts {
    /// Tried in order, after the bundled ones.
    pub system: Vec<Font>,
}

impl Fonts {
    /// Whether the character would be drawn as a box.
    pub fn lacks(&self, character: char) -> bool {
        !character.is_whitespace() && !character.is_control() && self.face_for(character).is_none()
    }

    /// The character's coverage, centred in a square of `side` pixels that is one em wide.
    pub fn rasterise(&self, character: char, side: u32) -> Option<GrayImage> {
        let face = self.face_for(character)?;
        let scale = PxScale::from(side as f32 * face.height_unscaled() / face.units_per_em()?);
        let outline = face.outline_glyph(face.glyph_id(character).with_scale(scale))?;
        let bounds = outline.px_bounds();
        // An ideograph's baseline is 0.88 of the way down its square.
        let corner = point((side as f32 - bounds.width()) / 2.0, bounds.min.y + 0.88 * side as f32);
        let mut image = GrayImage::new(side, side);
        outline.draw(|x, y, coverage| {
            let [x, y] = [x.wrapping_add_signed(corner.x as i32), y.wrapping_add_signed(corner.y as i32)];
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                pixel.0 = [(255.0 * coverage) as u8];
            }
        });
        Some(image)
    }

    fn face_for(&self, character: char) -> Option<FontRef<'_>> {
        let system = self.system.iter().map(|font| (&font.bytes[..], font.index));
        [(BOLD, 0), (REGULAR, 0)]
            .into_iter()
            .chain(system)
            .find_map(|(bytes, index)| face_with(bytes, index, character))
    }
}

/// The face, if it has the character.
pub fn face_with(bytes: &[u8], index: u32, character: char) -> Option<FontRef<'_>> {
    FontRef::try_from_slice_and_index(bytes, index).ok().filter(|face| face.glyph_id(character).0 != 0)
}
