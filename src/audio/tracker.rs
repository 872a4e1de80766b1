//! Derives [`MixParams`] from each frame's snapshot and events.

use glam::{Quat, Vec3, Vec4};

use super::neighbours::{Knock, Neighbours};
use super::params::{AudioScene, MAX_ONE_SHOTS, MixParams, OneShot, OneShotKind, Stress, Transport};
use crate::pacing::LONGEST_GAP;
use crate::sim::presets::OWAKA_WEIGHT;
use crate::sim::{Control, Event, Outcome, Part, Scenario};
use crate::snapshot::{Pose, Snapshot, StreetSnapshot};

/// The impact speeds that give full loudness, m/s: for a lantern, and for the bamboo.
const HARDEST_KNOCK: f64 = 1.5;
const HARDEST_CLACK: f64 = 4.0;
/// A part hit again within this many seconds is rattling. The new hit sounds only if it is much harder.
const RATTLE: f64 = 0.06;
/// The strength assumed for the creak of an unbreakable pole, Pa. It is that of madake.
const USUAL_STRENGTH: f64 = 186e6;
/// Under the largest kantō, the butt creaks as the pole does at this share of its strength.
const BUTT_SHARE: f32 = 0.12;
/// The limit on any coordinate, m. A damaged replay may hold larger values.
const FURTHEST: f32 = 1e5;
/// The period, s, and the strength of the lantern's knock in a sound check.
const CHECK_KNOCK: (f64, f32) = (0.96, 0.6);

/// Compares each frame with the previous one, to find the playback speed and the rates of change.
#[derive(Default)]
pub struct SceneTracker {
    /// The previous frame's run time, and its peak stress as a fraction of the strength.
    before: Option<(f64, f32)>,
    /// The time and strength of the last contact, by lantern index modulo the table's size.
    last_contacts: [[(f64, f32); 8]; 8],
    /// The support force in the previous frame, N, if the player was carrying the pole.
    carried: Option<Vec3>,
    /// Seconds of sound check so far.
    check_time: f64,
    neighbours: Neighbours,
}

/// The highest playback speed. A larger jump in time is a cut to another run, and is silent like a seek.
const MAX_SPEED: f64 = 8.0;

impl SceneTracker {
    /// Like [`Self::update`], for a mixer that plays in real time, after the frame.
    pub fn update_live(&mut self, scene: &AudioScene, head: Pose, elapsed: f64) -> MixParams {
        let mut params = self.update(scene, head, if elapsed > LONGEST_GAP { 0.0 } else { elapsed });
        if params.transport.speed > MAX_SPEED {
            (params.transport.speed, params.one_shots) = Default::default();
        }
        // The frame's one-shots are still to be played, but the beat must match the end of the frame.
        params.transport.time += params.transport.speed * params.length;
        params
    }

    /// The parameters for the `elapsed` real seconds from the previous frame to this one.
    pub fn update(&mut self, scene: &AudioScene, head: Pose, elapsed: f64) -> MixParams {
        let AudioScene { scenario, snapshot, volume, .. } = *scene;
        let mut stress = stress(snapshot);
        let now = (snapshot.time, stress.share);
        let (time, share) = self.before.replace(now).unwrap_or(now);
        let has_played = scene.is_playing && snapshot.time > time && elapsed > 0.0;
        let speed = if has_played { (snapshot.time - time) / elapsed } else { 0.0 };
        stress.rate = if has_played { (stress.share - share).abs() / elapsed as f32 } else { 0.0 };
        let orientation = Quat::from_vec4(Vec4::from(head.orientation).normalize_or(Vec4::W));
        let mut params = MixParams {
            transport: Transport { time, speed },
            length: elapsed,
            head: Pose { position: sanitise(head.position), orientation },
            venue: scenario.map(Scenario::venue).unwrap_or_default(),
            volume,
            wind: sanitise(snapshot.wind.as_vec3()),
            stress,
            butt: Stress::default(),
            neighbours: Default::default(),
            warnings: warnings(snapshot, stress)
                .map(|(place, strength)| (place, if has_played { strength } else { 0.0 })),
            one_shots: [None; MAX_ONE_SHOTS],
            crowd_gasps: false,
            applause: if has_played { snapshot.crowd.applause as f32 } else { 0.0 },
        };
        if has_played {
            for (time, event) in scene.events {
                self.add_event(&mut params, *time, event);
            }
            let has_poles = scenario.is_some_and(|scenario| scenario.street.poles > 0);
            if has_poles && (time..snapshot.time).contains(&StreetSnapshot::WHISTLE) {
                params.add_one_shot(StreetSnapshot::WHISTLE, OneShotKind::Whistle, marshal(params.head), 1.0);
            }
        }
        let no_street = StreetSnapshot::default();
        let street = scene.street.unwrap_or(&no_street);
        let played = if has_played { (snapshot.time - time) as f32 } else { 0.0 };
        params.neighbours = self.neighbours.listen(street, head.position, played, |knock| {
            let Knock { lantern, position, speed } = knock;
            let strength = loudness(speed.into(), HARDEST_KNOCK);
            params.add_one_shot(time, OneShotKind::Knock(lantern), position, strength);
        });
        params.neighbours.iter_mut().for_each(|stress| stress.rate *= speed as f32);
        self.add_carried_load(&mut params, scene);
        if scene.is_sound_check && elapsed > 0.0 {
            self.check_sound(&mut params);
        }
        params
    }

    /// Under `direct`, adds a thud as the player takes the weight, and a creak as the load changes.
    fn add_carried_load(&mut self, params: &mut MixParams, scene: &AudioScene) {
        let snapshot = scene.snapshot;
        let is_direct = scene.scenario.is_some_and(|scenario| scenario.control == Control::Direct);
        let is_held = snapshot.bearer.as_ref().is_some_and(|bearer| bearer.holding);
        let (force, position) =
            (sanitise(snapshot.support_force.as_vec3()), sanitise(snapshot.support.as_vec3()));
        let now = (is_direct && is_held && params.transport.speed > 0.0).then_some(force);
        let heaviness = (force.length() / OWAKA_WEIGHT).min(1.0);
        match (std::mem::replace(&mut self.carried, now), now) {
            (None, Some(_)) => {
                params.add_one_shot(params.transport.time, OneShotKind::Thud, position, heaviness)
            }
            (Some(before), Some(_)) => {
                let rate = BUTT_SHARE * force.distance(before) / OWAKA_WEIGHT / params.length as f32;
                params.butt = Stress { position, share: BUTT_SHARE * heaviness, rate };
            }
            (_, None) => {}
        }
    }

    /// Keeps the band playing while the run is paused, and knocks a lantern in front of the listener.
    fn check_sound(&mut self, params: &mut MixParams) {
        let (before, (period, strength)) = (self.check_time, CHECK_KNOCK);
        self.check_time += params.length;
        if params.transport.speed == 0.0 {
            params.transport = Transport { time: params.transport.time + before, speed: 1.0 };
        }
        if (before / period).ceil() < (self.check_time / period).ceil() {
            let ahead = params.head.position + params.head.orientation * Vec3::NEG_Z * 3.0;
            params.add_one_shot(params.transport.time, OneShotKind::Knock(0), ahead, strength);
        }
    }

    fn add_event(&mut self, params: &mut MixParams, time: f64, event: &Event) {
        match *event {
            Event::Contact { parts, position, speed, .. } => {
                let (kind, hardest, place) = match parts {
                    [Part::Lantern(index), _] | [_, Part::Lantern(index)] => {
                        (OneShotKind::Knock(index), HARDEST_KNOCK, 1 + index)
                    }
                    _ => (OneShotKind::Clack, HARDEST_CLACK, 0),
                };
                let strength = loudness(speed, hardest);
                let last_contacts = self.last_contacts.as_flattened_mut();
                let (last, as_hard) =
                    std::mem::replace(&mut last_contacts[place % last_contacts.len()], (time, strength));
                if (time - last).abs() > RATTLE || strength > 2.0 * as_hard {
                    params.add_one_shot(time, kind, position.as_vec3(), strength);
                }
            }
            Event::Snapped { position } => {
                params.add_one_shot(time, OneShotKind::Crack, position.as_vec3(), 1.0)
            }
            Event::Ended(outcome) => {
                params.crowd_gasps = outcome != Outcome::Diverged;
                // In a replay of format 1, the end of the run is the only record of a break.
                let has_cracked =
                    params.one_shots.iter().flatten().any(|one_shot| one_shot.kind == OneShotKind::Crack);
                if outcome == Outcome::Broke && !has_cracked {
                    params.add_one_shot(time, OneShotKind::Crack, params.stress.position, 1.0);
                }
            }
            _ => {}
        }
    }
}

impl MixParams {
    /// Adds a one-shot. If there is no free slot, it replaces the weakest.
    fn add_one_shot(&mut self, time: f64, kind: OneShotKind, position: Vec3, strength: f32) {
        let delay = ((time - self.transport.time) / self.transport.speed).clamp(0.0, self.length);
        let strength_of = |slot: &Option<OneShot>| slot.map_or(-1.0, |one_shot| one_shot.strength);
        let weakest = self.one_shots.iter_mut().min_by(|a, b| strength_of(a).total_cmp(&strength_of(b)));
        if let Some(slot) = weakest.filter(|slot| strength_of(slot) <= strength) {
            *slot = Some(OneShot { kind, position: sanitise(position), strength, delay });
        }
    }
}

/// The exponent keeps a gentle touch audible beside a crash.
fn loudness(speed: f64, hardest: f64) -> f32 {
    ((speed / hardest).clamp(0.0, 1.0) as f32).powf(0.7)
}

fn stress(snapshot: &Snapshot) -> Stress {
    let stresses = snapshot.pole.iter().map(|node| {
        let share = if node.stress_share > 0.0 { node.stress_share } else { node.stress / USUAL_STRENGTH };
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 };
        Stress { position: sanitise(node.position.as_vec3()), share, rate: 0.0 }
    });
    stresses.max_by(|a, b| a.share.total_cmp(&b.share)).unwrap_or_default()
}

fn warnings(snapshot: &Snapshot, stress: Stress) -> [(Vec3, f32); 3] {
    let (warnings, seat) = (snapshot.warnings(), sanitise(snapshot.support.as_vec3()));
    [(seat, warnings.slip), (seat.with_y(0.0), warnings.footing), (stress.position, warnings.breaking)]
        .map(|(place, strength)| (place, strength as f32))
}

/// The whistle's position. Marshals stand all along the street, so one is always about this far away.
fn marshal(head: Pose) -> Vec3 {
    Vec3::new(-6.0, 1.7, head.position.z - 14.0)
}

/// Makes a vector finite. A single NaN would stay in the reverb's feedback for ever.
fn sanitise(vector: Vec3) -> Vec3 {
    if vector.is_nan() { Vec3::ZERO } else { vector.clamp(Vec3::splat(-FURTHEST), Vec3::splat(FURTHEST)) }
}
