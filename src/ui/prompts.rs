//! Button prompts: a glyph for the device in use, with a label. Clicking a prompt acts like pressing its
//! button.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use gilrs::Button as PadButton;

use super::Request;
use super::canvas::Canvas;
use super::theme::{AMBER, BODY, CAPTION, GLASS, MUTED, PAPER, TextStyle};
use crate::i18n::{Localise, Text, Words};
use crate::input::{Button, Device, Direction, HandButton, Legends, PadFamily};

const HEIGHT: f32 = 24.0;
const LEGEND: TextStyle = TextStyle { size: 12.0, bold: true, colour: PAPER };
const GAP: f32 = 8.0;
const BETWEEN: f32 = 22.0;

/// How a button is drawn.
pub enum Glyph {
    /// A key cap with the button's name.
    Cap(Words),
    /// One of the four face buttons, shown by position because makers label them differently.
    Face(Vec2),
    /// A face button of a known make of pad, with its letter or symbol.
    Round(String),
    /// An arm of the D-pad.
    Cross(Vec2),
}

impl From<Text> for Glyph {
    fn from(legend: Text) -> Self {
        Self::Cap(legend.into())
    }
}

impl Glyph {
    pub fn of(button: Button, legends: &Legends) -> Self {
        let cap = |name: &str| Self::Cap(name.to_owned().into());
        match button {
            Button::Pad(face) if face.is_action() && legends.pad != PadFamily::Generic => {
                Self::Round(legends.of(button))
            }
            Button::Pad(PadButton::North) => Self::Face(Vec2::UP),
            Button::Pad(PadButton::South) => Self::Face(Vec2::DOWN),
            Button::Pad(PadButton::West) => Self::Face(Vec2::LEFT),
            Button::Pad(PadButton::East) => Self::Face(Vec2::RIGHT),
            Button::Pad(PadButton::DPadUp) => Self::Cross(Vec2::UP),
            Button::Pad(PadButton::DPadDown) => Self::Cross(Vec2::DOWN),
            Button::Pad(PadButton::DPadLeft) => Self::Cross(Vec2::LEFT),
            Button::Pad(PadButton::DPadRight) => Self::Cross(Vec2::RIGHT),
            Button::Hand(HandButton::OtherA) => Text::OtherA.into(),
            Button::Hand(HandButton::OtherB) => Text::OtherB.into(),
            Button::Hand(HandButton::Grip) => Text::Grip.into(),
            Button::Hand(HandButton::OtherGrip) => Text::OtherGrip.into(),
            Button::Hand(other) => cap(&format!("{other:?}")),
            other => cap(&legends.of(other)),
        }
    }
}

impl Canvas<'_> {
    /// The button that makes a request on the device in use.
    pub(crate) fn glyph_for(&self, request: Request) -> Option<Glyph> {
        match request {
            Request::Act(action) => self.bindings.play.button(action, self.device),
            Request::Nav(nav) => self.bindings.menu.button(nav, self.device),
            Request::Viewer(action) => self.bindings.viewer.button(action, self.device),
            Request::Point(_) | Request::Seek(_) | Request::PointerMoved => None,
        }
        .map(|button| Glyph::of(button, self.legends))
    }

    /// The names of the stick that leans and the stick that looks.
    pub(crate) fn pad_sticks(&self) -> [Text; 2] {
        if self.left_handed {
            [Text::RightStick, Text::LeftStick]
        } else {
            [Text::LeftStick, Text::RightStick]
        }
    }

    /// The glyph of the stick or keys that set the lean.
    pub(crate) fn steering_glyph(&self) -> Glyph {
        self.stick_glyph(&[Direction::Up, Direction::Left, Direction::Down, Direction::Right])
    }

    /// The stick that leans, or the keys that stand in for these directions of it.
    pub(crate) fn stick_glyph(&self, directions: &[Direction]) -> Glyph {
        match self.device {
            Device::Pad => return self.pad_sticks()[0].into(),
            Device::Hands | Device::Touch => return Text::Stick.into(),
            Device::Keyboard => {}
        }
        let names = directions.iter().map(|&direction| {
            match self
                .bindings
                .steer
                .button(direction, self.device)
                .map(|button| Glyph::of(button, self.legends))
            {
                Some(Glyph::Cap(name)) => name.localise(self.language).into_owned(),
                _ => String::new(),
            }
        });
        Glyph::Cap(names.collect::<Vec<_>>().join(" ").into())
    }

    pub(crate) fn glyph_width(&self, glyph: &Glyph) -> f32 {
        match glyph {
            Glyph::Cap(name) => (self.width_of(name, LEGEND) + 12.0).max(HEIGHT),
            Glyph::Face(_) | Glyph::Round(_) | Glyph::Cross(_) => HEIGHT,
        }
    }

    pub(crate) fn glyph(&self, centre: Pos2, glyph: &Glyph) {
        let painter = self.painter();
        let arms = [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT];
        let shade = |lit: bool| if lit { PAPER } else { Color32::from_gray(96) };
        match glyph {
            Glyph::Cap(name) => {
                let cap = Rect::from_center_size(centre, vec2(self.glyph_width(glyph), HEIGHT));
                painter.rect(cap, 6.0, GLASS, Stroke::new(1.0, MUTED), StrokeKind::Inside);
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    name.localise(self.language),
                    LEGEND.font(),
                    LEGEND.colour,
                );
            }
            Glyph::Round(legend) => {
                painter.circle(centre, HEIGHT / 2.0 - 0.5, GLASS, Stroke::new(1.0, MUTED));
                painter.text(centre, Align2::CENTER_CENTER, legend, LEGEND.sized(15.0).font(), LEGEND.colour);
            }
            Glyph::Face(lit) => arms.into_iter().for_each(|arm| {
                painter.circle_filled(
                    centre + arm * 8.0,
                    if arm == *lit { 5.0 } else { 3.5 },
                    shade(arm == *lit),
                );
            }),
            Glyph::Cross(lit) => arms.into_iter().for_each(|arm| {
                let stroke = Stroke::new(7.0, shade(arm == *lit));
                painter.line_segment(
                    [centre + arm * if arm == *lit { 3.5 } else { 0.0 }, centre + arm * 11.5],
                    stroke,
                );
            }),
        }
    }

    /// A button and its label, starting at `left_centre`.
    pub(crate) fn prompt(&mut self, left_centre: Pos2, request: Request, label: impl Localise) {
        let label = &*label.localise(self.language);
        let size = vec2(self.prompt_width(request, label), HEIGHT);
        let rect = Align2::LEFT_CENTER.anchor_size(left_centre, size);
        let response = self.hit_area(rect.expand(3.0), label);
        if response.clicked() {
            self.requests.push(request);
        }
        if let Some(glyph) = self.glyph_for(request) {
            self.glyph(left_centre + vec2(self.glyph_width(&glyph) / 2.0, 0.0), &glyph);
        }
        if self.device == Device::Touch {
            let outline = rect.expand2(vec2(8.0, 2.0));
            self.painter().rect(outline, 6.0, GLASS, Stroke::new(1.0, MUTED), StrokeKind::Inside);
        }
        let style = CAPTION.coloured(if response.hovered() { AMBER } else { BODY.colour });
        self.text(rect.right_center(), Align2::RIGHT_CENTER, label, style);
    }

    /// Two buttons that do opposite things, and one label for both.
    pub(crate) fn prompt_pair(
        &mut self,
        mut left_centre: Pos2,
        requests: [Request; 2],
        label: impl Localise,
    ) {
        let label = &*label.localise(self.language);
        for (side, request) in requests.into_iter().enumerate() {
            let sign = || (self.device == Device::Touch).then(|| Glyph::Round(["−", "+"][side].to_owned()));
            let Some(glyph) = self.glyph_for(request).or_else(sign) else { continue };
            let rect = Align2::LEFT_CENTER.anchor_size(left_centre, vec2(self.glyph_width(&glyph), HEIGHT));
            if self.hit_area(rect.expand(2.0), (label, side)).clicked() {
                self.requests.push(request);
            }
            self.glyph(rect.center(), &glyph);
            left_centre.x = rect.right() + GAP / 2.0;
        }
        self.text(
            left_centre + vec2(GAP / 2.0, 0.0),
            Align2::LEFT_CENTER,
            label,
            CAPTION.coloured(BODY.colour),
        );
    }

    /// Prompts side by side, anchored to `at`.
    pub(crate) fn prompt_row(&mut self, at: Pos2, align: Align2, prompts: &[(Request, Text)]) {
        let row = align.anchor_size(at, vec2(self.prompt_row_width(prompts), HEIGHT));
        let mut left = row.left();
        for &(request, label) in prompts {
            self.prompt(pos2(left, row.center().y), request, label);
            left += self.prompt_width(request, label) + BETWEEN;
        }
    }

    pub(crate) fn prompt_row_width(&self, prompts: &[(Request, Text)]) -> f32 {
        prompts.iter().map(|&(request, label)| self.prompt_width(request, label) + BETWEEN).sum::<f32>()
            - BETWEEN
    }

    pub(crate) fn prompt_width(&self, request: Request, label: impl Localise) -> f32 {
        self.glyph_for(request).map_or(0.0, |glyph| self.glyph_width(&glyph) + GAP)
            + self.width_of(label, CAPTION)
    }
}
