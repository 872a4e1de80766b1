//! The program's state as a line of JSON, logged once a frame for tests and bug reports to follow.

use std::collections::BTreeMap;

use egui::{Rect, Shape};
use serde_json::{Value, json};

use crate::app::{App, LiveRun};
use crate::ui::Layout;

pub(crate) const TARGET: &str = "kanto::status";

/// The position of each label and clickable rectangle, in points. It is null unless the status is being logged.
pub(crate) fn describe_layout(Layout { context, output }: &Layout) -> Value {
    if !tracing::enabled!(target: TARGET, tracing::Level::DEBUG) {
        return Value::Null;
    }
    let corners = |rect: Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::round);
    let label = |shape: &Shape| match shape {
        Shape::Text(text) => Some((text.galley.text().to_owned(), corners(shape.visual_bounding_rect()))),
        _ => None,
    };
    let labels: BTreeMap<_, _> = output.shapes.iter().filter_map(|clipped| label(&clipped.shape)).collect();
    let targets: Vec<_> = context.interactive_rects_last_pass().into_iter().map(corners).collect();
    json!({ "pixels_per_point": output.pixels_per_point, "labels": labels, "targets": targets })
}

/// `ui` is from [`describe_layout`].
pub fn of(app: &App, ui: &Value) -> Value {
    let (run, scenario, (_, snapshot)) = (app.live_run().map(LiveRun::run), app.scenario(), app.subject());
    json!({
        "menu": app.menu().map(|menu| format!("{:?}", menu.page)),
        "notice": app.menu().and_then(|menu| menu.notice.as_ref()).map(|notice| format!("{notice:?}")),
        "language": app.language().key(),
        "lab": app.lab().map(|lab| format!("{:?}", lab.exhibit())),
        "camera": app.viewpoint().camera.key(),
        "yaw": app.viewpoint().look.yaw,
        "size": scenario.map(|scenario| scenario.rig.preset.key()),
        "control": scenario.map(|scenario| scenario.control.key()),
        "time": snapshot.time,
        "stick_right": snapshot.input.x,
        "stick_forward": snapshot.input.y,
        "cue": snapshot.bearer.as_ref().and_then(|bearer| bearer.cue),
        "support_x": snapshot.support.x,
        "support_z": snapshot.support.z,
        "technique": snapshot.bearer.as_ref().map(|bearer| bearer.technique.key()),
        "extensions": snapshot.extensions,
        "bearer": snapshot.bearer.as_ref().map(|bearer| bearer.number + 1),
        "players": app.controls().seats().count(),
        "rival": snapshot.rival.as_ref().map(|rival| rival.town),
        "round": app.scores().tournament.players_fixture().map(|fixture| format!("{:?}", fixture.round())),
        "recording": app.replay_path().map(|path| path.to_string_lossy()),
        "toast": app.toast().map(|toast| &toast.words),
        "exported": app.export().map(|export| export.share_done()),
        "ghost": app.ghost().is_some(),
        "replay_time": app.viewer().map(|viewer| viewer.shown().time),
        "replay_playing": app.viewer().map(|viewer| viewer.transport().is_playing()),
        "lesson": app.live_run().and_then(|live| live.coach().progress()).map(|progress| progress.lesson.key()),
        "mode": scenario.map(|scenario| scenario.mode.key()),
        "score": run.and_then(|run| run.score()),
        "locked": app.is_locked(),
        "attendance": format!("{:?}", app.attendance()),
        "ended": run.is_some_and(|run| run.outcome().is_some()),
        "ui": ui,
    })
}
