//! What the kantō and the air do: knocks, creaks, warnings and wind. The whistle is here too.

use std::time::Duration;

use glam::Vec3;
use kira::command::CommandWriter;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{TrackBuilder, TrackHandle};

use super::alarm::{Alarm, TIMBRES};
use super::creak::Creak;
use super::instrument::Live;
use super::moment::{Moment, Strain, Strike, StrikeKind};
use super::spot::{Listener, Reach, Spot, decibels};
use super::synth::Bank;
use super::synth::dsp::Noise;

/// The kantō is the subject, so it carries further than it would in life.
const REACH: Reach = Reach { near: 8.0, far: 300.0 };
/// Strikes that may ring at once. Any more are not heard.
pub const MOST_RINGING: usize = 27;
/// Knocks stop short of that, so that a break is never lost among them.
const MOST_KNOCKS: usize = 21;
/// The wind is at its loudest from this speed, m/s.
const GALE: f32 = 12.0;
const WIND: f32 = 0.7;
/// The wind's cutoff in still air and in a gale, Hz.
const WIND_CUTOFF: (f32, f32) = (250.0, 1800.0);

pub struct Effects {
    pub bus: TrackHandle,
    bank: &'static Bank,
    /// At the most loaded point of the bamboo, and at the butt.
    creaks: [Option<(Spot, CommandWriter<Strain>)>; 2],
    alarms: [Option<(Spot, CommandWriter<f32>)>; 3],
    wind: Option<Wind>,
}

struct Wind {
    /// It sounds for as long as this is kept.
    _track: TrackHandle,
    rush: StaticSoundHandle,
    colour: FilterHandle,
}

impl Effects {
    pub fn new(mut bus: TrackHandle, bank: &'static Bank, listener: &Listener) -> Self {
        let creaks = [(); 2].map(|()| {
            Spot::new(&mut bus, listener, Vec3::ZERO, REACH, false)
                .and_then(|mut spot| spot.play(Live(Creak::new())).map(|orders| (spot, orders)))
        });
        let alarms = TIMBRES.each_ref().map(|timbre| {
            Spot::new(&mut bus, listener, Vec3::ZERO, REACH, false)
                .and_then(|mut spot| spot.play(Live(Alarm::new(timbre))).map(|orders| (spot, orders)))
        });
        Self { wind: Wind::new(&mut bus, bank), bus, bank, creaks, alarms }
    }

    pub fn follow(&mut self, moment: &Moment, listener: &Listener) {
        for (creak, strain) in self.creaks.iter_mut().zip([moment.strain, moment.butt]) {
            if let Some((spot, orders)) = creak {
                spot.place(listener, strain.position);
                orders.write(strain);
            }
        }
        for (alarm, (position, strength)) in self.alarms.iter_mut().zip(moment.alarms) {
            if let Some((spot, orders)) = alarm {
                spot.place(listener, position);
                orders.write(strength);
            }
        }
        if let Some(wind) = &mut self.wind {
            wind.blow(moment.wind, listener);
        }
        moment.strikes.iter().flatten().for_each(|strike| self.sound(strike, listener));
    }

    fn sound(&mut self, strike: &Strike, listener: &Listener) {
        let bank = self.bank;
        let pitch = |seed: u64| f64::from(Noise::new(seed).between(0.85, 1.18));
        let (clip, gain, rate) = match strike.kind {
            StrikeKind::Knock(_) if self.bus.num_sub_tracks() >= MOST_KNOCKS => return,
            StrikeKind::Knock(lantern) => {
                (&bank.knocks[lantern % bank.knocks.len()], 0.95, pitch(lantern as u64))
            }
            StrikeKind::Clack => (&bank.clack, 0.8, pitch(strike.position.length().to_bits().into())),
            // Slowed, the clack of bamboo on the road is a dull blow.
            StrikeKind::Thud => (&bank.clack, 0.7, 0.3),
            StrikeKind::Crack => (&bank.crack, 1.4, 1.0),
            StrikeKind::Whistle => (&bank.whistle, 0.6, 1.0),
        };
        let sound = clip.sound().volume(decibels(gain * strike.strength)).playback_rate(rate);
        if let Some(mut spot) = Spot::new(&mut self.bus, listener, strike.position, REACH, true) {
            spot.play(sound.start_time(Duration::from_secs_f64(strike.delay)));
        }
    }
}

impl Wind {
    fn new(bus: &mut TrackHandle, bank: &Bank) -> Option<Self> {
        let mut builder = TrackBuilder::new();
        let colour = builder.add_effect(FilterBuilder::new().resonance(0.35));
        let mut track = bus.add_sub_track(builder).ok()?;
        let rush = track.play(bank.wind.sound().loop_region(..).volume(decibels(0.0))).ok()?;
        Some(Self { _track: track, rush, colour })
    }

    /// It is all round the head, and louder in the ear that it blows on.
    fn blow(&mut self, wind: Vec3, listener: &Listener) {
        let strength = (wind.length() / GALE).min(1.0);
        let from_the_right = -(listener.head.orientation.inverse() * wind.normalize_or_zero()).x;
        self.rush.set_volume(decibels(WIND * strength.powf(1.3)), listener.glide);
        self.rush.set_panning(0.4 * from_the_right, listener.glide);
        let cutoff = WIND_CUTOFF.0 + (WIND_CUTOFF.1 - WIND_CUTOFF.0) * strength;
        self.colour.set_cutoff(f64::from(cutoff), listener.glide);
    }
}
