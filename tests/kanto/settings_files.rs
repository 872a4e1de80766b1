//! The settings file, as the program writes it and as people save it.

use encoding_rs::SHIFT_JIS;
use gilrs::Button as PadButton;
use kanto::i18n::Language;
use kanto::input::{Action, Bindable, Button, Device, Direction};
use kanto::render::Quality;
use kanto::settings::{self, Key, ParsedSettings, Settings, UncertainKeys};
use kanto::sim::Technique;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

const HIP: Bindable = Bindable::Play(Action::Technique(Technique::Hip));
const TYPED: &str = "# 展示室の設定\nlanguage = \"日本語\"\n[Picture]\nQuality = \"High\"\nui_scale = 1\n\
    [volume]\nmusic = 0.35\n[kiosk]\nstaff_key = \"上上下下\"\nquota_mb = 20.0\n[keyboard]\nhip = 1\nforward = \"UP\"\n";

fn reading(bytes: impl AsRef<[u8]>) -> Result<ParsedSettings, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("竿燈 の settings.toml");
    std::fs::write(&path, bytes).unwrap();
    settings::read(&path).map_err(|error| error.to_string())
}

/// The settings, or the first mistake.
fn read(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let ParsedSettings { settings, mistakes, .. } = reading(bytes)?;
    mistakes.first().map_or(Ok(settings), |mistake| Err(mistake.to_string()))
}

fn at_half_volume(typed: &[u8]) -> Vec<u8> {
    let mut wanted = reading(typed).unwrap().settings;
    wanted.volume.master = 0.5;
    settings::edit(typed, &wanted).unwrap()
}

#[test]
fn every_value_of_every_setting_is_read_back_as_it_was_written() {
    let mut settings = Settings::default();
    for &key in Key::ALL {
        let mut has_changed = false;
        for by in [1; 13].into_iter().chain([-1; 13]) {
            let before = settings.clone();
            key.step(&mut settings, by);
            if settings != before {
                assert_eq!(read(settings::write(&settings)).as_ref(), Ok(&settings), "{key:?}");
                assert_eq!(
                    read(settings::edit(TYPED.as_bytes(), &settings).unwrap()).as_ref(),
                    Ok(&settings),
                    "{key:?}"
                );
                has_changed = true;
            }
        }
        assert!(has_changed, "{key:?}");
    }
}

#[test]
fn a_typed_file_means_the_same_however_it_was_saved() {
    let clean = read(TYPED).unwrap();
    assert_eq!((clean.language, clean.picture.quality), (Some(Language::Japanese), Some(Quality::High)));
    assert_eq!((clean.picture.ui_scale, clean.volume.music, clean.kiosk.quota_mb), (1.0, 0.35, 20));
    assert_eq!(clean.kiosk.staff_key, [Direction::Up, Direction::Up, Direction::Down, Direction::Down]);
    assert_eq!(clean.bindings.button(HIP, Device::Keyboard), Some(Button::Key(KeyCode::Digit1)));

    let windows = TYPED.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let stray_byte = [b"# 30\xb0\r\n", windows.as_bytes()].concat();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), stray_byte] {
        assert_eq!(read(bytes).as_ref(), Ok(&clean));
    }
    let message = read(SHIFT_JIS.encode(&windows).0).unwrap_err();
    assert!(message.contains("toml:2: ") && message.contains("save it as UTF-8"), "{message}");
}

#[test]
fn an_edit_changes_only_its_own_value_however_the_table_was_written() {
    for (typed, edited) in [
        ("# hall 2\n[Volume]\nMaster = 1 # loud", "# hall 2\n[Volume]\nMaster = 0.5 # loud\n"),
        ("[volume] # 音量\nmusic = 1\n", "[volume] # 音量\nmaster = 0.5  # 0 to 1\nmusic = 1\n"),
        ("Volume.music = 1\n[vr]\n", "Volume.master = 0.5  # 0 to 1\nVolume.music = 1\n[vr]\n"),
        ("volume = { music = 1 }\n", "volume = { master = 0.5, music = 1 }\n"),
        ("language = \"日本語\"", "language = \"日本語\"\n\n[volume]\nmaster = 0.5  # 0 to 1\n"),
        ("# hall 2\n", "# hall 2\n\n[volume]\nmaster = 0.5  # 0 to 1\n"),
        ("[volume]\nmusic = 0,5\nmaster = 1\n", "[volume]\nmusic = 0,5\nmaster = 0.5\n"),
        ("[volume]\nmaster = 0,9\n", "[volume]\nmaster = 0.5  # 0 to 1\n# master = 0,9\n"),
    ] {
        assert_eq!(String::from_utf8(at_half_volume(typed.as_bytes())).unwrap(), edited);
    }
}

#[test]
fn an_edit_keeps_every_byte_of_a_comment_in_any_encoding() {
    let shift_jis = SHIFT_JIS.encode("# 展示室の表示").0;
    for comment in [b"# 30\xb0 \x85", &*shift_jis, "\u{feff}# 竿燈 Ā".as_bytes()] {
        let file = |master: &[u8]| [comment, b"\r\n[volume]\r\nmaster = ", master, b" # \xff\r\n"].concat();
        assert_eq!(at_half_volume(&file(b"1")), file(b"0.5"));
    }
    let utf16 = Vec::from_iter("\u{feff}volume.master = 1 # 音量".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(at_half_volume(&utf16), "\u{feff}volume.master = 0.5 # 音量\n".as_bytes());
}

#[test]
fn a_mistake_costs_only_its_own_line() {
    let file = |slip: &str| {
        format!("[volume]\nmusic = 0.2\n{slip}\ncrowd = 0.3\n[kiosk]\nquota_mb = 5000\nstaff_key = 'LLRR'\n")
    };
    let clean = read(file("")).unwrap();
    for slip in [
        "master = 0,5",
        "master = 5",
        "mastre = 1",
        "master = [",
        "master = {",
        "master = \"\"\"",
        "music = 1",
        "Music = 1",
        "loud please",
        "master　＝　１",
    ] {
        let ParsedSettings { settings, mistakes, uncertain, .. } = reading(file(slip)).unwrap();
        let lines = Vec::from_iter(mistakes.iter().map(|mistake| mistake.line()));
        assert_eq!(
            (&settings, lines, uncertain),
            (&clean, vec![Some(3)], UncertainKeys::default()),
            "{slip}"
        );
    }
    // The key under a broken header is not taken for the table before, which has one of the same name.
    let broken = reading("[controls]\n[vr\nleft_handed = true\n[volume]\nmusic = 0").unwrap().settings;
    assert_eq!((broken.controls.left_handed, broken.volume.music), (false, 0.0));
}

#[test]
fn a_kiosks_quota_and_key_are_in_doubt_only_if_a_mistake_may_be_about_them() {
    for (text, quota, staff_key) in [
        ("volume.master = 0,5", false, false),
        ("[kiosk]\nquota_mb = 5,000\nstaff_key = 'LLRR'", true, false),
        ("[kiosk]\nquota_mb = 5000\nstaff_key = LLRR", false, true),
        ("[kiosk]\nquota_mb = 5000\npassword = 'LLRR'", false, true),
        ("[kiosk]\nquota_mb = 500\nstaff_key = 'UULRDDRL'\nstaf_key = 'LLRR'", false, true),
        ("[kiosk]\nquota_mb = 500\nquota_mb = 5000", true, false),
        ("[kisok]\nquota_mb = 5000\nstaff_key = 'LLRR'", true, true),
        ("[kiosk]\nquota_mb = 500\n[kiosk]\nquota_mb = 5000\nstaff_key = 'LLRR'", true, true),
    ] {
        assert_eq!(reading(text).unwrap().uncertain, UncertainKeys { quota, staff_key }, "{text}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_its_cause() {
    for (text, cause) in [
        ("[volume]\nmusic = 0,5", "write decimals with a point"),
        ("[volume]\nmusic = ０.５", "full-width"),
        ("[volume]\nmusic = 50", "from 0 to 1"),
        ("[volume]\nmusik = 0.5", "did you mean `volume.music`"),
        ("volume.music = 1\nvolume.Music = 0", "`music` is given twice"),
        ("\nfull_screen = true", "did you mean `picture.full_screen`"),
        ("\nversion = 2\nfuture = 1", "a newer Kantō"),
        ("[kiosk]\nstaff_key = \"1234\"", "the letters U, D, L and R"),
        ("[keyboard]\nhip = \"Esc\"", "always opens the menu"),
        ("[gamepad]\nhip = \"w\"", "a gamepad's button"),
        ("[gamepad]\nhip = \"lb\"\nhand = \"LB\"", "the same button as `hand`"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains("settings.toml:2: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_manual_shows_the_file_as_it_is_written() {
    let manual = include_str!("../../docs/settings.md");
    let example = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(
        settings::write(&Settings::default()).contains(example),
        "{}",
        settings::write(&Settings::default())
    );
    assert!(Bindable::ALL.iter().all(|(_, name)| manual.contains(&format!("`{name}`"))));
}

#[test]
fn doctor_says_what_the_file_changes_or_what_is_wrong_with_it_and_leaves_it_there() {
    let config = tempfile::tempdir().unwrap();
    let file = config.path().join("kanto/settings.toml");
    std::fs::create_dir(config.path().join("kanto")).unwrap();
    for (text, said) in
        [("volume.music = 0", "which changes music = 0.0\n"), ("volume.music = 0,5", "toml:1: ")]
    {
        std::fs::write(&file, text).unwrap();
        let mut doctor = std::process::Command::new(env!("CARGO_BIN_EXE_kanto"));
        let printed = doctor.arg("doctor").env("XDG_CONFIG_HOME", config.path()).output().unwrap().stdout;
        assert!(String::from_utf8(printed).unwrap().contains(said) && file.exists(), "{text}");
    }
}

#[test]
fn the_first_versions_file_still_means_what_it_did() {
    let file = include_str!("../settings/version-1.toml");
    let kept = read(file).unwrap();
    let written = settings::write(&kept);
    let (mut written, given) = (written.lines(), file.lines().filter(|line| !line.starts_with("version")));
    for line in given {
        assert!(written.any(|own| own.split("  #").next() == Some(line)), "`{line}` has been lost");
    }
    assert_eq!((kept.language, kept.picture.quality), (Some(Language::Japanese), Some(Quality::Low)));
    assert_eq!((kept.controls.dead_zone, kept.volume.crowd, kept.vr.snap_turn), (0.2, 0.3, 45.0));
    assert_eq!((kept.kiosk.idle_seconds, kept.kiosk.staff_key.len()), (90.0, 5));
    assert_eq!(kept.bindings.button(HIP, Device::Keyboard), Some(Button::Mouse(MouseButton::Right)));
    assert_eq!(kept.bindings.button(HIP, Device::Pad), Some(Button::Pad(PadButton::LeftThumb)));
}

#[test]
fn no_rebinding_leaves_a_job_without_a_button_of_its_own_or_changes_a_menus() {
    use rand_core::{RngCore, SeedableRng};
    let keys =
        ["w", "a", "q", "e", "1", "up", "left", "enter", "space", "escape", "mouse_left", "l", "comma"];
    let pad = ["south", "east", "north", "up", "left", "lb", "l3", "select", "start"];
    let buttons = [(&keys[..], Device::Keyboard), (&pad[..], Device::Pad)]
        .map(|(names, device)| Vec::from_iter(names.iter().map(|name| Button::named(name, device).unwrap())))
        .concat();
    let (usual, mut settings) = (Settings::default().bindings, Settings::default());
    let mut random = rand_pcg::Pcg32::seed_from_u64(7);
    let mut below = |count: usize| random.next_u32() as usize % count;
    for _ in 0..400 {
        let (job, button) = (Bindable::ALL[below(Bindable::ALL.len())].0, buttons[below(buttons.len())]);
        let is_bound = settings.bindings.rebind(job, button);
        let bindings = &settings.bindings;
        assert_eq!(bindings.button(job, button.device()) == Some(button), is_bound);
        assert_eq!(bindings.menu, usual.menu);
        for device in [Device::Keyboard, Device::Pad] {
            assert_eq!(bindings.play.button(Action::Pause, device), usual.play.button(Action::Pause, device));
            for (job, _) in Bindable::ALL.into_iter().filter(|(job, _)| job.suits(device)) {
                let own = bindings.button(job, device).unwrap();
                let meanings =
                    (bindings.steer.meaning(own), bindings.play.meaning(own), bindings.viewer.meaning(own));
                match job {
                    Bindable::Steer(direction) => assert_eq!(meanings, (Some(direction), None, None)),
                    Bindable::Play(action) => {
                        let in_lab = matches!(action, Action::Lab(_));
                        assert_eq!((meanings.0, bindings.action(own, in_lab)), (None, Some(action)))
                    }
                    Bindable::Viewer(action) => assert_eq!((meanings.0, meanings.2), (None, Some(action))),
                }
            }
        }
        assert_eq!(read(settings::write(&settings)).as_ref(), Ok(&settings));
        let edited = settings::edit(b"keyboard.hip = 1\n[gamepad]\nhand = \"lb\"", &settings).unwrap();
        assert_eq!(read(edited).as_ref(), Ok(&settings));
    }
}
