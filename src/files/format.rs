//! The file formats that a replay can be exported to.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Gif,
    Png,
    Csv,
    Glb,
    Svg,
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Mp4, Self::Gif, Self::Png, Self::Csv, Self::Glb, Self::Svg];

    /// The file name's extension, without the dot.
    pub fn ending(self) -> &'static str {
        ["mp4", "gif", "png", "csv", "glb", "svg"][self as usize]
    }

    /// The format that the path's extension names. The error lists the known extensions.
    pub fn of(path: &Path) -> Result<Self, String> {
        let ending = path.extension().unwrap_or_default();
        Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending())).ok_or_else(|| {
            format!("{} must end in one of .{}", path.display(), Self::ALL.map(Self::ending).join(", ."))
        })
    }
}
