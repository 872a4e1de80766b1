//! A fixed-timestep accumulator, and interpolation between the last two ticks for drawing.
//!
//! The caller owns the clock and says how long each frame took, so the frame rate never reaches the physics.

use glam::FloatExt;

use crate::run::{Run, SnapshotBuffer};
use crate::sim::body::{Arm, Leg, Skeleton};
use crate::sim::{Event, Input, TICK_RATE};
use crate::snapshot::{Bearer, Crossbar, Lantern, PoleNode, Snapshot, Teammate};

/// The length of a tick, s.
pub const TICK: f64 = 1.0 / TICK_RATE as f64;
/// A longer frame means that the program stalled and the player could not play, s.
pub(crate) const LONGEST_GAP: f64 = 2.0;
/// The most time that one frame simulates, s. On a slower machine the run slows down, rather than
/// making each frame longer than the last.
pub const LONGEST_CATCH_UP: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pacer {
    /// The fraction of a tick that has elapsed but has not been simulated.
    accumulator: f64,
}

impl Pacer {
    /// How many ticks are due after `elapsed` seconds, with time running at `speed`.
    pub fn ticks_due(&mut self, elapsed: f64, speed: f64) -> u32 {
        self.accumulator += (elapsed * speed).clamp(0.0, LONGEST_CATCH_UP) * f64::from(TICK_RATE);
        let due = self.accumulator.floor();
        self.accumulator -= due;
        due as u32
    }

    /// The interpolation factor between the last two ticks, 0 to 1.
    pub(crate) fn phase(&self) -> f64 {
        self.accumulator
    }
}

/// A run that can be drawn between its last two ticks.
pub struct PacedRun {
    run: Run,
    /// Holds the snapshot from before the last tick.
    snapshots: SnapshotBuffer,
}

impl PacedRun {
    pub fn new(run: Run) -> Self {
        let mut snapshots = SnapshotBuffer::default();
        snapshots.capture(&run);
        Self { run, snapshots }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn mark_as_practice(&mut self) {
        self.run.mark_as_practice();
    }

    /// Only a frame's last tick is drawn, so only that one pays for a snapshot.
    pub fn tick(&mut self, input: Input, last_of_frame: bool) -> &[Event] {
        if last_of_frame {
            self.snapshots.capture(&self.run);
        }
        self.run.tick(input)
    }

    pub fn snapshot(&self, phase: f64) -> Snapshot {
        interpolate(self.snapshots.last(), &self.run.snapshot(), phase)
    }

    /// [`Self::snapshot`], with no allocation.
    pub fn show(&mut self, phase: f64, shown: &mut Snapshot) {
        self.snapshots.capture_into(&self.run, shown);
        rewind(shown, self.snapshots.last(), phase);
    }
}

/// The snapshot a fraction `phase` of the way from `earlier` to `later`, which are one tick apart.
///
/// Only visible motion is interpolated. Readings, and parts that appear or vanish, come from `later`.
pub fn interpolate(earlier: &Snapshot, later: &Snapshot, phase: f64) -> Snapshot {
    let mut between = later.clone();
    rewind(&mut between, earlier, phase);
    between
}

fn rewind(between: &mut Snapshot, earlier: &Snapshot, phase: f64) {
    if let (Some(rival), Some(earlier)) = (&mut between.rival, &earlier.rival) {
        rewind(&mut rival.snapshot, &earlier.snapshot, phase);
    }
    if earlier.extensions != between.extensions {
        return;
    }
    let later_time = between.time;
    let back = 1.0 - phase;
    between.time = later_time.lerp(earlier.time, back);
    between.support.rewind(&earlier.support, back);
    between.centre_of_mass.rewind(&earlier.centre_of_mass, back);
    between.lean = between.lean.lerp(earlier.lean, back);
    between.pole.rewind(&earlier.pole, back);
    between.crossbars.rewind(&earlier.crossbars, back);
    between.lanterns.rewind(&earlier.lanterns, back);
    if let (Some(bearer), Some(earlier)) = (&mut between.bearer, &earlier.bearer)
        && bearer.number == earlier.number
    {
        bearer.rewind(earlier, back);
    }
    between.team.rewind(&earlier.team, back);
    if let (Some(hand_over), Some(earlier)) = (&mut between.hand_over, &earlier.hand_over)
        && (hand_over.progress < 0.5) == (earlier.progress < 0.5)
    {
        hand_over.progress = hand_over.progress.lerp(earlier.progress, back);
    }
    // Sparks have no identity from one snapshot to the next, but they carry their velocity.
    for spark in &mut between.sparks {
        spark.position -= spark.velocity * (later_time - between.time);
    }
}

/// Interpolates a value in place, the fraction `back` of the way to `earlier`.
trait Rewind {
    fn rewind(&mut self, earlier: &Self, back: f64);
}

impl Rewind for glam::DVec3 {
    fn rewind(&mut self, earlier: &Self, back: f64) {
        *self = self.lerp(*earlier, back);
    }
}

impl Rewind for glam::DQuat {
    fn rewind(&mut self, earlier: &Self, back: f64) {
        *self = self.lerp(*earlier, back);
    }
}

impl<T: Rewind> Rewind for [T] {
    fn rewind(&mut self, earlier: &Self, back: f64) {
        if self.len() == earlier.len() {
            self.iter_mut().zip(earlier).for_each(|(part, earlier)| part.rewind(earlier, back));
        }
    }
}

impl Rewind for Bearer {
    fn rewind(&mut self, earlier: &Self, back: f64) {
        self.stance = self.stance.lerp(earlier.stance, back);
        self.heading = self.heading.lerp(earlier.heading, back);
        self.skeleton.rewind(&earlier.skeleton, back);
    }
}

impl Rewind for Teammate {
    fn rewind(&mut self, earlier: &Self, back: f64) {
        // Halfway through a hand-over, the giver takes the receiver's place in the list.
        if self.number != earlier.number {
            return;
        }
        let turned = |now: f64, then: f64| if (now - then).abs() < 1.0 { now.lerp(then, back) } else { now };
        (self.stance, self.hand) =
            (self.stance.lerp(earlier.stance, back), self.hand.lerp(earlier.hand, back));
        (self.heading, self.reach) =
            (turned(self.heading, earlier.heading), self.reach.lerp(earlier.reach, back));
        for (foot, earlier) in self.feet.iter_mut().zip(earlier.feet) {
            (foot.place, foot.heading) =
                (foot.place.lerp(earlier.place, back), turned(foot.heading, earlier.heading));
        }
    }
}

/// Rewinds the named fields. Those after `unit` are directions, and are brought back to unit length.
macro_rules! rewind_fields {
    ($type:ty: $($field:ident),+ $(; unit $direction:ident)?) => {
        impl Rewind for $type {
            fn rewind(&mut self, earlier: &Self, back: f64) {
                $(self.$field.rewind(&earlier.$field, back);)+
                $(self.$direction = self.$direction.lerp(earlier.$direction, back).normalize_or(self.$direction);)?
            }
        }
    };
}

rewind_fields!(PoleNode: position; unit tangent);
rewind_fields!(Crossbar: centre; unit axis);
rewind_fields!(Lantern: hang_point; unit cord);
rewind_fields!(Arm: shoulder, elbow, wrist, world_from_hand);
rewind_fields!(Leg: hip, knee, ankle, heel, toe);
rewind_fields!(Skeleton: pelvis, waist, neck, head, eyes, arms, legs,
    world_from_pelvis, world_from_chest, world_from_head);
