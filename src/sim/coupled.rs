//! One implicit step of the pole and its lanterns together, under all their loads.

use glam::{DVec3, Vec3Swizzles};

use super::event::Event;
use super::ground;
use super::hold::Hold;
use super::kanto::Kanto;
use super::lanterns::Centres;
use super::math::jet::Jet;
use super::math::lanes::{LANES, Lanes, Symmetric, Vectors, widest};
use super::pole::NotConverged;
use super::pole::place::{Extent, Load, Loads, Place};
use super::rig::Rig;
use super::state::{Scratch, State};
use super::surroundings::Surroundings;
use super::wind::Flow;
use super::wires::Wire;

/// The bamboo's own resistance to spin, for each kg of the kantō: kg·m², and 1/s of decay.
const SPIN_INERTIA: f64 = 1e-3;
const SPIN_DECAY: f64 = 10.0;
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
    let (pole, groups) = (&kanto.pole, kanto.sites_abreast.len());
    state.pole.predict(pole, newmark);
    kanto.locate(&state.pole, hold.map(|hold| hold.grip.value), &mut work.places);

    state.readings.wind_force = widest(
        #[inline(always)]
        || load_pieces(rig, kanto, &flow, work) + hang_lanterns(rig, state, (&flow, around), work),
    );
    pass_on_knocks(rig, state, &mut work.loads);
    load_from_outside(rig, state, around, work, events);
    let grip = Place::among(&work.places, kanto.butt());
    let (size, damping) = ((kanto.mass, pole.bamboo.length()), rig.scenario.support.rotary_damping);
    let held = hold.map(|hold| hold.load(&grip, size, damping, newmark));
    held.inspect(|load| load.add_to(&mut work.loads, kanto.butt()));
    if rig.has_ground() {
        ground::support(kanto, hold, (&work.places, &mut work.loads), newmark, events);
    }

    pole.begin(&state.pole, rig.gravity(), &mut work.system);
    if hold.is_none() {
        let (inertia, spin) = (SPIN_INERTIA * kanto.mass, state.pole.spin);
        let firmness = 1.0 + newmark.apparent_mass(0.0, SPIN_DECAY);
        work.system.free_spin(inertia * firmness, -inertia * (spin.acceleration + SPIN_DECAY * spin.rate));
    }
    work.system.add(&work.places[..groups], &work.loads);
    pole.solve(&mut state.pole, newmark, &mut work.system, hold.is_none())?;
    work.system.correct(&mut work.places[..groups], newmark);

    let gave = Place::among(&work.places, kanto.butt()).point.acceleration - grip.point.acceleration;
    state.readings.support_force = held.map_or(DVec3::ZERO, |load| load.force - load.mass[0] * gave);
    pole.move_datums(&mut state.pole, &work.places, &mut work.system);
    widest(
        #[inline(always)]
        || swing_lanterns(rig, state, hold.is_none() || around.lapse.is_some(), work),
    )
}

/// Starts each site's load with its piece's weight, inertia and drag. Gives the sum of the drag.
#[inline(always)]
fn load_pieces(rig: &Rig, kanto: &Kanto, flow: &Flow, work: &mut Scratch) -> DVec3 {
    let mut wind_force = Vectors::ZERO;
    for ((pieces, places), loads) in kanto.pieces_abreast.iter().zip(&work.places).zip(&mut work.loads) {
        *loads =
            Loads::carrying(pieces.point_mass, places.point.acceleration - Vectors::splat(rig.gravity()));
        if pieces.half_length.any_positive() {
            loads.leverage = places.arm.acceleration * (pieces.rotary_inertia * -1.0);
            (loads.mass[2], loads.extent) = (Symmetric::isotropic(pieces.rotary_inertia), Extent::AlongArms);
        }
        // Only the flow across a rod pushes on it.
        let passing = (flow.at_each(places.point.value.y) - places.point.rate).across(places.arm.value);
        let drag = flow.drag_on_each(pieces.drag_area, passing);
        loads.force += drag;
        wind_force += drag;
    }
    wind_force.sum()
}

/// Swings the lanterns and hangs them on their crossbars' loads. Gives the sum of their drag.
#[inline(always)]
fn hang_lanterns(
    rig: &Rig,
    state: &mut State,
    (flow, around): (&Flow, &Surroundings),
    work: &mut Scratch,
) -> DVec3 {
    let design = &rig.scenario.rig.lantern;
    let buffeting = rig.wind.buffeting(around.began + state.time(rig), around.spot.mark, design.diameter);
    let (gravity, drag_area, lightness) =
        (Vectors::splat(rig.gravity()), design.drag_area(), design.mass.recip());
    let (mut wind_force, mut wind, mut wind_is_for) = (Vectors::ZERO, Vectors::ZERO, None);
    for (column, (hooks, lanterns)) in rig.columns.iter().zip(&mut state.lanterns).enumerate() {
        let places = &work.places[hooks.crossbars];
        if wind_is_for.replace(hooks.crossbars) != Some(hooks.crossbars) {
            wind = flow.at_each(places.point.value.y - design.hang_length);
        }
        let (hook, buffet) = (places.along(hooks.offset), buffeting.of(column));
        lanterns.predict(rig.dt());
        let air = Vectors { x: wind.x + wind.z * buffet, y: wind.y, z: wind.z - wind.x * buffet };
        let drag = flow.drag_on_each(hooks.present * drag_area, air - lanterns.centre(design, hook).rate);
        let driven = gravity + drag * lightness;
        lanterns.pull(design, hooks, driven - hook.acceleration, &mut work.loads[hooks.crossbars]);
        work.driven[column] = driven;
        wind_force += drag;
    }
    wind_force.sum()
}

fn pass_on_knocks(rig: &Rig, state: &mut State, loads: &mut [Loads]) {
    for (crossbar, knock) in state.knocks.iter_mut().enumerate() {
        if knock.impulse != DVec3::ZERO || knock.leverage != DVec3::ZERO {
            let knock = std::mem::take(knock);
            Load { force: knock.impulse / rig.dt(), leverage: knock.leverage / rig.dt(), ..Load::ZERO }
                .add_to(loads, crossbar);
        }
    }
}

/// The scenario's force at the tip, a safety wire, and the crew.
fn load_from_outside(
    rig: &Rig,
    state: &State,
    around: &Surroundings,
    work: &mut Scratch,
    events: &mut Vec<Event>,
) {
    let kanto = rig.kanto(state.extensions);
    if rig.scenario.load.tip_force != DVec3::ZERO {
        let force = rig.scenario.load.at(rig.seconds(state.tick + 1));
        Load { force, ..Load::ZERO }.add_to(&mut work.loads, kanto.tip());
    }
    let places = &work.places[..kanto.sites_abreast.len()];
    work.wire = rig.is_in_street().then(|| Wire::near(places, &around.spot, kanto.reach)).flatten();
    if let Some(wire) = work.wire {
        wire.support(kanto, (places, &mut work.loads), &rig.newmark, events);
    }
    if let Some(push) = around.lapse.and_then(|lapse| lapse.push) {
        push.load(&Place::among(places, 0), kanto.mass, &rig.newmark).add_to(&mut work.loads, 0);
    }
}

/// Ends the lanterns' tick, now that their hooks' motion is known.
#[inline(always)]
fn swing_lanterns(
    rig: &Rig,
    state: &mut State,
    may_crash: bool,
    work: &mut Scratch,
) -> Result<(), NotConverged> {
    let (design, dt, mut sound) = (&rig.scenario.rig.lantern, rig.dt(), true);
    for (column, (hooks, lanterns)) in rig.columns.iter().zip(&mut state.lanterns).enumerate() {
        let hook = work.places[hooks.crossbars].along(hooks.offset);
        lanterns.correct(design, hooks, work.driven[column] - hook.acceleration, dt);
        // A real cord would go slack in a crash, where a rigid one is flung round faster than the tick.
        if may_crash {
            lanterns.cord.rate = lanterns.cord.rate.no_longer_than(FASTEST_CRASH_TURN / dt);
            lanterns.cord.acceleration =
                lanterns.cord.acceleration.no_longer_than(FASTEST_CRASH_TURN / (dt * dt));
        }
        let turn = lanterns.cord.rate.length_squared() * (dt * dt);
        // At a radian a tick the explicit swing has run away, though its numbers may still be finite.
        sound &= (Lanes::splat(1.0) - turn).all_positive();
        let centre = lanterns.centre(design, hook);
        work.centres[column] = Centres { position: centre.value, velocity: centre.rate };
    }
    if sound { Ok(()) } else { Err(NotConverged) }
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
