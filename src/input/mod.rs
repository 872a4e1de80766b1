//! From keys, the mouse and gamepads to what the player means, and from the run back to the pad's motors.
//!
//! Nothing here touches a device. It is plain logic on [`Signal`]s, which `platform` and the tests supply.

mod bindings;
mod control_settings;
mod controls;
mod names;
mod rebinding;
mod rumble;
mod stick;

pub use bindings::{
    Action, Bindings, Button, Device, Direction, HandButton, LabAction, Nav, Table, ViewerAction,
};
pub use control_settings::ControlSettings;
pub use controls::{Controls, Intent, PadId, PadSignal, Press, Signal};
pub use rebinding::Bindable;
pub use rumble::{Motors, Rumble};
pub use stick::dead_zone;
