//! The integration tests: one binary, a module for each topic.

mod body;
#[cfg(feature = "graphics")]
mod desktop;
#[cfg(feature = "graphics")]
mod render;
#[cfg(feature = "graphics")]
mod scene;
