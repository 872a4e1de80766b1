//! How a pole in the street differs from the player's: where it stands, and what its crew does to it.

use glam::{DMat3, DVec2, DVec3};

use super::math::jet::Jet;
use super::math::{at_height, isotropic};
use super::pole::newmark::Newmark;
use super::pole::place::{Load, Place};

/// The natural frequency of a whole kantō on the fork, rad/s, and its damping ratio.
const FORK_FREQUENCY: f64 = 9.0;
const FORK_DAMPING_RATIO: f64 = 1.0;
/// The most that a crew can push, for each kg of the kantō, N.
const STRONGEST_PUSH: f64 = 30.0;

/// Where a pole's own frame stands in the street. The default is the street's own frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// Its origin, (x, z).
    pub mark: DVec2,
    /// A turn about the vertical.
    pub street_from_own: DMat3,
}

impl Spot {
    pub(crate) fn point_in_street(&self, point: DVec3) -> DVec3 {
        at_height(self.mark, 0.0) + self.street_from_own * point
    }

    /// The street's axes, in the pole's frame.
    pub(crate) fn own_from_street(&self) -> DMat3 {
        self.street_from_own.transpose()
    }
}

/// The default is the player's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub spot: Spot,
    /// The time in the street when the state's own was zero, s.
    pub began: f64,
    /// Shifts the ticks in which occasional work is done, so that a street does not do it all at once.
    pub stagger: u64,
    pub intervention: Option<Intervention>,
}

/// Replaces the bearer's balancing, while he only hangs on to the pole or the crew raises it. Nothing ends the run then.
#[derive(Clone, Copy, Debug)]
pub struct Intervention {
    /// What he does with the support instead, m/s².
    pub acceleration: DVec2,
    pub push: Option<Push>,
}

/// The fork that raises a pole, under the lowest crossbar. It is the only outside force that a pole ever feels.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    /// Where they are trying to have that point of the pole.
    pub goal: Jet<DVec3>,
}

impl Push {
    /// On a kantō of `mass`. A fork slides along the pole, so it pushes only across it.
    pub fn load(&self, place: &Place, mass: f64, newmark: &Newmark) -> Load {
        let stiffness = mass * FORK_FREQUENCY * FORK_FREQUENCY;
        let damping = mass * 2.0 * FORK_DAMPING_RATIO * FORK_FREQUENCY;
        let gap = self.goal - place.point;
        let wanted = (gap.value * stiffness + gap.rate * damping).reject_from_normalized(place.tangent.value);
        let share = (STRONGEST_PUSH * mass / wanted.length()).min(1.0);
        Load::at(0.0, wanted * share, isotropic(newmark.apparent_mass(stiffness, damping) * share))
    }
}
