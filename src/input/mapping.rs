//! Mappings for pads that gilrs's table lacks, and the walk through a pad's controls that makes one.
//!
//! Drivers agree on the left stick and the D-pad, but not on the order of the buttons, on which axes are the right
//! stick, or on whether a trigger is a button, an axis, or half of a shared axis.

use std::collections::BTreeMap;
use std::fmt;

use gilrs::{Axis, Button as PadButton};

use super::{Button, PadId, PadModel, PadSignal};

/// Half of an axis is pressed beyond the first value, and released within the second.
const PRESSED: f64 = 0.5;
const RELEASED: f64 = 0.3;
/// The walk gives up after this long with no answer, s.
const TIMEOUT: f64 = 20.0;
/// How long an axis must stay at its centre to show that it rests there, s.
const REST_SECONDS: f64 = 0.3;

/// A button or an axis, by the system's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawControl {
    Button(u32),
    Axis(u32),
}

/// A button, or half of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RawInput {
    control: RawControl,
    is_negative: bool,
}

impl RawInput {
    fn level(self, value: f64) -> f64 {
        if self.is_negative { -value } else { value }
    }

    fn parse(text: &str) -> Option<Self> {
        let (kind, code) = text.rsplit_once(' ')?;
        let code = code.parse().ok()?;
        let control = match kind {
            "button" => RawControl::Button(code),
            "+axis" | "-axis" => RawControl::Axis(code),
            _ => return None,
        };
        Some(Self { control, is_negative: kind == "-axis" })
    }
}

impl fmt::Display for RawInput {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.control {
            RawControl::Button(code) => write!(formatter, "button {code}"),
            RawControl::Axis(code) => {
                write!(formatter, "{}axis {code}", if self.is_negative { '-' } else { '+' })
            }
        }
    }
}

/// A press or a release.
pub(super) struct Edge {
    input: RawInput,
    pressed: bool,
}

/// The inputs of an unmapped pad that are down.
#[derive(Debug, Default)]
pub(super) struct RawState(Vec<RawInput>);

impl RawState {
    pub fn update(&mut self, control: RawControl, value: f64) -> Vec<Edge> {
        let releases =
            self.0.extract_if(.., |input| input.control == control && input.level(value) < RELEASED);
        let mut edges: Vec<_> = releases.map(|input| Edge { input, pressed: false }).collect();
        let input = RawInput { control, is_negative: value < 0.0 };
        if value.abs() > PRESSED && !self.0.contains(&input) {
            self.0.push(input);
            edges.push(Edge { input, pressed: true });
        }
        edges
    }
}

/// A control that a mapping can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MappingTarget {
    Button(PadButton),
    /// The right stick, pushed to the right or up.
    StickRight,
    StickUp,
}

/// In the order of the walk. The D-pad is last, since most pads do not need it.
#[rustfmt::skip]
const TARGETS: [MappingTarget; 18] = {
    use MappingTarget::{Button as B, StickRight, StickUp};
    use PadButton::*;
    [
        B(South), B(East), B(West), B(North), B(LeftTrigger), B(RightTrigger), B(LeftTrigger2), B(RightTrigger2),
        B(Select), B(Start), B(LeftThumb), B(RightThumb), StickRight, StickUp,
        B(DPadUp), B(DPadDown), B(DPadLeft), B(DPadRight),
    ]
};

impl MappingTarget {
    /// Its key in the file.
    fn name(self) -> &'static str {
        match self {
            Self::Button(button) => Button::Pad(button).name().unwrap_or_default(),
            Self::StickRight => "stick_right",
            Self::StickUp => "stick_up",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PadMapping(Vec<(MappingTarget, RawInput)>);

impl PadMapping {
    /// The signals that a mapped pad would have given. `edges` are those of this change.
    pub(crate) fn translate(&self, control: RawControl, value: f64, edges: &[Edge]) -> Vec<PadSignal> {
        let signal = |&(target, input): &(MappingTarget, RawInput)| match target {
            _ if input.control != control => None,
            MappingTarget::StickRight => Some(PadSignal::Axis(Axis::RightStickX, input.level(value))),
            MappingTarget::StickUp => Some(PadSignal::Axis(Axis::RightStickY, input.level(value))),
            MappingTarget::Button(button) => {
                let edge = edges.iter().find(|edge| edge.input == input)?;
                Some(PadSignal::Button { button, pressed: edge.pressed })
            }
        };
        self.0.iter().filter_map(signal).collect()
    }
}

/// The mapping of each model of pad, by its GUID.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadMappings(BTreeMap<u128, PadMapping>);

impl PadMappings {
    pub fn contains(&self, guid: u128) -> bool {
        self.0.contains_key(&guid)
    }

    pub(super) fn get(&self, guid: u128) -> Option<&PadMapping> {
        self.0.get(&guid)
    }

    pub(super) fn insert(&mut self, walk: MappingWalk) {
        self.0.insert(walk.guid, walk.mapping);
    }

    /// Reads the TOML that [`fmt::Display`] writes. The error says what is wrong.
    pub fn parse(text: &str) -> Result<Self, String> {
        let tables: BTreeMap<String, BTreeMap<String, String>> =
            toml::from_str(text).map_err(|error| error.message().to_owned())?;
        let entry = |(name, input): (&String, &String)| {
            let target = TARGETS.into_iter().find(|target| target.name() == name);
            Ok((
                target.ok_or_else(|| format!("`{name}` is not a gamepad's control"))?,
                RawInput::parse(input)
                    .ok_or_else(|| format!("`{input}` is not `button N`, `+axis N` or `-axis N`"))?,
            ))
        };
        let table = |(guid, entries): (&String, &BTreeMap<_, _>)| {
            let guid =
                u128::from_str_radix(guid, 16).map_err(|_| format!("`{guid}` is not a gamepad's GUID"))?;
            Ok((guid, PadMapping(entries.iter().map(entry).collect::<Result<_, String>>()?)))
        };
        tables.iter().map(table).collect::<Result<_, String>>().map(Self)
    }
}

impl fmt::Display for PadMappings {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "# Made on the mapping screen. Delete a gamepad's table to map it again.")?;
        for (guid, mapping) in &self.0 {
            writeln!(formatter, "\n[{guid:032x}]")?;
            for (target, input) in &mapping.0 {
                writeln!(formatter, "{} = \"{input}\"", target.name())?;
            }
        }
        Ok(())
    }
}

/// What the mapping screen shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MappingStep {
    pub target: MappingTarget,
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
}

/// Asks for each control in turn. The button given for South skips a control that the pad lacks.
#[derive(Debug)]
pub(super) struct MappingWalk {
    pub pad: PadId,
    guid: u128,
    targets: &'static [MappingTarget],
    index: usize,
    mapping: PadMapping,
    /// The last answer, until it is released. Some triggers are both a button and an axis, and must answer once.
    held: Option<RawInput>,
    /// The negative half of an axis that has been pushed and released. It may be half of a shared trigger axis, which
    /// then stays at 0, or a trigger that rests at −1 and is on its way to 1.
    candidate: Option<RawInput>,
    /// The candidate's latest value, and the seconds since that or any answer changed.
    candidate_value: f64,
    waited: f64,
}

impl MappingWalk {
    pub fn new(pad: PadId, model: PadModel) -> Self {
        Self {
            pad,
            guid: model.guid,
            targets: &TARGETS[..TARGETS.len() - if model.has_dpad { 4 } else { 0 }],
            index: 0,
            mapping: PadMapping::default(),
            held: None,
            candidate: None,
            candidate_value: 0.0,
            waited: 0.0,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.index == self.targets.len()
    }

    /// Call only before the walk is finished.
    pub fn step(&self) -> MappingStep {
        MappingStep { target: self.targets[self.index], number: self.index + 1, count: self.targets.len() }
    }

    /// Returns false once the player has stopped answering.
    pub fn advance(&mut self, elapsed: f64) -> bool {
        let is_at_rest = self.waited >= REST_SECONDS && self.candidate_value.abs() < RELEASED;
        if let Some(input) = self.candidate.take_if(|_| is_at_rest) {
            self.answer(Some(input));
        }
        self.waited += elapsed;
        self.waited < TIMEOUT
    }

    pub fn receive(&mut self, control: RawControl, value: f64, edges: &[Edge]) {
        for &Edge { input, pressed } in edges {
            if self.held.is_some() || self.is_finished() {
                self.held.take_if(|held| *held == input && !pressed);
                continue;
            }
            let given = || self.mapping.0.iter().map(|&(_, given)| given);
            let wants_button = matches!(self.step().target, MappingTarget::Button(_));
            let is_suitable = if wants_button {
                !given().any(|given| given == input)
            } else {
                matches!(control, RawControl::Axis(_)) && !given().any(|given| given.control == control)
            };
            if pressed && given().next() == Some(input) {
                self.held = Some(input);
                self.answer(None);
            } else if is_suitable && wants_button && input.is_negative {
                self.candidate = (!pressed).then_some(input);
                self.waited = 0.0;
            } else if is_suitable && pressed {
                self.held = Some(input);
                self.answer(Some(input));
            }
        }
        if self.candidate.is_some_and(|it| it.control == control)
            && (value - self.candidate_value).abs() > 0.05
        {
            (self.candidate_value, self.waited) = (value, 0.0);
        }
    }

    /// `None` skips the control.
    fn answer(&mut self, input: Option<RawInput>) {
        self.mapping.0.extend(input.map(|input| (self.targets[self.index], input)));
        (self.index, self.candidate, self.waited) = (self.index + 1, None, 0.0);
    }
}
