//! One implicit step of the pole and its lanterns together, under all their loads.

use glam::{DVec3, Vec3Swizzles};

use super::event::Event;
use super::ground;
use super::hold::Hold;
use super::kanto::{Kanto, Piece};
use super::pole::NotConverged;
use super::pole::place::{Load, Place};
use super::rig::Rig;
use super::state::{Scratch, State};
use super::surroundings::Surroundings;
use super::totals::centre_of_mass;
use super::wind::Flow;
use super::wires::Wire;

/// The bamboo's own resistance to spin, for each kg of the kantō: kg·m², and 1/s of decay.
const SPIN_INERTIA: f64 = 1e-3;
const SPIN_DECAY: f64 = 10.0;
/// Radians in a tick.
const FASTEST_CRASH_TURN: f64 = 0.4;

/// Leaves the places in `work` at the end of the tick.
pub fn advance(
    rig: &Rig,
    state: &mut State,
    (hold, flow, around): (Option<Hold>, Flow, &Surroundings),
    work: &mut Scratch,
    events: &mut Vec<Event>,
) -> Result<(), NotConverged> {
    let (kanto, newmark) = (rig.kanto(state.extensions), &rig.newmark);
    let (pole, count) = (&kanto.pole, kanto.sites.len());
    state.pole.predict(pole, newmark);
    let grip_site = hold.map(|hold| pole.site(hold.grip.value));
    pole.locate(&state.pole, kanto.sites.iter().chain(&grip_site), &mut work.places);

    pole.begin(&state.pole, rig.gravity(), &mut work.system);
    if hold.is_none() {
        let (inertia, spin) = (SPIN_INERTIA * kanto.mass, state.pole.spin);
        let firmness = 1.0 + newmark.apparent_mass(0.0, SPIN_DECAY);
        work.system.free_spin(inertia * firmness, -inertia * (spin.acceleration + SPIN_DECAY * spin.rate));
    }
    state.readings.wind_force =
        load_pieces(rig, kanto, &flow, work) + hang_lanterns(rig, state, (&flow, around), work);
    work.loads[kanto.tip()].push(0.0, rig.scenario.load.at(rig.seconds(state.tick + 1)));
    if rig.has_ground() {
        load_ground(rig, kanto, hold, work, events);
    }
    work.wire =
        rig.is_in_street().then(|| Wire::near(&work.places[..count], around.mark, kanto.reach)).flatten();
    if let Some(wire) = work.wire {
        wire.support(kanto, (&work.places, &mut work.loads), newmark, events);
    }
    if let Some(push) = around.lapse.and_then(|lapse| lapse.push) {
        push.act(&work.places[0], kanto.mass, newmark, &mut work.loads[0]);
    }
    let (size, damping) = ((kanto.mass, pole.bamboo.length()), rig.scenario.support.rotary_damping);
    work.loads[count] =
        hold.map_or(Load::ZERO, |hold| hold.load(&work.places[count], size, damping, newmark));
    for (place, load) in work.places.iter().zip(&work.loads[..count + usize::from(hold.is_some())]) {
        work.system.add(place, load);
    }

    pole.solve(&mut state.pole, newmark, &mut work.system, hold.is_none())?;

    for place in &mut work.places[..count] {
        work.system.correct(place, newmark);
    }
    state.readings.support_force = hold.map_or(DVec3::ZERO, |_| {
        let load = &work.loads[count];
        load.force - load.mass[0] * work.system.correct(&mut work.places[count], newmark)
    });
    pole.move_datums(&mut state.pole, &work.places, &mut work.system);
    let mut sound = true;
    for ((lantern, hook), &driven) in state.lanterns.iter_mut().zip(&rig.hooks).zip(&work.driven) {
        lantern.correct(
            &rig.scenario.rig.lantern,
            driven,
            work.places[hook.crossbar].along(hook.offset),
            rig.dt(),
        );
        // A real cord would go slack in a crash, where a rigid one is flung round faster than the tick.
        if hold.is_none() || around.lapse.is_some() {
            lantern.cord.rate = lantern.cord.rate.clamp_length_max(FASTEST_CRASH_TURN / rig.dt());
        }
        // At a radian a tick the explicit swing has run away, though its numbers may still be finite.
        sound &= lantern.cord.rate.length_squared() * rig.dt() * rig.dt() < 1.0;
    }
    if sound { Ok(()) } else { Err(NotConverged) }
}

/// Starts each site's load with its piece's weight, inertia and drag. Gives the sum of the drag.
fn load_pieces(rig: &Rig, kanto: &Kanto, flow: &Flow, work: &mut Scratch) -> DVec3 {
    let mut wind_force = DVec3::ZERO;
    for ((piece, place), load) in kanto.pieces.iter().zip(&work.places).zip(&mut work.loads) {
        *load = Load::ZERO;
        load.carry(piece.point_mass, place.point.acceleration - rig.gravity());
        load.turn(place.arm.acceleration * -piece.rotary_inertia(), piece.rotary_inertia());
        let drag = rod_drag(piece, place, flow);
        load.push(0.0, drag);
        wind_force += drag;
    }
    wind_force
}

/// Only the flow across a rod pushes on it.
fn rod_drag(piece: &Piece, place: &Place, flow: &Flow) -> DVec3 {
    let passing = flow.at(place.point.value.y) - place.point.rate;
    flow.drag(piece.drag_area, passing.reject_from_normalized(place.arm.value))
}

/// Swings the lanterns and hangs them on their crossbars' loads. Gives the sum of their drag.
fn hang_lanterns(
    rig: &Rig,
    state: &mut State,
    (flow, around): (&Flow, &Surroundings),
    work: &mut Scratch,
) -> DVec3 {
    let design = &rig.scenario.rig.lantern;
    let buffeting = rig.wind.buffeting(around.began + state.time(rig), around.mark, design.diameter);
    let mut lanterns = state.lanterns.iter_mut().zip(&mut work.driven).zip(buffeting);
    let mut wind_force = DVec3::ZERO;
    for row in rig.hooks.chunk_by(|a, b| a.crossbar == b.crossbar) {
        let crossbar = row[0].crossbar;
        let (place, load) = (&work.places[crossbar], &mut work.loads[crossbar]);
        let wind = flow.at(place.point.value.y - design.hang_length);
        for (hook, ((lantern, driven), buffet)) in row.iter().zip(&mut lanterns) {
            let point = place.along(hook.offset);
            lantern.predict(rig.dt());
            let passing = wind + DVec3::Y.cross(wind) * buffet - lantern.centre(design, point).rate;
            let drag = flow.drag(design.drag_area(), passing);
            *driven = rig.gravity() + drag / design.mass;
            lantern.pull(design, *driven, point, hook.offset, load);
            wind_force += drag;
        }
        let knock = std::mem::take(&mut state.knocks[crossbar]);
        load.force += knock.impulse / rig.dt();
        load.leverage += knock.leverage / rig.dt();
    }
    wind_force
}

fn load_ground(rig: &Rig, kanto: &Kanto, hold: Option<Hold>, work: &mut Scratch, events: &mut Vec<Event>) {
    let share = kanto.mass / kanto.sites.len() as f64;
    for (index, (site, piece)) in kanto.sites.iter().zip(&kanto.pieces).enumerate() {
        // The piece being fitted is longer than the hand is high: a helper has it, clear of the ground.
        if hold.is_none_or(|hold| site.distance > hold.grip.value) {
            ground::support(&work.places[index], piece, share, &rig.newmark, &mut work.loads[index], events);
        }
    }
}

/// Notes what the bearer will see at the start of the next tick.
pub fn take_readings(rig: &Rig, state: &mut State, places: &[Place]) {
    let support = state.support().value;
    let watched = rig.kanto(state.extensions).watched();
    state.readings.watched = watched.map(|site| (places[site].point.value - support).xz());
    state.readings.centre_of_mass = centre_of_mass(rig, state, places);
}
