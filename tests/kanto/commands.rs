//! `kanto sim` and `kanto modes`, through the real binary.

use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::runs::kanto;

fn run(line: &str) -> Output {
    kanto(line.split_whitespace())
}

fn json_lines(line: &str) -> Vec<Value> {
    let output = run(line);
    // On a busy machine a run may last long enough to report its progress.
    let is_quiet = String::from_utf8_lossy(&output.stderr).lines().all(|line| line.ends_with(" left"));
    assert!(output.status.success() && is_quiet, "{output:?}");
    output
        .stdout
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| serde_json::from_slice(line).unwrap())
        .collect()
}

#[track_caller]
fn assert_fails(output: &Output, status: i32, expected: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(expected), "{output:?}");
}

#[test]
fn sim_reports_a_held_pole_and_a_fallen_one_with_status_zero() {
    let held = &json_lines("sim --seconds 1.5 --json --set seed=7")[0];
    for (key, expected) in
        [("seed", 7.0), ("seconds", 1.5), ("length", 12.0), ("lanterns", 46.0), ("lit", 46.0)]
    {
        assert_eq!(held[key].as_f64(), Some(expected), "{key}");
    }
    assert!(held["outcome"] == "held" && held["contacts"].is_u64() && held["max_distance"].is_f64());
    let fell = &json_lines("sim --seconds 600 --json --set control=balance")[0];
    assert!(
        fell["outcome"] == "fell" && fell["seconds"].as_f64() < Some(20.0) && fell["lit"].as_u64() < Some(23)
    );
}

#[test]
fn runs_come_in_order_and_equal_the_same_seeds_run_alone() {
    let sweep = json_lines("sim --seconds 1 --runs 20 --set seed=5");
    assert!(sweep.iter().map(|line| line["seed"].as_u64().unwrap()).eq(5..25));
    assert_eq!(sweep[18], json_lines("sim --seconds 1 --json --set seed=23")[0]);
}

/// A different hash on one machine is a bug. A different hash on all is a change to the physics, which
/// needs a new `PHYSICS_VERSION` and these pinned again.
#[test]
fn every_machine_gives_the_same_bits() {
    let hashes = ["rigid", "modal", "beam"].map(|model| {
        let fall = "--set air.wind_speed=6 --set air.wind_toward=30 --set rig.extensions=1";
        json_lines(&format!("sim --seconds 30 --json --set model={model} {fall}"))[0]["state_hash"].clone()
    });
    assert_eq!(hashes, ["4a457bc941cd075d", "2495bbb17aa05701", "09cae062bed674ee"]);
}

#[test]
fn the_table_has_a_row_every_twentieth_of_a_second_and_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run 1.csv");
    let write = |more: &[&str]| {
        kanto(["sim", "--seconds", "0.16", "--csv", path.to_str().unwrap()].iter().chain(more))
    };
    let column = |name: &str| -> Vec<String> {
        let mut table = csv::Reader::from_path(&path).unwrap();
        let index = table.headers().unwrap().iter().position(|header| header == name).unwrap();
        table.records().map(|row| row.unwrap()[index].to_owned()).collect()
    };
    assert!(write(&["--set", "support.technique=hip"]).status.success());
    assert_eq!(column("time"), ["0.0", "0.05", "0.1", "0.15"]);
    let columns = "pitch roll tip_x tip_y tip_z support_x support_y support_z input_pitch input_roll com_margin bow \
        lantern_swing wind_speed energy lit";
    assert!(columns.split(' ').flat_map(column).all(|cell| cell.parse::<f64>().is_ok_and(f64::is_finite)));

    assert_fails(&write(&[]), 2, "--force");
    assert_eq!(column("technique"), ["hip"; 4]);
    assert!(write(&["--force", "--set", "support.kind=pinned"]).status.success());
    assert_eq!(column("com_margin"), [""; 4]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn bad_input_gets_status_two_and_its_cause() {
    let mistakes = [
        ("sim", "--seconds"),
        ("sim --set mode=contest --set support.kind=pinned", "a contest on a stand"),
        ("verify missing.mcap", "(os error 2)"),
        ("sim --seconds -1", "from 0 to 86400"),
        ("sim --seconds nan", "from 0 to 86400"),
        ("sim --seconds 1 --runs 0", "--runs"),
        ("sim --seconds 1 --runs 2 --csv x.csv", "cannot be used with"),
        ("sim --seconds 1 --jsno", "--json"),
        ("sim missing.toml --seconds 1", "missing.toml: cannot read it"),
        ("sim --seconds 1 --csv missing/run.csv", "folder does not exist"),
        ("sim --seconds 1 --csv .", "Is a directory"),
        ("modes --set rig.extensions=8", "from 0 to 7"),
        ("modes --set \u{1b}[2J=1", "unknown key `\u{fffd}[2J`"),
    ];
    for (line, expected) in mistakes {
        let output = run(line);
        assert_fails(&output, 2, expected);
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn a_solver_that_stops_gives_status_one_with_its_result_and_a_message() {
    let output = run(
        "sim --seconds 9 --json --set air.wind_speed=100 --set air.density=50 --set rig.lantern.mass=0.01",
    );
    assert_fails(&output, 1, "did not converge");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["outcome"], "diverged");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_kanto"));
    let output = command
        .args(["sim", "--seconds", "1", "--runs", "100000"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
