//! Draws a menu as a shaded column on the left, with the kantō visible beside it.

use egui::{Align2, Event, Id, Pos2, Rect, Sense, Stroke, Vec2, pos2, vec2};

use super::canvas::Canvas;
use super::game_view::{self, Attendance, difficulty, pages, tournament};
use super::hud::TECHNIQUES;
use super::menu::{Choice, Item, Menu, Notice, Page};
use super::options::{Category, buttons, film};
use super::options::{OptionRow, Setting};
use super::text;
use super::theme::{AMBER, BODY, CAPTION, HEADING, ITEM, MUTED, PAPER, VERMILION};
use super::typing::Field;
use super::{Request, UiState, film_view, headset_view, library_view};
use crate::game::difficulty::Difficulty;
use crate::game::scores::Trial;
use crate::i18n::Text;
use crate::input::{Action, Device, Direction, Nav, ViewerAction};
use crate::sim::Mode;
use crate::viewer::export::Part;
use crate::viewer::library::FileKind;

const LEFT: f32 = 84.0;
const WIDTH: f32 = 460.0;
/// The width of a column that stands beside a wide page.
const NARROW: f32 = 300.0;
const ROW: f32 = 44.0;
/// The column is laid out for a screen this high, and centred on a higher one.
const HEIGHT: f32 = 720.0;

pub fn show(canvas: &mut Canvas, state: &UiState, menu: &Menu) {
    let width = if pages::is_wide(menu.page) { NARROW } else { WIDTH };
    let (solid, opacity) =
        if menu.page == Page::Title { (LEFT + NARROW, 0.94) } else { (LEFT + width - 40.0, 0.96) };
    if let Some(cue) = state.viewer.and_then(|viewer| viewer.editor.cue()) {
        film_view::lettering(canvas, canvas.screen().with_min_x(LEFT + 1.25 * WIDTH), &cue);
    }
    headset_view::backing(canvas, state, [solid, LEFT + 1.6 * width], opacity);
    let corner = pos2(LEFT, canvas.screen().center().y - HEIGHT / 2.0);
    if let Some(Notice::Mapping(step)) = menu.notice {
        buttons::mapping(canvas, corner + vec2(0.0, 150.0), WIDTH, step);
        // The pad's own buttons are all answers, so the prompt shows the key.
        canvas.device = Device::Keyboard;
        let foot = pos2(LEFT, canvas.area().bottom());
        return canvas.prompt_row(foot, Align2::LEFT_BOTTOM, &[(Request::Nav(Nav::Back), Text::Cancel)]);
    }
    if state.game.attendance == Attendance::Deserted {
        title(canvas, state, corner + vec2(0.0, 150.0), 1.4);
        return invitation(canvas, corner + vec2(0.0, 470.0));
    }
    let rows_height: f32 = menu.visible().map(|index| height(menu, index)).sum();
    let is_long = rows_height > 8.0 * ROW;
    // The difficulty's card makes its page taller than any other, and the notes need their room below.
    let has_card = menu.page != Page::Title && rows_height > 9.1 * ROW;
    let corner = if has_card { corner - vec2(0.0, ROW) } else { corner };
    let mut top = match menu.page {
        // The heading makes room for a long list.
        Page::Title if menu.visible().len() > 9 => title(canvas, state, corner + vec2(0.0, 20.0), 0.75),
        Page::Title => title(canvas, state, corner + vec2(0.0, if is_long { 20.0 } else { 40.0 }), 1.0),
        Page::Setup if menu.root == Page::Title => heading(canvas, corner, Text::FreePractice),
        page => heading(canvas, corner, page.name()),
    };
    match menu.page {
        Page::Help => top = help(canvas, state, top),
        Page::Passed(lesson) => top = pages::learnt(canvas, lesson, top, width),
        Page::ChallengeResult(_) => top = pages::challenge_result(canvas, state, top),
        _ => pages::beside(canvas, state, menu, LEFT + width),
    }
    if let Some(Ok(summary)) = subject(state, menu).and_then(|entry| entry.summary.as_ref())
        && menu.page != Page::Replays
    {
        library_view::thumbnail(
            canvas,
            Rect::from_min_size(top + vec2(0.0, 270.0), vec2(240.0, 180.0)),
            summary,
        );
    }
    let rows = Rect::from_min_size(top, vec2(width, rows_height));
    let foot = pos2(LEFT, canvas.area().bottom());
    if let Some(Notice::Listening(action, seconds)) = menu.notice {
        buttons::listening(canvas, rows, action, seconds);
        let cancel = if matches!(canvas.device, Device::Hands | Device::Touch) {
            Request::Nav(Nav::Back)
        } else {
            Request::Act(Action::Pause)
        };
        return canvas.prompt_row(foot, Align2::LEFT_BOTTOM, &[(cancel, Text::Cancel)]);
    }
    if let Item::Binding(_) = menu.item(0) {
        buttons::headings(canvas, rows.right_top());
    }
    scrolling(canvas, menu, rows);
    for index in menu.visible() {
        let rect = Rect::from_min_size(top, vec2(width, height(menu, index)));
        row(canvas, state, menu, rect, index);
        top.y = rect.bottom();
    }
    notes(canvas, state, menu, top + vec2(0.0, if is_long { 8.0 } else { 20.0 }), width);

    let prompts = [(Request::Nav(Nav::Accept), Text::Choose), (Request::Nav(Nav::Back), Text::Back)];
    let prompts = if menu.page == Page::Title || menu.page.is_result() { &prompts[..1] } else { &prompts };
    // A tap chooses a row by itself.
    canvas.prompt_row(foot, Align2::LEFT_BOTTOM, &prompts[usize::from(canvas.device == Device::Touch)..]);
    // It lies level with the rows, so that a pointer can reach it without selecting another on the way.
    if let Item::Replay(index @ 1..) = menu.selected() {
        let middle = rows.top() + ROW * ((index - menu.visible().start) as f32 + 0.5);
        let (request, at) = (Request::Viewer(ViewerAction::Export), pos2(rows.right() + 36.0, middle));
        let size = vec2(canvas.prompt_width(request, Text::ManageReplay), 22.0);
        let at =
            if at.x + size.x > canvas.screen().right() { rows.right_top() - vec2(size.x, 40.0) } else { at };
        canvas.plate(Align2::LEFT_CENTER.anchor_size(at, size).expand(7.0));
        canvas.prompt(at, request, Text::ManageReplay);
    }
}

/// The replay that the page or its selected row is about.
fn subject<'a>(state: &UiState<'a>, menu: &Menu) -> Option<&'a crate::viewer::library::Entry> {
    match (menu.page, menu.selected()) {
        (Page::ManageReplay(index) | Page::DeleteReplay(index), _) | (_, Item::Replay(index)) => {
            state.library.entries.get(index)
        }
        _ => None,
    }
}

/// Returns where the items start, as [`heading`] and [`help`] do.
fn title(canvas: &Canvas, state: &UiState, top: Pos2, scale: f32) -> Pos2 {
    let line =
        |down: f32, words, style| canvas.text(top + vec2(0.0, down * scale), Align2::LEFT_TOP, words, style);
    line(0.0, Text::TitleKanji, HEADING.sized(88.0 * scale));
    line(100.0, Text::Title, HEADING.sized(26.0 * scale).coloured(AMBER));
    line(136.0, Text::Tagline, BODY.sized(15.0 * scale).coloured(MUTED));
    // A headset's panel has no far corner.
    let small_print = if state.in_headset {
        pos2(LEFT + WIDTH, canvas.screen().bottom() - 12.0)
    } else {
        canvas.area().right_bottom()
    };
    canvas.label(small_print, Align2::RIGHT_BOTTOM, Text::Unofficial, CAPTION.sized(11.0));
    top + vec2(0.0, 178.0 * scale)
}

/// The kiosk's attract screen. A click anywhere dismisses it.
fn invitation(canvas: &mut Canvas, at: Pos2) {
    let style = ITEM.bold().sized(22.0).coloured(AMBER);
    let panel = Rect::from_min_size(at, vec2(canvas.width_of(Text::KioskInvitation, style) + 48.0, 64.0));
    game_view::card(canvas, panel);
    canvas.text(panel.center(), Align2::CENTER_CENTER, Text::KioskInvitation, style);
    if canvas.hit_area(canvas.screen(), "invitation").clicked() {
        canvas.requests.push(Request::PointerMoved);
    }
}

fn heading(canvas: &Canvas, corner: Pos2, name: Text) -> Pos2 {
    canvas.text(corner + vec2(0.0, 84.0), Align2::LEFT_TOP, name, HEADING.sized(34.0));
    canvas.painter().hline(LEFT..=LEFT + 56.0, corner.y + 136.0, Stroke::new(3.0, VERMILION));
    corner + vec2(0.0, 160.0)
}

/// The scroll bar of a long page. It responds to the mouse wheel and to dragging.
fn scrolling(canvas: &mut Canvas, menu: &Menu, rows: Rect) {
    let (count, visible) = (menu.count(), menu.visible());
    if visible.len() == count {
        return;
    }
    let track = rows.with_min_x(rows.right() + 12.0).with_max_x(rows.right() + 16.0);
    let height = |index: usize| track.top() + track.height() * index as f32 / count as f32;
    let thumb = track.with_min_y(height(visible.start)).with_max_y(height(visible.end));
    canvas.painter().rect_filled(track, 2.0, MUTED.gamma_multiply(0.2));
    canvas.painter().rect_filled(thumb.expand2(vec2(0.0, 3.0)), 2.0, AMBER);

    let response =
        canvas.ui.interact(track.expand(10.0), Id::unique("scroll bar"), Sense::CLICK | Sense::DRAG);
    let dragged = response
        .interact_pointer_pos()
        .map(|at| (count as f32 * (at.y - track.top()) / track.height()) as usize);
    let wheeled = canvas.ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::MouseWheel { delta, .. } if delta.y > 0.0 => Some(visible.start.saturating_sub(1)),
            Event::MouseWheel { delta, .. } if delta.y < 0.0 => Some(visible.end),
            _ => None,
        })
    });
    canvas.requests.extend(dragged.or(wheeled).map(Request::Point));
}

fn height(menu: &Menu, index: usize) -> f32 {
    match menu.item(index) {
        // The rows of these long pages close up, so that none needs scrolling.
        _ if menu.page == Page::Title => ROW * (10.0 / menu.count() as f32).min(1.0),
        _ if matches!(menu.page, Page::Viewer | Page::Shot(_)) => ROW * (9.0 / menu.count() as f32).min(1.0),
        Item::Setting(setting) if setting.is_difficulty() => ROW * difficulty::ROWS as f32,
        _ => ROW,
    }
}

fn row(canvas: &mut Canvas, state: &UiState, menu: &Menu, rect: Rect, index: usize) {
    let (item, selected) = (menu.item(index), menu.item(index) == menu.selected());
    let response = canvas.hit_area(rect, ("row", index));
    // Only a moving pointer selects, so that a resting one does not override the pad.
    if response.clicked()
        || response.hovered() && canvas.ui.input(|input| input.pointer.delta() != Vec2::ZERO)
    {
        canvas.requests.push(Request::Point(index));
    }
    if response.clicked() {
        canvas.requests.push(Request::Nav(Nav::Accept));
    }
    if let Item::Setting(setting) = item
        && setting.is_difficulty()
    {
        let chosen = match setting {
            Setting::ClassDifficulty => Some(state.game.class.difficulty),
            _ => Difficulty::nearest(state.scenario),
        };
        return difficulty::card(canvas, rect, index, selected, &setting.read(state), chosen);
    }
    if selected {
        let band = rect.with_min_x(LEFT - 20.0).shrink2(vec2(0.0, 3.0));
        canvas.fade_rightward(band, AMBER.gamma_multiply(0.3));
        canvas.painter().rect_filled(band.with_max_x(band.left() + 4.0), 0.0, AMBER);
    }
    let name = match item {
        Item::Choose(Choice::StartOrCancelExport, _) if state.export.is_some() => Text::CancelExport.into(),
        Item::Choose(Choice::ContinueTournament, _) => tournament::next_step(&state.game.scores.tournament),
        Item::Choose(Choice::WindOfTheDay, _) => {
            pages::trial_row(canvas, state, rect, Trial::WindOfTheDay(state.game.today))
        }
        Item::Challenge(challenge) => pages::trial_row(canvas, state, rect, Trial::Challenge(challenge)),
        Item::Choose(_, name) => name.into(),
        Item::Open(Page::Lessons) if menu.page == Page::Title => Text::Lessons.into(),
        Item::Open(Page::Lessons) => Text::AllLessons.into(),
        Item::Open(Page::Setup) if menu.page == Page::Title => Text::FreePractice.into(),
        Item::Lesson(lesson) => pages::lesson_row(canvas, state, rect, lesson),
        Item::Best(division) => pages::best_row(canvas, state, rect, division),
        Item::Guide(chapter) => chapter.name().into(),
        Item::Open(Page::Shot(index)) => {
            let Some(clip) = state.viewer.and_then(|viewer| viewer.editor.edit.clips.get(index)) else {
                return;
            };
            film::summary(index, clip)
        }
        Item::File(index) => {
            let Some(listing) = &state.library.listing else { return };
            library_view::file_name(listing, index)
        }
        Item::Open(page) => page.name().into(),
        Item::Binding(action) => {
            buttons::row(canvas, rect, action);
            buttons::name(action)
        }
        Item::Back => Text::Back.into(),
        Item::Replay(index) => {
            let Some(entry) = state.library.entries.get(index) else { return };
            return library_view::row(canvas, rect, entry, selected);
        }
        Item::Setting(setting) => {
            let option = setting.read(state);
            stepper(
                canvas,
                rect.with_min_x(rect.right() - 250f32.min(0.74 * rect.width())),
                index,
                selected,
                &option,
            );
            option.name.into()
        }
    };
    let style = if selected { ITEM.bold() } else { ITEM.coloured(MUTED) };
    canvas.text(rect.left_center(), Align2::LEFT_CENTER, &name, style);
}

/// A value between two arrows.
fn stepper(canvas: &mut Canvas, rect: Rect, index: usize, selected: bool, option: &OptionRow) {
    canvas.text(
        rect.center(),
        Align2::CENTER_CENTER,
        &option.value,
        ITEM.coloured(if selected { AMBER } else { PAPER }),
    );
    if let Some(level) = option.level {
        let track =
            Rect::from_center_size(rect.center() + vec2(0.0, 15.0), vec2(rect.width() - 2.5 * ROW, 3.0));
        canvas.painter().rect_filled(track, 1.5, MUTED.gamma_multiply(0.2));
        let filled = track.with_max_x(track.left() + level * track.width());
        canvas.painter().rect_filled(filled, 1.5, if selected { AMBER } else { MUTED });
    }
    for (direction, outward) in [(Direction::Left, Vec2::LEFT), (Direction::Right, Vec2::RIGHT)] {
        let centre = rect.center() + outward * (rect.width() - ROW) / 2.0;
        let response = canvas.hit_area(Rect::from_center_size(centre, Vec2::splat(ROW)), (direction, index));
        if response.clicked() {
            canvas.requests.extend([Request::Point(index), Request::Nav(Nav::Move(direction))]);
        }
        canvas.triangle(
            centre,
            outward * 9.0,
            if selected || response.hovered() { AMBER } else { MUTED.gamma_multiply(0.4) },
        );
    }
}

/// The notice if there is one, or else what the selected item means.
fn notes(canvas: &Canvas, state: &UiState, menu: &Menu, at: Pos2, width: f32) {
    if let Some(notice) = &menu.notice {
        let words = match notice {
            Notice::PadLost => Text::PadLost.into(),
            Notice::PadBack(seconds) => Text::PadBack.with("seconds", seconds.ceil() as usize),
            Notice::TrackingLost => Text::TrackingLost.into(),
            Notice::TrackingBack(seconds) => Text::TrackingBack.with("seconds", seconds.ceil() as usize),
            Notice::HeldUp => Text::HeldUp.into(),
            Notice::Plain(words) => words.clone(),
            Notice::Listening(..) | Notice::Mapping(_) => return,
        };
        canvas.paragraph(at, width, &words, BODY.coloured(AMBER));
    } else if let (Page::Film, Some(problem)) =
        (menu.page, state.viewer.and_then(|viewer| viewer.editor.problem.as_ref()))
    {
        let words = Text::EditUnreadable.with("reason", text::printable(problem, 200));
        canvas.paragraph(at, width, words, BODY.coloured(AMBER));
    } else if let Item::Setting(setting) = menu.selected() {
        // The difficulty's card has its own explanation.
        let below = if setting.is_difficulty() {
            at
        } else {
            canvas.paragraph(at, width, setting.read(state).about, BODY).left_bottom() + vec2(0.0, 4.0)
        };
        if menu.root == Page::Pause && menu.page.is_setup() {
            canvas.paragraph(below, width, Text::ChangeRestarts, CAPTION);
        }
    } else if let (Page::Options, Item::Back, Some(file)) = (menu.page, menu.selected(), state.settings_file)
    {
        let kept = Text::SettingsKeptIn.with("file", text::printable(&file.to_string_lossy(), 90));
        let kept = if state.host.is_browser() { Text::KeptInBrowser.into() } else { kept };
        canvas.paragraph(at, width, kept, CAPTION);
    } else if menu.page == Page::Category(Category::Defaults) {
        canvas.paragraph(at, width, Text::AboutRestoreAll, BODY);
    } else if menu.page == Page::Replays {
        library_view::notes(canvas, at, width, state, subject(state, menu));
    } else if let Some(entry) = subject(state, menu) {
        let name = text::replay_name(&entry.origin, &entry.label.name);
        let is_deleting = matches!(menu.page, Page::DeleteReplay(_));
        canvas.paragraph(
            at,
            width,
            if is_deleting { Text::AboutDeleteReplay.with("name", name) } else { name },
            BODY,
        );
    } else if let (Page::Browse(_), Some(listing)) = (menu.page, &state.library.listing) {
        let below = canvas.paragraph(at, width, text::printable(&listing.folder.to_string_lossy(), 56), BODY);
        canvas.paragraph(below.left_bottom() + vec2(0.0, 4.0), width, Text::OrDropAFile, CAPTION);
    } else if let (Item::Choose(Choice::PreviewFilm | Choice::ExportFilm(Part::Film), _), Some(viewer)) =
        (menu.selected(), state.viewer)
    {
        canvas.paragraph(
            at,
            width,
            Text::AboutFilm.with("time", text::clock(viewer.editor.edit.seconds())),
            BODY,
        );
    } else if let Item::Choose(Choice::WindOfTheDay, _) = menu.selected() {
        let air = state.game.today.scenario(state.game.class.difficulty).air;
        let about = Text::AboutWindOfTheDay.with("wind", Text::MetresPerSecond.number(air.wind_speed, 1));
        canvas.paragraph(at, width, about.with("date", state.game.today.key()), BODY);
    } else if let Some(about) = about(menu) {
        canvas.paragraph(at, width, about, BODY);
    }
}

fn about(menu: &Menu) -> Option<Text> {
    match menu.selected() {
        Item::Open(Page::Lessons) if menu.page == Page::Title => Some(Text::AboutLessons),
        Item::Open(Page::Setup) if menu.page == Page::Title => Some(Text::AboutFreePractice),
        Item::Open(Page::Programme(Mode::Contest)) => Some(Text::AboutContest),
        Item::Open(Page::Programme(Mode::Team)) => Some(Text::AboutTeamRelay),
        Item::Open(Page::Programme(Mode::Free)) => Some(Text::AboutFreeRoutine),
        Item::Open(Page::Programme(_)) => Some(Text::AboutFestival),
        Item::Open(Page::TeamEvents) => Some(Text::AboutTeamEvents),
        Item::Open(Page::Tournament) | Item::Choose(Choice::ContinueTournament, _) => {
            Some(Text::AboutTournament)
        }
        Item::Open(Page::Together) | Item::Choose(Choice::Together(_), _) => Some(Text::AboutTogether),
        Item::Open(Page::Challenges) => Some(Text::AboutChallenges),
        Item::Challenge(challenge) | Item::Choose(Choice::Challenge(challenge), _) => {
            Some(text::challenge(challenge).about)
        }
        Item::Open(Page::Records) => Some(Text::AboutRecords),
        Item::Open(Page::Guide) => Some(Text::AboutGuide),
        Item::Lesson(lesson) => Some(text::lesson(lesson)[1]),
        Item::Best(division) if !division.is_current() => Some(Text::AboutEarlierBest),
        Item::Best(_) => Some(Text::AboutBest),
        _ if menu.page == Page::Records && menu.context.bests.is_empty() => Some(Text::NoBests),
        Item::Choose(Choice::BesideBest(_) | Choice::AgainBesideBest, _) => Some(Text::AboutBeginWithGhost),
        Item::Choose(Choice::WatchMaster(_), _) => Some(Text::AboutWatchAMaster),
        Item::Choose(Choice::Rewind, _) => Some(Text::AboutFiveSecondsBefore),
        Item::Open(Page::Town) => Some(Text::AboutYourTown),
        Item::Open(Page::Browse(FileKind::Crest)) => Some(Text::AboutChooseCrest),
        Item::Choose(Choice::Type(Field::ScenarioName), _) => Some(Text::AboutSaveScenario),
        Item::Open(Page::Film) => Some(Text::AboutEditFilm),
        Item::Choose(Choice::AddShot, _) => Some(Text::AboutAddShot),
        Item::Choose(Choice::ExportFilm(_) | Choice::StartFromHighlight, _) => Some(Text::AboutHighlight),
        Item::Choose(Choice::PlaceCamera(..), _) => Some(Text::AboutPlaceCamera),
        Item::Choose(Choice::DownloadReplay, _) => Some(Text::AboutDownloadReplay),
        Item::Choose(Choice::Photo, _) => Some(Text::AboutPhotoMode),
        Item::Choose(Choice::TakeOver, _) => Some(Text::AboutTakeOver),
        Item::Choose(Choice::PlayGhost, _) => Some(Text::AboutPlayGhost),
        Item::Choose(Choice::StartOrCancelExport, _) => Some(Text::AboutExport),
        Item::Choose(Choice::Carry, _) if menu.page == Page::Title => Some(Text::AboutCarryIt),
        Item::Choose(Choice::Recentre, _) => Some(Text::AboutRecentre),
        Item::Choose(Choice::WatchThisRun, _) if menu.page == Page::Pause => Some(Text::AboutWatch),
        Item::Open(Page::Category(category)) => category.about(),
        Item::Binding(_) => Some(Text::AboutBinding),
        _ => None,
    }
}

/// What the stick does under the chosen control, then every button, in two columns.
fn help(canvas: &Canvas, state: &UiState, top: Pos2) -> Pos2 {
    let about = canvas.paragraph(top, WIDTH, text::steering(state.scenario.control), BODY);
    let look = match canvas.device {
        Device::Pad => canvas.pad_sticks()[1],
        Device::Touch => Text::PhotoDrag,
        _ => Text::Mouse,
    };
    let action = |action, name| (canvas.glyph_for(Request::Act(action)), name);
    let general = [
        (Some(canvas.steering_glyph()), Text::Lean),
        (Some(look.into()), Text::Look),
        action(Action::LookUp, Text::LookUp),
        action(Action::NextCamera, Text::Camera),
        action(Action::ToggleLab, Text::Lab),
        action(Action::Retry, Text::Retry),
        action(Action::Pause, Text::Pause),
        action(Action::NextProp, Text::NextProp),
    ];
    let techniques =
        TECHNIQUES.map(|technique| action(Action::Technique(technique), text::technique(technique)));
    let moves = techniques
        .into_iter()
        .chain([action(Action::AddExtension, Text::AddExtension), action(Action::HandOver, Text::HandOver)]);

    let first = about.left_bottom() + vec2(0.0, 40.0);
    let rows = general.len();
    let buttons = if canvas.device == Device::Hands {
        headset_view::help(canvas)
    } else {
        general.into_iter().chain(moves).collect()
    };
    for (index, (glyph, name)) in buttons.into_iter().enumerate() {
        let at = first + vec2((index / rows) as f32 * 230.0, (index % rows) as f32 * 36.0);
        if let Some(glyph) = glyph {
            canvas.glyph(at + vec2(38.0, 0.0), &glyph);
        }
        canvas.text(at + vec2(92.0, 0.0), Align2::LEFT_CENTER, name, BODY);
    }
    first + vec2(0.0, rows as f32 * 36.0)
}
