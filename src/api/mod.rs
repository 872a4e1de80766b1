//! The stable public API: everything that `lib.rs` exports by name.
//!
//! Every type is opaque or non-exhaustive, and none comes from another crate, so the internals can change
//! freely. `tests/kanto/library.rs` pins the API.

mod input;
mod scenario;
mod simulation;

pub use input::{Input, Technique};
pub use scenario::Scenario;
pub use simulation::{Lean, Outcome, Simulation};

/// Why a scenario could not be read or built. It displays as a sentence that names the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
