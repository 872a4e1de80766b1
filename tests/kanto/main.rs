//! The integration tests: one binary, a module for each topic.

mod balance;
mod body;
mod cases;
mod commands;
mod contact;
#[cfg(feature = "graphics")]
mod desktop;
mod direct;
mod export;
mod extensions;
mod game;
#[cfg(feature = "graphics")]
mod languages;
mod laws;
mod layers;
mod lessons;
mod properties;
mod pupil;
#[cfg(feature = "graphics")]
mod render;
mod replay_damage;
mod replays;
mod runs;
mod scenario_files;
#[cfg(feature = "graphics")]
mod scene;
mod scoring;
#[cfg(feature = "graphics")]
mod settings_files;
mod stored;
mod street;
mod wind;
#[cfg(feature = "graphics")]
mod xr;
