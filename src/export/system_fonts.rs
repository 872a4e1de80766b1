//! Finds fonts on the system for the characters that the bundled typeface lacks.

use std::sync::Arc;

use fontdb::{Database, FaceInfo, Style};

use crate::i18n::fonts::{Font, Fonts, face_with};

/// Parts of the names of Japanese sans-serif fonts. A Chinese font has many of the same characters in other shapes.
const JAPANESE: [&str; 5] = ["SansCJKjp", "SansJP", "YuGothic", "Hiragino", "Gothic"];

/// Adds a font for each character of `text` that needs one. Returns the characters that no font has.
pub fn add_for(fonts: &mut Fonts, text: &str) -> String {
    let mut missing = String::new();
    if !text.chars().any(|character| fonts.lacks(character)) {
        return missing;
    }
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|face| {
        let rank = JAPANESE.iter().position(|part| face.post_script_name.contains(part));
        (
            rank.unwrap_or(usize::MAX),
            face.style != Style::Normal,
            face.weight.0.abs_diff(700),
            &face.post_script_name,
        )
    });
    for character in text.chars() {
        if !fonts.lacks(character) || missing.contains(character) {
            continue;
        }
        let load = |face: &&FaceInfo| {
            database.with_face_data(face.id, |bytes, index| {
                face_with(bytes, index, character)?;
                Some(Font { name: face.post_script_name.clone(), bytes: Arc::new(bytes.to_vec()), index })
            })?
        };
        match faces.iter().find_map(load) {
            Some(font) => fonts.system.push(font),
            None => missing.push(character),
        }
    }
    missing
}
