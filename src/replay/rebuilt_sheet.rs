//! The score sheet of a replay from the first release, which did not store one.
//!
//! Nothing is simulated. The judge's tallies are taken from the last checkpoint, and the 5 s or less after
//! it are judged from the table and the poses.

use glam::{DVec2, Vec3Swizzles};
use xxhash_rust::xxh3::xxh3_64;

use super::reader::Replay;
use super::{Error, MarkKind, Topic, seconds};
use crate::game::contest::{Fault, TechniqueScore};
use crate::game::{Judge, Observation, ScoreSheet};
use crate::run::table::Row;
use crate::sim::math::flip_forward;
use crate::sim::technique::Blend;
use crate::sim::{Outcome, Prop};

/// In the first release's replays.
const TICKS_PER_POSE: u64 = 8;
/// More than the tallies of a contest take, which is about 360 bytes.
const MAX_JUDGE_BYTES: usize = 400;

impl Replay {
    /// `None` for a run that had no judge.
    pub(super) fn rebuild_sheet(&self) -> Result<Option<ScoreSheet>, Error> {
        let Some(checkpoint) = self.spans(Topic::Checkpoints).last() else { return Ok(None) };
        let Some(mut judge) = stored_judge(&self.load(checkpoint)?)? else { return Ok(None) };
        // The judge does not observe the tick that ends a run. A diverged tick is not counted, so in that case
        // the last row was observed.
        let is_held =
            |time: f64| self.ending().is_none_or(|(end, outcome)| time < end || outcome == Outcome::Diverged);
        for span in self.spans(Topic::Table) {
            if span.tick > checkpoint.tick && is_held(seconds(span.tick)) {
                judge.record(&self.observation(span.tick, &self.row(span)?)?);
            }
        }
        if self.ending().is_some() {
            judge.observe_loss();
        }
        let mut sheet = judge.sheet();
        if let Some(score) = self.score() {
            settle_rounding(&mut sheet, score);
        }
        Ok(Some(sheet))
    }

    /// What the judge saw at the tick of a row.
    fn observation(&self, tick: u64, row: &Row) -> Result<Observation, Error> {
        let first = tick - tick % TICKS_PER_POSE;
        let before = self.frame_at(seconds(first))?.snapshot;
        let after = self.frame_at(seconds(first + TICKS_PER_POSE))?.snapshot;
        let (Some(from), Some(to)) = (&before.bearer, &after.bearer) else {
            return Err(Error::damaged("it has a judge but no bearer"));
        };
        let phase =
            if tick == first { 0.0 } else { (seconds(tick) - before.time) / (after.time - before.time) };
        let fitted = self.marks().iter().rev().find_map(|mark| match mark.kind {
            MarkKind::Extension(count) if mark.seconds <= seconds(tick) => Some(count),
            _ => None,
        });
        Ok(Observation {
            time: seconds(tick),
            place: flip_forward(from.stance.lerp(to.stance, phase)),
            lean: DVec2::new(row.roll.to_radians(), row.pitch.to_radians()),
            blend: Blend(std::array::from_fn(|index| {
                from.blend.0[index] + (to.blend.0[index] - from.blend.0[index]) * phase
            })),
            extensions: fitted.unwrap_or(before.extensions),
            lit: row.lit.min(before.lanterns.len()),
            lanterns: before.lanterns.len(),
            wind: flip_forward(before.wind.xz()),
            stick: before.input,
            cue: from.cue,
            // These are not stored, and no judge uses them.
            velocity: DVec2::ZERO,
            top_speed: 0.0,
            stamina: from.stamina,
            // The first release had no team and no props.
            bearer: 0,
            team_size: 1,
            is_raising: false,
            is_handing_over: false,
            hand_overs: 0,
            clean_hand_overs: 0,
            prop: Prop::None,
            has_hat: false,
        })
    }
}

/// A checkpoint is a hash, a state and the judge. The state's layout has changed since, so its end is found as
/// the length at which its bytes have that hash.
fn stored_judge(checkpoint: &[u8]) -> Result<Option<Judge>, Error> {
    let unreadable = || Error::damaged("a checkpoint cannot be read");
    let (hash, rest) = checkpoint.split_first_chunk().ok_or_else(unreadable)?;
    let mut lengths = (rest.len().saturating_sub(MAX_JUDGE_BYTES)..=rest.len()).rev();
    let state_length = lengths.find(|&length| xxh3_64(&rest[..length]) == u64::from_le_bytes(*hash));
    let judge = &rest[state_length.ok_or_else(unreadable)?..];
    (!judge.is_empty()).then(|| postcard::from_bytes(judge).map_err(|_| unreadable())).transpose()
}

/// Poses are rounded to 0.1 mm, which can tip a line of the sheet over to its next hundredth or whole point. The
/// recorded score is exact, so the difference goes to the line that depends most on the poses.
fn settle_rounding(sheet: &mut ScoreSheet, score: f64) {
    let excess = sheet.total() - score;
    match sheet {
        ScoreSheet::Contest { cards } => {
            let hundredths = |points: f64| (points * 100.0).round() / 100.0;
            let has_walked =
                |card: &&mut TechniqueScore| card.deductions[Fault::Footwork as usize].amount > 0.0;
            if let Some(card) = cards.iter_mut().rfind(has_walked) {
                let footwork = &mut card.deductions[Fault::Footwork as usize];
                let moved = excess.min(card.points).max(-footwork.points);
                footwork.points = hundredths(footwork.points + moved);
                card.points = hundredths(card.points - moved);
            }
        }
        ScoreSheet::Festival { account } => account.postures -= excess,
        ScoreSheet::Team { .. } | ScoreSheet::Free { .. } => {}
    }
}
