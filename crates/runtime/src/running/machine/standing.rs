//! Which states of its chart an instance is in.

use smallvec::SmallVec;

use super::chart::{Chart, ROOT, State, StateIndex};
use crate::evaluation::situation::Scope;
use crate::export::Repeat;
use crate::running::act::step::Pc;
use crate::running::act::{Run, Status};
use crate::values::time::Nanos;

/// Where in its chart an instance stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct MachineRun {
    pub life: Life,
    /// Outer to inner.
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
    /// A restore has left it with nothing under way.
    pub const IDLE: Self = Self(Pc::MAX - 3);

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

    /// `inner` is the visit of its active child.
    #[inline]
    pub fn is_finished(&self, chart: &Chart, inner: Option<&Self>) -> bool {
        let state = || &chart.states[self.state()];
        match (inner, self.progress) {
            (Some(child), _) => chart.states[child.state()].is_final,
            (None, Progress::FINISHED) => !state().has_children,
            (None, Progress::COMPLETED) => {
                !state().has_children && !self.has_iterations_left(state().repeat)
            }
            (None, _) => false,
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
        }
    }

    /// The time that the iteration which it has just completed has left over.
    ///
    /// That lies in the first slot of its actions, which need none meanwhile. Actions that have no
    /// slot have no span either.
    #[inline]
    pub fn leftover(&self, state: &State, run: &Run) -> Option<Nanos> {
        let slot = state.stay.actions.slots.clone().next();
        (self.progress == Progress::COMPLETED).then(|| slot.map_or(0, |it| run.get(it)))
    }

    #[inline]
    pub fn set_leftover(state: &State, run: &mut Run, time: Nanos) {
        if let Some(slot) = state.stay.actions.slots.clone().next() {
            run.set(slot, time);
        }
    }
}

impl MachineRun {
    #[inline]
    pub fn innermost(&self) -> StateIndex {
        self.active.last().map_or(ROOT, Visit::state)
    }

    #[inline]
    pub fn visit_of(&self, state: StateIndex) -> Option<&Visit> {
        self.active.iter().find(|visit| visit.state() == state)
    }

    #[inline]
    pub fn has_ended(&self, chart: &Chart) -> bool {
        self.life == Life::Stopped
            || self.active.first().is_some_and(|it| chart.states[it.state()].is_final)
    }

    /// The scope of the rows of a state that has not been entered yet.
    #[inline]
    pub fn arrival_scope(&self) -> Scope<'static> {
        Scope { visit: self.entries.into(), ..Scope::default() }
    }

    /// The scope of Any State's rows: the innermost state's or, without one, the machine's.
    #[inline]
    pub fn any_scope(&self, now: Nanos) -> Scope<'static> {
        let (time, visit) =
            self.active.last().map_or((now, self.entries), |it| (it.time, it.number));
        Scope { time, visit: visit.into(), ..Scope::default() }
    }

    pub fn enter(&mut self, chart: &Chart, state: StateIndex) -> Visit {
        self.entries = self.entries.wrapping_add(1);
        let visit = Visit::new(state, self.entries);
        self.push(chart, visit);
        visit
    }

    pub fn push(&mut self, chart: &Chart, visit: Visit) {
        self.active.push(visit);
        self.note_child(chart, visit.state());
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
