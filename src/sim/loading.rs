//! The loads that act all over a kantō in every tick: weight, inertia, the wind, and the lanterns' pull.
//!
//! Each step is a short loop of its own. A root or a division is slow to finish, and only in a short loop
//! does the processor start on the next round while it waits.

use glam::DVec3;

use super::contact::PendingImpulses;
use super::kanto::Kanto;
use super::lanterns::Swing;
use super::math::lanes::{LANES, Lanes, Symmetric, Vectors, keep_loop_scalar, with_simd};
use super::pole::place::{Extent, Loads, Places};
use super::rig::Rig;
use super::state::State;
use super::surroundings::Surroundings;
use super::wind::{Buffeting, Flow};

/// The sites' predicted places, and the memory in which their loads are found.
pub struct Buffers<'a> {
    pub places: &'a [Places],
    pub loads: &'a mut [Loads],
    pub exposure: &'a mut [Exposure],
    pub swings: &'a mut [Swing],
}

/// Sets every site's load, without the lanterns' masses. Returns the wind's whole force.
pub fn load(
    rig: &Rig,
    state: &mut State,
    flow: &Flow,
    around: &Surroundings,
    Buffers { places, loads, exposure, swings }: Buffers,
) -> DVec3 {
    let (kanto, diameter) = (state.kanto(rig), rig.scenario.rig.lantern.diameter);
    let buffeting = rig.wind.buffeting(around.began + state.time(rig), around.spot.mark, diameter);
    with_simd(
        #[inline(always)]
        || {
            expose(rig, places, exposure);
            predict_swings(rig, state, swings);
            let on_pieces = load_pieces(rig, kanto, flow, exposure, places, loads);
            let on_lanterns = blow_on_lanterns(rig, flow, exposure, buffeting, places, swings);
            apply_pending_impulses(rig, state, loads);
            hang_lanterns(rig, swings, places, loads);
            (on_pieces + on_lanterns).sum()
        },
    )
}

/// The wind at four sites, and at any lanterns under them, as shares of that at the reference height.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    pole: Lanes,
    lanterns: Lanes,
}

#[inline(always)]
fn expose(rig: &Rig, places: &[Places], exposure: &mut [Exposure]) {
    let design = &rig.scenario.rig;
    for (group, (places, exposure)) in places.iter().zip(exposure).enumerate() {
        exposure.pole = rig.wind.profile.at_each(places.point.value.y);
        if LANES * group < design.crossbars.len() {
            exposure.lanterns = rig.wind.profile.at_each(places.point.value.y - design.lantern.hang_length);
        }
    }
}

/// Starts each site's load with its piece's weight, inertia and drag. Gives the sum of the drag.
#[inline(always)]
fn load_pieces(
    rig: &Rig,
    kanto: &Kanto,
    flow: &Flow,
    exposure: &[Exposure],
    places: &[Places],
    loads: &mut [Loads],
) -> Vectors {
    let mut wind_force = Vectors::ZERO;
    for (((pieces, places), loads), exposure) in
        kanto.piece_groups.iter().zip(places).zip(loads).zip(exposure)
    {
        *loads =
            Loads::carrying(pieces.point_mass, places.point.acceleration - Vectors::splat(rig.gravity()));
        if pieces.half_length.any_positive() {
            loads.leverage = places.arm.acceleration * (pieces.rotary_inertia * -1.0);
            (loads.mass[2], loads.extent) = (Symmetric::isotropic(pieces.rotary_inertia), Extent::AlongArms);
        }
        // Only the flow across a rod pushes on it.
        let passing =
            (Vectors::splat(flow.wind) * exposure.pole - places.point.rate).across(places.arm.value);
        let drag = flow.drag_on_each(pieces.drag_area, passing);
        loads.force += drag;
        wind_force += drag;
    }
    wind_force
}

#[inline(always)]
fn apply_pending_impulses(rig: &Rig, state: &mut State, loads: &mut [Loads]) {
    for (pending_impulses, loads) in state.pending_impulses.iter_mut().zip(loads) {
        let PendingImpulses { impulse, leverage } = std::mem::take(pending_impulses);
        loads.force += impulse * rig.dt().recip();
        loads.leverage += leverage * rig.dt().recip();
    }
}

#[inline(always)]
fn predict_swings(rig: &Rig, state: &State, swings: &mut [Swing]) {
    for (lanterns, swing) in state.lanterns.iter().zip(swings) {
        keep_loop_scalar();
        (swing.cord.value, swing.cord.rate) = lanterns.predict(rig.dt());
        swing.rate_squared = swing.cord.rate.length_squared();
    }
}

/// Finds each lantern's acceleration by gravity and air. Returns the sum of their drag.
#[inline(always)]
fn blow_on_lanterns(
    rig: &Rig,
    flow: &Flow,
    exposure: &[Exposure],
    buffeting: Buffeting,
    places: &[Places],
    swings: &mut [Swing],
) -> Vectors {
    let (design, wind) = (rig.scenario.rig.lantern, Vectors::splat(flow.wind));
    let (gravity, drag_area, lightness) =
        (Vectors::splat(rig.gravity()), design.drag_area(), design.mass.recip());
    let (flow, mut wind_force) = (*flow, Vectors::ZERO);
    for (column, (hooks, swing)) in rig.columns.iter().zip(swings).enumerate() {
        let (hook, buffet) = (places[hooks.crossbars].along(hooks.offset), buffeting.of(column));
        let air = Vectors { x: wind.x + wind.z * buffet, y: wind.y, z: wind.z - wind.x * buffet };
        let passing =
            air * exposure[hooks.crossbars].lanterns - hook.rate - swing.cord.rate * design.hang_length;
        let drag = flow.drag_on_each(hooks.present * drag_area, passing);
        swing.driven = gravity + drag * lightness;
        wind_force += drag;
    }
    wind_force
}

#[inline(always)]
fn hang_lanterns(rig: &Rig, swings: &[Swing], places: &[Places], loads: &mut [Loads]) {
    let design = rig.scenario.rig.lantern;
    for (hooks, swing) in rig.columns.iter().zip(swings) {
        let hook = places[hooks.crossbars].along(hooks.offset);
        swing.pull(&design, hooks, hook.acceleration, &mut loads[hooks.crossbars]);
    }
}

/// Adds the lanterns' masses, which only a new matrix needs.
pub(crate) fn add_lantern_masses(rig: &Rig, swings: &[Swing], loads: &mut [Loads]) {
    with_simd(
        #[inline(always)]
        || {
            for (hooks, swing) in rig.columns.iter().zip(swings) {
                swing.weigh(&rig.scenario.rig.lantern, hooks, &mut loads[hooks.crossbars]);
            }
        },
    );
}
