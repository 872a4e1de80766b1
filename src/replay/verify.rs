//! Simulating a replay's inputs again: to check it, or to take over from it.

use serde::Serialize;

use super::inputs::Inputs;
use super::reader::Replay;
use super::scan::Span;
use super::{Error, Topic};
use crate::game::Judge;
use crate::run::{Run, Save, Summary};
use crate::sim::{State, TICK_RATE};

/// The result of `kanto verify`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    pub matches: bool,
    /// The run's time at its end, or where a difference was first seen.
    pub seconds: f64,
    /// `None` in practice.
    pub score: Option<f64>,
    /// The hash of the re-simulated state at `seconds`.
    pub state_hash: String,
}

impl Replay {
    /// Re-simulates the run, comparing the state with the recorded hash twice a second and with each
    /// checkpoint. The run is also judged again, and any recorded score and sheet must match.
    pub fn verify(&self) -> Result<Verdict, Error> {
        let mut run = self.fresh_run()?;
        let mut checkpoints = self.spans(Topic::Checkpoints).iter().peekable();
        // A run that took over from another has only its first checkpoint to start from.
        if let Some(first) = checkpoints.peek().filter(|first| first.tick > 0) {
            self.restore(&mut run, first)?;
        }
        if self.is_assisted() {
            run.mark_as_practice();
        }
        let mut blocks = self.spans(Topic::Inputs).iter();
        let matches = loop {
            let due = checkpoints.next_if(|span| span.tick <= run.state().tick);
            if due.map(|span| self.checkpoint(span)).transpose()?.is_some_and(|save| save != run.save()) {
                break false;
            }
            let Some(span) = blocks.next() else {
                // A file that was cut short may end with the sheet of an earlier moment.
                let last = self.spans(Topic::Sheet).last().filter(|span| span.tick == run.state().tick);
                let sheet = last.map(|span| self.sheet(span)).transpose()?;
                break run.seconds() == self.end()
                    && (sheet.is_none() || sheet == run.judge().map(Judge::sheet))
                    && self.score() == run.score().filter(|_| run.is_decided());
            };
            let block = Inputs::from_bytes(&self.load(span)?)?;
            block.inputs.into_iter().for_each(|input| _ = run.tick(input));
            if run.state().hash() != block.hash_after {
                break false;
            }
        };
        let Summary { seconds, score, state_hash, .. } = run.summary();
        Ok(Verdict { matches, seconds, score, state_hash })
    }

    /// The live run at the tick nearest `time`, bit for bit. It is marked as practice.
    pub fn resume_at(&self, time: f64) -> Result<Run, Error> {
        let time = time.max(self.start()).min(self.end());
        let tick = (time * f64::from(TICK_RATE)).round() as u64;
        let mut run = self.fresh_run()?;
        let checkpoint = self.spans(Topic::Checkpoints).get(self.latest(Topic::Checkpoints, time));
        self.restore(&mut run, checkpoint.ok_or_else(|| Error::damaged("it has no checkpoint"))?)?;
        let from = run.state().tick;
        for span in self.spans(Topic::Inputs).iter().filter(|span| (from..tick).contains(&span.tick)) {
            let inputs = Inputs::from_bytes(&self.load(span)?)?.inputs;
            inputs.into_iter().take((tick - span.tick) as usize).for_each(|input| _ = run.tick(input));
        }
        if run.state().tick == tick { Ok(run) } else { Err(Error::damaged("some of its inputs are missing")) }
    }

    fn fresh_run(&self) -> Result<Run, Error> {
        self.check_physics()?;
        Run::new(&self.scenario()?).map_err(Error::damaged)
    }

    fn checkpoint(&self, span: &Span) -> Result<Save, Error> {
        let bytes = self.load(span)?;
        let save = bytes.split_first_chunk().and_then(|(hash, encoded)| {
            let (state, rest): (State, _) = postcard::take_from_bytes(encoded).ok()?;
            let (judge, rest) = take_if_any(rest)?;
            let (rival, _) = take_if_any(rest)?;
            let is_intact = state.hash() == u64::from_le_bytes(*hash) && state.tick == span.tick;
            is_intact.then_some(Save { state, judge, rival })
        });
        save.ok_or_else(|| Error::damaged("a checkpoint cannot be read"))
    }

    fn restore(&self, run: &mut Run, span: &Span) -> Result<(), Error> {
        run.restore(self.checkpoint(span)?).map_err(Error::damaged)
    }
}

/// Decodes a value unless `bytes` is empty, and returns the rest. `None` if the value cannot be read.
fn take_if_any<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<(Option<T>, &[u8])> {
    if bytes.is_empty() {
        return Some((None, bytes));
    }
    postcard::take_from_bytes(bytes).ok().map(|(value, rest)| (Some(value), rest))
}
