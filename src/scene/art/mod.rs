//! Every texture, painted at start-up by a function from a point to a colour.
//!
//! Detail that a shader would compute for each pixel is computed here once, and its mip levels keep it from
//! shimmering in the distance. Colours are stored as the square root of linear light, which is close to sRGB.

mod brush;
mod clothes;
mod crests;
mod facades;
mod materials;
mod paper;
mod people;

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

pub use clothes::{FAN_SPREAD, SKIN, sleeve_cloth};
pub use facades::{SIGNS, WINDOWS_PER_TILE};
pub use people::CARD;
use people::Person;

/// The crests that [`Paintings::inks`] holds. Towns past the last begin again.
pub const CRESTS: usize = crests::TOWNS.len();
/// The layers from [`Pattern::Coat`] on, and from [`Pattern::Seated`] on.
pub const COATS: usize = 4;
pub const SEATED: usize = 4;
const PATTERN_SIZE: [u32; 2] = [512, 512];
const PAPER_SIZE: [u32; 2] = [1024, 512];

/// The layers of [`Paintings::patterns`]. The shaders know the numbers of `Cloud`, `Paper` and `Coat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Plain,
    /// Cloud cover in the red channel.
    Cloud,
    Paper,
    Coat,
    Headband = Self::Coat as isize + COATS as isize,
    Face,
    Fan,
    Bamboo,
    Rope,
    Road,
    Paving,
    Flats,
    Offices,
    Signs,
    Bunting,
    Throng,
    Boughs,
    Seated,
    Calling = Self::Seated as isize + SEATED as isize,
    Piping,
}

/// Gives the colour and opacity at a point of the unit square, with v up.
type Painter<'a> = &'a (dyn Fn(Vec2) -> Vec4 + Sync);

/// A texture of one or more layers, each followed by its mip levels.
#[derive(Clone, Debug)]
pub struct Painting<const CHANNELS: usize = 4> {
    /// Powers of two.
    pub size: [u32; 2],
    pub layers: Vec<Vec<[u8; CHANNELS]>>,
}

impl<const CHANNELS: usize> Painting<CHANNELS> {
    pub fn levels(&self) -> u32 {
        self.size[0].min(self.size[1]).ilog2() + 1
    }
}

pub struct Paintings {
    pub patterns: Painting,
    /// How much red and how much black each town has painted on its lanterns, once round and from rim to rim.
    pub inks: Painting<2>,
}

impl Paintings {
    /// Painted once for the whole process.
    pub fn fine() -> &'static Self {
        static FINE: LazyLock<Paintings> = LazyLock::new(|| Paintings::paint(1));
        &FINE
    }

    /// Half as wide and high, and ready in a quarter of the time.
    pub fn coarse() -> &'static Self {
        static COARSE: LazyLock<Paintings> = LazyLock::new(|| Paintings::paint(2));
        &COARSE
    }

    /// On threads of its own: one of the shared pool's, waiting here, could be handed a job that also needs them.
    fn paint(shrink: u32) -> Self {
        let [pattern_size, paper_size] =
            [PATTERN_SIZE, PAPER_SIZE].map(|size| size.map(|side| side / shrink));
        let paint = || rayon::join(|| paint_patterns(pattern_size), || paint_inks(paper_size));
        let (patterns, inks) =
            rayon::ThreadPoolBuilder::new().build().map_or_else(|_| paint(), |pool| pool.install(paint));
        Self { patterns, inks }
    }
}

/// The player's lantern paper in full colour, for programs that cannot mix the inks as our shader does.
pub fn lantern_paper() -> Painting {
    let (red, black) = (brush::rgb(168, 18, 20), brush::rgb(16, 15, 20));
    let paint = |uv: Vec2| {
        let ink = paper::town_inks(0, uv).unwrap_or_else(|| paper::common_inks(uv));
        Vec3::ONE.lerp(red, ink.x).lerp(black, ink.y).extend(1.0) * paper::sheet((uv * paper::TILES).fract())
    };
    Painting { size: PAPER_SIZE, layers: vec![paint_layer(PAPER_SIZE, &paint)] }
}

fn paint_patterns(size: [u32; 2]) -> Painting {
    // In the order of `Pattern`.
    let painters: [Painter; Pattern::Piping as usize + 1] = [
        &|_| Vec4::ONE,
        &materials::cloud,
        &paper::sheet,
        &|uv| clothes::coat(0, uv),
        &|uv| clothes::coat(1, uv),
        &|uv| clothes::coat(2, uv),
        &|uv| clothes::coat(3, uv),
        &clothes::headband,
        &clothes::face,
        &clothes::fan,
        &materials::bamboo,
        &materials::rope,
        &materials::road,
        &materials::paving,
        &facades::flats,
        &facades::offices,
        &facades::signs,
        &facades::bunting,
        &facades::throng,
        &materials::boughs,
        &people::painter(Person::Watching),
        &people::painter(Person::Fanning),
        &people::painter(Person::Clapping),
        &people::painter(Person::Filming),
        &people::painter(Person::Calling),
        &people::painter(Person::Piping),
    ];
    let layers = painters.par_iter().map(|&painter| paint_layer(size, painter)).collect();
    Painting { size, layers }
}

fn paint_inks(size: [u32; 2]) -> Painting<2> {
    let store = |ink: Vec2| ink.to_array().map(|share| (255.0 * share + 0.5) as u8);
    let common: Vec<_> = texel_centres(size).map(|uv| store(paper::common_inks(uv))).collect();
    let layer = |town| {
        let (mut finest, width) = (common.clone(), size[0] as usize);
        // Only the middles of the front and of the back are the town's own.
        for (row, texels) in finest.chunks_exact_mut(width).enumerate() {
            for column in [1, 3]
                .into_iter()
                .flat_map(|quarter| (7 * quarter - 4) * width / 28..(7 * quarter + 4) * width / 28)
            {
                let uv = (Vec2::new(column as f32, row as f32) + 0.5) / UVec2::from(size).as_vec2();
                texels[column] = paper::town_inks(town, uv).map_or(texels[column], store);
            }
        }
        with_mip_levels(finest, size, |_, four| ((four.map(u32::from).iter().sum::<u32>() + 2) / 4) as u8)
    };
    Painting { size, layers: (0..CRESTS).into_par_iter().map(layer).collect() }
}

fn texel_centres([width, height]: [u32; 2]) -> impl Iterator<Item = Vec2> {
    let texel = Vec2::new(width as f32, height as f32).recip();
    (0..height).flat_map(move |row| {
        (0..width).map(move |column| (Vec2::new(column as f32, row as f32) + 0.5) * texel)
    })
}

fn paint_layer(size: [u32; 2], painter: Painter) -> Vec<[u8; 4]> {
    let mut finest = Vec::with_capacity(size[0] as usize * size[1] as usize * 4 / 3);
    texel_centres(size).for_each(|uv| finest.push((255.0 * painter(uv) + 0.5).as_u8vec4().to_array()));
    // Colours are averaged in linear light, or a distant thing would be darker than a near one.
    with_mip_levels(finest, size, |channel, four| {
        let four = Vec4::from(four.map(f32::from));
        (if channel < 3 { four.length_squared().sqrt() / 2.0 } else { four.element_sum() / 4.0 } + 0.5) as u8
    })
}

/// `mean` is given a channel's number, and its values in four texels.
fn with_mip_levels<const CHANNELS: usize>(
    mut texels: Vec<[u8; CHANNELS]>,
    size: [u32; 2],
    mean: impl Fn(usize, [u8; 4]) -> u8,
) -> Vec<[u8; CHANNELS]> {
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
