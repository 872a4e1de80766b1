//! The street's other poles: they are simulated, raised together, mostly standing, and never affect the player.

use glam::{DVec2, Vec3, Vec3Swizzles};
use kanto::sim::venue::{KERB, STREET_LENGTH, WIRE};
use kanto::sim::{Event, Input, Part, Technique};
use kanto::snapshot::{StreetPole, StreetSnapshot};
use kanto::street::Street;

use crate::runs::{holds, idle, kanto, scenario, start, ticks};

fn street(overrides: &str, poles: usize) -> Street {
    Street::new(&scenario(overrides), poles)
}

/// The angle from upright of the line from a pole's butt to its middle, in degrees.
fn lean(pole: &StreetPole) -> f32 {
    (pole.spine[4] - pole.spine[0]).angle_between(Vec3::Y).to_degrees()
}

fn sim(poles: usize, seconds: &str) -> serde_json::Value {
    let output = kanto(["sim", "--set", &format!("street.poles={poles}"), "--seconds", seconds, "--json"]);
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn nine_in_ten_stand_after_a_minute_and_the_player_is_untouched() {
    let (among, alone) = (sim(280, "60"), sim(0, "60"));
    assert_eq!((&among["street_poles"], &alone["street_poles"]), (&280.into(), &0.into()));
    assert!(among["street_standing"].as_u64().unwrap() >= 252, "{among}");
    assert_eq!(among["state_hash"], alone["state_hash"]);
}

#[test]
fn the_festival_fills_the_avenue_with_ten_thousand_lanterns_of_four_sizes() {
    let street = street("", 280);
    let shown = street.snapshot();
    assert!((10_000..12_000).contains(&shown.lanterns.len()), "{}", shown.lanterns.len());
    assert!((0..4).all(|size| shown.poles.iter().any(|pole| pole.size == size)));
    let marks: Vec<_> = shown.poles.iter().map(|pole| pole.bearer.origin().xz()).collect();
    let length = 2.0 * marks.iter().map(|mark| mark.y.abs()).fold(0.0, f64::max);
    assert!((length - STREET_LENGTH).abs() < 10.0, "{length}");
    for (index, mark) in marks.iter().enumerate() {
        assert!((3.5..KERB - 3.0).contains(&mark.x.abs()), "{mark}");
        assert!(marks[..index].iter().all(|other| other.distance(*mark) > 4.0), "{mark}");
    }
}

#[test]
fn the_whistle_raises_every_pole_together_and_the_crews_let_go() {
    let mut street = street("", 40);
    street.run_until(StreetSnapshot::WHISTLE);
    assert_eq!(street.standing(), 0);
    for pole in &street.snapshot().poles {
        assert!(lean(pole) > 55.0 && pole.pushed_at.is_some(), "{}", lean(pole));
        assert!(pole.spine.iter().all(|point| point.y > 0.4), "{:?}", pole.spine);
    }
    street.run_until(StreetSnapshot::WHISTLE + 4.0);
    assert!(street.snapshot().poles.iter().all(|pole| (20.0..50.0).contains(&lean(pole))));
    street.run_until(15.0);
    assert_eq!(street.standing(), 40);
    for pole in &street.snapshot().poles {
        assert!(lean(pole) < 6.0 && pole.pushed_at.is_none() && pole.lit > 0.95, "{pole:?}");
    }
}

#[test]
fn bearers_change_technique_add_extensions_and_keep_to_their_marks() {
    let mut street = street("", 24);
    let mut seen = [false; 5];
    for second in 15..150 {
        street.run_until(second.into());
        for pole in &street.snapshot().poles {
            assert!(pole.bearer.carry.stance.length() < 3.0, "at {second} s: {pole:?}");
            for technique in Technique::ALL {
                seen[technique as usize] |= pole.bearer.carry.blend.weight(technique) > 0.95;
            }
        }
    }
    assert_eq!(seen, [true; 5]);
    let extensions: Vec<usize> = street.snapshot().poles.iter().map(|pole| pole.extensions).collect();
    assert!(extensions.contains(&0) && extensions.iter().any(|&count| count >= 3), "{extensions:?}");
}

#[test]
#[ignore = "slow tier: minutes of a whole street"]
fn a_pole_that_falls_on_the_wire_is_lit_again_and_raised() {
    let mut street = street("", 120);
    let on_wire = |pole: &StreetPole| {
        pole.spine.windows(2).any(|ends| {
            let [a, b] = [0, 1].map(|end| ends[end].xy().abs().as_dvec2());
            a.x < WIRE.x && b.x > WIRE.x && (a.lerp(b, (WIRE.x - a.x) / (b.x - a.x)).y - WIRE.y).abs() < 0.4
        })
    };
    let mut time = 12.0;
    let fallen = loop {
        time += 1.0;
        assert!(time < 400.0, "no pole fell");
        street.run_until(time);
        if let Some(index) = street.snapshot().poles.iter().position(on_wire) {
            break index;
        }
    };
    street.run_until(time + 2.0);
    let pole = &street.snapshot().poles[fallen];
    assert!(on_wire(pole) && pole.lit < 1.0, "{pole:?}");
    street.run_until(time + 35.0);
    let pole = &street.snapshot().poles[fallen];
    assert!(lean(pole) < 15.0 && pole.lit > 0.95 && pole.pushed_at.is_none(), "{pole:?}");
}

#[test]
fn a_gust_reaches_a_place_downwind_after_the_time_that_the_wind_takes() {
    let run = start("air.wind_speed=4 air.wind_toward=0");
    let (wind, downwind) = (&run.rig().wind, glam::DVec2::new(0.0, -60.0));
    for time in [3.0, 20.0, 41.5] {
        let here = wind.at(time, glam::DVec2::ZERO);
        assert!(here.distance(wind.at(time + 15.0, downwind)) < 1e-9);
        assert!(here.distance(wind.at(time, downwind)) > 0.01);
    }
}

#[test]
fn the_street_is_the_same_on_one_thread_and_on_many_at_any_frame_rate() {
    let (mut by_frames, mut at_once) = (street("air.wind_speed=3", 20), street("air.wind_speed=3", 20));
    (1..=14 * 90).for_each(|frame| by_frames.follow(f64::from(frame) / 90.0));
    at_once.run_until(14.0);
    assert_eq!(by_frames.hash(), at_once.hash());
    assert_ne!(by_frames.hash(), street("air.wind_speed=3", 20).hash());
}

/// As with the player's hashes: a difference on one machine is a bug.
#[test]
fn every_machine_gives_a_street_the_same_bits() {
    let mut street = street("air.wind_speed=4.5 air.wind_toward=70", 32);
    street.run_until(40.0);
    assert_eq!(format!("{:016x}", street.hash()), "7ea72a8c32ec2b92");
}

#[test]
fn a_frame_of_the_street_allocates_nothing() {
    let mut street = street("", 28);
    street.follow(0.1);
    let frames = || (10..40 * 90).for_each(|frame| street.follow(f64::from(frame) / 90.0));
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn after_a_seek_the_poles_stand_as_their_programmes_have_them_and_stay_up() {
    let mut street = street("air.wind_speed=2", 40);
    street.follow(3000.0);
    assert!(street.snapshot().poles.iter().any(|pole| pole.extensions >= 3));
    street.run_until(3020.0);
    assert!(street.standing() >= 36, "{}", street.standing());
    street.follow(0.0);
    assert_eq!(street.hash(), self::street("air.wind_speed=2", 40).hash());
}

#[test]
fn poles_that_crash_in_a_high_wind_are_raised_from_where_they_lie() {
    let mut street = street("air.wind_speed=5 air.wind_toward=40", 16);
    let tips = |street: &Street| street.snapshot().poles.iter().map(|pole| pole.spine[8]).collect::<Vec<_>>();
    let mut lowest = f32::MAX;
    for tenth in 1..600 {
        let before = tips(&street);
        street.follow(f64::from(tenth) / 10.0);
        for (before, after) in before.into_iter().zip(tips(&street)) {
            assert!(before.distance(after) < 3.0, "a tip jumped from {before} to {after}");
            lowest = lowest.min(after.y);
        }
    }
    assert!(lowest < 0.5, "no pole reached the ground");
}

#[test]
fn a_hurricane_fells_the_street_and_leaves_every_number_finite() {
    for speed in [12, 100] {
        let mut street = street(&format!("air.wind_speed={speed} air.wind_toward=70"), 12);
        for second in 1..45 {
            street.run_until(second.into());
            let shown = street.snapshot();
            assert!(shown.lanterns.iter().all(|lantern| lantern.centre.is_finite()));
            assert!(shown.poles.iter().all(|pole| pole.crewman.skeleton().head.is_finite()));
        }
        assert!(street.standing() < 6);
    }
}

#[test]
fn the_kerb_stops_the_player_and_the_wire_catches_his_pole_but_not_in_the_contest() {
    let rightward = Input::new(glam::DVec2::X, None);
    for model in ["modal", "beam"] {
        let mut run = start(&format!("model={model} air.wind_speed=0"));
        assert!(!holds(&mut run, rightward, 60.0));
        let mut met = Vec::new();
        for _ in 0..ticks(4.0) {
            met.extend(run.tick(rightward).iter().filter_map(|event| match event {
                Event::Contact { parts, .. } => Some(*parts),
                _ => None,
            }));
        }
        assert!(met.contains(&[Part::Pole, Part::Wire]), "{model}");
        idle(&mut run, 4.0);
        let (summary, stance) = (run.summary(), run.snapshot().bearer.unwrap().stance);
        assert!(summary.outcome != "diverged" && (KERB - 2.5..KERB).contains(&stance.x), "{summary:?}");
    }
}

#[test]
fn the_contest_ground_ends_at_its_stands_and_at_the_judges() {
    for (way, edge) in [(DVec2::X, KERB), (DVec2::NEG_X, KERB), (DVec2::Y, 27.0), (DVec2::NEG_Y, 27.0)] {
        let mut run = start("mode=contest model=modal support.technique=hand air.wind_speed=0");
        holds(&mut run, Input::new(way, None), 50.0);
        idle(&mut run, 4.0);
        let furthest = run.summary().max_distance;
        assert!((edge - 2.5..edge).contains(&furthest), "{furthest} m toward {way}");
    }
}
