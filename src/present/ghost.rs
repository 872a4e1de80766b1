//! The ghost: an earlier run drawn as translucent strokes in the other circle.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, dvec3};

use crate::lab::marks::{SKY, light};
use crate::scene::Stroke;
use crate::sim::body::Skeleton;
use crate::sim::venue::{CIRCLE_RADIUS, OTHER_CIRCLE};
use crate::snapshot::{Dimensions, PoleNode, Snapshot};

/// The opacity of one lantern and of one limb. Several overlap, and the sum must stay translucent.
const PAPER_OPACITY: f64 = 0.22;
const BODY_OPACITY: f64 = 0.25;
const BAMBOO_OPACITY: f64 = 0.45;
/// The width of the pole and the crossbars, m.
const BAMBOO_WIDTH: f64 = 0.03;

pub fn add(strokes: &mut Vec<Stroke>, dimensions: &Dimensions, snapshot: &Snapshot) {
    add_kanto(strokes, dimensions, snapshot);
    let (scale, bearer) = (dimensions.bearer_scale, snapshot.bearer.iter().map(|bearer| bearer.skeleton));
    for skeleton in bearer.chain(snapshot.team.iter().map(|mate| mate.skeleton(scale))) {
        add_body(strokes, &skeleton, scale);
    }
    let rope =
        |piece: u32| DQuat::from_rotation_y(TAU * f64::from(piece) / 48.0) * dvec3(CIRCLE_RADIUS, 0.03, 0.0);
    strokes.extend((0..48).map(|piece| capsule(rope(piece), rope(piece + 1), BAMBOO_WIDTH, BAMBOO_OPACITY)));
}

/// A translucent rod with round ends, `width` metres thick.
fn capsule(from: DVec3, to: DVec3, width: f64, opacity: f64) -> Stroke {
    let (colour, [from, to]) = (light(SKY, opacity), [from, to].map(|end| (end + OTHER_CIRCLE).as_vec3()));
    Stroke { width_metres: width as f32, ..Stroke::line(from, to, colour, 0.0) }
}

fn add_kanto(strokes: &mut Vec<Stroke>, dimensions: &Dimensions, snapshot: &Snapshot) {
    let bamboo = |from, to| capsule(from, to, BAMBOO_WIDTH, BAMBOO_OPACITY);
    let spans = PoleNode::spans(&snapshot.pole);
    strokes.extend(spans.map(|span| bamboo(span[0].position, span[1].position)));
    for (bar, size) in snapshot.crossbars.iter().zip(&dimensions.crossbars) {
        let arm = bar.axis * size.length / 2.0;
        strokes.push(bamboo(bar.centre - arm, bar.centre + arm));
    }
    let straight_side = (dimensions.lantern_height - dimensions.lantern_diameter).max(0.0);
    for lantern in &snapshot.lanterns {
        let centre = lantern.hang_point + lantern.cord * dimensions.hang_length;
        let half = lantern.cord * straight_side / 2.0;
        strokes.push(capsule(centre - half, centre + half, dimensions.lantern_diameter, PAPER_OPACITY));
    }
}

/// `scale` is the bearer's height as a share of an adult's.
fn add_body(strokes: &mut Vec<Stroke>, skeleton: &Skeleton, scale: f64) {
    let mut chain = |joints: &[DVec3], width: f64| {
        strokes.extend(joints.windows(2).map(|bone| capsule(bone[0], bone[1], width * scale, BODY_OPACITY)));
    };
    chain(&[skeleton.head, skeleton.head], 0.21);
    chain(&[skeleton.pelvis, skeleton.neck.lerp(skeleton.waist, 0.4)], 0.32);
    for (arm, leg) in skeleton.arms.iter().zip(&skeleton.legs) {
        chain(&[arm.shoulder, arm.elbow, arm.wrist], 0.09);
        chain(&[leg.hip, leg.knee, leg.ankle], 0.13);
        chain(&[leg.heel, leg.toe], 0.08);
    }
}
