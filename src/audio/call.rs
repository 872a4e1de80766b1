//! The timing of the crowd's call, "dokkoishō, dokkoisho", shared by the voices and the subtitle.

use super::music::{BEAT, SECTION};
use crate::sim::venue::CALL;

/// The beat of each section on which the call starts.
const FIRST_BEAT: f64 = CALL[0];
/// Each syllable's beat, counted from the start of the call.
const SYLLABLES: [(f64, Syllable); 6] = [
    (0.0, Syllable::Dok),
    (1.0, Syllable::Koi),
    (2.0, Syllable::LongSho),
    (4.0, Syllable::Dok),
    (5.0, Syllable::Koi),
    (6.0, Syllable::Sho),
];
/// The beat on which the second word starts, and the beat by which the subtitle has faded out.
const ANSWER_BEAT: f64 = 4.0;
const LAST_BEAT: f64 = CALL[1] - CALL[0];
/// The subtitle's fade times, in beats.
const FADE_IN: f64 = 0.25;
const FADE_OUT: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syllable {
    Dok,
    Koi,
    LongSho,
    Sho,
}

/// How opaque the call's two words are at this time of a run, each from 0 to 1. `None` between calls.
pub fn words_at(seconds: f64) -> Option<[f32; 2]> {
    let beat = (seconds / BEAT).rem_euclid(SECTION) - FIRST_BEAT;
    let opacity = |from: f64| ((beat - from) / FADE_IN).min((LAST_BEAT - beat) / FADE_OUT).clamp(0.0, 1.0);
    (0.0..LAST_BEAT).contains(&beat).then(|| [0.0, ANSWER_BEAT].map(|from| opacity(from) as f32))
}

/// Each syllable, with the time within a section at which its vowel begins, s.
pub(super) fn syllables() -> impl Iterator<Item = (f64, Syllable)> {
    SYLLABLES.into_iter().map(|(beat, syllable)| ((FIRST_BEAT + beat) * BEAT, syllable))
}
