//! Reads the settings with error recovery: an invalid line is skipped, and the rest is parsed again.

use std::collections::BTreeSet;
use std::path::Path;

use super::Settings;
use super::file::{entries, read_tree};
use crate::files::tree::Node;
use crate::files::{Location, ReadError, text};

/// Several times the number of settings. Each error costs another pass, so a long file of other text is
/// rejected.
const MAX_STATEMENTS: usize = 500;
const QUOTA: &str = "quota_mb";
const STAFF_KEY: &str = "staff_key";

/// The result of reading a settings file.
#[derive(Clone, Debug, Default)]
pub struct ParsedSettings {
    pub settings: Settings,
    /// In the order of the file.
    pub mistakes: Vec<ReadError>,
    pub uncertain: UncertainKeys,
    /// The indices of the lines that have no effect.
    pub(super) skipped: BTreeSet<usize>,
}

/// The kiosk settings that an unreadable line may have been meant to set, so that their defaults cannot be
/// trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UncertainKeys {
    pub quota: bool,
    pub staff_key: bool,
}

impl UncertainKeys {
    pub(crate) const ALL: Self = Self { quota: true, staff_key: true };
}

/// Fails only if the whole file is unusable: it cannot be opened, is not text, or has a newer version.
pub fn read(path: &Path) -> Result<ParsedSettings, ReadError> {
    let name = path.display().to_string();
    parse(&name, &text::read(path).map_err(|problem| ReadError::new(&Location::named(&name), problem))?)
}

pub(crate) fn parse(name: &str, text: &str) -> Result<ParsedSettings, ReadError> {
    let typed: Vec<&str> = text.lines().collect();
    let refuse = |problem: &str| Err(ReadError::new(&Location::named(name), problem));
    if text.contains('\0') {
        return refuse("it is not text in UTF-8; save it as UTF-8");
    } else if typed.iter().filter(|line| is_statement(line)).count() > MAX_STATEMENTS {
        return refuse("it has too many lines to be a settings file");
    }
    let (mut lines, mut parsed) = (typed.clone(), ParsedSettings::default());
    parsed.settings = loop {
        let (mistake, index) = match Node::parse(name, &lines.join("\n")).map(read_tree) {
            Ok(Ok(settings)) => break settings,
            Ok(Err(mistake)) => (mistake.clone(), mistake.line().unwrap_or(1) - 1),
            Err(mistake) => first_broken_statement(name, &lines, mistake),
        };
        let Some(line) = lines.get(index).filter(|line| !line.is_empty()) else { return Err(mistake) };
        if key_of(line) == "version" && is_newer(line) {
            return Err(mistake);
        }
        // Skip the keys under an invalid header too, or they would be read as keys of the previous table.
        let under = lines[index + 1..].iter().take_while(|next| is_header(line) && !is_header(next)).count();
        let mut skipped = vec![index];
        skipped.extend((index + 1..=index + under).filter(|&next| is_statement(lines[next])));
        skipped.iter().for_each(|&index| lines[index] = "");
        parsed.skipped.extend(skipped);
        parsed.mistakes.push(mistake);
    };
    parsed.mistakes.sort_by_key(ReadError::line);
    let skipped: Vec<&str> = parsed.skipped.iter().map(|&index| typed[index]).collect();
    let [quota, staff_key] = [QUOTA, STAFF_KEY].map(|key| is_uncertain(key, &lines, &skipped));
    Ok(ParsedSettings { uncertain: UncertainKeys { quota, staff_key }, ..parsed })
}

/// The parser reports an unclosed bracket or quote only on a later line. This searches back for the line that
/// broke the file, and returns its error and index.
fn first_broken_statement(name: &str, lines: &[&str], noticed: ReadError) -> (ReadError, usize) {
    let parse = |count: usize| Node::parse(name, &lines[..count].join("\n"));
    let last = noticed.line().unwrap_or(1).min(lines.len()).saturating_sub(1);
    let mut candidates = (0..=last).rev().filter(|&index| index == last || is_statement(lines[index]));
    let index = candidates.find(|&index| parse(index).is_ok()).unwrap_or(0);
    (parse(index + 1).err().unwrap_or(noticed), index)
}

/// A key is uncertain if a skipped line names it or a near miss of it. If no valid line sets it, any skipped
/// line that is not clearly about something else also makes it uncertain.
fn is_uncertain(key: &str, good: &[&str], skipped: &[&str]) -> bool {
    let names_it = |line: &&str| without_comment(line).to_lowercase().contains(key);
    let known = entries(&Settings::default());
    let is_explained = |line: &&str| {
        let typed = key_of(line);
        let is_table = is_header(line) && !line.contains('=');
        is_table || !is_statement(line) || typed == "version" || known.iter().any(|entry| entry.name == typed)
    };
    let resembles_it = |line: &&str| names_it(line) || strsim::jaro_winkler(&key_of(line), key) > 0.8;
    skipped.iter().any(resembles_it) || !good.iter().any(names_it) && !skipped.iter().all(is_explained)
}

fn is_newer(version_line: &str) -> bool {
    let value = without_comment(version_line).split_once('=').map(|(_, value)| value.trim().parse::<f64>());
    value.is_some_and(|value| value.is_ok_and(|version| version > super::file::VERSION as f64))
}

/// The last part of the key that a line appears to set, in lower case.
pub(super) fn key_of(line: &str) -> String {
    let path = line.split(['=', ':', '＝']).next().unwrap_or_default();
    let key = path.rsplit('.').next().unwrap_or_default().split_whitespace().next();
    key.unwrap_or_default().trim_matches(['"', '\'']).to_lowercase()
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn is_statement(line: &str) -> bool {
    !without_comment(line).is_empty()
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with(['[', '［'])
}
