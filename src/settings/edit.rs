//! Changes a settings file value by value, so that its owner's comments, order, spelling and mistakes stay.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use encoding_rs::{Encoding, UTF_8};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Settings;
use super::file::{Entry, entries};
use super::reading::{self, key_of};
use crate::files::text;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// A comment that stands in for a skipped line while the rest is edited. Its letter is not in Latin-1.
const PLACEHOLDER: &str = "#\u{100}";

/// `file`, with only the changes that make it mean `wanted`. `None` if it is no settings file.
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
    // A new button may move a job that the file does not name, which the next round then names.
    for _ in &wanted {
        let edited = [mark, &encode_latin1_lossy(&typed.replace('\n', line_end))].concat();
        let reading = reading::parse("", &text::decode(&edited)).ok()?;
        let given = entries(&reading.settings);
        let changes: Vec<&Entry> = wanted.iter().filter(|entry| !given.contains(entry)).collect();
        if changes.is_empty() {
            return Some(edited);
        }
        typed = apply(&typed, |index| reading.skipped.contains(&index), &changes)?;
    }
    None
}

/// A skipped line stays as it is, unless it was meant for a key that is now set. Then it becomes a comment.
fn apply(typed: &str, is_skipped: impl Fn(usize) -> bool, changes: &[&Entry]) -> Option<String> {
    let lines: Vec<&str> = typed.lines().collect();
    let hide = |(index, line): (usize, &&str)| {
        if is_skipped(index) { format!("{PLACEHOLDER}{index}\n") } else { format!("{line}\n") }
    };
    let mut document: String = lines.iter().enumerate().map(hide).collect();
    changes.iter().try_for_each(|entry| set(&mut document, entry))?;
    let restore = |line: &str| {
        let Some(index) = line.strip_prefix(PLACEHOLDER) else { return Some(format!("{line}\n")) };
        let line = lines.get(index.parse::<usize>().ok()?)?;
        let is_superseded = changes.iter().any(|entry| entry.name == key_of(line));
        Some(format!("{}{line}\n", if is_superseded { "# " } else { "" }))
    };
    document.lines().map(restore).collect()
}

fn set(text: &mut String, entry: &Entry) -> Option<()> {
    let top = DeTable::parse(text).ok()?.into_inner();
    let table = entry.table.map(|name| (name, find(&top, name)));
    let siblings = match table {
        Some((_, found)) => found.and_then(|(_, table)| table.get_ref().as_table()),
        None => Some(&top),
    };
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let insertion = |at: usize, new: String| (at..at, new);
    let (span, new) = match (siblings.and_then(|siblings| find(siblings, entry.name)), table) {
        (Some((_, value)), _) => (value.span(), entry.value.clone()),
        (None, None) => insertion(0, format!("{entry}\n")),
        (None, Some((name, None))) => insertion(text.len(), format!("\n[{name}]\n{entry}\n")),
        // TOML has three ways to write a table, and each must be added to in its own.
        (None, Some((_, Some((key, table))))) => {
            let (start, brace) = (line_start(key.span().start), table.span().start);
            if text[start..].trim_start().starts_with('[') {
                insertion(start + text[start..].find('\n')? + 1, format!("{entry}\n"))
            } else if text[brace..].starts_with('{') {
                insertion(brace + 1, format!(" {},", entry.assignment()))
            } else {
                insertion(start, format!("{}.{entry}\n", key.get_ref()))
            }
        }
    };
    drop(top);
    text.replace_range(span, &new);
    Some(())
}

fn find<'a, 'i>(
    table: &'a DeTable<'i>,
    name: &str,
) -> Option<(&'a Spanned<DeString<'i>>, &'a Spanned<DeValue<'i>>)> {
    table.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name))
}
