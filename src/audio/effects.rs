//! The effects bus: knocks, creaks, warnings, wind and the whistle.

use std::time::Duration;

use glam::Vec3;
use kira::command::CommandWriter;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{TrackBuilder, TrackHandle};

use super::creak::Creak;
use super::emitter::{Emitter, Listener, Rolloff, decibels};
use super::generator::Live;
use super::params::{MixParams, OneShot, OneShotKind, Stress};
use super::synth::ClipBank;
use super::synth::dsp::Noise;
use super::warning::{TIMBRES, WarningSound};

/// The kantō is the subject, so its sounds carry further than they would in life.
const ROLLOFF: Rolloff = Rolloff { near: 8.0, far: 300.0 };
/// The most sub-tracks on a bus. Further one-shots are dropped.
pub(crate) const MAX_SUB_TRACKS: usize = 29;
/// Knocks have a lower limit, so that a break always finds a free track.
const MAX_KNOCKS: usize = 23;
/// The wind is at its loudest from this speed, m/s.
const GALE: f32 = 12.0;
const WIND: f32 = 0.7;
/// The wind's cutoff in still air and in a gale, Hz.
const WIND_CUTOFF: (f32, f32) = (250.0, 1800.0);

pub struct Effects {
    pub bus: TrackHandle,
    bank: &'static ClipBank,
    /// At the most loaded point of the bamboo, at the butt, and on two other poles.
    creaks: [Option<(Emitter, CommandWriter<Stress>)>; 4],
    warnings: [Option<(Emitter, CommandWriter<f32>)>; 3],
    wind: Option<Wind>,
}

struct Wind {
    /// Dropping the track stops the sound.
    _track: TrackHandle,
    rush: StaticSoundHandle,
    filter: FilterHandle,
}

impl Effects {
    pub fn new(mut bus: TrackHandle, bank: &'static ClipBank, listener: &Listener) -> Self {
        let creaks = [(); 4].map(|()| {
            Emitter::new(&mut bus, listener, Vec3::ZERO, ROLLOFF, false)
                .and_then(|mut emitter| emitter.play(Live(Creak::new())).map(|writer| (emitter, writer)))
        });
        let warnings = TIMBRES.each_ref().map(|timbre| {
            Emitter::new(&mut bus, listener, Vec3::ZERO, ROLLOFF, false).and_then(|mut emitter| {
                emitter.play(Live(WarningSound::new(timbre))).map(|writer| (emitter, writer))
            })
        });
        Self { wind: Wind::new(&mut bus, bank), bus, bank, creaks, warnings }
    }

    pub fn update(&mut self, params: &MixParams, listener: &Listener) {
        for (creak, stress) in
            self.creaks.iter_mut().zip([params.stress, params.butt].into_iter().chain(params.neighbours))
        {
            if let Some((emitter, writer)) = creak {
                emitter.place(listener, stress.position);
                writer.write(stress);
            }
        }
        for (warning, (position, strength)) in self.warnings.iter_mut().zip(params.warnings) {
            if let Some((emitter, writer)) = warning {
                emitter.place(listener, position);
                writer.write(strength);
            }
        }
        if let Some(wind) = &mut self.wind {
            wind.update(params.wind, listener);
        }
        for one_shot in params.one_shots.iter().flatten() {
            self.play(one_shot, listener);
        }
    }

    fn play(&mut self, one_shot: &OneShot, listener: &Listener) {
        let bank = self.bank;
        let pitch = |seed: u64| f64::from(Noise::new(seed).between(0.85, 1.18));
        let (clip, gain, rate) = match one_shot.kind {
            OneShotKind::Knock(_) if self.bus.num_sub_tracks() >= MAX_KNOCKS => return,
            OneShotKind::Knock(lantern) => {
                (&bank.knocks[lantern % bank.knocks.len()], 0.95, pitch(lantern as u64))
            }
            OneShotKind::Clack => (&bank.clack, 0.8, pitch(one_shot.position.length().to_bits().into())),
            // The clack, played slowly, makes a dull thud.
            OneShotKind::Thud => (&bank.clack, 0.7, 0.3),
            OneShotKind::Crack => (&bank.crack, 1.4, 1.0),
            OneShotKind::Whistle => (&bank.whistle, 0.6, 1.0),
        };
        let sound = clip.sound().volume(decibels(gain * one_shot.strength)).playback_rate(rate);
        if let Some(mut emitter) = Emitter::new(&mut self.bus, listener, one_shot.position, ROLLOFF, true) {
            emitter.play(sound.start_time(Duration::from_secs_f64(one_shot.delay)));
        }
    }
}

impl Wind {
    fn new(bus: &mut TrackHandle, bank: &ClipBank) -> Option<Self> {
        let mut builder = TrackBuilder::new();
        let filter = builder.add_effect(FilterBuilder::new().resonance(0.35));
        let mut track = bus.add_sub_track(builder).ok()?;
        let rush = track.play(bank.wind.sound().loop_region(..).volume(decibels(0.0))).ok()?;
        Some(Self { _track: track, rush, filter })
    }

    /// Sets the wind's level, pan and cutoff. It is louder in the windward ear.
    fn update(&mut self, wind: Vec3, listener: &Listener) {
        let strength = (wind.length() / GALE).min(1.0);
        let from_the_right = -(listener.head.orientation.inverse() * wind.normalize_or_zero()).x;
        self.rush.set_volume(decibels(WIND * strength.powf(1.3)), listener.tween);
        self.rush.set_panning(0.4 * from_the_right, listener.tween);
        let cutoff = WIND_CUTOFF.0 + (WIND_CUTOFF.1 - WIND_CUTOFF.0) * strength;
        self.filter.set_cutoff(f64::from(cutoff), listener.tween);
    }
}
