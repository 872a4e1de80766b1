//! `cargo bench --bench frame`: what a frame of the full street costs, on whatever adapter this machine has.
//!
//! Each figure has the street's state hash beside it, which shows that two builds drew the same moment.
//! Name parts after `--` to run only those: `start`, `pictures`, `cpu`, `passes`.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use glam::{Quat, Vec3};
use kanto::app::{App, FrameInput};
use kanto::present::Presentation;
use kanto::render::offscreen::{FORMAT, Offscreen, ReadbackTarget};
use kanto::render::{ComfortMask, Quality, Stereo};
use kanto::run::Run;
use kanto::scenario::Source;
use kanto::scene::avatar::Wearer;
use kanto::scene::draw_list::{Detail, DrawListBuilder};
use kanto::scene::{Camera, FieldOfView, Look, Scene, Style, View};
use kanto::sim::Input;
use kanto::snapshot::Pose;
use kanto::street::Street;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const POLES: usize = 280;
/// By then the poles are up, and many have extensions, s.
const MOMENT: f64 = 60.0;
const EYE: [u32; 2] = [2064, 2208];
const HEADSET_RATE: u32 = 90;

fn source() -> Source {
    ["control=auto", "support.skill=3", "air.wind_speed=1.5", &format!("street.poles={POLES}")]
        .into_iter()
        .fold(Source::default(), Source::with)
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed(), result)
}

/// The time that this share of them is under.
fn percentile(times: &mut [Duration], share: f64) -> Duration {
    times.sort();
    times[((times.len() - 1) as f64 * share) as usize]
}

struct Moment {
    run: Run,
    street: Street,
}

impl Moment {
    fn at(seconds: f64) -> Outcome<Self> {
        let scenario = source().resolve()?;
        let (mut run, mut street) = (Run::new(&scenario)?, Street::new(&scenario, POLES));
        while run.seconds() < seconds && !run.is_over() {
            run.tick(Input::default());
        }
        street.run_until(seconds);
        Ok(Self { run, street })
    }

    fn scene(&self, with_street: bool) -> Scene {
        let mut scene = Scene::default();
        scene.add_kanto(self.run.dimensions(), &self.run.snapshot(), &Style::default());
        if with_street {
            scene.add_street(self.street.snapshot());
        }
        scene
    }

    fn view(&self, camera: Camera) -> View {
        camera.view(self.run.dimensions(), &self.run.snapshot(), Look::default(), 16.0 / 9.0)
    }
}

/// A visitor who stands in the street and looks along it, which is the most that a headset shows.
fn eyes() -> [View; 2] {
    [-0.032, 0.032].map(|x| View {
        position: Vec3::new(x - 1.5, 1.6, -17.0),
        world_from_view: Quat::from_rotation_y(std::f32::consts::PI) * Quat::from_rotation_x(0.25),
        field: FieldOfView::symmetric(1.75, EYE[0] as f32 / EYE[1] as f32),
        first_person: false,
        subject: None,
        curvature: 0.0,
    })
}

/// It must come first: the paintings and the street's rigs are made once in a process.
fn start() -> Outcome {
    let (took, hash) = timed(|| -> Outcome<u64> {
        let moment = Moment::at(0.0)?;
        Offscreen::new(Quality::Low)?.render(
            &moment.scene(true),
            &moment.view(Camera::Audience),
            [1280, 720],
        )?;
        Ok(moment.street.hash())
    });
    println!("start to first picture, with no window: {took:.2?}  {:016x}", hash?);
    Ok(())
}

/// The median of nine frames, each waited for and read back, with the other poles and without them.
fn pictures(moment: &Moment) -> Outcome {
    println!("quality size      camera      alone   street  ratio  draws  triangles");
    for (quality, size) in
        [(Quality::Low, [640, 360]), (Quality::Low, [1280, 720]), (Quality::High, [1280, 720])]
    {
        let mut offscreen = Offscreen::new(quality)?;
        for camera in [Camera::Bearer, Camera::Audience, Camera::Street] {
            let view = moment.view(camera);
            let mut median = |scene: Scene| -> Outcome<Duration> {
                offscreen.render(&scene, &view, size)?;
                Ok(percentile(&mut [(); 9].map(|()| timed(|| offscreen.render(&scene, &view, size)).0), 0.5))
            };
            let (alone, street) = (median(moment.scene(false))?, median(moment.scene(true))?);
            let (size, stats) = (format!("{}x{}", size[0], size[1]), offscreen.stats());
            println!(
                "{:7} {size:9} {:8} {alone:>8.1?} {street:>8.1?} {:6.2} {:6} {:10}  {:016x}",
                quality.key(),
                camera.key(),
                street.div_duration_f64(alone),
                stats.draw_calls,
                stats.triangles,
                moment.street.hash()
            );
        }
    }
    Ok(())
}

struct Headset {
    device: wgpu::Device,
    queue: wgpu::Queue,
    stereo: Stereo,
    targets: [wgpu::TextureView; 2],
}

impl Headset {
    fn open() -> Outcome<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let fastest = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&fastest))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & (Stereo::MULTIVIEW | wgpu::Features::TIMESTAMP_QUERY),
            required_limits: adapter.limits(),
            ..Default::default()
        }))?;
        let stereo = Stereo::new(&device, &queue, FORMAT, Quality::High);
        let passes = if stereo.is_multiview() { "multiview" } else { "two passes" };
        println!("high quality, {}x{} an eye, by {passes}, on {}", EYE[0], EYE[1], adapter.get_info().name);
        let targets = [ReadbackTarget::new(&device, EYE)?.target, ReadbackTarget::new(&device, EYE)?.target];
        Ok(Self { device, queue, stereo, targets })
    }

    /// Plays forty seconds of the real program, and times the last twenty. The commands are encoded and then dropped, so that a software
    /// renderer does not take the processor from under the clock.
    fn cpu(&mut self) -> Outcome {
        let mut app = App::playing(source())?;
        let mut scene = Scene::default();
        let (mut builder, eyes) = (DrawListBuilder::default(), eyes());
        let (mut times, mut allocations) = ([const { Vec::new() }; 4], [0; 2]);
        for frame in 0..40 * HEADSET_RATE {
            let counted = |work: &mut dyn FnMut()| timed(|| allocation_counter::measure(work).count_total);
            let (ticks, in_ticks) = counted(&mut || {
                _ = app.update(FrameInput { elapsed: 1.0 / f64::from(HEADSET_RATE), ..FrameInput::default() })
            });
            let (staging, in_scene) = counted(&mut || {
                Presentation { wearer: Some(WEARER), ..app.presentation() }.fill(&mut scene);
            });
            let (encoding, _) = timed(|| {
                self.stereo.upload(&scene);
                self.stereo.encode(&scene, &eyes, ComfortMask::default(), &self.targets)
            });
            // Again, apart from wgpu, whose own allocations would hide ours.
            let (_, in_view) =
                counted(&mut || _ = builder.build(&scene, &eyes, Detail { height: EYE[1], level: 2 }));
            self.queue.submit([]);
            self.device.poll(wgpu::PollType::wait_indefinitely())?;
            if frame >= 20 * HEADSET_RATE {
                let parts = [ticks, staging, encoding, ticks + staging + encoding];
                times.iter_mut().zip(parts).for_each(|(times, time)| times.push(time));
                allocations = [allocations[0] + in_ticks, allocations[1] + in_scene + in_view];
            }
        }
        let hash = app.result().state_hash;
        for (name, times) in ["ticks", "scene", "culling and encoding", "whole frame"].iter().zip(&mut times)
        {
            let [median, slow] = [0.5, 0.99].map(|share| percentile(times, share));
            println!("  CPU, {name:21} median {median:8.2?}, 99th percentile {slow:8.2?}  {hash}");
        }
        let ([in_ticks, in_scene], frames) = (allocations, times[0].len());
        println!(
            "  our allocations in {frames} frames: {in_ticks} in the ticks, {in_scene} in the scene and culling"
        );
        Ok(())
    }

    /// The median of three frames, after one that compiles the shaders.
    fn passes(&mut self, moment: &Moment) -> Outcome {
        self.stereo.time_passes();
        let mut times: BTreeMap<&str, [Duration; 4]> = BTreeMap::new();
        for frame in 0..4 {
            let scene = moment.scene(true);
            self.stereo.upload(&scene);
            self.stereo.draw(&scene, &eyes(), ComfortMask::default(), &self.targets);
            for (pass, time) in self.stereo.stats().pass_times(&self.device, &self.queue)? {
                times.entry(pass).or_default()[frame] += Duration::from_secs_f64(time);
            }
        }
        let (stats, hash) = (self.stereo.stats(), moment.street.hash());
        let worlds = if self.stereo.is_multiview() { 1 } else { 2 };
        println!(
            "  {} draw calls for both eyes, {} triangles an eye  {hash:016x}",
            stats.draw_calls,
            stats.triangles / worlds
        );
        for (pass, times) in &mut times {
            println!("  GPU, {pass:7} {:9.2?} for both eyes  {hash:016x}", percentile(&mut times[1..], 0.5));
        }
        if times.is_empty() {
            println!("  this adapter has no timestamps");
        }
        Ok(())
    }
}

/// Standing behind the bearer, with his arms at his sides.
const WEARER: Wearer = Wearer {
    world_from_head: Pose { position: Vec3::new(1.0, 1.6, 2.1), orientation: Quat::IDENTITY },
    world_from_grips: [None; 2],
    main_hand: 1,
    is_bearer: false,
    handover: 0.0,
};

fn main() -> Outcome {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if wanted("start") {
        start()?;
    }
    let moment = Moment::at(MOMENT)?;
    if wanted("pictures") {
        pictures(&moment)?;
    }
    let mut headset = Headset::open()?;
    if wanted("cpu") {
        headset.cpu()?;
    }
    if wanted("passes") {
        headset.passes(&moment)?;
    }
    Ok(())
}
