//! One implicit step of the pole and its lanterns together, under all their loads.

use glam::{DVec3, Vec3Swizzles};

use super::event::Event;
use super::ground;
use super::hold::Hold;
use super::kanto::Kanto;
use super::lanterns::{Centres, Swing};
use super::loading;
use super::math::jet::Jet;
use super::math::lanes::{LANES, Lanes, widest};
use super::pole::NotConverged;
use super::pole::place::{Load, Loads, Place, Places};
use super::rig::Rig;
use super::state::{Scratch, State};
use super::surroundings::Surroundings;
use super::wind::Flow;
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

    let wind_force = loading::load(rig, state, (&flow, around), (places, loads), (exposure, swings));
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
        loading::weigh_lanterns(rig, swings, loads);
        linkage.add_masses(places, loads, system);
        pole.solve(&mut state.pole, newmark, system, hold.is_none())?;
        if is_steady {
            pole.keep_matrix(&mut state.pole, system);
        }
    }
    linkage.correct(system, newmark, places);
    swing_lanterns(rig, state, hold.is_none() || around.lapse.is_some(), (places, swings), centres)?;

    let gave =
        places[kanto.butt() / LANES].point.acceleration.lane(kanto.butt() % LANES) - grip.point.acceleration;
    state.readings.support_force = held.map_or(DVec3::ZERO, |load| load.force - load.mass[0] * gave);
    state.readings.wind_force = wind_force;
    pole.move_datums(&mut state.pole, places, system);
    Ok(())
}

fn turns_slowly(kanto: &Kanto, places: &[Places]) -> bool {
    let velocity = |site: usize| places[site / LANES].point.rate.lane(site % LANES);
    let most = SLOW_TURN * kanto.pole.bamboo.length();
    velocity(kanto.tip()).distance_squared(velocity(kanto.butt())) < most * most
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

/// Ends the lanterns' tick, now that their hooks' motion is known. If it fails, they are left as they were.
fn swing_lanterns(
    rig: &Rig,
    state: &mut State,
    may_crash: bool,
    (places, swings): (&[Places], &mut [Swing]),
    centres: &mut [Centres],
) -> Result<(), NotConverged> {
    let (design, dt) = (rig.scenario.rig.lantern, rig.dt());
    widest(
        #[inline(always)]
        || {
            let (columns, mut sound) = (rig.columns.iter().zip(&state.lanterns), true);
            for (((hooks, before), swing), centres) in columns.zip(&mut *swings).zip(centres) {
                let hook = places[hooks.crossbars].along(hooks.offset);
                swing.correct(&design, hooks, (before, hook.acceleration), dt);
                let cord = &mut swing.cord;
                // A real cord would go slack in a crash, where a rigid one is flung round faster than the tick.
                if may_crash {
                    cord.rate = cord.rate.no_longer_than(FASTEST_CRASH_TURN / dt);
                    cord.acceleration = cord.acceleration.no_longer_than(FASTEST_CRASH_TURN / (dt * dt));
                }
                // At a radian a tick the explicit swing has run away, though its numbers may still be finite.
                sound &= (Lanes::splat((dt * dt).recip()) - cord.rate.length_squared()).all_positive();
                let centre = hook + *cord * design.hang_length;
                *centres = Centres { position: centre.value, velocity: centre.rate };
            }
            if !sound {
                return Err(NotConverged);
            }
            for (lanterns, Swing { cord, .. }) in state.lanterns.iter_mut().zip(swings) {
                // Part by part: the whole would be copied by a call, which is slower.
                lanterns.cord = Jet { value: cord.value, rate: cord.rate, acceleration: cord.acceleration };
            }
            Ok(())
        },
    )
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
