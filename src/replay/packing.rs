//! Packs a block of records, each a list of integers that change smoothly from record to record.
//!
//! Each integer is stored as its residual from a linear prediction based on the previous two records. The
//! residual is nearly always tiny, and zlib compresses it to about four bits.

use super::Error;

/// The most that a block may inflate to. The largest kantō that a scenario allows needs under 1 MiB.
const MAX_BYTES: usize = 4 << 20;
const MAX_RECORDS: usize = 1024;
const COMPRESSION_LEVEL: u8 = 6;

pub type Record = Vec<i32>;

fn predicted(earlier: &[Record], index: usize) -> i32 {
    let back = |steps: usize| earlier.get(earlier.len().checked_sub(steps)?)?.get(index).copied();
    match (back(1), back(2)) {
        (Some(last), Some(before)) => last.wrapping_mul(2).wrapping_sub(before),
        (last, _) => last.unwrap_or(0),
    }
}

pub(crate) fn pack(records: &[Record]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (count, record) in records.iter().enumerate() {
        let residual =
            |(index, value): (usize, &i32)| value.wrapping_sub(predicted(&records[..count], index));
        bytes.extend(encode(&record.iter().enumerate().map(residual).collect::<Record>()));
    }
    miniz_oxide::deflate::compress_to_vec_zlib(&bytes, COMPRESSION_LEVEL)
}

pub(crate) fn unpack(packed: &[u8]) -> Result<Vec<Record>, Error> {
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, MAX_BYTES)
        .map_err(|_| Error::damaged("a block does not inflate"))?;
    let (mut records, mut rest) = (Vec::new(), &bytes[..]);
    while !rest.is_empty() {
        let taken = postcard::take_from_bytes::<Record>(rest).ok().filter(|_| records.len() < MAX_RECORDS);
        let (mut record, after) =
            taken.ok_or_else(|| Error::damaged("a block does not hold whole records"))?;
        for (index, value) in record.iter_mut().enumerate() {
            *value = value.wrapping_add(predicted(&records, index));
        }
        records.push(record);
        rest = after;
    }
    Ok(records)
}

/// In postcard's encoding.
pub fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    // Encoding into memory fails only for a sequence of unknown length, and nothing stored has one.
    postcard::to_allocvec(value).unwrap_or_default()
}
