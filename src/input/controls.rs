//! Merges the keyboard, the mouse, pads and a headset's controllers into one [`Intent`] a frame.
//! It owns no device.

use std::collections::HashMap;

use gilrs::Axis;
use glam::DVec2;

use super::stick::{Ramp, Repeat, dead_zone};
use super::{
    Action, Bindings, Button, ControlSettings, Device, Direction, HandButton, Nav, Table, ViewerAction,
};

/// The looking stick's turn at full push, rad/s.
const LOOK_RATE: f64 = 2.0;
/// The mouse's turn, rad a count.
const MOUSE_RATE: f64 = 0.002;
/// How far a stick must travel to show that someone is holding the pad, and that it is not just noisy.
const REAL_MOVE: f64 = 0.1;

/// Tells pads apart while they are plugged in.
pub type PadId = usize;

/// What a device did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    Key {
        code: winit::keyboard::KeyCode,
        pressed: bool,
    },
    MouseButton {
        button: winit::event::MouseButton,
        pressed: bool,
    },
    /// Releases every key. A window that loses the focus is not told when they come up.
    KeysReleased,
    /// The mouse has clicked on the UI, which sees to that itself.
    Clicked,
    /// In counts, right and down.
    MouseMoved(DVec2),
    Pad(PadId, PadSignal),
    HandButton {
        button: HandButton,
        pressed: bool,
    },
    /// The main controller's stick, raw, right and up.
    HandStick(DVec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadSignal {
    /// The raw value, −1 to 1, right and up.
    Axis(Axis, f64),
    Button {
        button: gilrs::Button,
        pressed: bool,
    },
    Plugged,
    Unplugged,
}

/// Something that happens once, in the order in which it did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    /// Every meaning of a button. Which applies depends on the screen that is up when its turn comes.
    Button {
        action: Option<Action>,
        viewer: Option<ViewerAction>,
        nav: Option<Nav>,
    },
    /// The answer to [`Controls::catch_next_button`].
    Caught(Button),
    PadLost,
    PadFound,
}

/// What the player wants of one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// (right, forward), at most 1 long.
    pub stick: DVec2,
    /// The stick along a timeline, −1 to 1.
    pub scrub: f64,
    /// How far the view turns in this frame, (right, up), rad.
    pub look: DVec2,
    /// Whether the button that looks up at the lanterns is held.
    pub looks_up: bool,
    pub presses: Vec<Press>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pad {
    /// Left and right, raw.
    sticks: [DVec2; 2],
    /// Where the sticks were when they last really moved.
    anchors: [DVec2; 2],
}

#[derive(Debug, Default)]
pub struct Controls {
    pub bindings: Bindings,
    pub handling: ControlSettings,
    pads: HashMap<PadId, Pad>,
    active_pad: Option<PadId>,
    /// The pad last plugged in, until a key shows that the player is not about to pick it up.
    offered_pad: Option<PadId>,
    hand_stick: DVec2,
    device: Device,
    held: Vec<Button>,
    /// Whether the next button is wanted for itself, and not for its meaning.
    is_catching: bool,
    ramp: Ramp,
    scrub_ramp: Ramp,
    repeat: Repeat,
    next: Intent,
}

impl Controls {
    /// The kind of device last used, whose buttons the prompts show.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The pad last really moved or pressed, unless the keys have steered since.
    pub fn active_pad(&self) -> Option<PadId> {
        self.active_pad
    }

    /// The pad that should rumble: a player who holds one still has not yet made it the active one.
    pub fn pad_in_hand(&self) -> Option<PadId> {
        self.active_pad.or(self.offered_pad)
    }

    /// Takes a headset's controllers as the device in use, until a pad or a key is really used.
    pub fn prefer_hands(&mut self) {
        (self.active_pad, self.device) = (None, Device::Hands);
    }

    pub fn receive(&mut self, signal: Signal) {
        match signal {
            Signal::Key { code, pressed } => self.button(Button::Key(code), pressed),
            Signal::MouseButton { button, pressed } => self.button(Button::Mouse(button), pressed),
            Signal::KeysReleased => self.held.retain(|button| button.device() != Device::Keyboard),
            Signal::Clicked => self.device = Device::Keyboard,
            Signal::MouseMoved(counts) => self.next.look += counts * DVec2::new(MOUSE_RATE, -MOUSE_RATE),
            Signal::Pad(id, PadSignal::Axis(axis, value)) => self.axis(id, axis, value),
            Signal::Pad(id, PadSignal::Button { button, pressed }) => {
                if pressed {
                    self.active_pad = Some(id);
                }
                self.button(Button::Pad(button), pressed);
            }
            Signal::Pad(id, PadSignal::Plugged) => {
                self.offered_pad = Some(id);
                if self.device != Device::Hands {
                    self.device = Device::Pad;
                }
                self.next.presses.push(Press::PadFound);
            }
            Signal::Pad(id, PadSignal::Unplugged) => self.unplug(id),
            Signal::HandButton { button, pressed } => {
                if pressed {
                    self.prefer_hands();
                }
                self.button(Button::Hand(button), pressed);
            }
            Signal::HandStick(raw) => {
                let before = Direction::of(std::mem::replace(&mut self.hand_stick, raw));
                if let (None, Some(direction)) = (before, Direction::of(raw)) {
                    self.prefer_hands();
                    self.press(None, None, Some(Nav::Move(direction)));
                }
            }
        }
    }

    /// Keeps a direction that was held for play from running on through a menu that has just opened.
    pub fn silence_repeat(&mut self) {
        self.repeat.silence();
    }

    /// Until a button is pressed, nothing has its usual meaning.
    pub fn catch_next_button(&mut self) {
        self.is_catching = true;
    }

    pub fn stop_catching(&mut self) {
        self.is_catching = false;
    }

    /// Takes all that has happened in the last `elapsed` seconds.
    pub fn take_intent(&mut self, elapsed: f64) -> Intent {
        let [lean, look] = self.sticks();
        if let Some(direction) = self.repeat.advance(self.held_direction().or(Direction::of(lean)), elapsed) {
            // Of the viewer's buttons, only a step is worth repeating.
            let mut held = self.held.iter().filter_map(|&button| self.bindings.viewer.meaning(button));
            let step =
                held.rfind(|action| matches!(action, ViewerAction::StepBack | ViewerAction::StepForward));
            self.press(None, step, Some(Nav::Move(direction)));
        }
        let keys = self.ramp.advance(self.keys(&self.bindings.play), elapsed);
        self.next.stick = self.handling.lean(lean, keys);
        let keys = self.scrub_ramp.advance(self.keys(&self.bindings.viewer), elapsed);
        self.next.scrub = (lean + keys).clamp_length_max(1.0).x;
        // Squared, for a fine aim near the centre.
        self.next.look = self.handling.look(self.next.look + look * look.length() * LOOK_RATE * elapsed);
        self.next.looks_up =
            self.held.iter().any(|&button| self.bindings.play.meaning(button) == Some(Action::LookUp));
        std::mem::take(&mut self.next)
    }

    /// The one that leans, and the one that looks.
    fn sticks(&self) -> [DVec2; 2] {
        let pad = self.active_pad.and_then(|id| self.pads.get(&id)).copied().unwrap_or_default();
        let [left, right] = pad.sticks.map(|raw| dead_zone(raw, self.handling.dead_zone));
        let [lean, look] = if self.handling.left_handed { [right, left] } else { [left, right] };
        [lean + dead_zone(self.hand_stick, self.handling.dead_zone), look]
    }

    fn held_direction(&self) -> Option<Direction> {
        self.held.iter().rev().find_map(|&button| match self.bindings.nav(button) {
            Some(Nav::Move(direction)) => Some(direction),
            _ => None,
        })
    }

    /// Where the held keys push the stick, on the screen that has these `table`.
    fn keys<T: Copy + PartialEq>(&self, table: &Table<T>) -> DVec2 {
        self.held
            .iter()
            .filter_map(|&button| self.bindings.steering(button, table))
            .map(Direction::vector)
            .sum()
    }

    fn button(&mut self, button: Button, pressed: bool) {
        self.held.retain(|&other| other != button);
        if !pressed {
            return;
        }
        (self.offered_pad, self.device) = (None, button.device());
        if std::mem::take(&mut self.is_catching) {
            return self.next.presses.push(Press::Caught(button));
        }
        self.held.push(button);
        if self.bindings.steering(button, &self.bindings.play).is_some() {
            self.active_pad = None;
        }
        let nav = self.bindings.nav(button);
        self.press(self.bindings.play.meaning(button), self.bindings.viewer.meaning(button), nav);
    }

    fn axis(&mut self, id: PadId, axis: Axis, value: f64) {
        let (stick, component) = match axis {
            Axis::LeftStickX => (0, 0),
            Axis::LeftStickY => (0, 1),
            Axis::RightStickX => (1, 0),
            Axis::RightStickY => (1, 1),
            _ => return,
        };
        let before = Direction::of(self.sticks()[0]);
        let pad = self.pads.entry(id).or_default();
        pad.sticks[stick][component] = value;
        if pad.sticks[stick].distance(pad.anchors[stick]) > REAL_MOVE {
            pad.anchors[stick] = pad.sticks[stick];
            self.active_pad = Some(id);
            self.device = Device::Pad;
        }
        if let (None, Some(direction)) = (before, Direction::of(self.sticks()[0])) {
            self.press(None, None, Some(Nav::Move(direction)));
        }
    }

    fn unplug(&mut self, id: PadId) {
        self.pads.remove(&id);
        // Its buttons will never come up.
        self.held.retain(|button| button.device() != Device::Pad);
        self.offered_pad.take_if(|offered| *offered == id);
        if self.active_pad.map_or(self.device != Device::Hands, |active| active == id) {
            self.active_pad = None;
            self.device = Device::Keyboard;
            self.next.presses.push(Press::PadLost);
        }
    }

    fn press(&mut self, action: Option<Action>, viewer: Option<ViewerAction>, nav: Option<Nav>) {
        if !self.is_catching && (action.is_some() || viewer.is_some() || nav.is_some()) {
            self.next.presses.push(Press::Button { action, viewer, nav });
        }
    }
}
