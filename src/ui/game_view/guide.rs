//! The guide: the festival, the pole and the techniques, a page for each topic.

use egui::{Align2, Pos2, Rect, Stroke, pos2, vec2};

use super::drawings::Diagram;
use crate::game::scores::Class;
use crate::i18n::Text;
use crate::sim::{Preset, Technique};
use crate::ui::canvas::Canvas;
use crate::ui::text;
use crate::ui::theme::{AMBER, BODY, CAPTION, HAIRLINE, HEADING, ITEM, MUTED, PAPER};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    Festival,
    Parts,
    Sizes,
    Techniques,
    About,
}

impl Chapter {
    pub const ALL: [Self; 5] = [Self::Festival, Self::Parts, Self::Sizes, Self::Techniques, Self::About];

    pub fn name(self) -> Text {
        [Text::GuideFestival, Text::GuideParts, Text::GuideSizes, Text::GuideTechniques, Text::GuideAbout]
            [self as usize]
    }
}

pub fn show(canvas: &Canvas, chapter: Chapter, page: Rect) {
    canvas.text(page.left_top(), Align2::LEFT_TOP, chapter.name(), HEADING.sized(26.0).coloured(AMBER));
    let body = page.with_min_y(page.top() + 58.0);
    match chapter {
        Chapter::Festival => {
            essay(canvas, body, [Text::GuideFestival1, Text::GuideFestival2, Text::GuideFestival3])
        }
        Chapter::Parts => parts(canvas, page),
        Chapter::Sizes => sizes(canvas, body),
        Chapter::Techniques => techniques(canvas, body),
        Chapter::About => essay(canvas, body, [Text::GuideAbout1, Text::GuideAbout2, Text::GuideAbout3]),
    }
}

/// Three paragraphs beside a diagram of a kantō.
fn essay(canvas: &Canvas, body: Rect, paragraphs: [Text; 3]) {
    let diagram = Diagram { canvas, foot: body.right_bottom() - vec2(84.0, 0.0), points_per_metre: 40.0 };
    diagram.kanto(&Preset::Owaka.design(), 0);
    paragraphs.into_iter().fold(body.left_top(), |at, paragraph| {
        canvas.paragraph(at, body.width() - 200.0, paragraph, BODY.sized(19.0)).left_bottom()
            + vec2(0.0, 24.0)
    });
}

fn parts(canvas: &Canvas, page: Rect) {
    let design = Preset::Owaka.design();
    let diagram =
        Diagram { canvas, foot: page.left_bottom() + vec2(0.33 * page.width(), 0.0), points_per_metre: 36.0 };
    let butt = diagram.kanto(&design, 2);
    let [.., low, _, _, _, high, _, _] = design.crossbars[..] else { return };
    let labels = [
        (-0.3, design.main_length(), Text::PartGohei, Text::PartGoheiAbout),
        (-high.length / 2.0, high.height, Text::PartCrossbar, Text::PartCrossbarAbout),
        (
            -low.length / 2.0,
            low.height - design.lantern.hang_length,
            Text::PartLantern,
            Text::PartLanternAbout,
        ),
        (-0.05, 2.5, Text::PartPole, Text::PartPoleAbout),
        (-0.05, -0.6, Text::PartExtension, Text::PartExtensionAbout),
    ];
    for (x, height, name, about) in labels {
        let part = diagram.at(x, butt + height);
        let label = pos2(diagram.foot.x + 130.0, part.y);
        canvas
            .painter()
            .line_segment([part + vec2(4.0, 0.0), label - vec2(10.0, 0.0)], Stroke::new(1.0, MUTED));
        canvas.text(label, Align2::LEFT_CENTER, name, ITEM.bold());
        canvas.paragraph(label + vec2(0.0, 16.0), page.right() - label.x, about, BODY.coloured(MUTED));
    }
}

/// Draws a ground line, and returns `count` evenly spaced points on it. `captions` is the room left below.
fn ground_points(canvas: &Canvas, body: Rect, count: usize, captions: f32) -> impl Iterator<Item = Pos2> {
    let ground = body.bottom() - captions;
    canvas.painter().hline(body.x_range(), ground, Stroke::new(1.0, HAIRLINE));
    (0..count)
        .map(move |column| pos2(body.left() + body.width() * (column as f32 + 0.5) / count as f32, ground))
}

fn sizes(canvas: &Canvas, body: Rect) {
    // The festival's official masses, from the smallest size up.
    let kilograms = [5, 15, 30, 50];
    let columns = ground_points(canvas, body, Class::SIZES.len(), 84.0).zip(Class::SIZES).zip(kilograms);
    for ((foot, size), kilograms) in columns {
        let design = size.design();
        Diagram { canvas, foot, points_per_metre: 34.0 }.kanto(&design, 0);
        let measures =
            Text::GuideSize.with("metres", design.main_length() as usize).with("kilograms", kilograms);
        let lanterns: usize = design.crossbars.iter().map(|bar| bar.lanterns).sum();
        canvas.text(foot + vec2(0.0, 24.0), Align2::CENTER_CENTER, text::size(size).name, ITEM.bold());
        canvas.text(foot + vec2(0.0, 52.0), Align2::CENTER_CENTER, measures, BODY);
        canvas.text(
            foot + vec2(0.0, 75.0),
            Align2::CENTER_CENTER,
            Text::GuideLanterns.with("count", lanterns),
            CAPTION,
        );
    }
}

fn techniques(canvas: &Canvas, body: Rect) {
    let abouts =
        [Text::GuideNagashi, Text::GuideHand, Text::GuideForehead, Text::GuideShoulder, Text::GuideHip];
    let width = body.width() / abouts.len() as f32 - 22.0;
    for ((foot, technique), about) in
        ground_points(canvas, body, abouts.len(), 210.0).zip(Technique::ALL).zip(abouts)
    {
        // The bearer stands to one side of the pole, so shift the diagram to centre him.
        let diagram = Diagram { canvas, foot: foot - vec2(12.0, 0.0), points_per_metre: 78.0 };
        diagram.pole(diagram.bearer(technique, 1.0), 4.1);
        let (kanji, gloss) = text::technique_glossed(technique);
        canvas.text(foot + vec2(0.0, 30.0), Align2::CENTER_CENTER, kanji, HEADING.sized(26.0));
        canvas.text(foot + vec2(0.0, 59.0), Align2::CENTER_CENTER, gloss, BODY.coloured(AMBER));
        canvas.paragraph(foot + vec2(-width / 2.0, 82.0), width, about, BODY.sized(14.0).coloured(PAPER));
    }
}
