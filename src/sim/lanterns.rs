//! Each lantern is a spherical pendulum that pulls back on the pole.
//!
//! Its mass m hangs at ℓ d from a hook H, where d is a unit vector. With a its acceleration by gravity,
//! air and damping,
//!
//! ```text
//! ℓ d̈ = (I − d dᵀ)(a − Ḧ) − ℓ |ḋ|² d        tension = m (d·(a − Ḧ) + ℓ |ḋ|²)
//! ```
//!
//! The swing is slow, so d takes an explicit Newmark step (velocity Verlet) and is known before the
//! pole is solved. The tension is then linear in Ḧ, and goes into the pole's equations as the mass
//! m d dᵀ. Nothing is carried over from the last tick.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::math::jet::Jet;
use super::math::outer;
use super::pole::place::Load;
use super::scenario::{Design, LanternDesign, hook_offsets};

/// Where a lantern hangs.
#[derive(Clone, Copy, Debug)]
pub struct Hook {
    pub crossbar: usize,
    /// Along the crossbar from the pole, m.
    pub offset: f64,
}

impl Hook {
    pub fn all(design: &Design) -> Vec<Self> {
        let rows = design.crossbars.iter().enumerate();
        rows.flat_map(|(crossbar, row)| {
            hook_offsets(row.length, row.lanterns).map(move |offset| Self { crossbar, offset })
        })
        .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lantern {
    /// d.
    pub cord: Jet<DVec3>,
    /// The candle's, from 1 to 0.
    pub life: f64,
    /// What it touched in the last tick.
    pub touching: Touching,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touching {
    pub lantern: bool,
    pub pole: bool,
    pub wire: bool,
    pub ground: bool,
}

impl Lantern {
    pub fn plumb() -> Self {
        Self { cord: Jet::constant(DVec3::NEG_Y), life: 1.0, touching: Touching::default() }
    }

    pub fn centre(&self, design: &LanternDesign, hook: Jet<DVec3>) -> Jet<DVec3> {
        hook + self.cord * design.hang_length
    }

    /// Moves the cord to the end of the tick, and guesses its rate there.
    pub fn predict(&mut self, dt: f64) {
        let Jet { value, rate, acceleration } = self.cord;
        self.cord.value = (value + (rate + acceleration * (0.5 * dt)) * dt).normalize();
        self.cord.rate = rate + acceleration * dt;
    }

    /// Hangs it on a crossbar's load. `driven` is its acceleration by gravity and air.
    pub fn pull(
        &self,
        design: &LanternDesign,
        driven: DVec3,
        hook: Jet<DVec3>,
        offset: f64,
        load: &mut Load,
    ) {
        let Jet { value: cord, rate, .. } = self.cord;
        let tension = cord.dot(driven - hook.acceleration) + design.hang_length * rate.length_squared();
        // The damper lies between the lantern and its hook, so it can only take energy out.
        let damper = rate * (design.damping * design.hang_length);
        load.push(offset, (cord * tension + damper) * design.mass);
        load.resist(offset, outer(cord, cord * design.mass));
    }

    /// Ends the tick, once the hook's acceleration is known.
    pub fn correct(&mut self, design: &LanternDesign, driven: DVec3, hook: Jet<DVec3>, dt: f64) {
        let Jet { value: cord, rate, acceleration: old } = self.cord;
        let sideways = (driven - hook.acceleration) / design.hang_length - rate * design.damping;
        let acceleration = sideways.reject_from_normalized(cord) - cord * rate.length_squared();
        self.cord.rate = (rate + (acceleration - old) * (0.5 * dt)).reject_from_normalized(cord);
        self.cord.acceleration = acceleration;
    }
}
