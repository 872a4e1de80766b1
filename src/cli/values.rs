//! Parsers for flag values that several commands share.

#[cfg(feature = "render")]
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The longest run that may be asked for: a day.
pub(crate) const MAX_SECONDS: f64 = 86_400.0;

pub(crate) fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("it must be a number from 0 to {MAX_SECONDS}"))
}

#[cfg(feature = "render")]
pub(crate) fn parse_size<const LONGEST: u32>(text: &str) -> Result<[u32; 2], String> {
    let side = |digits: &str| digits.parse().ok().filter(|side| (1..=LONGEST).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("it must be a width and a height from 1 to {LONGEST}, such as 1280x720"))
}

/// Parses one of `choices` by its key, and lists the keys in the help.
#[cfg(feature = "render")]
pub(crate) fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    key: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |name: String| choices.iter().copied().find(|&choice| key(choice) == name);
    PossibleValuesParser::new(choices.iter().copied().map(key))
        .try_map(move |name| find(name).ok_or("unknown"))
}
