//! The bearer: the scene's figure in its T-pose, skinned to its bones.

use super::document::Document;
use super::{Binding, Joint};
use crate::export::Error;
use crate::scene::bearer::skin::{self, Bone};
use crate::sim::body::Skeleton;
use crate::snapshot::{Dimensions, Pose};

pub fn add_to(document: &mut Document, dimensions: &Dimensions) -> Result<(), Error> {
    let bones = skin::bones(&skin::t_pose(dimensions.bearer_scale));
    let joints: Vec<_> =
        bones.iter().map(|bone| Joint { name: bone.name.concat(), rest: pose(bone) }).collect();
    document.add_skinned("bearer", &skin::body(dimensions.bearer_scale, 0.0), &joints, |point| {
        let skin::Binding { bones: pair, share } = skin::binding(&bones, point);
        Binding { joints: pair.map(|bone| bone as usize), share }
    })
}

pub fn poses(skeleton: &Skeleton) -> Vec<Pose> {
    skin::bones(skeleton).iter().map(pose).collect()
}

fn pose(bone: &Bone) -> Pose {
    Pose { position: bone.ends[0].as_vec3(), orientation: bone.rotation.as_quat() }
}
