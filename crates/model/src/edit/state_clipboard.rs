//! Copying and pasting states and notes.

use std::sync::Arc;

use gatewright_catalog::Catalog;

use super::clipboard::Holding;
use super::{Clipping, EditError};
use crate::contents::make_distinct;
use crate::machine::{Found, Note, Point, State, child_path, is_within, split_path};
use crate::{Asset, Identity, PartId, Project, Sort};

/// In a clipping, this starts the path of a state that was copied too. No real path starts so.
const COPIED: &str = "/";

impl Project {
    /// Copies those of the chosen parts that are states or notes.
    pub fn copy_states(
        &self,
        machine: &str,
        chosen: &[PartId],
        catalog: &Catalog,
    ) -> Option<Clipping> {
        let source = self.machines.get(machine)?;
        let (mut clipping, mut paths) = (Clipping::default(), Vec::new());
        for (path, found) in chosen.iter().filter_map(|id| source.find(*id)) {
            match found {
                Found::State(state) if !path.is_empty() => {
                    let name = clipping.states.add(split_path(&path).1, Arc::new(state.clone()));
                    paths.push((path, format!("{COPIED}{name}")));
                }
                Found::Note(note) => clipping.notes.push(note.clone()),
                _ => {}
            }
        }
        let mut states = std::mem::take(&mut clipping.states);
        for state in states.values_mut().map(Arc::make_mut) {
            state.redirect(&paths);
            clipping.gather_uses(state, self, catalog);
            clipping.gather_for(state, self, &Asset::runnable(Sort::Machine, machine), catalog);
        }
        clipping.states = states;
        clipping.is_graph().then_some(clipping)
    }

    /// Adds copied states and notes to a level, with the first at `at`, and returns their ids. An
    /// arrow between two of them joins the copies.
    pub fn paste_states(
        &mut self,
        machine: &str,
        level: &str,
        at: Point,
        mut clipping: Clipping,
    ) -> Result<Vec<PartId>, EditError> {
        clipping.check_holds(Holding::States)?;
        if !clipping.states.is_empty() {
            self.machines.get(machine).ok_or(EditError::Gone)?.check_holds_states(level)?;
        }
        self.take_in(&mut clipping);
        self.take_in_parameters(&Asset::runnable(Sort::Machine, machine), &clipping.parameters);
        let Clipping { states, mut notes, .. } = clipping;
        let moved = shift_to(at, states.values().find_map(|it| it.position), &mut notes);
        let parent = self.machine_mut(machine)?.state_mut(level)?;
        let names: Vec<_> =
            states.iter().map(|(name, it)| (name, parent.adopt(name, it.clone()))).collect();
        let path =
            |(old, new): &(&String, String)| (format!("{COPIED}{old}"), child_path(level, new));
        let (paths, mut ids) = (names.iter().map(path).collect::<Vec<_>>(), Vec::new());
        for (_, name) in &names {
            let state = Arc::make_mut(&mut parent.states[name]);
            make_distinct(state);
            state.redirect(&paths);
            state.position = state.position.map(&moved);
            ids.push(state.id());
        }
        ids.extend(notes.iter().map(Note::id));
        parent.notes.extend(notes);
        Ok(ids)
    }
}

/// Moves pasted notes so that the first box, or else the first note, stands at `at`, and gives them
/// ids of their own. Returns how to move the boxes.
pub(super) fn shift_to(
    at: Point,
    first_box: Option<Point>,
    notes: &mut [Note],
) -> impl Fn(Point) -> Point + use<> {
    let (x, y) = first_box.or(notes.first().map(|it| it.position)).unwrap_or(at);
    let moved = move |it: Point| {
        (it.0.saturating_sub(x).saturating_add(at.0), it.1.saturating_sub(y).saturating_add(at.1))
    };
    notes.iter_mut().for_each(|note| {
        (note.identity, note.position) = (Identity::default(), moved(note.position))
    });
    moved
}

impl State {
    /// Points the transitions in it that lead into one of the old paths at the new one.
    fn redirect(&mut self, paths: &[(String, String)]) {
        self.change_states(&mut |state| {
            for (_, transition) in state.all_transitions_mut() {
                if let Some((old, new)) =
                    paths.iter().find(|(old, _)| is_within(&transition.to, old))
                {
                    transition.to.replace_range(..old.len(), new);
                }
            }
        });
    }
}
