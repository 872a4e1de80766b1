//! The last seconds of a run, for the plots, the tip's trail and the flashes.

use std::collections::VecDeque;

use glam::{DVec2, DVec3};

use crate::run::{Run, SnapshotBuffer};
use crate::sim::{Event, TICK_RATE};
use crate::snapshot::{Snapshot, Warnings};

/// Samples a second: over twice the pole's third mode, which is the highest that can be seen.
const SAMPLE_RATE: u32 = 30;
/// The most contacts remembered. A fall makes hundreds.
const CONTACTS: usize = 64;
/// The ends that the stress's colour scale may have, Pa.
const STRESS_SCALES: [f64; 5] = [10e6, 20e6, 50e6, 100e6, 200e6];

/// The readings of one instant, in SI units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub tip: DVec3,
    /// In stick axes, (right, forward), as are the next two fields.
    pub lean: DVec2,
    pub support_force: DVec2,
    pub wind: DVec2,
    pub bow: f64,
    /// Since the start of the run.
    pub energy_gained: f64,
    pub warnings: Warnings,
    pub stress: f64,
    /// The sideways force at which the butt slides. `None` on a stand, after a fall and in a replay of physics 1.
    pub slip_limit: Option<f64>,
    /// From 1 (fresh) to 0 (spent). `None` on a stand.
    pub stamina: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    first_energy: Option<f64>,
    samples: VecDeque<Sample>,
    snapshots: SnapshotBuffer,
    /// The time and position of each contact.
    contacts: VecDeque<(f64, DVec3)>,
}

impl History {
    /// The length of the history, s.
    pub const SPAN: f64 = 20.0;

    /// An empty history of the run that began with `first`.
    pub(crate) fn since(first: &Snapshot) -> Self {
        Self { first_energy: Some(first.energy), ..Self::default() }
    }

    /// Updates a replay's history so that it ends at `now`, after playback or a seek.
    ///
    /// `snapshot_at` is asked only for the samples that are missing, none of them before `start`.
    pub(crate) fn move_to<E>(
        &mut self,
        start: f64,
        now: f64,
        mut snapshot_at: impl FnMut(f64) -> Result<Snapshot, E>,
    ) -> Result<(), E> {
        let rate = f64::from(SAMPLE_RATE);
        let wanted = (start.max(now - Self::SPAN) * rate).ceil() as u64..=(now * rate).floor() as u64;
        let number = |sample: &Sample| (sample.time * rate).round() as u64;
        self.samples.retain(|sample| wanted.contains(&number(sample)));
        self.contacts.retain(|&(time, _)| time <= now);

        let first_kept = self.samples.front().map_or(*wanted.start(), number);
        let kept = std::mem::take(&mut self.samples);
        let mut read = |history: &mut Self, number: u64| {
            snapshot_at(number as f64 / rate).map(|snapshot| history.sample(&snapshot))
        };
        (*wanted.start()..first_kept).try_for_each(|number| read(self, number))?;
        let next = kept.back().map_or(first_kept, |last| number(last) + 1);
        self.samples.extend(kept);
        (next..=*wanted.end()).try_for_each(|number| read(self, number))
    }

    /// Call after every tick.
    pub fn record(&mut self, run: &Run) {
        // A run that has diverged stays at one tick for ever.
        let is_new = self.samples.back().is_none_or(|latest| latest.time < run.seconds());
        if is_new && run.state().tick.is_multiple_of(u64::from(TICK_RATE / SAMPLE_RATE)) {
            let mut snapshots = std::mem::take(&mut self.snapshots);
            self.sample(snapshots.capture(run));
            self.snapshots = snapshots;
        }
    }

    /// Call with each event of the tick that began at `time`.
    pub(crate) fn note(&mut self, event: &Event, time: f64) {
        if let Event::Contact { position, .. } = *event {
            self.contacts.truncate(CONTACTS - 1);
            self.contacts.push_front((time, position));
        }
    }

    pub(crate) fn forget_contacts(&mut self) {
        self.contacts.clear();
    }

    /// Oldest first.
    pub fn samples(&self) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        self.samples.iter()
    }

    /// The time and place of the latest contacts.
    pub fn contacts(&self) -> impl Iterator<Item = (f64, DVec3)> {
        self.contacts.iter().copied()
    }

    /// The top of the stress colour scale: a round value above the recent peak, Pa.
    pub(crate) fn stress_scale(&self) -> f64 {
        let peak = self.samples().map(|sample| sample.stress).fold(0.0, f64::max);
        STRESS_SCALES.into_iter().find(|&scale| scale >= peak).unwrap_or(peak)
    }

    /// Appends a sample, and drops those that are too old.
    fn sample(&mut self, snapshot: &Snapshot) {
        let level = |vector: DVec3| DVec2::new(vector.x, -vector.z);
        while self.samples.front().is_some_and(|oldest| oldest.time < snapshot.time - Self::SPAN) {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            time: snapshot.time,
            tip: snapshot.pole.last().map_or(snapshot.support, |tip| tip.position),
            lean: snapshot.lean,
            support_force: level(snapshot.support_force),
            wind: level(snapshot.wind),
            bow: snapshot.bow,
            warnings: snapshot.warnings(),
            energy_gained: snapshot.energy - *self.first_energy.get_or_insert(snapshot.energy),
            stress: snapshot.pole.iter().map(|node| node.stress).fold(0.0, f64::max),
            slip_limit: snapshot
                .bearer
                .as_ref()
                .filter(|bearer| bearer.holding)
                .and_then(|bearer| bearer.slip_limit),
            stamina: snapshot.bearer.as_ref().map(|bearer| bearer.stamina),
        });
    }
}
