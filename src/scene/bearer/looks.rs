//! What tells one person from another: his face, his build, and a child's proportions.

use glam::{Vec3, vec3};

use crate::scene::noise::random;
use crate::scene::textures::Face;

/// Anyone under this share of an adult's height is a child.
const CHILD: f32 = 0.9;
/// A team's faces and builds differ as much as they can, because they are seen together.
const TEAMMATES: [(Face, f32); 5] =
    [(Face::Young, 0.0), (Face::Grey, 0.1), (Face::Boy, -0.1), (Face::Stubbled, 0.24), (Face::Young, 0.12)];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Looks {
    pub face: Face,
    /// How much deeper the trunk is than usual, as a share.
    pub girth: f32,
}

impl Looks {
    /// `scale` is his height as a share of an adult's.
    pub(crate) fn of_teammate(town: usize, number: usize, scale: f32) -> Self {
        let (face, girth) = TEAMMATES[(town + number) % TEAMMATES.len()];
        Self { face, girth }.at_size(scale)
    }

    /// Someone else in festival dress.
    pub(crate) fn from_seed(seed: u32, scale: f32) -> Self {
        let face = [Face::Young, Face::Stubbled, Face::Grey, Face::Boy][(4.0 * random(seed, 20)) as usize];
        Self { face, girth: 0.45 * random(seed, 21).powi(2) - 0.1 }.at_size(scale)
    }

    fn at_size(self, scale: f32) -> Self {
        if scale < CHILD { Self { face: Face::Boy, girth: self.girth / 2.0 } } else { self }
    }

    /// The factors on the trunk's axes. It widens little, so that the hip's seat stays under the butt. `skin.wgsl`
    /// does the same.
    pub(super) fn stretch(self) -> Vec3 {
        vec3(1.0 + 0.3 * self.girth, 1.0, 1.0 + self.girth)
    }
}

/// The scale of the head, which is large on a child. Also the shift of its centre, in its own frame, that keeps the
/// forehead under the butt.
pub(super) fn head_scale(scale: f32) -> (f32, Vec3) {
    let head = scale.powf(0.55);
    (head, crate::sim::body::anatomy::FOREHEAD.as_vec3() * (scale - head))
}
