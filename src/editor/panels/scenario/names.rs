//! The names that the pickers of a step offer.

use gatewright_catalog::pack::{Answer, Scope};
use gatewright_catalog::{Member, Storage, Type};
use gatewright_model::machine::{Machine, Part};
use gatewright_model::scenario::{ANY_STATE, ARROW, DETAIL, ENTRY, EventKind};
use gatewright_model::{Asset, Row, SORTS, Sort};
use indexmap::IndexSet;

use super::stage::Stage;
use crate::editor::widgets::picker::{Choice, Menu};

/// How many copies of each template are offered. Later ones are typed.
const OFFERED_COPIES: u32 = 3;

#[derive(Clone, Copy)]
pub enum Names<'a> {
    Objects,
    Variables,
    ObjectVariables,
    Lists,
    Signals,
    Reactions,
    /// The objects that run an asset of one sort.
    Having(Sort),
    /// Those of one of the project's sets of names.
    Set(&'a str),
    /// The assets of one sort that an object runs.
    RunBy(Sort, &'a str),
    /// The triggers of a sequence, or the entries of a checklist.
    PartsOf(Sort, &'a str),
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
            Self::ObjectVariables => project.object_variables.keys().cloned().collect(),
            Self::Reactions => project.reactions.keys().cloned().collect(),
            Self::Having(sort) => {
                let has_one = |name: &String| !scenario.running(sort, name, project).is_empty();
                Names::Objects.offered(stage).into_iter().filter(has_one).collect()
            }
            Self::Lists => project.lists.keys().cloned().collect(),
            Self::Signals => Names::Set(gatewright_catalog::SIGNAL_SET).offered(stage),
            Self::Set(set) => {
                let declared = project.names_in(set, catalog).into_iter().map(str::to_owned);
                declared.chain(project.names_in_use(set, catalog)).collect()
            }
            Self::RunBy(sort, object) => {
                scenario.running(sort, object, project).into_iter().cloned().collect()
            }
            Self::PartsOf(sort, asset) => project
                .parts_of(&Asset::runnable(sort, asset))
                .into_iter()
                .map(|it| it.name)
                .collect(),
            Self::StatesOf(machine) => {
                project.states_in_run(machine).into_iter().map(|it| it.0).collect()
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
            Self::Objects | Self::Having(_) => menu.adding("a spawned copy", |name| name),
            Self::Signals => menu.adding("a signal", |name| name),
            Self::Events { .. } | Self::Set(_) => menu.adding("it", |name| name),
            _ => menu,
        }
    }

    fn choice(self, name: String, stage: &Stage) -> Choice<String> {
        let mut choice = Choice::new(name.clone(), &name);
        match (self, stage.catalog.member(&name)) {
            (Self::Properties { object, .. }, Some(member)) => {
                // So that "health" finds the value of a stat.
                let keys = stage.first_keys(object, member);
                choice.keywords = keys.iter().map(ToString::to_string).collect();
                choice.label = member.field.label_for(&member.name);
                choice.folder = stage.catalog.component_label(&member.component).to_owned();
                choice.help.clone_from(&member.field.help);
            }
            (Self::Objects | Self::Having(_), _) if !stage.objects().any(|it| *it == name) => {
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
    if let Some(subjects) = stage.scenario.event_subjects(object, kind, &stage.project) {
        return subjects.into_iter().map(|it| it.name).collect();
    }
    let machines = stage.scenario.machines_of(object, &stage.project).into_iter();
    let mut names: IndexSet<_> = match kind {
        EventKind::Enter | EventKind::Exit => {
            return machines.flat_map(|it| Names::StatesOf(it).offered(stage)).collect();
        }
        EventKind::Transition => machines
            .filter_map(|it| stage.project.machines.get(it))
            .flat_map(|it| transition_names(it))
            .collect(),
        EventKind::Signal => Names::Signals.offered(stage),
        EventKind::Spawn => copies(stage).collect(),
        _ if kind.names_object() => Names::Objects.offered(stage),
        EventKind::Element | EventKind::StatEmpty => {
            Names::Set(kind.name_set().unwrap_or_default()).offered(stage)
        }
        EventKind::Log => rows(object, stage).filter_map(logged_text).collect(),
        EventKind::Effect => {
            rows(object, stage).filter_map(|it| effect_names(it, stage)).flatten().collect()
        }
        _ => IndexSet::new(),
    };
    let seen = stage.outcome.iter().flat_map(|outcome| &outcome.events);
    names.extend(seen.filter(|(it, _)| *it == kind).map(|(_, name)| name.clone()));
    names
}

/// The rows of all that the object runs.
fn rows<'a>(object: &str, stage: &'a Stage) -> impl Iterator<Item = &'a Row> {
    let running = |sort: Sort| {
        stage
            .scenario
            .running(sort, object, &stage.project)
            .into_iter()
            .map(move |name| Asset::runnable(sort, name))
    };
    let assets: Vec<_> = SORTS.into_iter().flat_map(running).collect();
    assets
        .into_iter()
        .flat_map(|asset| stage.project.lists_in(&asset))
        .flat_map(|(_, list)| list.all_rows())
}

/// For an action that the game carries out: its kind alone, and with its text if that is a constant.
fn effect_names(row: &Row, stage: &Stage) -> Option<impl Iterator<Item = String> + use<>> {
    let kind = stage.catalog.kind(gatewright_catalog::RowSort::Action, &row.kind);
    let kind = kind.filter(|it| matches!(it.answer, Answer::Effect { .. }))?;
    let field = kind.check(None)?.fields.iter().find(|(_, it)| it.value_type == Type::Text);
    let text = field.and_then(|(name, _)| row.with.get(name)?.text()).filter(|it| !it.is_empty());
    let in_full = text.map(|text| format!("{}{DETAIL}{text}", kind.id));
    Some(std::iter::once(kind.id.clone()).chain(in_full))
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
        EventKind::Enabled => "A sequence starts, or a zone or damageable is switched on.",
        EventKind::Disabled => "A sequence ends, or a zone or damageable is switched off.",
        EventKind::Succeeded => "A sequence ends as Succeeded.",
        EventKind::SequenceFailed => "A sequence ends as Failed.",
        EventKind::Satisfied => "A trigger starts its events.",
        EventKind::Complete => "A trigger completes.",
        EventKind::Then => "A watcher or a checklist's entry runs its Then.",
        EventKind::Else => "A watcher or a checklist's entry runs its Else.",
        EventKind::ZoneEnter => "A visitor enters a zone.",
        EventKind::ZoneExit => "A visitor exits a zone.",
        EventKind::Activated => "A visitor activates a zone.",
        EventKind::Failed => "A zone runs On Zone Failed.",
        EventKind::Blocked => "A zone's filters or conditions turn a visitor away.",
        EventKind::Damaged => "A hit lands, with its final amount.",
        EventKind::Damager => "A hit lands, from an attacker.",
        EventKind::Critical => "A critical hit lands.",
        EventKind::Element => "A hit with an element lands.",
        EventKind::StatEmpty => "A hit takes a stat to its minimum.",
        EventKind::Ignored => "Can Receive Damage rejects a hit.",
        EventKind::Missed => "A hit misses.",
        EventKind::ProfileEnter => "A profile becomes active.",
        EventKind::ProfileExit => "A profile is replaced.",
        EventKind::Pause => "An action pauses the editor.",
        EventKind::Warning => "With Debug on, a list is true only for being off.",
        EventKind::Effect => "An action that the game carries out starts.",
        EventKind::Spawn => "A template is copied.",
        EventKind::Remove => "An object is removed.",
        EventKind::Error => "The mock scene cannot do something.",
        EventKind::Transition => "A transition fires.",
        EventKind::Signal => "A signal is sent.",
        EventKind::Refused => "An action is refused.",
        EventKind::Debug => "A row with Debug on is evaluated.",
    }
}
