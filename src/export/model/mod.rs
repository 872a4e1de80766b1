//! The run as a glTF binary: a skinned pole, a node for each lantern and a skinned figure for each bearer, in one animation.
//!
//! The meshes are the scene's, built once in a bind pose. glTF uses the same frame as the scene: metres, with y up.

mod document;
mod lanterns;
mod materials;
mod pole;
mod tracks;

use std::io::Write;

use super::{Error, Job, Monitor};
use crate::files::new_file::NewFile;
use crate::scene::bearer::skin::{self, Bone};
use crate::scene::people::coat_of;
use crate::snapshot::{Dimensions, Pose, Snapshot};
use document::Document;
use lanterns::{Candles, LanternAnimator};
use pole::PoleSkin;
use tracks::Tracks;

/// An animated node. Its parent is static, so its poses are in the world frame.
struct Joint {
    name: String,
    /// The bind pose.
    rest: Pose,
}

pub(super) fn write(job: &Job, output: &NewFile, monitor: &mut Monitor) -> Result<(), Error> {
    let Job { replay, timeline, .. } = job;
    let dimensions = replay.dimensions();

    // Extensions are only ever added, so the pole is longest at the end.
    let last = replay.frame_at(timeline.to)?.snapshot;
    let pole = PoleSkin::new(dimensions, &last);
    let mut lanterns = LanternAnimator::default();
    let people = last.bearer.iter().count() + last.team.len();
    let first = poses(&pole, &mut lanterns, people, dimensions, &replay.frame_at(timeline.from)?.snapshot);

    // Write the meshes, the skins and the description of the animation.
    let town = replay.scenario().unwrap_or_default().town;
    let mut document = Document::new(crate::present::livery(&town, &job.script.fonts).unwrap_or_default());
    pole.add_to(&mut document, dimensions, &last)?;
    // One more keyframe marks the end of the last frame.
    let keys = timeline.frames + 1;
    let film_seconds = |key: u64| key as f64 / timeline.fps;
    let mut candles = Candles::default();
    for key in 0..keys {
        candles
            .note(film_seconds(key) as f32, &replay.frame_at(timeline.moment(film_seconds(key)))?.snapshot);
        monitor.check()?;
    }
    lanterns::add_to(&mut document, dimensions, &candles)?;
    for number in 0..people {
        add_bearer(&mut document, dimensions.bearer_scale, number)?;
    }
    let layout = document.animate(&first, keys, film_seconds(timeline.frames) as f32);
    let head = document.into_head(&layout)?;
    let failed = |error| output.failure(&error);
    (&output.file).write_all(&head).map_err(failed)?;

    // Stream the keyframes.
    let mut tracks = Tracks::new(&output.file, head.len() as u64, layout);
    for key in 0..keys {
        let snapshot = replay.frame_at(timeline.moment(film_seconds(key)))?.snapshot;
        tracks
            .add(film_seconds(key) as f32, &poses(&pole, &mut lanterns, people, dimensions, &snapshot))
            .map_err(failed)?;
        monitor.reached(key)?;
    }
    Ok(tracks.flush().map_err(failed)?)
}

/// The poses of all joints, in the order in which they were added to the document.
fn poses(
    pole: &PoleSkin,
    lanterns: &mut LanternAnimator,
    people: usize,
    dimensions: &Dimensions,
    snapshot: &Snapshot,
) -> Vec<Pose> {
    let mut poses = pole.poses(dimensions, snapshot);
    poses.extend(lanterns.poses(dimensions, snapshot));
    let scale = dimensions.bearer_scale;
    for number in 0..people {
        let steering =
            snapshot.bearer.as_ref().filter(|bearer| bearer.number == number).map(|bearer| bearer.skeleton);
        let resting =
            || snapshot.team.iter().find(|mate| mate.number == number).map(|mate| mate.skeleton(scale));
        poses.extend(
            skin::bones(&steering.or_else(resting).unwrap_or_else(|| skin::t_pose(scale))).map(bone_pose),
        );
    }
    poses
}

/// Adds a bearer in his T-pose, skinned to his bones. The names of all but the first end in their number, from 2.
fn add_bearer(document: &mut Document, scale: f64, number: usize) -> Result<(), Error> {
    let bones = skin::bones(&skin::t_pose(scale));
    let suffix = if number == 0 { String::new() } else { format!(".{}", number + 1) };
    let joints = bones.map(|bone| Joint { name: bone.name.concat() + &suffix, rest: bone_pose(bone) });
    let body = skin::body(scale, 0.0, coat_of(0));
    document.add_skinned(&format!("bearer{suffix}"), &body, &joints, |point| skin::binding(&bones, point))
}

fn bone_pose(bone: Bone) -> Pose {
    Pose { position: bone.ends[0].as_vec3(), orientation: bone.rotation.as_quat() }
}
