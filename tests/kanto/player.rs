//! A simulated player under `balance`, which gets no cue and reads only the pole and the street.
//!
//! It has a 0.23 s delay, noisy sight and a noisy stick, and cannot see a lean under 0.5°. Each seed gives a
//! different player, with untuned gains.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use kanto::run::Run;
use kanto::sim::math::random::{Random, Stream};
use kanto::sim::math::{flip_forward, lean_of};
use kanto::sim::{Input, TICK_RATE};

/// The player samples 30 times a second.
const TICKS_PER_LOOK: u64 = 8;
const LOOK: f64 = TICKS_PER_LOOK as f64 / TICK_RATE as f64;
const LOOKS_LATE: usize = 7;
/// Degrees.
const BLIND_UNDER: f64 = 0.5;
const SIGHT_NOISE: f64 = 0.2;
/// The time over which the lean's rate is estimated, s.
const RATE_LAG: f64 = 0.2;
/// Stick gains: per degree of lean, per degree a second, and per m/s of walking.
const USUAL_GAINS: [f64; 3] = [0.25, 0.1, 0.2];
/// Each player's gains differ from the nominal ones by up to this factor, either way.
const SPREAD: f64 = 1.8;

pub struct Player {
    /// The lean in degrees and the bearer's velocity in m/s, both in stick axes, oldest first.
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

    /// Call once a tick.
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
            // To stop walking, the bearer must first overtake the pole, so push in the direction of travel.
            let wanted = lean * self.gains[0] + rate * self.gains[1] + velocity * self.gains[2];
            self.stick = wanted * (1.0 + 0.1 * self.noise.noise()) + self.noise.vector().xy() * 0.02;
        }
        Input::new(self.stick, None)
    }
}
