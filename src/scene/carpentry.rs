//! The flat-sided shapes of which a town is built.

use std::ops::Range;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2, vec3};

use super::mesh::{Mesh, Paint, Vertex};

/// Light is summed at vertices, so a floor has one about this often, m.
const FLOOR_GRID: f32 = 3.4;
/// A curved lens bends an edge only at its vertices. So within `NEAR_MARK` of the player's mark, m, a floor has
/// them this often, and a wall has them everywhere.
const NEAR_MARK: f32 = 45.0;
const FINE_FLOOR_GRID: f32 = 1.25;
const WALL_GRID: f32 = 6.5;

impl Mesh {
    /// Of a level rectangle with a plan of (x, z), anticlockwise from above.
    pub fn corners(middle: Vec3, plan: Vec2) -> [Vec3; 4] {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
            .map(|(x, z)| middle + vec3(x * plan.x, 0.0, z * plan.y))
    }

    /// Its pattern repeats every `tile` metres of (x, z).
    pub fn floor(&mut self, x: Range<f32>, z: Range<f32>, height: f32, tile: Vec2, paint: Paint) {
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
                paint,
            }));
        }
        self.join_rows(first, lines(x.start, x.end).count());
    }

    /// A large [`panel`](Self::panel), divided into a grid.
    pub fn wall(&mut self, [a, b, c, d]: [Vec3; 4], [low, high]: [Vec2; 2], paint: Paint) {
        let normal = (c - a).cross(d - b).normalize_or_zero();
        let [columns, rows] = [b, d].map(|corner| (corner.distance(a) / WALL_GRID).ceil().max(1.0) as usize);
        let first = self.vertices.len();
        for row in 0..=rows {
            self.vertices.extend((0..=columns).map(|column| {
                let share = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
                let position = a.lerp(b, share.x).lerp(d.lerp(c, share.x), share.y);
                Vertex { position, normal, uv: low + (high - low) * share, paint }
            }));
        }
        self.join_rows(first, columns + 1);
    }

    /// An upright sheet, seen from both sides. Its pattern fills its height, and repeats every `tile` metres.
    pub fn screen(&mut self, [one, other]: [Vec3; 2], height: f32, tile: f32, paint: Paint) {
        let (up, uv) = (Vec3::Y * height, [vec2(0.0, 0.02), vec2(one.distance(other) / tile, 0.99)]);
        for [left, right] in [[one, other], [other, one]] {
            self.wall([left, right, right + up, left + up], uv, paint);
        }
    }

    /// A plain box, standing on `foot`.
    pub fn block(&mut self, foot: Vec3, size: Vec3, paint: Paint) {
        let [low, high] = [foot, foot + Vec3::Y * size.y].map(|middle| Self::corners(middle, size.xz()));
        self.join_outlines(low, high, paint);
        self.panel(high, [Vec2::ZERO; 2], paint);
    }

    /// Its ridge runs the long way.
    pub fn hipped_roof(&mut self, middle: Vec3, plan: Vec2, rise: f32, paint: Paint) {
        let ridge =
            (plan - 0.7 * plan.min_element()) * Vec2::select(plan.cmpge(plan.yx()), Vec2::ONE, Vec2::ZERO);
        self.join_outlines(Self::corners(middle, plan), Self::corners(middle + Vec3::Y * rise, ridge), paint);
    }

    /// The four sides between two outlines, and the underside.
    fn join_outlines(&mut self, low: [Vec3; 4], high: [Vec3; 4], paint: Paint) {
        for index in 0..4 {
            let next = (index + 1) % 4;
            self.wall([low[index], low[next], high[next], high[index]], [Vec2::ZERO; 2], paint);
        }
        self.panel([low[3], low[2], low[1], low[0]], [Vec2::ZERO; 2], paint);
    }
}
