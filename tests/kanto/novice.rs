//! A simulated beginner, which follows the cue or, without one, what the lessons teach. It has delay and noise.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use kanto::game::lesson::Goal;
use kanto::sim::math::flip_forward;
use kanto::sim::math::random::{Random, Stream};
use kanto::sim::{Control, Scenario};
use kanto::snapshot::Snapshot;

/// The novice samples 30 times a second, and acts on the sample from 0.23 s ago.
pub const TICKS_PER_LOOK: u64 = 8;
const LOOKS_LATE: usize = 7;
/// The noise in the perceived lean, and the smallest lean that is seen, in degrees.
const SIGHT: (f64, f64) = (0.2, 0.5);
/// The time over which the lean's rate is estimated, s.
const RATE_LAG: f64 = 0.2;

pub struct Novice {
    seen: VecDeque<DVec2>,
    thumb: Random,
    stick: DVec2,
    ticks: u64,
    /// Degrees.
    smoothed_lean: DVec2,
}

impl Novice {
    pub fn new(seed: u64) -> Self {
        let thumb = Random::new(seed + 1000, Stream::Senses);
        Self {
            seen: [DVec2::ZERO; LOOKS_LATE].into(),
            thumb,
            stick: DVec2::ZERO,
            ticks: 0,
            smoothed_lean: DVec2::ZERO,
        }
    }

    /// Call once a tick.
    pub fn stick(&mut self, cue: Option<DVec2>) -> DVec2 {
        if self.ticks.is_multiple_of(TICKS_PER_LOOK) {
            self.look(cue);
        }
        self.ticks += 1;
        self.stick
    }

    /// Call 30 times a second, with what is on the screen. Without a cue the novice reads the lean, the drift
    /// and the gohei.
    pub fn read(&mut self, shown: &Snapshot, scenario: &Scenario, goal: Option<Goal>) -> DVec2 {
        let Some(bearer) = &shown.bearer else { return DVec2::ZERO };
        let lean = shown.lean.map(f64::to_degrees) + self.thumb.vector().xy() * SIGHT.0;
        let lean = if lean.length() < SIGHT.1 { DVec2::ZERO } else { lean };
        let tipping = (lean - self.smoothed_lean) / RATE_LAG;
        self.smoothed_lean += tipping / 30.0;
        let (place, drift) = (flip_forward(bearer.stance).clamp_length_max(2.5), flip_forward(bearer.drift));
        let gohei = flip_forward(shown.wind.xz()) * shown.wind.length();
        let own = match goal {
            Some(Goal::Walk(side)) => side.direction() * 0.6,
            _ if scenario.control == Control::Guided => -0.12 * place - 0.5 * drift - 0.1 * gohei,
            // To stop or turn back, the bearer must first overtake the pole, so push in the direction of
            // travel.
            _ => {
                0.22 * lean
                    + (0.2 - 0.1 * scenario.support.assist) * tipping
                    + 0.35 * drift
                    + 0.05 * place
                    + 0.18 * gohei
            }
        };
        self.look(bearer.cue.or(Some(own)))
    }

    /// Follows the cue alone. Call 30 times a second.
    pub fn look(&mut self, cue: Option<DVec2>) -> DVec2 {
        self.seen.push_back((cue.unwrap_or_default() / 0.05).round() * 0.05);
        let seen = self.seen.pop_front().unwrap();
        self.stick = seen * (1.0 + 0.1 * self.thumb.noise()) + self.thumb.vector().xy() * 0.02;
        self.stick
    }
}
