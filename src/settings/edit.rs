//! Changes a settings file value by value, so that its owner's comments, order and spelling stay.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Settings;
use super::file::{Entry, entries, read_tree};
use crate::scenario::tree::Node;

/// `typed`, with only the changes that make it mean `wanted`. `None` if it is no valid settings file.
pub fn edit(typed: &str, wanted: &Settings) -> Option<String> {
    let (mut text, wanted) = (typed.to_owned(), entries(wanted));
    if !text.ends_with('\n') {
        text.push('\n');
    }
    // A new button may move a job that the file does not name, which the next round then names.
    for _ in &wanted {
        let given = entries(&read_tree(Node::parse("", &text).ok()?).ok()?);
        if given == wanted {
            return Some(text);
        }
        wanted.iter().filter(|entry| !given.contains(entry)).try_for_each(|entry| set(&mut text, entry))?;
    }
    None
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
