//! The system's default audio output device.
//!
//! kira has a backend for this, but it panics if a lost device will not reopen, gives up if there is no other
//! device, and cannot play on one that takes only integer samples.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use kira::backend::Renderer;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{
    self, BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize,
};

pub const CURE: &str = if cfg!(target_os = "linux") {
    "plug in speakers or headphones, before or during play; ALSA's `default` device must open (on Debian, \
     `pipewire-alsa` or `libasound2-plugins` connects it to the desktop's sound). The game and its videos work \
     without one"
} else {
    "plug in speakers or headphones, before or during play, and choose them as the output in the system's Sound \
     settings. The game and its videos work without one"
};

/// The device's buffer size in frames: 21 ms at 48 kHz. A smaller one underruns when the CPU draws the picture.
const BUFFER: u32 = 1024;
/// Frames mixed at a time. The mixer reads new commands between batches.
const BATCH: usize = 256;
/// A device with no clock, such as ALSA's `null`, would take a whole core. So the callback sleeps when it is
/// `MAX_LEAD` ahead of a clock that runs `MAX_CLOCK_RATIO` times real time. Real hardware never gets that far.
const MAX_LEAD: Duration = Duration::from_secs(2);
const MAX_CLOCK_RATIO: f64 = 1.02;

pub struct OutputDevice {
    device: cpal::Device,
    format: SampleFormat,
    config: StreamConfig,
}

/// A playing stream. Dropping it closes the device.
pub(super) struct Output {
    _stream: cpal::Stream,
    failed: Arc<AtomicBool>,
}

impl OutputDevice {
    /// The error is the system's reason.
    pub fn find() -> Result<Self, String> {
        quietly(|| {
            // `default_host` panics if ALSA's configuration cannot be read.
            let host = cpal::available_hosts().into_iter().find_map(|id| cpal::host_from_id(id).ok());
            let device =
                host.and_then(|host| host.default_output_device()).ok_or(ErrorKind::DeviceNotAvailable)?;
            let supported = device.default_output_config()?;
            let buffer_size = match *supported.buffer_size() {
                SupportedBufferSize::Range { min, max } if (min..=max).contains(&BUFFER) => {
                    BufferSize::Fixed(BUFFER)
                }
                _ => BufferSize::Default,
            };
            let config = StreamConfig { buffer_size, ..supported.config() };
            Ok(Self { device, format: supported.sample_format(), config })
        })
    }

    pub(crate) fn describe(&self) -> String {
        format!("{}, {} channels at {} Hz", self.device, self.config.channels, self.rate())
    }

    /// The sample rate, Hz.
    pub(super) fn rate(&self) -> u32 {
        self.config.sample_rate
    }

    pub(super) fn play(&self, renderer: Renderer) -> Result<Output, String> {
        quietly(|| match self.format {
            SampleFormat::F32 => self.stream::<f32>(renderer),
            SampleFormat::F64 => self.stream::<f64>(renderer),
            SampleFormat::I32 => self.stream::<i32>(renderer),
            SampleFormat::I24 => self.stream::<cpal::I24>(renderer),
            SampleFormat::I16 => self.stream::<i16>(renderer),
            SampleFormat::U8 => self.stream::<u8>(renderer),
            _ => Err(ErrorKind::UnsupportedConfig.into()),
        })
    }

    fn stream<T: SizedSample + FromSample<f32>>(
        &self,
        mut renderer: Renderer,
    ) -> Result<Output, cpal::Error> {
        let channels = self.config.channels;
        let mut mixed = vec![0.0; BATCH * usize::from(channels)];
        let (mut next_due, rate) = (None, f64::from(self.rate()));
        let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
            let due = next_due.get_or_insert_with(|| {
                silence_alsa_messages();
                Instant::now()
            });
            let seconds = (buffer.len() / usize::from(channels)) as f64 / rate;
            *due = Instant::now().max(*due) + Duration::from_secs_f64(seconds / MAX_CLOCK_RATIO);
            std::thread::sleep(due.saturating_duration_since(Instant::now() + MAX_LEAD));
            for batch in buffer.chunks_mut(mixed.len()) {
                renderer.on_start_processing();
                renderer.process(&mut mixed[..batch.len()], channels);
                batch.iter_mut().zip(&mixed).for_each(|(sample, &mixed)| *sample = T::from_sample(mixed));
            }
        };
        let failed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&failed);
        let on_error = move |error: cpal::Error| {
            // The stream plays on after these.
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
            {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let stream = self.device.build_output_stream(self.config, fill, on_error, None)?;
        stream.play()?;
        Ok(Output { _stream: stream, failed })
    }
}

impl Output {
    pub(crate) fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }
}

/// Runs `work` without ALSA's own messages: it prints eight lines each time that it finds no device.
fn quietly<T>(work: impl FnOnce() -> Result<T, cpal::Error>) -> Result<T, String> {
    silence_alsa_messages();
    work().map_err(|error| error.to_string())
}

/// Sends this thread's ALSA messages to a buffer, which the next call replaces.
fn silence_alsa_messages() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
