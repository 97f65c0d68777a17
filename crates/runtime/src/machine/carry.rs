//! Moves instances and variables from one program to a later one.

use std::mem::take;

use super::chart::{Chart, ROOT, StateIndex};
use super::instance::{Handover, Standing, Visit};
use super::{MachineId, MachineInstance};
use crate::act::new_places;
use crate::{Program, Variables};

impl<P: Copy, E: Copy> Program<P, E> {
    /// Makes an instance of `machine` that goes on from where one of an earlier program stands.
    ///
    /// `renamed` gives the new path of each old state; with `None` it is looked for at its old one.
    pub fn carry_over<OldP: Copy, OldE: Copy>(
        &self,
        old_program: &Program<OldP, OldE>,
        old_instance: &MachineInstance,
        machine: MachineId,
        renamed: impl Fn(&str) -> Option<String>,
    ) -> MachineInstance {
        let mut memory = old_instance.memory.clone();
        let Some((old, new)) =
            old_program.machine_of(old_instance).zip(self.machines.get(machine.0))
        else {
            return MachineInstance { machine, memory, standing: Standing::default() };
        };
        let new_path = new_places(renamed);
        memory.carry_over(&old.logic.script, &new.logic.script, &new_path);
        let new_state = |state: StateIndex| {
            let path = new_path(&old.chart.states.get(state)?.path);
            new.chart.paths.get(&path).copied().filter(|it| *it != ROOT)
        };
        let new_effect = |it| self.bound.symbols.effect_of(&old_program.bound.symbols, it);
        let (old, new, new_state, new_effect) = (&old.chart, &new.chart, &new_state, &new_effect);
        let standing = Carrier { old, new, new_state, new_effect }.carry(&old_instance.standing);
        MachineInstance { machine, memory, standing }
    }

    /// A fresh set of variables, in which those with the same name and type keep their values.
    pub fn carry_variables<OldP: Copy, OldE: Copy>(
        &self,
        old_program: &Program<OldP, OldE>,
        old_variables: &Variables,
    ) -> Variables {
        let (old, new) = (&old_program.bound.symbols, &self.bound.symbols);
        let mut variables = self.variables();
        for name in self.variable_names() {
            if let Some((old_id, new_id)) = old.variable(name).zip(new.variable(name))
                && old.slot_type(old_id) == new.slot_type(new_id)
                && let Some(value) = old_variables.get(old_id)
            {
                // It fails only if the set is not the old program's, and then changes nothing.
                let _ = variables.set(new_id, value.clone());
            }
        }
        variables
    }
}

struct Carrier<'a> {
    old: &'a Chart,
    new: &'a Chart,
    new_state: &'a dyn Fn(StateIndex) -> Option<StateIndex>,
    new_effect: &'a dyn Fn(usize) -> Option<usize>,
}

impl Carrier<'_> {
    fn carry(&self, before: &Standing) -> Standing {
        let mut after = Standing { active: Vec::new(), history: Vec::new(), ..before.clone() };
        for child in before.history.iter().filter_map(|(_, child)| (self.new_state)(*child)) {
            after.note_child(self.new, child);
        }
        let mut handover = after.handover.take().map_or_else(Handover::default, |it| *it);
        let abandoned = self.carry_states(before, &mut after);
        handover.enters_on |= before.is_running && self.leads_on(before.innermost());

        for (visit, run) in before.active.iter().zip(&abandoned.runs) {
            let block = &self.old.states[visit.state].stay.actions;
            handover.stray_effects.extend(run.running_effects(block));
        }
        let strays = take(&mut handover.stray_effects).into_iter();
        handover.stray_effects = strays
            .filter_map(|(effect, target)| Some(((self.new_effect)(effect)?, target)))
            .collect();
        after.handover = (handover != Handover::default()).then(|| Box::new(handover));
        after
    }

    /// Makes the innermost survivor and its new ancestors active. Answers the old standing
    /// without the runs that go on.
    fn carry_states(&self, before: &Standing, after: &mut Standing) -> Standing {
        let mut abandoned = before.clone();
        after.runs.iter_mut().for_each(|run| run.clear());
        let survivors: Vec<_> = before.active.iter().map(|it| (self.new_state)(it.state)).collect();
        let innermost = survivors.iter().rev().find_map(|state| *state).unwrap_or(ROOT);
        for (level, &state) in self.new.states[innermost].lineage.iter().enumerate() {
            let Some(old_level) = survivors.iter().rposition(|it| *it == Some(state)) else {
                after.enter(self.new, state);
                continue;
            };
            let visit = before.active[old_level];
            after.push(self.new, Visit { state, ..visit });
            if self.goes_on(visit, state) && old_level < abandoned.runs.len() {
                *after.run(level) = take(abandoned.run(old_level));
            }
        }
        abandoned
    }

    fn goes_on(&self, visit: Visit, state: StateIndex) -> bool {
        let (old, new) = (&self.old.states[visit.state], &self.new.states[state]);
        let is_cut_short =
            visit.has_iterations_left(old.repeat) && !visit.has_iterations_left(new.repeat);
        old.stay.actions.shape == new.stay.actions.shape && !is_cut_short
    }

    /// Whether the state that was innermost is gone, or now has a way further in.
    fn leads_on(&self, innermost: StateIndex) -> bool {
        let survivor = if innermost == ROOT { Some(ROOT) } else { (self.new_state)(innermost) };
        survivor.is_none_or(|survivor| {
            let (old, new) = (&self.old.states[innermost], &self.new.states[survivor]);
            (new.has_children && !old.has_children)
                || (new.initial.is_some() && old.initial.is_none())
        })
    }
}
