//! The editor's events and the runtime's, in one form: object, asset, kind and detail.

use gatewright_model::Runnable;
use gatewright_model::scenario::{DETAIL, ZONE_CHECKS, effect_kind};
use gatewright_runtime::arena::{DamageEvent, ZoneCheck, ZoneEvent};
use gatewright_runtime::export::Site;
use gatewright_runtime::{Event, Name, Object};
use gatewright_sim::tape::{Deed, Entry};
use gatewright_sim::{EventKind as Kind, TraceEvent, format_number};

/// The effects that the mock scene carries out without an event of their own.
const SILENT_EFFECTS: [&str; 5] = ["move", "turn", "align", "spawn", "remove"];

/// The asset is empty for a zone or damageable, whose events tell only the object.
pub fn line(object: &str, asset: &str, kind: Kind, detail: &str) -> String {
    format!("{object}\t{asset}\t{kind:?}\t{detail}")
}

fn transition(site: &Site) -> String {
    format!("{} {:?}", site.state, site.part)
}

/// It leaves out what the mocks tell as the game: spawns, removals, and the logs of mock bodies.
pub fn of_editor(events: &[TraceEvent], tape: &[Entry]) -> Vec<String> {
    let logs = tape.iter().flat_map(|entry| match entry {
        Entry::Deed(Deed::Effect(effect, _), _) => &effect.logs[..],
        _ => &[],
    });
    let mut logs = logs.peekable();
    let is_the_exports = |it: &&TraceEvent| {
        it.event != Kind::Log || logs.next_if(|text| **text == it.name).is_none()
    };
    events.iter().filter(is_the_exports).filter_map(of_event).collect()
}

fn of_event(event: &TraceEvent) -> Option<String> {
    let detail = match event.event {
        Kind::Spawn | Kind::Remove => return None,
        Kind::Transition => transition(event.site.as_ref().unwrap()),
        Kind::Debug => format!("{} {}", event.name, u8::from(event.result.unwrap())),
        Kind::Effect => effect_kind(&event.name).to_owned(),
        Kind::Enabled | Kind::Disabled => String::new(),
        _ => event.name.clone(),
    };
    let is_in_arena = matches!(event.sort, Some(Runnable::Zone | Runnable::Damageable));
    Some(line(&event.object, if is_in_arena { "" } else { &event.asset }, event.event, &detail))
}

/// An event's detail, which may have to wait for the objects' names.
pub enum Detail {
    Text(String),
    Name(Name),
    Object(Option<Object>),
    Check(Object, ZoneCheck),
}

pub fn refusal(visitor: &str, check: ZoneCheck) -> String {
    format!("{visitor}{DETAIL}{}", ZONE_CHECKS[check as usize])
}

fn text(kind: Kind, text: &str) -> (Kind, Detail) {
    (kind, Detail::Text(text.to_owned()))
}

pub fn of_runtime(event: Event, asset: &str) -> Option<(Kind, Detail)> {
    Some(match event {
        Event::Enter(path) => text(Kind::Enter, path),
        Event::Exit(path) => text(Kind::Exit, path),
        Event::Fired(site) => text(Kind::Transition, &transition(site)),
        Event::Log(line) => text(Kind::Log, line),
        Event::Signal(signal) => (Kind::Signal, Detail::Name(signal.name)),
        Event::Effect { name, .. } if SILENT_EFFECTS.contains(&name) => return None,
        Event::Effect { name, .. } => text(Kind::Effect, name),
        Event::Refused { title, .. } => text(Kind::Refused, title),
        Event::Debug(it) => text(Kind::Debug, &format!("{} {}", it.title, u8::from(it.result))),
        Event::Enabled => text(Kind::Enabled, ""),
        Event::Disabled => text(Kind::Disabled, ""),
        Event::Satisfied(trigger) => text(Kind::Satisfied, trigger),
        Event::Complete(trigger) => text(Kind::Complete, trigger),
        Event::Evaluated { entry, result } | Event::Responded { entry, result } => {
            let kind = if result { Kind::Then } else { Kind::Else };
            text(kind, if entry.is_empty() { asset } else { entry })
        }
        Event::Zone(event) => of_zone(event)?,
        Event::Damage(event) => of_damage(event),
        other => text(Kind::Error, &format!("{other:?}")),
    })
}

fn of_zone(event: ZoneEvent) -> Option<(Kind, Detail)> {
    Some(match event {
        ZoneEvent::Entered(visitor) => (Kind::ZoneEnter, Detail::Object(Some(visitor))),
        ZoneEvent::Exited(visitor) => (Kind::ZoneExit, Detail::Object(Some(visitor))),
        ZoneEvent::Activated(visitor) => (Kind::Activated, Detail::Object(Some(visitor))),
        ZoneEvent::Failed(visitor, check) => (Kind::Failed, Detail::Check(visitor, check)),
        ZoneEvent::Enabled => text(Kind::Enabled, ""),
        ZoneEvent::Disabled => text(Kind::Disabled, ""),
        _ => return None,
    })
}

fn of_damage(event: DamageEvent) -> (Kind, Detail) {
    match event {
        DamageEvent::Received(amount) => text(Kind::Damaged, &format_number(amount, 2)),
        DamageEvent::Damager(attacker) => (Kind::Damager, Detail::Object(attacker)),
        DamageEvent::Critical => text(Kind::Critical, ""),
        DamageEvent::Element(element) => (Kind::Element, Detail::Name(element)),
        DamageEvent::StatEmpty(stat) => (Kind::StatEmpty, Detail::Name(stat)),
        DamageEvent::Ignored(attacker) => (Kind::Ignored, Detail::Object(attacker)),
        DamageEvent::Missed(attacker) => (Kind::Missed, Detail::Object(attacker)),
        DamageEvent::ProfileEntered(profile) => text(Kind::ProfileEnter, profile),
        DamageEvent::ProfileExited(profile) => text(Kind::ProfileExit, profile),
        other => text(Kind::Error, &format!("{other:?}")),
    }
}
