//! Ways to set up and drive a run, shared by the tests of the physics.

use std::process::{Command, Output};

use glam::DVec3;
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::sim::{Input, Rig, Scenario, TICK_RATE};
use kanto::snapshot::{PoleNode, Snapshot};
use rayon::prelude::*;

pub const FLEXIBLE_MODELS: [&str; 2] = ["modal", "beam"];
pub const MODELS: [&str; 3] = ["rigid", "modal", "beam"];
pub const TECHNIQUES: [&str; 5] = ["nagashi", "hand", "forehead", "shoulder", "hip"];

/// A plain tube in a vacuum, with no damping. Its constants follow.
pub const UNIFORM_POLE: &str = "contacts=false air.density=0 rig.damping_ratio=0 rig.crossbars=[] \
    rig.sections=[{length=12,outer_diameter=[0.075,0.075],wall=[0.009,0.009],youngs_modulus=15e9,density=900}]";
pub const LENGTH: f64 = 12.0;
pub const SECOND_MOMENT: f64 = std::f64::consts::PI / 64.0 * (3.164_062_5e-5 - 1.055_600_1e-5);
pub const BENDING_STIFFNESS: f64 = 15e9 * SECOND_MOMENT;
pub const MASS_PER_LENGTH: f64 = 900.0 * std::f64::consts::PI * 0.066 * 0.009;

/// From overrides with spaces between them.
pub fn scenario(overrides: &str) -> Scenario {
    overrides.split_whitespace().fold(Source::default(), Source::with).resolve().unwrap()
}

pub fn start(overrides: &str) -> Run {
    Run::new(&scenario(overrides)).unwrap()
}

pub fn ticks(seconds: f64) -> u64 {
    (seconds * f64::from(TICK_RATE)).round() as u64
}

/// Advances with no input, even past the end of the run.
pub fn idle(run: &mut Run, seconds: f64) {
    for _ in 0..ticks(seconds) {
        run.tick(Input::default());
    }
}

/// Gives the same input for `seconds`, or until the run ends. Returns whether the pole is still held.
pub fn holds(run: &mut Run, input: Input, seconds: f64) -> bool {
    (0..ticks(seconds)).all(|_| {
        run.tick(input);
        run.outcome().is_none()
    })
}

/// A snapshot after each of `count` waits.
pub fn watch(run: &mut Run, wait: f64, count: usize) -> Vec<Snapshot> {
    let next = |_| {
        idle(run, wait);
        run.snapshot()
    };
    (0..count).map(next).collect()
}

/// How many of the seeds 1 to 20 satisfy `succeeds`.
pub fn out_of_twenty(overrides: &str, succeeds: impl Fn(&mut Run) -> bool + Sync) -> usize {
    let rig = Rig::new(&scenario(overrides)).unwrap();
    (1..=20).into_par_iter().filter(|&seed| succeeds(&mut Run::on(rig.with_seed(seed)))).count()
}

pub fn tip(snapshot: &Snapshot) -> DVec3 {
    snapshot.pole.last().unwrap().position
}

/// From node to node, and not across a break.
pub fn drawn_length(snapshot: &Snapshot) -> f64 {
    let elements = PoleNode::pieces(&snapshot.pole).flat_map(|piece| piece.windows(2));
    elements.map(|ends| ends[0].position.distance(ends[1].position)).sum()
}

/// The distances along the pole at which it has broken.
pub fn breaks(run: &Run) -> Vec<f64> {
    PoleNode::pieces(&run.snapshot().pole).skip(1).map(|piece| piece[0].distance).collect()
}

/// Runs the real binary.
pub fn kanto<S: AsRef<std::ffi::OsStr>>(arguments: impl IntoIterator<Item = S>) -> Output {
    Command::new(env!("CARGO_BIN_EXE_kanto")).args(arguments).output().unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, share: f64, what: &str) {
    assert!(
        (found / expected - 1.0).abs() <= share,
        "{what}: found {found}, expected {expected} within {share}"
    );
}
