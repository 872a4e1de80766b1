//! `kanto export` through the real binary, with other people's readers as the judges.

#[cfg(feature = "graphics")]
mod edits;
mod figures;
mod files;
#[cfg(feature = "graphics")]
mod film;
#[cfg(feature = "graphics")]
mod model;
#[cfg(feature = "graphics")]
mod panoramas;
#[cfg(feature = "graphics")]
mod sound;
#[cfg(feature = "graphics")]
mod towns;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// Hides every graphics adapter.
const NO_GPU: [(&str, &str); 3] =
    [("WGPU_BACKEND", "vulkan"), ("VK_DRIVER_FILES", "/dev/null"), ("VK_ICD_FILENAMES", "/dev/null")];

/// A folder to work in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `run.mcap` on it, from these arguments of `kanto sim`.
    fn with_replay(arguments: &str) -> Self {
        let desk = Self::new();
        succeed(&mut desk.kanto(&format!("sim --record run.mcap {arguments}")));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Sorted, and with any draft.
    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).args(line.split_whitespace());
        command
    }

    fn kanto(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_kanto"), line)
    }

    fn export(&self, arguments: &str) -> Command {
        self.kanto(&format!("export run.mcap {arguments}"))
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One of the readers that `scripts/test` installs.
fn reader(path: &str) -> PathBuf {
    let path = in_repository("target/readers").join(path);
    assert!(path.exists(), "{path:?} is missing; scripts/test installs it");
    path
}

#[track_caller]
fn finish(command: &mut Command, status: i32) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; see scripts/test"));
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
}

/// Gives its stdout.
#[track_caller]
fn succeed(command: &mut Command) -> Vec<u8> {
    finish(command, 0).stdout
}

#[track_caller]
fn assert_says(command: &mut Command, status: i32, expected: &str) {
    let message = String::from_utf8(finish(command, status).stderr).unwrap();
    assert!(message.contains(expected), "{command:?}: {message}");
}
