//! The library's events as lines of a trace.

use gatewright_conformance::Line;
use gatewright_ffi::{GwEnding, GwEvent, GwEventKind as Kind};
use gatewright_runtime::export::Part;
use gatewright_runtime::{Ending, Name};
use gatewright_sim::EventKind::{self, *};

/// `other` is the name of the event's other object, and `asset` that of its instance's asset.
pub fn describe(event: &GwEvent, [text, other, asset]: [&str; 3]) -> Option<(EventKind, String)> {
    let (name, index) = (Line::name(Name::from_bits(event.name)), event.number as usize);
    let (kind, detail) = match event.kind {
        Kind::TRANSITION => return Some(Line::transition(text, Part::Transition(index))),
        Kind::ENTRY_TRANSITION => return Some(Line::transition(text, Part::Entry(index))),
        Kind::USED_ANY_TRANSITION => return Some(Line::transition(text, Part::Any(index))),
        Kind::ENDED => {
            let has_failed = GwEnding(event.number) == GwEnding::FAILED;
            return Some(Line::ended(
                asset,
                if has_failed { Ending::Failed } else { Ending::Succeeded },
            ));
        }
        Kind::DEBUG => return Some(Line::debug(text, event.result)),
        Kind::EVALUATED | Kind::RESPONDED => {
            return Some(Line::response(asset, text, event.result));
        }
        Kind::CALL_UNANSWERED => return Some(Line::unanswered(text)),
        Kind::DAMAGED => return Some((Damaged, Line::amount(event.amount))),
        Kind::ENTER => (Enter, text),
        Kind::EXIT => (Exit, text),
        Kind::LOG => (Log, text),
        Kind::SIGNAL => (Signal, &*name),
        Kind::REFUSED => (Refused, text),
        Kind::ENABLED => (Enabled, ""),
        Kind::DISABLED => (Disabled, ""),
        Kind::SATISFIED => (Satisfied, text),
        Kind::COMPLETE => (Complete, text),
        Kind::ZONE_ENTER => (ZoneEnter, other),
        Kind::ZONE_EXIT => (ZoneExit, other),
        Kind::ZONE_ACTIVATED => (Activated, other),
        Kind::ZONE_FAILED => (Failed, other),
        Kind::DAMAGER if event.other != 0 => (Damager, other),
        Kind::CRITICAL => (Critical, ""),
        Kind::ELEMENT => (Element, &*name),
        Kind::STAT_EMPTY => (StatEmpty, &*name),
        Kind::IGNORED => (Ignored, other),
        Kind::MISSED => (Missed, other),
        Kind::PROFILE_ENTER => (ProfileEnter, text),
        Kind::PROFILE_EXIT => (ProfileExit, text),
        Kind::FAULT if event.owner != 0 => (Error, ""),
        _ => return None,
    };
    Some((kind, detail.to_owned()))
}
