//! Evaluates a script's rows and terms for one owner. It never changes the game.

use std::mem::take;

use super::script::{Length, ListIndex, Term, Watches};
use super::{Event, Memory, Script};
use crate::binding::node::{Node, Row};
use crate::binding::program::Bound;
use crate::evaluation::budget::Budget;
use crate::evaluation::fast::{Code, PASS, Sight, Subject, Test};
use crate::evaluation::situation::{Scope, Situation};
use crate::evaluation::walk::Walker;
use crate::trace::{DebugLine, Trace};
use crate::values::time::{Nanos, Span};
use crate::{Context, Host, Object, Payload, Signals, Value, Variables};

pub(crate) type Observer<'a> = dyn FnMut(Event<'_>) + 'a;

/// A script, with fast code for each of its lists.
#[derive(Clone, Debug)]
pub(crate) struct CompiledScript<P> {
    pub script: Script,
    codes: Vec<Code<P>>,
}

impl<P: Copy> CompiledScript<P> {
    pub fn new(script: Script, bound: &Bound<P>) -> Self {
        let codes = script.lists.iter().map(|list| Code::build(&list.rows, bound)).collect();
        Self { script, codes }
    }
}

pub(crate) struct Evaluator<'a, H: Host> {
    pub bound: &'a Bound<H::Property>,
    pub compiled: &'a CompiledScript<H::Property>,
    pub host: &'a H,
    pub variables: &'a Variables,
    pub signals: &'a Signals,
    /// An evaluator that only looks has none.
    pub budget: Option<&'a Budget>,
}

impl<H: Host> Evaluator<'_, H> {
    /// Evaluates a list. If it passes, returns the scope in which it did, whose source is the
    /// first of the signals that it listens for to make it pass.
    #[inline]
    pub fn passing<'s>(
        &self,
        list: Option<ListIndex>,
        memory: &mut Memory,
        scope: Scope<'s>,
        observe: &mut Observer,
    ) -> Option<Scope<'s>> {
        let Some(index) = list else { return Some(scope) };
        let list = &self.compiled.script.lists[index];
        let passes = |scope: &Scope| self.evaluate(index, memory, *scope, observe);
        let passing = if list.listens.is_empty() {
            Some(scope).filter(passes)
        } else {
            self.scopes(&list.listens, list.cost, memory, scope).find(passes)
        };
        memory.count(&list.counts);
        passing
    }

    #[inline]
    pub fn evaluate(
        &self,
        index: ListIndex,
        memory: &Memory,
        scope: Scope,
        observe: &mut Observer,
    ) -> bool {
        let (list, code) = (&self.compiled.script.lists[index], &self.compiled.codes[index]);
        if self.bound.reports_rows {
            self.report(memory, scope, observe, &list.rows);
        }
        if list.has_debug_rows && self.host.wants_debug() {
            return self.log(memory, scope, observe, &list.rows);
        }
        let (host, target) = (self.host, scope.target(memory.target));
        let subject = Subject::new(host, target, Some(memory.owner), scope.time);
        let in_full = |test: &Test<_>| {
            self.within(memory, scope, |context| test.run(self.bound, context, &memory.draws))
        };
        let sight = Sight { host, variables: self.variables };
        code.operations.run(code.entry, sight, subject, in_full) == PASS
    }

    #[cold]
    fn log(&self, memory: &Memory, scope: Scope, observe: &mut Observer, rows: &[Row]) -> bool {
        let log = &mut |line: DebugLine| observe(Event::Debug(line));
        self.within(memory, scope, |context| {
            Walker::new(self.bound, context, &memory.draws).logging(log).list(rows)
        })
    }

    /// It is a walk of its own, so that asking for it cannot change a result.
    #[cold]
    fn report(&self, memory: &Memory, scope: Scope, observe: &mut Observer, rows: &[Row]) {
        let report = &mut |key, result| observe(Event::Row { key, result });
        self.within(memory, scope, |context| {
            Walker::new(self.bound, context, &memory.draws).reporting(report).list(rows);
        });
    }

    /// What the next evaluation would give: with the signal that passes, or else with the first.
    pub fn trace(&self, list: Option<ListIndex>, memory: &Memory, scope: Scope) -> Trace {
        let Some(index) = list else { return Trace { result: true, rows: Vec::new() } };
        let list = &self.compiled.script.lists[index];
        let budget = Budget::after(self.budget.map_or(0, Budget::spent));
        let trial = Evaluator { budget: Some(&budget), ..*self };
        let scopes = || trial.scopes(&list.listens, list.cost, memory, scope);
        let passing = scopes().find(|scope| trial.evaluate(index, memory, *scope, &mut |_| {}));
        self.within(memory, passing.or_else(|| scopes().next()).unwrap_or(scope), |context| {
            let (result, rows) = Walker::new(self.bound, context, &memory.draws).trace(&list.rows);
            Trace { result, rows }
        })
    }

    /// Renews the holds whose rows are true now.
    pub fn sample(&self, watches: &Watches, memory: &mut Memory, scope: Scope) {
        for watch in &self.compiled.script.watches[watches.clone()] {
            let mut holds = take(&mut memory.holds);
            for scope in self.scopes(&watch.listens, watch.cost, memory, scope) {
                self.within(memory, scope, |context| {
                    Walker::new(self.bound, context, &memory.draws).sample(&watch.rows, &mut holds);
                });
            }
            memory.holds = holds;
        }
    }

    pub fn forget(&self, watches: &Watches, memory: &mut Memory) {
        for watch in &self.compiled.script.watches[watches.clone()] {
            memory.holds.forget(&watch.holds);
        }
    }

    /// Starts the holds afresh, so that those whose rows are true now read zero.
    pub fn restart(&self, watches: &Watches, memory: &mut Memory, scope: Scope) {
        self.forget(watches, memory);
        self.sample(watches, memory, scope);
    }

    /// The same, as if that had been `head_start` ago.
    pub fn restart_early(
        &self,
        watches: &Watches,
        memory: &mut Memory,
        scope: Scope,
        head_start: Nanos,
    ) {
        let now = memory.now;
        memory.now = now.saturating_sub(head_start);
        self.restart(watches, memory, scope);
        memory.now = now;
    }

    /// Works a term out with `read`, which counts as one evaluation of it. Reporting rows takes a
    /// call of its own beforehand.
    pub(super) fn work_out<N, T>(
        &self,
        term: &Term<N>,
        memory: &mut Memory,
        scope: Scope,
        observe: &mut Observer,
        mut read: impl for<'w> FnMut(&mut Walker<'w, '_, H>, &'w N) -> Option<T>,
    ) -> Option<T> {
        let value = self.within(memory, scope, |context| {
            if self.bound.reports_rows {
                let report = &mut |key, result| observe(Event::Row { key, result });
                let walker = Walker::new(self.bound, context, &memory.draws);
                read(&mut walker.reporting(report), &term.node);
            }
            let log = &mut |line: DebugLine| observe(Event::Debug(line));
            read(&mut Walker::new(self.bound, context, &memory.draws).logging(log), &term.node)
        });
        memory.count(&term.counts);
        value
    }

    pub fn value(
        &self,
        term: &Term,
        memory: &mut Memory,
        scope: Scope,
        observe: &mut Observer,
    ) -> Option<Value> {
        self.work_out(term, memory, scope, observe, |walker, node| walker.operand(node))
    }

    /// The object whose property a term reads, if that is all it does.
    pub fn holder(&self, term: &Term, memory: &Memory, scope: Scope) -> Option<Object> {
        let Node::Read(read) = term.node.unworded() else { return None };
        self.within(memory, scope, |context| {
            Walker::new(self.bound, context, &memory.draws).holder(read, &mut [])
        })
    }

    pub fn span(
        &self,
        length: &Length,
        memory: &mut Memory,
        scope: Scope,
        observe: &mut Observer,
    ) -> Option<Span> {
        match length {
            Length::Fixed(span) => Some(*span),
            Length::Varying(term) => match self.value(term, memory, scope, observe)? {
                Value::Float(seconds) => Some(Span::of_seconds(seconds)),
                _ => None,
            },
        }
    }

    #[inline]
    pub(super) fn within<T>(
        &self,
        memory: &Memory,
        scope: Scope,
        look: impl FnOnce(&Context<H>) -> T,
    ) -> T {
        let (signals, used) = (self.signals, memory.used.in_tick(self.signals));
        let (sender, payload) = match signals.source(scope.source).or(scope.cause) {
            Some(signal) => (signal.sender, &signal.payload),
            None => (memory.sender, &memory.payload),
        };
        let (now, listener, holds) = (memory.now, memory.owner, &memory.holds);
        look(&Context {
            host: self.host,
            variables: self.variables,
            target: scope.target(memory.target),
            owner: Some(memory.owner),
            payload: scope
                .payload
                .or(payload.as_ref())
                .and_then(|it| Payload::of(it, &self.bound.symbols)),
            situation: Some(&Situation { scope, now, listener, sender, signals, used, holds }),
            budget: self.budget,
        })
    }
}
