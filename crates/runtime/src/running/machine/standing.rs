//! Which states of its chart an instance is in.

use std::cmp::Ordering;
use std::ops::Range;

use smallvec::SmallVec;

use super::chart::{Area, Chart, ROOT, State, StateIndex};
use crate::VariableId;
use crate::evaluation::situation::Scope;
use crate::export::Repeat;
use crate::running::act::step::Pc;
use crate::running::act::{Run, Status};
use crate::values::time::Nanos;

/// Where in its chart an instance stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct MachineRun {
    pub life: Life,
    /// In the order of the chart's states, so those inside one follow it.
    pub active: SmallVec<[Visit; 2]>,
    /// The progress of their actions, and the history.
    pub run: Run,
    /// How many states have been entered.
    pub entries: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Life {
    #[default]
    Stopped,
    Running,
    /// Restoring it has left work for its next tick, which has a game to act on.
    Restored {
        enters_on: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Visit {
    state: u32,
    /// The count of entries, this one included.
    pub number: u32,
    pub time: Nanos,
    pub iterations: u32,
    pub progress: Progress,
}

/// Where a reload has left no state active.
pub(super) struct Gap {
    pub area: Area,
    /// The parent to go on inwards from, or the region that is missing.
    pub target: StateIndex,
}

/// The step that a state's actions have come to or, from beyond the last, why there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Progress(pub Pc);

impl Progress {
    /// It has not ticked.
    pub const NEW: Self = Self(Pc::MAX);
    /// Its latest tick has completed an iteration.
    pub const COMPLETED: Self = Self(Pc::MAX - 1);
    /// It has no iteration left.
    pub const FINISHED: Self = Self(Pc::MAX - 2);
    /// Its latest tick has completed its last iteration, with a refusal.
    pub const REFUSED: Self = Self(Pc::MAX - 3);
    /// An earlier tick has.
    pub const FAILED: Self = Self(Pc::MAX - 4);
    /// A restore has left it with nothing under way.
    pub const IDLE: Self = Self(Pc::MAX - 5);

    #[inline]
    pub fn has_just_completed(self) -> bool {
        self == Self::COMPLETED || self == Self::REFUSED
    }

    #[inline]
    pub fn has_failed(self) -> bool {
        self == Self::REFUSED || self == Self::FAILED
    }

    #[inline]
    pub fn step(self) -> Option<Pc> {
        (self.0 < Self::IDLE.0).then_some(self.0)
    }
}

impl Visit {
    pub fn new(state: StateIndex, number: u32) -> Self {
        Self { state: state as u32, number, time: 0, iterations: 0, progress: Progress::NEW }
    }

    #[inline]
    pub fn state(&self) -> StateIndex {
        self.state as StateIndex
    }

    #[inline]
    pub fn scope(&self) -> Scope<'static> {
        Scope { time: self.time, visit: self.number.into(), ..Scope::default() }
    }

    #[inline]
    pub fn has_run_out(&self, repeat: Repeat) -> bool {
        match self.progress {
            Progress::FINISHED | Progress::REFUSED | Progress::FAILED => true,
            Progress::COMPLETED => !self.has_iterations_left(repeat),
            _ => false,
        }
    }

    #[inline]
    pub fn has_iterations_left(&self, repeat: Repeat) -> bool {
        match repeat {
            Repeat::Once => self.iterations == 0,
            Repeat::Times(times) => self.iterations < times,
            Repeat::Forever => true,
        }
    }

    /// Notes how its actions have ended their turn.
    #[inline]
    pub fn move_on(&mut self, state: &State, run: &mut Run, status: Status, leftover: Nanos) {
        self.progress = status.running_at().map_or(Progress::COMPLETED, Progress);
        if self.progress == Progress::COMPLETED {
            self.iterations = self.iterations.saturating_add(1);
            Self::set_leftover(state, run, leftover);
            if status == Status::Refused && !self.has_iterations_left(state.repeat) {
                self.progress = Progress::REFUSED;
            }
        }
    }

    /// The time that the iteration which it has just completed has left over.
    ///
    /// That lies in the first slot of its actions, which need none meanwhile. Actions that have no
    /// slot have no span either.
    #[inline]
    pub fn leftover(&self, state: &State, run: &Run) -> Option<Nanos> {
        let slot = state.stay.actions.slots.clone().next();
        self.progress.has_just_completed().then(|| slot.map_or(0, |it| run.get(it)))
    }

    #[inline]
    pub fn set_leftover(state: &State, run: &mut Run, time: Nanos) {
        if let Some(slot) = state.stay.actions.slots.clone().next() {
            run.set(slot, time);
        }
    }
}

impl MachineRun {
    /// Where in `active` this state is, or would be.
    #[inline]
    pub fn position_of(&self, state: StateIndex) -> usize {
        self.active.partition_point(|visit| visit.state() < state)
    }

    #[inline]
    pub fn positions_in(&self, area: Area) -> Range<usize> {
        self.position_of(area.first)..self.position_of(area.end)
    }

    #[inline]
    pub fn visit_of(&self, state: StateIndex) -> Option<&Visit> {
        self.active.get(self.position_of(state)).filter(|visit| visit.state() == state)
    }

    /// The first active child of the state at a position.
    #[inline]
    pub fn child_at(&self, chart: &Chart, position: usize) -> Option<&Visit> {
        let next = self.active.get(position + 1)?;
        (next.state() < chart.states[self.active[position].state()].end).then_some(next)
    }

    /// The position of the first state without an active child, from this position on.
    #[inline]
    pub fn first_leaf(&self, chart: &Chart, from: usize) -> Option<usize> {
        (from..self.active.len()).find(|it| self.child_at(chart, *it).is_none())
    }

    pub fn is_finished(&self, chart: &Chart, position: usize) -> bool {
        let visit = &self.active[position];
        let state = &chart.states[visit.state()];
        if !state.has_children {
            return visit.has_run_out(state.repeat);
        }
        if !state.is_parallel {
            return self
                .child_at(chart, position)
                .is_some_and(|it| chart.states[it.state()].is_final);
        }
        chart.children_in(chart.inside(visit.state())).all(|region| {
            self.visit_of(region).is_some() && self.is_finished(chart, self.position_of(region))
        })
    }

    /// Whether the machine with this top is in a final state of its top level.
    #[inline]
    pub fn is_at_end(&self, chart: &Chart, top: StateIndex) -> bool {
        let child = self.active.get(self.position_of(top + 1)).map(|it| &chart.states[it.state()]);
        child.is_some_and(|it| it.is_final && it.parent == top) && !chart.states[top].is_parallel
    }

    #[inline]
    pub fn has_ended(&self, chart: &Chart) -> bool {
        self.life == Life::Stopped || self.is_at_end(chart, ROOT)
    }

    /// The scope of the rows of a state that has not been entered yet.
    #[inline]
    pub fn arrival_scope(&self) -> Scope<'static> {
        Scope { visit: self.entries.into(), ..Scope::default() }
    }

    /// The position of the state that stands for Any State in the machine with this top.
    #[inline]
    pub fn any_source(&self, chart: &Chart, top: StateIndex) -> Option<usize> {
        self.first_leaf(chart, self.position_of(top))
    }

    /// The scope of the state at a position or, without one, the machine's.
    #[inline]
    pub fn scope_at(&self, position: Option<usize>, now: Nanos) -> Scope<'static> {
        position.map_or(Scope { time: now, ..self.arrival_scope() }, |it| self.active[it].scope())
    }

    pub fn any_scope(&self, chart: &Chart, top: StateIndex, now: Nanos) -> Scope<'static> {
        self.scope_at(self.any_source(chart, top), now)
    }

    /// Each area in which nothing is active though it could be, in the order of the chart.
    pub fn gaps(&self, chart: &Chart) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for parent in [ROOT].into_iter().chain(self.active.iter().map(Visit::state)) {
            let inside = chart.inside(parent);
            if inside.first < inside.end && self.positions_in(inside).is_empty() {
                gaps.push(Gap { area: inside, target: parent });
            } else if chart.states[parent].is_parallel {
                let missing = chart.children_in(inside).filter(|it| self.visit_of(*it).is_none());
                gaps.extend(missing.map(|it| Gap { area: chart.whole(it), target: it }));
            }
        }
        gaps.sort_unstable_by_key(|it| it.area.first);
        gaps
    }

    /// Whether each state that rows ask about is active.
    pub fn statuses(&self, chart: &Chart) -> impl Iterator<Item = (VariableId, bool)> {
        let status =
            |it: &StateIndex| Some((chart.states[*it].status?, self.visit_of(*it).is_some()));
        chart.with_status.iter().filter_map(status)
    }

    pub fn new_visit(&mut self, state: StateIndex) -> Visit {
        self.entries = self.entries.wrapping_add(1);
        Visit::new(state, self.entries)
    }

    /// Makes room for `count` visits in place of those at some positions, and returns where that is.
    pub fn resize(&mut self, positions: Range<usize>, count: usize) -> Range<usize> {
        let end = positions.start + count;
        match end.cmp(&positions.end) {
            Ordering::Less => drop(self.active.drain(end..positions.end)),
            Ordering::Equal => {}
            Ordering::Greater => {
                let blanks = std::iter::repeat_n(Visit::new(ROOT, 0), end - positions.end);
                self.active.insert_many(positions.end, blanks);
            }
        }
        positions.start..end
    }

    pub fn note_child(&mut self, chart: &Chart, child: StateIndex) {
        if let Some(slot) = chart.states[chart.states[child].parent].history {
            self.run.set(slot, child as u64);
        }
    }

    /// The child that was entered last, if the parent has history.
    pub fn last_child(&self, parent: &State) -> Option<StateIndex> {
        Some(self.run.get_if_reserved(parent.history?)? as StateIndex)
            .filter(|child| *child != ROOT)
    }

    pub fn resumed_child(&self, chart: &Chart, parent: StateIndex) -> Option<StateIndex> {
        self.last_child(&chart.states[parent]).filter(|child| !chart.states[*child].is_final)
    }
}
