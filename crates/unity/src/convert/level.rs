//! Gives the boxes of one level their places.

use std::sync::Arc;

use gatewright_model::machine::{EXIT, State, Transition, is_inside};

use super::places::{self, Labels};
use crate::controller::{Layer, Machine};

/// The boxes that are no states. They are numbered after the states.
const MARKERS: [&str; 3] = ["Entry", "Any State", "Exit"];

/// `level` is what `machine` has become, with all its transitions, and lies at `path`.
pub(super) fn place(level: &mut State, path: &str, machine: &Machine, layer: &Layer) {
    let [entry, any, exit] = [0, 1, 2].map(|it| level.states.len() + it);
    let mut arrows = Vec::new();
    arrows.extend(level.entry.iter().map(|it| (entry, false, it)));
    arrows.extend(level.transitions.iter().map(|it| (any, false, it)));
    for (index, child) in level.states.values().enumerate() {
        leaving(child, false, &mut |is_deep, it| arrows.push((index, is_deep, it)));
    }
    let mut labels = Labels::default();
    for &(from, starts_deep, transition) in &arrows {
        let end = child_at(level, path, &transition.to);
        if let Some((to, ends_deep)) = end.or((transition.to == EXIT).then_some((exit, false))) {
            // The label of an arrow that crosses a border names the state beyond it.
            let names = usize::from(starts_deep) + usize::from(ends_deep);
            labels.add(from, to, transition.when.rows.len() + names);
        }
    }
    let exits = arrows.iter().any(|(.., it)| it.to == EXIT);
    let any_spot = machine.any_spot.filter(|_| path.is_empty());
    let markers = [machine.entry_spot, any_spot, machine.exit_spot.filter(|_| exits)];
    let children = machine.children.iter().map(|it| layer.nodes[*it].spot);
    let junction = (level.states.len() > machine.children.len()).then_some(machine.exit_spot);
    let spots = Vec::from_iter(children.chain(junction).chain(markers));
    let mut points = places::arrange(&spots, &labels).into_iter();
    for (child, point) in level.states.values_mut().zip(&mut points) {
        let child = Arc::make_mut(child);
        // Unity's positions leave room for a sub-state machine's box, and not for what it holds.
        (child.position, child.expanded) = (point, (!child.states.is_empty()).then_some(false));
    }
    level.markers =
        MARKERS.into_iter().zip(points).filter_map(|(name, it)| Some((name, it?))).collect();
}

/// Visits the transitions of a state and of all inside it, which are deep.
fn leaving<'a>(state: &'a State, is_deep: bool, visit: &mut impl FnMut(bool, &'a Transition)) {
    state.transitions.iter().chain(&state.entry).for_each(|it| visit(is_deep, it));
    state.states.values().for_each(|child| leaving(child, true, visit));
}

/// The child that is or holds the state at `to`, and whether it holds it.
fn child_at(level: &State, path: &str, to: &str) -> Option<(usize, bool)> {
    let inside = to.get(path.len()..).filter(|_| to != EXIT && is_inside(to, path))?;
    let mut names = inside.trim_start_matches('/').split('/');
    Some((level.states.get_index_of(names.next()?)?, names.next().is_some()))
}
