//! The line of one step, and the lines under it that say what is wrong.

use egui::{Color32, Rect, Role, Sense, Ui, WidgetInfo};
use gatewright_model::scenario::{MAX_TICKS, Step};

use super::controls::Controls;
use super::edits::TimedStep;
use super::layout::cell;
use super::sentence::{Draft, verb};
use super::sorts;
use super::stage::Stage;
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::{self, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{IconButton, Status, Strip, number_field, paint_text};

const TICK_WIDTH: f32 = 44.0;
const SECONDS_WIDTH: f32 = 46.0;
const ICON_WIDTH: f32 = 20.0;
const VERB_WIDTH: f32 = 52.0;
/// Where the verb starts.
pub const VERB_INDENT: f32 = TICK_WIDTH + SECONDS_WIDTH + 2.0 * SMALL_GAP + ICON_WIDTH;

/// What the user did to a step.
#[derive(Clone)]
pub enum Deed {
    Replace(Step),
    Retime(u32),
    Duplicate,
    Delete,
    /// Change places with the step at this position.
    Swap(usize),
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
    /// It has just been added, moved or gone to.
    pub is_marked: bool,
    /// The positions of the steps above and below it, if they have its tick.
    pub neighbours: [Option<usize>; 2],
}

impl StepLine<'_> {
    pub fn show(&self, ui: &mut Ui, session: &mut Session, rect: Rect) -> Option<Deed> {
        let (tick, subject) = (self.step.0, format!("step {}", self.number));
        let mut strip = Strip(rect);
        let time = self.time(ui, &mut strip, &subject);
        self.paint_background(ui, strip.0);
        strip.left(SMALL_GAP);
        self.icon(ui, strip.left(ICON_WIDTH));
        let font = if self.step.1.is_expectation() { theme::strong(12.5) } else { theme::body() };
        paint_text(ui, strip.left(VERB_WIDTH), verb(&self.step.1), font, colors(ui).text);

        let (more, go) = (strip.right(ROW_HEIGHT), strip.right(ROW_HEIGHT));
        let edited = self.sentence(ui, session, strip, &subject).map(Deed::Replace);
        let (name, tooltip) =
            (format!("Go to the tick of {subject}"), format!("Play to tick {tick} and pause"));
        let goes = IconButton::new(icons::STEP, &name).tooltip(&tooltip).at(ui, go).clicked();
        time.or(edited).or(self.menu(ui, more, &subject)).or(goes.then_some(Deed::GoToTick))
    }

    fn time(&self, ui: &mut Ui, strip: &mut Strip, subject: &str) -> Option<Deed> {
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
        edited.map(Deed::Retime)
    }

    fn paint_background(&self, ui: &Ui, rect: Rect) {
        let fill = match self.step.1.is_expectation() {
            _ if self.is_marked => colors(ui).selected,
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
        let response = ui.interact(rect, ui.scope_id().with("status"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
        response.on_hover_text(text);
    }

    fn sentence(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        strip: Strip,
        subject: &str,
    ) -> Option<Step> {
        let (shown, stage) = (&self.step.1, self.stage);
        let mut draft = Draft::of(shown);
        let sort = Controls { session, stage, subject }.show(ui, strip, draft.parts(shown, stage));
        let step = draft.into_step();
        match sort {
            Some(sort) => Some(sort.recast(step)),
            None => {
                (step != Draft::of(shown).into_step()).then(|| sorts::follow(shown, step, stage))
            }
        }
    }

    fn menu(&self, ui: &Ui, rect: Rect, subject: &str) -> Option<Deed> {
        let name = format!("More for {subject}");
        let button = IconButton::new(icons::MORE, &name).tooltip("Duplicate, move or delete");
        picker::popup(&button.at(ui, rect), || {
            let [above, below] = self.neighbours.map(|it| it.map(Deed::Swap));
            let deeds = [
                (Some(Deed::Duplicate), icons::ADD, "Duplicate"),
                (above, icons::UP, "Move up"),
                (below, icons::DOWN, "Move down"),
                (Some(Deed::Delete), icons::DELETE, "Delete"),
            ];
            let choice = |(deed, icon, label): (Option<_>, _, _)| {
                Some(Choice { icon, ..Choice::new(deed?, label) })
            };
            deeds.into_iter().filter_map(choice).collect()
        })
    }
}
