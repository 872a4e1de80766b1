//! Describes the program's state to the frame builder.

use super::App;
use crate::present::{Framing, Presentation, Shot, Study};
use crate::replay::Gaze;
use crate::scene::noise::smoothstep;
use crate::scene::{Camera, Look};
use crate::ui::game_view::Attendance;
use crate::ui::menu::Page;

/// A deserted kiosk shows the bearer and the length of the street by turns, each for this many seconds.
const DEMONSTRATION_SHOT: f64 = 24.0;
/// Behind a menu, the kantō stands this far right of the middle, as a share of the half width.
const MENU_SHIFT: f32 = 0.36;
/// The viewer's timeline covers this share of the picture's height, where the bearer would otherwise stand.
const TIMELINE_SHARE: f32 = 0.17;

impl App {
    /// The frame that is on show.
    pub fn presentation(&self) -> Presentation<'_> {
        let picture = &self.settings.picture;
        let subject = self.viewer().map_or_else(|| self.run_presentation(), |viewer| viewer.presentation());
        let bar_presence = self.viewer().map_or(0.0, |viewer| viewer.bar_presence() as f32);
        let has_menu = self.menu.is_some() || self.is_arriving();
        let framing = Framing {
            field_of_view: picture.field_of_view as f32,
            shift: if has_menu { MENU_SHIFT } else { 0.0 },
            raise: if has_menu { 0.0 } else { TIMELINE_SHARE * smoothstep(0.0, 1.0, bar_presence) },
        };
        let (shot, framing) =
            self.photo_shot().map_or((subject.shot, framing), |shot| (shot, Framing::default()));
        Presentation {
            // The lab's line-ups stand where the other poles do.
            street: self.lab.is_none().then(|| self.street()),
            ghost: self.ghost().and_then(|ghost| Some((ghost.dimensions(), ghost.shown()?))),
            shot,
            framing,
            reduced_flicker: picture.reduced_flicker,
            reduced_motion: picture.reduced_motion,
            ..subject
        }
    }

    /// The player's camera, head and hands, as a replay keeps them.
    pub(super) fn gaze(&self) -> Gaze {
        let left_handed = self.comfort().left_handed;
        Gaze { head: self.body.head, hands: self.body.hands, left_handed, ..self.viewpoint.gaze() }
    }

    fn run_presentation(&self) -> Presentation<'_> {
        let performance = &self.performance;
        let (run, history, phase) = (performance.run(), performance.history(), performance.phase());
        let is_playing = self.lab.is_none() && self.menu.is_none() && self.photo.is_none();
        let has_cue_in_hud = self.viewpoint.camera.goes_with_bearer() && !self.is_in_headset();
        Presentation {
            study: self.lab().map(|lab| Study::Lab { lab, run, history, phase }),
            shot: self.run_shot(),
            shows_aids: is_playing,
            shows_cue: is_playing && !has_cue_in_hud,
            ..Presentation::new(run.dimensions(), performance.shown(), self.venue())
        }
    }

    /// The title and a result are seen from the street. Otherwise the player chooses.
    fn run_shot(&self) -> Shot {
        let is_result =
            self.menu().is_some_and(|menu| matches!(menu.root, Page::Passed(_) | Page::ScoreSheet));
        if !(self.is_at_title() || self.is_arriving() || is_result) {
            return self.viewpoint.shot();
        }
        let is_second_turn = (self.performance.shown().time / DEMONSTRATION_SHOT) as u64 % 2 == 1;
        let glides = self.attendance() == Attendance::Deserted && !self.settings.picture.reduced_motion;
        Shot::Camera(
            if glides && is_second_turn { Camera::Street } else { Camera::Audience },
            Look::default(),
        )
    }
}
