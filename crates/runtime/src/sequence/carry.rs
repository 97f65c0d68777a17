//! Moves an instance of a sequence from one program to a later one.

use std::collections::HashMap;
use std::mem::take;

use super::instance::{Life, Standing, TriggerRun};
use super::plan::{Plan, Trigger};
use super::{SequenceId, SequenceInstance, TriggerStage};
use crate::Program;
use crate::act::new_places;

impl<P: Copy, E: Copy> Program<P, E> {
    /// Makes an instance of `sequence` that goes on from where one of an earlier program stands.
    ///
    /// `renamed` gives the new name of each old trigger; with `None` it is looked for by its old one.
    pub fn carry_sequence<OldP: Copy, OldE: Copy>(
        &self,
        old_program: &Program<OldP, OldE>,
        old_instance: &SequenceInstance,
        sequence: SequenceId,
        renamed: impl Fn(&str) -> Option<String>,
    ) -> SequenceInstance {
        let mut memory = old_instance.memory.clone();
        let Some((old, new)) =
            old_program.sequence_of(old_instance).zip(self.sequences.get(sequence.0))
        else {
            memory.restart();
            return SequenceInstance {
                sequence,
                memory,
                standing: self.new_sequence_standing(sequence),
            };
        };
        let new_name = new_places(renamed);
        memory.carry_over(&old.logic.script, &new.logic.script, &new_name);
        let mut standing = carry(old_instance.standing.clone(), &old.plan, &new.plan, new_name);
        standing.stray_effects.retain_mut(|(effect, _)| {
            let new_effect = self.bound.symbols.effect_of(&old_program.bound.symbols, *effect);
            new_effect.map(|new| *effect = new).is_some()
        });
        SequenceInstance { sequence, memory, standing }
    }
}

fn carry(
    mut standing: Standing,
    old: &Plan,
    new: &Plan,
    new_name: impl Fn(&str) -> String,
) -> Standing {
    let old_states = take(&mut standing.triggers);
    standing.triggers = new.triggers.iter().map(TriggerRun::new).collect();
    let mut unclaimed: HashMap<_, _> = new.triggers.iter().map(|it| &it.name).zip(0..).collect();
    for (trigger, mut state) in old.triggers.iter().zip(old_states) {
        if let Some(index) = unclaimed.remove(&new_name(&trigger.name)) {
            standing.triggers[index] = carry_trigger(&mut state, trigger, &new.triggers[index]);
        }
        standing.stray_effects.extend(state.run.running_effects(&trigger.events));
    }
    if standing.life == Life::Running {
        follow_new_wires(&mut standing, new);
    }
    standing
}

/// Takes the run out of `state` if it can go on. Otherwise the events start again.
fn carry_trigger(state: &mut TriggerRun, old: &Trigger, new: &Trigger) -> TriggerRun {
    let TriggerRun { stage, is_released, clock, completions, .. } = *state;
    let cause = state.cause.take();
    let mut carried =
        TriggerRun { stage, is_released, clock, completions, cause, ..TriggerRun::new(new) };
    if new.repeat && stage == TriggerStage::Complete {
        (carried.stage, carried.clock.time) = (TriggerStage::Unsatisfied, 0);
    } else if old.events.shape == new.events.shape {
        (carried.run, carried.fates) = (take(&mut state.run), take(&mut state.fates));
    }
    carried
}

/// A trigger that has not started waits for what it is wired to now.
fn follow_new_wires(standing: &mut Standing, plan: &Plan) {
    for (index, trigger) in plan.triggers.iter().enumerate() {
        let is_free = standing.awaited(trigger).next().is_none();
        let state = &mut standing.triggers[index];
        if state.stage == TriggerStage::Unsatisfied && state.is_released != is_free {
            (state.is_released, state.clock.time) = (is_free, 0);
        }
    }
}
