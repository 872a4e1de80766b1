//! A run in real time. It turns each frame into ticks, and holds the state, events and rumble that the frame shows.

use std::collections::VecDeque;

use glam::{DVec2, DVec3};

use crate::input::{Motors, Rumble};
use crate::lab::{History, Lab};
use crate::pacing::{PacedRun, Pacer};
use crate::run::{Coach, Run, Summary};
use crate::sim::{Command, Event, Input, Prop, Technique};
use crate::snapshot::Snapshot;

/// A demonstration shows each technique for this many seconds.
const DEMONSTRATION_TURN: f64 = 9.0;

pub struct LiveRun {
    run: PacedRun,
    pacer: Pacer,
    coach: Coach,
    /// A tick takes one command, and a frame may bring several, or have no tick.
    commands: VecDeque<Command>,
    /// Where a tracked hand was at the last tick, and where it is now.
    hand: Option<[DVec3; 2]>,
    history: History,
    rumble: Rumble,
    /// The last frame's events, each with its time.
    events: Vec<(f64, Event)>,
    /// The instant that this frame shows.
    shown: Snapshot,
    /// The summary at the tick when the run was over. The replay ends there, but the simulation goes on.
    result: Option<Summary>,
}

impl LiveRun {
    pub(super) fn new(run: Run, coach: Coach) -> Self {
        Self {
            coach,
            shown: run.snapshot(),
            run: PacedRun::new(run),
            pacer: Pacer::default(),
            commands: VecDeque::new(),
            hand: None,
            history: History::default(),
            rumble: Rumble::default(),
            events: Vec::new(),
            result: None,
        }
    }

    pub fn run(&self) -> &Run {
        self.run.run()
    }

    pub fn coach(&self) -> &Coach {
        &self.coach
    }

    pub fn shown(&self) -> &Snapshot {
        &self.shown
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// How far [`Self::shown`] is between the last two ticks.
    pub(crate) fn phase(&self) -> f64 {
        self.pacer.phase()
    }

    pub fn events(&self) -> &[(f64, Event)] {
        &self.events
    }

    pub fn motors(&self) -> Motors {
        self.rumble.motors(&self.shown)
    }

    pub fn summary(&self) -> Summary {
        self.result.clone().unwrap_or_else(|| self.run().summary())
    }

    pub(super) fn command(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// Under `direct`, where the support should be by the end of this frame, m from the stance.
    pub(super) fn carry(&mut self, hand: Option<DVec3>) {
        self.hand = hand.map(|now| [self.hand.map_or(now, |[before, _]| before), now]);
    }

    /// Advances by `elapsed` seconds of real time, at the speed that a lesson or the lab sets.
    pub(super) fn advance(
        &mut self,
        elapsed: f64,
        stick: DVec2,
        mut lab: Option<&mut Lab>,
        mut after_tick: impl FnMut(&Run, Input),
    ) {
        let speed = lab.as_ref().map_or(1.0, |lab| if lab.lets_run() { lab.speed() } else { 0.0 });
        let due = self.pacer.ticks_due(elapsed, speed * self.coach.speed());
        let ticks = due + lab.as_mut().map_or(0, |lab| lab.advance(elapsed));
        if speed < 1.0 && ticks > 0 {
            self.run.mark_as_practice();
        }
        self.rumble.fade(elapsed);
        self.events.clear();
        for tick in 1..=ticks {
            let mut input = Input::new(stick, self.commands.pop_front());
            // The frame's movement is spread over its ticks, or the pole would feel the frame rate as a buzz.
            if let Some([hand, goal]) = &mut self.hand {
                *hand = hand.lerp(*goal, 1.0 / f64::from(1 + ticks - tick));
                input = input.with_hand(*hand);
            }
            let time = self.run().seconds();
            for event in self.run.tick(input, tick == ticks) {
                self.rumble.feel(event);
                self.events.push((time, *event));
                self.history.note(event, time);
            }
            self.history.record(self.run.run());
            self.coach.observe(self.run.run());
            after_tick(self.run(), input);
            if self.result.is_none() && self.run().is_over() {
                self.result = Some(self.run().summary());
            }
            if let Some(lab) = &mut lab {
                lab.follow(input, tick == ticks);
            }
        }
        self.run.show(self.pacer.phase(), &mut self.shown);
        self.show_cue();
    }

    /// Advances a computer bearer, who goes through the techniques in turn.
    pub(super) fn demonstrate(&mut self, elapsed: f64) {
        let turn = |live: &Self| (live.shown.time / DEMONSTRATION_TURN) as usize;
        let before = turn(self);
        self.advance(elapsed, DVec2::ZERO, None, |_, _| {});
        if turn(self) != before {
            let order = [Technique::Forehead, Technique::Shoulder, Technique::Hip, Technique::Hand];
            self.command(Command::Technique(order[before % order.len()]));
            self.command(Command::Prop(Prop::Fan));
        }
    }

    /// Shows the stick during a countdown, so that the player can bring it to the cue.
    pub(super) fn show_stick(&mut self, stick: DVec2) {
        self.shown.input = stick;
        self.show_cue();
    }

    /// Removes the cue from this frame, except in a lesson.
    pub(super) fn hide_cue(&mut self) {
        if let (Some(bearer), None) = (&mut self.shown.bearer, self.coach.progress()) {
            bearer.cue = None;
        }
    }

    /// In a lesson, the step decides whether the cue is shown.
    fn show_cue(&mut self) {
        if let (Some(bearer), Some(_)) = (&mut self.shown.bearer, self.coach.progress()) {
            bearer.cue = self.coach.cue(self.run.run());
        }
    }
}
