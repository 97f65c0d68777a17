//! A state's settings, actions, transitions and guards.

use egui::Ui;
use gatewright_model::machine::{Repeat, State, split_path};
use gatewright_model::{ListRef, ListSlot};

use super::uses::UseView;
use super::{machine, title_line, transition};
use crate::editor::commands::Command;
use crate::editor::conditions::ListSection;
use crate::editor::icons;
use crate::editor::panels::{part_problems, state_color};
use crate::editor::requests::request;
use crate::editor::session::{Doc, OpenGraph, Session};
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::name_editor;
use crate::editor::widgets::{
    IconButton, checkbox, heading, leaving_room, number_field, one_of, property, stable, text_area,
};

pub(super) const PARALLEL_HELP: &str =
    "All the states inside it are active at once, each as a region.";

pub(super) const REPEAT_HELP: &str = "How often the running actions are run.";

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    graph: &OpenGraph,
    path: &str,
    state: &State,
) {
    let view = StateView { graph, path, state };
    view.title(ui, session);
    name_editor(ui, &mut session.doc, &graph.subject(path));
    property(ui, "Colour", "", |ui| {
        state_color::picker(ui, &mut session.doc, graph, &[path.to_owned()])
    });
    view.flags(ui, &mut session.doc);
    stable(ui, "use", |ui| UseView { graph, path, state }.show(ui, &mut session.doc));
    part_problems(ui, &session.doc, &graph.asset(), state.id());

    let help = "Instant actions, run as the state is entered.";
    view.section(ui, session, ListSlot::OnEnter, "On enter", help);
    let help = "Actions that may take time. They start on the tick after entry, and the state is finished when they end.";
    view.section(ui, session, ListSlot::Actions, "While active", help);
    if !state.actions.rows.is_empty() || state.repeat != Repeat::Once {
        stable(ui, "running", |ui| view.running(ui, &mut session.doc));
    }
    let help = "Instant actions, run as the state is left.";
    view.section(ui, session, ListSlot::OnExit, "On exit", help);
    ui.separator();
    transition::list(ui, session, graph, path, false);
    if !state.states.is_empty() && (!state.parallel || !state.entry.is_empty()) {
        ui.separator();
        machine::entry(ui, session, graph, path, state);
    } else if !state.entry.is_empty() {
        transition::list(ui, session, graph, path, true);
    }
    let help = "A transition that would enter the state is passed over unless this passes.";
    view.section(ui, session, ListSlot::CanEnter, "Can enter", help);
    let help = "A transition that would leave the state is passed over unless this passes.";
    view.section(ui, session, ListSlot::CanExit, "Can exit", help);
    ui.separator();
    stable(ui, "note", |ui| view.note(ui, &mut session.doc));
}

struct StateView<'a> {
    graph: &'a OpenGraph,
    path: &'a str,
    state: &'a State,
}

impl StateView<'_> {
    fn set(&self, doc: &mut Doc, label: &str, change: impl FnOnce(&mut State)) {
        doc.set(label, |it| it.machine_mut(&self.graph.name)?.state_mut(self.path), change);
    }

    fn is_region(&self) -> bool {
        self.graph.is_region(self.path)
    }

    fn title(&self, ui: &mut Ui, session: &mut Session) {
        let is_parent = !self.state.states.is_empty();
        let shown = match (self.is_region(), is_parent) {
            (true, _) => "Region",
            (_, true) => "Parent state",
            _ => "State",
        };
        let mut strip = title_line(ui, icons::STATE, shown);
        let open = match (self.state.used_machine(), is_parent) {
            (Some(_), _) => "Open the machine that it uses",
            (_, true) => "Open it",
            _ => "Put states inside it",
        };
        let buttons = [
            (icons::DELETE, "Delete the state", Command::Delete),
            (icons::OPEN_ELSEWHERE, open, Command::OpenState),
        ];
        for (icon, name, command) in buttons.into_iter().filter(|_| self.graph.shows(self.path)) {
            if IconButton::new(icon, name).at(ui, strip.right(ROW_HEIGHT)).clicked() {
                self.graph.select(&mut session.view, self.graph.selected.clone());
                request(ui, command);
            }
        }
        let asset = &self.graph.asset();
        let button = IconButton::new(icons::ENTER, "Send the watched object to this state");
        if session.run().watch(asset).is_some() && button.at(ui, strip.right(ROW_HEIGHT)).clicked()
        {
            session.control().go_to(asset, self.path);
        }
    }

    fn flags(&self, ui: &mut Ui, doc: &mut Doc) {
        let (parent, name) = split_path(self.path);
        let is_initial = self.graph.machine.state(parent).is_some_and(|it| it.initial == name);
        let final_help = if parent.is_empty() {
            "No transition fires once it is active."
        } else {
            "While it is active, its parent is finished."
        };
        ui.horizontal_wrapped(|ui| {
            if !self.is_region() && flag(ui, "Initial", "Its level starts in it.", is_initial) {
                doc.edit("Set initial state", |it, _| {
                    it.machine_mut(&self.graph.name)?.make_initial(self.path)
                });
            }
            if (self.state.is_final || !self.is_region())
                && flag(ui, "Final", final_help, self.state.is_final)
            {
                self.set(doc, "Switch Final", |it| it.is_final ^= true);
            }
            let help = "Resumes the child that was last active, unless that one was final.";
            if (self.state.history
                || (!self.state.parallel
                    && (!self.state.states.is_empty() || !self.state.uses.is_empty())))
                && flag(ui, "History", help, self.state.history)
            {
                self.set(doc, "Switch History", |it| it.history ^= true);
            }
            if (self.state.parallel || self.state.uses.is_empty())
                && flag(ui, "Parallel", PARALLEL_HELP, self.state.parallel)
            {
                self.set(doc, "Switch Parallel", |it| it.set_parallel(!it.parallel));
            }
        });
    }

    fn note(&self, ui: &mut Ui, doc: &mut Doc) {
        heading(ui, "Note");
        if let Some(note) = text_area(ui, "Note on the state", &self.state.note) {
            self.set(doc, "Edit note", |it| it.note = note);
        }
    }

    fn section(&self, ui: &mut Ui, session: &mut Session, slot: ListSlot, title: &str, help: &str) {
        ui.separator();
        let list = ListRef::in_machine(&self.graph.name, self.state.id(), slot);
        let while_empty = if slot.holds_actions() { "" } else { "always" };
        ListSection { while_empty, ..ListSection::new(list, title, help) }.show(ui, session);
    }

    /// How the running actions are run.
    fn running(&self, ui: &mut Ui, doc: &mut Doc) {
        let ways = [
            (false, "One after another", "Each starts when the one above has ended."),
            (true, "Together", "All start at once."),
        ];
        if self.state.actions.rows.len() > 1
            && let Some(together) =
                property(ui, "Order", "", |ui| one_of(ui, "Order", self.state.together, &ways))
        {
            self.set(doc, "Set Order", |it| it.together = together);
        }
        if let Some(repeat) =
            property(ui, "Repeat", REPEAT_HELP, |ui| repeat_editor(ui, self.state.repeat))
        {
            self.set(doc, "Set Repeat", |it| it.repeat = repeat);
        }
    }
}

/// A checkbox with its label after it. Returns whether it was clicked.
fn flag(ui: &mut Ui, label: &str, help: &str, on: bool) -> bool {
    let ticked = stable(ui, label, |ui| checkbox(ui, label, on)).is_some();
    let text = egui::Label::new(egui::RichText::new(format!("{label} ")).color(colors(ui).weak));
    let clicked = ui.add(text.sense(egui::Sense::CLICK)).on_hover_text(help).clicked();
    ticked || clicked
}

fn repeat_editor(ui: &mut Ui, repeat: Repeat) -> Option<Repeat> {
    let times = if let Repeat::Times(times) = repeat { Some(times) } else { None };
    let ways = [
        (Repeat::Once, "Once", "The state is finished after one iteration."),
        (
            Repeat::Times(times.unwrap_or(2)),
            "Several times",
            "The state is finished after so many iterations.",
        ),
        (Repeat::Forever, "Forever", "The state never finishes."),
    ];
    let picked = leaving_room(ui, if times.is_some() { 56.0 } else { 0.0 }, |ui| {
        one_of(ui, "Repeat", repeat, &ways)
    });
    picked.or_else(|| {
        number_field(ui, "Iterations", times?, 1..=u32::MAX, 0.1, "").map(Repeat::Times)
    })
}
