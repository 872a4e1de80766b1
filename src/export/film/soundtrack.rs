//! A video's sound, heard from the camera's position. It is mixed in fixed steps, so it does not depend on the
//! frame rate.
//!
//! Each clip is mixed by itself, and the sound cross-fades just after each cut.

use std::f32::consts::FRAC_PI_2;
use std::io::{BufWriter, Write};
use std::ops::Range;

use tempfile::TempPath;

use crate::audio::{AudioScene, HEARD_POLES, OfflineRenderer, Volume};
use crate::export::{Error, Job, Monitor};
use crate::files::new_file::NewFile;
use crate::present::Presentation;
use crate::replay::Frame;
use crate::sim::Scenario;
use crate::snapshot::Pose;
use crate::street::Street;

const RATE: f64 = OfflineRenderer::RATE as f64;
/// Samples in a step: a fiftieth of a second.
const STEP: i64 = 960;
/// Samples in a cross-fade: a tenth of a second.
const CROSS_FADE: i64 = 4800;
/// A clip's mix starts this many samples before its cut, so that its notes and its echo are already sounding.
const RUN_UP: i64 = 48_000;

/// Writes the sound to a temporary file beside `output`, which is removed when the result is dropped. The sound is
/// 16-bit little-endian stereo, and exactly as long as the video.
pub fn write(job: &Job, output: &NewFile, monitor: &Monitor) -> Result<TempPath, Error> {
    let (edit, scenario) = (&job.script.edit, job.replay.scenario().ok());
    let total = (job.timeline.frames as f64 / job.timeline.fps * RATE).round() as i64;
    let cut = |clip: usize| match clip {
        0 => 0,
        _ if clip == edit.clips.len() => total,
        _ => total.min((edit.start_of(clip) * RATE).round() as i64),
    };
    let draft = output.scratch().map_err(|error| output.failure(&error))?;
    let mut file = BufWriter::new(draft.as_file());
    // What the previous clips would have sounded like after the cut.
    let mut outgoing: Vec<[f32; 2]> = Vec::new();
    for clip in 0..edit.clips.len() {
        let (start, end) = (cut(clip), cut(clip + 1));
        let samples = if clip == 0 { 0 } else { start - RUN_UP }..total.min(end + CROSS_FADE);
        let mut tail = Vec::new();
        mix(job, scenario.as_ref(), clip, samples, monitor, |index, mut sample| {
            let Ok(after_cut) = usize::try_from(index - start) else { return Ok(()) };
            if let Some(old) = outgoing.get(after_cut) {
                // The two are unrelated, so it is their power that must add up to one.
                let (incoming, fading) = (FRAC_PI_2 * after_cut as f32 / CROSS_FADE as f32).sin_cos();
                sample = [0, 1].map(|side| sample[side] * incoming + old[side] * fading);
            }
            if index >= end {
                tail.push(sample);
                return Ok(());
            }
            let bytes = sample.map(|side| ((side * f32::from(i16::MAX)).round() as i16).to_le_bytes());
            Ok(file.write_all(bytes.as_flattened()).map_err(|error| output.failure(&error))?)
        })?;
        outgoing = tail;
    }
    file.into_inner().map_err(|error| output.failure(error.error()))?;
    Ok(draft.into_temp_path())
}

/// Passes each of one clip's `samples` to `take`, with its index in the film.
fn mix(
    Job { replay, script, .. }: &Job,
    scenario: Option<&Scenario>,
    clip: usize,
    samples: Range<i64>,
    monitor: &Monitor,
    mut take: impl FnMut(i64, [f32; 2]) -> Result<(), Error>,
) -> Result<(), Error> {
    let venue = scenario.map(Scenario::venue).unwrap_or_default();
    let listen = |sample: i64| -> Result<(Frame, Pose), Error> {
        let cue = script.edit.cue_in(clip, sample as f64 / RATE);
        let frame = replay.frame_at(cue.time)?;
        let shot = cue.shot(replay, &frame)?;
        let head = Presentation { shot, ..Presentation::new(replay.dimensions(), &frame.snapshot, venue) }
            .view(1.0)
            .pose();
        Ok((frame, head))
    };
    let (first, head) = listen(samples.start)?;
    let mut street = scenario
        .map(|scenario| Street::new(scenario, scenario.street.poles.min(HEARD_POLES)))
        .unwrap_or_default();
    let start = AudioScene {
        scenario,
        snapshot: &first.snapshot,
        street: None,
        events: &[],
        is_playing: true,
        is_sound_check: false,
        volume: Volume::default(),
    };
    let (mut renderer, mut heard_until) = (OfflineRenderer::new(&start, head), first.snapshot.time);
    for from in samples.clone().step_by(STEP as usize) {
        let to = samples.end.min(from + STEP);
        let (Frame { snapshot, .. }, head) = listen(to)?;
        let events =
            replay.events_between(std::mem::replace(&mut heard_until, snapshot.time), snapshot.time)?;
        street.run_until(snapshot.time);
        let sounding =
            AudioScene { snapshot: &snapshot, street: Some(street.snapshot()), events: &events, ..start };
        let mixed = renderer.render(&sounding, head, (to - from) as usize);
        (from..).zip(mixed).try_for_each(|(index, &sample)| take(index, sample))?;
        monitor.check()?;
    }
    Ok(())
}
