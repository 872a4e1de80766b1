//! The crowd. It lines both kerbs, so four emitters move along the street with the listener.

use glam::Vec3;
use kira::command::CommandWriter;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::TrackHandle;

use super::call;
use super::emitter::{Emitter, Listener, Rolloff, decibels};
use super::generator::Live;
use super::music::{BEAT, SECTION};
use super::params::{MixParams, Transport};
use super::sequencer::{Cue, Pattern, Sequencer};
use super::synth::voices::LEAD;
use super::synth::{Clip, ClipBank};
use crate::sim::venue::Venue;

const ROLLOFF: Rolloff = Rolloff { near: 10.0, far: 400.0 };
/// The emitters' positions, m. z is relative to the listener.
const PLACES: [Vec3; 4] = [
    Vec3::new(-17.0, 1.8, -9.0),
    Vec3::new(17.0, 1.8, -11.0),
    Vec3::new(17.0, 1.8, 9.0),
    Vec3::new(-17.0, 1.8, 11.0),
];
/// Each emitter loops the murmur at a different rate, so that the sum never repeats.
const RATES: [f64; 4] = [1.0, 0.947, 1.061, 0.979];
/// How far each emitter's call lags the beat, s.
const LAGS: [f64; 4] = [0.0, 0.013, 0.029, 0.041];
const CALL: f32 = 0.5;
const GASP: f32 = 0.5;
const APPLAUSE: f32 = 0.45;

pub struct Crowd {
    pub bus: TrackHandle,
    groups: Vec<Group>,
    gasp: Clip,
}

struct Group {
    emitter: Emitter,
    murmur: StaticSoundHandle,
    applause: StaticSoundHandle,
    transport: CommandWriter<Transport>,
}

impl Crowd {
    pub fn new(mut bus: TrackHandle, bank: &ClipBank, listener: &Listener) -> Self {
        let group = |index: usize| {
            let cues = call::syllables().map(|(time, syllable)| Cue {
                time: time + LAGS[index] - f64::from(LEAD),
                clip: bank.syllables[index % 2][syllable as usize].clone(),
                gain: CALL,
            });
            let callers =
                Sequencer::new(Pattern::new(cues, SECTION * BEAT), RATES[index].midpoint(1.0), None);
            let silent_loop = |clip: &Clip| {
                let sound = clip.sound().loop_region(..).playback_rate(RATES[index]).volume(decibels(0.0));
                sound.start_position(sound.duration().as_secs_f64() * index as f64 / PLACES.len() as f64)
            };
            let mut emitter = Emitter::new(&mut bus, listener, PLACES[index], ROLLOFF, false)?;
            let (murmur, applause) =
                (emitter.play(silent_loop(&bank.murmur))?, emitter.play(silent_loop(&bank.applause))?);
            Some(Group { murmur, applause, transport: emitter.play(Live(callers))?, emitter })
        };
        Self { groups: (0..PLACES.len()).filter_map(group).collect(), bus, gasp: bank.gasp.clone() }
    }

    pub fn update(&mut self, params: &MixParams, listener: &Listener) {
        // A contest has a smaller, quieter audience.
        let chatter = if params.venue == Venue::Street { 0.2 } else { 0.08 };
        for ((group, place), rate) in self.groups.iter_mut().zip(PLACES).zip(RATES) {
            group.emitter.place(listener, place + Vec3::Z * listener.head.position.z);
            group.murmur.set_volume(decibels(chatter), listener.tween);
            group.applause.set_volume(decibels(APPLAUSE * params.applause), listener.tween);
            group.transport.write(params.transport);
            if params.crowd_gasps {
                group.emitter.play(self.gasp.sound().playback_rate(rate).volume(decibels(GASP)));
            }
        }
    }
}
