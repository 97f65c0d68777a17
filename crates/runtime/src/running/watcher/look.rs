//! What a debugger sees of a watcher or checklist. Looking changes nothing.

use super::instance::Switch;
use super::{Watcher, WatcherInstance};
use crate::arena::View;
use crate::evaluation::budget::Budget;
use crate::export::Site;
use crate::running::act::Memory;
use crate::trace::Trace;
use crate::{Host, Object, Program, Signals, Variables};

/// Where a watcher or checklist stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WatcherStatus {
    /// Whether it is on. A new one is not, until its first tick.
    pub is_enabled: bool,
    /// The target that a call has set. After `ClearTarget` it is the owner.
    pub target: Option<Object>,
    /// The index of the current entry, unless the checklist is done or empty. A watcher's is 0.
    pub current: Option<usize>,
    /// Its entries, in the export's order. A watcher has one.
    pub entries: Vec<EntryStatus>,
}

/// What has become of an entry since it was last reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryStatus {
    /// The result of its latest evaluation.
    pub last_result: Option<bool>,
    /// Whether it has passed. A watcher's entry never completes.
    pub is_completed: bool,
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// The current entry of a watcher or checklist, and what has become of each.
    pub fn watcher_status(&self, instance: &WatcherInstance) -> WatcherStatus {
        let standing = &instance.standing;
        self.watcher_of(instance).map_or_else(WatcherStatus::default, |_| WatcherStatus {
            is_enabled: standing.switch == Switch::On,
            target: standing.called_target,
            current: standing.current(),
            entries: standing.entries.iter().map(|entry| entry.status).collect(),
        })
    }

    /// Shows, row by row, what the list at a site would give now, or `None` if no list is there.
    pub fn trace_in_watcher<H: Host<Property = P>>(
        &self,
        instance: &WatcherInstance,
        site: &Site,
        host: &H,
        variables: &Variables,
        signals: &Signals,
    ) -> Option<Trace> {
        let Watcher { sheet, compiled } = self.watcher_of(instance)?;
        let index = sheet.entries.iter().position(|entry| entry.name == site.state)?;
        let (view, scope) =
            (&View::new(host, variables, signals), instance.standing.entries[index].scope());
        let memory = self.aimed_memory(instance, view)?;
        compiled.trace(&self.bound, view, site, (&memory, scope))
    }

    #[cfg(feature = "record")]
    pub(crate) fn survey_watcher<H: Host<Property = P>>(
        &self,
        instance: &WatcherInstance,
        view: &View<H>,
    ) {
        if let Some((watcher, memory)) =
            self.watcher_of(instance).zip(self.aimed_memory(instance, view))
        {
            watcher.compiled.survey(&self.bound, view, &memory);
        }
    }

    /// Its memory, with the target that its next evaluation would have.
    fn aimed_memory<H: Host<Property = P>>(
        &self,
        instance: &WatcherInstance,
        view: &View<H>,
    ) -> Option<Memory> {
        let Watcher { sheet, compiled } = self.watcher_of(instance)?;
        let mut memory = instance.memory.clone();
        let target = compiled.evaluating(&self.bound, view, &Budget::default(), |evaluator| {
            instance.standing.target(sheet, evaluator, &mut memory)
        });
        memory.set_target(target);
        Some(memory)
    }
}
