//! One member of the crowd. Near the eye he is a solid figure, who follows the poles with his head, fans himself,
//! calls, claps and flinches. His cut-out, further off, has the same pose and clothes.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3, dvec3};

use super::band::{Instrument, Musician, Stick};
use super::bearer::Looks;
use super::bearer::skin::{self, Dress, Extras};
use super::noise::{random, smooth_noise, smoothstep};
use super::people::{aim_hand, idle, reach_for, shift_trunk, standing, turn_trunk};
use super::street::Outfit;
use super::textures::{Activity, Face, Pattern};
use crate::sim::body::{Arm, LEFT, RIGHT, Skeleton, anatomy, two_bones};
use crate::sim::math::heading_along;
use crate::sim::venue::{BEAT, CALL, SECTION};
use crate::snapshot::{CrowdMood, Pose};

/// The height of a bench above the feet of those on it, m.
pub(super) const BENCH: f32 = 0.42;
/// Summer shirts.
const CLOTHES: [[u8; 3]; 12] = [
    [236, 234, 228],
    [228, 226, 222],
    [50, 62, 112],
    [36, 36, 42],
    [150, 182, 214],
    [222, 150, 160],
    [206, 190, 156],
    [176, 56, 52],
    [240, 238, 230],
    [96, 126, 104],
    [70, 84, 140],
    [130, 130, 136],
];
const TROUSERS: [[u8; 3]; 4] = [[48, 56, 82], [40, 40, 44], [96, 88, 72], [66, 68, 74]];
/// The mean colour of each town's coat.
const COATS: [[u8; 3]; 4] = [[52, 70, 134], [226, 222, 212], [44, 46, 64], [84, 132, 172]];
/// How far a head turns to either side, and how far it tips back, rad.
const NECK: DVec2 = DVec2::new(1.1, 0.6);

#[derive(Clone, Copy, Debug)]
pub struct Spectator {
    pub feet: Vec3,
    /// A unit vector, (x, z).
    pub facing: Vec2,
    pub activity: Activity,
    /// Whose coat he wears, if he stands.
    pub town: usize,
    /// For everything else about him.
    pub seed: u32,
}

/// What the crowd is watching.
#[derive(Clone, Copy)]
pub struct Spectacle {
    /// The run's time, s.
    pub time: f64,
    pub mood: CrowdMood,
    /// The middle of the lanterns on the nearest pole, and on the player's.
    pub poles: [Vec3; 2],
}

/// How strongly a spectator applauds, flinches and calls, each from 0 to 1.
#[derive(Clone, Copy)]
struct Reactions {
    applause: f64,
    flinch: f64,
    call: f64,
}

/// A spectator at one moment.
pub struct Posed {
    /// Relative to `root`.
    pub skeleton: Skeleton,
    pub root: Pose,
    pub extras: Extras,
    /// A flute or a phone.
    pub held: Option<Stick>,
}

impl Spectator {
    /// His height as a share of an adult's. A few who sit are children.
    pub fn scale(&self) -> f32 {
        let is_child = !self.activity.stands() && self.random(13) < 0.1;
        if self.activity == Activity::Piping {
            1.0
        } else {
            0.9 + 0.14 * self.random(4) - 0.22 * f32::from(is_child)
        }
    }

    /// From 0 to 1. The lower it is, the sooner he applauds or flinches.
    pub fn reaction_threshold(&self) -> f32 {
        self.random(6)
    }

    pub fn colour(&self) -> [u8; 3] {
        if self.activity.stands() { COATS[self.town % COATS.len()] } else { self.pick(CLOTHES, 3) }
    }

    pub fn outfit(&self) -> Outfit {
        let looks = Looks::from_seed(self.seed, self.scale());
        if self.activity.stands() {
            return Outfit::festival(self.town % COATS.len(), looks);
        }
        let faces = match (self.scale() < 0.85, self.activity) {
            (true, _) => [Face::Girl; 3],
            (_, Activity::Fanning | Activity::Clapping) => [Face::Woman, Face::Girl, Face::Woman],
            _ => [Face::Man, Face::Elder, Face::Man],
        };
        let print = match self.activity {
            Activity::Fanning => self.pick([Pattern::Shirt, Pattern::Flowers], 14),
            _ => self.pick([Pattern::Shirt, Pattern::Shirt, Pattern::Checks], 14),
        };
        let face = self.pick(faces, 16);
        let girth =
            if matches!(face, Face::Man | Face::Elder) { looks.girth } else { 0.5 * looks.girth - 0.1 };
        Outfit {
            dress: Dress::Summer,
            cloth: print as usize - Pattern::Shirt as usize,
            colours: [self.colour(), self.pick(TROUSERS, 15)],
            looks: Looks { face, girth },
            brightness: 1.0,
        }
    }

    pub fn pose(&self, spectacle: &Spectacle) -> Posed {
        let (time, scale) = (spectacle.time, f64::from(self.scale()));
        let root = Pose::level(self.feet, heading_along(self.facing.as_dvec2()) as f32);
        if self.activity == Activity::Piping {
            let piper =
                Musician { feet: self.feet, facing: self.facing.as_dvec2(), instrument: Instrument::Flute };
            let (skeleton, mut flute) = piper.pose(time);
            return Posed {
                skeleton,
                root: Pose::at(self.feet),
                extras: Extras::default(),
                held: flute.next(),
            };
        }

        let reactions @ Reactions { applause, flinch, call } = self.reactions(spectacle);
        let mut skeleton = if self.activity.stands() {
            let mut skeleton = standing(DVec3::ZERO, DVec2::NEG_Y, scale);
            idle(&mut skeleton, time, self.seed, 1.0);
            skeleton
        } else {
            seated(scale, f64::from(self.random(18)))
        };
        self.watch(&mut skeleton, root, spectacle, reactions);

        for side in [LEFT, RIGHT] {
            let mut gesture = self.usual_gesture(side, time);
            if side == LEFT {
                gesture = gesture.toward(&CUPPED, call);
            }
            let parted = libm::sin(PI * time * (2.6 + f64::from(self.reaction_threshold()))).abs();
            let clap = Gesture { wrist: CLAP.wrist.with_x(0.025 + 0.08 * parted), ..CLAP };
            let is_keeping_time = self.activity == Activity::Clapping;
            gesture =
                gesture.toward(&clap, if is_keeping_time { 0.0 } else { applause }).toward(&SHIELD, flinch);
            gesture.apply(&mut skeleton, side, scale);
        }
        let held = (self.activity == Activity::Filming).then(|| {
            let grip = |arm: &Arm| arm.wrist + arm.world_from_hand * dvec3(0.0, 0.03, -0.09) * scale;
            let right = grip(&skeleton.arms[RIGHT]);
            let ends = [right, right + skeleton.world_from_chest * DVec3::NEG_X * 0.08];
            Stick { ends: ends.map(|end| root * end.as_vec3()), radius: 0.032 }
        });
        let extras = Extras {
            fan: f32::from(self.activity == Activity::Fanning),
            has_bun: self.activity == Activity::Fanning,
            has_long_hair: self.activity == Activity::Clapping,
        };
        Posed { skeleton, root, extras, held }
    }

    fn reactions(&self, spectacle: &Spectacle) -> Reactions {
        // As in `scenery.wgsl`, each joins in at a level of his own.
        let [applause, flinch] = [spectacle.mood.applause, spectacle.mood.flinch]
            .map(|level| f64::from(smoothstep(0.0, 0.25, level as f32 - 0.7 * self.reaction_threshold())));
        let beat = (spectacle.time / BEAT).rem_euclid(SECTION) as f32;
        let [start, end] = CALL.map(|beat| beat as f32);
        let is_caller = self.activity == Activity::Calling || self.random(17) < 0.45;
        let call = smoothstep(start - 1.2, start, beat) * smoothstep(end + 0.5, end - 1.0, beat);
        let call = f64::from(call * f32::from(is_caller && self.activity != Activity::Filming));
        Reactions { applause, flinch, call }
    }

    /// Turns his trunk and his head toward the nearest pole, or the player's.
    fn watch(&self, skeleton: &mut Skeleton, root: Pose, spectacle: &Spectacle, reactions: Reactions) {
        let (time, Reactions { applause, flinch, call }) = (spectacle.time, reactions);
        let [near, own] = spectacle.poles.map(|pole| (root.inverse() * pole).as_dvec3() - skeleton.head);
        let interest =
            f64::from(smoothstep(0.2, 0.5, smooth_noise(time, 0.09, self.seed))).max(applause).max(flinch);
        let gaze = near.normalize_or_zero().lerp(own.normalize_or_zero(), interest);
        // He does not crane round for a pole behind him.
        let ahead = f64::from(smoothstep(0.7, 0.2, gaze.z as f32));
        let yaw = ahead * libm::atan2(-gaze.x, -gaze.z).clamp(-NECK.x, NECK.x);
        let pitch = libm::asin(gaze.y.clamp(-1.0, 1.0)).clamp(-0.3, NECK.y) * 0.8;
        let breath = 0.012 * libm::sin(1.5 * time + f64::from(self.seed % 97));
        let lean = 0.22 * f64::from(self.random(19)) - 0.14 + breath + 0.28 * flinch;
        turn_trunk(skeleton, DQuat::from_rotation_y(0.25 * yaw) * DQuat::from_rotation_x(lean));
        let nod = 0.06 * call * libm::cos(TAU * time / BEAT);
        skeleton.world_from_head =
            DQuat::from_rotation_y(yaw) * DQuat::from_rotation_x(pitch + nod - 0.5 * flinch);
    }

    fn usual_gesture(&self, side: usize, time: f64) -> Gesture {
        match (self.activity, side) {
            (Activity::Clapping, _) => {
                let parted = libm::sin(PI * time / BEAT + 0.3 * f64::from(self.reaction_threshold())).abs();
                Gesture { wrist: CLAP.wrist.with_x(0.025 + 0.1 * parted), ..CLAP }
            }
            (Activity::Filming, _) => FILMING,
            (Activity::Fanning, RIGHT) => {
                let is_hot = smoothstep(-0.5, -0.1, smooth_noise(time, 0.15, self.seed + 1));
                let wave =
                    f64::from(is_hot) * libm::sin(time * (11.0 + 4.0 * f64::from(self.reaction_threshold())));
                Gesture {
                    fingers: dvec3(-0.7, 0.25, -0.7 + 0.4 * wave),
                    palm: dvec3(-0.6, 0.55 * wave, 0.8),
                    ..FANNING
                }
            }
            (Activity::Calling, _) => AKIMBO,
            _ => ON_KNEE,
        }
    }

    fn random(&self, salt: u32) -> f32 {
        random(self.seed, salt)
    }

    fn pick<T: Copy, const COUNT: usize>(&self, choices: [T; COUNT], salt: u32) -> T {
        choices[(COUNT as f32 * self.random(salt)) as usize]
    }
}

/// A right arm's pose in the chest's frame, from the waist, in metres for an adult. A left arm mirrors it.
#[derive(Clone, Copy)]
struct Gesture {
    wrist: DVec3,
    /// The directions in which the fingers point and the palm faces.
    fingers: DVec3,
    palm: DVec3,
    curl: f64,
}

const fn gesture(wrist: [f64; 3], fingers: [f64; 3], palm: [f64; 3], curl: f64) -> Gesture {
    Gesture {
        wrist: DVec3::from_array(wrist),
        fingers: DVec3::from_array(fingers),
        palm: DVec3::from_array(palm),
        curl,
    }
}

const ON_KNEE: Gesture = gesture([0.13, -0.025, -0.24], [-0.25, -0.2, -1.0], [0.0, -1.0, 0.0], 0.25);
const AKIMBO: Gesture = gesture([0.235, -0.02, 0.02], [-0.5, -0.4, -0.8], [-1.0, -0.3, 0.0], 0.4);
const CLAP: Gesture = gesture([0.025, 0.2, -0.27], [0.0, 0.7, -0.7], [-1.0, 0.0, 0.0], 0.05);
const FILMING: Gesture = gesture([0.085, 0.5, -0.33], [-0.1, 1.0, -0.1], [-1.0, 0.0, 0.2], 0.6);
const FANNING: Gesture = gesture([0.2, 0.17, -0.23], [-0.7, 0.25, -0.7], [-0.6, 0.0, 0.8], 1.3);
const CUPPED: Gesture = gesture([0.075, 0.42, -0.14], [-0.1, 1.0, -0.1], [-1.0, 0.0, -0.3], 0.3);
const SHIELD: Gesture = gesture([0.12, 0.55, -0.24], [-0.4, 1.0, 0.1], [0.0, 0.3, -1.0], 0.15);

impl Gesture {
    fn toward(&self, other: &Self, share: f64) -> Self {
        Self {
            wrist: self.wrist.lerp(other.wrist, share),
            fingers: self.fingers.lerp(other.fingers, share),
            palm: self.palm.lerp(other.palm, share),
            curl: self.curl + (other.curl - self.curl) * share,
        }
    }

    fn apply(&self, skeleton: &mut Skeleton, side: usize, scale: f64) {
        let mirror = dvec3(if side == LEFT { -1.0 } else { 1.0 }, 1.0, 1.0);
        let [wrist, fingers, palm, bend] = [self.wrist, self.fingers, self.palm, dvec3(0.6, -1.0, 0.4)]
            .map(|vector| skeleton.world_from_chest * (vector * mirror));
        let arm = &mut skeleton.arms[side];
        arm.elbow = arm.shoulder.midpoint(arm.wrist) + bend;
        reach_for(arm, skeleton.waist + wrist * scale, scale);
        aim_hand(arm, fingers, palm, self.curl);
    }
}

/// Someone on a bench, facing −z. `sprawl`, from 0 to 1, parts his knees.
fn seated(scale: f64, sprawl: f64) -> Skeleton {
    let mut skeleton = skin::t_pose(scale);
    let pelvis = dvec3(0.0, f64::from(BENCH) + 0.09 * scale, 0.16 * scale);
    shift_trunk(&mut skeleton, pelvis);
    // His shoulders are slack.
    for arm in &mut skeleton.arms {
        arm.shoulder = arm.shoulder * dvec3(0.86, 1.0, 1.0) - DVec3::Y * 0.02 * scale;
    }
    for (leg, outward) in skeleton.legs.iter_mut().zip([-1.0, 1.0]) {
        let foot =
            dvec3(outward * (0.07 + 0.06 * sprawl), anatomy::ANKLE_HEIGHT, -0.2 + 0.04 * outward) * scale;
        let bones = [anatomy::THIGH, anatomy::SHANK].map(|bone| bone * scale);
        let before = leg.ankle;
        // A child's feet dangle.
        let foot = foot.with_y(foot.y.max(pelvis.y - 1.05 * bones[1]));
        (leg.knee, leg.ankle) = two_bones(leg.hip, foot, bones, dvec3(0.25 * outward * sprawl, 1.0, -1.0));
        (leg.heel, leg.toe) = (leg.heel + leg.ankle - before, leg.toe + leg.ankle - before);
    }
    skeleton
}
