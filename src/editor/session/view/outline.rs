//! The lines of a machine's outline.

use std::collections::HashSet;
use std::sync::Arc;

use gatewright_model::PartId;
use gatewright_model::machine::{Machine, State, child_path};

#[derive(Default)]
pub struct Outline {
    pub is_shown: bool,
    /// The selected state that was last scrolled to.
    pub scrolled_to: Option<PartId>,
    folded: HashSet<PartId>,
    /// With the machine that they were made from.
    lines: Option<(Arc<Machine>, Arc<[OutlineLine]>)>,
}

pub struct OutlineLine {
    pub id: PartId,
    pub path: String,
    pub depth: usize,
    pub is_folded: bool,
}

impl Outline {
    /// One for each state that is not inside a folded one, each parent before its children.
    pub fn lines(&mut self, machine: &Arc<Machine>) -> Arc<[OutlineLine]> {
        if let Some((_, lines)) = self.lines.as_ref().filter(|it| Arc::ptr_eq(&it.0, machine)) {
            return lines.clone();
        }
        let mut lines = Vec::new();
        self.add_children(&machine.top, "", 0, &mut lines);
        self.lines.insert((machine.clone(), lines.into())).1.clone()
    }

    fn add_children(&self, parent: &State, path: &str, depth: usize, lines: &mut Vec<OutlineLine>) {
        for (name, state) in parent.states.iter() {
            let (id, path) = (state.id(), child_path(path, name));
            let is_folded = self.folded.contains(&id);
            lines.push(OutlineLine { id, path: path.clone(), depth, is_folded });
            if !is_folded {
                self.add_children(state, &path, depth + 1, lines);
            }
        }
    }

    pub fn fold_or_unfold(&mut self, state: PartId) {
        if !self.folded.remove(&state) {
            self.folded.insert(state);
        }
        self.lines = None;
    }
}
