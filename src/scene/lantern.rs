//! The lanterns: the shared mesh, an instance for each lantern, and the lights that they cast.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};

use super::mesh::{Material, Mesh, Ring, smooth};
use super::noise::{random, smooth_noise, smoothstep};
use super::{Kanto, Scene, pole};

/// The amplitude of a candle's flicker, as a share of its brightness.
const FLICKER: f32 = 0.09;
/// The wick's height above the centre, in lantern heights. It is low, so that the flame shows through the vent.
const WICK: f32 = -0.4;
/// The radius of both rims, in lantern diameters.
pub(super) const RIM_RADIUS: f32 = 0.275;
/// The paper ends, and the rims begin, this many lantern heights from the centre.
const PAPER_END: f32 = 0.44;
/// The paper's outline as (height, radius): widest a little above the middle, and drawn in below.
const OUTLINE: [(f32, f32); 9] = [
    (-PAPER_END, RIM_RADIUS - 0.01),
    (-0.395, 0.345),
    (-0.29, 0.425),
    (-0.12, 0.478),
    (0.08, 0.5),
    (0.23, 0.488),
    (0.34, 0.44),
    (0.41, 0.355),
    (PAPER_END, RIM_RADIUS - 0.01),
];
/// The number of lanterns that share one light. Their light is so diffuse that more lights look no different.
const LANTERNS_PER_LIGHT: usize = 12;
/// A lantern follows its cord up to this angle from plumb, rad. Beyond it, the lantern folds on its bail.
const FOLDS_FROM: f32 = 2.0 * PI / 3.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct LanternInstance {
    /// Its +y is [`LanternPose::up`], and its crest faces −z.
    pub world_from_lantern: Quat,
    pub centre: Vec3,
    /// 1 for a new candle, 0 for a dead one, with the flicker.
    pub brightness: f32,
    pub wick: Vec3,
    /// How much the paper has yellowed, 0 to 1, so that no two lanterns are quite alike.
    pub age: f32,
    /// From the wick to the flame's tip. It points up in the world, however the candle tilts.
    pub flame: Vec3,
    /// Diameter and height, m.
    pub size: Vec2,
    /// A layer of [`Textures::inks`](super::textures::Textures::inks).
    pub crest: u32,
    unused: Vec2,
}

/// The pose and state of one lantern, at any level of detail.
#[derive(Clone, Copy)]
pub struct LanternPose {
    pub centre: Vec3,
    /// The unit vector from the bottom vent to the top: see [`upward`].
    pub up: Vec3,
    pub size: Vec2,
    pub life: f32,
    /// The rotation about the vertical, applied before the tilt to `up`, rad.
    pub yaw: f32,
    pub age: f32,
}

/// The flicker of one flame at one moment.
#[derive(Clone, Copy, Default)]
pub struct Flicker {
    /// The change of brightness and the sideways sway. Each component runs from −1 to 1.
    swell: f32,
    sway: Vec2,
}

/// A spherical light that stands for a group of lanterns.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Light {
    pub position: Vec3,
    /// The area of glowing paper, as diameter × height × brightness, m².
    pub power: f32,
}

impl Light {
    /// One light with the power of them all, at their centroid.
    pub(crate) fn merged(lights: &[Self]) -> Self {
        let power: f32 = lights.iter().map(|light| light.power).sum();
        let moment: Vec3 = lights.iter().map(|light| light.position * light.power).sum();
        Self { position: moment / power.max(1e-6), power }
    }
}

pub(super) fn add_all(scene: &mut Scene, kanto: &Kanto) {
    let first = scene.lanterns.len();
    let bars = kanto.dimensions.crossbars.iter().zip(&kanto.snapshot.crossbars);
    let headings = bars.flat_map(|(size, bar)| {
        let tangent = pole::section(kanto, size.distance as f32).tangent;
        std::iter::repeat_n(heading(bar.axis.as_vec3(), tangent), size.lanterns)
    });
    for (lantern, heading) in kanto.snapshot.lanterns.iter().zip(headings) {
        let Kanto { dimensions, snapshot, .. } = kanto;
        let number = scene.lanterns.len() as u32;
        let size = Vec2::new(dimensions.lantern_diameter as f32, dimensions.lantern_height as f32);
        let centre = kanto.place(lantern.hang_point + lantern.cord * dimensions.hang_length);
        let cord = lantern.cord.as_vec3().normalize_or(Vec3::NEG_Y);
        let mut pose = LanternPose::new(number, centre, cord, size, (lantern.life as f32).clamp(0.0, 1.0));
        pose.yaw += heading;
        scene.lanterns.push(LanternInstance::new(
            &pose,
            &Flicker::new(snapshot.time, number, scene.steady_flames),
            kanto.style.town as u32,
        ));
    }
    let added = &scene.lanterns[first..];
    scene.candles.extend(added);
    scene.lights.extend(added.chunks(LANTERNS_PER_LIGHT).filter_map(light));
}

/// The angle about the vertical that a crossbar would have if its pole were stood upright without twisting,
/// rad. The bar's own compass bearing would not do: it jumps by half a turn as the bar passes the vertical.
///
/// No such angle exists for a pole that hangs upside down, so it fades to zero on the way there.
pub(super) fn heading(bar_axis: Vec3, tangent: Vec3) -> f32 {
    let across = bar_axis.reject_from_normalized(tangent);
    let level = across - (tangent + Vec3::Y) * across.y / (1.0 + tangent.y).max(1e-3);
    let level = level.lerp(Vec3::X, smoothstep(-0.5, -0.95, tangent.y));
    (-level.z).atan2(level.x)
}

/// The axis of a lantern whose cord has the unit direction `cord`.
///
/// No rotation can both follow every direction of the cord and vary continuously with it (the hairy ball
/// theorem), and a picture has no earlier frame to continue from. So a lantern that is flung above its hook
/// turns back upright on its bail. It then never turns more than twice as fast as its cord.
fn upward(cord: Vec3) -> Vec3 {
    if -cord.y >= FOLDS_FROM.cos() {
        return -cord;
    }
    let (sin, cos) = (cord.y.min(1.0).acos() * FOLDS_FROM / (PI - FOLDS_FROM)).sin_cos();
    (-cord.with_y(0.0).normalize_or_zero() * sin).with_y(cos)
}

impl LanternPose {
    /// `number` seeds the lantern's age and a small error in its yaw: crests are tied to face the front, but never
    /// exactly.
    pub fn new(number: u32, centre: Vec3, cord: Vec3, size: Vec2, life: f32) -> Self {
        Self {
            centre,
            up: upward(cord),
            size,
            life,
            yaw: 0.3 * (random(number, 1) - 0.5),
            age: random(number, 2),
        }
    }
}

impl Flicker {
    pub fn new(time: f64, candle: u32, steady: bool) -> Self {
        if steady {
            return Self::default();
        }
        let signal = |rate, channel: u32| smooth_noise(time, rate, candle * 8 + channel);
        Self {
            swell: 0.6 * signal(3.1, 0) + 0.4 * signal(8.3, 1),
            sway: Vec2::new(signal(4.3, 2), signal(3.7, 3)),
        }
    }

    pub(crate) fn brightness(&self) -> f32 {
        1.0 + FLICKER * self.swell
    }
}

impl LanternInstance {
    pub fn new(
        &LanternPose { centre, up, size, life, yaw, age }: &LanternPose,
        flicker: &Flicker,
        crest: u32,
    ) -> Self {
        let flame = Vec3::new(0.07 * flicker.sway.x, 1.0 + 0.14 * flicker.swell, 0.07 * flicker.sway.y);
        Self {
            world_from_lantern: Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(yaw),
            centre,
            brightness: life * flicker.brightness(),
            wick: centre + up * WICK * size.y,
            age,
            flame: flame * 0.135 * size.y * life.sqrt(),
            size,
            crest,
            unused: Vec2::ZERO,
        }
    }
}

fn light(lanterns: &[LanternInstance]) -> Option<Light> {
    let power = |lantern: &LanternInstance| lantern.brightness * lantern.size.element_product();
    let total: f32 = lanterns.iter().map(power).sum();
    let moment: Vec3 = lanterns.iter().map(|lantern| lantern.centre * power(lantern)).sum();
    (total > 0.0).then(|| Light { position: moment / total, power: total })
}

/// The shell of a lantern one unit across and one high. Its paper has full glow outside and half inside.
pub fn shell_mesh(sides: usize) -> Mesh {
    let ring = |height: f32, radius| Ring::round(Vec3::Y * height, Vec3::Y, Vec3::X, radius);
    let mut mesh = Mesh::default();
    let outline =
        OUTLINE.map(|(height, radius)| ring(height, radius).with_v(0.5 + height / (2.0 * PAPER_END)));
    mesh.loft(
        smooth(&outline, sides.div_ceil(16)),
        sides,
        Material { glow: 255, ..Material::plain([255; 3]) },
    );

    // The inside shows only through the vents, so a few rings are enough. Lofting downward makes it face inward.
    let lining = [8, 6, 2, 0].map(|row| ring(OUTLINE[row].0, OUTLINE[row].1));
    mesh.loft(lining, sides, Material { glow: 128, ..Material::plain([255; 3]) });

    let lacquer = Material { gloss: 255, ..Material::plain([22, 16, 15]) };
    let (outer, inner) = (RIM_RADIUS, RIM_RADIUS - 0.028);
    for (low, high) in [(-0.5, 0.004 - PAPER_END), (PAPER_END - 0.004, 0.5)] {
        let section = [(low, inner), (low, outer), (low, outer), (high, outer), (high, inner), (low, inner)];
        mesh.loft(section.map(|(height, radius)| ring(height, radius)), sides, lacquer);
    }
    mesh
}

/// The candle, on the slat that bridges the bottom vent, in the units of [`shell_mesh`].
pub(crate) fn candle_mesh() -> Mesh {
    let mut mesh = Mesh::default();
    let slat = [-1.0, 1.0].map(|end| {
        Ring::oval(Vec3::new(end * (RIM_RADIUS - 0.02), -0.485, 0.0), Vec3::X, Vec3::Z, [0.022, 0.007])
    });
    mesh.loft(slat, 4, Material::plain([96, 58, 30]));
    let wax = [(-0.485, 0.022), (WICK - 0.01, 0.026), (WICK, 0.0)];
    mesh.loft(
        wax.map(|(height, radius)| Ring::round(Vec3::Y * height, Vec3::Y, Vec3::X, radius)),
        7,
        Material::plain([250, 236, 205]),
    );
    mesh
}
