//! The knocks and creaks of the poles round the player's. The street has no contacts or stresses, so both are found
//! from the shapes that are drawn.

use glam::Vec3;

use super::creak::QUIET_SHARE;
use super::params::Stress;
use crate::snapshot::{StreetPole, StreetSnapshot};

/// This many of the street's first poles are heard. They stand within about 22 m of the player's mark.
pub const HEARD_POLES: usize = 16;
/// A bamboo's radius times its Young's modulus, over its strength, m. Curvature times this is the share of the strength.
const SHARE_PER_CURVATURE: f32 = 1.3;
/// Their sounds are this much weaker than the player's pole's, which are cues that he plays by.
const LEVEL: f32 = 0.4;
/// Lanterns knock within this many diameters, since their rims stand out and they are not held apart.
const TOUCHING: f32 = 1.04;

#[derive(Default)]
pub struct Neighbours {
    /// In the last frame: each pole's bending, and the gap after each lantern, m.
    shares: [f32; HEARD_POLES],
    gaps: Vec<f32>,
}

/// Two lanterns have met.
pub struct Knock {
    pub lantern: usize,
    pub position: Vec3,
    /// m/s.
    pub speed: f32,
}

impl Neighbours {
    /// Returns the creaks of the two poles nearest to `head`. `elapsed` is the run's time since the last call, s. If it
    /// is zero, nothing sounds. The rates are per second of that time.
    pub fn listen(
        &mut self,
        street: &StreetSnapshot,
        head: Vec3,
        elapsed: f32,
        mut on_knock: impl FnMut(Knock),
    ) -> [Stress; 2] {
        let poles = &street.poles[..street.poles.len().min(HEARD_POLES)];
        let per_second = if elapsed > 0.0 { elapsed.recip() } else { 0.0 };
        self.gaps.resize(poles.last().map_or(0, |pole| pole.lanterns.end), 0.0);
        let mut nearest = [(f32::INFINITY, Stress::default()); 2];
        for (pole, before) in poles.iter().zip(&mut self.shares) {
            let (position, share) = bending(pole);
            let rate = LEVEL * (share - std::mem::replace(before, share)).abs() * per_second;
            let distance = pole.bearer.feet().distance(head);
            if distance < nearest[1].0 {
                nearest[1] = (distance, Stress { position, share: QUIET_SHARE + LEVEL * share, rate });
                nearest.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
            }

            let touching = TOUCHING * street.sizes[pole.size].lantern_diameter as f32;
            for (lantern, pair) in
                pole.lanterns.clone().zip(street.lanterns[pole.lanterns.clone()].windows(2))
            {
                let gap = pair[0].centre.distance(pair[1].centre) - touching;
                let before = std::mem::replace(&mut self.gaps[lantern], gap);
                if before > 0.0 && gap <= 0.0 && elapsed > 0.0 {
                    on_knock(Knock {
                        lantern,
                        position: pair[0].centre,
                        speed: LEVEL * (before - gap) * per_second,
                    });
                }
            }
        }
        nearest.map(|(_, stress)| stress)
    }
}

/// Where a pole is most bent, and the share of its strength that this takes.
fn bending(pole: &StreetPole) -> (Vec3, f32) {
    let curvatures = pole.spine.array_windows().map(|&[below, at, above]| {
        (at, (below + above - 2.0 * at).length() / below.distance_squared(at).max(1e-3))
    });
    let (position, curvature) = curvatures.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default();
    (position, (SHARE_PER_CURVATURE * curvature).min(1.0))
}
