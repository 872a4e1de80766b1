//! The procedural textures. Each is generated at start-up by a function from a point to a colour.
//!
//! Detail that a shader would compute for each pixel is computed here once, and its mip levels keep it from
//! shimmering in the distance. Colours are stored as the square root of linear light, which is close to sRGB.

mod clothes;
mod crests;
mod facades;
mod faces;
mod livery;
mod paper;
mod people;
mod sdf;
mod surfaces;

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec4};
use rayon::prelude::*;

pub use clothes::{FAN_SPREAD, SKIN, sleeve_cloth};
pub use facades::{SIGNS, WINDOWS_PER_TILE};
pub use faces::Face;
pub use livery::Livery;
pub use people::{Activity, SPRITE_SIZE};

/// The number of crests in [`Textures::inks`]. Further towns reuse them.
pub(crate) const CRESTS: usize = crests::TOWNS.len();
/// The number of layers that start at [`Pattern::Coat`].
pub(crate) const COATS: usize = 4;
const PATTERN_SIZE: [u32; 2] = [512, 512];
const PAPER_SIZE: [u32; 2] = [1024, 512];

/// The layers of [`Textures::patterns`]. The shaders know some of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Plain,
    /// Cloud cover in the red channel.
    Cloud,
    Paper,
    Coat,
    /// This and the next are those of the player's town.
    OwnCoat = Self::Coat as isize + COATS as isize,
    OwnCrest,
    Headband,
    Fan,
    Bamboo,
    Rope,
    Road,
    Paving,
    Flats,
    Offices,
    Signs,
    Bunting,
    DistantCrowd,
    Boughs,
    /// The first of a layer for each [`Activity`].
    Seated,
    Shirt = Self::Seated as isize + 6,
    Checks,
    Flowers,
    /// The first of a layer for each [`Face`].
    Face,
}

const _: () =
    assert!(Pattern::DistantCrowd as u8 == 19 && Pattern::Seated as u8 == 21, "scenery.wgsl has these");
const _: () =
    assert!(Pattern::Shirt as u8 == 27 && Pattern::Face as u8 == 30, "solid.wgsl has these numbers");
const _: () = assert!(Pattern::OwnCrest as usize == 8, "lantern.wgsl has this number");

/// Gives the colour and opacity at a point of the unit square, with v up.
type Generator<'a> = &'a (dyn Fn(Vec2) -> Vec4 + Sync);

/// A texture of one or more layers, each followed by its mip levels.
#[derive(Clone, Debug)]
pub struct Texture<const CHANNELS: usize = 4> {
    /// Powers of two.
    pub size: [u32; 2],
    pub layers: Vec<Vec<[u8; CHANNELS]>>,
}

impl<const CHANNELS: usize> Texture<CHANNELS> {
    pub(crate) fn levels(&self) -> u32 {
        self.size[0].min(self.size[1]).ilog2() + 1
    }
}

pub struct Textures {
    pub patterns: Texture,
    /// The coverage of red and of black ink on each town's lanterns. u runs round a lantern, and v from rim to rim.
    pub inks: Texture<2>,
}

impl Textures {
    /// The full-size textures, generated once for the whole process.
    pub fn fine() -> &'static Self {
        static FINE: LazyLock<Textures> = LazyLock::new(|| Textures::generate(1));
        &FINE
    }

    /// The half-size textures, which take a quarter of the time to generate.
    pub fn coarse() -> &'static Self {
        static COARSE: LazyLock<Textures> = LazyLock::new(|| Textures::generate(2));
        &COARSE
    }

    /// The layers that a town replaces, at these textures' sizes: the patterns from [`Pattern::OwnCoat`] on, and
    /// the first of the inks.
    pub fn of_town(&self, livery: &Livery) -> Self {
        let (size, paper) = (self.patterns.size, self.inks.size);
        let generators: [Generator; 2] = [&|uv| clothes::coat(0, livery, uv), &|uv| livery.crest_layer(uv)];
        let layers = generators.map(|generator| generate_layer(size, generator)).into();
        let inks = ink_layer(paper, &common_inks(paper), |uv| paper::own_inks(livery, uv));
        Self { patterns: Texture { size, layers }, inks: Texture { size: paper, layers: vec![inks] } }
    }

    /// Uses its own thread pool. A thread of the shared pool that waited here could steal a job that also needs the
    /// textures, and deadlock.
    fn generate(shrink: u32) -> Self {
        let [pattern_size, paper_size] =
            [PATTERN_SIZE, PAPER_SIZE].map(|size| size.map(|side| side / shrink));
        let generate = || rayon::join(|| generate_patterns(pattern_size), || generate_inks(paper_size));
        let (patterns, inks) = rayon::ThreadPoolBuilder::new()
            .build()
            .map_or_else(|_| generate(), |pool| pool.install(generate));
        Self { patterns, inks }
    }
}

/// The player's lantern paper in full colour, for programs that cannot mix the inks as our shader does.
pub(crate) fn lantern_paper(livery: &Livery) -> Texture {
    let (red, black) = (livery.colour().unwrap_or(sdf::rgb(168, 18, 20)), sdf::rgb(16, 15, 20));
    let generate = |uv: Vec2| {
        let ink = paper::own_inks(livery, uv).unwrap_or_else(|| paper::common_inks(uv));
        livery.picture_at(paper::on_crest(uv)).lerp(red, ink.x).lerp(black, ink.y).extend(1.0)
            * paper::sheet((uv * paper::TILES).fract())
    };
    Texture { size: PAPER_SIZE, layers: vec![generate_layer(PAPER_SIZE, &generate)] }
}

/// A town's crest on white paper, as sRGB and opacity, for a point in the unit circle. `edge` is a pixel's width.
pub(crate) fn crest(town: usize, point: Vec2, edge: f32) -> Vec4 {
    let [red, black] =
        crests::TOWNS[town % CRESTS].0(point * 1.1).map(|distance| sdf::coverage(distance, edge));
    let colour = sdf::rgb(250, 242, 224).lerp(sdf::rgb(190, 28, 28), red).lerp(sdf::rgb(16, 15, 20), black);
    colour.extend(sdf::coverage(point.length() - 1.0 + edge, edge))
}

fn generate_patterns(size: [u32; 2]) -> Texture {
    let usual = &Livery::default();
    // In the order of `Pattern`.
    let generators: [Generator; Pattern::Face as usize] = [
        &|_| Vec4::ONE,
        &surfaces::cloud,
        &paper::sheet,
        &|uv| clothes::coat(0, usual, uv),
        &|uv| clothes::coat(1, usual, uv),
        &|uv| clothes::coat(2, usual, uv),
        &|uv| clothes::coat(3, usual, uv),
        &|uv| clothes::coat(0, usual, uv),
        &|_| Vec4::ONE,
        &clothes::headband,
        &clothes::fan,
        &surfaces::bamboo,
        &surfaces::rope,
        &surfaces::road,
        &surfaces::paving,
        &facades::flats,
        &facades::offices,
        &facades::signs,
        &facades::bunting,
        &facades::distant_crowd,
        &surfaces::boughs,
        &people::generator(Activity::Watching),
        &people::generator(Activity::Fanning),
        &people::generator(Activity::Clapping),
        &people::generator(Activity::Filming),
        &people::generator(Activity::Calling),
        &people::generator(Activity::Piping),
        &|uv| clothes::summer_cloth(uv, |_| 1.0),
        &|uv| clothes::summer_cloth(uv, clothes::checks),
        &|uv| clothes::summer_cloth(uv, clothes::flowers),
    ];
    let faces = Face::ALL.into_par_iter().map(|face| generate_layer(size, &|uv| faces::face(face, uv)));
    let layers =
        generators.par_iter().map(|&generator| generate_layer(size, generator)).chain(faces).collect();
    Texture { size, layers }
}

fn generate_inks(size: [u32; 2]) -> Texture<2> {
    let common = common_inks(size);
    let layer = |town| ink_layer(size, &common, |uv| paper::town_inks(town, uv));
    Texture { size, layers: (0..CRESTS).into_par_iter().map(layer).collect() }
}

fn common_inks(size: [u32; 2]) -> Vec<[u8; 2]> {
    texel_centres(size).map(|uv| store_inks(paper::common_inks(uv))).collect()
}

fn store_inks(ink: Vec2) -> [u8; 2] {
    ink.to_array().map(|share| (255.0 * share + 0.5) as u8)
}

fn ink_layer(size: [u32; 2], common: &[[u8; 2]], town: impl Fn(Vec2) -> Option<Vec2>) -> Vec<[u8; 2]> {
    let (mut finest, width) = (common.to_vec(), size[0] as usize);
    // Only the middle of the front and of the back differ between towns.
    let middle = |quarter: usize| (7 * quarter - 4) * width / 28..(7 * quarter + 4) * width / 28;
    for (row, texels) in finest.chunks_exact_mut(width).enumerate() {
        for column in middle(1).chain(middle(3)) {
            let uv = (Vec2::new(column as f32, row as f32) + 0.5) / UVec2::from(size).as_vec2();
            texels[column] = town(uv).map_or(texels[column], store_inks);
        }
    }
    with_mip_levels(finest, size, |_, four| ((four.map(u32::from).iter().sum::<u32>() + 2) / 4) as u8)
}

fn texel_centres([width, height]: [u32; 2]) -> impl Iterator<Item = Vec2> {
    let texel = Vec2::new(width as f32, height as f32).recip();
    (0..height).flat_map(move |row| {
        (0..width).map(move |column| (Vec2::new(column as f32, row as f32) + 0.5) * texel)
    })
}

fn generate_layer(size: [u32; 2], generator: Generator) -> Vec<[u8; 4]> {
    let mut finest = Vec::with_capacity(size[0] as usize * size[1] as usize * 4 / 3);
    texel_centres(size).for_each(|uv| finest.push((255.0 * generator(uv) + 0.5).as_u8vec4().to_array()));
    // Colours are averaged in linear light, so that the mip levels keep their brightness.
    with_mip_levels(finest, size, |channel, four| {
        let four = Vec4::from(four.map(f32::from));
        (if channel < 3 { four.length_squared().sqrt() / 2.0 } else { four.element_sum() / 4.0 } + 0.5) as u8
    })
}

/// Appends the mip levels, using a 2 × 2 box filter. `mean` takes a channel's index and its values in the four
/// texels.
fn with_mip_levels<const CHANNELS: usize>(
    mut texels: Vec<[u8; CHANNELS]>,
    size: [u32; 2],
    mean: impl Fn(usize, [u8; 4]) -> u8,
) -> Vec<[u8; CHANNELS]> {
    debug_assert!(size.iter().all(|side| side.is_power_of_two()));
    texels.reserve_exact(texels.len() / 3);
    let ([mut width, mut height], mut first) = (size.map(|side| side as usize), 0);
    while width.min(height) > 1 {
        for row in (first..).step_by(2 * width).take(height / 2) {
            for corner in (row..row + width).step_by(2) {
                let block = [0, 1, width, width + 1].map(|offset| texels[corner + offset]);
                let mixed =
                    || std::array::from_fn(|channel| mean(channel, block.map(|texel| texel[channel])));
                texels.push(if block == [block[0]; 4] { block[0] } else { mixed() });
            }
        }
        (first, width, height) = (first + width * height, width / 2, height / 2);
    }
    texels
}
