//! Compiling after an edit gives what compiling afresh does.

use std::sync::Arc;

use gatewright_catalog::{Catalog, Type};
use gatewright_compiler::{Compiler, compile};
use gatewright_model::machine::{Machine, State, Transition};
use gatewright_model::{List, Named, Project, Row, Variable};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::project;

/// Some of its names are equally close to two known ones.
const PROJECT: &str = r#"
    names: {"Tag": {"Red1": (), "Red2": ()}},
    variables: {"Range1": 2.5, "Range2": 3, "Alarm": true},
    lists: {
        "A": (rows: [
            (kind: "distance", with: {"to": "Guard1", "distance": (var: "Range1")}, debug: true),
            (kind: "list", with: {"list": "B", "Reach": (var: "Range2")}),
        ]),
        "B": (parameters: {"Reach": 1.0}, rows: [
            (kind: "distance", with: {"to": "Guard", "distance": (param: "Reach")}),
            (kind: "group", rows: [(kind: "list", with: {"list": "C"})]),
        ]),
        "C": (rows: [
            (kind: "tags", with: {"tags": ["Red"]}),
            (kind: "tags", with: {"tags": ["Red1"]}),
            (kind: "animal"),
        ]),
    },
    machines: {"M": (initial: "One", states: {
        "One": (transitions: [(to: "Two", when: (rows: [(kind: "list", with: {"list": "A"})]))]),
        "Two": (initial: "Inner", transitions: [(to: "One")], states: {
            "Inner": (transitions: [(to: "Three", when: (rows: [(kind: "tags", with: {"tags": ["Red"]})]))]),
        }),
        "Three": (transitions: [(to: "Two/Inner")]),
    })},
    scenes: {"Yard": (objects: {"Guard1": (), "Guard2": ()})},
"#;

/// A change to a project, given a number to pick by. Like the editor's, it shares what it leaves.
type Edit = fn(&mut Project, usize);

const EDITS: [Edit; 18] = [
    |project, pick| {
        toggle(&mut project.variables, ["Range1", "Range2"][pick % 2], Variable::blank(Type::Float))
    },
    |project, pick| {
        let value_type = [Type::Bool, Type::Int, Type::Float][pick % 3].clone();
        project.variables.insert("Range1".into(), Variable::blank(value_type));
    },
    |project, _| project.variables.reverse(),
    |project, _| toggle(&mut project.names["Tag"], "Red1", Default::default()),
    |project, _| project.names["Tag"].reverse(),
    |project, _| {
        toggle(
            &mut Arc::make_mut(&mut project.scenes["Yard"]).objects,
            "Guard1",
            Default::default(),
        )
    },
    |project, _| Arc::make_mut(&mut project.scenes["Yard"]).objects.reverse(),
    |project, pick| toggle(&mut project.lists, ["B", "C"][pick % 2], Arc::default()),
    |project, _| project.lists.reverse(),
    |project, pick| {
        let row = Row::new("list", [("list", ["A", "B", "C"][pick % 3].into())]);
        list(project, pick / 3).rows.push(row);
    },
    |project, pick| drop(list(project, pick).rows.pop()),
    |project, pick| {
        toggle(&mut list(project, pick).parameters, "Reach", Variable::blank(Type::Int))
    },
    |project, pick| list(project, pick).rows.iter_mut().for_each(|row| row.invert ^= true),
    // A held row is an error unless the machine uses its list.
    |project, pick| {
        list(project, pick).rows.iter_mut().for_each(|row| row.held_for = Some(1.0.into()))
    },
    |project, _| toggle(&mut machine(project).top.states, "Three", Arc::default()),
    |project, _| machine(project).top.states.reverse(),
    |project, pick| conditions(project, pick).for_each(|list| list.active ^= true),
    |project, pick| {
        let row = Row::new("list", [("list", ["A", "B", "C"][pick / 3].into())]);
        conditions(project, pick).for_each(|list| list.rows = vec![row.clone()]);
    },
];

fn machine(project: &mut Project) -> &mut Machine {
    Arc::make_mut(&mut project.machines["M"])
}

fn conditions(project: &mut Project, pick: usize) -> impl Iterator<Item = &mut List> {
    let state = machine(project).state_mut(["One", "Two", "Two/Inner"][pick % 3]);
    state.into_iter().flat_map(|it| &mut it.transitions).map(|it| &mut it.when)
}

fn toggle<T>(named: &mut Named<T>, name: &str, item: T) {
    if named.shift_remove(name).is_none() {
        named.insert(name.to_owned(), item);
    }
}

fn list(project: &mut Project, pick: usize) -> &mut List {
    let index = pick % project.lists.len();
    Arc::make_mut(&mut project.lists[index])
}

fn assert_as_fresh(compiler: &mut Compiler, project: &Project, catalog: &Arc<Catalog>) {
    let (again, fresh) = (compiler.compile(project, catalog), compile(project, catalog));
    assert_eq!(again.problems(), fresh.problems());
    assert_eq!(again.play_export(), fresh.play_export());
    assert_eq!(again.play_export().find_needs().err(), None, "a half-finished project has to play");
    for (name, list) in project.lists.iter() {
        let export = again.preview_export(name);
        assert_eq!(export, fresh.preview_export(name));
        assert_eq!(export.find_needs().err(), None, "a half-finished list has to preview");
        for row in list.all_rows() {
            assert_eq!(again.gizmos(name, row.id), fresh.gizmos(name, row.id));
        }
    }
}

#[test]
fn any_run_of_edits_compiles_as_a_fresh_project_does() {
    assert_edits_compile_as_fresh(PROJECT, &EDITS);
}

/// All of its assets depend on the states, parameters or triggers of others.
const WITH_USES: &str = r#"
    variables: {"Gold": 3},
    object_variables: {"Ammo": 2},
    lists: {
        "Row": (rows: [(kind: "in_state", with: {"machine": "M", "state": "Use/Two"})]),
        "Formula": (rows: [(kind: "formula", with: {"test": "in_state(self, 'U', 'Two') and Guard.Ammo > Gold"})]),
        "Stage": (rows: [(kind: "trigger_stage", with: {"sequence": "S", "trigger": "First"})]),
    },
    machines: {
        "M": (parameters: {"Size": 1.0}, initial: "Use", states: {
            "Use": (uses: "U", with: {"Reach": (formula: "Size + Ammo")}),
            "Both": (parallel: true, transitions: [(to: "Use/Two")], states: {"Left": (), "Right": (uses: "U")}),
        }),
        "U": (parameters: {"Reach": 1.0}, initial: "One", states: {
            "One": (actions: [(kind: "wait", with: {"seconds": (formula: "Reach * Gold")})]),
            "Two": (),
        }),
    },
    sequences: {"S": (triggers: {"First": ()})},
    watchers: {"W": (repeat: (formula: "if in_state(self, 'M', 'Use/Two') then 1 else 2"))},
    scenes: {"Yard": (objects: {"Guard": ()})},
"#;

const EDITS_OF_USES: [Edit; 10] = [
    |project, _| toggle(&mut named(project, 1).top.states, "Two", Arc::default()),
    |project, pick| {
        let value_type = [Type::Float, Type::Object, Type::Bool][pick % 3].clone();
        toggle(
            &mut named(project, pick / 3).parameters,
            ["Size", "Reach"][pick / 3 % 2],
            Variable::blank(value_type),
        );
    },
    |project, pick| {
        toggle(&mut named(project, pick).parameters, "Gold", Variable::blank(Type::Text))
    },
    |project, pick| change_state(project, 1, "One", |it| it.uses = ["", "M", "U"][pick % 3].into()),
    |project, pick| change_state(project, 0, "Use", |it| it.uses = ["", "M", "U"][pick % 3].into()),
    |project, pick| change_state(project, 0, "Both", |it| it.set_parallel(pick % 2 == 0)),
    |project, pick| {
        let entry = Transition { to: "Use".into(), ..Transition::default() };
        change_state(project, 0, "Both/Left", |it| it.entry = vec![entry; pick % 2]);
    },
    |project, pick| drop(project.set_per_object(["Gold", "Ammo"][pick % 2], pick < 5)),
    |project, pick| {
        let variables =
            if pick < 5 { &mut project.variables } else { &mut project.object_variables };
        toggle(variables, ["Guard", "Ammo"][pick % 2], Variable::blank(Type::Int));
    },
    |project, _| {
        toggle(
            &mut Arc::make_mut(&mut project.sequences["S"]).triggers,
            "First",
            Default::default(),
        )
    },
];

fn named(project: &mut Project, pick: usize) -> &mut Machine {
    Arc::make_mut(&mut project.machines[pick % 2])
}

fn change_state(
    project: &mut Project,
    machine: usize,
    path: &str,
    change: impl FnOnce(&mut State),
) {
    change(named(project, machine).state_mut(path).expect("no edit removes it"));
}

#[test]
fn edits_of_used_machines_parameters_and_variables_compile_as_a_fresh_project_does() {
    assert_edits_compile_as_fresh(WITH_USES, &EDITS_OF_USES);
}

fn assert_edits_compile_as_fresh(fields: &str, possible: &[Edit]) {
    let start = project(fields);
    let catalog = Arc::new(start.catalog());
    let config = Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(edits in vec((0..possible.len(), 0..9_usize), 1..12))| {
        let (mut project, mut compiler) = (start.clone(), Compiler::default());
        assert_as_fresh(&mut compiler, &project, &catalog);
        for (edit, pick) in edits {
            possible[edit](&mut project, pick);
            assert_as_fresh(&mut compiler, &project, &catalog);
        }
    });
}

#[test]
fn another_catalog_compiles_every_list_again() {
    let (mut project, mut compiler) = (project(PROJECT), Compiler::default());
    let before = compiler.compile(&project, &Arc::new(project.catalog()));
    project.packs.push("creatures".into());
    let after = compiler.compile(&project, &Arc::new(project.catalog()));
    assert_eq!([before, after].map(|it| it.problems_of("C").len()), [2, 1]);
}

#[test]
fn a_new_name_compiles_again_only_what_had_a_problem() {
    let mut project = project(
        r#"lists: {"Sound": (), "Faulty": (rows: [(kind: "list", with: {"list": "New"})])}"#,
    );
    let (mut compiler, catalog) = (Compiler::default(), Arc::new(project.catalog()));
    let before = compiler.compile(&project, &catalog);
    project.lists.insert("New".into(), Arc::default());
    let after = compiler.compile(&project, &catalog);
    assert_eq!([&before, &after].map(|it| it.problems().len()), [1, 0]);
    assert!(Arc::ptr_eq(&before.play_export().lists[0], &after.play_export().lists[0]));
}

#[test]
fn a_list_that_an_edit_leaves_alone_is_not_compiled_again() {
    let (mut project, mut compiler) = (project(PROJECT), Compiler::default());
    let catalog = Arc::new(project.catalog());
    let before = compiler.compile(&project, &catalog).preview_export("A").lists;
    list(&mut project, 0).rows[0].invert = true;
    let after = compiler.compile(&project, &catalog).preview_export("A").lists;
    let shared: Vec<_> = before.iter().zip(&after).map(|(a, b)| Arc::ptr_eq(a, b)).collect();
    assert_eq!(shared, [false, true, true]);
}
