//! The Timeline: the run's past in lanes and plots, with a playhead that scrubs it.

mod axis;
mod lanes;
mod plots;

use axis::Axis;
use egui::{Rect, Response, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use gatewright_model::{Asset, Project};
use gatewright_sim::timeline::{Probe, Timeline};

use crate::editor::commands::{Command, modifiers_text};
use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::{Playback, Session};
use crate::editor::theme::{self, GAP, PADDING, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{Button, IconButton, empty_state, label_area, paint_text, stable};

const RULER_HEIGHT: f32 = 20.0;
const LANE_HEIGHT: f32 = 22.0;
const PLOT_HEIGHT: f32 = 38.0;

/// What a click on the title of a line asks for.
enum TitleClick {
    Watch(String, Asset),
    Unplot(Probe),
}

/// What all lines of one frame share.
struct Sheet<'a> {
    timeline: &'a Timeline,
    /// The project as it is now, which gives states their colours.
    project: &'a Project,
    axis: Axis,
    /// The tick that the panels show.
    now: u32,
    /// Among the many lanes of a game, those of this object come first.
    foremost: Option<&'a str>,
}

impl Sheet<'_> {
    /// The title's part of a line, and the part along the axis.
    fn split(&self, line: Rect) -> (Rect, Rect) {
        let title = line.with_min_x(line.left() + PADDING).with_max_x(self.axis.x.min - GAP);
        (title, Rect::from_x_y_ranges(self.axis.x, line.y_range()))
    }
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    if session.playback.fill_plots() {
        ui.ctx().request_repaint();
    }
    let Some((timeline, play)) = session.playback.timeline().zip(session.playback.play()) else {
        empty_state(ui, icons::HISTORY, "Play the scene, and its past shows here.", None);
        return;
    };
    let (whole, now) = (ui.available_rect_before_wrap(), play.tick().unwrap_or(0));
    let left = whole.left() + (whole.width() * 0.28).min(220.0);
    let track = whole.with_min_x(left).with_max_x((whole.right() - PADDING).max(left + 1.0));
    let (rate, span) = (play.setup().ticks_per_second, session.playback.timeline_view.span);
    let mut axis = Axis::new(track.x_range(), span, (timeline.start(), timeline.end()), rate);
    if session.playback.is_running() {
        axis.keep_in_view(now);
    }
    if ui.rect_contains_pointer(track) {
        axis.steer(ui);
    }
    let foremost = session.playback.object_on_show();
    let sheet = Sheet { timeline, project: &session.doc.project(), axis, now, foremost };
    ui.spacing_mut().item_spacing.y = 0.0;
    let ruler = ruler(ui, &sheet);
    let (click, ground) = lines(ui, &sheet);
    let aim = [ruler, ground].iter().find_map(|it| scrubbed(it, &axis));
    // The playhead stays under the pointer while the run catches up.
    let now_or_aim = aim.map_or(now, |(tick, _)| tick.min(timeline.end()));
    playhead(ui, &Sheet { now: now_or_aim, ..sheet }, track);

    session.playback.timeline_view.span = axis.span();
    if let Some((tick, is_held)) = aim {
        if now_or_aim != now || session.playback.is_running() {
            ui.ctx().request_repaint();
        }
        if is_held { session.control().approach(tick) } else { session.control().seek(tick) }
    }
    match click {
        Some(TitleClick::Unplot(probe)) => {
            session.playback.timeline_view.probes.retain(|it| *it != probe)
        }
        Some(TitleClick::Watch(object, asset)) => {
            session.playback.watch(&object);
            request(ui, Request::GoTo(asset.into()));
        }
        None => {}
    }
}

/// The tick under the pointer, and whether the button is still down.
fn scrubbed(response: &Response, axis: &Axis) -> Option<(u32, bool)> {
    let has_ended = response.clicked() || response.drag_stopped();
    let at = response.interact_pointer_pos();
    let at = at.filter(|_| has_ended || response.is_pointer_button_down_on())?;
    Some((axis.tick_at(at.x), !has_ended))
}

fn ruler(ui: &mut Ui, sheet: &Sheet) -> Response {
    let (title, track) = sheet.split(ui.allocate_space(vec2(ui.available_width(), RULER_HEIGHT)).1);
    let (now, end) = (sheet.now, sheet.timeline.end());
    let ink = if now < end { colors(ui).accent } else { colors(ui).weak };
    let text = format!("Tick {now} of {end}");
    paint_text(ui, title, &text, theme::small(), ink);
    label_area(ui, title, "tick", || text.clone());
    sheet.axis.paint(ui, track);
    for tick in sheet.timeline.failures().iter().filter(|it| sheet.axis.shows(**it)) {
        let center = pos2(sheet.axis.x_of(*tick), track.bottom() - SMALL_GAP);
        ui.painter().circle_filled(center, 3.0, colors(ui).error);
    }
    let response = ui.interact(track, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Playhead"));
    response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
}

/// The plots and the lanes. Also returns the ground behind them, which scrubs too.
fn lines(ui: &mut Ui, sheet: &Sheet) -> (Option<TitleClick>, Response) {
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, |ui| {
        let track = sheet.split(ui.clip_rect()).1;
        let ground = ui.interact(track, ui.scope_id().with("ground"), Sense::CLICK | Sense::DRAG);
        let line = |ui: &mut Ui, height| {
            Some(ui.allocate_space(vec2(ui.available_width(), height)).1)
                .filter(|it| ui.is_rect_visible(*it))
        };
        let mut clicks = Vec::new();
        for (index, plot) in sheet.timeline.plots().iter().enumerate() {
            let rect = line(ui, PLOT_HEIGHT);
            clicks.extend(
                rect.and_then(|it| stable(ui, index, |ui| plots::show(ui, sheet, it, plot))),
            );
        }
        if !sheet.timeline.inputs().is_empty()
            && let Some(it) = line(ui, LANE_HEIGHT)
        {
            lanes::by_hand(ui, sheet, it);
        }
        let all = sheet.timeline.lanes();
        let is_foremost =
            |index: &usize| all.get(*index).map(|(object, ..)| object) == sheet.foremost;
        let (foremost, others): (Vec<_>, Vec<_>) = (0..all.count()).partition(is_foremost);
        for index in foremost.into_iter().chain(others) {
            let rect = line(ui, lanes::height(sheet, index));
            clicks.extend(rect.and_then(|it| lanes::show(ui, sheet, it, index)));
        }
        (clicks.pop(), ground)
    })
    .inner
}

/// What lies after it is veiled, as it goes when the run goes on from here.
fn playhead(ui: &Ui, Sheet { axis, now, timeline, .. }: &Sheet, track: Rect) {
    let (x, colors) = (axis.x_of(*now), colors(ui));
    if *now < timeline.end() {
        let future = track.with_min_x(x.max(track.left())).with_min_y(track.top() + RULER_HEIGHT);
        ui.painter().rect_filled(future, 0.0, colors.panel.gamma_multiply(0.5));
    }
    if axis.shows(*now) {
        ui.painter().vline(x, track.y_range(), Stroke::new(1.5, colors.accent));
        let head =
            [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(dx, y)| pos2(x + dx, track.top() + y));
        ui.painter().add(egui::Shape::convex_polygon(head.into(), colors.accent, Stroke::NONE));
    }
}

/// The buttons in its tab bar, from right to left.
pub fn timeline_controls(ui: &mut Ui, playback: &mut Playback) {
    let Some(play) = playback.play().cloned() else { return };
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    ui.add_space(SMALL_GAP);
    if playback.game().is_none() && ui.add(Button::flat(icons::SCENARIO, "Save as test")).clicked()
    {
        request(ui, Command::SaveAsTest);
    }
    let can_go_back = playback.can_go_back();
    let view = &mut playback.timeline_view;
    let button = ui.add(Button::flat(icons::ADD, "Plot")).accessible_name("Plot a value");
    let choice = |probe: Probe| {
        let label = probe.to_string();
        Choice::new(probe, label)
    };
    let unplotted = || Probe::all(&play).into_iter().filter(|it| !view.probes.contains(it));
    let picked = picker::popup(&button, || unplotted().map(choice).collect());
    view.probes.extend(picked);
    let command = modifiers_text(ui.ctx(), egui::Modifiers::COMMAND);
    let tooltip =
        format!("Show the whole run. {command} and the wheel zoom, Shift and the wheel pan.");
    let whole = IconButton::new(icons::FRAME, "Show the whole run").tooltip(&tooltip);
    if ui.add(whole).clicked() {
        view.span = None;
    }
    Command::StepBack.icon_button_if(ui, icons::EARLIER, can_go_back);
}
