//! How the player's town looks. It is part of a scenario so that a replay carries it; the physics never reads it.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Serialize, Serializer};

/// The most characters in a name.
pub const LONGEST_NAME: usize = 4;
/// A picture is stored in a scenario as a data URL that starts with this.
pub const PNG_URL: &str = "data:image/png;base64,";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Town {
    pub name: String,
    pub crest: Crest,
    /// `None` gives red ink and indigo coats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crest {
    /// Less than [`super::MAX_TOWNS`].
    BuiltIn(usize),
    /// A square PNG, with no metadata.
    Picture(Arc<[u8]>),
}

/// sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

const USUAL_NAME: &str = "若";

impl Default for Town {
    fn default() -> Self {
        Self { name: USUAL_NAME.to_owned(), crest: Crest::BuiltIn(0), colour: None }
    }
}

impl Town {
    pub fn is_default(&self) -> bool {
        // Every frame asks, and making a default would allocate.
        let Self { name, crest, colour } = self;
        name == USUAL_NAME && *crest == Crest::BuiltIn(0) && colour.is_none()
    }
}

impl Colour {
    /// From `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        let [_, rgb @ ..] =
            u32::from_str_radix(text.strip_prefix('#').filter(is_hex)?, 16).ok()?.to_be_bytes();
        Some(Self(rgb))
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Crest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::BuiltIn(number) => number.serialize(serializer),
            Self::Picture(png) => serializer.collect_str(&format_args!("{PNG_URL}{}", STANDARD.encode(png))),
        }
    }
}
