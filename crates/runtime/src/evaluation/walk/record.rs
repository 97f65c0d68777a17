//! The notes that a walk takes when it traces. Without a trace, all of this does nothing.

use std::mem::{replace, take};

use super::{Absent, Walker};
use crate::binding::lower::Role;
use crate::binding::node::{Comparison, Loop, Node, Row};
use crate::export::{Keys, Quantifier};
use crate::trace::{Fact, Input, Missing, Outcome, RowTrace, Seen};
use crate::{Compare, Host, Object, Property, ValueRef, VariableId};

/// A loop over many items would otherwise bury a row in notes.
const NOTES_PER_ROW: usize = 64;

#[derive(Default)]
pub(super) struct Notes {
    facts: Vec<Fact>,
    tolerated: Vec<Missing>,
    inputs: Vec<Input>,
    pub seconds_to_go: Option<f32>,
    pub rows: Vec<RowTrace>,
    /// Inside a worded term, the only facts are missing things.
    pub is_muted: bool,
}

/// The notes from outside a worded term, set aside while it is evaluated.
pub(super) struct Outside {
    facts: Vec<Fact>,
    is_muted: bool,
}

impl Notes {
    pub fn into_trace(
        self,
        row: &Row,
        outcome: Outcome,
        so_far: Option<bool>,
        target: Option<Object>,
    ) -> RowTrace {
        let Self { facts, tolerated, inputs, seconds_to_go, rows, .. } = self;
        let (title, join, debug) = (row.title.clone(), row.join, row.debug);
        RowTrace {
            title,
            join,
            invert: row.invert,
            debug,
            outcome,
            so_far,
            decided: false,
            target,
            facts,
            tolerated,
            inputs,
            seconds_to_go,
            rows,
        }
    }

    pub fn mute(&mut self) -> Outside {
        Outside { facts: take(&mut self.facts), is_muted: replace(&mut self.is_muted, true) }
    }

    /// If the term has a value, its words cover the gaps inside it. A gap in what the evaluation
    /// was given stays a fact, as that is the caller's to mend.
    pub fn unmute(&mut self, outside: Outside, has_value: bool) {
        self.is_muted = outside.is_muted;
        for fact in replace(&mut self.facts, outside.facts) {
            match fact {
                Fact::Missing(missing) if has_value && !is_of_context(&missing) => {
                    add_once(&mut self.tolerated, missing);
                }
                fact => add_once(&mut self.facts, fact),
            }
        }
    }

    fn adopt_inputs(&mut self, rows: Vec<RowTrace>) {
        for row in rows {
            row.inputs.into_iter().for_each(|input| add_once(&mut self.inputs, input));
            self.adopt_inputs(row.rows);
        }
    }
}

fn is_of_context(missing: &Missing) -> bool {
    matches!(
        missing,
        Missing::Target
            | Missing::Payload
            | Missing::Named(_)
            | Missing::Machine
            | Missing::Trigger
            | Missing::Sender
            | Missing::Hit
    )
}

fn add_once<T: PartialEq>(notes: &mut Vec<T>, note: T) {
    if notes.len() < NOTES_PER_ROW && !notes.contains(&note) {
        notes.push(note);
    }
}

impl<H: Host> Walker<'_, '_, H> {
    pub(super) fn note_fact(&mut self, fact: impl FnOnce(&Self) -> Option<Fact>) {
        let fact = self.notes.as_ref().filter(|notes| !notes.is_muted).and_then(|_| fact(self));
        if let (Some(notes), Some(fact)) = (&mut self.notes, fact) {
            add_once(&mut notes.facts, fact);
        }
    }

    pub(super) fn note_input(&mut self, input: impl FnOnce() -> Input) {
        if let Some(notes) = &mut self.notes {
            add_once(&mut notes.inputs, input());
        }
    }

    pub(super) fn miss(&mut self, missing: impl FnOnce() -> Missing) -> Absent {
        if let Some(notes) = &mut self.notes {
            add_once(&mut notes.facts, Fact::Missing(missing()));
        }
        Absent
    }

    pub(super) fn note_variable(&mut self, id: VariableId, holder: Option<Object>) {
        let symbols = &self.bound.symbols;
        let name = || symbols.slot_name(id).to_owned();
        match (symbols.role(id), holder) {
            (Role::Variable, _) => self.note_input(|| Input::Variable(name())),
            (Role::ObjectVariable, Some(object)) => {
                self.note_input(|| Input::ObjectVariable { object, name: name() })
            }
            _ => {}
        }
    }

    pub(super) fn note_read(&mut self, object: Object, property: &Property, open: &[ValueRef]) {
        self.note_input(|| {
            let keys = match &property.keys {
                Keys::Fixed(keys) => keys.iter().map(|key| key.value().into()).collect(),
                Keys::Open(_) => open.iter().map(|key| (*key).into()).collect(),
            };
            Input::Property { object, property: property.clone(), keys }
        });
    }

    pub(super) fn note_value(&mut self, node: &Node, value: ValueRef) {
        self.note_fact(|this| {
            Some(this.seen(node, value)).filter(|it| it.label.is_some()).map(Fact::Saw)
        });
    }

    pub(super) fn note_comparison(&mut self, of: &Comparison, left: ValueRef, right: ValueRef) {
        self.note_fact(|this| {
            Some(Fact::Compared(this.seen(&of.left, left), of.compare, this.seen(&of.right, right)))
        });
    }

    pub(super) fn note_draw(&mut self, draw: f32, weight_node: &Node, weight: f32) {
        self.note_input(|| Input::Draw);
        self.note_fact(|this| {
            let draw = Seen { label: Some("roll".to_owned()), value: draw.into() };
            Some(Fact::Compared(
                draw,
                Compare::Less,
                this.seen(weight_node, ValueRef::Float(weight)),
            ))
        });
    }

    /// A loop over nothing would otherwise leave no fact at all.
    pub(super) fn note_loop(&mut self, each: &Loop, tested: i32) {
        if tested == 0 && matches!(each.quantifier, Quantifier::Any | Quantifier::All) {
            self.note_fact(|this| Some(Fact::Said(this.emptiness(&each.items), Vec::new())));
        }
    }

    pub(super) fn note_used_list(&mut self, target: Object, passed: bool) {
        if let Some(notes) = &mut self.notes {
            let rows = take(&mut notes.rows);
            notes.adopt_inputs(rows);
        }
        self.note_fact(|_| {
            let sentence = if passed { "passes for {1}" } else { "fails for {1}" };
            Some(Fact::Said(sentence.to_owned(), vec![target.into()]))
        });
    }

    fn seen(&self, node: &Node, value: ValueRef) -> Seen {
        Seen { label: self.label(node), value: value.into() }
    }
}
