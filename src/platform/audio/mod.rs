//! Real-time audio output. A dedicated thread opens the device, synthesises the sounds and drives the mixer, so a
//! frame only sends it a few numbers and never waits.

mod device;

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use crate::audio::{AudioScene, MixParams, Mixer, SceneTracker};
use crate::snapshot::Pose;
use device::Output;
pub use device::{CURE, OutputDevice};

/// How many frames may queue for the audio thread. Later ones are dropped.
const BACKLOG: usize = 16;
/// How often to look for a device while there is none.
const RETRY: Duration = Duration::from_secs(2);
/// The sound stops when no frame has come for this long, as in a hidden window.
const SILENCE_AFTER: Duration = Duration::from_secs(1);

/// Dropping it stops the sound.
pub struct AudioOutput {
    tracker: SceneTracker,
    sender: SyncSender<MixParams>,
}

impl AudioOutput {
    /// Returns at once. With no output device there is silence until one appears.
    pub fn start() -> Self {
        let (sender, inbox) = sync_channel(BACKLOG);
        if let Err(error) =
            std::thread::Builder::new().name("sound".into()).spawn(move || run_audio_thread(&inbox))
        {
            tracing::warn!("there will be no sound: {error}");
        }
        Self { tracker: SceneTracker::default(), sender }
    }

    /// Call once a frame, `elapsed` seconds after the one before.
    pub fn follow(&mut self, scene: &AudioScene, head: Pose, elapsed: f64) {
        _ = self.sender.try_send(self.tracker.update_live(scene, head, elapsed));
    }
}

/// The audio thread. It ends when the [`AudioOutput`] is dropped.
fn run_audio_thread(inbox: &Receiver<MixParams>) {
    let mut playing: Option<(Mixer, Output)> = None;
    let mut next_try = Instant::now();
    let mut last_reason = String::new();
    loop {
        if playing.take_if(|(_, output)| output.has_failed()).is_some() {
            tracing::info!("the audio device stopped; looking for one again");
        }
        if playing.is_none() && Instant::now() >= next_try {
            match open() {
                Ok(opened) => playing = Some(opened),
                Err(reason) if reason == last_reason => {}
                Err(reason) => {
                    tracing::info!("no sound: {reason}");
                    last_reason = reason;
                }
            }
            next_try = Instant::now() + RETRY;
            // Discard the frames that queued while the device was opening.
            inbox.try_iter().for_each(drop);
        }
        match (inbox.recv_timeout(SILENCE_AFTER), &mut playing) {
            (Err(RecvTimeoutError::Disconnected), _) => return,
            (Ok(params), Some((mixer, _))) => mixer.update(&params),
            (Err(RecvTimeoutError::Timeout), Some((mixer, _))) => mixer.mute(),
            (_, None) => {}
        }
    }
}

fn open() -> Result<(Mixer, Output), String> {
    let device = OutputDevice::find()?;
    let (mixer, renderer) = Mixer::new(device.rate());
    let output = device.play(renderer)?;
    tracing::info!("sound on {}", device.describe());
    Ok((mixer, output))
}
