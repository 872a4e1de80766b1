//! What the two native frame loops share: their options, and the devices that both use.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

#[cfg(feature = "audio")]
use super::audio;
use super::keep_awake::KeepAwake;
use super::pads::Pads;
use crate::app::App;
use crate::input::{Motors, PadId, Signal};
use crate::pacing::LONGEST_GAP;
use crate::snapshot::Pose;
use crate::ui::frame_times::FrameTime;

/// Options for either frame loop.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Of the window, in pixels.
    pub size: Option<[u32; 2]>,
    /// For a kiosk: the window fills the screen and cannot be closed, and a lost GPU or headset is retried for ever.
    pub unattended: bool,
    /// Quit this long after the first frame, pauses included, or once the run is over.
    pub seconds: Option<f64>,
    /// Shorten a stall instead of pausing for it. For debuggers, and for tests on a loaded machine.
    pub ignore_stalls: bool,
    /// Quit once this is set, as it is by Ctrl-C.
    pub interrupted: Arc<AtomicBool>,
}

impl Options {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// The seconds to give the app for a frame that took `elapsed`.
    pub(super) fn time_step(&self, elapsed: f64) -> f64 {
        if self.ignore_stalls { elapsed.min(LONGEST_GAP) } else { elapsed }
    }

    /// Tells the app how long a frame took. With `ignore_stalls`, a slow frame must not lower the quality either.
    pub(super) fn record_frame(&self, app: &mut App, frame: FrameTime) {
        if self.ignore_stalls { app.frame_times.record(frame) } else { app.record_frame(frame) }
    }

    /// Whether the program should quit. `first_frame` is `None` until one has been shown.
    pub(crate) fn is_done(&self, app: &App, first_frame: Option<Instant>) -> bool {
        let time_is_up = |seconds| first_frame.is_some_and(|first| first.elapsed().as_secs_f64() >= seconds);
        let timed_out = self.seconds.is_some_and(|seconds| {
            time_is_up(seconds) || app.players_run().is_some_and(|live| live.run().is_over())
        });
        timed_out || app.wants_to_quit() || self.is_interrupted()
    }
}

/// The gamepads, the audio output and the screen saver. Each is optional, and the default has none.
#[derive(Default)]
pub struct Peripherals {
    pads: Option<Pads>,
    awake: Option<KeepAwake>,
    #[cfg(feature = "audio")]
    audio: Option<audio::AudioOutput>,
}

impl Peripherals {
    /// Opens the devices, and adds a signal for each gamepad that is already connected.
    pub(super) fn open(signals: &mut Vec<Signal>) -> Self {
        Self {
            pads: Pads::open_for(signals),
            awake: None,
            #[cfg(feature = "audio")]
            audio: Some(audio::AudioOutput::start()),
        }
    }

    /// Adds all pending input to `signals`.
    pub(super) fn poll(&mut self, signals: &mut Vec<Signal>) {
        if let Some(pads) = &mut self.pads {
            pads.poll(signals);
        }
    }

    /// Keeps the screen awake for as long as the app wants that. Call it once a frame.
    pub(super) fn keep_awake(&mut self, app: &App) {
        self.awake = app.keeps_screen_awake().then(|| self.awake.take().unwrap_or_else(KeepAwake::start));
    }

    /// Runs the motors of `pad` until the next call, and stops those of any other gamepad.
    pub(super) fn rumble(&mut self, pad: Option<PadId>, motors: Motors) {
        if let Some(pads) = &mut self.pads {
            pads.rumble(pad, motors);
        }
    }

    /// Plays the sound of the frame that the app has just updated, which lasted `elapsed` seconds.
    #[cfg_attr(not(feature = "audio"), allow(unused_variables))]
    pub(super) fn play_sound(&mut self, app: &App, listener: Pose, elapsed: f64) {
        #[cfg(feature = "audio")]
        if let Some(audio) = &mut self.audio {
            audio.follow(&app.audio_scene(), listener, elapsed);
        }
    }
}
