//! One implicit step of the pole and its lanterns together, under all their loads.

use glam::{DVec3, Vec3Swizzles};

use super::contact::Knocks;
use super::event::Event;
use super::ground;
use super::hold::Hold;
use super::kanto::Kanto;
use super::lanterns::{Centres, Swing};
use super::math::jet::Jet;
use super::math::lanes::{LANES, Lanes, Symmetric, Vectors, one_round_at_a_time, widest};
use super::pole::NotConverged;
use super::pole::place::{Extent, Load, Loads, Place, Places};
use super::rig::Rig;
use super::state::{Scratch, State};
use super::surroundings::Surroundings;
use super::wind::{Buffeting, Flow};
use super::wires::Wire;

/// The bamboo's own resistance to spin, for each kg of the kantō: kg·m², and 1/s of decay.
const SPIN_INERTIA: f64 = 1e-3;
const SPIN_DECAY: f64 = 10.0;
/// A matrix is kept only while the tip swings round the butt slower than this, rad/s.
const SLOW_TURN: f64 = 0.2;
/// Radians in a tick.
const FASTEST_CRASH_TURN: f64 = 0.4;

/// Leaves the places and the lanterns' centres in `work` at the end of the tick.
pub fn advance(
    rig: &Rig,
    state: &mut State,
    (hold, flow, around): (Option<Hold>, Flow, &Surroundings),
    work: &mut Scratch,
    events: &mut Vec<Event>,
) -> Result<(), NotConverged> {
    let (kanto, newmark) = (rig.kanto(state.extensions), &rig.newmark);
    let Scratch { pose, system, places, loads, gripped, exposure, swings, centres, wire, .. } = work;
    let (pole, places) = (&kanto.pole, &mut places[..kanto.sites_abreast.len()]);
    state.pole.predict(pole, newmark);
    let sliding_grip = hold.map(|hold| hold.grip.value).filter(|&grip| grip != pole.bamboo.butt);
    let sites = sliding_grip.map_or(&kanto.sites_abreast[..], |grip| kanto.sites_gripped_at(grip, gripped));
    let linkage = pole.locate(&state.pole, sites, pose, places);

    let buffeting = rig.wind.buffeting(
        around.began + state.time(rig),
        around.spot.mark,
        rig.scenario.rig.lantern.diameter,
    );
    let wind_force = widest(
        #[inline(always)]
        || {
            expose(rig, places, exposure);
            predict_swings(rig, state, swings)?;
            let on_pieces = load_pieces(rig, kanto, (&flow, exposure), (places, loads));
            let on_lanterns = blow_on_lanterns(rig, (&flow, exposure), buffeting, places, swings);
            pass_on_knocks(rig, state, loads);
            hang_lanterns(rig, swings, (places, loads));
            Ok((on_pieces + on_lanterns).sum())
        },
    )?;
    load_from_outside(rig, state, around, (places, loads));
    let grip = Place::among(places, kanto.butt());
    let (size, damping) = ((kanto.mass, pole.bamboo.length()), rig.scenario.support.rotary_damping);
    let held = hold.map(|hold| hold.load(&grip, size, damping, newmark));
    held.inspect(|load| load.add_to(loads, kanto.butt()));
    *wire = rig.is_in_street().then(|| Wire::near(places, &around.spot, kanto.reach)).flatten();
    let is_caught = wire.is_some_and(|wire| wire.support(kanto, (places, loads), newmark, events));
    let is_grounded = rig.has_ground() && ground::support(kanto, hold, (places, loads), newmark, events);

    pole.begin_forces(&state.pole, rig.gravity(), system);
    linkage.add_forces(places, loads, system);
    let is_steady =
        hold.is_some() && sliding_grip.is_none() && !is_caught && !is_grounded && turns_slowly(kanto, places);
    let is_due = (state.tick + around.stagger).is_multiple_of(rig.ticks_per_matrix);
    if !is_steady || is_due || !pole.solve_as_before(&mut state.pole, newmark, system) {
        pole.begin_masses(system);
        if hold.is_none() {
            let (inertia, spin) = (SPIN_INERTIA * kanto.mass, state.pole.spin);
            let firmness = 1.0 + newmark.apparent_mass(0.0, SPIN_DECAY);
            system.free_spin(inertia * firmness, -inertia * (spin.acceleration + SPIN_DECAY * spin.rate));
        }
        weigh_lanterns(rig, swings, loads);
        linkage.add_masses(places, loads, system);
        pole.solve(&mut state.pole, newmark, system, hold.is_none())?;
        if is_steady {
            pole.keep_matrix(&mut state.pole, system);
        }
    }
    linkage.correct(system, newmark, places);

    let gave =
        places[kanto.butt() / LANES].point.acceleration.lane(kanto.butt() % LANES) - grip.point.acceleration;
    state.readings.support_force = held.map_or(DVec3::ZERO, |load| load.force - load.mass[0] * gave);
    state.readings.wind_force = wind_force;
    pole.move_datums(&mut state.pole, places, system);
    swing_lanterns(rig, state, hold.is_none() || around.lapse.is_some(), (places, swings), centres);
    Ok(())
}

fn turns_slowly(kanto: &Kanto, places: &[Places]) -> bool {
    let velocity = |site: usize| places[site / LANES].point.rate.lane(site % LANES);
    let most = SLOW_TURN * kanto.pole.bamboo.length();
    velocity(kanto.tip()).distance_squared(velocity(kanto.butt())) < most * most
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
    (flow, exposure): (&Flow, &[Exposure]),
    (places, loads): (&[Places], &mut [Loads]),
) -> Vectors {
    let mut wind_force = Vectors::ZERO;
    for (((pieces, places), loads), exposure) in
        kanto.pieces_abreast.iter().zip(places).zip(loads).zip(exposure)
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
fn pass_on_knocks(rig: &Rig, state: &mut State, loads: &mut [Loads]) {
    for (knocks, loads) in state.knocks.iter_mut().zip(loads) {
        let Knocks { impulse, leverage } = std::mem::take(knocks);
        loads.force += impulse * rig.dt().recip();
        loads.leverage += leverage * rig.dt().recip();
    }
}

#[inline(always)]
fn predict_swings(rig: &Rig, state: &State, swings: &mut [Swing]) -> Result<(), NotConverged> {
    // At a radian a tick the explicit swing has run away, though its numbers may still be finite.
    let (dt, mut sound) = (rig.dt(), true);
    for (lanterns, swing) in state.lanterns.iter().zip(swings) {
        one_round_at_a_time();
        (swing.cord, swing.rate) = lanterns.predict(dt);
        swing.rate_squared = swing.rate.length_squared();
        sound &= (Lanes::splat((dt * dt).recip()) - swing.rate_squared).all_positive();
    }
    if sound { Ok(()) } else { Err(NotConverged) }
}

/// Gives the sum of their drag.
#[inline(always)]
fn blow_on_lanterns(
    rig: &Rig,
    (flow, exposure): (&Flow, &[Exposure]),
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
        let passing = air * exposure[hooks.crossbars].lanterns - hook.rate - swing.rate * design.hang_length;
        let drag = flow.drag_on_each(hooks.present * drag_area, passing);
        swing.driven = gravity + drag * lightness;
        wind_force += drag;
    }
    wind_force
}

#[inline(always)]
fn hang_lanterns(rig: &Rig, swings: &[Swing], (places, loads): (&[Places], &mut [Loads])) {
    let design = rig.scenario.rig.lantern;
    for (hooks, swing) in rig.columns.iter().zip(swings) {
        let hook = places[hooks.crossbars].along(hooks.offset);
        swing.pull(&design, hooks, hook.acceleration, &mut loads[hooks.crossbars]);
    }
}

fn weigh_lanterns(rig: &Rig, swings: &[Swing], loads: &mut [Loads]) {
    widest(
        #[inline(always)]
        || {
            for (hooks, swing) in rig.columns.iter().zip(swings) {
                swing.weigh(&rig.scenario.rig.lantern, hooks, &mut loads[hooks.crossbars]);
            }
        },
    );
}

/// The scenario's force at the tip, and the crew's prop.
fn load_from_outside(
    rig: &Rig,
    state: &State,
    around: &Surroundings,
    (places, loads): (&[Places], &mut [Loads]),
) {
    let kanto = rig.kanto(state.extensions);
    if rig.scenario.load.tip_force != DVec3::ZERO {
        let force = rig.scenario.load.at(rig.seconds(state.tick + 1));
        Load { force, ..Load::ZERO }.add_to(loads, kanto.tip());
    }
    if let Some(push) = around.lapse.and_then(|lapse| lapse.push) {
        push.load(&Place::among(places, 0), kanto.mass, &rig.newmark).add_to(loads, 0);
    }
}

/// Ends the lanterns' tick, now that their hooks' motion is known.
fn swing_lanterns(
    rig: &Rig,
    state: &mut State,
    may_crash: bool,
    (places, swings): (&[Places], &[Swing]),
    centres: &mut [Centres],
) {
    let (design, dt) = (rig.scenario.rig.lantern, rig.dt());
    let columns = rig.columns.iter().zip(&mut state.lanterns).zip(swings).zip(centres);
    widest(
        #[inline(always)]
        || {
            for (((hooks, lanterns), swing), centres) in columns {
                let hook = places[hooks.crossbars].along(hooks.offset);
                lanterns.correct(&design, hooks, (swing, hook.acceleration), dt);
                // A real cord would go slack in a crash, where a rigid one is flung round faster than the tick.
                if may_crash {
                    lanterns.cord.rate = lanterns.cord.rate.no_longer_than(FASTEST_CRASH_TURN / dt);
                    lanterns.cord.acceleration =
                        lanterns.cord.acceleration.no_longer_than(FASTEST_CRASH_TURN / (dt * dt));
                }
                let centre = lanterns.centre(&design, hook);
                *centres = Centres { position: centre.value, velocity: centre.rate };
            }
        },
    );
}

/// Notes what the bearer will see at the start of the next tick.
pub fn take_readings(rig: &Rig, state: &mut State, work: &Scratch) {
    let (kanto, support) = (rig.kanto(state.extensions), state.support().value);
    let point = |site: usize| work.places[site / LANES].point.value.lane(site % LANES);
    state.readings.watched = kanto.watched().map(|site| (point(site) - support).xz());
    let (value, rate) = widest(
        #[inline(always)]
        || super::totals::centre_of_mass(rig, kanto, &work.places, &work.centres),
    );
    state.readings.centre_of_mass = Jet { value, rate, acceleration: DVec3::ZERO };
}
