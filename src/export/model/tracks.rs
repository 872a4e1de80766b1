//! The animation's keys, written into their places in the file as they come.
//!
//! glTF wants each track in one piece, and a replay gives every track a moment at a time. The count of keys is
//! known, though, and so is each track's place. Keys gather for a while, and then each track is extended.

use crate::snapshot::Pose;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use glam::Quat;

/// Keys that are held between writes.
const BATCH: u64 = 256;
const NUMBER_BYTES: u64 = size_of::<f32>() as u64;

/// Track 0 is the times. Then each joint has one of positions and one of rotations.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub keys: u64,
    pub joints: usize,
}

impl Layout {
    fn tracks(&self) -> usize {
        1 + 2 * self.joints
    }

    /// In bytes from the start of the first track.
    pub fn start(&self, track: usize) -> u64 {
        self.keys * NUMBER_BYTES * numbers_before(track)
    }

    pub fn bytes(&self) -> u64 {
        self.start(self.tracks())
    }
}

/// How many numbers one key has in all the tracks before this one.
fn numbers_before(track: usize) -> u64 {
    (track as u64).checked_sub(1).map_or(0, |moving| 1 + (3 + 4) * (moving / 2) + 3 * (moving % 2))
}

pub struct Tracks<'a> {
    file: &'a File,
    layout: Layout,
    /// For each track, where in the file it goes on, and what has gathered for it.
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
        self.pending[0].1.push(seconds);
        for (joint, pose) in poses.iter().enumerate().take(self.layout.joints) {
            // q and −q are one rotation, but an importer that blends part by part would spin between them.
            let rotation = pose.orientation.normalize();
            let previous = &mut self.rotations[joint];
            *previous = if rotation.dot(*previous) < 0.0 { -rotation } else { rotation };
            self.pending[1 + 2 * joint].1.extend(pose.position.to_array());
            self.pending[2 + 2 * joint].1.extend(previous.to_array());
        }
        self.keys += 1;
        if self.keys.is_multiple_of(BATCH) { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        for (place, numbers) in &mut self.pending {
            let bytes: Vec<u8> = numbers.drain(..).flat_map(f32::to_le_bytes).collect();
            self.file.seek(SeekFrom::Start(*place))?;
            self.file.write_all(&bytes)?;
            *place += bytes.len() as u64;
        }
        Ok(())
    }
}
