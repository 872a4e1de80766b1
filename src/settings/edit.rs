//! Edits a settings file value by value, preserving the user's comments, order, spelling and invalid lines.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use encoding_rs::{Encoding, UTF_8};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::Settings;
use super::file::{Entry, entries};
use super::parse::{self, key_of};
use crate::files::text;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// A comment that replaces a skipped line during the edit. Its letter is outside Latin-1, so no file contains
/// it.
const PLACEHOLDER: &str = "#\u{100}";

/// `file` with the fewest changes that make it mean `wanted`. `None` if it cannot be read as settings.
pub fn edit(file: &[u8], wanted: &Settings) -> Option<Vec<u8>> {
    // UTF-16 becomes UTF-8. Any other file is edited as Latin-1, in which each byte is one character, so that a
    // comment keeps its bytes whatever its encoding.
    let (mark, bytes) = match Encoding::for_bom(file) {
        Some((encoding, length)) if encoding == UTF_8 => (BYTE_ORDER_MARK, file[length..].to_vec()),
        Some(_) => (BYTE_ORDER_MARK, UTF_8.decode(file).0.into_owned().into_bytes()),
        None => (&[][..], file.to_vec()),
    };
    let typed = decode_latin1(&bytes);
    let line_end = if typed.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut typed, wanted) = (text::unify_line_ends(&typed), entries(wanted));
    // Rebinding can displace an action that the file does not name. The next pass then writes that action.
    for _ in &wanted {
        let edited = [mark, &encode_latin1_lossy(&typed.replace('\n', line_end))].concat();
        let parsed = parse::parse("", &text::decode(&edited)).ok()?;
        let given = entries(&parsed.settings);
        let changes: Vec<&Entry> = wanted.iter().filter(|entry| !given.contains(entry)).collect();
        if changes.is_empty() {
            return Some(edited);
        }
        typed = apply(&typed, |index| parsed.skipped.contains(&index), &changes)?;
    }
    None
}

/// Applies `changes`. A skipped line is kept, but is commented out if its key is now being set.
fn apply(typed: &str, is_skipped: impl Fn(usize) -> bool, changes: &[&Entry]) -> Option<String> {
    let lines: Vec<&str> = typed.lines().collect();
    let hide = |(index, line): (usize, &&str)| {
        if is_skipped(index) { format!("{PLACEHOLDER}{index}\n") } else { format!("{line}\n") }
    };
    let mut document = String::from_iter(lines.iter().enumerate().map(hide)).parse().ok()?;
    changes.iter().try_for_each(|entry| set(&mut document, entry))?;
    let restore = |line: &str| {
        let Some(index) = line.strip_prefix(PLACEHOLDER) else { return Some(format!("{line}\n")) };
        let line = lines.get(index.parse::<usize>().ok()?)?;
        let is_superseded = changes.iter().any(|entry| entry.name == key_of(line));
        Some(format!("{}{line}\n", if is_superseded { "# " } else { "" }))
    };
    document.to_string().lines().map(restore).collect()
}

/// Replaces the entry's value, or adds it at the top of its table.
fn set(document: &mut DocumentMut, entry: &Entry) -> Option<()> {
    if let Some(name) = entry.table
        && find(document.as_table_mut(), name).is_none()
    {
        // The comments at the end of the file stay above the new table.
        let mut table = Table::new();
        table.decor_mut().set_prefix(format!("{}\n", document.trailing().as_str()?));
        document.set_trailing("");
        document.insert(name, table.into());
    }
    let parent = match entry.table {
        Some(name) => find(document.as_table_mut(), name)?,
        None => document.as_item_mut(),
    };
    let mut value: Value = entry.value.parse().ok()?;
    if let Some(old) = find(parent.as_table_like_mut()?, entry.name).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return Some(());
    }
    let new_first = |a: &str, b: &str| (a != entry.name).cmp(&(b != entry.name));
    if let Item::Table(table) = parent {
        let note = entry.note.as_ref().map(|note| format!("  # {note}")).unwrap_or_default();
        table.insert(entry.name, value.decorated(" ", note).into());
        table.sort_values_by(|a, _, b, _| new_first(a, b));
    } else {
        let table = parent.as_inline_table_mut()?;
        table.insert(entry.name, value.decorated(" ", ""));
        table.sort_values_by(|a, _, b, _| new_first(a, b));
    }
    Some(())
}

/// Keys may be typed in any case.
fn find<'a>(table: &'a mut dyn TableLike, name: &str) -> Option<&'a mut Item> {
    table.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, item)| item)
}
