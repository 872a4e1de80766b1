//! The player's town as the textures need it: its name as lettering, its crest and its colour.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::{GrayImage, RgbImage};

use super::crests::TOWNS;
use super::sdf::{self, coverage};
use crate::sim::town::{Crest, Town};

/// The side of a rasterised character, in pixels.
const LETTER_SIDE: u32 = 256;
/// The transmittance of the usual red ink.
const RED_INK: Vec3 = vec3(0.3, 0.008, 0.016);

#[derive(Debug)]
pub struct Livery {
    pub town: Town,
    letters: Vec<Letter>,
    picture: Option<RgbImage>,
}

#[derive(Debug)]
enum Letter {
    Brushed(char),
    Printed(GrayImage),
    Blank,
}

impl Default for Livery {
    fn default() -> Self {
        Self::new(&Town::default(), |_, _| None)
    }
}

impl Livery {
    /// `rasterise` draws a character in a square with so many pixels on a side.
    pub fn new(town: &Town, rasterise: impl Fn(char, u32) -> Option<GrayImage>) -> Self {
        // One name keeps to one style of lettering.
        let is_brushed = town.name.chars().all(|character| sdf::CHARACTERS.contains(&character));
        let letter = |character| match is_brushed {
            true => Letter::Brushed(character),
            false => rasterise(character, LETTER_SIDE).map_or(Letter::Blank, Letter::Printed),
        };
        let picture = match &town.crest {
            Crest::Picture(png) => image::load_from_memory(png).ok().map(|picture| picture.into_rgb8()),
            Crest::BuiltIn(_) => None,
        };
        Self { town: town.clone(), letters: town.name.chars().map(letter).collect(), picture }
    }

    /// The transmittance of the coloured ink on the lanterns, and in w whether the crest is a picture.
    pub fn ink(&self) -> Vec4 {
        self.colour().map_or(RED_INK, |colour| dye(colour * colour)).extend(f32::from(self.picture.is_some()))
    }

    pub(super) fn colour(&self) -> Option<Vec3> {
        self.town.colour.map(|colour| Vec3::from(colour.0.map(f32::from)) / 255.0)
    }

    /// The coverage of the coloured and the black ink of a built-in crest, which fills the unit circle.
    pub(super) fn crest_inks(&self, point: Vec2, edge: f32) -> Vec2 {
        let Crest::BuiltIn(number) = self.town.crest else { return Vec2::ZERO };
        TOWNS[number % TOWNS.len()].0(point).map(|distance| coverage(distance, edge)).into()
    }

    /// The colour of the crest's picture, which fills the square from −1 to 1. Elsewhere it is white.
    pub(super) fn picture_at(&self, point: Vec2) -> Vec3 {
        let sample =
            |picture| image::imageops::sample_bilinear(picture, 0.5 + 0.5 * point.x, 0.5 - 0.5 * point.y);
        self.picture
            .as_ref()
            .and_then(sample)
            .map_or(Vec3::ONE, |rgb| Vec3::from(rgb.0.map(f32::from)) / 255.0)
    }

    /// The transmittance of that picture, as a layer of the patterns.
    pub(super) fn crest_layer(&self, uv: Vec2) -> Vec4 {
        let colour = self.picture_at(2.0 * uv - 1.0);
        dye(colour * colour).map(f32::sqrt).extend(1.0)
    }

    pub(super) fn letter_count(&self) -> usize {
        self.letters.len()
    }

    /// The coverage of one character of the name, which fills the square from −½ to ½.
    pub(super) fn letter(&self, index: usize, point: Vec2) -> f32 {
        match self.letters.get(index) {
            Some(Letter::Brushed(character)) => sdf::character(*character, point),
            Some(Letter::Printed(image)) => {
                image::imageops::sample_bilinear(image, 0.5 + point.x, 0.5 - point.y)
                    .map_or(0.0, |ink| f32::from(ink[0]) / 255.0)
            }
            Some(Letter::Blank) | None => 0.0,
        }
    }

    /// The coverage of the whole name in that square. Japanese runs down from the top right, and Latin runs across.
    pub(super) fn name(&self, point: Vec2) -> f32 {
        let count = self.letters.len();
        let place = |index: usize| {
            let along = (index as f32 + 0.5) / count as f32 - 0.5;
            match count {
                1 => (Vec2::ZERO, Vec2::ONE),
                _ if self.town.name.is_ascii() => (vec2(along, 0.0), vec2(1.2, 1.6) / count as f32),
                4 => {
                    (vec2(0.25 - 0.5 * (index / 2) as f32, 0.25 - 0.5 * (index % 2) as f32), Vec2::splat(0.5))
                }
                _ => (vec2(0.0, -along), vec2(1.35, 1.0) / count as f32),
            }
        };
        let letter = |index| {
            let (centre, size) = place(index);
            self.letter(index, (point - centre) / size)
        };
        (0..count).map(letter).fold(0.0, f32::max)
    }
}

/// The transmittance of an ink of this colour, in linear light. A candle has little blue, so the ink passes more of
/// that, or a blue crest would look black. White stays clear.
fn dye(colour: Vec3) -> Vec3 {
    (colour * vec3(0.66, 0.75, 2.2)).min(Vec3::ONE).lerp(colour, colour.min_element())
}
