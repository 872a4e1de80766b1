//! The functions of `disk.rs` for a browser. A small text file is an item of `localStorage`, with its path as the key.
//! That storage is synchronous and shared between tabs, as a disk is.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::Storage;

use super::new_file::WriteError;

pub fn exists(path: &Path) -> bool {
    read(path).is_ok()
}

pub fn is_out_of_reach(_: &Path) -> bool {
    storage().is_err()
}

pub fn open(path: &Path) -> io::Result<impl Read> {
    read(path).map(Cursor::new)
}

pub fn replace(path: &Path, contents: &[u8]) -> Result<(), WriteError> {
    write(path, &String::from_utf8_lossy(contents)).map_err(|error| WriteError::new(path, &error))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?)?;
    storage()?.remove_item(&from.to_string_lossy()).map_err(io_error)
}

pub fn names_beside(path: &Path) -> Vec<String> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..).map_while(|index| storage.key(index).ok()?);
    let name = |key: String| Some(Path::new(&key).strip_prefix(path.parent()?).ok()?.to_str()?.to_owned());
    keys.filter_map(name).collect()
}

/// The message of a JavaScript exception.
pub fn io_error(exception: JsValue) -> io::Error {
    let message = exception.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    io::Error::other(message.unwrap_or_else(|| format!("{exception:?}")))
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().map(|window| window.local_storage()).transpose().map_err(io_error)?;
    storage.flatten().ok_or_else(|| io::Error::other("the browser has no storage"))
}

fn read(path: &Path) -> io::Result<String> {
    Ok(storage()?.get_item(&path.to_string_lossy()).map_err(io_error)?.ok_or(ErrorKind::NotFound)?)
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    storage()?.set_item(&path.to_string_lossy(), text).map_err(io_error)
}
