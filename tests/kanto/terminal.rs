//! The command line: its help, its completions, and what it writes to a terminal.

use std::process::Command;

use crate::runs::kanto;

const KANTO: &str = env!("CARGO_BIN_EXE_kanto");

fn printed(line: &str) -> String {
    let output = kanto(line.split_whitespace());
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(printed("--version"), concat!("kanto ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[cfg(feature = "graphics")]
#[test]
fn each_commands_help_has_examples_that_the_program_accepts() {
    for command in ["", "play", "replay", "sim", "modes", "verify", "export", "completions"] {
        let help = printed(&format!("{command} --help"));
        for line in help.split_once("Examples:\n").expect(command).1.lines() {
            let example = line.trim().split("  ").next().unwrap().split(" >").next().unwrap();
            let words: Vec<_> = example.split(' ').skip(1).collect();
            // The parser reaches the last flag only if all before it were good, and then runs nothing.
            printed(&format!("{} {}", words.join(" "), if words.contains(&"help") { "" } else { "--help" }));
            let overrides = words.iter().filter(|word| word.contains('='));
            overrides.for_each(|assignment| drop(crate::runs::scenario(assignment)));
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_and_a_flag() {
    let complete = |words: &str| {
        let script = format!(
            r#"eval "$("$0" completions bash)"; COMP_WORDS=(kanto {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _kanto kanto "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}""#
        );
        String::from_utf8(Command::new("bash").args(["-c", &script, KANTO]).output().unwrap().stdout).unwrap()
    };
    assert_eq!([complete("exp"), complete("sim --sec")], ["export\n", "--seconds\n"]);
    assert!(
        ["zsh", "fish", "powershell"]
            .iter()
            .all(|shell| printed(&format!("completions {shell}")).contains("seconds"))
    );
}

#[test]
fn no_argument_and_no_file_can_command_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("keys.toml"), "\"\\u001b[2J\" = 1").unwrap();
    std::fs::write(folder.path().join("raw.toml"), "\u{1b}[2J\u{9b}2J").unwrap();
    let lines = [
        "X",
        "--X",
        "sim --seconds X",
        "sim X --seconds 1",
        "sim --seconds 0 --csv X/run.csv",
        "modes keys.toml",
        "modes raw.toml",
        "modes --set model=X",
        "verify X",
        "export X -o out.csv",
        "completions X",
    ];
    for line in lines {
        let mut command = Command::new(KANTO);
        // As on a terminal, where nothing is stripped on the way out.
        command.current_dir(&folder).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let output =
            command.args(line.split(' ').map(|word| word.replace('X', "\u{1b}[2J"))).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains("[2J"), "{line}: {said}");
        assert!(!said.contains("\u{1b}[2J") && !said.contains('\u{9b}'), "{line}: {said}");
    }
}

#[test]
fn every_command_that_prints_ends_quietly_at_a_closed_pipe() {
    for line in ["--help", "--version", "completions zsh", "modes", "sim --seconds 0.1"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(KANTO).args(line.split(' ')).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}
