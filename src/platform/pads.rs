//! The gamepads themselves, through gilrs: raw events in, motor strengths out.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{EventType, Gilrs, GilrsBuilder};

use crate::input::{Motors, PadId, PadSignal, Signal};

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
    pub id: PadId,
    pub name: String,
    pub rumbles: bool,
}

impl Pads {
    /// Fails, with the system's reason, where pads cannot be looked for at all.
    pub fn open() -> Result<Self, String> {
        // The default filters drop stick changes under 0.01, which is the scale of a fine correction.
        // Without them, gilrs must not note an event before our own filter has seen it.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        builder.build().map(|gilrs| Self { gilrs, rumbling: None }).map_err(|error| error.to_string())
    }

    /// For play, which goes on without them if need be.
    pub fn open_for(signals: &mut Vec<Signal>) -> Option<Self> {
        let pads =
            Self::open().inspect_err(|reason| tracing::warn!("no gamepad can be used: {reason}")).ok()?;
        // Only some systems announce the pads that were there from the start.
        signals.extend(pads.list().iter().map(|pad| Signal::Pad(pad.id, PadSignal::Plugged)));
        Some(pads)
    }

    pub fn list(&self) -> Vec<PadInfo> {
        let info = |pad: gilrs::Gamepad| PadInfo {
            id: pad.id().into(),
            name: pad.name().to_owned(),
            rumbles: pad.is_ff_supported(),
        };
        self.gilrs.gamepads().map(|(_, pad)| info(pad)).collect()
    }

    /// The next thing that a pad has done, if any.
    pub fn poll(&mut self) -> Option<Signal> {
        loop {
            let event = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)?;
            self.gilrs.update(&event);
            let signal = match event.event {
                EventType::AxisChanged(axis, value, _) => PadSignal::Axis(axis, value.into()),
                EventType::ButtonPressed(button, _) => PadSignal::Button { button, pressed: true },
                EventType::ButtonReleased(button, _) => PadSignal::Button { button, pressed: false },
                EventType::Connected => PadSignal::Plugged,
                EventType::Disconnected => PadSignal::Unplugged,
                _ => continue,
            };
            return Some(Signal::Pad(event.id.into(), signal));
        }
    }

    /// Runs the motors of `pad` until the next call, and stops any other's.
    pub fn rumble(&mut self, pad: Option<PadId>, motors: Motors) {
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
