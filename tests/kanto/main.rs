//! The integration tests: one binary, a module for each topic.

mod assist;
#[cfg(feature = "graphics")]
mod audio;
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
mod extremes;
mod falls;
#[cfg(feature = "graphics")]
mod first_person;
mod game;
#[cfg(all(feature = "graphics", target_os = "linux"))]
mod install;
#[cfg(feature = "graphics")]
mod languages;
mod laws;
mod layers;
mod lessons;
mod library;
#[cfg(feature = "graphics")]
mod moment;
#[cfg(feature = "graphics")]
mod night;
mod novice;
#[cfg(feature = "graphics")]
mod people;
#[cfg(feature = "graphics")]
mod picture_player;
mod player;
mod properties;
#[cfg(feature = "graphics")]
mod reference_images;
#[cfg(feature = "graphics")]
mod render;
mod replay_damage;
mod replays;
mod runs;
mod scenario_files;
mod scenario_fuzz;
#[cfg(feature = "graphics")]
mod scene;
mod score_sheets;
mod scoring;
#[cfg(feature = "graphics")]
mod settings_files;
mod stored;
mod street;
mod team;
mod techniques;
mod terminal;
mod tournament;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod vectorised;
mod wind;
#[cfg(feature = "graphics")]
mod xr;
