//! The machine that a state uses, and its arguments.

use egui::Ui;
use gatewright_model::machine::State;
use gatewright_model::{Asset, ListRef, ListSlot, Operand, Sort};

use crate::editor::icons;
use crate::editor::session::{Doc, OpenGraph};
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::{OperandEditor, argument_field};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{IconButton, dropdown, leaving_room, property, stable};

pub(super) struct UseView<'a> {
    pub graph: &'a OpenGraph,
    pub path: &'a str,
    pub state: &'a State,
}

impl UseView<'_> {
    pub fn show(&self, ui: &mut Ui, doc: &mut Doc) {
        let (project, State { uses, with, states, entry, parallel, .. }) =
            (doc.project(), self.state);
        let may_use =
            states.is_empty() && entry.is_empty() && !parallel && project.machines.len() > 1;
        if may_use || !uses.is_empty() {
            self.picker(ui, doc);
        }
        let parameters = project.machines.get(uses).map(|it| &it.parameters);
        let list = &ListRef::in_machine(&self.graph.name, self.state.id(), ListSlot::CanEnter);
        for (label, parameter) in parameters.into_iter().flatten() {
            let (name, field) = (&format!("Argument {label}"), &argument_field(parameter));
            let operand = with.get(label).cloned().unwrap_or_else(|| Operand::default_for(field));
            let editor = OperandEditor { list, row: None, label, name, field };
            if let Some(operand) = stable(ui, label, |ui| editor.show(ui, doc, &operand)) {
                self.set(doc, &format!("Set {label}"), |it| {
                    _ = it.with.insert(label.clone(), operand)
                });
            }
        }
        for name in with.keys().filter(|name| parameters.is_none_or(|it| !it.contains_key(*name))) {
            let remove = format!("Remove the argument {name}");
            if property(ui, name, "The machine has no such parameter.", |ui| {
                ui.add(IconButton::new(icons::CLOSE, &remove)).clicked()
            }) {
                self.set(doc, "Remove argument", |it| _ = it.with.shift_remove(name));
            }
        }
    }

    fn set(&self, doc: &mut Doc, label: &str, change: impl FnOnce(&mut State)) {
        doc.set(label, |it| it.machine_mut(&self.graph.name)?.state_mut(self.path), change);
    }

    fn picker(&self, ui: &mut Ui, doc: &mut Doc) {
        let (project, compiled, current) = (doc.project(), doc.compiled(), &self.state.uses);
        let help = "The states of that machine stand for its children, and it is finished when that one is.";
        let picked = property(ui, "Uses", help, |ui| {
            let (shown, color) = match current.as_str() {
                "" => ("No other machine", Some(colors(ui).weak)),
                name => (name, (!project.machines.contains_key(name)).then_some(colors(ui).error)),
            };
            let button =
                leaving_room(ui, ROW_HEIGHT, |ui| dropdown(ui, "Used machine", shown, color));
            let makes_cycle = |name: &String| {
                compiled
                    .with_used_machines(&Asset::runnable(Sort::Machine, name))
                    .contains(&self.graph.asset())
            };
            let machines = project.machines.keys().filter(|it| !makes_cycle(it));
            let choices = machines.map(|name| Choice {
                icon: icons::MACHINE,
                ..Choice::new(name.as_str(), name).current(name == current)
            });
            picker::popup(&button, || {
                std::iter::once(Choice::new("", "No other machine")).chain(choices).collect()
            })
        });
        if let Some(machine) = picked.filter(|it| it != current) {
            self.set(doc, "Set used machine", |it| {
                (it.uses, it.with) = (machine.to_owned(), Default::default())
            });
        }
    }
}
