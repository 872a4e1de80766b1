//! The Jacobian J from a pole's coordinates to its sites, at one instant.
//!
//! It gives the sites' motion, and by virtual work it turns their loads into generalised forces, Jᵀ F, and their
//! masses into a mass matrix, Jᵀ M J.

use super::datum::Datums;
use super::fracture::Breaks;
use super::modal_kinematics::ModalKinematics;
use super::newmark::Newmark;
use super::place::{Extent, Loads, Places};
use super::site::Sites;
use super::system::{RunOfGroups, System};
use super::{Pole, PoleState, beam_sites};
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{keep_loop_scalar, with_simd};

pub struct Jacobian<'a> {
    sites: &'a [Sites],
    /// `None` for a `beam`, whose points are linear in its coordinates.
    kinematics: Option<&'a ModalKinematics>,
    breaks: Breaks,
}

impl Pole {
    /// Fills in the places of sites. Any crossbars among them must come first, and in order.
    pub(crate) fn locate<'a>(
        &self,
        state: &PoleState,
        sites: &'a [Sites],
        room: &'a mut ModalKinematics,
        places: &mut [Places],
    ) -> Jacobian<'a> {
        if let Some(modal) = &self.modal {
            with_simd(
                #[inline(always)]
                || room.update(modal, state),
            );
        }
        let jacobian =
            Jacobian { sites, kinematics: self.modal.is_some().then_some(room), breaks: state.breaks };
        jacobian.locate(state, &mut places[..sites.len()]);
        jacobian
    }
}

impl Jacobian<'_> {
    fn locate(&self, state: &PoleState, places: &mut [Places]) {
        let (sin, cos) = state.spin.jet().sin_cos();
        with_simd(
            #[inline(always)]
            || {
                for (sites, places) in self.sites.iter().zip(&mut *places) {
                    match self.kinematics {
                        Some(kinematics) => kinematics.locate(&sites.weights, places),
                        None => beam_sites::locate(&state.coordinates, sites, self.breaks, places),
                    }
                }
                for places in &mut *places {
                    keep_loop_scalar();
                    places.find_tangents();
                }
                for ((sites, places), datums) in self.sites.iter().zip(places).zip(&state.crossbar_datums) {
                    if sites.crossbars.any_positive() {
                        let Datums { right, up, back } = *datums;
                        let axis = Jet {
                            value: right * cos.value + back * sin.value,
                            rate: right * cos.rate + back * sin.rate,
                            acceleration: right * cos.acceleration + back * sin.acceleration,
                        };
                        places.tilt_crossbars(sites.crossbars, up, axis);
                    }
                }
            },
        );
    }

    /// Adds the loads' forces to the system's.
    pub(crate) fn add_forces(&self, places: &[Places], loads: &[Loads], system: &mut System) {
        with_simd(
            #[inline(always)]
            || match self.kinematics {
                Some(kinematics) => kinematics.add_forces(self.sites, places, loads, &mut system.force),
                None => {
                    for ((sites, places), loads) in self.sites.iter().zip(places).zip(loads) {
                        beam_sites::add_forces(sites, self.breaks, places, loads, &mut system.force);
                    }
                }
            },
        );
    }

    /// Adds the loads' masses to the system's inertia.
    pub(crate) fn add_masses(&self, places: &[Places], loads: &[Loads], system: &mut System) {
        with_simd(
            #[inline(always)]
            || {
                // Groups on the same coordinates, as a modal pole's all are, are summed before they are spread.
                let mut is_first = true;
                for (group, ((sites, places), loads)) in self.sites.iter().zip(places).zip(loads).enumerate()
                {
                    if is_first && loads.extent == Extent::Forces {
                        continue;
                    }
                    let derivatives = system.derivatives();
                    match self.kinematics {
                        Some(kinematics) => kinematics.derive(&sites.weights, derivatives),
                        None => beam_sites::derive(&sites.weights, derivatives),
                    }
                    if loads.extent == Extent::AlongArms {
                        derivatives.carry_to_arms(places);
                    }
                    let is_last = self.sites.get(group + 1).is_none_or(|next| next.blocks != sites.blocks);
                    system.add_masses(
                        places,
                        loads,
                        self.breaks.blocks(sites.blocks),
                        RunOfGroups { is_first, is_last },
                    );
                    is_first = is_last;
                }
            },
        );
    }

    /// Brings the points and the crossbars from the prediction to the system's solution.
    pub(crate) fn correct(&self, system: &System, newmark: &Newmark, places: &mut [Places]) {
        let (changes, spin_change) = system.totals();
        with_simd(
            #[inline(always)]
            || {
                let shifted = self.kinematics.map(
                    #[inline(always)]
                    |kinematics| (kinematics, kinematics.shift(changes)),
                );
                for (sites, places) in self.sites.iter().zip(places) {
                    let moved = match &shifted {
                        Some((kinematics, shift)) => kinematics.moved(shift, &sites.weights),
                        None => beam_sites::shifted(changes, sites, self.breaks, &sites.weights.value),
                    };
                    newmark.correct(&mut places.point, moved);
                    if sites.crossbars.any_positive() {
                        let mut turned = places.on_arm(match &shifted {
                            Some((_, shift)) => shift.turned(&sites.weights),
                            None => beam_sites::shifted(changes, sites, self.breaks, &sites.weights.slope),
                        });
                        if spin_change != 0.0 {
                            turned += places.spins() * spin_change;
                        }
                        newmark.correct(&mut places.arm, turned);
                    }
                }
            },
        );
    }
}
