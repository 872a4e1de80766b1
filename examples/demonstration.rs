//! Remakes `assets/demo.mcap`, the replay that ships in the program: `cargo run --example demonstration`.
//!
//! A scripted player holds the stick, so that whoever takes the replay over has a stick to take.

use std::error::Error;
use std::path::Path;

use glam::DVec2;
use kanto::replay::{Gaze, Recorder};
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::sim::{Command, Input, Prop, TICK_RATE, Technique};

const SCENARIO: &str = "
control = 'guided'
air = { wind_speed = 1.8, wind_toward = 70, gustiness = 0.3 }
support = { skill = 3 }
street = { poles = 280 }
";
const SECONDS: u64 = 42;
/// Each with its second.
const COMMANDS: [(u64, Command); 8] = [
    (3, Command::AddExtension),
    (8, Command::AddExtension),
    (14, Command::Technique(Technique::Hand)),
    (18, Command::Prop(Prop::Fan)),
    (19, Command::Technique(Technique::Forehead)),
    (25, Command::Technique(Technique::Shoulder)),
    (31, Command::Technique(Technique::Hip)),
    (38, Command::Technique(Technique::Hand)),
];

fn main() -> Result<(), Box<dyn Error>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/demo.mcap");
    let mut run = Run::new(&Source::from_text("the demonstration", SCENARIO).resolve()?)?;
    let mut recorder = Recorder::create(&path, true, &run, &gaze(0.0))?;
    let rate = u64::from(TICK_RATE);
    for tick in 0..SECONDS * rate {
        let command = COMMANDS.iter().find(|(second, _)| second * rate == tick).map(|&(_, command)| command);
        let input = Input::new(stick(&run), command);
        run.tick(input);
        recorder.after_tick(&run, input, &gaze(run.seconds()))?;
    }
    recorder.finish(&run)?;
    println!("{}", serde_json::to_string(&run.summary())?);
    Ok(())
}

/// Leans into the wind, against the drift, and back toward the middle of the circle.
fn stick(run: &Run) -> DVec2 {
    let snapshot = run.snapshot();
    let Some(bearer) = snapshot.bearer else { return DVec2::ZERO };
    let wind_force = DVec2::new(snapshot.wind_force.x, snapshot.wind_force.z);
    let away = 0.025 * wind_force + 0.4 * bearer.drift + 0.08 * bearer.stance;
    DVec2::new(-away.x, away.y).clamp_length_max(1.0)
}

/// From the street, then through the bearer's eyes, then in a slow turn round him.
fn gaze(seconds: f64) -> Gaze {
    let (camera, yaw) = match seconds {
        ..13.0 => ("audience", 0.0),
        ..24.0 => ("bearer", 0.0),
        _ => ("orbit", 0.11 * (seconds - 24.0) - 2.9),
    };
    Gaze { camera, look: DVec2::new(yaw, 0.0), ..Gaze::default() }
}
