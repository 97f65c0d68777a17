//! How a machine's states lie to each other, and what is known of the machines that they use.
//!
//! A used machine is analysed once, for all its uses. Its users see only its [`Summary`].

use std::collections::HashMap;

use gatewright_model::machine::{EXIT, child_path, is_within};

use super::echoes::Sent;
use super::reach::Finishing;
use crate::assets::Level;
use crate::facts::{Facts, Premises};
use crate::outside::Outside;

/// What is proven of a machine's inside. The default proves nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub finishing: Finishing,
    /// Nothing makes a transition to it, or to one of its states, be passed over.
    pub is_sure_to_enter: bool,
    /// No state has a can-exit list.
    pub is_free_to_leave: bool,
    /// No action sets anything.
    pub is_calm: bool,
    /// No transition leaves the state that uses it, as one between its top-level regions does.
    pub stays_inside: bool,
    pub sent_on_entering: Sent,
}

pub(super) struct Outline<'a> {
    pub levels: &'a [Level<'a>],
    pub outside: Outside,
    /// For each level, the machine that it uses.
    pub used: Vec<Option<&'a Summary>>,
    by_path: HashMap<&'a str, usize>,
}

impl<'a> Outline<'a> {
    pub fn new(levels: &'a [Level<'a>], facts: &'a Facts, premises: &mut Premises) -> Self {
        // A use with a fault has no name in the export, and so gets the default.
        let used = levels.iter().map(|level| {
            let state = level.state.filter(|_| !level.source.uses.is_empty())?;
            Some(premises.machine(facts, &state.uses))
        });
        let used = used.collect();
        let paths = levels.iter().map(|level| level.path.as_str());
        let by_path = paths.zip(0..).chain([(EXIT, 0)]).collect();
        Self { levels, outside: premises.outside.clone(), used, by_path }
    }

    /// The level at a path, or the one whose used machine has that state. Exit is the top.
    pub fn find(&self, path: &str) -> Option<usize> {
        let mut around = path.rmatch_indices('/').filter_map(|(end, _)| self.exactly(&path[..end]));
        self.exactly(path).or_else(|| around.next().filter(|it| self.used[*it].is_some()))
    }

    fn exactly(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    pub fn initial(&self, level: usize) -> Option<usize> {
        let Level { path, initial, .. } = &self.levels[level];
        self.exactly(&(!initial.is_empty()).then(|| child_path(path, initial))?)
    }

    /// The level, and then each one around it.
    pub fn outwards(&self, level: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(level), |it| self.levels[*it].parent)
    }

    /// The parallel levels around a level, innermost first.
    pub fn parallels_around(&self, level: usize) -> impl Iterator<Item = usize> {
        self.outwards(level).skip(1).filter(|it| self.levels[*it].is_parallel())
    }

    /// Whether both have the same innermost region, or lie in none.
    pub fn share_region(&self, one: usize, other: usize) -> bool {
        self.levels[one].region == self.levels[other].region
    }

    /// Whether a transition or entry of the level surely leaves the regions beside its own alone.
    pub fn stays_in_region(&self, from: usize, to: usize) -> bool {
        self.levels[from].region.is_none_or(|region| self.is_within(to, region))
    }

    /// Whether what happens in a region may make the ones beside it be left.
    pub fn has_ways_between_regions(&self) -> bool {
        self.levels.iter().enumerate().any(|(index, level)| {
            let ways = level.entry.iter().chain(level.transitions).filter(|it| it.active);
            ways.filter_map(|it| self.find(&it.to)).any(|to| !self.stays_in_region(index, to))
                || (level.region == Some(index)
                    && self.used[index].is_some_and(|it| !it.stays_inside))
        })
    }

    pub fn is_within(&self, level: usize, around: usize) -> bool {
        is_within(&self.levels[level].path, &self.levels[around].path)
    }

    pub fn can_be_active_together(&self, one: usize, other: usize) -> bool {
        let common = self.outwards(one).find(|it| self.is_within(other, *it)).unwrap_or(0);
        common == one || common == other || self.levels[common].is_parallel()
    }

    /// Whether it is a state without children of its own or of a used machine.
    pub fn is_leaf(&self, level: usize) -> bool {
        level > 0 && self.levels[level].children.is_empty() && self.used[level].is_none()
    }

    /// Whether the machine is in its final state while the level is active.
    pub fn is_at_end(&self, level: usize) -> bool {
        let outermost = self.outwards(level).find(|it| self.levels[*it].parent == Some(0));
        !self.levels[0].is_parallel() && outermost.is_some_and(|it| self.levels[it].source.is_final)
    }

    /// For each level, whether it or one inside it has something.
    pub fn any_inside(&self, has_own: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut inside: Vec<_> = (0..self.levels.len()).map(has_own).collect();
        for (index, level) in self.levels.iter().enumerate().rev() {
            if let Some(parent) = level.parent {
                inside[parent] |= inside[index];
            }
        }
        inside
    }
}
