//! Terms that a trace shows in their author's words.

use super::{Answer, Walker};
use crate::binding::node::{Node, Worded};
use crate::export::Wording;
use crate::trace::Fact;
use crate::{Host, Value, ValueRef};

impl<'a, H: Host> Walker<'a, '_, H> {
    pub(super) fn worded(&mut self, worded: &'a Worded) -> Answer<ValueRef<'a>> {
        let value = self.muted(&worded.term)?;
        self.visit_moot(&worded.values);
        if self.notes.as_ref().is_some_and(|notes| !notes.is_muted) {
            self.note_sentence(worded, value);
        }
        Ok(value)
    }

    /// Evaluates a term, noting only its inputs and what is missing.
    fn muted(&mut self, node: &'a Node) -> Answer<ValueRef<'a>> {
        let outer = self.notes.as_mut().map(|notes| notes.mute());
        let value = self.value(node);
        if let (Some(notes), Some(outer)) = (&mut self.notes, outer) {
            notes.unmute(outer, value.is_ok());
        }
        value
    }

    fn note_sentence(&mut self, worded: &'a Worded, value: ValueRef) {
        let sentence = match (&worded.words, value) {
            (Wording::Label(_), _) => return self.note_parts(&worded.values),
            (Wording::Phrase(_, no), ValueRef::Bool(false)) => no,
            (Wording::Phrase(sentence, _) | Wording::Say(sentence), _) => sentence,
        };
        if !sentence.is_empty() {
            let values = worded.values.iter().map(|node| self.shown(node)).collect();
            self.note_fact(|_| Some(Fact::Said(sentence.clone(), values)));
        }
    }

    /// What a labelled value was worked out from.
    fn note_parts(&mut self, parts: &'a [Node]) {
        for part in parts {
            if let Some(value) = self.shown(part).borrowed() {
                self.note_value(part, value);
            }
        }
    }

    /// A value that is only shown is no part of the test, so it leaves no notes.
    pub(super) fn shown(&mut self, node: &'a Node) -> Value {
        let told = (self.notes.take(), self.report.take());
        let value = self.value(node).map_or(Value::Object(None), Value::from);
        (self.notes, self.report) = told;
        value
    }
}
