//! Turns batches into MCAP chunks. Each is flushed whole, so a killed program leaves a good file.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, Write};

use mcap::McapError;
use mcap::records::MessageHeader;
use mcap::write::NoSeek;

use super::events::{Stored, What};
use super::frame::Frame;
use super::inputs::Inputs;
use super::packing::{encode, pack};
use super::setup::Setup;
use super::{Topic, log_time};
use crate::run::table::Row;
use crate::run::{PackedSave, Save};
use crate::sim::Input;

/// Its topic, its tick and its bytes.
type Message = (Topic, u64, Vec<u8>);

/// A stretch of a run.
#[derive(Default)]
pub struct Batch {
    pub first_tick: u64,
    /// From the first tick to the last, both included, so that a block can be drawn by itself.
    pub frames: Vec<Frame>,
    pub inputs: Vec<Input>,
    pub events: Vec<Stored>,
    pub rows: Vec<(u64, Row)>,
    /// At the last tick.
    pub save: PackedSave,
    pub is_checkpoint: bool,
}

/// Each batch is given to `spent` once it has been read, so that its memory can be used again.
pub fn write(
    destination: impl Write,
    setup: &Setup,
    batches: impl Iterator<Item = Batch>,
    spent: impl Fn(Batch),
) -> io::Result<()> {
    let error = RefCell::new(None);
    let destination = FirstError { inner: io::BufWriter::new(destination), error: &error };
    let unwritten_sheet = Cell::new(None);
    let chunks = batches.take_while(|_| error.borrow().is_none()).map(|batch| {
        let messages = messages(&batch, &unwritten_sheet);
        spent(batch);
        messages
    });
    let chunks = chunks.chain(std::iter::from_fn(|| unwritten_sheet.take().map(|sheet| Ok(vec![sheet]))));
    let written = write_chunks(destination, setup, chunks);
    error.take().map_or(written.map_err(io::Error::other), Err)
}

fn write_chunks(
    destination: impl Write,
    setup: &Setup,
    chunks: impl Iterator<Item = io::Result<Vec<Message>>>,
) -> Result<(), McapError> {
    let mut file = mcap::WriteOptions::new()
        .library(concat!("kanto ", env!("CARGO_PKG_VERSION")))
        .chunk_size(None)
        .disable_seeking(true)
        .create(NoSeek::new(destination))?;
    file.write_metadata(&setup.to_metadata()?)?;
    let table_schema =
        file.add_schema("kanto.Row", "jsonschema", Row::json_schema().to_string().as_bytes())?;
    let mut channels = [0; Topic::ALL.len()];
    for (channel, topic) in channels.iter_mut().zip(Topic::ALL) {
        let (schema, encoding) = match topic {
            Topic::Table => (table_schema, "json"),
            Topic::Sheet => (0, "json"),
            _ => (0, "x-kanto"),
        };
        *channel = file.add_channel(schema, topic.name(), encoding, &BTreeMap::new())?;
    }
    for messages in chunks {
        for (topic, tick, data) in messages? {
            let (channel_id, time) = (channels[topic as usize], log_time(tick));
            let header = MessageHeader { channel_id, sequence: 0, log_time: time, publish_time: time };
            file.write_to_known_channel(&header, &data)?;
        }
        file.flush()?;
    }
    file.finish()?;
    Ok(file.into_inner().flush()?)
}

/// In the order of their times. A score sheet is too large to write with every batch, so between checkpoints it is
/// left in `unwritten_sheet`, in case this batch is the last.
fn messages(batch: &Batch, unwritten_sheet: &Cell<Option<Message>>) -> io::Result<Vec<Message>> {
    let Save { state, judge } = batch.save.unpack().ok_or_else(|| io::Error::other("a state was lost"))?;
    let hash = state.hash();
    let records: Vec<_> = batch.frames.iter().map(Frame::to_record).collect();
    let mut messages = vec![(Topic::Poses, batch.first_tick, pack(&records))];
    if !batch.inputs.is_empty() {
        let inputs = Inputs { inputs: batch.inputs.clone(), hash_after: hash };
        messages.push((Topic::Inputs, batch.first_tick, inputs.to_bytes()));
    }
    if !batch.events.is_empty() {
        messages.push((Topic::Events, batch.first_tick, encode(&batch.events)));
    }
    for (tick, row) in &batch.rows {
        messages.push((Topic::Table, *tick, row.to_json()?));
    }
    if batch.is_checkpoint {
        let judge = judge.as_ref().map(encode).unwrap_or_default();
        let data = [&hash.to_le_bytes()[..], &encode(&state), &judge].concat();
        messages.push((Topic::Checkpoints, state.tick, data));
    }
    if let Some(judge) = judge {
        let mut sheet = Some((Topic::Sheet, state.tick, serde_json::to_vec(&judge.sheet())?));
        let decides = |event: &Stored| matches!(event.what, What::Ended { .. } | What::Scored { .. });
        if batch.is_checkpoint || batch.events.iter().any(decides) {
            messages.extend(sheet.take());
        }
        unwritten_sheet.set(sheet);
    }
    Ok(messages)
}

/// Keeps a destination's first error, and swallows all that follows. The MCAP writer would wrap it in
/// errors of its own, and the user should be told plainly that the disk is full.
struct FirstError<'a, W> {
    inner: W,
    error: &'a RefCell<Option<io::Error>>,
}

impl<W: Write> FirstError<'_, W> {
    fn attempt(&mut self, action: impl FnOnce(&mut W) -> io::Result<()>) {
        let mut error = self.error.borrow_mut();
        if error.is_none() {
            *error = action(&mut self.inner).err();
        }
    }
}

impl<W: Write> Write for FirstError<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|inner| inner.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush);
        Ok(())
    }
}
