//! Finds what nothing in the project uses.

use std::collections::HashSet;

use gatewright_compiler::{Code, Problem};
use gatewright_model::{Asset, Project, Referent, SORTS, Subject};

use crate::causes::Warning;
use crate::checks::Findings;

pub(crate) fn check(project: &Project, all: &[(&Asset, &Findings)]) -> Vec<Warning> {
    let used: HashSet<_> = all.iter().flat_map(|(_, it)| &it.references).collect();
    let is_unused = |referent, name: &String| !used.contains(&Subject::new(referent, name));
    let variables = project.all_variables().map(|(name, _)| name);
    let variables = variables.filter(|name| is_unused(Referent::Variable, name));
    let variables = variables.map(|name| {
        let place = Asset::Variable(name.clone()).into();
        Problem::new(Code::UnusedVariable, place, "nothing in the project uses this variable")
    });
    // The game calls a list that has an owner, and every list of a project in which nothing runs.
    let runs = SORTS.iter().any(|sort| !project.names_of(*sort).is_empty());
    let lists =
        project.lists.iter().filter(|(_, list)| runs && list.active && list.owner.is_empty());
    let lists = lists.filter(|(name, _)| is_unused(Referent::List, name)).map(|(name, _)| {
        let message = "nothing in the project uses this list; if the game does, give it an owner";
        Problem::new(Code::UnusedList, Asset::List(name.clone()).into(), message)
    });
    lists.chain(variables).map(Warning::from).collect()
}
