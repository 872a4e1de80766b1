//! Indexes a file in one pass, checking every checksum and recording each message's position.
//!
//! MCAP's summary section is not needed, so a truncated file is read in the same way as a complete one. Every
//! length in the file is checked against the file's size.

use std::collections::HashMap;
use std::io::{BufReader, Read, Seek, SeekFrom};

use mcap::MAGIC;
use mcap::records::op;

use super::events::{EventKind, Mark, StoredEvent};
use super::header::{self, Header};
use super::{Error, Topic, seconds, tick_of};

/// An opcode and a length.
const RECORD_HEAD: u64 = 9;
/// Far more than half a second of the largest kantō takes.
const MAX_RECORD: u64 = 32 << 20;

/// Where a message's data lies, with its own checksum in case the file changes after the scan.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub tick: u64,
    pub offset: u64,
    pub length: u32,
    pub crc: u32,
}

#[derive(Debug, Default)]
pub struct Index {
    pub header: Option<Header>,
    /// For each topic, sorted by time.
    spans: [Vec<Span>; Topic::ALL.len()],
    pub marks: Vec<Mark>,
    /// Whether the run was marked as practice.
    pub assisted: bool,
    /// The score recorded when the run was decided.
    pub score: Option<f64>,
    /// Whether the file ends before its footer.
    pub cut: bool,
    topics: HashMap<u16, Topic>,
}

impl Index {
    pub(crate) fn spans(&self, topic: Topic) -> &[Span] {
        &self.spans[topic as usize]
    }

    pub(crate) fn scan(source: &mut (impl Read + Seek)) -> Result<Self, Error> {
        let (size, whole) = measure(source)?;
        let mut source = BufReader::with_capacity(1 << 16, source);
        let (mut index, mut checksum) = (Self { cut: !whole, ..Self::default() }, crc32fast::Hasher::new());
        checksum.update(MAGIC);
        let (mut offset, mut body) = (MAGIC.len() as u64, Vec::new());
        loop {
            let Some(head) = read_record(&mut source, size - offset, &mut body)? else {
                return if whole { Err(index.damaged_at(offset)) } else { Ok(index) };
            };
            if head[0] == op::DATA_END {
                let stated = body.first_chunk().map(|crc| u32::from_le_bytes(*crc));
                let intact = stated == Some(0) || stated == Some(checksum.finalize());
                return if intact { Ok(index) } else { Err(index.damaged_at(offset)) };
            }
            checksum.update(&head);
            checksum.update(&body);
            let next = offset + RECORD_HEAD + body.len() as u64;
            match index.take(head[0], &body, offset + RECORD_HEAD) {
                Err(Error::Damaged(_)) if index.header.is_some() => {
                    // A power cut can leave the last record at its full length but half zeros.
                    let torn = !whole && read_record(&mut source, size - next, &mut body)?.is_none();
                    return if torn { Ok(index) } else { Err(index.damaged_at(offset)) };
                }
                taken => taken?,
            }
            offset = next;
        }
    }

    fn damaged_at(&self, offset: u64) -> Error {
        let good = self.spans(Topic::Poses).last().map_or(0.0, |span| seconds(span.tick));
        Error::Damaged(format!(
            "a check fails at byte {offset}, {good:.1} s into the run; a copy cut to that many bytes plays up to there"
        ))
    }

    /// `offset` is that of `body`.
    fn take(&mut self, opcode: u8, body: &[u8], offset: u64) -> Result<(), Error> {
        let mut fields = Fields(body);
        let taken = match opcode {
            op::METADATA if self.header.is_none() => return self.take_metadata(&mut fields),
            op::CHUNK if self.header.is_none() => {
                return Err(Error::Foreign("it is another program's MCAP file"));
            }
            op::CHUNK if Fields(body).chunk_head().is_some_and(|head| matches!(head.2, "zstd" | "lz4")) => {
                return Err(Error::Foreign("another program has compressed it; write it again uncompressed"));
            }
            op::CHUNK => self.take_chunk(&mut fields, offset + body.len() as u64),
            op::CHANNEL => self.take_channel(&mut fields),
            op::MESSAGE => self.take_message(&mut fields, offset + body.len() as u64),
            _ => Some(()),
        };
        taken.ok_or_else(|| Error::damaged("a record cannot be read"))
    }

    fn take_metadata(&mut self, fields: &mut Fields) -> Result<(), Error> {
        if fields.text() == Some(header::NAME) {
            let mut map = Fields(fields.bytes::<4>().unwrap_or_default());
            let entries = std::iter::from_fn(|| Some((map.text()?.to_owned(), map.text()?.to_owned())));
            self.header = Some(Header::from_metadata(&entries.collect())?);
        }
        Ok(())
    }

    /// `end` is the offset of the record's end.
    fn take_chunk(&mut self, fields: &mut Fields, end: u64) -> Option<()> {
        let (size, crc, _compression) = fields.chunk_head()?;
        let mut records = Fields(fields.bytes::<8>()?);
        // A checksum of zero means that the writer made none. A head that is all zeros is damage.
        let checks = crc == 0 && size > 0 || crc == u64::from(crc32fast::hash(records.0));
        if !checks || size != records.0.len() as u64 {
            return None;
        }
        while let Some([opcode]) = records.array() {
            let mut body = Fields(records.bytes::<8>()?);
            match opcode {
                op::CHANNEL => self.take_channel(&mut body)?,
                op::MESSAGE => {
                    self.take_message(&mut body, end - (fields.0.len() + records.0.len()) as u64)?
                }
                _ => {}
            }
        }
        Some(())
    }

    fn take_channel(&mut self, fields: &mut Fields) -> Option<()> {
        let (id, _schema, name) = (fields.integer::<2>()?, fields.array::<2>()?, fields.text()?);
        // A later release may add channels, which this one can do without.
        self.topics.extend(
            Topic::ALL.into_iter().find(|topic| topic.name() == name).map(|topic| (id as u16, topic)),
        );
        Some(())
    }

    fn take_message(&mut self, fields: &mut Fields, end: u64) -> Option<()> {
        let (id, _sequence, log_time) =
            (fields.integer::<2>()?, fields.array::<4>()?, fields.integer::<8>()?);
        let (_publish_time, data) = (fields.array::<8>()?, fields.0);
        let Some(&topic) = self.topics.get(&(id as u16)) else { return Some(()) };
        let (spans, tick) = (&mut self.spans[topic as usize], tick_of(log_time));
        if spans.last().is_some_and(|last| last.tick > tick) {
            return None;
        }
        spans.push(Span {
            tick,
            offset: end - data.len() as u64,
            length: data.len() as u32,
            crc: crc32fast::hash(data),
        });
        if topic == Topic::Events {
            for stored in StoredEvent::list(data).ok()? {
                match stored.kind {
                    EventKind::Practice => self.assisted = true,
                    EventKind::Scored { points } => {
                        self.score = Some(points).filter(|points| points.is_finite())
                    }
                    _ => self.marks.extend(stored.mark()),
                }
            }
        }
        Some(())
    }
}

/// The file's size, and whether it ends as a finished file does. Leaves the source after the magic.
fn measure(source: &mut (impl Read + Seek)) -> Result<(u64, bool), Error> {
    let size = source.seek(SeekFrom::End(0))?;
    let mut magic_at = |offset: u64| -> Result<Vec<u8>, Error> {
        let mut found = Vec::new();
        source.seek(SeekFrom::Start(offset))?;
        source.take(MAGIC.len() as u64).read_to_end(&mut found)?;
        Ok(found)
    };
    let whole = size > 2 * MAGIC.len() as u64 && magic_at(size - MAGIC.len() as u64)? == MAGIC;
    match magic_at(0)? {
        start if start.is_empty() => Err(Error::Empty),
        start if start == MAGIC => Ok((size, whole)),
        start if MAGIC.starts_with(&start) => Err(Error::CutTooShort),
        _ => Err(Error::Foreign("it is not an MCAP file")),
    }
}

/// The next record's head, with its body put in `body`. `None` where no whole record follows, as at
/// the zeros that a power cut can leave.
fn read_record(source: &mut impl Read, left: u64, body: &mut Vec<u8>) -> Result<Option<[u8; 9]>, Error> {
    let Some(room) = left.checked_sub(RECORD_HEAD) else { return Ok(None) };
    let mut head = [0; RECORD_HEAD as usize];
    source.read_exact(&mut head)?;
    let [opcode, length @ ..] = head;
    let length = u64::from_le_bytes(length);
    if opcode == 0 || length > room.min(MAX_RECORD) {
        return Ok(None);
    }
    body.resize(length as usize, 0);
    source.read_exact(body)?;
    Ok(Some(head))
}

/// The unread part of a record. The `mcap` crate's readers are not used, because they do not report file
/// offsets.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    /// Little-endian, of N bytes.
    fn integer<const N: usize>(&mut self) -> Option<u64> {
        Some(self.array::<N>()?.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
    }

    /// A byte string with an N-byte length prefix.
    fn bytes<const N: usize>(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.integer::<N>()?).ok()?;
        self.0.split_off(..length)
    }

    /// A chunk's size when uncompressed, its checksum and the name of its compression.
    fn chunk_head(&mut self) -> Option<(u64, u64, &'a str)> {
        let _times = self.array::<16>()?;
        Some((self.integer::<8>()?, self.integer::<4>()?, self.text()?))
    }

    fn text(&mut self) -> Option<&'a str> {
        std::str::from_utf8(self.bytes::<4>()?).ok()
    }
}
