//! The lab view, for studying a run: its forces, its history, its modes and its three models.
//!
//! This is the lab's state and what it adds to the scene. Its panels are drawn by `ui`.

mod history;
pub(crate) mod marks;
mod mode_shapes;

use glam::{Quat, Vec3};

pub use history::{History, Sample};

use crate::input::LabAction;
use crate::pacing::PacedRun;
use crate::run::{ModeShape, Run};
use crate::scene::{FieldOfView, Look, PoleColour, Scene, Style, View};
use crate::sim::Input;
use crate::sim::scenario::{Model, Scenario};
use crate::snapshot::{Dimensions, Snapshot};

const SPEEDS: [f64; 4] = [1.0, 0.5, 0.25, 0.1];
/// Between kantōs that stand side by side, as a share of their height.
const SPACING: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exhibit {
    #[default]
    Forces,
    /// The lowest mode shapes, in place of the run.
    Modes,
    /// The run in all three models at once.
    Models,
}

/// One of three kantōs that stand side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Specimen {
    Mode { number: usize, hertz: f64 },
    Model(Model),
}

/// A copy of the player's run in another model.
struct Companion {
    run: PacedRun,
    history: History,
}

#[derive(Default)]
pub struct Lab {
    exhibit: Exhibit,
    frozen: bool,
    slowness: usize,
    steps_asked: u32,
    companions: Vec<Companion>,
    mode_shapes: Vec<ModeShape>,
    /// Seconds for which the mode shapes have swayed.
    mode_time: f64,
}

impl Lab {
    pub(crate) fn exhibit(&self) -> Exhibit {
        self.exhibit
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.frozen
    }

    /// The slow motion that is chosen, as simulated seconds a second.
    pub(crate) fn speed(&self) -> f64 {
        SPEEDS[self.slowness]
    }

    /// Whether the run advances in real time, as opposed to being frozen or replaced by the mode shapes.
    pub(crate) fn lets_run(&self) -> bool {
        !self.frozen && self.exhibit != Exhibit::Modes
    }

    /// After a change to [`Exhibit::Models`], the caller must start the run again and call [`Self::set_up`].
    pub fn act(&mut self, action: LabAction, run: &Run) {
        match action {
            LabAction::Freeze => self.frozen = !self.frozen,
            LabAction::Step => (self.frozen, self.steps_asked) = (true, self.steps_asked + 1),
            LabAction::NextSpeed => self.slowness = (self.slowness + 1) % SPEEDS.len(),
            LabAction::NextExhibit => {
                self.exhibit = match self.exhibit {
                    Exhibit::Forces => Exhibit::Modes,
                    Exhibit::Modes => Exhibit::Models,
                    Exhibit::Models => Exhibit::Forces,
                };
                self.set_up(run);
            }
        }
    }

    /// Builds what the exhibit needs for a run.
    pub(crate) fn set_up(&mut self, run: &Run) {
        self.companions.clear();
        match self.exhibit {
            Exhibit::Forces => {}
            Exhibit::Modes => self.mode_shapes = run.mode_shapes().into_iter().take(3).collect(),
            Exhibit::Models => {
                let others = Model::ALL.into_iter().filter(|&model| model != run.scenario().model);
                let runs = others.flat_map(|model| Run::new(&Scenario { model, ..run.scenario().clone() }));
                self.companions.extend(
                    runs.map(|run| Companion { run: PacedRun::new(run), history: History::default() }),
                );
            }
        }
    }

    /// Advances by one frame, and returns the number of single steps requested for the run.
    pub fn advance(&mut self, elapsed: f64) -> u32 {
        let steps = std::mem::take(&mut self.steps_asked);
        if self.exhibit != Exhibit::Modes {
            return steps;
        }
        self.mode_time +=
            f64::from(steps) * crate::pacing::TICK + if self.frozen { 0.0 } else { elapsed * self.speed() };
        0
    }

    /// Gives the other models the input that the player's run has just had.
    pub fn follow(&mut self, input: Input, last_of_frame: bool) {
        for Companion { run, history } in &mut self.companions {
            run.tick(input, last_of_frame);
            history.record(run.run());
        }
    }

    /// The other models' runs, with their histories.
    pub fn companions(&self) -> impl Iterator<Item = (&Run, &History)> {
        self.companions.iter().map(|companion| (companion.run.run(), &companion.history))
    }

    /// The kantōs that stand side by side, each with its position on the ground. Empty in [`Exhibit::Forces`].
    pub fn line_up(&self, snapshot: &Snapshot) -> Vec<(Specimen, Vec3)> {
        let specimens: Vec<_> = match self.exhibit {
            Exhibit::Forces => Vec::new(),
            Exhibit::Modes => {
                let mode =
                    |(shape, number): (&ModeShape, usize)| Specimen::Mode { number, hertz: shape.frequency };
                self.mode_shapes.iter().zip(1..).map(mode).collect()
            }
            Exhibit::Models => Model::ALL.map(Specimen::Model).to_vec(),
        };
        let foot = |place: i8| Vec3::X * f32::from(place) * SPACING * height(snapshot);
        specimens.into_iter().zip([-1, 0, 1].map(foot)).collect()
    }

    /// Fills the scene in place of the run's own kantō.
    pub(crate) fn add_to(
        &self,
        scene: &mut Scene,
        run: &Run,
        snapshot: &Snapshot,
        history: &History,
        phase: f64,
    ) {
        let dimensions = run.dimensions();
        if self.exhibit == Exhibit::Forces {
            add_forces(scene, dimensions, snapshot, history, run.rig().kanto(snapshot.extensions).mass);
        }
        for (specimen, foot) in self.line_up(snapshot) {
            let mut stand = |shown: &Snapshot| add_specimen(scene, dimensions, shown, foot, specimen);
            match specimen {
                Specimen::Mode { number, hertz } => {
                    let at = |time| mode_shapes::sway(dimensions, &self.mode_shapes[number - 1], time);
                    stand(&at(self.mode_time));
                    for extreme in [0.0, 0.5 / hertz] {
                        marks::envelope(&mut scene.overlay, &at(extreme), foot, specimen.colour());
                    }
                    scene.environment.venue = Some(scene.venue);
                }
                Specimen::Model(model) if model == run.scenario().model => stand(snapshot),
                Specimen::Model(model) => {
                    // A model that could not be built for this pole leaves its place empty.
                    let runs = self.companions.iter().map(|companion| &companion.run);
                    runs.filter(|other| other.run().scenario().model == model)
                        .for_each(|other| stand(&other.snapshot(phase)));
                }
            }
        }
    }

    /// The camera for the line-up, or `None` if the ordinary cameras apply.
    pub fn view(&self, snapshot: &Snapshot, look: Look, aspect: f32) -> Option<View> {
        if self.exhibit == Exhibit::Forces {
            return None;
        }
        let height = height(snapshot);
        let (eye, distance) = (0.15 * height, 1.3 * height);
        let world_from_view = Quat::from_rotation_y(-look.yaw);
        let position = self.origin(snapshot) + world_from_view * Vec3::new(0.0, eye, distance);
        // The camera is level and its field is shifted up, so that an upright pole looks upright at the side
        // of the picture too. A narrow window widens the field, to hold all three.
        let half_height = 0.66 * height * (16.0 / 9.0 / aspect).max(1.0);
        let angle = |across: f32| (across / distance).atan();
        let (right, middle) = (angle(half_height * aspect), 0.5 * height - eye);
        let field = FieldOfView {
            left: -right,
            right,
            up: angle(middle + half_height),
            down: angle(middle - half_height),
        };
        Some(View { position, world_from_view, field, first_person: false, subject: None, curvature: 0.0 })
    }

    /// The ground at the centre of the line-up. In [`Exhibit::Models`] it follows the player's bearer.
    pub fn origin(&self, snapshot: &Snapshot) -> Vec3 {
        match (self.exhibit, &snapshot.bearer) {
            (Exhibit::Models, Some(bearer)) => Vec3::new(bearer.stance.x as f32, 0.0, bearer.stance.y as f32),
            _ => Vec3::ZERO,
        }
    }
}

/// Adds a kantō of `mass` kg as [`Exhibit::Forces`] shows it.
pub(crate) fn add_forces(
    scene: &mut Scene,
    dimensions: &Dimensions,
    snapshot: &Snapshot,
    history: &History,
    mass: f64,
) {
    let pole = PoleColour::Stress { full_scale: history.stress_scale() as f32 };
    scene.add_kanto(dimensions, snapshot, &Style { pole, ..Style::default() });
    marks::add(&mut scene.overlay, snapshot, history, mass);
}

fn add_specimen(
    scene: &mut Scene,
    dimensions: &Dimensions,
    snapshot: &Snapshot,
    offset: Vec3,
    specimen: Specimen,
) {
    scene.add_kanto(dimensions, snapshot, &Style { offset, other: true, ..Style::default() });
    marks::centre_line(&mut scene.overlay, snapshot, offset, specimen.colour());
}

impl Specimen {
    /// In sRGB, for its pole, its caption and its line in the plots.
    pub(crate) fn colour(self) -> [u8; 3] {
        match self {
            Self::Model(Model::Rigid) | Self::Mode { number: 1, .. } => marks::SKY,
            Self::Model(Model::Modal) | Self::Mode { number: 2, .. } => marks::JADE,
            _ => marks::ROSE,
        }
    }
}

/// About how high the tip of the upright pole is, m.
fn height(snapshot: &Snapshot) -> f32 {
    let length = match &snapshot.pole[..] {
        [butt, .., tip] => tip.distance - butt.distance,
        _ => 1.0,
    };
    // Assume a raised hand in every technique, so that the line-up does not shift when the technique changes.
    let lift = (0.3 * length).min(1.9);
    (length + lift) as f32
}
