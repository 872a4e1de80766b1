//! The bands, the crowd and the whistle.

use glam::Vec3;
use kanto::audio::Volume;
use kanto::audio::call;
use kanto::audio::music::{self, BEAT, Hit, PIECE};
use kanto::sim::{Event, Outcome, venue};
use kanto::snapshot::StreetSnapshot;

use super::{EFFECTS, NOTHING, Take};
use crate::runs::scenario;

const MUSIC: Volume = Volume { music: 1.0, ..NOTHING };
const CROWD: Volume = Volume { crowd: 1.0, ..NOTHING };

/// Puts the listener `aside` metres along x from the middle float.
fn beside_a_float(aside: f32) -> Take {
    let mut take = Take::of(MUSIC);
    take.head.position = venue::floats().nth(9).unwrap().as_vec3() + Vec3::new(aside, 2.0, 0.0);
    take
}

#[test]
fn every_part_fills_the_piece_and_no_more() {
    let last_of = |wanted: Hit| music::hits().filter(|&(_, hit)| hit == wanted).last().unwrap().0;
    for end in [last_of(Hit::Rim), last_of(Hit::DampedGong), music::tune().last().unwrap().end] {
        assert!((PIECE - BEAT - 1e-9..PIECE).contains(&end), "{end}");
    }
}

#[test]
fn a_band_is_heard_from_its_float() {
    for (aside, nearer) in [(-4.0, 1), (4.0, 0)] {
        let ears = beside_a_float(aside).record(1.0).ears(0.0..1.0);
        assert!(ears[nearer] > 2.0 * ears[1 - nearer], "{ears:?}");
    }
    let [near, far] = [10.0, 40.0].map(|aside| beside_a_float(aside).record(1.0).level(0.0..1.0));
    assert!(far > 0.0 && near > 2.5 * far, "{near} {far}");
}

#[test]
fn slow_motion_slows_the_drum_and_leaves_the_flute_in_tune() {
    // In the third bar the drum strikes once a beat under one long note. That also holds when the piece
    // repeats.
    let (bar, note) = (8.0 * BEAT, music::tune().into_iter().find(|note| note.end > 8.5 * BEAT).unwrap());
    for (speed, round) in [(1.0, 0.0), (0.5, 0.0), (1.0, PIECE)] {
        let recording = Take { from: round + bar + 0.2, speed, ..beside_a_float(1.0) }.record(1.8);
        for beat in [1.0, 2.0] {
            let at = (beat * BEAT - 0.2) / speed;
            let [before, after] =
                [at - 0.06..at - 0.01, at + 0.01..at + 0.06].map(|span| recording.level(span));
            assert!(after > 1.8 * before, "beat {beat} at {speed}: {before} {after}");
        }
        let tone = |ratio: f64| recording.tone(0.2..0.23, f64::from(note.hertz) * ratio);
        assert!(tone(1.0) > 5.0 * tone(0.5).max(tone(0.94)).max(tone(1.06)), "at {speed}");
    }
}

#[test]
fn the_crowd_calls_while_its_words_are_shown_and_murmurs_between() {
    let recording = Take::of(CROWD).record(9.0);
    let windows = || (1..35).map(|quarter| f64::from(quarter) * 0.25);
    let level = |at: f64| recording.level(at..at + 0.25);
    let between = |at: &f64| [-0.3, 0.0, 0.4].iter().all(|by| call::words_at(at + by).is_none());
    assert!(windows().filter(between).all(|at| level(at) > 0.005));
    let murmur = windows().filter(between).map(level).fold(0.0, f64::max);
    for word in 0..2 {
        let shown = windows().find(|&at| call::words_at(at).is_some_and(|words| words[word] > 0.0)).unwrap();
        assert!(level(shown - 0.1) > 1.8 * murmur, "word {word} at {shown}: {} {murmur}", level(shown - 0.1));
    }
}

#[test]
fn the_crowd_gasps_at_a_fall() {
    let level = |events| Take { events, ..Take::of(CROWD) }.record(1.5).level(0.7..1.2);
    assert!(level(vec![(0.1, Event::Ended(Outcome::Fell))]) > 1.8 * level(Vec::new()));
}

#[test]
fn applause_is_as_loud_as_the_snapshot_says() {
    let level = |applause| {
        Take::of(CROWD).record_with(1.0, |snapshot| snapshot.crowd.applause = applause).level(0.3..1.0)
    };
    let levels = [0.0, 0.5, 1.0].map(level);
    assert!(levels[1] > 1.2 * levels[0] && levels[2] > 1.3 * levels[1], "{levels:?}");
}

#[test]
fn the_whistle_sounds_as_the_street_is_raised_and_only_if_there_is_one() {
    let onset = |overrides| Take { scenario: scenario(overrides), ..Take::of(EFFECTS) }.record(2.0).onset();
    assert!((onset("street.poles=8").unwrap() - StreetSnapshot::WHISTLE).abs() < 0.005);
    assert_eq!(onset(""), None);
}

#[test]
fn each_volume_turns_its_own_part_down() {
    let level = |volume| Take::of(volume).record_with(0.5, |snapshot| snapshot.wind.x = 6.0).level(0.1..0.5);
    assert_eq!([level(NOTHING), level(Volume { master: 0.0, ..Volume::default() })], [0.0; 2]);
    for (full, half) in [
        (MUSIC, Volume { music: 0.5, ..NOTHING }),
        (CROWD, Volume { crowd: 0.5, ..NOTHING }),
        (EFFECTS, Volume { effects: 0.5, ..NOTHING }),
        (Volume::default(), Volume { master: 0.5, ..Volume::default() }),
    ] {
        let ratio = level(half) / level(full);
        assert!((ratio - 0.25).abs() < 0.01, "{half:?}: {ratio}");
    }
}
