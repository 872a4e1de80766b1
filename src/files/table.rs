//! Typed, range-checked reading of one TOML table. Any key that is not read is reported as unknown.

use super::tree::{Node, Value, typing_slip};
use super::{Location, ReadError};

/// The numbers that a key allows.
#[derive(Clone, Copy)]
pub enum Range {
    Between(f64, f64),
    /// Above zero, and at most this.
    Positive(f64),
}

impl Range {
    fn contains(self, number: f64) -> bool {
        match self {
            Self::Between(least, most) => least <= number && number <= most,
            Self::Positive(most) => 0.0 < number && number <= most,
        }
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let short =
            |number: f64| if number.abs() < 1e6 { format!("{number}") } else { format!("{number:e}") };
        match *self {
            Self::Between(least, most) => write!(out, "from {} to {}", short(least), short(most)),
            Self::Positive(most) => write!(out, "above 0 and at most {}", short(most)),
        }
    }
}

/// One of a key's choices: its value, its name, and its aliases.
pub type Alternative<T> = (T, &'static str, &'static [&'static str]);

/// Gives the full path of a key that was written in the wrong table.
type HomeOf = fn(&str) -> Option<String>;

pub struct Table<'a> {
    /// Empty, or ending in a dot.
    prefix: String,
    location: &'a Location,
    entries: &'a [(String, Node)],
    known: Vec<&'static str>,
    home_of: HomeOf,
}

impl<'a> Table<'a> {
    /// Calls `read` on the top-level table, and rejects any key that it leaves unread.
    pub(crate) fn read_top<T>(
        root: &'a Node,
        home_of: HomeOf,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        Self::read(root, "", home_of, read)
    }

    fn read<T>(
        node: &'a Node,
        path: &str,
        home_of: HomeOf,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let Value::Table(entries) = &node.value else { return Err(mismatch(node, path, "a table")) };
        let prefix = if path.is_empty() { String::new() } else { format!("{path}.") };
        let mut table = Self { prefix, location: &node.location, entries, known: Vec::new(), home_of };
        let result = read(&mut table)?;
        table.refuse_unknown_keys().map(|()| result)
    }

    /// Fails for a key that nothing has asked for. Call it early where a misspelt key would look like a missing one.
    pub(crate) fn refuse_unknown_keys(&self) -> Result<(), ReadError> {
        let unknown = self.entries.iter().find(|(key, _)| !self.known.contains(&key.as_str()));
        unknown.map_or(Ok(()), |(key, node)| Err(ReadError::new(&node.location, self.unknown(key))))
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(name, _)| name == key)
    }

    /// Whether the key's value comes from the command line, and not from the file.
    pub(crate) fn is_override(&self, key: &str) -> bool {
        self.entries.iter().any(|(name, node)| name == key && node.location.line.is_none())
    }

    fn unknown(&self, key: &str) -> String {
        let advice = match (nearest(key, self.known.iter().copied()), (self.home_of)(key)) {
            (_, Some(home)) => format!("did you mean `{home}`?"),
            (Some(near), None) => format!("did you mean `{}{near}`?", self.prefix),
            (None, None) => format!("the keys here are {}", self.known.join(", ")),
        };
        format!("unknown key `{}{key}`; {advice}", self.prefix)
    }

    fn take(&mut self, key: &'static str) -> Option<(&'a Node, String)> {
        self.known.push(key);
        self.entries
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, node)| (node, format!("{}{key}", self.prefix)))
    }

    /// An error at `key`'s line, or at the table's if the key is not given.
    pub(crate) fn refuse(&self, key: &str, problem: &str) -> ReadError {
        let given = self.entries.iter().find(|(name, _)| name == key);
        ReadError::new(
            given.map_or(self.location, |(_, node)| &node.location),
            format!("`{}{key}` {problem}", self.prefix),
        )
    }

    pub fn table(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.take(key).map_or(Ok(()), |(node, path)| Self::read(node, &path, self.home_of, read))
    }

    /// A list of `least` to `most` tables, if the key is given.
    pub(crate) fn tables<T>(
        &mut self,
        key: &'static str,
        [least, most]: [usize; 2],
        read: impl Fn(&mut Self) -> Result<T, ReadError>,
    ) -> Result<Option<Vec<T>>, ReadError> {
        let Some((node, path)) = self.take(key) else { return Ok(None) };
        match &node.value {
            Value::List(items) if (least..=most).contains(&items.len()) => {
                let item = |(index, item)| Self::read(item, &format!("{path}[{index}]"), self.home_of, &read);
                items.iter().enumerate().map(item).collect::<Result<_, _>>().map(Some)
            }
            _ => Err(mismatch(node, &path, &format!("a list of {least} to {most} tables"))),
        }
    }

    pub(crate) fn optional_number(
        &mut self,
        key: &'static str,
        range: Range,
    ) -> Result<Option<f64>, ReadError> {
        self.take(key).map(|(node, path)| number(node, &path, range)).transpose()
    }

    pub fn number(&mut self, key: &'static str, range: Range, value: &mut f64) -> Result<(), ReadError> {
        *value = self.optional_number(key, range)?.unwrap_or(*value);
        Ok(())
    }

    pub(crate) fn numbers<const N: usize>(
        &mut self,
        key: &'static str,
        range: Range,
        values: &mut [f64; N],
    ) -> Result<(), ReadError> {
        let Some((node, path)) = self.take(key) else { return Ok(()) };
        match &node.value {
            Value::List(items) if items.len() == N => {
                items.iter().zip(values).try_for_each(|(item, value)| {
                    *value = number(item, &path, range)?;
                    Ok(())
                })
            }
            other => {
                let mut error = mismatch(node, &path, &format!("a list of {N} numbers, each {range}"));
                if matches!(other, Value::List(items) if items.len() > N) {
                    error.problem +=
                        "; a decimal comma would split a number in two, so write a point, as in 2.5";
                }
                Err(error)
            }
        }
    }

    /// A whole number from 0 to `most`.
    pub fn count<T: TryFrom<i128>>(
        &mut self,
        key: &'static str,
        most: u64,
        value: &mut T,
    ) -> Result<(), ReadError> {
        self.count_between(key, [0, most], value)
    }

    pub(crate) fn count_between<T: TryFrom<i128>>(
        &mut self,
        key: &'static str,
        [least, most]: [u64; 2],
        value: &mut T,
    ) -> Result<(), ReadError> {
        let Some((node, path)) = self.take(key) else { return Ok(()) };
        let whole = match node.value {
            Value::Integer(number) => Some(number),
            Value::Float(number) if number.fract() == 0.0 => Some(number as i128),
            _ => None,
        };
        let allowed = whole.filter(|number| (i128::from(least)..=i128::from(most)).contains(number));
        let wanted =
            || if most == 0 { "0".to_owned() } else { format!("a whole number from {least} to {most}") };
        *value = allowed
            .and_then(|number| T::try_from(number).ok())
            .ok_or_else(|| mismatch(node, &path, &wanted()))?;
        Ok(())
    }

    pub(crate) fn switch(&mut self, key: &'static str, value: &mut bool) -> Result<(), ReadError> {
        match self.take(key) {
            None => {}
            Some((Node { value: Value::Boolean(truth), .. }, _)) => *value = *truth,
            Some((node, path)) => return Err(mismatch(node, &path, "true or false")),
        }
        Ok(())
    }

    /// Parses the key's text with `parse`, if the key is given. An integer is accepted as text.
    pub(crate) fn word<T>(
        &mut self,
        key: &'static str,
        wanted: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let Some((node, path)) = self.take(key) else { return Ok(None) };
        let parsed = match &node.value {
            Value::Text(text) => parse(text.trim()),
            Value::Integer(digit) => parse(&digit.to_string()),
            _ => None,
        };
        parsed.map(Some).ok_or_else(|| mismatch(node, &path, wanted))
    }

    /// Text of at most `longest` characters, on one line.
    pub(crate) fn line(
        &mut self,
        key: &'static str,
        longest: usize,
        value: &mut String,
    ) -> Result<(), ReadError> {
        self.text(key, longest, &[], value)
    }

    /// Text of at most `longest` characters, with no control characters except `controls`.
    pub(crate) fn text(
        &mut self,
        key: &'static str,
        longest: usize,
        controls: &[char],
        value: &mut String,
    ) -> Result<(), ReadError> {
        let is_allowed = |text: &str| {
            text.chars().count() <= longest
                && text.chars().all(|it| !it.is_control() || controls.contains(&it))
        };
        let wanted = format!("text of at most {longest} printable characters");
        if let Some(text) = self.word(key, &wanted, |text| is_allowed(text).then(|| text.to_owned()))? {
            *value = text;
        }
        Ok(())
    }

    /// One of some names, in any case.
    pub(crate) fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[Alternative<T>],
        value: &mut T,
    ) -> Result<(), ReadError> {
        let Some((node, path)) = self.take(key) else { return Ok(()) };
        let given =
            if let Value::Text(text) = &node.value { text.trim().to_lowercase() } else { String::new() };
        if let Some(choice) =
            choices.iter().find(|(_, name, others)| *name == given || others.contains(&given.as_str()))
        {
            *value = choice.0;
            return Ok(());
        }
        let names: Vec<&str> = choices.iter().map(|choice| choice.1).collect();
        let mut error = mismatch(node, &path, &format!("one of {}", names.join(", ")));
        if let Some(near) = nearest(&given, names.into_iter()) {
            error.problem += &format!("; did you mean `{near}`?");
        }
        Err(error)
    }
}

fn number(node: &Node, path: &str, range: Range) -> Result<f64, ReadError> {
    match node.value {
        Value::Integer(number) if range.contains(number as f64) => Ok(number as f64),
        Value::Float(number) if range.contains(number) => Ok(number),
        _ => Err(mismatch(node, path, &format!("a number {range}"))),
    }
}

fn mismatch(node: &Node, path: &str, wanted: &str) -> ReadError {
    let is_quoted = |text: &str| {
        text.trim().parse::<f64>().is_ok() && wanted.contains("number")
            || text.parse::<bool>().is_ok() && wanted.contains("true")
    };
    let slip = match &node.value {
        Value::Text(text) if is_quoted(text) => Some("write it without quotation marks"),
        Value::Text(text) => typing_slip(text),
        _ => None,
    };
    let cause = slip.map(|slip| format!(": {slip}")).unwrap_or_default();
    ReadError::new(&node.location, format!("`{path}` must be {wanted}, but is {}{cause}", node.value))
}

/// The name of which `given` is most likely a misspelling.
fn nearest<'n>(given: &str, names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let given = given.to_lowercase();
    let scored = names.map(|name| (strsim::jaro_winkler(&given, name), name));
    scored.filter(|&(score, _)| score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
