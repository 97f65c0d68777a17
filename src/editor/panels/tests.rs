//! The Tests panel: every scenario, how it last went, and what none of them reaches.

use egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};
use gatewright_model::{Referent, Subject};
use gatewright_sim::MAX_SEEDS;
use gatewright_sim::coverage::Gap;

use super::coverage;
use super::messages::lines;
use super::scenario::TestStatus;
use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::{Doc, Failed, Outcome, Pane, Session, TestRuns};
use crate::editor::theme::{self, GAP, PADDING, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    Button, Item, Status, Strip, counted, hint, label_area, message, number_field, paint_text,
    panel_body,
};
use crate::words::seed_list;

/// The controls stand beside the list, as the panel is wide and low.
const CONTROLS_WIDTH: f32 = 196.0;
const BUTTON_WIDTH: f32 = 92.0;
/// Later failures mostly follow from the first ones, and the scenario's tab has them all.
const MOST_FAILURES: usize = 3;

enum ResultLine<'a> {
    Scenario(&'a str, &'a TestStatus),
    Failure {
        scenario: &'a str,
        outcome: &'a Outcome,
        failed: Failed,
        is_out_of_date: bool,
    },
    /// How many failures are not listed.
    More(&'a str, usize),
    FailedSeeds(&'a str, &'a [u64]),
    Coverage,
    Gap(&'a Gap),
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let project = session.doc.project();
    if project.scenarios.is_empty() {
        return panel_body(ui, "none", invitation);
    }
    let names = project.scenarios.keys();
    let mut statuses: Vec<_> =
        names.map(|it| (it.as_str(), TestStatus::of(&session.tests, it))).collect();
    // Only a few lines are in view, and failures are what they are for.
    statuses.sort_by_key(|(_, test)| !test.has_failed());

    let whole = ui.available_rect_before_wrap();
    let (left, right) = whole.split_left_right_at_x(whole.left() + CONTROLS_WIDTH);
    let left = left.shrink2(vec2(0.0, GAP)).with_min_x(left.left() + PADDING);
    controls(&mut column(ui, "controls", left), session, &statuses);
    let gaps = session.tests.gaps().cloned();
    let (failed, others) = statuses.split_at(statuses.partition_point(|(_, it)| it.has_failed()));
    let shown: Vec<_> = (failed.iter().flat_map(|(name, it)| lines_of(name, it)))
        .chain(session.tests.shows_coverage().then_some(ResultLine::Coverage))
        .chain(gaps.iter().flat_map(|it| &it.coverage.gaps).map(ResultLine::Gap))
        .chain(others.iter().flat_map(|(name, it)| lines_of(name, it)))
        .collect();
    lines(&mut column(ui, "results", right), ScrollArea::vertical(), shown.len(), |ui, index| {
        shown[index].show(ui, session);
    });
}

fn column(ui: &mut Ui, salt: &str, rect: Rect) -> Ui {
    let builder = UiBuilder::new().scope_id(ui.scope_id().with(salt));
    ui.new_child(builder.max_rect(rect).layout(Layout::top_down(Align::Min)))
}

fn invitation(ui: &mut Ui) {
    hint(ui, "A scenario plays a scene with timed inputs, and checks what you expect to happen.");
    if ui.add(Button::filled("Make a scenario")).clicked() {
        request(ui, Request::Create(Referent::Scenario));
    }
}

fn run_button(ui: &mut Ui, doc: &Doc, tests: &mut TestRuns) {
    if tests.is_busy() {
        if ui.add(Button::filled("Stop").icon(icons::CLOSE)).clicked() {
            tests.cancel();
        }
    } else if ui.add(Button::filled("Run all").icon(icons::PLAY)).clicked() {
        tests.run(ui.ctx(), doc, doc.project().scenarios.keys().cloned());
    }
}

fn controls(ui: &mut Ui, session: &mut Session, statuses: &[(&str, TestStatus)]) {
    ui.spacing_mut().item_spacing.y = SMALL_GAP;
    // The switch stays put while reruns turn the button into Stop and back.
    let mut strip = Strip::allocate(ui);
    let (button, switch) = (strip.left(BUTTON_WIDTH), strip.0);
    run_button(&mut column(ui, "run", button), &session.doc, &mut session.tests);
    column(ui, "coverage", switch)
        .horizontal(|ui| coverage::switch(ui, &session.doc.project(), &mut session.tests));
    seeds(ui, session);
    let count = |is: fn(&TestStatus) -> bool| statuses.iter().filter(|(_, it)| is(it)).count();
    let (all, failed) = (statuses.len(), count(TestStatus::has_failed));
    let (status, summary) = match (count(|it| it.is_pending), count(|it| it.outcome.is_some())) {
        (0, 0) => (Status::Info, counted(all, "scenario")),
        (0, _) if failed > 0 => (Status::False, format!("{failed} of {all} failed")),
        (0, passed) => (Status::True, format!("{passed} of {all} passed")),
        (pending, _) => (Status::Info, format!("Running, {pending} to go")),
    };
    // The panel has room for few lines.
    let caveat = match count(|it| it.is_out_of_date && !it.is_pending) {
        0 => has_broken_logic(&session.doc).then_some("Logic has errors"),
        _ => Some("Out of date"),
    };
    let has_failed = failed > 0;
    match caveat.filter(|_| has_failed) {
        Some(caveat) => message(ui, status, &format!("{failed} failed. {caveat}")),
        None => message(ui, status, &summary),
    }
    first_difference(ui, session, statuses);
    if let Some(caveat) = caveat.filter(|_| !has_failed) {
        message(ui, Status::Warning, caveat);
    }
}

fn seeds(ui: &mut Ui, session: &mut Session) {
    let mut strip = Strip::allocate(ui);
    strip.right(GAP);
    let (label, field) = (strip.left(BUTTON_WIDTH), strip.0);
    paint_text(ui, label, "Seeds", theme::body(), colors(ui).text);
    label_area(ui, label, "seeds", || "Seeds".to_owned())
        .on_hover_text("Play each scenario with this many seeds, counting up from its own");
    let (name, count) = ("Seeds for each scenario", session.tests.seeds());
    if let Some(count) =
        number_field(&mut column(ui, "seeds field", field), name, count, 1..=MAX_SEEDS, 0.5, "")
    {
        session.tests.set_seeds(count, &session.doc.project());
    }
}

/// Leads to the earliest failure of the first scenario that has one.
fn first_difference(ui: &mut Ui, session: &mut Session, statuses: &[(&str, TestStatus)]) {
    let first = statuses.iter().find_map(|(scenario, test)| {
        let outcome = test.outcome.as_ref()?;
        Some((scenario, outcome, *outcome.all_failed().first()?))
    });
    let Some((scenario, outcome, failed)) = first else { return };
    let button = ui.add(Button::filled("First difference"));
    if button
        .on_hover_text(
            "Play up to the first failure, and compare the expected run with the actual one",
        )
        .clicked()
    {
        show_difference(session, scenario, outcome, failed);
    }
}

/// Plays a scenario up to the tick of a failure, and shows its step.
fn show_difference(session: &mut Session, scenario: &str, outcome: &Outcome, failed: Failed) {
    let step = match failed {
        Failed::Step(step) => {
            session.doc.project().scenarios.get(scenario).and_then(|it| outcome.index_now(step, it))
        }
        Failed::Error(_) => None,
    };
    let tick = outcome.failure(failed).map(|it| it.found_at);
    session.control().play_scenario(scenario, outcome.other_seed(), tick);
    session.open(Subject::new(Referent::Scenario, scenario));
    session.view.scroll_to.step = step.map(|step| (scenario.to_owned(), step));
}

/// What is broken is passed over in a run, so a pass then proves less.
fn has_broken_logic(doc: &Doc) -> bool {
    doc.compiled().problems().iter().any(|problem| problem.breaks_logic())
}

fn lines_of<'a>(scenario: &'a str, test: &'a TestStatus) -> impl Iterator<Item = ResultLine<'a>> {
    let is_out_of_date = test.is_out_of_date;
    let failures = test.outcome.iter().flat_map(move |outcome| {
        let line = move |failed| ResultLine::Failure { scenario, outcome, failed, is_out_of_date };
        let (all, seeds) = (outcome.all_failed(), &outcome.failed_seeds);
        let more = all.len().saturating_sub(MOST_FAILURES);
        let seeds = (outcome.seeds > 1 && !seeds.is_empty())
            .then_some(ResultLine::FailedSeeds(scenario, seeds));
        let more = (more > 0).then_some(ResultLine::More(scenario, more));
        seeds.into_iter().chain(all.into_iter().take(MOST_FAILURES).map(line)).chain(more)
    });
    std::iter::once(ResultLine::Scenario(scenario, test)).chain(failures)
}

impl ResultLine<'_> {
    fn show(&self, ui: &mut Ui, session: &mut Session) {
        match *self {
            Self::Coverage => coverage::summary_line(ui, &session.tests),
            Self::Gap(gap) => coverage::gap_line(ui, gap),
            Self::FailedSeeds(scenario, seeds) => {
                if let Some(seed) = seeds_line(ui, seeds) {
                    session.control().play_scenario(scenario, Some(seed), None);
                    session.view.reveal(Pane::Scene);
                }
            }
            Self::More(scenario, count) => {
                let text = format!("And {count} more. Compare the runs");
                let item =
                    Item { depth: 2, text_color: Some(colors(ui).accent), ..Item::new("", &text) };
                if item.show(ui).clicked() {
                    request(ui, Request::Open(Subject::new(Referent::Scenario, scenario)));
                }
            }
            Self::Scenario(scenario, test) => {
                if scenario_line(ui, scenario, test) {
                    request(ui, Request::Open(Subject::new(Referent::Scenario, scenario)));
                }
            }
            Self::Failure { scenario, outcome, failed, is_out_of_date } => {
                if failure_line(ui, outcome, failed, is_out_of_date) {
                    show_difference(session, scenario, outcome, failed);
                }
            }
        }
    }
}

/// Returns whether it was clicked.
fn scenario_line(ui: &mut Ui, scenario: &str, test: &TestStatus) -> bool {
    let words = test.words();
    let name = format!("Test {scenario}: {words}");
    let item = Item {
        name: Some(&name),
        detail: &words,
        icon_color: Some(test.color(ui)),
        ..Item::new(test.icon(), scenario)
    };
    item.show(ui).clicked()
}

/// Returns whether it was clicked.
fn failure_line(ui: &mut Ui, outcome: &Outcome, failed: Failed, is_out_of_date: bool) -> bool {
    let text = outcome.describe(failed).unwrap_or_default();
    let color = if is_out_of_date { colors(ui).faint } else { colors(ui).weak };
    Item { depth: 2, text_color: Some(color), ..Item::new("", &text) }.show(ui).clicked()
}

/// Returns the seed that was picked.
fn seeds_line(ui: &mut Ui, seeds: &[u64]) -> Option<u64> {
    let detail = seed_list(seeds);
    let name = format!("Replay a seed that fails: {detail}");
    let item = Item {
        depth: 2,
        name: Some(&name),
        detail: &detail,
        ..Item::new(icons::ROLL, "Replay a seed that fails")
    };
    picker::popup(&item.show(ui), || {
        seeds.iter().map(|it| Choice::new(*it, format!("Seed {it}"))).collect()
    })
}
