//! The kinematics of a `modal` pole: its points' motion, and their derivatives with respect to its coordinates.
//!
//! Four basis vectors turn with its frame. Three are the modes' amplitudes Aₖ, and the fourth is
//! the frame's axis U. With B the butt, the point at height s is
//!
//! ```text
//! B + Σ φₖ(s) Aₖ + (s − Σ Gⱼₖ(s) Pⱼₖ) U        Pⱼₖ = ηⱼ·ηₖ over each pair of modes, halved where j = k
//! ```
//!
//! So loads are summed on B, the basis and the products P, and only those sums meet the coordinates.

use std::hint::black_box;

use glam::{DMat3, DVec2, DVec3};

use super::PoleState;
use super::mass_matrix::Derivatives;
use super::modal::{LEAN, MODES, Modal, PAIRS, amplitude_index};
use super::place::{Extent, Loads, Places};
use super::site::{Sites, Weights};
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{Lanes, Vectors};

/// The basis vector, and so the lane, that is the frame's axis.
pub(crate) const AXIS: usize = MODES;

#[derive(Clone, Debug, Default)]
pub struct ModalKinematics {
    butt: Jet<DVec3>,
    /// One vector in each lane.
    basis: Jet<Vectors>,
    products: Jet<[f64; PAIRS.len()]>,
    /// As (x, z) in the frame.
    amplitudes: [DVec2; MODES],
    frame: DMat3,
    /// The frame's turn for each unit of the two lean coordinates.
    hinges: [DVec3; 2],
    unknowns: usize,
}

/// A small change of a [`ModalKinematics`].
pub struct Perturbation {
    butt: DVec3,
    basis: Vectors,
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
pub(crate) fn basis(frame: DMat3, [a, b, c]: [DVec2; MODES], axis: f64) -> Vectors {
    let (x, y, z) = (Lanes([a.x, b.x, c.x, 0.0]), Lanes([0.0, 0.0, 0.0, axis]), Lanes([a.y, b.y, c.y, 0.0]));
    black_box(Vectors { x, y, z }).turned(frame)
}

/// With the same amplitudes twice, the products P. With two sets, half the change that one makes to the other's.
#[inline(always)]
pub(crate) fn products(a: &[DVec2; MODES], b: &[DVec2; MODES]) -> [f64; PAIRS.len()] {
    let mut products = [0.0; PAIRS.len()];
    for (product, (j, k)) in products.iter_mut().zip(PAIRS) {
        *product = 0.5 * if j == k { a[j].dot(b[j]) } else { a[j].dot(b[k]) + a[k].dot(b[j]) };
    }
    products
}

/// Σ Gⱼₖ Pⱼₖ.
#[inline(always)]
pub(crate) fn shortening(weights: &Weights<Lanes>, products: [f64; PAIRS.len()]) -> Lanes {
    let mut sum = weights.shortening[0] * products[0];
    for (&weight, product) in weights.shortening[1..].iter().zip(&products[1..]) {
        sum += weight * *product;
    }
    sum
}

/// The sum of the modes' basis vectors times their weights, and of the axis times `along`.
#[inline(always)]
pub fn weighted(basis: &Vectors, weights: &[Lanes; 4], along: Lanes) -> Vectors {
    bends(basis, weights) + basis.spread(AXIS) * along
}

#[inline(always)]
fn bends(basis: &Vectors, weights: &[Lanes; 4]) -> Vectors {
    basis.spread(0) * weights[0] + basis.spread(1) * weights[1] + basis.spread(2) * weights[2]
}

#[inline(always)]
fn slopes(basis: &Vectors, weights: &Weights<Lanes>) -> Vectors {
    bends(basis, &weights.slope) + basis.spread(AXIS)
}

impl ModalKinematics {
    /// Updates these kinematics in place from `state`, to avoid copying them.
    #[inline(always)]
    pub(super) fn update(&mut self, modal: &Modal, state: &PoleState) {
        let (lean, amplitudes) = (state.pair(LEAN), modal.amplitudes(state));
        let (frame, datum) = (frame(state.frame_datum, lean.value), state.frame_datum);
        let scale = 2.0 / (1.0 + lean.value.length_squared());
        let hinges = [
            (datum.y_axis * lean.value.y - datum.z_axis) * scale,
            (datum.x_axis - datum.y_axis * lean.value.x) * scale,
        ];
        let angular_velocity = hinges[0] * lean.rate.x + hinges[1] * lean.rate.y;
        let angular_acceleration = hinges[0] * lean.acceleration.x + hinges[1] * lean.acceleration.y
            - angular_velocity * (scale * lean.value.dot(lean.rate));

        let (value, bending) = (basis(frame, amplitudes.value, 1.0), basis(frame, amplitudes.rate, 0.0));
        let rate = bending + Vectors::splat(angular_velocity).cross(value);
        let acceleration = basis(frame, amplitudes.acceleration, 0.0)
            + Vectors::splat(angular_acceleration).cross(value)
            + Vectors::splat(angular_velocity).cross(rate + bending);

        let Jet { value: eta, rate: eta_rate, acceleration: eta_acceleration } = &amplitudes;
        let (own, mixed) = (products(eta, eta), products(eta, eta_rate));
        let (of_rates, of_accelerations) = (products(eta_rate, eta_rate), products(eta, eta_acceleration));
        let [x, y, z] = [0, 1, 2].map(|axis| state.coordinates[axis].jet());
        *self = Self {
            butt: Jet::<DVec3>::from_parts(x, y, z),
            basis: Jet { value, rate, acceleration },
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
        weights.value[AXIS] - shortening(weights, self.products.value)
    }

    /// Fills in the points and the slopes.
    #[inline(always)]
    pub(super) fn locate(&self, weights: &Weights<Lanes>, places: &mut Places) {
        let Jet { value, rate, acceleration } = &self.basis;
        places.slope = Jet {
            value: slopes(value, weights),
            rate: slopes(rate, weights),
            acceleration: slopes(acceleration, weights),
        };
        let along = self.along(weights);
        let shortening_rate = shortening(weights, self.products.rate);
        let shortening_acceleration = shortening(weights, self.products.acceleration);
        places.point.value = Vectors::splat(self.butt.value) + weighted(value, &weights.value, along);
        places.point.rate = Vectors::splat(self.butt.rate) + weighted(rate, &weights.value, along)
            - value.spread(AXIS) * shortening_rate;
        places.point.acceleration = Vectors::splat(self.butt.acceleration)
            + weighted(acceleration, &weights.value, along)
            - rate.spread(AXIS) * (shortening_rate + shortening_rate)
            - value.spread(AXIS) * shortening_acceleration;
    }

    /// Adds the loads' forces on the coordinates.
    #[inline(always)]
    pub(super) fn add_forces(&self, sites: &[Sites], places: &[Places], loads: &[Loads], forces: &mut [f64]) {
        // Two loops, so that each one's sums stay in registers.
        let (mut on_butt, mut on_axis) = (Vectors::ZERO, Vectors::ZERO);
        let mut on_products = [Lanes::default(); PAIRS.len()];
        for (Sites { weights, .. }, &Loads { force, .. }) in sites.iter().zip(loads) {
            let lifting = force.dot(self.basis.value.spread(AXIS));
            on_butt += force;
            on_axis += force * self.along(weights);
            for (sum, weight) in on_products.iter_mut().zip(weights.shortening) {
                *sum += lifting * weight;
            }
        }
        let mut on_basis = [Vectors::ZERO, Vectors::ZERO, Vectors::ZERO, on_axis];
        for ((Sites { weights, .. }, places), loads) in sites.iter().zip(places).zip(loads) {
            for (sum, weight) in on_basis[..MODES].iter_mut().zip(weights.value) {
                *sum += loads.force * weight;
            }
            if loads.extent == Extent::AlongArms {
                let leverage = places.on_slope(loads.leverage);
                on_basis[AXIS] += leverage;
                for (sum, weight) in on_basis[..MODES].iter_mut().zip(weights.slope) {
                    *sum += leverage * weight;
                }
            }
        }
        let on_basis = Vectors::sums(on_basis);
        let (pushed, torque) = (on_butt.sum(), self.basis.value.cross(on_basis).sum());
        let [x, z] = black_box([
            on_basis.dot(Vectors::splat(self.frame.x_axis)),
            on_basis.dot(Vectors::splat(self.frame.z_axis)),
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

    /// The perturbation that small changes of the coordinates make. Those past the last unknown must be zero.
    #[inline(always)]
    pub(super) fn shift(&self, changes: &[f64]) -> Perturbation {
        let turn = self.hinges[0] * changes[LEAN] + self.hinges[1] * changes[LEAN + 1];
        let bends = std::array::from_fn(|k| DVec2::from_slice(&changes[amplitude_index(k)..]));
        Perturbation {
            butt: DVec3::from_slice(changes),
            basis: black_box(basis(self.frame, bends, 0.0) + Vectors::splat(turn).cross(self.basis.value)),
            products: products(&self.amplitudes, &bends).map(|half| 2.0 * half),
        }
    }

    /// How far a perturbation moves the points.
    #[inline(always)]
    pub(super) fn moved(&self, shift: &Perturbation, weights: &Weights<Lanes>) -> Vectors {
        Vectors::splat(shift.butt) + weighted(&shift.basis, &weights.value, self.along(weights))
            - self.basis.value.spread(AXIS) * shortening(weights, shift.products)
    }

    #[inline(always)]
    pub(super) fn derive(&self, weights: &Weights<Lanes>, derivatives: &mut Derivatives) {
        let Derivatives { moves, turns, count, slides } = derivatives;
        (*count, *slides) = (self.unknowns, LEAN);
        let (basis, axis) = (&self.basis.value, self.basis.value.spread(AXIS));
        let (reach, slope) = (weighted(basis, &weights.value, self.along(weights)), slopes(basis, weights));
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

impl Perturbation {
    /// The change that it makes to the slopes.
    #[inline(always)]
    pub(super) fn turned(&self, weights: &Weights<Lanes>) -> Vectors {
        slopes(&self.basis, weights)
    }
}
