//! Footsteps.
//!
//! Each foot has a home beside the stance. When one is left too far from where its home is about to
//! be, it swings there, one foot at a time. The faster the stance moves the quicker the swing, so the
//! stride stays short: a man under a load shuffles, and that works in any direction without turning.

use std::f64::consts::PI;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::anatomy::outward;
use super::posture::mix;
use super::{Carry, LEFT, RIGHT};
use crate::sim::math::smoothstep;

/// An unhurried step, s.
const SLOWEST_SWING: f64 = 0.32;
/// The furthest that the stance moves during one swing, in an adult's metres, like the lengths below.
const LONGEST_STRIDE: f64 = 0.26;
/// A foot this close to its aim stays where it is.
const SLACK: f64 = 0.075;
/// The least sideways gap between the ankles: the feet never cross.
const NARROWEST: f64 = 0.12;
const LIFT: f64 = 0.055;
/// Seconds of sideways travel added to the leading foot's lag, so that it is the first to step.
const LEAD_PREFERENCE: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Foot {
    /// The ground under the ankle, (x, z).
    pub place: DVec2,
    /// From −z toward the left, rad.
    pub heading: f64,
}

/// Where a foot is. With a [`Carry`], two of these give a whole skeleton.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footprint {
    /// The ground under the ankle, (x, z).
    pub place: DVec2,
    /// From −z toward the left, rad.
    pub heading: f64,
    /// The sole's height in an adult's metres, or `None` while the foot is planted.
    pub lift: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Swing {
    side: usize,
    from: Foot,
    /// From 0 at lift-off to 1 at landing.
    progress: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gait {
    pub feet: [Foot; 2],
    /// How far both feet's homes are moved, to stay round the centre of pressure, m.
    pub brace: DVec2,
    swing: Option<Swing>,
}

impl Gait {
    pub fn standing(carry: &Carry) -> Self {
        Self { feet: [LEFT, RIGHT].map(|side| home(carry, side)), brace: DVec2::ZERO, swing: None }
    }

    pub(crate) fn is_possible(&self) -> bool {
        self.swing.is_none_or(|swing| swing.side <= RIGHT)
    }

    pub(crate) fn unwind(&mut self, whole_turns: f64) {
        for foot in self.feet.iter_mut().chain(self.swing.as_mut().map(|swing| &mut swing.from)) {
            foot.heading -= whole_turns;
        }
    }

    pub fn advance(&mut self, carry: &Carry, dt: f64) {
        let duration = swing_duration(carry);
        let Some(mut swing) = self.swing.or_else(|| self.next_swing(carry, duration)) else { return };
        swing.progress = (swing.progress + dt / duration).min(1.0);

        let time_to_landing = (1.0 - swing.progress) * duration;
        let to = self.aim(carry, swing.side, time_to_landing + duration / 2.0);
        let eased = smoothstep(swing.progress);
        self.feet[swing.side] = Foot {
            place: swing.from.place.lerp(to.place, eased),
            heading: swing.from.heading + (to.heading - swing.from.heading) * eased,
        };
        self.swing = (swing.progress < 1.0).then_some(swing);
    }

    pub(crate) fn footprints(&self) -> [Footprint; 2] {
        [LEFT, RIGHT].map(|side| {
            let Foot { place, heading } = self.feet[side];
            let swing = self.swing.filter(|swing| swing.side == side);
            Footprint { place, heading, lift: swing.map(|swing| LIFT * libm::sin(PI * swing.progress)) }
        })
    }

    /// Lifts the foot that lags most, if it lags enough.
    fn next_swing(&self, carry: &Carry, duration: f64) -> Option<Swing> {
        let lag = [LEFT, RIGHT].map(|side| {
            let distance = self.aim(carry, side, duration / 2.0).place.distance(self.feet[side].place);
            distance + LEAD_PREFERENCE * outward(side) * carry.stance_velocity.dot(carry.turned(DVec2::X))
        });
        let side = if lag[LEFT] > lag[RIGHT] { LEFT } else { RIGHT };
        (lag[side] > SLACK * carry.scale).then_some(Swing { side, from: self.feet[side], progress: 0.0 })
    }

    /// Where a foot's home will be in `ahead` seconds, kept on its own side of the other foot.
    fn aim(&self, carry: &Carry, side: usize, ahead: f64) -> Foot {
        let mut foot = home(carry, side);
        foot.place += self.brace + carry.stance_velocity * ahead;
        let outward = carry.turned(DVec2::X) * outward(side);
        let gap = (foot.place - self.feet[1 - side].place).dot(outward);
        foot.place += outward * (NARROWEST * carry.scale - gap).max(0.0);
        foot
    }
}

fn home(carry: &Carry, side: usize) -> Foot {
    let offset = mix(carry, |posture| posture.feet[side]);
    Foot {
        place: carry.stance + carry.turned(offset) * carry.scale,
        heading: carry.heading - outward(side) * mix(carry, |posture| posture.toe_out[side]).to_radians(),
    }
}

fn swing_duration(carry: &Carry) -> f64 {
    // A leg is a pendulum, so a child's unhurried step is quicker by the root of his scale.
    let unhurried = SLOWEST_SWING * carry.scale.sqrt();
    unhurried.min(LONGEST_STRIDE * carry.scale / carry.stance_velocity.length())
}
