//! The run as a glTF binary: a skinned pole, a node for each lantern and a skinned bearer, in one animation.
//!
//! The shapes are the scene's own, made once in a rest pose. glTF shares our frame: metres, with y up.

mod bearer;
mod document;
mod lanterns;
mod pole;
mod surface;
mod tracks;

use std::io::Write;

use super::{Error, Job, Watcher};
use crate::files::new_file::NewFile;
use crate::snapshot::{Dimensions, Pose, Snapshot};
use document::Document;
use lanterns::Lanterns;
use pole::Pole;
use tracks::Tracks;

/// A node that moves. Its parent never does, so its poses are in the world frame.
struct Joint {
    name: String,
    /// Where it is when its mesh is as it was made.
    rest: Pose,
}

/// The two joints that a vertex follows, and the second one's share.
#[derive(Clone, Copy, Debug)]
struct Binding {
    joints: [usize; 2],
    share: f32,
}

pub(super) fn write(job: &Job, output: &NewFile, watcher: &mut Watcher) -> Result<(), Error> {
    let Job { replay, timeline, .. } = job;
    let dimensions = replay.dimensions();
    // Extensions are only ever added, so the pole is longest at the end.
    let last = replay.frame_at(timeline.to)?.snapshot;
    let pole = Pole::new(dimensions, &last);
    let mut lanterns = Lanterns::default();
    let first = poses(&pole, &mut lanterns, dimensions, &replay.frame_at(timeline.from)?.snapshot);

    let mut document = Document::default();
    pole.add_to(&mut document, dimensions, &last)?;
    lanterns::add_to(&mut document, dimensions, last.lanterns.len())?;
    if last.bearer.is_some() {
        bearer::add_to(&mut document, dimensions)?;
    }
    // A key closes the last frame too.
    let keys = timeline.frames + 1;
    let film_seconds = |key: u64| key as f64 / timeline.fps;
    let layout = document.animate(&first, keys, film_seconds(timeline.frames) as f32);
    let head = document.into_head(&layout)?;
    let failed = |error| output.failure(&error);
    (&output.file).write_all(&head).map_err(failed)?;

    let mut tracks = Tracks::new(&output.file, head.len() as u64, layout);
    for key in 0..keys {
        let snapshot = replay.frame_at(timeline.moment(film_seconds(key)))?.snapshot;
        tracks
            .add(film_seconds(key) as f32, &poses(&pole, &mut lanterns, dimensions, &snapshot))
            .map_err(failed)?;
        watcher.reached(key)?;
    }
    Ok(tracks.flush().map_err(failed)?)
}

/// In the order in which the joints were added to the document.
fn poses(pole: &Pole, lanterns: &mut Lanterns, dimensions: &Dimensions, snapshot: &Snapshot) -> Vec<Pose> {
    let mut poses = pole.poses(dimensions, snapshot);
    poses.extend(lanterns.poses(dimensions, snapshot));
    poses.extend(snapshot.bearer.iter().flat_map(|bearer| bearer::poses(&bearer.skeleton)));
    poses
}
