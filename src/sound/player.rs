//! Plays a part in time with the run.
//!
//! Frames come too unevenly to beat a drum by. So a player has a clock of its own, which counts samples and
//! is nudged toward the run's. Slow motion spreads the notes out, and leaves each as it is.

use std::sync::Arc;

use kira::Frame;

use super::flute::Flute;
use super::instrument::Instrument;
use super::moment::Pace;
use super::synth::Clip;

/// Notes that may ring at once. One more takes the place of the oldest.
const VOICES: usize = 16;
/// A clock that is out by more than this many of the listener's seconds is set, and not nudged.
const LARGEST_LAG: f64 = 0.3;
/// A nudge changes the tempo by at most this share.
const LARGEST_NUDGE: f64 = 0.04;
/// Above this speed the notes would run together, and none is begun.
const FASTEST: f64 = 3.0;

/// Clips to be played at their times, over and over.
pub struct Part {
    /// In the order of time.
    cues: Vec<Cue>,
    /// Seconds of the run.
    period: f64,
}

pub struct Cue {
    /// Seconds into the period.
    pub time: f64,
    pub clip: Clip,
    pub gain: f32,
}

impl Part {
    pub fn new(cues: impl Iterator<Item = Cue>, period: f64) -> Arc<Self> {
        let mut cues: Vec<_> = cues.map(|cue| Cue { time: cue.time.rem_euclid(period), ..cue }).collect();
        cues.sort_by(|a, b| a.time.total_cmp(&b.time));
        Arc::new(Self { cues, period })
    }
}

#[derive(Clone, Copy)]
struct Voice {
    cue: usize,
    /// In samples of its clip. It is negative until the clip begins.
    position: f64,
}

pub struct Player {
    part: Arc<Part>,
    /// Of every clip's own pitch.
    tuning: f64,
    flute: Option<Flute>,
    clock: Pace,
    voices: [Option<Voice>; VOICES],
    next_voice: usize,
}

impl Player {
    pub fn new(part: Arc<Part>, tuning: f64, flute: Option<Flute>) -> Self {
        Self { part, tuning, flute, clock: Pace::default(), voices: [None; VOICES], next_voice: 0 }
    }

    /// Starts the cues of the next `span` seconds of the run, each at its own sample.
    fn begin_cues(&mut self, span: f64) {
        let Part { cues, period } = &*self.part;
        let now = self.clock.time.rem_euclid(*period);
        let first = cues.partition_point(|cue| cue.time < now);
        for index in first..first + cues.len() {
            let cue = index % cues.len();
            let ahead = cues[cue].time + period * (index / cues.len()) as f64 - now;
            if ahead >= span {
                break;
            }
            let position = -ahead / self.clock.speed * cues[cue].clip.rate() * self.tuning;
            self.voices[self.next_voice] = Some(Voice { cue, position });
            self.next_voice = (self.next_voice + 1) % VOICES;
        }
    }
}

impl Instrument for Player {
    type Order = Pace;

    fn obey(&mut self, pace: Pace) {
        // In the listener's seconds.
        let lag = (pace.time - self.clock.time) / pace.speed;
        if self.clock.speed > 0.0 && lag.abs() < LARGEST_LAG {
            self.clock.speed = pace.speed * (1.0 + lag.clamp(-LARGEST_NUDGE, LARGEST_NUDGE));
        } else {
            self.clock = pace;
        }
    }

    fn play(&mut self, out: &mut [Frame], dt: f64) {
        let span = out.len() as f64 * dt * self.clock.speed;
        let is_playing = self.clock.speed > 0.0 && self.clock.speed <= FASTEST;
        if is_playing {
            self.begin_cues(span);
        }
        for slot in &mut self.voices {
            let Some(voice) = slot else { continue };
            let Cue { clip, gain, .. } = &self.part.cues[voice.cue];
            for frame in out.iter_mut() {
                *frame += clip.at(voice.position) * *gain;
                voice.position += clip.rate() * self.tuning * dt;
            }
            slot.take_if(|voice| clip.is_over_at(voice.position));
        }
        if let Some(flute) = &mut self.flute {
            flute.play(is_playing.then_some(self.clock), out, dt as f32);
        }
        self.clock.time += span;
    }
}
