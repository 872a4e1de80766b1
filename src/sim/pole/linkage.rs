//! What joins a pole's coordinates to some sites, at one instant. Motion goes out along it, to the
//! places, and loads come back along it by their virtual work.

use super::datum::Datums;
use super::fracture::Breaks;
use super::newmark::Newmark;
use super::place::{Extent, Loads, Places};
use super::pose::Pose;
use super::site::Sites;
use super::system::System;
use super::{Pole, PoleState, beam_sites};
use crate::sim::math::jet::Jet;
use crate::sim::math::lanes::{one_round_at_a_time, widest};

pub struct Linkage<'a> {
    sites: &'a [Sites],
    /// `None` for a `beam`, whose points are linear in its coordinates.
    pose: Option<&'a Pose>,
    breaks: Breaks,
}

impl Pole {
    /// Fills in the places of sites. Any crossbars among them must come first, and in order.
    pub fn locate<'a>(
        &self,
        state: &PoleState,
        sites: &'a [Sites],
        room: &'a mut Pose,
        places: &mut [Places],
    ) -> Linkage<'a> {
        if let Some(modal) = &self.modal {
            widest(
                #[inline(always)]
                || room.take(modal, state),
            );
        }
        let linkage = Linkage { sites, pose: self.modal.is_some().then_some(room), breaks: state.breaks };
        linkage.locate(state, &mut places[..sites.len()]);
        linkage
    }
}

impl Linkage<'_> {
    fn locate(&self, state: &PoleState, places: &mut [Places]) {
        let (sin, cos) = state.spin.jet().sin_cos();
        widest(
            #[inline(always)]
            || {
                for (sites, places) in self.sites.iter().zip(&mut *places) {
                    match self.pose {
                        Some(pose) => pose.locate(&sites.weights, places),
                        None => beam_sites::locate(&state.coordinates, sites, self.breaks, places),
                    }
                }
                for places in &mut *places {
                    one_round_at_a_time();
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
    pub fn add_forces(&self, places: &[Places], loads: &[Loads], system: &mut System) {
        widest(
            #[inline(always)]
            || match self.pose {
                Some(pose) => pose.add_forces(self.sites, places, loads, &mut system.force),
                None => {
                    for ((sites, places), loads) in self.sites.iter().zip(places).zip(loads) {
                        beam_sites::add_forces(sites, self.breaks, places, loads, &mut system.force);
                    }
                }
            },
        );
    }

    /// Adds their masses to its inertia.
    pub fn add_masses(&self, places: &[Places], loads: &[Loads], system: &mut System) {
        widest(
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
                    match self.pose {
                        Some(pose) => pose.derive(&sites.weights, derivatives),
                        None => beam_sites::derive(&sites.weights, derivatives),
                    }
                    if loads.extent == Extent::AlongArms {
                        derivatives.carry_to_arms(places);
                    }
                    let is_last = self.sites.get(group + 1).is_none_or(|next| next.blocks != sites.blocks);
                    system.add_masses(places, loads, self.breaks.blocks(sites.blocks), (is_first, is_last));
                    is_first = is_last;
                }
            },
        );
    }

    /// Brings the points and the crossbars from the prediction to the system's solution.
    pub fn correct(&self, system: &System, newmark: &Newmark, places: &mut [Places]) {
        let (changes, spin_change) = system.totals();
        widest(
            #[inline(always)]
            || {
                let shifted = self.pose.map(
                    #[inline(always)]
                    |pose| (pose, pose.shift(changes)),
                );
                for (sites, places) in self.sites.iter().zip(places) {
                    let moved = match &shifted {
                        Some((pose, shift)) => pose.moved(shift, &sites.weights),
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
