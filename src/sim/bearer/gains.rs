//! The bearer's controller for one kantō: a Kalman gain, and linear–quadratic regulators that allow for his delay.
//!
//! All of it is computed from the rig, so any pole that can be balanced is. His commands take effect one delay
//! after he gives them. He therefore regulates the state that he expects then, which is linear in his estimate and
//! in the commands still on their way: a [`Predictor`].

use glam::DVec2;
use nalgebra::SMatrix;

use super::plant::{BOW, Column, POSITION, Plant, Row, SHAPES, STATES, Square, VELOCITY, WIND};
use crate::sim::kanto::Kanto;
use crate::sim::math::riccati::solve_riccati;
use crate::sim::pole::planar::Planar;
use crate::sim::scenario::{Control, Scenario};

/// From a command to its effect, for each skill, s.
pub(crate) const DELAYS: [f64; 4] = [0.280, 0.200, 0.130, 0.080];
/// The error of one glance at the pole, for each skill, degrees. An estimate.
const GLANCE_ERRORS: [f64; 4] = [0.5, 0.3, 0.2, 0.1];
/// Independent glances in a second.
const GLANCE_RATE: f64 = 60.0;
/// How fast he expects the unseen forces to wander, (m/s²)² a second.
const WIND_WANDER: f64 = 0.02;
const BOW_WANDER: f64 = 0.005;
/// The reaction time that the `balance` cue allows the player, s.
const PLAYER_DELAY: f64 = 0.23;
/// At an `assist` of 1, the rate at which he matches the seat's velocity to the centre of mass's, 1/s.
const FULL_DAMPING: f64 = 2.5;
/// How far ahead he judges where a lean is taking him, s.
const DRIFT_LOOKAHEAD: f64 = 1.0;

/// What a regulator minds: it will spend an acceleration of 1 m/s² on an error of about each size.
struct Tolerances {
    /// m.
    position: f64,
    /// m/s.
    velocity: f64,
    /// Degrees. It is never infinite: a regulator that did not mind the lean at all would let it fall.
    lean: f64,
    /// The first bend's rate, m/s.
    whip: f64,
}

const ANY: f64 = f64::INFINITY;
const STATION_KEEPING: Tolerances = Tolerances { position: 2.0, velocity: 0.6, lean: 90.0, whip: 0.35 };
const HOLDING_A_LEAN: Tolerances = Tolerances { position: ANY, velocity: ANY, lean: 3.0, whip: 0.5 };
/// Gentle, so that it forgives a player who is late or rough.
const CUEING: Tolerances = Tolerances { position: 20.0, velocity: 3.0, lean: 90.0, whip: ANY };

#[derive(Clone, Debug, Default)]
pub struct Gains {
    /// In ticks.
    pub delay: usize,
    pub transition: [[f64; STATES]; STATES],
    pub input: [f64; STATES],
    pub watched: [[f64; STATES]; 3],
    /// The Kalman gain for each watched site.
    pub kalman: [[f64; STATES]; 3],
    /// Where those sites are when the pole is balanced, from the support, horizontally.
    pub watched_at_rest: [DVec2; 3],
    /// The standard deviation of each tick's sight of them, m.
    pub noise: [f64; 3],
    /// The acceleration that he wants. Under `balance` it is only the cue.
    pub regulator: Predictor,
    /// The regulator of a bearer whom the computer plays in a team with players. Otherwise it is empty.
    pub computers_regulator: Predictor,
    /// Under `balance`, the acceleration that he adds to the player's, to damp the sway.
    pub damper: Predictor,
    /// Under `guided`, the further acceleration for each radian of lean that the player asks for.
    pub per_lean: f64,
    /// The velocity over the ground that the kantō is heading for.
    pub drift: Predictor,
    /// The state that stands still in a wind of 1 m/s², and its lean, rad.
    pub standing: [f64; STATES],
    pub lean_into_wind: f64,
}

/// A linear function of the state that the bearer expects at a later time.
#[derive(Clone, Debug, Default)]
pub struct Predictor {
    pub on_estimate: [f64; STATES],
    /// On each command that is on its way, the oldest first.
    pub on_pending: Vec<f64>,
}

impl Predictor {
    /// Looks `delay + further` ticks ahead. The last command is taken to stand through the further ticks.
    fn new(plant: &Plant, mut row: Row, delay: usize, further: usize) -> Self {
        let mut on_pending = vec![0.0; delay];
        for tick in (0..delay + further).rev() {
            on_pending[tick.min(delay - 1)] += (row * plant.input).x;
            row *= plant.transition;
        }
        Self { on_estimate: row.transpose().into(), on_pending }
    }
}

impl Gains {
    pub fn new(kanto: &Kanto, planar: &Planar, scenario: &Scenario, dt: f64) -> Self {
        let skill = scenario.support.skill;
        let distances = kanto.watched().map(|site| kanto.sites[site].distance);
        let error = GLANCE_ERRORS[skill].to_radians() / (GLANCE_RATE * dt).sqrt();
        let idle = Self {
            delay: ((DELAYS[skill] / dt).round() as usize).max(1),
            noise: distances.map(|distance| error * (distance - kanto.pole.bamboo.butt)),
            watched_at_rest: distances.map(|distance| DVec2::new(0.0, kanto.at_rest(distance).z)),
            ..Self::default()
        };
        // Where no regulator exists, he stands still and the pole falls.
        let plant = Plant::new(kanto, planar, scenario, dt);
        plant.and_then(|plant| idle.design(&plant, scenario, dt)).unwrap_or(idle)
    }

    fn design(&self, plant: &Plant, scenario: &Scenario, dt: f64) -> Option<Self> {
        // The seat follows the centre of mass as if on a dashpot. That takes energy out of the lean's rate and out
        // of every bend, but it has no stiffness: it can slow a fall and never stop one.
        // The first of it helps most, so the power of 1.5 makes equal steps of `assist` about equally hard.
        let assist = scenario.support.assist;
        let damper = (plant.drift - unit(VELOCITY)) * (FULL_DAMPING * assist * assist.sqrt());
        let (gain, per_lean, further) = match scenario.control {
            Control::Auto | Control::Direct => (regulator(plant, &STATION_KEEPING)?, 0.0, 0),
            Control::Balance => {
                let damped = Plant { transition: plant.transition + plant.input * damper, ..*plant };
                (regulator(&damped, &CUEING)?, 0.0, (PLAYER_DELAY / dt).round() as usize)
            }
            Control::Guided => {
                let (gain, per_lean) = holding_lean(plant, regulator(plant, &HOLDING_A_LEAN)?)?;
                (gain, per_lean, 0)
            }
        };
        Some(Self {
            transition: plant.transition.transpose().into(),
            input: plant.input.into(),
            watched: plant.watched.transpose().into(),
            kalman: kalman_gain(plant, self.noise, dt)?.into(),
            regulator: Predictor::new(plant, gain, self.delay, further),
            computers_regulator: if scenario.team.players > 1 {
                Predictor::new(plant, regulator(plant, &STATION_KEEPING)?, self.delay, 0)
            } else {
                Predictor::default()
            },
            damper: Predictor::new(plant, damper, self.delay, 0),
            per_lean,
            standing: plant.standing.into(),
            lean_into_wind: (plant.lean * plant.standing).x,
            drift: Predictor::new(plant, plant.drift + plant.drift_rate * DRIFT_LOOKAHEAD, self.delay, 0),
            ..self.clone()
        })
    }
}

fn unit(index: usize) -> Row {
    Row::from_fn(|_, k| f64::from(u8::from(k == index)))
}

/// The linear–quadratic regulator: the acceleration is this row times the state.
fn regulator(plant: &Plant, tolerances: &Tolerances) -> Option<Row> {
    let errors = [
        unit(POSITION) / tolerances.position,
        unit(VELOCITY) / tolerances.velocity,
        plant.lean / tolerances.lean.to_radians(),
        unit(SHAPES + 1) / tolerances.whip,
    ];
    let cost: Square = errors.iter().map(|error| error.transpose() * error).sum();
    let to_go = solve_riccati(&plant.transition, &(plant.input * plant.input.transpose()), &cost)?;
    let pull = plant.input.transpose() * to_go;
    Some(pull * plant.transition / -(1.0 + (pull * plant.input).x))
}

/// Trims a regulator so that in the end the lean is just what was asked for, whatever the wind. Gives
/// it with the acceleration for each radian asked for.
fn holding_lean(plant: &Plant, mut gain: Row) -> Option<(Row, f64)> {
    let closed = plant.transition + plant.input * gain;
    // The pole's own states settle. The others are inputs to them, or run away harmlessly.
    let own = Square::from_fn(|i, j| if i < POSITION && j < POSITION { closed[(i, j)] } else { 0.0 });
    let lean_from = plant.lean * (Square::identity() - own).try_inverse()?;
    let settled_lean = |push: Column| (lean_from * push).x;
    let per_lean = 1.0 / settled_lean(plant.input);
    for force in [WIND, BOW] {
        gain[force] -= per_lean * settled_lean(closed.column(force).into());
    }
    per_lean.is_finite().then_some((gain, per_lean))
}

/// The steady Kalman gain, from the regulator's equation transposed.
fn kalman_gain(plant: &Plant, noise: [f64; 3], dt: f64) -> Option<SMatrix<f64, STATES, 3>> {
    let wander =
        Square::from_diagonal(&((unit(WIND) * WIND_WANDER + unit(BOW) * BOW_WANDER) * dt).transpose());
    let whitened = SMatrix::<f64, 3, STATES>::from_fn(|site, k| plant.watched[(site, k)] / noise[site]);
    let covariance =
        solve_riccati(&plant.transition.transpose(), &(whitened.transpose() * whitened), &wander)?;
    let seen = covariance * plant.watched.transpose();
    let noise = SMatrix::<f64, 3, 3>::from_diagonal(&noise.map(|noise| noise * noise).into());
    Some(seen * (plant.watched * seen + noise).try_inverse()?)
}
