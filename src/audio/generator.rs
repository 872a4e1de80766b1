//! Adapts a real-time generator to kira's `Sound`, with parameters sent from another thread.

use std::convert::Infallible;

use kira::Frame;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};

/// Runs in the audio callback, so it must not allocate or block.
pub trait Generator: Send + 'static {
    type Params: Copy + Send + 'static;

    /// Called with the latest parameters only. Earlier ones may be skipped.
    fn set(&mut self, params: Self::Params);

    /// Adds to `out`, whose frames are `dt` seconds apart.
    fn play(&mut self, out: &mut [Frame], dt: f64);
}

/// Wraps a generator for a track's `play`. It sounds until the track is dropped.
pub struct Live<I>(pub I);

impl<I: Generator> SoundData for Live<I> {
    type Error = Infallible;
    type Handle = CommandWriter<I::Params>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Self::Handle), Infallible> {
        let (writer, params) = command_writer_and_reader();
        Ok((Box::new(Playing { generator: self.0, params }), writer))
    }
}

struct Playing<I: Generator> {
    generator: I,
    params: CommandReader<I::Params>,
}

impl<I: Generator> Sound for Playing<I> {
    fn on_start_processing(&mut self) {
        if let Some(params) = self.params.read() {
            self.generator.set(params);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        self.generator.play(out, dt);
    }

    fn finished(&self) -> bool {
        false
    }
}
