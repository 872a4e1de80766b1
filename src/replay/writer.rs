//! Writes batches as MCAP chunks. Each chunk is flushed whole, so a killed program leaves a readable file.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};

use mcap::McapError;
use mcap::records::MessageHeader;
use mcap::write::NoSeek;

use super::events::{EventKind, StoredEvent};
use super::frame::{Frame, Gaze};
use super::header::Header;
use super::inputs::Inputs;
use super::packing::{encode, pack};
use super::sampler::{Batch, Sampler};
use super::{Topic, log_time};
use crate::files::new_file::{GrowingFile, NewFile};
use crate::run::table::Row;
use crate::run::{Run, Save};
use crate::sim::Input;

/// A topic, a tick and the data.
type Message = (Topic, u64, Vec<u8>);

/// A replay that is being written. Dropping it closes the file properly, but replaces no older file.
pub struct Writer {
    file: mcap::Writer<NoSeek<FirstError>>,
    errors: Receiver<io::Error>,
    channels: [u16; Topic::ALL.len()],
    unwritten_sheet: Option<Message>,
    /// The draft that is being written, if it is to replace an older file.
    replacement: Option<NewFile>,
}

impl Writer {
    /// Writes the header for `run`. [`Self::finish`] moves `replacement` over the older file.
    pub fn new(
        destination: impl Write + Send + 'static,
        replacement: Option<NewFile>,
        run: &Run,
    ) -> io::Result<Self> {
        let (report, errors) = channel();
        let destination = FirstError { inner: BufWriter::new(Box::new(destination)), report: Some(report) };
        let open = |header: Header| -> Result<_, McapError> {
            let mut file = mcap::WriteOptions::new()
                .library(concat!("kanto ", env!("CARGO_PKG_VERSION")))
                .chunk_size(None)
                .disable_seeking(true)
                .create(NoSeek::new(destination))?;
            file.write_metadata(&header.to_metadata()?)?;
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
            Ok((file, channels))
        };
        let (file, channels) = open(Header::of(run)?).map_err(io::Error::other)?;
        Ok(Self { file, errors, channels, unwritten_sheet: None, replacement })
    }

    /// After an error nothing more reaches the file, so drop the writer.
    pub fn write(&mut self, batch: &Batch) -> io::Result<()> {
        let messages = messages(batch, &mut self.unwritten_sheet)?;
        self.write_chunk(messages)
    }

    /// Writes the index, and replaces the older file if there is one.
    pub fn finish(mut self) -> io::Result<()> {
        if let Some(sheet) = self.unwritten_sheet.take() {
            self.write_chunk(vec![sheet])?;
        }
        self.file.finish().map_err(io::Error::other)?;
        self.file.into_inner().flush()?;
        self.errors.try_recv().map_or(Ok(()), Err)?;
        let replaced = self.replacement.map_or(Ok(()), NewFile::finish);
        replaced.map_err(|error| io::Error::new(error.kind, error.reason))
    }

    fn write_chunk(&mut self, messages: Vec<Message>) -> io::Result<()> {
        for (topic, tick, data) in messages {
            let (channel_id, time) = (self.channels[topic as usize], log_time(tick));
            let header = MessageHeader { channel_id, sequence: 0, log_time: time, publish_time: time };
            self.file.write_to_known_channel(&header, &data).map_err(io::Error::other)?;
        }
        self.file.flush().map_err(io::Error::other)?;
        self.errors.try_recv().map_or(Ok(()), Err)
    }
}

/// A sampler and a writer on one thread, for callers that may wait for the disk.
pub struct Recorder {
    sampler: Sampler,
    writer: Writer,
}

impl Recorder {
    /// Records into a new file. Without `overwrite`, an existing file is an `AlreadyExists` error.
    pub fn create(path: &Path, overwrite: bool, run: &Run, gaze: &Gaze) -> io::Result<Self> {
        let GrowingFile { file, replacement } = GrowingFile::create(path, overwrite)?;
        let ((sampler, first), mut writer) =
            (Sampler::start(run, gaze), Writer::new(file, replacement, run)?);
        writer.write(&first)?;
        Ok(Self { sampler, writer })
    }

    /// Call after every tick, with that tick's input. After an error, drop the recorder.
    pub fn after_tick(&mut self, run: &Run, input: Input, gaze: &Gaze) -> io::Result<()> {
        if let Some(batch) = self.sampler.after_tick(run, input, gaze) {
            self.writer.write(&batch)?;
            self.sampler.recycle(batch);
        }
        Ok(())
    }

    pub fn finish(mut self, run: &Run) -> io::Result<()> {
        if let Some(batch) = self.sampler.finish(run) {
            self.writer.write(&batch)?;
        }
        self.writer.finish()
    }
}

/// A batch's messages, in order of time. A score sheet is too large to write with every batch, so between checkpoints it is
/// left in `unwritten_sheet`, in case this batch is the last.
fn messages(batch: &Batch, unwritten_sheet: &mut Option<Message>) -> io::Result<Vec<Message>> {
    let Save { state, judge, rival } =
        batch.save.unpack().ok_or_else(|| io::Error::other("a state was lost"))?;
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
        let rival = rival.as_ref().map(encode).unwrap_or_default();
        let data = [&hash.to_le_bytes()[..], &encode(&state), &judge, &rival].concat();
        messages.push((Topic::Checkpoints, state.tick, data));
    }
    if let Some(judge) = judge {
        let mut sheet = Some((Topic::Sheet, state.tick, serde_json::to_vec(&judge.sheet())?));
        let decides =
            |event: &StoredEvent| matches!(event.kind, EventKind::Ended { .. } | EventKind::Scored { .. });
        if batch.is_checkpoint || batch.events.iter().any(decides) {
            messages.extend(sheet.take());
        }
        *unwritten_sheet = sheet;
    }
    Ok(messages)
}

/// Reports the destination's first error through a channel, and discards all later writes. The MCAP writer would
/// wrap the error in its own types, and the user should be told plainly that the disk is full.
struct FirstError {
    inner: BufWriter<Box<dyn Write + Send>>,
    /// `None` after an error.
    report: Option<Sender<io::Error>>,
}

impl FirstError {
    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.report.is_some()
            && let Err(error) = action(&mut self.inner)
            && let Some(report) = self.report.take()
        {
            _ = report.send(error);
        }
    }
}

impl Write for FirstError {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|inner| inner.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|inner| inner.flush());
        Ok(())
    }
}
