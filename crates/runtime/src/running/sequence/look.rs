//! What a debugger sees of a sequence. Looking changes nothing.

use std::time::Duration;

use super::instance::{Fate, Life, SequenceRun, TriggerRun};
use super::plan::{Plan, Trigger};
use super::{Sequence, SequenceInstance};
use crate::arena::View;
use crate::export::{Ending, Part, Site};
use crate::running::act::{Run, Script};
use crate::trace::Trace;
use crate::values::waves::Wave;
use crate::{Host, Program, Signals, VariableId, Variables};

/// Where a sequence stands.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SequenceStatus {
    /// Whether it runs.
    pub phase: Phase,
    /// How it has ended, until it is enabled again.
    pub ending: Option<Ending>,
    /// Its triggers, in the export's order. After a disabling they stay as they were.
    pub triggers: Vec<TriggerStatus>,
}

/// Whether a sequence runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// It waits for its enable list, for the first time or to repeat.
    #[default]
    Waiting,
    /// It is enabled.
    Running,
    /// It has been disabled, and does not repeat.
    Ended,
}

/// Where a trigger stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriggerStatus {
    /// Its name.
    pub name: String,
    /// Its stage.
    pub stage: TriggerStage,
    /// Its clock, which `After` tests. It stands still once the trigger is Complete.
    pub time: Duration,
    /// How often it has completed since the sequence was enabled.
    pub completions: u32,
    /// The triggers of its `after` that have not completed yet, while it waits for any.
    pub waits_for: Vec<String>,
    /// One for each of its top-level events, those that are off included.
    pub events: Vec<EventStatus>,
}

/// The stage of a trigger.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum TriggerStage {
    /// It waits for other triggers, or for its start list.
    #[default]
    Unsatisfied,
    /// Its events have started, and it waits for its end list.
    Satisfied,
    /// It does nothing more.
    Complete,
}

/// What has become of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventStatus {
    /// It has not started, or is off.
    Idle,
    /// It goes on. A wait, a `During` or an effect with a float named `seconds` tells the share
    /// that is done.
    Running(Option<f32>),
    /// It has ended.
    Done,
    /// Its gate, its cooldown or the game refused it, or it missed a value.
    Refused,
    /// It was cut short.
    Stopped,
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// The phase of a sequence, and the stage of each trigger.
    pub fn sequence_status(&self, instance: &SequenceInstance) -> SequenceStatus {
        let Some(Sequence { plan, compiled }) = self.sequence_of(instance) else {
            return SequenceStatus::default();
        };
        let standing = &instance.standing;
        let phase = match standing.life {
            Life::Running => Phase::Running,
            Life::Spent if !plan.repeat => Phase::Ended,
            _ => Phase::Waiting,
        };
        let triggers =
            (0..plan.triggers.len()).map(|it| trigger_status(plan, &compiled.script, standing, it));
        SequenceStatus { phase, ending: standing.ending, triggers: triggers.collect() }
    }

    /// The events that have started and not ended, each group before those that it holds.
    pub fn running_events(&self, instance: &SequenceInstance) -> Vec<Site> {
        let Some(Sequence { plan, compiled }) = self.sequence_of(instance) else {
            return Vec::new();
        };
        let mut sites = Vec::new();
        for Trigger { events, .. } in &plan.triggers {
            compiled.script.running_actions(
                &events.group,
                events.start(),
                &instance.standing.run,
                &mut sites,
            );
        }
        sites
    }

    pub(crate) fn statuses_of_sequence(
        &self,
        instance: &SequenceInstance,
    ) -> Vec<(VariableId, bool)> {
        self.sequence_of(instance)
            .iter()
            .flat_map(|it| instance.standing.statuses(&it.plan))
            .collect()
    }

    pub(crate) fn waves_of_sequence(&self, instance: &SequenceInstance) -> Vec<Wave> {
        let Some(Sequence { plan, compiled }) = self.sequence_of(instance) else {
            return Vec::new();
        };
        let mut waves = Vec::new();
        for Trigger { events, .. } in &plan.triggers {
            compiled
                .script
                .visit_waves(events.start(), &instance.standing.run, |wave| waves.push(wave));
        }
        waves
    }

    #[cfg(feature = "record")]
    pub(crate) fn survey_sequence<H: Host<Property = P>>(
        &self,
        instance: &SequenceInstance,
        view: &View<H>,
    ) {
        if let Some(Sequence { compiled, .. }) = self.sequence_of(instance) {
            compiled.survey(&self.bound, view, &instance.memory);
        }
    }

    /// Shows, row by row, what the list at a site would give now, or `None` if no list is there.
    pub fn trace_in_sequence<H: Host<Property = P>>(
        &self,
        instance: &SequenceInstance,
        site: &Site,
        host: &H,
        variables: &Variables,
        signals: &Signals,
    ) -> Option<Trace> {
        let Sequence { plan, compiled } = self.sequence_of(instance)?;
        let SequenceInstance { memory, standing, .. } = instance;
        let scope = match site.part {
            Part::Enable | Part::Disable | Part::CleanUp => standing.scope(),
            _ => standing.triggers[plan.triggers.iter().position(|it| it.name == site.state)?]
                .scope(),
        };
        let view = &View::new(host, variables, signals);
        let mut trace = compiled.trace(&self.bound, view, site, (memory, scope))?;
        trace.result &= site.part != Part::Disable || plan.disable.is_some();
        Some(trace)
    }
}

fn trigger_status(
    plan: &Plan,
    script: &Script,
    standing: &SequenceRun,
    index: usize,
) -> TriggerStatus {
    let (trigger, state) = (&plan.triggers[index], &standing.triggers[index]);
    let is_waiting = !standing.is_free(trigger);
    TriggerStatus {
        name: trigger.name.clone(),
        stage: state.stage,
        time: Duration::from_nanos(state.clock.time),
        completions: state.completions,
        waits_for: standing
            .awaited(trigger)
            .filter(|_| is_waiting)
            .map(|it| plan.triggers[it].name.clone())
            .collect(),
        events: event_statuses(trigger, state, script, &standing.run),
    }
}

fn event_statuses(
    trigger: &Trigger,
    state: &TriggerRun,
    script: &Script,
    run: &Run,
) -> Vec<EventStatus> {
    let mut statuses = vec![EventStatus::Idle; trigger.event_count];
    for (event, fate) in trigger.events.group.actions.iter().zip(&state.fates) {
        let share_done = || script.share_done(event.running_at(trigger.events.start(), run)?, run);
        statuses[script.name_of(event).position() as usize] = match fate {
            Fate::Idle => EventStatus::Idle,
            Fate::Running => EventStatus::Running(share_done()),
            Fate::Done => EventStatus::Done,
            Fate::Refused => EventStatus::Refused,
            Fate::Stopped => EventStatus::Stopped,
        };
    }
    statuses
}
