//! The plant for the bearer's estimator and regulator: a linear state-space model of one vertical plane, used for both.
//!
//! Five displacements describe it, each in metres: toppling, two bends, and the lanterns' swing in the
//! pattern of toppling and of the first bend. With their rates come the support's position and
//! velocity, and two steady forces that he cannot see but learns: the wind, and a bow that is not
//! quite what he expected. The input is the support's acceleration.

use nalgebra::{DMatrix, SMatrix, SVector};

use crate::sim::kanto::Kanto;
use crate::sim::math::riccati::discretise;
use crate::sim::pole::planar::{Planar, Shape, form, interpolate};
use crate::sim::scenario::{Model, Scenario};

/// Displacements. Their rates follow them in the state.
pub(crate) const SHAPES: usize = 5;
/// How many of those are the pole's, and not the lanterns'.
const POLE_SHAPES: usize = 3;
pub const POSITION: usize = 2 * SHAPES;
pub(crate) const VELOCITY: usize = POSITION + 1;
/// The acceleration that the wind would give a free lantern, m/s².
pub(crate) const WIND: usize = POSITION + 2;
/// A force on the first bend, as an acceleration.
pub(crate) const BOW: usize = POSITION + 3;
pub(crate) const STATES: usize = POSITION + 4;

/// Bamboo catches this much wind for its mass, where a lantern catches 1.
const FRAME_WINDAGE: f64 = 0.2;

/// A pole near buckling bows until its geometry has given it back about this share of its stiffness.
const LEAST_STIFFNESS: f64 = 0.15;

pub type Square = SMatrix<f64, STATES, STATES>;
pub type Column = SVector<f64, STATES>;
pub type Row = SMatrix<f64, 1, STATES>;
type Small = SMatrix<f64, SHAPES, SHAPES>;
type Forces = SVector<f64, SHAPES>;

pub struct Plant {
    /// The next tick's state is `transition` × state + `input` × acceleration.
    pub transition: Square,
    pub input: Column,
    /// From the support to each watched site, m.
    pub watched: SMatrix<f64, 3, STATES>,
    /// Of the centre of mass, rad.
    pub lean: Row,
    /// The centre of mass's velocity over the ground.
    pub drift: Row,
    /// And its acceleration while the support coasts.
    pub drift_rate: Row,
    /// The state that stands still in one unit of [`WIND`].
    pub standing: Column,
}

/// How each displacement moves the frame and the lanterns.
struct Shapes {
    frame: [Shape; SHAPES],
    lanterns: [Shape; SHAPES],
    /// The lanterns from their hooks.
    swing: [Shape; SHAPES],
}

impl Shapes {
    fn new(kanto: &Kanto, planar: &Planar, scenario: &Scenario) -> Self {
        let bends = if scenario.model == Model::Rigid { 0.0 } else { 1.0 };
        let (toppling, none) = (planar.toppling.clone(), &planar.toppling * 0.0);
        let [first, second] = [0, 1].map(|k| &kanto.pole.modes[k].shape * bends);
        let frame = [toppling.clone(), first.clone(), second, none.clone(), none.clone()];
        let swing = [none.clone(), none.clone(), none, toppling, first];
        Self { lanterns: std::array::from_fn(|k| &frame[k] + &swing[k]), frame, swing }
    }
}

fn project(matrix: &DMatrix<f64>, shapes: &[Shape; SHAPES]) -> Small {
    Small::from_fn(|i, j| form(matrix, &shapes[i], &shapes[j]))
}

impl Plant {
    /// `None` if its mass matrix cannot be inverted.
    pub fn new(kanto: &Kanto, planar: &Planar, scenario: &Scenario, dt: f64) -> Option<Self> {
        let shapes = Shapes::new(kanto, planar, scenario);
        let lantern = &scenario.rig.lantern;
        let pendulum = scenario.gravity / lantern.hang_length;
        // A displacement that moves nothing (no lanterns, or a rigid pole) is left a light, damped spring.
        let spare = Small::from_fn(|i, j| if i == j && i > 0 { 1e-5 * kanto.mass } else { 0.0 });
        let (bending, swinging) =
            (project(&planar.stiffness, &shapes.frame), project(&planar.lantern_mass, &shapes.swing));
        let mass = project(&planar.frame_mass, &shapes.frame)
            + project(&planar.lantern_mass, &shapes.lanterns)
            + spare;
        let mut stiffness = bending - project(&planar.softening, &shapes.frame) * scenario.gravity
            + swinging * pendulum
            + spare;
        // What is left of the first bend's stiffness once the pole has turned to stay balanced.
        let left = stiffness[(1, 1)]
            - stiffness[(0, 1)] * stiffness[(0, 1)] / stiffness[(0, 0)].min(-f64::MIN_POSITIVE);
        stiffness[(1, 1)] += (LEAST_STIFFNESS * bending[(1, 1)] - left).max(0.0);
        let damping = bending * kanto.pole.damping_time + swinging * lantern.damping + spare;

        let moved = |matrix, shapes: &[Shape; SHAPES]| {
            Forces::from_fn(|k, _| form(matrix, &shapes[k], &planar.sliding))
        };
        let (frame, lanterns) =
            (moved(&planar.frame_mass, &shapes.frame), moved(&planar.lantern_mass, &shapes.lanterns));
        let inverse = mass.try_inverse()?;
        let mut rates = Square::zeros();
        rates.fixed_view_mut::<SHAPES, SHAPES>(0, SHAPES).fill_with_identity();
        rates.fixed_view_mut::<SHAPES, SHAPES>(SHAPES, 0).copy_from(&(-inverse * stiffness));
        rates.fixed_view_mut::<SHAPES, SHAPES>(SHAPES, SHAPES).copy_from(&(-inverse * damping));
        rates
            .fixed_view_mut::<SHAPES, 1>(SHAPES, WIND)
            .copy_from(&(inverse * (lanterns + frame * FRAME_WINDAGE)));
        rates.fixed_view_mut::<SHAPES, 1>(SHAPES, BOW).copy_from(&(inverse.column(1) * mass[(1, 1)]));
        rates[(POSITION, VELOCITY)] = 1.0;
        let mut driven = Column::zeros();
        driven.fixed_rows_mut::<SHAPES>(SHAPES).copy_from(&(-inverse * (frame + lanterns)));
        driven[VELOCITY] = 1.0;

        let mut offset = Row::zeros();
        offset.fixed_columns_mut::<SHAPES>(0).copy_from(&((frame + lanterns) / kanto.mass).transpose());
        let mut drift = offset * rates;
        drift[VELOCITY] = 1.0;
        let watched = SMatrix::from_fn(|site, k| {
            let at = kanto.pole.mesh.hermite(kanto.sites[kanto.watched()[site]].distance);
            if k < POLE_SHAPES { interpolate(&shapes.frame[k], &at, at.value) } else { 0.0 }
        });
        let (transition, held) = discretise(&rates, dt);
        let height = offset[0] * kanto.pole.bamboo.length();
        let compliance = stiffness.try_inverse().unwrap_or_else(Small::zeros);
        let mut standing: Column = (compliance * (lanterns + frame * FRAME_WINDAGE)).fixed_resize(0.0);
        standing[WIND] = 1.0;
        Some(Self {
            transition,
            input: held * driven,
            watched,
            lean: offset / height,
            drift,
            drift_rate: drift * rates,
            standing,
        })
    }
}
