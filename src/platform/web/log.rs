//! The log, on the browser's console.

use std::io::{self, Write};

use tracing::{Level, Metadata};
use tracing_subscriber::filter::{ParseError, Targets};
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;
use web_sys::console;

const DEFAULT_FILTER: &str = "kanto=warn,wgpu=error";

pub fn start(filter: Option<&str>) -> Result<(), ParseError> {
    std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
    let targets: Targets = format!("{DEFAULT_FILTER},{}", filter.unwrap_or(DEFAULT_FILTER)).parse()?;
    // wasm has no system clock, and the console shows the time and the level itself.
    let lines =
        tracing_subscriber::fmt::layer().without_time().with_level(false).with_writer(Console(Level::INFO));
    _ = tracing_subscriber::registry().with(lines).with(targets).try_init();
    Ok(())
}

#[derive(Clone, Copy)]
struct Console(Level);

impl MakeWriter<'_> for Console {
    type Writer = Self;

    fn make_writer(&self) -> Self {
        *self
    }

    fn make_writer_for(&self, line: &Metadata) -> Self {
        Self(*line.level())
    }
}

impl Write for Console {
    /// Each call is one whole line.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let print = match self.0 {
            Level::ERROR => console::error_1,
            Level::WARN => console::warn_1,
            _ => console::info_1,
        };
        print(&String::from_utf8_lossy(line).trim_end().into());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
