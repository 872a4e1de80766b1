//! Every word on the screen, under a name, so that a language is one table.
//!
//! `{name}` marks a place for a value. After adding a character, run `scripts/subset-font`.

use std::fmt::Display;

use crate::export::Format;
use crate::scene::Camera;
use crate::sim::Outcome;
use crate::sim::presets::Preset;
use crate::sim::scenario::{Control, Model};
use crate::sim::technique::Technique;
use crate::viewer::export::Part;
use crate::viewer::library::Origin;

macro_rules! texts {
    ($($name:ident = $english:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Text { $($name,)+ }

        impl Text {
            pub const ALL: &[Self] = &[$(Self::$name,)+];

            pub fn get(self) -> &'static str {
                match self { $(Self::$name => $english,)+ }
            }
        }
    };
}

texts! {
    TitleKanji = "竿燈",
    Title = "KANTŌ",
    Tagline = "Balance the lanterns of the Akita night",
    Unofficial = "An unofficial work, made in admiration of the Akita Kantō Festival",

    Play = "Play",
    Resume = "Resume",
    Retry = "Retry",
    Setup = "Pole and bearer",
    Options = "Options",
    Help = "How to play",
    ToTitle = "Back to the title",
    Quit = "Quit",
    Back = "Back",
    Choose = "Choose",
    Paused = "Paused",
    Pause = "Pause",
    Camera = "Camera",
    Look = "Look",
    Mouse = "Mouse",
    LeftStick = "L stick",
    RightStick = "R stick",
    On = "On",
    Off = "Off",

    PadLost = "The gamepad was unplugged. Plug it in again, or go on with the keyboard.",
    PadBack = "The gamepad is back. The run resumes in {seconds} s.",
    HeldUp = "The program was held up, so the run has waited.",
    ChangeRestarts = "A change starts the run again.",

    Size = "Size",
    Extensions = "Extensions",
    Skill = "Skill",
    Wind = "Wind",
    Model = "Model",
    Control = "Control",
    Inset = "Audience view",
    DeadZone = "Stick dead zone",
    AboutExtensions = "Lengths of bamboo added at the foot. Contests use two. With five or more, the pole bows deeply.",
    AboutSkill = "A better bearer reacts sooner, and feels a smaller lean.",
    AboutWind = "The mean speed at 10 m. It comes in gusts. Above 3 m/s even a master struggles.",
    AboutInset = "A small picture of the whole kantō, as the street sees it.",
    AboutDeadZone = "Raise this if the pole creeps when you let go of the stick.",

    Owaka = "大若 Ōwaka",
    Chuwaka = "中若 Chūwaka",
    Kowaka = "小若 Kowaka",
    Yowaka = "幼若 Yōwaka",
    Reference = "Reference",
    AboutOwaka = "The adults' pole: 12 m, 50 kg and 46 lanterns.",
    AboutChuwaka = "The youths' pole: 9 m, 30 kg and 46 lanterns.",
    AboutKowaka = "The children's pole: 7 m, 15 kg and 24 lanterns.",
    AboutYowaka = "The infants' pole: 5 m, 5 kg and 24 lanterns. A short pole falls faster.",
    AboutReference = "A calibration pole, about five times as stiff as real bamboo.",
    Skill0 = "0 Novice",
    Skill1 = "1 Apprentice",
    Skill2 = "2 Seasoned",
    Skill3 = "3 Master",
    Rigid = "Rigid",
    Modal = "Modal",
    Beam = "Beam",
    AboutRigid = "A pole that cannot bend: the simplest lesson.",
    AboutModal = "A pole that bends in its few lowest modes.",
    AboutBeam = "The full bamboo, true at any bend.",
    Guided = "Guided",
    Balance = "Balance",
    Auto = "Auto",
    AboutGuided = "You choose the lean, and the bearer holds it. He walks the way it leans, so lean against the drift to stop him.",
    AboutBalance = "You move the bearer himself. Get under the pole as it falls: chase the diamond with the stick.",
    AboutAuto = "The bearer balances by himself, and keeps to his mark. You may still change his technique.",
    Direct = "Direct",
    AboutDirect = "Your own hand carries the pole, or your head on the forehead and shoulder. Get under it as it falls. The stick walks you.",

    Nagashi = "Grip",
    Hand = "Palm",
    Forehead = "Forehead",
    Shoulder = "Shoulder",
    Hip = "Hip",
    NagashiKanji = "流し",
    HandKanji = "平手",
    ForeheadKanji = "額",
    ShoulderKanji = "肩",
    HipKanji = "腰",
    ExtensionKanji = "継竹",
    AddExtension = "Extend",

    Lean = "Lean",
    Place = "Place",
    Outside = "Out of the circle",
    Footing = "Footing",
    Audience = "Audience",
    Lit = "{lit} of {all} lanterns alight",
    WithExtensions = "{size} + {count}",
    Degrees = "{value}°",
    Metres = "{value} m",
    Centimetres = "{value} cm",
    MetresPerSecond = "{value} m/s",
    Newtons = "{value} N",
    Joules = "{value} J",
    Megapascals = "{value} MPa",
    Percent = "{value} %",
    Seconds = "{value} s",

    Fell = "The kantō has fallen",
    Broke = "The bamboo has broken",
    Diverged = "The simulation has stopped",
    AboutDiverged = "The solver could not follow this pole. This is its last good state.",
    Held = "You held it for {time}",
    TryAgain = "Try again",

    Replays = "Replays",
    Replay = "Replay",
    Watch = "Watch this run",
    Menu = "Menu",
    Demonstration = "Demonstration",
    AboutDemonstration = "Every technique and two extensions, in a gusty wind.",
    AboutReplay = "{size} · {control} · wind {wind}",
    StillUp = "The kantō was still up at the end",
    CutShort = "The recording was cut short",
    CannotOpen = "This file will not open: {reason}",
    Unreadable = "unreadable",
    KeptIn = "Every run is kept in {folder}",
    KeepWatching = "Keep watching",
    TakeOver = "Take over",
    TakeOverHere = "Take over from here",
    PlayGhost = "Play against its ghost",
    AboutTakeOver = "The kantō is yours from the moment shown. The replay stays as it is.",
    AboutPlayGhost = "The same pole in the same gusts, with this run beside you in pale blue.",
    AboutWatch = "This ends the run.",
    TakeHold = "Take hold",
    TooLateToTakeOver = "The run has ended by now. Go back a little, and take over from there.",
    TakenOverInAuto = "In this run the bearer balances by himself. Techniques and extensions are yours.",
    NeedsTrackedHands = "This run was played with tracked hands, so it can be taken up only in VR.",
    GhostLost = "The ghost's replay has failed: {reason}",
    NotRecorded = "This run's replay is not being saved: {reason}",
    NothingRecorded = "This run has no replay to watch.",
    Scrub = "Scrub",
    StepFrame = "Step a frame",
    SkipToMark = "Skip to a mark",
    Loop = "Loop: {state}",
    CameraNamed = "Camera: {name}",
    Recorded = "As played",
    BearerCamera = "Bearer",
    OrbitCamera = "Orbit",
    ExtensionAdded = "An extension",
    CandleOut = "A candle goes out",

    Export = "Export",
    StartExport = "Start the export",
    CancelExport = "Cancel the export",
    AboutExport = "It takes the viewer's camera and speed, and is saved beside the replay. You can go on watching or playing meanwhile.",
    Format = "Format",
    Mp4 = "Video",
    Gif = "GIF",
    Png = "Picture",
    Csv = "Table",
    Glb = "3D model",
    AboutMp4 = "An .mp4 that plays in any browser. It needs ffmpeg.",
    AboutGif = "A film that needs nothing installed. Keep it short and small.",
    AboutPng = "A .png of the moment shown.",
    AboutCsv = "A .csv of lean, bend, wind and stick, twenty rows a second.",
    AboutGlb = "A .glb of the pole, the lanterns and the bearer in motion, for Blender.",
    Part = "Part",
    WholeReplay = "All of it",
    FromHere = "From here on",
    Clip = "The next 10 s",
    AboutPart = "Here is the moment that the viewer shows.",
    Resolution = "Size",
    AboutResolution = "In pixels, for a film or a picture. The last one stands upright, for a phone.",
    Hud = "Dials",
    AboutHud = "Whether a film or a picture shows the clock, the dials and the stick.",
    Exporting = "Exporting: {percent}",
    TimeLeft = "{time} left",
    Exported = "Saved as {file}",
    ExportCancelled = "The export was cancelled, and left no file.",
    ExportFailed = "The export failed: {reason}",
    NoEncoder = "A video needs ffmpeg with libx264 (Debian: sudo apt install ffmpeg; Windows: winget install ffmpeg). A GIF needs nothing, and is now chosen: start the export again to make one.",

    Lab = "Lab",
    CloseLab = "Close the lab",
    Freeze = "Freeze",
    Unfreeze = "Run",
    Step = "Step one tick",
    Speed = "Speed × {value}",
    NextExhibit = "Next view",
    Forces = "Forces",
    Modes = "Mode shapes",
    Models = "Three models",
    AboutModes = "The lowest bending modes of the pole as it is held, without gravity. The sway is exaggerated, and the run waits.",
    AboutModels = "The run starts again in each model, with the same wind and the same stick.",
    Mode = "Mode {number} · {hertz} Hz",
    Bend = "Bend",
    SupportForce = "Support force",
    SidewaysForce = "Support force, sideways",
    Energy = "Energy gained",
    WindForce = "Wind force × {value}",
    TipTrail = "Tip's trail",
    BodyCentre = "Centre of mass, over the feet",
    Stress = "Bending stress",
    Rightward = "right",
    Forward = "forward",
    LastSeconds = "The last {value} s",

    Spectate = "Watch from the street",
    Comfort = "Comfort",
    Recentre = "Recentre",
    Posture = "Posture",
    Standing = "Standing",
    Seated = "Seated",
    Height = "Height",
    MainHand = "Main hand",
    LeftHand = "Left",
    RightHand = "Right",
    TiltToLean = "Tilt to lean",
    SnapTurn = "Snap turn",
    Vignette = "Vignette",
    StandBack = "Stand back",
    RenderScale = "Render scale",
    Mirror = "Mirror window",
    YourView = "Your view",
    AboutRecentre = "Takes where you are and the way you face as the centre, and your hand's tilt as no lean.",
    AboutPosture = "Seated raises your eyes to a standing bearer's.",
    AboutHeight = "Raises or lowers you, if the ground does not look to be at your feet.",
    AboutMainHand = "The hand that steers and carries. The other one points and turns.",
    AboutTilt = "With this off, only the stick leans the pole.",
    AboutSnapTurn = "How far a flick of the other hand's stick turns you.",
    AboutVignette = "Narrows your view while the bearer walks, which keeps sickness away.",
    AboutStandBack = "Follow behind the bearer, where every row of lanterns shows and your neck can rest. Not with direct control.",
    AboutRenderScale = "Lower this if the picture judders. Raise it for a sharper one.",
    AboutMirror = "What the window on the monitor shows to onlookers.",
    Arriving = "This is your kantō. Look up at it from here. In a moment you will step under it, or press any button to go now.",
    TiltAdvice = "Tilt your hand, and the pole leans that way. You walk the way it leans, so lean against the drift to stop.",
    GetUnderTheButt = "Get under the foot of the pole, in the green ring. The run waits for you.",
    TrackingLost = "The headset has lost sight of you. Bring your hand back in front of you.",
    TrackingBack = "Tracking is back. Resuming in {seconds}…",
    Stick = "Stick",
    Tilt = "Tilt",
    Trigger = "Trigger",
    OtherStick = "Other stick",
    OtherA = "Other A",
    OtherB = "Other B",
    OtherGrip = "Other grip",
    NextTechnique = "Next hold",
    LastTechnique = "Hold before",
}

impl Text {
    /// The text with each `{name}` filled in.
    pub fn with(self, values: &[(&str, &dyn Display)]) -> String {
        let fill = |text: String, (name, value): &(&str, &dyn Display)| {
            text.replace(&format!("{{{name}}}"), &value.to_string())
        };
        values.iter().fold(self.get().to_owned(), fill)
    }

    /// The text with a number, to so many decimals, for its `{value}`.
    pub fn number(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", value.abs());
        let negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
        self.with(&[("value", &format_args!("{}{digits}", if negative { "−" } else { "" }))])
    }
}

/// Minutes, seconds and tenths.
pub fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// Minutes, seconds and hundredths, so that a single frame shows.
pub fn fine_clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// Minutes and whole seconds, rounded up.
pub fn rough_clock(seconds: f64) -> String {
    let seconds = seconds.ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn on_or_off(on: bool) -> Text {
    if on { Text::On } else { Text::Off }
}

/// Words from outside the program, on one line, and cut in the middle to at most `longest` characters.
pub fn printable(words: &str, longest: usize) -> String {
    let letters: Vec<_> =
        words.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if letters.len() <= longest {
        return letters.into_iter().collect();
    }
    let kept = (longest - 1) / 2;
    letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect()
}

/// The file's name, or the date and time if that is what it is named by.
pub fn replay_name(origin: &Origin) -> String {
    let Origin::File(path) = origin else { return Text::Demonstration.get().to_owned() };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match chrono::NaiveDateTime::parse_and_remainder(&name, crate::viewer::library::NAME_FORMAT) {
        Ok((time, rest)) => printable(&format!("{time}{}", rest.replace('_', " ")), 26),
        Err(_) => printable(&name, 26),
    }
}

pub fn outcome(outcome: Outcome) -> Text {
    match outcome {
        Outcome::Fell => Text::Fell,
        Outcome::Broke => Text::Broke,
        Outcome::Diverged => Text::Diverged,
    }
}

/// `None` is the view that a replay recorded.
pub fn camera(camera: Option<Camera>) -> Text {
    match camera {
        None => Text::Recorded,
        Some(Camera::Bearer) => Text::BearerCamera,
        Some(Camera::Audience) => Text::Audience,
        Some(Camera::Orbit) => Text::OrbitCamera,
    }
}

pub fn technique_in_full(which: Technique) -> String {
    let (kanji, name) = technique(which);
    format!("{} {}", kanji.get(), name.get())
}

/// A technique's name, as the performers write it and in the player's language.
pub fn technique(technique: Technique) -> (Text, Text) {
    match technique {
        Technique::Nagashi => (Text::NagashiKanji, Text::Nagashi),
        Technique::Hand => (Text::HandKanji, Text::Hand),
        Technique::Forehead => (Text::ForeheadKanji, Text::Forehead),
        Technique::Shoulder => (Text::ShoulderKanji, Text::Shoulder),
        Technique::Hip => (Text::HipKanji, Text::Hip),
    }
}

/// A choice's name, and a line that explains it.
pub struct Named {
    pub name: Text,
    pub about: Text,
}

pub fn size(preset: Preset) -> Named {
    let (name, about) = match preset {
        Preset::Owaka => (Text::Owaka, Text::AboutOwaka),
        Preset::Chuwaka => (Text::Chuwaka, Text::AboutChuwaka),
        Preset::Kowaka => (Text::Kowaka, Text::AboutKowaka),
        Preset::Yowaka => (Text::Yowaka, Text::AboutYowaka),
        Preset::Reference => (Text::Reference, Text::AboutReference),
    };
    Named { name, about }
}

pub fn model(model: Model) -> Named {
    let (name, about) = match model {
        Model::Rigid => (Text::Rigid, Text::AboutRigid),
        Model::Modal => (Text::Modal, Text::AboutModal),
        Model::Beam => (Text::Beam, Text::AboutBeam),
    };
    Named { name, about }
}

pub fn control(control: Control) -> Named {
    let (name, about) = match control {
        Control::Guided => (Text::Guided, Text::AboutGuided),
        Control::Balance => (Text::Balance, Text::AboutBalance),
        Control::Auto => (Text::Auto, Text::AboutAuto),
        Control::Direct => (Text::Direct, Text::AboutDirect),
    };
    Named { name, about }
}

pub fn format(format: Format) -> Named {
    let (name, about) = match format {
        Format::Mp4 => (Text::Mp4, Text::AboutMp4),
        Format::Gif => (Text::Gif, Text::AboutGif),
        Format::Png => (Text::Png, Text::AboutPng),
        Format::Csv => (Text::Csv, Text::AboutCsv),
        Format::Glb => (Text::Glb, Text::AboutGlb),
    };
    Named { name, about }
}

pub fn part(part: Part) -> Text {
    match part {
        Part::Whole => Text::WholeReplay,
        Part::FromHere => Text::FromHere,
        Part::Clip => Text::Clip,
    }
}

pub fn skill(skill: usize) -> Text {
    [Text::Skill0, Text::Skill1, Text::Skill2, Text::Skill3][skill.min(3)]
}
