//! One tick of an instance. On most ticks nothing starts, ends or fires, and that is kept short.

use super::chart::{Chart, State, StateIndex};
use super::driver::Driver;
use super::rounds::Known;
use super::schedule::{Awaiting, Clock, Part, Schedule};
use super::standing::{Life, MachineRun, Progress, Visit};
use super::{Machine, MachineInstance};
use crate::evaluation::code::{FAIL, Label};
use crate::evaluation::probes::Objects;
use crate::evaluation::situation::Scope;
use crate::running::act::{Actor, Evaluator, Memory, Observer, Pass, Resumed, Run, Runner, Stage};
use crate::values::time::Nanos;
use crate::{Host, Object, Signals};

/// How far probes alone have taken a tick.
#[derive(Clone, Copy)]
pub(super) enum Probed {
    NotAtAll,
    /// Time has passed. With an outcome, the transitions have been tried too.
    Aged(Option<Label>),
}

impl Schedule {
    #[inline(always)]
    fn holds_for(&self, owner: Object, signals: &Signals) -> bool {
        !signals.may_have(self.filter) || self.hears_nothing(owner, signals)
    }

    #[inline(never)]
    fn hears_nothing(&self, owner: Object, signals: &Signals) -> bool {
        !self.hears_any && self.names.iter().all(|name| signals.count(*name, owner) == 0)
    }
}

impl<P: Copy> Machine<P> {
    /// Ticks an instance whose one state only decides, if its transitions are all probes.
    #[inline(always)]
    pub(super) fn probe<H: Actor<Property = P>>(
        &self,
        MachineInstance { memory, standing, .. }: &mut MachineInstance,
        stage: &Stage<'_, H>,
        elapsed: Nanos,
    ) -> Probed {
        let ([visit], false) = (&mut standing.active[..], self.probes.is_empty()) else {
            return Probed::NotAtAll;
        };
        let Some(Some((probes, names))) = self.probes.get(visit.state()) else {
            return Probed::NotAtAll;
        };
        if standing.life != Life::Running || stage.signals.may_have(*names) {
            return Probed::NotAtAll;
        }
        if visit.progress != Progress::FINISHED {
            // Its one empty iteration completes on its first tick.
            visit.progress =
                if visit.iterations == 0 { Progress::COMPLETED } else { Progress::FINISHED };
            visit.iterations = visit.iterations.max(1);
        }
        (memory.now, visit.time) =
            (memory.now.saturating_add(elapsed), visit.time.saturating_add(elapsed));
        let objects = memory
            .target()
            .and_then(|it| Objects::new(stage.host, it, Some(memory.owner), visit.time));
        let Some(objects) = objects else { return Probed::Aged(None) };
        Probed::Aged(probes.run(&objects, stage.host, stage.variables))
    }
}

impl<H: Actor> Driver<'_, H> {
    #[inline(always)]
    pub fn tick(&mut self, elapsed: Nanos, schedules: &[Option<Schedule>]) {
        if self.standing.life != Life::Running && !self.wake() {
            return;
        }
        self.runner.tick = elapsed;
        self.runner.memory.now = self.runner.memory.now.saturating_add(elapsed);
        let MachineRun { active, run, .. } = &mut *self.standing;
        let active = &mut active[..];
        for visit in &mut *active {
            let before = visit.time;
            visit.time = before.saturating_add(elapsed);
            match visit.progress.step() {
                Some(step) => match self.runner.resume(
                    step,
                    run,
                    elapsed,
                    #[inline(always)]
                    || visit.scope(),
                ) {
                    Resumed::StillRunning => {}
                    Resumed::Moved(status, leftover) => {
                        visit.move_on(&self.chart.states[visit.state()], run, status, leftover)
                    }
                },
                None if visit.progress == Progress::FINISHED => {}
                None => begin_iteration(
                    &mut self.runner,
                    &self.chart.states[visit.state()],
                    (visit, run),
                    before,
                ),
            }
        }
        let (owner, signals) = (self.runner.memory.owner, &*self.runner.stage.signals);
        let ([above @ .., innermost], false) = (&*active, self.chart.has_regions) else {
            return self.follow_schedules(schedules);
        };
        match schedules.get(innermost.state()) {
            Some(Some(schedule)) if schedule.holds_for(owner, signals) => {
                let (leaf, innermost) = (above.len(), *innermost);
                let outcome = schedule.follow(
                    (self.chart, self.standing),
                    (leaf, &innermost),
                    #[inline(always)]
                    |part, scope| {
                        let (evaluator, memory, observe) = self.runner.parts();
                        part.run(&evaluator, memory, scope, observe)
                    },
                );
                self.runner.keep_only_samples();
                if let Some(outcome) = outcome {
                    self.try_transitions(Known::passes(outcome, 0));
                }
            }
            _ => self.sample_and_try(Known::NOTHING),
        }
    }

    /// Finishes a tick that probes have begun.
    pub fn tick_on(&mut self, elapsed: Nanos, outcome: Option<Label>) {
        self.runner.tick = elapsed;
        match outcome {
            Some(outcome) => self.try_transitions(Known::passes(outcome, 0)),
            None => self.sample_and_try(Known::NOTHING),
        }
    }

    /// Follows the schedule of each region, until some transition's rows pass.
    #[inline(never)]
    fn follow_schedules(&mut self, schedules: &[Option<Schedule>]) {
        let (chart, standing) = (self.chart, &*self.standing);
        let (evaluator, memory, observe) = self.runner.parts();
        let (owner, active) = (memory.owner, &standing.active[..]);
        let (mut tried, mut outcome) = (0, active.is_empty().then_some(Known::NOTHING));
        for (leaf, visit) in active.iter().enumerate() {
            if active.get(leaf + 1).is_some_and(|it| it.state() < chart.states[visit.state()].end) {
                continue;
            }
            let schedule = schedules.get(visit.state()).and_then(Option::as_ref);
            let Some(schedule) = schedule.filter(|it| it.holds_for(owner, evaluator.signals))
            else {
                outcome = Some(Known::FailBefore(tried));
                break;
            };
            let passed = schedule.follow(
                (chart, standing),
                (leaf, visit),
                #[inline(always)]
                |part, scope| part.run(&evaluator, memory, scope, observe),
            );
            if let Some(passed) = passed {
                outcome = Some(Known::passes(passed, tried));
                break;
            }
            tried += schedule.transitions;
        }
        match outcome {
            // The held rows of the later regions have not been sampled yet.
            Some(known) => self.sample_and_try(known),
            None => self.runner.keep_only_samples(),
        }
    }

    #[inline(never)]
    fn sample_and_try(&mut self, known: Known) {
        self.sample();
        if !self.standing.has_ended(self.chart) {
            self.try_transitions(known);
        }
    }
}

impl Schedule {
    /// Samples the held rows, and tries the transitions' rows until some pass. It takes the innermost
    /// visit, with its position among the active ones.
    #[inline(always)]
    fn follow(
        &self,
        (chart, standing): (&Chart, &MachineRun),
        (leaf, innermost): (usize, &Visit),
        mut run: impl FnMut(&Part, &Scope) -> Label,
    ) -> Option<Label> {
        for part in &self.parts {
            let is_ready = part.awaits.is_none_or(|awaited| match awaited {
                Awaiting::Actions(repeat) => innermost.has_run_out(repeat),
                Awaiting::Transition { state, index, height } => {
                    is_due(chart, standing, (state, index), leaf - height)
                }
            });
            if !is_ready {
                continue;
            }
            let scope = match part.clock {
                Clock::Innermost => innermost.scope(),
                Clock::Arrival => standing.arrival_scope(),
                Clock::Above(height) => standing.active[leaf - height].scope(),
            };
            let outcome = run(part, &scope);
            if outcome != FAIL {
                return Some(outcome);
            }
        }
        None
    }
}

/// For the transition of a state with this index. `source` is a position among the active states.
#[inline(never)]
fn is_due(
    chart: &Chart,
    standing: &MachineRun,
    (state, index): (StateIndex, usize),
    source: usize,
) -> bool {
    chart.states[state].stay.transitions[index].check_due(Some(source), chart, standing).is_ok()
}

impl Part {
    #[inline(always)]
    fn run<H: Host>(
        &self,
        evaluator: &Evaluator<H>,
        memory: &mut Memory,
        scope: &Scope,
        observe: &mut Observer,
    ) -> Label {
        let outcome = evaluator.run_chain(self.chain, memory, scope, observe);
        if let (FAIL, Some(list)) = (outcome, self.draws) {
            std::hint::cold_path();
            memory.count(&evaluator.script.lists[list].counts);
        }
        outcome
    }
}

/// Starts a state's actions, if it has an iteration left. `before` is its time before this tick.
#[inline(never)]
fn begin_iteration<H: Actor>(
    runner: &mut Runner<H>,
    state: &State,
    (visit, run): (&mut Visit, &mut Run),
    before: Nanos,
) {
    let head_start = if visit.progress == Progress::NEW {
        before
    } else {
        visit.leftover(state, run).unwrap_or(0)
    };
    Visit::set_leftover(state, run, 0);
    if !visit.has_iterations_left(state.repeat) {
        visit.progress =
            if visit.progress.has_failed() { Progress::FAILED } else { Progress::FINISHED };
        return;
    }
    let scope = visit.scope();
    let pass = &mut Pass::of_tick(run, &scope, runner.tick, head_start);
    let (status, leftover) = (runner.run(state.stay.actions.start(), pass), pass.leftover());
    visit.move_on(state, run, status, leftover);
}
