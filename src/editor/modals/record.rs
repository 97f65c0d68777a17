//! Saves the run as a scenario, with the expectations that the user picks from what happened.

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use gatewright_model::scenario::{EventKind, Step};
use gatewright_model::{EditError, Referent, Subject};
use gatewright_sim::timeline::{Candidate, Recording, Strictness, Topic};

use super::{Modal, buttons, title};
use crate::editor::requests::request;
use crate::editor::session::{Doc, RunControl, TestRuns};
use crate::editor::theme::{self, GAP, ROW_HEIGHT, colors};
use crate::editor::widgets::{
    Status, Strip, capitalised, checkbox, checkbox_at, counted, heading, hint, message, one_of,
    paint_text, property, stable, text_field,
};

/// A long run is played again over many frames, so that the window stays alive.
const TICKS_A_FRAME: u32 = 300;
const TICK_WIDTH: f32 = 112.0;
const LIST_HEIGHT: f32 = 10.0 * ROW_HEIGHT;

const STRICTNESSES: [(Strictness, &str, &str); 2] = [
    (
        Strictness::Tolerant,
        "Allow for tuning",
        "Times and numbers may be off by a tenth, but states keep their order.",
    ),
    (Strictness::Exact, "Exact", "Every event on its very tick, and every number as it is."),
];

pub struct SaveAsTest {
    name: String,
    recording: Recording,
    refusal: Option<String>,
}

impl SaveAsTest {
    /// Pauses the run, and asks.
    pub fn ask(ctx: &egui::Context, control: &mut RunControl) {
        let tick = control.run().playback.tick().unwrap_or(0);
        control.seek(tick);
        let Some((timeline, play)) =
            control.run().playback.timeline().zip(control.run().playback.play())
        else {
            return;
        };
        match timeline.record(play) {
            Ok(recording) => {
                let name = control.doc.project().scenarios.free_name("Recorded run");
                let question = Box::new(Self { name, recording, refusal: None });
                request(ctx, Modal::SaveAsTest(question));
            }
            Err(error) => control.doc.tell(Status::Error, format!("cannot save a test: {error}")),
        }
    }

    /// Returns whether it is done.
    pub(super) fn show(&mut self, ui: &mut Ui, doc: &mut Doc, tests: &mut TestRuns) -> bool {
        self.recording.advance(TICKS_A_FRAME);
        let (tick, last) = self.recording.progress();
        let about =
            format!("A scenario repeats the run up to tick {last}, with what you did in it.");
        title(ui, "Save as test", &about);
        if let Some(name) =
            property(ui, "Name", "", |ui| text_field(ui, "Name of the test", &self.name, ""))
        {
            (self.name, self.refusal) = (name, None);
        }
        if !self.recording.is_done() {
            hint(ui, &format!("Playing it again: tick {tick} of {last}"));
            ui.ctx().request_repaint();
            return buttons(ui, &["Cancel"]).is_some();
        }
        let current = self.recording.strictness();
        let field = |ui: &mut Ui| one_of(ui, "Strictness", current, &STRICTNESSES);
        if let Some(picked) =
            property(ui, "Strictness", "How closely later runs have to match.", field)
        {
            self.recording.set_strictness(picked);
        }
        self.expectations(ui);
        self.remarks(ui);
        match buttons(ui, &["Save the test", "Cancel"]) {
            Some("Cancel") => true,
            Some(_) => self.save(doc, tests),
            None => false,
        }
    }

    fn expectations(&mut self, ui: &mut Ui) {
        let candidates = &mut self.recording.candidates;
        let chosen = candidates.iter().filter(|it| it.is_chosen).count();
        heading(ui, &format!("Expect {chosen} of {}", counted(candidates.len(), "happening")));
        ui.horizontal_wrapped(|ui| {
            Topic::ALL.into_iter().for_each(|topic| topic_switch(ui, topic, candidates));
        });
        let list = ScrollArea::vertical()
            .min_scrolled_height(LIST_HEIGHT)
            .max_height(LIST_HEIGHT)
            .auto_shrink([false, true]);
        list.show_rows(ui, ROW_HEIGHT, candidates.len(), |ui, range| {
            range.for_each(|index| stable(ui, index, |ui| line(ui, &mut candidates[index])));
        });
    }

    fn remarks(&self, ui: &mut Ui) {
        if self.recording.is_cut_short() {
            hint(ui, "So much happened that only the earliest of each sort is listed.");
        }
        if let Some((tick, causes)) = self.recording.difference() {
            let text = format!(
                "The test does not repeat your run exactly: by tick {tick} they differ. The list shows what happens in the test. {}",
                causes.join(" ")
            );
            message(ui, Status::Warning, text.trim_end());
        }
        if let Some(refusal) = &self.refusal {
            message(ui, Status::Error, refusal);
        }
    }

    fn save(&mut self, doc: &mut Doc, tests: &mut TestRuns) -> bool {
        let (name, scenario) = (self.name.trim(), Arc::new(self.recording.scenario()));
        let saved = doc.try_edit("Save as test", |project, catalog| {
            if project.scenarios.contains_key(name) {
                return Err(EditError::Refused(format!("there is a scenario \"{name}\" already")));
            }
            // Renaming holds the name to the rules for names.
            let draft = project.scenarios.add("Recorded run", scenario);
            project.rename(&Subject::new(Referent::Scenario, draft), name, catalog).map(drop)
        });
        if saved.is_ok() {
            tests.ask_for(name);
            doc.tell(Status::True, format!("saved the test \"{name}\""));
        }
        self.refusal = saved.err();
        self.refusal.is_none()
    }
}

fn topic_switch(ui: &mut Ui, topic: Topic, candidates: &mut [Candidate]) {
    let label = match topic {
        Topic::States => "States",
        Topic::Stages => "Stages",
        Topic::Arena => "Zones and hits",
        Topic::Lists => "Lists",
        Topic::Variables => "Variables",
        Topic::Other => "Other events",
        Topic::Errors => "Errors",
    };
    let mut own: Vec<_> = candidates.iter_mut().filter(|it| it.topic == topic).collect();
    if own.is_empty() {
        return;
    }
    let are_all = own.iter().all(|it| it.is_chosen);
    if let Some(is_chosen) = checkbox(ui, &format!("Expect all: {label}"), are_all) {
        own.iter_mut().for_each(|it| it.is_chosen = is_chosen);
    }
    ui.label(label);
    ui.add_space(GAP);
}

fn wording(step: &Step) -> String {
    match step {
        Step::ExpectEvent(object, kind, name) | Step::ExpectEventBy(_, object, kind, name) => {
            match kind {
                EventKind::Enter => format!("{object} enters {name}"),
                _ => format!("{object}: {kind} {name}"),
            }
        }
        Step::ExpectCount(object, EventKind::Enter, state, count) => match state.as_str() {
            "" => format!("{object} has entered {} in all", counted(*count as usize, "state")),
            _ => format!("{object} has entered {state} {}", counted(*count as usize, "time")),
        },
        Step::ExpectOrder(events) if let Some(first) = events.first() => {
            format!("{} has gone through its {} states in order", first.object, events.len())
        }
        Step::ExpectAlways(_, list, target) => format!("\"{list}\" is always true for {target}"),
        Step::ExpectNever(_, list, target) => format!("\"{list}\" is never true for {target}"),
        _ => capitalised(&step.purpose()),
    }
}

fn line(ui: &mut Ui, candidate: &mut Candidate) {
    let (mut strip, text) = (Strip::allocate(ui), wording(&candidate.step));
    let (id, name) = (ui.scope_id().with("chosen"), format!("At {}: {text}", candidate.tick));
    candidate.is_chosen ^=
        checkbox_at(ui, strip.left(18.0), id, &name, candidate.is_chosen).clicked();
    strip.left(GAP);
    let tick = match candidate.step.deadline() {
        Some(last) => format!("Ticks {} to {last}", candidate.tick),
        None => format!("Tick {}", candidate.tick),
    };
    paint_text(ui, strip.left(TICK_WIDTH), &tick, theme::small(), colors(ui).weak);
    paint_text(ui, strip.0, &text, theme::body(), colors(ui).text);
}
