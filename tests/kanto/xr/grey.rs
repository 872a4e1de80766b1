//! One grey patch on every target. A target that encoded sRGB twice would show 205, and one that never did, 84.

use std::path::Path;
use std::time::Instant;

use glam::{Vec3, Vec4};
use kanto::platform::headset::Picture;
use kanto::platform::openxr::headset::{Headset, Lifecycle, SessionEvent};
use kanto::platform::openxr::{RenderOptions, Runtime, Session, mirror};
use kanto::render::offscreen::Offscreen;
use kanto::render::{ComfortMask, Quality};
use kanto::scene::{FieldOfView, Scene, Stroke, View};
use kanto::snapshot::Pose;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;

use super::rig::{PATIENCE, on_monado, run_again};

const LIGHT: f32 = 0.4;
/// The tone map gives 1 − e^−0.4 = 0.330, which sRGB encodes as 0.609 of 255.
const EXPECTED: f64 = 155.4;
/// A bare X screen, and Monado with nothing to show.
const EMPTY: [f64; 2] = [0.0, 89.0];
/// Where the inner run finds the window's X server's screen.
const SCREEN_VARIABLE: &str = "KANTO_TEST_SCREEN";

fn patch() -> (Scene, View) {
    let (mut scene, ahead) = (Scene::default(), Vec3::NEG_Z * 100.0);
    scene.overlay.on_top.push(Stroke::dot(ahead, Vec4::new(LIGHT, LIGHT, LIGHT, 1.0), 4000.0));
    (scene, View::looking_at(Vec3::ZERO, ahead, FieldOfView::symmetric(1.0, 1.0)))
}

/// The mean of the colours of 16 pixels in a row, which evens out the dither.
fn mean(pixels: &[u8]) -> f64 {
    pixels.chunks(4).take(16).flat_map(|pixel| &pixel[..3]).map(|&value| f64::from(value)).sum::<f64>() / 48.0
}

/// From the live XWD file of an X server, once something has been drawn there.
fn on_screen(file: &Path, [x, y]: [usize; 2]) -> Option<f64> {
    let bytes = std::fs::read(file).unwrap();
    let header = |index: usize| u32::from_be_bytes(bytes[4 * index..][..4].try_into().unwrap()) as usize;
    Some(mean(&bytes[header(0) + 12 * header(19) + y * header(12) + 4 * x..]))
        .filter(|grey| !EMPTY.contains(grey))
}

/// As `kanto export` draws and saves a picture.
fn in_a_png() -> f64 {
    let ((scene, view), file) = (patch(), tempfile::Builder::new().suffix(".png").tempfile().unwrap());
    Offscreen::new(Quality::Low).unwrap().render(&scene, &view, [64, 64]).unwrap().save(&file).unwrap();
    mean(&image::open(&file).unwrap().into_rgba8().as_raw()[4 * (32 * 64 + 24)..])
}

/// The mirror opens its window and its swapchain as the desktop program does.
fn in_a_window(screen: &Path) -> f64 {
    let (link, mirror_window) = mirror::link();
    std::thread::scope(|scope| {
        let event_loop = || EventLoop::builder().with_any_thread(true).build().unwrap();
        scope.spawn(move || {
            mirror_window
                .watch(event_loop(), kanto::platform::Options { size: Some([64, 64]), ..Default::default() })
                .unwrap()
        });
        let deadline = Instant::now() + PATIENCE;
        let shown = link.messages.iter().take_while(|_| Instant::now() < deadline).find_map(|_| {
            let (scene, view) = patch();
            link.pictures.send(mirror::Picture { scene, view, score: None }).unwrap();
            on_screen(screen, [24, 32])
        });
        drop(link);
        shown.expect("the window stayed empty")
    })
}

fn in_the_headset(render: RenderOptions) -> [f64; 2] {
    let (mut session, (scene, _)) = (Session::open(Runtime::find().unwrap(), render).unwrap(), patch());
    let (screen, deadline) = (std::env::var("XR_RUNTIME_SCREEN").unwrap(), Instant::now() + PATIENCE);
    let (mut lifecycle, mut shown) = (Lifecycle::default(), None);
    while lifecycle != Lifecycle::Over {
        assert!(Instant::now() < deadline, "the headset stayed empty");
        let command = match session.poll_event().unwrap() {
            Some(SessionEvent::State(state)) => lifecycle.enter(state).unwrap(),
            _ => shown.and_then(|_| lifecycle.leave()),
        };
        command.into_iter().for_each(|command| session.execute(command).unwrap());
        if lifecycle.wants_frames() {
            session.begin_frame().unwrap();
            let (world_from_floor, mask) = (Pose::default(), ComfortMask::default());
            let picture = Picture {
                scene: &scene,
                world_from_floor,
                mask,
                quality: Quality::Medium,
                render_scale: 1.0,
                panel: None,
            };
            session.end_frame(Some(picture)).unwrap();
            shown =
                shown.or(on_screen(screen.as_ref(), [232, 270]).zip(on_screen(screen.as_ref(), [712, 270])));
        }
    }
    shown.unwrap().into()
}

#[test]
#[ignore = "slow tier: draws on Monado and in a real window"]
fn a_grey_patch_has_one_value_in_the_window_the_headset_and_a_png() {
    if let Some(screen) = std::env::var_os(SCREEN_VARIABLE) {
        // Multisampled and in two passes, which the validation layers see nowhere else.
        let [left, right] =
            in_the_headset(RenderOptions { quality: Some(Quality::Medium), two_passes: true });
        let values = [in_a_png(), in_a_window(screen.as_ref()), left, right];
        return assert!(values.iter().all(|value| (value - EXPECTED).abs() < 1.5), "{values:?}");
    }
    let folder = tempfile::tempdir().unwrap();
    let server = format!("-screen 0 64x64x24 -noreset -nocursor -fbdir {}", folder.path().display());
    let mut command = on_monado();
    command.args(["xvfb-run", "-a", "-s", &server]).env(SCREEN_VARIABLE, folder.path().join("Xvfb_screen0"));
    run_again(command, "a_grey_patch_has_one_value");
}
