//! An open replay. It keeps only an index in memory, and reads half a second at a time.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::events::{Mark, MarkKind, StoredEvent};
use super::frame::Frame;
use super::header::Header;
use super::packing::unpack;
use super::scan::{Index, Span};
use super::{Error, Topic, seconds};
use crate::game::ScoreSheet;
use crate::run::table::Row;
use crate::sim::{Event, Outcome, PHYSICS_VERSION, Scenario, TICK_RATE};
use crate::snapshot::{Dimensions, Snapshot};

trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

/// Cloning it is cheap, and a clone may go to another thread.
#[derive(Clone)]
pub struct Replay {
    shared: Arc<Shared>,
    /// Seconds.
    end: f64,
}

struct Shared {
    source: Mutex<Box<dyn Bytes>>,
    header: Header,
    index: Index,
    /// A cache of the last block of poses read, with its index.
    block: Mutex<Option<(usize, Arc<[Frame]>)>>,
}

/// A summary of a replay, for the library's list.
#[derive(Clone, Debug)]
pub struct ReplayInfo {
    /// `None` if this release cannot read the scenario. The replay can still be watched.
    pub scenario: Option<Scenario>,
    /// The replay's length.
    pub seconds: f64,
    /// `None` if the pole was still up at its end.
    pub outcome: Option<Outcome>,
    pub cut: bool,
    pub score: Option<f64>,
    pub dimensions: Dimensions,
    /// For a thumbnail: a moment late in the run, or a fall as it happens. `None` if that part is damaged.
    pub moment: Option<Snapshot>,
}

impl Replay {
    /// Checks the whole file, at about a millisecond for each minute of it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
        }
        Self::read(Box::new(File::open(path)?))
    }

    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self, Error> {
        Self::read(Box::new(Cursor::new(bytes)))
    }

    fn read(mut source: Box<dyn Bytes>) -> Result<Self, Error> {
        let mut index = Index::scan(&mut source)?;
        let (Some(header), Some(last)) =
            (index.header.take(), index.spans(Topic::Poses).len().checked_sub(1))
        else {
            return Err(if index.cut { Error::CutTooShort } else { Error::Foreign("it holds no kantō") });
        };
        let shared = Shared { source: Mutex::new(source), header, index, block: Mutex::new(None) };
        let replay = Self { shared: Arc::new(shared), end: 0.0 };
        let end = replay.block(last)?.last().map_or(0.0, |frame| frame.snapshot.time);
        Ok(Self { end, ..replay })
    }

    /// A warning to show the user, if the recording was cut short or its scenario cannot be read.
    pub fn warning(&self) -> Option<String> {
        let length = self.end() - self.start();
        let cut = self
            .shared
            .index
            .cut
            .then(|| format!("the recording was cut short; its first {length:.1} s are good"));
        let unread =
            self.scenario().err().map(|error| format!("{error}; it plays without its street and its town"));
        cut.into_iter().chain(unread).reduce(|one, other| format!("{one}. Also, {other}"))
    }

    /// The run's time at the first frame. It is not zero in a run that took over from another.
    pub fn start(&self) -> f64 {
        self.spans(Topic::Poses).first().map_or(0.0, |span| seconds(span.tick))
    }

    pub fn end(&self) -> f64 {
        self.end
    }

    pub fn dimensions(&self) -> &Dimensions {
        &self.shared.header.dimensions
    }

    pub fn scenario(&self) -> Result<Scenario, Error> {
        self.shared.header.scenario()
    }

    pub(crate) fn physics_version(&self) -> u32 {
        self.shared.header.physics_version
    }

    /// Fails if this release's physics would not repeat the run.
    pub(crate) fn check_physics(&self) -> Result<(), Error> {
        let version = self.physics_version();
        if version == PHYSICS_VERSION { Ok(()) } else { Err(Error::OtherPhysics(version)) }
    }

    /// Sorted by time.
    pub fn marks(&self) -> &[Mark] {
        &self.shared.index.marks
    }

    /// When and how the run ended, if it did.
    pub fn ending(&self) -> Option<(f64, Outcome)> {
        let ended = |mark: &Mark| {
            if let MarkKind::Ended(outcome) = mark.kind { Some((mark.seconds, outcome)) } else { None }
        };
        self.marks().iter().rev().find_map(ended)
    }

    /// As recorded. `None` in practice, and for a run that was left before it was decided.
    pub fn score(&self) -> Option<f64> {
        self.shared.index.score
    }

    /// The sheet at the replay's end, under any physics version. `None` for a run that had no judge.
    pub fn score_sheet(&self) -> Result<Option<ScoreSheet>, Error> {
        match self.spans(Topic::Sheet).last() {
            Some(span) => self.sheet(span).map(Some),
            None if self.physics_version() == 1 => self.rebuild_sheet(),
            None => Ok(None),
        }
    }

    pub(super) fn sheet(&self, span: &Span) -> Result<ScoreSheet, Error> {
        serde_json::from_slice(&self.load(span)?)
            .map_err(|_| Error::damaged("its score sheet cannot be read"))
    }

    /// Whether the run lost its score through slow motion or being taken over.
    pub fn is_assisted(&self) -> bool {
        self.shared.index.assisted
    }

    pub fn info(&self) -> ReplayInfo {
        let shown = self.ending().map_or(self.start() + 0.8 * (self.end() - self.start()), |(time, _)| time);
        ReplayInfo {
            scenario: self.scenario().ok(),
            seconds: self.end() - self.start(),
            outcome: self.ending().map(|(_, outcome)| outcome),
            cut: self.shared.index.cut,
            score: self.score(),
            dimensions: self.dimensions().clone(),
            moment: self.frame_at(shown).ok().map(|frame| frame.snapshot),
        }
    }

    /// The frame at a run time, clamped to the replay's range. The result depends only on `time`.
    pub fn frame_at(&self, time: f64) -> Result<Frame, Error> {
        let time = time.max(self.start()).min(self.end());
        let frames = self.block(self.latest(Topic::Poses, time))?;
        let later = frames.partition_point(|frame| frame.snapshot.time < time).min(frames.len() - 1);
        let exact = later == 0 || frames[later].snapshot.time <= time;
        Ok(if exact { frames[later].clone() } else { frames[later - 1].toward(&frames[later], time) })
    }

    /// The events in `(after, until]`, each with its time.
    pub fn events_between(&self, after: f64, until: f64) -> Result<Vec<(f64, Event)>, Error> {
        let lanterns = self.dimensions().crossbars.iter().map(|crossbar| crossbar.lanterns).sum();
        let blocks = self.spans(Topic::Events).iter().skip(self.latest(Topic::Events, after));
        let mut events = Vec::new();
        for span in blocks.take_while(|span| seconds(span.tick) <= until) {
            let timed = |stored: StoredEvent| Some((seconds(stored.tick), stored.event(lanterns)?));
            events.extend(StoredEvent::list(&self.load(span)?)?.into_iter().filter_map(timed));
        }
        events.retain(|&(time, _)| after < time && time <= until);
        Ok(events)
    }

    /// The table that `kanto sim --csv` would have written.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Error>> {
        self.spans(Topic::Table).iter().map(|span| self.row(span))
    }

    pub(super) fn row(&self, span: &Span) -> Result<Row, Error> {
        serde_json::from_slice(&self.load(span)?)
            .map_err(|_| Error::damaged("a row of its table cannot be read"))
    }

    pub(super) fn spans(&self, topic: Topic) -> &[Span] {
        self.shared.index.spans(topic)
    }

    /// The index of a topic's last message that starts by `time`, or else 0.
    pub(super) fn latest(&self, topic: Topic, time: f64) -> usize {
        self.spans(topic).partition_point(|span| seconds(span.tick) <= time).saturating_sub(1)
    }

    pub(super) fn load(&self, span: &Span) -> Result<Vec<u8>, Error> {
        let mut source = self.shared.source.lock().unwrap_or_else(PoisonError::into_inner);
        let mut data = vec![0; span.length as usize];
        source.seek(SeekFrom::Start(span.offset))?;
        source.read_exact(&mut data)?;
        if crc32fast::hash(&data) == span.crc {
            Ok(data)
        } else {
            Err(Error::damaged("it changed while it was open"))
        }
    }

    /// A block of poses: at least one frame, sorted by time.
    fn block(&self, index: usize) -> Result<Arc<[Frame]>, Error> {
        let mut kept = self.shared.block.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, frames)) = kept.as_ref().filter(|(kept, _)| *kept == index) {
            return Ok(Arc::clone(frames));
        }
        let span = &self.spans(Topic::Poses)[index];
        let frames = unpack(&self.load(span)?)?
            .into_iter()
            .map(|record| Frame::from_record(&record, self.dimensions()));
        let frames: Arc<[Frame]> = frames.collect::<Result<_, _>>()?;
        let on_time = frames.first().is_some_and(|first| first.snapshot.time == seconds(span.tick));
        let in_step = |a: &Frame, b: &Frame| {
            (0.5 / f64::from(TICK_RATE)..=1.0).contains(&(b.snapshot.time - a.snapshot.time))
        };
        if !on_time || !frames.is_sorted_by(in_step) {
            return Err(Error::damaged("its poses are out of order"));
        }
        *kept = Some((index, Arc::clone(&frames)));
        Ok(frames)
    }
}
