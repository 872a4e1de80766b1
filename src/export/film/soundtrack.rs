//! A video's sound, heard from the camera's position. It is mixed in fixed steps, so it does not depend on the
//! frame rate.

use std::io::{BufWriter, Write};

use tempfile::TempPath;

use crate::audio::{AudioScene, OfflineRenderer, Volume};
use crate::export::{Error, Job, Monitor};
use crate::files::new_file::NewFile;
use crate::present::{Presentation, Shot, Viewpoint};
use crate::replay::Frame;
use crate::snapshot::Pose;

/// Samples in a step: a fiftieth of a second.
const STEP: u64 = 960;

/// Writes the sound to a temporary file beside `output`, which is removed when the result is dropped. The sound is
/// 16-bit little-endian stereo, and exactly as long as the video.
pub fn write(job: &Job, output: &NewFile, monitor: &Monitor) -> Result<TempPath, Error> {
    let Job { replay, timeline, options, .. } = job;
    let (scenario, rate) = (replay.scenario().ok(), f64::from(OfflineRenderer::RATE));
    let venue = scenario.as_ref().map(|scenario| scenario.venue()).unwrap_or_default();
    let listen = |sample: u64| -> Result<(Frame, Pose), Error> {
        let frame = replay.frame_at(timeline.moment(sample as f64 / rate))?;
        let shot = Shot::of_replay(replay, &frame, options.picture.camera.map(Viewpoint::new))?;
        let presentation =
            Presentation { shot, ..Presentation::new(replay.dimensions(), &frame.snapshot, venue) };
        let head = presentation.view(1.0).pose();
        Ok((frame, head))
    };
    let (first, head) = listen(0)?;
    let start = AudioScene {
        scenario: scenario.as_ref(),
        snapshot: &first.snapshot,
        events: &[],
        is_playing: true,
        is_sound_check: false,
        volume: Volume::default(),
    };
    let (mut renderer, mut heard_until) = (OfflineRenderer::new(&start, head), first.snapshot.time);

    let draft = output.scratch().map_err(|error| output.failure(&error))?;
    let mut file = BufWriter::new(draft.as_file());
    let samples = (timeline.frames as f64 / timeline.fps * rate).round() as u64;
    for from in (0..samples).step_by(STEP as usize) {
        let to = samples.min(from + STEP);
        let (Frame { snapshot, .. }, head) = listen(to)?;
        let events =
            replay.events_between(std::mem::replace(&mut heard_until, snapshot.time), snapshot.time)?;
        let sounding = AudioScene { snapshot: &snapshot, events: &events, ..start };
        for sample in renderer.render(&sounding, head, (to - from) as usize).as_flattened() {
            let whole = (sample * f32::from(i16::MAX)).round() as i16;
            file.write_all(&whole.to_le_bytes()).map_err(|error| output.failure(&error))?;
        }
        monitor.check()?;
    }
    file.into_inner().map_err(|error| output.failure(error.error()))?;
    Ok(draft.into_temp_path())
}
