//! The whole mix: three buses, the echo of the street, and a limiter.

use std::convert::Infallible;

use glam::{Quat, Vec3};
use kira::backend::{Backend, Renderer};
use kira::effect::reverb::ReverbBuilder;
use kira::listener::ListenerHandle;
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Mix};

use super::bands::Bands;
use super::crowd::Crowd;
use super::effects::{Effects, MOST_RINGING};
use super::limiter::Limiter;
use super::moment::Moment;
use super::spot::{Listener, decibels, over};
use super::synth::Bank;
use crate::sim::venue::Venue;
use crate::snapshot::Pose;

/// Frames between two looks at the parameters. A strike starts within this many of its time.
const BLOCK: usize = 64;
/// Seconds in which the sound stops at a pause or a seek, and returns after one. It is too short to hear as
/// a fade, and too long to click.
const HUSH: f64 = 0.015;
/// However long a frame is, what it changes has changed within this many seconds.
const LONGEST_GLIDE: f64 = 0.2;

pub struct Mixer {
    manager: AudioManager<Unplugged>,
    head: ListenerHandle,
    echo: SendTrackHandle,
    bands: Bands,
    crowd: Crowd,
    effects: Effects,
    /// The master's gain, as last set.
    gain: f32,
}

impl Mixer {
    /// The mixer's controls, and the renderer that makes its samples at `rate` Hz. It starts silent.
    pub fn new(rate: u32) -> (Self, Renderer) {
        let main =
            MainTrackBuilder::new().volume(Decibels::SILENCE).with_built_effect(Box::<Limiter>::default());
        let Ok(mut manager) = AudioManager::<Unplugged>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: main,
            internal_buffer_size: BLOCK,
            backend_settings: rate,
        });
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");
        let has_room = "a new manager has room for a listener and four tracks";
        let head = manager.add_listener([0.0; 3], Quat::IDENTITY.to_array()).expect(has_room);
        let reverb = ReverbBuilder::new().feedback(0.8).damping(0.45).mix(Mix::WET);
        let echo = manager.add_send_track(SendTrackBuilder::new().with_effect(reverb)).expect(has_room);
        let [music, crowd, effects] = [-11.0, -10.0, -20.0].map(|echoed| {
            let bus = TrackBuilder::new()
                .volume(Decibels::SILENCE)
                .sub_track_capacity(MOST_RINGING)
                .with_send(&echo, echoed);
            manager.add_sub_track(bus).expect(has_room)
        });
        let at_rest = Pose { position: Vec3::ZERO, orientation: Quat::IDENTITY };
        let (bank, listener) = (Bank::shared(), Listener { id: head.id(), head: at_rest, glide: over(0.0) });
        let mixer = Self {
            bands: Bands::new(music, bank),
            crowd: Crowd::new(crowd, bank, &listener),
            effects: Effects::new(effects, bank, &listener),
            manager,
            head,
            echo,
            gain: 0.0,
        };
        (mixer, renderer)
    }

    /// The renderer's next samples are those of this moment.
    pub fn follow(&mut self, moment: &Moment) {
        // Out of silence, everything is in its place at once.
        let glide = over(if self.gain > 0.0 { moment.length.clamp(0.0, LONGEST_GLIDE) } else { 0.0 });
        self.head.set_position(moment.head.position.to_array(), glide);
        self.head.set_orientation(moment.head.orientation.to_array(), glide);
        let listener = Listener { id: self.head.id(), head: moment.head, glide };
        self.bands.follow(moment, &listener);
        self.crowd.follow(moment, &listener);
        self.effects.follow(moment, &listener);

        let volume = moment.volume;
        self.bands.bus.set_volume(decibels(gain(volume.music)), glide);
        self.crowd.bus.set_volume(decibels(gain(volume.crowd)), glide);
        self.effects.bus.set_volume(decibels(gain(volume.effects)), glide);
        // The contest's ground has no walls.
        self.echo.set_volume(if moment.venue == Venue::Street { 0.0 } else { -9.0 }, glide);
        self.set_gain(if moment.pace.speed > 0.0 { gain(volume.master) } else { 0.0 });
    }

    /// Silence, until the next moment that plays.
    pub fn hush(&mut self) {
        self.set_gain(0.0);
    }

    fn set_gain(&mut self, gain: f32) {
        if std::mem::replace(&mut self.gain, gain) != gain {
            self.manager.main_track().set_volume(decibels(gain), over(HUSH));
        }
    }
}

/// Squared, so that half way along a slider sounds about half as loud.
fn gain(volume: f64) -> f32 {
    (volume * volume) as f32
}

/// A backend that only hands its renderer over, to a sound card or to a tape.
struct Unplugged(Option<Renderer>);

impl Backend for Unplugged {
    /// The sample rate, Hz.
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
