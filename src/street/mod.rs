//! The other poles of the festival. Each is a whole simulation, stepped by the same code as the player's.
//!
//! The street is separate from the run, so it cannot change the player's physics or hash. It shares the run's
//! air and seed, and follows the run's time. It is a function of that time alone, so a replay need not store it.

mod capture;
mod kinds;
mod live;
mod performer;
mod recovery;
mod schedule;
mod track;

use rayon::prelude::*;

pub(crate) use live::LiveStreet;

use crate::sim::scenario::ScriptEntry;
use crate::sim::{Event, Rig, Scenario, Scratch};
use crate::snapshot::StreetSnapshot;
use performer::Performer;
use schedule::Schedule;
use track::Track;

/// The most checkpoints of one pole, and of the whole street. Each is a few kilobytes.
const CHECKPOINTS: [usize; 2] = [12, 3400];
/// After a seek, the seconds of one pole that are simulated for each second that passes. It takes up to a quarter of a core.
const CATCHING_UP: f64 = 1300.0;
/// A frame catches up for at most this much of its length, s. Otherwise a slow machine's frames would grow without end.
const LONGEST_CATCH_UP: f64 = 1.0 / 30.0;

/// The default has no poles, and costs nothing.
#[derive(Default)]
pub struct Street {
    /// One for each kind of performer, in this street's air.
    rigs: Vec<Rig>,
    /// The run's script, which may change the wind.
    script: Vec<ScriptEntry>,
    tracks: Vec<Track>,
    workspace: Option<Workspace>,
    shown: StreetSnapshot,
}

/// One thread's working memory.
struct Workspace {
    work: Scratch,
    events: Vec<Event>,
}

impl Workspace {
    fn new() -> Self {
        Self { work: kinds::scratch(), events: Vec::with_capacity(512) }
    }
}

impl Street {
    /// Starts at time zero, with the poles lying ready. A street with fewer poles is a prefix of one with more.
    pub fn new(scenario: &Scenario, poles: usize) -> Self {
        if poles == 0 {
            return Self::default();
        }
        let rigs = kinds::all().iter().map(|kind| kind.rig.in_wind_of(scenario)).collect();
        let checkpoints = CHECKPOINTS[0].min(CHECKPOINTS[1] / poles);
        let tracks = Vec::from_iter(
            (0..poles).map(|index| Track::new(Schedule::new(scenario.seed, index), checkpoints)),
        );
        let shown = capture::prepare(tracks.iter().map(Track::shown));
        let mut street = Self { rigs, tracks, shown, script: scenario.script.clone(), workspace: None };
        street.capture(0.0);
        street
    }

    pub(crate) fn poles(&self) -> usize {
        self.tracks.len()
    }

    /// The number of poles that their bearers are balancing unaided.
    pub fn standing(&self) -> usize {
        self.performers().filter(|performer| performer.is_standing()).count()
    }

    /// The number of poles on a prop: being raised, or waiting for the whistle.
    pub(crate) fn being_raised(&self) -> usize {
        self.performers().filter(|performer| performer.recovery.is_pushing()).count()
    }

    /// A hash of every pole's state. It is the same on every machine, and for any number of threads.
    pub fn hash(&self) -> u64 {
        let hashes = self.performers().flat_map(|performer| performer.state().hash().to_le_bytes());
        xxhash_rust::xxh3::xxh3_64(&hashes.collect::<Vec<u8>>())
    }

    /// The poles at the time that the street last reached.
    pub fn snapshot(&self) -> &StreetSnapshot {
        &self.shown
    }

    /// Whether every pole has caught up since the last seek.
    pub fn is_exact(&self) -> bool {
        self.tracks.iter().all(Track::is_exact)
    }

    /// Makes this the street of `scenario`, with the fraction `share` of its poles. Returns whether that changed it.
    fn fit(&mut self, scenario: &Scenario, share: f64) -> bool {
        let poles = (scenario.street.poles as f64 * share).ceil() as usize;
        let same_air = |rig: &Rig| {
            (rig.scenario.air, rig.scenario.seed, &self.script)
                == (scenario.air, scenario.seed, &scenario.script)
        };
        let (before, is_in_other_air) = (self.poles(), !self.rigs.first().is_none_or(same_air));
        if poles > before || is_in_other_air {
            *self = Self::new(scenario, poles);
        }
        self.tracks.truncate(poles);
        self.shown.poles.truncate(poles);
        poles != before || is_in_other_air
    }

    /// The work of a frame that lasts `elapsed` seconds.
    fn step(&mut self, time: f64, elapsed: f64) {
        self.follow(time);
        self.catch_up(elapsed.min(LONGEST_CATCH_UP));
    }

    /// Goes to the run's time, on this thread and at a bounded cost. After a seek, the poles are at first placed as
    /// their schedules dictate.
    pub fn follow(&mut self, time: f64) {
        if std::mem::replace(&mut self.shown.time, time) == time {
            return;
        }
        for (index, track) in self.tracks.iter_mut().enumerate() {
            track.follow(time, &self.rigs, self.workspace.get_or_insert_with(Workspace::new));
            // Fill the snapshot now, while this performer's state is in the cache.
            capture::fill(&mut self.shown, index, track.shown());
        }
    }

    /// Makes poles exact again after a seek, nearest first, in a share of a frame that lasts `elapsed` seconds.
    pub fn catch_up(&mut self, elapsed: f64) {
        let mut left = CATCHING_UP * elapsed;
        for (index, track) in self.tracks.iter_mut().enumerate().filter(|(_, track)| !track.is_exact()) {
            let workspace = self.workspace.get_or_insert_with(Workspace::new);
            left -= track.catch_up(self.shown.time, left.max(0.0), &self.rigs, workspace);
            if !track.is_exact() {
                break;
            }
            capture::fill(&mut self.shown, index, track.shown());
        }
    }

    /// Goes to any time exactly, on all cores.
    pub fn run_until(&mut self, time: f64) {
        if !self.tracks.is_empty() {
            let tracks = self.tracks.par_iter_mut().with_min_len(4);
            tracks.for_each_init(Workspace::new, |workspace, track| {
                track.run_until(time, &self.rigs, workspace)
            });
        }
        self.capture(time);
    }

    fn performers(&self) -> impl Iterator<Item = &Performer> {
        self.tracks.iter().map(Track::shown)
    }

    fn capture(&mut self, time: f64) {
        self.shown.time = time;
        for (index, track) in self.tracks.iter().enumerate() {
            capture::fill(&mut self.shown, index, track.shown());
        }
    }
}
