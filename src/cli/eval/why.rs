//! What `--why` adds, for people and as JSON.

use gatewright_catalog::Literal;
use gatewright_sim::{Change, Effort, Inquiry, Knob, Suggestion, Why};
use serde_json::{Map, Value, json};

pub fn lines(inquiry: &Inquiry) -> Vec<String> {
    let why = inquiry.why(Effort::THOROUGH).unwrap_or_default();
    let mut lines = vec![String::new()];
    if !why.reasons.is_empty() {
        lines.push("Why:".to_owned());
        lines.extend(why.reasons.iter().map(|it| format!("  row {}: {}", it.row, it.text)));
    }
    lines.push(match why.suggestions.is_empty() {
        true => format!("Found no change that would {}.", why.aim),
        false => format!("To {}, do one of these:", why.aim),
    });
    lines.extend(why.suggestions.iter().map(|it| format!("  {}", it.text)));
    lines.extend(why.gave_up.then(|| "The search stopped at its work limit.".to_owned()));
    lines
}

/// `flips` holds only what `--set` can try. Changes of every sort are under `why`.
pub fn add_json(inquiry: &Inquiry, report: &mut Value) {
    let ask = |only_variables| -> Why {
        inquiry.why(Effort { only_variables, ..Effort::THOROUGH }).unwrap_or_default()
    };
    let (of_variables, why) = (ask(true), ask(false));
    report["flips"] = of_variables.suggestions.iter().map(flip).collect();
    let rows =
        why.reasons.iter().map(|it| json!({ "row": it.row, "title": it.title, "text": it.text }));
    let suggestions = why.suggestions.iter().map(|it| {
        json!({ "text": it.text, "changes": it.changes.iter().map(change).collect::<Value>() })
    });
    report["why"] = json!({
        "rows": rows.collect::<Value>(),
        "suggestions": suggestions.collect::<Value>(),
        "gave_up": why.gave_up || of_variables.gave_up,
    });
}

fn flip(suggestion: &Suggestion) -> Value {
    let set = suggestion.variables().map(|(name, to)| (name.to_owned(), value(to)));
    let own = suggestion.object_variables();
    let set = set.chain(own.map(|(object, name, to)| (format!("{object}.{name}"), value(to))));
    json!({ "set": set.collect::<Map<_, _>>() })
}

fn change(Change { knob, to }: &Change) -> Value {
    let to = value(to);
    match knob {
        Knob::Variable(name) => json!({ "variable": name, "to": to }),
        Knob::VariableOf(object, name) => json!({ "object": object, "variable": name, "to": to }),
        Knob::Property { object, path, keys } => {
            let keys: Value = keys.iter().map(value).collect();
            json!({ "object": object, "property": path, "keys": keys, "to": to })
        }
        Knob::Position(object) => json!({ "move": object, "to": to }),
        Knob::Yaw(object) => json!({ "turn": object, "to": to }),
        Knob::Payload => json!({ "payload": to }),
        Knob::ObjectPayload => json!({ "payload": { "object": to } }),
        Knob::Signal(name) => json!({ "signal": name }),
    }
}

fn value(literal: &Literal) -> Value {
    // By way of its text, so that 0.1 does not come out as 0.10000000149.
    let float = |number: f32| json!(number.to_string().parse::<f64>().ok());
    match literal {
        Literal::Bool(value) => json!(value),
        Literal::Int(value) => json!(value),
        Literal::Float(number) => float(*number),
        Literal::Text(text) => json!(text),
        Literal::Vector(it) => [it.x, it.y, it.z].into_iter().map(float).collect(),
        Literal::List(items) => items.iter().map(value).collect(),
    }
}
