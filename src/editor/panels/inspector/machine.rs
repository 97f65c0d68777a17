//! A machine, and whatever is selected in its graph.

use egui::Ui;
use gatewright_model::machine::{Found, State};
use gatewright_model::{Asset, PartId, Referent, Sort, Subject};

use super::settings::switch;
use super::{parameters, several, state, subject_fields, title_line, transition};
use crate::editor::icons;
use crate::editor::panels::part_problems;
use crate::editor::session::{Doc, OpenGraph, Piece, RunView, Session};
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{dropdown, heading, hint, panel_body, property, stable, text_area};

pub(super) fn show_selection(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let level = graph.machine.state(&graph.level).unwrap_or(&graph.machine.top);
    let piece = match graph.selected[..] {
        [] if graph.level.is_empty() => {
            let machine = Subject::new(Referent::Runnable(Sort::Machine), &graph.name);
            return panel_body(ui, "machine", |ui| subject_fields(ui, session, &machine));
        }
        [] => Piece::State(level.id()),
        [piece] => piece,
        _ => return panel_body(ui, "several", |ui| several::show(ui, session, graph)),
    };
    panel_body(ui, piece, |ui| match (piece, piece.part().and_then(|id| graph.machine.find(id))) {
        (_, Some((path, Found::State(found)))) => state::show(ui, session, graph, &path, found),
        (_, Some((path, Found::Transition(part, found)))) => {
            transition::show(ui, session, graph, &path, part, found)
        }
        (_, Some((_, Found::Note(note)))) => {
            note_text(ui, &mut session.doc, graph, note.id(), &note.text)
        }
        (Piece::AnyState, _) => {
            title_line(ui, icons::ANY_STATE, "Any State");
            hint(ui, "Its transitions are tried first, whichever state is active.");
            transition::list(ui, session, graph, "", false);
        }
        (Piece::End, _) => {
            title_line(ui, icons::EXIT, "Exit");
            hint(
                ui,
                "A transition to it leaves every state, and comes back through the machine's Entry in the same tick.",
            );
        }
        _ => {
            title_line(ui, icons::ENTER, "Entry");
            entry(ui, session, graph, &graph.level, level);
        }
    });
}

/// The machine's own fields, under its name.
pub(super) fn show(ui: &mut Ui, session: &mut Session, name: &str) {
    let Some(graph) =
        OpenGraph::of(&session.doc.project(), &session.view).filter(|graph| graph.name == name)
    else {
        return;
    };
    if let Some(parallel) = switch(ui, "Parallel", state::PARALLEL_HELP, graph.machine.top.parallel)
    {
        session.doc.set(
            "Switch Parallel",
            |it| it.machine_mut(name),
            |it| it.top.set_parallel(parallel),
        );
    }
    initial_picker(ui, &mut session.doc, &graph, "", &graph.machine.top);
    part_problems(ui, &session.doc, &graph.asset(), graph.machine.top.id());
    runners(ui, session.run(), &graph.asset());
    stable(ui, "parameters", |ui| parameters::show(ui, &mut session.doc, &graph.asset()));
    heading(ui, "Drawing");
    hint(
        ui,
        "Double-click the ground to add a state. Drag from a state's edge to join it to another, or to a new one. Select an arrow to give it conditions. With a state selected, A adds one after it and I adds one inside it. L lays them all out.",
    );
}

pub(super) fn runners(ui: &mut Ui, run: RunView, asset: &Asset) {
    match &run.runners(asset)[..] {
        [] => hint(ui, "No object of the scene runs it yet. Pick one at the top of its tab."),
        runners => {
            let (named, others) = runners.split_at(runners.len().min(8));
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            hint(ui, &format!("It is run by {}{more}.", named.join(", ")))
        }
    }
}

/// How a parent, or the machine, picks the state that it starts in.
pub(super) fn entry(
    ui: &mut Ui,
    session: &mut Session,
    graph: &OpenGraph,
    path: &str,
    level: &State,
) {
    initial_picker(ui, &mut session.doc, graph, path, level);
    transition::list(ui, session, graph, path, true);
}

fn initial_picker(ui: &mut Ui, doc: &mut Doc, graph: &OpenGraph, path: &str, level: &State) {
    if level.parallel {
        return;
    }
    let help = "The state that it starts in, unless history or an entry transition picks another.";
    let picked = property(ui, "Starts in", help, |ui| {
        let is_missing = !level.states.contains_key(&level.initial);
        let shown = if level.initial.is_empty() { "Pick a state" } else { &level.initial };
        let button = dropdown(ui, "Starts in", shown, is_missing.then_some(colors(ui).error));
        picker::popup(&button, || {
            level
                .states
                .keys()
                .map(|it| Choice::new(it.clone(), it).current(*it == level.initial))
                .collect()
        })
    });
    if let Some(name) = picked {
        doc.set(
            "Set initial state",
            |it| it.machine_mut(&graph.name)?.state_mut(path),
            |it| it.initial = name,
        );
    }
}

fn note_text(ui: &mut Ui, doc: &mut Doc, graph: &OpenGraph, id: PartId, text: &str) {
    title_line(ui, icons::NOTE, "Note");
    if let Some(text) = text_area(ui, "Text of the note", text) {
        doc.set(
            "Edit note",
            |it| it.machine_mut(&graph.name)?.note_mut(id),
            |note| note.text = text,
        );
    }
}
