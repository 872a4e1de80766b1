//! The floats' bands. Only those in earshot play, so the length of the street costs nothing.

use std::sync::Arc;

use glam::Vec3;
use kira::command::CommandWriter;
use kira::track::TrackHandle;

use super::flute::Flute;
use super::instrument::Live;
use super::moment::{Moment, Pace};
use super::player::{Cue, Part, Player};
use super::score::{self, Note, Stroke};
use super::spot::{Listener, Reach, Spot};
use super::synth::Bank;
use super::synth::dsp::Noise;
use crate::sim::venue::{self, Venue};

const REACH: Reach = Reach { near: 12.0, far: 75.0 };
/// m/s.
const SPEED_OF_SOUND: f64 = 343.0;
/// Of the drum above the road, m.
const HEIGHT: f32 = 2.0;
/// In a contest the team's own band plays, from beyond the circle.
const CONTEST_BAND: Vec3 = Vec3::new(-10.0, 1.0, -8.0);
/// No hand is earlier or later than this, s.
const LOOSENESS: f32 = 0.004;

pub struct Bands {
    pub bus: TrackHandle,
    part: Arc<Part>,
    tune: Arc<[Note]>,
    venue: Option<Venue>,
    floats: Vec<(Vec3, Option<Band>)>,
}

struct Band {
    spot: Spot,
    conductor: CommandWriter<Pace>,
}

impl Bands {
    pub fn new(bus: TrackHandle, bank: &Bank) -> Self {
        let mut hands = Noise::new(1);
        let cues = score::strokes().enumerate().map(|(count, (time, stroke))| {
            let (clip, gain) = match stroke {
                Stroke::Don => (&bank.drum[count % 2], 0.62),
                Stroke::LightDon => (&bank.drum[count % 2], 0.3),
                Stroke::Rim => (&bank.rim, 0.25),
                Stroke::Gong => (&bank.gong, 0.17),
                Stroke::DampedGong => (&bank.damped_gong, 0.12),
            };
            let time = time + f64::from(hands.next() * LOOSENESS);
            Cue { time, clip: clip.clone(), gain: gain * hands.between(0.85, 1.0) }
        });
        Self {
            bus,
            part: Part::new(cues, score::PIECE),
            tune: score::tune().into(),
            venue: None,
            floats: Vec::new(),
        }
    }

    pub fn follow(&mut self, moment: &Moment, listener: &Listener) {
        if self.venue.replace(moment.venue) != Some(moment.venue) {
            self.floats = match moment.venue {
                Venue::Street => venue::floats().map(|at| (at.as_vec3().with_y(HEIGHT), None)).collect(),
                Venue::Ground => vec![(CONTEST_BAND, None)],
            };
        }
        for (town, (at, band)) in (0..).zip(&mut self.floats) {
            let distance = listener.head.position.distance(*at);
            if distance > REACH.far {
                *band = None;
            } else if band.is_none() {
                // No two towns' drums or flutes are tuned alike.
                let mut maker = Noise::new(town);
                let flute = Flute::new(self.tune.clone(), maker.between(0.996, 1.004), town);
                let player = Player::new(self.part.clone(), maker.between(0.93, 1.07).into(), Some(flute));
                *band = Spot::new(&mut self.bus, listener, *at, REACH, false)
                    .and_then(|mut spot| Some(Band { conductor: spot.play(Live(player))?, spot }));
            }
            if let Some(Band { spot, conductor }) = band {
                let Pace { time, speed } = moment.pace;
                conductor.write(Pace { time: time - speed * f64::from(distance) / SPEED_OF_SOUND, speed });
                spot.place(listener, *at);
            }
        }
    }
}
