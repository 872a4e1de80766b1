//! A run's events, in a stored form that is independent of the simulation's types.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Error, TECHNIQUES, seconds};
use crate::sim::{Event, MAX_TEAM, Outcome, Part, Technique};

/// In the order of their numbers in a file.
const OUTCOMES: [Outcome; 3] = [Outcome::Fell, Outcome::Broke, Outcome::Diverged];
const POLE: i32 = -1;
const GROUND: i32 = -2;
const WIRE: i32 = -3;

/// A moment to show on a timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub seconds: f64,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Technique(Technique),
    /// With the pole's new number of extensions.
    Extension(usize),
    /// With the receiver's number, from 0.
    HandOver(usize),
    CandleOut,
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StoredEvent {
    pub tick: u64,
    pub kind: EventKind,
}

/// The order of the variants and of their fields is the file format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum EventKind {
    Contact { parts: [i32; 2], position: [f32; 3], impulse: f32, speed: f32 },
    CandleOut { lantern: u32 },
    Ended { outcome: u8 },
    Technique { technique: u8 },
    Extension { extensions: u8 },
    Practice,
    Scored { points: f64 },
    Snapped { position: [f32; 3] },
    HandedOver { bearer: u8, is_clean: bool },
}

impl From<Event> for EventKind {
    fn from(event: Event) -> Self {
        let part = |part: Part| match part {
            Part::Lantern(index) => index as i32,
            Part::Pole => POLE,
            Part::Ground => GROUND,
            Part::Wire => WIRE,
        };
        match event {
            Event::Contact { parts, position, impulse, speed } => Self::Contact {
                parts: parts.map(part),
                position: position.as_vec3().to_array(),
                impulse: impulse as f32,
                speed: speed as f32,
            },
            Event::CandleOut { lantern } => Self::CandleOut { lantern: lantern as u32 },
            Event::Snapped { position } => Self::Snapped { position: position.as_vec3().to_array() },
            Event::HandedOver { bearer, is_clean } => Self::HandedOver { bearer: bearer as u8, is_clean },
            Event::Ended(Outcome::Fell) => Self::Ended { outcome: 0 },
            Event::Ended(Outcome::Broke) => Self::Ended { outcome: 1 },
            Event::Ended(Outcome::Diverged) => Self::Ended { outcome: 2 },
        }
    }
}

impl StoredEvent {
    pub fn list(bytes: &[u8]) -> Result<Vec<Self>, Error> {
        postcard::from_bytes(bytes).map_err(|_| Error::damaged("its events cannot be read"))
    }

    /// `None` if this is not a simulation event, or is invalid for this kantō.
    pub fn event(&self, lanterns: usize) -> Option<Event> {
        let lantern = |index: i64| usize::try_from(index).ok().filter(|&index| index < lanterns);
        let part = |code: i32| match code {
            POLE => Some(Part::Pole),
            GROUND => Some(Part::Ground),
            WIRE => Some(Part::Wire),
            _ => lantern(code.into()).map(Part::Lantern),
        };
        match self.kind {
            EventKind::Contact { parts: [a, b], position, impulse, speed } => {
                let (parts, position) = ([part(a)?, part(b)?], Vec3::from(position).as_dvec3());
                let finite = position.is_finite() && impulse.is_finite() && speed.is_finite();
                finite.then_some(Event::Contact {
                    parts,
                    position,
                    impulse: impulse.into(),
                    speed: speed.into(),
                })
            }
            EventKind::CandleOut { lantern: index } => {
                Some(Event::CandleOut { lantern: lantern(index.into())? })
            }
            EventKind::Snapped { position } => {
                let position = Vec3::from(position).as_dvec3();
                position.is_finite().then_some(Event::Snapped { position })
            }
            EventKind::HandedOver { bearer, is_clean } => {
                Some(Event::HandedOver { bearer: usize::from(bearer) % MAX_TEAM, is_clean })
            }
            EventKind::Ended { outcome } => OUTCOMES.get(usize::from(outcome)).copied().map(Event::Ended),
            EventKind::Technique { .. }
            | EventKind::Extension { .. }
            | EventKind::Practice
            | EventKind::Scored { .. } => None,
        }
    }

    /// `None` for contacts, which are too many to mark, and for scoring events.
    pub(crate) fn mark(&self) -> Option<Mark> {
        let kind = match self.kind {
            EventKind::Contact { .. }
            | EventKind::Snapped { .. }
            | EventKind::Practice
            | EventKind::Scored { .. } => {
                return None;
            }
            EventKind::HandedOver { bearer, .. } => MarkKind::HandOver(usize::from(bearer) % MAX_TEAM),
            EventKind::CandleOut { .. } => MarkKind::CandleOut,
            EventKind::Ended { outcome } => MarkKind::Ended(*OUTCOMES.get(usize::from(outcome))?),
            EventKind::Technique { technique } => {
                MarkKind::Technique(*TECHNIQUES.get(usize::from(technique))?)
            }
            EventKind::Extension { extensions } => MarkKind::Extension(extensions.into()),
        };
        Some(Mark { seconds: seconds(self.tick), kind })
    }
}
