//! The plugin's events as lines of a trace.

use bevy_ecs::prelude::Entity;
use gatewright_bevy::{Happening, LogicEvent};
use gatewright_conformance::Line;
use gatewright_sim::EventKind::*;

use super::mirror::Mirror;

pub fn line(event: LogicEvent, mirror: &Mirror) -> Option<Line> {
    let (mocks, asset) = (mirror.lock(), event.source.as_deref().unwrap_or_default());
    let name = |entity| match entity == Entity::PLACEHOLDER {
        true => String::new(),
        false => mocks.game.name(mocks.object(entity)).to_owned(),
    };
    let what = match event.what {
        Happening::Entered(path) => (Enter, path),
        Happening::Exited(path) => (Exit, path),
        Happening::Log(text) => (Log, text),
        Happening::Refused(title) => (Refused, title),
        Happening::CallUnanswered { callee, .. } => Line::unanswered(&callee),
        Happening::Debug { title, result } => Line::debug(&title, result),
        Happening::Enabled
        | Happening::ZoneSwitched(true)
        | Happening::DamageableSwitched(true) => (Enabled, String::new()),
        Happening::Disabled | Happening::ZoneSwitched(_) | Happening::DamageableSwitched(_) => {
            (Disabled, String::new())
        }
        Happening::Ended(ending) => Line::ended(asset, ending),
        Happening::Satisfied(trigger) => (Satisfied, trigger),
        Happening::Completed(trigger) => (Complete, trigger),
        Happening::Evaluated { entry, result } | Happening::Responded { entry, result } => {
            Line::response(asset, &entry, result)
        }
        Happening::ZoneEntered(visitor) => (ZoneEnter, name(visitor)),
        Happening::ZoneExited(visitor) => (ZoneExit, name(visitor)),
        Happening::ZoneActivated(visitor) => (Activated, name(visitor)),
        Happening::ZoneFailed(visitor, _) => (Failed, name(visitor)),
        Happening::Damaged(amount) => (Damaged, Line::amount(amount)),
        Happening::DamagedBy(attacker) => (Damager, name(attacker)),
        Happening::Critical => (Critical, String::new()),
        Happening::Element(element) => (Element, Line::name(element)),
        Happening::StatEmpty(stat) => (StatEmpty, Line::name(stat)),
        Happening::HitIgnored(attacker) => (Ignored, attacker.map(name).unwrap_or_default()),
        Happening::HitMissed(attacker) => (Missed, attacker.map(name).unwrap_or_default()),
        Happening::ProfileEntered(profile) => (ProfileEnter, profile),
        Happening::ProfileExited(profile) => (ProfileExit, profile),
        Happening::Fault(_) if event.entity != Entity::PLACEHOLDER => (Error, String::new()),
        _ => return None,
    };
    Some(Line::new([&name(event.entity), asset], what))
}
