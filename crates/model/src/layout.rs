//! Tells edits of the logic from those that only rearrange a graph.

use std::sync::Arc;

use crate::machine::{Machine, State};
use crate::sequence::Sequence;
use crate::{Named, Project};

impl Project {
    /// Whether a scenario goes the same way in both, as they differ at most in their scenarios,
    /// their notes and where their boxes stand.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.bare(other) == other.bare(self)
    }

    fn bare(&self, other: &Self) -> Self {
        let mut bare = Self { scenarios: Named::default(), ..self.clone() };
        let strip_machine = |machine: &mut Machine| strip_state(&mut machine.top);
        unshared(&mut bare.machines, &other.machines).for_each(strip_machine);
        unshared(&mut bare.sequences, &other.sequences).for_each(strip_sequence);
        bare
    }
}

/// What both sides share is equal anyway, and need not be copied.
fn unshared<'a, T: Clone>(
    own: &'a mut Named<Arc<T>>,
    others: &Named<Arc<T>>,
) -> impl Iterator<Item = &'a mut T> {
    own.iter_mut()
        .filter(|(name, it)| !others.get(*name).is_some_and(|other| Arc::ptr_eq(it, other)))
        .map(|(_, it)| Arc::make_mut(it))
}

fn strip_state(state: &mut State) {
    (state.position, state.note, state.notes, state.markers) = Default::default();
    state.states.values_mut().map(Arc::make_mut).for_each(strip_state);
}

fn strip_sequence(sequence: &mut Sequence) {
    (sequence.notes, sequence.markers) = Default::default();
    sequence.triggers.values_mut().for_each(|trigger| trigger.position = None);
}
