//! The photo mode. It lies over the menu that opened it, so time stands still.

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use glam::{Vec3, vec3};

use super::App;
use crate::files::new_file::{NewFile, free_name};
use crate::i18n::Text;
use crate::input::{Intent, ViewerAction};
use crate::present::Shot;
use crate::render::offscreen::photograph;
use crate::scene::{Camera, FreeCamera, Look, Scene, View};
use crate::ui::game_view::Viewfinder;
use crate::ui::options::cycle;
use crate::viewer::library::NAME_FORMAT;

/// At full stick, m/s. The stick is squared, for a fine touch near its centre.
const FLYING_SPEED: f32 = 9.0;
/// What one press raises the camera by, m, and the seconds in which it makes most of that.
const RISE: f32 = 1.0;
const RISE_TIME: f32 = 0.15;
const ZOOM: f32 = 1.12;
/// In pixels. The last stands upright, for a phone.
const SIZES: [[u32; 2]; 3] = [[1920, 1080], [3840, 2160], [1080, 1920]];

pub(super) struct Photo {
    camera: FreeCamera,
    /// How far the camera has still to rise, m.
    rise: f32,
    size: [u32; 2],
    shows_buttons: bool,
}

/// A picture on its way to its file.
pub(super) type Developing = JoinHandle<Result<PathBuf, String>>;

impl App {
    /// In the photo mode, where the picture is taken from. In a headset the camera is the head.
    pub fn photo_shot(&self) -> Option<Shot> {
        let free = Shot::Free(self.photo.as_ref()?.camera);
        Some(self.body.head.map_or(free, Shot::Head))
    }

    pub(super) fn viewfinder(&self) -> Option<Viewfinder> {
        let Photo { size, shows_buttons, .. } = *self.photo.as_ref()?;
        Some(Viewfinder { size, shows_buttons, is_developing: self.developing.is_some() })
    }

    /// From the audience's place, since the bearer's own is inside his head.
    pub(super) fn open_photo(&mut self) {
        let ((dimensions, snapshot), [size, ..]) = (self.subject(), SIZES);
        let camera =
            FreeCamera::new(&Camera::Audience.view(dimensions, snapshot, Look::default(), aspect(size)));
        self.photo = Some(Photo { camera, rise: 0.0, size, shows_buttons: true });
    }

    /// It borrows the viewer's buttons.
    pub(super) fn act_in_photo(&mut self, action: ViewerAction) {
        let Some(photo) = &mut self.photo else { return };
        match action {
            ViewerAction::PlayOrPause => self.take_picture(),
            ViewerAction::PreviousMark => photo.rise -= RISE,
            ViewerAction::NextMark => photo.rise += RISE,
            ViewerAction::StepBack => photo.camera.zoom(1.0 / ZOOM),
            ViewerAction::StepForward => photo.camera.zoom(ZOOM),
            ViewerAction::Export => photo.size = cycle(&SIZES, photo.size, 1),
            ViewerAction::TakeOver => photo.shows_buttons = !photo.shows_buttons,
            ViewerAction::NextCamera if self.is_in_headset && self.viewer.is_some() => {
                self.act_in_viewer(action)
            }
            ViewerAction::NextCamera if self.is_in_headset => self.viewpoint.next_camera(),
            ViewerAction::Menu => {
                self.photo = None;
                self.controls.silence_repeat();
            }
            _ => {}
        }
    }

    pub(super) fn fly(&mut self, elapsed: f64, intent: &Intent) {
        let Some(Photo { camera, rise, .. }) = &mut self.photo else { return };
        let (elapsed, stick) = (elapsed as f32, intent.stick.as_vec2());
        let risen = *rise * (elapsed / RISE_TIME).min(1.0);
        *rise -= risen;
        camera
            .travel(vec3(stick.x, 0.0, stick.y) * stick.length() * FLYING_SPEED * elapsed + Vec3::Y * risen);
        let turn = intent.look.as_vec2() * camera.field().min(1.0);
        camera.turn(turn.x, turn.y);
    }

    /// Says where the last picture went, once it is there. With `wait` it waits for that.
    pub(super) fn follow_picture(&mut self, wait: bool) {
        let Some(thread) = self.developing.take_if(|thread| wait || thread.is_finished()) else { return };
        match thread.join().unwrap_or_else(|_| Err("the graphics driver stopped".to_owned())) {
            Ok(path) => self.tell(Text::Exported.with("file", path.display().to_string())),
            Err(reason) => self.warn(Text::PhotoFailed.with("reason", reason)),
        }
    }

    fn take_picture(&mut self) {
        let Some(size) = self.photo.as_ref().map(|photo| photo.size).filter(|_| self.developing.is_none())
        else {
            return;
        };
        let (presentation, mut scene) = (self.presentation(), Scene::default());
        presentation.fill(&mut scene);
        let view = presentation.view(aspect(size));
        let folder = self.recordings.folder().unwrap_or(".".as_ref()).to_owned();
        match thread::Builder::new()
            .name("photo".to_owned())
            .spawn(move || develop(&scene, &view, size, &folder))
        {
            Ok(thread) => (self.developing, self.toast) = (Some(thread), None),
            Err(error) => self.warn(Text::PhotoFailed.with("reason", error.to_string())),
        }
    }
}

fn aspect([width, height]: [u32; 2]) -> f32 {
    width as f32 / height as f32
}

/// The file is named by the time, as a replay is.
fn develop(scene: &Scene, view: &View, size: [u32; 2], folder: &Path) -> Result<PathBuf, String> {
    std::fs::create_dir_all(folder).map_err(|error| format!("cannot write {}: {error}", folder.display()))?;
    let wanted = folder.join(format!("{}.png", chrono::Local::now().format(NAME_FORMAT)));
    let path = free_name(&wanted);
    let new = NewFile::create(&path, false).map_err(|error| error.to_string())?;
    let picture = photograph(scene, view, size).map_err(|error| error.to_string())?;
    let mut file = BufWriter::new(&new.file);
    picture.write_to(&mut file, image::ImageFormat::Png).map_err(|error| error.to_string())?;
    file.into_inner().map_err(|error| new.failure(error.error()).to_string())?;
    new.finish().map_err(|error| error.to_string())?;
    Ok(path)
}
