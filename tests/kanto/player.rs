//! A model of a player under `balance`, who is given no cue and reads only the pole and the street.
//!
//! He is 0.23 s late, his eye and his thumb are noisy, and he cannot see a lean of under 0.5°. Each seed is another
//! person, whose habits are tuned to nothing.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use kanto::run::Run;
use kanto::sim::math::random::{Random, Stream};
use kanto::sim::math::{flip_forward, lean_of};
use kanto::sim::{Input, TICK_RATE};

/// He looks 30 times a second.
const TICKS_PER_LOOK: u64 = 8;
const LOOK: f64 = TICKS_PER_LOOK as f64 / TICK_RATE as f64;
const LOOKS_LATE: usize = 7;
/// Degrees.
const BLIND_UNDER: f64 = 0.5;
const SIGHT_NOISE: f64 = 0.2;
/// He judges the lean's rate over about this long, s.
const RATE_LAG: f64 = 0.2;
/// The stick for each degree of lean, each degree a second, and each m/s of his own walking.
const USUAL_GAINS: [f64; 3] = [0.25, 0.1, 0.2];
/// Each of a person's gains is the usual one, times or divided by up to this.
const SPREAD: f64 = 1.8;

pub struct Player {
    /// The lean in degrees and his own velocity in m/s, both in stick axes. The oldest is first.
    seen: VecDeque<(DVec2, DVec2)>,
    smoothed_lean: DVec2,
    noise: Random,
    stick: DVec2,
    gains: [f64; 3],
}

impl Player {
    pub fn new(seed: u64) -> Self {
        let mut noise = Random::new(seed + 1000, Stream::Senses);
        let gains = USUAL_GAINS.map(|gain| gain * libm::pow(SPREAD, 2.0 * noise.unit() - 1.0));
        let seen = [(DVec2::ZERO, DVec2::ZERO); LOOKS_LATE].into();
        Self { seen, smoothed_lean: DVec2::ZERO, noise, stick: DVec2::ZERO, gains }
    }

    /// Call it once a tick.
    pub fn input(&mut self, run: &Run) -> Input {
        let state = run.state();
        if state.tick.is_multiple_of(TICKS_PER_LOOK) {
            let lean =
                lean_of(state.readings.centre_of_mass.value - state.support().value).map(f64::to_degrees);
            let lean = lean + self.noise.vector().xy() * SIGHT_NOISE;
            let lean = if lean.length() < BLIND_UNDER { DVec2::ZERO } else { lean };
            self.seen.push_back((lean, flip_forward(state.bearer.as_ref().unwrap().motion.stance.rate)));

            let (lean, velocity) = self.seen.pop_front().unwrap();
            let rate = (lean - self.smoothed_lean) / RATE_LAG;
            self.smoothed_lean += rate * LOOK;
            // To stop walking he must first get past the pole, so he pushes the way that he is going.
            let wanted = lean * self.gains[0] + rate * self.gains[1] + velocity * self.gains[2];
            self.stick = wanted * (1.0 + 0.1 * self.noise.noise()) + self.noise.vector().xy() * 0.02;
        }
        Input::new(self.stick, None)
    }
}
