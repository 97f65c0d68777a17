//! Warns of local variables that rows read, but that no mock has and nothing sets.
//!
//! Their names need no declaration, so nothing else would catch a misspelt one.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use gatewright_catalog::{Catalog, Literal, NameIndex, Storage, did_you_mean};
use gatewright_model::scenario::Step as ScenarioStep;
use gatewright_model::{Place, Project};
use gatewright_runtime::export::{Expr, Property, Step};
use indexmap::IndexSet;

use crate::{Code, Problem};

pub(crate) const LOCAL_VARIABLES: &str = "LocalVariables";

/// A local variable. Each type has a table of its own, so the name alone does not tell it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Local {
    table: String,
    name: String,
}

/// The local variables that the rows of an asset read and set.
#[derive(Debug, Default)]
pub(crate) struct LocalUses {
    reads: Vec<(Local, Place)>,
    writes: Vec<Local>,
    /// The tables in which an action sets a name that is known only in play.
    open_tables: Vec<String>,
}

impl LocalUses {
    pub fn add(&mut self, other: &Self) {
        self.reads.extend_from_slice(&other.reads);
        self.writes.extend_from_slice(&other.writes);
        self.open_tables.extend_from_slice(&other.open_tables);
    }

    /// Notes what a term of a row reads.
    pub fn note_term(&mut self, term: &Expr, catalog: &Catalog, row: &impl Fn() -> Place) {
        if let Some((table, Some(name))) = accessed(term, catalog) {
            let read = (Local { table: table.to_owned(), name: name.to_owned() }, row());
            let mut of_row = self.reads.iter().rev().take_while(|(_, place)| *place == read.1);
            if !of_row.any(|(local, _)| *local == read.0) {
                self.reads.push(read);
            }
        }
        term.terms().into_iter().for_each(|inner| self.note_term(inner, catalog, row));
    }

    /// Notes what the step of an action sets, and what its kind reads on its own.
    pub fn note_step(&mut self, step: &Step, catalog: &Catalog, row: &impl Fn() -> Place) {
        match step {
            Step::Set(target, value) | Step::Pick(target, value) => {
                self.note_term(value, catalog, row);
                // Adding to a variable is refused unless something else has set it.
                if !value.mentions(&|term| term == target) {
                    self.note_write(target, catalog);
                }
            }
            _ => step.terms().into_iter().for_each(|it| self.note_term(it, catalog, row)),
        }
        step.steps().into_iter().for_each(|it| self.note_step(it, catalog, row));
    }

    fn note_write(&mut self, target: &Expr, catalog: &Catalog) {
        match accessed(target, catalog) {
            Some((table, Some(name))) => {
                self.writes.push(Local { table: table.to_owned(), name: name.to_owned() });
            }
            Some((table, None)) => self.open_tables.push(table.to_owned()),
            None => {}
        }
    }
}

/// The table of the local variable that a term stands for, and its name if that is a constant.
fn accessed<'a>(term: &'a Expr, catalog: &'a Catalog) -> Option<(&'a str, Option<&'a str>)> {
    let Expr::Read { property, keys, .. } = term else { return None };
    let name = if let [Expr::Name(name)] = keys.as_slice() { Some(name.as_str()) } else { None };
    Some((table_of(property, catalog)?, name))
}

fn table_of<'a>(property: &str, catalog: &'a Catalog) -> Option<&'a str> {
    let member = catalog.member(property).filter(|member| member.component == LOCAL_VARIABLES)?;
    match &member.storage {
        Storage::Column(table) | Storage::HasEntry(table) => Some(table),
        _ => None,
    }
}

pub(crate) fn unknown_locals(
    project: &Project,
    catalog: &Catalog,
    uses: &[&LocalUses],
) -> Vec<Problem> {
    let mut reads = uses.iter().flat_map(|it| &it.reads).peekable();
    if reads.peek().is_none() {
        return Vec::new();
    }
    let written = uses.iter().flat_map(|it| &it.writes).map(|it| (&*it.table, &*it.name));
    let known: IndexSet<_> = declared(project, catalog)
        .chain(in_mocks(project))
        .chain(set_by_scenarios(project, catalog))
        .chain(written)
        .collect();
    let open: HashSet<_> = uses.iter().flat_map(|it| &it.open_tables).collect();
    let hints = OnceCell::new();
    reads
        .filter(|(it, _)| !open.contains(&it.table) && !known.contains(&(&*it.table, &*it.name)))
        .map(|(local, place)| {
            let message = hints.get_or_init(|| Hints::new(&known)).message(local);
            Problem::new(Code::UnknownLocalVariable, place.clone(), message)
        })
        .collect()
}

/// The table and name of each object variable that can be read as a local one.
fn declared<'a>(
    project: &'a Project,
    catalog: &'a Catalog,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    project.object_variables.iter().filter_map(|(name, it)| {
        let property = Property::of_object_variable(name, &it.value_type.runtime())?;
        Some((table_of(&property.path, catalog)?, name.as_str()))
    })
}

/// The table and name of each local variable that a mock or template has.
fn in_mocks(project: &Project) -> impl Iterator<Item = (&str, &str)> {
    let in_scenes = project.scenes.values().flat_map(|scene| scene.objects.values());
    let components = in_scenes
        .filter_map(|mock| mock.components.get(LOCAL_VARIABLES))
        .chain(project.templates.values().filter_map(|mock| mock.components.get(LOCAL_VARIABLES)));
    let tables = components.flat_map(|component| component.tables.iter());
    tables.flat_map(|(table, entries)| entries.keys().map(|name| (table.as_str(), name.as_str())))
}

fn set_by_scenarios<'a>(
    project: &'a Project,
    catalog: &'a Catalog,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    project.scenarios.values().flat_map(|it| &it.steps).filter_map(|(_, step)| {
        let ScenarioStep::SetProperty(_, property, keys, _) = step else { return None };
        table_of(property, catalog).zip(keys.first().and_then(Literal::as_text))
    })
}

/// The known local variables, arranged for telling which one was meant.
struct Hints<'a> {
    first_tables: HashMap<&'a str, &'a str>,
    by_table: HashMap<&'a str, NameIndex>,
    all: NameIndex,
}

impl<'a> Hints<'a> {
    fn new(known: &IndexSet<(&'a str, &'a str)>) -> Self {
        let tables: HashSet<_> = known.iter().map(|(table, _)| *table).collect();
        let names_in = |table| known.iter().filter(move |it| it.0 == table).map(|it| it.1);
        Self {
            first_tables: known.iter().rev().map(|&(table, name)| (name, table)).collect(),
            by_table: tables.into_iter().map(|it| (it, NameIndex::new(names_in(it)))).collect(),
            all: NameIndex::new(known.iter().map(|(_, name)| name)),
        }
    }

    fn message(&self, Local { table, name }: &Local) -> String {
        let hint = match self.first_tables.get(name.as_str()) {
            Some(other) => format!(" among the {table}; there is one among the {other}"),
            None => {
                // Of equally close names the first is offered, so those of the same type go first.
                let indexes = self.by_table.get(table.as_str()).into_iter().chain([&self.all]);
                did_you_mean(name, indexes.filter_map(|it| it.closest(name)))
            }
        };
        format!("nothing has or sets the local variable \"{name}\"{hint}")
    }
}
