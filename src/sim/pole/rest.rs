//! The shapes that a pole starts in.
//!
//! Balanced on a point, a crooked pole settles where EI (θ′ − κ₀) equals the moment of the weight
//! above, with its centre of mass over the butt. Iterating on that equation is the same series that
//! magnifies the crook by r / (r − 1), where r is the buckling load over the weight, and it goes on
//! to the large bow of a pole past buckling.

use glam::{DQuat, DVec2, DVec3};

use super::Pole;
use super::planar::mass_above;
use crate::sim::math::jet::Jet;
use crate::sim::scenario::{Model, Scenario};

const STEPS_PER_ELEMENT: usize = 8;
const MAX_ROUNDS: usize = 2000;
/// A pole that would droop further than this, in radians, has no upright rest.
const STEEPEST: f64 = 1.5;

/// The position and the tangent of each node of a pole whose butt is at the origin.
#[derive(Clone, Debug)]
pub struct Rest(pub Vec<[DVec3; 2]>);

/// A short piece of the pole.
struct Step {
    /// Shortened by the weight on it, m.
    length: f64,
    /// Its turn without load, rad.
    crook: f64,
    /// Its turn for each N·m.
    compliance: f64,
    /// All the mass above its middle, kg.
    carries: f64,
}

impl Rest {
    /// The crook alone, with the butt upright.
    pub(crate) fn unbent(pole: &Pole, scenario: &Scenario) -> Self {
        let steps = steps(pole, scenario);
        Self::from_angles(&steps, &bend(&steps, &vec![0.0; steps.len() + 1], 0.0))
    }

    /// Bowed under its weight, with its centre of mass over its butt.
    pub(crate) fn balanced(pole: &Pole, scenario: &Scenario) -> Self {
        let steps = steps(pole, scenario);
        let settle = |gravity: f64| {
            let mut angles = vec![0.0; steps.len() + 1];
            for _ in 0..MAX_ROUNDS {
                let mut next = bend(&steps, &angles, gravity);
                balance(&steps, &mut next);
                let settled = next.iter().zip(&angles).all(|(next, last)| (next - last).abs() < 1e-9);
                angles = next;
                if settled || angles.iter().any(|angle| angle.abs() > STEEPEST) {
                    return settled.then(|| Self::from_angles(&steps, &angles));
                }
            }
            Some(Self::from_angles(&steps, &angles))
        };
        let gravity = if scenario.model == Model::Rigid { 0.0 } else { scenario.gravity };
        settle(gravity).unwrap_or_else(|| Self::unbent(pole, scenario))
    }

    fn from_angles(steps: &[Step], angles: &[f64]) -> Self {
        let in_world = |angle: f64| DVec3::new(0.0, libm::cos(angle), -libm::sin(angle));
        let mut position = DVec3::ZERO;
        let mut nodes = vec![[position, in_world(angles[0])]];
        for (index, (step, ends)) in steps.iter().zip(angles.windows(2)).enumerate() {
            position += in_world((ends[0] + ends[1]) / 2.0) * step.length;
            if (index + 1) % STEPS_PER_ELEMENT == 0 {
                nodes.push([position, in_world(ends[1])]);
            }
        }
        Self(nodes)
    }

    pub(crate) fn butt_tangent(&self) -> DVec3 {
        self.0[0][1]
    }

    /// The nodes, at rest, with +y turned onto `up` and the butt moved to `butt`.
    pub(crate) fn placed(&self, butt: DVec3, up: DVec3) -> Vec<[Jet<DVec3>; 2]> {
        let turn = DQuat::from_rotation_arc(DVec3::Y, up);
        self.0
            .iter()
            .map(|&[position, tangent]| [butt + turn * position, turn * tangent].map(Jet::constant))
            .collect()
    }
}

fn steps(pole: &Pole, scenario: &Scenario) -> Vec<Step> {
    let mut steps = Vec::new();
    for element in &pole.mesh.elements {
        let length = element.length / STEPS_PER_ELEMENT as f64;
        for k in 0..STEPS_PER_ELEMENT {
            let bottom = element.start + k as f64 * length;
            let carries = mass_above(&pole.bamboo, &scenario.rig, bottom + length / 2.0);
            let strain = scenario.gravity * carries / (element.axial * element.length);
            let slices = pole.bamboo.slices(bottom, bottom + length);
            steps.push(Step {
                length: length * (1.0 - strain).max(0.5),
                crook: 2.0 * element.crook_angle / STEPS_PER_ELEMENT as f64,
                compliance: slices.map(|(_, slice, tube)| slice / tube.bending_stiffness).sum(),
                carries,
            });
        }
    }
    steps
}

/// Each step's share of Σ m (forward, up) about the butt.
fn mass_moments(steps: &[Step], angles: &[f64]) -> impl DoubleEndedIterator<Item = DVec2> {
    steps.iter().zip(angles.windows(2)).map(|(step, ends)| {
        DVec2::from(libm::sincos((ends[0] + ends[1]) / 2.0)) * (step.length * step.carries)
    })
}

/// The angles from an upright butt that the weight gives when it acts on the shape `angles`.
fn bend(steps: &[Step], angles: &[f64], gravity: f64) -> Vec<f64> {
    let shares: Vec<f64> = mass_moments(steps, angles).map(|moment| gravity * moment.x).collect();
    let mut moment: f64 = shares.iter().sum();
    let mut bent = vec![0.0];
    for (index, (step, share)) in steps.iter().zip(shares).enumerate() {
        bent.push(bent[index] + step.crook + step.compliance * (moment - share / 2.0));
        moment -= share;
    }
    bent
}

/// Turns the shape about its butt until its centre of mass is overhead.
fn balance(steps: &[Step], angles: &mut [f64]) {
    let centre: DVec2 = mass_moments(steps, angles).sum();
    let lean = libm::atan2(centre.x, centre.y);
    angles.iter_mut().for_each(|angle| *angle -= lean);
}
