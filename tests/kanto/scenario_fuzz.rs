//! The scenario reader, given the manual's example after it has been mangled at random.

use kanto::scenario::Source;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::properties::seeded;

/// Fragments to insert: typing errors, and edge cases of TOML and of the numbers.
const SPLINTERS: &[&str] = &[
    "0",
    "-0.0",
    "-1",
    "1e-320",
    "1e308",
    "1e999",
    "nan",
    "-inf",
    "0x7fffffffffffffff",
    "0b2",
    "1_000",
    "9.",
    ".5",
    "340282366920938463463374607431768211456",
    "1979-05-27T07:32:00Z",
    "true",
    "[]",
    "{}",
    "[[",
    "]]",
    "[{}]",
    "[[rig.sections]]\n",
    "[[rig.crossbars]]\n",
    "[rig.lantern]\n",
    "a.b.c.d.e.f.g.h.i.j",
    "=",
    ".",
    ",",
    "#",
    "\"",
    "'''",
    "\\u0000",
    "\\",
    "\n",
    "\r",
    "\t",
    "\0",
    "\u{1b}[2J",
    "\u{feff}",
    "\u{3000}",
    "９，８",
    "腰",
    "İ",
    "🏮",
];

fn example() -> &'static str {
    include_str!("../../docs/scenario.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap()
}

/// Each edit cuts some bytes out at a place, and puts others in. Half replace a whole value.
fn mangled() -> impl Strategy<Value = Vec<u8>> {
    let insert = prop_oneof![4 => select(SPLINTERS).prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 0..4)];
    prop::collection::vec((any::<Index>(), any::<bool>(), 0..12usize, insert), 1..4).prop_map(|edits| {
        let mut bytes = Vec::from(example());
        for (place, whole_value, cut, insert) in edits {
            let mut span = place.index(bytes.len())..0;
            span.end = bytes.len().min(span.start + cut);
            if let Some(sign) =
                bytes[span.start..].windows(2).position(|pair| pair == b"= ").filter(|_| whole_value)
            {
                span.start += sign + 2;
                span.end = span.start
                    + bytes[span.start..].iter().take_while(|byte| !b" ,\n".contains(byte)).count();
            }
            bytes.splice(span, insert);
        }
        bytes
    })
}

fn assignment() -> impl Strategy<Value = String> {
    let keys =
        ["seed", "gravity", "air", "air.wind_speed", "rig", "rig.sections", "rig.preset", "street.poles", ""];
    let value = prop::collection::vec(select(SPLINTERS), 0..3);
    (select(keys.to_vec()), value).prop_map(|(key, value)| format!("{key}={}", value.concat()))
}

/// The reader must either locate the error, or give a finite scenario that survives a round trip.
fn is_read_or_refused(bytes: &[u8], assignment: Option<String>) {
    let file = tempfile::Builder::new().suffix("pole.toml").tempfile().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let source =
        Source::open(file.path()).map(|source| assignment.iter().fold(source, |source, it| source.with(it)));
    match source.and_then(|source| source.resolve()) {
        Err(error) => {
            let message = error.to_string();
            assert!(message.contains("pole.toml:") || message.starts_with("--set "), "{message}");
        }
        Ok(scenario) => {
            let text = toml::to_string(&scenario).unwrap();
            assert!(!text.contains("nan") && !text.contains("inf"), "{text}");
            assert_eq!(Source::from_text("again", &text).resolve().unwrap(), scenario);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_mangled_file_is_read_or_refused(bytes in mangled(), assignment in prop::option::weighted(0.2, assignment())) {
        is_read_or_refused(&bytes, assignment);
    }
}

proptest! {
    #![proptest_config(seeded(300_000))]

    #[test]
    #[ignore = "slow tier: 300,000 mangled scenarios"]
    fn many_more_mangled_files_are_read_or_refused(bytes in mangled(), assignment in prop::option::of(assignment())) {
        is_read_or_refused(&bytes, assignment);
    }
}
