//! What the program's state looks like: its scene, its main view and its inset.

use glam::Vec3;

use super::App;
use crate::lab::marks::{JADE, light};
use crate::scene::noise::smoothstep;
use crate::scene::{Camera, FieldOfView, Look, Overlay, Scene, Stroke, Style, View};
use crate::snapshot::Snapshot;
use crate::ui::menu::Page;
use crate::ui::modes::Attendance;

/// A deserted kiosk shows the bearer and the length of the street by turns, each for this many seconds.
const DEMONSTRATION_SHOT: f64 = 24.0;
/// Behind a menu, the kantō stands this far right of the middle, as a share of the half width.
const TITLE_SHIFT: f32 = 0.36;
/// The viewer's timeline covers this share of the picture's height, where the bearer would otherwise stand.
const TIMELINE_SHARE: f32 = 0.17;
/// How far from the bearer the cue's mark is when it asks for full stick, and its size, m.
const CUE_REACH: f32 = 2.0;
const CUE_RADIUS: f32 = 0.4;

pub fn fill_scene(scene: &mut Scene, app: &App) {
    let performance = app.performance();
    let (run, snapshot) = (performance.run(), performance.shown());
    scene.clear();
    scene.steady_flames = app.settings().picture.reduced_flicker;
    scene.venue = app.venue();
    // The lab's line-ups stand where the other poles do.
    if app.lab().is_none() {
        scene.add_street(app.street());
    }
    if let Some(ghost) = app.ghost() {
        ghost.add_to(scene);
    }
    match (app.viewer(), app.lab()) {
        (Some(viewer), _) => viewer.add_to(scene),
        (None, Some(lab)) => lab.add_to(scene, run, snapshot, performance.history(), performance.phase()),
        (None, None) => {
            scene.add_kanto(run.dimensions(), snapshot, &Style::default());
            if app.menu().is_none() {
                add_cue(&mut scene.overlay, snapshot);
            }
        }
    }
}

pub fn main_view(app: &App, aspect: f32) -> View {
    let framed = || framed_view(app, aspect).widened(app.settings().picture.field_of_view as f32);
    app.photo_view(aspect).unwrap_or_else(framed)
}

fn framed_view(app: &App, aspect: f32) -> View {
    if let Some(viewer) = app.viewer() {
        let view = viewer.view(aspect);
        return match app.menu() {
            Some(_) => shifted(view, TITLE_SHIFT),
            None if view.first_person => view,
            None => raised(view, TIMELINE_SHARE * smoothstep(0.0, 1.0, viewer.bar_presence() as f32)),
        };
    }
    let (dimensions, snapshot) = (app.performance().run().dimensions(), app.performance().shown());
    let is_result = app.menu().is_some_and(|menu| matches!(menu.root, Page::Passed(_) | Page::ScoreSheet));
    if app.is_at_title() || app.is_arriving() || is_result {
        let is_second_turn = (snapshot.time / DEMONSTRATION_SHOT) as u64 % 2 == 1;
        let glides = app.attendance() == Attendance::Deserted && !app.settings().picture.reduced_motion;
        let camera = if glides && is_second_turn { Camera::Street } else { Camera::Audience };
        return shifted(camera.view(dimensions, snapshot, Look::default(), aspect), TITLE_SHIFT);
    }
    let viewpoint = app.viewpoint();
    let line_up = app.lab().and_then(|lab| lab.view(snapshot, viewpoint.look, aspect));
    // His own eyes would swing down after the falling pole.
    let cuts_away = app.settings().picture.reduced_motion && app.performance().run().outcome().is_some();
    let camera =
        if cuts_away && viewpoint.camera == Camera::Bearer { Camera::Audience } else { viewpoint.camera };
    let view =
        line_up.unwrap_or_else(|| camera.at(app.venue()).view(dimensions, snapshot, viewpoint.look, aspect));
    if app.menu().is_some() { shifted(view, TITLE_SHIFT) } else { view }
}

/// What the main view does not show: the bearer close up in the lab, and otherwise the whole kantō.
pub fn inset_view(app: &App, aspect: f32) -> View {
    let (dimensions, snapshot) = (app.performance().run().dimensions(), app.performance().shown());
    match (app.lab(), &snapshot.bearer) {
        (Some(_), Some(bearer)) => {
            let scale = dimensions.bearer_scale as f32;
            let middle =
                Vec3::new(bearer.stance.x as f32 - 0.15 * scale, 0.95 * scale, bearer.stance.y as f32);
            View::looking_at(
                middle + Vec3::new(1.0, 1.3, 3.4) * scale,
                middle,
                FieldOfView::symmetric(0.62, aspect),
            )
        }
        _ => Camera::Audience.view(dimensions, snapshot, Look::default(), aspect),
    }
}

/// Slides the picture to the right as a shift lens does, which leaves uprights upright.
fn shifted(view: View, share: f32) -> View {
    let half = view.field.right.tan();
    let field = FieldOfView {
        left: (-half * (1.0 + share)).atan(),
        right: (half * (1.0 - share)).atan(),
        ..view.field
    };
    View { field, ..view }
}

/// Widens the picture until all that it held fits above its lowest `share`.
fn raised(view: View, share: f32) -> View {
    let FieldOfView { left, right, up, down } = view.field;
    let widen = |angle: f32| (angle.tan() / (1.0 - share)).atan();
    let down = (up.tan() - (up.tan() - down.tan()) / (1.0 - share)).atan();
    View { field: FieldOfView { left: widen(left), right: widen(right), up, down }, ..view }
}

/// The lean dial's diamond again, on the ground where the bearer must go, for the cameras that see it.
fn add_cue(overlay: &mut Overlay, snapshot: &Snapshot) {
    let Some(cue) = snapshot.bearer.as_ref().filter(|bearer| bearer.holding).and_then(|bearer| bearer.cue)
    else {
        return;
    };
    let centre =
        snapshot.support.as_vec3().with_y(0.03) + Vec3::new(cue.x as f32, 0.0, -cue.y as f32) * CUE_REACH;
    let corners =
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X].map(|corner| centre + corner * CUE_RADIUS);
    overlay
        .in_world
        .extend(corners.windows(2).map(|side| Stroke::line(side[0], side[1], light(JADE, 1.0), 3.0)));
}
