//! The other poles of the festival. Each is a whole simulation, stepped by the same code as the player's.
//!
//! A street lives beside a run and never in it, so it cannot change the player's physics or hash. It
//! shares the run's air and seed, and follows the run's time.

mod crew;
mod kinds;
mod observe;
mod performer;
mod programme;

use rayon::prelude::*;

use crate::sim::{Event, Rig, Scenario, Scratch};
use crate::snapshot::StreetSnapshot;
use performer::Performer;
use programme::Programme;

/// The other poles' ticks in a second.
pub const TICK_RATE: u32 = 60;
/// Time may move this far at once and still be simulated, s. Past that it is a seek.
const LONGEST_STRIDE: f64 = 3.0;
/// How long poles that were placed at rest take to be moving as they would be, s.
const WARMING_UP: f64 = 10.0;

/// The default has no poles, and costs nothing.
#[derive(Default)]
pub struct Street {
    /// One for each kind of performer, in this street's air.
    rigs: Vec<Rig>,
    performers: Vec<Performer>,
    bench: Option<Bench>,
    shown: StreetSnapshot,
}

/// What one thread steps its performers in.
struct Bench {
    work: Scratch,
    events: Vec<Event>,
}

impl Bench {
    fn new() -> Self {
        Self { work: kinds::scratch(), events: Vec::with_capacity(512) }
    }
}

impl Street {
    /// At time zero, with the poles lying ready. Fewer poles are the same street, cut shorter.
    pub fn new(scenario: &Scenario, poles: usize) -> Self {
        if poles == 0 {
            return Self::default();
        }
        let rigs = kinds::all().iter().map(|kind| kind.rig.with_air(scenario.air, scenario.seed)).collect();
        let performers: Vec<Performer> =
            (0..poles).map(|index| Performer::at(Programme::new(scenario.seed, index), 0.0)).collect();
        let shown = observe::prepare(&performers);
        let mut street = Self { rigs, performers, shown, ..Self::default() };
        street.observe(0.0);
        street
    }

    pub fn poles(&self) -> usize {
        self.performers.len()
    }

    /// How many are up, and in no hands but their bearer's.
    pub fn standing(&self) -> usize {
        self.performers.iter().filter(|performer| performer.is_standing()).count()
    }

    /// How many their crews are pushing up, or waiting for the whistle to push up.
    pub fn being_raised(&self) -> usize {
        self.performers.iter().filter(|performer| performer.crew.is_pushing()).count()
    }

    /// Of every pole's state. It is the same on every machine, and for any number of threads.
    pub fn hash(&self) -> u64 {
        let hashes = self.performers.iter().flat_map(|performer| performer.state().hash().to_le_bytes());
        xxhash_rust::xxh3::xxh3_64(&hashes.collect::<Vec<u8>>())
    }

    /// As of the time last followed.
    pub fn snapshot(&self) -> &StreetSnapshot {
        &self.shown
    }

    /// [`Self::follow`], after becoming another street if this is not the one for `scenario`. It has a
    /// `share` of the scenario's poles.
    pub fn accompany(&mut self, scenario: &Scenario, share: f64, time: f64) {
        let poles = (scenario.street.poles as f64 * share).ceil() as usize;
        let same_air = |rig: &Rig| (rig.scenario.air, rig.scenario.seed) == (scenario.air, scenario.seed);
        if poles != self.poles() || !self.rigs.first().is_none_or(same_air) {
            *self = Self::new(scenario, poles);
        }
        self.follow(time);
    }

    /// Keeps up with a run's time, on this thread, once a frame.
    ///
    /// It never takes long. After a seek the poles are placed at rest where their programmes have them,
    /// and through a short step back they keep still.
    pub fn follow(&mut self, time: f64) {
        let last = self.shown.time;
        if (time - last).abs() > LONGEST_STRIDE || time == 0.0 && last > 0.0 {
            self.place(time);
        } else if time <= last {
            return;
        }
        self.shown.time = time;
        for (index, performer) in self.performers.iter_mut().enumerate() {
            performer.run_until(time, &self.rigs, self.bench.get_or_insert_with(Bench::new));
            // At once, while he is in the cache.
            observe::fill(&mut self.shown, index, performer);
        }
    }

    /// Simulates every tick up to a time, on all cores.
    pub fn run_until(&mut self, time: f64) {
        if !self.performers.is_empty() {
            let performers = self.performers.par_iter_mut().with_min_len(4);
            performers
                .for_each_init(Bench::new, |bench, performer| performer.run_until(time, &self.rigs, bench));
        }
        self.observe(time);
    }

    /// Comes to a time with the poles in full motion, at the cost of a few seconds' ticks. The result
    /// depends on the time alone.
    pub fn arrive_at(&mut self, time: f64) {
        let earlier = time - WARMING_UP;
        self.place(if earlier < crew::ALL_UP { 0.0 } else { earlier });
        self.run_until(time);
    }

    fn place(&mut self, time: f64) {
        self.shown.time = time;
        for performer in &mut self.performers {
            *performer = Performer::at(performer.programme, time);
        }
    }

    fn observe(&mut self, time: f64) {
        self.shown.time = self.shown.time.max(time);
        for (index, performer) in self.performers.iter().enumerate() {
            observe::fill(&mut self.shown, index, performer);
        }
    }
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICK_RATE)
}
