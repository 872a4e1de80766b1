//! One instant of the street's other poles. There are hundreds, so the data is f32 and is refilled in place.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::Dimensions;
use crate::sim::Spot;
use crate::sim::body::{Body, Carry, Skeleton};
use crate::sim::math::at_height;

/// Points in [`StreetPole::spine`].
pub const SPINE_POINTS: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct StreetSnapshot {
    /// The run's time, s.
    pub time: f64,
    /// The dimensions of `owaka`, `chuwaka`, `kowaka` and `yowaka`.
    pub sizes: Vec<Dimensions>,
    /// From the player's mark outward. A pole keeps its index and its ranges.
    pub poles: Vec<StreetPole>,
    pub crossbars: Vec<StreetCrossbar>,
    pub lanterns: Vec<StreetLantern>,
}

impl StreetSnapshot {
    /// When the whistle sounds and the crews begin to push, s.
    pub const WHISTLE: f64 = 1.5;

    /// Unlike the derived `clone_from`, this keeps the memory.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let Self { time, sizes, poles, crossbars, lanterns } = self;
        if *sizes != other.sizes {
            sizes.clone_from(&other.sizes);
        }
        *time = other.time;
        poles.clone_from(&other.poles);
        crossbars.clone_from(&other.crossbars);
        lanterns.clone_from(&other.lanterns);
    }
}

#[derive(Clone, Debug)]
pub struct StreetPole {
    /// An index into [`StreetSnapshot::sizes`].
    pub size: usize,
    /// Neighbours along the street share a town. Towns count up from 0.
    pub town: usize,
    pub extensions: usize,
    /// The pole's centre line, at even steps from the butt to the tip.
    pub spine: [Vec3; SPINE_POINTS],
    pub crossbars: Range<usize>,
    /// Crossbar by crossbar, each from its −x end.
    pub lanterns: Range<usize>,
    /// The mean life of its candles.
    pub lit: f32,
    pub bearer: Figure,
    /// The helper, who raises the pole with a long prop.
    pub crewman: Figure,
    /// Where the prop meets the pole, while the helper pushes. The prop's other end is at his `support`.
    pub pushed_at: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StreetCrossbar {
    pub centre: Vec3,
    /// A unit vector along the bar.
    pub axis: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StreetLantern {
    pub centre: Vec3,
    /// A unit vector from the hang point to the centre.
    pub cord: Vec3,
    /// The candle's life, from 1 to 0.
    pub life: f32,
}

/// A person in the street. Solving the joints takes microseconds, so it is done only on demand.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The frame of `body` and `carry`.
    pub spot: Spot,
    pub body: Body,
    pub carry: Carry,
}

impl Figure {
    /// The mark of this figure's pole, on the ground.
    pub fn origin(&self) -> DVec3 {
        at_height(self.spot.mark, 0.0)
    }

    /// In the world.
    pub(crate) fn feet(&self) -> Vec3 {
        self.spot.point_in_street(at_height(self.carry.stance, 0.0)).as_vec3()
    }

    /// In the frame of [`Self::spot`].
    pub fn skeleton(&self) -> Skeleton {
        self.body.skeleton(&self.carry)
    }

    /// The point on the body that carries the load, in the world.
    pub fn support(&self) -> Vec3 {
        self.spot.point_in_street(self.carry.support).as_vec3()
    }
}
