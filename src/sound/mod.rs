//! The festival's sound, all of it synthesised, as a head in the street hears it.
//!
//! ```text
//! Sounding ─ Ear ─ Moment ─ Mixer ─┬─ bands    drums, gong and flute, from each float in earshot
//!                                  ├─ crowd    the murmur and the call, from the kerbs
//!                                  └─ effects  knocks, creaks, warnings, wind and the whistle
//! ```
//!
//! `platform::audio` runs the mixer on a thread of its own and plays it on the sound card. [`Tape`] runs the same
//! mixer with no clock, for films and tests. The music and the call are functions of the run's time, so they
//! follow slow motion without changing pitch, and every playing of a moment has the same beat.

mod alarm;
mod bands;
pub mod call;
mod creak;
mod crowd;
mod ear;
mod effects;
mod flute;
mod instrument;
mod limiter;
mod mixer;
mod moment;
mod player;
pub mod score;
mod spot;
mod synth;
mod tape;

pub(crate) use ear::Ear;
pub(crate) use mixer::Mixer;
pub(crate) use moment::Moment;
pub use moment::Sounding;
pub use tape::Tape;
