//! Evaluates the lists and runs the actions of any zone, damageable or reaction.

use super::rules::Gate;
use super::{Fault, Report, View};
use crate::evaluation::budget::Budget;
use crate::evaluation::scratch::Scratch;
use crate::evaluation::situation::Encounter;
use crate::export::Site;
use crate::running::act::Block;
use crate::running::act::script::{Length, Term};
use crate::running::act::{CompiledScript, Evaluator, Memory};
use crate::trace::Trace;
use crate::values::time::Span;
use crate::{Actor, Event, Object, Program, Stage, Value, limits};

pub(super) type ArenaObserver<'a> = dyn FnMut(Object, Event<'_>) + 'a;

/// A script, with the memory of the object that runs it.
pub(super) type Role<'a, P> = (&'a CompiledScript<P>, &'a mut Memory);

/// What a report shows of a list.
pub(super) type Listing = Option<(Site, Trace)>;

pub(super) struct Performer<'a, 's, H: Actor> {
    pub program: &'a Program<H::Property, H::Effect>,
    pub stage: &'a mut Stage<'s, H>,
    observe: &'a mut ArenaObserver<'a>,
    reports: Option<&'a mut Vec<Report>>,
    /// Shared by all that follows from one call of the game's, until it is renewed.
    budget: Budget,
}

impl<'a, 's, H: Actor> Performer<'a, 's, H> {
    /// For as long as it lives, what actions queue follows from the game's own call.
    pub fn new(
        program: &'a Program<H::Property, H::Effect>,
        stage: &'a mut Stage<'s, H>,
        observe: &'a mut ArenaObserver<'a>,
        reports: Option<&'a mut Vec<Report>>,
    ) -> Self {
        stage.signals.requests.reset_depth(1);
        Self { program, stage, observe, reports, budget: Budget::default() }
    }

    /// Each object that a chain comes to gets a budget, so that a long chain does not run out.
    pub fn renew_budget(&mut self) {
        self.budget = Budget::default();
    }

    pub fn view(&self) -> View<'_, H> {
        View::new(self.stage.host, self.stage.variables, self.stage.signals)
    }

    pub fn exists(&self, object: Object) -> bool {
        self.stage.host.exists(object)
    }

    pub fn tell(&mut self, object: Object, event: Event) {
        (self.observe)(object, event);
    }

    pub fn fault(&mut self, object: Object, fault: Fault) {
        self.tell(object, Event::Fault(fault));
    }

    pub fn explains(&self) -> bool {
        self.reports.is_some()
    }

    pub fn report(&mut self, report: impl FnOnce() -> Report) {
        if let Some(reports) = self.reports.as_mut().filter(|it| it.len() < limits::REPORTS) {
            reports.push(report());
        }
    }

    /// Returns whether any action was done, or there is none.
    pub fn run(&mut self, role: Role<H::Property>, block: &Block, at: &Encounter) -> bool {
        self.run_telling(role, block, at, |_| true)
    }

    pub fn run_quietly(&mut self, role: Role<H::Property>, block: &Block, at: &Encounter) {
        self.run_telling(role, block, at, |event| !matches!(event, Event::Refused { .. }));
    }

    /// Returns whether no step was refused.
    pub fn run_without_refusal(
        &mut self,
        role: Role<H::Property>,
        block: &Block,
        at: &Encounter,
    ) -> bool {
        let mut any_refused = false;
        self.run_telling(role, block, at, |event| {
            any_refused |= matches!(event, Event::Refused { .. });
            true
        });
        !any_refused
    }

    fn run_telling(
        &mut self,
        (compiled, memory): Role<H::Property>,
        block: &Block,
        at: &Encounter,
        mut is_told: impl FnMut(&Event) -> bool,
    ) -> bool {
        let owner = memory.owner;
        let observe = &mut |event: Event| {
            if is_told(&event) {
                (self.observe)(owner, event);
            }
        };
        Scratch::with(|scratch| {
            let mut runner = self.program.runner((compiled, memory), self.stage, scratch, observe);
            runner.budget = self.budget.fork();
            let is_done = runner.run_at_once(block, &at.scope());
            self.budget = runner.budget;
            is_done
        })
    }

    pub fn passes(
        &mut self,
        role: Role<H::Property>,
        gate: &Gate,
        at: &Encounter,
    ) -> (bool, Listing) {
        let is_shown = self.explains() && gate.list.is_some();
        self.evaluating(role, |evaluator, memory, observe| {
            // The trace comes first, as it shows the draws of the next evaluation.
            let listing = is_shown
                .then(|| (gate.site.clone(), evaluator.trace(gate.list, memory, at.scope())));
            (evaluator.passing(gate.list, memory, at.scope(), observe).is_some(), listing)
        })
    }

    pub fn value(&mut self, role: Role<H::Property>, term: &Term, at: &Encounter) -> Option<Value> {
        self.evaluating(role, |evaluator, memory, observe| {
            evaluator.value(*term, memory, &at.scope(), observe)
        })
    }

    pub fn span(
        &mut self,
        role: Role<H::Property>,
        length: &Length,
        at: &Encounter,
    ) -> Option<Span> {
        self.evaluating(role, |evaluator, memory, observe| {
            evaluator.span(*length, memory, &at.scope(), observe)
        })
    }

    pub fn evaluating<T>(
        &mut self,
        (compiled, memory): Role<H::Property>,
        look: impl FnOnce(&Evaluator<H>, &mut Memory, &mut dyn FnMut(Event<'_>)) -> T,
    ) -> T {
        let view = View::new(&*self.stage.host, self.stage.variables, self.stage.signals);
        let owner = memory.owner;
        compiled.evaluating(&self.program.bound, &view, &self.budget, |evaluator| {
            look(evaluator, memory, &mut |event| (self.observe)(owner, event))
        })
    }
}

impl<H: Actor> Drop for Performer<'_, '_, H> {
    fn drop(&mut self) {
        self.stage.signals.requests.reset_depth(0);
    }
}
