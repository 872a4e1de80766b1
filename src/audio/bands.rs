//! The bands on the floats. Only those within earshot play, so the cost does not grow with the street.

use std::sync::Arc;

use glam::Vec3;
use kira::command::CommandWriter;
use kira::track::TrackHandle;

use super::emitter::{Emitter, Listener, Rolloff};
use super::flute::Flute;
use super::generator::Live;
use super::music::{self, Hit, Note};
use super::params::{MixParams, Transport};
use super::sequencer::{Cue, Pattern, Sequencer};
use super::synth::ClipBank;
use super::synth::dsp::Noise;
use crate::sim::venue::{self, Venue};

const ROLLOFF: Rolloff = Rolloff { near: 12.0, far: 75.0 };
/// m/s.
const SPEED_OF_SOUND: f64 = 343.0;
/// The drum's height above the road, m.
const HEIGHT: f32 = 2.0;
/// The largest timing error of a stroke, s.
const TIMING_JITTER: f32 = 0.004;

pub struct Bands {
    pub bus: TrackHandle,
    pattern: Arc<Pattern>,
    tune: Arc<[Note]>,
    venue: Option<Venue>,
    floats: Vec<(Vec3, Option<Band>)>,
}

struct Band {
    emitter: Emitter,
    transport: CommandWriter<Transport>,
}

impl Bands {
    pub fn new(bus: TrackHandle, bank: &ClipBank) -> Self {
        let mut jitter = Noise::new(1);
        let cues = music::hits().enumerate().map(|(count, (time, hit))| {
            let (clip, gain) = match hit {
                Hit::Don => (&bank.drum[count % 2], 0.62),
                Hit::LightDon => (&bank.drum[count % 2], 0.3),
                Hit::Rim => (&bank.rim, 0.25),
                Hit::Gong => (&bank.gong, 0.17),
                Hit::DampedGong => (&bank.damped_gong, 0.12),
            };
            let time = time + f64::from(jitter.next() * TIMING_JITTER);
            Cue { time, clip: clip.clone(), gain: gain * jitter.between(0.85, 1.0) }
        });
        Self {
            bus,
            pattern: Pattern::new(cues, music::PIECE),
            tune: music::tune().into(),
            venue: None,
            floats: Vec::new(),
        }
    }

    pub fn update(&mut self, params: &MixParams, listener: &Listener) {
        if self.venue.replace(params.venue) != Some(params.venue) {
            self.floats = match params.venue {
                Venue::Street => venue::floats().map(|at| (at.as_vec3().with_y(HEIGHT), None)).collect(),
                Venue::Ground => vec![(venue::BAND.as_vec3().with_y(1.0), None)],
            };
        }
        for (town, (at, band)) in (0..).zip(&mut self.floats) {
            let distance = listener.head.position.distance(*at);
            if distance > ROLLOFF.far {
                *band = None;
            } else if band.is_none() {
                // Each town tunes its drum and flute slightly differently.
                let mut tuning = Noise::new(town);
                let flute = Flute::new(self.tune.clone(), tuning.between(0.996, 1.004), town);
                let sequencer =
                    Sequencer::new(self.pattern.clone(), tuning.between(0.93, 1.07).into(), Some(flute));
                *band = Emitter::new(&mut self.bus, listener, *at, ROLLOFF, false).and_then(|mut emitter| {
                    Some(Band { transport: emitter.play(Live(sequencer))?, emitter })
                });
            }
            if let Some(Band { emitter, transport }) = band {
                let Transport { time, speed } = params.transport;
                transport
                    .write(Transport { time: time - speed * f64::from(distance) / SPEED_OF_SOUND, speed });
                emitter.place(listener, *at);
            }
        }
    }
}
