//! The desktop's status line, with the headset's part.

use serde_json::{Value, json};

use super::visitor::Visitor;
use crate::app::App;
use crate::desktop::status;

pub fn of(app: &App, visitor: &Visitor) -> Value {
    let (mut line, (_, snapshot), veil) = (status::of(app), app.subject(), visitor.room().veil());
    line["headset"] = json!({
        "under_the_pole": visitor.is_under_the_pole(),
        "waits_for_hold": app.waits_for_hold(),
        "is_bearer": visitor.wearer(app).is_bearer,
        "awaits_hand": visitor.awaits_hand(),
        "cue": visitor.cue(app),
        "head": visitor.head().position,
        "ahead": visitor.head().ahead(),
        "darkness": veil.darkness,
        "vignette": veil.vignette,
        "pointer": visitor.pointer(app).at.map(|at| [at.x, at.y]),
        "pointer_down": visitor.pointer(app).pressed,
        "lean": snapshot.lean,
        "support": snapshot.support,
        "stance": snapshot.bearer.as_ref().map(|bearer| bearer.stance),
        "pulse": visitor.pulse(app).map(|pulse| pulse.amplitude),
    });
    line
}
