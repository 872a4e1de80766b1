//! Gamepads, from the states that the Gamepad API reports. gilrs is not used here, since in a browser it has no rumble,
//! and does not tell a pad with the standard layout from any other.

use gilrs::{Axis, Button};
use serde::Deserialize;

use crate::input::{PadFamily, PadId, PadModel, PadSignal, RawControl, Signal};

/// The standard layout. Its vertical axes point down.
const AXES: [(Axis, f64); 4] =
    [(Axis::LeftStickX, 1.0), (Axis::LeftStickY, -1.0), (Axis::RightStickX, 1.0), (Axis::RightStickY, -1.0)];
#[rustfmt::skip]
const BUTTONS: [Button; 16] = [
    Button::South, Button::East, Button::West, Button::North,
    Button::LeftTrigger, Button::RightTrigger, Button::LeftTrigger2, Button::RightTrigger2,
    Button::Select, Button::Start, Button::LeftThumb, Button::RightThumb,
    Button::DPadUp, Button::DPadDown, Button::DPadLeft, Button::DPadRight,
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PadState {
    index: PadId,
    name: String,
    is_standard: bool,
    axes: Vec<f64>,
    buttons: Vec<bool>,
}

/// The states in the last frame.
#[derive(Default)]
pub struct Pads(Vec<PadState>);

impl Pads {
    /// Adds the changes since the last frame to `signals`.
    pub fn read(&mut self, now: Vec<PadState>, signals: &mut Vec<Signal>) {
        let before = std::mem::replace(&mut self.0, now);
        for gone in before.iter().filter(|old| old.among(&self.0).is_none()) {
            signals.push(Signal::Pad(gone.index, PadSignal::Unplugged));
        }
        for pad in &self.0 {
            let (old, mut send) = (pad.among(&before), |signal| signals.push(Signal::Pad(pad.index, signal)));
            if old.is_none() {
                send(PadSignal::Plugged);
                send(PadSignal::Identified(pad.model()));
            }
            for (index, &value) in pad.axes.iter().enumerate() {
                if old.and_then(|old| old.axes.get(index)) != Some(&value) {
                    // Nearly every pad begins with its left stick.
                    send(match AXES.get(index).filter(|_| pad.is_standard || index < 2) {
                        Some(&(axis, sign)) => PadSignal::Axis(axis, sign * value),
                        None => PadSignal::Raw(RawControl::Axis(index as u32), value),
                    });
                }
            }
            for (index, &pressed) in pad.buttons.iter().enumerate() {
                match (pad.is_standard, BUTTONS.get(index)) {
                    _ if old.is_some_and(|old| old.buttons.get(index) == Some(&true)) == pressed => {}
                    (true, Some(&button)) => send(PadSignal::Button { button, pressed }),
                    (true, None) => {}
                    (false, _) => send(PadSignal::Raw(RawControl::Button(index as u32), pressed.into())),
                }
            }
        }
    }
}

impl PadState {
    fn among<'a>(&self, pads: &'a [Self]) -> Option<&'a Self> {
        pads.iter().find(|other| other.index == self.index && other.name == self.name)
    }

    fn model(&self) -> PadModel {
        // Chromium's names have "Vendor: 054c" in them, and Firefox's begin with "054c-".
        let digits = self.name.split("Vendor: ").last().and_then(|rest| rest.get(..4));
        let vendor = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
        PadModel {
            guid: xxhash_rust::xxh3::xxh3_128(self.name.as_bytes()),
            family: PadFamily::of(vendor, &self.name),
            has_dpad: self.is_standard,
        }
    }
}
