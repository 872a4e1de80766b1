//! The edit's TOML file. `docs/films.md` lists its keys for users.

use glam::Vec3;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

use super::{Angle, Clip, Edit, LONGEST_CAPTION, LONGEST_TITLE, MAX_CLIPS, Title};
use crate::files::ReadError;
use crate::files::table::Range::Between;
use crate::files::table::{Alternative, Table};
use crate::files::tree::Node;
use crate::replay::{Replay, TIME_SLACK};
use crate::scene::{Camera, FreeCamera};

/// The keys of a placing's angles, with their ranges and defaults in degrees.
const ANGLES: [(&str, [f64; 2], f64); 3] =
    [("yaw", [-360.0, 360.0], 0.0), ("pitch", [-89.0, 89.0], 0.0), ("field", [6.0, 108.0], 60.0)];
const HEADING: &str =
    "# A film of the replay beside this file. `kanto export REPLAY --edit THIS_FILE -o FILM.mp4` makes it.\n";

fn home_of(key: &str) -> Option<String> {
    match key {
        "from" | "to" | "camera" | "speed" | "caption" => Some(format!("shot.{key}")),
        "text" | "seconds" => Some(format!("title.{key}")),
        "title" => Some("title`, above the first `[[shot]]".to_owned()),
        _ => None,
    }
}

impl Edit {
    /// `name` stands for the file in messages.
    pub fn parse(name: &str, text: &str, replay: &Replay) -> Result<Self, ReadError> {
        Table::read_top(&Node::parse(name, text)?, home_of, |top| {
            let mut title =
                top.has("title").then(|| Title { text: String::new(), seconds: Title::USUAL_SECONDS });
            top.table("title", |table| {
                let Some(title) = &mut title else { return Ok(()) };
                table.text("text", LONGEST_TITLE, &['\n'], &mut title.text)?;
                table.number("seconds", Between(0.0, 60.0), &mut title.seconds)
            })?;
            let clips = top.tables("shot", [0, MAX_CLIPS], |table| read_clip(table, replay))?;
            Ok(Self { title, clips: clips.unwrap_or_default() })
        })
    }

    /// The file's text. It keeps the comments and the layout of `previous`, the text that is there now.
    pub fn to_toml(&self, previous: Option<&str>) -> String {
        // The comments at the top belong to the file, and not to whichever key happens to follow them.
        let previous = previous.unwrap_or(HEADING);
        let comments = previous
            .split_inclusive('\n')
            .take_while(|line| line.trim().is_empty() || line.trim().starts_with('#'));
        let (heading, body) = previous.split_at(comments.map(str::len).sum());
        let mut document: DocumentMut = body.parse().unwrap_or_default();
        match &self.title {
            Some(Title { text, seconds }) => {
                let table = table_in(document.as_table_mut(), "title");
                put(table, "text", Some(text.into()));
                put(table, "seconds", Some((*seconds).into()));
            }
            None => _ = document.remove("title"),
        }
        let earlier = document.remove("shot").and_then(|shots| shots.into_array_of_tables().ok());
        let mut earlier = Vec::from_iter(earlier.into_iter().flatten());
        // A shot keeps its table, and so its comments, when it is moved or trimmed: both of its times match, or one.
        let mut tables = vec![None; self.clips.len()];
        for matches in [2, 1] {
            for (clip, slot) in self.clips.iter().zip(&mut tables).filter(|(_, slot)| slot.is_none()) {
                let is_its = |table: &toml_edit::Table| {
                    let time = |key| {
                        table
                            .get(key)
                            .and_then(|item| item.as_float().or(item.as_integer().map(|it| it as f64)))
                    };
                    [("from", clip.from), ("to", clip.to)]
                        .iter()
                        .filter(|&&(key, its)| time(key) == Some(its))
                        .count()
                        >= matches
                };
                *slot = earlier.iter().position(is_its).map(|index| earlier.remove(index));
            }
        }
        let mut shots = ArrayOfTables::new();
        for (clip, table) in self.clips.iter().zip(tables) {
            let mut table = table.unwrap_or_default();
            // Otherwise each table would be written in its old place.
            table.set_position(None);
            table
                .iter_mut()
                .filter_map(|(_, item)| item.as_table_mut())
                .for_each(|inner| inner.set_position(None));
            write_clip(clip, &mut table);
            shots.push(table);
        }
        document.insert("shot", Item::ArrayOfTables(shots));
        let line_end = if heading.is_empty() || heading.ends_with('\n') { "" } else { "\n" };
        format!("{heading}{line_end}{document}")
    }
}

fn read_clip(table: &mut Table, replay: &Replay) -> Result<Clip, ReadError> {
    let mut clip = Clip::new([0.0; 2], 1.0, None);
    let any = Between(-1e9, 1e9);
    let times = [("from", table.optional_number("from", any)?), ("to", table.optional_number("to", any)?)];
    table.number("speed", Between(0.001, 1000.0), &mut clip.speed)?;
    table.text("caption", LONGEST_CAPTION, &['\n'], &mut clip.caption)?;

    let mut placings = [None; 2];
    for (key, slot) in ["start", "end"].into_iter().zip(&mut placings) {
        table.table(key, |table| read_placing(table).map(|camera| *slot = Some(camera)))?;
    }
    // `None` stands for the free camera.
    let mut angle = Some(Angle::Recorded).filter(|_| placings[0].is_none());
    let named = Camera::ALL.map(|camera| (Some(Angle::Camera(camera)), camera.key(), &[][..]));
    let others: [Alternative<_>; 2] = [(Some(Angle::Recorded), "recorded", &[]), (None, "free", &[])];
    table.choice("camera", &[&named[..], &others].concat(), &mut angle)?;
    table.refuse_unknown_keys()?;
    clip.angle = match (angle, placings) {
        (Some(angle), [None, None]) => angle,
        (Some(_), [start, _]) => {
            return Err(
                table.refuse(if start.is_some() { "start" } else { "end" }, "needs `camera = \"free\"`")
            );
        }
        (None, [Some(start), end]) => Angle::Free([start, end.unwrap_or(start)]),
        (None, [None, _]) => {
            return Err(
                table.refuse("camera", "is free, so it needs a `start`, such as { position = [0, 2, 12] }")
            );
        }
    };

    let (start, end) = (replay.start(), replay.end());
    for ((key, time), slot) in times.into_iter().zip([&mut clip.from, &mut clip.to]) {
        let time = time.ok_or_else(|| table.refuse(key, "is missing; give a time in seconds of the run"))?;
        if !(start - TIME_SLACK..=end + TIME_SLACK).contains(&time) {
            let problem = format!("is {time}, outside the replay, which runs from {start:.3} to {end:.3} s");
            return Err(table.refuse(key, &problem));
        }
        *slot = time.max(start).min(end);
    }
    if clip.to <= clip.from {
        return Err(table.refuse("to", &format!("must be after `from`, which is {}", clip.from)));
    }
    Ok(clip)
}

fn read_placing(table: &mut Table) -> Result<FreeCamera, ReadError> {
    let (mut position, mut angles) = ([0.0; 3], ANGLES.map(|(.., usual)| usual));
    table.numbers("position", Between(-1e6, 1e6), &mut position)?;
    for ((key, [least, most], _), angle) in ANGLES.into_iter().zip(&mut angles) {
        table.number(key, Between(least, most), angle)?;
    }
    table.refuse_unknown_keys()?;
    let position = Vec3::from(position.map(|metres| metres as f32));
    let [low, high] = FreeCamera::ROOM;
    if position.clamp(low, high) != position {
        return Err(table.refuse("position", &format!("must be given, between {low} and {high} m")));
    }
    Ok(FreeCamera::placed(position, angles.map(|degrees| degrees.to_radians() as f32)))
}

fn write_clip(clip: &Clip, table: &mut dyn TableLike) {
    let camera = match clip.angle {
        Angle::Recorded => "recorded",
        Angle::Camera(camera) => camera.key(),
        Angle::Free(_) => "free",
    };
    put(table, "from", Some(clip.from.into()));
    put(table, "to", Some(clip.to.into()));
    put(table, "camera", Some(camera.into()));
    put(table, "speed", Some(clip.speed.into()));
    put(table, "caption", (!clip.caption.is_empty()).then(|| clip.caption.as_str().into()));
    for (index, key) in ["start", "end"].into_iter().enumerate() {
        let Angle::Free(placings) = clip.angle else {
            table.remove(key);
            continue;
        };
        let ((position, angles), placing) = (placings[index].placing(), table_in(table, key));
        let rounded = |number: f32| (f64::from(number) * 1000.0).round() / 1000.0 + 0.0;
        put(placing, "position", Some(Array::from_iter(position.to_array().map(rounded)).into()));
        for ((key, ..), angle) in ANGLES.into_iter().zip(angles) {
            put(placing, key, Some(rounded(angle.to_degrees()).into()));
        }
    }
}

/// The table under a key, which is made an inline one if it is not a table yet.
fn table_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    let item = parent.entry(key).or_insert(Item::None);
    if !item.is_table_like() {
        *item = InlineTable::new().into();
    }
    item.as_table_like_mut().expect("it has just been made a table")
}

/// Sets or removes a value, and keeps the comments round it.
fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => _ = table.insert(key, new.into()),
        (_, None) => _ = table.remove(key),
    }
}
