//! Finds the held rows that are true now.

use super::script::{Watched, Watches};
use super::{Actor, Evaluator, Memory, Runner};
use crate::Host;
use crate::evaluation::code::Label;
use crate::evaluation::situation::Scope;
use crate::values::time::Nanos;

impl<H: Actor> Runner<'_, H> {
    /// Renews the holds whose rows are true now.
    #[inline(always)]
    pub fn sample(&mut self, watches: &Watches, scope: &Scope) {
        if !watches.is_empty() {
            let (evaluator, memory, _) = self.parts();
            evaluator.sample(watches, memory, scope);
        }
    }

    /// Renews the holds that have been gathered, and drops all others.
    #[inline(always)]
    pub fn keep_only_samples(&mut self) {
        let samples = self.scratch.registers.samples.get_mut();
        if !samples.is_empty() || self.memory.has_holds() {
            self.memory.replace_holds(samples);
            samples.clear();
        }
    }
}

impl<H: Host> Evaluator<'_, H> {
    /// Renews the holds whose rows are true now.
    #[inline]
    pub fn sample(&self, watches: &Watches, memory: &mut Memory, scope: &Scope) {
        if !watches.is_empty() {
            self.gather_samples(watches, memory, || *scope);
            for key in self.executor.registers.samples.borrow_mut().drain(..) {
                memory.renew_hold(key, memory.now);
            }
        }
    }

    /// Notes the held rows that are true now, for [`Runner::keep_only_samples`].
    #[inline]
    pub fn gather_samples<'s>(
        &self,
        watches: &Watches,
        memory: &Memory,
        scope: impl Fn() -> Scope<'s>,
    ) {
        for index in watches.clone() {
            let scope = &scope();
            let start = self.code.watches[index];
            match self.script.watches[index].of {
                Watched::List(list) if self.signals.may_have(self.script.lists[list].names) => {
                    let scopes = self.scopes(&self.script.lists[list], memory, *scope);
                    scopes.for_each(|scope| self.run_sample(start, memory, &scope));
                }
                _ => self.run_sample(start, memory, scope),
            }
        }
    }

    #[inline(always)]
    fn run_sample(&self, start: Label, memory: &Memory, scope: &Scope) {
        self.executor.run(start, &self.situation(memory, scope.into()), &mut |_| {});
    }

    #[inline]
    pub fn forget(&self, watches: &Watches, memory: &mut Memory) {
        for watch in &self.script.watches[watches.clone()] {
            memory.forget_holds(&watch.holds);
        }
    }

    /// Starts the holds afresh, so that those whose rows are true now read `head_start`.
    #[inline]
    pub fn restart(
        &self,
        watches: &Watches,
        memory: &mut Memory,
        scope: &Scope,
        head_start: Nanos,
    ) {
        if watches.is_empty() {
            return;
        }
        let now = memory.now;
        memory.now = now.saturating_sub(head_start);
        self.forget(watches, memory);
        self.sample(watches, memory, scope);
        memory.now = now;
    }
}
