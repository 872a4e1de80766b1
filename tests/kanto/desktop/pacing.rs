//! Fixed ticks from frames of any length, and the quality that steps down when they are late.

use kanto::pacing::{LONGEST_CATCH_UP, Pacer, TICK, interpolate};
use kanto::render::Quality;
use kanto::ui::frame_times::FrameTime;

use super::player::Player;

#[test]
fn the_frame_rate_never_reaches_the_physics() {
    let play = |frames: &[f64]| {
        let mut player = Player::in_a_run(&["air.wind_speed=2"]);
        player.push_right(0.4);
        player.update(TICK / 2.0);
        frames.iter().for_each(|&elapsed| player.update(elapsed));
        player.snapshot()
    };
    let steady = play(&[1.0 / 60.0; 120]);
    assert!((steady.time - 2.0).abs() < 1e-9);
    assert_eq!(play(&[1.0 / 30.0; 60]), steady);
    assert_eq!(play(&[1.0 / 144.0; 288]), steady);
    assert_eq!(play(&[0.001, 0.449, 0.05, 0.5, 0.3, 0.002, 0.398, 0.3]), steady);
}

#[test]
fn catch_up_is_capped_and_the_rest_is_not_owed() {
    let mut pacer = Pacer::default();
    assert_eq!(f64::from(pacer.ticks_due(1.9, 1.0)), LONGEST_CATCH_UP * 240.0);
    assert_eq!(pacer.ticks_due(0.0, 1.0), 0);
}

#[test]
fn shown_time_advances_evenly_at_a_rate_that_does_not_divide_the_ticks() {
    let mut player = Player::in_a_run(&[]);
    player.wait(0.1);
    for _ in 0..50 {
        let before = player.live().shown().time;
        player.update(1.0 / 144.0);
        assert!((player.live().shown().time - before - 1.0 / 144.0).abs() < 1e-9);
    }
}

#[test]
fn interpolation_puts_moving_parts_between_their_two_places() {
    let mut player = Player::in_a_run(&["air.wind_speed=3"]);
    player.push_right(1.0);
    player.wait(1.5);
    let earlier = player.snapshot();
    player.wait(0.1);
    let later = player.snapshot();
    let between = interpolate(&earlier, &later, 0.25);

    let [earlier, between, later] = [earlier, between, later].map(|snapshot| {
        assert!((snapshot.lanterns[0].cord.length() - 1.0).abs() < 1e-9);
        let skeleton = snapshot.bearer.unwrap().skeleton;
        [snapshot.pole[3].position, snapshot.lanterns[0].hang_point, skeleton.eyes, skeleton.arms[1].wrist]
    });
    for part in 0..4 {
        assert!(earlier[part].distance(later[part]) > 1e-3);
        assert!(between[part].distance(0.75 * earlier[part] + 0.25 * later[part]) < 1e-12);
    }
}

/// The quality after each four seconds, where a frame takes as long as `interval` gives for its quality.
fn qualities(player: &mut Player, interval: impl Fn(Quality) -> f64) -> [Quality; 4] {
    std::array::from_fn(|_| {
        let mut left = 4.0;
        while left > 0.0 {
            let interval = interval(player.app.settle_quality(Quality::High));
            player.app.record_frame(FrameTime { interval, work: 0.001 });
            left -= interval;
        }
        player.app.settle_quality(Quality::High)
    })
}

#[test]
fn automatic_quality_steps_down_until_frames_are_on_time() {
    use Quality::{High, Low, Medium};
    let by_quality =
        |intervals: [f64; 3]| qualities(&mut Player::at_the_title(), |it| intervals[it as usize]);
    assert_eq!(by_quality([0.005, 0.01, 0.02]), [High; 4]);
    assert_eq!(by_quality([0.01, 0.02, 0.04]), [Medium; 4]);
    assert_eq!(by_quality([0.03, 0.06, 0.12]), [Medium, Low, Low, Low]);
    assert_eq!(by_quality([1.0 / 30.0; 3])[3], High, "a display at 30 Hz is no faster at low quality");

    let mut player = Player::at_the_title();
    player.app.record_frame(FrameTime { interval: 5.0, work: 5.0 });
    assert_eq!(qualities(&mut player, |_| 0.016), [High; 4], "one stall does not count");
}

#[test]
fn a_headset_loses_pixels_before_it_loses_quality() {
    let mut player = Player::at_the_title();
    player.app.enter_headset(Default::default(), 0.0);
    let late_at_high = |quality| if quality == Quality::High { 1.0 / 45.0 } else { 1.0 / 90.0 };
    assert_eq!(
        qualities(&mut player, late_at_high),
        [Quality::High, Quality::High, Quality::Medium, Quality::Medium]
    );
    assert_eq!(player.app.render_scale(), 0.7);
}
