//! A TOML document as a tree, in which each value records the line or override that it came from.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Location, ReadError};

/// The deepest real key is `rig.lantern.mass`. The extra depth lets an error name a wrong key in full.
const DEEPEST_KEY: usize = 8;
const NOT_UTF_8: &str = "it has bytes that are not text in UTF-8; save it as UTF-8";

#[derive(Clone, Debug)]
pub struct Node {
    pub location: Location,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Integer(i128),
    Float(f64),
    Boolean(bool),
    Text(String),
    List(Vec<Node>),
    /// In the order of the file.
    Table(Vec<(String, Node)>),
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Integer(number) => write!(out, "{number}"),
            Self::Float(number) => write!(out, "{number:?}"),
            Self::Boolean(truth) => write!(out, "{truth}"),
            Self::Text(text) => write!(out, "the text {text:?}"),
            Self::List(items) => write!(out, "a list of {}", items.len()),
            Self::Table(_) => write!(out, "a table"),
        }
    }
}

impl Node {
    pub fn parse(name: &str, text: &str) -> Result<Self, ReadError> {
        let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let line_index = |offset: usize| line_starts.partition_point(|&start| start <= offset);
        let location = |offset: usize| Location { name: name.to_owned(), line: Some(line_index(offset) + 1) };
        let table = DeTable::parse(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = text.lines().nth(line_index(offset)).unwrap_or_default().trim();
            // UTF-16 with no byte-order mark has a zero beside each letter.
            if line.contains('\0') || line.split('#').next().is_some_and(is_undecoded) {
                return ReadError::new(&location(offset), NOT_UTF_8);
            }
            let shown: String = line.chars().take(100).collect();
            let cause = typing_slip(line).or(misspelt_value(line)).unwrap_or(error.message());
            ReadError::new(&location(offset), format!("`{shown}` is not valid TOML: {cause}"))
        })?;
        let root = Self::convert(&Spanned::new(table.span(), DeValue::Table(table.into_inner())), &location);
        root.check_decoded().map(|()| root)
    }

    fn check_decoded(&self) -> Result<(), ReadError> {
        match &self.value {
            Value::Text(text) if is_undecoded(text) => Err(ReadError::new(&self.location, NOT_UTF_8)),
            Value::List(items) => items.iter().try_for_each(Self::check_decoded),
            Value::Table(entries) => entries.iter().try_for_each(|(key, node)| {
                if is_undecoded(key) {
                    Err(ReadError::new(&node.location, NOT_UTF_8))
                } else {
                    node.check_decoded()
                }
            }),
            _ => Ok(()),
        }
    }

    fn convert(parsed: &Spanned<DeValue<'_>>, location: &dyn Fn(usize) -> Location) -> Self {
        let value = match parsed.get_ref() {
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Float(f64::INFINITY), Value::Integer),
            DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(truth) => Value::Boolean(*truth),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(moment) => Value::Text(moment.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| Self::convert(item, location)).collect())
            }
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let entry = |(key, value): (&Spanned<std::borrow::Cow<'_, str>>, _)| {
                    (
                        key.get_ref().to_string(),
                        Self { location: location(key.span().start), ..Self::convert(value, location) },
                    )
                };
                Value::Table(entries.into_iter().map(entry).collect())
            }
        };
        Self { location: location(parsed.span().start), value }
    }

    /// Applies one `KEY=VALUE`. A value that is not TOML is taken as text, so words need no quotes.
    pub(crate) fn assign(&mut self, assignment: &str) -> Result<(), ReadError> {
        let location = Location::named(&format!("--set {assignment}"));
        let Some((path, text)) = assignment.split_once('=').map(|(path, text)| (path.trim(), text.trim()))
        else {
            return Err(ReadError::new(&location, "expected KEY=VALUE, such as air.wind_speed=3"));
        };
        let value = match (DeValue::parse(text), text.parse()) {
            (Ok(parsed), _) => Self::convert(&parsed, &|_| location.clone()).value,
            // TOML refuses `.5` and `2.`, which people type.
            (Err(_), Ok(number)) => Value::Float(number),
            (Err(_), Err(_)) => Value::Text(text.to_owned()),
        };
        let mut node = self;
        for key in path.splitn(DEEPEST_KEY, '.') {
            let Value::Table(entries) = &mut node.value else {
                return Err(ReadError::new(
                    &location,
                    format!("`{key}` is not inside a table; set the whole value"),
                ));
            };
            let index = entries.iter().position(|(name, _)| name == key).unwrap_or_else(|| {
                entries.push((
                    key.to_owned(),
                    Self { location: location.clone(), value: Value::Table(Vec::new()) },
                ));
                entries.len() - 1
            });
            node = &mut entries[index].1;
        }
        node.merge(Self { location, value });
        Ok(())
    }

    /// Tables are merged key by key. Any other value is replaced whole.
    fn merge(&mut self, newer: Self) {
        let (Value::Table(entries), Value::Table(newer_entries)) = (&mut self.value, &newer.value) else {
            *self = newer;
            return;
        };
        for (key, node) in newer_entries.iter().cloned() {
            match entries.iter_mut().find(|(name, _)| *name == key) {
                Some((_, older)) => older.merge(node),
                None => entries.push((key, node)),
            }
        }
    }
}

fn is_undecoded(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// Advice for a value that is clear to a person but is not valid TOML.
fn misspelt_value(line: &str) -> Option<&'static str> {
    let value = line.split('#').next()?.split_once('=')?.1.trim();
    if DeValue::parse(value).is_ok() {
        None
    } else if ["true", "false", "on", "off", "yes", "no"].contains(&value.to_lowercase().as_str()) {
        Some("write true or false, in small letters")
    } else if value.parse::<f64>().is_ok() {
        Some("write a number with a digit on each side of its point, and no other leading zero, as in 0.5")
    } else if value.starts_with(|first: char| first.is_ascii_digit()) {
        Some("write the number alone, with no unit")
    } else {
        value.starts_with(char::is_alphabetic).then_some("put the word in quotation marks (\")")
    }
}

/// The likely cause of an error in typed text, where that is more helpful than the parser's message.
pub(crate) fn typing_slip(line: &str) -> Option<&'static str> {
    let code = line.split('#').next().unwrap_or_default();
    let characters: Vec<char> = code.chars().collect();
    let comma_in_number =
        |three: &[char]| three[0].is_ascii_digit() && three[1] == ',' && three[2].is_ascii_digit();
    if code.starts_with("```") {
        Some("it is a Markdown fence; copy only the lines between the fences")
    } else if characters
        .iter()
        .any(|character| matches!(character, '\u{ff01}'..='\u{ff5e}' | '\u{3000}'..='\u{3002}'))
    {
        Some("it has full-width characters; type digits, signs and spaces in half-width (半角)")
    } else if code.contains(['“', '”', '‘', '’', '「', '」']) {
        Some("it has curly or Japanese quotation marks; use straight ones (\")")
    } else if code.contains(['\u{a0}', '\u{200b}', '−', '–'])
        || characters.windows(2).any(|two| two[0] == 'ー' && two[1].is_ascii_digit())
    {
        Some("it has a typographic space or minus sign; retype it")
    } else if characters.windows(3).any(comma_in_number) {
        Some("a number has a comma in it; write decimals with a point, as in 2.5")
    } else {
        None
    }
}
