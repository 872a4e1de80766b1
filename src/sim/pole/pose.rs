//! A `modal` pole at one instant: where its points are, and how they follow its coordinates.
//!
//! Four vectors, the spars, turn with its frame. Three are the modes' amplitudes Aₖ, and the fourth is
//! the frame's axis U. With B the butt, the point at height s is
//!
//! ```text
//! B + Σ φₖ(s) Aₖ + (s − Σ Gⱼₖ(s) Pⱼₖ) U        Pⱼₖ = ηⱼ·ηₖ over each pair of modes, halved where j = k
//! ```
//!
//! So loads are summed on B, the spars and the products P, and only those sums meet the coordinates.

use std::hint::black_box;

use glam::{DMat3, DVec2, DVec3};

use super::PoleState;
use super::modal::{LEAN, MODES, Modal, PAIRS, amplitude_index};
use super::place::{Extent, Loads, Places};
use super::site::{Sites, Weights};
use super::virtual_work::Derivatives;
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{Lanes, Vectors};

/// The spar, and so the lane, that is the frame's axis.
pub const AXIS: usize = MODES;

#[derive(Clone, Debug, Default)]
pub struct Pose {
    butt: Jet<DVec3>,
    /// One in each lane.
    spars: Jet<Vectors>,
    products: Jet<[f64; PAIRS.len()]>,
    /// As (x, z) in the frame.
    amplitudes: [DVec2; MODES],
    frame: DMat3,
    /// The frame's turn for each unit of the two lean coordinates.
    hinges: [DVec3; 2],
    unknowns: usize,
}

/// A small change of a [`Pose`].
pub struct Shift {
    butt: DVec3,
    spars: Vectors,
    products: [f64; PAIRS.len()],
}

/// The datum's axes after a tilt without twist, given by the parts of tan(lean / 2).
#[inline(always)]
pub fn frame(DMat3 { x_axis: right, y_axis: up, z_axis: back }: DMat3, lean: DVec2) -> DMat3 {
    let halfway = (up + right * lean.x + back * lean.y) * (2.0 / (1.0 + lean.length_squared()));
    DMat3::from_cols(right - halfway * lean.x, halfway - up, back - halfway * lean.y)
}

/// The amplitudes in the world, and `axis` times the frame's axis in the last lane.
#[inline(always)]
pub fn spars(frame: DMat3, [a, b, c]: [DVec2; MODES], axis: f64) -> Vectors {
    let (x, y, z) = (Lanes([a.x, b.x, c.x, 0.0]), Lanes([0.0, 0.0, 0.0, axis]), Lanes([a.y, b.y, c.y, 0.0]));
    black_box(Vectors { x, y, z }).turned(frame)
}

/// With the same amplitudes twice, the products P. With two sets, half the change that one makes to the other's.
#[inline(always)]
pub fn products(a: &[DVec2; MODES], b: &[DVec2; MODES]) -> [f64; PAIRS.len()] {
    let mut products = [0.0; PAIRS.len()];
    for (product, (j, k)) in products.iter_mut().zip(PAIRS) {
        *product = 0.5 * if j == k { a[j].dot(b[j]) } else { a[j].dot(b[k]) + a[k].dot(b[j]) };
    }
    products
}

/// Σ Gⱼₖ Pⱼₖ.
#[inline(always)]
pub fn sinking(weights: &Weights<Lanes>, products: [f64; PAIRS.len()]) -> Lanes {
    let mut sum = weights.shortening[0] * products[0];
    for (&weight, product) in weights.shortening[1..].iter().zip(&products[1..]) {
        sum += weight * *product;
    }
    sum
}

/// The modes' spars by their weights, and the axis by `along`.
#[inline(always)]
pub fn weighted(spars: &Vectors, weights: &[Lanes; 4], along: Lanes) -> Vectors {
    bends(spars, weights) + spars.spread(AXIS) * along
}

#[inline(always)]
fn bends(spars: &Vectors, weights: &[Lanes; 4]) -> Vectors {
    spars.spread(0) * weights[0] + spars.spread(1) * weights[1] + spars.spread(2) * weights[2]
}

#[inline(always)]
fn slopes(spars: &Vectors, weights: &Weights<Lanes>) -> Vectors {
    bends(spars, &weights.slope) + spars.spread(AXIS)
}

impl Pose {
    /// Becomes a state's. It is too large to be handed back.
    #[inline(always)]
    pub(super) fn take(&mut self, modal: &Modal, state: &PoleState) {
        let (lean, amplitudes) = (state.pair(LEAN), modal.amplitudes(state));
        let (frame, datum) = (frame(state.frame_datum, lean.value), state.frame_datum);
        let scale = 2.0 / (1.0 + lean.value.length_squared());
        let hinges = [
            (datum.y_axis * lean.value.y - datum.z_axis) * scale,
            (datum.x_axis - datum.y_axis * lean.value.x) * scale,
        ];
        let turning = hinges[0] * lean.rate.x + hinges[1] * lean.rate.y;
        let quickening = hinges[0] * lean.acceleration.x + hinges[1] * lean.acceleration.y
            - turning * (scale * lean.value.dot(lean.rate));

        let (value, bending) = (spars(frame, amplitudes.value, 1.0), spars(frame, amplitudes.rate, 0.0));
        let rate = bending + Vectors::splat(turning).cross(value);
        let acceleration = spars(frame, amplitudes.acceleration, 0.0)
            + Vectors::splat(quickening).cross(value)
            + Vectors::splat(turning).cross(rate + bending);

        let Jet { value: eta, rate: eta_rate, acceleration: eta_acceleration } = &amplitudes;
        let (own, mixed) = (products(eta, eta), products(eta, eta_rate));
        let (of_rates, of_accelerations) = (products(eta_rate, eta_rate), products(eta, eta_acceleration));
        let [x, y, z] = [0, 1, 2].map(|axis| state.coordinates[axis].jet());
        *self = Self {
            butt: Jet::<DVec3>::from_parts(x, y, z),
            spars: Jet { value, rate, acceleration },
            products: Jet {
                value: own,
                rate: mixed.map(|half| 2.0 * half),
                acceleration: std::array::from_fn(|pair| 2.0 * (of_rates[pair] + of_accelerations[pair])),
            },
            amplitudes: amplitudes.value,
            frame,
            hinges,
            unknowns: modal.unknowns(),
        };
    }

    /// How far the points are along the axis.
    #[inline(always)]
    fn along(&self, weights: &Weights<Lanes>) -> Lanes {
        weights.value[AXIS] - sinking(weights, self.products.value)
    }

    /// Fills in the points and the slopes.
    #[inline(always)]
    pub(super) fn locate(&self, weights: &Weights<Lanes>, places: &mut Places) {
        let Jet { value, rate, acceleration } = &self.spars;
        places.slope = Jet {
            value: slopes(value, weights),
            rate: slopes(rate, weights),
            acceleration: slopes(acceleration, weights),
        };
        let along = self.along(weights);
        let sinking_rate = sinking(weights, self.products.rate);
        let sinking_acceleration = sinking(weights, self.products.acceleration);
        places.point.value = Vectors::splat(self.butt.value) + weighted(value, &weights.value, along);
        places.point.rate = Vectors::splat(self.butt.rate) + weighted(rate, &weights.value, along)
            - value.spread(AXIS) * sinking_rate;
        places.point.acceleration = Vectors::splat(self.butt.acceleration)
            + weighted(acceleration, &weights.value, along)
            - rate.spread(AXIS) * (sinking_rate + sinking_rate)
            - value.spread(AXIS) * sinking_acceleration;
    }

    /// Adds the loads' forces on the coordinates.
    #[inline(always)]
    pub(super) fn add_forces(&self, sites: &[Sites], places: &[Places], loads: &[Loads], forces: &mut [f64]) {
        // Two loops, so that each one's sums stay in registers.
        let (mut on_butt, mut on_axis) = (Vectors::ZERO, Vectors::ZERO);
        let mut on_products = [Lanes::default(); PAIRS.len()];
        for (Sites { weights, .. }, &Loads { force, .. }) in sites.iter().zip(loads) {
            let lifting = force.dot(self.spars.value.spread(AXIS));
            on_butt += force;
            on_axis += force * self.along(weights);
            for (sum, weight) in on_products.iter_mut().zip(weights.shortening) {
                *sum += lifting * weight;
            }
        }
        let mut on_spars = [Vectors::ZERO, Vectors::ZERO, Vectors::ZERO, on_axis];
        for ((Sites { weights, .. }, places), loads) in sites.iter().zip(places).zip(loads) {
            for (sum, weight) in on_spars[..MODES].iter_mut().zip(weights.value) {
                *sum += loads.force * weight;
            }
            if loads.extent == Extent::AlongArms {
                let leverage = places.on_slope(loads.leverage);
                on_spars[AXIS] += leverage;
                for (sum, weight) in on_spars[..MODES].iter_mut().zip(weights.slope) {
                    *sum += leverage * weight;
                }
            }
        }
        let on_spars = Vectors::sums(on_spars);
        let (pushed, torque) = (on_butt.sum(), self.spars.value.cross(on_spars).sum());
        let [x, z] = black_box([
            on_spars.dot(Vectors::splat(self.frame.x_axis)),
            on_spars.dot(Vectors::splat(self.frame.z_axis)),
        ]);
        let mut on_modes: [DVec2; MODES] = std::array::from_fn(|k| DVec2::new(x.0[k], z.0[k]));
        for (sum, (j, k)) in black_box(on_products).into_iter().zip(PAIRS) {
            on_modes[j] -= self.amplitudes[k] * sum.sum();
            if j != k {
                on_modes[k] -= self.amplitudes[j] * sum.sum();
            }
        }
        let ([a, b, c], [pitch, roll]) = (on_modes, self.hinges.map(|hinge| hinge.dot(torque)));
        let all = [pushed.x, pushed.y, pushed.z, pitch, roll, a.x, a.y, b.x, b.y, c.x, c.y];
        forces[..self.unknowns].iter_mut().zip(all).for_each(|(sum, force)| *sum += force);
    }

    /// What small changes of the coordinates do. Those past the last unknown must be zero.
    #[inline(always)]
    pub(super) fn shift(&self, changes: &[f64]) -> Shift {
        let turn = self.hinges[0] * changes[LEAN] + self.hinges[1] * changes[LEAN + 1];
        let bends = std::array::from_fn(|k| DVec2::from_slice(&changes[amplitude_index(k)..]));
        Shift {
            butt: DVec3::from_slice(changes),
            spars: black_box(spars(self.frame, bends, 0.0) + Vectors::splat(turn).cross(self.spars.value)),
            products: products(&self.amplitudes, &bends).map(|half| 2.0 * half),
        }
    }

    /// How far a shift moves the points.
    #[inline(always)]
    pub(super) fn moved(&self, shift: &Shift, weights: &Weights<Lanes>) -> Vectors {
        Vectors::splat(shift.butt) + weighted(&shift.spars, &weights.value, self.along(weights))
            - self.spars.value.spread(AXIS) * sinking(weights, shift.products)
    }

    #[inline(always)]
    pub(super) fn derive(&self, weights: &Weights<Lanes>, derivatives: &mut Derivatives) {
        let Derivatives { moves, turns, count, slides } = derivatives;
        (*count, *slides) = (self.unknowns, LEAN);
        let (spars, axis) = (&self.spars.value, self.spars.value.spread(AXIS));
        let (reach, slope) = (weighted(spars, &weights.value, self.along(weights)), slopes(spars, weights));
        for (index, hinge) in (LEAN..).zip(self.hinges) {
            (moves[index], turns[index]) =
                (Vectors::splat(hinge).cross(reach), Vectors::splat(hinge).cross(slope));
        }
        for (plane, side) in [self.frame.x_axis, self.frame.z_axis].into_iter().enumerate() {
            let mut sinks = [Lanes::default(); MODES];
            for (weight, (j, k)) in weights.shortening.into_iter().zip(PAIRS) {
                sinks[j] += weight * self.amplitudes[k][plane];
                if j != k {
                    sinks[k] += weight * self.amplitudes[j][plane];
                }
            }
            for (k, sinks) in sinks.into_iter().enumerate() {
                moves[amplitude_index(k) + plane] = Vectors::splat(side) * weights.value[k] - axis * sinks;
                turns[amplitude_index(k) + plane] = Vectors::splat(side) * weights.slope[k];
            }
        }
    }
}

impl Shift {
    /// How far it moves the slopes.
    #[inline(always)]
    pub(super) fn turned(&self, weights: &Weights<Lanes>) -> Vectors {
        slopes(&self.spars, weights)
    }
}
