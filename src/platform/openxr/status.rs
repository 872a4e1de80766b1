//! The desktop's status line, with the headset's part.

use serde_json::{Value, json};

use super::player_rig::PlayerRig;
use crate::app::App;
use crate::platform::status;

pub fn of(app: &App, player_rig: &PlayerRig, ui: &Value) -> Value {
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
