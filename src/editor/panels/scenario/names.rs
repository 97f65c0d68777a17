//! The names that the pickers of a step offer.

use gatewright_catalog::pack::{Answer, Scope};
use gatewright_catalog::{Member, Storage, Type};
use gatewright_model::Row;
use gatewright_model::machine::{Machine, Part};
use gatewright_model::scenario::{ANY_STATE, ARROW, ENTRY, EventKind};
use indexmap::IndexSet;

use super::stage::Stage;
use crate::editor::widgets::picker::{Choice, Menu};

/// How many copies of each template are offered. Later ones are typed.
const OFFERED_COPIES: u32 = 3;

#[derive(Clone, Copy)]
pub enum Names<'a> {
    Objects,
    Variables,
    Lists,
    Signals,
    /// Those of one of the project's sets of names.
    Set(&'a str),
    MachinesOf(&'a str),
    StatesOf(&'a str),
    Properties {
        object: &'a str,
        to_set: bool,
    },
    Events {
        object: &'a str,
        kind: EventKind,
    },
}

impl Names<'_> {
    pub fn offered(self, stage: &Stage) -> IndexSet<String> {
        let Stage { project, catalog, scenario, .. } = stage;
        match self {
            Self::Objects => stage.objects().cloned().chain(copies(stage)).collect(),
            Self::Variables => project.variables.keys().cloned().collect(),
            Self::Lists => project.lists.keys().cloned().collect(),
            Self::Signals => Names::Set(Type::signal().name_set().unwrap_or("")).offered(stage),
            Self::Set(set) => {
                let declared = project.names_in(set, catalog).into_iter().map(str::to_owned);
                declared.chain(project.names_in_use(set, catalog)).collect()
            }
            Self::MachinesOf(object) => {
                scenario.machines_of(object, project).into_iter().cloned().collect()
            }
            Self::StatesOf(machine) => {
                project.machines.get(machine).iter().flat_map(|it| it.paths()).collect()
            }
            Self::Properties { object, to_set } => {
                members(object, to_set, stage).map(Member::path).collect()
            }
            Self::Events { object, kind } => event_names(object, kind, stage),
        }
    }

    /// `while_empty` says what it means to name nothing, where a step allows that.
    pub fn menu(self, current: &str, while_empty: Option<&str>, stage: &Stage) -> Menu<String> {
        let nothing = while_empty.map(|label| Choice::new(String::new(), label));
        let named = self.offered(stage).into_iter().filter(|name| !name.is_empty());
        let choices = nothing.into_iter().chain(named.map(|name| self.choice(name, stage)));
        let menu: Menu<_> =
            choices.map(|it| Choice { is_current: it.value == current, ..it }).collect();
        match self {
            Self::Objects => menu.adding("a spawned copy", |name| name),
            Self::Signals => menu.adding("a signal", |name| name),
            Self::Events { .. } | Self::Set(_) => menu.adding("it", |name| name),
            _ => menu,
        }
    }

    fn choice(self, name: String, stage: &Stage) -> Choice<String> {
        let mut choice = Choice::new(name.clone(), &name);
        match (self, stage.catalog.member(&name)) {
            (Self::Properties { .. }, Some(member)) => {
                choice.label = member.field.label_for(&member.name);
                choice.folder = stage.catalog.component_label(&member.component).to_owned();
                choice.help.clone_from(&member.field.help);
            }
            (Self::Objects, _) if !stage.objects().any(|it| *it == name) => {
                "Once spawned".clone_into(&mut choice.detail);
            }
            _ => {}
        }
        choice
    }
}

fn copies(stage: &Stage) -> impl Iterator<Item = String> {
    let templates = stage.project.templates.keys();
    templates.flat_map(|name| (1..=OFFERED_COPIES).map(move |number| format!("{name} {number}")))
}

/// The properties that a step can read of an object, or set.
pub fn members<'a>(
    object: &str,
    to_set: bool,
    stage: &'a Stage,
) -> impl Iterator<Item = &'a Member> + use<'a> {
    let mock = stage.mock(object);
    stage.catalog.members().values().filter(move |member| {
        let is_missing = member.scope == Scope::Attached
            && mock.is_some_and(|it| !it.components.contains_key(&member.component));
        let is_worked_out =
            matches!(member.storage, Storage::Query | Storage::TableKeys | Storage::Inverse(_));
        !is_missing && (!to_set || !is_worked_out || member.is_writable())
    })
}

/// What the logic could bring about, and what the last run did.
fn event_names(object: &str, kind: EventKind, stage: &Stage) -> IndexSet<String> {
    let names = stage.scenario.machines_of(object, &stage.project);
    let machines = names.into_iter().filter_map(|name| stage.project.machines.get(name));
    let mut names: IndexSet<_> = match kind {
        EventKind::Enter | EventKind::Exit => return machines.flat_map(|it| it.paths()).collect(),
        EventKind::Transition => return machines.flat_map(|it| transition_names(it)).collect(),
        EventKind::Signal => Names::Signals.offered(stage),
        EventKind::Spawn => copies(stage).collect(),
        EventKind::Remove => Names::Objects.offered(stage),
        EventKind::Log => machines.flat_map(|it| rows(it)).filter_map(logged_text).collect(),
        EventKind::Effect => {
            let kinds = machines.flat_map(|it| rows(it)).map(|row| &row.kind);
            let is_for_game = |id: &&String| {
                let kind = stage.catalog.kind(gatewright_catalog::Sort::Action, id);
                kind.is_some_and(|it| matches!(it.answer, Answer::Effect { .. }))
            };
            kinds.filter(is_for_game).cloned().collect()
        }
        _ => IndexSet::new(),
    };
    let seen = stage.outcome.iter().flat_map(|outcome| &outcome.events);
    names.extend(seen.filter(|(it, _)| *it == kind).map(|(_, name)| name.clone()));
    names
}

fn rows(machine: &Machine) -> impl Iterator<Item = &Row> {
    let lists = machine.levels().flat_map(|(path, state)| state.lists(&path));
    lists.flat_map(|(_, list)| list.all_rows())
}

fn logged_text(row: &Row) -> Option<String> {
    row.with.get("text").filter(|_| row.kind == "log")?.text().map(str::to_owned)
}

fn transition_names(machine: &Machine) -> impl Iterator<Item = String> {
    machine.levels().flat_map(|(path, state)| {
        state.all_transitions().map(move |(part, transition)| {
            let source = match part {
                Part::Entry(_) => ENTRY,
                _ if path.is_empty() => ANY_STATE,
                _ => &path,
            };
            format!("{source}{ARROW}{}", transition.to)
        })
    })
}

pub fn event_help(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Enter => "A state is entered.",
        EventKind::Exit => "A state is left.",
        EventKind::Log => "A line is logged.",
        EventKind::Effect => "An action that the game carries out starts.",
        EventKind::Spawn => "A template is copied.",
        EventKind::Remove => "An object is removed.",
        EventKind::Error => "The mock scene cannot do something.",
        EventKind::Transition => "A transition fires.",
        EventKind::Signal => "A signal is sent.",
        EventKind::Refused => "An action is refused.",
        EventKind::Debug => "A row with Debug on is evaluated.",
        _ => "",
    }
}
