//! Triangle meshes. Nearly all are lofts: surfaces through a sequence of cross-sections.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3A};

use super::textures::Pattern;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub material: Material,
}

/// A surface's material, stored in each vertex. Each field runs from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Material {
    /// The base colour in sRGB. It multiplies the pattern.
    pub colour: [u8; 3],
    pub opacity: u8,
    /// A [`Pattern`].
    pub pattern: u8,
    pub gloss: u8,
    /// How much light the surface gives off, in its own colour.
    pub glow: u8,
    /// The strength of the rim light, for skin and thin cloth.
    pub sheen: u8,
}

impl Material {
    pub const fn plain(colour: [u8; 3]) -> Self {
        Self { colour, opacity: 255, pattern: Pattern::Plain as u8, gloss: 0, glow: 0, sheen: 0 }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: (255.0 * opacity) as u8, ..self }
    }

    pub(crate) const fn patterned(pattern: Pattern) -> Self {
        Self { pattern: pattern as u8, ..Self::plain([255; 3]) }
    }
}

/// An elliptic cross-section of a loft.
///
/// The texture's u runs once round it: 0.25 at `+deep`, 0.5 at `+across` and 0.75 at `−deep`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    pub centre: Vec3,
    /// The two half axes. `deep × across` points along the loft.
    pub across: Vec3,
    pub deep: Vec3,
    /// The texture's v.
    pub v: f32,
}

impl Ring {
    /// A ring perpendicular to the unit vector `axis`, with its first half axis toward `side`.
    pub(crate) fn oval(centre: Vec3, axis: Vec3, side: Vec3, half_axes: [f32; 2]) -> Self {
        let across = side.reject_from_normalized(axis).try_normalize();
        let across = across.unwrap_or_else(|| axis.any_orthonormal_vector());
        // A ring that closes an end keeps a tiny size, so that its normals are defined.
        let [wide, thick] = half_axes.map(|half| half.max(1e-4));
        Self { centre, across: across * wide, deep: across.cross(axis) * thick, v: 0.0 }
    }

    pub fn round(centre: Vec3, axis: Vec3, side: Vec3, radius: f32) -> Self {
        Self::oval(centre, axis, side, [radius; 2])
    }

    pub(crate) fn with_v(self, v: f32) -> Self {
        Self { v, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, anticlockwise from outside.
    pub indices: Vec<u32>,
    /// The level of detail, as the smallest feature size, m. Lofts drop corners and rings that are closer together
    /// than this, and parts that are much thinner. Zero keeps everything.
    pub lod_spacing: f32,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    /// Adds a surface through `rings`, each with `sides` corners. A repeated ring makes a sharp edge.
    pub fn loft(&mut self, rings: impl IntoIterator<Item = Ring>, sides: usize, material: Material) {
        self.loft_with_materials(rings.into_iter().map(|ring| (ring, material)), sides);
    }

    /// A [`loft`](Self::loft) with a material for each ring.
    pub(crate) fn loft_with_materials(
        &mut self,
        rings: impl IntoIterator<Item = (Ring, Material)>,
        sides: usize,
    ) {
        if self.lod_spacing == 0.0 {
            return self.add_rings(rings, sides);
        }
        let mut rings: Vec<_> = rings.into_iter().collect();
        let radius = |ring: &Ring| ring.across.length().max(ring.deep.length());
        let widest = rings.iter().map(|(ring, _)| radius(ring)).fold(0.0, f32::max);
        if widest < 0.3 * self.lod_spacing {
            return;
        }
        let last = rings.pop();
        rings.dedup_by(|(ring, _), (kept, _)| {
            ring.centre.distance(kept.centre) + 2.0 * (radius(ring) - radius(kept)).abs() < self.lod_spacing
        });
        let sides = ((TAU * widest / self.lod_spacing) as usize).max(4).min(sides);
        self.add_rings(rings.into_iter().chain(last), sides);
    }

    fn add_rings(&mut self, rings: impl IntoIterator<Item = (Ring, Material)>, sides: usize) {
        let first = self.vertices.len();
        let turn = Vec2::from_angle(TAU / sides as f32);
        for (ring, material) in rings {
            let mut spoke = Vec2::NEG_Y;
            for side in 0..=sides {
                self.vertices.push(Vertex {
                    position: ring.centre + ring.deep * spoke.x + ring.across * spoke.y,
                    // The tangent round the ring. `finish_normals` turns it into the normal.
                    normal: ring.across * spoke.x - ring.deep * spoke.y,
                    uv: Vec2::new(side as f32 / sides as f32, ring.v),
                    material,
                });
                spoke = turn.rotate(spoke);
            }
        }
        finish_normals(&mut self.vertices[first..], sides + 1);
        self.join_rows(first, sides + 1);
    }

    /// Adds a flat panel. The corners run anticlockwise from the one whose texture coordinate is `uv[0]`;
    /// the opposite one has `uv[1]`.
    pub fn panel(&mut self, corners: [Vec3; 4], uv: [Vec2; 2], material: Material) {
        let [a, b, c, d] = corners;
        let normal = (c - a).cross(d - b).normalize_or_zero();
        let [low, high] = uv;
        let first = self.vertices.len();
        let rows = [(a, low), (b, low.with_x(high.x)), (d, low.with_y(high.y)), (c, high)];
        self.vertices.extend(rows.map(|(position, uv)| Vertex { position, normal, uv, material }));
        self.join_rows(first, 2);
    }

    /// Adds a flat triangle from its corners' positions and texture coordinates, anticlockwise.
    pub fn triangle(&mut self, corners: [(Vec3, Vec2); 3], material: Material) {
        let [a, b, c] = corners.map(|(position, _)| position);
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.map(|(position, uv)| Vertex { position, normal, uv, material }));
        self.indices.extend(first..first + 3);
    }

    /// Triangulates the vertices from `first` on, which form a grid with `columns` vertices in each row.
    pub(crate) fn join_rows(&mut self, first: usize, columns: usize) {
        debug_assert!((self.vertices.len() - first).is_multiple_of(columns), "the last row is incomplete");
        let step = columns as u32;
        for row in (first..self.vertices.len().saturating_sub(columns)).step_by(columns) {
            for corner in row as u32..row as u32 + step - 1 {
                let above = corner + step;
                self.indices.extend([corner, corner + 1, above + 1, corner, above + 1, above]);
            }
        }
    }
}

fn finish_normals(grid: &mut [Vertex], columns: usize) {
    for index in 0..grid.len() {
        let below = index.checked_sub(columns).unwrap_or(index);
        let above = if index + columns < grid.len() { index + columns } else { index };
        // In a browser only the SIMD type's square root is an instruction.
        let along = Vec3A::from(grid[above].position) - Vec3A::from(grid[below].position);
        grid[index].normal = Vec3A::from(grid[index].normal).cross(along).normalize_or(Vec3A::Y).into();
    }
}

/// Rings on a Catmull-Rom spline through `keys`, `steps` of them from each key to the next.
pub(crate) fn smooth(keys: &[Ring], steps: usize) -> impl Iterator<Item = Ring> {
    let last = keys.len().saturating_sub(1);
    (0..=last * steps).filter(|_| !keys.is_empty()).map(move |index| {
        let (key, t) = (index / steps, (index % steps) as f32 / steps as f32);
        let near = [key.saturating_sub(1), key, key + 1, key + 2].map(|key| keys[key.min(last)]);
        let weights = [
            t * (-0.5 + t * (1.0 - 0.5 * t)),
            1.0 + t * t * (1.5 * t - 2.5),
            t * (0.5 + t * (2.0 - 1.5 * t)),
            t * t * (0.5 * t - 0.5),
        ];
        let mix = |part: fn(&Ring) -> Vec3| near.iter().zip(weights).map(|(ring, w)| part(ring) * w).sum();
        Ring {
            centre: mix(|ring| ring.centre),
            across: mix(|ring| ring.across),
            deep: mix(|ring| ring.deep),
            v: near.iter().zip(weights).map(|(ring, weight)| ring.v * weight).sum(),
        }
    })
}

/// The rings of a cylinder with flat ends. `v` is the texture's v at each end.
pub fn rod(from: Vec3, to: Vec3, side: Vec3, radius: f32, v: [f32; 2]) -> [Ring; 6] {
    let axis = (to - from).normalize_or(Vec3::Y);
    let start = |radius| Ring::round(from, axis, side, radius).with_v(v[0]);
    let end = |radius| Ring::round(to, axis, side, radius).with_v(v[1]);
    [start(0.0), start(radius), start(radius), end(radius), end(radius), end(0.0)]
}
