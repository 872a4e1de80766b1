//! The wind against its definition.

use std::f64::consts::TAU;

use glam::DVec2;
use kanto::sim::wind::{EDDY_LENGTH, Wind};

use crate::runs::*;

const SPEED: f64 = 4.0;
const DEVIATION: f64 = 1.0;
/// Samples a second, and in each record.
const RATE: f64 = 8.0;
const SAMPLES: usize = 8192;

/// Records of a wind toward +x.
fn records(count: u64) -> Vec<Vec<DVec2>> {
    let air = scenario(&format!("air.wind_speed={SPEED} air.gustiness=0.25 air.wind_toward=90")).air;
    let record = |wind: Wind| (0..SAMPLES).map(|sample| wind.at(sample as f64 / RATE, DVec2::ZERO)).collect();
    (1..=count).map(|seed| record(Wind::new(&air, &[], seed))).collect()
}

#[test]
fn a_rising_wind_gains_its_rate_for_ten_minutes_and_then_holds() {
    let wind = Wind::new(&scenario("air.wind_speed=1 air.wind_rise=0.5 air.gustiness=0").air, &[], 1);
    for (minutes, speed) in [(0.0, 1.0), (3.0, 2.5), (10.0, 6.0), (60.0, 6.0)] {
        assert!((wind.at(60.0 * minutes, DVec2::ZERO).length() - speed).abs() < 1e-12, "{minutes}");
    }
}

#[test]
fn the_quick_sine_of_the_gusts_is_the_true_one() {
    for turns in (-4000..4000).map(|step| f64::from(step) * 0.013_7) {
        let quick = kanto::sim::math::lanes::Lanes::splat(turns).sin_of_turns().0[0];
        assert!((quick - libm::sin(turns * std::f64::consts::TAU)).abs() < 1e-5, "{turns}");
    }
}

#[test]
fn gusts_have_the_mean_and_the_variance_asked_for() {
    let samples = records(30).concat();
    let mean = samples.iter().sum::<DVec2>() / samples.len() as f64;
    let variance = samples.iter().map(|sample| (sample.x - SPEED) * (sample.x - SPEED)).sum::<f64>()
        / samples.len() as f64;
    assert!(mean.distance(DVec2::new(SPEED, 0.0)) < 0.01 * SPEED, "{mean}");
    assert_near(variance, DEVIATION * DEVIATION, 0.02, "variance");
}

#[test]
fn gusts_have_von_karmans_spectrum() {
    let records = records(12);
    let circle: Vec<DVec2> =
        (0..SAMPLES).map(|k| DVec2::from(libm::sincos(TAU * k as f64 / SAMPLES as f64))).collect();
    let bin_width = RATE / SAMPLES as f64;
    // Bands of two octaves, from 0.004 Hz to 1 Hz.
    for first in [4, 16, 64, 256] {
        let (mut found, mut expected) = (0.0, 0.0);
        for bin in first..4 * first {
            for record in &records {
                let sum: DVec2 = record
                    .iter()
                    .enumerate()
                    .map(|(k, wind)| circle[k * bin % SAMPLES] * (wind.x - SPEED))
                    .sum();
                found += 2.0 * (sum / SAMPLES as f64).length_squared() / records.len() as f64;
            }
            let n = bin as f64 * bin_width * EDDY_LENGTH / SPEED;
            let density =
                DEVIATION * DEVIATION * 4.0 * EDDY_LENGTH / SPEED / libm::pow(1.0 + 70.8 * n * n, 5.0 / 6.0);
            expected += density * bin_width;
        }
        assert_near(found, expected, 0.12, &format!("variance in the band from bin {first}"));
    }
}

#[test]
fn drag_follows_the_power_law_in_height_and_the_bearing() {
    let mut run = start(
        "model=rigid support.kind=clamped rig.crook=0 contacts=false rig.lantern.damping=3 \
         air.wind_speed=3 air.gustiness=0 air.shear=0.3 air.wind_toward=0",
    );
    idle(&mut run, 15.0);
    for lantern in run.snapshot().lanterns {
        let speed = 3.0 * libm::pow((lantern.hang_point.y - 0.4) / 10.0, 0.3);
        let drag = 0.5 * 1.2 * 0.6 * std::f64::consts::FRAC_PI_4 * 0.45 * 0.64 * speed * speed;
        assert_near(
            lantern.cord.z / lantern.cord.y,
            drag / (0.59 * 9.81),
            1e-4,
            "tangent of the swing toward -z",
        );
    }
}

#[test]
fn the_wind_eases_in_for_a_bearer_and_not_on_a_stand() {
    let speed_at = |kind: &str, seconds: f64| {
        let mut run = start(&format!("control=auto air.wind_speed=2 air.gustiness=0 support.kind={kind}"));
        idle(&mut run, seconds);
        run.snapshot().wind.length()
    };
    assert_eq!(
        [speed_at("clamped", 0.0), speed_at("bearer", 0.0), speed_at("bearer", 10.0)],
        [2.0, 0.0, 2.0]
    );
}
