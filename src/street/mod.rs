//! The other poles of the festival. Each is a whole simulation, stepped by the same code as the player's.
//!
//! The street is separate from the run, so it cannot change the player's physics or hash. It shares the run's
//! air and seed, and follows the run's time.

mod capture;
mod kinds;
mod performer;
mod recovery;
mod schedule;

use rayon::prelude::*;

use crate::sim::{Event, Rig, Scenario, Scratch};
use crate::snapshot::StreetSnapshot;
use performer::Performer;
use schedule::Schedule;

/// The other poles' ticks in a second.
pub const TICK_RATE: u32 = 60;
/// The longest jump in time that is simulated, s. A longer one is treated as a seek.
const LONGEST_JUMP: f64 = 3.0;
/// The time for poles placed at rest to reach their usual motion, s.
const WARMING_UP: f64 = 10.0;

/// The default has no poles, and costs nothing.
#[derive(Default)]
pub struct Street {
    /// One for each kind of performer, in this street's air.
    rigs: Vec<Rig>,
    performers: Vec<Performer>,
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
        let performers: Vec<Performer> =
            (0..poles).map(|index| Performer::at(Schedule::new(scenario.seed, index), 0.0)).collect();
        let shown = capture::prepare(&performers);
        let mut street = Self { rigs, performers, shown, ..Self::default() };
        street.capture(0.0);
        street
    }

    pub(crate) fn poles(&self) -> usize {
        self.performers.len()
    }

    /// The number of poles that their bearers are balancing unaided.
    pub fn standing(&self) -> usize {
        self.performers.iter().filter(|performer| performer.is_standing()).count()
    }

    /// The number of poles on a prop: being raised, or waiting for the whistle.
    pub(crate) fn being_raised(&self) -> usize {
        self.performers.iter().filter(|performer| performer.recovery.is_pushing()).count()
    }

    /// A hash of every pole's state. It is the same on every machine, and for any number of threads.
    pub fn hash(&self) -> u64 {
        let hashes = self.performers.iter().flat_map(|performer| performer.state().hash().to_le_bytes());
        xxhash_rust::xxh3::xxh3_64(&hashes.collect::<Vec<u8>>())
    }

    /// The poles at the time that the street last reached.
    pub fn snapshot(&self) -> &StreetSnapshot {
        &self.shown
    }

    /// Calls [`Self::follow`], first rebuilding the street if `scenario` has changed. The street has the
    /// fraction `share` of the scenario's poles.
    pub(crate) fn sync_with(&mut self, scenario: &Scenario, share: f64, time: f64) {
        let poles = (scenario.street.poles as f64 * share).ceil() as usize;
        let same_air = |rig: &Rig| (rig.scenario.air, rig.scenario.seed) == (scenario.air, scenario.seed);
        if poles != self.poles() || !self.rigs.first().is_none_or(same_air) {
            *self = Self::new(scenario, poles);
        }
        self.follow(time);
    }

    /// Advances to the run's time, on this thread. Call once a frame.
    ///
    /// The cost is bounded. After a seek the poles are placed at rest as their schedules dictate, and during a
    /// short step back they hold still.
    pub fn follow(&mut self, time: f64) {
        let last = self.shown.time;
        if (time - last).abs() > LONGEST_JUMP || time == 0.0 && last > 0.0 {
            self.place(time);
        } else if time <= last {
            return;
        }
        self.shown.time = time;
        for (index, performer) in self.performers.iter_mut().enumerate() {
            performer.run_until(time, &self.rigs, self.workspace.get_or_insert_with(Workspace::new));
            // Fill the snapshot now, while this performer's state is in the cache.
            capture::fill(&mut self.shown, index, performer);
        }
    }

    /// Simulates every tick up to a time, on all cores.
    pub fn run_until(&mut self, time: f64) {
        if !self.performers.is_empty() {
            let performers = self.performers.par_iter_mut().with_min_len(4);
            performers.for_each_init(Workspace::new, |workspace, performer| {
                performer.run_until(time, &self.rigs, workspace)
            });
        }
        self.capture(time);
    }

    /// Seeks to `time` with the poles in full motion, by simulating a warm-up. The result depends only on
    /// `time`.
    pub fn seek(&mut self, time: f64) {
        let earlier = time - WARMING_UP;
        self.place(if earlier < recovery::ALL_UP { 0.0 } else { earlier });
        self.run_until(time);
    }

    fn place(&mut self, time: f64) {
        self.shown.time = time;
        for performer in &mut self.performers {
            *performer = Performer::at(performer.schedule, time);
        }
    }

    fn capture(&mut self, time: f64) {
        self.shown.time = self.shown.time.max(time);
        for (index, performer) in self.performers.iter().enumerate() {
            capture::fill(&mut self.shown, index, performer);
        }
    }
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICK_RATE)
}
