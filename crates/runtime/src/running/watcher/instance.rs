use super::sheet::{Aim, Sheet};
use super::{EntryStatus, WatcherId};
use crate::evaluation::situation::{Place, Scope};
use crate::running::act::Evaluator;
use crate::running::act::Memory;
use crate::values::time::Nanos;
use crate::{Host, Object};

/// One object's watcher or checklist, as plain data. Clone it to rewind.
///
/// It belongs to the program that made it; see [`saved`](crate::saved).
#[derive(Clone, Debug, PartialEq)]
pub struct WatcherInstance {
    pub(super) watcher: WatcherId,
    /// Its target is that of the latest evaluation.
    pub(crate) memory: Memory,
    pub(super) standing: WatcherRun,
}

impl WatcherInstance {
    /// The watcher or checklist that it runs.
    pub fn watcher(&self) -> WatcherId {
        self.watcher
    }

    /// The object that runs it.
    pub fn owner(&self) -> Object {
        self.memory.owner
    }

    /// Its own Dynamic Target, which the settings and calls can override.
    #[inline]
    pub fn target(&self) -> Option<Object> {
        self.standing.given_target
    }

    /// Sets its own Dynamic Target, which at first is the owner.
    #[inline]
    pub fn set_target(&mut self, target: Option<Object>) {
        self.standing.given_target = target;
    }
}

/// How far an instance has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct WatcherRun {
    pub switch: Switch,
    /// The tick of its enabling, until it has ticked.
    pub enabled_on: Option<u64>,
    /// The time towards the next repeat. Without it, a repeat is due at once.
    pub since_repeat: Option<Nanos>,
    pub given_target: Option<Object>,
    /// The target that a call has set.
    pub called_target: Option<Object>,
    /// It lies past the last entry when the checklist is done.
    pub current: usize,
    pub entries: Vec<EntryRun>,
    /// How many times an entry's clock has been started.
    pub visits: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Switch {
    /// Its next tick enables it.
    #[default]
    New,
    On,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct EntryRun {
    pub status: EntryStatus,
    /// Since the enabling, or since it last became current.
    pub time: Nanos,
    pub visit: u64,
}

impl EntryRun {
    pub fn scope(&self) -> Scope<'static> {
        Scope { time: self.time, visit: self.visit, place: Place::Elsewhere, ..Scope::default() }
    }
}

impl WatcherRun {
    pub fn new(entries: usize, given_target: Option<Object>) -> Self {
        Self { entries: vec![EntryRun::default(); entries], given_target, ..Self::default() }
    }

    pub fn current(&self) -> Option<usize> {
        Some(self.current).filter(|index| *index < self.entries.len())
    }

    /// The scope of the settings, which is that of the current entry.
    pub fn scope(&self) -> Scope<'static> {
        self.entries.get(self.current).copied().unwrap_or_default().scope()
    }

    pub fn restart_clock(&mut self, index: usize, head_start: Nanos) {
        self.visits = self.visits.wrapping_add(1);
        (self.entries[index].time, self.entries[index].visit) = (head_start, self.visits);
    }

    pub fn reset_entries(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.status = EntryStatus::default());
    }

    /// The Dynamic Target of an evaluation that is not given one.
    pub fn target<H: Host>(
        &self,
        sheet: &Sheet,
        evaluator: &Evaluator<H>,
        memory: &mut Memory,
    ) -> Option<Object> {
        self.called_target.or_else(|| match sheet.aim {
            Aim::Given => self.given_target,
            Aim::Owner => Some(memory.owner),
            Aim::Variable(id) => evaluator.executor.variables.object(id),
            Aim::Value(term) => evaluator.object_seen_from(self.given_target, term, memory),
            Aim::Nobody => None,
        })
    }
}
