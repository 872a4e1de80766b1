//! Sounds that are made as they play, and take their orders from another thread.

use std::convert::Infallible;

use kira::Frame;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};

/// It runs in the sound card's callback, so it must neither allocate nor wait.
pub trait Instrument: Send + 'static {
    type Order: Copy + Send + 'static;

    /// Only the latest order arrives.
    fn obey(&mut self, order: Self::Order);

    /// Adds to `out`, whose frames are `dt` seconds apart.
    fn play(&mut self, out: &mut [Frame], dt: f64);
}

/// What a track's `play` takes. The instrument sounds for as long as the track lasts.
pub struct Live<I>(pub I);

impl<I: Instrument> SoundData for Live<I> {
    type Error = Infallible;
    type Handle = CommandWriter<I::Order>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Self::Handle), Infallible> {
        let (writer, orders) = command_writer_and_reader();
        Ok((Box::new(Playing { instrument: self.0, orders }), writer))
    }
}

struct Playing<I: Instrument> {
    instrument: I,
    orders: CommandReader<I::Order>,
}

impl<I: Instrument> Sound for Playing<I> {
    fn on_start_processing(&mut self) {
        if let Some(order) = self.orders.read() {
            self.instrument.obey(order);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        self.instrument.play(out, dt);
    }

    fn finished(&self) -> bool {
        false
    }
}
