//! Tries a list with the signals that it names, and finds what time it hands on.

use super::script::{List, ListIndex, Listen};
use super::{Evaluator, Memory, Observer};
use crate::evaluation::code::TermCode;
use crate::evaluation::situation::{Scope, Situation};
use crate::values::time::{self, Nanos};
use crate::{Host, Name, Value};

/// A list has passed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passed {
    /// The present signal that made it pass.
    pub source: Option<usize>,
    /// How much of the tick was left, if a span or a signal of this tick made it pass.
    pub leftover: Option<Nanos>,
}

impl Passed {
    pub fn is_by_span(self) -> bool {
        self.source.is_none() && self.leftover.is_some()
    }
}

impl<H: Host> Evaluator<'_, H> {
    /// Evaluates a list once, with the scope's own source. `tick` is the length of the tick.
    #[inline(always)]
    pub fn try_list(
        &self,
        list: Option<ListIndex>,
        memory: &mut Memory,
        scope: &Scope,
        tick: Nanos,
        observe: &mut Observer,
    ) -> Option<Passed> {
        let Some(list) = list else { return Some(Passed::default()) };
        let passed = self
            .evaluate(list, memory, scope, observe)
            .then(|| self.passed(list, memory, scope, tick));
        memory.count(&self.script.lists[list].counts);
        passed
    }

    /// For a list that has just passed, and whose draws have not been counted yet.
    #[inline(never)]
    pub fn passed(&self, list: ListIndex, memory: &Memory, scope: &Scope, tick: Nanos) -> Passed {
        let leftover = match scope.source {
            Some(_) => Some(0),
            None if self.script.lists[list].has_spans => self.leftover(list, memory, scope, tick),
            None => None,
        };
        Passed { source: scope.source, leftover }
    }

    /// For a list that passes now. `None` means that no span which ended in this tick made it pass.
    ///
    /// It turns the clocks back to just before each span's end, the latest first, until the list fails.
    fn leftover(
        &self,
        list: ListIndex,
        memory: &Memory,
        scope: &Scope,
        tick: Nanos,
    ) -> Option<Nanos> {
        let (latest_end, mut back) = (&self.executor.registers.latest_end, 0);
        loop {
            let scope = &Scope { time: scope.time.saturating_sub(back), ..*scope };
            let now = memory.now.saturating_sub(back);
            let earlier = Situation { now, ..self.situation(memory, scope.into()) };
            latest_end.set(None);
            if !self.executor.passes(self.code.lists[list], &earlier, &mut |_| {}) {
                return Some(time::past_the_end(back.checked_sub(1)?));
            }
            back = back.saturating_add(latest_end.get()?).saturating_add(1);
            if back > tick {
                return None;
            }
        }
    }

    /// Tries a list with each signal from `from` on that it names, until it passes.
    pub fn offer(
        &self,
        list: Option<ListIndex>,
        memory: &mut Memory,
        scope: &Scope,
        mut from: usize,
        observe: &mut Observer,
    ) -> Option<Passed> {
        loop {
            let source = self.next_signal(list, memory, scope, from)?;
            let scope = &Scope { source: Some(source), ..*scope };
            if let Some(passed) = self.try_list(list, memory, scope, 0, observe) {
                return Some(passed);
            }
            from = source + 1;
        }
    }

    /// The first signal from `from` on that the list names, and that has not been used. Any but the
    /// tick's first takes the list's cost from the budget.
    #[inline(always)]
    pub fn next_signal(
        &self,
        list: Option<ListIndex>,
        memory: &Memory,
        scope: &Scope,
        from: usize,
    ) -> Option<usize> {
        let list = Some(&self.script.lists[list?]).filter(|it| self.signals.may_have(it.names))?;
        let next = self.next_heard(list, memory, scope, from)?;
        (from == 0 || self.executor.budget.spend(list.cost)).then_some(next)
    }

    /// A scope for each signal that the list listens for, from the scope's own source on. Without any,
    /// it gives the scope itself. Each after the first takes the list's cost from the budget.
    pub(super) fn scopes<'s>(
        &self,
        list: &List,
        memory: &Memory,
        scope: Scope<'s>,
    ) -> impl Iterator<Item = Scope<'s>> {
        let next = move |from| self.next_heard(list, memory, &scope, from);
        let first = next(scope.source.unwrap_or(0)).or_else(|| scope.source.and_then(|_| next(0)));
        let later =
            move |last: &usize| next(last + 1).filter(|_| self.executor.budget.spend(list.cost));
        let sources = std::iter::successors(first, later).map(Some);
        let own = first.is_none().then_some(scope.source);
        sources.chain(own).map(move |source| Scope { source, ..scope })
    }

    #[inline(never)]
    fn next_heard(
        &self,
        list: &List,
        memory: &Memory,
        scope: &Scope,
        mut from: usize,
    ) -> Option<usize> {
        while from < self.signals.present().len() {
            let next = list
                .listens
                .iter()
                .filter_map(|it| self.next_for(it, memory, scope, from))
                .min()?;
            if !memory.has_used(next, self.signals) {
                return Some(next);
            }
            self.executor.budget.charge(1);
            from = next + 1;
        }
        None
    }

    fn next_for(
        &self,
        listen: &Listen,
        memory: &Memory,
        scope: &Scope,
        from: usize,
    ) -> Option<usize> {
        let name = match listen {
            Listen::Named(name) => *name,
            Listen::Varying(term) => {
                self.name(&self.code.terms[term.index as usize], memory, scope)?
            }
            Listen::Any => {
                self.executor.budget.charge_scan(self.signals.present().len() - from);
                return self.signals.next_for(memory.owner, from);
            }
        };
        self.signals.next_named(name, memory.owner, from)
    }

    /// Working a signal's name out does not count as an evaluation.
    fn name(&self, term: &TermCode, memory: &Memory, scope: &Scope) -> Option<Name> {
        let situation = &self.situation(memory, scope.into());
        let value = match term {
            TermCode::Constant(value) => value.clone(),
            &TermCode::Value(start, register)
                if self.executor.passes(start, situation, &mut |_| {}) =>
            {
                self.executor.value(register, situation)?
            }
            _ => return None,
        };
        if let Value::Name(name) = value { Some(name) } else { None }
    }
}
