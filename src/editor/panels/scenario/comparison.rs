//! What a scenario that fails has under its steps: the two runs, and the way to accept the new one.

use egui::{Align, Layout, Rect, Stroke, Ui, UiBuilder, vec2};
use gatewright_model::scenario::Step;
use gatewright_sim::comparison::Lanes;

use super::chip::{ARROW_WIDTH, chip, chip_width};
use super::edits::{self, change};
use super::lanes;
use super::layout::cell;
use super::stage::Stage;
use crate::editor::session::{Outcome, Session};
use crate::editor::theme::{self, GAP, PADDING, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{Button, Status, Strip, counted, label_area, paint_text};

const HEADER_HEIGHT: f32 = ROW_HEIGHT + 2.0 * SMALL_GAP;
/// In a lower tab the lanes give way to the steps.
const LEAST_FOR_STEPS: f32 = 2.0 * ROW_HEIGHT;

fn failed_outcome<'a>(stage: &'a Stage) -> Option<&'a Outcome> {
    stage.outcome.as_deref().filter(|it| !it.comparison.lanes.is_empty())
}

/// The room that it takes of a tab.
pub fn height(stage: &Stage, tab: Rect) -> f32 {
    match failed_outcome(stage) {
        None => 0.0,
        Some(_) if tab.height() < HEADER_HEIGHT + lanes::HEIGHT + LEAST_FOR_STEPS => HEADER_HEIGHT,
        Some(_) => HEADER_HEIGHT + lanes::HEIGHT,
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, stage: &Stage, rect: Rect) {
    let Some(outcome) = failed_outcome(stage) else { return };
    ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, colors(ui).hover));
    let ui = &mut cell(ui, "comparison", rect);
    let (header, body) =
        rect.shrink2(vec2(PADDING, 0.0)).split_top_bottom_at_y(rect.top() + HEADER_HEIGHT);
    let mut strip = Strip(header.shrink2(vec2(0.0, SMALL_GAP)));
    button(ui, &mut strip, session, stage, outcome);
    let shown = object_picker(ui, &mut strip, &outcome.comparison.lanes, stage.name);
    summary(ui, strip.0, outcome);
    if body.height() >= lanes::HEIGHT - 1.0
        && let Some(mark) = shown.and_then(|it| lanes::show(ui, body, it, outcome))
    {
        session.control().play_scenario(stage.name, outcome.other_seed(), Some(mark.tick));
        let step = mark.step.and_then(|it| outcome.index_now(it, &stage.scenario));
        session.view.scroll_to.step = step.map(|step| (stage.name.to_owned(), step));
    }
}

/// Accepting the run of another seed would break that of the scenario's own.
fn button(ui: &mut Ui, strip: &mut Strip, session: &mut Session, stage: &Stage, outcome: &Outcome) {
    let builder = UiBuilder::new().max_rect(strip.0).layout(Layout::right_to_left(Align::Center));
    let ui = &mut ui.new_child(builder);
    let is_current = !outcome.is_out_of_date && outcome.scenario == stage.scenario;
    if let Some(seed) = outcome.other_seed() {
        let button = ui.add_enabled(is_current, Button::filled(&format!("Use seed {seed}")));
        if button
            .on_hover_text("Make it the scenario's own, so that every run has this failure")
            .clicked()
        {
            change(&mut session.doc, stage.name, "Set seed", |it| it.seed = seed);
        }
    } else {
        let can_accept = is_current && !outcome.comparison.mended.is_empty();
        let button = ui.add_enabled(can_accept, Button::primary("Accept the new run"));
        if button
            .on_hover_text("Change the failed steps as their notes say. None is removed")
            .clicked()
        {
            accept(session, stage, outcome);
        }
    }
    strip.right(ui.min_rect().width() + GAP);
}

/// What cannot be mended stays, goes on failing, and is selected.
fn accept(session: &mut Session, stage: &Stage, outcome: &Outcome) {
    let mended = &outcome.comparison.mended;
    let is_left =
        |index: &usize| outcome.failures.contains_key(index) && !mended.contains_key(index);
    let left = change(&mut session.doc, stage.name, "Accept the new run", |scenario| {
        outcome.comparison.accept(scenario);
        let order = edits::tick_order(scenario);
        edits::sorted(scenario);
        (0..order.len()).filter(|position| is_left(&order[*position])).collect::<Vec<_>>()
    });
    let Some(left) = left else { return };
    let done = format!("mended {}", counted(mended.len(), "expectation"));
    match left.len() + outcome.errors.len() {
        0 => session.doc.tell(Status::True, done),
        count => {
            let text = format!("{done}, and left {} for you to judge", counted(count, "failure"));
            session.doc.tell(Status::Warning, text);
        }
    }
    session.catch_up();
    session.view.show_steps(left);
}

/// What accepting the run would do to a failed step.
pub fn remedy(outcome: &Outcome, index: usize) -> String {
    let Some((_, step)) = outcome.scenario.steps.get(index) else { return String::new() };
    let span = |tick: u32, step: &Step| match step.deadline() {
        Some(last) => format!("ticks {tick} to {last}"),
        None => format!("tick {tick}"),
    };
    match outcome.comparison.mended.get(&index) {
        _ if outcome.other_seed().is_some() => String::new(),
        None => "Accepting cannot mend this".to_owned(),
        Some((_, new @ Step::ExpectOrder(_))) if new != step => {
            "Accepting takes the order of the run".to_owned()
        }
        Some((_, new)) if new != step && new.deadline().is_none() => {
            format!("Accepting expects {}", new.purpose())
        }
        Some((to, new)) => format!("Accepting moves it to {}", span(*to, new)),
    }
}

fn title(lanes: &Lanes) -> &str {
    if lanes.object.is_empty() { "The scene" } else { &lanes.object }
}

/// Returns the lanes to show.
fn object_picker<'a>(
    ui: &mut Ui,
    strip: &mut Strip,
    all: &'a [Lanes],
    scenario: &str,
) -> Option<&'a Lanes> {
    let id = ui.scope_id().with(("object", scenario));
    let chosen: Option<String> = ui.data(|data| data.get_temp(id));
    let index = all.iter().position(|it| Some(&it.object) == chosen.as_ref()).unwrap_or(0);
    let shown = all.get(index)?;
    let text = match all.len() {
        1 => title(shown).to_owned(),
        count => format!("{}, {} of {count}", title(shown), index + 1),
    };
    let width = (chip_width(ui, &text) + ARROW_WIDTH).min(strip.0.width() / 2.0);
    let button = chip(&mut cell(ui, "picker", strip.left(width)), "Object to compare", &text, None);
    strip.left(GAP);
    let choice = |it: &'a Lanes| Choice {
        detail: counted(it.failures, "failure"),
        ..Choice::new(&it.object, title(it)).current(it.object == shown.object)
    };
    if let Some(picked) = picker::popup(&button, || all.iter().map(choice).collect()) {
        ui.data_mut(|data| data.insert_temp(id, picked.clone()));
    }
    Some(shown)
}

fn summary(ui: &Ui, rect: Rect, outcome: &Outcome) {
    let (all, mended) =
        (outcome.failures.len() + outcome.errors.len(), outcome.comparison.mended.len());
    let failures = counted(all, "failure");
    let text = match (outcome.other_seed(), all - mended) {
        (Some(seed), _) => format!("{failures} with seed {seed}"),
        (None, 0) => format!("{failures}, which accepting mends"),
        (None, left) if left == all => format!("{failures}, which accepting cannot mend"),
        (None, left) => format!("{failures}, of which accepting leaves {left}"),
    };
    let (_, is_cut) = paint_text(ui, rect, &text, theme::body(), colors(ui).weak);
    let response = label_area(ui, rect, "summary", || text.clone());
    if is_cut {
        response.on_hover_text(&text);
    }
}
