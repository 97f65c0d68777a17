//! A lane's bars and marks. What it costs depends on its width, not on the length of the run.

use egui::{Color32, Rangef, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use gatewright_model::scenario::EventKind;
use gatewright_model::{Asset, Sort};
use gatewright_sim::timeline::{Bar, Lane, Mark};

use super::{LANE_HEIGHT, Sheet, TitleClick};
use crate::editor::icons;
use crate::editor::panels::{icon_of, state_color};
use crate::editor::theme::{self, SMALL_GAP, colors};
use crate::editor::widgets::{Strip, paint_text, text_width};

/// Marks that are nearer to one another than this are drawn as one.
const MARK_ROOM: f32 = 4.0;
const MOST_TIP_LINES: usize = 8;
const MOST_ROWS: usize = 6;
/// What each region after the first adds to a lane.
const REGION_HEIGHT: f32 = 17.0;

pub(super) fn show(ui: &Ui, sheet: &Sheet, line: Rect, index: usize) -> Option<TitleClick> {
    let lanes = sheet.timeline.lanes();
    let (object, asset, lane) = lanes.get(index)?;
    let (title, track) = sheet.split(line);
    let standing = |tick| lane.bar_at(tick).map_or("", |it| lanes.text(lane.bars[it].text));
    let (id, name) = (ui.scope_id().with(("lane", index)), format!("{object}: {}", asset.name()));
    let button = ui.interact(title, id, Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Lane of {name}")));
    let icon = icon_of(&asset.subject()?.referent);
    paint_title(ui, title, icon, &name, button.hovered());
    paint_bars(ui, sheet, track, asset, lane);
    for marks in [&lane.marks, &lane.errors] {
        paint_marks(ui, sheet, track, |from| {
            from_tick(marks, from, |it: &Mark| it.tick)
                .first()
                .map(|mark| (mark.tick, color_of(ui, mark.kind)))
        });
    }
    tip(ui, sheet, track, id, |from, to, at| {
        let near = |marks| {
            from_tick(marks, from, |it: &Mark| it.tick).iter().take_while(|mark| mark.tick <= to)
        };
        let marks = near(&lane.errors).chain(near(&lane.marks));
        let marks =
            marks.map(|it| format!("Tick {}: {} {}", it.tick, it.kind, lanes.text(it.text)));
        let bar = Some(standing(at).to_owned()).filter(|it| !it.is_empty());
        bar.into_iter().chain(marks).take(MOST_TIP_LINES).collect()
    });
    button
        .on_hover_text(&name)
        .clicked()
        .then(|| TitleClick::Watch(object.to_owned(), asset.clone()))
}

/// What comes from a tick on, in a list that is in the order of ticks.
fn from_tick<T>(items: &[T], tick: u32, tick_of: impl Fn(&T) -> u32) -> &[T] {
    &items[items.partition_point(|it| tick_of(it) < tick)..]
}

/// The lane of what the user did.
pub(super) fn by_hand(ui: &Ui, sheet: &Sheet, line: Rect) {
    let ((title, track), inputs) = (sheet.split(line), sheet.timeline.inputs());
    let since = |from| from_tick(inputs, from, |(tick, _)| *tick);
    paint_title(ui, title, icons::REACTION, "By hand", false);
    paint_marks(ui, sheet, track, |from| Some((since(from).first()?.0, colors(ui).accent)));
    tip(ui, sheet, track, ui.scope_id().with("by hand"), |from, to, _| {
        let near = since(from).iter().take_while(|(tick, _)| *tick <= to).take(MOST_TIP_LINES);
        near.map(|(tick, step)| format!("After tick {tick}: {step}")).collect()
    });
}

fn paint_title(ui: &Ui, rect: Rect, icon: &str, text: &str, is_lit: bool) {
    let (mut strip, colors) = (Strip(rect), colors(ui));
    paint_text(ui, strip.left(20.0), icon, theme::body(), colors.weak);
    paint_text(ui, strip.0, text, theme::small(), if is_lit { colors.accent } else { colors.text });
}

/// A machine has a row for each of its regions. The last also takes those that are left over.
fn rows(lane: &Lane) -> usize {
    lane.regions.clamp(1, MOST_ROWS)
}

pub(super) fn height(sheet: &Sheet, index: usize) -> f32 {
    let rows = sheet.timeline.lanes().get(index).map_or(1, |(.., lane)| rows(lane));
    LANE_HEIGHT + (rows - 1) as f32 * REGION_HEIGHT
}

fn paint_bars(ui: &Ui, sheet: &Sheet, track: Rect, asset: &Asset, lane: &Lane) {
    let (bars, count) = (bars_in_view(sheet, lane), rows(lane));
    let height = (track.height() - 3.0) / count as f32;
    for row in 0..count {
        let top = track.top() + 2.0 + row as f32 * height;
        let part = |text| str::splitn(text, count, Bar::SEPARATOR).nth(row).unwrap_or_default();
        for run in bars.chunk_by(|a, b| part(a.1) == part(b.1)) {
            let (left, right, text) = (run[0].0.min, run[run.len() - 1].0.max, part(run[0].1));
            if !text.is_empty() && left < right {
                let across = left..=(right - 1.0).max(left + 1.0);
                let rect = Rect::from_x_y_ranges(across, top..=top + height - 1.0);
                paint_bar(ui, rect, text, color_of_bar(ui, sheet, asset, text));
            }
        }
    }
}

/// The stretch that each covers on the screen, and its text.
fn bars_in_view<'a>(
    Sheet { timeline, axis, .. }: &Sheet<'a>,
    lane: &Lane,
) -> Vec<(Rangef, &'a str)> {
    let ((first, last), mut bars) = (axis.ticks(), Vec::new());
    let mut index = lane.bar_at(first.saturating_sub(1)).unwrap_or(0);
    while let Some(bar) = lane.bars.get(index).filter(|bar| bar.tick <= last) {
        // Of the bars that start within two points, the first stands for all.
        index = lane.bar_at(bar.tick + axis.ticks_in(2.0)).unwrap_or(0).max(index + 1);
        let end = lane.bars.get(index).map_or(timeline.end() + 1, |next| next.tick);
        let [left, right] = [bar.tick, end].map(|tick| axis.x.clamp(axis.x_of(tick)));
        bars.push((Rangef::new(left, right), timeline.lanes().text(bar.text)));
    }
    bars
}

fn color_of_bar(ui: &Ui, sheet: &Sheet, asset: &Asset, text: &str) -> Color32 {
    let is_machine = asset.sort() == Some(Sort::Machine);
    let state = is_machine.then(|| sheet.project.state_in_run(asset.name(), text)).flatten();
    state_color::chosen_or_own(ui, state, text)
}

fn paint_bar(ui: &Ui, rect: Rect, text: &str, hue: Color32) {
    ui.painter().rect_filled(rect, 2.0, theme::bar_fill(colors(ui), hue));
    if rect.width() > 28.0 {
        let room = rect.shrink2(vec2(SMALL_GAP, 0.0));
        paint_text(ui, room, path_end(ui, text, room.width()), theme::small(), colors(ui).text);
    }
}

/// As much of a state's path as fits, counted from its end, which is what tells the bars apart.
fn path_end<'a>(ui: &Ui, mut path: &'a str, width: f32) -> &'a str {
    while let Some((_, rest)) = path.split_once('/')
        && text_width(ui, path, theme::small()) > width
    {
        path = rest;
    }
    path
}

/// `next` returns the first mark from a tick on.
fn paint_marks(ui: &Ui, sheet: &Sheet, track: Rect, next: impl Fn(u32) -> Option<(u32, Color32)>) {
    let (mut from, last) = sheet.axis.ticks();
    while let Some((tick, color)) = next(from).filter(|(tick, _)| *tick <= last) {
        let foot = pos2(sheet.axis.x_of(tick), track.bottom() - 1.0);
        let corners = [vec2(0.0, -6.0), vec2(3.5, 0.0), vec2(-3.5, 0.0)].map(|it| foot + it);
        ui.painter().add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
        from = tick + sheet.axis.ticks_in(MARK_ROOM);
    }
}

fn color_of(ui: &Ui, kind: EventKind) -> Color32 {
    use EventKind::*;
    match kind {
        Error | Refused => colors(ui).error,
        Failed | Blocked | Ignored | Missed | Else | Warning | Pause => colors(ui).warning,
        _ => colors(ui).text,
    }
}

/// `lines` gets the first and last tick near the pointer, and the one under it.
fn tip(
    ui: &Ui,
    sheet: &Sheet,
    track: Rect,
    id: egui::Id,
    lines: impl Fn(u32, u32, u32) -> Vec<String>,
) {
    let response = ui.interact(track, id.with("tip"), Sense::hover());
    let Some(pointer) = response.hover_pos() else { return };
    let [from, to, at] = [-MARK_ROOM, MARK_ROOM, 0.0].map(|it| sheet.axis.tick_at(pointer.x + it));
    let lines = lines(from, to, at);
    if !lines.is_empty() {
        response.on_hover_text_at_pointer(lines.join("\n"));
    }
}
