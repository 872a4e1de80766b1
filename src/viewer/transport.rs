//! Where in a replay the viewer is, and how that moves: play, pause, speed, loop, scrubbing and steps.

use std::ops::RangeInclusive;

pub(super) const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const REAL_TIME: usize = 3;
/// Frames a second, for stepping.
const STEP_RATE: f64 = 60.0;
/// A full push of the stick crosses the replay in this many seconds, but is never slower than the least rate.
const SCRUB_CROSSING: f64 = 8.0;
const LEAST_SCRUB_RATE: f64 = 5.0;
/// A mark passed this few seconds ago is skipped on the way back, or one could never get behind it.
const JUST_PASSED: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct Transport {
    start: f64,
    end: f64,
    position: f64,
    playing: bool,
    looping: bool,
    speed: usize,
    /// Whether the position has been set since the last frame. That frame shows it exactly, so the picture
    /// stays still under a pointer that holds the timeline.
    sought: bool,
}

impl Transport {
    /// Playing from the start. Times are the run's own, in seconds.
    pub fn new(start: f64, end: f64) -> Self {
        let end = end.max(start);
        Self { start, end, position: start, playing: true, looping: false, speed: REAL_TIME, sought: false }
    }

    pub(crate) fn span(&self) -> RangeInclusive<f64> {
        self.start..=self.end
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub(crate) fn is_looping(&self) -> bool {
        self.looping
    }

    /// Seconds of the replay a second.
    pub(crate) fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub(crate) fn pause(&mut self) {
        self.playing = false;
    }

    /// At the end, it plays again from the start.
    pub(crate) fn play_or_pause(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.position >= self.end {
            self.seek(self.start);
        }
    }

    pub(crate) fn toggle_loop(&mut self) {
        self.looping = !self.looping;
    }

    /// To the next speed up (+1) or down (−1).
    pub(crate) fn shift_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    pub fn seek(&mut self, seconds: f64) {
        (self.position, self.sought) = (seconds.clamp(self.start, self.end), true);
    }

    /// Pauses on the next frame (+1) or the one before (−1).
    pub fn step(&mut self, frames: f64) {
        self.pause();
        self.seek(((self.position * STEP_RATE).round() + frames) / STEP_RATE);
    }

    /// To the first of the rising `marks` that is still to come, or else to the end.
    pub(crate) fn skip_forward(&mut self, mut marks: impl Iterator<Item = f64>) {
        self.seek(marks.find(|&mark| mark > self.position).unwrap_or(self.end));
    }

    /// To the last of the rising `marks` that has been passed, or else to the start.
    pub(crate) fn skip_back(&mut self, marks: impl Iterator<Item = f64>) {
        let before = self.position - if self.playing { JUST_PASSED * self.speed() } else { 0.0 };
        self.seek(marks.take_while(|&mark| mark < before).last().unwrap_or(self.start));
    }

    /// Lets a frame pass, with the stick pushed `scrub` to the right, from −1 to 1.
    ///
    /// Returns whether the position got there by playing, so that what happened on the way may be felt.
    pub fn advance(&mut self, elapsed: f64, scrub: f64) -> bool {
        if scrub != 0.0 {
            let full_rate = ((self.end - self.start) / SCRUB_CROSSING).max(LEAST_SCRUB_RATE);
            // Cubed, so that a light push creeps frame by frame even through a long replay.
            self.seek(self.position + scrub * scrub * scrub * full_rate * elapsed);
        }
        if std::mem::take(&mut self.sought) || !self.playing {
            return false;
        }
        if self.position >= self.end && self.looping {
            self.position = self.start;
            return false;
        }
        self.position = (self.position + elapsed * self.speed()).min(self.end);
        self.playing = self.looping || self.position < self.end;
        true
    }
}
