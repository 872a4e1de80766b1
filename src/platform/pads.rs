//! Gamepads, through gilrs: events in, motor strengths out.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder, MappingSource};

use crate::input::{Motors, PadFamily, PadId, PadModel, PadSignal, RawControl, Signal};

pub struct Pads {
    gilrs: Gilrs,
    rumbling: Option<Rumbling>,
}

/// An endless effect for each of one pad's motors. Their gains set the strength.
struct Rumbling {
    pad: PadId,
    strong: Effect,
    weak: Effect,
}

/// A pad that is plugged in.
pub struct PadInfo {
    pub name: String,
    pub model: PadModel,
    /// Whether its layout is known without the mapping screen.
    pub is_mapped: bool,
    pub rumbles: bool,
}

impl Pads {
    /// Fails, with the system's reason, where pads cannot be looked for at all.
    pub fn open() -> Result<Self, String> {
        // The default filters drop stick changes under 0.01, which is the scale of a fine correction.
        // Without them, gilrs must not record an event before our own filter has seen it.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        builder.build().map(|gilrs| Self { gilrs, rumbling: None }).map_err(|error| error.to_string())
    }

    /// Opens the pads for play, which goes on without them if that fails.
    pub(crate) fn open_for(signals: &mut Vec<Signal>) -> Option<Self> {
        let pads =
            Self::open().inspect_err(|reason| tracing::warn!("no gamepad can be used: {reason}")).ok()?;
        // Only some systems announce the pads that were there from the start.
        signals.extend(pads.gilrs.gamepads().flat_map(|(_, pad)| announce(pad)));
        Some(pads)
    }

    pub fn list(&self) -> Vec<PadInfo> {
        let info = |pad: Gamepad| PadInfo {
            name: pad.name().to_owned(),
            model: model(pad),
            is_mapped: is_mapped(pad),
            rumbles: pad.is_ff_supported(),
        };
        self.gilrs.gamepads().map(|(_, pad)| info(pad)).collect()
    }

    /// Adds all pending input to `signals`.
    pub fn poll(&mut self, signals: &mut Vec<Signal>) {
        while let Some(event) = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            self.gilrs.update(&event);
            let pad = self.gilrs.gamepad(event.id);
            // For an unmapped pad gilrs guesses from the driver's names, and only these two parts are always right.
            let is_known_axis = |axis| is_mapped(pad) || matches!(axis, Axis::LeftStickX | Axis::LeftStickY);
            let is_known_button = |button: Button| is_mapped(pad) || button.is_dpad();
            let signal = match event.event {
                EventType::AxisChanged(axis, value, _) if is_known_axis(axis) => {
                    PadSignal::Axis(axis, value.into())
                }
                EventType::AxisChanged(_, value, code) => {
                    PadSignal::Raw(RawControl::Axis(code.into_u32()), value.into())
                }
                EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
                    let pressed = matches!(event.event, EventType::ButtonPressed(..));
                    if is_known_button(button) {
                        PadSignal::Button { button, pressed }
                    } else {
                        PadSignal::Raw(RawControl::Button(code.into_u32()), pressed.into())
                    }
                }
                EventType::Connected => {
                    signals.extend(announce(pad));
                    continue;
                }
                EventType::Disconnected => PadSignal::Unplugged,
                _ => continue,
            };
            signals.push(Signal::Pad(event.id.into(), signal));
        }
    }

    /// Runs the motors of `pad` until the next call, and stops any other's.
    pub(crate) fn rumble(&mut self, pad: Option<PadId>, motors: Motors) {
        if self.rumbling.as_ref().map(|rumbling| rumbling.pad) != pad {
            self.rumbling = pad.and_then(|pad| self.start_rumbling(pad));
        }
        if let Some(Rumbling { strong, weak, .. }) = &self.rumbling
            && let Err(error) = strong.set_gain(motors.strong as f32).and(weak.set_gain(motors.weak as f32))
        {
            tracing::debug!(%error, "no rumble");
        }
    }

    fn start_rumbling(&mut self, pad: PadId) -> Option<Rumbling> {
        let (id, _) =
            self.gilrs.gamepads().find(|(id, it)| PadId::from(*id) == pad && it.is_ff_supported())?;
        let mut endless = |kind| {
            let base = BaseEffect { kind, ..BaseEffect::default() };
            let effect =
                EffectBuilder::new().add_effect(base).gamepads(&[id]).gain(0.0).finish(&mut self.gilrs);
            effect.ok().filter(|effect| effect.play().is_ok())
        };
        let strong = endless(BaseEffectType::Strong { magnitude: u16::MAX })?;
        let weak = endless(BaseEffectType::Weak { magnitude: u16::MAX })?;
        Some(Rumbling { pad, strong, weak })
    }
}

fn announce(pad: Gamepad) -> [Signal; 2] {
    [PadSignal::Plugged, PadSignal::Identified(model(pad))].map(|signal| Signal::Pad(pad.id().into(), signal))
}

fn model(pad: Gamepad) -> PadModel {
    PadModel {
        guid: u128::from_be_bytes(pad.uuid()),
        family: PadFamily::of(pad.vendor_id(), pad.name()),
        has_dpad: pad.axis_code(Axis::DPadX).is_some() || pad.button_code(Button::DPadUp).is_some(),
    }
}

/// Windows knows the layout of every Xbox-compatible pad, and gilrs gives those a GUID of zero.
fn is_mapped(pad: Gamepad) -> bool {
    pad.mapping_source() == MappingSource::SdlMappings || cfg!(windows) && pad.uuid() == [0; 16]
}
