//! Reading a scenario: a TOML file and `--set` overrides, checked key by key.

mod keys;
mod town;

use std::path::{Path, PathBuf};

pub use crate::files::ReadError as Error;
use crate::files::tree::Node;
use crate::files::{Location, text};
use crate::sim::{Control, Scenario};

/// A scenario as the user gave it. It stays in this form so that a later override can change a preset.
#[derive(Clone, Debug, Default)]
pub struct Source {
    name: String,
    text: String,
    /// What a path in the text is relative to.
    folder: PathBuf,
    /// Whether the text may name no file.
    is_sealed: bool,
    overrides: Vec<String>,
    default_control: Option<Control>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let text = text::read(path).map_err(|problem| Error::new(&Location::named(&name), problem))?;
        Ok(Self { folder: path.parent().unwrap_or(path).to_owned(), ..Self::from_text(&name, &text) })
    }

    /// `name` stands for the file in messages.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned(), ..Self::default() }
    }

    /// Adds a `KEY=VALUE` that overrides the file and all earlier overrides.
    #[must_use]
    pub fn with(mut self, assignment: &str) -> Self {
        self.overrides.push(assignment.to_owned());
        self
    }

    /// For a scenario that comes from someone else, inside a replay. It must not read this user's files.
    #[must_use]
    pub(crate) fn sealed(self) -> Self {
        Self { is_sealed: true, ..self }
    }

    /// Sets the control that applies where the scenario names none.
    #[must_use]
    pub(crate) fn with_default_control(self, control: Control) -> Self {
        Self { default_control: Some(control), ..self }
    }

    pub fn resolve(&self) -> Result<Scenario, Error> {
        let mut root = Node::parse(&self.name, &self.text)?;
        for assignment in &self.overrides {
            root.assign(assignment)?;
        }
        let mut scenario = Scenario::default();
        scenario.control = self.default_control.unwrap_or(scenario.control);
        keys::read(&root, (!self.is_sealed).then_some(&self.folder), &mut scenario)?;
        Ok(scenario)
    }
}
