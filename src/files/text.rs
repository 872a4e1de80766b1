//! Reads a text file that a person has saved: UTF-8, or UTF-16 with a byte-order mark, with any line ending.

use std::io::Read;
use std::path::Path;

const MAX_BYTES: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<String, String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    read_limited(super::disk::open(path))
}

pub(crate) fn read_limited(opened: std::io::Result<impl Read>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    opened
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is larger than the {} MiB allowed for a file of this kind", MAX_BYTES >> 20));
    }
    Ok(bytes)
}

/// Bytes that are not UTF-8 become U+FFFD, which the TOML reader allows only in a comment.
pub(crate) fn decode(bytes: &[u8]) -> String {
    unify_line_ends(&encoding_rs::UTF_8.decode(bytes).0)
}

pub(crate) fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
