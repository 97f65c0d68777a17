//! The line of one step, and the lines under it that say what is wrong.

use egui::{Color32, CursorIcon, DragAndDrop, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use gatewright_model::edit::Shift;
use gatewright_model::scenario::{MAX_TICKS, Step};

use super::arena::hit_details;
use super::controls::Controls;
use super::edits::TimedStep;
use super::layout::cell;
use super::sentence::{Draft, verb};
use super::stage::Stage;
use super::steps;
use super::{order, sorts};
use crate::editor::commands::{Command, STEP_COMMANDS, context_menu};
use crate::editor::icons;
use crate::editor::requests::request;
use crate::editor::session::{Doc, Session, View};
use crate::editor::theme::{self, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    IconButton, Status, Strip, label_area, number_field, offer_drop, paint_text,
};

const GRIP_WIDTH: f32 = 16.0;
const TICK_WIDTH: f32 = 44.0;
const SECONDS_WIDTH: f32 = 46.0;
const ICON_WIDTH: f32 = 20.0;
const VERB_WIDTH: f32 = 56.0;
/// Where the verb starts.
pub const VERB_INDENT: f32 = GRIP_WIDTH + TICK_WIDTH + SECONDS_WIDTH + 2.0 * SMALL_GAP + ICON_WIDTH;

/// What a drag of steps carries. The steps themselves are the selection.
struct DraggedSteps;

/// What the user did to a step.
#[derive(Clone)]
pub enum StepChange {
    Replace(Step),
    Retime(u32),
    /// The selected steps were dropped above or below it.
    Drop(Shift),
    GoToTick,
}

pub struct StepLine<'a> {
    pub stage: &'a Stage<'a>,
    pub step: &'a TimedStep,
    /// What it is called, counting from 1 in the order of the file as problems do.
    pub number: usize,
    /// Whether it was met in the last run, if it took part.
    pub has_passed: Option<bool>,
    pub is_out_of_date: bool,
    pub is_selected: bool,
    /// Its place in tick order.
    pub position: usize,
}

impl StepLine<'_> {
    pub fn show(&self, ui: &mut Ui, session: &mut Session, rect: Rect) -> Option<StepChange> {
        let (tick, subject) = (self.step.0, format!("step {}", self.number));
        let mut strip = Strip(rect);
        self.handles(ui, session, &mut strip, &subject);
        let time = self.time(ui, &mut strip, &subject);
        self.paint_background(ui, strip.0);
        strip.left(SMALL_GAP);
        self.icon(ui, strip.left(ICON_WIDTH));
        let font = if self.step.1.is_expectation() { theme::strong(12.5) } else { theme::body() };
        paint_text(ui, strip.left(VERB_WIDTH), verb(&self.step.1), font, colors(ui).text);

        let (more, go) = (strip.right(ROW_HEIGHT), strip.right(ROW_HEIGHT));
        let edited = self.sentence(ui, &mut session.doc, strip, &subject).map(StepChange::Replace);
        let (name, tooltip) =
            (format!("Go to the tick of {subject}"), format!("Play to tick {tick} and pause"));
        let goes = IconButton::new(icons::STEP, &name).tooltip(&tooltip).at(ui, go).clicked();
        if let Some(command) = menu(ui, more, &subject) {
            self.join_selection(&mut session.view);
            request(ui, command);
        }
        time.or(edited).or(dropped_on(ui, rect)).or(goes.then_some(StepChange::GoToTick))
    }

    /// One of its [`detail_lines`].
    pub fn show_details(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        rect: Rect,
        index: usize,
    ) -> Option<StepChange> {
        let mut strip = Strip(rect);
        self.respond(ui, session, &ui.interact(rect, ui.scope_id().with("line"), Sense::CLICK));
        strip.left(VERB_INDENT - ICON_WIDTH - SMALL_GAP);
        self.paint_background(ui, strip.0);
        strip.left(SMALL_GAP + ICON_WIDTH);
        let (lead, subject) = (strip.left(VERB_WIDTH), format!("step {}", self.number));
        let edited = match &self.step.1 {
            Step::Hit(shown) => {
                let mut hit = shown.clone();
                self.controls(&mut session.doc, &subject).show(ui, strip, hit_details(&mut hit));
                (hit != *shown).then_some(Step::Hit(hit))
            }
            Step::ExpectOrder(events) => {
                let word = if index == 0 { "first" } else { "then" };
                paint_text(ui, lead, word, theme::body(), colors(ui).weak);
                let subject = format!("event {} of {subject}", index + 1);
                let controls = self.controls(&mut session.doc, &subject);
                order::event_line(ui, controls, strip, events, index).map(Step::ExpectOrder)
            }
            _ => None,
        };
        edited.map(StepChange::Replace)
    }

    fn controls<'a>(&'a self, doc: &'a mut Doc, subject: &'a str) -> Controls<'a> {
        Controls { doc, stage: self.stage, tick: self.step.0, subject }
    }

    /// The line behind the controls, and its grip. Both select, drag and have the context menu.
    fn handles(&self, ui: &Ui, session: &mut Session, strip: &mut Strip, subject: &str) {
        let sense = Sense::CLICK | Sense::DRAG;
        self.respond(ui, session, &ui.interact(strip.0, ui.scope_id().with("line"), sense));
        let rect = strip.left(GRIP_WIDTH);
        paint_text(ui, rect, icons::DRAG, theme::body(), colors(ui).faint);
        let grip = ui.interact(rect, ui.scope_id().with("grip"), sense);
        let name = format!("Drag {subject}");
        grip.widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_selected, &name));
        self.respond(ui, session, &grip);
        grip.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag beside another step");
    }

    fn respond(&self, ui: &Ui, session: &mut Session, handle: &Response) {
        if handle.clicked() {
            steps::click(&mut session.view, self.position, ui.input(|input| input.modifiers));
        } else if handle.drag_started() || handle.secondary_clicked() {
            self.join_selection(&mut session.view);
        }
        handle.dnd_set_drag_payload(DraggedSteps);
        handle.context_menu(|ui| context_menu(ui, session, STEP_COMMANDS));
    }

    /// Becomes the selection, unless it is part of it.
    fn join_selection(&self, view: &mut View) {
        if !self.is_selected {
            steps::click(view, self.position, egui::Modifiers::NONE);
        }
    }

    fn time(&self, ui: &mut Ui, strip: &mut Strip, subject: &str) -> Option<StepChange> {
        let (tick, name) = (self.step.0, format!("Tick of {subject}"));
        let mut field = cell(ui, "tick", strip.left(TICK_WIDTH));
        let edited = number_field(&mut field, &name, tick, 0..=MAX_TICKS, 0.2, "");
        strip.left(SMALL_GAP);
        let is_now = self.stage.present_tick() == Some(tick);
        let (text, color) = match is_now {
            true => ("now".to_owned(), colors(ui).accent),
            false => (self.stage.seconds_text(tick), colors(ui).faint),
        };
        paint_text(ui, strip.left(SECONDS_WIDTH), &text, theme::small(), color);
        edited.map(StepChange::Retime)
    }

    fn paint_background(&self, ui: &Ui, rect: Rect) {
        let fill = match self.step.1.is_expectation() {
            _ if self.is_selected => colors(ui).selected,
            true => colors(ui).card,
            false => Color32::TRANSPARENT,
        };
        ui.painter().rect_filled(rect.expand2(egui::vec2(0.0, 1.0)), RADIUS, fill);
    }

    fn icon(&self, ui: &Ui, rect: Rect) {
        let (status, icon, words) = match (self.has_passed, self.step.1.is_expectation()) {
            (Some(false), _) => (Some(Status::False), icons::FAILED, "failed"),
            (Some(true), true) => (Some(Status::True), icons::PASSED, "passed"),
            (None, true) => (None, icons::SCENARIO, "is an expectation, checked as its tick ends"),
            (_, false) => (None, icons::ENTER, "is an input, applied as its tick starts"),
        };
        let color = status.filter(|_| !self.is_out_of_date).map(|it| it.color(ui));
        paint_text(ui, rect, icon, theme::icon(), color.unwrap_or(colors(ui).faint));
        let age =
            if status.is_some() && self.is_out_of_date { " before the last edit" } else { "" };
        let text = format!("Step {} {words}{age}", self.number);
        label_area(ui, rect, "status", || text.clone()).on_hover_text(&text);
    }

    fn sentence(&self, ui: &mut Ui, doc: &mut Doc, strip: Strip, subject: &str) -> Option<Step> {
        let (shown, stage) = (&self.step.1, self.stage);
        let mut draft = Draft::of(shown);
        let sort = self.controls(doc, subject).show(ui, strip, draft.parts(shown, stage));
        let step = draft.into_step();
        match sort {
            Some(sort) => {
                let mut step = sort.recast(step);
                if shown.deadline().is_none() {
                    sorts::give_span(&mut step, self.step.0, stage);
                }
                Some(step)
            }
            None => {
                (step != Draft::of(shown).into_step()).then(|| sorts::follow(shown, step, stage))
            }
        }
    }
}

/// How many lines a step has under its first.
pub fn detail_lines(step: &Step) -> usize {
    match step {
        Step::Hit(_) => 1,
        Step::ExpectOrder(events) => events.len(),
        _ => 0,
    }
}

fn dropped_on(ui: &Ui, rect: Rect) -> Option<StepChange> {
    let zone = rect.expand2(vec2(0.0, SMALL_GAP / 2.0));
    DragAndDrop::payload::<DraggedSteps>(ui.ctx())?;
    let pointer = ui.ctx().pointer_latest_pos().filter(|_| ui.rect_contains_pointer(zone))?;
    let below = pointer.y > rect.center().y;
    offer_drop(ui, zone, below, pointer.y).then_some(StepChange::Drop(if below {
        Shift::Down
    } else {
        Shift::Up
    }))
}

fn menu(ui: &Ui, rect: Rect, subject: &str) -> Option<Command> {
    let name = format!("More for {subject}");
    let button = IconButton::new(icons::MORE, &name).tooltip("Copy, move or delete");
    let choice = |command: &Command| Choice {
        detail: command.shortcut_text(ui.ctx()),
        ..Choice::new(*command, command.label())
    };
    picker::popup(&button.at(ui, rect), || {
        STEP_COMMANDS.iter().copied().flatten().map(choice).collect()
    })
}
