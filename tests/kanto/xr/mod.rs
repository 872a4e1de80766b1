//! The program in a headset, from the filtering of a pose up to the real binary on a real runtime.

mod body;
mod comfort;
mod devices;
mod direct;
mod embodied;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod grey;
mod lifecycle;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod monado;
mod panel;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod rig;
mod start;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod stereo;
mod wearer;
