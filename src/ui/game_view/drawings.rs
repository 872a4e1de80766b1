//! Diagrams for the guide, drawn from the simulation's own dimensions and postures.

use egui::{Color32, Pos2, Shape, Stroke, vec2};
use glam::{DVec2, DVec3};

use crate::sim::bamboo::EXTENSION_LENGTH;
use crate::sim::body::{Body, Carry};
use crate::sim::scenario::{Design, hook_offsets};
use crate::sim::technique::{Blend, Technique};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{AMBER, NIGHT, PAPER, VERMILION};

const BAMBOO: Color32 = Color32::from_rgb(196, 186, 128);
const COAT: Color32 = Color32::from_rgb(88, 122, 204);
const SKIN: Color32 = Color32::from_rgb(232, 188, 150);

/// A front view, so the bearer's right is on the left.
#[derive(Clone, Copy)]
pub struct Diagram<'a> {
    pub canvas: &'a Canvas<'a>,
    /// The ground under the pole.
    pub foot: Pos2,
    pub points_per_metre: f32,
}

impl Diagram<'_> {
    pub fn at(&self, x: f64, y: f64) -> Pos2 {
        self.foot - vec2(x as f32, y as f32) * self.points_per_metre
    }

    /// A line with round ends, `width` metres thick.
    fn rod(&self, ends: [Pos2; 2], width: f64, colour: Color32) {
        let width = (width as f32 * self.points_per_metre).max(1.2);
        self.canvas.painter().line_segment(ends, Stroke::new(width, colour));
        ends.into_iter().for_each(|end| _ = self.canvas.painter().circle_filled(end, width / 2.0, colour));
    }

    /// Draws a bearer and returns his support's height. `scale` is his height as a fraction of an adult's.
    pub fn bearer(&self, technique: Technique, scale: f64) -> f64 {
        let support = DVec3::Y * technique.height() * scale;
        let (blend, still) = (Blend::only(technique), DVec2::ZERO);
        let carry = Carry {
            scale,
            blend,
            support,
            stance: still,
            stance_velocity: still,
            relaxed: 0.0,
            heading: 0.0,
        };
        let body = Body::new(&carry).skeleton(&carry);
        let chain = |joints: &[DVec3], width: f64, colour| {
            for bone in joints.windows(2) {
                self.rod([bone[0], bone[1]].map(|joint| self.at(joint.x, joint.y)), width * scale, colour);
            }
        };
        for leg in &body.legs {
            chain(&[leg.knee, leg.ankle], 0.1, SKIN);
            chain(&[leg.hip, leg.knee], 0.15, PAPER);
            chain(&[leg.ankle, leg.toe + DVec3::Y * 0.04 * scale], 0.09, PAPER);
        }
        chain(&[body.neck, body.head], 0.09, SKIN);
        chain(&[body.pelvis, body.waist, body.neck.lerp(body.waist, 0.4)], 0.3, COAT);
        for arm in &body.arms {
            let fingers = arm.wrist + arm.world_from_hand * DVec3::NEG_Z * 0.1 * scale;
            chain(&[arm.elbow, arm.wrist, fingers], 0.07, SKIN);
            chain(&[body.neck.lerp(body.waist, 0.2), arm.shoulder, arm.elbow], 0.12, COAT);
        }
        chain(&[body.head, body.head], 0.21, SKIN);
        let brow = |side: f64| body.head + body.world_from_head * DVec3::new(side * 0.09, 0.04, 0.0) * scale;
        chain(&[brow(-1.0), brow(1.0)], 0.04, VERMILION);
        support.y
    }

    /// A bare length of pole between two heights.
    pub fn pole(&self, from: f64, to: f64) {
        self.rod([self.at(0.0, from), self.at(0.0, to)], 0.06, BAMBOO);
    }

    /// A kantō on its extensions, on a bearer's palm. Returns the height of the main pole's butt.
    pub fn kanto(&self, design: &Design, extensions: usize) -> f64 {
        let palm = self.bearer(Technique::Hand, design.preset.bearer_scale());
        let butt = palm + extensions as f64 * EXTENSION_LENGTH;
        let tip = butt + design.main_length();
        self.pole(palm, tip);
        for joint in (1..=extensions).map(|count| palm + count as f64 * EXTENSION_LENGTH) {
            self.rod([self.at(0.0, joint - 0.02), self.at(0.0, joint + 0.02)], 0.14, PAPER);
        }
        for side in [-1.0, 1.0] {
            let folds = [(0.0, 0.25), (0.2, 0.15), (0.1, 0.0), (0.3, -0.05), (0.2, -0.25)];
            let streamer = folds.map(|(x, y)| self.at(side * x, tip + y)).to_vec();
            self.canvas.painter().add(Shape::line(streamer, Stroke::new(2.0, PAPER)));
        }
        let lantern = design.lantern;
        let radii = vec2(lantern.diameter as f32, lantern.height as f32) * self.points_per_metre / 2.0;
        for bar in &design.crossbars {
            let height = butt + bar.height;
            self.rod([-0.5, 0.5].map(|end| self.at(end * bar.length, height)), 0.04, BAMBOO);
            for x in hook_offsets(bar.length, bar.lanterns) {
                let centre = self.at(x, height - lantern.hang_length);
                self.canvas.painter().add(Shape::ellipse_filled(centre, radii, AMBER));
                self.canvas.painter().add(Shape::ellipse_stroke(centre, radii, Stroke::new(0.6, NIGHT)));
                self.canvas.painter().circle_filled(centre, 0.42 * radii.x, VERMILION);
            }
        }
        butt
    }
}
