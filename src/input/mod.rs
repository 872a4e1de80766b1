//! From keys, the mouse and gamepads to what the player means, and from the run back to the pad's motors.
//!
//! Only [`Pads`] touches a device. The rest is plain logic on [`Signal`]s, which tests can supply.

mod bindings;
mod controls;
mod pads;
mod rumble;
mod stick;

pub use bindings::{
    Action, Bindings, Button, Device, Direction, HandButton, LabAction, Nav, Table, ViewerAction,
};
pub use controls::{Controls, DEFAULT_DEAD_ZONE, Intent, PadId, PadSignal, Press, Signal};
pub use pads::{PadInfo, Pads};
pub use rumble::{Motors, Rumble};
pub use stick::dead_zone;
