//! A simulator of the Akita Kantō: a 12 m bamboo pole, hung with 46 lanterns and balanced by one bearer.
//!
//! Most people want the `kanto` command. This library steps the same physics from your own code. With
//! `default-features = false` it needs no graphics or sound libraries.
//!
//! ```
//! use kanto::{Input, Scenario, Simulation};
//!
//! let scenario = Scenario::default().with("air.wind_speed", 0)?.with("rig.extensions", 2)?;
//! let mut kanto = Simulation::new(&scenario)?;
//! while kanto.time() < 3.0 {
//!     kanto.step(Input::stick(0.5, 0.0));
//! }
//! // He has leant the pole forward, which is toward −z, and is walking after it.
//! assert!(kanto.outcome().is_none() && kanto.support()[2] < 0.0);
//! # Ok::<(), kanto::Error>(())
//! ```
//!
//! # What is promised
//!
//! The items on this page follow semantic versioning. The numbers that they give may change as the physics
//! improves.
//!
//! Nothing else is promised. The source has modules that are hidden from this page, and are `pub` only so that
//! the command, the tests and the benchmarks can reach them. They change without notice, in any release.

#![warn(missing_docs)]
// Dead code is judged in the full build. A partial one leaves out callers.
#![cfg_attr(not(feature = "graphics"), allow(dead_code, unused_imports))]

mod api;

pub use api::{Error, Input, Lean, Outcome, Scenario, Simulation, Technique};

// Everything below is internal. `docs/architecture.md` is its map.

#[cfg(feature = "render")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod audio;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod game;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod i18n;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod input;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod pacing;
#[cfg(any(feature = "window", feature = "web"))]
#[doc(hidden)]
pub mod platform;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod present;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod scenario;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod scene;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod sim;
#[doc(hidden)]
pub mod snapshot;
#[doc(hidden)]
pub mod street;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod ui;
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod viewer;
