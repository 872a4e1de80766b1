//! A frame as a list of integers.
//!
//! [`visit`] names each field once, and both writing and reading walk it, so they cannot disagree. Its
//! order is the file format: add to the end, and never reorder.

use glam::{DVec2, Vec3Swizzles};

use super::codec::{COARSE, Codec, Decoder, Encoder, FINE};
use super::frame::Frame;
use super::packing::Record;
use super::{Error, TECHNIQUES, seconds};
use crate::sim::TICK_RATE;
use crate::sim::body::{Footing, Skeleton};
use crate::sim::technique::{Blend, Technique};
use crate::snapshot::{Bearer, Dimensions, PoleNode, Pose};

/// Steps in a newton or a joule.
const LOAD: f64 = 100.0;
/// Steps in a pascal.
const STRESS: f64 = 1e-5;

const CAMERAS: [&str; 6] = ["bearer", "audience", "orbit", "street", "shoulder", "close"];

impl Frame {
    pub(super) fn to_record(&self) -> Record {
        let mut encoder = Encoder(Vec::new());
        visit(&mut self.clone(), &mut encoder);
        encoder.0
    }

    pub(super) fn from_record(record: &[i32], dimensions: &Dimensions) -> Result<Self, Error> {
        let (mut frame, mut decoder) = (Self::default(), Decoder { rest: record, is_valid: true });
        visit(&mut frame, &mut decoder);
        let snapshot = &mut frame.snapshot;
        let lanterns: usize = dimensions.crossbars.iter().map(|crossbar| crossbar.lanterns).sum();
        let whole =
            snapshot.crossbars.len() == dimensions.crossbars.len() && snapshot.lanterns.len() == lanterns;
        let rising = snapshot.pole.len() > 1
            && snapshot.pole.is_sorted_by(|a, b| a.distance <= b.distance)
            && PoleNode::pieces(&snapshot.pole).all(|piece| piece.len() > 1);
        if !(decoder.is_valid && whole && rising) {
            return Err(Error::damaged("a pose does not fit its kantō"));
        }
        let hooks = dimensions.crossbars.iter().zip(&snapshot.crossbars).flat_map(|(size, bar)| {
            crate::sim::scenario::hook_offsets(size.length, size.lanterns)
                .map(|offset| bar.centre + bar.axis * offset)
        });
        snapshot.lanterns.iter_mut().zip(hooks).for_each(|(lantern, hook)| lantern.hang_point = hook);
        Ok(frame)
    }
}

fn visit(Frame { snapshot, gaze }: &mut Frame, codec: &mut impl Codec) {
    let mut tick = (snapshot.time * f64::from(TICK_RATE)).round() as usize;
    codec.index(&mut tick, i32::MAX as usize);
    snapshot.time = seconds(tick as u64);
    codec.index(&mut snapshot.extensions, crate::sim::MAX_EXTENSIONS);
    for point in [&mut snapshot.support, &mut snapshot.centre_of_mass, &mut snapshot.wind] {
        codec.point(point);
    }
    for pair in [&mut snapshot.lean, &mut snapshot.input] {
        codec.pair(pair);
    }
    codec.number(&mut snapshot.bow, FINE);
    for force in [&mut snapshot.support_force, &mut snapshot.wind_force] {
        codec.numbers(force.as_mut(), LOAD);
    }
    codec.number(&mut snapshot.energy, LOAD);

    codec.choice(&mut gaze.camera, &CAMERAS);
    codec.pair(&mut gaze.look);
    for pose in [&mut gaze.head].into_iter().chain(&mut gaze.hands) {
        codec.option(pose, Pose::default, |codec, pose| {
            let (mut position, mut orientation) = (pose.position.as_dvec3(), pose.orientation.as_dquat());
            codec.point(&mut position);
            codec.rotation(&mut orientation);
            *pose = Pose { position: position.as_vec3(), orientation: orientation.as_quat() };
        });
    }
    codec.option(&mut snapshot.bearer, unposed_bearer, visit_bearer);

    codec.list(&mut snapshot.crossbars, |codec, crossbar| {
        codec.point(&mut crossbar.centre);
        codec.direction(&mut crossbar.axis);
    });
    codec.list(&mut snapshot.lanterns, |codec, lantern| {
        codec.direction(&mut lantern.cord);
        // Rounding up keeps a guttering candle lit.
        lantern.life = (lantern.life * COARSE - 1e-6).ceil() / COARSE;
        codec.share(&mut lantern.life);
    });
    codec.list(&mut snapshot.pole, |codec, node| {
        codec.number(&mut node.distance, FINE);
        codec.point(&mut node.position);
        codec.direction(&mut node.tangent);
        codec.number(&mut node.stress, STRESS);
        codec.number(&mut node.stress_share, COARSE);
    });
    // What changes in length from frame to frame comes last, so that it shifts nothing else.
    if let Some(bearer) = &mut snapshot.bearer {
        codec.list(&mut bearer.footing.area, Codec::pair);
    }
    codec.list(&mut snapshot.sparks, |codec, spark| {
        for vector in [&mut spark.position, &mut spark.velocity] {
            codec.numbers(vector.as_mut(), COARSE);
        }
        codec.share(&mut spark.life);
    });
    codec.flag(&mut gaze.left_handed);
    match &mut snapshot.bearer {
        Some(bearer) if codec.has_more() => {
            codec.share(&mut bearer.stamina);
            codec.option(&mut bearer.slip_limit, f64::default, |codec, limit| codec.number(limit, LOAD));
            codec.pair(&mut bearer.footing.centre_of_pressure);
        }
        // In format 1 the margin is that of the centre of mass.
        Some(bearer) => bearer.footing.centre_of_pressure = bearer.footing.centre_of_mass.xz(),
        None => {}
    }
}

fn unposed_bearer() -> Bearer {
    Bearer {
        technique: Technique::Hand,
        blend: Blend::only(Technique::Hand),
        holding: true,
        stance: DVec2::ZERO,
        drift: DVec2::ZERO,
        cue: None,
        stamina: 1.0,
        slip_limit: None,
        skeleton: Skeleton::default(),
        footing: Footing::default(),
    }
}

fn visit_bearer(codec: &mut impl Codec, bearer: &mut Bearer) {
    codec.choice(&mut bearer.technique, &TECHNIQUES);
    codec.numbers(&mut bearer.blend.0, FINE);
    codec.flag(&mut bearer.holding);
    for pair in [&mut bearer.stance, &mut bearer.drift] {
        codec.pair(pair);
    }
    codec.option(&mut bearer.cue, DVec2::default, Codec::pair);
    codec.point(&mut bearer.footing.centre_of_mass);
    codec.number(&mut bearer.footing.margin, FINE);
    let body = &mut bearer.skeleton;
    for joint in [&mut body.pelvis, &mut body.waist, &mut body.neck, &mut body.head, &mut body.eyes] {
        codec.point(joint);
    }
    for turn in [&mut body.world_from_pelvis, &mut body.world_from_chest, &mut body.world_from_head] {
        codec.rotation(turn);
    }
    for arm in &mut body.arms {
        for joint in [&mut arm.shoulder, &mut arm.elbow, &mut arm.wrist] {
            codec.point(joint);
        }
        codec.rotation(&mut arm.world_from_hand);
        codec.share(&mut arm.curl);
    }
    for leg in &mut body.legs {
        for joint in [&mut leg.hip, &mut leg.knee, &mut leg.ankle, &mut leg.heel, &mut leg.toe] {
            codec.point(joint);
        }
        codec.flag(&mut leg.planted);
    }
}
