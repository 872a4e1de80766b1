//! Runs the real binary on a private X server, with the virtual pad if asked, and follows its status log.
//!
//! A loaded machine only makes these tests slower: they wait for a state and never for a time, they find what to
//! click in the status log, and `KANTO_IGNORE_STALLS` keeps a slow frame from pausing the program.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use glam::Vec2;
use kanto::i18n::{Language, Localise, Text};
use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

pub const KANTO: &str = env!("CARGO_BIN_EXE_kanto");
pub const VIRTUAL_PAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/virtual-pad");
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Software rendering takes every core, so only one window or headset runs at a time.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child that does not outlive its test. It is asked to end, so that it can tidy up.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs what is needed")),
        )
    }

    fn signal(&self, name: &str) {
        _ = Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            self.signal("CONT");
            self.signal("TERM");
            _ = self.0.wait();
        }
    }
}

/// An X server with no window manager.
pub struct Screen {
    name: String,
    /// Stands in for the user's data and config folders.
    data: TempDir,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    pub fn new() -> Self {
        let turn = take_turn();
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nolisten", "tcp"];
        let mut server =
            Process::spawn(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self {
            name: format!(":{}", number.trim()),
            data: TempDir::new().unwrap(),
            _server: server,
            _turn: turn,
        }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env_remove("DBUS_SESSION_BUS_ADDRESS");
        command
            .env("XDG_DATA_HOME", self.data.path())
            .env("XDG_CONFIG_HOME", self.data.path().join("config"));
        command.env("LANGUAGE", "en").env("KANTO_IGNORE_STALLS", "1");
        command
    }

    /// kanto with the pad plugged in. The pad's script is the command's input.
    pub fn kanto_with_pad(&self, log: &NamedTempFile) -> Command {
        let mut command = self.command(VIRTUAL_PAD);
        command.arg("--log").arg(log.path()).args(["-", "--", KANTO]);
        command
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = self
            .command("xdotool")
            .args(arguments.split(' '))
            .output()
            .expect("no xdotool: run scripts/test");
        assert!(output.status.success(), "xdotool {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

fn status_in(line: &str) -> Option<Value> {
    serde_json::from_str(&line[line.find('{')?..]).ok()
}

/// A rectangle of the UI from the status log, in points.
fn rect(corners: &Value) -> Option<egui::Rect> {
    let [left, top, right, bottom]: [f32; 4] = serde_json::from_value(corners.clone()).ok()?;
    Some(egui::Rect::from_x_y_ranges(left..=right, top..=bottom))
}

/// The middle of an English label, in points, if the frame shows it.
pub fn find_label(status: &Value, label: Text) -> Option<Vec2> {
    let centre = rect(&status["ui"]["labels"][&*label.localise(Language::default())])?.center();
    Some(Vec2::new(centre.x, centre.y))
}

/// Everything in the frame that can be clicked, in points.
pub fn click_targets(status: &Value) -> impl Iterator<Item = egui::Rect> {
    status["ui"]["targets"].as_array().into_iter().flatten().filter_map(rect)
}

/// The point that is `share` of the way along the replay viewer's timeline, which is its widest strip.
pub fn find_on_timeline(status: &Value, share: f32) -> Option<Vec2> {
    let strips = click_targets(status).filter(|target| target.aspect_ratio() > 10.0);
    let timeline = strips.max_by(|a, b| a.width().total_cmp(&b.width()))?;
    Some(Vec2::new(timeline.left() + share * timeline.width(), timeline.center().y))
}

pub struct Stage {
    program: Process,
    log: Receiver<String>,
    messages: RefCell<String>,
    /// The last status that [`Self::finish`] read, or null.
    pub final_status: Value,
    pad_log: NamedTempFile,
    screen: Screen,
}

impl Stage {
    pub fn with_pad(arguments: &str) -> Self {
        Self::start(arguments, Screen::kanto_with_pad)
    }

    /// The window is given the focus.
    pub fn with_keyboard(arguments: &str) -> Self {
        Self::with_environment(arguments, &[])
    }

    /// The same, with these variables set.
    pub fn with_environment(arguments: &str, variables: &[(&str, &str)]) -> Self {
        let stage = Self::start(arguments, |screen, _| {
            let mut command = screen.command(KANTO);
            command.envs(variables.iter().copied());
            command
        });
        stage.on_window("windowfocus --sync WINDOW");
        stage
    }

    /// Returns once the first frame is up.
    pub fn start(arguments: &str, command: impl FnOnce(&Screen, &NamedTempFile) -> Command) -> Self {
        let (screen, pad_log) = (Screen::new(), NamedTempFile::new().unwrap());
        let mut command = command(&screen, &pad_log);
        command.args(arguments.split_whitespace()).env("KANTO_LOG", "kanto=warn,kanto::status=debug");
        let mut program =
            Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
        let (sender, log) = channel();
        let lines = BufReader::new(program.0.stderr.take().unwrap()).lines();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let stage =
            Self { program, log, messages: RefCell::default(), final_status: Value::Null, pad_log, screen };
        stage.until("the first frame", |_| true);
        stage
    }

    /// Reads frames' statuses until one is as wanted, and returns it.
    pub fn until(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        let mut latest = Value::Null;
        while let Some(line) =
            deadline.checked_duration_since(Instant::now()).and_then(|left| self.log.recv_timeout(left).ok())
        {
            match status_in(&line) {
                Some(status) if wanted(&status) => return status,
                Some(status) => latest = status,
                None => *self.messages.borrow_mut() += &(line + "\n"),
            }
        }
        panic!("never saw {what}; the last status was {latest}\n{}", self.messages());
    }

    /// Waits for the log to end, and returns the last status in what was still unread.
    pub fn last_status(&self) -> Option<Value> {
        self.log.iter().filter_map(|line| status_in(&line)).last()
    }

    /// What has been read of stderr, besides the statuses.
    pub fn messages(&self) -> String {
        self.messages.borrow().clone()
    }

    pub fn data_folder(&self) -> &Path {
        self.screen.data.path()
    }

    pub fn until_equal(&self, key: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.until(&format!("{key} = {value}"), |status| status[key] == value)
    }

    /// One line of the pad's script.
    pub fn pad(&mut self, line: &str) {
        writeln!(self.program.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn tap(&mut self, button: &str) {
        self.pad(&format!("{button} 1\n{button} 0"));
    }

    /// The steps that the pad has played, and its rumble.
    pub fn pad_log(&self) -> String {
        std::fs::read_to_string(self.pad_log.path()).unwrap()
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Waits until a 480 × 270 window at the screen's corner has captured the pointer, and warped it to its middle.
    pub fn until_pointer_is_centred(&self) {
        self.until("the pointer in the middle", |_| {
            self.xdotool("getmouselocation").starts_with("x:240 y:135 ")
        });
    }

    /// The most that the heavy motor has been asked for so far.
    pub fn strongest_rumble(&self) -> f64 {
        let log = self.pad_log();
        let strength = |line: &str| line.split_once("rumble ")?.1.split(' ').next()?.parse().ok();
        log.lines().filter_map(strength).fold(0.0, f64::max)
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.screen.xdotool(arguments)
    }

    /// Runs xdotool with the window's id in place of `WINDOW`.
    pub fn on_window(&self, arguments: &str) -> String {
        self.xdotool(&arguments.replace("WINDOW", &self.xdotool("search --limit 1 --classname kanto")))
    }

    /// Waits until `find` gives a point of the UI, and moves the pointer there.
    pub fn point_at(&self, what: &str, find: impl Fn(&Value) -> Option<Vec2>) {
        let status = self.until(what, |status| find(status).is_some());
        let pixel =
            (find(&status).unwrap() * status["ui"]["pixels_per_point"].as_f64().unwrap() as f32).round();
        self.on_window(&format!("mousemove --window WINDOW {} {}", pixel.x, pixel.y));
    }

    pub fn click(&self, label: Text) {
        self.point_at(&format!("the label {label:?}"), |status| find_label(status, label));
        self.xdotool("click 1");
    }

    pub fn signal(&self, name: &str) {
        self.program.signal(name);
    }

    /// Waits for the program to end by itself, with status 0, and returns its output.
    pub fn finish(&mut self) -> String {
        let deadline = Instant::now() + PATIENCE;
        while let Some(line) = self.log.recv_timeout(PATIENCE).ok().filter(|_| Instant::now() < deadline) {
            self.final_status = status_in(&line).unwrap_or(self.final_status.take());
        }
        assert!(Instant::now() < deadline, "it did not end");
        let mut output = String::new();
        self.program.0.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        assert_eq!(self.program.0.wait().unwrap().code(), Some(0));
        output
    }
}
