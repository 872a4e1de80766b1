//! The screens of the lessons, the scored modes, the tournament, the guide, the photo mode and the kiosk.

mod banner;
pub mod difficulty;
mod drawings;
mod emblems;
pub(crate) mod ending;
pub mod guide;
pub(crate) mod pages;
pub(crate) mod photo;
mod score_sheet;
pub(crate) mod tournament;

use egui::{Align2, Rect, vec2};

pub use banner::banner;

use super::canvas::Canvas;
use super::theme::{AMBER, HEADING, NIGHT};
use crate::game::challenge::{ChallengeProgress, Date};
use crate::game::fall::Fall;
use crate::game::lesson::Progress;
use crate::game::scores::{Class, Scores, Standing};
use crate::game::{Judge, ScoreSheet};
use crate::i18n::Text;
use crate::input::Seats;

/// The game modes' part of the UI's state.
pub struct Game<'a> {
    /// The current run's judge. `None` while a replay is open.
    pub judge: Option<&'a Judge>,
    /// The open replay's sheet, or else the current run's while a menu is open.
    pub sheet: Option<ScoreSheet>,
    pub is_assisted: bool,
    /// `None` until a judged run is decided.
    pub standing: Option<Standing>,
    /// `None` outside a lesson.
    pub progress: Option<Progress>,
    /// Includes queued extensions. Otherwise the prompt would stay after the press, and the player would press
    /// again.
    pub extensions_asked: usize,
    /// Likewise.
    pub hand_overs_asked: usize,
    /// `None` outside a challenge.
    pub challenge: Option<ChallengeProgress>,
    pub fall: Option<Fall>,
    /// What the ghost had earned by now, if there is one and its replay says.
    pub ghost_score: Option<f64>,
    pub seats: &'a Seats,
    /// Whether the next free routine has a flower hat.
    pub flower_hat: bool,
    pub today: Date,
    pub scores: &'a Scores,
    /// The size and the difficulty that the modes' pages show.
    pub class: Class,
    pub viewfinder: Option<Viewfinder>,
    pub attendance: Attendance,
    /// Whether a kiosk has locked the settings and the files.
    pub is_locked: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Viewfinder {
    /// The photo's size, in pixels.
    pub size: [u32; 2],
    pub shows_buttons: bool,
    pub is_saving: bool,
    /// Whether the camera is being placed for a film, and takes no photo.
    pub is_placing: bool,
}

/// Whether anyone is at the kiosk. Outside kiosk mode it is always `Present`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attendance {
    Present,
    /// The demonstration returns in this many seconds.
    Leaving(f64),
    Deserted,
}

/// A panel dark enough to read small print over lanterns, or over daylight.
pub(crate) fn card(canvas: &Canvas, rect: Rect) {
    canvas.painter().rect_filled(rect, 10.0, NIGHT.gamma_multiply(0.85));
    canvas.panel(rect);
}

pub(crate) fn still_there(canvas: &Canvas, seconds: f64) {
    let (words, style) =
        (Text::KioskStillThere.with("seconds", seconds.ceil() as usize), HEADING.sized(24.0));
    let panel =
        Rect::from_center_size(canvas.screen().center(), vec2(canvas.width_of(&words, style) + 80.0, 96.0));
    card(canvas, panel);
    canvas.text(panel.center(), Align2::CENTER_CENTER, words, style.coloured(AMBER));
}
