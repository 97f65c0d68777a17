//! The tab of a scenario: its steps in tick order, each a sentence with pickers.

mod arena;
mod chip;
mod comparison;
mod controls;
mod edits;
mod findings;
mod lanes;
mod layout;
mod line;
mod names;
mod order;
mod runnables;
mod sentence;
mod settings;
mod sheet;
mod sorts;
mod stage;
pub mod steps;
mod test_status;

use egui::{Ui, UiBuilder};
pub(super) use settings::settings;
use sheet::Sheet;
use stage::Stage;
pub(super) use test_status::TestStatus;

use crate::editor::icons;
use crate::editor::session::{Pane, Session};
use crate::editor::theme::{self, GAP};
use crate::editor::widgets::{
    Button, Strip, empty_state, follow_up, label_area, paint_text, picker, toolbar,
};

const WHILE_EMPTY: &str = "Add inputs that change the scene at a tick, and expectations of what \
    follows. Run then checks them.";

pub(super) fn editor(ui: &mut Ui, session: &mut Session, name: &str) {
    let Some(stage) = Stage::of(session.run(), &session.tests, name) else { return };
    let id = ui.scope_id().with(("sheet", session.doc.id(), name));
    let mut sheet: Sheet = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    toolbar(ui, |ui| {
        run_buttons(ui, session, name);
        ui.add_space(GAP);
        add_buttons(ui, session, &stage);
        ui.add_space(GAP);
        result(ui, &TestStatus::of(&session.tests, name));
    });
    match Stage::of(session.run(), &session.tests, name) {
        Some(stage) if !stage.scenario.steps.is_empty() => {
            // The comparison comes and goes below the steps, so that it moves none of them.
            let whole = ui.available_rect_before_wrap();
            let (above, below) =
                whole.split_top_bottom_at_y(whole.bottom() - comparison::height(&stage, whole));
            ui.scope_builder(UiBuilder::new().max_rect(above), |ui| {
                sheet.show(ui, session, &stage)
            });
            comparison::show(ui, session, &stage, below);
        }
        _ => drop(empty_state(ui, icons::SCENARIO, WHILE_EMPTY, None)),
    }
    ui.data_mut(|data| data.insert_temp(id, sheet));
}

fn run_buttons(ui: &mut Ui, session: &mut Session, name: &str) {
    let button = |ui: &mut Ui, button: Button, verb: &str, tooltip: &str| {
        let response = ui.add(button).accessible_name(format!("{verb} the scenario"));
        response.on_hover_text(tooltip).clicked()
    };
    if session.tests.is_pending(name) {
        if button(ui, Button::filled("Stop").icon(icons::CLOSE), "Stop", "Stop checking") {
            session.tests.cancel();
        }
    } else if button(ui, Button::filled("Run").icon(icons::PLAY), "Run", "Check it at once") {
        session.tests.run(ui.ctx(), &session.doc, std::iter::once(name.to_owned()));
    }
    if button(ui, Button::filled("Watch").icon(icons::WATCH), "Watch", "Play it in the scene") {
        let seed = session.tests.outcome(name).and_then(|it| it.other_seed());
        session.control().play_scenario(name, seed, None);
        session.view.reveal(Pane::Scene);
    }
}

fn add_buttons(ui: &mut Ui, session: &mut Session, stage: &Stage) {
    for (label, expectations) in [("Add input", false), ("Add expectation", true)] {
        let button = ui.add(Button::flat(icons::ADD, label));
        if let Some(sort) = picker::popup(&button, || sorts::menu(expectations)) {
            let mut step = sort.new_step(stage);
            let tick = stage.tick_for(&step, session.view.selection.steps().iter().copied().max());
            sorts::give_span(&mut step, tick, stage);
            steps::add(session, "Add step", vec![(tick, step)]);
            if let Some(position) = session.view.selection.steps().last() {
                follow_up(ui.ctx(), &format!("of step {}", position + 1));
            }
        }
    }
}

fn result(ui: &mut Ui, test: &TestStatus) {
    let (mut strip, words, color) = (Strip::allocate(ui), test.words(), test.color(ui));
    let response = label_area(ui, strip.0, "result", || format!("Result: {words}"));
    paint_text(ui, strip.left(20.0), test.icon(), theme::icon(), color);
    let (_, is_cut) = paint_text(ui, strip.0, &words, theme::body(), color);

    if is_cut {
        response.on_hover_text(words);
    }
}
