//! Keeps bad tracking away from the pole.
//!
//! A headset's cameras look where the player does, and ours looks up, so they often lose his hands. The
//! runtime then guesses, and the guess may leap most of a metre in a frame. So a reading that is missing,
//! or that no arm could have reached, is replaced by the last good one; and if that goes on, it is lost.

use glam::{Quat, Vec3};

/// How long the last good reading stands in, s.
const HOLD: f64 = 0.4;

/// Something that a body can change only so fast.
pub trait Reading: Copy {
    fn could_become(self, next: Self, seconds: f32) -> bool;
}

impl Reading for Vec3 {
    /// A runtime's ordinary corrections, and a hand as fast as a throw.
    fn could_become(self, next: Self, seconds: f32) -> bool {
        self.distance(next) <= 0.25 + 6.0 * seconds
    }
}

impl Reading for Quat {
    fn could_become(self, next: Self, seconds: f32) -> bool {
        self.angle_between(next) <= 1.0 + 20.0 * seconds
    }
}

/// For something that need only be there.
impl Reading for () {
    fn could_become(self, (): Self, _: f32) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tracker<T> {
    good: Option<T>,
    /// Seconds since `good` was read.
    age: f64,
}

impl<T: Reading> Tracker<T> {
    /// The reading to use in this frame, or `None` if it is lost.
    pub fn follow(&mut self, reading: Option<T>, elapsed: f64) -> Option<T> {
        let possible = |next: &T| self.good.is_none_or(|good| good.could_become(*next, elapsed as f32));
        match reading.filter(possible) {
            Some(reading) => (self.good, self.age) = (Some(reading), 0.0),
            // Its age is judged before this frame is added, so that one slow frame loses nothing.
            None if self.age < HOLD => self.age += elapsed,
            None => self.good = None,
        }
        self.good
    }
}
