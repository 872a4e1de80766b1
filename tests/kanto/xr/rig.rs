//! Runs the real binary on Monado, moves its headset and controllers, and follows its status log.
//!
//! As in [`crate::desktop::stage`], a loaded machine only makes these tests slower. The OpenXR and Vulkan
//! validation layers are always on, and [`Rig::finish`] checks that they reported nothing.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::MutexGuard;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use image::RgbImage;
use kanto::i18n::Text;
use kanto::platform::headset::panel;
use kanto::snapshot::Pose;
use serde_json::Value;
use tempfile::TempDir;

use crate::desktop::stage::{find_label, take_turn};

pub const KANTO: &str = env!("CARGO_BIN_EXE_kanto");
const RUNTIME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/xr-runtime");
const PUPPET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/xr-puppet");
pub const PATIENCE: Duration = Duration::from_secs(120);
/// Where Monado's remote headset starts.
pub const HEAD: Vec3 = Vec3::new(0.0, 1.6, 0.0);

/// A command that is run with a runtime of its own. Give it the program as its arguments.
pub fn on_monado() -> Command {
    let mut command = Command::new(RUNTIME);
    command.args(["run", "--"]).env("XR_RUNTIME_VALIDATE", "1").env("XR_RUNTIME_SCALE", "30");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.env_remove("DBUS_SESSION_BUS_ADDRESS");
    command
}

/// Whether this is a test's second run, which has the runtime and its Vulkan driver.
pub fn is_on_monado() -> bool {
    std::env::var_os("XR_RUNTIME_REMOTE").is_some()
}

/// A runtime serves only the programs that it starts, so a test that calls it runs itself again under one.
pub fn run_again(mut command: Command, test: &str) {
    let _turn = take_turn();
    let output = command
        .arg(std::env::current_exe().unwrap())
        .args(["--nocapture", "--include-ignored", test])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
    assert_valid(&said);
}

fn assert_valid(output: &str) {
    let complaints =
        ["Validation Error", "Validation Warning", "VALID_ERROR", "VALID_WARNING", "XR_ERROR", " WARN kanto"];
    assert!(!complaints.iter().any(|complaint| output.contains(complaint)), "{output}");
}

pub struct Rig {
    child: Child,
    lines: Receiver<String>,
    /// Every line so far that is not a status.
    pub said: String,
    pub folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Rig {
    /// Runs `kanto ARGUMENTS` in a new folder, and returns once the first picture has faded in.
    pub fn start(arguments: &str) -> Self {
        Self::start_under(&[], arguments)
    }

    pub fn start_under(wrapper: &[&str], arguments: &str) -> Self {
        let (turn, folder) = (take_turn(), tempfile::tempdir().unwrap());
        let (reader, writer) = std::io::pipe().unwrap();
        let child = on_monado()
            .args([PUPPET, "-", "--"].iter().chain(wrapper).chain(&[KANTO]))
            .args(arguments.split(' '))
            .current_dir(&folder)
            .envs([("KANTO_LOG", "kanto=info,kanto::status=debug"), ("VK_LOADER_DEBUG", "layer")])
            .envs([("XDG_DATA_HOME", folder.path()), ("XDG_CONFIG_HOME", folder.path())])
            .envs([("LANGUAGE", "en"), ("KANTO_IGNORE_STALLS", "1")])
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut rig = Self { child, lines, said: String::new(), folder, _turn: turn };
        rig.until("the first picture", |status| status["headset"]["darkness"] == 0.0);
        rig
    }

    /// Steps of `scripts/xr-puppet`.
    pub fn act(&mut self, steps: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{steps}").unwrap();
    }

    /// Reads frames' statuses until one is as wanted, and returns it.
    pub fn until(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let (deadline, mut latest) = (Instant::now() + PATIENCE, Value::Null);
        while let Ok(status) = self.next_line(deadline) {
            let Some(status) = status else { continue };
            if wanted(&status) {
                return status;
            }
            latest = status;
        }
        panic!("never saw {what}; the last status was {latest}\n{}", self.said);
    }

    pub fn until_equal(&mut self, key: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.until(&format!("{key} = {value}"), |status| status[key] == value)
    }

    pub fn until_under_the_pole(&mut self) -> Value {
        self.until("the step under the pole", |status| {
            status["headset"]["under_the_pole"] == true && status["headset"]["darkness"] == 0.0
        })
    }

    /// Holds a button until it has had its effect, and lets it go. A runtime reports states, not presses.
    pub fn press(&mut self, button: &str, key: &str, value: impl Into<Value>) {
        self.act(&format!("{button} 1"));
        self.until_equal(key, value);
        self.act(&format!("{button} 0"));
        self.until("the release", |status| status["headset"]["buttons_down"] == 0);
    }

    /// Waits until `find` gives a point of the panel, and clicks there with the right trigger.
    pub fn click_at(&mut self, what: &str, find: impl Fn(&Value) -> Option<Vec2>) {
        let status = self.until(what, |status| find(status).is_some());
        let point = find(&status).unwrap();
        let (position, yaw) = serde_json::from_value(status["headset"]["panel"].clone()).unwrap();
        let on_panel = (point / panel::POINTS - 0.5) * panel::SIZE;
        let Vec3 { x, y, z } = Pose::level(position, yaw) * Vec3::new(on_panel.x, -on_panel.y, 1.0);
        self.act(&format!("right pose {x} {y} {z} 0 {} 0", yaw.to_degrees()));
        self.until("the pointer in place", |status| {
            serde_json::from_value(status["headset"]["pointer"].clone())
                .is_ok_and(|at| point.distance(at) < 3.0)
        });
        for pressed in [true, false] {
            self.act(&format!("right trigger {}", u8::from(pressed)));
            self.until("the trigger", |status| status["headset"]["pointer_down"] == pressed);
        }
    }

    pub fn click(&mut self, label: Text) {
        self.click_at(&format!("the label {label:?}"), |status| find_label(status, label));
    }

    /// Clicks Quit in the open menu.
    pub fn quit(&mut self) {
        self.click(Text::Quit);
        self.finish();
    }

    /// Takes pictures of the compositor until the left and the right eye's are as wanted.
    pub fn until_seen(&mut self, what: &str, wanted: impl Fn(&[RgbImage; 2]) -> bool) {
        let (deadline, path) = (Instant::now() + PATIENCE, self.folder.path().join("shot.png"));
        self.act("shot shot.png");
        while self.next_line(deadline).is_ok() {
            let Ok(picture) = image::open(&path) else { continue };
            let (width, height) = (picture.width() / 2, picture.height());
            if wanted(&[0, width].map(|left| picture.crop_imm(left, 0, width, height).into_rgb8())) {
                return;
            }
            std::fs::rename(&path, self.folder.path().join("last.png")).unwrap();
            self.act("shot shot.png");
        }
        self.folder.disable_cleanup(true);
        panic!("never saw {what}; the last picture is in {:?}\n{}", self.folder.path(), self.said);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for the program to end by itself, with status 0 and no complaint from either validation layer.
    pub fn finish(&mut self) {
        drop(self.child.stdin.take());
        let deadline = Instant::now() + PATIENCE;
        let end = std::iter::repeat_with(|| self.next_line(deadline)).find_map(Result::err);
        assert_eq!(end, Some(RecvTimeoutError::Disconnected), "it did not end\n{}", self.said);
        assert_eq!(self.child.wait().unwrap().code(), Some(0), "{}", self.said);
        assert!(self.said.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation\""), "{}", self.said);
        assert!(self.said.contains("Core Validation Layer is initialized"), "{}", self.said);
        assert_valid(&self.said);
    }

    /// A status, or `None` for any other line.
    fn next_line(&mut self, deadline: Instant) -> Result<Option<Value>, RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        let line = self.lines.recv_timeout(left)?;
        let status = line.split_once("kanto::status: ").and_then(|(_, json)| serde_json::from_str(json).ok());
        if status.is_none() {
            self.said += &(line + "\n");
        }
        Ok(status)
    }
}

/// The script is asked to end, so that it stops all that it started and tidies up.
impl Drop for Rig {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = Command::new("sh").arg("-c").arg(format!("kill -TERM {}", self.child.id())).status();
            _ = self.child.wait();
        }
    }
}
