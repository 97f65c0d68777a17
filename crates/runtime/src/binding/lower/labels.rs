//! Jumps between steps that are written from first to last, and so often lead to one that is not
//! there yet.

use crate::running::act::step::{DONE, Pc, REFUSED, Step};

/// Stands for a place in the code until its block is finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(pub Pc);

/// Where a step leads when it has ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exits {
    pub done: Label,
    pub refused: Label,
}

impl Exits {
    /// Those of code that is run by itself, and so returns its outcome.
    pub const OUTCOMES: Self = Self { done: Label(DONE), refused: Label(REFUSED) };

    pub fn both(label: Label) -> Self {
        Self { done: label, refused: label }
    }

    /// Whether anything depends on how the step ends.
    pub fn differ(self) -> bool {
        self.done != self.refused
    }
}

#[derive(Default)]
pub(super) struct Labels(Vec<Pc>);

impl Labels {
    pub fn add(&mut self) -> Label {
        self.0.push(DONE);
        Label(self.0.len() as Pc - 1)
    }

    pub fn place(&mut self, label: Label, at: Pc) {
        self.0[label.0 as usize] = at;
    }

    /// Replaces the labels in the steps with the places that they stand for.
    pub fn resolve(&self, steps: &mut [Step]) {
        for label in steps.iter_mut().flat_map(|it| [&mut it.on_done, &mut it.on_refused]) {
            *label = self.0.get(*label as usize).copied().unwrap_or(*label);
        }
    }
}
