//! Finds the states that a machine never comes to, and whether it can finish.

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::{Part, Timing};
use gatewright_model::{Inner, ListSlot, Place};

use super::outline::Outline;
use super::{DeadLists, actions};
use crate::assets::Level;

struct Search<'a> {
    outline: &'a Outline<'a>,
    dead: &'a DeadLists,
    is_reached: Vec<bool>,
    /// A transition to a state inside a parent reaches the parent, but not its initial state.
    is_target: Vec<bool>,
    can_finish: Vec<bool>,
    /// How many regions of each level are known to be able to finish.
    finishing_regions: Vec<usize>,
    pending: Vec<usize>,
}

/// Returns whether the machine is proven never to finish.
pub(super) fn check(
    outline: &Outline,
    place: &Place,
    dead: &DeadLists,
    warnings: &mut Vec<Problem>,
) -> bool {
    let levels = outline.levels;
    // A transition with a faulty target has an error, and may be meant for any state.
    if levels.iter().any(has_faulty_transition) {
        return false;
    }
    let entrances = outline.outside.entrances.iter().filter_map(|path| outline.find(path));
    let mut search = Search {
        outline,
        dead,
        is_reached: vec![false; levels.len()],
        is_target: vec![false; levels.len()],
        can_finish: vec![false; levels.len()],
        finishing_regions: vec![0; levels.len()],
        pending: entrances.chain([0]).collect(),
    };
    while let Some(target) = search.pending.pop() {
        search.enter(target);
    }
    // A level without an initial state has an error already, and a child goes with its parent.
    let is_to_blame =
        |parent: usize| search.is_reached[parent] && !levels[parent].initial.is_empty();
    let lost = levels.iter().zip(&search.is_reached).filter(|(_, is_reached)| !**is_reached);
    let warn = |(Level { path, source, .. }, _): (&Level, _)| {
        let message = format!(
            "\"{path}\" is never entered by the machine itself: no transition that can fire leads there"
        );
        Problem::new(Code::UnreachableState, place.inside(Inner::state(path, source.id())), message)
    };
    warnings.extend(lost.filter(|(level, _)| level.parent.is_some_and(is_to_blame)).map(warn));
    !search.can_finish[0]
}

fn has_faulty_transition(level: &Level) -> bool {
    let mut all = level.source.all_transitions();
    all.any(|(part, source)| source.active && level.transition(part).is_some_and(|it| !it.active))
}

impl Search<'_> {
    fn enter(&mut self, target: usize) {
        if std::mem::replace(&mut self.is_target[target], true) {
            return;
        }
        let outline = self.outline;
        self.pending.extend(outline.initial(target));
        self.follow(target, |part, _| matches!(part, Part::Entry(_)));
        for level in outline.outwards(target) {
            if !std::mem::replace(&mut self.is_reached[level], true) {
                self.reach(level);
            }
        }
    }

    fn reach(&mut self, index: usize) {
        let (outline, level) = (self.outline, &self.outline.levels[index]);
        if level.is_parallel() {
            self.pending.extend(level.children.clone());
        }
        // Any State waits for whichever state is active.
        let may_fail = level.state.is_none_or(actions::may_fail);
        let may_iterate = level.state.is_none_or(actions::may_complete_iteration);
        self.leave(index, |check| match check {
            Timing::OnStateFinished => index == 0,
            Timing::OnStateFailed => may_fail,
            Timing::OnIterationComplete => may_iterate,
            _ => true,
        });
        if self.finishes_by_itself(index) {
            self.finish(index);
        }
        let Some(parent) = level.parent else { return };
        // History resumes a child, which then goes on to its own initial state.
        if outline.levels[parent].source.history || (parent == 0 && outline.outside.is_resumed) {
            self.pending.push(index);
        }
        if level.source.is_final && !outline.levels[parent].is_parallel() {
            self.finish(parent);
        }
    }

    /// Whether a level may finish whichever of its children are reached.
    fn finishes_by_itself(&self, index: usize) -> bool {
        let level = &self.outline.levels[index];
        match self.outline.used[index] {
            Some(used) => !used.never_finishes,
            None if level.children.is_empty() => level.state.is_none_or(actions::may_run_out),
            // Without an initial state it has an error, and is not yet what is meant.
            None => !level.is_parallel() && level.initial.is_empty(),
        }
    }

    fn finish(&mut self, index: usize) {
        if std::mem::replace(&mut self.can_finish[index], true) {
            return;
        }
        self.leave(index, |check| check == Timing::OnStateFinished);
        let levels = self.outline.levels;
        if let Some(parent) = levels[index].parent.filter(|it| levels[*it].is_parallel()) {
            self.finishing_regions[parent] += 1;
            if self.finishing_regions[parent] == levels[parent].children.len() {
                self.finish(parent);
            }
        }
    }

    fn leave(&mut self, index: usize, is_due: impl Fn(Timing) -> bool) {
        // In a use, the final state's own transitions are still tried.
        if self.outline.outside.is_used || !self.outline.is_at_end(index) {
            self.follow(index, |part, check| !matches!(part, Part::Entry(_)) && is_due(check));
        }
    }

    fn follow(&mut self, index: usize, is_tried: impl Fn(Part, Timing) -> bool) {
        let (levels, level) = (self.outline.levels, &self.outline.levels[index]);
        for (part, source) in level.source.all_transitions() {
            let transition =
                level.transition(part).filter(|it| it.active && is_tried(part, it.check));
            let Some(to) = transition.and_then(|it| self.outline.find(&it.to)) else { continue };
            // The start heeds no guards, and entry transitions are part of it.
            let is_barred = !matches!(part, Part::Entry(_))
                && self.dead.contains(&(levels[to].source.id(), ListSlot::CanEnter));
            if !is_barred && !self.dead.contains(&(source.id(), ListSlot::When)) {
                self.pending.push(to);
            }
        }
    }
}
