//! Quantises values to integers and back. One interface serves both writing and reading.

use glam::{DQuat, DVec2, DVec3};

use super::packing::Record;

/// Quantisation steps per metre, radian, m/s, or unit of a direction or a fraction.
pub(crate) const FINE: f64 = 10_000.0;
/// Quantisation steps per unit where less precision is enough: sparks, and fractions of strength and of life.
pub(crate) const COARSE: f64 = 1000.0;

/// Each method either writes the value or replaces it with the value read.
pub trait Codec: Sized {
    fn integer(&mut self, value: &mut i32);

    /// From 0 to `most`.
    fn index(&mut self, value: &mut usize, most: usize);

    /// The most items that a list may have from here on.
    fn room(&self) -> usize;

    /// False when the record being read has ended. Records of earlier formats are shorter.
    fn has_more(&self) -> bool;

    fn number(&mut self, value: &mut f64, steps: f64) {
        let mut whole = (*value * steps).round() as i32;
        self.integer(&mut whole);
        *value = f64::from(whole) / steps;
    }

    fn numbers<const N: usize>(&mut self, values: &mut [f64; N], steps: f64) {
        values.iter_mut().for_each(|value| self.number(value, steps));
    }

    fn share(&mut self, value: &mut f64) {
        self.number(value, COARSE);
        *value = value.clamp(0.0, 1.0);
    }

    fn pair(&mut self, value: &mut DVec2) {
        self.numbers(value.as_mut(), FINE);
    }

    fn point(&mut self, value: &mut DVec3) {
        self.numbers(value.as_mut(), FINE);
    }

    fn direction(&mut self, value: &mut DVec3) {
        self.point(value);
        *value = value.normalize_or(DVec3::Y);
    }

    fn rotation(&mut self, value: &mut DQuat) {
        let mut parts = value.to_array();
        self.numbers(&mut parts, FINE);
        *value = DQuat::from_vec4(glam::DVec4::from(parts).normalize_or(glam::DVec4::W));
    }

    fn choice<T: Copy + PartialEq>(&mut self, value: &mut T, choices: &[T]) {
        let mut index = choices.iter().position(|choice| choice == value).unwrap_or(0);
        self.index(&mut index, choices.len() - 1);
        *value = choices[index];
    }

    fn flag(&mut self, value: &mut bool) {
        self.choice(value, &[false, true]);
    }

    fn option<T>(&mut self, value: &mut Option<T>, blank: fn() -> T, visit: impl FnOnce(&mut Self, &mut T)) {
        let mut present = value.is_some();
        self.flag(&mut present);
        if present {
            visit(self, value.get_or_insert_with(blank));
        }
    }

    fn list<T: Default>(&mut self, items: &mut Vec<T>, visit: impl Fn(&mut Self, &mut T)) {
        let mut count = items.len();
        self.index(&mut count, self.room());
        items.resize_with(count, T::default);
        items.iter_mut().for_each(|item| visit(self, item));
    }
}

pub struct Encoder(pub Record);

impl Codec for Encoder {
    fn integer(&mut self, value: &mut i32) {
        self.0.push(*value);
    }

    fn index(&mut self, value: &mut usize, most: usize) {
        self.0.push(i32::try_from(most.min(*value)).unwrap_or(i32::MAX));
    }

    fn room(&self) -> usize {
        usize::MAX
    }

    fn has_more(&self) -> bool {
        true
    }
}

pub struct Decoder<'a> {
    pub rest: &'a [i32],
    /// False once the record has run out or held an invalid value.
    pub is_valid: bool,
}

impl Codec for Decoder<'_> {
    fn integer(&mut self, value: &mut i32) {
        let next = self.rest.split_off_first();
        self.is_valid &= next.is_some();
        *value = next.copied().unwrap_or(0);
    }

    fn index(&mut self, value: &mut usize, most: usize) {
        let mut whole = 0;
        self.integer(&mut whole);
        let allowed = usize::try_from(whole).ok().filter(|&index| index <= most);
        self.is_valid &= allowed.is_some();
        *value = allowed.unwrap_or(0);
    }

    fn room(&self) -> usize {
        (self.rest.len() / 2).min(super::header::MAX_PARTS)
    }

    fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }
}
