//! Rust and C# constants for the names that game code uses.

mod csharp;
mod identifiers;
mod rust;

use gatewright_catalog::{Catalog, sentence_case};
use gatewright_model::store::GENERATED_MARK;
use gatewright_model::{Asset, Project, SORTS, Sort, field_of, parts_field_of};
use gatewright_runtime::Export;
use indexmap::IndexSet;

/// The names of a project, sorted into modules or classes.
#[derive(Debug)]
pub(crate) struct Constants(Vec<Group>);

#[derive(Debug)]
struct Group {
    title: String,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    Constants(Form, IndexSet<String>),
    Groups(Vec<Group>),
}

/// What game code hands over or compares with.
#[derive(Clone, Copy, Debug)]
enum Form {
    Text,
    Name,
}

impl Constants {
    /// The names of a project and of its export, whose needs have been filled in.
    pub(crate) fn of(project: &Project, catalog: &Catalog, export: &Export) -> Self {
        let needs = &export.needs;
        let runnables = SORTS.iter().flat_map(|&sort| runnables(sort, project));
        let sets = catalog.name_sets().keys().map(|set| names_of(set, project, catalog));
        let others = [
            texts("Variables", project.variables.keys()),
            texts("Object variables", project.object_variables.keys()),
            nested(
                "Parameters",
                project.machines.iter().map(|(name, it)| texts(name, it.parameters.keys())),
            ),
            texts("Objects", &needs.objects),
            texts("Properties", needs.properties.iter().map(|it| it.signature())),
            texts("Effects", needs.effects.iter().map(|it| &it.name)),
            group("Reactions", Form::Name, project.reactions.keys()),
            group("Templates", Form::Name, project.templates.keys()),
            nested("Names", sets),
        ];
        Self(filled(
            [texts("Lists", project.lists.keys())].into_iter().chain(runnables).chain(others),
        ))
    }
}

fn group(title: &str, form: Form, names: impl IntoIterator<Item = impl Into<String>>) -> Group {
    let names = names.into_iter().map(Into::into).collect();
    Group { title: title.to_owned(), contents: Contents::Constants(form, names) }
}

fn texts(title: &str, names: impl IntoIterator<Item = impl Into<String>>) -> Group {
    group(title, Form::Text, names)
}

fn nested(title: &str, groups: impl Iterator<Item = Group>) -> Group {
    Group { title: title.to_owned(), contents: Contents::Groups(filled(groups)) }
}

fn filled(groups: impl IntoIterator<Item = Group>) -> Vec<Group> {
    let has_any = |group: &Group| match &group.contents {
        Contents::Constants(_, names) => !names.is_empty(),
        Contents::Groups(groups) => !groups.is_empty(),
    };
    groups.into_iter().filter(has_any).collect()
}

/// The names of the assets of one sort, and then those of their parts.
fn runnables(sort: Sort, project: &Project) -> impl Iterator<Item = Group> {
    let names = project.names_of(sort);
    let parts_of = |name: &&String| match sort {
        Sort::Machine => texts(name, project.states_in_run(name).into_iter().map(|it| it.0)),
        _ => texts(
            name,
            project.parts_of(&Asset::runnable(sort, *name)).into_iter().map(|it| it.name),
        ),
    };
    let parts =
        parts_field_of(sort).map(|field| nested(&sentence_case(field), names.iter().map(parts_of)));
    [texts(&sentence_case(field_of(sort)), names)].into_iter().chain(parts)
}

/// A free set, such as the signals, also has the names that rows bring up.
fn names_of(set: &str, project: &Project, catalog: &Catalog) -> Group {
    let declared = project.names_in(set, catalog).into_iter().map(str::to_owned);
    let is_free = catalog.name_sets().get(set).is_some_and(|it| it.free);
    let used = is_free.then(|| project.names_in_use(set, catalog)).into_iter().flatten();
    group(set, Form::Name, declared.chain(used).filter(|name| !name.is_empty()))
}

fn header() -> String {
    format!("{GENERATED_MARK} Edits are lost. </auto-generated>\n")
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}
