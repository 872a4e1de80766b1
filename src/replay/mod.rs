//! Replays: MCAP files that store a run in two forms. The poses and the score sheet stay valid when the physics
//! changes. The inputs and checkpoints, used for verifying and taking over, need the same physics version.
//! `docs/replay-format.md` defines the file.

mod codec;
mod events;
mod frame;
mod header;
mod inputs;
mod packing;
mod poses;
mod reader;
mod rebuilt_sheet;
mod sampler;
mod scan;
mod verify;
mod writer;

pub use events::{Mark, MarkKind};
pub use frame::{Frame, Gaze};
pub use reader::{Replay, ReplayInfo};
pub use sampler::{Batch, Sampler};
pub use verify::Verdict;
pub use writer::{Recorder, Writer};

use crate::sim::{PHYSICS_VERSION, Prop, TICK_RATE, Technique};

/// Increase only for a change that an older reader would misread. Every earlier version must still open.
pub(crate) const FORMAT_VERSION: u32 = 2;
/// Times are typed and printed to the millisecond, so a time this close to an end of a replay is taken as that end, s.
pub const TIME_SLACK: f64 = 1e-3;

const _: () = assert!(TICK_RATE == 240, "old replays count in ticks of 1/240 s, and must go on doing so");

/// In the order of their numbers in a file, whatever the simulation's order may become.
const TECHNIQUES: [Technique; 5] =
    [Technique::Nagashi, Technique::Hand, Technique::Forehead, Technique::Shoulder, Technique::Hip];
const PROPS: [Prop; 3] = [Prop::None, Prop::Fan, Prop::Parasol];

/// The technique's index in [`TECHNIQUES`].
fn technique_number(technique: Technique) -> u8 {
    match technique {
        Technique::Nagashi => 0,
        Technique::Hand => 1,
        Technique::Forehead => 2,
        Technique::Shoulder => 3,
        Technique::Hip => 4,
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read it: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it is not a kanto replay: {0}")]
    Foreign(&'static str),
    #[error(
        "it is in replay format {0}, and this kanto reads up to {FORMAT_VERSION}; a newer kanto will open it"
    )]
    Newer(u32),
    #[error("it is cut short before its first frame, so there is nothing to play")]
    CutTooShort,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error(
        "it was recorded with physics version {0}, and this kanto has version {PHYSICS_VERSION}; it can be \
         watched and exported, but not verified or taken over"
    )]
    OtherPhysics(u32),
}

impl Error {
    fn damaged(what: impl ToString) -> Self {
        Self::Damaged(what.to_string())
    }
}

/// The channels, in the order of their ids from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    Table,
    Poses,
    Inputs,
    Events,
    Checkpoints,
    Sheet,
}

impl Topic {
    const ALL: [Self; 6] =
        [Self::Table, Self::Poses, Self::Inputs, Self::Events, Self::Checkpoints, Self::Sheet];

    fn name(self) -> &'static str {
        [
            "/kanto/table",
            "/kanto/poses",
            "/kanto/inputs",
            "/kanto/events",
            "/kanto/checkpoints",
            "/kanto/sheet",
        ][self as usize]
    }
}

const NANOSECONDS: u128 = 1_000_000_000;

fn log_time(tick: u64) -> u64 {
    (u128::from(tick) * NANOSECONDS / u128::from(TICK_RATE)) as u64
}

fn tick_of(log_time: u64) -> u64 {
    (u128::from(log_time) * u128::from(TICK_RATE)).div_ceil(NANOSECONDS) as u64
}

fn seconds(tick: u64) -> f64 {
    tick as f64 / f64::from(TICK_RATE)
}
