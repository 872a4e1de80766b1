//! Quantises a film to a 256-colour palette, with NeuQuant.
//!
//! The dither is ordered. Error diffusion looks finer in a still, but its noise shimmers in a film.

use std::collections::BTreeMap;

use color_quant::NeuQuant;
use glam::{U8Vec3, Vec3};
use image::{Rgba, RgbaImage};
use rand_core::{RngCore, SeedableRng};
use rayon::prelude::*;

const COLOURS: usize = 256;
/// The number of training samples: enough for the quantiser to converge.
const TRAINING_SAMPLES: usize = 300_000;
/// The 4 × 4 Bayer matrix, in sixteenths.
const THRESHOLDS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// How many pixels have each colour.
#[derive(Default)]
pub struct Histogram(BTreeMap<[u8; 3], u32>);

impl Histogram {
    pub fn add(&mut self, picture: &RgbaImage) {
        for &Rgba([red, green, blue, _]) in picture.pixels() {
            *self.0.entry([red, green, blue]).or_default() += 1;
        }
    }

    /// Samples colours with probability proportional to the square root of their counts. With the plain counts, the
    /// sky would take most of the palette and leave little for the lanterns, the bearer and the HUD.
    fn training_samples(&self) -> Vec<[u8; 4]> {
        let copies = |(&[red, green, blue], count): (&[u8; 3], &u32)| {
            std::iter::repeat_n([red, green, blue, u8::MAX], count.isqrt() as usize)
        };
        let weighted: Vec<_> = self.0.iter().flat_map(copies).collect();
        let mut random = rand_pcg::Pcg32::seed_from_u64(0);
        (0..TRAINING_SAMPLES)
            .filter_map(|_| weighted.get(random.next_u32() as usize % weighted.len().max(1)).copied())
            .collect()
    }
}

pub struct Palette {
    quantiser: NeuQuant,
    colours: Vec<[u8; 3]>,
}

impl Palette {
    pub fn new(histogram: &Histogram) -> Self {
        let quantiser = NeuQuant::new(1, COLOURS, histogram.training_samples().as_flattened());
        Self { colours: quantiser.color_map_rgb().as_chunks().0.to_vec(), quantiser }
    }

    pub(crate) fn colours(&self) -> &[[u8; 3]] {
        &self.colours
    }

    /// The picture as indices into [`Self::colours`].
    pub(crate) fn dither(&self, picture: &RgbaImage) -> Vec<u8> {
        let width = picture.width() as usize;
        let pixels = picture.as_chunks::<4>().0.par_iter().enumerate();
        let index = |(place, pixel): (usize, &[u8; 4])| {
            let threshold = (f32::from(THRESHOLDS[place / width % 4][place % width % 4]) + 0.5) / 16.0;
            self.mix(U8Vec3::from_slice(pixel).as_vec3(), threshold)
        };
        pixels.map(index).collect()
    }

    /// Chooses between the nearest palette entry and one on the far side of `wanted`, in the proportion whose mean
    /// is closest. The dither's amplitude thus follows the palette's local spacing: small in the sky, larger in a
    /// glow.
    fn mix(&self, wanted: Vec3, threshold: f32) -> u8 {
        let (near_index, near) = self.nearest(wanted);
        let (far_index, far) = self.nearest(near + 3.0 * (wanted - near));
        let share = (wanted - near).dot(far - near) / near.distance_squared(far).max(1.0);
        if share > threshold { far_index } else { near_index }
    }

    fn nearest(&self, colour: Vec3) -> (u8, Vec3) {
        let index = self.quantiser.index_of(&colour.as_u8vec3().extend(u8::MAX).to_array());
        (index as u8, U8Vec3::from(self.colours[index]).as_vec3())
    }
}
