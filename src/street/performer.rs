//! One pole of the street, with its bearer, schedule and helper.

use glam::Vec3Swizzles;

use super::Workspace;
use super::kinds::{self, PerformerKind};
use super::recovery::Recovery;
use super::schedule::Schedule;
use crate::sim::{self, Command, Input, Outcome, Rig, State, Surroundings, Technique};

#[derive(Clone)]
pub struct Performer {
    pub schedule: Schedule,
    pub recovery: Recovery,
    state: State,
    /// The street time at which the state's own time was zero, s.
    began: f64,
    /// The number of the current turn. `None` during a recovery.
    turn: Option<u64>,
}

impl Performer {
    /// The performer as scheduled at `time`, but at rest.
    pub fn at(schedule: Schedule, time: f64) -> Self {
        let (kind, turn) = (&kinds::all()[schedule.kind], schedule.turn_at(time));
        let (template, recovery, technique, turn) = match kind.being_raised(time) {
            Some((state, recovery)) => (state, recovery.clone(), Technique::Nagashi, None),
            None => {
                let state = &kind.at_rest[schedule.extensions(turn)];
                (state, Recovery::standing_by(&kind.rig), schedule.technique(turn), Some(turn))
            }
        };
        let state = template.handed_to(&kind.rig, schedule.seed, technique);
        Self { schedule, recovery, state, began: time + schedule.phase * kind.rig.dt(), turn }
    }

    pub fn kind(&self) -> &'static PerformerKind {
        &kinds::all()[self.schedule.kind]
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn is_standing(&self) -> bool {
        self.recovery.is_idle()
    }

    /// The street time at the end of the last tick.
    fn time(&self) -> f64 {
        self.began + self.state.tick as f64 * self.kind().rig.dt()
    }

    /// How far the last tick has gone past `time`, s.
    pub(crate) fn lead_over(&self, time: f64) -> f64 {
        self.time() - time
    }

    /// Ticks until `time` is reached. `rigs` has one rig for each kind.
    pub fn run_until(&mut self, time: f64, rigs: &[Rig], workspace: &mut Workspace) {
        while self.time() < time {
            self.tick(&rigs[self.schedule.kind], workspace);
        }
    }

    fn tick(&mut self, rig: &Rig, workspace: &mut Workspace) {
        let time = self.time();
        let input = Input { command: self.next_command(time), ..Input::default() };
        let intervention = self.recovery.tick(rig, &mut self.state);
        let surroundings = Surroundings {
            spot: self.schedule.spot,
            began: self.began,
            stagger: self.schedule.seed >> 1,
            intervention,
        };
        workspace.events.clear();
        sim::step_among(
            rig,
            &mut self.state,
            input,
            &surroundings,
            &mut workspace.work,
            &mut workspace.events,
        );
        match self.state.ending.take().map(|ending| ending.cause.outcome()) {
            None => {}
            Some(Outcome::Fell | Outcome::Broke) => self.recovery.start_fall(),
            // Only a storm causes this. Start again with a pole that lies ready.
            Some(Outcome::Diverged) => {
                *self = Self { began: time + rig.dt(), ..Self::at(self.schedule, 0.0) };
            }
        }
    }

    fn next_command(&mut self, time: f64) -> Option<Command> {
        let (before, turn) = (self.turn, self.is_standing().then(|| self.schedule.turn_at(time)));
        self.turn = turn;
        match turn {
            _ if turn == before => None,
            None => Some(Command::Technique(Technique::Nagashi)),
            Some(turn) if before.is_none() => Some(Command::Technique(self.schedule.technique(turn))),
            Some(turn) if self.schedule.trips_in(turn) => {
                // The bearer stumbles toward the middle of the street, so the pole falls toward the wires.
                let spot = &self.schedule.spot;
                self.recovery.start_stumble(spot.own_from_street().x_axis.xz() * -spot.mark.x.signum());
                None
            }
            Some(turn) => Some(self.schedule.first_command(turn, self.state.extensions)),
        }
    }
}
