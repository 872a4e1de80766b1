//! The settings that only a headset has: how each reads, and what its next value is.

use super::settings::{Reading, notch};
use super::text::{Text, Words};

/// m.
const HEIGHTS: [f64; 13] = [-0.3, -0.2, -0.15, -0.1, -0.05, 0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6];
/// Degrees.
const TURNS: [f64; 5] = [0.0, 15.0, 30.0, 45.0, 90.0];
/// m.
const DISTANCES: [f64; 4] = [0.0, 1.5, 3.0, 5.0];
pub const RENDER_SCALES: [f64; 8] = [0.5, 0.6, 0.7, 0.85, 1.0, 1.2, 1.5, 2.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// Raises the eyes to a standing height.
    pub seated: bool,
    /// Added to the player's own, m.
    pub height: f64,
    pub left_handed: bool,
    /// Whether tilting the main controller steers, as well as its stick.
    pub tilt: bool,
    /// Degrees for each flick of the other stick; 0 for none.
    pub snap_turn: f64,
    pub vignette: bool,
    /// How far behind the bearer the player follows, m; 0 to be the bearer.
    pub stand_back: f64,
    /// Of each side of the picture that the runtime recommends.
    pub render_scale: f64,
    pub mirror: MirrorView,
}

/// What the window for onlookers shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MirrorView {
    Eye,
    Audience,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            seated: false,
            height: 0.0,
            left_handed: false,
            tilt: true,
            snap_turn: 30.0,
            vignette: true,
            stand_back: 0.0,
            render_scale: 1.0,
            mirror: MirrorView::Eye,
        }
    }
}

impl Comfort {
    /// 0 for the left and 1 for the right.
    pub fn main_hand(&self) -> usize {
        usize::from(!self.left_handed)
    }

    /// The sign of x on the main hand's side.
    pub fn side(&self) -> f32 {
        if self.left_handed { -1.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ComfortSetting {
    Posture,
    Height,
    MainHand,
    Tilt,
    SnapTurn,
    Vignette,
    StandBack,
    RenderScale,
    Mirror,
}

impl ComfortSetting {
    pub fn read(self, comfort: Comfort) -> Reading {
        let either = |first: bool, [yes, no]: [Text; 2]| Words::from(if first { yes } else { no });
        let switch = |on| either(on, [Text::On, Text::Off]);
        let (name, value, about) = match self {
            Self::Posture => {
                (Text::Posture, either(comfort.seated, [Text::Seated, Text::Standing]), Text::AboutPosture)
            }
            Self::Height => {
                (Text::Height, Text::Centimetres.number(100.0 * comfort.height, 0), Text::AboutHeight)
            }
            Self::MainHand => (
                Text::MainHand,
                either(comfort.left_handed, [Text::LeftHand, Text::RightHand]),
                Text::AboutMainHand,
            ),
            Self::Tilt => (Text::TiltToLean, switch(comfort.tilt), Text::AboutTilt),
            Self::SnapTurn if comfort.snap_turn == 0.0 => {
                (Text::SnapTurn, switch(false), Text::AboutSnapTurn)
            }
            Self::SnapTurn => {
                (Text::SnapTurn, Text::Degrees.number(comfort.snap_turn, 0), Text::AboutSnapTurn)
            }
            Self::Vignette => (Text::Vignette, switch(comfort.vignette), Text::AboutVignette),
            Self::StandBack => {
                (Text::StandBack, Text::Metres.number(comfort.stand_back, 1), Text::AboutStandBack)
            }
            Self::RenderScale => (
                Text::RenderScale,
                Text::Percent.number(100.0 * comfort.render_scale, 0),
                Text::AboutRenderScale,
            ),
            Self::Mirror => {
                let value = either(comfort.mirror == MirrorView::Eye, [Text::YourView, Text::Audience]);
                (Text::Mirror, value, Text::AboutMirror)
            }
        };
        Reading { name, value, about }
    }

    /// Goes to the next value (+1) or the one before (−1).
    pub fn step(self, by: isize, mut comfort: Comfort) -> Comfort {
        match self {
            Self::Posture => comfort.seated ^= true,
            Self::Height => comfort.height = notch(&HEIGHTS, comfort.height, by),
            Self::MainHand => comfort.left_handed ^= true,
            Self::Tilt => comfort.tilt ^= true,
            Self::SnapTurn => comfort.snap_turn = notch(&TURNS, comfort.snap_turn, by),
            Self::Vignette => comfort.vignette ^= true,
            Self::StandBack => comfort.stand_back = notch(&DISTANCES, comfort.stand_back, by),
            Self::RenderScale => comfort.render_scale = notch(&RENDER_SCALES, comfort.render_scale, by),
            Self::Mirror if comfort.mirror == MirrorView::Eye => comfort.mirror = MirrorView::Audience,
            Self::Mirror => comfort.mirror = MirrorView::Eye,
        }
        comfort
    }
}
