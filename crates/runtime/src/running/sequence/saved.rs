//! An instance of a sequence, to and from its saved form.

use std::collections::HashMap;

use super::instance::{Clock, Fate, Life, SequenceRun, TriggerRun};
use super::plan::{Plan, Trigger};
use super::{Sequence, SequenceInstance, TriggerStage};
use crate::binding::lower::Symbols;
use crate::export::Ending;
use crate::running::act::saved::{Reader, Writer};
use crate::running::act::{Memory, Script};
use crate::saved::form;
use crate::saved::values::mirror;
use crate::{Program, RestoreError};

mirror!(Life: New, Armed, Running, Spent);
mirror!(Ending: Succeeded, Failed);
mirror!(TriggerStage: Unsatisfied, Satisfied, Complete);

impl<P: Copy, E: Copy> Program<P, E> {
    pub(crate) fn save_sequence(&self, instance: &SequenceInstance) -> form::Sequence {
        let (symbols, standing) = (&self.bound.symbols, &instance.standing);
        let (sequence, no_script) = (self.sequence_of(instance), &Script::default());
        let script = sequence.map_or(no_script, |it| &it.compiled.script);
        let writer = || Writer::new(&standing.run, script, symbols);
        let triggers = sequence.iter().flat_map(|it| &it.plan.triggers).zip(&standing.triggers);
        let strays =
            instance.memory.stray_effects().iter().filter_map(|it| form::Effect::of(it, symbols));
        form::Sequence {
            name: sequence.map(|it| it.plan.name.clone()).unwrap_or_default(),
            memory: form::Memory::of(&instance.memory, script),
            life: standing.life.into(),
            clock: form::Clock { time: standing.clock.time, visit: standing.clock.visit },
            visits: standing.visits,
            triggers: triggers.map(|(it, state)| save_trigger(it, state, writer())).collect(),
            stray_effects: strays.collect(),
        }
    }

    pub(crate) fn save_ending(&self, instance: &SequenceInstance) -> Option<form::Ending> {
        instance.standing.ending.map(Into::into)
    }

    pub(crate) fn restore_ending(
        &self,
        mut instance: SequenceInstance,
        _: &form::Sequence,
        ending: &form::Ending,
    ) -> SequenceInstance {
        instance.standing.ending = Some(ending.live());
        instance
    }

    pub(crate) fn restore_sequence(
        &self,
        saved: &form::Sequence,
    ) -> Result<SequenceInstance, RestoreError> {
        let gone = || RestoreError::Gone { kind: "sequence", name: saved.name.clone() };
        let sequence = self.sequence(&saved.name).ok_or_else(gone)?;
        let Sequence { plan, compiled } = &self.sequences[sequence.0];
        let mut memory = saved.memory.live(&compiled.script);
        let standing =
            restore_standing(saved, &mut memory, (plan, &compiled.script), &self.bound.symbols);
        Ok(SequenceInstance { sequence, memory, standing })
    }
}

fn save_trigger(trigger: &Trigger, state: &TriggerRun, mut writer: Writer) -> form::Trigger {
    let events =
        trigger.events.group.actions.iter().zip(&state.fates).filter_map(|(event, fate)| {
            let fate = match fate {
                Fate::Idle => return None,
                Fate::Running => writer.fate(event, trigger.events.start())?,
                Fate::Done => form::Fate::Done,
                Fate::Refused => form::Fate::Refused,
                Fate::Stopped => form::Fate::Stopped,
            };
            Some(writer.action(event, fate))
        });
    form::Trigger {
        name: trigger.name.clone(),
        stage: state.stage.into(),
        is_released: state.is_released,
        clock: form::Clock { time: state.clock.time, visit: state.clock.visit },
        completions: state.completions,
        cause: state.cause.as_ref().map(form::Signal::of),
        events: events.collect(),
        progress: writer.progress,
    }
}

fn restore_standing(
    saved: &form::Sequence,
    memory: &mut Memory,
    (plan, script): (&Plan, &Script),
    symbols: &Symbols,
) -> SequenceRun {
    let mut standing = SequenceRun {
        life: saved.life.live(),
        clock: Clock { time: saved.clock.time, visit: saved.clock.visit },
        visits: saved.visits,
        ..SequenceRun::new(plan, script)
    };
    memory.add_stray_effects(saved.stray_effects.iter().filter_map(|it| it.live(symbols)));
    let mut unclaimed: HashMap<_, _> = plan.triggers.iter().map(|it| &it.name).zip(0..).collect();
    for trigger in &saved.triggers {
        let mut reader = Reader::new(&trigger.progress, &mut standing.run, script, symbols);
        if let Some::<usize>(index) = unclaimed.remove(&trigger.name) {
            standing.triggers[index] =
                restore_trigger(trigger, &plan.triggers[index], standing.life, &mut reader);
        }
        memory.add_stray_effects(reader.stray_effects());
    }
    if standing.life == Life::Running {
        follow_new_wires(&mut standing, plan);
    }
    // A save that does not say how it ended still has the stages of its triggers.
    if standing.life == Life::Spent {
        standing.ending =
            Some(if standing.is_complete(plan) { Ending::Succeeded } else { Ending::Failed });
    }
    standing
}

fn restore_trigger(
    saved: &form::Trigger,
    trigger: &Trigger,
    life: Life,
    reader: &mut Reader,
) -> TriggerRun {
    let mut state = TriggerRun {
        stage: saved.stage.live(),
        is_released: saved.is_released,
        clock: Clock { time: saved.clock.time, visit: saved.clock.visit },
        completions: saved.completions,
        cause: saved.cause.as_ref().map(form::Signal::live),
        ..TriggerRun::new(trigger)
    };
    if trigger.repeat && state.stage == TriggerStage::Complete {
        (state.stage, state.clock.time) = (TriggerStage::Unsatisfied, 0);
        return state;
    }
    let can_run = life == Life::Running && state.stage == TriggerStage::Satisfied;
    let events = &trigger.events.group.actions;
    let fates = events.iter().zip(reader.fates(events, &saved.events));
    let fates = fates.map(|(event, fate)| match fate {
        Some(form::Fate::Running(step)) if can_run && reader.resume(event, *step).is_some() => {
            Fate::Running
        }
        Some(form::Fate::Running(_)) | None => Fate::Idle,
        Some(form::Fate::Done) => Fate::Done,
        Some(form::Fate::Refused) => Fate::Refused,
        Some(form::Fate::Stopped) => Fate::Stopped,
    });
    TriggerRun { fates: fates.collect(), ..state }
}

/// A trigger that has not started waits for what it is wired to now.
fn follow_new_wires(standing: &mut SequenceRun, plan: &Plan) {
    for (index, trigger) in plan.triggers.iter().enumerate() {
        let is_free = standing.is_free(trigger);
        let state = &mut standing.triggers[index];
        if state.stage == TriggerStage::Unsatisfied && state.is_released != is_free {
            (state.is_released, state.clock.time) = (is_free, 0);
        }
    }
}
