//! H.264 and AAC through the system's ffmpeg.
//!
//! Frames are written to a pipe, which acts as a bounded queue: rendering blocks when ffmpeg falls behind. The
//! sound is passed in a file, because stdin is the only pipe that every system offers.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use image::RgbaImage;

use crate::audio::OfflineRenderer;
use crate::export::Error;
use crate::render::Quality;

pub(crate) const INSTALL_HINT: &str = if cfg!(windows) {
    "for .mp4, run `winget install ffmpeg`, then start kanto again. A .gif needs nothing installed"
} else if cfg!(target_os = "macos") {
    "for .mp4, install ffmpeg (`brew install ffmpeg`) and have it on the PATH. A .gif needs nothing installed"
} else {
    "for .mp4, install ffmpeg with libx264 (on Debian, `sudo apt install ffmpeg`) and have it on the PATH. A .gif \
     needs nothing installed"
};

/// By default ffmpeg converts with the BT.601 matrix and does not tag it. Players then assume BT.709, which shifts
/// the amber. So this converts with BT.709 and tags it. The pixels keep the sRGB transfer curve.
const COLOUR: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+bitexact,\
    format=yuv420p,setsar=1,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
/// `aq-mode=3` spends bits on the dark, where a night sky would otherwise break into bands.
const CODEC: [&str; 6] = ["-c:v", "libx264", "-crf", "18", "-x264-params", "aq-mode=3"];
/// For each quality. A lower one is chosen to save time.
const PRESETS: [&str; 3] = ["superfast", "veryfast", "medium"];
const SOUND_CODEC: [&str; 6] = ["-c:a", "aac", "-b:a", "192k", "-flags:a", "+bitexact"];
const CONTAINER: [&str; 4] = ["-f", "mp4", "-fflags", "+bitexact"];
/// How much of ffmpeg's error output is reported, in bytes. The cause comes first.
const MAX_MESSAGE_BYTES: u64 = 1000;

fn ffmpeg() -> Command {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new("ffmpeg");
    // Without this flag, Windows opens a console for ffmpeg over a game that has none.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}

/// The name and version of the system's ffmpeg, if there is one and it can write H.264.
pub fn find() -> Option<String> {
    let answer = |question: &str| {
        let output = ffmpeg().arg(question).stdin(Stdio::null()).output();
        Some(
            String::from_utf8_lossy(&output.inspect_err(|error| tracing::info!("{error}")).ok()?.stdout)
                .into_owned(),
        )
    };
    answer("-encoders")?.split_whitespace().find(|&word| word == "libx264")?;
    let version = answer("-version")?;
    Some(format!("ffmpeg {}, with libx264", version.split_whitespace().nth(2)?))
}

pub(super) struct Video {
    pub size: [u32; 2],
    pub fps: f64,
    pub quality: Quality,
    /// This many bytes are reserved for the index, and those left over follow it as free space.
    pub index_room: Option<u64>,
}

/// A running ffmpeg. Dropping it ends the process.
pub(super) struct Encoder {
    process: Child,
    /// ffmpeg's stderr. It is a file, because an unread pipe could fill and block the process.
    log: File,
}

impl Encoder {
    /// `sound` holds 16-bit little-endian stereo samples at [`OfflineRenderer::RATE`].
    pub fn start(path: &Path, sound: &Path, video: Video) -> Result<Self, Error> {
        let Video { size: [width, height], fps, quality, index_room } = video;
        // Either way the index comes first, so that a browser plays while it downloads.
        let index = index_room.map_or(["-movflags".to_owned(), "+faststart".to_owned()], |room| {
            ["-moov_size".to_owned(), room.to_string()]
        });
        let log = tempfile::tempfile().map_err(encoder_error)?;
        let process = ffmpeg()
            // Without this, some versions give status 0 after failing to write the index, as on a full disk.
            .arg("-xerror")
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
            .args(["-preset", PRESETS[quality as usize]])
            .args(SOUND_CODEC)
            .args(CONTAINER)
            .args(index)
            .arg(as_file(path))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log.try_clone().map_err(encoder_error)?)
            .spawn()
            .map_err(encoder_error)?;
        Ok(Self { process, log })
    }

    pub fn add(&mut self, frame: &RgbaImage) -> Result<(), Error> {
        let Some(Err(error)) = self.process.stdin.as_mut().map(|pipe| pipe.write_all(frame)) else {
            return Ok(());
        };
        // A broken pipe means that ffmpeg has exited, and its own message is more useful.
        self.finish().and(Err(encoder_error(error)))
    }

    /// Closes the pipe, and waits for the frames that ffmpeg still holds.
    pub fn finish(&mut self) -> Result<(), Error> {
        let status = self.process.wait().map_err(encoder_error)?;
        if status.success() {
            return Ok(());
        }
        let mut message = Vec::new();
        self.log.rewind().map_err(encoder_error)?;
        (&self.log).take(MAX_MESSAGE_BYTES).read_to_end(&mut message).map_err(encoder_error)?;
        let message = String::from_utf8_lossy(&message);
        Err(Error::Encoder(format!("{} ({status})", message.trim())))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        // ffmpeg must exit before its output is removed, or it could create the file again.
        if let Err(error) = self.process.kill().and_then(|()| self.process.wait()) {
            tracing::debug!(%error, "could not stop ffmpeg");
        }
    }
}

/// The `file:` prefix keeps ffmpeg from taking a path for an option or a URL.
fn as_file(path: &Path) -> OsString {
    let mut address = OsString::from("file:");
    address.push(path);
    address
}

fn encoder_error(error: io::Error) -> Error {
    Error::Encoder(error.to_string())
}
