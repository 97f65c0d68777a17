//! The example projects, and how much their scenarios prove.

use std::sync::Arc;

use gatewright_catalog::{Catalog, Sort};
use gatewright_compiler::compile;
use gatewright_model::machine::{Machine, Transition};
use gatewright_model::{Asset, Place, Project, Row, RowId};
use gatewright_runtime::Export;
use gatewright_sim::{impossible_mocks, run_scenario, start_scenario};

use crate::game::Game;

const GUARD: &str = include_str!("../../../../projects/stealth-guard.ron");
const BOSS: &str = include_str!("../../../../projects/boss.ron");

#[test]
fn the_examples_are_formatted_and_faultless() {
    for text in [GUARD, BOSS] {
        let Game { project, catalog, compiled, .. } = Game::of_text(text);
        assert!(project.to_ron(&catalog) == text.replace("\r\n", "\n"), "{}", project.name);
        assert_eq!(compiled.all_problems(), []);
        assert_eq!(impossible_mocks(&project, &catalog), []);
    }
}

#[test]
fn their_scenarios_pass_and_their_exports_play_alike() {
    for Game { project, catalog, compiled, .. } in [GUARD, BOSS].map(Game::of_text) {
        let exported = Export::from_ron(&compiled.export_text().unwrap()).unwrap();
        for name in project.scenarios.keys() {
            let report = run_scenario(&compiled.play_export(), &project, &catalog, name).unwrap();
            assert!(
                report.failures.is_empty() && report.checked > 0,
                "{name}: {:#?}",
                report.failures
            );
            assert!(run_scenario(&exported, &project, &catalog, name) == Ok(report), "{name}");
        }
    }
}

/// Copies of a project with one change each, and what that is.
type Mutants = Vec<(String, Project)>;

fn with_a_row_inverted(project: &Project) -> Mutants {
    let named =
        project.lists.iter().map(|(name, list)| (Place::from(Asset::List(name.clone())), &**list));
    let mut lists: Vec<_> = named.collect();
    for (name, machine) in project.machines.iter() {
        let inner = machine.levels().flat_map(|(path, state)| state.lists(&path));
        lists.extend(
            inner.map(|(at, list)| (Place::from(Asset::Machine(name.clone())).inside(at), list)),
        );
    }
    let mut mutants = Mutants::new();
    for (place, list) in lists {
        let at = place.list().expect("the place of a list");
        let rows: Vec<(_, &Row)> = match list.sort {
            Sort::Condition => list.all_rows().map(|row| (at.clone(), row)).collect(),
            Sort::Action => {
                let gates = list
                    .all_rows()
                    .filter_map(|action| Some((at.gate_of(action.id), action.gate()?)));
                gates
                    .flat_map(|(at, gate)| gate.all_rows().map(move |row| (at.clone(), row)))
                    .collect()
            }
        };
        for (at, row) in rows {
            let mut mutant = project.clone();
            invert(&mut mutant.list_mut(at).expect("the list").rows, row.id);
            mutants.push((format!("{place}: {} inverted", row.kind), mutant));
        }
    }
    mutants
}

fn invert(rows: &mut [Row], id: RowId) {
    for row in rows {
        row.invert ^= row.id == id;
        invert(&mut row.rows, id);
    }
}

fn with_a_target_changed(project: &Project) -> Mutants {
    let mut mutants = Mutants::new();
    for (name, machine) in project.machines.iter() {
        for (source, transition) in transitions_of(machine) {
            for target in machine.paths().filter(|path| *path != transition.to) {
                let mut mutant = project.clone();
                let what = format!("{name}: {source} -> {target}, not {}", transition.to);
                let changed =
                    Arc::make_mut(&mut mutant.machines[name]).transition_mut(transition.id());
                changed.expect("the transition").to = target;
                mutants.push((what, mutant));
            }
        }
    }
    mutants
}

fn transitions_of(machine: &Machine) -> impl Iterator<Item = (String, &Transition)> {
    machine
        .levels()
        .flat_map(|(path, state)| state.all_transitions().map(move |(_, it)| (path.clone(), it)))
}

fn some_scenario_fails(project: Project, catalog: &Arc<Catalog>) -> bool {
    let (export, project) = (compile(&project, catalog).play_export(), Arc::new(project));
    project.scenarios.keys().any(|name| {
        let (mut run, mut play) =
            start_scenario(&export, &project, catalog, name).expect("it plays");
        let mut ticks = std::iter::from_fn(|| (!run.is_over(&play)).then(|| run.step(&mut play)));
        ticks.any(|(_, failures)| !failures.is_empty())
    })
}

#[track_caller]
fn assert_all_caught(text: &str, mutate: fn(&Project) -> Mutants, count: usize) {
    let Game { project, catalog, .. } = Game::of_text(text);
    let mutants = mutate(&project);
    assert_eq!(mutants.len(), count);
    let missed = mutants
        .into_iter()
        .filter_map(|(what, it)| (!some_scenario_fails(it, &catalog)).then_some(what));
    assert_eq!(missed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn inverting_any_row_fails_a_scenario() {
    assert_all_caught(GUARD, with_a_row_inverted, 14);
    assert_all_caught(BOSS, with_a_row_inverted, 9);
}

#[test]
fn changing_any_target_fails_a_scenario() {
    assert_all_caught(GUARD, with_a_target_changed, 6 * 4);
    assert_all_caught(BOSS, with_a_target_changed, 16 * 16 + 2);
}
