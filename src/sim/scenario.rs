//! Everything that decides a run apart from the player's input. The fields mirror a scenario file,
//! so it serialises to one, and angles are in degrees here and nowhere else in the simulation.

use glam::DVec3;
use serde::Serialize;
use serde::ser::SerializeMap;

use super::event::Command;
use super::presets::Preset;
use super::technique::Technique;
use super::town::Town;
use super::venue::Venue;

pub const MAX_EXTENSIONS: usize = 7;
pub const MAX_TEAM: usize = 5;
/// The player's town, which is number 0, and its rivals.
pub const MAX_TOWNS: usize = 16;
/// As many as fill the street.
pub(crate) const FESTIVAL_POLES: usize = 280;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scenario {
    pub seed: u64,
    pub model: Model,
    pub control: Control,
    pub mode: Mode,
    /// m/s².
    pub gravity: f64,
    /// Whether lanterns meet each other and the pole. The ground is always solid.
    pub contacts: bool,
    pub air: Air,
    pub support: Support,
    pub team: TeamPlan,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<RivalPlan>,
    pub start: Start,
    pub load: TipLoad,
    pub street: StreetPlan,
    #[serde(skip_serializing_if = "Town::is_default")]
    pub town: Town,
    pub rig: Design,
    /// In order of time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub script: Vec<ScriptEntry>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            seed: 1,
            model: Model::Beam,
            control: Control::Guided,
            mode: Mode::Practice,
            gravity: 9.81,
            contacts: true,
            air: Air {
                density: 1.2,
                wind_speed: 1.0,
                wind_rise: 0.0,
                wind_toward: 0.0,
                gustiness: 0.2,
                shear: 0.2,
            },
            support: Support {
                kind: SupportKind::Bearer,
                technique: Technique::Hand,
                skill: 2,
                assist: 0.0,
                fatigue: false,
                stamina: 1.0,
                rotary_damping: 0.0,
            },
            team: TeamPlan { size: 1, players: 1, raise: true },
            rival: None,
            start: Start { pitch: 0.0, roll: 0.0 },
            load: TipLoad { tip_force: DVec3::ZERO, ramp: 0.0 },
            street: StreetPlan { poles: 0 },
            town: Town::default(),
            rig: Preset::Owaka.design(),
            script: Vec::new(),
        }
    }
}

impl Scenario {
    /// The defaults that a mode brings.
    pub(crate) fn for_mode(mode: Mode) -> Self {
        let mut scenario = Self { mode, ..Self::default() };
        match mode {
            Mode::Practice => {}
            Mode::Contest | Mode::Team | Mode::Free => scenario.support.technique = Technique::Nagashi,
            Mode::Festival => {
                (scenario.street.poles, scenario.air.wind_rise) = (FESTIVAL_POLES, 0.6);
                // From in front, so that it deepens the bow that leans back over him.
                scenario.air.wind_toward = 180.0;
            }
        }
        if matches!(mode, Mode::Festival | Mode::Team | Mode::Free) {
            (scenario.team.size, scenario.support.fatigue) = (MAX_TEAM, true);
        }
        scenario
    }

    pub fn venue(&self) -> Venue {
        match self.mode {
            Mode::Practice | Mode::Festival => Venue::Street,
            Mode::Contest | Mode::Team | Mode::Free => Venue::Ground,
        }
    }

    /// How the bearer with this number, from 0, is controlled. The computer plays those who have no player.
    pub(crate) fn control_of(&self, bearer: usize) -> Control {
        if self.team.players > 1 && bearer >= self.team.players { Control::Auto } else { self.control }
    }

    /// Whether the run starts with the team raising the pole. A scenario that gives a starting lean starts there.
    pub(crate) fn starts_raising(&self) -> bool {
        self.team.size > 1 && self.team.raise && self.start == Start { pitch: 0.0, roll: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Practice,
    Contest,
    Festival,
    /// The compulsory relay.
    Team,
    /// The free routine.
    Free,
}

impl Mode {
    pub const ALL: [Self; 5] = [Self::Practice, Self::Contest, Self::Festival, Self::Team, Self::Free];

    pub fn key(self) -> &'static str {
        ["practice", "contest", "festival", "team", "free"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TeamPlan {
    /// The number of bearers, who take turns.
    pub size: usize,
    /// One player plays whoever has the pole. With more, each plays one bearer, starting from the first.
    pub players: usize,
    pub raise: bool,
}

/// Another town's team, which performs the same programme in the other circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RivalPlan {
    /// From 1. It sets the crest, and the bearers' errors of sight.
    pub town: usize,
    pub skill: usize,
    /// How late the team is with every move, in whole seconds.
    pub delay: u32,
}

impl RivalPlan {
    /// The seed of its bearers' errors, in a scenario with this seed.
    pub(crate) fn seed(self, seed: u64) -> u64 {
        seed ^ (self.town as u64) << 32
    }
}

/// Something that happens at a set time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScriptEntry {
    /// s.
    pub at: f64,
    pub action: ScriptAction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScriptAction {
    Command(Command),
    /// The new mean at 10 m, m/s.
    WindSpeed(f64),
}

impl Serialize for ScriptEntry {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_map(Some(2))?;
        table.serialize_entry("at", &self.at)?;
        match self.action {
            ScriptAction::Command(Command::Technique(technique)) => {
                table.serialize_entry("technique", &technique)
            }
            ScriptAction::Command(Command::AddExtension) => table.serialize_entry("extend", &true),
            ScriptAction::Command(Command::HandOver) => table.serialize_entry("hand_over", &true),
            ScriptAction::Command(Command::Prop(prop)) => table.serialize_entry("prop", &prop),
            ScriptAction::WindSpeed(speed) => table.serialize_entry("wind_speed", &speed),
        }?;
        table.end()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct StreetPlan {
    /// Besides the player's.
    pub poles: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    Rigid,
    Modal,
    Beam,
}

impl Model {
    pub const ALL: [Self; 3] = [Self::Rigid, Self::Modal, Self::Beam];

    pub fn key(self) -> &'static str {
        ["rigid", "modal", "beam"][self as usize]
    }
}

/// What the player's stick means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// The lean that the bearer should hold.
    Guided,
    /// The support's acceleration.
    Balance,
    /// Nothing: the bearer balances and keeps to his mark.
    Auto,
    /// Where to walk. The support follows a tracked hand, so this needs a headset.
    Direct,
}

impl Control {
    /// All that need no headset.
    pub const ALL: [Self; 3] = [Self::Guided, Self::Balance, Self::Auto];

    pub fn key(self) -> &'static str {
        ["guided", "balance", "auto", "direct"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Air {
    /// kg/m³.
    pub density: f64,
    /// The mean at 10 m, m/s.
    pub wind_speed: f64,
    /// What the mean gains in each of the first ten minutes, m/s.
    pub wind_rise: f64,
    /// Degrees: 0 blows toward −z, 90 toward +x.
    pub wind_toward: f64,
    /// The standard deviation of the speed over its mean.
    pub gustiness: f64,
    /// The exponent of the power law in height.
    pub shear: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Support {
    pub kind: SupportKind,
    pub technique: Technique,
    /// 0 to 3.
    pub skill: usize,
    /// Under `balance`, how much of the sway the bearer damps by himself, 0 to 1.
    pub assist: f64,
    /// Whether the bearer tires.
    pub fatigue: bool,
    /// At the start, that of the muscles for the first technique: from 1 (fresh) toward 0 (spent).
    pub stamina: f64,
    /// N·m·s, on the pole's turning at the support.
    pub rotary_damping: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SupportKind {
    Bearer,
    Pinned,
    Clamped,
}

impl SupportKind {
    pub const ALL: [Self; 3] = [Self::Bearer, Self::Pinned, Self::Clamped];

    pub fn key(self) -> &'static str {
        ["bearer", "pinned", "clamped"][self as usize]
    }
}

/// The lean at time zero, degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Start {
    pub pitch: f64,
    pub roll: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TipLoad {
    /// N, fixed in direction.
    pub tip_force: DVec3,
    /// Seconds over which the force rises from zero.
    pub ramp: f64,
}

impl TipLoad {
    pub fn at(&self, time: f64) -> DVec3 {
        if time < self.ramp { self.tip_force * (time / self.ramp) } else { self.tip_force }
    }
}

/// What a kantō is made of.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Design {
    /// Where the values came from. It also sets the bearer's size.
    pub preset: Preset,
    pub extensions: usize,
    /// The unloaded main pole's bow as a share of its length. Its tip curls toward −z, unless a bearer
    /// turns the pole round.
    pub crook: f64,
    /// Of the first clamped mode.
    pub damping_ratio: f64,
    /// Whether a flower hat (花笠) is tied to the tip.
    pub flower_hat: bool,
    /// From the butt up; at least one.
    pub sections: Vec<Section>,
    pub crossbars: Vec<CrossbarDesign>,
    pub lantern: LanternDesign,
}

impl Design {
    /// Without extensions, m.
    pub fn main_length(&self) -> f64 {
        self.sections.iter().map(|section| section.length).sum()
    }

    /// An adult pole's flower hat has a mass of 0.6 kg and a C_D A of 0.15 m². Both are estimates.
    pub(crate) fn hat_mass_and_drag_area(&self) -> Option<(f64, f64)> {
        let scale = self.preset.bearer_scale();
        self.flower_hat.then_some((0.6 * scale * scale * scale, 0.15 * scale * scale))
    }

    /// The crossbars, and any flower hat as a crossbar of no length at the tip.
    pub(crate) fn loads(&self) -> impl Iterator<Item = CrossbarDesign> {
        let hat = |(mass, _)| CrossbarDesign { height: self.main_length(), length: 0.0, mass, lanterns: 0 };
        self.crossbars.iter().copied().chain(self.hat_mass_and_drag_area().map(hat))
    }

    /// A crossbar with its lanterns, kg.
    pub(crate) fn laden_mass(&self, crossbar: &CrossbarDesign) -> f64 {
        crossbar.mass + crossbar.lanterns as f64 * self.lantern.mass
    }
}

/// A tapered tube. Pairs are [bottom, top], in m.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Section {
    pub length: f64,
    pub outer_diameter: [f64; 2],
    pub wall: [f64; 2],
    /// Pa.
    pub youngs_modulus: f64,
    /// kg/m³.
    pub density: f64,
    /// The bending stress that breaks it, Pa. Without one it never breaks.
    pub strength: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CrossbarDesign {
    /// Along the main pole from its butt, m.
    pub height: f64,
    pub length: f64,
    pub mass: f64,
    pub lanterns: usize,
}

/// How far along a crossbar from the pole each of its lanterns hangs, m.
pub(crate) fn hook_offsets(length: f64, lanterns: usize) -> impl Iterator<Item = f64> {
    let count = lanterns as f64;
    (0..lanterns).map(move |k| (k as f64 + 0.5 - count / 2.0) * length / count)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LanternDesign {
    pub mass: f64,
    pub hang_length: f64,
    pub diameter: f64,
    pub height: f64,
    /// The swing's decay rate γ, 1/s.
    pub damping: f64,
    pub drag_coefficient: f64,
}

impl LanternDesign {
    /// The drag coefficient times the area of the lantern's elliptical outline, m².
    pub(crate) fn drag_area(&self) -> f64 {
        self.drag_coefficient * std::f64::consts::FRAC_PI_4 * self.diameter * self.height
    }
}
