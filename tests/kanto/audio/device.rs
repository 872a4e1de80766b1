//! The real binary, playing into an ALSA file device that writes to a pipe.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::channel;
use std::time::Duration;

use tempfile::TempDir;

use super::{FRAME, Recording};
use crate::desktop::stage::{KANTO, Stage};

/// A private ALSA configuration, initially with no device.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(TempDir::new().unwrap());
        std::fs::write(machine.configuration(), "").unwrap();
        machine
    }

    fn configuration(&self) -> PathBuf {
        self.0.path().join("asound.conf")
    }

    /// Makes the default device write to this file. It accepts any format, so it gets stereo floats at 48 kHz.
    fn plug_in(&self, file: &Path) {
        let card =
            format!("pcm.default {{ type file; format raw; file {file:?}; slave.pcm {{ type null }} }}");
        std::fs::write(self.configuration(), card).unwrap();
    }

    /// Plugs in a new device and records half a second of sound from it. Closing the pipe then breaks the
    /// device.
    fn listen(&self, name: &str) -> Recording {
        let pipe = self.0.path().join(name);
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        self.plug_in(&pipe);
        let (sender, heard) = channel();
        std::thread::spawn(move || {
            let (mut card, mut recording) = (File::open(pipe).unwrap(), Recording::default());
            while recording.seconds() < 0.5 {
                let mut bytes = [0; 8 * FRAME];
                card.read_exact(&mut bytes).unwrap();
                let samples: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
                recording.0.extend(samples.as_chunks().0.iter().filter(|&&sample| sample != [0.0; 2]));
                // Reading the pipe paces the device.
                std::thread::sleep(Duration::from_secs(1) / 60);
            }
            sender.send(recording)
        });
        heard.recv_timeout(Duration::from_secs(120)).expect("no sound came")
    }
}

#[test]
#[ignore = "slow tier: plays in a real window"]
fn the_program_plays_on_a_card_that_comes_late_and_on_another_when_that_one_breaks() {
    let machine = Machine::new();
    let configuration = machine.configuration();
    let variables = [("ALSA_CONFIG_PATH", configuration.to_str().unwrap())];
    let stage = Stage::with_environment("play --size 160x90 --set control=auto", &variables);
    for card in ["first", "second"] {
        let recording = machine.listen(card);
        assert!(recording.level(0.0..0.5) > 0.005 && recording.peak() < 0.71, "{card}");
    }
    assert!(!stage.messages().contains("ALSA"), "{}", stage.messages());
}

#[test]
fn doctor_finds_a_card_or_gives_the_cure_with_no_noise_from_alsa() {
    let machine = Machine::new();
    let doctor = || {
        let mut command = Command::new(KANTO);
        let output = command.arg("doctor").env("ALSA_CONFIG_PATH", machine.configuration()).output().unwrap();
        assert!(!String::from_utf8_lossy(&output.stderr).contains("ALSA"), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(doctor().contains("Sound    not found: plug in speakers"));
    std::fs::write(machine.configuration(), "pcm.default {").unwrap();
    assert!(doctor().contains("Sound    not found"));
    machine.plug_in(Path::new("/dev/null"));
    assert!(doctor().contains("2 channels at 48000 Hz"));
}
