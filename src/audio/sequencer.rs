//! Plays a looping pattern of clips in time with the run.
//!
//! Frame times are too uneven to time a drum. The sequencer therefore counts samples on its own clock, and
//! slews that clock toward the run's. Slow motion spaces the notes out without changing their pitch.

use std::sync::Arc;

use kira::Frame;

use super::flute::Flute;
use super::generator::Generator;
use super::params::Transport;
use super::synth::Clip;

/// The polyphony. A further note replaces the oldest.
const VOICES: usize = 16;
/// If the clock is off by more than this many real seconds, it jumps instead of slewing.
const MAX_LAG: f64 = 0.3;
/// Slewing changes the tempo by at most this fraction.
const MAX_SLEW: f64 = 0.04;
/// Above this playback speed no notes start, because they would run together.
const FASTEST: f64 = 3.0;

/// A loop of timed clips.
pub struct Pattern {
    /// Sorted by time.
    cues: Vec<Cue>,
    /// The loop's length, in run seconds.
    period: f64,
}

pub struct Cue {
    /// Seconds into the period.
    pub time: f64,
    pub clip: Clip,
    pub gain: f32,
}

impl Pattern {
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

pub struct Sequencer {
    pattern: Arc<Pattern>,
    /// Pitch ratio, applied to every clip.
    tuning: f64,
    flute: Option<Flute>,
    clock: Transport,
    voices: [Option<Voice>; VOICES],
    next_voice: usize,
}

impl Sequencer {
    pub fn new(pattern: Arc<Pattern>, tuning: f64, flute: Option<Flute>) -> Self {
        Self { pattern, tuning, flute, clock: Transport::default(), voices: [None; VOICES], next_voice: 0 }
    }

    /// Starts the cues of the next `span` seconds of the run, each at its own sample.
    fn begin_cues(&mut self, span: f64) {
        let Pattern { cues, period } = &*self.pattern;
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

impl Generator for Sequencer {
    type Params = Transport;

    fn set(&mut self, transport: Transport) {
        // In real seconds.
        let lag = (transport.time - self.clock.time) / transport.speed;
        if self.clock.speed > 0.0 && lag.abs() < MAX_LAG {
            self.clock.speed = transport.speed * (1.0 + lag.clamp(-MAX_SLEW, MAX_SLEW));
        } else {
            self.clock = transport;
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
            let Cue { clip, gain, .. } = &self.pattern.cues[voice.cue];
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
