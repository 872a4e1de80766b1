//! Collisions, the fall, candles and sparks.

use glam::DVec3;
use kanto::run::Run;
use kanto::sim::ball::{Ball, collide};
use kanto::sim::math::grid::Grid;
use kanto::sim::sparks::{MAX_SPARKS, Spark, Sparks};
use kanto::sim::wind::{Flow, Profile};
use kanto::sim::{self, Event, Input, Outcome, Part, Rig, Scratch, State};

use crate::laws::totals_of;
use crate::runs::*;

fn ball(x: f64, speed: f64, mass: f64) -> Ball {
    Ball { position: DVec3::X * x, velocity: DVec3::X * speed, radius: 0.5, mass }
}

fn events(run: &mut Run, seconds: f64) -> Vec<Event> {
    (0..ticks(seconds)).flat_map(|_| run.tick(Input::default()).to_vec()).collect()
}

#[test]
fn a_collision_keeps_momentum_and_pushes_the_lighter_ball_further() {
    let (mut light, mut heavy) = (ball(0.0, 2.0, 1.0), ball(0.8, 0.0, 3.0));
    let hit = collide(&mut light, &mut heavy, |_| 0.5).unwrap();
    // v₁ = (m₁ − e m₂) u / M and v₂ = m₁ (1 + e) u / M.
    assert_eq!((light.velocity.x, heavy.velocity.x, hit.impulse, hit.speed), (-0.25, 0.75, 2.25, 2.0));
    assert!((light.position.x + 0.15).abs() < 1e-12 && (heavy.position.x - 0.85).abs() < 1e-12);
}

#[test]
fn coincident_balls_part_and_distant_ones_are_left_alone() {
    let (mut a, mut b) = (ball(0.0, 0.0, 1.0), ball(0.0, 0.0, 1.0));
    assert!(collide(&mut a, &mut b, |_| 1.0).is_some());
    assert_eq!(a.position.distance(b.position), 1.0);
    assert!(collide(&mut a, &mut b, |_| 1.0).is_none());
}

#[test]
fn colliding_lanterns_add_no_momentum_to_a_weightless_kanto() {
    for model in MODELS {
        let rig = Rig::new(&scenario(&format!(
            "model={model} control=balance support.technique=nagashi gravity=0 air.density=0"
        )))
        .unwrap();
        let mut work = Scratch::new(&rig);
        let mut state = State::new(&rig, &mut work);
        for (index, hook) in rig.hooks.iter().enumerate() {
            let rate = DVec3::new([1.5, -1.2, 0.6][index % 3], 0.0, 0.1);
            state.lanterns[hook.column].cord.rate.set_lane(hook.lane(), rate);
        }
        let (before, mut events) = (totals_of(&rig, &state).momentum, Vec::new());
        let mut from_support = DVec3::ZERO;
        for _ in 0..ticks(2.0) {
            sim::step(&rig, &mut state, Input::default(), &mut work, &mut events);
            from_support += state.readings.support_force * rig.dt();
        }
        let exchanged: f64 = events
            .iter()
            .map(|event| if let Event::Contact { impulse, .. } = event { *impulse } else { 0.0 })
            .sum();
        let after = totals_of(&rig, &state).momentum - from_support
            + state
                .pending_impulses
                .iter()
                .map(|pending_impulses| pending_impulses.impulse.sum())
                .sum::<DVec3>();
        assert!(exchanged > before.length(), "{model}: {exchanged} N s");
        assert!(after.distance(before) < 0.01 * before.length(), "{model}: {before} became {after}");
    }
}

#[test]
fn in_a_gusty_breeze_lanterns_touch_and_nearly_all_candles_stay_lit() {
    let mut run = start("control=auto support.skill=3 air.wind_speed=2.5");
    let events = events(&mut run, 60.0);
    let count = |kind: fn(&[Part; 2]) -> bool| {
        events.iter().filter(|event| matches!(event, Event::Contact { parts, .. } if kind(parts))).count()
    };
    let (each_other, pole) =
        (count(|parts| matches!(parts[1], Part::Lantern(_))), count(|parts| parts[1] == Part::Pole));
    println!("{each_other} contacts with each other and {pole} with the pole; {} lit", run.summary().lit);
    assert!(each_other > 0 && pole > 0 && run.outcome().is_none() && run.summary().lit >= 44);
}

#[test]
fn lanterns_resting_on_the_pole_make_no_events_and_do_not_pass_through_it() {
    let mut run = start(
        "model=rigid rig.crook=0 support.kind=clamped air.wind_speed=6 air.gustiness=0 air.wind_toward=90",
    );
    assert!(!events(&mut run, 30.0).is_empty());
    assert_eq!(events(&mut run, 5.0), []);
    let centres: Vec<DVec3> =
        run.snapshot().lanterns.iter().map(|lantern| lantern.hang_point + lantern.cord * 0.4).collect();
    assert!(centres.iter().all(|centre| centre.with_y(0.0).length() > 0.225 + 0.02));
    assert!(centres.windows(2).all(|pair| pair[0].distance(pair[1]) > 0.44));
}

#[test]
fn parts_that_overlap_at_rest_never_collide() {
    for row in ["{height=9,length=0.5,lanterns=1}", "{height=9,length=0.3,lanterns=3}"] {
        let hash = |contacts: bool| {
            let mut run = start(&format!(
                "support.kind=clamped air.wind_speed=4 rig.crossbars=[{row}] contacts={contacts}"
            ));
            idle(&mut run, 5.0);
            run.state().hash()
        };
        assert_eq!(hash(true), hash(false));
    }
}

#[test]
fn a_dropped_kanto_throws_sparks_and_comes_to_rest_with_its_tip_on_the_ground_and_its_candles_out() {
    for (model, lean) in [
        ("beam", "start.pitch=5"),
        ("beam", "start.roll=5"),
        ("modal", "start.roll=-5 start.pitch=-4"),
        ("rigid", "start.pitch=-5"),
    ] {
        let mut run = start(&format!("model={model} {lean} control=balance"));
        let mut fall = run.clone();
        let snapshots = watch(&mut fall, 0.25, 80);
        let [.., before, last] = &snapshots[..] else { unreachable!() };
        let what = format!("{model} from {lean}");
        assert_eq!(fall.outcome(), Some(Outcome::Fell), "{what}");
        assert!(
            snapshots.iter().any(|snapshot| snapshot.sparks.len() > 20) && last.sparks.is_empty(),
            "{what}"
        );
        assert!(
            snapshots.iter().flat_map(|snapshot| &snapshot.pole).all(|node| node.position.y > -0.2),
            "{what}"
        );
        for (node, earlier) in last.pole.iter().zip(&before.pole) {
            assert!(
                node.position.y > 0.0 && node.position.distance(earlier.position) < 0.005,
                "{what}: {node:?}"
            );
        }
        assert!(
            tip(last).y < 0.3 && last.pole[0].position.distance(last.support) < 1e-6,
            "{what}: {}",
            tip(last)
        );
        assert!(last.crossbars.iter().all(|crossbar| crossbar.axis.y.abs() < 0.2), "{what}");
        assert!(
            last.lanterns.iter().all(|lantern| (lantern.hang_point + lantern.cord * 0.4).y > 0.22),
            "{what}"
        );

        let mut out = 0;
        while !run.is_over() {
            out += run
                .tick(Input::default())
                .iter()
                .filter(|event| matches!(event, Event::CandleOut { .. }))
                .count();
        }
        assert!(out > 30 && run.summary().lit == 46 - out, "{what}: {out} out");
    }
}

#[test]
fn a_pole_with_no_damping_can_hit_the_ground() {
    let overrides = "control=auto rig.damping_ratio=0 air.wind_speed=12 air.wind_toward=20";
    let lands = |run: &mut Run| {
        idle(run, 10.0);
        run.outcome() == Some(Outcome::Fell)
    };
    assert_eq!(out_of_twenty(overrides, lands), 20);
}

#[test]
fn sparks_are_born_apart_and_no_more_than_the_limit() {
    let mut sparks = Sparks::new(1);
    sparks.throw(5000.0, &Ball { radius: 0.2, ..Ball::default() });
    assert_eq!(sparks.alive.len(), MAX_SPARKS);
    for (index, a) in sparks.alive.iter().enumerate() {
        assert!(
            sparks.alive[..index]
                .iter()
                .all(|b| a.ball.position.distance(b.ball.position) >= a.ball.radius + b.ball.radius)
        );
    }
}

#[test]
fn sparks_bounce_elastically_lose_life_by_it_and_are_removed_at_zero() {
    let spark = |x: f64, speed: f64| Spark { ball: Ball { radius: 0.01, ..ball(x, speed, 1e-4) }, life: 1.0 };
    let (mut sparks, mut grid) = (Sparks::new(1), Grid::with_capacity(MAX_SPARKS, 0));
    let vacuum = Flow { wind: DVec3::ZERO, density: 0.0, profile: &Profile::new(0.0) };
    sparks.alive = vec![spark(0.0, 1.0), spark(0.1, 0.0), spark(-5.0, 0.0)];
    let mut advance = |sparks: &mut Sparks, count| {
        (0..count).for_each(|_| sparks.advance(0.005, DVec3::ZERO, &vacuum, false, &mut grid))
    };
    advance(&mut sparks, 40);
    let [first, second, lone] = sparks.alive[..] else { panic!("{:?}", sparks.alive) };
    assert_eq!((first.ball.velocity.x, second.ball.velocity.x), (0.0, 1.0));
    assert!(first.life < lone.life && second.life < lone.life && lone.life < 1.0);
    advance(&mut sparks, 400);
    assert_eq!(sparks.alive, []);
}
