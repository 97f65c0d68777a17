//! What a debugger sees of an instance. Looking changes nothing.

use std::time::Duration;

use super::candidates::{self, Obstacle};
use super::chart::{Chart, ROOT};
use super::route::Planner;
use super::standing::Visit;
use super::{Machine, MachineId, MachineInstance};
use crate::arena::View;
use crate::evaluation::budget::Budget;
use crate::export::{Part, Site};
use crate::running::act::block::Group;
use crate::running::act::step::Pc;
use crate::running::act::{Evaluator, Script};
use crate::trace::Trace;
use crate::values::waves::Wave;
use crate::{Host, Program, Signals, VariableId, Variables};

/// A state that is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActiveState<'a> {
    /// Its full path.
    pub path: &'a str,
    /// The time since it was entered.
    pub time: Duration,
    /// The iterations that it has completed.
    pub iterations: u32,
    /// Whether its last iteration has ended or, for a parent, its active child is final. A parallel
    /// state is finished while all its regions are.
    pub is_finished: bool,
    /// Whether the last action of its last iteration was refused.
    pub has_failed: bool,
}

/// What would become of a transition if it were tried now: the first reason to pass it over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It would fire, unless one before it does.
    Passes,
    /// Its rows fail.
    RowsFail,
    /// It waits for its source to finish.
    NotFinished,
    /// It waits for its source to fail.
    NotFailed,
    /// It waits for a tick on which its source completes an iteration.
    NoIterationEnded,
    /// It is from Any State, and may not re-enter its target.
    TargetIsActive,
    /// The state with this path fails its can-exit list.
    CannotExit(String),
    /// The state with this path fails its can-enter list.
    CannotEnter(String),
    /// The machine is in a final state at the top level, or is not running.
    MachineEnded,
}

impl Verdict {
    fn of(obstacle: Obstacle, chart: &Chart) -> Self {
        match obstacle {
            Obstacle::RowsFail => Self::RowsFail,
            Obstacle::NotFinished => Self::NotFinished,
            Obstacle::NotFailed => Self::NotFailed,
            Obstacle::MachineEnded => Self::MachineEnded,
            Obstacle::NoIterationEnded => Self::NoIterationEnded,
            Obstacle::TargetIsActive => Self::TargetIsActive,
            Obstacle::CannotExit(state) => Self::CannotExit(chart.states[state].path.clone()),
            Obstacle::CannotEnter(state) => Self::CannotEnter(chart.states[state].path.clone()),
        }
    }
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// The active states, depth first: without regions, from outer to inner.
    pub fn active_states<'a>(
        &'a self,
        instance: &MachineInstance,
    ) -> impl Iterator<Item = ActiveState<'a>> {
        let standing = &instance.standing;
        self.machine_of(instance).into_iter().flat_map(move |Machine { chart, .. }| {
            standing.active.iter().enumerate().map(move |(position, visit)| ActiveState {
                path: &chart.states[visit.state()].path,
                time: Duration::from_nanos(visit.time),
                iterations: visit.iterations,
                is_finished: standing.is_finished(chart, position),
                has_failed: visit.progress.has_failed(),
            })
        })
    }

    /// The instance's machine, unless it is another program's.
    pub(super) fn machine_of(&self, instance: &MachineInstance) -> Option<&Machine<P>> {
        self.machines.get(instance.machine.0)
    }

    /// The actions of each active state that are under way, and the step that they have come to.
    fn running_groups(
        &self,
        instance: &MachineInstance,
    ) -> impl Iterator<Item = (&Script, &Group, Pc)> {
        self.machine_of(instance).into_iter().flat_map(|Machine { chart, compiled, .. }| {
            instance.standing.active.iter().filter_map(|visit| {
                let group = &chart.states[visit.state()].stay.actions.group;
                Some((&compiled.script, group, visit.progress.step()?))
            })
        })
    }

    /// The actions that have started and not ended, each group before those that it holds.
    pub fn running_actions(&self, instance: &MachineInstance) -> Vec<Site> {
        let mut sites = Vec::new();
        for (script, group, at) in self.running_groups(instance) {
            script.running_actions(group, at, &instance.standing.run, &mut sites);
        }
        sites
    }

    pub(crate) fn statuses_of_machine(
        &self,
        instance: &MachineInstance,
    ) -> Vec<(VariableId, bool)> {
        self.machine_of(instance)
            .iter()
            .flat_map(|it| instance.standing.statuses(&it.chart))
            .collect()
    }

    pub(crate) fn waves_of_machine(&self, instance: &MachineInstance) -> Vec<Wave> {
        let mut waves = Vec::new();
        for (script, _, at) in self.running_groups(instance) {
            script.visit_waves(at, &instance.standing.run, |wave| waves.push(wave));
        }
        waves
    }

    /// Shows, row by row, what the list at a site would give now, or `None` if no list is there.
    pub fn trace_at<H: Host<Property = P>>(
        &self,
        instance: &MachineInstance,
        site: &Site,
        host: &H,
        variables: &Variables,
        signals: &Signals,
    ) -> Option<Trace> {
        let Machine { chart, compiled, .. } = self.machine_of(instance)?;
        let MachineInstance { memory, standing, .. } = instance;
        let scope = match (*chart.paths.get(&site.state)?, site.part) {
            (_, Part::Entry(_) | Part::CanEnter | Part::OnEnter) => standing.arrival_scope(),
            (top @ ROOT, _) => standing.any_scope(chart, top, memory.now),
            (top, Part::Any(_)) if standing.visit_of(top).is_some() => {
                standing.any_scope(chart, top, memory.now)
            }
            (state, _) => standing.visit_of(state).map_or(standing.arrival_scope(), Visit::scope),
        };
        compiled.trace(&self.bound, &View::new(host, variables, signals), site, (memory, scope))
    }

    #[cfg(feature = "record")]
    pub(crate) fn survey_machine<H: Host<Property = P>>(
        &self,
        instance: &MachineInstance,
        view: &View<H>,
    ) {
        if let Some(Machine { compiled, .. }) = self.machine_of(instance) {
            compiled.survey(&self.bound, view, &instance.memory);
        }
    }

    /// Whether the list at a site has a Signal row, in its groups and used lists too.
    #[doc(hidden)]
    pub fn names_signal(&self, machine: MachineId, site: &Site) -> bool {
        self.machines.get(machine.0).is_some_and(|Machine { compiled, .. }| {
            let script = &compiled.script;
            let list = script.sites.get(site).copied().flatten();
            list.is_some_and(|list| !script.lists[list].listens.is_empty())
        })
    }

    /// Whether the transition at a site leaves the state with this path, if that is active.
    #[doc(hidden)]
    pub fn leaves_state(&self, machine: MachineId, site: &Site, path: &str) -> Option<bool> {
        let chart = &self.machines.get(machine.0)?.chart;
        let transitions = &chart.states[*chart.paths.get(&site.state)?].stay.transitions;
        Some(transitions.iter().find(|it| it.site == *site)?.area.has(*chart.paths.get(path)?))
    }

    /// A verdict on each transition of Any State and of the active states that is on, by priority.
    pub fn verdicts<H: Host<Property = P>>(
        &self,
        instance: &MachineInstance,
        host: &H,
        variables: &Variables,
        signals: &Signals,
    ) -> Vec<(Site, Verdict)> {
        let Some(Machine { chart, compiled, .. }) = self.machine_of(instance) else {
            return Vec::new();
        };
        let MachineInstance { memory, standing, .. } = instance;
        let (view, budget) = (View::new(host, variables, signals), Budget::default());
        let verdict = |candidate| {
            if standing.has_ended(chart) {
                return Verdict::MachineEnded;
            }
            let result = compiled.evaluating(&self.bound, &view, &budget, |evaluator| {
                let (evaluator, memory) = (Evaluator { ..*evaluator }, &mut memory.clone());
                Planner { chart, standing, evaluator, memory, observe: &mut |_| {}, tick: 0 }
                    .test(candidate)
            });
            result.map_or_else(|obstacle| Verdict::of(obstacle, chart), |()| Verdict::Passes)
        };
        let candidates = candidates::by_priority(chart, standing, ROOT);
        candidates.map(|it| (it.transition.site.clone(), verdict(it))).collect()
    }
}
