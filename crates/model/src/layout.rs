//! Tells edits of the logic from those that only rearrange a graph.

use crate::machine::State;
use crate::sequence::Sequence;
use crate::{Named, PartId, Project};

impl Project {
    /// Whether a scenario goes the same way in both, as they differ at most in their scenarios,
    /// their notes, their colours and where their boxes stand.
    pub fn plays_like(&self, other: &Self) -> bool {
        // The cheap questions come first, since most edits are of logic.
        self.lists == other.lists
            && self.machines.shares_or(&other.machines, |a, b| states_play_alike(&a.top, &b.top))
            && self.sequences.shares_or(&other.sequences, |a, b| bare(a) == bare(b))
            && self.remainder() == other.remainder()
    }

    fn remainder(&self) -> Self {
        let (lists, machines, sequences, scenarios) = Default::default();
        Self { lists, machines, sequences, scenarios, ..self.clone() }
    }
}

impl State {
    /// Whether both have the same boxes in the same places, joined by the same arrows.
    pub fn is_arranged_like(&self, other: &Self) -> bool {
        fn arrows(state: &State) -> impl Iterator<Item = (PartId, &String)> {
            state.all_transitions().map(|(_, it)| (it.id(), &it.to))
        }
        let notes =
            |state: &Self| Vec::from_iter(state.notes.iter().map(|it| (it.id(), it.position)));
        (self.id(), self.position, &self.initial) == (other.id(), other.position, &other.initial)
            && (self.parallel, self.expanded) == (other.parallel, other.expanded)
            && (&self.markers, notes(self)) == (&other.markers, notes(other))
            && arrows(self).eq(arrows(other))
            && self.states.shares_or(&other.states, Self::is_arranged_like)
    }
}

fn states_play_alike(one: &State, other: &State) -> bool {
    let own = |state: &State| {
        let (position, expanded, color, note, notes, markers) = Default::default();
        State {
            position,
            expanded,
            color,
            note,
            notes,
            markers,
            states: Named::default(),
            ..state.clone()
        }
    };
    one.states.shares_or(&other.states, states_play_alike) && own(one) == own(other)
}

fn bare(sequence: &Sequence) -> Sequence {
    let mut bare = sequence.clone();
    (bare.notes, bare.markers) = Default::default();
    bare.triggers.values_mut().for_each(|trigger| trigger.position = None);
    bare
}
