//! Keeps one performer at the street's time, through seeks in either direction.
//!
//! A performer's state is a function of the time alone, but only simulating from time zero finds it. After a seek
//! a stand-in is shown at once, and the exact performer catches up out of sight.

use super::Workspace;
use super::performer::Performer;
use super::schedule::Schedule;
use crate::sim::Rig;

/// The longest jump in time that is simulated within a frame, s. A longer one is a seek.
const LONGEST_JUMP: f64 = 3.0;
/// After a seek, an exact performer that is this close behind needs no stand-in, s.
const CLOSE_BEHIND: f64 = 0.25;
/// The time between checkpoints, s. It doubles whenever there are too many.
const FIRST_INTERVAL: f64 = 10.0;

pub struct Track {
    exact: Performer,
    /// The street time that `exact` has been run to.
    reached: f64,
    stand_in: Option<Performer>,
    /// Earlier values of `reached` and `exact`, in order.
    checkpoints: Vec<(f64, Performer)>,
    most_checkpoints: usize,
    /// Infinite until the first seek, so that ordinary play stores nothing.
    interval: f64,
}

impl Track {
    pub fn new(schedule: Schedule, most_checkpoints: usize) -> Self {
        let (exact, interval) = (Performer::at(schedule, 0.0), f64::INFINITY);
        Self { exact, reached: 0.0, stand_in: None, checkpoints: Vec::new(), most_checkpoints, interval }
    }

    pub fn shown(&self) -> &Performer {
        self.stand_in.as_ref().unwrap_or(&self.exact)
    }

    pub fn is_exact(&self) -> bool {
        self.stand_in.is_none()
    }

    /// Goes to `time` at a bounded cost.
    pub fn follow(&mut self, time: f64, rigs: &[Rig], workspace: &mut Workspace) {
        if self.is_exact() && (0.0..=LONGEST_JUMP).contains(&(time - self.reached)) {
            return self.advance(time, rigs, workspace);
        }
        // Through a short step back, the pole holds still where it was.
        let is_near = |performer: &Performer| performer.lead_over(time).abs() <= LONGEST_JUMP;
        let held = self.stand_in.take().or_else(|| is_near(&self.exact).then(|| self.exact.clone()));
        self.restore(time);
        if time - self.reached <= CLOSE_BEHIND {
            return self.advance(time, rigs, workspace);
        }
        self.keep_checkpoints();
        let placed = held.filter(is_near).unwrap_or_else(|| Performer::at(self.exact.schedule, time));
        self.stand_in.insert(placed).run_until(time, rigs, workspace);
    }

    /// Simulates at most `seconds` toward `time`, which was last given to [`Self::follow`]. Returns the seconds used.
    pub fn catch_up(&mut self, time: f64, seconds: f64, rigs: &[Rig], workspace: &mut Workspace) -> f64 {
        let from = self.reached;
        self.advance(time.min(from + seconds), rigs, workspace);
        self.stand_in.take_if(|_| self.reached == time);
        self.reached - from
    }

    /// Goes to `time` exactly, however long that takes.
    pub fn run_until(&mut self, time: f64, rigs: &[Rig], workspace: &mut Workspace) {
        if time < self.reached {
            self.keep_checkpoints();
        }
        self.restore(time);
        self.advance(time, rigs, workspace);
        self.stand_in = None;
    }

    fn keep_checkpoints(&mut self) {
        if self.interval.is_infinite() && self.most_checkpoints > 0 {
            self.interval = FIRST_INTERVAL;
        }
    }

    /// Moves to the latest known state that is not after `time`.
    fn restore(&mut self, time: f64) {
        let is_past = time < self.reached;
        match self.checkpoints.iter().rfind(|&&(at, _)| at <= time) {
            Some((at, performer)) if is_past || *at > self.reached => {
                (self.reached, self.exact) = (*at, performer.clone());
            }
            None if is_past => (self.reached, self.exact) = (0.0, Performer::at(self.exact.schedule, 0.0)),
            _ => {}
        }
    }

    fn advance(&mut self, time: f64, rigs: &[Rig], workspace: &mut Workspace) {
        while self.reached < time {
            let due = self.checkpoints.last().map_or(0.0, |&(at, _)| at) + self.interval;
            self.reached = time.min(due.max(self.reached));
            self.exact.run_until(self.reached, rigs, workspace);
            if self.reached >= due {
                self.checkpoints.push((self.reached, self.exact.clone()));
            }
            if self.checkpoints.len() > self.most_checkpoints {
                let mut is_kept = [false, true].into_iter().cycle();
                self.checkpoints.retain(|_| is_kept.next() == Some(true));
                self.interval *= 2.0;
            }
        }
    }
}
