//! The real binary against closed forms, OpenSees and MuJoCo. `tests/cases/expected.json` names the
//! source and the tolerance of each case. With `--nocapture` this prints the validation table.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde::Deserialize;

use crate::runs::{assert_near, kanto};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

#[derive(Deserialize)]
#[serde(tag = "run", rename_all = "lowercase")]
enum Case {
    Modes { hz: Vec<f64>, relative_tolerance: f64 },
    Sim { rows: Vec<HashMap<String, f64>>, tolerance: f64 },
}

fn clamped_hz(arguments: &[&str]) -> Vec<f64> {
    let output = kanto(["modes", "--json"].iter().chain(arguments));
    let modes: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    serde_json::from_value(modes["clamped_hz"].clone()).unwrap()
}

/// Every error of a case, with its limit.
fn errors(name: &str, case: &Case) -> (Vec<f64>, f64) {
    let file = format!("{FOLDER}/{name}.toml");
    match case {
        Case::Modes { hz, relative_tolerance } => {
            let found = clamped_hz(&[&file]);
            ((0..hz.len()).map(|mode| (found[mode] / hz[mode] - 1.0).abs()).collect(), *relative_tolerance)
        }
        Case::Sim { rows, tolerance } => {
            let folder = tempfile::tempdir().unwrap();
            let (table, seconds) = (folder.path().join("run.csv"), rows.last().unwrap()["time"].to_string());
            assert!(
                kanto(["sim", &file, "--seconds", &seconds, "--csv", table.to_str().unwrap()])
                    .status
                    .success()
            );
            let found: Vec<HashMap<String, String>> =
                csv::Reader::from_path(table).unwrap().deserialize().map(Result::unwrap).collect();
            let errors = rows.iter().flat_map(|row| {
                let found = &found[(row["time"] / 0.05).round() as usize];
                row.iter().map(|(column, value)| (found[column].parse::<f64>().unwrap() - value).abs())
            });
            (errors.collect(), *tolerance)
        }
    }
}

#[test]
fn every_reference_case_agrees_with_its_outside_source() {
    let text = std::fs::read_to_string(format!("{FOLDER}/expected.json")).unwrap();
    let cases: BTreeMap<String, Case> = serde_json::from_str(&text).unwrap();
    assert_eq!(cases.len(), 13);
    let results: Vec<_> = cases.par_iter().map(|(name, case)| (name, errors(name, case))).collect();
    for (name, (errors, limit)) in results {
        let worst = errors.iter().copied().fold(0.0, f64::max);
        println!("{name}: error {worst:.2e}, limit {limit}");
        assert!(errors.iter().all(|error| *error <= limit), "{name}: error {worst}, limit {limit}");
    }
}

#[test]
fn the_reference_preset_has_the_frequencies_that_it_was_fitted_to() {
    let found = clamped_hz(&["--set", "rig.preset=reference"]);
    for (mode, expected) in [0.428, 2.676, 7.768].into_iter().enumerate() {
        assert_near(found[mode], expected, 0.005, "frequency");
    }
}

#[test]
fn each_size_has_its_published_length_mass_and_lanterns() {
    let sizes = [
        ("owaka", 12.0, 50.0, 46),
        ("chuwaka", 9.0, 30.0, 46),
        ("kowaka", 7.0, 15.0, 24),
        ("yowaka", 5.0, 5.0, 24),
    ];
    for (size, length, mass, lanterns) in sizes {
        let summary = crate::runs::start(&format!("rig.preset={size}")).summary();
        assert_eq!((summary.length, summary.lanterns), (length, lanterns));
        assert_near(summary.mass, mass, 0.005, size);
    }
}
