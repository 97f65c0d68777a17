//! The limits on nesting. Reading and editing both hold to them, so the editor never writes what it
//! cannot read.

use std::sync::Arc;

use gatewright_runtime::limits::NESTING;

use crate::machine::{State, Transition};
use crate::{Asset, List, ListGraph, Named, Place, Project, Row};

type Within = Result<(), (Place, String)>;

fn too_deep(place: Place, what: &str) -> Within {
    Err((place, format!("{what} are nested deeper than the limit of {NESTING} levels")))
}

impl Project {
    pub(crate) fn check_limits(&self) -> Within {
        let graph = ListGraph::new(self);
        for (index, (name, list)) in self.lists.iter().enumerate() {
            let place = || Asset::List(name.clone()).into();
            check_groups(list, place)?;
            if graph.depth(index) > NESTING {
                return too_deep(place(), "lists that use lists");
            }
        }
        for (name, machine) in self.machines.iter() {
            check_states(&machine.any, &machine.states, &Asset::Machine(name.clone()).into(), 0)?;
        }
        for (name, sequence) in self.sequences.iter() {
            let of_triggers = sequence.triggers.values().flat_map(|it| [&it.start, &it.end]);
            let mut lists = [&sequence.enable, &sequence.disable].into_iter().chain(of_triggers);
            lists
                .try_for_each(|list| check_groups(list, || Asset::Sequence(name.clone()).into()))?;
        }
        Ok(())
    }
}

fn check_groups(list: &List, place: impl Fn() -> Place) -> Within {
    match list.rows.iter().position(|row| Row::group_depth(row) > NESTING) {
        Some(index) => too_deep(place().then(&["rows", &index.to_string()]), "groups"),
        None => Ok(()),
    }
}

fn check_states(
    transitions: &[Transition],
    states: &Named<Arc<State>>,
    place: &Place,
    depth: usize,
) -> Within {
    if depth > NESTING {
        return too_deep(place.clone(), "states");
    }
    transitions
        .iter()
        .try_for_each(|transition| check_groups(&transition.when, || place.clone()))?;
    states.iter().try_for_each(|(name, state)| {
        check_states(&state.transitions, &state.states, &place.then(&["states", name]), depth + 1)
    })
}
