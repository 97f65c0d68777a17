//! Puts deciding rows and changes into words.

use gatewright_catalog::Literal;
use gatewright_runtime::trace::{Fact, RowTrace, Seen};
use gatewright_runtime::{Compare, Value};

use super::guesses::{number, present};
use super::rows::{self, Blame};
use super::subject::{Inquiry, Reading};
use super::{Change, Knob, Reason};
use crate::explain::decimals_to_tell_apart;
use crate::{Preview, format_number};

const MOST_REASONS: usize = 32;

pub(super) fn reasons(reading: &Reading) -> Vec<Reason> {
    let mut reasons = Vec::new();
    for gate in &reading.gates {
        // Nothing is wrong with a list that passes, so nothing "needs" to change.
        let passes = !gate.want && gate.name.is_empty();
        let needs = if passes { "; to fail, it would need to be" } else { " and needs to be" };
        let blamed = rows::in_the_way(&gate.trace.rows, gate.want, Blame::All);
        for (path, want) in blamed.into_iter().take(MOST_REASONS) {
            let Some(row) = rows::row_at(&gate.trace.rows, &path) else { continue };
            let numbers: Vec<_> = path.iter().map(|index| (index + 1).to_string()).collect();
            reasons.push(Reason {
                row: format!("{} {}", gate.name, numbers.join(".")).trim_start().to_owned(),
                title: row.title.to_string(),
                text: row_text(row, want, needs, &reading.now),
            });
        }
    }
    reasons
}

/// The holds and timers that are counting, where nothing else is in a list's way.
pub(super) fn waits(reading: &Reading) -> Vec<String> {
    let gates = reading.gates.iter().filter(|it| it.cost() == 0 && it.trace.result != it.want);
    let waiting = gates.flat_map(|it| rows::waiting(&it.trace.rows, it.want));
    let text = |(row, seconds): (&RowTrace, f32)| {
        let what = if row.facts.iter().any(Fact::is_hold) { "hold" } else { "timer" };
        format!("the {what} had {} s to go", format_number(seconds, 2))
    };
    waiting.take(MOST_REASONS).map(text).collect()
}

/// How a comparison came out.
pub(super) fn truth(fact: &Fact) -> Option<bool> {
    let Fact::Compared(left, compare, right) = fact else { return None };
    Some(match (&left.value, &right.value) {
        (Value::Int(left), Value::Int(right)) => compare.ints(*left, *right),
        (Value::Float(left), Value::Float(right)) => compare.floats(*left, *right),
        (left, right) => (left == right) == (*compare == Compare::Equal),
    })
}

/// A test stops at the term that settles it, so its last fact is the one to blame.
fn row_text(row: &RowTrace, want: bool, needs: &str, now: &Preview) -> String {
    let last = row.facts.iter().rfind(|it| !it.is_hold());
    let needed = match last {
        Some(fact @ Fact::Compared(left, compare, right)) => {
            let compare = if truth(fact) == Some(true) { opposite(*compare) } else { *compare };
            need(left, compare, right, needs, now)
                .or_else(|| need(right, compare.mirrored(), left, needs, now))
        }
        Some(Fact::Saw(Seen { label: Some(label), value: Value::Bool(value), .. })) => {
            Some(format!("{label} was {value}{needs} {}", !value))
        }
        _ => None,
    };
    let seen = || last.and_then(|it| now.fact_text(it)).filter(|it| !it.is_empty());
    needed.or_else(seen).unwrap_or_else(|| format!("{} was {}{needs} {want}", row.title, !want))
}

fn need(left: &Seen, compare: Compare, right: &Seen, needs: &str, now: &Preview) -> Option<String> {
    let decimals = decimals_to_tell_apart(&left.value, &right.value);
    let [was, bound] = [left, right].map(|it| now.rounded_text(&it.value, decimals));
    let needed = match (compare, &right.value) {
        (Compare::NotEqual, Value::Bool(value)) if right.label.is_none() => (!value).to_string(),
        (Compare::Equal, _) => bound,
        (Compare::NotEqual, _) => format!("other than {bound}"),
        (Compare::Less, _) => format!("under {bound}"),
        (Compare::LessEqual, _) => format!("at most {bound}"),
        (Compare::Greater, _) => format!("over {bound}"),
        (Compare::GreaterEqual, _) => format!("at least {bound}"),
    };
    let is_telling = |label: &&String| number(&right.value).is_some() || **label != needed;
    let source = right.label.as_ref().filter(is_telling).map(|it| format!(" ({it})"));
    let (label, source) = (left.label.as_ref()?, source.unwrap_or_default());
    Some(format!("{label} was {was}{needs} {needed}{source}"))
}

fn opposite(compare: Compare) -> Compare {
    match compare {
        Compare::Equal => Compare::NotEqual,
        Compare::NotEqual => Compare::Equal,
        Compare::Less => Compare::GreaterEqual,
        Compare::LessEqual => Compare::Greater,
        Compare::Greater => Compare::LessEqual,
        Compare::GreaterEqual => Compare::Less,
    }
}

pub(super) fn suggestion(inquiry: &Inquiry, changes: &[Change], wait: Option<f32>) -> String {
    let texts: Vec<_> = changes.iter().map(|it| change_text(it, inquiry.now())).collect();
    let done = texts.join(" and ");
    match wait.map(|seconds| format_number(seconds, 2)) {
        Some(seconds) if changes.is_empty() => format!("play on for {seconds} s"),
        Some(seconds) => format!("{done}, then wait {seconds} s"),
        None if changes.is_empty() => "play on for one tick".to_owned(),
        None => done,
    }
}

fn change_text(Change { knob, to }: &Change, now: &Preview) -> String {
    let value = value_text(to);
    match (knob, present(knob, now), to) {
        (Knob::Position(name), Some(Literal::Vector(from)), Literal::Vector(to)) => {
            format!("move {name} {} m to {value}", format_number(from.distance(*to), 1))
        }
        (Knob::Yaw(name), Some(Literal::Float(from)), Literal::Float(to)) => {
            let turn = (to - from + 180.0).rem_euclid(360.0) - 180.0;
            let side = if turn > 0.0 { "right" } else { "left" };
            format!("turn {name} {}° {side}", format_number(turn.abs(), 0))
        }
        (Knob::Variable(name) | Knob::Position(name) | Knob::Yaw(name), ..) => {
            format!("set {name} to {value}")
        }
        (Knob::VariableOf(object, name), ..) => format!("set {name} of {object} to {value}"),
        (Knob::Property { object, path, keys }, ..) => {
            format!("set {} of {object} to {value}", property_text(path, keys))
        }
        (Knob::Payload | Knob::ObjectPayload, ..) => format!("give the payload {value}"),
        (Knob::Signal(name), ..) => format!("send {name}"),
    }
}

/// `Health` for `Stats.value[Health]`, `Health max` for its maximum, `has Boss` for a tag.
fn property_text(path: &str, keys: &[Literal]) -> String {
    let member = path.rsplit('.').next().unwrap_or(path).replace('_', " ");
    match (keys.first().map(value_text), member.as_str()) {
        (None, _) => member,
        (Some(key), "value" | "bool" | "int" | "float" | "text" | "vector" | "object") => key,
        (Some(key), _) if member.starts_with("has") => format!("{member} {key}"),
        (Some(key), _) => format!("{key} {member}"),
    }
}

fn value_text(value: &Literal) -> String {
    match value {
        _ if value.is_empty() => "nothing".to_owned(),
        Literal::Float(number) => format_number(*number, 6),
        Literal::Vector(it) => {
            format!("({})", [it.x, it.y, it.z].map(|part| format_number(part, 2)).join(", "))
        }
        Literal::List(items) => items.iter().map(value_text).collect::<Vec<_>>().join(", "),
        Literal::Text(text) => text.clone(),
        other => other.to_string(),
    }
}
