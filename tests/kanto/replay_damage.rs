//! Replays that are cut, damaged, foreign or from another release.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::LazyLock;

use kanto::replay::{Error, Replay};
use mcap::records::Record;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::properties::seeded;
use crate::replays::{EVENTFUL, recording};
use crate::runs::kanto;

static GOOD: LazyLock<Vec<u8>> = LazyLock::new(|| recording(&format!("{EVENTFUL} model=modal"), 5.5, |_| ()));

/// Writes the file again through the `mcap` crate, so that every checksum is right after the changes.
pub fn rewritten(
    change_setup: impl FnOnce(&mut BTreeMap<String, String>),
    mut change_message: impl FnMut(&mut mcap::Message),
) -> Vec<u8> {
    let mut records = mcap::read::LinearReader::new(&GOOD).unwrap().map(Result::unwrap);
    let mut setup = records
        .find_map(|record| if let Record::Metadata(setup) = record { Some(setup) } else { None })
        .unwrap();
    change_setup(&mut setup.metadata);
    let covered = ["format_version", "physics_version", "scenario", "dimensions"]
        .map(|key| setup.metadata[key].as_str());
    let checksum = crc32fast::hash(covered.concat().as_bytes());
    setup.metadata.insert("crc32".to_owned(), checksum.to_string());
    let mut file = mcap::Writer::new(Cursor::new(Vec::new())).unwrap();
    file.write_metadata(&setup).unwrap();
    for mut message in mcap::MessageStream::new(&GOOD).unwrap().map(Result::unwrap) {
        change_message(&mut message);
        file.write(&message).unwrap();
    }
    file.finish().unwrap();
    file.into_inner().into_inner()
}

pub fn with_setup(key: &str, value: &str) -> Vec<u8> {
    rewritten(|setup| _ = setup.insert(key.to_owned(), value.to_owned()), |_| ())
}

/// The exit status and the message of `kanto verify`.
fn verify(bytes: &[u8]) -> (Option<i32>, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    let output = kanto(["verify", file.path().to_str().unwrap()]);
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_copy_by_another_mcap_writer_opens_with_no_checksums_and_is_explained_if_compressed() {
    let mut records = mcap::read::LinearReader::new(&GOOD).unwrap().map(Result::unwrap);
    let setup =
        records.find_map(|record| if let Record::Metadata(setup) = record { Some(setup) } else { None });
    let options = mcap::WriteOptions::new().calculate_chunk_crcs(false).calculate_data_section_crc(false);
    let mut file = options.create(Cursor::new(Vec::new())).unwrap();
    file.write_metadata(&setup.unwrap()).unwrap();
    mcap::MessageStream::new(&GOOD).unwrap().for_each(|message| file.write(&message.unwrap()).unwrap());
    file.finish().unwrap();
    let unchecked = file.into_inner().into_inner();
    assert_eq!(verify(&unchecked), (Some(0), String::new()));

    // After the magic come the header and the setup, and then a chunk, whose compression is named at 37.
    let length_at = |at: usize| u64::from_le_bytes(*unchecked[at + 1..].first_chunk().unwrap()) as usize;
    let chunk = (0..2).fold(mcap::MAGIC.len(), |at, _| at + 9 + length_at(at));
    let compressed = [&unchecked[..chunk + 37], b"\x04\0\0\0zstd", &unchecked[chunk + 45..]].concat();
    assert!(verify(&compressed).1.contains("another program has compressed it"));
}

#[test]
fn each_kind_of_bad_file_gets_its_own_message() {
    let mut foreign = mcap::Writer::new(Cursor::new(Vec::new())).unwrap();
    foreign.add_channel(0, "/imu", "cdr", &BTreeMap::new()).unwrap();
    foreign.finish().unwrap();
    let mut flipped = GOOD.clone();
    flipped[GOOD.len() / 2] ^= 1;
    let power_cut = [&GOOD[..GOOD.len() / 2], &[0; 40_000]].concat();
    let files = [
        (Vec::new(), 2, "it is empty"),
        (b"time,pitch\n0,0\n".to_vec(), 2, "not an MCAP file"),
        (foreign.into_inner().into_inner(), 2, "not a kanto replay"),
        (GOOD[..100].to_vec(), 2, "cut short before its first frame"),
        (flipped, 2, "it is damaged: a check fails at byte"),
        (with_setup("format_version", "3"), 2, "a newer kanto will open it"),
        (with_setup("physics_version", "0"), 1, "recorded with physics version 0"),
        (with_setup("scenario", "rig.extensions = 99"), 2, "from 0 to 7"),
        (GOOD[..GOOD.len() / 2].to_vec(), 0, "cut short"),
        (power_cut, 0, "cut short"),
    ];
    for (bytes, status, expected) in files {
        let found = verify(&bytes);
        assert!(found.0 == Some(status) && found.1.contains(expected), "{expected}: {found:?}");
    }
    assert_eq!(verify(&rewritten(|_| (), |_| ())), (Some(0), String::new()));
}

#[test]
fn another_physics_version_can_be_watched_but_not_taken_over() {
    let (other, own) = (
        Replay::from_bytes(with_setup("physics_version", "0")).unwrap(),
        Replay::from_bytes(&*GOOD).unwrap(),
    );
    assert_eq!(other.frame_at(3.21).unwrap(), own.frame_at(3.21).unwrap());
    assert!(matches!(other.resume_at(1.0), Err(Error::OtherPhysics(0))));
}

#[test]
fn a_damaged_files_good_part_can_be_saved_as_its_message_says() {
    let mut bytes = GOOD.clone();
    bytes[GOOD.len() / 2] ^= 1;
    let message = Replay::from_bytes(bytes.clone()).err().unwrap().to_string();
    bytes.truncate(message.split("byte ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap());
    assert!(Replay::from_bytes(bytes).unwrap().end() > 1.0);
}

/// The number of chunks in the first `length` bytes of the good file. The first holds the start, and each other one half
/// a second.
fn whole_chunks(length: usize) -> usize {
    let summary = mcap::Summary::read(&GOOD).unwrap().unwrap();
    let ends = summary.chunk_indexes.iter().map(|chunk| chunk.chunk_start_offset + chunk.chunk_length);
    ends.filter(|&end| end <= length as u64).count()
}

/// Exercises everything that a viewer would, in bounded memory. Errors are acceptable here, but panics are not.
fn exercise(bytes: Vec<u8>) {
    let counted = allocation_counter::measure(|| {
        let Ok(replay) = Replay::from_bytes(bytes) else { return };
        for step in 0..12 {
            _ = replay.frame_at(f64::from(step) * 0.49);
        }
        _ = (replay.events_between(0.0, 9.0), replay.rows().count(), replay.info());
        if let Ok(mut run) = replay.resume_at(5.1) {
            crate::runs::idle(&mut run, 0.1);
            run.snapshot();
        }
    });
    assert!(counted.bytes_max < 32 << 20, "{} bytes", counted.bytes_max);
}

/// Changes bytes inside one message, under its compression and its hash, where checksums cannot help.
fn mutated(topic: &str, which: Index, changes: &[(Index, u8)]) -> Vec<u8> {
    let change = |bytes: &mut [u8]| changes.iter().for_each(|(at, to)| bytes[at.index(bytes.len())] = *to);
    if let "scenario" | "dimensions" = topic {
        let digits = |setup: &mut BTreeMap<String, String>| {
            let mut text = setup[topic].clone().into_bytes();
            let places: Vec<usize> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
            changes
                .iter()
                .for_each(|(at, to)| text[*at.get(&places)] = b"0123456789e-"[usize::from(*to) % 12]);
            setup.insert(topic.to_owned(), String::from_utf8(text).unwrap());
        };
        return rewritten(digits, |_| ());
    }
    let mut left = which.index(if topic == "checkpoints" { 2 } else { 6 }) + 1;
    rewritten(
        |_| (),
        |message| {
            if !message.channel.topic.ends_with(topic) || {
                left = left.wrapping_sub(1);
                left != 0
            } {
                return;
            }
            let data = message.data.to_mut();
            match topic {
                "poses" | "inputs" => {
                    let packed = data.split_off(if topic == "inputs" { 8 } else { 0 });
                    let mut plain = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
                    change(&mut plain);
                    data.extend(miniz_oxide::deflate::compress_to_vec_zlib(&plain, 1));
                }
                "checkpoints" => {
                    change(&mut data[8..]);
                    let hash = xxhash_rust::xxh3::xxh3_64(&data[8..]);
                    data[..8].copy_from_slice(&hash.to_le_bytes());
                }
                _ => change(data),
            }
        },
    )
}

fn mutations() -> impl Strategy<Value = Vec<u8>> {
    let topic = prop::sample::select(
        &["scenario", "dimensions", "poses", "inputs", "events", "table", "checkpoints", "checkpoints"][..],
    );
    (topic, any::<Index>(), prop::collection::vec(any::<(Index, u8)>(), 1..6))
        .prop_map(|(topic, which, changes)| mutated(topic, which, &changes))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_file_cut_at_any_length_gives_its_good_part_and_says_so(length in prop_oneof![1..12_000usize, 1..GOOD.len()]) {
        let whole = Replay::from_bytes(&*GOOD).unwrap();
        match Replay::from_bytes(&GOOD[..length]) {
            Ok(cut) => {
                prop_assert!(cut.warning().is_some());
                prop_assert_eq!(cut.frame_at(cut.end()).unwrap(), whole.frame_at(cut.end()).unwrap());
                prop_assert_eq!(cut.end(), (0.5 * (whole_chunks(length) - 1) as f64).min(whole.end()));
            }
            Err(error) => prop_assert!(matches!(error, Error::CutTooShort) && whole_chunks(length) == 0, "{error}"),
        }
    }

    #[test]
    fn a_changed_byte_is_refused_or_changes_nothing(at in prop_oneof![0..12_000usize, 0..GOOD.len()], by in 1..=255u8) {
        let (mut bytes, whole) = (GOOD.clone(), Replay::from_bytes(&*GOOD).unwrap());
        bytes[at] ^= by;
        if let Ok(replay) = Replay::from_bytes(bytes) {
            // Only the summary, which this reader has no use for, is outside the checksums.
            prop_assert!(at as u64 + 13 >= mcap::read::footer(&GOOD).unwrap().summary_start);
            prop_assert_eq!(replay.frame_at(5.5).unwrap(), whole.frame_at(5.5).unwrap());
        }
    }

    #[test]
    fn nonsense_under_good_checksums_never_panics_or_allocates_much(bytes in mutations()) {
        exercise(bytes);
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    #[ignore = "slow tier: fuzzes the reader"]
    fn much_more_nonsense_never_panics(bytes in mutations()) {
        exercise(bytes);
    }
}
