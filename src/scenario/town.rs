//! The `[town]` table, and the picture that it may name.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Error;
use crate::files::picture;
use crate::files::table::Table;
use crate::sim::MAX_TOWNS;
use crate::sim::town::{Colour, Crest, LONGEST_NAME, PNG_URL, Town};

/// `folder` is where the scenario's file is. `None` forbids reading a file.
pub fn read(table: &mut Table, folder: Option<&Path>, town: &mut Town) -> Result<(), Error> {
    table.line("name", LONGEST_NAME, &mut town.name)?;
    let numbers = format!("a PNG file's name, or a number from 0 to {}", MAX_TOWNS - 1);
    let is_allowed =
        |given: &str| given.parse::<i128>().ok().is_none_or(|it| (0..MAX_TOWNS as i128).contains(&it));
    if let Some(given) = table.word("crest", &numbers, |given| is_allowed(given).then(|| given.to_owned()))? {
        // A path on the command line is relative to the current folder.
        let folder = folder.map(|folder| if table.is_override("crest") { Path::new("") } else { folder });
        town.crest = crest(&given, folder).map_err(|problem| table.refuse("crest", &problem))?;
    }
    let colour = |given: &str| if given == "none" { Some(None) } else { Colour::parse(given).map(Some) };
    town.colour = table.word("colour", "a colour such as \"#b3261e\", or \"none\"", colour)?.flatten();
    Ok(())
}

fn crest(given: &str, folder: Option<&Path>) -> Result<Crest, String> {
    if let Ok(number) = given.parse() {
        return Ok(Crest::BuiltIn(number));
    }
    let png = match (given.strip_prefix(PNG_URL), folder) {
        (Some(digits), _) => (STANDARD.decode(digits).map_err(|error| format!("it is not base64 ({error})")))
            .and_then(|bytes| picture::normalise_crest(&bytes))
            .map_err(|problem| format!("holds a picture, but {problem}")),
        (None, Some(folder)) => {
            let path = folder.join(given);
            picture::read_crest(&path).map_err(|problem| format!("names {}, but {problem}", path.display()))
        }
        (None, None) => Err("names a file, but a replay must hold the picture itself".to_owned()),
    };
    Ok(Crest::Picture(png?.into()))
}
