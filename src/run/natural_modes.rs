//! A pole's natural modes, for `kanto modes` and the lab view.

use serde::Serialize;

use crate::sim::bamboo::Bamboo;
use crate::sim::pole::Pole;
use crate::sim::pole::mesh::Mesh;
use crate::sim::pole::planar::{Butt, Planar, mass_above};
use crate::sim::{IllConditioned, Scenario};

/// Finer than the simulation's mesh, since it is solved only once.
const ELEMENTS: usize = 64;
const FREQUENCIES: usize = 5;

/// In the pitch plane, without gravity, with the lanterns as point masses on their crossbars.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NaturalModes {
    pub clamped_hz: Vec<f64>,
    /// On a pin, as on a palm, leaving out the toppling.
    pub pinned_hz: Vec<f64>,
    pub length: f64,
    pub mass: f64,
}

impl NaturalModes {
    pub fn of(scenario: &Scenario) -> Result<Self, IllConditioned> {
        let design = &scenario.rig;
        let bamboo = Bamboo::new(design, design.extensions);
        let planar = Planar::new(&bamboo, &Mesh::new(&bamboo, ELEMENTS), design);
        let frequencies = |butt: Butt| {
            let modes = planar.modes(butt, FREQUENCIES).ok_or(IllConditioned)?;
            Ok(modes.iter().map(|mode| mode.frequency).collect())
        };
        Ok(Self {
            clamped_hz: frequencies(Butt::Clamped)?,
            pinned_hz: frequencies(Butt::Pinned)?,
            length: bamboo.length(),
            mass: mass_above(&bamboo, design, bamboo.butt),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModeShape {
    /// Without gravity, Hz.
    pub frequency: f64,
    /// (height above the butt in m, sideways displacement from −1 to 1) at each node.
    pub points: Vec<(f64, f64)>,
}

pub(crate) fn shapes(pole: &Pole) -> Vec<ModeShape> {
    let heights = || pole.mesh.nodes().map(|distance| distance - pole.bamboo.butt);
    let shapes = pole.modes.iter().map(|mode| ModeShape {
        frequency: mode.frequency,
        points: heights().zip(mode.shape.iter().step_by(2).copied()).collect(),
    });
    shapes.collect()
}
