//! The solver relies on the compiler to turn its lanes into SIMD. Counting instructions notices if that stops.

use std::process::Command;

/// The instructions executed by a whole `kanto sim`. Unlike a time, the count is the same on a loaded machine.
fn instructions(model: &str, seconds: u32) -> u64 {
    let scenario = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/speed.toml");
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null", env!("CARGO_BIN_EXE_kanto")])
        .args(["sim", scenario, "--set", &format!("model={model}"), "--seconds", &seconds.to_string()])
        .output()
        .expect("valgrind is needed");
    let report = String::from_utf8_lossy(&output.stderr);
    let count = report.lines().find_map(|line| line.split_once("Collected : ")).expect(&report).1;
    count.parse().unwrap()
}

#[test]
#[ignore = "slow tier: runs under valgrind"]
fn a_tick_takes_no_more_instructions_than_when_it_was_vectorised() {
    assert!(std::arch::is_x86_feature_detected!("avx2"), "the limits are for a CPU with AVX2");
    for (model, most) in [("beam", 114_000), ("modal", 42_000)] {
        let found = (instructions(model, 11) - instructions(model, 1)) / 2400;
        println!("{model}: {found} instructions a tick");
        assert!(found < most, "{model}: {found}");
    }
}
