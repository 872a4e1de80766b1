//! The table, the replay in an outside reader, and the care that every export takes of the user's files.

use std::sync::atomic::{AtomicBool, Ordering};

use kanto::export::{Error, Job, Options};
use kanto::replay::Replay;

use super::{Desk, NO_GPU, assert_says, in_repository, reader, succeed};

const FALL: &str = "--seconds 60 --set control=balance";

fn times(table: &[u8]) -> Vec<f64> {
    csv::Reader::from_reader(table).records().map(|row| row.unwrap()[0].parse().unwrap()).collect()
}

#[test]
fn pythons_mcap_reads_a_replay_whose_json_channel_fits_its_schema_and_equals_the_table() {
    for run in [FALL, "--seconds 1.2 --set support.kind=clamped"] {
        let desk = Desk::with_replay(&format!("{run} --csv sim.csv"));
        let mut python = desk.command(reader("python/bin/python"), "");
        let printed =
            succeed(python.arg(in_repository("tests/readers/read_replay.py")).args(["run.mcap", "sim.csv"]));
        assert_eq!(
            String::from_utf8(printed).unwrap().trim(),
            times(&desk.read("sim.csv")).len().to_string()
        );
    }
}

#[test]
fn the_manuals_python_recipe_reads_a_replay_wherever_it_was_cut() {
    let manual = include_str!("../../../docs/replay-format.md");
    let recipe = manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let desk = Desk::with_replay("--seconds 4 --set mode=contest");
    let whole = desk.read("run.mcap");
    let chunks = mcap::Summary::read(&whole).unwrap().unwrap().chunk_indexes;
    let [fifth, last] =
        [&chunks[5], &chunks[chunks.len() - 1]].map(|chunk| chunk.chunk_start_offset as usize);
    // The first chunk has the row of time zero, and each of the next has ten.
    for (length, rows) in [(whole.len(), 81), (last, 81), (fifth, 41), (fifth + 4, 41), (fifth + 2000, 41)] {
        std::fs::write(desk.path("run.mcap"), &whole[..length]).unwrap();
        let mut python = desk.command(reader("python/bin/python"), "-c");
        let printed = String::from_utf8(succeed(python.arg(format!("{recipe}print(len(rows))")))).unwrap();
        assert_eq!(printed.lines().last(), Some(&*rows.to_string()), "{length} bytes");
    }
}

#[test]
fn the_exported_table_is_the_simulations_and_needs_no_gpu() {
    let desk = Desk::with_replay(&format!("{FALL} --csv sim.csv"));
    succeed(desk.export("-o all.CSV").envs(NO_GPU));
    assert!(desk.read("all.CSV") == desk.read("sim.csv"));
    succeed(&mut desk.export("-o part.csv --from 0.15 --to 0.3"));
    assert_eq!(times(&desk.read("part.csv")), [0.15, 0.2, 0.25, 0.3]);
    assert_says(&mut desk.export("-o rest.csv --from 1 --to 999"), 0, "the replay ends at");
    assert_eq!(times(&desk.read("rest.csv")), times(&desk.read("sim.csv"))[20..]);
}

#[cfg(feature = "graphics")]
#[test]
fn a_table_has_a_notice_about_pictures_only_if_one_was_described() {
    let desk = Desk::with_replay("--seconds 0.1");
    let japanese = ["LANGUAGE", "LC_ALL", "LANG"].map(|name| (name, "ja_JP.UTF-8"));
    assert_eq!(super::finish(desk.export("-o plain.csv").envs(japanese), 0).stderr, b"");
    assert_says(desk.export("-o hud.csv --hud").envs(japanese), 0, "no effect on a .csv");
}

#[cfg(unix)]
#[test]
fn no_output_takes_the_place_of_an_input_or_of_another_output() {
    let desk = Desk::with_replay("--seconds 0.1");
    let links = "echo seed = 3 >a.toml; mkdir sub; ln a.toml hard; ln -s a.toml soft; ln -s new dangling; ln -s run.mcap run.csv";
    succeed(desk.command("sh", "-ec").arg(links));
    let before = (desk.names(), desk.read("a.toml"), desk.read("run.mcap"));
    let sim = [
        "--csv a.toml",
        "--record ./a.toml",
        "--csv hard",
        "--record soft",
        "--csv new --record sub/../new",
        "--csv dangling --record new",
    ];
    let mut lines = Vec::from(sim.map(|outputs| format!("sim a.toml --seconds 0.1 {outputs}")));
    lines.push("export run.mcap -o run.csv".to_owned());
    lines.extend(cfg!(feature = "graphics").then(|| "play a.toml --seconds 0 --record a.toml".to_owned()));
    for line in lines {
        assert_says(desk.kanto(&line).arg("--force"), 2, "the same file");
    }
    assert_eq!((desk.names(), desk.read("a.toml"), desk.read("run.mcap")), before);
}

#[cfg(unix)]
#[test]
fn an_old_replay_survives_a_recording_that_does_not_fit_on_the_disk() {
    let desk = Desk::with_replay("--seconds 0.1");
    let (old, line) = (desk.read("run.mcap"), "sim --seconds 3 --record run.mcap --force");
    let mut limited = desk.command("sh", "-c");
    limited.arg(format!("trap '' XFSZ; ulimit -f 40; exec \"$0\" {line}")).arg(env!("CARGO_BIN_EXE_kanto"));
    assert_says(&mut limited, 1, "cannot write run.mcap: File too large");
    assert!(desk.read("run.mcap") == old && desk.names() == ["run.mcap"]);
    succeed(&mut desk.kanto(line));
    assert!(Replay::open(&desk.path("run.mcap")).unwrap().end() == 3.0 && desk.names() == ["run.mcap"]);
}

#[test]
fn the_good_part_of_a_cut_replay_is_exported_with_a_warning() {
    let desk = Desk::with_replay("--seconds 4 --csv sim.csv");
    let whole = desk.read("run.mcap");
    std::fs::write(desk.path("run.mcap"), &whole[..whole.len() / 2]).unwrap();
    assert_says(&mut desk.export("-o cut.csv"), 0, "cut short");
    assert!((20..60).contains(&times(&desk.read("cut.csv")).len()));
    assert!(desk.read("sim.csv").starts_with(&desk.read("cut.csv")));
}

#[test]
fn a_bad_request_names_its_fault_and_writes_nothing() {
    let desk = Desk::with_replay("--seconds 3");
    let requests = [
        ("-o out.avi", ".mp4, .gif, .png, .csv, .glb"),
        ("-o out", "must end in"),
        ("-o nowhere/out.csv", "folder does not exist"),
        ("-o out.png --at 5", "from 0.000 to 3.000 s"),
        ("-o out.png --at nan", "--at"),
        ("-o out.png --from 1", "give --at"),
        ("-o out.mp4 --at 1", "give --from"),
        ("-o out.mp4 --from 2 --to 1", "there is nothing"),
        ("-o out.csv --from 0.01 --to 0.02", "no row"),
        ("-o out.mp4 --fps 0", "--fps must be from"),
        ("-o out.gif --speed -1", "--speed must be from"),
        ("-o out.glb --speed nan", "--speed must be from"),
        ("-o out.mp4 --speed 0.001 --fps 1000", "3000000 frames"),
        ("-o out.mp4 --size 4098x2160", "--size"),
        ("-o out.png --size 0x10", "--size"),
        ("-o out.png --camera drone", "--camera"),
    ];
    for (arguments, fault) in requests {
        assert_says(&mut desk.export(arguments), 2, fault);
    }
    assert_says(&mut desk.kanto("export lost.mcap -o out.csv"), 2, "lost.mcap");
    assert_eq!(desk.names(), ["run.mcap"]);
}

#[test]
fn a_file_is_overwritten_only_by_force() {
    let desk = Desk::with_replay("--seconds 0.1");
    std::fs::write(desk.path("out.csv"), "mine").unwrap();
    assert_says(&mut desk.export("-o out.csv"), 2, "--force");
    assert_eq!(desk.read("out.csv"), b"mine");
    succeed(&mut desk.export("-o out.csv --force"));
    assert_eq!(times(&desk.read("out.csv")), [0.0, 0.05, 0.1]);
}

#[test]
fn a_job_on_another_thread_reports_its_progress_and_stops_when_cancelled() {
    let desk = Desk::with_replay("--seconds 1");
    let replay = Replay::open(&desk.path("run.mcap")).unwrap();
    let job = Job::new(replay, &desk.path("out.csv"), Options::default()).unwrap();
    let work = std::thread::spawn(move || {
        let (cancel, mut reports) = (AtomicBool::new(false), Vec::new());
        let result = job.run(&cancel, |progress| {
            reports.push((progress.done, progress.total));
            cancel.store(progress.done == 3, Ordering::Relaxed);
        });
        (result, reports)
    });
    let (result, reports) = work.join().unwrap();
    assert!(matches!(result, Err(Error::Cancelled)), "{result:?}");
    assert_eq!(reports, [(1, 20), (2, 20), (3, 20)]);
    assert_eq!(desk.names(), ["run.mcap"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_command_leaves_neither_its_file_nor_a_draft() {
    use std::os::unix::process::CommandExt;

    let desk = Desk::with_replay("--seconds 10");
    let slow = "--speed 0.01 --size 64x64 --quality low";
    // A terminal signals the whole process group, ffmpeg included. `kill` signals one process.
    let cases = [
        (desk.kanto("sim --seconds 86400 --csv out.csv"), "-INT -- -"),
        (desk.export(&format!("-o out.mp4 {slow}")), "-INT -- -"),
        (desk.export(&format!("-o out.mp4 {slow}")), "-TERM "),
        (desk.export(&format!("-o out.gif {slow}")), "-HUP "),
    ];
    let has_begun = |name: &String| desk.path(name).metadata().is_ok_and(|draft| draft.len() > 0);
    for (mut command, signal) in cases.into_iter().take(if cfg!(feature = "graphics") { 4 } else { 1 }) {
        let mut child = command.process_group(0).stderr(std::process::Stdio::piped()).spawn().unwrap();
        while !desk.names().iter().filter(|name| name.starts_with(".kanto-")).any(has_begun) {
            assert_eq!(child.try_wait().unwrap(), None, "{command:?}");
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        succeed(desk.command("bash", "-c").arg(format!("kill {signal}{}", child.id())));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130), "{command:?}: {output:?}");
        assert_eq!(desk.names(), ["run.mcap"], "{command:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_is_reported_at_once() {
    let desk = Desk::with_replay("--seconds 0.1");
    // Not even root may make a file there.
    let mut commands = vec![desk.export("-o /sys/out.csv")];
    commands
        .extend(["csv", "record"].map(|flag| desk.kanto(&format!("sim --seconds 86400 --{flag} /sys/out"))));
    if cfg!(feature = "graphics") {
        commands
            .extend(["mp4", "gif", "png", "glb"].map(|ending| desk.export(&format!("-o /sys/out.{ending}"))));
    }
    commands.iter_mut().for_each(|command| assert_says(command, 1, "cannot write /sys/out"));
}

#[test]
fn a_cell_of_a_replays_table_cannot_become_a_formula() {
    let desk = Desk::new();
    let formula = crate::replay_damage::rewritten(
        |_| (),
        |message| {
            if message.channel.topic == "/kanto/table" {
                let mut row: serde_json::Value = serde_json::from_slice(&message.data).unwrap();
                row["technique"] = "=1+1".into();
                message.data = row.to_string().into_bytes().into();
            }
        },
    );
    std::fs::write(desk.path("run.mcap"), formula).unwrap();
    assert_says(&mut desk.export("-o out.csv"), 2, "a row of its table cannot be read");
    assert_eq!(desk.names(), ["run.mcap"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow tier: it starts an export in each format"]
fn a_full_disk_is_reported() {
    let desk = Desk::with_replay("--seconds 0.1");
    let endings = ["csv", "png", "gif", "glb", "mp4"];
    for ending in endings.iter().take(if cfg!(feature = "graphics") { 5 } else { 1 }) {
        std::os::unix::fs::symlink("/dev/full", desk.path(&format!("full.{ending}"))).unwrap();
        let size = if cfg!(feature = "graphics") { "--size 16x16" } else { "" };
        assert_says(&mut desk.export(&format!("-o full.{ending} {size}")), 1, " space");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_shown_a_bar_with_the_time_left() {
    let desk = Desk::with_replay("--seconds 1");
    let mut terminal = desk.command("script", "--quiet --return /dev/null --command");
    terminal.arg(r#""$KANTO" export run.mcap -o out.csv"#).env("KANTO", env!("CARGO_BIN_EXE_kanto"));
    let shown = String::from_utf8(succeed(terminal.env("TERM", "xterm"))).unwrap();
    assert!(shown.contains('░') && shown.contains("1/20") && shown.contains("s left"), "{shown}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_shown_the_progress_of_a_simulation_and_of_its_street() {
    let desk = Desk::new();
    let mut terminal = desk.command("script", "--quiet --return /dev/null --command");
    terminal
        .arg(r#""$KANTO" sim --seconds 2 --set street.poles=4"#)
        .env("KANTO", env!("CARGO_BIN_EXE_kanto"));
    let shown = String::from_utf8(succeed(terminal.env("TERM", "xterm"))).unwrap();
    for part in ["1/2 s of the run", "1/2 s of the street", "the crews are still raising the 4 other poles"] {
        assert!(shown.contains(part), "{shown}");
    }
}
