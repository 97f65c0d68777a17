use super::plan::{Plan, Trigger, TriggerIndex};
use super::{SequenceId, TriggerStage};
use crate::evaluation::situation::{Place, Scope};
use crate::export::Ending;
use crate::running::act::{Memory, Run, Script};
use crate::values::time::Nanos;
use crate::values::transient::Transient;
use crate::{Object, Signal, VariableId};

/// One object's run of a sequence, as plain data. Clone it to rewind.
///
/// It belongs to the program that made it; see [`saved`](crate::saved).
#[derive(Clone, Debug, PartialEq)]
pub struct SequenceInstance {
    pub(super) sequence: SequenceId,
    pub(crate) memory: Memory,
    pub(super) standing: SequenceRun,
}

impl SequenceInstance {
    /// The sequence that it runs.
    pub fn sequence(&self) -> SequenceId {
        self.sequence
    }

    /// The object that runs it.
    pub fn owner(&self) -> Object {
        self.memory.owner
    }

    /// How it has ended, until it is enabled again.
    pub fn ending(&self) -> Option<Ending> {
        self.standing.ending
    }

    /// The Dynamic Target.
    #[inline]
    pub fn target(&self) -> Option<Object> {
        self.memory.target()
    }

    /// Sets the Dynamic Target, which at first is the owner.
    #[inline]
    pub fn set_target(&mut self, target: Option<Object>) {
        self.memory.set_target(target);
    }
}

/// How far an instance has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SequenceRun {
    pub life: Life,
    /// Since the first tick, the enabling or the disabling.
    pub clock: Clock,
    /// How many clocks have been started.
    pub visits: u64,
    /// One for each trigger. After a disabling they stay as they were, for a debugger to show.
    pub triggers: Vec<TriggerRun>,
    /// The progress of their events.
    pub run: Run,
    /// How it has ended, until it is enabled again.
    pub ending: Option<Ending>,
    /// Rows have been told where it stands since it was made or restored.
    pub is_published: Transient<bool>,
    /// No trigger has completed since the wires were last followed.
    pub is_settled: Transient<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Life {
    /// It has not ticked.
    #[default]
    New,
    /// It is enabled as soon as its enable list passes.
    Armed,
    Running,
    /// It has run. If it repeats, it is armed once its enable list fails.
    Spent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clock {
    pub time: Nanos,
    /// What `ChancePerVisit` draws by.
    pub visit: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct TriggerRun {
    pub stage: TriggerStage,
    /// Whether all that it waits for have completed. Until then its clock stands still.
    pub is_released: bool,
    pub clock: Clock,
    pub completions: u32,
    /// The signal that started it, or one that it waited for.
    pub cause: Option<Signal>,
    /// One for each event that is on.
    pub fates: Vec<Fate>,
    /// What it hands on, if it has completed in this tick.
    pub leftover: Transient<Option<Nanos>>,
}

/// What has become of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Idle,
    Running,
    Done,
    Refused,
    Stopped,
}

impl Fate {
    #[inline]
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Idle | Self::Running)
    }
}

impl Clock {
    #[inline]
    pub fn add(&mut self, elapsed: Nanos) {
        self.time = self.time.saturating_add(elapsed);
    }

    #[inline]
    pub fn scope(self, place: Place) -> Scope<'static> {
        Scope { time: self.time, visit: self.visit, place, ..Scope::default() }
    }
}

impl SequenceRun {
    pub fn new(plan: &Plan, script: &Script) -> Self {
        let triggers = plan.triggers.iter().map(TriggerRun::new).collect();
        Self { triggers, run: Run::new(script.slots), ..Self::default() }
    }

    /// False for one that was made by another program than its sequence's.
    #[inline]
    pub fn fits(&self, plan: &Plan) -> bool {
        self.triggers.len() == plan.triggers.len()
    }

    pub fn new_clock(&mut self, time: Nanos) -> Clock {
        self.visits = self.visits.wrapping_add(1);
        Clock { time, visit: self.visits }
    }

    #[inline]
    pub fn scope(&self) -> Scope<'static> {
        self.clock.scope(Place::Elsewhere)
    }

    /// Whether enough of the triggers before `trigger` have completed.
    #[inline]
    pub fn is_free(&self, trigger: &Trigger) -> bool {
        trigger.after.len() - self.awaited(trigger).count() >= trigger.needed
    }

    pub fn is_complete(&self, plan: &Plan) -> bool {
        let mut triggers = plan.triggers.iter().zip(&self.triggers);
        triggers.all(|(trigger, it)| !trigger.keeps_running || it.stage == TriggerStage::Complete)
    }

    /// All that rows ask about it, and whether each is so.
    pub fn statuses(&self, plan: &Plan) -> impl Iterator<Item = (VariableId, bool)> {
        let running = plan.running.map(|id| (id, self.life == Life::Running));
        let ended = plan.ended.iter().map(|(ending, id)| (*id, self.ending == Some(*ending)));
        let stages = plan.triggers.iter().zip(&self.triggers).flat_map(|(trigger, it)| {
            trigger.statuses.iter().map(|(stage, id)| (*id, it.stage == *stage))
        });
        running.into_iter().chain(ended).chain(stages)
    }

    /// The triggers before `trigger` that have not completed.
    #[inline]
    pub fn awaited(&self, trigger: &Trigger) -> impl Iterator<Item = TriggerIndex> {
        trigger.after.iter().copied().filter(|it| self.triggers[*it].completions == 0)
    }
}

impl TriggerRun {
    pub fn new(trigger: &Trigger) -> Self {
        Self { fates: vec![Fate::Idle; trigger.events.group.actions.len()], ..Self::default() }
    }

    /// Makes it as new, but keeps its room.
    pub fn reset(&mut self) {
        (self.stage, self.is_released, self.clock, self.completions, self.cause) =
            Default::default();
        *self.leftover = None;
        self.fates.fill(Fate::Idle);
    }

    #[inline]
    pub fn have_events_ended(&self) -> bool {
        self.fates.iter().all(|fate| fate.has_ended())
    }

    #[inline]
    pub fn place(&self) -> Place {
        let events_ended = match self.stage {
            TriggerStage::Unsatisfied => false,
            TriggerStage::Satisfied => self.have_events_ended(),
            TriggerStage::Complete => true,
        };
        Place::Trigger { events_ended }
    }

    #[inline]
    pub fn scope(&self) -> Scope<'_> {
        Scope { cause: self.cause.as_ref(), ..self.clock.scope(self.place()) }
    }
}
