//! The mix in real time. A thread of its own finds the sound card, synthesises the sounds and works the
//! mixer, so that a frame only posts a few numbers and never waits.

mod device;

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use crate::audio::{AudioScene, MixParams, Mixer, SceneTracker};
use crate::pacing::LONGEST_GAP;
use crate::snapshot::Pose;
use device::Output;
pub use device::{CURE, OutputDevice};

/// Frames that may wait for the thread. Any more are dropped.
const BACKLOG: usize = 16;
/// How often to look for a card while there is none.
const RETRY: Duration = Duration::from_secs(2);
/// With no frame for this long, as in a hidden window, the sound stops.
const PATIENCE: Duration = Duration::from_secs(1);

/// Nothing plays faster than this. A longer leap is a cut to another run, and is as silent as a seek.
const FASTEST: f64 = 8.0;

/// Dropping it stops the sound.
pub struct AudioOutput {
    ear: SceneTracker,
    moments: SyncSender<MixParams>,
}

impl AudioOutput {
    /// Returns at once. With no sound card it is silent, and plays when one appears.
    pub fn start() -> Self {
        let (moments, inbox) = sync_channel(BACKLOG);
        if let Err(error) = std::thread::Builder::new().name("sound".into()).spawn(move || serve(&inbox)) {
            tracing::warn!("there will be no sound: {error}");
        }
        Self { ear: SceneTracker::default(), moments }
    }

    /// Call once a frame, `elapsed` seconds after the one before.
    pub fn follow(&mut self, sounding: &AudioScene, head: Pose, elapsed: f64) {
        let elapsed = if elapsed > LONGEST_GAP { 0.0 } else { elapsed };
        let mut moment = self.ear.update(sounding, head, elapsed);
        if moment.transport.speed > FASTEST {
            (moment.transport.speed, moment.one_shots) = Default::default();
        }
        // The frame's strikes are still to be played, but the beat must be that of now.
        moment.transport.time += moment.transport.speed * moment.length;
        _ = self.moments.try_send(moment);
    }
}

/// Ends when the [`AudioOutput`] are dropped.
fn serve(inbox: &Receiver<MixParams>) {
    let mut playing: Option<(Mixer, Output)> = None;
    let mut next_try = Instant::now();
    let mut last_reason = String::new();
    loop {
        if playing.take_if(|(_, output)| output.has_failed()).is_some() {
            tracing::info!("the sound card stopped; looking for one again");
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
            // What happened meanwhile is past.
            inbox.try_iter().for_each(drop);
        }
        match (inbox.recv_timeout(PATIENCE), &mut playing) {
            (Err(RecvTimeoutError::Disconnected), _) => return,
            (Ok(moment), Some((mixer, _))) => mixer.update(&moment),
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
