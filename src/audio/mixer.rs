//! The mixer: three buses, a reverb send and a limiter.

use std::convert::Infallible;

use glam::{Quat, Vec3};
use kira::backend::{Backend, Renderer};
use kira::effect::reverb::ReverbBuilder;
use kira::listener::ListenerHandle;
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Mix};

use super::bands::Bands;
use super::crowd::Crowd;
use super::effects::{Effects, MAX_SUB_TRACKS};
use super::emitter::{Listener, decibels, linear_tween};
use super::limiter::Limiter;
use super::params::MixParams;
use super::synth::ClipBank;
use crate::sim::venue::Venue;
use crate::snapshot::Pose;

/// Samples between parameter updates. This is the timing resolution of a one-shot.
const BLOCK: usize = 64;
/// The fade at a pause or a seek, s: too short to hear as a fade, but long enough not to click.
const MUTE_FADE: f64 = 0.015;
/// The longest time over which a frame's changes are interpolated, s.
const LONGEST_TWEEN: f64 = 0.2;

pub struct Mixer {
    manager: AudioManager<NoDevice>,
    head: ListenerHandle,
    reverb_send: SendTrackHandle,
    bands: Bands,
    crowd: Crowd,
    effects: Effects,
    /// The master gain, as last set.
    gain: f32,
}

impl Mixer {
    /// Returns the mixer and the renderer that makes its samples at `rate` Hz. The mixer starts muted.
    pub fn new(rate: u32) -> (Self, Renderer) {
        let main =
            MainTrackBuilder::new().volume(Decibels::SILENCE).with_built_effect(Box::<Limiter>::default());
        let Ok(mut manager) = AudioManager::<NoDevice>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: main,
            internal_buffer_size: BLOCK,
            backend_settings: rate,
        });
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");
        let has_room = "a new manager has room for a listener and four tracks";
        let head = manager.add_listener([0.0; 3], Quat::IDENTITY.to_array()).expect(has_room);
        let reverb = ReverbBuilder::new().feedback(0.8).damping(0.45).mix(Mix::WET);
        let reverb_send =
            manager.add_send_track(SendTrackBuilder::new().with_effect(reverb)).expect(has_room);
        let [music, crowd, effects] = [-11.0, -10.0, -20.0].map(|send_level| {
            let bus = TrackBuilder::new()
                .volume(Decibels::SILENCE)
                .sub_track_capacity(MAX_SUB_TRACKS)
                .with_send(&reverb_send, send_level);
            manager.add_sub_track(bus).expect(has_room)
        });
        let at_rest = Pose { position: Vec3::ZERO, orientation: Quat::IDENTITY };
        let (bank, listener) =
            (ClipBank::shared(), Listener { id: head.id(), head: at_rest, tween: linear_tween(0.0) });
        let mixer = Self {
            bands: Bands::new(music, bank),
            crowd: Crowd::new(crowd, bank, &listener),
            effects: Effects::new(effects, bank, &listener),
            manager,
            head,
            reverb_send,
            gain: 0.0,
        };
        (mixer, renderer)
    }

    /// Applies one frame's parameters to the renderer's next samples.
    pub fn update(&mut self, params: &MixParams) {
        // After silence, jump to the new values without interpolating.
        let tween = linear_tween(if self.gain > 0.0 { params.length.clamp(0.0, LONGEST_TWEEN) } else { 0.0 });
        self.head.set_position(params.head.position.to_array(), tween);
        self.head.set_orientation(params.head.orientation.to_array(), tween);
        let listener = Listener { id: self.head.id(), head: params.head, tween };
        self.bands.update(params, &listener);
        self.crowd.update(params, &listener);
        self.effects.update(params, &listener);

        let volume = params.volume;
        self.bands.bus.set_volume(decibels(gain(volume.music)), tween);
        self.crowd.bus.set_volume(decibels(gain(volume.crowd)), tween);
        self.effects.bus.set_volume(decibels(gain(volume.effects)), tween);
        // The contest's ground has no walls.
        self.reverb_send.set_volume(if params.venue == Venue::Street { 0.0 } else { -9.0 }, tween);
        self.set_gain(if params.transport.speed > 0.0 { gain(volume.master) } else { 0.0 });
    }

    /// Mutes the output until the next frame that plays.
    pub(crate) fn mute(&mut self) {
        self.set_gain(0.0);
    }

    fn set_gain(&mut self, gain: f32) {
        if std::mem::replace(&mut self.gain, gain) != gain {
            self.manager.main_track().set_volume(decibels(gain), linear_tween(MUTE_FADE));
        }
    }
}

/// Converts a slider's position to an amplitude. Squaring makes the midpoint sound about half as loud.
fn gain(volume: f64) -> f32 {
    (volume * volume) as f32
}

/// A kira backend with no device. It hands its renderer to the caller.
struct NoDevice(Option<Renderer>);

impl Backend for NoDevice {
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
