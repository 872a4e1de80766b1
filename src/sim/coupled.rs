//! One implicit step of the pole and its lanterns together, under all their loads.

use glam::{DVec3, Vec3Swizzles};

use super::ending;
use super::event::{EndCause, Event};
use super::hold::{Hold, Reaction};
use super::kanto::Kanto;
use super::lanterns::{Centres, Swing};
use super::loading;
use super::math::jet::Jet;
use super::math::lanes::{LANES, Lanes, with_simd};
use super::pole::place::{Load, Loads, Place, Places};
use super::rig::Rig;
use super::state::{Scratch, State};
use super::surfaces::Surfaces;
use super::surroundings::Surroundings;
use super::wind::Flow;
use super::wires::{KantoAt, Wire};

/// The bamboo's own resistance to spin, for each kg of the kantō: kg·m², and 1/s of decay.
const SPIN_INERTIA: f64 = 1e-3;
const SPIN_DECAY: f64 = 10.0;
/// A matrix is kept only while the tip swings round the butt slower than this, rad/s.
const SLOW_TURN: f64 = 0.2;
/// Radians in a tick.
const FASTEST_CRASH_TURN: f64 = 0.4;
/// No model may make the pole longer than it is by more than this share.
const GREATEST_STRETCH: f64 = 0.019;

/// What acts on the kantō in one tick.
pub struct Conditions<'a> {
    pub hold: Hold,
    /// The other bearer's, during a hand-over. It is at the same point of the pole.
    pub second_hold: Option<Hold>,
    pub flow: Flow<'a>,
    pub around: &'a Surroundings,
}

/// What one tick found at the support.
pub struct Held {
    pub point: Jet<DVec3>,
    pub reaction: Reaction,
    pub second_reaction: Option<Reaction>,
}

/// Leaves the places and the lanterns' centres in `work` at the end of the tick.
pub fn advance(
    rig: &Rig,
    state: &mut State,
    Conditions { hold, second_hold, flow, around }: Conditions,
    work: &mut Scratch,
    events: &mut Vec<Event>,
) -> Result<Held, EndCause> {
    let (kanto, newmark, has_ended) = (state.kanto(rig), &rig.newmark, state.ending.is_some());
    let Scratch { kinematics, system, places, loads, gripped, exposure, swings, centres, wires, .. } = work;
    let limits_stretch = rig.limits_stretch() && !ending::beam_can_take_over(rig, state);
    let (pole, places) = (&kanto.pole, &mut places[..kanto.site_groups.len()]);

    // Predict the coordinates at the end of the tick, and find the sites there.
    state.pole.predict(pole, newmark);
    let is_feeding = hold.grip.value != pole.bamboo.butt;
    let sites =
        if is_feeding { kanto.sites_gripped_at(hold.grip.value, gripped) } else { &kanto.site_groups };
    let jacobian = pole.locate(&state.pole, sites, kinematics, places);

    // Gather the loads at the predicted motion: weight, air, lanterns, the hold, and whatever it has landed on.
    let wind_force =
        loading::load(rig, state, &flow, around, loading::Buffers { places, loads, exposure, swings });
    load_from_outside(rig, state, around, places, loads);
    let predicted = Place::among(places, kanto.butt());
    let held = hold.load(&predicted, rig, kanto);
    held.add_to(loads, kanto.butt());
    let second = second_hold.map(|hold| (hold, hold.load(&predicted, rig, kanto)));
    if let Some((_, load)) = &second {
        load.add_to(loads, kanto.butt());
    }
    let venue = rig.has_ground().then(|| rig.scenario.venue());
    *wires = venue.map_or([None; 2], |venue| Wire::near(places, venue, &around.spot, kanto.reach));
    for (wire, is_touched) in wires.iter().zip(&mut state.on_wires) {
        match wire {
            Some(wire) => {
                wire.load(KantoAt { kanto, pole: &state.pole, places }, is_touched, loads, newmark, events)
            }
            None => *is_touched = false,
        }
    }
    let is_caught = state.on_wires.contains(&true);
    let surfaces = venue.map(|venue| Surfaces::new(venue, around.spot, kanto, *newmark));
    let has_landed = surfaces.is_some_and(|on| on.load_sites(kanto, hold.grip.value, places, loads, events));

    // Correct the accelerations, with the kept matrix if that will do, and otherwise by Newton's method.
    pole.begin_forces(&state.pole, rig.gravity(), system);
    jacobian.add_forces(places, loads, system);
    let is_steady = !(has_ended || second.is_some() || is_feeding || is_caught || has_landed)
        && turns_slowly(kanto, places);
    let is_due = |tick: u64| (tick + around.stagger).is_multiple_of(rig.ticks_per_matrix);
    if !is_steady || is_due(state.tick) || !pole.solve_with_kept_matrix(&mut state.pole, newmark, system) {
        pole.begin_masses(&state.pole, system);
        if has_ended && rig.has_ground() {
            let (inertia, spin) = (SPIN_INERTIA * kanto.mass, state.pole.spin);
            let firmness = 1.0 + newmark.apparent_mass(0.0, SPIN_DECAY);
            system.free_spin(inertia * firmness, -inertia * (spin.acceleration + SPIN_DECAY * spin.rate));
        }
        loading::add_lantern_masses(rig, swings, loads);
        jacobian.add_masses(places, loads, system);
        if let Some(surfaces) = surfaces {
            surfaces.load_broken_ends(kanto, &state.pole, system, events);
        }
        pole.solve(&mut state.pole, newmark, system, has_ended).map_err(|_| EndCause::NotConverged)?;
        if is_steady {
            pole.keep_matrix(&mut state.pole, system);
        }
    }
    if is_due(state.tick + 1) {
        state.pole.discard_factors();
    }
    if limits_stretch && pole.is_stretched_beyond(&state.pole, GREATEST_STRETCH) {
        return Err(EndCause::Stretched);
    }

    // Bring the sites to the solution, and finish the lanterns' swing from their hooks' motion.
    jacobian.correct(system, newmark, places);
    swing_lanterns(rig, state, has_ended || around.intervention.is_some(), places, swings, centres)?;

    let point = places[kanto.butt() / LANES].point.lane(kanto.butt() % LANES);
    let corrected = Place { point, ..predicted };
    let reaction = hold.reaction(&held, &predicted, &corrected);
    let second_reaction = second.map(|(hold, load)| hold.reaction(&load, &predicted, &corrected));
    let support_force = second_reaction.map_or(reaction.force, |second| reaction.force + second.force);
    (state.readings.support_force, state.readings.wind_force) = (support_force, wind_force);
    pole.move_datums(&mut state.pole, places, system);
    Ok(Held { point: hold.held_point(&corrected), reaction, second_reaction })
}

fn turns_slowly(kanto: &Kanto, places: &[Places]) -> bool {
    let velocity = |site: usize| places[site / LANES].point.rate.lane(site % LANES);
    let most = SLOW_TURN * kanto.pole.bamboo.length();
    velocity(kanto.tip()).distance_squared(velocity(kanto.butt())) < most * most
}

/// The scenario's force at the tip, and the fork that raises the pole.
fn load_from_outside(
    rig: &Rig,
    state: &State,
    around: &Surroundings,
    places: &[Places],
    loads: &mut [Loads],
) {
    let kanto = state.kanto(rig);
    if rig.scenario.load.tip_force != DVec3::ZERO {
        let force = rig.scenario.load.at(rig.seconds(state.tick + 1));
        Load { force, ..Load::ZERO }.add_to(loads, kanto.tip());
    }
    if let Some(push) = around.intervention.and_then(|intervention| intervention.push) {
        push.load(&Place::among(places, 0), kanto.mass, &rig.newmark).add_to(loads, 0);
    }
}

/// Ends the lanterns' tick, now that their hooks' motion is known. If it fails, they are left as they were.
fn swing_lanterns(
    rig: &Rig,
    state: &mut State,
    may_crash: bool,
    places: &[Places],
    swings: &mut [Swing],
    centres: &mut [Centres],
) -> Result<(), EndCause> {
    let (design, dt) = (rig.scenario.rig.lantern, rig.dt());
    with_simd(
        #[inline(always)]
        || {
            let (columns, mut sound) = (rig.columns.iter().zip(&state.lanterns), true);
            for (((hooks, before), swing), centres) in columns.zip(&mut *swings).zip(centres) {
                let hook = places[hooks.crossbars].along(hooks.offset);
                swing.correct(&design, hooks, before, hook.acceleration, dt);
                let cord = &mut swing.cord;
                // A real cord would go slack in a crash, where a rigid one is flung round faster than the tick.
                if may_crash {
                    cord.rate = cord.rate.clamp_length_max(FASTEST_CRASH_TURN / dt);
                    cord.acceleration = cord.acceleration.clamp_length_max(FASTEST_CRASH_TURN / (dt * dt));
                }
                // At a radian a tick the explicit swing has run away, though its numbers may still be finite.
                sound &= (Lanes::splat((dt * dt).recip()) - cord.rate.length_squared()).all_positive();
                let centre = hook + *cord * design.hang_length;
                *centres = Centres { position: centre.value, velocity: centre.rate };
            }
            if !sound {
                return Err(EndCause::NotConverged);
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
pub(crate) fn take_readings(rig: &Rig, state: &mut State, work: &Scratch) {
    let (kanto, support) = (state.kanto(rig), state.support().value);
    let point = |site: usize| work.places[site / LANES].point.value.lane(site % LANES);
    state.readings.watched = kanto.watched().map(|site| (point(site) - support).xz());
    state.readings.tip = point(kanto.tip());
    let (value, rate) = with_simd(
        #[inline(always)]
        || super::totals::centre_of_mass(rig, kanto, &work.places, &work.centres),
    );
    state.readings.centre_of_mass = Jet { value, rate, acceleration: DVec3::ZERO };
}
