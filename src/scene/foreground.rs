//! What the bearer sees of himself on a flat screen: his arms and the foot of the pole.
//!
//! [`Eyes`] stands behind him with a long lens, so his true arms are far out of its picture. They are posed
//! again on a stage just in front of it, and the pole runs from there up to its true lowest crossbar.
//! On the stage x is right, y is up the screen and z is toward the eye, in an adult's metres from the
//! middle of the picture.

use glam::{DVec3, Mat3, Quat, Vec2, Vec3, Vec3Swizzles, dvec3, vec3};

use super::bearer::{arm, fan};
use super::eyes::{Eyes, STAGE_HALF_HEIGHT};
use super::noise::smoothstep;
use super::pole::{self, Section};
use super::{Kanto, Layer, Venue, sight};
use crate::sim::body::anatomy::{FIST, FOREARM, PALM, UPPER_ARM};
use crate::sim::body::{LEFT, RIGHT};
use crate::sim::technique::Technique;
use crate::snapshot::Bearer;

/// The shares of the support's true reach, sideways and forward, that show on the stage.
const REACH_SHOWN: Vec2 = Vec2::new(0.25, 0.2);
/// How much of the butt shows under the middle of a fist.
const BELOW_FIST: f32 = 0.065;
/// The butt is drawn this much thinner than it is, or so short a stretch of pole would look like a cone.
const SLIMMED: f32 = 0.76;
/// How far into a fall his arms have dropped out of the picture.
const ARMS_DOWN: f32 = 0.3;

struct Staging {
    /// Where the pole is held, before it is moved sideways into line with the rest of the pole.
    support: DVec3,
    arms: [StagedArm; 2],
}

#[derive(Clone, Copy)]
struct StagedArm {
    /// The wrist; or, for a hand that holds the pole, the point of the hand that is at the support.
    place: DVec3,
    holds: bool,
    /// The ways that the fingers point, the palm faces, and the forearm runs back to the elbow.
    fingers: DVec3,
    palm: DVec3,
    elbow: DVec3,
    curl: f64,
}

/// A right arm held out for balance, reaching up and away with the back of its hand toward the eye.
const fn held_out(x: f64, y: f64) -> StagedArm {
    let (fingers, palm, elbow) =
        (dvec3(0.62, 0.7, -0.3), dvec3(-0.35, -0.2, -0.9), dvec3(-0.55, -0.55, 0.62));
    StagedArm { place: dvec3(x, y, -0.3), holds: false, fingers, palm, elbow, curl: 0.14 }
}

/// Further off and further in, so that the fan keeps clear of the dials in the corner.
const WITH_FAN: StagedArm = StagedArm { place: dvec3(0.42, -0.58, -0.75), ..held_out(0.0, 0.0) };

const fn mirrored(arm: StagedArm) -> StagedArm {
    const fn flip(vector: DVec3) -> DVec3 {
        dvec3(-vector.x, vector.y, vector.z)
    }
    StagedArm {
        place: flip(arm.place),
        fingers: flip(arm.fingers),
        palm: flip(arm.palm),
        elbow: flip(arm.elbow),
        ..arm
    }
}

const ON_PALM: StagedArm = StagedArm {
    place: PALM,
    holds: true,
    fingers: dvec3(-0.8, 0.08, -0.6),
    palm: dvec3(0.0, 0.97, 0.22),
    elbow: dvec3(0.8, -0.42, 0.42),
    curl: 0.2,
};
const IN_FIST: StagedArm = StagedArm {
    place: FIST,
    holds: true,
    fingers: dvec3(-0.75, -0.1, -0.65),
    palm: dvec3(-0.65, 0.2, 0.72),
    elbow: dvec3(0.8, -0.3, 0.52),
    curl: 1.0,
};

/// In the order of [`Technique::ALL`].
const STAGINGS: [Staging; 5] = [
    Staging { support: dvec3(0.0, -0.31, 0.0), arms: [mirrored(held_out(0.5, -0.82)), IN_FIST] },
    Staging { support: dvec3(0.0, -0.285, 0.0), arms: [mirrored(held_out(0.5, -0.82)), ON_PALM] },
    Staging { support: dvec3(0.0, -0.22, 0.9), arms: [mirrored(held_out(0.5, -0.38)), WITH_FAN] },
    Staging { support: dvec3(0.0, -0.42, 0.35), arms: [mirrored(held_out(0.52, -0.42)), WITH_FAN] },
    Staging { support: dvec3(0.0, -0.62, -0.15), arms: [mirrored(held_out(0.47, -0.37)), WITH_FAN] },
];

/// The stage's place in the world.
struct Stage<'a> {
    kanto: &'a Kanto<'a>,
    bearer: &'a Bearer,
    eyes: Eyes,
    /// How far the support's reach has moved it on the stage.
    reach: Vec3,
    /// Where the pole is held on the stage.
    support: Vec3,
}

pub fn add(layer: &mut Layer, kanto: &Kanto, bearer: &Bearer, venue: Venue) {
    let stage = Stage::new(kanto, bearer);
    if stage.eyes.fallen < ARMS_DOWN {
        for side in [LEFT, RIGHT] {
            arm::add(&mut layer.mesh, &stage.arm(side));
        }
    }
    stage.add_pole(layer);
    if bearer.holding {
        sight::add(&mut layer.strokes, kanto, &stage.eyes, venue);
    }
}

impl<'a> Stage<'a> {
    fn new(kanto: &'a Kanto, bearer: &'a Bearer) -> Self {
        let eyes = Eyes::new(kanto.dimensions, kanto.snapshot, bearer);
        // Seen from below, a reach forward, toward −z, is down the screen.
        let reach = (kanto.snapshot.support.xz() - bearer.stance) / kanto.dimensions.bearer_scale;
        let reach = (reach.as_vec2() * REACH_SHOWN).extend(0.0);
        let mut stage = Self { kanto, bearer, eyes, reach, support: Vec3::ZERO };
        let posed = stage.mix(|staging| staging.support);
        stage.support = posed.with_x(stage.in_line_with_pole(posed)) + reach;
        stage
    }

    /// From the eye to the stage, in the stage's own metres.
    fn depth(&self) -> f32 {
        self.eyes.stage_distance() / self.scale()
    }

    /// The x that puts a point of the stage on the line that the true pole takes across the picture, so that
    /// no kink shows where the two meet.
    fn in_line_with_pole(&self, staged: Vec3) -> f32 {
        let [upper, lower] = [1.0, 0.7].map(|share| {
            let point = pole::section(self.kanto, share * self.kanto.foot_distance()).centre
                - self.kanto.style.offset;
            let seen = self.eyes.world_from_view.inverse() * (point - self.eyes.position);
            seen.xy() / (-seen.z).max(0.1)
        });
        let range = (self.depth() - staged.z).max(0.2 * self.depth());
        let slant = ((lower.x - upper.x) / (lower.y - upper.y).min(-0.01)).clamp(-1.0, 1.0);
        (range * upper.x + slant * (staged.y - range * upper.y)).clamp(-STAGE_HALF_HEIGHT, STAGE_HALF_HEIGHT)
    }
    fn scale(&self) -> f32 {
        self.kanto.dimensions.bearer_scale as f32
    }

    fn place(&self, staged: Vec3) -> Vec3 {
        let depth = self.depth();
        let seen = staged.with_z(staged.z.min(0.8 * depth) - depth) * self.scale();
        self.eyes.position + self.kanto.style.offset + self.eyes.world_from_view * seen
    }

    fn mix(&self, quantity: impl Fn(&Staging) -> DVec3) -> Vec3 {
        self.bearer.blend.mix(|technique: Technique| quantity(&STAGINGS[technique as usize])).as_vec3()
    }

    fn arm(&self, side: usize) -> arm::Pose {
        let fingers = self.mix(|staging| staging.arms[side].fingers).normalize_or(Vec3::Y);
        let thumbward = fingers.cross(self.mix(|staging| staging.arms[side].palm)).normalize_or(Vec3::X);
        let stage_from_hand =
            Quat::from_mat3(&Mat3::from_cols(thumbward, thumbward.cross(fingers), -fingers));
        let wrist = self.mix(|staging| {
            let arm = staging.arms[side];
            match arm.holds {
                true => self.support.as_dvec3() - stage_from_hand.as_dquat() * arm.place,
                // A free arm swings the other way, as a counterweight.
                false => arm.place - 0.6 * self.reach.as_dvec3(),
            }
        });
        // When the pole falls he lowers his arms.
        let wrist = wrist - Vec3::Y * 1.2 * smoothstep(0.0, ARMS_DOWN, self.eyes.fallen);
        let toward_elbow = self.mix(|staging| staging.arms[side].elbow).normalize_or(Vec3::NEG_Y);
        let elbow = wrist + toward_elbow * FOREARM as f32;
        let upper_arm = (toward_elbow + vec3(0.0, -0.5, 0.9)).normalize_or(Vec3::NEG_Y) * UPPER_ARM as f32;
        arm::Pose {
            root: None,
            shoulder: self.place(elbow + upper_arm),
            elbow: self.place(elbow),
            wrist: self.place(wrist),
            world_from_hand: self.eyes.world_from_view * stage_from_hand,
            curl: self.bearer.blend.mix(|technique| STAGINGS[technique as usize].arms[side].curl) as f32,
            fan: if side == RIGHT { fan::openness(&self.bearer.blend) } else { 0.0 },
            outward: if side == LEFT { -1.0 } else { 1.0 },
            scale: self.scale(),
        }
    }

    /// The pole runs from the stage to its lowest crossbar, and goes back to its true place as it falls.
    fn add_pole(&self, layer: &mut Layer) {
        let kanto = self.kanto;
        let (butt, top) = (kanto.butt_distance(), kanto.foot_distance());
        let held = butt + pole::section(kanto, butt).centre.distance(kanto.place(kanto.snapshot.support));
        let below_fist = BELOW_FIST * self.bearer.blend.weight(Technique::Nagashi) as f32;
        let ends = [self.place(self.support - Vec3::Y * below_fist), pole::section(kanto, top).centre];
        let staged = 1.0 - self.eyes.fallen;
        // A butt that rests on his head or body is too near to see, and fades away.
        let in_hand =
            self.bearer.blend.mix(|technique| f64::from(STAGINGS[technique as usize].arms[RIGHT].holds))
                as f32;
        pole::add(&mut layer.mesh, kanto, butt..top, |distance| {
            let truly = pole::section(kanto, distance);
            let t = (distance - held) / (top - held).max(0.1);
            let (centre, size) = self.pole_point(ends, t);
            let tangent = (self.pole_point(ends, t + 0.01).0 - centre).normalize_or(Vec3::Y);
            Section {
                centre: truly.centre.lerp(centre, staged),
                tangent: truly.tangent.lerp(tangent, staged).normalize_or(Vec3::Y),
                radius: truly.radius * (1.0 + (size - 1.0) * staged),
                opacity: 1.0 - staged * (1.0 - in_hand) * smoothstep(0.035, 0.0, t),
                ..truly
            }
        });
    }

    /// A point of the staged pole, and its size as a share of the true one.
    ///
    /// A straight line between the ends would leave the hand along the line of sight, and show the eye its
    /// cut end. So each point slides toward the eye and shrinks to match: the outline in the picture is still
    /// the straight pole's, but it stands up on the palm before it turns away.
    fn pole_point(&self, [start, end]: [Vec3; 2], t: f32) -> (Vec3, f32) {
        if t < 0.0 {
            // The piece that is being fed in hangs straight down the picture.
            return (start + self.eyes.world_from_view * Vec3::Y * t * start.distance(end), SLIMMED);
        }
        let eye = self.eyes.position + self.kanto.style.offset;
        let ray = start.lerp(end, t) - eye;
        let (near, far) = (start.distance(eye), end.distance(eye));
        let size = (near + (far - near) * t * t) / ray.length().max(1e-3);
        (eye + ray * size, size * (SLIMMED + (1.0 - SLIMMED) * t))
    }
}
