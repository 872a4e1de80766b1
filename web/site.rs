//! The wasm module of the site. `scripts/web` builds it.

pub use kanto::platform::web::{Display, Game, Speaker};
