//! Synthesises and mixes the festival's sound from snapshots and events.
//!
//! ```text
//! AudioScene ─ SceneTracker ─ MixParams ─ Mixer ─┬─ bands    drums, gong and flute on each nearby float
//!                                                ├─ crowd    the murmur and the call, from the kerbs
//!                                                └─ effects  knocks, creaks, warnings, wind and the whistle
//! ```
//!
//! `platform::audio` runs the mixer on its own thread and plays it on the output device. [`OfflineRenderer`]
//! runs the same mixer with no clock, for videos and tests. The music and the call are functions of the run's
//! time, so slow motion keeps their pitch, and a replay has the same beat as the live run.

mod bands;
pub mod call;
mod creak;
mod crowd;
mod effects;
mod emitter;
mod flute;
mod generator;
mod limiter;
mod mixer;
pub mod music;
mod neighbours;
mod offline;
mod params;
mod sequencer;
mod synth;
mod tracker;
mod warning;

pub(crate) use mixer::Mixer;
pub(crate) use neighbours::HEARD_POLES;
pub use offline::OfflineRenderer;
pub(crate) use params::MixParams;
pub use params::{AudioScene, Volume};
pub(crate) use tracker::SceneTracker;
