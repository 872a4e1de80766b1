//! A first-person simulator of the Akita Kantō.
//!
//! The supported interface is the `kanto` command and its files. The modules here are visible only so
//! that the binary, the tests and the benchmarks can reach them, and may change in any release.
//! `docs/architecture.md` is their map.

#[doc(hidden)]
pub mod cli;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod desktop;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod doctor;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod game;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod input;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod new_file;
#[doc(hidden)]
pub mod pacing;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod scenario;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod scene;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod sim;
#[doc(hidden)]
pub mod snapshot;
#[doc(hidden)]
pub mod stored;
#[doc(hidden)]
pub mod street;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod ui;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod viewer;
#[cfg(feature = "graphics")]
#[doc(hidden)]
pub mod xr;
