//! One instant of a run as plain data. The picture, the HUD and the tables read only this.
//!
//! SI units in the world frame: y is up, the bearer faces −z, and +x is on his right. A horizontal
//! `DVec2` is (x, z). A `DVec2` in stick axes is (right, forward), which is (+x, −z).

mod pose;
mod street;
mod team;
mod warnings;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use pose::Pose;
pub use street::{Figure, SPINE_POINTS, StreetCrossbar, StreetLantern, StreetPole, StreetSnapshot};
pub use team::{HandOver, Rival, Teammate};
pub use warnings::Warnings;

use crate::sim::body::{Footing, Skeleton};
use crate::sim::technique::{Blend, Prop, Technique};

/// The dimensions of a kantō, which stay the same through a run.
///
/// A `distance` along the pole counts from the butt of the main pole, so it is negative in the
/// extensions, and a part keeps its distance when one is added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dimensions {
    /// The main pole's outline as (distance, outer radius), from its butt to its tip, linear between.
    /// Extensions have the first radius.
    pub outline: Vec<(f64, f64)>,
    /// Extension k (from 0) has its ferrule at distance −k × this.
    pub extension_length: f64,
    pub ferrule_width: f64,
    pub crossbars: Vec<CrossbarDimensions>,
    pub lantern_diameter: f64,
    pub lantern_height: f64,
    /// From a hang point to its lantern's centre.
    pub hang_length: f64,
    /// The bearer's height as a fraction of an adult's 1.70 m.
    pub bearer_scale: f64,
    /// Whether a flower hat is tied to the tip.
    #[serde(default)]
    pub flower_hat: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CrossbarDimensions {
    pub distance: f64,
    pub length: f64,
    pub lanterns: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub time: f64,
    /// From the butt to the tip. A cubic Hermite curve through them is the pole's centre line. At a break there
    /// are two with the same distance: see [`PoleNode::pieces`].
    pub pole: Vec<PoleNode>,
    pub extensions: usize,
    /// In the order of [`Dimensions::crossbars`].
    pub crossbars: Vec<Crossbar>,
    /// Crossbar by crossbar, each from its −x end.
    pub lanterns: Vec<Lantern>,
    pub sparks: Vec<Spark>,
    /// `None` on a test stand.
    pub bearer: Option<Bearer>,
    /// The rest of the team, in order of number.
    pub team: Vec<Teammate>,
    /// `None` unless two bearers hold the pole.
    pub hand_over: Option<HandOver>,
    /// Where the pole is held. While an extension is fed in, this is above the butt.
    pub support: DVec3,
    /// The support's force on the pole, N. In a hand-over it is that of both bearers.
    pub support_force: DVec3,
    /// The kantō's own, without the bearer.
    pub centre_of_mass: DVec3,
    /// The angle of the line from the support to the centre of mass, in stick axes: (roll, pitch), rad.
    pub lean: DVec2,
    /// The pole's greatest distance from the line between its butt and its tip, m. For a broken pole it is the
    /// greatest of its pieces'.
    pub bow: f64,
    /// At 10 m, with the gust, m/s.
    pub wind: DVec3,
    /// The air's whole force on the kantō, N.
    pub wind_force: DVec3,
    /// Kinetic, elastic and gravitational, J.
    pub energy: f64,
    /// The player's command before any delay, in stick axes, −1 to 1.
    pub input: DVec2,
    /// What the judge has given so far. `None` in practice, and in a replay of format 1.
    pub score: Option<f64>,
    pub crowd: CrowdMood,
    pub rival: Option<Box<Rival>>,
}

/// How the crowd is taking the performance. Each runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrowdMood {
    pub applause: f64,
    pub flinch: f64,
}

impl Snapshot {
    /// The greatest stress in the bamboo or a joint, as a fraction of its strength.
    pub fn stress_share(&self) -> f64 {
        self.pole.iter().map(|node| node.stress_share).fold(0.0, f64::max)
    }

    /// Whether the team has its fork under the pole.
    pub fn is_being_raised(&self) -> bool {
        self.team.iter().any(|mate| mate.duty == crate::sim::team::Duty::Raising)
    }

    /// The sideways force on the seat, as a fraction of the force at which the butt slides. 0 unless a bearer
    /// is balancing the pole.
    pub(crate) fn slip_share(&self) -> f64 {
        let limit = self.bearer.as_ref().filter(|bearer| bearer.holding).and_then(|bearer| bearer.slip_limit);
        limit.map_or(0.0, |limit| (self.support_force.xz().length() / limit.max(f64::MIN_POSITIVE)).min(1.0))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PoleNode {
    pub distance: f64,
    pub position: DVec3,
    /// A unit vector toward the tip.
    pub tangent: DVec3,
    /// The bending stress at the surface, Pa.
    pub stress: f64,
    /// `stress` over the strength; the pole breaks at 1. Zero where no strength is given.
    pub stress_share: f64,
}

impl PoleNode {
    /// The nodes of each piece of a pole, from the butt up. A whole pole is one piece.
    pub fn pieces(nodes: &[Self]) -> impl Iterator<Item = &[Self]> {
        nodes.chunk_by(|lower, upper| lower.distance < upper.distance)
    }

    /// Each pair of neighbouring nodes that is joined by bamboo.
    pub(crate) fn spans(nodes: &[Self]) -> impl Iterator<Item = &[Self]> {
        Self::pieces(nodes).flat_map(|piece| piece.windows(2))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossbar {
    /// On the pole's centre line.
    pub centre: DVec3,
    /// A unit vector along the bar; +x on an upright pole.
    pub axis: DVec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lantern {
    pub hang_point: DVec3,
    /// A unit vector from the hang point to the lantern's centre; −y when it hangs plumb.
    pub cord: DVec3,
    /// The candle's life, from 1 (new) to 0 (out). It dims as this falls.
    pub life: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spark {
    pub position: DVec3,
    pub velocity: DVec3,
    /// From 1 at birth to 0 at removal. It dims as this falls.
    pub life: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bearer {
    /// His place in the team, from 0.
    pub number: usize,
    /// How far he is turned to the left from −z, rad. It is zero except just after he has taken the pole.
    pub heading: f64,
    /// It is in use as far as `Blend::hands_free`.
    pub prop: Prop,
    /// Whether he has asked for a hand-over that has not yet begun.
    pub wants_hand_over: bool,
    /// The requested technique, toward which `blend` is moving.
    pub technique: Technique,
    pub blend: Blend,
    /// False once balance is lost. The bearer then only holds on to the butt.
    pub holding: bool,
    /// Where the support would be with no reach. Smoother than the support, so cameras follow this.
    pub stance: DVec2,
    /// The horizontal velocity of the performance as a whole, m/s.
    pub drift: DVec2,
    /// Under `balance`, where the stick should be to get under the pole, in stick axes, −1 to 1.
    pub cue: Option<DVec2>,
    /// The stamina of the muscles in use, from 1 (fresh) to 0 (spent).
    pub stamina: f64,
    /// The sideways force at which the butt slides on its seat, N. `None` in a replay of physics 1.
    pub slip_limit: Option<f64>,
    pub skeleton: Skeleton,
    pub footing: Footing,
}
