//! Keeps the screen saver and display sleep off. A desktop does not count a gamepad or a headset as activity.

use std::sync::mpsc::{Receiver, Sender, channel};

/// The screen stays awake until this is dropped. A thread of its own talks to the system, which may be slow.
pub struct KeepAwake {
    _stop: Sender<()>,
}

impl KeepAwake {
    pub fn start() -> Self {
        let (stop, stopped) = channel();
        if let Err(error) =
            std::thread::Builder::new().name("keep awake".into()).spawn(move || inhibit(&stopped))
        {
            tracing::info!("the screen may sleep: {error}");
        }
        Self { _stop: stop }
    }
}

#[cfg(not(target_os = "linux"))]
fn inhibit(stopped: &Receiver<()>) {
    let awake =
        keepawake::Builder::default().display(true).idle(true).app_name("kanto").reason("Playing").create();
    let _awake = awake.inspect_err(|error| tracing::info!("the screen may sleep: {error}"));
    _ = stopped.recv();
}

/// Desktops obey a D-Bus call, and a bare X server has a saver of its own. Each inhibition ends with its connection.
///
/// The `keepawake` crate is not used here: it leaves X11's saver running, and needs 44 more crates on Linux.
#[cfg(target_os = "linux")]
fn inhibit(stopped: &Receiver<()>) {
    use std::error::Error;
    use std::sync::mpsc::RecvTimeoutError;
    use std::time::Duration;

    use rustbus::connection::Timeout;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

    let call_desktop = || -> Result<_, Box<dyn Error>> {
        const SERVICE: &str = "org.freedesktop.ScreenSaver";
        let mut bus = rustbus::RpcConn::session_conn(Timeout::Duration(Duration::from_secs(2)))?;
        let call = rustbus::MessageBuilder::new().call("Inhibit").at(SERVICE).with_interface(SERVICE);
        let mut call = call.on("/org/freedesktop/ScreenSaver").build();
        call.body.push_param2("kanto", "Playing")?;
        bus.send_message(&mut call)?
            .write_all()
            .map_err(rustbus::connection::ll_conn::force_finish_on_error)?;
        Ok(bus)
    };
    let _bus = call_desktop().inspect_err(|error| tracing::debug!("no desktop to keep awake: {error}"));
    let x11 = x11rb::connect(None);
    while stopped.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
        if let Ok((connection, _)) = &x11 {
            _ = connection.force_screen_saver(ScreenSaver::RESET).and_then(|_| connection.flush());
        }
    }
}
