//! A simulated player whose only input is the picture: the default view, small, with no HUD and no marks.
//!
//! It reads the lean from the lanterns' position in the picture, and its own motion from the optical flow.

use std::collections::VecDeque;

use glam::{DMat2, DVec2, dvec2};
use image::RgbaImage;
use kanto::present::Presentation;
use kanto::run::Run;
use kanto::scene::Scene;
use kanto::sim::{Input, TICK_RATE};
use kanto::street::Street;

use crate::render::{WIDE, try_render};
use crate::runs::{holds, start, ticks};

const BREEZE: &str = "control=balance support.assist=1 air.wind_speed=1";
const SIZE: [u32; 2] = [320, 180];
/// The half width and half height of the window in which the lanterns are tracked, in pixels.
const ATTENTION: DVec2 = dvec2(44.0, 26.0);
const OTHER_POLES: usize = 24;
/// The player gets 12 pictures a second, and moves the stick 0.23 s after each.
const TICKS_PER_LOOK: u64 = 20;
const TICKS_LATE: u64 = 56;
const LOOK: f64 = TICKS_PER_LOOK as f64 / TICK_RATE as f64;
/// Stick gains: per degree of lean, per degree a second, per m/s of walking, and per m from the mark.
const GAINS: [f64; 4] = [0.25, 0.1, 0.2, 0.03];
/// The time over which the lean's rate and the walking speed are estimated, s.
const RATE_LAG: f64 = 0.17;
const WALK_LAG: f64 = 0.35;

fn picture(run: &Run, street: &Street) -> RgbaImage {
    let (snapshot, mut scene) = (run.snapshot(), Scene::default());
    let presentation = Presentation {
        street: Some(street.snapshot()),
        ..Presentation::new(run.dimensions(), &snapshot, run.scenario().venue())
    };
    presentation.fill(&mut scene);
    try_render(&scene, &presentation.view(WIDE), SIZE).unwrap()
}

/// The mean green of the pixels around a position.
fn shade(picture: &RgbaImage, x: u32, y: u32) -> f64 {
    let near = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
    near.map(|(x, y)| f64::from(picture.get_pixel(x, y)[1])).sum::<f64>() / 9.0
}

/// The centre of the yellowest patch near `last`, in pixels. That patch is the player's own lanterns.
fn lanterns(picture: &RgbaImage, last: DVec2) -> DVec2 {
    let is_near = |&(x, y): &(u32, u32)| ((dvec2(x.into(), y.into()) - last) / ATTENTION).length() < 1.0;
    let (mut sum, mut total) = (last * 1e-9, 1e-9);
    for (x, y) in (1..SIZE[0] - 1).flat_map(|x| (1..SIZE[1] - 1).map(move |y| (x, y))).filter(is_near) {
        let weight = (shade(picture, x, y) - 140.0).clamp(0.0, 15.0);
        sum += dvec2(x.into(), y.into()) * weight;
        total += weight;
    }
    sum / total
}

/// The distance walked between two pictures, (right, forward) in m, from a Lucas–Kanade fit of the optical flow
/// across the trees and the stands.
fn walked(before: &RgbaImage, after: &RgbaImage) -> DVec2 {
    /// The player assumes that the scenery is this far to each side, m, and that the lens is stereographic with
    /// this many pixels per radian at its centre.
    const ASIDE: f64 = 20.0;
    const FOCAL_LENGTH: f64 = 0.45 * SIZE[1] as f64;
    let (mut normal, mut fitted) = (DMat2::IDENTITY, DVec2::ZERO);
    for (x, y) in (2..SIZE[0] - 2).flat_map(|x| (SIZE[1] / 2..SIZE[1] * 87 / 100).map(move |y| (x, y))) {
        let across = (f64::from(x) + 0.5 - f64::from(SIZE[0]) / 2.0) / (2.0 * FOCAL_LENGTH);
        let (sin, cos) = libm::sincos(2.0 * libm::atan(across));
        // Poles and lanterns move by themselves, so ignore the road and anything near a bright light.
        let is_lit = |seen: &RgbaImage| (x - 2..=x + 2).any(|x| seen.get_pixel(x, y)[0] > 100);
        if sin.abs() < 0.6 || is_lit(before) || is_lit(after) {
            continue;
        }
        let change = shade(after, x, y) - shade(before, x, y);
        let flow = dvec2(-cos, sin) * sin.abs() / ASIDE * FOCAL_LENGTH * (1.0 + across * across);
        let slope: f64 =
            [before, after].map(|seen| shade(seen, x + 1, y) - shade(seen, x - 1, y)).iter().sum();
        // Limit the weight of any single edge.
        let (row, weight) = (flow * slope / 4.0, 1.0 / (1.0 + slope * slope / 50.0));
        normal += DMat2::from_cols(row * row.x, row * row.y) * weight;
        fitted -= row * change * weight;
    }
    normal.inverse() * fitted
}

/// The player's calibration: the lanterns' position in balance, and how far a degree of lean moves them.
struct Practice {
    upright: DVec2,
    degrees_a_pixel: DVec2,
}

impl Practice {
    fn new() -> Self {
        let [upright, right, forward] = ["", "start.roll=2", "start.pitch=2"].map(|lean| {
            let run = start(&format!("{BREEZE} {lean}"));
            lanterns(&picture(&run, &Street::new(run.scenario(), 0)), dvec2(160.0, 36.0))
        });
        Self { upright, degrees_a_pixel: 2.0 / (dvec2(right.x, forward.y) - upright) }
    }

    /// Returns how long the player holds the pole, up to a minute.
    fn play(&self, run: &mut Run) -> f64 {
        let mut street = Street::new(run.scenario(), OTHER_POLES);
        street.run_until(30.0);
        let (mut last, mut stick, mut decided) = (picture(run, &street), DVec2::ZERO, VecDeque::new());
        let (mut place, [mut smoothed_lean, mut velocity, mut strayed]) = (self.upright, [DVec2::ZERO; 3]);
        for tick in 0..ticks(60.0) {
            if tick.is_multiple_of(TICKS_PER_LOOK) {
                street.run_until(30.0 + run.seconds());
                let seen = picture(run, &street);
                place = lanterns(&seen, place);
                let lean = (place - self.upright) * self.degrees_a_pixel;
                let rate = (lean - smoothed_lean) / RATE_LAG;
                smoothed_lean += rate * LOOK;
                velocity += (walked(&last, &seen).clamp_length_max(1.5 * LOOK) - velocity * LOOK) / WALK_LAG;
                strayed += velocity * LOOK;
                // To stop walking, the bearer must first overtake the pole, so push in the direction of travel.
                decided
                    .push_back(lean * GAINS[0] + rate * GAINS[1] + velocity * GAINS[2] + strayed * GAINS[3]);
                last = seen;
            }
            if tick >= TICKS_LATE && (tick - TICKS_LATE).is_multiple_of(TICKS_PER_LOOK) {
                stick = decided.pop_front().unwrap();
            }
            run.tick(Input::new(stick, None));
            if run.outcome().is_some() {
                break;
            }
        }
        run.held_seconds()
    }
}

#[test]
#[ignore = "slow tier: draws 3,600 small pictures"]
fn a_player_who_sees_only_the_picture_holds_a_minute_in_most_seeds() {
    let practice = Practice::new();
    let times = [1, 2, 3, 4, 5].map(|seed| {
        let start = || start(&format!("{BREEZE} seed={seed}"));
        assert!(!holds(&mut start(), Input::default(), 30.0), "it should fall with nobody playing");
        practice.play(&mut start())
    });
    println!("he holds it for {times:.1?} s");
    assert!(times.iter().filter(|&&time| time > 59.9).count() >= 4, "{times:?}");
}
