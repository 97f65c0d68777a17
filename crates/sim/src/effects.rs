//! The effects that the mock scene carries out, and what stands in for those of the game.

use std::borrow::Cow;
use std::sync::Arc;

use gatewright_catalog::pack::Answer;
use gatewright_catalog::{Catalog, RowKind, Sort};
use gatewright_runtime::export::{Action, State, Step, Transition};
use gatewright_runtime::{Export, Program};

pub(crate) type MockProgram = Program<usize, MockEffect>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MockEffect {
    Move,
    Turn,
    Spawn,
    Remove,
    /// The start of an action that the game carries out. Its mock body follows.
    Marker,
}

/// One of the effects that any body may use.
pub(crate) fn native(name: &str) -> Option<MockEffect> {
    Some(match name {
        "move" => MockEffect::Move,
        "turn" => MockEffect::Turn,
        "spawn" => MockEffect::Spawn,
        "remove" => MockEffect::Remove,
        _ => return None,
    })
}

pub(crate) fn bind(name: &str, catalog: &Catalog) -> Option<MockEffect> {
    let is_marker = || catalog.kind(Sort::Action, name).is_some_and(is_for_game);
    native(name).or_else(|| is_marker().then_some(MockEffect::Marker))
}

fn is_for_game(kind: &RowKind) -> bool {
    matches!(kind.answer, Answer::Effect { .. })
}

/// The export, with an instant marker and a mock body in place of each effect of the game's.
pub(crate) fn with_mock_bodies<'a>(export: &'a Export, catalog: &Catalog) -> Cow<'a, Export> {
    let mut export = Cow::Borrowed(export);
    if !export.machines.is_empty() && catalog.kinds(Sort::Action).any(is_for_game) {
        for machine in export.to_mut().machines.iter_mut().map(Arc::make_mut) {
            in_transitions(machine.entry.iter_mut().chain(&mut machine.any), catalog);
            in_states(&mut machine.states, catalog);
        }
    }
    export
}

fn in_states(states: &mut [State], catalog: &Catalog) {
    for state in states {
        for actions in [&mut state.on_enter, &mut state.on_exit, &mut state.actions] {
            in_actions(actions, catalog);
        }
        in_transitions(state.entry.iter_mut().chain(&mut state.transitions), catalog);
        in_states(&mut state.states, catalog);
    }
}

fn in_transitions<'a>(transitions: impl Iterator<Item = &'a mut Transition>, catalog: &Catalog) {
    transitions.for_each(|transition| in_actions(&mut transition.actions, catalog));
}

fn in_actions(actions: &mut [Action], catalog: &Catalog) {
    actions.iter_mut().for_each(|action| in_step(&mut action.step, catalog));
}

fn in_step(step: &mut Step, catalog: &Catalog) {
    match step {
        Step::Effect(effect) if bind(&effect.name, catalog) == Some(MockEffect::Marker) => {
            if let Some(body) = catalog.mock_body(effect) {
                let mut marker = effect.clone();
                marker.lasting = false;
                *step = Step::Steps(vec![Step::Effect(marker), body]);
            }
        }
        Step::Steps(steps) => steps.iter_mut().for_each(|step| in_step(step, catalog)),
        Step::If(_, then, otherwise) => {
            in_step(then, catalog);
            in_step(otherwise, catalog);
        }
        Step::Each { step, .. } => in_step(step, catalog),
        Step::Group(_, actions) => in_actions(actions, catalog),
        _ => {}
    }
}
