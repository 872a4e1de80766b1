//! Turns the state of the controllers' buttons, read each frame, into presses and releases.

use super::input::Controller;
use crate::input::{HandButton, Signal};

/// A lever goes down past the first and up past the second, so that a trembling finger does not chatter.
const TRIGGER: [f32; 2] = [0.6, 0.35];
/// A controller is always being gripped a little.
const SQUEEZE: [f32; 2] = [0.85, 0.5];
const FLICK: [f32; 2] = [0.7, 0.3];

const BUTTONS: [HandButton; 8] = [
    HandButton::A,
    HandButton::B,
    HandButton::Trigger,
    HandButton::OtherA,
    HandButton::OtherB,
    HandButton::OtherTrigger,
    HandButton::OtherGrip,
    HandButton::Menu,
];

pub struct Buttons {
    /// In the order of [`BUTTONS`].
    down: [bool; BUTTONS.len()],
    flicked: bool,
}

/// Whatever is held as the headset goes on must be let go before it counts.
impl Default for Buttons {
    fn default() -> Self {
        Self { down: [true; BUTTONS.len()], flicked: true }
    }
}

impl Buttons {
    /// What has changed since the last frame, and the main stick.
    pub fn read(&mut self, main: &Controller, other: &Controller) -> Vec<Signal> {
        let mut signals = vec![Signal::HandStick(main.stick)];
        for (button, down) in BUTTONS.into_iter().zip(&mut self.down) {
            let pressed = match button {
                HandButton::A => main.a,
                HandButton::B => main.b,
                HandButton::Trigger => is_down(main.trigger, TRIGGER, *down),
                HandButton::OtherA => other.a,
                HandButton::OtherB => other.b,
                HandButton::OtherTrigger => is_down(other.trigger, TRIGGER, *down),
                HandButton::OtherGrip => is_down(other.squeeze, SQUEEZE, *down),
                HandButton::Menu => main.menu || other.menu,
            };
            if std::mem::replace(down, pressed) != pressed {
                signals.push(Signal::HandButton { button, pressed });
            }
        }
        signals
    }

    pub fn is_down(&self, button: HandButton) -> bool {
        BUTTONS.into_iter().zip(self.down).any(|pair| pair == (button, true))
    }

    /// 1 in the frame in which a stick is flicked to the left, −1 to the right.
    pub fn flick(&mut self, controller: &Controller) -> Option<f32> {
        let (sideways, before) = (controller.stick.x as f32, self.flicked);
        self.flicked = is_down(sideways.abs(), FLICK, before);
        (self.flicked && !before).then_some(-sideways.signum())
    }
}

fn is_down(lever: f32, [down, up]: [f32; 2], was_down: bool) -> bool {
    lever > if was_down { up } else { down }
}
