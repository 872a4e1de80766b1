//! The faces, each with its hair, as a texture round the head. The front is at u = 0.75.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::clothes::{HAIR, SKIN, WHITE, colour};
use super::sdf::{coverage, ellipse, leaf, line, outline, repeat, rgb};
use crate::scene::noise::{smoothstep, tiled};

/// The size of the texture, m: round the head, and from the chin to the crown.
const SCALP: Vec2 = vec2(0.55, 0.23);
/// Nothing but hair and ears is further round from the nose than this, m.
const FRONT: f32 = 0.105;
const EDGE: f32 = 0.0016;
const EYE: Vec2 = vec2(0.032, 0.118);
const SHADE: Vec3 = rgb(160, 102, 80);

/// The layers from [`Pattern::Face`](super::Pattern::Face) on. The first four wear a headband.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Face {
    #[default]
    Young,
    Stubbled,
    Grey,
    Boy,
    Man,
    Woman,
    Elder,
    Girl,
}

struct Features {
    hair: Vec3,
    /// The hairline's height on the brow, and the half heights of an eye and of an eyebrow, m.
    hairline: f32,
    eye: f32,
    brow: f32,
    /// How far the corners of the mouth rise, m.
    smile: f32,
    /// Each from 0 to 1.
    age: f32,
    beard: f32,
    blush: f32,
}

impl Face {
    pub const ALL: [Self; 8] =
        [Self::Young, Self::Stubbled, Self::Grey, Self::Boy, Self::Man, Self::Woman, Self::Elder, Self::Girl];

    fn features(self) -> Features {
        let usual = Features {
            hair: HAIR,
            hairline: 0.182,
            eye: 0.0046,
            brow: 0.0042,
            smile: 0.001,
            age: 0.15,
            beard: 0.1,
            blush: 0.2,
        };
        let young =
            Features { eye: 0.0058, brow: 0.0026, smile: 0.003, age: 0.0, beard: 0.0, blush: 0.5, ..usual };
        let old = Features { hair: rgb(118, 116, 116), hairline: 0.196, eye: 0.0032, age: 1.0, ..usual };
        match self {
            Self::Young => usual,
            Self::Stubbled => {
                Features { eye: 0.0038, brow: 0.0054, smile: -0.001, age: 0.5, beard: 0.55, ..usual }
            }
            Self::Grey => Features { beard: 0.6, ..old },
            Self::Boy => Features { brow: 0.0036, ..young },
            Self::Man => Features { smile: 0.003, age: 0.4, ..usual },
            Self::Woman => Features { hair: rgb(52, 34, 28), eye: 0.0052, age: 0.15, blush: 0.7, ..young },
            Self::Elder => Features { smile: 0.003, ..old },
            Self::Girl => Features { hairline: 0.146, smile: 0.004, ..young },
        }
    }
}

pub(super) fn face(face: Face, uv: Vec2) -> Vec4 {
    let features = face.features();
    let point = vec2(repeat(uv.x - 0.75, 1.0).abs(), uv.y) * SCALP;
    let mut skin = colour(SKIN);
    if point.x < FRONT && point.y < features.hairline + 0.01 {
        skin = eyes_and_mouth(modelled_skin(&features, point, uv), &features, point);
    }
    if face == Face::Elder {
        let lens = outline(ellipse(point - EYE, vec2(0.023, 0.015)), 0.0011);
        let [bridge, arm] =
            [[0.0, 0.009], [0.055, 0.125]].map(|[from, to]| line(point, vec2(from, 0.122), vec2(to, 0.122)));
        skin = skin.lerp(rgb(56, 44, 40), coverage(lens.min(bridge.min(arm) - 0.0012), EDGE));
    }

    // The hairline falls from the brow to a sideburn, clears the ear, and falls again to the nape.
    let sideburn = smoothstep(0.07, 0.105, point.x);
    let hairline =
        features.hairline + (0.097 - features.hairline) * sideburn + 0.03 * smoothstep(0.116, 0.126, point.x)
            - 0.07 * smoothstep(0.15, 0.2, point.x);
    let strands = tiled(uv, [150, 6]);
    let hair = coverage(hairline - point.y + 0.005 * strands, 0.006);
    // The headband is painted too, for the levels of detail that drop its mesh.
    let headband = coverage((point.y - 0.174 + 0.11 * point.x).abs() - 0.012, EDGE);
    let headband = if (face as usize) < Face::Man as usize { headband } else { 0.0 };
    skin.lerp(features.hair * (0.8 + 0.4 * strands), hair).lerp(WHITE, headband).extend(1.0)
}

/// The shading of the hollows that are too small for the mesh, and the marks of age.
fn modelled_skin(features: &Features, point: Vec2, uv: Vec2) -> Vec3 {
    let blot = |centre: Vec2, size: Vec2| smoothstep(1.0, 0.0, ((point - centre) / size).length());
    let crease = |from: Vec2, to: Vec2, width: f32| smoothstep(width, -width, leaf(point, from, to, width));
    let hollows = 0.5 * blot(vec2(0.026, 0.123), vec2(0.034, 0.02))
        + 0.55 * blot(vec2(0.008, 0.071), vec2(0.016, 0.007))
        + 0.3 * blot(vec2(0.0, 0.033), vec2(0.026, 0.008))
        + 0.3 * features.age * blot(vec2(0.07, 0.06), vec2(0.03, 0.03));
    let wrinkles = crease(vec2(0.017, 0.082), vec2(0.045, 0.04), 0.0024)
        + 0.7 * crease(vec2(0.018, 0.109), vec2(0.052, 0.104), 0.0016)
        + 0.6 * crease(vec2(0.052, 0.117), vec2(0.066, 0.112), 0.001)
        + 0.5 * crease(vec2(-0.05, 0.153), vec2(0.05, 0.153), 0.0012);
    let jaw =
        smoothstep(0.05, 0.03, point.y - 0.35 * (point.x - 0.04).max(0.0)) * smoothstep(FRONT, 0.07, point.x);
    let whiskers = (0.6 * jaw).max(2.0 * blot(vec2(0.01, 0.06), vec2(0.032, 0.012))).min(1.0);
    colour(SKIN)
        .lerp(rgb(226, 132, 116), features.blush * blot(vec2(0.048, 0.084), vec2(0.04, 0.03)))
        .lerp(SHADE, (hollows + 0.6 * features.age * wrinkles).min(1.0))
        .lerp(features.hair, features.beard * whiskers * (0.4 + 0.6 * tiled(uv, [250, 120])))
}

fn eyes_and_mouth(skin: Vec3, features: &Features, point: Vec2) -> Vec3 {
    let eye = leaf(point, EYE - vec2(0.016, 0.002), EYE + vec2(0.016, 0.001), features.eye);
    let iris = coverage(point.distance(EYE + vec2(-0.001, 0.0008)) - 0.0064, EDGE);
    let eyeball = rgb(214, 200, 186).lerp(rgb(38, 24, 20), iris);
    let lashes = coverage(outline(eye, 0.001), EDGE) * smoothstep(-0.002, 0.001, point.y - EYE.y);
    // A parabola bends the eyebrow into an arch, and the mouth into a smile.
    let bent = |middle: f32, rise: f32| point.with_y(point.y - rise * ((point.x - middle) / 0.026).powi(2));
    let brow = leaf(bent(0.038, -0.004), vec2(0.01, 0.139), vec2(0.06, 0.141), features.brow);
    let mouth =
        |half_height| leaf(bent(0.0, features.smile), vec2(-0.029, 0.046), vec2(0.029, 0.046), half_height);
    let lips = rgb(188, 116, 100).lerp(rgb(190, 76, 76), features.blush);
    skin.lerp(lips, coverage(mouth(0.0068), 2.0 * EDGE))
        .lerp(rgb(92, 48, 42), coverage(mouth(0.001), EDGE))
        .lerp(eyeball, coverage(eye, EDGE))
        .lerp(HAIR, lashes)
        .lerp(features.hair, 0.9 * coverage(brow, 1.5 * EDGE))
}
