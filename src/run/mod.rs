//! One performance from start to end: the simulation and its judge, advanced in fixed ticks with no clock or
//! device.

mod coach;
mod heat;
mod natural_modes;
mod observe;
pub mod table;

use serde::{Deserialize, Serialize};

pub use coach::Coach;
pub use heat::Heat;
pub use natural_modes::{ModeShape, NaturalModes};
pub use observe::{SnapshotBuffer, dimensions};

use crate::game::crowd::Crowd;
use crate::game::flags::{Flags, Performance};
use crate::game::tournament::Decision;
use crate::game::{self, Judge, Observation};
use crate::sim::scenario::RivalPlan;
use crate::sim::{
    self, Control, EndCause, Event, IllConditioned, Input, Outcome, Rig, Scenario, Scratch, State,
};
use crate::snapshot::{Dimensions, Snapshot};

/// A fall counts as over after this many seconds, even if the pole has not settled.
const LONGEST_FALL: f64 = 14.0;

#[derive(Clone, Debug)]
pub struct Run {
    rig: Rig,
    dimensions: Dimensions,
    state: State,
    work: Scratch,
    events: Vec<Event>,
    contacts: u64,
    judge: Option<Judge>,
    /// Whether the player has had help that a score does not allow.
    assisted: bool,
    crowd: Crowd,
    /// The team in the white circle, which takes each tick with this one.
    rival: Option<Box<Run>>,
    /// For a rival: its town, and how late it gives each command, s. Both are 0 for the player.
    town: usize,
    delay: f64,
}

/// Everything needed to resume a run.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Save {
    pub state: State,
    pub judge: Option<Judge>,
    pub rival: Option<(State, Option<Judge>)>,
}

/// A serialised [`Save`], whose buffer can be refilled without allocating.
#[derive(Clone, Debug, Default)]
pub struct PackedSave(Vec<u8>);

impl PackedSave {
    /// `count` empty buffers, each with room for a save of this run plus a margin.
    pub(crate) fn preallocate(run: &Run, count: usize) -> Vec<Self> {
        let mut first = Self::default();
        first.fill(run);
        (0..count).map(|_| Self(Vec::with_capacity(first.0.len() * 5 / 4))).collect()
    }

    pub fn fill(&mut self, run: &Run) {
        self.0.clear();
        // Encoding into memory fails only for a sequence of unknown length, and a save has none.
        let rival = run.rival.as_ref().map(|rival| (&rival.state, &rival.judge));
        self.0 = postcard::to_extend(&(&run.state, &run.judge, rival), std::mem::take(&mut self.0))
            .unwrap_or_default();
    }

    /// `None` if it has never been filled.
    pub(crate) fn unpack(&self) -> Option<Save> {
        postcard::from_bytes(&self.0).ok()
    }
}

/// A run's result: one line of `kanto sim --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub seed: u64,
    /// The time simulated, including the fall.
    pub seconds: f64,
    /// Until the pole was dropped or broke.
    pub held_seconds: f64,
    pub outcome: &'static str,
    /// `None` while the pole is held.
    pub cause: Option<&'static str>,
    pub length: f64,
    pub mass: f64,
    pub extensions: usize,
    pub hand_overs: usize,
    pub lanterns: usize,
    pub lit: usize,
    pub contacts: u64,
    pub max_distance: f64,
    /// `None` in practice.
    pub score: Option<f64>,
    /// With a rival: its score, and once the bout is decided, how many of the seven flags are the player's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<usize>,
    pub state_hash: String,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a saved state does not fit its scenario")]
pub struct IncompatibleSave;

impl Run {
    pub fn new(scenario: &Scenario) -> Result<Self, IllConditioned> {
        Rig::new(scenario).map(Self::on)
    }

    pub fn on(rig: Rig) -> Self {
        let mut work = Scratch::new(&rig);
        let state = State::new(&rig, &mut work);
        // Room for every lantern to be hit on each side and go out, all in one tick.
        let events = Vec::with_capacity(4 * rig.hooks.len() + 3 * rig.most_sites());
        let (dimensions, judge) = (observe::dimensions(&rig), Judge::of(&rig.scenario));
        let rival = rig.rival.as_deref().zip(rig.scenario.rival);
        let rival = rival.map(|(rig, plan)| Box::new(Self::of_rival(rig.clone(), plan)));
        let (crowd, contacts, assisted) = (Crowd::default(), 0, false);
        Self {
            dimensions,
            rig,
            state,
            work,
            events,
            contacts,
            judge,
            assisted,
            crowd,
            rival,
            town: 0,
            delay: 0.0,
        }
    }

    fn of_rival(rig: Rig, plan: RivalPlan) -> Self {
        Self { town: plan.town, delay: plan.delay.into(), ..Self::on(rig) }
    }

    /// Ticking on after the run has ended lets the pole fall.
    pub fn tick(&mut self, mut input: Input) -> &[Event] {
        self.events.clear();
        if self.control() == Control::Auto {
            let late = |now: Observation| Observation { time: now.time - self.delay, ..now };
            input.command =
                input.command.or_else(|| game::auto_command(&self.rig, &late(self.observation()?)));
        }
        // The judges stop watching the white circle when the red one's run is decided.
        let is_decided = self.is_decided();
        if let Some(rival) = &mut self.rival {
            let judge = rival.judge.take_if(|_| is_decided);
            rival.tick(Input::default());
            rival.judge = rival.judge.take().or(judge);
        }
        sim::step(&self.rig, &mut self.state, input, &mut self.work, &mut self.events);
        if let Some(judge) = &mut self.judge {
            judge.observe(&self.rig, &self.state);
        }
        if let Some(observation) = self.observation() {
            self.crowd.observe(&observation, self.bow());
        }
        self.contacts +=
            self.events.iter().filter(|event| matches!(event, Event::Contact { .. })).count() as u64;
        &self.events
    }

    /// How far the middle of the pole is from its chord, as a share of its length.
    fn bow(&self) -> f64 {
        let pole = &self.state.kanto(&self.rig).pole;
        let middle = pole.place(&self.state.pole, pole.bamboo.butt.midpoint(pole.bamboo.tip)).point.value;
        let butt = self.state.support().value;
        (middle - butt).cross((self.state.readings.tip - butt).normalize_or_zero()).length()
            / pole.bamboo.length()
    }

    /// For a contest or a relay that is decided, its scores. With a rival, the judges' flags too.
    pub fn decision(&self) -> Option<Decision> {
        let decided_at = self.is_decided().then(|| self.held_seconds().min(game::contest::LENGTH))?;
        let performance = |run: &Self| {
            let has_fallen =
                !run.is_finished() && run.outcome().is_some() && run.held_seconds() <= decided_at;
            Some(Performance { cards: run.judge()?.cards()?, has_fallen })
        };
        let (red, score) = (performance(self)?, self.judge()?.score());
        let Some(rival) = &self.rival else {
            return Some(Decision { scores: [score, 0.0], flags: Flags::default() });
        };
        Some(Decision {
            scores: [score, rival.judge()?.score()],
            flags: Flags::between(&red, &performance(rival)?),
        })
    }

    /// The hand-overs that have been made, and any that has been asked for or is under way.
    pub fn hand_overs_asked(&self) -> usize {
        let Some((team, bearer)) = self.state.team.as_ref().zip(self.state.bearer.as_ref()) else { return 0 };
        team.hand_overs + usize::from(bearer.wants_hand_over() || team.sharing().is_some())
    }

    /// How the bearer who has the pole is controlled.
    pub fn control(&self) -> Control {
        self.rig.scenario.control_of(self.state.bearer_number())
    }

    pub fn save(&self) -> Save {
        let rival = self.rival.as_ref().map(|rival| (rival.state.clone(), rival.judge.clone()));
        Save { state: self.state.clone(), judge: self.judge.clone(), rival }
    }

    /// Resumes from a save. The run becomes practice.
    pub fn restore(&mut self, Save { state, judge, rival }: Save) -> Result<(), IncompatibleSave> {
        let kind = |judge: &Option<Judge>| judge.as_ref().map(std::mem::discriminant);
        if !self.state.is_compatible(&self.rig, &state) || kind(&judge) != kind(&self.judge) {
            return Err(IncompatibleSave);
        }
        match (&mut self.rival, rival) {
            (Some(theirs), Some((state, judge))) => theirs.restore(Save { state, judge, rival: None })?,
            (None, None) => {}
            _ => return Err(IncompatibleSave),
        }
        (self.state, self.judge, self.contacts, self.crowd) = (state, judge, 0, Crowd::default());
        self.events.clear();
        self.assisted = true;
        Ok(())
    }

    /// Call when time is slowed or the run is taken over. The run is still judged, but has no score. This has
    /// no effect once the run is decided.
    pub fn mark_as_practice(&mut self) {
        self.assisted |= !self.is_decided();
    }

    /// Whether time has been slowed, or the run taken over.
    pub(crate) fn was_helped(&self) -> bool {
        self.assisted
    }

    /// Whether a run that would have had a score has been marked as practice.
    pub fn is_assisted(&self) -> bool {
        self.assisted && self.judge.is_some()
    }

    /// `None` in the mode `practice`.
    pub fn judge(&self) -> Option<&Judge> {
        self.judge.as_ref()
    }

    /// What has been earned so far. `None` in practice.
    pub fn score(&self) -> Option<f64> {
        self.judge().filter(|_| !self.assisted).map(Judge::score)
    }

    /// `None` between observations, and unless a bearer is holding the pole.
    pub fn observation(&self) -> Option<Observation> {
        Observation::due(&self.rig, &self.state)
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn scenario(&self) -> &Scenario {
        &self.rig.scenario
    }

    pub fn dimensions(&self) -> &Dimensions {
        &self.dimensions
    }

    pub fn snapshot(&self) -> Snapshot {
        observe::snapshot(self, &mut Vec::new(), Snapshot::default())
    }

    /// The lowest bending modes of the pole as it is held now.
    pub(crate) fn mode_shapes(&self) -> Vec<ModeShape> {
        natural_modes::shapes(&self.rig.kanto(self.state.extensions).pole)
    }

    pub fn seconds(&self) -> f64 {
        self.state.time(&self.rig)
    }

    /// Until the run ended, or until now.
    pub fn held_seconds(&self) -> f64 {
        self.rig.seconds(self.state.ending.map_or(self.state.tick, |ending| ending.tick))
    }

    /// `None` while the pole is held.
    pub fn outcome(&self) -> Option<Outcome> {
        self.end_cause().map(EndCause::outcome)
    }

    /// `None` while the pole is held.
    pub fn end_cause(&self) -> Option<EndCause> {
        self.state.ending.map(|ending| ending.cause)
    }

    /// Whether a mode's programme has been performed to its end.
    pub fn is_finished(&self) -> bool {
        self.judge().is_some_and(Judge::is_finished)
    }

    /// Whether the programme is finished or the pole is lost.
    pub fn is_decided(&self) -> bool {
        self.is_finished() || self.outcome().is_some()
    }

    /// Whether the run is decided and any fall has played out.
    pub fn is_over(&self) -> bool {
        self.is_finished()
            || self.state.ending.is_some_and(|ending| {
                let falls = ending.cause.outcome() != Outcome::Diverged && self.rig.has_ground();
                !falls || ending.has_settled || self.seconds() - self.held_seconds() >= LONGEST_FALL
            })
    }

    pub fn summary(&self) -> Summary {
        let kanto = self.rig.kanto(self.state.extensions);
        Summary {
            seed: self.scenario().seed,
            seconds: self.seconds(),
            held_seconds: self.held_seconds(),
            outcome: self.outcome().map_or("held", Outcome::key),
            cause: self.end_cause().map(EndCause::key),
            length: kanto.pole.bamboo.length(),
            mass: kanto.mass,
            extensions: self.state.extensions,
            hand_overs: self.state.team.as_ref().map_or(0, |team| team.hand_overs),
            lanterns: self.rig.hooks.len(),
            lit: self.state.lit(),
            contacts: self.contacts,
            max_distance: self.state.bearer.as_ref().map_or(0.0, |bearer| bearer.furthest),
            score: self.score(),
            rival_score: self.rival.as_ref().and_then(|rival| rival.judge()).map(Judge::score),
            flags: self.rival.as_ref().and(self.decision()).map(|decision| decision.flags.red()),
            state_hash: format!("{:016x}", self.state.hash()),
        }
    }
}
