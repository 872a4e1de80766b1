//! A frame as a list of integers.
//!
//! [`visit`] names each field once, and both writing and reading walk it, so they cannot disagree. Its
//! order is the file format: add to the end, and never reorder.

use glam::{DVec2, Vec3Swizzles};

use super::codec::{COARSE, Codec, Decoder, Encoder, FINE};
use super::frame::{Frame, Gaze};
use super::packing::Record;
use super::{Error, PROPS, TECHNIQUES, seconds};
use crate::sim::body::{Footing, Skeleton};
use crate::sim::team::Duty;
use crate::sim::technique::{Blend, Prop, Technique};
use crate::sim::{MAX_TEAM, MAX_TOWNS, TICK_RATE};
use crate::snapshot::{Bearer, Dimensions, HandOver, PoleNode, Pose, Snapshot, Teammate};

/// Steps in a newton, a joule or a point.
const LOAD: f64 = 100.0;
/// Steps in a pascal.
const STRESS: f64 = 1e-5;

const CAMERAS: [&str; 6] = ["bearer", "audience", "orbit", "street", "shoulder", "close"];

const DUTIES: [Duty; 6] =
    [Duty::Watching, Duty::Raising, Duty::Fitting, Duty::Receiving, Duty::Sharing, Duty::Rescuing];

impl Frame {
    pub(super) fn to_record(&self) -> Record {
        let mut encoder = Encoder(Vec::new());
        visit(&mut self.clone(), &mut encoder);
        encoder.0
    }

    pub(super) fn from_record(record: &[i32], dimensions: &Dimensions) -> Result<Self, Error> {
        let (mut frame, mut decoder) = (Self::default(), Decoder { rest: record, is_valid: true });
        visit(&mut frame, &mut decoder);
        let fits = decoder.is_valid
            && complete(&mut frame.snapshot, dimensions)
            && frame.snapshot.rival.as_mut().is_none_or(|rival| complete(&mut rival.snapshot, dimensions));
        if fits { Ok(frame) } else { Err(Error::damaged("a pose does not fit its kantō")) }
    }
}

/// Finds the lanterns' hooks, which are not stored. Returns whether the snapshot fits the dimensions.
fn complete(snapshot: &mut Snapshot, dimensions: &Dimensions) -> bool {
    let hooks = dimensions.crossbars.iter().zip(&snapshot.crossbars).flat_map(|(size, bar)| {
        crate::sim::scenario::hook_offsets(size.length, size.lanterns)
            .map(|offset| bar.centre + bar.axis * offset)
    });
    snapshot.lanterns.iter_mut().zip(hooks).for_each(|(lantern, hook)| lantern.hang_point = hook);
    let lanterns: usize = dimensions.crossbars.iter().map(|crossbar| crossbar.lanterns).sum();
    snapshot.crossbars.len() == dimensions.crossbars.len()
        && snapshot.lanterns.len() == lanterns
        && snapshot.team.len() < MAX_TEAM
        && snapshot.pole.len() > 1
        && snapshot.pole.is_sorted_by(|a, b| a.distance <= b.distance)
        && PoleNode::pieces(&snapshot.pole).all(|piece| piece.len() > 1)
}

fn visit(Frame { snapshot, gaze }: &mut Frame, codec: &mut impl Codec) {
    visit_kanto(snapshot, gaze, codec);
    if codec.has_more() {
        codec.option(&mut snapshot.rival, Box::default, |codec, rival| {
            codec.index(&mut rival.town, MAX_TOWNS - 1);
            codec.option(&mut rival.flags, Default::default, |codec, flags| {
                flags.iter_mut().for_each(|is_red| codec.flag(is_red));
            });
            // The lanterns' swing is most of a pose's bytes, and the rival's is seen from afar.
            for lantern in &mut rival.snapshot.lanterns {
                lantern.cord = (lantern.cord * COARSE).round() / COARSE;
            }
            visit_kanto(&mut rival.snapshot, &mut Gaze::default(), codec);
        });
    }
}

fn visit_kanto(snapshot: &mut Snapshot, gaze: &mut Gaze, codec: &mut impl Codec) {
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
    if let Some(bearer) = snapshot.bearer.as_mut().filter(|_| codec.has_more()) {
        codec.index(&mut bearer.number, MAX_TEAM - 1);
        codec.number(&mut bearer.heading, COARSE);
        codec.choice(&mut bearer.prop, &PROPS);
        codec.flag(&mut bearer.wants_hand_over);
        codec.option(&mut snapshot.hand_over, HandOver::default, |codec, hand_over| {
            codec.share(&mut hand_over.progress);
            codec.numbers(hand_over.partners_force.as_mut(), 1.0);
        });
        codec.option(&mut snapshot.score, f64::default, |codec, score| codec.number(score, LOAD));
        codec.share(&mut snapshot.crowd.applause);
        codec.share(&mut snapshot.crowd.flinch);
        codec.list(&mut snapshot.team, visit_teammate);
    }
}

fn visit_teammate(codec: &mut impl Codec, mate: &mut Teammate) {
    codec.index(&mut mate.number, MAX_TEAM - 1);
    codec.choice(&mut mate.duty, &DUTIES);
    codec.index(&mut mate.pieces, crate::sim::MAX_EXTENSIONS);
    codec.flag(&mut mate.reaches_up);
    codec.share(&mut mate.reach);
    codec.share(&mut mate.stamina);
    codec.numbers(mate.stance.as_mut(), COARSE);
    codec.numbers(mate.velocity.as_mut(), LOAD);
    codec.number(&mut mate.heading, COARSE);
    codec.numbers(mate.hand.as_mut(), COARSE);
    for foot in &mut mate.feet {
        codec.numbers(foot.place.as_mut(), COARSE);
        codec.number(&mut foot.heading, COARSE);
        // Always one integer, so that a step does not shift the rest of the record.
        let mut lift = foot.lift.unwrap_or(-1.0 / COARSE);
        codec.number(&mut lift, COARSE);
        foot.lift = (lift >= 0.0).then_some(lift.min(1.0));
    }
}

fn unposed_bearer() -> Bearer {
    Bearer {
        number: 0,
        heading: 0.0,
        // In format 1 the bearer always had a fan.
        prop: Prop::Fan,
        wants_hand_over: false,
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
