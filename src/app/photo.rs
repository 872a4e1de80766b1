//! The photo mode: a free camera over a paused screen. It also places the camera of a film's shot.

use std::path::PathBuf;

use glam::{Vec3, vec3};

use super::{App, Task};
use crate::i18n::Text;
use crate::input::{Intent, ViewerAction};
use crate::present::Shot;
use crate::scene::{Camera, FreeCamera, Look, View};
use crate::ui::game_view::Viewfinder;
use crate::ui::options::cycle;

/// At full stick, m/s. The stick is squared, for a fine touch near its centre.
const FLYING_SPEED: f32 = 9.0;
/// How far one press raises the camera, m, and the time constant of that movement, s.
const RISE: f32 = 1.0;
const RISE_TIME: f32 = 0.15;
const ZOOM: f32 = 1.12;
/// In pixels. The last two are in portrait, for a phone and for A2 paper at 300 dpi.
const SIZES: [[u32; 2]; 4] = [[1920, 1080], [3840, 2160], [1080, 1920], [4961, 7016]];

pub(super) struct PhotoMode {
    camera: FreeCamera,
    /// How far the camera has still to rise, m.
    rise: f32,
    size: [u32; 2],
    shows_buttons: bool,
    /// The shot whose camera is being placed, and whether at its start (0) or its end (1).
    placing: Option<(usize, usize)>,
}

impl PhotoMode {
    pub(crate) fn fly(&mut self, elapsed: f64, intent: &Intent) {
        let (elapsed, stick) = (elapsed as f32, intent.stick.as_vec2());
        let risen = self.rise * (elapsed / RISE_TIME).min(1.0);
        self.rise -= risen;
        let velocity = vec3(stick.x, 0.0, stick.y) * stick.length() * FLYING_SPEED;
        self.camera.travel(velocity * elapsed + Vec3::Y * risen);
        let turn = intent.look.as_vec2() * self.camera.field().min(1.0);
        self.camera.turn(turn.x, turn.y);
    }
}

impl App {
    /// Whether the stick moves something: the pole, or the photo mode's camera.
    pub fn takes_stick(&self) -> bool {
        self.overlays.photo.is_some() || self.play().is_some() && self.menu().is_none()
    }

    /// In the photo mode, where the picture is taken from. In a headset the camera is the head.
    pub fn photo_shot(&self) -> Option<Shot> {
        let free = Shot::Free(self.overlays.photo.as_ref()?.camera);
        Some(self.body.head.map_or(free, Shot::Head))
    }

    pub(super) fn viewfinder(&self) -> Option<Viewfinder> {
        let PhotoMode { size, shows_buttons, placing, .. } = *self.overlays.photo.as_ref()?;
        Some(Viewfinder { size, shows_buttons, is_saving: self.pending.photo, is_placing: placing.is_some() })
    }

    /// The camera starts in the audience, because the bearer's camera is inside his head.
    pub(super) fn open_photo_mode(&mut self, placing: Option<(usize, usize)>) {
        let ((dimensions, snapshot), [size, ..]) = (self.subject(), SIZES);
        let camera =
            FreeCamera::new(&Camera::Audience.view(dimensions, snapshot, Look::default(), aspect(size)));
        let camera = placing.map_or(camera, |(index, end)| self.placing_of(index, end));
        self.overlays.photo = Some(PhotoMode { camera, rise: 0.0, size, shows_buttons: true, placing });
    }

    /// The photo mode uses the viewer's bindings.
    pub(super) fn act_in_photo_mode(&mut self, action: ViewerAction) {
        let Some(photo) = &mut self.overlays.photo else { return };
        match action {
            ViewerAction::PlayOrPause if let Some((index, end)) = photo.placing => {
                let camera = self.body.head.map_or(photo.camera, |head| {
                    FreeCamera::new(&View::from_head(head, photo.camera.view(1.0).field))
                });
                self.overlays.photo = None;
                self.change_edit(|editor, _| editor.place(index, end, camera));
            }
            ViewerAction::PlayOrPause => self.take_picture(),
            ViewerAction::PreviousMark => photo.rise -= RISE,
            ViewerAction::NextMark => photo.rise += RISE,
            ViewerAction::StepBack => photo.camera.zoom(1.0 / ZOOM),
            ViewerAction::StepForward => photo.camera.zoom(ZOOM),
            ViewerAction::Export => {
                // A canvas may not be as large as the poster.
                let offered = SIZES.len() - usize::from(self.host.is_browser());
                photo.size = cycle(&SIZES[..offered], photo.size, 1);
            }
            ViewerAction::TakeOver => photo.shows_buttons = !photo.shows_buttons,
            ViewerAction::NextCamera if self.is_in_headset && self.viewer().is_some() => {
                self.act_in_viewer(action)
            }
            ViewerAction::NextCamera if self.is_in_headset => self.viewpoint.next_camera(),
            ViewerAction::Menu => {
                self.overlays.photo = None;
                self.controls.silence_repeat();
            }
            _ => {}
        }
    }

    pub(super) fn photo_ended(&mut self, result: Result<PathBuf, String>) {
        self.pending.photo = false;
        match result {
            Ok(path) => self.announce_file(&path),
            Err(reason) => self.warn(Text::PhotoFailed.with("reason", reason)),
        }
    }

    fn take_picture(&mut self) {
        let Some(&PhotoMode { size, .. }) = self.overlays.photo.as_ref().filter(|_| !self.pending.photo)
        else {
            return;
        };
        let (presentation, mut scene) = (self.presentation(), Box::default());
        presentation.fill(&mut scene);
        let view = presentation.view(aspect(size));
        self.outbox.push(Task::Photograph { scene, view, size });
        (self.pending.photo, self.toasts.shown) = (true, None);
    }
}

fn aspect([width, height]: [u32; 2]) -> f32 {
    width as f32 / height as f32
}
