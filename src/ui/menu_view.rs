//! Draws a menu: a column on the left, over a shade, with the kantō left in sight beside it.

use egui::{Align2, Event, Id, Pos2, Rect, Sense, Stroke, Vec2, pos2, vec2};

use super::hud::TECHNIQUES;
use super::menu::{Choice, Item, Menu, Notice, Page};
use super::options::{Topic, buttons};
use super::settings::Reading;
use super::sheet::Sheet;
use super::text::{self, Text};
use super::theme::{AMBER, BODY, CAPTION, HEADING, ITEM, MUTED, PAPER, VERMILION};
use super::{Request, Screen, headset_view, library_view};
use crate::input::{Action, Device, Direction, Nav};

const LEFT: f32 = 84.0;
const WIDTH: f32 = 460.0;
const ROW: f32 = 44.0;
/// The column is laid out for a screen this high, and centred on a higher one.
const HEIGHT: f32 = 720.0;

pub fn show(sheet: &mut Sheet, screen: &Screen, menu: &Menu) {
    let (solid, opacity) = if menu.page == Page::Title { (LEFT, 0.55) } else { (WIDTH, 0.86) };
    headset_view::backing(sheet, screen, [solid, LEFT + 1.6 * WIDTH], opacity);
    let corner = pos2(LEFT, sheet.screen().center().y - HEIGHT / 2.0);
    let mut top = match menu.page {
        // A headset's title has more items, and its panel has no far corner.
        Page::Title if menu.in_headset => {
            title(sheet, corner - vec2(0.0, 78.0), pos2(LEFT + WIDTH, HEIGHT - 14.0))
        }
        Page::Title => title(sheet, corner, sheet.area().right_bottom()),
        page => heading(sheet, corner, page.name()),
    };
    if menu.page == Page::Help {
        top = help(sheet, screen, top);
    }
    let rows = Rect::from_min_size(top, vec2(WIDTH, ROW * menu.in_sight().len() as f32));
    let foot = pos2(LEFT, sheet.area().bottom());
    if let Some(Notice::Listening(job, seconds)) = menu.notice {
        buttons::listening(sheet, rows, job, seconds);
        let cancel =
            if sheet.device == Device::Hands { Request::Nav(Nav::Back) } else { Request::Act(Action::Pause) };
        return sheet.prompt_row(foot, Align2::LEFT_BOTTOM, &[(cancel, Text::Cancel)]);
    }
    if let Item::Binding(_) = menu.item(0) {
        buttons::headings(sheet, rows.right_top());
    }
    scrolling(sheet, menu, rows);
    for index in menu.in_sight() {
        let item = menu.item(index);
        row(sheet, screen, Rect::from_min_size(top, vec2(WIDTH, ROW)), index, item == menu.selected(), item);
        top.y += ROW;
    }
    notes(sheet, screen, menu, top + vec2(0.0, 20.0));

    let prompts = [(Request::Nav(Nav::Accept), Text::Choose), (Request::Nav(Nav::Back), Text::Back)];
    let prompts = if menu.page == Page::Title { &prompts[..1] } else { &prompts };
    sheet.prompt_row(foot, Align2::LEFT_BOTTOM, prompts);
}

/// Returns where the items start, as [`heading`] and [`help`] do.
fn title(sheet: &Sheet, corner: Pos2, small_print: Pos2) -> Pos2 {
    let kanji =
        sheet.text(corner + vec2(0.0, 110.0), Align2::LEFT_TOP, Text::TitleKanji, HEADING.sized(124.0));
    let name = kanji.left_bottom() + vec2(2.0, 20.0);
    sheet.text(name, Align2::LEFT_TOP, Text::Title, HEADING.coloured(AMBER));
    sheet.text(name + vec2(0.0, 46.0), Align2::LEFT_TOP, Text::Tagline, BODY.coloured(MUTED));
    sheet.text(small_print, Align2::RIGHT_BOTTOM, Text::Unofficial, CAPTION.sized(11.0));
    corner + vec2(0.0, 370.0)
}

fn heading(sheet: &Sheet, corner: Pos2, name: Text) -> Pos2 {
    sheet.text(corner + vec2(0.0, 84.0), Align2::LEFT_TOP, name, HEADING.sized(34.0));
    sheet.painter().hline(LEFT..=LEFT + 56.0, corner.y + 136.0, Stroke::new(3.0, VERMILION));
    corner + vec2(0.0, 160.0)
}

/// A scroll bar beside a page that is too long, which answers the mouse's wheel and can be dragged.
fn scrolling(sheet: &mut Sheet, menu: &Menu, rows: Rect) {
    let (count, in_sight) = (menu.count(), menu.in_sight());
    if in_sight.len() == count {
        return;
    }
    let track = rows.with_min_x(rows.right() + 12.0).with_max_x(rows.right() + 16.0);
    let height = |index: usize| track.top() + track.height() * index as f32 / count as f32;
    let thumb = track.with_min_y(height(in_sight.start)).with_max_y(height(in_sight.end));
    sheet.painter().rect_filled(track, 2.0, MUTED.gamma_multiply(0.2));
    sheet.painter().rect_filled(thumb.expand2(vec2(0.0, 3.0)), 2.0, AMBER);

    let spot = sheet.ui.interact(track.expand(10.0), Id::unique("scroll bar"), Sense::CLICK | Sense::DRAG);
    let dragged =
        spot.interact_pointer_pos().map(|at| (count as f32 * (at.y - track.top()) / track.height()) as usize);
    let wheeled = sheet.ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::MouseWheel { delta, .. } if delta.y > 0.0 => Some(in_sight.start.saturating_sub(1)),
            Event::MouseWheel { delta, .. } if delta.y < 0.0 => Some(in_sight.end),
            _ => None,
        })
    });
    sheet.requests.extend(dragged.or(wheeled).map(Request::Point));
}

fn row(sheet: &mut Sheet, screen: &Screen, rect: Rect, index: usize, selected: bool, item: Item) {
    let spot = sheet.hot_spot(rect, ("row", index));
    // A pointer at rest over a row must not fight the pad for the selection.
    if spot.clicked() || spot.hovered() && sheet.ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
        sheet.requests.push(Request::Point(index));
    }
    if spot.clicked() {
        sheet.requests.push(Request::Nav(Nav::Accept));
    }
    if selected {
        let band = rect.with_min_x(LEFT - 20.0).shrink2(vec2(0.0, 3.0));
        sheet.fade_rightward(band, AMBER.gamma_multiply(0.3));
        sheet.painter().rect_filled(band.with_max_x(band.left() + 4.0), 0.0, AMBER);
    }
    let name = match item {
        Item::Choose(Choice::StartOrCancelExport, _) if screen.export.is_some() => Text::CancelExport.into(),
        Item::Choose(_, name) => name.into(),
        Item::Open(page) => page.name().into(),
        Item::Binding(job) => {
            buttons::row(sheet, rect, job);
            buttons::name(job)
        }
        Item::Back => Text::Back.into(),
        Item::Replay(index) => {
            let Some(entry) = screen.library.entries.get(index) else { return };
            library_view::length(sheet, rect, entry, selected);
            text::replay_name(&entry.origin)
        }
        Item::Setting(setting) => {
            let reading = setting.read(screen);
            stepper(sheet, rect.with_min_x(rect.right() - 250.0), index, selected, &reading);
            reading.name.into()
        }
    };
    let style = if selected { ITEM.bold() } else { ITEM.coloured(MUTED) };
    sheet.text(rect.left_center(), Align2::LEFT_CENTER, &name, style);
}

/// A value between two arrows.
fn stepper(sheet: &mut Sheet, rect: Rect, index: usize, selected: bool, reading: &Reading) {
    sheet.text(
        rect.center(),
        Align2::CENTER_CENTER,
        &reading.value,
        ITEM.coloured(if selected { AMBER } else { PAPER }),
    );
    if let Some(level) = reading.level {
        let track =
            Rect::from_center_size(rect.center() + vec2(0.0, 15.0), vec2(rect.width() - 2.5 * ROW, 3.0));
        sheet.painter().rect_filled(track, 1.5, MUTED.gamma_multiply(0.2));
        let filled = track.with_max_x(track.left() + level * track.width());
        sheet.painter().rect_filled(filled, 1.5, if selected { AMBER } else { MUTED });
    }
    for (direction, outward) in [(Direction::Left, Vec2::LEFT), (Direction::Right, Vec2::RIGHT)] {
        let centre = rect.center() + outward * (rect.width() - ROW) / 2.0;
        let spot = sheet.hot_spot(Rect::from_center_size(centre, Vec2::splat(ROW)), (direction, index));
        if spot.clicked() {
            sheet.requests.extend([Request::Point(index), Request::Nav(Nav::Move(direction))]);
        }
        sheet.triangle(
            centre,
            outward * 9.0,
            if selected || spot.hovered() { AMBER } else { MUTED.gamma_multiply(0.4) },
        );
    }
}

/// The notice if there is one, or else what the selected item means.
fn notes(sheet: &Sheet, screen: &Screen, menu: &Menu, at: Pos2) {
    if let Some(notice) = &menu.notice {
        let words = match notice {
            Notice::PadLost => Text::PadLost.into(),
            Notice::PadBack(seconds) => Text::PadBack.with("seconds", seconds.ceil() as usize),
            Notice::TrackingLost => Text::TrackingLost.into(),
            Notice::TrackingBack(seconds) => Text::TrackingBack.with("seconds", seconds.ceil() as usize),
            Notice::HeldUp => Text::HeldUp.into(),
            Notice::Plain(words) => words.clone(),
            Notice::Listening(..) => return,
        };
        sheet.paragraph(at, WIDTH, &words, BODY.coloured(AMBER));
    } else if let Item::Setting(setting) = menu.selected() {
        let about = sheet.paragraph(at, WIDTH, setting.read(screen).about, BODY);
        if (menu.root, menu.page) == (Page::Pause, Page::Setup) {
            sheet.paragraph(about.left_bottom() + vec2(0.0, 8.0), WIDTH, Text::ChangeRestarts, CAPTION);
        }
    } else if let (Page::Options, Item::Back, Some(file)) = (menu.page, menu.selected(), screen.settings_file)
    {
        let kept = Text::SettingsKeptIn.with("file", text::printable(&file.to_string_lossy(), 90));
        sheet.paragraph(at, WIDTH, kept, CAPTION);
    } else if menu.page == Page::Topic(Topic::Defaults) {
        sheet.paragraph(at, WIDTH, Text::AboutRestoreAll, BODY);
    } else if menu.page == Page::Replays {
        let entry =
            if let Item::Replay(index) = menu.selected() { screen.library.entries.get(index) } else { None };
        library_view::notes(sheet, at, WIDTH, screen.library, entry);
    } else if let Some(about) = about(menu.selected()) {
        sheet.paragraph(at, WIDTH, about, BODY);
    }
}

fn about(item: Item) -> Option<Text> {
    match item {
        Item::Choose(Choice::TakeOver, _) => Some(Text::AboutTakeOver),
        Item::Choose(Choice::PlayGhost, _) => Some(Text::AboutPlayGhost),
        Item::Choose(Choice::StartOrCancelExport, _) => Some(Text::AboutExport),
        Item::Choose(Choice::Recentre, _) => Some(Text::AboutRecentre),
        Item::Choose(Choice::WatchThisRun, _) => Some(Text::AboutWatch),
        Item::Open(Page::Topic(topic)) => topic.about(),
        Item::Binding(_) => Some(Text::AboutBinding),
        _ => None,
    }
}

/// What the stick does under the chosen control, then every button, in two columns.
fn help(sheet: &Sheet, screen: &Screen, top: Pos2) -> Pos2 {
    let about = sheet.paragraph(top, WIDTH, text::control(screen.scenario.control).about, BODY);
    let look = if sheet.device == Device::Pad { sheet.pad_sticks()[1] } else { Text::Mouse };
    let action = |action, name| (sheet.glyph_for(Request::Act(action)), name);
    let general = [
        (Some(sheet.steering_glyph()), Text::Lean),
        (Some(look.into()), Text::Look),
        action(Action::NextCamera, Text::Camera),
        action(Action::ToggleLab, Text::Lab),
        action(Action::Retry, Text::Retry),
        action(Action::Pause, Text::Pause),
    ];
    let techniques =
        TECHNIQUES.map(|technique| action(Action::Technique(technique), text::technique(technique)));
    let moves = techniques.into_iter().chain([action(Action::AddExtension, Text::AddExtension)]);

    let first = about.left_bottom() + vec2(0.0, 40.0);
    let rows = general.len();
    let buttons = if sheet.device == Device::Hands {
        headset_view::help(sheet)
    } else {
        general.into_iter().chain(moves).collect()
    };
    for (index, (glyph, name)) in buttons.into_iter().enumerate() {
        let at = first + vec2((index / rows) as f32 * 230.0, (index % rows) as f32 * 40.0);
        if let Some(glyph) = glyph {
            sheet.glyph(at + vec2(38.0, 0.0), &glyph);
        }
        sheet.text(at + vec2(92.0, 0.0), Align2::LEFT_CENTER, name, BODY);
    }
    first + vec2(0.0, rows as f32 * 40.0)
}
