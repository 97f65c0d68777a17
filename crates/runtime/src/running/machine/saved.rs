//! An instance of a machine, to and from its saved form.

use std::collections::{BTreeSet, HashMap};

use super::chart::{Chart, ROOT, State, StateIndex};
use super::standing::{Life, MachineRun, Progress, Visit};
use super::{Machine, MachineInstance};
use crate::binding::lower::Symbols;
use crate::running::act::saved::{Reader, Writer};
use crate::running::act::{Memory, Run, Script};
use crate::saved::form::{self, Inside};
use crate::{Program, RestoreError};

impl<P: Copy, E: Copy> Program<P, E> {
    pub(crate) fn save_machine(&self, instance: &MachineInstance) -> form::Machine {
        let (symbols, MachineInstance { memory, standing, .. }) = (&self.bound.symbols, instance);
        let (machine, no_script) = (self.machine_of(instance), &Script::default());
        let script = machine.map_or(no_script, |it| &it.compiled.script);
        let strays = memory.stray_effects().iter().filter_map(|it| form::Effect::of(it, symbols));
        let mut saved = form::Machine {
            name: String::new(),
            memory: form::Memory::of(memory, script),
            is_running: instance.is_running(),
            active: Vec::new(),
            inside: Inside::Nothing,
            entries: standing.entries.into(),
            history: Vec::new(),
            enters_on: standing.life == Life::Restored { enters_on: true },
            stray_effects: strays.collect(),
        };
        if let Some(Machine { chart, .. }) = machine {
            let children =
                chart.with_history.iter().filter_map(|it| standing.last_child(&chart.states[*it]));
            let save = |visit| save_visit(visit, &standing.run, (chart, script), symbols);
            saved.name.clone_from(&chart.name);
            saved.active = standing.active.iter().map(save).collect();
            saved.inside = inside(&chart.states[standing.active.last().map_or(ROOT, Visit::state)]);
            saved.history = children.map(|child| chart.states[child].path.clone()).collect();
        }
        saved
    }

    pub(crate) fn restore_machine(
        &self,
        saved: &form::Machine,
    ) -> Result<MachineInstance, RestoreError> {
        let gone = || RestoreError::Gone { kind: "machine", name: saved.name.clone() };
        let machine = self.machine(&saved.name).ok_or_else(gone)?;
        let Machine { chart, compiled, .. } = &self.machines[machine.0];
        let mut memory = saved.memory.live(&compiled.script);
        let standing =
            restore_standing(saved, &mut memory, (chart, &compiled.script), &self.bound.symbols);
        Ok(MachineInstance { machine, memory, standing })
    }
}

fn inside(state: &State) -> Inside {
    match state.initial {
        Some(_) => Inside::InitialState,
        None if state.has_children && state.is_parallel => Inside::InitialState,
        None if state.has_children => Inside::States,
        None => Inside::Nothing,
    }
}

fn save_visit(
    visit: &Visit,
    run: &Run,
    (chart, script): (&Chart, &Script),
    symbols: &Symbols,
) -> form::Visit {
    let state = &chart.states[visit.state()];
    let write = |at| Writer::new(run, script, symbols).block(&state.stay.actions, at);
    let mut progress = visit.progress.step().map(write).unwrap_or_default();
    progress
        .steps
        .extend(visit.leftover(state, run).filter(|it| *it > 0).map(form::Step::Leftover));
    progress.steps.extend(visit.progress.has_failed().then_some(form::Step::Failed));
    form::Visit {
        state: state.path.clone(),
        number: visit.number.into(),
        time: visit.time,
        iterations: visit.iterations,
        has_ticked: visit.progress != Progress::NEW,
        completed_iteration: visit.progress.has_just_completed(),
        progress,
    }
}

/// The last of the survivors, any in other regions beside it, and their ancestors.
fn still_active(survivors: &[Option<StateIndex>], chart: &Chart) -> BTreeSet<StateIndex> {
    let mut active = BTreeSet::new();
    for lineage in survivors.iter().rev().flatten().map(|it| &chart.states[*it].lineage) {
        let first_new = lineage.iter().find(|it| !active.contains(*it));
        if first_new.is_some_and(|it| {
            active.is_empty() || chart.states[chart.states[*it].parent].is_parallel
        }) {
            active.extend(lineage);
        }
    }
    active
}

/// Effects that do not go on are left to `memory`.
fn restore_standing(
    saved: &form::Machine,
    memory: &mut Memory,
    (chart, script): (&Chart, &Script),
    symbols: &Symbols,
) -> MachineRun {
    let (entries, run) = (saved.entries as u32, Run::new(script.slots));
    let mut standing = MachineRun { entries, run, ..MachineRun::default() };
    for child in saved.history.iter().filter_map(|path| chart.find(path)) {
        standing.note_child(chart, child);
    }
    let survivors: Vec<_> = saved.active.iter().map(|it| chart.find(&it.state)).collect();
    let saved_levels: HashMap<_, _> = survivors.iter().copied().zip(0..).collect();
    let mut levels = vec![None; saved.active.len()];
    let active = still_active(&survivors, chart).into_iter().filter(|_| saved.is_running);
    for (level, state) in active.enumerate() {
        let visit = match saved_levels.get(&Some(state)).copied() {
            Some::<usize>(saved_level) => {
                levels[saved_level] = Some(level);
                restore_visit(&saved.active[saved_level], &mut standing.run, chart, state)
            }
            None => standing.new_visit(state),
        };
        standing.active.push(visit);
        standing.note_child(chart, state);
    }
    memory.add_stray_effects(saved.stray_effects.iter().filter_map(|it| it.live(symbols)));
    for (saved, level) in saved.active.iter().zip(levels) {
        let mut reader = Reader::new(&saved.progress, &mut standing.run, script, symbols);
        if let Some(visit) = level.map(|it| &mut standing.active[it]) {
            let state = &chart.states[visit.state()];
            let goes_on = visit.progress == Progress::IDLE;
            visit.progress = goes_on
                .then(|| reader.block(&state.stay.actions))
                .flatten()
                .map_or(visit.progress, Progress);
        }
        memory.add_stray_effects(reader.stray_effects());
    }
    let has_lost_state = survivors.contains(&None);
    let regions_lead_on = chart.has_regions && (has_lost_state || has_new_gap(&standing, chart));
    let enters_on = saved.enters_on || regions_lead_on || leads_on(saved, chart);
    let has_work = enters_on || !memory.stray_effects().is_empty() || !chart.with_status.is_empty();
    standing.life = match saved.is_running {
        true if has_work => Life::Restored { enters_on },
        true => Life::Running,
        false => Life::Stopped,
    };
    standing
}

/// Whether a region or an initial state is missing, which only another export can bring about.
fn has_new_gap(standing: &MachineRun, chart: &Chart) -> bool {
    let is_never_empty = |parent: &State| parent.is_parallel || parent.initial.is_some();
    // A start from which no way led on has left nothing active at all.
    !standing.active.is_empty()
        && standing.gaps(chart).iter().any(|it| is_never_empty(&chart.states[it.area.parent]))
}

fn restore_visit(saved: &form::Visit, run: &mut Run, chart: &Chart, state: StateIndex) -> Visit {
    let mut visit = Visit::new(state, saved.number as u32);
    (visit.time, visit.iterations) = (saved.time, saved.iterations);
    visit.progress = match (saved.has_ticked, saved.completed_iteration) {
        (false, _) => Progress::NEW,
        (true, true) => Progress::COMPLETED,
        (true, false) if visit.has_iterations_left(chart.states[state].repeat) => Progress::IDLE,
        (true, false) => Progress::FINISHED,
    };
    let steps = &saved.progress.steps[..];
    if steps.last() == Some(&form::Step::Failed)
        && !visit.has_iterations_left(chart.states[state].repeat)
    {
        visit.progress =
            if saved.completed_iteration { Progress::REFUSED } else { Progress::FAILED };
    }
    if let (true, [form::Step::Leftover(time), ..]) = (visit.progress.has_just_completed(), steps) {
        Visit::set_leftover(&chart.states[state], run, *time);
    }
    visit
}

/// Whether the state that was innermost is gone, or now has a way further in.
fn leads_on(saved: &form::Machine, chart: &Chart) -> bool {
    let survivor = saved.active.last().map_or(Some(ROOT), |it| chart.find(&it.state));
    survivor.is_none_or(|state| {
        matches!(
            (&saved.inside, inside(&chart.states[state])),
            (Inside::Nothing, Inside::States)
                | (Inside::Nothing | Inside::States, Inside::InitialState)
        )
    })
}
