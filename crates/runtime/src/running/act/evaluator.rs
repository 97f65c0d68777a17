//! Evaluates a script's rows and terms for one owner. It never changes the game.

use super::compiled::ScriptCode;
use super::script::{Length, ListIndex, Term};
use super::step::Admission;
use super::{CompiledScript, Event, Memory, Observer, Run, Script};
use crate::arena::View;
use crate::binding::node::StepItem;
use crate::binding::program::Bound;
use crate::evaluation::budget::Budget;
use crate::evaluation::code::{Label, Life, PASS, TermCode};
use crate::evaluation::execute::Executor;
use crate::evaluation::scratch::Scratch;
use crate::evaluation::situation::{Scope, Situation};
use crate::evaluation::walk::Walker;
use crate::trace::Trace;
use crate::values::spare_text;
use crate::values::time::Span;
use crate::{Host, Object, Signals, Value};

pub(crate) struct Evaluator<'a, H: Host> {
    pub executor: Executor<'a, H>,
    pub script: &'a Script,
    pub code: &'a ScriptCode<H::Property>,
    pub signals: &'a Signals,
}

/// Where rows or a term stand.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub scope: &'a Scope<'a>,
    /// Has the items of the steps around them.
    pub run: Option<&'a Run>,
}

impl<'a> From<&'a Scope<'a>> for At<'a> {
    #[inline]
    fn from(scope: &'a Scope<'a>) -> Self {
        Self { scope, run: None }
    }
}

impl<P: Copy> CompiledScript<P> {
    /// Lends an evaluator outside a tick.
    pub fn evaluating<H: Host<Property = P>, T>(
        &self,
        bound: &Bound<P>,
        &View { host, variables, signals }: &View<'_, H>,
        budget: &Budget,
        look: impl FnOnce(&Evaluator<H>) -> T,
    ) -> T {
        let (script, code) = (&self.script, self.code_for(host));
        Scratch::with(|Scratch { registers, .. }| {
            registers.prepare(&code.code);
            let executor = Executor::new((&code.code, registers), bound, (host, variables), budget);
            look(&Evaluator { executor, script, code, signals })
        })
    }

    /// What the next evaluation of the list at a site would give, or `None` if no list is there.
    pub fn trace<H: Host<Property = P>>(
        &self,
        bound: &Bound<P>,
        view: &View<'_, H>,
        site: &crate::export::Site,
        (memory, scope): (&Memory, Scope),
    ) -> Option<Trace> {
        let list = *self.script.sites.get(site)?;
        Some(self.evaluating(bound, view, &Budget::default(), |it| it.trace(list, memory, scope)))
    }

    /// Asks the game all that the lists and formulas could, but for those that need a loop's item.
    #[cfg(feature = "record")]
    pub fn survey<H: Host<Property = P>>(&self, bound: &Bound<P>, view: &View<H>, memory: &Memory) {
        self.evaluating(bound, view, &Budget::default(), |evaluator| {
            for list in self.script.lists.iter().filter(|it| it.step_items.is_empty()) {
                for scope in evaluator.scopes(list, memory, Scope::default()) {
                    let situation = evaluator.situation(memory, (&scope).into());
                    evaluator.walker(&situation, &[]).thorough().list(&list.rows);
                }
            }
            let scope = Scope::default();
            let situation = evaluator.situation(memory, (&scope).into());
            for term in self.script.terms.iter().filter(|it| it.step_items.is_empty()) {
                evaluator.walker(&situation, &[]).thorough().expression(&term.expression);
            }
        });
    }
}

impl<H: Host> Evaluator<'_, H> {
    #[inline(always)]
    pub(super) fn situation<'s>(&'s self, memory: &'s Memory, at: At<'s>) -> Situation<'s> {
        let target = at.scope.encounter.map_or(memory.target(), |it| it.target);
        Situation {
            scope: at.scope,
            memory,
            signals: self.signals,
            target,
            now: memory.now,
            run: at.run,
        }
    }

    /// Evaluates a list without counting its draws.
    #[inline(always)]
    pub fn evaluate<'s>(
        &self,
        list: ListIndex,
        memory: &Memory,
        at: impl Into<At<'s>>,
        observe: &mut Observer,
    ) -> bool {
        let situation = &self.situation(memory, at.into());
        if self.executor.bound.reports_rows {
            self.report_list(list, situation, observe);
        }
        self.executor.passes(self.code.lists[list], situation, observe)
    }

    #[inline(always)]
    pub fn run_chain(
        &self,
        chain: usize,
        memory: &Memory,
        scope: &Scope,
        observe: &mut Observer,
    ) -> Label {
        let start = self.code.chains[chain].start;
        // With a copy, the rest of the evaluator never has to be put in memory.
        { self.executor }.run(start, &self.situation(memory, scope.into()), observe)
    }

    /// Evaluates a list that takes no signal as its source.
    #[inline]
    pub fn passes<'s>(
        &self,
        list: ListIndex,
        memory: &mut Memory,
        at: impl Into<At<'s>>,
        observe: &mut Observer,
    ) -> bool {
        let passes = self.evaluate(list, memory, at, observe);
        memory.count(&self.script.lists[list].counts);
        passes
    }

    /// Evaluates a list. If it passes, returns the scope in which it did, whose source is the
    /// first of the signals that it listens for to make it pass.
    pub fn passing<'s>(
        &self,
        list: Option<ListIndex>,
        memory: &mut Memory,
        scope: Scope<'s>,
        observe: &mut Observer,
    ) -> Option<Scope<'s>> {
        let Some(index) = list else { return Some(scope) };
        let list = &self.script.lists[index];
        let passing =
            self.scopes(list, memory, scope).find(|it| self.evaluate(index, memory, it, observe));
        memory.count(&list.counts);
        passing
    }

    /// What the next evaluation would give: with the signal that passes, or else with the first.
    pub fn trace(&self, list: Option<ListIndex>, memory: &Memory, scope: Scope) -> Trace {
        let Some(index) = list else { return Trace { result: true, rows: Vec::new() } };
        let (list, budget) = (&self.script.lists[index], self.executor.budget.fork());
        let mut trial = Evaluator { ..*self };
        trial.executor.budget = &budget;
        let scopes = || trial.scopes(list, memory, scope);
        let passing = scopes().find(|scope| trial.evaluate(index, memory, scope, &mut |_| {}));
        // Results that the trial's budget has cut short must not stay known.
        self.executor.registers.forget(Life::World);
        let scope = passing.or_else(|| scopes().next()).unwrap_or(scope);
        let (result, rows) =
            self.walker(&self.situation(memory, (&scope).into()), &[]).trace(&list.rows);
        Trace { result, rows }
    }

    fn walker<'w, 'log>(
        &'w self,
        situation: &'w Situation,
        step_items: &'w [(StepItem, Value)],
    ) -> Walker<'w, 'log, H> {
        let Executor { bound, host, variables, budget, .. } = self.executor;
        let mut walker = Walker::new(bound, host, variables, situation);
        (walker.budget, walker.step_items) = (budget.fork(), step_items);
        walker
    }

    /// Rows are reported by a walk of its own, so that asking for it cannot change a result.
    #[cold]
    fn report_list(&self, list: ListIndex, situation: &Situation, observe: &mut Observer) {
        let list = &self.script.lists[list];
        let (items, report) = (step_items(&list.step_items, situation), &mut |key, result| {
            observe(Event::Row { key, result })
        });
        self.walker(situation, &items).reporting(report).list(&list.rows);
    }

    #[cold]
    fn report_term(&self, term: Term, situation: &Situation, observe: &mut Observer) {
        let source = self.script.source(term);
        let (items, report) = (step_items(&source.step_items, situation), &mut |key, result| {
            observe(Event::Row { key, result })
        });
        self.walker(situation, &items).reporting(report).expression(&source.expression);
    }

    /// Hands a term's code to `read`, which counts as one evaluation of it.
    #[inline(always)]
    fn work_out<T>(
        &self,
        term: Term,
        memory: &mut Memory,
        at: At,
        observe: &mut Observer,
        read: impl FnOnce(&TermCode, &Situation, &mut Observer) -> Option<T>,
    ) -> Option<T> {
        let situation = &self.situation(memory, at);
        if self.executor.bound.reports_rows {
            self.report_term(term, situation, observe);
        }
        let result = read(&self.code.terms[term.index as usize], situation, observe);
        if term.has_draws {
            memory.count(&self.script.source(term).counts);
        }
        result
    }

    /// Runs a term's operations. Most terms are one register, and have none.
    #[inline(always)]
    fn prepare(&self, start: Label, situation: &Situation, observe: &mut Observer) -> Option<()> {
        if start == PASS {
            self.executor.registers.forget(Life::Evaluation);
            return Some(());
        }
        self.executor.passes(start, situation, observe).then_some(())
    }

    /// The constant `NoObject` is a value here, so that an action can unset an object. A list comes
    /// in the room of [`Registers::collected`](crate::evaluation::execute::Registers::collected).
    #[inline(always)]
    pub fn value<'s>(
        &self,
        term: Term,
        memory: &mut Memory,
        at: impl Into<At<'s>>,
        observe: &mut Observer,
    ) -> Option<Value> {
        self.work_out(term, memory, at.into(), observe, |code, situation, observe| match code {
            &TermCode::Value(start, register) => {
                self.prepare(start, situation, observe)?;
                self.executor.value(register, situation)
            }
            TermCode::Constant(value) => Some(spare_text::copy_of(value)),
            &TermCode::Items(start) => self.collect(start, situation, observe),
            TermCode::Place(..) => None,
        })
    }

    /// The value of a term that is a float.
    #[inline(always)]
    pub fn float(
        &self,
        term: Term,
        memory: &mut Memory,
        at: At,
        observe: &mut Observer,
    ) -> Option<f32> {
        if let TermCode::Constant(Value::Float(number)) = self.code.terms[term.index as usize]
            && !self.executor.bound.reports_rows
        {
            return Some(number);
        }
        self.work_out(
            term,
            memory,
            at,
            observe,
            #[inline(always)]
            |code, situation, observe| match *code {
                TermCode::Value(start, register) => {
                    self.prepare(start, situation, observe)?;
                    self.executor.plain(register, situation)
                }
                TermCode::Constant(Value::Float(number)) => Some(number),
                _ => None,
            },
        )
    }

    /// Whether neither a cooldown nor a gate keeps an action from starting.
    #[inline]
    pub fn admits(
        &self,
        admission: &Admission,
        memory: &mut Memory,
        at: At,
        observe: &mut Observer,
    ) -> bool {
        admission.cooldown.is_none_or(|mark| !memory.is_cooling(mark))
            && admission.gate.is_none_or(|gate| self.passes(gate, memory, at, observe))
    }

    /// The object of a term, with another Dynamic Target than the owner's.
    pub fn object_seen_from(
        &self,
        target: Option<Object>,
        term: Term,
        memory: &mut Memory,
    ) -> Option<Object> {
        let own = memory.target();
        memory.set_target(target);
        self.executor.registers.forget(Life::World);
        let value = self.value(term, memory, &Scope::default(), &mut |_| {});
        memory.set_target(own);
        self.executor.registers.forget(Life::World);
        if let Value::Object(object) = value? { object } else { None }
    }

    fn collect(
        &self,
        start: Label,
        situation: &Situation,
        observe: &mut Observer,
    ) -> Option<Value> {
        let collected = &self.executor.registers.collected;
        collected.borrow_mut().clear();
        self.prepare(start, situation, observe).map(|()| Value::List(collected.take()))
    }

    /// The property of a place, and the object that has it. Its open keys are added to `keys`.
    #[inline]
    pub fn place<'s>(
        &self,
        term: Term,
        memory: &mut Memory,
        at: impl Into<At<'s>>,
        (keys, observe): (&mut Vec<Value>, &mut Observer),
    ) -> Option<(usize, Object)> {
        self.work_out(term, memory, at.into(), observe, |code, situation, observe| {
            let TermCode::Place(start, access) = code else { return None };
            self.prepare(*start, situation, observe)?;
            let holder = self.executor.holder(access, situation)?;
            for key in &access.open_keys {
                keys.push(self.executor.value(*key, situation)?);
            }
            Some((access.property, holder))
        })
    }

    pub fn span<'s>(
        &self,
        length: Length,
        memory: &mut Memory,
        at: impl Into<At<'s>>,
        observe: &mut Observer,
    ) -> Option<Span> {
        match length {
            Length::Fixed(span) => Some(span),
            Length::Varying(term) => match self.value(term, memory, at, observe)? {
                Value::Float(seconds) => Some(Span::of_seconds(seconds)),
                _ => None,
            },
        }
    }
}

fn step_items(items: &[StepItem], situation: &Situation) -> Vec<(StepItem, Value)> {
    items.iter().filter_map(|item| Some((*item, situation.run?.item(*item)?))).collect()
}
