//! The audio, rendered offline and measured.

#[cfg(target_os = "linux")]
mod device;
mod effects;
mod festival;
mod playing;

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec3, Quat, Vec3};
use kanto::audio::Volume;
use kanto::audio::{AudioScene, OfflineRenderer};
use kanto::sim::{Event, Part, Scenario};
use kanto::snapshot::{Pose, Snapshot};
use kanto::street::Street;

const RATE: f64 = OfflineRenderer::RATE as f64;
/// Samples in a frame, at 60 a second.
const FRAME: usize = 800;
const NOTHING: Volume = Volume { master: 1.0, music: 0.0, crowd: 0.0, effects: 0.0 };
const EFFECTS: Volume = Volume { effects: 1.0, ..NOTHING };

/// Stereo samples. Times are seconds from their start.
#[derive(Default)]
pub struct Recording(pub Vec<[f32; 2]>);

impl Recording {
    fn within(&self, seconds: Range<f64>) -> &[[f32; 2]] {
        &self.0[(seconds.start * RATE) as usize..(seconds.end * RATE) as usize]
    }

    pub fn seconds(&self) -> f64 {
        self.0.len() as f64 / RATE
    }

    /// The RMS level of each channel.
    pub fn ears(&self, seconds: Range<f64>) -> [f64; 2] {
        let samples = self.within(seconds);
        let power =
            |ear: usize| samples.iter().map(|sample| f64::from(sample[ear] * sample[ear])).sum::<f64>();
        [0, 1].map(|ear| (power(ear) / samples.len() as f64).sqrt())
    }

    pub fn level(&self, seconds: Range<f64>) -> f64 {
        let [left, right] = self.ears(seconds);
        left.midpoint(right)
    }

    pub fn peak(&self) -> f32 {
        assert!(self.0.as_flattened().iter().all(|sample| sample.is_finite()));
        self.0.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    /// The time at which the signal first exceeds a thousandth of full scale.
    fn onset(&self) -> Option<f64> {
        self.0.iter().position(|[left, right]| left.abs().max(right.abs()) > 1e-3).map(|at| at as f64 / RATE)
    }

    /// The amplitude at one frequency, in the left channel.
    fn tone(&self, seconds: Range<f64>, hertz: f64) -> f64 {
        let samples = self.within(seconds);
        let turned = samples.iter().zip(0..).map(|(sample, index)| {
            glam::DVec2::from(libm::sincos(TAU * hertz * f64::from(index) / RATE)) * f64::from(sample[0])
        });
        2.0 * turned.sum::<glam::DVec2>().length() / samples.len() as f64
    }
}

/// A synthetic run, with still air and no pole unless a test adds one.
struct Take {
    scenario: Scenario,
    head: Pose,
    volume: Volume,
    /// The run's time at the start. `speed` is in run seconds per recorded second.
    from: f64,
    speed: f64,
    events: Vec<(f64, Event)>,
    poles: usize,
}

impl Take {
    fn of(volume: Volume) -> Self {
        let head = Pose { position: Vec3::Y * 1.6, orientation: Quat::IDENTITY };
        Self {
            scenario: Scenario::default(),
            head,
            volume,
            from: 0.0,
            speed: 1.0,
            events: Vec::new(),
            poles: 0,
        }
    }

    fn record(&self, seconds: f64) -> Recording {
        self.record_with(seconds, |_| {})
    }

    fn record_with(&self, seconds: f64, dress: impl Fn(&mut Snapshot)) -> Recording {
        let snapshot = |frame: usize| {
            let time = self.from + (frame * FRAME) as f64 / RATE * self.speed;
            let mut snapshot = Snapshot { time, ..Snapshot::default() };
            dress(&mut snapshot);
            snapshot
        };
        let (scenario, volume) = (Some(&self.scenario), self.volume);
        let first = AudioScene {
            scenario,
            snapshot: &snapshot(0),
            street: None,
            events: &[],
            is_playing: true,
            volume,
            is_sound_check: false,
        };
        let mut street = Street::new(&self.scenario, self.poles);
        let (mut renderer, mut recording) = (OfflineRenderer::new(&first, self.head), Recording::default());
        for frame in 1..=(seconds * RATE) as usize / FRAME {
            let (before, snapshot) = (snapshot(frame - 1).time, &snapshot(frame));
            let mut events = self.events.clone();
            events.retain(|&(time, _)| before < time && time <= snapshot.time);
            street.run_until(snapshot.time);
            recording.0.extend(renderer.render(
                &AudioScene { snapshot, street: Some(street.snapshot()), events: &events, ..first },
                self.head,
                FRAME,
            ));
        }
        recording
    }
}

/// A collision of two lanterns at `speed`, m/s.
fn knock(position: DVec3, speed: f64) -> Event {
    Event::Contact { parts: [Part::Lantern(3), Part::Lantern(4)], position, impulse: 0.3 * speed, speed }
}
