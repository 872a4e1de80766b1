//! The settings as TOML. `docs/settings.md` describes the same for users.

use std::collections::HashSet;
use std::fmt;

use super::{Field, Key, Kiosk, Settings, ValueKind};
use crate::files::ReadError;
use crate::files::table::Range::Between;
use crate::files::table::Table;
use crate::files::tree::{Node, Value};
use crate::input::{Bindable, Bindings, Button, Device, Direction};

/// Increase this when a key changes its meaning, and keep reading the older versions. A file with no version is
/// version 1.
pub(super) const VERSION: u64 = 1;

const HEADING: &str = "# Kantō's settings. Any line may be left out.";
const BINDING_TABLES: [(&str, Device); 2] = [("keyboard", Device::Keyboard), ("gamepad", Device::Pad)];
const IDLE_SECONDS: [f64; 2] = [5.0, 3600.0];
const MOST_QUOTA_MB: u64 = 1_000_000;
const STAFF_KEY_LENGTHS: std::ops::RangeInclusive<usize> = 4..=32;
/// The first character of each is the one that is written.
const MOVES: [(Direction, [char; 3]); 4] = [
    (Direction::Up, ['U', '↑', '上']),
    (Direction::Down, ['D', '↓', '下']),
    (Direction::Left, ['L', '←', '左']),
    (Direction::Right, ['R', '→', '右']),
];

/// Fails at the first mistake.
pub(super) fn read_tree(mut tree: Node) -> Result<Settings, ReadError> {
    fold_case(&mut tree)?;
    let mut settings = Settings::default();
    Table::read_top(&tree, home_of, |top| {
        let mut version = 1;
        top.count("version", u32::MAX.into(), &mut version)?;
        if version > VERSION {
            return Err(top.refuse("version", &format!("is {version}: a newer Kantō wrote this file")));
        }
        for keys in Key::ALL.chunk_by(|a, b| a.table() == b.table()) {
            let mut read =
                |table: &mut Table| keys.iter().try_for_each(|&key| value(table, key, &mut settings));
            match keys[0].table() {
                Some(name) => top.table(name, read)?,
                None => read(top)?,
            }
        }
        top.table("kiosk", |table| kiosk(table, &mut settings.kiosk))?;
        BINDING_TABLES.into_iter().try_for_each(|(name, device)| {
            top.table(name, |table| bindings(table, device, &mut settings.bindings))
        })
    })?;
    Ok(settings)
}

/// Keys may be typed in any case.
fn fold_case(node: &mut Node) -> Result<(), ReadError> {
    let Value::Table(entries) = &mut node.value else { return Ok(()) };
    let mut seen = HashSet::new();
    entries.iter_mut().try_for_each(|(key, node)| {
        key.make_ascii_lowercase();
        if !seen.insert(key.clone()) {
            return Err(ReadError::new(
                &node.location,
                format!("`{key}` is given twice; remove one of them"),
            ));
        }
        fold_case(node)
    })
}

fn home_of(name: &str) -> Option<String> {
    let key = Key::ALL.iter().find(|key| key.name() == name)?;
    Some(key.table().map_or(name.to_owned(), |table| format!("{table}.{name}")))
}

fn value(table: &mut Table, key: Key, settings: &mut Settings) -> Result<(), ReadError> {
    match key.kind() {
        ValueKind::Switch(field, _) => fill(field, settings, |on| table.switch(key.name(), on)),
        ValueKind::Amount(field, notches, _) => {
            let range = Between(notches[0], notches[notches.len() - 1]);
            fill(field, settings, |amount| table.number(key.name(), range, amount))
        }
        ValueKind::Choice(field, names) => {
            let choices: Vec<_> =
                (0..).zip(names()).map(|(index, choice)| (index, choice.name, choice.aliases)).collect();
            fill(field, settings, |index| table.choice(key.name(), &choices, index))
        }
    }
}

fn fill<T>(
    Field { get, set }: Field<T>,
    settings: &mut Settings,
    read: impl FnOnce(&mut T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut value = get(settings);
    read(&mut value).map(|()| set(settings, value))
}

fn kiosk(table: &mut Table, kiosk: &mut Kiosk) -> Result<(), ReadError> {
    table.number("idle_seconds", Between(IDLE_SECONDS[0], IDLE_SECONDS[1]), &mut kiosk.idle_seconds)?;
    table.count("quota_mb", MOST_QUOTA_MB, &mut kiosk.quota_mb)?;
    let direction =
        |letter: char| MOVES.iter().find(|(_, letters)| letters.contains(&letter)).map(|row| row.0);
    let moves = |text: &str| {
        let moves: Option<Vec<_>> =
            text.to_uppercase().chars().filter(|&letter| letter != ' ').map(direction).collect();
        moves.filter(|moves| STAFF_KEY_LENGTHS.contains(&moves.len()))
    };
    let (least, most) = STAFF_KEY_LENGTHS.into_inner();
    if let Some(moves) =
        table.word("staff_key", &format!("{least} to {most} of the letters U, D, L and R"), moves)?
    {
        kiosk.staff_key = moves;
    }
    Ok(())
}

/// An action that the file does not name gives up its button, as in the menu. Two named actions may not share
/// one.
fn bindings(table: &mut Table, device: Device, bindings: &mut Bindings) -> Result<(), ReadError> {
    let wanted = match device {
        Device::Pad => "a gamepad's button, such as \"south\", \"lb\" or \"up\"",
        _ => "a key or a mouse button, such as \"w\", \"space\" or \"mouse_right\"",
    };
    let mut named: Vec<(Bindable, &str, Button)> = Vec::new();
    for (action, name) in Bindable::ALL.into_iter().filter(|(action, _)| action.suits(device)) {
        let Some(button) = table.word(name, wanted, |text| Button::named(text, device))? else { continue };
        if !bindings.rebind(action, button) {
            return Err(table.refuse(name, "names a button that always opens the menu; choose another"));
        }
        if let Some((moved, other, _)) =
            named.iter().find(|(action, _, given)| bindings.button(*action, device) != Some(*given))
        {
            let is_paired = bindings.button(action, device) == bindings.button(*moved, device);
            let problem = match is_paired {
                true => format!("shares its button with `{other}`; give them the same one"),
                false => format!("has the same button as `{other}`; change one of them"),
            };
            return Err(table.refuse(name, &problem));
        }
        named.push((action, name, button));
    }
    Ok(())
}

/// One line of the file.
#[derive(PartialEq)]
pub(super) struct Entry {
    /// `None` at the top.
    pub table: Option<&'static str>,
    pub name: &'static str,
    /// As TOML.
    pub value: String,
    /// The allowed values, written as a comment.
    pub note: Option<String>,
}

impl Entry {
    pub(crate) fn assignment(&self) -> String {
        format!("{} = {}", self.name, self.value)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.assignment())?;
        self.note.iter().try_for_each(|note| write!(out, "  # {note}"))
    }
}

/// A complete settings file, with the allowed values in comments.
pub fn write(settings: &Settings) -> String {
    let mut lines = vec![HEADING.to_owned(), format!("version = {VERSION}")];
    for entries in entries(settings).chunk_by(|a, b| a.table == b.table) {
        lines.extend(entries[0].table.map(|table| format!("\n[{table}]")));
        lines.extend(entries.iter().map(Entry::to_string));
    }
    lines.join("\n") + "\n"
}

/// The values that differ from the defaults, as one line.
pub fn describe_changes(settings: &Settings) -> String {
    let [given, usual] = [settings, &Settings::default()].map(entries);
    let changes: Vec<_> =
        given.iter().filter(|entry| !usual.contains(entry)).map(Entry::assignment).collect();
    if changes.is_empty() { "nothing".to_owned() } else { changes.join(", ") }
}

/// In the order of the file.
pub(super) fn entries(settings: &Settings) -> Vec<Entry> {
    let Kiosk { idle_seconds, quota_mb, staff_key } = &settings.kiosk;
    let letter = |direction: &Direction| MOVES.iter().find(|row| row.0 == *direction).map(|row| row.1[0]);
    let staff_key = String::from_iter(staff_key.iter().filter_map(letter));
    let kiosk = [
        ("idle_seconds", idle_seconds.to_string(), format!("{} to {}", IDLE_SECONDS[0], IDLE_SECONDS[1])),
        ("quota_mb", quota_mb.to_string(), format!("0 to {MOST_QUOTA_MB}")),
        ("staff_key", format!("{staff_key:?}"), "up, down, left, right".to_owned()),
    ]
    .map(|(name, value, note)| Entry { table: Some("kiosk"), name, value, note: Some(note) });
    let bindings = BINDING_TABLES.into_iter().flat_map(|(table, device)| {
        Bindable::ALL.into_iter().filter_map(move |(action, name)| {
            let value = format!("{:?}", settings.bindings.button(action, device)?.name()?);
            Some(Entry { table: Some(table), name, value, note: None })
        })
    });
    Key::ALL.iter().map(|&key| entry(key, settings)).chain(kiosk).chain(bindings).collect()
}

fn entry(key: Key, settings: &Settings) -> Entry {
    let (value, note) = match key.kind() {
        ValueKind::Switch(field, _) => ((field.get)(settings).to_string(), None),
        ValueKind::Amount(field, notches, _) => {
            let range = format!("{} to {}", notches[0], notches[notches.len() - 1]);
            (format!("{:?}", (field.get)(settings)), Some(range))
        }
        ValueKind::Choice(field, names) => {
            let names: Vec<_> = names().into_iter().map(|choice| choice.name).collect();
            (format!("{:?}", names[(field.get)(settings)]), Some(names.join(", ")))
        }
    };
    Entry { table: key.table(), name: key.name(), value, note }
}
