//! The player in a headset, whatever the runtime. Nothing here has a device or a clock.
//!
//! | Modules | Job |
//! |---|---|
//! | `player_rig`, `play_space`, `centring`, `panel`, `guides` | Where the player stands, sees and points |
//! | `input`, `steering`, `carry`, `haptics` | From tracked poses to the pole's input, and back to vibration |

pub mod carry;
mod centring;
pub mod guides;
pub mod haptics;
pub mod input;
pub mod panel;
mod play_space;
pub mod player_rig;
pub mod steering;

use serde_json::{Value, json};

use super::{status, today};
use crate::app::{App, FrameInput, Task};
use crate::input::Signal;
use crate::render::{ComfortMask, Quality};
use crate::scene::{FieldOfView, Scene, View};
use crate::snapshot::Pose;
use crate::ui::{Layout, Request};
use input::HeadsetInput;
use panel::Panel;
use player_rig::PlayerRig;

/// Everything that a frame shows. The eye poses are not here: they are located last, just before drawing.
pub struct Picture<'a> {
    pub scene: &'a Scene,
    pub world_from_floor: Pose,
    pub mask: ComfortMask,
    pub quality: Quality,
    /// Multiplies the width and height that the runtime recommends.
    pub render_scale: f64,
    /// The panel's pose in the floor frame, and what is on it.
    pub panel: Option<(Pose, Layout)>,
}

impl Picture<'_> {
    /// The view of an eye whose pose is in the floor frame.
    pub(super) fn view(&self, eye: Pose, field: FieldOfView) -> View {
        View::from_head(self.world_from_floor * eye, field)
    }
}

/// The state of one session. A frame is [`Self::advance`], then [`Self::picture`].
#[derive(Default)]
pub(super) struct Player {
    /// `None` until the head has been seen.
    pub rig: Option<PlayerRig>,
    /// What the presence sensor last said, if there is one.
    pub presence: Option<bool>,
    panel: Panel,
    scene: Scene,
    /// The clicks on the last frame's panel.
    requests: Vec<Request>,
    /// The input that arrived before the head was seen.
    signals: Vec<Signal>,
}

impl Player {
    /// Updates the app, and returns its tasks. It does nothing until the head has been seen. Poses may be placeholders
    /// until the session `has_begun` with a focused frame.
    pub fn advance(
        &mut self,
        app: &mut App,
        input: &HeadsetInput,
        mut frame: FrameInput,
        has_begun: bool,
    ) -> Option<Vec<Task>> {
        if !has_begun || self.rig.is_none() {
            self.rig = input.head.estimate.map(PlayerRig::new);
        }
        self.signals.append(&mut frame.signals);
        let (rig, elapsed) = (self.rig.as_mut()?, frame.elapsed);
        (frame.signals, frame.requests) =
            (std::mem::take(&mut self.signals), std::mem::take(&mut self.requests));
        frame.today = today();
        rig.set_presence(self.presence);
        rig.read_input(app, input, &mut frame);
        let effects = app.update(frame);
        rig.follow_app(app, effects.recentre, elapsed);
        Some(effects.tasks)
    }

    /// Builds the frame. `mirror` sees the scene before the guides are added.
    pub fn picture(
        &mut self,
        app: &App,
        quality: Quality,
        panel_pixels: [u32; 2],
        mirror: impl FnOnce(&PlayerRig, &Scene),
    ) -> Option<Picture<'_>> {
        let rig = self.rig.as_ref()?;
        rig.fill(&mut self.scene, app);
        mirror(rig, &self.scene);
        guides::add(&mut self.scene.overlay.in_world, app, rig);

        let world_from_floor = rig.play_space().world_from_floor();
        let view = panel::view_through(world_from_floor * rig.panel(), rig.head().position);
        let state = app.ui_state(View { first_person: rig.is_under_the_pole(), ..view });
        let layout;
        (layout, self.requests) = self.panel.lay_out(&state, rig.pointer(app), panel_pixels);
        tracing::debug!(target: status::TARGET, "{}", describe(app, rig, &status::describe_layout(&layout)));
        Some(Picture {
            scene: &self.scene,
            world_from_floor,
            mask: rig.play_space().mask(),
            quality,
            render_scale: app.render_scale(),
            panel: Some((rig.panel(), layout)),
        })
    }
}

/// The status line, with the headset's part.
fn describe(app: &App, player_rig: &PlayerRig, ui: &Value) -> Value {
    let (mut line, (_, snapshot), mask) =
        (status::of(app, ui), app.subject(), player_rig.play_space().mask());
    line["headset"] = json!({
        "under_the_pole": player_rig.is_under_the_pole(),
        "waits_for_hold": app.waits_for_hold(),
        "is_bearer": player_rig.wearer(app).is_bearer,
        "awaits_hand": player_rig.awaits_hand(),
        "cue": player_rig.cue(app),
        "head": player_rig.head().position,
        "ahead": player_rig.head().ahead(),
        "darkness": mask.darkness,
        "vignette": mask.vignette,
        "panel": (player_rig.panel().position, player_rig.panel().yaw()),
        "buttons_down": player_rig.buttons_down(),
        "pointer": player_rig.pointer(app).at.map(|at| [at.x, at.y]),
        "pointer_down": player_rig.pointer(app).pressed,
        "lean": snapshot.lean,
        "support": snapshot.support,
        "stance": snapshot.bearer.as_ref().map(|bearer| bearer.stance),
        "pulse": player_rig.pulse(app).map(|pulse| pulse.amplitude),
    });
    line
}
