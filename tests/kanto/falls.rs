//! What happens once a pole is lost or overloaded: nothing impossible is ever reported as a result.

use glam::DVec3;
use kanto::run::Run;
use kanto::sim::venue::NET_EDGE;
use kanto::sim::{Event, Input, Outcome, Part};
use kanto::snapshot::PoleNode;
use rayon::prelude::*;

use crate::runs::*;

/// Plays to the end of the fall, and returns the events after the pole was lost.
fn fall(run: &mut Run, mut watch: impl FnMut(&Run)) -> Vec<Event> {
    assert!(!holds(run, Input::default(), 120.0), "it was held");
    let mut events = run.events().to_vec();
    while !run.is_over() {
        events.extend(run.tick(Input::default()));
        watch(run);
    }
    events
}

#[test]
fn modal_on_a_stand_stops_before_it_stretches_and_names_beam() {
    for extensions in [0, 7] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("modal.csv");
        let line = format!(
            "sim --seconds 30 --json --set support.kind=clamped --set model=modal --set rig.extensions={extensions} --csv"
        );
        let output = kanto(line.split(' ').chain(path.to_str()));
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &result["outcome"]), (Some(1), &"diverged".into()));
        assert!(String::from_utf8_lossy(&output.stderr).contains("beam"));
        for row in csv::Reader::from_path(&path).unwrap().deserialize::<kanto::run::table::Row>() {
            let row = row.unwrap();
            let reach = DVec3::new(row.tip_x, row.tip_y, row.tip_z).length();
            assert!(reach < 1.02 * result["length"].as_f64().unwrap(), "{reach} m at {} s", row.time);
        }
    }
}

#[test]
fn a_modal_pole_that_a_bearer_drops_keeps_its_length_and_has_fallen() {
    for extensions in [0, 3, 7] {
        let mut run =
            start(&format!("model=modal control=balance air.wind_toward=180 rig.extensions={extensions}"));
        fall(&mut run, |run| {
            assert_near(drawn_length(&run.snapshot()), run.summary().length, 0.02, "length")
        });
        assert_eq!(run.outcome(), Some(Outcome::Fell));
    }
}

#[test]
fn the_wire_catches_the_pole_and_the_bearer_hangs_on_to_its_butt() {
    let mut run = start("control=guided air.wind_toward=90");
    let events = fall(&mut run, |_| ());
    assert!(
        events.iter().any(|event| matches!(event, Event::Contact { parts: [Part::Pole, Part::Wire], .. }))
    );
    idle(&mut run, 10.0);
    let rest = run.snapshot();
    assert_eq!(run.outcome(), Some(Outcome::Fell));
    assert!(
        rest.pole[0].position.y < 1.3 && tip(&rest).y > 4.0,
        "{} to {}",
        rest.pole[0].position,
        tip(&rest)
    );
}

fn assert_none_rests_in_the_stands(settings: &[&str], directions: u32) {
    let cases: Vec<_> =
        settings.iter().flat_map(|setting| (0..directions).map(move |turn| (setting, turn))).collect();
    cases.into_par_iter().for_each(|(setting, turn)| {
        let toward = 47 * (turn + 2) % 360;
        let overrides = format!("control=auto {setting} seed={turn} air.wind_toward={toward}");
        let mut run = start(&overrides);
        fall(&mut run, |_| ());
        assert_ne!(run.outcome(), Some(Outcome::Diverged), "{overrides}");
        let (venue, pole) = (run.scenario().venue(), run.snapshot().pole);
        for PoleNode { position, .. } in &pole {
            let is_in_stands = venue.beyond_wires(*position) > NET_EDGE && position.y < 3.0;
            let is_in_building = position.x.abs() > venue.building_line() + 0.1;
            assert!(!is_in_stands && !is_in_building && position.y > -0.2, "{overrides}: {position}");
        }
        assert!(pole[0].position.y < 1.5, "{overrides}: the butt is at {}", pole[0].position);
    });
}

const FALLS: [&str; 6] = [
    "air.wind_speed=6",
    "air.wind_speed=5 rig.extensions=4 support.technique=forehead",
    "air.wind_speed=5 rig.extensions=7",
    "air.wind_speed=6 mode=contest",
    "air.wind_speed=2 control=guided model=modal",
    "air.wind_speed=2 control=balance rig.extensions=6",
];

#[test]
fn no_pole_comes_to_rest_in_the_stands_or_in_a_building() {
    assert_none_rests_in_the_stands(&FALLS, 3);
}

#[test]
#[ignore = "slow tier: 600 falls"]
fn no_pole_comes_to_rest_in_the_stands_whatever_the_wind() {
    assert_none_rests_in_the_stands(&FALLS, 100);
}

#[test]
fn a_dropped_pole_breaks_when_it_is_overloaded() {
    let mut run = start("control=balance start.pitch=5 rig.sections=[{strength=25e6}]");
    let mut overloaded_whole = 0;
    let events = fall(&mut run, |run| {
        overloaded_whole += usize::from(breaks(run).is_empty() && run.snapshot().stress_share() >= 1.0);
    });
    let snaps = events.iter().filter(|event| matches!(event, Event::Snapped { .. })).count();
    assert!(snaps > 0 && snaps == breaks(&run).len() && overloaded_whole == 0, "{snaps}, {overloaded_whole}");
    // The pole fell before it broke.
    assert_eq!(run.outcome(), Some(Outcome::Fell));
}

#[test]
fn a_broken_pole_comes_apart_and_its_upper_piece_falls_to_the_ground() {
    for model in FLEXIBLE_MODELS {
        let mut run = start(&format!("model={model} control=auto rig.extensions=7 air.wind_speed=3.2"));
        let mut widest = 0.0f64;
        fall(&mut run, |run| {
            let faces = run
                .snapshot()
                .pole
                .windows(2)
                .find(|pair| pair[0].distance == pair[1].distance)
                .map(<[_]>::to_vec);
            widest = widest.max(faces.map_or(0.0, |faces| faces[0].position.distance(faces[1].position)));
        });
        let pole = run.snapshot().pole;
        let upper = PoleNode::pieces(&pole).last().unwrap();
        assert_eq!(run.outcome(), Some(Outcome::Broke), "{model}");
        assert!(widest > 0.5 && upper.iter().all(|node| node.position.y < 0.5), "{model}: {widest} m");
    }
}
