//! The notes that a walk takes when it traces. Without a trace, all of this does nothing.

use super::{Absent, Walker};
use crate::export::{Function, Keys, Quantifier};
use crate::node::{Comparison, Items, Loop, Node, Row};
use crate::trace::{Fact, Input, Missing, Outcome, RowTrace, Seen};
use crate::{Compare, Host, Object, Property, Value, ValueRef, VariableId};

/// A loop over many items would otherwise bury a row in notes.
const NOTES_PER_ROW: usize = 64;

#[derive(Default)]
pub(super) struct Notes {
    facts: Vec<Fact>,
    inputs: Vec<Input>,
    pub rows: Vec<RowTrace>,
}

impl Notes {
    pub fn into_trace(
        self,
        row: &Row,
        outcome: Outcome,
        so_far: Option<bool>,
        target: Option<Object>,
    ) -> RowTrace {
        let Self { facts, inputs, rows } = self;
        let (title, join, debug) = (row.title.clone(), row.join, row.debug);
        RowTrace {
            title,
            join,
            debug,
            outcome,
            so_far,
            decided: false,
            target,
            facts,
            inputs,
            rows,
        }
    }

    fn adopt_inputs(&mut self, rows: Vec<RowTrace>) {
        for row in rows {
            row.inputs.into_iter().for_each(|input| add_once(&mut self.inputs, input));
            self.adopt_inputs(row.rows);
        }
    }
}

fn add_once<T: PartialEq>(notes: &mut Vec<T>, note: T) {
    if notes.len() < NOTES_PER_ROW && !notes.contains(&note) {
        notes.push(note);
    }
}

impl<H: Host> Walker<'_, '_, H> {
    fn note_fact(&mut self, fact: impl FnOnce(&Self) -> Option<Fact>) {
        let fact = self.notes.as_ref().and_then(|_| fact(self));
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
        self.note_fact(|_| Some(Fact::Missing(missing())));
        Absent
    }

    pub(super) fn note_variable(&mut self, id: VariableId) {
        let symbols = &self.bound.symbols;
        if !symbols.is_named_object(id) {
            self.note_input(|| Input::Variable(symbols.slot_name(id).to_owned()));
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
        self.note_fact(|this| {
            let label = match &each.items {
                _ if tested > 0 || each.quantifier == Quantifier::Count => return None,
                Items::Listed(_) => "items".to_owned(),
                Items::Variable(id) => this.bound.symbols.slot_name(*id).to_owned(),
                Items::Read(read) => label_of(&this.bound.symbols.properties[read.property]),
                Items::Ancestors(_) => "parents".to_owned(),
                Items::Descendants(_) => "children".to_owned(),
            };
            Some(Fact::Saw(Seen { label: Some(label), value: Value::List(Vec::new()) }))
        });
    }

    pub(super) fn note_used_list(&mut self, target: Object, passed: bool) {
        if let Some(notes) = &mut self.notes {
            let rows = std::mem::take(&mut notes.rows);
            notes.adopt_inputs(rows);
            let label = Some(if passed { "passes for" } else { "fails for" }.to_owned());
            add_once(&mut notes.facts, Fact::Saw(Seen { label, value: target.into() }));
        }
    }

    fn seen(&self, node: &Node, value: ValueRef) -> Seen {
        Seen { label: self.label(node), value: value.into() }
    }

    fn label(&self, node: &Node) -> Option<String> {
        let symbols = &self.bound.symbols;
        let word = match node {
            Node::Variable(id) if !symbols.is_named_object(*id) => symbols.slot_name(*id),
            Node::Read(read) => return Some(label_of(&symbols.properties[read.property])),
            Node::Target => "target",
            Node::Owner => "self",
            Node::Payload(_) => "payload",
            Node::Each(_) => "count",
            Node::Otherwise(terms) => return self.label(&terms[0]),
            Node::If(terms) => return self.label(&terms[1]).or_else(|| self.label(&terms[2])),
            Node::Call(Function::Distance, _) => "distance",
            Node::Call(Function::Length, _) => "length",
            Node::Call(Function::Angle | Function::SignedAngle, _) => "angle",
            Node::Call(Function::Divide, _) => "ratio",
            Node::Call(Function::Parent, _) => "parent",
            Node::Call(Function::Root, _) => "root",
            Node::Call(_, terms) => return terms.iter().find_map(|term| self.label(term)),
            _ => return None,
        };
        Some(word.to_owned())
    }
}

/// `Health` for `Stats.value[Health]`, `Health max` for its maximum, `has Boss` for a tag.
fn label_of(property: &Property) -> String {
    let member = property.member().replace('_', " ");
    match &property.keys {
        Keys::Fixed(keys) if keys.len() == 1 && member == "value" => keys[0].to_string(),
        Keys::Fixed(keys) if keys.len() == 1 && member.starts_with("has") => {
            format!("{member} {}", keys[0])
        }
        Keys::Fixed(keys) if keys.len() == 1 => format!("{} {member}", keys[0]),
        _ => member,
    }
}
