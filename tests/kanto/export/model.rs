//! The glTF model: valid to Khronos, and moving as the replay does when it is played by the specification.

use glam::{DVec2, DVec3, Mat4, Quat, Vec3};
use kanto::replay::{Gaze, Recorder, Replay};
use kanto::sim::{Command, Input, TICK_RATE};
use kanto::snapshot::Snapshot;
use serde_json::{Value, json};

use super::{Desk, NO_GPU, in_repository, reader, succeed};

struct Model {
    document: Value,
    buffer: Vec<u8>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Model {
    fn parse(file: &[u8]) -> Self {
        let (text, rest) = file[20..].split_at(u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize);
        Self { document: serde_json::from_slice(text).unwrap(), buffer: rest[8..].to_vec() }
    }

    fn entry(&self, list: &str, number: &Value) -> &Value {
        &self.document[list][index(number)]
    }

    fn node(&self, name: &str) -> usize {
        self.document["nodes"].as_array().unwrap().iter().position(|node| node["name"] == name).unwrap()
    }

    fn read<T: bytemuck::Pod>(&self, accessor: &Value) -> Vec<T> {
        let view = self.entry("bufferViews", &self.entry("accessors", accessor)["bufferView"]);
        let bytes = &self.buffer[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
    }

    fn sampler(&self, node: usize, path: &str) -> &Value {
        let animation = &self.document["animations"][0];
        let mut channels = animation["channels"].as_array().unwrap().iter();
        let channel = channels.find(|channel| channel["target"] == json!({ "node": node, "path": path }));
        &animation["samplers"][index(&channel.unwrap()["sampler"])]
    }

    fn world_from_node(&self, node: usize, key: usize) -> Mat4 {
        let rotation: Quat = self.read(&self.sampler(node, "rotation")["output"])[key];
        Mat4::from_rotation_translation(
            rotation,
            self.read(&self.sampler(node, "translation")["output"])[key],
        )
    }

    /// Each vertex of a skinned mesh: where it is at rest, and where at a key.
    fn skinned(&self, name: &str, key: usize) -> Vec<(Vec3, Vec3)> {
        let node = &self.document["nodes"][self.node(name)];
        let skin = self.entry("skins", &node["skin"]);
        let joints =
            skin["joints"].as_array().unwrap().iter().zip(self.read::<Mat4>(&skin["inverseBindMatrices"]));
        let moves: Vec<_> =
            joints.map(|(joint, unbind)| self.world_from_node(index(joint), key) * unbind).collect();
        let attributes = &self.entry("meshes", &node["mesh"])["primitives"][0]["attributes"];
        let followed = self.read::<[u16; 4]>(&attributes["JOINTS_0"]);
        let weights = self.read::<[f32; 4]>(&attributes["WEIGHTS_0"]);
        let posed = |(vertex, rest): (usize, Vec3)| {
            let pull = |place: usize| {
                moves[usize::from(followed[vertex][place])].transform_point3(rest) * weights[vertex][place]
            };
            (rest, (0..4).map(pull).sum())
        };
        self.read(&attributes["POSITION"]).into_iter().enumerate().map(posed).collect()
    }
}

#[test]
fn the_khronos_validator_accepts_every_kind_of_model_made_with_no_gpu() {
    let runs = [
        "--seconds 60 --set control=balance --set rig.extensions=2",
        "--seconds 14 --set team.size=3 --set script=[{at=7,wind_speed=9}]",
        "--seconds 0 --set rig.preset=yowaka --set support.technique=hip",
        "--seconds 1 --set support.kind=pinned --set rig.crossbars=[] --set model=rigid",
    ];
    for run in runs {
        let desk = Desk::with_replay(run);
        succeed(desk.export("-o out.glb --fps 10").envs(NO_GPU));
        let mut node = desk.command("node", "");
        node.env("NODE_PATH", reader("node_modules")).arg(in_repository("tests/readers/validate_model.js"));
        let report: Value = serde_json::from_slice(&succeed(node.arg("out.glb"))).unwrap();
        assert!(
            report["errorsAndWarnings"] == json!([]) && report["info"]["animationCount"] == 1,
            "{run}: {report}"
        );
    }
}

#[test]
fn the_model_moves_as_the_replay_does() {
    let desk =
        Desk::with_replay("--seconds 4 --set control=balance --set start.roll=3 --set rig.extensions=2");
    succeed(&mut desk.export("-o out.glb --from 1 --to 4 --speed 0.5 --fps 50"));
    let (model, replay) =
        (Model::parse(&desk.read("out.glb")), Replay::open(&desk.path("run.mcap")).unwrap());
    let times: Vec<f32> = model.read(&model.sampler(model.node("head"), "rotation")["input"]);
    assert_eq!((times.len(), times[300]), (301, 6.0));
    // The keys are written 256 at a time.
    for key in [0, 100, 255, 256, 300] {
        let snapshot = replay.frame_at(1.0 + 0.5 * f64::from(times[key])).unwrap().snapshot;
        for (number, lantern) in snapshot.lanterns.iter().enumerate() {
            let place = model.world_from_node(model.node(&format!("lantern.{number:03}")), key);
            let hook = place.transform_point3(Vec3::Y * replay.dimensions().hang_length as f32);
            assert!(hook.as_dvec3().distance(lantern.hang_point) < 1e-3, "lantern {number} at key {key}");
        }
        assert_pole_follows(&model.skinned("pole", key), &snapshot);
        assert_bearer_follows(&model.skinned("bearer", key), &snapshot);
    }
}

#[test]
fn no_lantern_of_the_model_spins_in_a_fall() {
    let desk = Desk::with_replay("--seconds 20 --set street.poles=0 --set air.wind_speed=12");
    succeed(&mut desk.export("-o out.glb"));
    let model = Model::parse(&desk.read("out.glb"));
    let mut highest_cord = f32::MIN;
    for number in 0..46 {
        let sampler = model.sampler(model.node(&format!("lantern.{number:03}")), "rotation");
        for pair in model.read::<Quat>(&sampler["output"]).windows(2) {
            let [before, after] = [pair[0], pair[1]].map(|rotation| rotation * Vec3::NEG_Y);
            let (swing, turn) = (before.angle_between(after), pair[0].angle_between(pair[1]));
            assert!(turn < swing + 0.35, "lantern {number} turns {turn} rad while its cord turns {swing}");
            highest_cord = highest_cord.max(after.y);
        }
    }
    assert!(highest_cord > 0.8, "the fall should fling a lantern over its hook");
}

#[test]
fn an_extension_is_in_the_model_only_once_it_has_been_added() {
    let (desk, mut run, gaze) = (Desk::new(), crate::runs::start("control=auto"), Gaze::default());
    let mut recorder = Recorder::create(&desk.path("run.mcap"), false, &run, &gaze).unwrap();
    for tick in 0..10 * TICK_RATE {
        let input = Input::new(DVec2::ZERO, (tick == TICK_RATE).then_some(Command::AddExtension));
        run.tick(input);
        recorder.after_tick(&run, input, &gaze).unwrap();
    }
    recorder.finish(&run).unwrap();
    succeed(&mut desk.export("-o out.glb --fps 1"));
    let (model, replay) =
        (Model::parse(&desk.read("out.glb")), Replay::open(&desk.path("run.mcap")).unwrap());
    for (key, extensions) in [(0, 0), (10, 1)] {
        let (pole, snapshot) = (model.skinned("pole", key), replay.frame_at(key as f64).unwrap().snapshot);
        let lowest = pole.iter().map(|(_, posed)| f64::from(posed.y)).fold(f64::INFINITY, f64::min);
        assert_eq!(snapshot.extensions, extensions);
        assert!((lowest - snapshot.pole[0].position.y).abs() < 0.08, "{lowest} at {key} s");
        assert_pole_follows(&pole, &snapshot);
    }
}

fn gap(vertices: &[(Vec3, Vec3)], point: DVec3) -> f64 {
    vertices.iter().map(|(_, posed)| posed.as_dvec3().distance(point)).fold(f64::INFINITY, f64::min)
}

fn assert_pole_follows(vertices: &[(Vec3, Vec3)], snapshot: &Snapshot) {
    for end in [&snapshot.pole[0], snapshot.pole.last().unwrap()] {
        assert!(gap(vertices, end.position) < 2e-3, "at {} s", snapshot.time);
    }
    // This far from the pole there are only crossbars, and the cords that are tied to their ends.
    let bars: Vec<_> = vertices.iter().filter(|(rest, _)| rest.x.abs() > 0.6).collect();
    let off_bar = |point: DVec3| {
        let gaps = snapshot.crossbars.iter().map(|bar| (point - bar.centre).reject_from(bar.axis).length());
        gaps.fold(f64::INFINITY, f64::min)
    };
    assert!(
        !bars.is_empty() && bars.iter().all(|(_, posed)| off_bar(posed.as_dvec3()) < 0.05),
        "at {} s",
        snapshot.time
    );
}

fn assert_bearer_follows(vertices: &[(Vec3, Vec3)], snapshot: &Snapshot) {
    let skeleton = snapshot.bearer.as_ref().unwrap().skeleton;
    let arms = skeleton.arms.iter().flat_map(|arm| [arm.shoulder, arm.elbow, arm.wrist]);
    let legs = skeleton.legs.iter().flat_map(|leg| [leg.knee, leg.heel, leg.toe]);
    let joints: Vec<_> = arms.chain(legs).chain([skeleton.eyes]).collect();
    assert!(
        joints.iter().all(|&joint| gap(vertices, joint) < 0.08),
        "a joint is bare at {} s",
        snapshot.time
    );
    let is_near = |point: Vec3| {
        joints.iter().chain([&skeleton.pelvis]).any(|joint| joint.as_vec3().distance(point) < 0.35)
    };
    assert!(vertices.iter().all(|&(_, posed)| is_near(posed)), "skin has strayed at {} s", snapshot.time);
}

#[test]
fn each_bearer_of_a_team_keeps_his_own_figure_through_a_hand_over() {
    let desk = Desk::with_replay(
        "--seconds 6 --set team.size=3 --set team.raise=false --set script=[{at=0,hand_over=true}]",
    );
    succeed(&mut desk.export("-o out.glb --fps 10"));
    let (model, replay) =
        (Model::parse(&desk.read("out.glb")), Replay::open(&desk.path("run.mcap")).unwrap());
    let pelvis = |name: &str, key| model.world_from_node(model.node(name), key).w_axis.truncate();
    for (name, key) in [("pelvis", 0), ("pelvis.2", 60)] {
        let bearer = replay.frame_at(key as f64 / 10.0).unwrap().snapshot.bearer.unwrap();
        assert!(pelvis(name, key).distance(bearer.skeleton.pelvis.as_vec3()) < 0.01, "{name}");
    }
    for name in ["pelvis", "pelvis.2", "pelvis.3"] {
        assert!((0..60).all(|key| pelvis(name, key).distance(pelvis(name, key + 1)) < 0.25), "{name} jumps");
    }
}

#[test]
#[ignore = "slow tier: it needs Blender"]
fn blender_imports_the_team_and_the_candles_go_out() {
    let desk = Desk::with_replay(
        "--seconds 20 --set team.size=5 --set town.crest=3 --set script=[{at=7,wind_speed=9}]",
    );
    let replay = Replay::open(&desk.path("run.mcap")).unwrap();
    let time = ((replay.ending().unwrap().0 + 3.0) * 30.0).round() / 30.0;
    succeed(&mut desk.export(&format!("-o out.glb --to {time}")));
    let mut blender = desk.command("blender", "--background --factory-startup --python-exit-code 1 --python");
    // Blender finds its Python on the path, and needs Debian's.
    blender
        .env("PATH", "/usr/bin:/bin")
        .arg(in_repository("tests/readers/import_in_blender.py"))
        .args(["--", "out.glb"]);
    let said = String::from_utf8(succeed(&mut blender)).unwrap();
    let report: Value =
        serde_json::from_str(said.lines().find_map(|line| line.strip_prefix("REPORT ")).unwrap()).unwrap();
    let lanterns = replay.frame_at(time).unwrap().snapshot.lanterns;
    let out = lanterns.iter().filter(|lantern| lantern.life == 0.0).count();
    assert!(out > 0 && report["unlit"] == json!([0, out]) && report["armatures"] == 6, "{out}: {report}");
    // Blender has z up.
    let [x, y, z] = serde_json::from_value(report["lantern"].clone()).unwrap();
    assert!(DVec3::new(x, z, -y).distance(lanterns[0].hang_point) < 0.6, "{report}");
}
