use std::sync::Arc;

use gatewright_analysis::Analyser;
use gatewright_catalog::Type;
use gatewright_compiler::Compiler;
use gatewright_model::machine::{State, Transition};
use gatewright_model::{Project, Variable};

use crate::support::*;

#[test]
fn an_edit_reanalyses_what_it_touched_and_the_users_of_that() {
    let (inner, user) = (list(&[flag("A")]), list(&[uses("Inner"), flag("B"), flag("A")]));
    let other = list(&[flag("C")]);
    let mut project =
        project(&format!(r#"lists: {{"Inner": {inner}, "User": {user}, "Other": {other}}}"#));
    let catalog = Arc::new(project.catalog());
    let (mut compiler, mut analyser) = (Compiler::default(), Analyser::default());
    let mut redone = |project: &Project| {
        let found = analyser.analyse(project, &catalog, &compiler.compile(project, &catalog));
        assert_eq!(found.warnings, report(project).warnings);
        found.analysed.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(redone(&project), "Inner, User, Other");
    project.list_mut("Inner").unwrap().rows[0].invert = true;
    assert_eq!(redone(&project), "Inner, User");
    project.variables.add("New", Variable::blank(Type::Int));
    assert_eq!(redone(&project), "");
    project.list_mut("Other").unwrap().rows.clear();
    assert_eq!(redone(&project), "Other");
}

/// Analyses projects one after another, and holds each result to that of a fresh analysis.
fn in_turn(mut project: Project, edits: &[&dyn Fn(&mut Project)]) -> Vec<(String, usize)> {
    let catalog = Arc::new(project.catalog());
    let (mut compiler, mut analyser) = (Compiler::default(), Analyser::default());
    analyser.analyse(&project, &catalog, &compiler.compile(&project, &catalog));
    let after = |edit: &&dyn Fn(&mut Project)| {
        edit(&mut project);
        let found = analyser.analyse(&project, &catalog, &compiler.compile(&project, &catalog));
        assert_eq!(found.warnings, report(&project).warnings);
        let redone: Vec<_> = found.analysed.iter().map(|it| it.name()).collect();
        (
            redone.join(", "),
            proven(&project).iter().filter(|it| it.code.name() == "unreachable-state").count(),
        )
    };
    edits.iter().map(after).collect()
}

fn state<'p>(project: &'p mut Project, machine: &str, path: &str) -> &'p mut State {
    Arc::make_mut(&mut project.machines[machine]).state_mut(path).expect("it is there")
}

#[test]
fn an_edit_of_a_machine_reaches_its_users_and_the_machines_that_it_uses_only_if_it_matters() {
    let machines = format!(
        r#"machines: {{
            "Top": (initial: "P", states: {{"P": (uses: "Middle", transitions: [(to: "Q", check: OnStateFinished)]), "Q": ()}}),
            "Middle": (initial: "P", states: {{"P": (uses: "Inner", transitions: [(to: "Q", check: OnStateFinished)]), "Q": (is_final: true)}}),
            "Inner": (initial: "P", states: {{"P": (transitions: [{}]), "Q": (is_final: true), "Side": ()}}),
        }}"#,
        on("A", "Q")
    );
    let found = in_turn(
        project(&machines),
        &[
            &|it| state(it, "Inner", "P").transitions[0].when.rows[0].invert = true,
            &|it| state(it, "Inner", "Q").is_final = false,
            &|it| state(it, "Top", "P").transitions.push(Transition::to("P/P/Side")),
        ],
    );
    let expected = [("Inner", 1), ("Inner, Middle, Top", 3), ("Inner, Middle, Top", 2)];
    assert_eq!(found, expected.map(|(redone, lost)| (redone.to_owned(), lost)));
}

#[test]
fn declaring_a_local_variable_makes_its_readers_use_it() {
    let mock = r#"(components: {"LocalVariables": (tables: {"ints": {"Ammo": {"int": 1}}})})"#;
    let project = project(&format!(r#"scenes: {{"Main": (objects: {{"Archer": {mock}}})}}"#));
    in_turn(project, &[&|it| drop(it.object_variables.add("Ammo", Variable::blank(Type::Int)))]);
}
