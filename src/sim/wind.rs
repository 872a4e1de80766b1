//! The wind: a mean, a power law in height, and gusts with von Kármán's spectrum.
//!
//! The gusts are a sum of sine waves with seeded phases, frozen into the air and carried along by the
//! mean wind. So a place downwind meets the same gust later, which is how it travels along a street.
//!
//! Each lantern is also buffeted from side to side by the wakes of its own body and its neighbours. That
//! is what makes equal pendulums in one wind swing apart and knock together.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::math::at_height;
use super::math::lanes::{LANES, Lanes, Vectors, keep_loop_scalar, with_simd};
use super::math::random::{Random, Stream};
use super::scenario::{Air, ScriptAction, ScriptEntry};

/// The size of the eddies that carry most of the energy, m. An estimate for a wide street.
pub const EDDY_LENGTH: f64 = 20.0;
/// Gusts across the wind are weaker and smaller than those along it, by these shares.
const CROSS_STRENGTH: f64 = 0.75;
const CROSS_LENGTH: f64 = 0.5;
const WAVES: usize = 40;
/// The band of f L / U that the waves fill. It holds 96 % of the variance, and is scaled up to all.
const BAND: [f64; 2] = [0.003, 30.0];
/// The waves are summed this often, per second, and joined by straight lines.
const KNOT_RATE: f64 = 20.0;
/// The fastest wave that such lines follow well, Hz.
const FASTEST: f64 = 2.5;
/// A rising wind rises for this long, s.
const RISING_TIME: f64 = 600.0;
/// A scripted change of the mean takes this long, s.
const CHANGING_TIME: f64 = 2.0;
const REFERENCE_HEIGHT: f64 = 10.0;
/// The profile is held constant below this, m.
const LOWEST_HEIGHT: f64 = 0.1;
/// It is tabulated at this many heights in a metre, and this many in all, and is constant above them.
const STEPS_PER_METRE: f64 = 4.0;
const STEPS: usize = 1024;
/// Buffeting takes a new random value each time the wind passes this many lantern diameters. Its
/// spectrum then reaches the vortex-shedding frequency, 0.2 U / D. Its strength is the gustiness.
const DIAMETERS_PER_BUFFET: f64 = 2.0;
/// All columns of lanterns read one loop of such values, each this far ahead of the last.
const BUFFETS: usize = 512;
const BUFFET_STRIDE: usize = 197;

/// The wind of one run at the reference height.
#[derive(Clone, Debug)]
pub struct Wind {
    /// The mean at time zero, m/s, and its rise, m/s².
    speed: f64,
    rise: f64,
    /// Each scripted change: when it starts, s, and what it adds to the mean, m/s.
    changes: Vec<(f64, f64)>,
    /// Horizontal (x, z).
    toward: DVec2,
    along: Vec<Waves>,
    across: Vec<Waves>,
    buffets: Arc<[Lanes]>,
    pub profile: Profile,
}

#[derive(Clone, Copy, Debug)]
struct Waves {
    /// As a share of the mean.
    amplitude: Lanes,
    /// Turns in a metre, and at zero.
    wavenumber: Lanes,
    phase: Lanes,
}

/// The two knots round the present, kept to spare the sines.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindState {
    knot: u64,
    values: [DVec2; 2],
}

impl Wind {
    pub fn new(air: &Air, script: &[ScriptEntry], seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Gusts);
        let rise = air.wind_rise / 60.0;
        let (mut changes, mut added) = (Vec::new(), 0.0);
        let mut usual_speed = air.wind_speed + rise * RISING_TIME / 2.0;
        for entry in script {
            if let ScriptAction::WindSpeed(speed) = entry.action {
                let change =
                    speed - (air.wind_speed + rise * (entry.at + CHANGING_TIME).min(RISING_TIME) + added);
                changes.push((entry.at, change));
                (added, usual_speed) = (added + change, usual_speed.max(speed));
            }
        }
        let gustiness = if usual_speed > 0.0 { air.gustiness } else { 0.0 };
        let (sin, cos) = libm::sincos(air.wind_toward.to_radians());
        Self {
            speed: air.wind_speed,
            rise,
            changes,
            toward: DVec2::new(sin, -cos),
            along: waves(gustiness, EDDY_LENGTH, usual_speed, &mut random),
            across: waves(CROSS_STRENGTH * gustiness, CROSS_LENGTH * EDDY_LENGTH, usual_speed, &mut random),
            // Straight lines between random values have two thirds of their variance.
            buffets: (0..BUFFETS)
                .map(|_| Lanes([(); 4].map(|()| random.noise())) * (air.gustiness * 1.5f64.sqrt()))
                .collect(),
            profile: Profile::new(air.shear),
        }
    }

    pub(crate) fn buffeting(&self, time: f64, mark: DVec2, diameter: f64) -> Buffeting<'_> {
        let passed = (self.mean(time).1 + mark.length_squared()) / (DIAMETERS_PER_BUFFET * diameter);
        let knot = passed as usize;
        Buffeting { buffets: &self.buffets, first: knot % BUFFETS, between: (passed - knot as f64).min(1.0) }
    }

    /// The mean speed at a time, and how far it has carried the air by then.
    fn mean(&self, time: f64) -> (f64, f64) {
        let rising = time.min(RISING_TIME);
        let speed = self.speed + self.rise * rising;
        let carried = speed * time - 0.5 * self.rise * rising * rising;
        self.changes.iter().take_while(|&&(at, _)| at < time).fold(
            (speed, carried),
            |(speed, carried), &(at, change)| {
                let ramping = (time - at).min(CHANGING_TIME);
                let added = change * ramping / CHANGING_TIME;
                (speed + added, carried + added * (time - at - ramping / 2.0))
            },
        )
    }

    /// At a mark in the street. Both are horizontal (x, z).
    pub fn at(&self, time: f64, mark: DVec2) -> DVec2 {
        let (speed, carried) = self.mean(time);
        let passed = carried - mark.dot(self.toward);
        let gust = with_simd(
            #[inline(always)]
            || DVec2::new(height(&self.along, passed), height(&self.across, passed)),
        );
        self.toward.rotate(DVec2::X + gust) * speed
    }
}

/// Of all the waves together, this many metres along them.
#[inline(always)]
fn height(waves: &[Waves], passed: f64) -> f64 {
    let mut sum = Lanes::default();
    for waves in waves {
        keep_loop_scalar();
        sum += waves.amplitude * (waves.wavenumber * passed + waves.phase).sin_of_turns();
    }
    std::hint::black_box(sum).sum()
}

/// One wave in each of equal steps of log frequency. `deviation` is a share of the mean `speed`.
fn waves(deviation: f64, eddy: f64, speed: f64, random: &mut Random) -> Vec<Waves> {
    if deviation == 0.0 {
        return Vec::new();
    }
    let span = BAND[1].min(FASTEST * eddy / speed) / BAND[0];
    let wave = |k: usize| {
        let n = BAND[0] * libm::pow(span, (k as f64 + random.unit()) / WAVES as f64);
        (4.0 * n / libm::pow(1.0 + 70.8 * n * n, 5.0 / 6.0), n / eddy, random.unit())
    };
    let waves: Vec<(f64, f64, f64)> = (0..WAVES).map(wave).collect();
    let variance: f64 = waves.iter().map(|wave| wave.0 / 2.0).sum();
    let pack = |waves: &[(f64, f64, f64)]| Waves {
        amplitude: Lanes::from_fn(|lane| deviation * (waves[lane].0 / variance).sqrt()),
        wavenumber: Lanes::from_fn(|lane| waves[lane].1),
        phase: Lanes::from_fn(|lane| waves[lane].2),
    };
    waves.chunks_exact(LANES).map(pack).collect()
}

impl WindState {
    /// Before any knot.
    pub(crate) const UNKNOWN: Self = Self { knot: u64::MAX, values: [DVec2::ZERO; 2] };

    /// The wind at a time, m/s.
    pub fn advance(&mut self, wind: &Wind, time: f64, mark: DVec2) -> DVec3 {
        let knot = (time * KNOT_RATE) as u64;
        if knot != self.knot {
            let at = |knot: u64| wind.at(knot as f64 / KNOT_RATE, mark);
            let first = if knot.checked_sub(1) == Some(self.knot) { self.values[1] } else { at(knot) };
            *self = Self { knot, values: [first, at(knot + 1)] };
        }
        at_height(self.values[0].lerp(self.values[1], time * KNOT_RATE - self.knot as f64), 0.0)
    }
}

/// The buffeting at one instant.
pub struct Buffeting<'a> {
    buffets: &'a [Lanes],
    first: usize,
    between: f64,
}

impl Buffeting<'_> {
    /// For a column of lanterns, the wind across each as a share of the wind along it.
    #[inline(always)]
    pub fn of(&self, column: usize) -> Lanes {
        let knot = self.first + BUFFET_STRIDE * column;
        let (before, after) = (self.buffets[knot % BUFFETS], self.buffets[(knot + 1) % BUFFETS]);
        before + (after - before) * self.between
    }
}

/// The power law in height, as a table: a tick would otherwise spend a quarter of its time on powers.
#[derive(Clone, Debug)]
pub struct Profile(Arc<[f64; STEPS + 1]>);

impl Profile {
    pub fn new(shear: f64) -> Self {
        let height = |step: usize| (step as f64 / STEPS_PER_METRE).max(LOWEST_HEIGHT);
        Self(Arc::new(std::array::from_fn(|step| libm::pow(height(step) / REFERENCE_HEIGHT, shear))))
    }

    /// The wind at a height, as a share of that at the reference height.
    #[inline(always)]
    fn at(&self, height: f64) -> f64 {
        let place = (height * STEPS_PER_METRE).clamp(0.0, (STEPS - 1) as f64);
        let step = place as u32 as usize % STEPS;
        self.0[step] + (self.0[step + 1] - self.0[step]) * (place - step as f64)
    }

    #[inline(always)]
    pub(crate) fn at_each(&self, Lanes([a, b, c, d]): Lanes) -> Lanes {
        Lanes([self.at(a), self.at(b), self.at(c), self.at(d)])
    }
}

/// The air at one instant.
#[derive(Clone, Copy, Debug)]
pub struct Flow<'a> {
    /// At the reference height, m/s.
    pub wind: DVec3,
    pub density: f64,
    pub profile: &'a Profile,
}

impl Flow<'_> {
    pub fn at(&self, height: f64) -> DVec3 {
        self.wind * self.profile.at(height)
    }

    /// ½ ρ C_D A |v| v, for air passing at `relative`, N.
    pub(crate) fn drag(&self, drag_area: f64, relative: DVec3) -> DVec3 {
        relative * (0.5 * self.density * drag_area * relative.length())
    }

    #[inline(always)]
    pub(crate) fn drag_on_each(&self, drag_area: Lanes, relative: Vectors) -> Vectors {
        relative * (drag_area * (0.5 * self.density) * relative.length_squared().sqrt())
    }
}
