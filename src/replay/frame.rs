//! One frame of the pose track, and its form as a list of integers.
//!
//! [`visit`] names each field once, and both writing and reading walk it, so they cannot disagree. Its
//! order is the file format: add to the end, and never reorder.

use glam::{DQuat, DVec2, DVec3};

use super::packing::Record;
use super::{Error, seconds};
use crate::sim::TICK_RATE;
use crate::sim::body::{Footing, Skeleton};
use crate::sim::technique::{Blend, Technique};
use crate::snapshot::{Bearer, Dimensions, Snapshot};

/// Steps in a metre, a radian, a metre a second, or a unit of a direction or a share.
const FINE: f64 = 10_000.0;
/// Steps in a unit of things that are only glanced at: sparks, and shares of strength and of life.
const COARSE: f64 = 1000.0;
/// Steps in a newton or a joule.
const LOAD: f64 = 100.0;
/// Steps in a pascal.
const STRESS: f64 = 1e-5;

const CAMERAS: [&str; 4] = ["bearer", "audience", "orbit", "street"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub snapshot: Snapshot,
    pub gaze: Gaze,
}

/// The player's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    /// The camera's key.
    pub camera: &'static str,
    /// How far he had turned it: (to the right, up), rad.
    pub look: DVec2,
    /// In a headset, midway between his eyes.
    pub head: Option<Pose>,
    /// His left and right controllers' grips, while they are tracked.
    pub hands: [Option<Pose>; 2],
}

impl Default for Gaze {
    fn default() -> Self {
        Self { camera: CAMERAS[0], look: DVec2::ZERO, head: None, hands: [None; 2] }
    }
}

/// In the world. Unturned, it looks along −z with +y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    pub orientation: DQuat,
}

impl Frame {
    pub(super) fn to_record(&self) -> Record {
        let mut writing = Writing(Vec::new());
        visit(&mut self.clone(), &mut writing);
        writing.0
    }

    pub(super) fn from_record(record: &[i32], dimensions: &Dimensions) -> Result<Self, Error> {
        let (mut frame, mut reading) = (Self::default(), Reading { rest: record, sound: true });
        visit(&mut frame, &mut reading);
        let snapshot = &mut frame.snapshot;
        let lanterns: usize = dimensions.crossbars.iter().map(|crossbar| crossbar.lanterns).sum();
        let whole =
            snapshot.crossbars.len() == dimensions.crossbars.len() && snapshot.lanterns.len() == lanterns;
        let rising = snapshot.pole.len() > 1 && snapshot.pole.is_sorted_by(|a, b| a.distance < b.distance);
        if !(reading.sound && whole && rising) {
            return Err(Error::damaged("a pose does not fit its kantō"));
        }
        let hooks = dimensions.crossbars.iter().zip(&snapshot.crossbars).flat_map(|(size, bar)| {
            crate::sim::scenario::hook_offsets(size.length, size.lanterns)
                .map(|offset| bar.centre + bar.axis * offset)
        });
        snapshot.lanterns.iter_mut().zip(hooks).for_each(|(lantern, hook)| lantern.hang_point = hook);
        Ok(frame)
    }

    /// The frame at `time`, between this one and a later.
    pub(super) fn toward(&self, later: &Self, time: f64) -> Self {
        let phase = (time - self.snapshot.time) / (later.snapshot.time - self.snapshot.time);
        let between = |earlier: Option<Pose>, later: Option<Pose>| {
            let blend = |(a, b): (Pose, Pose)| Pose {
                position: a.position.lerp(b.position, phase),
                orientation: a.orientation.lerp(b.orientation, phase),
            };
            earlier.zip(later).map(blend).or(later)
        };
        let (from, to) = (&self.gaze, &later.gaze);
        // An orbit's yaw wraps round, and a new camera starts from its own look.
        let turning = from.camera == to.camera && from.look.distance(to.look) < std::f64::consts::PI;
        let gaze = Gaze {
            camera: to.camera,
            look: if turning { from.look.lerp(to.look, phase) } else { to.look },
            head: between(from.head, to.head),
            hands: [0, 1].map(|hand| between(from.hands[hand], to.hands[hand])),
        };
        Self {
            snapshot: Snapshot { time, ..crate::pacing::interpolate(&self.snapshot, &later.snapshot, phase) },
            gaze,
        }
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
            codec.point(&mut pose.position);
            codec.rotation(&mut pose.orientation);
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
}

fn unposed_bearer() -> Bearer {
    Bearer {
        technique: Technique::Hand,
        blend: Blend::only(Technique::Hand),
        holding: true,
        stance: DVec2::ZERO,
        drift: DVec2::ZERO,
        cue: None,
        skeleton: Skeleton::default(),
        footing: Footing::default(),
    }
}

fn visit_bearer(codec: &mut impl Codec, bearer: &mut Bearer) {
    codec.choice(&mut bearer.technique, &Technique::ALL);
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

/// Either writes the value that it is shown or replaces it with what it reads.
trait Codec: Sized {
    fn integer(&mut self, value: &mut i32);

    /// From 0 to `most`.
    fn index(&mut self, value: &mut usize, most: usize);

    /// The most items that a list may have from here on.
    fn room(&self) -> usize;

    fn number(&mut self, value: &mut f64, steps: f64) {
        let mut whole = (*value * steps).round() as i32;
        self.integer(&mut whole);
        *value = f64::from(whole) / steps;
    }

    fn numbers<const N: usize>(&mut self, values: &mut [f64; N], steps: f64) {
        values.iter_mut().for_each(|value| self.number(value, steps));
    }

    fn share(&mut self, value: &mut f64) {
        self.number(value, COARSE);
        *value = value.clamp(0.0, 1.0);
    }

    fn pair(&mut self, value: &mut DVec2) {
        self.numbers(value.as_mut(), FINE);
    }

    fn point(&mut self, value: &mut DVec3) {
        self.numbers(value.as_mut(), FINE);
    }

    fn direction(&mut self, value: &mut DVec3) {
        self.point(value);
        *value = value.normalize_or(DVec3::Y);
    }

    fn rotation(&mut self, value: &mut DQuat) {
        let mut parts = value.to_array();
        self.numbers(&mut parts, FINE);
        *value = DQuat::from_vec4(glam::DVec4::from(parts).normalize_or(glam::DVec4::W));
    }

    fn choice<T: Copy + PartialEq>(&mut self, value: &mut T, choices: &[T]) {
        let mut index = choices.iter().position(|choice| choice == value).unwrap_or(0);
        self.index(&mut index, choices.len() - 1);
        *value = choices[index];
    }

    fn flag(&mut self, value: &mut bool) {
        self.choice(value, &[false, true]);
    }

    fn option<T>(&mut self, value: &mut Option<T>, blank: fn() -> T, visit: impl FnOnce(&mut Self, &mut T)) {
        let mut present = value.is_some();
        self.flag(&mut present);
        if present {
            visit(self, value.get_or_insert_with(blank));
        }
    }

    fn list<T: Default>(&mut self, items: &mut Vec<T>, visit: impl Fn(&mut Self, &mut T)) {
        let mut count = items.len();
        self.index(&mut count, self.room());
        items.resize_with(count, T::default);
        items.iter_mut().for_each(|item| visit(self, item));
    }
}

struct Writing(Record);

impl Codec for Writing {
    fn integer(&mut self, value: &mut i32) {
        self.0.push(*value);
    }

    fn index(&mut self, value: &mut usize, most: usize) {
        self.0.push(i32::try_from(most.min(*value)).unwrap_or(i32::MAX));
    }

    fn room(&self) -> usize {
        usize::MAX
    }
}

struct Reading<'a> {
    rest: &'a [i32],
    /// False once the record has run out or has held something impossible.
    sound: bool,
}

impl Codec for Reading<'_> {
    fn integer(&mut self, value: &mut i32) {
        let next = self.rest.split_off_first();
        self.sound &= next.is_some();
        *value = next.copied().unwrap_or(0);
    }

    fn index(&mut self, value: &mut usize, most: usize) {
        let mut whole = 0;
        self.integer(&mut whole);
        let allowed = usize::try_from(whole).ok().filter(|&index| index <= most);
        self.sound &= allowed.is_some();
        *value = allowed.unwrap_or(0);
    }

    fn room(&self) -> usize {
        (self.rest.len() / 2).min(super::setup::MAX_PARTS)
    }
}
