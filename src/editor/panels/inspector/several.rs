//! Several states or transitions, edited at once.

use egui::{ScrollArea, Ui};
use gatewright_compiler::transition_label;
use gatewright_model::PartId;
use gatewright_model::edit::Origin;
use gatewright_model::machine::{Found, Part, Repeat, State, Transition, is_within, split_path};

use super::state::{PARALLEL_HELP, REPEAT_HELP};
use super::title_line;
use super::transition::{COMBINES, REENTER_HELP, TIMINGS, targets};
use crate::editor::commands::{ALIGN_COMMANDS, Command};
use crate::editor::icons;
use crate::editor::panels::{graph, state_color};
use crate::editor::requests::request;
use crate::editor::session::{Doc, OpenGraph, Piece, Session, View};
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    Item, counted, dropdown, heading, hint, mixed_checkbox, one_of, property, stable,
};

const MIXED: &str = "Mixed";
const MOST_LINES: usize = 10;

pub(super) fn show(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let (mut states, mut arrows) = (States::new(graph), Arrows { graph, all: Vec::new() });
    let parts = graph.selected.iter().filter_map(|piece| graph.machine.find(piece.part()?));
    for (path, found) in parts {
        match found {
            Found::State(state) => states.add(path, state),
            Found::Transition(part, transition) => {
                let is_entry = matches!(part, Part::Entry(_));
                arrows.all.push(Arrow { source: path, is_entry, transition });
            }
            Found::Note(_) => {}
        }
    }
    if !states.all.is_empty() {
        stable(ui, "states", |ui| states.show(ui, session));
        ui.separator();
    }
    if !arrows.all.is_empty() {
        stable(ui, "arrows", |ui| arrows.show(ui, session));
        ui.separator();
    }
    commands(ui, session);
}

/// All that several cards offer.
pub(super) fn cards(ui: &mut Ui, session: &mut Session, count: usize) {
    title_line(ui, icons::ALL_OBJECTS, &format!("{} selected", counted(count, "thing")));
    commands(ui, session);
}

fn commands(ui: &mut Ui, session: &Session) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
        for command in
            [Command::Group, Command::Duplicate, Command::Delete].iter().chain(ALIGN_COMMANDS)
        {
            if command.is_enabled(Some(session)) && command.menu_item(ui, Some(session)) {
                request(ui, *command);
            }
        }
    });
}

/// The value that all have, if they agree.
fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

fn switch(
    ui: &mut Ui,
    label: &str,
    help: &str,
    values: impl Iterator<Item = bool>,
) -> Option<bool> {
    property(ui, label, help, |ui| mixed_checkbox(ui, &format!("{label} of all"), shared(values)))
}

/// A dropdown that says so while the values differ.
fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    (label, help): (&str, &str),
    values: impl Iterator<Item = T>,
    choices: &[(T, &str, &str)],
) -> Option<T> {
    let current = shared(values).filter(|value| choices.iter().any(|it| it.0 == *value));
    let mixed = current.is_none().then_some((None, MIXED, "Each keeps its own."));
    let choices = choices.iter().map(|&(value, label, help)| (Some(value), label, help));
    let choices = Vec::from_iter(mixed.into_iter().chain(choices));
    property(ui, label, help, |ui| one_of(ui, &format!("{label} of all"), current, &choices))?
}

struct States<'a> {
    graph: &'a OpenGraph,
    paths: Vec<String>,
    all: Vec<&'a State>,
}

impl<'a> States<'a> {
    fn new(graph: &'a OpenGraph) -> Self {
        Self { graph, paths: Vec::new(), all: Vec::new() }
    }

    fn add(&mut self, path: String, state: &'a State) {
        self.paths.push(path);
        self.all.push(state);
    }

    fn show(&self, ui: &mut Ui, Session { doc, view, .. }: &mut Session) {
        title_line(ui, icons::STATE, &counted(self.all.len(), "state"));
        property(ui, "Colour", "", |ui| state_color::picker(ui, doc, self.graph, &self.paths));
        self.settings(ui, doc);
        self.parent(ui, doc, view);
        self.new_transitions(ui, doc, view);
    }

    fn settings(&self, ui: &mut Ui, doc: &mut Doc) {
        let (Self { graph, paths, .. }, all) = (self, || self.all.iter());
        let help = "While a final state is active, its parent is finished.";
        if let Some(on) = switch(ui, "Final", help, all().map(|it| it.is_final)) {
            graph.change_states(doc, "Switch Final", paths, |it| it.is_final = on);
        }
        let help = "Each resumes the child that was last active.";
        if all().all(|it| !it.parallel && (!it.states.is_empty() || !it.uses.is_empty()))
            && let Some(on) = switch(ui, "History", help, all().map(|it| it.history))
        {
            graph.change_states(doc, "Switch History", paths, |it| it.history = on);
        }
        if all().all(|it| !it.states.is_empty())
            && let Some(on) = switch(ui, "Parallel", PARALLEL_HELP, all().map(|it| it.parallel))
        {
            graph.change_states(doc, "Switch Parallel", paths, |it| it.set_parallel(on));
        }
        let repeats = all().map(|it| it.repeat);
        let times = shared(repeats.clone()).filter(|it| matches!(it, Repeat::Times(_)));
        let ways = [(Repeat::Once, "Once", ""), (Repeat::Forever, "Forever", "")];
        let ways =
            Vec::from_iter(ways.into_iter().chain(times.map(|it| (it, "Several times", ""))));
        if all().any(|it| !it.actions.rows.is_empty())
            && let Some(repeat) = choice(ui, ("Repeat", REPEAT_HELP), repeats, &ways)
        {
            graph.change_states(doc, "Set Repeat", paths, |it| it.repeat = repeat);
        }
    }

    fn parent(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View) {
        let Self { graph, paths, .. } = self;
        let name = |path: &str| if path.is_empty() { &graph.name } else { path }.to_owned();
        let current = shared(paths.iter().map(|path| split_path(path).0));
        let picked = property(ui, "Inside", "The state that holds them.", |ui| {
            let button = dropdown(ui, "Parent of all", &current.map_or(MIXED.into(), name), None);
            picker::popup(&button, || {
                let parents = graph.machine.levels().filter(|(path, state)| {
                    state.uses.is_empty() && !paths.iter().any(|moved| is_within(path, moved))
                });
                let choice = |path: String| {
                    Choice::new(path.clone(), name(&path)).current(current == Some(&path))
                };
                parents.map(|(path, _)| choice(path)).collect()
            })
        });
        if let Some(parent) = picked {
            graph::move_states(doc, view, graph, paths, &parent);
        }
    }

    /// The new transitions are selected, so that they can be set up together too.
    fn new_transitions(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View) {
        let picked = property(ui, "Lead to", "Adds a transition to each of them.", |ui| {
            let (name, weak) = ("Add a transition to all", Some(colors(ui).weak));
            let button = dropdown(ui, name, "Pick a state", weak);
            picker::popup(&button, || targets(self.graph, None, ""))
        });
        let Some(to) = picked else { return };
        let added = doc.edit("Add transitions", |project, _| {
            let machine = project.machine_mut(&self.graph.name)?;
            let sources = self.paths.iter().filter(|path| **path != to);
            let added = sources.map(|path| machine.connect(&Origin::State(path.clone()), &to));
            added.map(|id| id.map(Piece::Transition)).collect()
        });
        if let Some(added) = added {
            self.graph.select(view, added);
        }
    }
}

struct Arrow<'a> {
    source: String,
    is_entry: bool,
    transition: &'a Transition,
}

impl Arrow<'_> {
    fn origin(&self) -> &str {
        match self.source.as_str() {
            _ if self.is_entry => "Entry",
            "" => "Any State",
            path => split_path(path).1,
        }
    }
}

struct Arrows<'a> {
    graph: &'a OpenGraph,
    all: Vec<Arrow<'a>>,
}

impl Arrows<'_> {
    fn ids(&self) -> impl Iterator<Item = PartId> {
        self.all.iter().map(|arrow| arrow.transition.id())
    }

    fn set(&self, doc: &mut Doc, label: &str, change: impl Fn(&mut Transition)) {
        doc.edit(label, |project, _| {
            let machine = project.machine_mut(&self.graph.name)?;
            self.ids().try_for_each(|id| machine.transition_mut(id).map(&change))
        });
    }

    fn show(&self, ui: &mut Ui, Session { doc, view, .. }: &mut Session) {
        title_line(ui, icons::ARROW, &counted(self.all.len(), "transition"));
        self.list(ui, doc, view);
        heading(ui, "All of them");
        self.target(ui, doc);
        self.settings(ui, doc);
        self.conditions(ui, doc);
    }

    fn list(&self, ui: &mut Ui, doc: &Doc, view: &mut View) {
        stable(ui, "list", |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().max_height(MOST_LINES as f32 * ROW_HEIGHT);
            area.show_rows(ui, ROW_HEIGHT, self.all.len(), |ui, range| {
                for index in range {
                    let Arrow { transition, .. } = self.all[index];
                    let item = Item {
                        name: Some(&format!("Selected transition {}", index + 1)),
                        detail: &transition_label(transition, &doc.catalog()),
                        text_color: (!transition.active).then_some(colors(ui).faint),
                        ..Item::new("", "")
                    };
                    if (Item { text: &self.route(index), ..item }).show(ui).clicked() {
                        self.graph.show_part(view, transition.id());
                    }
                }
            });
        });
        hint(ui, "Click one to edit it alone.");
    }

    fn route(&self, index: usize) -> String {
        let arrow = &self.all[index];
        let to = split_path(&arrow.transition.to).1;
        format!("{} {} {to}", arrow.origin(), icons::ARROW)
    }

    fn target(&self, ui: &mut Ui, doc: &mut Doc) {
        let current = shared(self.all.iter().map(|it| it.transition.to.as_str()));
        let picked = property(ui, "To", "", |ui| {
            let button = dropdown(ui, "Target of all", current.unwrap_or(MIXED), None);
            picker::popup(&button, || targets(self.graph, None, current.unwrap_or_default()))
        });
        if let Some(to) = picked {
            doc.edit("Retarget transitions", |project, _| {
                let machine = project.machine_mut(&self.graph.name)?;
                self.ids().try_for_each(|id| machine.retarget(id, &to))
            });
        }
    }

    fn settings(&self, ui: &mut Ui, doc: &mut Doc) {
        let all = || self.all.iter().map(|arrow| arrow.transition);
        let (label, has_entry) =
            (("Check", "On which ticks they are tried."), self.all.iter().any(|it| it.is_entry));
        if !has_entry && let Some(check) = choice(ui, label, all().map(|it| it.check), &TIMINGS) {
            self.set(doc, "Set Check", |it| it.check = check);
        }
        let label = ("Combine", "How the rows of each are combined.");
        if all().any(|it| it.when.rows.len() > 1)
            && let Some(combine) = choice(ui, label, all().map(|it| it.combine), &COMBINES)
        {
            self.set(doc, "Set Combine", |it| it.combine = combine);
        }
        if self.all.iter().all(|it| it.source.is_empty() && !it.is_entry)
            && let Some(on) = switch(ui, "Re-enter", REENTER_HELP, all().map(|it| it.reenter))
        {
            self.set(doc, "Switch Re-enter", |it| it.reenter = on);
        }
        let help = "A transition that is off is passed over.";
        if let Some(on) = switch(ui, "Active", help, all().map(|it| it.active)) {
            self.set(doc, "Switch transitions", |it| it.active = on);
        }
    }

    fn conditions(&self, ui: &mut Ui, doc: &mut Doc) {
        let sources =
            || self.all.iter().enumerate().filter(|it| !it.1.transition.when.rows.is_empty());
        if sources().next().is_none() {
            return hint(
                ui,
                "Give one of them conditions, and they can be copied to the others here.",
            );
        }
        let help = "Replaces the conditions of the others with a copy of this one's.";
        let picked = property(ui, "Conditions", help, |ui| {
            let (name, weak) = ("Copy conditions to all", Some(colors(ui).weak));
            let button = dropdown(ui, name, "Copy from…", weak);
            let choice = |(index, Arrow { transition, .. }): (usize, &Arrow)| Choice {
                detail: self.route(index),
                ..Choice::new(transition.id(), transition_label(transition, &doc.catalog()))
            };
            picker::popup(&button, || sources().map(choice).collect())
        });
        if let Some(from) = picked {
            doc.edit("Copy conditions", |project, _| {
                project
                    .machine_mut(&self.graph.name)?
                    .copy_conditions(from, &Vec::from_iter(self.ids()))
            });
        }
    }
}
