//! Streams the animation's keyframes to their final offsets in the file.
//!
//! glTF stores each track contiguously, but a replay yields all tracks for one moment at a time. The number of
//! keyframes is known, and so is each track's offset. Keyframes are buffered, and appended to each track in
//! batches.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use glam::Quat;

use crate::snapshot::Pose;

/// The number of keyframes buffered between writes.
const BATCH: u64 = 256;
const NUMBER_BYTES: u64 = size_of::<f32>() as u64;

/// The layout of the tracks. Track 0 holds the times. Each joint then has a track of positions and one of
/// rotations.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub keys: u64,
    pub joints: usize,
}

impl Layout {
    fn tracks(&self) -> usize {
        1 + 2 * self.joints
    }

    /// A track's offset from the start of the first track, in bytes.
    pub fn start(&self, track: usize) -> u64 {
        self.keys * NUMBER_BYTES * numbers_before(track)
    }

    pub fn bytes(&self) -> u64 {
        self.start(self.tracks())
    }
}

/// The number of floats that one keyframe has in all the tracks before this one.
fn numbers_before(track: usize) -> u64 {
    (track as u64).checked_sub(1).map_or(0, |moving| 1 + (3 + 4) * (moving / 2) + 3 * (moving % 2))
}

pub struct Tracks<'a> {
    file: &'a File,
    layout: Layout,
    /// For each track, the file offset of its next write, and its buffered values.
    pending: Vec<(u64, Vec<f32>)>,
    rotations: Vec<Quat>,
    keys: u64,
}

impl<'a> Tracks<'a> {
    /// `offset` is the place in the file of the first track.
    pub fn new(file: &'a File, offset: u64, layout: Layout) -> Self {
        let pending = (0..layout.tracks()).map(|track| (offset + layout.start(track), Vec::new())).collect();
        Self { file, layout, pending, rotations: vec![Quat::IDENTITY; layout.joints], keys: 0 }
    }

    pub fn add(&mut self, seconds: f32, poses: &[Pose]) -> io::Result<()> {
        debug_assert!(self.keys < self.layout.keys, "a track would overwrite the next one");
        self.pending[0].1.push(seconds);
        for (joint, pose) in poses.iter().enumerate().take(self.layout.joints) {
            // q and −q are the same rotation, but an importer that interpolates each component would spin between
            // them.
            let rotation = pose.orientation.normalize();
            let previous = &mut self.rotations[joint];
            *previous = if rotation.dot(*previous) < 0.0 { -rotation } else { rotation };
            self.pending[1 + 2 * joint].1.extend(pose.position.to_array());
            self.pending[2 + 2 * joint].1.extend(previous.to_array());
        }
        self.keys += 1;
        if self.keys.is_multiple_of(BATCH) { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        for (place, numbers) in &mut self.pending {
            let bytes: Vec<u8> = numbers.drain(..).flat_map(f32::to_le_bytes).collect();
            self.file.seek(SeekFrom::Start(*place))?;
            self.file.write_all(&bytes)?;
            *place += bytes.len() as u64;
        }
        Ok(())
    }
}
