//! The checks of an activation, and what follows its success.

use std::mem::take;

use super::ZoneDriver;
use crate::arena::performer::Listing;
use crate::arena::rules::Gate;
use crate::arena::{Report, ReportStep, StepResult, ZoneCheck, ZoneEvent, ZoneOutcome, ZoneReport};
use crate::evaluation::situation::Encounter;
use crate::trace::DebugLine;
use crate::{Actor, Event, Object, Value};

/// Fails with the check that refused.
type Checked = Result<(), ZoneCheck>;

impl<H: Actor> ZoneDriver<'_, '_, '_, H> {
    pub fn activate(&mut self, visitor: Object, is_forced: bool) -> ZoneOutcome {
        let checked = if is_forced { self.skip_checks() } else { self.check_all(visitor) };
        let result = checked.and_then(|()| self.apply(visitor));
        if self.rules.debug && self.performer.stage.host.wants_debug() {
            let line = DebugLine {
                title: &self.rules.name,
                result: result.is_ok(),
                target: Some(visitor),
            };
            self.performer.tell(self.instance.memory.owner, Event::Debug(line));
        }
        match result {
            Ok(()) => self.succeed(visitor),
            Err(ZoneCheck::Conditions) => {}
            Err(check) => {
                self.tell(ZoneEvent::Failed(visitor, check));
                self.run(&self.rules.on_failed, visitor);
            }
        }
        result.map_or_else(ZoneOutcome::Refused, |()| ZoneOutcome::Activated)
    }

    fn skip_checks(&mut self) -> Checked {
        let checks = [ZoneCheck::Limit, ZoneCheck::Conditions, ZoneCheck::Angle, ZoneCheck::Weight];
        checks.into_iter().try_for_each(|check| self.note(check, None, None))
    }

    fn check_all(&mut self, visitor: Object) -> Checked {
        self.check_limit(visitor)?;
        self.check(ZoneCheck::Conditions, &self.rules.conditions, visitor, visitor)?;
        self.check(ZoneCheck::Angle, &self.rules.angle, visitor, visitor)?;
        self.check_weight(visitor)
    }

    /// A visitor who has a place does not need a second.
    fn check_limit(&mut self, visitor: Object) -> Checked {
        let at = self.instance.encounter(Some(visitor));
        let role = (self.compiled, &mut self.instance.memory);
        let limit =
            match self.rules.limit.as_ref().and_then(|it| self.performer.value(role, it, &at)) {
                Some(Value::Int(limit)) => usize::try_from(limit).ok(),
                _ => None,
            };
        let own = self.instance.visit(visitor).map_or(0, |visit| usize::from(visit.is_using));
        self.places = limit.map(|limit| (self.instance.places_taken - own, limit));
        self.note(ZoneCheck::Limit, self.places.map(|(taken, limit)| taken < limit), None)
    }

    fn check_weight(&mut self, visitor: Object) -> Checked {
        if let Some(rolled) = self.instance.visit(visitor).and_then(|visit| visit.weight) {
            return self.note(ZoneCheck::Weight, Some(rolled), None);
        }
        let checked = self.check(ZoneCheck::Weight, &self.rules.weight, visitor, visitor);
        if let Some(visit) = self.instance.visit_mut(visitor) {
            visit.weight = self.rules.weight.list.map(|_| checked.is_ok());
        }
        checked
    }

    pub fn check(
        &mut self,
        check: ZoneCheck,
        gate: &Gate,
        visitor: Object,
        target: Object,
    ) -> Checked {
        let at = Encounter { target: Some(target), ..self.instance.encounter(Some(visitor)) };
        let (passed, list) =
            self.performer.passes((self.compiled, &mut self.instance.memory), gate, &at);
        self.note(check, gate.list.map(|_| passed), list)
    }

    fn apply(&mut self, visitor: Object) -> Checked {
        let rules = self.rules;
        let is_done = match rules.reactions_only {
            // A reaction succeeds if any of its actions does, so one without any does not.
            true if rules.activation_reaction.is_empty() => false,
            true => self.run(&rules.activation_reaction, visitor),
            false => self.run(&rules.apply, visitor),
        };
        self.note(ZoneCheck::Logic, Some(is_done), None)
    }

    fn succeed(&mut self, visitor: Object) {
        if self.instance.visit(visitor).is_none() {
            self.instance.open_visit(visitor, false);
        }
        self.instance.set_using(visitor, true);
        if let Some(visit) = self.instance.visit_mut(visitor) {
            visit.has_activated = true;
        }
        self.stays.put_last(self.stay(visitor));
        if !self.rules.reactions_only {
            self.run(&self.rules.activation_reaction, visitor);
        }
        self.tell(ZoneEvent::Activated(visitor));
        self.run(&self.rules.on_active, visitor);
        if self.rules.reset_on_active {
            self.forget(visitor);
        }
        self.start_disabling(visitor);
    }

    /// The delay counts from the first use. If it is missing, there is none.
    fn start_disabling(&mut self, visitor: Object) {
        let (Some(delay), None) = (&self.rules.disable_after_use, self.instance.disables_at) else {
            return;
        };
        let at = self.instance.encounter(Some(visitor));
        match self.performer.span((self.compiled, &mut self.instance.memory), delay, &at) {
            Some(span) if !span.is_over(0) => {
                self.instance.disables_at =
                    Some(self.instance.memory.now.saturating_add(span.end()));
            }
            _ => _ = self.disable(),
        }
    }

    /// Without `passed`, the check was skipped.
    fn note(&mut self, kind: ZoneCheck, passed: Option<bool>, list: Listing) -> Checked {
        let result = match passed {
            Some(true) => StepResult::Passed,
            Some(false) => StepResult::Stopped,
            None => StepResult::Skipped,
        };
        if self.performer.explains() {
            self.steps.push(ReportStep { kind, object: self.instance.memory.owner, result, list });
        }
        if result == StepResult::Stopped { Err(kind) } else { Ok(()) }
    }

    /// Hands in the report of the steps so far.
    pub fn finish(
        &mut self,
        visitor: Object,
        collider: Option<Object>,
        outcome: ZoneOutcome,
    ) -> ZoneOutcome {
        let (zone, steps, places) =
            (self.instance.memory.owner, take(&mut self.steps), self.places.take());
        if outcome != ZoneOutcome::AlreadyInside {
            let report = ZoneReport { zone, visitor, collider, steps, places, outcome };
            self.performer.report(|| Report::Zone(report));
        }
        outcome
    }
}
