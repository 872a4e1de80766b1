//! One pole of the street, with its bearer, his programme and his crew.

use glam::Vec3Swizzles;

use super::crew::Crew;
use super::kinds::{self, Kind};
use super::programme::Programme;
use super::{Bench, seconds};
use crate::sim::{self, Command, Input, Outcome, Rig, State, Surroundings, Technique};

pub struct Performer {
    pub programme: Programme,
    pub crew: Crew,
    state: State,
    /// The time in the street when the state's own was zero, s.
    began: f64,
    /// The turn that he is performing. `None` while the crew has the pole.
    turn: Option<u64>,
}

impl Performer {
    /// As he would be at a time, but at rest.
    pub fn at(programme: Programme, time: f64) -> Self {
        let (kind, turn) = (&kinds::all()[programme.kind], programme.turn_at(time));
        let (pattern, crew, technique, turn) = match kind.being_raised(time) {
            Some((state, crew)) => (state, crew.clone(), Technique::Nagashi, None),
            None => {
                let state = &kind.at_rest[programme.extensions(turn)];
                (state, Crew::standing_by(&kind.rig), programme.technique(turn), Some(turn))
            }
        };
        let state = pattern.handed_to(&kind.rig, programme.seed, technique);
        Self { programme, crew, state, began: time + programme.phase * seconds(1), turn }
    }

    pub fn kind(&self) -> &'static Kind {
        &kinds::all()[self.programme.kind]
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn is_standing(&self) -> bool {
        self.crew.has_let_go()
    }

    /// The street's time at the end of his last tick.
    fn time(&self) -> f64 {
        self.began + seconds(self.state.tick)
    }

    /// How far his last tick has taken him past a time, s.
    pub fn lead_over(&self, time: f64) -> f64 {
        self.time() - time
    }

    /// Ticks until he has reached a time. `rigs` has one for each kind.
    pub fn run_until(&mut self, time: f64, rigs: &[Rig], bench: &mut Bench) {
        while self.time() < time {
            self.tick(&rigs[self.programme.kind], bench);
        }
    }

    fn tick(&mut self, rig: &Rig, bench: &mut Bench) {
        let time = self.time();
        let input = Input { command: self.next_command(time), ..Input::default() };
        let intervention = self.crew.work(rig, &mut self.state);
        let surroundings = Surroundings {
            spot: self.programme.spot,
            began: self.began,
            stagger: self.programme.seed >> 1,
            intervention,
        };
        bench.events.clear();
        sim::step_among(rig, &mut self.state, input, &surroundings, &mut bench.work, &mut bench.events);
        match self.state.ending.take().map(|ending| ending.cause.outcome()) {
            None => {}
            Some(Outcome::Fell | Outcome::Broke) => self.crew.see_fall(),
            // Only a storm does this. He starts again with a pole that lies ready.
            Some(Outcome::Diverged) => {
                *self = Self { began: time + rig.dt(), ..Self::at(self.programme, 0.0) };
            }
        }
    }

    fn next_command(&mut self, time: f64) -> Option<Command> {
        let (before, turn) = (self.turn, self.is_standing().then(|| self.programme.turn_at(time)));
        self.turn = turn;
        match turn {
            _ if turn == before => None,
            None => Some(Command::Technique(Technique::Nagashi)),
            Some(turn) if before.is_none() => Some(Command::Technique(self.programme.technique(turn))),
            Some(turn) if self.programme.trips_in(turn) => {
                // His feet go toward the middle of the street, so the pole goes toward the wires.
                let spot = &self.programme.spot;
                self.crew.see_trip(spot.own_from_street().x_axis.xz() * -spot.mark.x.signum());
                None
            }
            Some(turn) => Some(self.programme.opening(turn, self.state.extensions)),
        }
    }
}
