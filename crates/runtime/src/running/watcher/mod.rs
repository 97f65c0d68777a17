//! Watchers and checklists: ticking, calling and looking at them.
//!
//! ```
//! use gatewright_runtime::export::Method;
//! use gatewright_runtime::{Actor, Call, Export, Host, Object, Program, Signals, Stage};
//!
//! struct World;
//! impl Host for World { type Property = (); }
//! impl Actor for World { type Effect = (); }
//!
//! let export = Export::from_ron(r#"Export(version: 1, watchers: [(name: "Hard hit", entry: (
//!     when: [(check: Test(Compare(Payload(Int), Greater, Int(10))))],
//!     then: [(step: Log(Text("Ouch")))],
//! ))])"#)?;
//! let program = Program::bind(&export, |_| None, |_| None)?;
//! let watcher = program.watcher("Hard hit").ok_or("no such watcher")?;
//! let mut dummy = program.watcher_instance(watcher, Object(7), 1, 7);
//!
//! let (mut world, mut variables, mut signals) = (World, program.variables(), Signals::default());
//! let mut stage = Stage::new(&mut world, &mut variables, &mut signals);
//! let hit = Call::new(Method::Evaluate).payload(Some(25.into()));
//! assert_eq!(program.call(&mut dummy, &mut stage, &hit, |_event| {}), Some(true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call;
mod driver;
mod instance;
mod look;
mod methods;
mod saved;
pub(crate) mod sheet;

use std::time::Duration;

pub(crate) use call::CallQueue;
pub use call::{Call, PendingCall};
use driver::Driver;
pub use instance::WatcherInstance;
use instance::WatcherRun;
pub use look::{EntryStatus, WatcherStatus};
use sheet::{Course, Sheet};

use crate::arena::Fault;
use crate::binding::handle::Handle;
use crate::evaluation::budget::Budget;
use crate::evaluation::scratch::Scratch;
use crate::running::act::{CompiledScript, Memory, Observer};
use crate::values::time;
use crate::{Actor, Event, Instance, Object, Program, Stage};

/// A watcher or checklist of one [`Program`]. It means nothing to any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WatcherId(pub(crate) Handle);

#[derive(Clone, Debug)]
pub(crate) struct Watcher<P> {
    pub sheet: Sheet,
    pub compiled: CompiledScript<P>,
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a watcher up by name.
    pub fn watcher(&self, name: &str) -> Option<WatcherId> {
        self.find_sheet(name, |sheet| sheet.course == Course::Stays)
    }

    /// Looks a checklist up by name.
    pub fn checklist(&self, name: &str) -> Option<WatcherId> {
        self.find_sheet(name, |sheet| sheet.course != Course::Stays)
    }

    /// An instance that its first tick enables. Give each its own `id`, so that their draws differ.
    pub fn watcher_instance(
        &self,
        watcher: WatcherId,
        owner: Object,
        seed: u64,
        id: u64,
    ) -> WatcherInstance {
        let memory = Memory::new(owner, Instance::new(seed, id));
        WatcherInstance {
            watcher,
            memory,
            standing: WatcherRun::new(self.entry_count(watcher), Some(owner)),
        }
    }

    /// Counts held rows, and evaluates if the settings ask for it on this tick.
    pub fn tick_watcher<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut WatcherInstance,
        stage: &mut Stage<'_, H>,
        elapsed: Duration,
        mut observe: impl FnMut(Event<'_>),
    ) {
        self.drive_watcher(instance, stage, &mut observe, |driver| {
            driver.tick(time::nanos(elapsed))
        });
    }

    /// For when the owner goes away: disables it. Afterwards it is as new.
    pub fn stop_watcher<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut WatcherInstance,
        stage: &mut Stage<'_, H>,
        mut observe: impl FnMut(Event<'_>),
    ) {
        self.drive_watcher(instance, stage, &mut observe, |driver| driver.stop());
    }

    /// Carries out a method, enabled or not, and returns the result if something was evaluated.
    /// That of [`EvaluateAll`](crate::export::Method::EvaluateAll) is whether every entry passed.
    pub fn call<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut WatcherInstance,
        stage: &mut Stage<'_, H>,
        call: &Call,
        mut observe: impl FnMut(Event<'_>),
    ) -> Option<bool> {
        self.drive_watcher(instance, stage, &mut observe, |driver| driver.call(call))?
    }

    /// Carries out an action's call like [`Program::call`], and stores the result if there is one.
    pub fn answer<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut WatcherInstance,
        stage: &mut Stage<'_, H>,
        pending: &PendingCall,
        mut observe: impl FnMut(Event<'_>),
    ) -> Option<bool> {
        self.drive_watcher(instance, stage, &mut observe, |driver| {
            driver.runner.budget = Budget::after(driver.runner.stage.signals.calls.work);
            let result = driver.call(&pending.call);
            driver.runner.stage.signals.calls.work = driver.runner.budget.spent();
            if let Some((variable, result)) = pending.result.zip(result) {
                driver.runner.store(variable, Some(pending.caller), &mut result.into());
            }
            result
        })?
    }

    fn find_sheet(&self, name: &str, is_wanted: impl Fn(&Sheet) -> bool) -> Option<WatcherId> {
        self.watchers.named(name).find(|it| is_wanted(&self.watchers[*it].sheet)).map(WatcherId)
    }

    fn entry_count(&self, watcher: WatcherId) -> usize {
        self.watchers.get(watcher.0).map_or(0, |it| it.sheet.entries.len())
    }

    /// The instance's watcher, unless the instance cannot be this program's.
    fn watcher_of(&self, instance: &WatcherInstance) -> Option<&Watcher<P>> {
        let watcher = self.watchers.get(instance.watcher.0);
        watcher.filter(|it| it.sheet.entries.len() == instance.standing.entries.len())
    }

    fn drive_watcher<H: Actor<Property = P, Effect = E>, T>(
        &self,
        instance: &mut WatcherInstance,
        stage: &mut Stage<'_, H>,
        observe: &mut Observer<'_>,
        work: impl FnOnce(&mut Driver<'_, H>) -> T,
    ) -> Option<T> {
        let Some(Watcher { sheet, compiled }) = self.watcher_of(instance) else {
            observe(Event::Fault(Fault::OtherProgram));
            return None;
        };
        let WatcherInstance { memory, standing, .. } = instance;
        Scratch::with(|scratch| {
            let runner = self.runner((compiled, memory), stage, scratch, observe);
            Some(work(&mut Driver { sheet, standing, runner }))
        })
    }
}
