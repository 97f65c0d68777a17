//! Puts a trace into words.

use gatewright_compiler::title_without_hold;
use gatewright_runtime::export::{HitField, Key, Keys};
use gatewright_runtime::trace::{Fact, Missing, Outcome, RowTrace, Seen};
use gatewright_runtime::{Compare, Name, Object, Property, Value};
use indexmap::IndexSet;

use crate::Preview;

/// A number with at most `decimals` decimals, and no trailing zeros.
pub fn format_number(number: f32, decimals: usize) -> String {
    let (shortest, rounded) = (number.to_string(), format!("{number:.decimals$}"));
    let rounded = if rounded.contains('.') {
        rounded.trim_end_matches('0').trim_end_matches('.')
    } else {
        &rounded
    };
    let text = if shortest.len() <= rounded.len() { &shortest } else { rounded };
    if text == "-0" { "0".to_owned() } else { text.to_owned() }
}

impl Preview {
    /// What a row saw: `Health 35 < 20`, `Guard has no Stats`.
    pub fn explain(&self, row: &RowTrace) -> String {
        match &row.outcome {
            Outcome::Error(cause) => cause.to_string(),
            _ => self.facts_text(row.facts.iter()),
        }
    }

    /// [`Self::explain`] for a line that stands in for the row. What it saw comes first, or else its
    /// title, and then Invert and the hold in the order in which they apply.
    pub fn caption(&self, row: &RowTrace) -> String {
        if row.outcome.result().is_none() {
            let seen = self.explain(row);
            return if seen.is_empty() { row.title.to_string() } else { seen };
        }
        let hold = self.facts_text(row.facts.iter().filter(|it| it.is_hold()));
        let seen = match self.facts_text(row.facts.iter().filter(|it| !it.is_hold())) {
            seen if seen.is_empty() && hold.is_empty() => row.title.to_string(),
            seen if seen.is_empty() => title_without_hold(&row.title).to_owned(),
            seen if row.invert => format!("{seen} (inverted)"),
            seen => seen,
        };
        if hold.is_empty() { seen } else { format!("{seen}, {hold}") }
    }

    fn facts_text<'a>(&self, facts: impl Iterator<Item = &'a Fact>) -> String {
        // Facts may read alike, as when one name is held against each of a list.
        let texts: IndexSet<_> = facts.filter_map(|fact| self.fact_text(fact)).collect();
        Vec::from_iter(texts).join(", ")
    }

    pub(crate) fn fact_text(&self, fact: &Fact) -> Option<String> {
        Some(match fact {
            // `state is Idle` says more than `state Idle = Jump`, and the title has the rest.
            Fact::Compared(Seen { label: Some(label), value, .. }, _, Seen { label: None, .. })
            | Fact::Saw(Seen { label: Some(label), value, .. })
                if !is_measure(value) =>
            {
                format!("{label} is {}", self.value_text(value))
            }
            Fact::Compared(left, compare, right) => {
                let decimals = decimals_to_tell_apart(&left.value, &right.value);
                format!(
                    "{} {} {}",
                    self.seen_text(left, decimals),
                    compare.symbol(),
                    self.seen_text(right, decimals)
                )
            }
            Fact::Saw(seen) => self.seen_text(seen, 2),
            Fact::Said(sentence, values) => self.sentence_text(sentence, values),
            Fact::Missing(missing) => self.missing_text(missing),
            _ => return None,
        })
    }

    /// Fills in `{1}`, `{2}` and so on, in one pass, as a value may have braces of its own.
    fn sentence_text(&self, sentence: &str, values: &[Value]) -> String {
        let filled = |piece: &str| {
            let (number, rest) = piece.split_once('}')?;
            let value = values.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            Some(self.rounded_text(value, 2) + rest)
        };
        let mut pieces = sentence.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| text + &filled(piece).unwrap_or(format!("{{{piece}")))
    }

    fn seen_text(&self, seen: &Seen, decimals: usize) -> String {
        let value = self.rounded_text(&seen.value, decimals);
        seen.label.as_ref().map_or(value.clone(), |label| format!("{label} {value}"))
    }

    /// A value as a designer knows it, with objects and names spelt out.
    pub fn value_text(&self, value: &Value) -> String {
        self.rounded_text(value, 9)
    }

    pub(crate) fn rounded_text(&self, value: &Value, decimals: usize) -> String {
        let number = |number| format_number(number, decimals);
        match value {
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Float(value) => number(*value),
            Value::Text(text) => format!("\"{text}\""),
            Value::Vector(it) => format!("({}, {}, {})", number(it.x), number(it.y), number(it.z)),
            Value::Object(Some(object)) => self.object_text(*object).to_owned(),
            Value::Name(name) if *name != Name::NONE => {
                self.name_text(*name).unwrap_or("?").to_owned()
            }
            Value::List(items) if !items.is_empty() => items
                .iter()
                .map(|item| self.rounded_text(item, decimals))
                .collect::<Vec<_>>()
                .join(", "),
            _ => "none".to_owned(),
        }
    }

    pub fn name_text(&self, name: Name) -> Option<&str> {
        self.host.name_text(name, self.program())
    }

    fn object_text(&self, object: Object) -> &str {
        self.object_name(object).unwrap_or(if object == Object::WORLD {
            "the world"
        } else {
            "a removed object"
        })
    }

    fn missing_text(&self, missing: &Missing) -> String {
        if let Some(text) = self.unrecorded(missing) {
            return text;
        }
        let component = |property: &Property| {
            self.host.catalog.component_label(property.component()).to_owned()
        };
        match missing {
            Missing::Target => "the target is missing".to_owned(),
            Missing::Sender => "no signal has come from an object".to_owned(),
            Missing::Machine => "no machine runs this list".to_owned(),
            Missing::Hit => "there is no incoming hit".to_owned(),
            Missing::OfHit(HitField::Attacker) => "the hit has no attacker".to_owned(),
            Missing::OfHit(HitField::Direction) => "the hit has no direction".to_owned(),
            Missing::OfHit(_) => "the hit has no final amount yet".to_owned(),
            Missing::Payload => "the payload is missing".to_owned(),
            Missing::PayloadOfType(wanted) => format!("the payload does not read as {wanted}"),
            Missing::Named(name) => format!("{name} is missing"),
            Missing::Component(object, property) => {
                format!("{} is missing on {}", component(property), self.object_text(*object))
            }
            Missing::Value(object, property) => self.missing_value_text(*object, property),
            Missing::Parent(object) => format!("{} has no parent", self.object_text(*object)),
            Missing::LoopResult => "the test looks at too many items".to_owned(),
            _ => "an object is missing".to_owned(),
        }
    }

    fn missing_value_text(&self, object: Object, property: &Property) -> String {
        let component = self.host.catalog.component_label(property.component());
        let (object, member) = (self.object_text(object), self.member_text(property));
        let Keys::Fixed(keys) = &property.keys else { return format!("{object} has no {member}") };
        match keys.as_slice() {
            [] => format!("{object} has no {member}"),
            [Key::Name(key) | Key::Text(key)] => {
                format!("{key} is missing in {component} of {object}")
            }
            [key] => format!("{component} of {object} has no entry {key}"),
            keys => {
                let keys: Vec<_> = keys.iter().map(Key::to_string).collect();
                format!("no {member} for {}", keys.join(" "))
            }
        }
    }

    /// A property without keys goes by its label, as a name such as `held` is no noun.
    fn member_text(&self, property: &Property) -> String {
        let label = self.host.catalog.member(&property.path).map(|member| &member.field.label);
        match label.filter(|label| !label.is_empty() && property.keys == Keys::Fixed(Vec::new())) {
            Some(label) => label.to_lowercase(),
            None => property.member().replace('_', " "),
        }
    }
}

fn is_measure(value: &Value) -> bool {
    matches!(value, Value::Int(_) | Value::Float(_) | Value::Vector(_))
}

/// Rounding must not make `4.999 < 5` read as `5 < 5`.
pub(crate) fn decimals_to_tell_apart(left: &Value, right: &Value) -> usize {
    let differ = |a: f32, b: f32, decimals| {
        Compare::Equal.floats(a, b) || format_number(a, decimals) != format_number(b, decimals)
    };
    let tells_apart = |decimals: &usize| match (left, right) {
        (Value::Float(a), Value::Float(b)) => differ(*a, *b, *decimals),
        (Value::Vector(a), Value::Vector(b)) => {
            [(a.x, b.x), (a.y, b.y), (a.z, b.z)].iter().all(|(a, b)| differ(*a, *b, *decimals))
        }
        _ => true,
    };
    (2..8).find(tells_apart).unwrap_or(8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_but_never_misleading() {
        assert_eq!(
            [20.0, 12.3456, -0.001, 0.1].map(|it| format_number(it, 2)),
            ["20", "12.35", "0", "0.1"]
        );
        assert_eq!(format_number(0.1, 9), "0.1");
        assert_eq!(decimals_to_tell_apart(&4.999.into(), &5.0.into()), 3);
    }
}
