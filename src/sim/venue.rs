//! Where a run takes place, and the measures that the physics, the picture and the sound share.
//!
//! The street runs along z, and the player starts in its middle. Lengths are in m, and all but the
//! street's length and the circle are estimates.

use glam::{DVec2, DVec3, Vec3Swizzles};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Venue {
    /// The avenue at dusk, with its kerbs and safety wires.
    #[default]
    Street,
    /// The contest's open ground, by day.
    Ground,
}

impl Venue {
    /// From its middle to the kerbs, along x, and to its ends, along z.
    pub(crate) fn half_size(self) -> DVec2 {
        DVec2::new(KERB, if self == Self::Street { STREET_LENGTH / 2.0 } else { TENTS })
    }

    /// From its middle to the front safety wires, along x and along z. The street has none across its ends.
    pub(crate) fn wires(self) -> DVec2 {
        DVec2::new(WIRE.x, if self == Self::Street { f64::INFINITY } else { TENTS + (WIRE.x - KERB) })
    }

    /// How far a point is beyond the front safety wires, horizontally. It is negative inside them.
    pub fn beyond_wires(self, point: DVec3) -> f64 {
        (point.xz().abs() - self.wires()).max_element()
    }

    /// From its middle to the fronts of the buildings on either side.
    pub fn building_line(self) -> f64 {
        if self == Self::Street { 26.5 } else { 33.0 }
    }
}

pub const STREET_LENGTH: f64 = 800.0;
/// Of the contest's circle, and of the ground that is a bearer's own in the street.
pub const CIRCLE_RADIUS: f64 = 3.0;
/// The middle of the white circle, where a rival or a ghost performs. It is ahead of the bearer and to his right.
pub(crate) const OTHER_CIRCLE: DVec3 = DVec3::new(5.5, 0.0, -7.5);
/// On the contest's ground: the middle of the judges' table, and the big drum of the team's band.
pub(crate) const JUDGES_TABLE: DVec3 = DVec3::new(-10.5, 0.0, -9.5);
pub(crate) const BAND: DVec3 = DVec3::new(-10.6, 0.0, -3.2);
/// The band's beat, s. That is 125 a minute.
pub const BEAT: f64 = 0.48;
/// The beats in a section of the music, and those of each section between which the crowd calls.
pub(crate) const SECTION: f64 = 32.0;
pub(crate) const CALL: [f64; 2] = [8.0, 16.0];
/// The kerbs are this far to either side of the middle.
pub const KERB: f64 = 15.0;
/// The officials' tents are this far from the circle, at each end of the ground.
const TENTS: f64 = 27.0;
/// The front safety wire runs along each side, through this (|x|, y).
pub const WIRE: DVec2 = DVec2::new(15.5, 5.0);
/// The stands begin this far behind the front wire. More wires cover them at its height, like a net.
pub const NET_EDGE: f64 = 0.7;
/// From one drum float to the next along the street. They change sides.
const FLOAT_SPACING: f64 = 42.0;
const FLOAT_ASIDE: f64 = 13.4;
pub(crate) const FLOATS_EACH_WAY: i32 = 9;

/// The ground under the middle of each drum float, from the −z end of the street.
pub fn floats() -> impl Iterator<Item = DVec3> {
    (-FLOATS_EACH_WAY..=FLOATS_EACH_WAY).map(|index| {
        let side = if index % 2 == 0 { -1.0 } else { 1.0 };
        DVec3::new(side * FLOAT_ASIDE, 0.0, (f64::from(index) - 0.3) * FLOAT_SPACING)
    })
}
