//! H.264 and AAC through the system's ffmpeg.
//!
//! Frames go down a pipe, which is the bounded queue: when ffmpeg falls behind, the drawing waits. The sound
//! is in a file by then, since only one pipe is to be had on every system.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use image::RgbaImage;

use crate::audio::OfflineRenderer;
use crate::export::Error;

pub const CURE: &str = "for .mp4, install ffmpeg with libx264 (Debian: `sudo apt install ffmpeg`; Windows: \
    `winget install ffmpeg`) and have it on the PATH. A .gif needs nothing installed";

/// Left alone, ffmpeg converts by the matrix of standard definition and does not say so. Players then guess
/// the matrix of high definition, and the amber shifts. The pixels keep sRGB's curve, and are tagged with it.
const COLOUR: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+bitexact,\
    format=yuv420p,setsar=1,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
/// `aq-mode=3` spends bits on the dark, where a night sky would otherwise break into bands.
const CODEC: [&str; 6] = ["-c:v", "libx264", "-crf", "18", "-x264-params", "aq-mode=3"];
const SOUND_CODEC: [&str; 6] = ["-c:a", "aac", "-b:a", "192k", "-flags:a", "+bitexact"];
/// `faststart` moves the index to the front, so that a browser plays while it downloads.
const CONTAINER: [&str; 6] = ["-f", "mp4", "-movflags", "+faststart", "-fflags", "+bitexact"];
/// How much of ffmpeg's complaint is passed on, in bytes. The cause comes first.
const LONGEST_COMPLAINT: u64 = 1000;

/// The name and version of the system's ffmpeg, if there is one and it can write H.264.
pub fn find() -> Option<String> {
    let answer = |question: &str| {
        let output = Command::new("ffmpeg").arg(question).stdin(Stdio::null()).output();
        Some(
            String::from_utf8_lossy(&output.inspect_err(|error| tracing::info!("{error}")).ok()?.stdout)
                .into_owned(),
        )
    };
    answer("-encoders")?.split_whitespace().find(|&word| word == "libx264")?;
    let version = answer("-version")?;
    Some(format!("ffmpeg {}, with libx264", version.split_whitespace().nth(2)?))
}

/// A running ffmpeg. Dropping it ends the process.
pub(super) struct Encoder {
    process: Child,
    /// Its stderr. A pipe that nobody was reading could fill, and stall it.
    log: File,
}

impl Encoder {
    /// `sound` holds stereo samples of 16 bits, the low byte first, at [`OfflineRenderer::RATE`].
    pub fn start(path: &Path, sound: &Path, [width, height]: [u32; 2], fps: f64) -> Result<Self, Error> {
        let log = tempfile::tempfile().map_err(trouble)?;
        let process = Command::new("ffmpeg")
            .args(["-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgba"])
            .args(["-video_size", &format!("{width}x{height}"), "-framerate", &fps.to_string()])
            .args([
                "-i",
                "pipe:0",
                "-f",
                "s16le",
                "-ac",
                "2",
                "-ar",
                &OfflineRenderer::RATE.to_string(),
                "-i",
            ])
            .arg(as_file(sound))
            .args(["-vf", COLOUR])
            .args(CODEC)
            .args(SOUND_CODEC)
            .args(CONTAINER)
            .arg(as_file(path))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log.try_clone().map_err(trouble)?)
            .spawn()
            .map_err(trouble)?;
        Ok(Self { process, log })
    }

    pub fn add(&mut self, frame: &RgbaImage) -> Result<(), Error> {
        let Some(Err(error)) = self.process.stdin.as_mut().map(|pipe| pipe.write_all(frame)) else {
            return Ok(());
        };
        // The pipe breaks because ffmpeg has stopped, and its own reason says more.
        self.finish().and(Err(trouble(error)))
    }

    /// Closes the pipe, and waits for the frames that ffmpeg still holds.
    pub fn finish(&mut self) -> Result<(), Error> {
        let status = self.process.wait().map_err(trouble)?;
        let mut complaint = Vec::new();
        self.log.rewind().map_err(trouble)?;
        (&self.log).take(LONGEST_COMPLAINT).read_to_end(&mut complaint).map_err(trouble)?;
        let complaint = String::from_utf8_lossy(&complaint);
        // Some versions give status 0 after failing to write the index, as on a full disk.
        if status.success() && !complaint.contains("Error") {
            return Ok(());
        }
        Err(Error::Encoder(format!("{} ({status})", complaint.trim())))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        // It must be gone before its file is removed, or it could make the file again.
        if let Err(error) = self.process.kill().and_then(|()| self.process.wait()) {
            tracing::debug!(%error, "could not stop ffmpeg");
        }
    }
}

/// With the protocol named, no path can be taken for an option or an address.
fn as_file(path: &Path) -> OsString {
    let mut address = OsString::from("file:");
    address.push(path);
    address
}

fn trouble(error: io::Error) -> Error {
    Error::Encoder(error.to_string())
}
