//! Puts steps into plain words.

use std::fmt;

use gatewright_catalog::Literal;

use super::{
    Ending, EventKind, EventPattern, HitStep, Step, TriggerStage, damage_method_label,
    method_label, zone_method_label,
};

impl Step {
    /// What follows "expected" when the step fails: `Ammo to be 0`, `to remove Guard`.
    pub fn purpose(&self) -> String {
        match self.phrase() {
            ("Expect", rest) => rest,
            (verb, rest) => format!("to {} {rest}", verb.to_lowercase()),
        }
    }

    /// A value as steps show it. Quotes and brackets keep an empty one visible.
    pub fn value_text(value: &Literal) -> String {
        match value {
            Literal::Text(text) => format!("\"{text}\""),
            Literal::List(_) => format!("[{value}]"),
            _ => value.to_string(),
        }
    }

    /// Its verb, and the rest of its sentence.
    fn phrase(&self) -> (&'static str, String) {
        let text = Self::value_text;
        match self {
            Self::Set(variable, value) => ("Set", format!("{variable} to {}", text(value))),
            Self::SetFor(object, variable, value) => {
                ("Set", format!("{variable} of {object} to {}", text(value)))
            }
            Self::GoTo(object, machine, state) => {
                ("Send", format!("{object} to {state} of {machine}"))
            }
            Self::Move(object, position) => ("Move", format!("{object} to {position}")),
            Self::Turn(object, yaw) => ("Turn", format!("{object} to {yaw}°")),
            Self::SetProperty(object, path, keys, value) => {
                ("Set", format!("{} to {}", property(object, path, keys), text(value)))
            }
            Self::Signal(name) => ("Send", format!("\"{name}\"")),
            Self::Send { name, to, from, payload } => {
                let payload = payload.as_ref().map(text).unwrap_or_default();
                let parts = [clause("with", &payload), clause("from", from), clause("to", to)];
                ("Send", format!("\"{name}\"{}", parts.concat()))
            }
            Self::Remove(object) => ("Remove", object.clone()),
            Self::Call { on, callee, method, entry, target, payload } => {
                let payload = payload.as_ref().map(text).unwrap_or_default();
                let entry = if entry.is_empty() { String::new() } else { format!(" {entry}") };
                let (method, callee) = (method_label(*method), callee.name());
                let arguments = clause("for", target) + &clause("with", &payload);
                ("Call", format!("{method}{entry} of {callee} on {on}{arguments}"))
            }
            Self::Hit(hit) => ("Hit", blow(hit)),
            Self::CallZone { on, method, visitor } => {
                let method = zone_method_label(*method);
                ("Call", format!("{method} of the zone on {on}{}", clause("for", visitor)))
            }
            Self::CallDamageable { on, method, profile } => {
                let method = format!("{} {profile}", damage_method_label(*method));
                ("Call", format!("{} of the damageable on {on}", method.trim_end()))
            }
            _ => ("Expect", self.claim()),
        }
    }

    fn claim(&self) -> String {
        let text = |value| match self.tolerance() {
            Some(tolerance) => format!("{} ± {tolerance}", Self::value_text(value)),
            None => Self::value_text(value),
        };
        match self {
            Self::ExpectState(object, machine, state) => {
                format!("{object} to be in {state} of {machine}")
            }
            Self::ExpectNotState(object, machine, state) => {
                format!("{object} not to be in {state} of {machine}")
            }
            Self::ExpectStage(object, sequence, trigger, stage) => {
                format!("{trigger} of {sequence} on {object} to be {}", stage_label(*stage))
            }
            Self::ExpectRunning(object, sequence, is_running) => {
                format!("{sequence} on {object} {} running", to_be(*is_running))
            }
            Self::ExpectEnding(object, sequence, ending) => {
                format!("{sequence} on {object} to have {}", ending_label(*ending).to_lowercase())
            }
            Self::ExpectVariableOf(object, variable, value)
            | Self::ExpectVariableOfNear(object, variable, value, _) => {
                format!("{variable} of {object} to be {}", text(value))
            }
            Self::ExpectEntry(object, checklist, entry) if entry.is_empty() => {
                format!("{checklist} on {object} to be done")
            }
            Self::ExpectEntry(object, checklist, entry) => {
                format!("{checklist} on {object} to be at {entry}")
            }
            Self::ExpectProfile(object, profile) => {
                format!("the profile of {object} to be {profile}")
            }
            Self::ExpectInside(zone, visitor, is) => {
                format!("{visitor} {} inside {zone}", to_be(*is))
            }
            Self::ExpectUsing(zone, visitor, is) => {
                format!("{visitor} {} using {zone}", to_be(*is))
            }
            Self::ExpectVariable(variable, value)
            | Self::ExpectVariableNear(variable, value, _) => {
                format!("{variable} to be {}", text(value))
            }
            Self::ExpectProperty(object, path, keys, value)
            | Self::ExpectPropertyNear(object, path, keys, value, _) => {
                format!("{} to be {}", property(object, path, keys), text(value))
            }
            Self::ExpectList(list, target, result) => {
                format!("\"{list}\" to be {result}{}", clause("for", target))
            }
            Self::ExpectEvent(object, kind, name) => {
                format!("{} on this tick", event(object, *kind, name))
            }
            Self::ExpectNoEvent(object, kind, name) => {
                format!("no {} so far", event(object, *kind, name))
            }
            Self::ExpectCount(object, kind, name, count) => {
                let times = if *count == 1 { "once".to_owned() } else { format!("{count} times") };
                format!("{} {times} so far", event(object, *kind, name))
            }
            Self::ExpectEventBy(last, object, kind, name) => {
                format!("{} by tick {last}", event(object, *kind, name))
            }
            Self::ExpectOrder(events) => order(events),
            Self::ExpectAlways(last, list, target) => {
                format!("\"{list}\" always to be true{} until tick {last}", clause("for", target))
            }
            Self::ExpectNever(last, list, target) => {
                format!("\"{list}\" never to be true{} until tick {last}", clause("for", target))
            }
            _ => String::new(),
        }
    }
}

/// `Move Player to (0, 0, 11)`, `Expect Guard to be in Patrol of Sentry`
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, rest) = self.phrase();
        write!(f, "{verb} {rest}")
    }
}

/// `enter "Chase" from Guard`
impl fmt::Display for EventPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        event(&self.object, self.kind, &self.name).fmt(f)
    }
}

/// A trigger's stage, as steps show it.
pub fn stage_label(stage: TriggerStage) -> &'static str {
    match stage {
        TriggerStage::Unsatisfied => "Unsatisfied",
        TriggerStage::Satisfied => "Satisfied",
        TriggerStage::Complete => "Complete",
    }
}

pub fn ending_label(ending: Ending) -> &'static str {
    match ending {
        Ending::Succeeded => "Succeeded",
        Ending::Failed => "Failed",
    }
}

fn to_be(is: bool) -> &'static str {
    if is { "to be" } else { "not to be" }
}

/// `Head for 10 Health by Bandit (Fire, critical)`
fn blow(hit: &HitStep) -> String {
    let HitStep { part, attacker, stat, amount, element, critical, pure, miss_chance, reaction } =
        hit;
    let traits = [
        (!element.is_empty(), element.clone()),
        (*critical, "critical".to_owned()),
        (*pure, "pure".to_owned()),
        (*miss_chance != 0.0, format!("miss chance {miss_chance}")),
        (!reaction.is_empty(), format!("reaction {reaction}")),
    ];
    let traits: Vec<_> = traits.into_iter().filter_map(|(has, it)| has.then_some(it)).collect();
    let traits =
        if traits.is_empty() { String::new() } else { format!(" ({})", traits.join(", ")) };
    format!("{part} for {amount} {stat}{}{traits}", clause("by", attacker))
}

fn clause(word: &str, subject: &str) -> String {
    if subject.is_empty() { String::new() } else { format!(" {word} {subject}") }
}

fn property(object: &str, path: &str, keys: &[Literal]) -> String {
    let keys: Vec<_> = keys.iter().map(Literal::to_string).collect();
    let keys = if keys.is_empty() { String::new() } else { format!("({})", keys.join(", ")) };
    format!("{path}{keys}{}", clause("of", object))
}

fn event(object: &str, kind: EventKind, name: &str) -> String {
    let name = if name.is_empty() { "event".to_owned() } else { format!("\"{name}\"") };
    format!("{kind} {name}{}", clause("from", object))
}

/// A long order is told by its start, as its failure names the event that is out of place.
fn order(events: &[EventPattern]) -> String {
    const SHOWN: usize = 3;
    let mut told: Vec<_> = events.iter().take(SHOWN).map(EventPattern::to_string).collect();
    if events.len() > SHOWN {
        told.push(format!("{} more", events.len() - SHOWN));
    }
    if told.is_empty() { "events in order".to_owned() } else { told.join(", then ") }
}
