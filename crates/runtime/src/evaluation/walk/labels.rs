//! What a trace calls the values that it saw.

use super::Walker;
use crate::binding::lower::Role;
use crate::binding::node::{Items, Node};
use crate::export::{Function, Key, Keys, Quantifier, Wording};
use crate::{Host, Property, Value};

/// Members whose names add nothing to their key's.
const PLAIN_MEMBERS: [&str; 7] = ["value", "bool", "int", "float", "text", "vector", "object"];

impl<H: Host> Walker<'_, '_, H> {
    pub(super) fn label(&self, node: &Node) -> Option<String> {
        let symbols = &self.bound.symbols;
        let word = match node {
            Node::Variable(id) | Node::Stored(id, _) => match symbols.role(*id) {
                Role::NamedObject | Role::Status => return None,
                _ => symbols.slot_name(*id),
            },
            Node::Random(_) => "roll",
            Node::Read(read) => return Some(label_of(&symbols.properties[read.property])),
            Node::Target => "target",
            Node::Owner => "self",
            Node::Sender => "sender",
            Node::Payload(_) => "payload",
            Node::Hit(field) => field.label(),
            Node::Each(each) => match each.quantifier {
                Quantifier::Sum => "sum",
                Quantifier::Lowest => "lowest",
                Quantifier::Highest => "highest",
                Quantifier::Any | Quantifier::All | Quantifier::Count => "count",
            },
            Node::Otherwise(terms) => return self.label(&terms[0]),
            Node::If(terms) => return self.label(&terms[1]).or_else(|| self.label(&terms[2])),
            Node::Call(function, terms) => return self.call_label(*function, terms),
            Node::Worded(worded) => match &worded.words {
                Wording::Label(label) if !label.is_empty() => label,
                _ => return None,
            },
            _ => return None,
        };
        Some(word.to_owned())
    }

    fn call_label(&self, function: Function, terms: &[Node]) -> Option<String> {
        let first = || terms.iter().find_map(|term| self.label(term));
        let word = match function {
            Function::Distance => "distance",
            Function::Length => "length",
            Function::Angle | Function::SignedAngle => "angle",
            Function::RotationAngle => "angle between the rotations",
            Function::Yaw => "yaw",
            Function::Parent => "parent",
            Function::Root => "root",
            Function::X => return Some(first()? + " x"),
            Function::Y => return Some(first()? + " y"),
            Function::Z => return Some(first()? + " z"),
            Function::Divide => return self.division_label(terms),
            _ => return first(),
        };
        Some(word.to_owned())
    }

    /// `(Health / Health max)`, or `(speed / 2)`.
    fn division_label(&self, terms: &[Node]) -> Option<String> {
        let part = |term: &Node| match term {
            Node::Constant(Value::Float(number)) => Some(number.to_string()),
            _ => self.label(term),
        };
        Some(format!("({} / {})", part(terms.first()?)?, part(terms.get(1)?)?))
    }

    /// What is said of a loop that found no item.
    pub(super) fn emptiness(&self, items: &Items) -> String {
        let symbols = &self.bound.symbols;
        match items {
            Items::Listed(_) | Items::Range(_) => "the list is empty".to_owned(),
            Items::Variable(id) | Items::Stored(id, _) => {
                format!("{} is empty", symbols.slot_name(*id))
            }
            Items::Read(read) => format!("has no {}", label_of(&symbols.properties[read.property])),
            Items::Ancestors(_) => "has no parent".to_owned(),
            Items::Descendants(_) => "has no children".to_owned(),
        }
    }
}

/// `Health` for `Stats.value[Health]`, `Health max` for its maximum, `has Boss` for a tag.
fn label_of(property: &Property) -> String {
    let member = property.member().replace('_', " ");
    let Keys::Fixed(keys) = &property.keys else { return member };
    match keys.as_slice() {
        [key] if member.starts_with("has") => format!("{member} {key}"),
        [key @ (Key::Name(_) | Key::Text(_))] if PLAIN_MEMBERS.contains(&member.as_str()) => {
            key.to_string()
        }
        [Key::Name(name)] => format!("{name} {member}"),
        [key] => format!("{member} [{key}]"),
        _ => member,
    }
}
