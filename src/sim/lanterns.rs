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
//!
//! Lanterns are stepped in columns: one from each of four crossbars. A lantern is then in the same lane
//! as its crossbar, so nothing has to cross between lanes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::math::jet::Jet;
use super::math::lanes::{LANES, Lanes, Symmetric, Vectors};
use super::pole::place::Loads;
use super::scenario::{Design, LanternDesign, hook_offsets};

/// Where a lantern hangs.
#[derive(Clone, Copy, Debug)]
pub struct Hook {
    pub crossbar: usize,
    /// Along the crossbar from the pole, m.
    pub offset: f64,
    pub column: usize,
}

impl Hook {
    pub fn lane(&self) -> usize {
        self.crossbar % LANES
    }
}

/// Where a column of lanterns hangs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hooks {
    /// Which four crossbars.
    pub crossbars: usize,
    pub offset: Lanes,
    /// 1, or 0 where a crossbar has no more lanterns.
    pub present: Lanes,
    /// Each one's number in the whole kantō.
    pub indices: [Option<usize>; LANES],
}

impl Hooks {
    /// The lanes and the numbers of the lanterns where `chosen` is positive.
    pub(crate) fn among(&self, chosen: Lanes) -> impl Iterator<Item = (usize, usize)> {
        (0..LANES)
            .filter(move |&lane| chosen.0[lane] > 0.0)
            .filter_map(|lane| Some((lane, self.indices[lane]?)))
    }
}

/// Every hook, crossbar by crossbar, and the same in columns.
pub(crate) fn hooks(design: &Design) -> (Vec<Hook>, Vec<Hooks>) {
    let (mut hooks, mut columns) = (Vec::new(), Vec::new());
    for (crossbars, rows) in design.crossbars.chunks(LANES).enumerate() {
        let (first, longest) = (columns.len(), rows.iter().map(|row| row.lanterns).max().unwrap_or(0));
        columns.resize(first + longest, Hooks { crossbars, ..Hooks::default() });
        for (lane, row) in rows.iter().enumerate() {
            for (column, offset) in (first..).zip(hook_offsets(row.length, row.lanterns)) {
                let own = &mut columns[column];
                (own.offset.0[lane], own.present.0[lane], own.indices[lane]) =
                    (offset, 1.0, Some(hooks.len()));
                hooks.push(Hook { crossbar: LANES * crossbars + lane, offset, column });
            }
        }
    }
    (hooks, columns)
}

/// A column of lanterns. A lane with none hangs plumb and is dark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lanterns {
    /// The unit vector d, from the hook to the lantern.
    pub cord: Jet<Vectors>,
    /// The candle's, from 1 to 0.
    pub life: Lanes,
}

impl Lanterns {
    pub(crate) fn plumb(hooks: &Hooks) -> Self {
        Self { cord: Jet::constant(Vectors::splat(DVec3::NEG_Y)), life: hooks.present }
    }

    #[inline(always)]
    pub(crate) fn centre(&self, design: &LanternDesign, hook: Jet<Vectors>) -> Jet<Vectors> {
        hook + self.cord * design.hang_length
    }

    /// The predictor: the cords at the end of the tick, and an estimate of their rates there.
    #[inline(always)]
    pub(crate) fn predict(&self, dt: f64) -> (Vectors, Vectors) {
        let Jet { value, rate, acceleration } = self.cord;
        let gain = acceleration * (0.5 * dt);
        let moved = value + (rate + gain) * dt;
        (moved * moved.length_squared().sqrt().recip(), rate + gain + gain)
    }

    /// Puts the `loose` lanes' balls, which have moved freely, back on their cords. Gives the impulses
    /// that the cords took.
    #[inline(always)]
    pub(crate) fn tether(
        &mut self,
        design: &LanternDesign,
        hook: Jet<Vectors>,
        loose: Lanes,
        free: &mut Centres,
    ) -> Vectors {
        let (reach, relative) = (free.position - hook.value, free.velocity - hook.rate);
        let distance = reach.length_squared().sqrt();
        let cord = (reach * distance.recip()).when(loose * distance, self.cord.value);
        let taken = cord * (relative.dot(cord) * loose);
        self.cord.value = cord;
        self.cord.rate = ((relative - taken) * design.hang_length.recip()).when(loose, self.cord.rate);
        *free = Centres { position: hook.value + cord * design.hang_length, velocity: free.velocity - taken };
        taken * design.mass
    }
}

/// A column of lanterns in the middle of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swing {
    /// As predicted, without its acceleration; and later as corrected.
    pub cord: Jet<Vectors>,
    /// As predicted.
    pub rate_squared: Lanes,
    /// Their acceleration by gravity and air.
    pub driven: Vectors,
}

impl Swing {
    /// Adds the cords' tension to their crossbars' loads, given the hooks' acceleration.
    #[inline(always)]
    pub fn pull(&self, design: &LanternDesign, hooks: &Hooks, hook: Vectors, loads: &mut Loads) {
        let (Self { cord: Jet { value: cord, rate, .. }, rate_squared, driven }, mass) =
            (*self, hooks.present * design.mass);
        let tension = cord.dot(driven - hook) + rate_squared * design.hang_length;
        // The damper lies between the lantern and its hook, so it can only take energy out.
        let force = cord * (tension * mass) + rate * (mass * (design.damping * design.hang_length));
        loads.force += force;
        loads.leverage += force * hooks.offset;
    }

    /// Adds the lanterns' mass along their cords, m d dᵀ, to their crossbars' loads.
    #[inline(always)]
    pub(crate) fn weigh(&self, design: &LanternDesign, hooks: &Hooks, loads: &mut Loads) {
        let (along_cord, mass) = (Symmetric::outer(self.cord.value), hooks.present * design.mass);
        loads.mass[0].add_scaled(along_cord, mass);
        loads.mass[1].add_scaled(along_cord, mass * hooks.offset);
        loads.mass[2].add_scaled(along_cord, mass * hooks.offset * hooks.offset);
    }

    /// The corrector: finds the cords' acceleration and rate, once the hooks' acceleration is known.
    #[inline(always)]
    pub(crate) fn correct(
        &mut self,
        design: &LanternDesign,
        hooks: &Hooks,
        before: &Lanterns,
        hook: Vectors,
        dt: f64,
    ) {
        let Jet { value: cord, rate, .. } = self.cord;
        let sideways =
            (self.driven - hook) * (hooks.present * design.hang_length.recip()) - rate * design.damping;
        self.cord.acceleration = sideways - cord * (sideways.dot(cord) + self.rate_squared);
        self.cord.rate =
            (rate + (self.cord.acceleration - before.cord.acceleration) * (0.5 * dt)).across(cord);
    }
}

/// The centres of a column of lanterns, at the end of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Centres {
    pub position: Vectors,
    pub velocity: Vectors,
}
