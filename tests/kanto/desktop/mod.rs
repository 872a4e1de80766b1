//! The desktop program, from the shaping of a stick up to the real binary in a real window.

#[cfg(target_os = "linux")]
mod adapters;
mod devices;
mod difficulty;
mod gallery;
mod hud;
mod input;
mod keeping;
mod kiosk;
mod lab;
mod modes;
mod pacing;
mod photo;
pub mod player;
mod practice;
mod recording;
mod rules;
mod screens;
mod settings;
#[cfg(target_os = "linux")]
pub mod stage;
#[cfg(target_os = "linux")]
pub mod swapchain;
mod team;
mod viewer;
pub mod warnings;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_devices;
#[cfg(target_os = "linux")]
mod window_replays;
#[cfg(target_os = "linux")]
mod window_team;
