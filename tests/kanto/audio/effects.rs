//! Knocks, creaks and wind.

use glam::{DVec3, Quat};
use kanto::audio::Volume;
use kanto::sim::{Control, Event, Outcome, Part};
use kanto::snapshot::{PoleNode, Snapshot};

use super::{EFFECTS, Take, knock};

const ON_THE_RIGHT: DVec3 = DVec3::new(4.0, 2.0, 0.0);

#[test]
fn a_knock_is_heard_at_its_events_time_at_any_speed() {
    for (speed, time) in [(1.0, 0.3121), (1.0, 0.3312), (0.1, 0.0437), (4.0, 1.2345)] {
        let take = Take { speed, events: vec![(time, knock(ON_THE_RIGHT, 0.5))], ..Take::of(EFFECTS) };
        let heard = take.record(0.6).onset().unwrap();
        assert!((heard - time / speed).abs() < 0.002, "{heard} for {time} at {speed}");
    }
}

#[test]
fn a_knock_is_heard_on_its_side_of_the_head() {
    let right_over_left = |position: DVec3, turn: f32| {
        let mut take = Take { events: vec![(0.1, knock(position, 0.5))], ..Take::of(EFFECTS) };
        take.head.orientation = Quat::from_rotation_y(turn.to_radians());
        let [left, right] = take.record(0.3).ears(0.1..0.2);
        right / left
    };
    assert!(right_over_left(ON_THE_RIGHT, 0.0) > 3.0);
    assert!(right_over_left(ON_THE_RIGHT.with_x(-4.0), 0.0) < 1.0 / 3.0);
    assert!(right_over_left(ON_THE_RIGHT, 180.0) < 1.0 / 3.0);
    assert!((right_over_left(ON_THE_RIGHT, -90.0) - 1.0).abs() < 0.1);
}

#[test]
fn a_knock_is_louder_when_it_is_harder_or_nearer() {
    let level = |distance: f64, speed: f64| {
        let events = vec![(0.1, knock(DVec3::new(0.0, 1.6, -distance), speed))];
        Take { events, ..Take::of(EFFECTS) }.record(0.3).level(0.1..0.2)
    };
    assert!(level(10.0, 1.0) > 2.0 * level(10.0, 0.1));
    let halved = level(20.0, 1.0) / level(10.0, 1.0);
    assert!((halved - 0.5).abs() < 0.05, "{halved}");
}

#[test]
fn near_poles_creak_as_they_sway_and_knock_in_a_wind() {
    let record = |poles: usize, wind_speed: f64, z: f32| {
        let mut take = Take { poles, from: 20.0, ..Take::of(EFFECTS) };
        (take.scenario.air.wind_speed, take.head.position.z) = (wind_speed, z);
        take.record(6.0)
    };
    let (calm, windy) = (record(16, 0.5, 0.0), record(16, 3.0, 0.0));
    let level = calm.level(1.0..6.0);
    assert!(record(0, 0.5, 0.0).peak() < 1e-9 && (1e-4..0.02).contains(&level), "{level}");
    assert!(record(16, 0.5, 100.0).level(1.0..6.0) < level / 5.0);
    assert!(windy.peak() > 3.0 * calm.peak(), "{} and {}", windy.peak(), calm.peak());
}

#[test]
fn a_lantern_that_rattles_knocks_once_and_does_not_buzz() {
    let events = (0..120).map(|tick| (0.1 + f64::from(tick) / 240.0, knock(ON_THE_RIGHT, 0.5))).collect();
    let recording = Take { events, ..Take::of(EFFECTS) }.record(0.6);
    assert!(recording.level(0.1..0.2) > 10.0 * recording.level(0.4..0.6));
}

#[test]
fn nothing_clips_when_everything_happens_at_once() {
    let mut take = Take::of(Volume::default());
    (take.from, take.head.position) =
        (3.5, kanto::sim::venue::floats().nth(9).unwrap().as_vec3().with_y(2.0));
    let at_the_ear = take.head.position.as_dvec3();
    let crash = |index: u16| {
        let parts = [Part::Lantern(usize::from(index % 46)), Part::Ground];
        Event::Contact { parts, position: at_the_ear, impulse: 50.0, speed: 50.0 }
    };
    take.events = (0..1000).map(|index| (3.5 + f64::from(index) * 2e-3, crash(index))).collect();
    take.events.push((4.0, Event::Ended(Outcome::Broke)));
    let peak = take.record_with(2.0, |snapshot| snapshot.wind = DVec3::X * 100.0).peak();
    // The lower bound shows that the limiter was active.
    assert!((0.69..0.71).contains(&peak), "{peak}");
}

#[test]
fn numbers_that_make_no_sense_leave_no_trace() {
    let events = vec![(0.05, knock(DVec3::NAN, f64::NAN)), (0.1, knock(DVec3::INFINITY, -1.0))];
    let recording = Take { events, ..Take::of(Volume::default()) }.record_with(1.0, |snapshot| {
        if snapshot.time < 0.2 {
            snapshot.wind = DVec3::NAN;
            snapshot.pole = vec![PoleNode { position: DVec3::MAX, stress: f64::NAN, ..PoleNode::default() }];
        }
    });
    assert!(recording.peak() < 0.71 && recording.level(0.5..1.0) > 0.01);
}

#[test]
fn bamboo_creaks_as_its_stress_changes_and_more_when_that_is_high() {
    let level = |mean: f64, swing: f64| {
        let bend = |snapshot: &mut Snapshot| {
            let stress_share = mean + swing * libm::sin(3.0 * snapshot.time);
            snapshot.pole = vec![PoleNode { position: DVec3::Y * 5.0, stress_share, ..PoleNode::default() }];
        };
        Take::of(EFFECTS).record_with(1.0, bend).level(0.0..1.0)
    };
    let (still, light, heavy) = (level(0.7, 0.0), level(0.15, 0.05), level(0.7, 0.05));
    assert!(still < 1e-6 && light > 1e-3 && heavy > 2.5 * light, "{still} {light} {heavy}");
}

#[test]
fn the_wind_grows_with_its_speed_and_is_louder_in_the_ear_that_it_blows_on() {
    let ears = |speed: f64| {
        Take::of(EFFECTS).record_with(1.0, |snapshot| snapshot.wind = DVec3::X * speed).ears(0.1..1.0)
    };
    let ([calm, _], [breeze, _], [windward, leeward]) = (ears(0.0), ears(2.0), ears(8.0));
    assert!(calm < 1e-6 && breeze > 1e-3 && windward > 4.0 * breeze, "{calm} {breeze} {windward}");
    assert!(windward > 1.3 * leeward, "{windward} {leeward}");
}

#[test]
fn under_direct_the_weight_lands_with_a_thud_and_creaks_only_while_it_changes() {
    let bearer = kanto::run::Run::new(&Default::default()).unwrap().snapshot().bearer;
    let record = |control| {
        let mut take = Take::of(EFFECTS);
        take.scenario.control = control;
        take.record_with(3.0, |snapshot| {
            let bounce = if snapshot.time > 2.0 { 150.0 * libm::sin(12.0 * snapshot.time) } else { 0.0 };
            snapshot.bearer.clone_from(&bearer);
            (snapshot.support, snapshot.support_force) =
                (DVec3::new(0.2, 1.9, -0.3), DVec3::Y * (490.0 + bounce));
        })
    };
    let carried = record(Control::Direct);
    let [thud, still, bounced] = [0.0..0.3, 1.6..2.0, 2.2..3.0].map(|seconds| carried.level(seconds));
    assert!(thud > 0.02 && bounced > 0.003 && still < bounced / 10.0, "{thud}, {still}, {bounced}");
    assert_eq!(record(Control::Guided).onset(), None, "someone else carries it");
}

#[test]
fn a_slip_lost_footing_and_a_joint_near_breaking_each_have_a_sound_that_grows_with_the_danger() {
    let held = crate::runs::start("air.wind_speed=0").snapshot();
    // Each closure brings a held pole to a fraction of one limit.
    let dangers: [fn(&mut Snapshot, f64); 3] = [
        |snapshot, share| {
            snapshot.support_force.x = share * snapshot.bearer.as_ref().unwrap().slip_limit.unwrap()
        },
        |snapshot, share| snapshot.bearer.as_mut().unwrap().footing.margin = 0.5 * (0.6 - share),
        |snapshot, share| snapshot.pole[0].stress_share = share,
    ];
    let bands = [1900.0, 420.0, 3800.0];
    for (danger, own_band) in dangers.into_iter().zip(bands) {
        let [safe, near, at_the_limit] = [0.4, 0.76, 0.99].map(|share| {
            Take::of(EFFECTS).record_with(1.5, |snapshot| {
                *snapshot = Snapshot { time: snapshot.time, ..held.clone() };
                danger(snapshot, share);
            })
        });
        let levels = [&safe, &near, &at_the_limit].map(|recording| recording.level(0.0..1.5));
        assert!(
            levels[0] < 1e-6 && levels[1] > 0.015 && levels[2] > 1.4 * levels[1],
            "{own_band}: {levels:?}"
        );
        let power = |hertz: f64| {
            (-10..=10).map(|step| at_the_limit.tone(0.0..1.5, hertz + 3.0 * f64::from(step))).sum::<f64>()
        };
        assert!(
            bands.iter().all(|&other| other == own_band || power(own_band) > 2.0 * power(other)),
            "{own_band}"
        );
    }
}
