//! How near the bearer is to each way of losing the pole. The HUD, rumble, haptics and audio all use these
//! values.

use super::Snapshot;

/// The sideways force as a fraction of the force at which the butt slides. Each of these pairs gives the value
/// at which the warning begins and the value at which it is full.
const SLIP: [f64; 2] = [0.55, 0.95];
/// How far outside the feet the centre of pressure would have to be, divided by the height of the centre of
/// mass. This is roughly the acceleration that the feet cannot supply, in g.
const FOOTING: [f64; 2] = [0.04, 0.14];
/// The stress over the strength, at the weakest place.
const BREAKING: [f64; 2] = [0.7, 0.95];
/// The stamina that is left.
const FATIGUE: [f64; 2] = [0.45, 0.1];

/// Each is 0 while all is well, and 1 at the limit. All are 0 unless a bearer is balancing the pole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Warnings {
    /// The butt is about to slide off its seat.
    pub slip: f64,
    /// The feet cannot supply the force that the bearer needs.
    pub footing: f64,
    /// A joint or the bamboo is about to break.
    pub breaking: f64,
    /// The muscles in use are nearly spent.
    pub fatigue: f64,
}

impl Snapshot {
    pub fn warnings(&self) -> Warnings {
        let Some(bearer) = self.bearer.as_ref().filter(|bearer| bearer.holding && !self.is_being_raised())
        else {
            return Warnings::default();
        };
        // Under physics 1, which had no slip limit, the margin limited nothing and was negative in any step.
        let overstep = bearer.slip_limit.map_or(0.0, |_| -bearer.footing.margin);
        Warnings {
            slip: ramp(self.slip_share(), SLIP),
            footing: ramp(overstep / bearer.footing.centre_of_mass.y, FOOTING),
            breaking: ramp(self.stress_share(), BREAKING),
            fatigue: ramp(bearer.stamina, FATIGUE),
        }
    }
}

/// NaN, as from a damaged replay, gives no warning.
fn ramp(value: f64, [from, to]: [f64; 2]) -> f64 {
    let share = (value - from) / (to - from);
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}
