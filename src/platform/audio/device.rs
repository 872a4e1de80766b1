//! The system's default sound card.
//!
//! kira has a backend for this, but it panics if a card that has gone will not open again, gives up if there
//! is none to go to, and cannot play on one that takes only integers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use kira::backend::Renderer;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{
    self, BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize,
};

pub const CURE: &str = "plug in speakers or headphones, before or during play; on Linux ALSA's `default` device \
    must open (on Debian, `pipewire-alsa` or `libasound2-plugins` leads it to the desktop's sound). Everything \
    else works without sound, and videos have it all the same";

/// Frames in each of the card's buffers: 21 ms at 48 kHz. Fewer run dry when the CPU draws the picture.
const BUFFER: u32 = 1024;
/// Frames that are mixed at a time. The mixer takes new orders between two such.
const BATCH: usize = 256;
/// A device with no clock, such as ALSA's `null`, would take a whole core. So one that gets this far ahead of
/// a clock this fast is made to wait, which never happens to a real card.
const LONGEST_LEAD: Duration = Duration::from_secs(2);
const FASTEST_CARD: f64 = 1.02;

pub struct OutputDevice {
    device: cpal::Device,
    format: SampleFormat,
    config: StreamConfig,
}

/// Sound that is playing. Dropping it closes the card.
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

    pub fn describe(&self) -> String {
        format!("{}, {} channels at {} Hz", self.device, self.config.channels, self.rate())
    }

    /// Hz.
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
        let (mut governor, rate) = (None, f64::from(self.rate()));
        let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
            let due = governor.get_or_insert_with(|| {
                muffle_this_thread();
                Instant::now()
            });
            let seconds = (buffer.len() / usize::from(channels)) as f64 / rate;
            *due = Instant::now().max(*due) + Duration::from_secs_f64(seconds / FASTEST_CARD);
            std::thread::sleep(due.saturating_duration_since(Instant::now() + LONGEST_LEAD));
            for batch in buffer.chunks_mut(mixed.len()) {
                renderer.on_start_processing();
                renderer.process(&mut mixed[..batch.len()], channels);
                batch.iter_mut().zip(&mixed).for_each(|(sample, &mixed)| *sample = T::from_sample(mixed));
            }
        };
        let failed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&failed);
        let complain = move |error: cpal::Error| {
            // The stream plays on after these.
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
            {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let stream = self.device.build_output_stream(self.config, fill, complain, None)?;
        stream.play()?;
        Ok(Output { _stream: stream, failed })
    }
}

impl Output {
    pub fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }
}

/// Left alone, ALSA writes eight lines to the terminal each time that it finds no card.
fn quietly<T>(work: impl FnOnce() -> Result<T, cpal::Error>) -> Result<T, String> {
    muffle_this_thread();
    work().map_err(|error| error.to_string())
}

/// ALSA's messages then go to a buffer, which the next call replaces.
fn muffle_this_thread() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
