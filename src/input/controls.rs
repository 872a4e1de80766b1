//! Merges the keyboard, the mouse, pads and a headset's controllers into one [`Intent`] a frame.
//!
//! One device steers at a time. Another takes over with a button or a deliberate push of a stick, never by drifting.

use std::collections::HashMap;

use gilrs::Axis;
use glam::DVec2;
use winit::keyboard::KeyCode;

use super::keyboard::Keyboard;
use super::mapping::{MappingWalk, RawState};
use super::seats::{Party, Seat, Seats};
use super::stick::{Cooldown, Flick, Ramp, Repeat, Stick, dead_zone};
use super::{
    Action, Bindings, Button, ControlSettings, Device, Direction, HandButton, Keystroke, Legends,
    MappingStep, Nav, PadFamily, PadMappings, RawControl, Table, Thumb, ViewerAction,
};

/// The look stick's turn rate at full deflection, rad/s.
const LOOK_RATE: f64 = 2.0;
/// The mouse's turn, rad for each logical pixel.
const MOUSE_RATE: f64 = 0.002;
/// The deflection at which a deliberate push takes control from an idle device, and from one that is in use.
const TAKE_OVER_IDLE: f64 = 0.25;
const TAKE_OVER_BUSY: f64 = 0.5;
/// A device is in use for this long after it last steered, s.
const BUSY_SECONDS: f64 = 2.0;
/// Presses from two devices within this time are one press, s. Steam Input and other remappers show one pad twice,
/// and may also type a key for its button.
const ECHO_SECONDS: f64 = 0.25;
/// Added to the dead zone for scrubbing, so that a drifting stick does not move a paused replay.
const SCRUB_DEAD_ZONE: f64 = 0.15;

/// Tells pads apart while they are plugged in.
pub type PadId = usize;

/// An event from a device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// A key as the bindings name it.
    Key {
        code: KeyCode,
        pressed: bool,
    },
    /// A key as the window system reports it. It becomes a `Key`.
    Keystroke(Keystroke),
    /// The character that the user's layout has on a key.
    KeyLegend(KeyCode, char),
    /// Releases every key. A window that loses the focus is not told when they come up.
    KeysReleased,
    MouseButton {
        button: winit::event::MouseButton,
        pressed: bool,
    },
    /// The mouse has clicked on the UI, which handles the click itself.
    Clicked,
    /// In logical pixels, right and down.
    MouseMoved(DVec2),
    Pad(PadId, PadSignal),
    /// Whether the program is in the background. Pads report to every program, so they are ignored there.
    Background(bool),
    HandButton {
        button: HandButton,
        pressed: bool,
    },
    /// The main controller's stick, raw, right and up.
    HandStick(DVec2),
    /// The screen has been touched, or the thumb on its stick has moved or lifted.
    Touch(Option<Thumb>),
}

impl Signal {
    /// Whether it is a key or a button going down.
    pub(crate) fn is_press(&self) -> bool {
        matches!(
            self,
            Self::Key { pressed: true, .. }
                | Self::Keystroke(Keystroke { pressed: true, .. })
                | Self::HandButton { pressed: true, .. }
                | Self::Pad(_, PadSignal::Button { pressed: true, .. })
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadSignal {
    /// The raw value, −1 to 1, right and up.
    Axis(Axis, f64),
    Button {
        button: gilrs::Button,
        pressed: bool,
    },
    /// A control of a pad that the mapping table lacks: 0 or 1 for a button, and −1 to 1 for an axis.
    Raw(RawControl, f64),
    Plugged,
    /// Follows `Plugged`.
    Identified(PadModel),
    Unplugged,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PadModel {
    /// SDL's identifier for the model.
    pub guid: u128,
    pub family: PadFamily,
    /// Whether the driver names its D-pad, which then needs no mapping.
    pub has_dpad: bool,
}

/// A discrete event of one frame.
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
    /// The player has finished the mapping screen, so [`Controls::mappings`] has changed.
    PadMapped,
}

/// The player's input for one frame.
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
    /// In the order in which they happened.
    pub presses: Vec<Press>,
    /// Whether a person did anything. A stuck, drifting or trembling stick does not count.
    pub has_activity: bool,
}

#[derive(Debug, Default)]
struct Pad {
    model: PadModel,
    /// Left and right.
    sticks: [Stick; 2],
    raw: RawState,
    /// Whether the player has declined to map it. That lasts until it is unplugged.
    is_declined: bool,
}

#[derive(Debug, Default)]
pub struct Controls {
    pub bindings: Bindings,
    pub settings: ControlSettings,
    /// What the player has entered on the mapping screen.
    pub mappings: PadMappings,
    /// Whether the lab is open, which gives two buttons of a pad other meanings.
    pub in_lab: bool,
    seats: Seats,
    legends: Legends,
    keyboard: Keyboard,
    pads: HashMap<PadId, Pad>,
    active_pad: Option<PadId>,
    /// The pad last plugged in, until a key shows that the player is not about to pick it up.
    offered_pad: Option<PadId>,
    hand_stick: Stick,
    thumb: Option<Thumb>,
    device: Device,
    /// Seconds since the device in control last steered. `None` until one has deliberately taken control.
    idle: Option<f64>,
    /// Seconds since a person last did anything. `None` until one has.
    since_activity: Option<f64>,
    is_in_background: bool,
    held: Vec<Button>,
    /// The source of the last press: a pad, or `None` for any other device. It counts while `echo` runs.
    last_source: Option<PadId>,
    /// Whether that press was a move of a stick. A stick and a button do not echo each other.
    last_was_stick: bool,
    echo: Cooldown,
    /// An unmapped pad that has been pressed. Its mapping screen opens after the delay, unless it was an echo.
    unmapped_press: Option<(PadId, Cooldown)>,
    walk: Option<MappingWalk>,
    /// Whether the next button is being bound, and so has no effect.
    is_catching: bool,
    ramp: Ramp,
    scrub_ramp: Ramp,
    flick: Flick,
    repeat: Repeat,
    next: Intent,
}

impl Controls {
    /// The kind of device last used, whose buttons the prompts show.
    pub fn device(&self) -> Device {
        self.device
    }

    /// What is printed on the player's keys and pad.
    pub fn legends(&self) -> &Legends {
        &self.legends
    }

    pub(crate) fn was_used_within(&self, seconds: f64) -> bool {
        self.since_activity.is_some_and(|since| since < seconds)
    }

    /// The pad that is in control, if any.
    pub fn active_pad(&self) -> Option<PadId> {
        self.active_pad
    }

    /// The pad that should rumble. A player who holds one still has not yet made it the active one.
    pub fn pad_in_hand(&self) -> Option<PadId> {
        self.active_pad.or(self.offered_pad).filter(|_| !self.is_in_background)
    }

    /// Gives control to a headset's controllers, until a pad or a key takes it.
    pub(crate) fn prefer_hands(&mut self) {
        (self.active_pad, self.device, self.idle) = (None, Device::Hands, Some(0.0));
    }

    /// Gives control back to the keyboard, once a headset has been taken off.
    pub(crate) fn forget_hands(&mut self) {
        self.release(Device::Hands);
        (self.hand_stick, self.device, self.idle) = (Stick::default(), Device::Keyboard, None);
    }

    pub fn thumb(&self) -> Option<Thumb> {
        self.thumb
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    /// Call before each frame's signals. In a party, control goes to whoever has the pole.
    pub(crate) fn arrange(&mut self, party: Party) {
        self.seats.arrange(party, self.seat_in_use());
        match self.seats.holder().filter(|&holder| holder != self.seat_in_use()) {
            Some(Seat::Pad(id)) => self.give_control_to_pad(id),
            Some(Seat::Hands) => self.prefer_hands(),
            Some(Seat::Keyboard) => {
                (self.active_pad, self.device, self.idle) = (None, Device::Keyboard, Some(0.0))
            }
            None => {}
        }
    }

    fn seat_in_use(&self) -> Seat {
        seat(self.device, self.active_pad.or(self.offered_pad))
    }

    /// What the mapping screen is asking for, while it is open.
    pub(crate) fn mapping_step(&self) -> Option<MappingStep> {
        self.walk.as_ref().map(MappingWalk::step)
    }

    /// Closes the mapping screen, and does not open it again for that pad until it is plugged in again.
    pub(crate) fn decline_mapping(&mut self) {
        if let Some(pad) = self.walk.take().and_then(|walk| self.pads.get_mut(&walk.pad)) {
            pad.is_declined = true;
        }
    }

    pub fn receive(&mut self, signal: Signal) {
        match signal {
            Signal::Key { code, pressed } => self.button(Button::Key(code), pressed, None),
            Signal::Keystroke(keystroke) => {
                let is_bound = |code| self.is_catching || self.bindings.is_bound(Button::Key(code));
                if let Some(code) = self.keyboard.resolve(keystroke, is_bound) {
                    self.button(Button::Key(code), keystroke.pressed, None);
                }
            }
            Signal::KeyLegend(code, character) => self.legends.set_key(code, character),
            Signal::KeysReleased => self.release(Device::Keyboard),
            Signal::MouseButton { button, pressed } => self.button(Button::Mouse(button), pressed, None),
            Signal::Clicked => self.device = Device::Keyboard,
            Signal::MouseMoved(pixels) => {
                self.next.look += pixels * DVec2::new(MOUSE_RATE, -MOUSE_RATE);
                self.next.has_activity = true;
            }
            Signal::Pad(id, signal) => self.pad(id, signal),
            Signal::Background(is_in_background) if is_in_background != self.is_in_background => {
                self.is_in_background = is_in_background;
                (self.walk, self.unmapped_press) = (None, None);
                self.release(Device::Pad);
                // A stick that is already pushed when the focus returns is not a move.
                self.flick.update(self.sticks()[0]);
                self.repeat.silence(self.flick.direction());
            }
            Signal::Background(_) => {}
            Signal::HandButton { button, pressed } => self.button(Button::Hand(button), pressed, None),
            Signal::Touch(thumb) => {
                (self.thumb, self.next.has_activity) = (thumb, true);
                (self.active_pad, self.device, self.idle) = (None, Device::Touch, Some(0.0));
            }
            Signal::HandStick(raw) => {
                let deflection = self.take_over_deflection(self.device == Device::Hands);
                if self.hand_stick.move_to(raw, deflection) && self.seats.may_play(Seat::Hands) {
                    self.prefer_hands();
                    self.next.has_activity = true;
                }
                self.follow_flick();
            }
        }
    }

    /// Keeps a direction that was held for play from repeating in a menu that has just opened.
    pub fn silence_repeat(&mut self) {
        self.repeat.silence(self.held_direction());
    }

    /// Makes the next button a [`Press::Caught`]. Until then, no input has its usual meaning.
    pub(crate) fn catch_next_button(&mut self) {
        self.is_catching = true;
    }

    pub(crate) fn stop_catching(&mut self) {
        self.is_catching = false;
    }

    /// Returns the input of the last `elapsed` seconds, and starts the next frame.
    pub fn take_intent(&mut self, elapsed: f64) -> Intent {
        // A real reversal of the stick counts once it has outlasted a spring-back.
        self.follow_flick();
        if let Some(direction) = self.repeat.advance(self.held_direction(), elapsed) {
            // Of the viewer's buttons, only a step is worth repeating.
            let mut held = self.held.iter().filter_map(|&button| self.bindings.viewer.meaning(button));
            let step =
                held.rfind(|action| matches!(action, ViewerAction::StepBack | ViewerAction::StepForward));
            self.press(None, step, Some(Nav::Move(direction)));
        }
        let [lean, look] = self.sticks();
        let keys =
            if self.seats.may_play(Seat::Keyboard) { self.keys(&self.bindings.play) } else { DVec2::ZERO };
        let keys = self.ramp.advance(keys, elapsed);
        let lean =
            self.thumb.filter(|_| self.seats.may_play(Seat::Keyboard)).map_or(lean, |thumb| thumb.deflection);
        self.next.stick = self.settings.lean(lean, keys);
        let keys = self.scrub_ramp.advance(self.keys(&self.bindings.viewer), elapsed);
        self.next.scrub = (dead_zone(lean, SCRUB_DEAD_ZONE) + keys).clamp_length_max(1.0).x;
        // Squared, for fine aim near the centre.
        self.next.look = self.settings.look(self.next.look + look * look.length() * LOOK_RATE * elapsed);
        self.next.looks_up =
            self.held.iter().any(|&button| self.bindings.play.meaning(button) == Some(Action::LookUp));
        self.advance_timers(elapsed);
        std::mem::take(&mut self.next)
    }

    fn advance_timers(&mut self, elapsed: f64) {
        let is_steering = self.next.stick != DVec2::ZERO;
        self.idle = self.idle.map(|idle| if is_steering { 0.0 } else { idle + elapsed });
        self.since_activity =
            if self.next.has_activity { Some(0.0) } else { self.since_activity.map(|it| it + elapsed) };
        self.echo.advance(elapsed);
        self.flick.advance(elapsed);
        for stick in self.pads.values_mut().flat_map(|pad| &mut pad.sticks).chain([&mut self.hand_stick]) {
            stick.advance(elapsed);
        }
        if let Some((id, _)) = self.unmapped_press.take_if(|(_, delay)| !delay.advance(elapsed)) {
            self.walk = self.pads.get(&id).map(|pad| MappingWalk::new(id, pad.model));
        }
        self.walk.take_if(|walk| !walk.advance(elapsed));
        self.finish_walk();
    }

    /// The stick that leans and the stick that looks, after the dead zone.
    fn sticks(&self) -> [DVec2; 2] {
        let shaped = |stick: &Stick| dead_zone(stick.position, self.settings.dead_zone);
        let pad = self.active_pad.and_then(|id| self.pads.get(&id)).filter(|_| !self.is_in_background);
        let [left, right] = pad.map(|pad| pad.sticks.each_ref().map(shaped)).unwrap_or_default();
        let [lean, look] = if self.settings.left_handed { [right, left] } else { [left, right] };
        let hand = if self.seats.may_play(Seat::Hands) { shaped(&self.hand_stick) } else { DVec2::ZERO };
        [if self.active_pad.is_some() { lean } else { hand }, look]
    }

    /// The direction in a menu that the buttons or the stick are holding.
    fn held_direction(&self) -> Option<Direction> {
        let by_button = self.held.iter().rev().find_map(|&button| match self.bindings.nav(button) {
            Some(Nav::Move(direction)) => Some(direction),
            _ => None,
        });
        by_button.or(self.flick.direction())
    }

    /// Where the held keys push the stick, on the screen whose bindings are `table`.
    fn keys<T: Copy + PartialEq>(&self, table: &Table<T>) -> DVec2 {
        self.held
            .iter()
            .filter_map(|&button| self.bindings.steering(button, table))
            .map(Direction::vector)
            .sum()
    }

    fn release(&mut self, device: Device) {
        self.held.retain(|button| button.device() != device);
    }

    fn pad(&mut self, id: PadId, signal: PadSignal) {
        match signal {
            PadSignal::Axis(axis, value) => self.axis(id, axis, value),
            PadSignal::Button { .. } if self.is_in_background => {}
            PadSignal::Button { button, pressed } => self.button(Button::Pad(button), pressed, Some(id)),
            PadSignal::Raw(control, value) => self.raw(id, control, value),
            PadSignal::Plugged => {
                self.offered_pad = Some(id);
                self.seats.rejoin(Seat::Pad(id));
                if self.device != Device::Hands {
                    self.device = Device::Pad;
                }
                // A pad's return resumes the run, which must not happen behind another window.
                self.next.presses.extend((!self.is_in_background).then_some(Press::PadFound));
            }
            PadSignal::Identified(model) => {
                self.pads.entry(id).or_default().model = model;
                if self.active_pad.is_none() {
                    self.legends.pad = model.family;
                }
            }
            PadSignal::Unplugged => {
                self.pads.remove(&id);
                self.walk.take_if(|walk| walk.pad == id);
                // Its buttons will never come up.
                self.release(Device::Pad);
                self.offered_pad.take_if(|offered| *offered == id);
                let was_seated = self.seats.leave(Seat::Pad(id));
                if was_seated || self.active_pad.map_or(self.device != Device::Hands, |active| active == id) {
                    (self.active_pad, self.device, self.idle) = (None, Device::Keyboard, None);
                    self.next.presses.push(Press::PadLost);
                }
            }
        }
    }

    fn give_control_to_pad(&mut self, id: PadId) {
        (self.active_pad, self.device, self.idle) = (Some(id), Device::Pad, Some(0.0));
        self.legends.pad = self.pads.entry(id).or_default().model.family;
    }

    /// How far a stick must be pushed for the push to count, depending on whether its device `has_control`.
    fn take_over_deflection(&self, has_control: bool) -> f64 {
        let is_busy = self.device == Device::Hands || self.idle.is_some_and(|idle| idle < BUSY_SECONDS);
        if is_busy && !has_control { TAKE_OVER_BUSY } else { TAKE_OVER_IDLE }
    }

    fn axis(&mut self, id: PadId, axis: Axis, value: f64) {
        let (index, component) = match axis {
            Axis::LeftStickX => (0, 0),
            Axis::LeftStickY => (0, 1),
            Axis::RightStickX => (1, 0),
            Axis::RightStickY => (1, 1),
            _ => return,
        };
        let deflection = self.take_over_deflection(self.active_pad == Some(id));
        let in_use = self.sticks()[0].length().max(self.sticks()[1].length());
        let stick = &mut self.pads.entry(id).or_default().sticks[index];
        let mut position = stick.position;
        position[component] = value;
        let is_deliberate = stick.move_to(position, deflection);
        if self.is_in_background || !self.seats.may_play(Seat::Pad(id)) {
            return;
        }
        if is_deliberate {
            self.give_control_to_pad(id);
            self.next.has_activity = true;
        } else if self.idle.is_none() && dead_zone(position, self.settings.dead_zone).length() > in_use {
            // There is nobody to take control from, and a run's first correction may be a fine one.
            self.active_pad = Some(id);
        }
        self.follow_flick();
    }

    /// Makes a move in a menu if the stick has just been pushed in a direction.
    fn follow_flick(&mut self) {
        if let Some(direction) = self.flick.update(self.sticks()[0])
            && !self.is_echo_of_other_pad(self.active_pad, true)
        {
            self.note_press(self.active_pad, true);
            self.press(None, None, Some(Nav::Move(direction)));
        }
    }

    /// Any button counts, since a remapper may give its copy of the pad another layout.
    fn is_echo_of_other_pad(&self, source: Option<PadId>, is_stick: bool) -> bool {
        self.echo.is_running()
            && self.last_was_stick == is_stick
            && self.last_source.zip(source).is_some_and(|(last, source)| last != source)
    }

    /// Whether a button of another kind of device, with the same meaning, has just gone down and is still down.
    fn is_echo_of_other_device(&self, button: Button) -> bool {
        let meanings = |button| (self.bindings.play.meaning(button), self.bindings.nav(button));
        let (action, nav) = meanings(button);
        self.echo.is_running()
            && self.held.last().is_some_and(|&held| {
                let (held_action, held_nav) = meanings(held);
                held.device() != button.device()
                    && (action.is_some() && action == held_action || nav.is_some() && nav == held_nav)
            })
    }

    fn note_press(&mut self, source: Option<PadId>, is_stick: bool) {
        self.last_was_stick = is_stick;
        (self.last_source, self.echo, self.unmapped_press) = (source, Cooldown::start(ECHO_SECONDS), None);
    }

    /// `source` is the pad, for a pad's button.
    fn button(&mut self, button: Button, pressed: bool, source: Option<PadId>) {
        if !pressed {
            return self.held.retain(|&other| other != button);
        }
        // Two players may well press at once.
        let seat = seat(button.device(), source);
        if !self.seats.has(seat)
            && (self.is_echo_of_other_pad(source, false) || self.is_echo_of_other_device(button))
        {
            return;
        }
        self.note_press(source, false);
        let (action, nav) = (self.bindings.action(button, self.in_lab), self.bindings.nav(button));
        if self.seats.join(seat) {
            return self.next.has_activity = true;
        }
        if !self.seats.may_play(seat) {
            // A player who is waiting can still pause, and can have a key down ready for his turn.
            self.next.has_activity = true;
            self.held.extend(self.bindings.steering(button, &self.bindings.play).map(|_| button));
            return self.press(action.filter(|action| !action.is_move()), None, None);
        }
        (self.offered_pad, self.device, self.next.has_activity) = (None, button.device(), true);
        match source {
            Some(id) => self.give_control_to_pad(id),
            None if button.device() == Device::Hands => self.prefer_hands(),
            None if self.bindings.steering(button, &self.bindings.play).is_some() => {
                (self.active_pad, self.idle) = (None, Some(0.0));
            }
            None => {}
        }
        if self.walk.is_some() {
            if nav == Some(Nav::Back) || action == Some(Action::Pause) {
                self.decline_mapping();
            }
        } else if std::mem::take(&mut self.is_catching) {
            self.next.presses.push(Press::Caught(button));
        } else {
            self.held.retain(|&other| other != button);
            self.held.push(button);
            self.press(action, self.bindings.viewer.meaning(button), nav);
        }
    }

    /// Passes an unmapped pad's control to the mapping screen, or through the mapping that was made there.
    fn raw(&mut self, id: PadId, control: RawControl, value: f64) {
        let is_echo = self.is_echo_of_other_pad(Some(id), false);
        let pad = self.pads.entry(id).or_default();
        let edges = pad.raw.update(control, value);
        if let Some(walk) = self.walk.as_mut().filter(|walk| walk.pad == id) {
            walk.receive(control, value, &edges);
            self.finish_walk();
        } else if let Some(mapping) = self.mappings.get(pad.model.guid) {
            for signal in mapping.translate(control, value, &edges) {
                self.pad(id, signal);
            }
        } else if matches!(control, RawControl::Button(_))
            && value > 0.0
            && !(pad.is_declined || is_echo || self.is_in_background || self.walk.is_some())
        {
            self.unmapped_press.get_or_insert((id, Cooldown::start(ECHO_SECONDS)));
            self.next.has_activity = true;
        }
    }

    fn finish_walk(&mut self) {
        if let Some(walk) = self.walk.take_if(|walk| walk.is_finished()) {
            self.give_control_to_pad(walk.pad);
            self.mappings.insert(walk);
            self.next.presses.push(Press::PadMapped);
        }
    }

    fn press(&mut self, action: Option<Action>, viewer: Option<ViewerAction>, nav: Option<Nav>) {
        let has_meaning = action.is_some() || viewer.is_some() || nav.is_some();
        if has_meaning && !self.is_catching && self.walk.is_none() {
            self.next.presses.push(Press::Button { action, viewer, nav });
        }
    }
}

fn seat(device: Device, pad: Option<PadId>) -> Seat {
    match (device, pad) {
        (Device::Pad, Some(id)) => Seat::Pad(id),
        (Device::Hands, _) => Seat::Hands,
        _ => Seat::Keyboard,
    }
}
