//! Finds the states that a machine never comes to, and whether it can finish.
//!
//! Once all that can be reached is known, the search goes on as if each mistake were mended in turn.
//! What it then comes to is lost because of that mistake.

use std::collections::VecDeque;

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::{Part, Timing};
use gatewright_model::{Inner, ListSlot, Place};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::outline::Outline;
use super::{DeadLists, actions};
use crate::assets::Level;
use crate::causes::{Cause, Warning};

/// Whether a machine can come to its end.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Finishing {
    #[default]
    Possible,
    /// It could, but for a mistake that has a warning.
    Blocked(Cause),
    Never,
}

/// What a mistake keeps a level from.
enum Blocked {
    Entering(usize),
    Finishing(usize),
}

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
    blocked: VecDeque<(Blocked, Cause)>,
    /// The mistake that is taken as mended.
    mended: Option<Cause>,
    /// For each level that is reached only that way, the mistake.
    lost: Vec<Option<Cause>>,
    finishing: Finishing,
}

pub(super) fn check(
    outline: &Outline,
    place: &Place,
    dead: &DeadLists,
    warnings: &mut Vec<Warning>,
) -> Finishing {
    let levels = outline.levels;
    // A transition with a faulty target has an error, and may be meant for any state.
    if levels.iter().any(has_faulty_transition) {
        return Finishing::Possible;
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
        blocked: VecDeque::new(),
        mended: None,
        lost: vec![None; levels.len()],
        finishing: Finishing::Never,
    };
    let place_of = |level: &Level| place.inside(Inner::state(&level.path, level.source.id()));
    search.run();
    for index in search.unreached_in_order() {
        if !search.is_reached[index] {
            let keeper = place_of(&levels[index]).keeper();
            search.mended = keeper.map(|it| Cause::Warning(Code::UnreachableState, it));
            search.pending.push(index);
            search.run();
        }
    }
    let warn = |(level, cause): (&Level, Option<Cause>)| {
        let (cause, path) = (cause?, &level.path);
        let message = format!(
            "\"{path}\" is never entered by the machine itself: no transition that can fire leads there"
        );
        Some(Warning::new(Problem::new(Code::UnreachableState, place_of(level), message), [cause]))
    };
    warnings.extend(levels.iter().zip(search.lost).filter_map(warn));
    search.finishing
}

fn has_faulty_transition(level: &Level) -> bool {
    let mut all = level.source.all_transitions();
    all.any(|(part, source)| source.active && level.transition(part).is_some_and(|it| !it.active))
}

impl Search<'_> {
    /// Goes as far as it can, and then on past each mistake that has stopped it.
    fn run(&mut self) {
        loop {
            while let Some(target) = self.pending.pop() {
                self.enter(target);
            }
            let Some((blocked, cause)) = self.blocked.pop_front() else { return };
            self.mended = Some(cause);
            match blocked {
                Blocked::Entering(target) => self.pending.push(target),
                Blocked::Finishing(level) => self.finish(level),
            }
        }
    }

    /// The outermost states that have not been reached, each before those that it leads to.
    fn unreached_in_order(&self) -> Vec<usize> {
        let (outline, is_lost) = (self.outline, |it: &usize| !self.is_reached[*it]);
        let outermost = |level| outline.outwards(level).take_while(is_lost).last();
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<_> = outline.levels.iter().map(|_| graph.add_node(())).collect();
        for index in (0..nodes.len()).filter(is_lost) {
            for target in self.targets(index) {
                let mut entered = std::iter::successors(Some(target), |it| outline.initial(*it));
                if let Some((from, to)) = outermost(index).zip(entered.find_map(outermost)) {
                    graph.add_edge(nodes[from], nodes[to], ());
                }
            }
        }
        let mut circles = kosaraju_scc(&graph);
        circles.iter_mut().for_each(|it| it.sort_unstable());
        let order = circles.into_iter().rev().flatten().map(NodeIndex::index);
        order.filter(|it| outermost(*it) == Some(*it)).collect()
    }

    /// Where a level's transitions lead. A final state also leads where finishing its parents does.
    fn targets(&self, index: usize) -> impl Iterator<Item = usize> {
        let (outline, level) = (self.outline, &self.outline.levels[index]);
        let parents = outline.outwards(index).skip(1).filter(|_| level.source.is_final);
        let on_finishing = (parents.flat_map(|it| outline.levels[it].transitions))
            .filter(|it| it.check == Timing::OnStateFinished);
        let all = level.entry.iter().chain(level.transitions).chain(on_finishing);
        all.filter(|it| it.active).filter_map(|it| outline.find(&it.to))
    }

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
        self.lost[index].clone_from(&self.mended);
        // A level without an initial state has an error, and a child is lost with its parent.
        if level.is_parallel() || level.initial.is_empty() || self.mended.is_some() {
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
        } else if let Some(Finishing::Blocked(cause)) = outline.used[index].map(|it| &it.finishing)
        {
            self.blocked.push_back((Blocked::Finishing(index), cause.clone()));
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
            Some(used) => used.finishing == Finishing::Possible,
            None if level.children.is_empty() => level.state.is_none_or(actions::may_run_out),
            // Without an initial state it has an error, and is not yet what is meant.
            None => !level.is_parallel() && level.initial.is_empty(),
        }
    }

    fn finish(&mut self, index: usize) {
        if std::mem::replace(&mut self.can_finish[index], true) {
            return;
        }
        if index == 0 {
            self.finishing = self.mended.clone().map_or(Finishing::Possible, Finishing::Blocked);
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
            let guard = self.dead.get(&(levels[to].source.id(), ListSlot::CanEnter));
            let guard = guard.filter(|_| !matches!(part, Part::Entry(_)));
            match self.dead.get(&(source.id(), ListSlot::When)).or(guard) {
                Some(cause) => self.blocked.push_back((Blocked::Entering(to), cause.clone())),
                None => self.pending.push(to),
            }
        }
    }
}
