//! The ways in which a user gets the program. `scripts/check-install` and `scripts/check-windows` do the work.

use std::process::Command;

fn check(way: &str) {
    run_script("check-install", &[way]);
}

fn run_script(name: &str, arguments: &[&str]) {
    // These checks share a build folder, and each opens a window.
    let _turn = crate::desktop::stage::take_turn();
    let output = Command::new(format!("{}/scripts/{name}", env!("CARGO_MANIFEST_DIR")))
        .args(arguments)
        .output()
        .unwrap();
    let [results, messages] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{results}\n{messages}");
}

#[test]
#[ignore = "slow tier: compiles the program again"]
fn installed_from_its_package_it_plays_and_exports() {
    check("package");
}

#[test]
#[ignore = "slow tier: compiles the program again"]
fn installed_from_a_git_url_it_plays_and_exports() {
    check("git");
}

#[test]
#[ignore = "slow tier: makes a Debian root, which needs root and a mirror"]
fn the_readmes_two_commands_work_on_a_bare_debian() {
    check("debian");
}

#[test]
#[ignore = "slow tier: compiles the program again, and the OpenXR loader"]
fn the_linux_archive_plays_and_exports_from_an_empty_folder() {
    check("archive");
}

#[test]
#[ignore = "slow tier: cross-compiles the program, and runs it under Wine"]
fn the_windows_archive_passes_its_checks_under_wine() {
    run_script("check-windows", &[]);
}
