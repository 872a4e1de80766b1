//! A frame's input from the runtime as plain data, and the filters for its buttons and poses.
//!
//! Poses here are in the *floor* frame: the runtime's reference space, in metres, with y up from the real floor.

use glam::{DVec2, Quat, Vec3};

use crate::input::{Direction, Flick, HandButton, Signal};
use crate::snapshot::Pose;

/// A pose as the runtime reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrackedPose {
    /// Valid but perhaps not tracked, so only good for drawing.
    pub estimate: Option<Pose>,
    /// These two are both valid and tracked. Only they may move the pole.
    pub position: Option<Vec3>,
    pub orientation: Option<Quat>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controller {
    pub grip: TrackedPose,
    pub aim: TrackedPose,
    /// Each from 0 to 1.
    pub trigger: f32,
    pub squeeze: f32,
    /// (right, forward), raw.
    pub stick: DVec2,
    pub a: bool,
    pub b: bool,
    pub menu: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeadsetInput {
    /// When the frame will be seen, in seconds on the runtime's clock. Every pose is predicted for then.
    pub time: f64,
    /// Whether the runtime wants a picture.
    pub visible: bool,
    /// False when the runtime has no floor, and its origin is where the head started.
    pub has_floor: bool,
    /// Midway between the eyes.
    pub head: TrackedPose,
    /// The left and the right.
    pub hands: [Controller; 2],
}

/// Reads a trackpad as A, B and a stick.
///
/// A click on the upper half is A, and on the lower half B. The stick is how far the thumb has slid since it landed,
/// so a thumb that lands off centre to click does not also lean the pole or move the menu's selection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trackpad {
    landed_at: Option<DVec2>,
    /// Whether the current click began on the upper half.
    click: Option<bool>,
}

impl Trackpad {
    /// `position` is (right, forward), from −1 to 1.
    pub fn apply(
        &mut self,
        position: DVec2,
        is_touched: bool,
        is_clicked: bool,
        controller: &mut Controller,
    ) {
        self.click = is_clicked.then(|| self.click.unwrap_or(position.y >= 0.0));
        self.landed_at = is_touched.then(|| self.landed_at.filter(|_| !is_clicked).unwrap_or(position));
        controller.a |= self.click == Some(true);
        controller.b |= self.click == Some(false);
        if let Some(start) = self.landed_at {
            controller.stick = (position - start).clamp_length_max(1.0);
        }
    }
}

/// Hysteresis for analogue inputs: each is pressed above its first threshold, and released below its second.
const TRIGGER: [f32; 2] = [0.6, 0.35];
/// A held controller is always squeezed a little.
const SQUEEZE: [f32; 2] = [0.85, 0.5];

const BUTTONS: [HandButton; 9] = [
    HandButton::A,
    HandButton::B,
    HandButton::Trigger,
    HandButton::Grip,
    HandButton::OtherA,
    HandButton::OtherB,
    HandButton::OtherTrigger,
    HandButton::OtherGrip,
    HandButton::Menu,
];

/// Turns the state of the buttons, which is read each frame, into presses and releases.
pub(super) struct Buttons {
    /// In the order of [`BUTTONS`].
    down: [bool; BUTTONS.len()],
    /// `None` until the stick has been read once.
    flick: Option<Flick>,
}

/// A button that is down at the start must be released before it counts.
impl Default for Buttons {
    fn default() -> Self {
        Self { down: [true; BUTTONS.len()], flick: None }
    }
}

impl Buttons {
    /// The presses and releases since the last frame, and the main stick.
    pub fn read(&mut self, main: &Controller, other: &Controller) -> Vec<Signal> {
        let mut signals = vec![Signal::HandStick(main.stick)];
        for (button, down) in BUTTONS.into_iter().zip(&mut self.down) {
            let pressed = match button {
                HandButton::A => main.a,
                HandButton::B => main.b,
                HandButton::Trigger => is_down(main.trigger, TRIGGER, *down),
                HandButton::Grip => is_down(main.squeeze, SQUEEZE, *down),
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

    pub(crate) fn is_down(&self, button: HandButton) -> bool {
        BUTTONS.into_iter().zip(self.down).any(|pair| pair == (button, true))
    }

    pub(crate) fn count_down(&self) -> usize {
        self.down.into_iter().filter(|&down| down).count()
    }

    /// Returns 1 in the frame in which the stick is flicked left, and −1 for right.
    pub(crate) fn flick(&mut self, controller: &Controller, elapsed: f64) -> Option<f32> {
        let was_read = self.flick.is_some();
        let flick = self.flick.get_or_insert_default();
        let direction = flick.update(controller.stick).filter(|_| was_read);
        flick.advance(elapsed);
        direction
            .filter(|it| matches!(it, Direction::Left | Direction::Right))
            .map(|it| -it.vector().x as f32)
    }
}

fn is_down(lever: f32, [down, up]: [f32; 2], was_down: bool) -> bool {
    lever > if was_down { up } else { down }
}

/// How long the last good reading replaces a bad one, s.
const HOLD_SECONDS: f64 = 0.4;

/// A measurement that a human body can change only at a limited rate.
pub(super) trait Reading: Copy {
    fn is_plausible_step(self, next: Self, seconds: f32) -> bool;
}

impl Reading for Vec3 {
    /// Allows for a runtime's ordinary corrections, and for a hand as fast as in a throw.
    fn is_plausible_step(self, next: Self, seconds: f32) -> bool {
        self.distance(next) <= 0.25 + 6.0 * seconds
    }
}

impl Reading for Quat {
    fn is_plausible_step(self, next: Self, seconds: f32) -> bool {
        self.angle_between(next) <= 1.0 + 20.0 * seconds
    }
}

/// For a part whose presence is all that matters.
impl Reading for () {
    fn is_plausible_step(self, (): Self, _: f32) -> bool {
        true
    }
}

/// Keeps bad tracking away from the pole.
///
/// A headset's cameras look where the player does, and our player looks up, so they often lose the hands. The runtime
/// then guesses, and its guess may jump most of a metre in a frame. A reading that is missing or implausible is
/// replaced by the last good one for [`HOLD_SECONDS`], and after that the part counts as lost.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tracker<T> {
    good: Option<T>,
    /// Seconds since `good` was read.
    age: f64,
}

impl<T: Reading> Tracker<T> {
    /// The reading to use in this frame, or `None` if it is lost.
    pub fn follow(&mut self, reading: Option<T>, elapsed: f64) -> Option<T> {
        let possible = |next: &T| self.good.is_none_or(|good| good.is_plausible_step(*next, elapsed as f32));
        match reading.filter(possible) {
            Some(reading) => (self.good, self.age) = (Some(reading), 0.0),
            // The age is checked before this frame is added, so that one slow frame does not lose tracking.
            None if self.age < HOLD_SECONDS => self.age += elapsed,
            None => self.good = None,
        }
        self.good
    }
}
