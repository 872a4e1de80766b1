//! Turns each frame's snapshot and events into a [`Moment`].

use glam::{Quat, Vec3, Vec4};

use super::moment::{MOST_STRIKES, Moment, Pace, Sounding, Strain, Strike, StrikeKind};
use crate::sim::{Control, Event, Outcome, Part, Scenario};
use crate::snapshot::{Pose, Snapshot, StreetSnapshot};

/// Lanterns that close at this speed knock at full strength, m/s. Bamboo needs the second.
const HARDEST_KNOCK: f64 = 1.5;
const HARDEST_CLACK: f64 = 4.0;
/// A part that is hit again within this many seconds is rattling, and is heard only if it is hit much harder.
const RATTLE: f64 = 0.06;
/// Bamboo that cannot break creaks as madake of this strength would, Pa.
const USUAL_STRENGTH: f64 = 186e6;
/// The weight of the largest kantō, N. The butt creaks under it as bamboo does at this share of its strength.
const FULL_WEIGHT: f32 = 490.0;
const BUTT_SHARE: f32 = 0.12;
/// Nothing is placed further than this from the origin, m, whatever a file says.
const FURTHEST: f32 = 1e5;
/// In a sound check a lantern knocks this often, s, and this hard.
const CHECK_KNOCK: (f64, f32) = (0.96, 0.6);

/// Remembers enough of each frame to tell what the next one changes.
#[derive(Default)]
pub struct Ear {
    /// The run's time and the bamboo's share of its strength.
    before: Option<(f64, f32)>,
    /// The time and the strength of the last contact, by the lantern's index. Those beyond the end share a place.
    touched: [[(f64, f32); 8]; 8],
    /// The support's force in the frame before, N, if the player was carrying the pole in it.
    carried: Option<Vec3>,
    /// Seconds of sound check so far.
    checked: f64,
}

impl Ear {
    /// What is heard in the `elapsed` seconds that lead from the frame before up to this one.
    pub fn follow(&mut self, sounding: &Sounding, head: Pose, elapsed: f64) -> Moment {
        let Sounding { scenario, snapshot, volume, .. } = *sounding;
        let mut strain = strain(snapshot);
        let now = (snapshot.time, strain.share);
        let (time, share) = self.before.replace(now).unwrap_or(now);
        let has_played = sounding.is_playing && snapshot.time > time && elapsed > 0.0;
        let speed = if has_played { (snapshot.time - time) / elapsed } else { 0.0 };
        strain.rate = if has_played { (strain.share - share).abs() / elapsed as f32 } else { 0.0 };
        let orientation = Quat::from_vec4(Vec4::from(head.orientation).normalize_or(Vec4::W));
        let mut moment = Moment {
            pace: Pace { time, speed },
            length: elapsed,
            head: Pose { position: tame(head.position), orientation },
            venue: scenario.map(Scenario::venue).unwrap_or_default(),
            volume,
            wind: tame(snapshot.wind.as_vec3()),
            strain,
            butt: Strain::default(),
            alarms: alarms(snapshot, strain)
                .map(|(place, strength)| (place, if has_played { strength } else { 0.0 })),
            strikes: [None; MOST_STRIKES],
            dismays: false,
        };
        if has_played {
            sounding.events.iter().for_each(|(time, event)| self.hear(&mut moment, *time, event));
            let has_poles = scenario.is_some_and(|scenario| scenario.street.poles > 0);
            if has_poles && (time..snapshot.time).contains(&StreetSnapshot::WHISTLE) {
                moment.strike(StreetSnapshot::WHISTLE, StrikeKind::Whistle, marshal(moment.head), 1.0);
            }
        }
        self.carry(&mut moment, sounding);
        if sounding.is_sound_check && elapsed > 0.0 {
            self.check_sound(&mut moment);
        }
        moment
    }

    /// Under `direct`, the weight lands on the player with a thud, and then creaks as he moves it.
    fn carry(&mut self, moment: &mut Moment, sounding: &Sounding) {
        let snapshot = sounding.snapshot;
        let is_direct = sounding.scenario.is_some_and(|scenario| scenario.control == Control::Direct);
        let is_held = snapshot.bearer.as_ref().is_some_and(|bearer| bearer.holding);
        let (force, position) = (tame(snapshot.support_force.as_vec3()), tame(snapshot.support.as_vec3()));
        let now = (is_direct && is_held && moment.pace.speed > 0.0).then_some(force);
        let heaviness = (force.length() / FULL_WEIGHT).min(1.0);
        match (std::mem::replace(&mut self.carried, now), now) {
            (None, Some(_)) => moment.strike(moment.pace.time, StrikeKind::Thud, position, heaviness),
            (Some(before), Some(_)) => {
                let rate = BUTT_SHARE * force.distance(before) / FULL_WEIGHT / moment.length as f32;
                moment.butt = Strain { position, share: BUTT_SHARE * heaviness, rate };
            }
            (_, None) => {}
        }
    }

    /// The band plays on by a clock of its own, and a lantern knocks in front of the listener.
    fn check_sound(&mut self, moment: &mut Moment) {
        let (before, (period, strength)) = (self.checked, CHECK_KNOCK);
        self.checked += moment.length;
        if moment.pace.speed == 0.0 {
            moment.pace = Pace { time: moment.pace.time + before, speed: 1.0 };
        }
        if (before / period).ceil() < (self.checked / period).ceil() {
            let ahead = moment.head.position + moment.head.orientation * Vec3::NEG_Z * 3.0;
            moment.strike(moment.pace.time, StrikeKind::Knock(0), ahead, strength);
        }
    }

    fn hear(&mut self, moment: &mut Moment, time: f64, event: &Event) {
        match *event {
            Event::Contact { parts, position, speed, .. } => {
                let (kind, hardest, place) = match parts {
                    [Part::Lantern(index), _] | [_, Part::Lantern(index)] => {
                        (StrikeKind::Knock(index), HARDEST_KNOCK, 1 + index)
                    }
                    _ => (StrikeKind::Clack, HARDEST_CLACK, 0),
                };
                // The power keeps a gentle touch audible beside a crash.
                let strength = ((speed / hardest).clamp(0.0, 1.0) as f32).powf(0.7);
                let touched = self.touched.as_flattened_mut();
                let (last, as_hard) =
                    std::mem::replace(&mut touched[place % touched.len()], (time, strength));
                if (time - last).abs() > RATTLE || strength > 2.0 * as_hard {
                    moment.strike(time, kind, position.as_vec3(), strength);
                }
            }
            Event::Snapped { position } => moment.strike(time, StrikeKind::Crack, position.as_vec3(), 1.0),
            Event::Ended(outcome) => {
                moment.dismays = outcome != Outcome::Diverged;
                // In a replay of format 1, the end of the run is the only record of a break.
                let has_cracked =
                    moment.strikes.iter().flatten().any(|strike| strike.kind == StrikeKind::Crack);
                if outcome == Outcome::Broke && !has_cracked {
                    moment.strike(time, StrikeKind::Crack, moment.strain.position, 1.0);
                }
            }
            _ => {}
        }
    }
}

impl Moment {
    /// Takes a free place, or else that of a weaker strike.
    fn strike(&mut self, time: f64, kind: StrikeKind, position: Vec3, strength: f32) {
        let delay = ((time - self.pace.time) / self.pace.speed).clamp(0.0, self.length);
        let strength_of = |slot: &Option<Strike>| slot.map_or(-1.0, |strike| strike.strength);
        let weakest = self.strikes.iter_mut().min_by(|a, b| strength_of(a).total_cmp(&strength_of(b)));
        if let Some(slot) = weakest.filter(|slot| strength_of(slot) <= strength) {
            *slot = Some(Strike { kind, position: tame(position), strength, delay });
        }
    }
}

fn strain(snapshot: &Snapshot) -> Strain {
    let strains = snapshot.pole.iter().map(|node| {
        let share = if node.stress_share > 0.0 { node.stress_share } else { node.stress / USUAL_STRENGTH };
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 };
        Strain { position: tame(node.position.as_vec3()), share, rate: 0.0 }
    });
    strains.max_by(|a, b| a.share.total_cmp(&b.share)).unwrap_or_default()
}

fn alarms(snapshot: &Snapshot, strain: Strain) -> [(Vec3, f32); 3] {
    let (warnings, seat) = (snapshot.warnings(), tame(snapshot.support.as_vec3()));
    [(seat, warnings.slip), (seat.with_y(0.0), warnings.footing), (strain.position, warnings.breaking)]
        .map(|(place, strength)| (place, strength as f32))
}

/// Marshals stand all along the street, so one is always about this far off.
fn marshal(head: Pose) -> Vec3 {
    Vec3::new(-6.0, 1.7, head.position.z - 14.0)
}

/// One NaN would stay in the reverberation for ever.
fn tame(vector: Vec3) -> Vec3 {
    if vector.is_nan() { Vec3::ZERO } else { vector.clamp(Vec3::splat(-FURTHEST), Vec3::splat(FURTHEST)) }
}
