//! A text file as people really save it: with or without a byte-order mark, in UTF-8, UTF-16 or
//! Shift_JIS, with any line ending.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

const MAX_BYTES: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is larger than a scenario or the settings may be ({} MiB)", MAX_BYTES >> 20));
    }
    let text = decode(&bytes).ok_or("it is not text in UTF-8, UTF-16 or Shift_JIS; save it as UTF-8")?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> Option<String> {
    let (candidates, mark) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (vec![encoding], mark),
        // A scenario starts with an ASCII character, which in UTF-16 has one zero byte.
        (None, [0, _, ..]) => (vec![UTF_16BE], 0),
        (None, [_, 0, ..]) => (vec![UTF_16LE], 0),
        (None, _) => (vec![UTF_8, SHIFT_JIS], 0),
    };
    let decoded = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
    };
    candidates.into_iter().find_map(decoded).map(String::from).filter(|text| !text.contains('\0'))
}
