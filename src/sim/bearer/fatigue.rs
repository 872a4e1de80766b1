//! Fatigue. Each technique works its own muscles, so each has its own stamina, from 1 (fresh) to 0 (spent).
//!
//! Stamina lasts for the static endurance time of Rohmert (1960) at the share f of the muscles' capacity that the
//! load takes: T = −1.5 + 2.1/f − 0.6/f² + 0.1/f³ minutes. Muscles at rest recover exponentially.

use std::f64::consts::TAU;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::limits::Limits;
use crate::sim::math::jet::Jet;
use crate::sim::math::smoothstep;
use crate::sim::technique::{Blend, Technique};

/// Below this share of their capacity, muscles do not tire.
const ENDLESS_SHARE: f64 = 0.15;
/// The time constant of recovery, s. An estimate.
const RECOVERY_TIME: f64 = 90.0;
/// Tiredness begins to show at this stamina.
const TIRING: f64 = 0.6;
/// An adult's tremor when he is spent: the amplitude along x, y and z in m, and each one's frequency in Hz.
/// Physiological tremor slows from about 10 Hz under a heavy load. The amplitudes are estimates.
const TREMOR: [(f64, f64); 3] = [(0.003, 5.3), (0.0015, 7.9), (0.003, 6.4)];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamina([f64; 5]);

/// The stamina used in a second at a share of the muscles' capacity.
fn drain(share: f64) -> f64 {
    if share <= ENDLESS_SHARE {
        return 0.0;
    }
    let inverse = share.min(1.0).recip();
    1.0 / (60.0 * (-1.5 + inverse * (2.1 + inverse * (-0.6 + inverse * 0.1))))
}

impl Stamina {
    pub(crate) const FRESH: Self = Self([1.0; 5]);

    /// Fresh, except for the muscles of one technique.
    pub fn with(technique: Technique, stamina: f64) -> Self {
        Self(Technique::ALL.map(|other| if other == technique { stamina } else { 1.0 }))
    }

    /// Carries a load, in N, for `dt` seconds.
    pub fn work(&mut self, blend: Blend, load: f64, scale: f64, dt: f64) {
        for (stamina, technique) in self.0.iter_mut().zip(Technique::ALL) {
            let capacity = Limits::of(technique).capacity * scale * scale * scale;
            let (used, regained) = (drain(load / capacity), (1.0 - *stamina) / RECOVERY_TIME);
            let working = blend.weight(technique);
            *stamina = (*stamina + (regained * (1.0 - working) - used * working) * dt).clamp(0.0, 1.0);
        }
    }

    /// Carries nothing for `dt` seconds.
    pub(crate) fn rest(&mut self, dt: f64) {
        self.0.iter_mut().for_each(|stamina| *stamina += (1.0 - *stamina) * (dt / RECOVERY_TIME));
    }

    /// That of the most tired muscles.
    pub(crate) fn least(&self) -> f64 {
        self.0.into_iter().fold(1.0, f64::min)
    }

    /// That of the muscles in use.
    pub fn left(&self, blend: Blend) -> f64 {
        // Summed as what is missing, so that a fresh bearer's is exactly 1.
        (1.0 - blend.mix(|technique| 1.0 - self.0[technique as usize])).max(0.0)
    }

    /// How far tiredness shows in his movement, from 0 to 1.
    pub(crate) fn tiredness(&self, blend: Blend) -> f64 {
        let spent = (1.0 - self.left(blend) / TIRING).max(0.0);
        smoothstep(spent)
    }

    /// Whether the muscles that carry most of the load can do so no longer.
    pub(crate) fn is_spent(&self, blend: Blend) -> bool {
        Technique::ALL
            .into_iter()
            .any(|technique| blend.weight(technique) > 0.5 && self.0[technique as usize] == 0.0)
    }
}

/// How far a tired bearer's seat is from where he means it to be: its sag and its tremor, m.
pub(crate) fn unsteadiness(tiredness: f64, limits: &Limits, scale: f64, time: f64) -> Jet<DVec3> {
    if tiredness == 0.0 {
        return Jet::default();
    }
    let [x, y, z] = TREMOR.map(|(amplitude, frequency)| {
        let phase = Jet { value: TAU * frequency * time, rate: TAU * frequency, acceleration: 0.0 };
        phase.sin_cos().0 * (amplitude * scale)
    });
    Jet::<DVec3>::from_parts(x, y - Jet::constant(limits.sag), z) * tiredness
}
