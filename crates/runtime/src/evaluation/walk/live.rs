//! The terms and rows that need an owner that ticks: time, signals, hits and holds.

use super::{Absent, Answer, Walker};
use crate::binding::node::{Held, Node, Row, Seconds, StepItem};
use crate::evaluation::instance::DrawSite;
use crate::evaluation::situation::{Place, Scope, Situation};
use crate::export::HitField;
use crate::running::act::HoldKey;
use crate::trace::{Fact, Missing};
use crate::values::time::{self, Nanos, Span};
use crate::{Host, ValueRef};

impl<'a, H: Host> Walker<'a, '_, H> {
    fn situation(&mut self) -> Answer<&'a Situation<'a>> {
        self.subject.situation().ok_or_else(|| self.miss(|| Missing::Machine))
    }

    pub(super) fn sender(&mut self) -> Answer<ValueRef<'a>> {
        let sender = self.situation()?.sender();
        self.living(sender, || Missing::Sender)
    }

    pub(super) fn of_hit(&mut self, field: HitField) -> Answer<ValueRef<'a>> {
        let encounter = self.subject.situation().and_then(|situation| situation.scope.encounter);
        let encounter = encounter.filter(|it| it.hit.is_some());
        let value = encounter.ok_or_else(|| self.miss(|| Missing::Hit))?.of_hit(field);
        let missing =
            || if field == HitField::Part { Missing::Object } else { Missing::OfHit(field) };
        match value {
            Some(ValueRef::Object(object)) => self.living(Some(object), missing),
            value => value.ok_or_else(|| self.miss(missing)),
        }
    }

    pub(super) fn step_item(&mut self, item: StepItem) -> Answer<ValueRef<'a>> {
        match self.step_items.iter().find(|(it, _)| *it == item).and_then(|(_, it)| it.borrowed()) {
            Some(ValueRef::Object(object)) => self.living(Some(object), || Missing::Object),
            item => item.ok_or_else(|| self.miss(|| Missing::Object)),
        }
    }

    pub(super) fn after(&mut self, seconds: &'a Seconds) -> Answer<bool> {
        let Scope { time: elapsed, place, .. } = *self.situation()?.scope;
        let span = self.span(seconds)?;
        let sentence = match place {
            Place::State => "{1} s of {2} s in the state",
            _ => "{1} s of {2} s",
        };
        self.note_progress(sentence, elapsed, span);
        self.note_countdown(elapsed, span);
        Ok(span.is_over(elapsed))
    }

    pub(super) fn events_ended(&mut self) -> Answer<bool> {
        let place = self.subject.situation().map(|situation| situation.scope.place);
        let Some(Place::Trigger { events_ended }) = place else {
            return Err(self.miss(|| Missing::Trigger));
        };
        let sentence = if events_ended { "events have ended" } else { "events have not ended" };
        self.note_fact(|_| Some(Fact::Said(sentence.to_owned(), Vec::new())));
        Ok(events_ended)
    }

    pub(super) fn heard(&mut self, name: &'a Node) -> Answer<bool> {
        let situation = self.situation()?;
        let ValueRef::Name(name) = self.value(name)? else { return Err(Absent) };
        let is_heard = situation.hears(name);
        let sentence = if is_heard { "heard {1}" } else { "{1} not heard" };
        self.note_fact(|_| Some(Fact::Said(sentence.to_owned(), vec![name.into()])));
        Ok(is_heard)
    }

    pub(super) fn chance_per_visit(&mut self, site: DrawSite, weight: &'a Node) -> Answer<bool> {
        let draw = match self.subject.situation() {
            Some(situation) => {
                self.subject.draws().draw_for_visit(site, situation.scope.visit, self.turn)
            }
            None => self.subject.draws().draw(site, self.turn),
        };
        self.is_below(draw, weight)
    }

    /// Whether a held row, with this result now, passes.
    pub(super) fn has_held(&mut self, row: &'a Row, held: &'a Held, result: bool) -> Answer<bool> {
        let situation = self.situation()?;
        let key = HoldKey::new(held.index, self.target_of(row), self.passed);
        let elapsed = if result { situation.memory.time_held(key, situation.now) } else { 0 };
        let span = self.span(&held.seconds)?;
        self.note_progress(Fact::HELD, elapsed, span);
        if result {
            self.note_countdown(elapsed, span);
        }
        Ok(result && span.is_over(elapsed))
    }

    fn span(&mut self, seconds: &'a Seconds) -> Answer<Span> {
        match seconds {
            Seconds::Fixed(span) => Ok(*span),
            Seconds::Varying(node) => match self.value(node)? {
                ValueRef::Float(seconds) => Ok(Span::of_seconds(seconds)),
                _ => Err(Absent),
            },
        }
    }

    fn note_countdown(&mut self, elapsed: Nanos, span: Span) {
        if let Some(notes) = self.notes.as_mut().filter(|_| !span.is_over(elapsed)) {
            *notes.seconds_to_go.get_or_insert(0.0) += span.seconds() - time::seconds(elapsed);
        }
    }

    fn note_progress(&mut self, sentence: &str, elapsed: Nanos, span: Span) {
        self.note_fact(|_| {
            let values = vec![time::seconds(elapsed).into(), span.seconds().into()];
            Some(Fact::Said(sentence.to_owned(), values))
        });
    }
}
