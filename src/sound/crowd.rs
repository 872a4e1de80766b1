//! The crowd. It lines both kerbs, so it is heard from four places that keep level with the listener.

use glam::Vec3;
use kira::command::CommandWriter;
use kira::track::TrackHandle;

use super::call;
use super::instrument::Live;
use super::moment::{Moment, Pace};
use super::player::{Cue, Part, Player};
use super::score::{BEAT, STRAIN};
use super::spot::{Listener, Reach, Spot, decibels};
use super::synth::voices::LEAD;
use super::synth::{Bank, Clip};
use crate::sim::venue::Venue;

const REACH: Reach = Reach { near: 10.0, far: 400.0 };
/// Across the street, up, and along it from the listener, m.
const PLACES: [Vec3; 4] = [
    Vec3::new(-17.0, 1.8, -9.0),
    Vec3::new(17.0, 1.8, -11.0),
    Vec3::new(17.0, 1.8, 9.0),
    Vec3::new(-17.0, 1.8, 11.0),
];
/// Each place plays the one murmur at its own rate, so that the whole never repeats.
const RATES: [f64; 4] = [1.0, 0.947, 1.061, 0.979];
/// How far each place's call is behind the beat, s.
const LAGS: [f64; 4] = [0.0, 0.013, 0.029, 0.041];
const CALL: f32 = 0.5;
const GASP: f32 = 0.5;

pub struct Crowd {
    pub bus: TrackHandle,
    stands: Vec<Stand>,
    gasp: Clip,
}

struct Stand {
    spot: Spot,
    murmur: kira::sound::static_sound::StaticSoundHandle,
    conductor: CommandWriter<Pace>,
}

impl Crowd {
    pub fn new(mut bus: TrackHandle, bank: &Bank, listener: &Listener) -> Self {
        let stand = |index: usize| {
            let cues = call::syllables().map(|(time, syllable)| Cue {
                time: time + LAGS[index] - f64::from(LEAD),
                clip: bank.syllables[index % 2][syllable as usize].clone(),
                gain: CALL,
            });
            let callers = Player::new(Part::new(cues, STRAIN * BEAT), RATES[index].midpoint(1.0), None);
            let murmur =
                bank.murmur.sound().loop_region(..).playback_rate(RATES[index]).volume(decibels(0.0));
            let start = murmur.duration().as_secs_f64() * index as f64 / PLACES.len() as f64;
            let mut spot = Spot::new(&mut bus, listener, PLACES[index], REACH, false)?;
            let murmur = spot.play(murmur.start_position(start))?;
            Some(Stand { murmur, conductor: spot.play(Live(callers))?, spot })
        };
        Self { stands: (0..PLACES.len()).filter_map(stand).collect(), bus, gasp: bank.gasp.clone() }
    }

    pub fn follow(&mut self, moment: &Moment, listener: &Listener) {
        // A contest is watched by fewer, who keep their voices down.
        let chatter = if moment.venue == Venue::Street { 0.2 } else { 0.08 };
        for ((stand, place), rate) in self.stands.iter_mut().zip(PLACES).zip(RATES) {
            stand.spot.place(listener, place + Vec3::Z * listener.head.position.z);
            stand.murmur.set_volume(decibels(chatter), listener.glide);
            stand.conductor.write(moment.pace);
            if moment.dismays {
                stand.spot.play(self.gasp.sound().playback_rate(rate).volume(decibels(GASP)));
            }
        }
    }
}
