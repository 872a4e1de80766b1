//! Each performer's position and schedule of techniques. Both are pure functions of the seed, the pole's index
//! and the time, so the street can start at any moment without simulating the earlier ones.

use glam::{DMat3, DVec2};

use super::kinds::{self, PerformerKind};
use super::recovery::ALL_UP;
use crate::sim::scenario::FESTIVAL_POLES;
use crate::sim::venue::STREET_LENGTH;
use crate::sim::{Command, Spot, Technique};

/// The files of poles, as (x in m, stagger in rows). The lane down the middle is the player's.
const FILES: [(f64, f64); 4] = [(-4.6, 0.85), (4.6, 0.35), (10.0, 0.85), (-10.0, 0.35)];
const ROW_SPACING: f64 = STREET_LENGTH * FILES.len() as f64 / FESTIVAL_POLES as f64;
/// How far a mark is off its place in the pattern, at most, m.
const SCATTER: DVec2 = DVec2::new(0.8, 1.2);
/// The range of a bearer's heading from the street's −z, in degrees. Positive is away from the wires or the
/// player's lane, because the pole first lies along the heading. A turned pole also shows its bow down the
/// street.
const HEADINGS: [f64; 2] = [-12.0, 42.0];
/// Rows that belong to one town.
const TOWN_ROWS: usize = 2;
/// The range of time that a bearer stays in one technique, s.
const TURNS: [f64; 2] = [13.0, 21.0];
/// The chance that a bearer beside the wires trips in one turn. In the whole street, one does about
/// every 20 s.
const TRIPPING: f64 = 0.007;
const SHOWN: [Technique; 4] = [Technique::Hand, Technique::Forehead, Technique::Shoulder, Technique::Hip];

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// This performer's own seed.
    pub seed: u64,
    pub spot: Spot,
    pub town: usize,
    /// An index into [`kinds::all`].
    pub kind: usize,
    /// The fraction of a tick by which this performer's ticks are delayed, to spread the load evenly over
    /// frames.
    pub phase: f64,
    /// The number of extensions that the bearer works up to.
    target_extensions: usize,
    /// The length of a turn, s.
    turn: f64,
    /// The fraction by which the first turn is shortened.
    head_start: f64,
    beside_wires: bool,
}

/// The independent random draws.
#[derive(Clone, Copy)]
enum Draw {
    Across,
    Along,
    Heading,
    Kind,
    Extensions,
    Turn,
    HeadStart,
    Technique,
    Trip,
}

/// Uniform in 0..1.
fn uniform(seed: u64, draw: Draw, turn: u64) -> f64 {
    let hash = xxhash_rust::xxh3::xxh3_64_with_seed(&(turn << 8 | draw as u64).to_le_bytes(), seed);
    f64::from(hash as u32) / 4_294_967_296.0
}

impl Schedule {
    /// Poles count from the player outward, both ways at once.
    pub fn new(street_seed: u64, index: usize) -> Self {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&(index as u64).to_le_bytes(), street_seed);
        let draw = |what: Draw| uniform(seed, what, 0);
        let (file, behind, row) = (index % FILES.len(), index / FILES.len() % 2, index / (2 * FILES.len()));
        let (x, stagger) = FILES[file];
        // Behind the player the pattern goes on, and is not mirrored.
        let z = if behind == 1 { row as f64 + 1.2 - stagger } else { -(row as f64 + stagger) };
        let scatter = (DVec2::new(draw(Draw::Across), draw(Draw::Along)) * 2.0 - 1.0) * SCATTER;
        let turn = (HEADINGS[0] + (HEADINGS[1] - HEADINGS[0]) * draw(Draw::Heading)).to_radians();
        let is_outer = x.abs() > FILES[1].0;
        let roomy_side = if is_outer { x.signum() } else { -x.signum() };
        let kind = kinds::pick(index, draw(Draw::Kind));
        let PerformerKind { most_extensions, reaches_wires, .. } = kinds::all()[kind];
        Self {
            seed,
            spot: Spot {
                mark: DVec2::new(x, z * ROW_SPACING) + scatter,
                street_from_own: DMat3::from_rotation_y(turn * roomy_side),
            },
            town: (row / TOWN_ROWS * 2 + behind) * 2 + usize::from(x > 0.0),
            kind,
            phase: (index as f64 * std::f64::consts::GOLDEN_RATIO).fract(),
            target_extensions: (draw(Draw::Extensions).sqrt() * (most_extensions + 1) as f64) as usize,
            turn: TURNS[0] + (TURNS[1] - TURNS[0]) * draw(Draw::Turn),
            head_start: draw(Draw::HeadStart),
            beside_wires: reaches_wires && is_outer,
        }
    }

    /// Turn 0 begins when the poles are up.
    pub(crate) fn turn_at(&self, time: f64) -> u64 {
        ((time - ALL_UP).max(0.0) / self.turn + self.head_start) as u64
    }

    pub fn technique(&self, turn: u64) -> Technique {
        SHOWN[(uniform(self.seed, Draw::Technique, turn) * SHOWN.len() as f64) as usize]
    }

    /// The number of extensions scheduled by the end of a turn.
    pub(crate) fn extensions(&self, turn: u64) -> usize {
        self.target_extensions.min(turn.div_ceil(2) as usize)
    }

    /// The command that starts a turn, for a pole that has `extensions`.
    pub(crate) fn first_command(&self, turn: u64, extensions: usize) -> Command {
        if extensions < self.extensions(turn) && turn % 2 == 1 {
            Command::AddExtension
        } else {
            Command::Technique(self.technique(turn))
        }
    }

    pub(crate) fn trips_in(&self, turn: u64) -> bool {
        self.beside_wires && uniform(self.seed, Draw::Trip, turn) < TRIPPING
    }
}
