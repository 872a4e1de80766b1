//! The message that names each value of the program's types, and the formatting of times.

use crate::files::Format;
use crate::game::challenge::Challenge;
use crate::game::contest::{Deduction, Fault};
use crate::game::difficulty::Difficulty;
use crate::game::fall::{Cause, Fall};
use crate::game::lesson::{Goal, Lesson, Side, Sign};
use crate::game::scores::Class;
use crate::game::tournament::Round;
use crate::i18n::{Language, Localise, Text, Words};
use crate::replay::Replay;
use crate::scene::Camera;
use crate::sim::presets::Preset;
use crate::sim::scenario::{Control, Design, Model, Scenario, Section};
use crate::sim::technique::Technique;
use crate::sim::{EndCause, Mode, Outcome, Prop};
use crate::snapshot::Snapshot;
use crate::viewer::edit::{Edit, Topic};
use crate::viewer::export::{Part, Projection};
use crate::viewer::library::Origin;

/// The name that the player has given the replay, or else its file's, shown as a date and time if it has that form.
pub(crate) fn replay_name(origin: &Origin, label: &str) -> Words {
    if !label.is_empty() {
        return printable(label, if label.is_ascii() { 26 } else { 14 }).into();
    }
    let Origin::File(path) = origin else { return Text::Demonstration.into() };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match chrono::NaiveDateTime::parse_and_remainder(&name, crate::viewer::library::NAME_FORMAT) {
        Ok((time, rest)) => printable(&format!("{time}{}", rest.replace('_', " ")), 26),
        Err(_) => printable(&name, 26),
    }
    .into()
}

/// The name of the pole's size, or "custom" if its bamboo, crossbars or lanterns differ from the preset's.
pub fn pole(design: &Design) -> Text {
    let usual = design.preset.design();
    let bamboo = |section: &Section| Section { strength: None, ..*section };
    let lantern = |design: &Design| [design.lantern.mass, design.lantern.diameter, design.lantern.height];
    let is_usual = design.sections.iter().map(bamboo).eq(usual.sections.iter().map(bamboo))
        && design.crossbars == usual.crossbars
        && lantern(design) == lantern(&usual);
    if is_usual { size(design.preset).name } else { Text::CustomPole }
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
        Some(Camera::Street) => Text::StreetCamera,
        Some(Camera::Shoulder) => Text::ShoulderCamera,
        Some(Camera::Close) => Text::CloseCamera,
    }
}

pub fn technique(technique: Technique) -> Text {
    match technique {
        Technique::Nagashi => Text::Nagashi,
        Technique::Hand => Text::Hand,
        Technique::Forehead => Text::Forehead,
        Technique::Shoulder => Text::Shoulder,
        Technique::Hip => Text::Hip,
    }
}

/// A technique as the performers write it, and its gloss: a translation, or in Japanese its reading.
pub(crate) fn technique_glossed(technique: Technique) -> (Text, Text) {
    match technique {
        Technique::Nagashi => (Text::NagashiKanji, Text::NagashiGloss),
        Technique::Hand => (Text::HandKanji, Text::HandGloss),
        Technique::Forehead => (Text::ForeheadKanji, Text::ForeheadGloss),
        Technique::Shoulder => (Text::ShoulderKanji, Text::ShoulderGloss),
        Technique::Hip => (Text::HipKanji, Text::HipGloss),
    }
}

pub fn technique_in_full(technique: Technique) -> Words {
    let (kanji, gloss) = technique_glossed(technique);
    Text::Glossed.with("kanji", kanji).with("gloss", gloss)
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

pub(crate) fn model(model: Model) -> Named {
    let (name, about) = match model {
        Model::Rigid => (Text::Rigid, Text::AboutRigid),
        Model::Modal => (Text::Modal, Text::AboutModal),
        Model::Beam => (Text::Beam, Text::AboutBeam),
    };
    Named { name, about }
}

/// What the stick does.
pub fn steering(control: Control) -> Text {
    match control {
        Control::Guided => Text::SteerGuided,
        Control::Balance => Text::SteerBalance,
        Control::Auto => Text::AboutAuto,
        Control::Direct => Text::AboutDirect,
    }
}

pub fn difficulty(difficulty: Difficulty) -> Named {
    let (name, about) = match difficulty {
        Difficulty::Guided => (Text::Guided, Text::AboutGuided),
        Difficulty::Easy => (Text::Easy, Text::AboutEasy),
        Difficulty::Normal => (Text::Normal, Text::AboutNormal),
        Difficulty::Hard => (Text::Hard, Text::AboutHard),
        Difficulty::Unassisted => (Text::Unassisted, Text::AboutUnassisted),
        Difficulty::Direct => (Text::Direct, Text::AboutDirect),
    };
    Named { name, about }
}

/// The name of a scenario's difficulty, or its assist where that has no name.
pub(crate) fn difficulty_of(scenario: &Scenario) -> Words {
    match Difficulty::of(scenario) {
        Some(named) => difficulty(named).name.into(),
        None if scenario.control == Control::Auto => Text::Auto.into(),
        None => Text::CustomAssist.number(100.0 * scenario.support.assist, 0),
    }
}

pub(crate) fn format(format: Format) -> Named {
    let (name, about) = match format {
        Format::Mp4 => (Text::Mp4, Text::AboutMp4),
        Format::Gif => (Text::Gif, Text::AboutGif),
        Format::Png => (Text::Png, Text::AboutPng),
        Format::Csv => (Text::Csv, Text::AboutCsv),
        Format::Glb => (Text::Glb, Text::AboutGlb),
        Format::Svg => (Text::Svg, Text::AboutSvg),
    };
    Named { name, about }
}

pub(crate) fn part(part: Part) -> Text {
    match part {
        Part::Whole => Text::WholeReplay,
        Part::FromHere => Text::FromHere,
        Part::Clip => Text::Clip,
        Part::Film => Text::YourFilm,
        Part::Highlight => Text::Highlight,
    }
}

pub(crate) fn projection(projection: Projection) -> Named {
    let (name, about) = match projection {
        Projection::Flat => (Text::Flat, Text::AboutFlat),
        Projection::Mono => (Text::Sphere, Text::AboutSphere),
        Projection::Stereo => (Text::StereoSphere, Text::AboutStereoSphere),
    };
    Named { name, about }
}

/// A replay's highlight, with its title and captions.
pub fn highlight(replay: &Replay, language: Language) -> Edit {
    let caption = |topic| match topic {
        Topic::Opening(0) | Topic::Ending(None) | Topic::Nothing => String::new().into(),
        Topic::Opening(lanterns) => Text::CaptionLanterns.with("count", lanterns),
        Topic::Technique(technique) => technique_in_full(technique),
        Topic::Extension(count) => Text::CaptionExtension.with("count", count),
        Topic::HandOver => Text::CaptionHandOver.into(),
        Topic::Bow(metres) => Text::CaptionBow.number(metres, 1),
        Topic::Ending(Some(ending)) => outcome(ending).into(),
    };
    let scored =
        replay.scenario().ok().zip(replay.score()).map(|(scenario, score)| scored(scenario.mode, score));
    let caption = |topic| {
        if let (Topic::Ending(None), Some(scored)) = (topic, &scored) {
            scored.clone()
        } else {
            caption(topic)
        }
    };
    let title = Text::FilmTitleSuggestion.localise(language).into_owned();
    Edit::highlight(replay, title, |topic| caption(topic).localise(language).into_owned())
}

/// Captions for a moment, for a player with no keyboard. The first is none.
pub(crate) fn caption_suggestions(snapshot: &Snapshot) -> [Words; 6] {
    [
        String::new().into(),
        technique_in_full(snapshot.bearer.as_ref().map_or(Technique::Hand, |bearer| bearer.technique)),
        Text::CaptionLanterns.with("count", snapshot.lanterns.len()),
        Text::CaptionBow.number(snapshot.bow, 1),
        Text::CaptionHandOver.into(),
        Text::CaptionCall.into(),
    ]
}

/// A mode and its score.
pub(crate) fn scored(played: Mode, score: f64) -> Words {
    Text::Scored.with("mode", mode(played)).with("points", points(played, score))
}

pub(crate) fn skill(skill: usize) -> Text {
    [Text::Skill0, Text::Skill1, Text::Skill2, Text::Skill3][skill.min(3)]
}

/// The lesson's name, introduction and summary.
pub fn lesson(lesson: Lesson) -> [Text; 3] {
    match lesson {
        Lesson::Lean => [Text::LessonLean, Text::LessonLeanAbout, Text::LessonLeanLearnt],
        Lesson::Drift => [Text::LessonDrift, Text::LessonDriftAbout, Text::LessonDriftLearnt],
        Lesson::Gust => [Text::LessonGust, Text::LessonGustAbout, Text::LessonGustLearnt],
        Lesson::Nagashi => [Text::LessonNagashi, Text::LessonNagashiAbout, Text::LessonNagashiLearnt],
        Lesson::Hand => [Text::LessonHand, Text::LessonHandAbout, Text::LessonHandLearnt],
        Lesson::Forehead => [Text::LessonForehead, Text::LessonForeheadAbout, Text::LessonForeheadLearnt],
        Lesson::Shoulder => [Text::LessonShoulder, Text::LessonShoulderAbout, Text::LessonShoulderLearnt],
        Lesson::Hip => [Text::LessonHip, Text::LessonHipAbout, Text::LessonHipLearnt],
        Lesson::Extension => [Text::LessonExtension, Text::LessonExtensionAbout, Text::LessonExtensionLearnt],
        Lesson::HandOver => [Text::LessonHandOver, Text::LessonHandOverAbout, Text::LessonHandOverLearnt],
        Lesson::Balance => [Text::LessonBalance, Text::LessonBalanceAbout, Text::LessonBalanceLearnt],
        Lesson::Sight => [Text::LessonSight, Text::LessonSightAbout, Text::LessonSightLearnt],
        Lesson::Gohei => [Text::LessonGohei, Text::LessonGoheiAbout, Text::LessonGoheiLearnt],
        Lesson::Unassisted => [Text::Unassisted, Text::LessonUnassistedAbout, Text::LessonUnassistedLearnt],
        Lesson::Direct => [Text::LessonDirect, Text::LessonDirectAbout, Text::LessonDirectLearnt],
    }
}

/// The lesson's name, after its number if it has one.
pub(crate) fn listed(which: Lesson) -> Words {
    let name = lesson(which)[0];
    which.number().map_or(name.into(), |number| Text::LessonListed.with("number", number).with("name", name))
}

/// The goal's instruction, shown once any button that it needs has been pressed.
pub(crate) fn goal(goal: Goal) -> Text {
    match goal {
        Goal::Walk(Side::Forward) => Text::GoalWalkForward,
        Goal::Walk(Side::Back) => Text::GoalWalkBack,
        Goal::Walk(Side::Right) => Text::GoalWalkRight,
        Goal::Walk(Side::Left) => Text::GoalWalkLeft,
        Goal::Stop => Text::GoalStop,
        Goal::Return => Text::GoalReturn,
        Goal::Stay => Text::GoalStay,
        Goal::Weather => Text::GoalWeather,
        Goal::Take(_) | Goal::Show(_) => Text::GoalShow,
        Goal::Extend(_) => Text::GoalFitting,
        Goal::Pass(_) => Text::GoalPassing,
        Goal::Balance => Text::GoalBalance,
        Goal::Carry => Text::GoalCarry,
    }
}

/// The advice on reading this sign.
pub(crate) fn sign(sign: Sign) -> Text {
    match sign {
        Sign::Drift => Text::ReadTheDrift,
        Sign::Lean => Text::ReadTheLean,
        Sign::Gohei => Text::ReadTheGohei,
        Sign::Bow => Text::ReadTheBow,
    }
}

/// The heading of the card after a fall.
pub fn ending(end: EndCause) -> Text {
    match end {
        EndCause::Caught => Text::EndCaught,
        EndCause::Slipped => Text::EndSlipped,
        EndCause::Fumbled => Text::EndFumbled,
        EndCause::Missed => Text::EndMissed,
        EndCause::Exhausted => Text::EndExhausted,
        _ => outcome(end.outcome()),
    }
}

pub fn fall(fall: Fall) -> Words {
    let line = match fall.cause {
        Cause::Broke => Text::FallBroke,
        Cause::JointBroke => Text::FallJointBroke,
        Cause::Fumbled => Text::FallFumbled,
        Cause::Missed => Text::FallMissed,
        Cause::Exhausted => Text::FallExhausted,
        Cause::Tired => Text::FallTired,
        Cause::Chased => Text::FallChased,
        Cause::Lull => Text::FallLull,
        Cause::Edge => Text::FallEdge,
        Cause::Swung => Text::FallSwung,
        Cause::WrongWay => Text::FallWrongWay,
        Cause::Late => Text::FallLate,
        Cause::Gust => Text::FallGust,
        Cause::Carried => Text::FallCarried,
        Cause::Overpowered => Text::FallOverpowered,
        Cause::Pushed => Text::FallPushed,
        Cause::Outran => Text::FallOutran,
    };
    let wind = Text::MetresPerSecond.number(fall.wind, 1);
    let why = line.with("side", side(fall.side)).with("wind", wind);
    if fall.end == EndCause::Slipped { Text::FallSlipped.with("why", why) } else { why }
}

pub(crate) fn side(side: Side) -> Text {
    [Text::SideForward, Text::SideRight, Text::SideBack, Text::SideLeft][side as usize]
}

/// The fault's name and its scoring rule.
pub(crate) fn fault(fault: Fault) -> [Text; 2] {
    match fault {
        Fault::Unfinished => [Text::FaultUnfinished, Text::FaultUnfinishedRule],
        Fault::Form => [Text::FaultForm, Text::FaultFormRule],
        Fault::Extensions => [Text::FaultExtensions, Text::FaultExtensionsRule],
        Fault::Circle => [Text::FaultCircle, Text::FaultCircleRule],
        Fault::Sway => [Text::FaultSway, Text::FaultSwayRule],
        Fault::Footwork => [Text::FaultFootwork, Text::FaultFootworkRule],
        Fault::OffCentre => [Text::FaultOffCentre, Text::FaultOffCentreRule],
        Fault::Candles => [Text::FaultCandles, Text::FaultCandlesRule],
    }
}

/// What the judge measured.
pub(crate) fn amount(Deduction { fault, amount, .. }: Deduction) -> Words {
    match fault {
        Fault::Unfinished | Fault::Form | Fault::Circle => Text::Seconds.number(amount, 1),
        Fault::Extensions => Text::CountOfExtensions.number(amount, 0),
        Fault::Sway => Text::DegreesASecond.number(amount, 2),
        Fault::Footwork | Fault::OffCentre => Text::Metres.number(amount, 1),
        Fault::Candles => Text::CountOfCandles.number(amount, 0),
    }
}

pub fn mode(mode: Mode) -> Text {
    match mode {
        Mode::Practice => Text::FreePractice,
        Mode::Contest => Text::Contest,
        Mode::Festival => Text::Festival,
        Mode::Team => Text::TeamRelay,
        Mode::Free => Text::FreeRoutine,
    }
}

pub fn score(mode: Mode, score: f64) -> String {
    let decimals = match mode {
        Mode::Contest | Mode::Team => 2,
        Mode::Free => 1,
        Mode::Practice | Mode::Festival => 0,
    };
    format!("{score:.decimals$}")
}

pub(crate) fn prop(prop: Prop) -> Text {
    [Text::NoProp, Text::Fan, Text::Parasol][prop as usize]
}

pub fn town(town: usize) -> Text {
    let names = [
        Text::YourTown,
        Text::Town1,
        Text::Town2,
        Text::Town3,
        Text::Town4,
        Text::Town5,
        Text::Town6,
        Text::Town7,
        Text::Town8,
        Text::Town9,
        Text::Town10,
        Text::Town11,
        Text::Town12,
        Text::Town13,
        Text::Town14,
        Text::Town15,
    ];
    names[town % names.len()]
}

pub fn round(round: Round) -> Text {
    [Text::Qualifying, Text::QuarterFinal, Text::SemiFinal, Text::Final][round as usize]
}

pub(crate) fn size_kanji(preset: Preset) -> String {
    match preset {
        Preset::Yowaka => "幼若",
        Preset::Kowaka => "小若",
        Preset::Chuwaka => "中若",
        Preset::Owaka | Preset::Reference => "大若",
    }
    .to_owned()
}

pub fn challenge(challenge: Challenge) -> Named {
    let (name, about) = match challenge {
        Challenge::GustFront => (Text::ChallengeGustFront, Text::AboutGustFrontChallenge),
        Challenge::Lull => (Text::ChallengeLull, Text::AboutLullChallenge),
        Challenge::Rescue => (Text::ChallengeRescue, Text::AboutRescueChallenge),
        Challenge::TiredArm => (Text::ChallengeTiredArm, Text::AboutTiredArmChallenge),
        Challenge::DeepBow => (Text::ChallengeDeepBow, Text::AboutDeepBowChallenge),
        Challenge::Crosswind => (Text::ChallengeCrosswind, Text::AboutCrosswindChallenge),
        Challenge::Fan => (Text::ChallengeFan, Text::AboutFanChallenge),
        Challenge::Parasol => (Text::ChallengeParasol, Text::AboutParasolChallenge),
        Challenge::FlowerHat => (Text::ChallengeFlowerHat, Text::AboutFlowerHatChallenge),
        Challenge::QuickFitting => (Text::ChallengeQuickFitting, Text::AboutQuickFittingChallenge),
        Challenge::FourHandOvers => (Text::ChallengeFourHandOvers, Text::AboutFourHandOversChallenge),
        Challenge::SevenPieces => (Text::ChallengeSevenPieces, Text::AboutSevenPiecesChallenge),
    };
    Named { name, about }
}

pub fn points(mode: Mode, points: f64) -> Words {
    Text::Points.with("value", score(mode, points))
}

pub fn class(class: Class) -> Words {
    Text::Class.with("size", size(class.size).name).with("difficulty", difficulty(class.difficulty).name)
}

/// Minutes, seconds and tenths.
pub(crate) fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// Minutes, seconds and hundredths, so that a single frame shows.
pub(crate) fn fine_clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// Minutes and whole seconds, rounded up.
pub(crate) fn rough_clock(seconds: f64) -> String {
    let seconds = seconds.ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) fn on_or_off(on: bool) -> Text {
    if on { Text::On } else { Text::Off }
}

/// Makes external text fit on one line: replaces control characters, and elides the middle beyond `longest`
/// characters.
pub(crate) fn printable(words: &str, longest: usize) -> String {
    let letters: Vec<_> =
        words.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if letters.len() <= longest {
        return letters.into_iter().collect();
    }
    let kept = (longest - 1) / 2;
    letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect()
}
