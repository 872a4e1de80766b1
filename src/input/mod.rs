//! Turns keys, the mouse, gamepads and VR controllers into the player's intent, and the run into rumble.
//!
//! Nothing here touches a device. It is plain logic on [`Signal`]s, which `platform` and the tests supply.

mod bindings;
mod controls;
mod keyboard;
mod mapping;
mod names;
mod rumble;
mod seats;
mod stick;
mod touch;

pub use bindings::{
    Action, Bindable, Bindings, Button, Device, Direction, HandButton, LabAction, Nav, Table, ViewerAction,
};
pub use controls::{Controls, Intent, PadId, PadModel, PadSignal, Press, Signal};
pub use keyboard::{KeyMeaning, Keystroke};
pub use mapping::{MappingStep, MappingTarget, PadMappings, RawControl};
pub use names::{Legends, PadFamily};
pub use rumble::{Motors, Rumble};
pub use seats::{Party, Seat, Seats};
pub use stick::{ControlSettings, Flick, dead_zone};
pub use touch::{PhoneTilt, Thumb};
