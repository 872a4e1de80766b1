//! How the crowd takes a performance: it applauds a deep bow, a clean hand-over and a rescue, and flinches at a fall.

use super::Observation;

/// A bow is deep once the middle of the pole is this share of its length from the chord.
const DEEP_BOW: f64 = 0.055;
/// It earns applause again only after it has eased to this share of that, or has deepened by `DEEPER`.
const EASED: f64 = 0.6;
const DEEPER: f64 = 1.4;
/// A rescue brings the lean back from beyond the first of these to within the second, degrees.
const RESCUE: [f64; 2] = [5.5, 2.0];
/// How long applause lasts, s. It swells for the first time and dies away for the second.
const APPLAUSE: f64 = 4.5;
const APPLAUSE_RAMPS: [f64; 2] = [0.4, 2.5];
/// The same for the flinch after a fall.
const FLINCH: f64 = 4.0;
const FLINCH_RAMPS: [f64; 2] = [0.35, 2.0];

/// It only watches, so it is no part of a run's state or hash.
#[derive(Clone, Copy, Debug, Default)]
pub struct Crowd {
    /// When the applause began, and when it ends, s.
    applause: Option<[f64; 2]>,
    clean_hand_overs: Option<usize>,
    /// The bow that it last applauded, as a share of the pole's length.
    applauded_bow: f64,
    is_anxious: bool,
}

impl Crowd {
    /// `bow` is the sagitta of the pole over its length.
    pub fn observe(&mut self, observation: &Observation, bow: f64) {
        if observation.is_raising {
            return;
        }
        let passes = observation.clean_hand_overs;
        let has_passed = self.clean_hand_overs.replace(passes).is_some_and(|before| before < passes);
        let has_bowed = bow > DEEP_BOW.max(DEEPER * self.applauded_bow);
        if has_bowed || bow < EASED * DEEP_BOW {
            self.applauded_bow = if has_bowed { bow } else { 0.0 };
        }
        let lean = observation.lean.length().to_degrees();
        let is_rescued = self.is_anxious && lean < RESCUE[1];
        self.is_anxious = lean > RESCUE[0] || self.is_anxious && !is_rescued;
        if has_passed || has_bowed || is_rescued {
            let now = observation.time;
            // Applause that has not yet begun to die away simply goes on.
            let loudness = self.applause(now);
            self.applause = Some([now - loudness * APPLAUSE_RAMPS[0], now + APPLAUSE]);
        }
    }

    /// From 0 to 1.
    pub(crate) fn applause(&self, time: f64) -> f64 {
        self.applause.map_or(0.0, |span| envelope(time, span, APPLAUSE_RAMPS))
    }

    /// From 0 to 1, for a pole that was lost this many seconds ago.
    pub(crate) fn flinch(since_loss: f64) -> f64 {
        envelope(since_loss, [0.0, FLINCH], FLINCH_RAMPS)
    }
}

fn envelope(time: f64, [start, end]: [f64; 2], [attack, release]: [f64; 2]) -> f64 {
    ((time - start) / attack).min((end - time) / release).clamp(0.0, 1.0)
}
