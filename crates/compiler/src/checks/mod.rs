//! Checks everything in a project but its rows.

mod arena;
mod mocks;
mod scenarios;

use gatewright_catalog::{Catalog, LIST_FIELD, builtin_packs};
use gatewright_model::store::entry_fault;
use gatewright_model::{
    Asset, ExportSettings, List, Named, OWN_PACK, Place, Project, Variable, is_pack_file,
};
use gatewright_runtime::Export;
use gatewright_runtime::export::{Binding, Expr};

pub(crate) use arena::arena;
pub(crate) use mocks::scenes;
pub(crate) use scenarios::scenarios;

use crate::problem::Fault;
use crate::scope::{Scope, unknown};
use crate::{Code, Problem};

pub(crate) fn packs(project: &Project, catalog: &Catalog) -> Vec<Problem> {
    let builtin_names = || builtin_packs().iter().map(|pack| &pack.name);
    let mut problems = Vec::new();
    for (index, entry) in project.packs.iter().enumerate() {
        let place = Place::from(Asset::Packs).then(&[&index.to_string()]);
        if let Some(cause) = entry_fault(entry) {
            problems.push(Problem::new(Code::FaultyPath, place, cause));
            continue;
        }
        match project.pack_files.get(entry) {
            Some(Err(error)) if error.position.is_some() => {
                problems.push(Problem::new(
                    Code::FaultyPack,
                    Asset::Pack(entry.clone()).into(),
                    error.to_string(),
                ));
            }
            Some(Err(error)) => {
                problems.push(Problem::new(Code::UnknownPack, place, format!("{entry}: {error}")))
            }
            None if !is_pack_file(entry) && !builtin_names().any(|name| name == entry) => {
                problems.push(
                    unknown(Code::UnknownPack, "built-in pack", entry, builtin_names()).at(place),
                );
            }
            _ => {}
        }
    }
    for fault in catalog.problems() {
        let home = project.own_packs().filter(|(_, name, _)| *name == fault.pack).last();
        let pack = Place::from(Asset::Pack(home.map_or(OWN_PACK, |(entry, ..)| entry).to_owned()));
        let problem = Problem::new(
            Code::FaultyPack,
            pack.then(&[fault.section.field(), &fault.entry]),
            fault.to_string(),
        );
        problems.push(Problem { expression: fault.expression.clone(), ..problem });
    }
    problems
}

pub(crate) fn export_paths(settings: &ExportSettings) -> Vec<Problem> {
    let paths = [("to", &settings.to), ("rust", &settings.rust), ("csharp", &settings.csharp)];
    let problem = |(field, entry): (&str, &String)| {
        let place = Place::from(Asset::Export).then(&[field]);
        Some(Problem::new(Code::FaultyPath, place, entry_fault(entry)?))
    };
    paths.into_iter().filter_map(problem).collect()
}

pub(crate) fn variables(
    project: &Project,
    scope: &Scope,
    head: &mut Export,
    problems: &mut Vec<Problem>,
) {
    for set in project.names.keys() {
        if scope.catalog.name_sets().get(set).is_some_and(|declared| declared.closed) {
            let message = "this set is closed, so a project cannot add names to it";
            problems.push(Problem::new(
                Code::UnknownName,
                Asset::Names(set.clone()).into(),
                message,
            ));
        }
    }
    for (name, variable) in project.all_variables() {
        let sort = if project.is_object_variable(name) {
            &mut head.object_variables
        } else {
            &mut head.variables
        };
        sort.push(binding(name, variable, Asset::Variable(name.clone()).into(), scope, problems));
    }
    for name in project.object_variables.keys().filter(|it| project.variables.contains_key(*it)) {
        let message = "a project variable and an object variable cannot share a name";
        problems.push(Problem::new(Code::NameTaken, Asset::Variable(name.clone()).into(), message));
    }
}

/// Checks a list's owner and parameters, and returns the parameters.
pub(crate) fn list_head(
    list: &List,
    place: &Place,
    scope: &Scope,
    problems: &mut Vec<Problem>,
) -> Vec<Binding> {
    let owners = scope.catalog.owners();
    if !list.owner.is_empty() && !owners.contains_key(&list.owner) {
        problems.push(
            unknown(Code::UnknownOwner, "owner", &list.owner, owners.keys())
                .at(place.then(&["owner"])),
        );
    }
    if list.parameters.contains_key(LIST_FIELD) {
        let fault = Fault::new(
            Code::UnknownParameter,
            format!("a parameter cannot be called \"{LIST_FIELD}\""),
        );
        problems.push(fault.at(place.then(&["parameters", LIST_FIELD])));
    }
    parameters(&list.parameters, place, scope, problems)
}

pub(crate) fn parameters(
    declared: &Named<Variable>,
    place: &Place,
    scope: &Scope,
    problems: &mut Vec<Problem>,
) -> Vec<Binding> {
    declared
        .iter()
        .map(|(name, it)| binding(name, it, place.then(&["parameters", name]), scope, problems))
        .collect()
}

/// A value that names something unknown is reported, and still bound, so its readers keep working.
fn binding(
    name: &str,
    variable: &Variable,
    place: Place,
    scope: &Scope,
    problems: &mut Vec<Problem>,
) -> Binding {
    let Variable { value_type, value } = variable;
    problems.extend(scope.constant(value, value_type).err().map(|fault| fault.at(place)));
    let blank = || Variable::blank(value_type.clone()).value.expression(value_type);
    Binding {
        name: name.to_owned(),
        value: value.expression(value_type).or_else(blank).unwrap_or(Expr::NoObject),
    }
}
