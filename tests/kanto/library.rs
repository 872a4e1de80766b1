//! Pins the public API. A change that breaks this file breaks the library's users, and needs a new major
//! version.

use std::fmt::Debug;
use std::hash::Hash;

use kanto::{Error, Input, Lean, Outcome, Scenario, Simulation, Technique};

#[test]
fn the_signatures_stay_as_they_were_promised() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn value<T: Copy + Debug + PartialEq + Send + Sync>() {}
    fn key<T: Copy + Debug + Eq + Hash + Send + Sync>(_: &[T]) {}
    fn error<T: std::error::Error>() {}
    let _ = (shared::<Scenario>, shared::<Simulation>, shared::<Error>, error::<Error>);
    let _ = (value::<Input>, value::<Lean>, Input::default, Scenario::default);
    key(&[Technique::Nagashi, Technique::Hand, Technique::Forehead, Technique::Shoulder, Technique::Hip]);
    key(&[Outcome::Fell, Outcome::Broke, Outcome::Diverged]);

    type Made<T> = Result<T, Error>;
    type Points = Vec<[f64; 3]>;
    let _: fn(std::path::PathBuf) -> Made<Scenario> = Scenario::open;
    let _: fn(&str) -> Made<Scenario> = Scenario::from_toml;
    let _: fn(&Scenario, &str, f64) -> Made<Scenario> = Scenario::with;
    let _: fn(f64, f64) -> Input = Input::stick;
    let _: fn(Input, Technique) -> Input = Input::with_technique;
    let _: fn(Input) -> Input = Input::with_extension;
    let _: fn(&Scenario) -> Made<Simulation> = Simulation::new;
    let _: fn(&mut Simulation, Input) = Simulation::step;
    let _: [fn(&Simulation) -> f64; 2] = [Simulation::time, Simulation::time_step];
    let _: fn(&Simulation) -> Option<Outcome> = Simulation::outcome;
    let _: fn(&Simulation) -> Lean = Simulation::lean;
    let _: fn(&Simulation) -> [f64; 3] = Simulation::support;
    let _: [fn(&Simulation) -> Points; 2] = [Simulation::pole, Simulation::lanterns];
    let _: fn(Lean) -> [f64; 2] = |lean| [lean.pitch, lean.roll];

    // The API must not grow by accident either.
    let lines: Vec<_> = include_str!("../../src/lib.rs").lines().collect();
    let shown = lines.windows(2).filter(|pair| pair[1].starts_with("pub ") && pair[0] != "#[doc(hidden)]");
    let exports = "pub use api::{Error, Input, Lean, Outcome, Scenario, Simulation, Technique};";
    assert_eq!(shown.map(|pair| pair[1]).collect::<Vec<_>>(), [exports]);
}

fn after(seconds: f64, toml: &str, first: Input, then: Input) -> Simulation {
    let mut kanto = Simulation::new(&Scenario::from_toml(toml).unwrap()).unwrap();
    kanto.step(first);
    (1..(seconds / kanto.time_step()).round() as u32).for_each(|_| kanto.step(then));
    kanto
}

#[test]
fn the_library_gives_what_the_command_gives() {
    let folder = tempfile::tempdir().unwrap();
    let [file, table] = ["pole.toml", "run.csv"].map(|name| folder.path().join(name).display().to_string());
    let toml = "control = 'balance'\nstart = { pitch = 2, roll = -1 }";
    std::fs::write(&file, toml).unwrap();
    assert!(crate::runs::kanto(["sim", &file, "--seconds", "1", "--csv", &table]).status.success());
    let mut table = csv::Reader::from_path(table).unwrap();
    let row: std::collections::HashMap<String, String> = table.deserialize().last().unwrap().unwrap();

    let kanto = after(1.0, toml, Input::default(), Input::default());
    let ([tip_x, tip_y, _], lean) = (*kanto.pole().last().unwrap(), kanto.lean());
    let found = [kanto.time(), lean.pitch, lean.roll, tip_x, tip_y, kanto.support()[1]];
    for (column, found) in ["time", "pitch", "roll", "tip_x", "tip_y", "support_y"].into_iter().zip(found) {
        assert!((row[column].parse::<f64>().unwrap() - found).abs() < 1e-6, "{column}");
    }
    assert_eq!(kanto.lanterns().len(), 46);
    assert!(Scenario::open(&file).is_ok());
}

#[test]
fn inputs_act_as_they_are_documented() {
    let (calm, idle) = ("air.wind_speed = 0", Input::default());
    let [x, _, z] = after(3.0, calm, idle, Input::stick(0.5, 0.25)).support();
    let [rest_x, rest_y, rest_z] = after(3.0, calm, idle, idle).support();
    assert!(x > rest_x && rest_z - z > x - rest_x, "{x} {z}");
    assert!(after(4.0, calm, idle.with_technique(Technique::Hip), idle).support()[1] < rest_y - 0.3);
    let height = |first| after(10.0, calm, first, idle).pole().last().unwrap()[1];
    assert!(height(idle.with_extension()) > height(idle.with_technique(Technique::Nagashi)) + 0.5);
    assert_eq!(Input::stick(f64::NAN, 7.0), Input::stick(0.0, 1.0));
    assert_eq!(after(4.0, "control = 'balance'\nstart.roll = 10", idle, idle).outcome(), Some(Outcome::Fell));
}

#[test]
fn a_mistake_is_an_error_that_names_it() {
    let message = |error: Error| error.to_string();
    assert!(message(Scenario::from_toml("\ngravity = -1").unwrap_err()).starts_with("scenario:2: `gravity`"));
    assert!(message(Scenario::default().with("wind", 3).unwrap_err()).contains("unknown key `wind`"));
    let direct = Scenario::default().with("control", "direct").unwrap();
    assert!(message(Simulation::new(&direct).unwrap_err()).contains("only in VR"));
}
