//! Flat-sided primitives for building a venue: floors, walls, boxes and roofs.

use std::ops::Range;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2, vec3};

use super::mesh::{Material, Mesh, Vertex};

/// The spacing of a floor's vertices, m. Scenery is lit per vertex.
const FLOOR_GRID: f32 = 3.4;
/// The curved lens bends an edge only at its vertices. So floors within `NEAR_MARK` of the origin, and all walls,
/// are divided into grids of these sizes, m.
const NEAR_MARK: f32 = 45.0;
const FINE_FLOOR_GRID: f32 = 1.25;
const WALL_GRID: f32 = 6.5;

impl Mesh {
    /// The corners of a horizontal rectangle of size `plan` in (x, z), anticlockwise from above.
    pub fn corners(middle: Vec3, plan: Vec2) -> [Vec3; 4] {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
            .map(|(x, z)| middle + vec3(x * plan.x, 0.0, z * plan.y))
    }

    /// Adds a horizontal rectangle whose texture repeats every `tile` metres in (x, z).
    pub(crate) fn floor(
        &mut self,
        x: Range<f32>,
        z: Range<f32>,
        height: f32,
        tile: Vec2,
        material: Material,
    ) {
        let grid = if z.start.abs().max(z.end.abs()) < NEAR_MARK { FINE_FLOOR_GRID } else { FLOOR_GRID };
        let lines = |from: f32, to: f32| {
            let steps = ((to - from).abs() / grid).round().max(1.0);
            (0..=steps as u32).map(move |step| from + (to - from) * step as f32 / steps)
        };
        let first = self.vertices.len();
        for z in lines(z.end, z.start) {
            self.vertices.extend(lines(x.start, x.end).map(|x| Vertex {
                position: vec3(x, height, z),
                normal: Vec3::Y,
                uv: vec2(x, z) / tile,
                material,
            }));
        }
        self.join_rows(first, lines(x.start, x.end).count());
    }

    /// A large [`panel`](Self::panel), divided into a grid.
    pub(crate) fn wall(&mut self, [a, b, c, d]: [Vec3; 4], [low, high]: [Vec2; 2], material: Material) {
        let normal = (c - a).cross(d - b).normalize_or_zero();
        let [columns, rows] = [b, d].map(|corner| (corner.distance(a) / WALL_GRID).ceil().max(1.0) as usize);
        let first = self.vertices.len();
        for row in 0..=rows {
            self.vertices.extend((0..=columns).map(|column| {
                let share = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
                let position = a.lerp(b, share.x).lerp(d.lerp(c, share.x), share.y);
                Vertex { position, normal, uv: low + (high - low) * share, material }
            }));
        }
        self.join_rows(first, columns + 1);
    }

    /// Adds a vertical, double-sided sheet. Its texture fills the height, and repeats every `tile` metres along it.
    pub fn screen(&mut self, [one, other]: [Vec3; 2], height: f32, tile: f32, material: Material) {
        let (up, uv) = (Vec3::Y * height, [vec2(0.0, 0.02), vec2(one.distance(other) / tile, 0.99)]);
        for [left, right] in [[one, other], [other, one]] {
            self.wall([left, right, right + up, left + up], uv, material);
        }
    }

    /// A plain box, standing on `foot`.
    pub(crate) fn block(&mut self, foot: Vec3, size: Vec3, material: Material) {
        let [low, high] = [foot, foot + Vec3::Y * size.y].map(|middle| Self::corners(middle, size.xz()));
        self.join_outlines(low, high, material);
        self.wall(high, [Vec2::ZERO; 2], material);
    }

    /// Adds a roof whose ridge runs along the longer side of `plan`.
    pub(crate) fn hipped_roof(&mut self, middle: Vec3, plan: Vec2, rise: f32, material: Material) {
        let ridge =
            (plan - 0.7 * plan.min_element()) * Vec2::select(plan.cmpge(plan.yx()), Vec2::ONE, Vec2::ZERO);
        self.join_outlines(
            Self::corners(middle, plan),
            Self::corners(middle + Vec3::Y * rise, ridge),
            material,
        );
    }

    /// The four sides between two outlines, and the underside. Faces that share an edge divide it alike, or the curved
    /// lens would open a crack there.
    fn join_outlines(&mut self, low: [Vec3; 4], high: [Vec3; 4], material: Material) {
        for index in 0..4 {
            let next = (index + 1) % 4;
            self.wall([low[index], low[next], high[next], high[index]], [Vec2::ZERO; 2], material);
        }
        self.wall([low[3], low[2], low[1], low[0]], [Vec2::ZERO; 2], material);
    }
}
