//! The turns in a session's life that Monado cannot be made to take, played by a script in its place.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kanto::app::App;
use kanto::platform::headset::Picture;
use kanto::platform::headset::haptics::Pulse;
use kanto::platform::headset::input::HeadsetInput;
use kanto::platform::openxr::Error;
use kanto::platform::openxr::frame_loop::{self, Desktop};
use kanto::platform::openxr::headset::{Headset, SessionCommand, SessionEvent};
use kanto::platform::openxr::mirror::{self, Message, Score};
use kanto::platform::storage::{Locations, Storage};
use kanto::platform::{Options, window};
use kanto::render::Quality;
use kanto::replay::Replay;
use kanto::settings::Comfort;
use openxr::SessionState as State;
use openxr::sys::Result as Code;

use super::wearer::{RIGHT, Wearer, source, standing};
use crate::desktop::player::archive_named;

const FRAME: f64 = 0.1;

#[derive(Clone, Copy)]
enum Step {
    Tell(SessionEvent),
    /// With the main hand's A down or up.
    Frame(bool),
    /// The clock goes on with no frames, s.
    Absence(f64),
    /// The next frame fails.
    Fail(Code),
    LoseGpu,
    Panic,
}

fn states(states: &[State]) -> Vec<Step> {
    states.iter().map(|&state| Step::Tell(SessionEvent::State(state))).collect()
}

fn put_on() -> Vec<Step> {
    states(&[State::IDLE, State::READY, State::SYNCHRONIZED, State::VISIBLE, State::FOCUSED])
}

fn take_off() -> Vec<Step> {
    states(&[State::VISIBLE, State::SYNCHRONIZED, State::STOPPING, State::IDLE])
}

fn seconds(count: usize) -> Vec<Step> {
    vec![Step::Frame(false); count * 10]
}

/// A runtime that insists on the specification's order of calls.
struct Scripted {
    steps: VecDeque<Step>,
    input: HeadsetInput,
    commands: Vec<SessionCommand>,
    is_running: bool,
    in_frame: bool,
    pictures: usize,
    /// The largest render scale for which the GPU has the memory.
    largest_scale: f64,
    /// The file that the run is recorded to.
    replay: Option<PathBuf>,
    /// Whether destroying the session blocks until the replay is finished.
    hangs: bool,
    /// Whether the replay was finished, at each call in which some runtimes hang.
    saved_in_time: Vec<bool>,
}

impl Scripted {
    fn has_finished_replay(&self) -> bool {
        self.replay.as_ref().and_then(|path| Replay::open(path).ok()).is_some_and(|it| it.warning().is_none())
    }
}

/// A session on a scripted runtime, which is destroyed when this is dropped.
struct Session<'a>(&'a mut Scripted);

impl Drop for Session<'_> {
    fn drop(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while self.hangs && !self.has_finished_replay() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(100));
        }
        let is_saved = self.has_finished_replay();
        self.saved_in_time.push(is_saved);
    }
}

impl std::ops::Deref for Session<'_> {
    type Target = Scripted;

    fn deref(&self) -> &Scripted {
        self.0
    }
}

impl std::ops::DerefMut for Session<'_> {
    fn deref_mut(&mut self) -> &mut Scripted {
        self.0
    }
}

impl Headset for Session<'_> {
    fn poll_event(&mut self) -> Result<Option<SessionEvent>, Error> {
        match self.steps.pop_front_if(|step| matches!(step, Step::Tell(_) | Step::Absence(_))) {
            Some(Step::Tell(event)) => return Ok(Some(event)),
            Some(Step::Absence(seconds)) => self.input.time += seconds,
            _ => assert!(self.is_running || self.steps.is_empty(), "the session was not begun"),
        }
        Ok(None)
    }

    fn execute(&mut self, command: SessionCommand) -> Result<(), Error> {
        assert_eq!(self.is_running, command != SessionCommand::Begin, "{command:?} is out of turn");
        self.is_running = command != SessionCommand::End;
        if command == SessionCommand::RequestExit {
            let is_saved = self.has_finished_replay();
            self.saved_in_time.push(is_saved);
            self.steps = [seconds(1), take_off(), states(&[State::EXITING])].concat().into();
        }
        self.commands.push(command);
        Ok(())
    }

    fn panel_pixels(&self) -> [u32; 2] {
        [640, 360]
    }

    fn usual_quality(&self) -> Quality {
        Quality::Low
    }

    fn begin_frame(&mut self) -> Result<HeadsetInput, Error> {
        assert!(self.is_running && !std::mem::replace(&mut self.in_frame, true), "a frame is out of turn");
        match self.steps.pop_front() {
            Some(Step::Frame(a)) => self.input.hands[RIGHT].a = a,
            Some(Step::Fail(code)) => {
                self.in_frame = false;
                return Err(code.into());
            }
            Some(Step::LoseGpu) => return Err(window::Error::DeviceLost("reset".to_owned()).into()),
            Some(Step::Panic) => panic!("a scripted bug"),
            _ => panic!("no frame was due"),
        }
        self.input.time += FRAME;
        Ok(self.input)
    }

    fn end_frame(&mut self, picture: Option<Picture>) -> Result<(), Error> {
        assert!(std::mem::take(&mut self.in_frame), "no frame was begun");
        if picture.as_ref().is_some_and(|picture| picture.render_scale > self.largest_scale) {
            return Err(window::Error::DeviceLost("out of memory".to_owned()).into());
        }
        self.pictures += usize::from(picture.is_some());
        Ok(())
    }

    fn vibrate(&mut self, _: usize, _: Pulse) -> Result<(), Error> {
        Ok(())
    }
}

struct Ending {
    result: Result<(), Error>,
    headset: Scripted,
    is_paused: bool,
    /// Of the replay, which has been checked to be whole and true.
    seconds: f64,
}

fn scripted(script: &[Vec<Step>]) -> Scripted {
    let (steps, input) = (script.concat().into(), standing());
    Scripted {
        steps,
        input,
        commands: Vec::new(),
        is_running: false,
        in_frame: false,
        pictures: 0,
        largest_scale: f64::INFINITY,
        replay: None,
        hangs: false,
        saved_in_time: Vec::new(),
    }
}

/// A run in a headset that is recorded into `folder`, and the runtime that it is played on.
fn recorded(folder: &Path, script: &[Vec<Step>]) -> (App, Storage, Scripted) {
    let path = folder.join("run.mcap");
    let mut app = App::playing(source(&[])).unwrap();
    let locations = Locations { replays: archive_named(&path, false), ..Locations::default() };
    let storage = Storage::open(locations, &mut app, true).unwrap();
    app.enter_headset(Comfort::default(), 0.0);
    (app, storage, Scripted { replay: Some(path), ..scripted(script) })
}

fn play(script: &[Vec<Step>], desktop: Desktop) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, mut storage, mut headset) = recorded(folder.path(), script);
    let result = frame_loop::play(
        &mut app,
        &mut storage,
        Session(&mut headset),
        || panic!("it was opened again"),
        desktop,
    );

    assert!(!headset.saved_in_time.contains(&false), "the runtime was let go before the replay was finished");
    let replay = Replay::open(headset.replay.as_ref().unwrap()).unwrap();
    assert_eq!(replay.warning(), None);
    assert!(replay.verify().unwrap().matches);
    Ending { result, headset, is_paused: app.menu().is_some(), seconds: replay.end() }
}

fn with(options: Options) -> Desktop {
    Desktop { options, ..Desktop::default() }
}

fn assert_about(seconds: f64, expected: f64) {
    assert!((seconds - expected).abs() < 2.5 * FRAME, "{seconds} s were recorded, not {expected}");
}

#[test]
fn taking_the_headset_off_pauses_and_putting_it_on_goes_on_with_the_same_run() {
    let away = [take_off(), vec![Step::Absence(600.0)], put_on()].concat();
    let resume = vec![Step::Frame(true)];
    let exit = [take_off(), states(&[State::EXITING])].concat();
    let ending =
        play(&[put_on(), seconds(2), away, seconds(5), resume, seconds(1), exit], Desktop::default());
    assert!(ending.result.is_ok());
    assert_eq!(
        ending.headset.commands,
        [SessionCommand::Begin, SessionCommand::End, SessionCommand::Begin, SessionCommand::End]
    );
    assert_about(ending.seconds, 3.0);
}

#[test]
fn the_runtimes_own_menu_the_proximity_sensor_or_a_new_reference_space_pauses_with_the_picture_still_up() {
    for event in [SessionEvent::State(State::VISIBLE), SessionEvent::TakenOff, SessionEvent::Recentred] {
        let script = [
            put_on(),
            seconds(1),
            vec![Step::Tell(event)],
            seconds(2),
            vec![Step::Fail(Code::ERROR_SESSION_LOST)],
        ];
        let ending = play(&script, Desktop::default());
        assert!(ending.is_paused && ending.headset.pictures == 30);
        assert_about(ending.seconds, 1.0);
    }
}

#[test]
fn a_runtime_that_goes_in_any_way_ends_the_program_with_a_cure_and_the_replay_saved() {
    let ways = [
        Step::Tell(SessionEvent::State(State::LOSS_PENDING)),
        Step::Tell(SessionEvent::InstanceLost),
        Step::Fail(Code::ERROR_INSTANCE_LOST),
        Step::Fail(Code::ERROR_SESSION_LOST),
        Step::Fail(Code::ERROR_RUNTIME_FAILURE),
    ];
    for way in ways {
        let ending = play(&[put_on(), seconds(2), vec![way]], Desktop::default());
        assert!(ending.result.unwrap_err().to_string().contains("again"));
        assert_about(ending.seconds, 2.0);
    }
}

#[test]
fn a_time_that_the_runtime_refuses_costs_a_frame_unless_it_goes_on_refusing() {
    for (refusals, recorded) in [(20, 2.0), (1000, 1.0)] {
        let hiccup = vec![Step::Fail(Code::ERROR_TIME_INVALID); refusals];
        let script = [put_on(), seconds(1), hiccup, seconds(1), take_off(), states(&[State::EXITING])];
        let ending = play(&script, Desktop::default());
        assert_eq!(ending.result.is_ok(), refusals == 20);
        assert_about(ending.seconds, recorded);
    }
}

#[test]
fn a_lost_gpu_or_a_kiosks_lost_headset_is_waited_for_and_the_same_run_goes_on() {
    for (unattended, loss, refusal) in [
        (false, Step::LoseGpu, Error::NoDevice("resetting".to_owned())),
        (true, Step::Tell(SessionEvent::State(State::LOSS_PENDING)), Error::NoRuntime),
    ] {
        let mut app = App::playing(source(&[])).unwrap();
        let mut storage = Storage::open(Locations::default(), &mut app, true).unwrap();
        app.enter_headset(Comfort::default(), 0.0);
        let mut first = scripted(&[put_on(), seconds(2), vec![loss]]);
        let resume = vec![Step::Frame(true)];
        let mut second =
            scripted(&[put_on(), seconds(3), resume, seconds(1), take_off(), states(&[State::EXITING])]);
        let mut answers = [Err(refusal), Ok(Session(&mut second))].into_iter();
        let desktop = with(Options { unattended, ..Options::default() });
        frame_loop::play(&mut app, &mut storage, Session(&mut first), || answers.next().unwrap(), desktop)
            .unwrap();
        assert_about(app.players_run().unwrap().run().seconds(), 3.0);
    }
}

#[test]
fn quitting_asks_the_runtime_to_stop_the_session_and_plays_no_further() {
    let ending = play(&[put_on(), seconds(9)], with(Options { seconds: Some(0.0), ..Options::default() }));
    assert!(ending.result.is_ok());
    assert_eq!(
        ending.headset.commands,
        [SessionCommand::Begin, SessionCommand::RequestExit, SessionCommand::End]
    );
    assert_eq!(ending.headset.saved_in_time, [true, true], "when asked to stop, and when destroyed");
    assert_about(ending.seconds, 0.0);
}

#[test]
fn a_panic_finishes_the_replay_before_the_session_is_destroyed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, mut storage, mut headset) =
        recorded(folder.path(), &[put_on(), seconds(1), vec![Step::Panic]]);
    let play = || {
        frame_loop::play(
            &mut app,
            &mut storage,
            Session(&mut headset),
            || Err(Error::Lost),
            Desktop::default(),
        )
    };
    assert!(catch_unwind(AssertUnwindSafe(play)).is_err());
    assert_eq!(headset.saved_in_time, [true]);
}

#[test]
fn a_runtime_that_hangs_after_a_lost_gpu_does_not_cost_the_replay() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, mut storage, mut headset) =
        recorded(folder.path(), &[put_on(), seconds(2), vec![Step::LoseGpu]]);
    headset.hangs = true;
    let reopen = || Err(Error::NoRuntime);
    assert!(
        frame_loop::play(&mut app, &mut storage, Session(&mut headset), reopen, Desktop::default()).is_err()
    );
    assert_eq!(headset.saved_in_time, [true]);
    assert_about(Replay::open(&headset.replay.unwrap()).unwrap().end(), 2.0);
}

#[test]
fn a_mirror_that_has_stalled_costs_the_headset_nothing() {
    let (mirror, window) = mirror::link();
    window.messages.send(Message::Ready(1.5)).unwrap();
    let script = [put_on(), seconds(3), take_off(), states(&[State::EXITING])];
    let ending = play(&script, Desktop { mirror: Some(mirror), ..Desktop::default() });
    assert_eq!(ending.headset.pictures, 30);
    assert_eq!(window.pictures.try_iter().count(), 1, "pictures must not pile up");
}

#[test]
fn the_mirror_is_given_the_score_of_a_judged_run_and_the_time_of_any_other() {
    let headline = |app: App| {
        Score::of(&Wearer::new(app, Comfort::default(), 0.0, standing()).app).map(|it| it.headline)
    };
    assert_eq!(headline(App::playing(source(&[])).unwrap()).unwrap(), "0:00.0");
    let mut judged = Wearer::in_a_run(&["mode=contest"]);
    judged.wait(5.0);
    let points = judged.live().run().judge().unwrap().score();
    let shown = Score::of(&judged.app).unwrap().headline;
    assert!(points > 0.1 && shown.contains(&format!("{points:.2}")), "{shown} for {points}");
    assert_eq!(headline(App::at_title(source(&[])).unwrap()), None);
}

#[test]
fn a_headset_that_is_off_before_it_has_the_focus_starts_no_run() {
    let off = vec![Step::Tell(SessionEvent::TakenOff)];
    let mut app = App::playing(source(&["street.poles=0"])).unwrap();
    let mut storage = Storage::open(Locations::default(), &mut app, true).unwrap();
    app.enter_headset(Comfort::default(), 1.0);
    let mut headset = scripted(&[off, put_on(), seconds(3), states(&[State::EXITING])]);
    frame_loop::play(&mut app, &mut storage, Session(&mut headset), || Err(Error::Lost), Desktop::default())
        .unwrap();
    assert!(app.is_arriving());
}

#[test]
fn a_stored_render_scale_that_exhausts_the_gpu_is_stepped_down() {
    let mut app = App::playing(source(&["street.poles=0"])).unwrap();
    let mut storage = Storage::open(Locations::default(), &mut app, true).unwrap();
    app.enter_headset(Comfort { render_scale: 2.0, ..Comfort::default() }, 0.0);
    let script = [put_on(), seconds(1), states(&[State::EXITING])];
    let mut headsets = [(); 4].map(|()| Scripted { largest_scale: 0.8, ..scripted(&script) });
    let mut sessions = headsets.iter_mut().map(Session);
    let first = sessions.next().unwrap();
    frame_loop::play(
        &mut app,
        &mut storage,
        first,
        || sessions.next().ok_or(Error::Lost),
        Desktop::default(),
    )
    .unwrap();
    assert_eq!((headsets[3].pictures, app.comfort().render_scale), (10, 0.75));
}
