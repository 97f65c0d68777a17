//! Adding, joining, nesting and removing the states of a machine.

use std::sync::Arc;

use gatewright_catalog::Catalog;

use super::{EditError, Shift};
use crate::machine::{
    Found, Machine, Part, Point, State, Transition, child_path, entry_may_lead, is_within,
    split_path,
};
use crate::{PartId, Project, Referent, Row, Subject};

/// Where an arrow starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The state at this path, or Any State for an empty one.
    State(String),
    /// The entry of the parent at this path, or of the machine for an empty one.
    Entry(String),
}

impl State {
    /// Adds a child under a free name, which it returns. The first becomes the initial one.
    pub(super) fn adopt(&mut self, wanted: &str, child: Arc<Self>) -> String {
        let name = self.states.add(wanted, child);
        if self.states.len() == 1 && !self.parallel {
            self.initial.clone_from(&name);
        }
        name
    }

    /// Takes a child out. If it was the initial one, the first that is left takes over.
    fn release(&mut self, name: &str) -> Option<Arc<Self>> {
        let child = self.states.shift_remove(name)?;
        if self.initial == name {
            self.initial = self.states.keys().next().cloned().unwrap_or_default();
        }
        Some(child)
    }
}

impl Machine {
    /// Adds a state to a level under a free name, and returns its path.
    pub fn add_state(
        &mut self,
        level: &str,
        wanted: &str,
        at: Option<Point>,
    ) -> Result<String, EditError> {
        self.check_holds_states(level)?;
        let state = Arc::new(State { position: at, ..State::default() });
        Ok(child_path(level, &self.state_mut(level)?.adopt(wanted, state)))
    }

    pub(super) fn check_holds_states(&self, path: &str) -> Result<(), EditError> {
        match &self.state(path).ok_or(EditError::Gone)?.uses {
            used if used.is_empty() => Ok(()),
            used => Err(EditError::Refused(format!("its states are those of \"{used}\""))),
        }
    }

    /// Adds a transition with the lowest priority.
    pub fn connect(&mut self, from: &Origin, to: &str) -> Result<PartId, EditError> {
        let transition = Transition::to(to);
        let id = transition.id();
        match from {
            Origin::State(path) => self.state_mut(path)?.transitions.push(transition),
            Origin::Entry(path) => self.state_mut(path)?.entry.push(transition),
        }
        self.retarget(id, to).map(|()| id)
    }

    pub fn retarget(&mut self, transition: PartId, to: &str) -> Result<(), EditError> {
        if !self.has_target(to) {
            return Err(EditError::Gone);
        }
        if let Some((parent, Found::Transition(Part::Entry(_), _))) = self.find(transition)
            && !entry_may_lead(&parent, to)
        {
            return Err(EditError::Refused("an entry cannot lead back to itself".to_owned()));
        }
        self.transition_mut(transition).map(|it| to.clone_into(&mut it.to))
    }

    /// Makes a state the one that its parent starts in.
    pub fn make_initial(&mut self, path: &str) -> Result<(), EditError> {
        let (parent, name) = split_path(path);
        let parent = self.state_mut(parent)?;
        if parent.parallel {
            return Err(EditError::Refused("all regions start together".to_owned()));
        }
        name.clone_into(&mut parent.initial);
        Ok(())
    }

    /// Moves a transition past its neighbour in priority, as far as there is room.
    pub fn shift_transition(&mut self, id: PartId, shift: Shift) -> Result<(), EditError> {
        let State { entry, transitions, .. } = self.holder_mut(id)?;
        for siblings in [entry, transitions] {
            if let Some(index) = siblings.iter().position(|it| it.id() == id) {
                let other = if shift == Shift::Up { index.saturating_sub(1) } else { index + 1 };
                let last = siblings.len() - 1;
                siblings.swap(index, other.min(last));
            }
        }
        Ok(())
    }

    /// Gives a state another place among its siblings, which for a region is its turn in a tick.
    pub fn reorder_state(&mut self, path: &str, index: usize) -> Result<(), EditError> {
        let (parent, name) = split_path(path);
        let siblings = &mut self.state_mut(parent)?.states;
        let (from, last) =
            (siblings.get_index_of(name).ok_or(EditError::Gone)?, siblings.len() - 1);
        siblings.move_index(from, index.min(last));
        Ok(())
    }

    /// Gives some transitions a copy of another's conditions in place of their own.
    pub fn copy_conditions(&mut self, from: PartId, to: &[PartId]) -> Result<(), EditError> {
        let Transition { when, combine, .. } = self.transition_mut(from)?.clone();
        for &id in to.iter().filter(|&&id| id != from) {
            let transition = self.transition_mut(id)?;
            (transition.when, transition.combine) = (when.clone(), combine);
            transition.when.rows.iter_mut().for_each(Row::make_distinct);
        }
        Ok(())
    }

    /// Removes states, transitions and notes. The transitions that lead to a state go with it.
    pub fn remove(&mut self, chosen: &[PartId]) {
        let paths = chosen.iter().filter_map(|id| self.path_of(*id).ok());
        let paths: Vec<_> = paths.filter(|path| !path.is_empty()).collect();
        for (parent, name) in paths.iter().map(|path| split_path(path)) {
            self.state_mut(parent).ok().and_then(|parent| parent.release(name));
        }
        let stays = |it: &Transition| {
            !chosen.contains(&it.id()) && !paths.iter().any(|gone| is_within(&it.to, gone))
        };
        self.top.change_states(&mut |state| {
            state.entry.retain(stays);
            state.transitions.retain(stays);
            state.notes.retain(|note| !chosen.contains(&note.id()));
        });
    }
}

impl Project {
    /// Moves a state into another parent, and returns its new path. Every reference follows.
    pub fn move_state(
        &mut self,
        machine: &str,
        path: &str,
        into: &str,
        catalog: &Catalog,
    ) -> Result<String, EditError> {
        let (parent, name) = split_path(path);
        if is_within(into, path) {
            return Err(EditError::Refused(format!("\"{name}\" cannot go inside itself")));
        } else if into == parent {
            return Ok(path.to_owned());
        }
        let edited = self.machine_mut(machine)?;
        edited.check_holds_states(into)?;
        let state = edited.state_mut(parent)?.release(name).ok_or(EditError::Gone)?;
        let new = child_path(into, &edited.state_mut(into)?.adopt(name, state));
        self.redirect(&Subject::new(Referent::State(machine.to_owned()), path), &new, catalog);
        Ok(new)
    }

    /// Puts sibling states into a new parent that stands where the first did, and returns its path.
    pub fn nest_states(
        &mut self,
        machine: &str,
        paths: &[String],
        catalog: &Catalog,
    ) -> Result<String, EditError> {
        let first = paths.first().ok_or(EditError::Gone)?;
        let (level, edited) = (split_path(first).0, self.machine_mut(machine)?);
        let initial = child_path(level, &edited.state_mut(level)?.initial);
        let position = edited.state_mut(first)?.position;
        let parent = edited.add_state(level, "Parent", position)?;
        for path in paths {
            let moved = self.move_state(machine, path, &parent, catalog)?;
            if *path == initial {
                self.machine_mut(machine)?.make_initial(&moved)?;
                self.machine_mut(machine)?.make_initial(&parent)?;
            }
        }
        Ok(parent)
    }

    /// Renames a state itself, once the references to it have been.
    pub(super) fn rename_state(
        &mut self,
        machine: &str,
        old: &str,
        new: &str,
    ) -> Result<(), EditError> {
        let ((parent, old), (_, new)) = (split_path(old), split_path(new));
        let parent = self.machine_mut(machine)?.state_mut(parent)?;
        parent.states.rename(old, new);
        if parent.initial == old {
            new.clone_into(&mut parent.initial);
        }
        Ok(())
    }
}
