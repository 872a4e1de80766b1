//! The photo mode.

use gilrs::Button::{DPadRight, East, RightTrigger, South, Start, West};
use glam::DVec2;
use kanto::i18n::Text;
use kanto::ui::menu::Page;

use super::player::Player;
use super::recording::files_in;

#[test]
fn the_pad_flies_the_camera_through_a_still_world_and_takes_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::recorded_in(folder.path(), &[]);
    player.wait(1.0);
    player.tap(&[Start]);
    player.pick(Text::PhotoMode);
    let (time, before) = (player.time(), player.app.presentation().view(1.5));
    player.tap(&[RightTrigger, RightTrigger, DPadRight]);
    player.lean(DVec2::Y * 0.5);
    player.wait(2.0);
    player.lean(DVec2::ZERO);
    let after = player.app.presentation().view(1.5);
    let moved = after.position - before.position;
    assert!(
        (moved.y - 2.0).abs() < 0.01 && moved.with_y(0.0).dot(before.world_from_view * -glam::Vec3::Z) > 3.0,
        "{moved}"
    );
    assert!(after.field.up < before.field.up && player.time() == time);

    player.tap(&[West, West, South, East]);
    assert_eq!((player.page(), player.app.photo_shot().is_some()), (Some(Page::Pause), false));
    player.close();
    let files = files_in(folder.path());
    let file = files.iter().find(|file| file.extension().unwrap() == "png").expect("no picture");
    let picture = image::open(file).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1080, 1920));
    let glowing = picture.pixels().filter(|pixel| pixel[0] > 200 && pixel[2] < pixel[0]).count();
    assert!(glowing > 20_000 && player.app.toast().unwrap().words.contains(".png"), "{glowing}");
}
