//! The physics: a constant `Rig`, a plain-data `State`, and `step`.

pub mod body;
pub mod technique;
