//! Why an export stopped.

use crate::files::new_file::WriteError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request cannot be met as it stands.
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Replay(#[from] crate::replay::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("the export was cancelled, and no file was written")]
    Cancelled,
    #[cfg(feature = "render")]
    #[error(transparent)]
    Gpu(#[from] crate::render::GpuError),
    #[cfg(feature = "render")]
    #[error("cannot encode a picture: {0}")]
    Png(#[from] png::EncodingError),
    #[cfg(feature = "render")]
    #[error("no video encoder was found: {}", super::film::ffmpeg::INSTALL_HINT)]
    NoEncoder,
    /// Holds ffmpeg's error output.
    #[cfg(feature = "render")]
    #[error("ffmpeg failed: {0}")]
    Encoder(String),
    #[cfg(not(feature = "render"))]
    #[error(
        "this build exports only .csv and .svg; build it with the default `graphics` feature for the rest"
    )]
    NoGraphics,
}
