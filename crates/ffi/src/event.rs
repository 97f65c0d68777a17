//! What the runtime tells a game.

use gatewright_runtime::arena::{DamageEvent, ZoneEvent};
use gatewright_runtime::export::Part;
use gatewright_runtime::trace::DebugLine;
use gatewright_runtime::{Event, Name, Object};

use crate::value::{name_out, object_out};
use crate::{GwEnding, GwInstance, GwName, GwObject, GwProgress, GwText, GwValue, GwZoneCheck};

/// What has happened. Each says which fields of the event it sets. Ignore those that you do not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct GwEventKind(pub u32);

impl GwEventKind {
    /// The state with the path `text` was entered.
    pub const ENTER: GwEventKind = GwEventKind(0);
    /// The state with the path `text` was left.
    pub const EXIT: GwEventKind = GwEventKind(1);
    /// The transition at index `number` of the state `text` fired. Any State has no text.
    pub const TRANSITION: GwEventKind = GwEventKind(2);
    /// The entry transition at index `number` of the state `text`, or of the machine, fired.
    pub const ENTRY_TRANSITION: GwEventKind = GwEventKind(3);
    /// An action reported `text`.
    pub const LOG: GwEventKind = GwEventKind(4);
    /// An action sent the signal `name` with `payload`, to `other` or to everyone.
    pub const SIGNAL: GwEventKind = GwEventKind(5);
    /// The effect `text` started on `other`, and answered the progress `number`.
    pub const EFFECT: GwEventKind = GwEventKind(6);
    /// The action with the title `text` missed a value, or was refused.
    pub const REFUSED: GwEventKind = GwEventKind(7);
    /// The row with Debug on and the title `text` gave `result` for `other`.
    pub const DEBUG: GwEventKind = GwEventKind(8);
    /// A sequence, zone or damageable was enabled.
    pub const ENABLED: GwEventKind = GwEventKind(9);
    /// A sequence, zone or damageable was disabled.
    pub const DISABLED: GwEventKind = GwEventKind(10);
    /// The trigger `text` became Satisfied.
    pub const SATISFIED: GwEventKind = GwEventKind(11);
    /// The trigger `text` completed.
    pub const COMPLETE: GwEventKind = GwEventKind(12);
    /// A watcher, or a checklist's entry `text`, gave `result`.
    pub const EVALUATED: GwEventKind = GwEventKind(13);
    /// Its response for `result` was invoked without an evaluation.
    pub const RESPONDED: GwEventKind = GwEventKind(14);
    /// With Debug on, the list of the watcher or entry `text` was true for being off.
    pub const LIST_IS_OFF: GwEventKind = GwEventKind(15);
    /// `other` entered the zone.
    pub const ZONE_ENTER: GwEventKind = GwEventKind(16);
    /// `other` left the zone.
    pub const ZONE_EXIT: GwEventKind = GwEventKind(17);
    /// `other` activated the zone.
    pub const ZONE_ACTIVATED: GwEventKind = GwEventKind(18);
    /// The zone's check `number` refused `other`.
    pub const ZONE_FAILED: GwEventKind = GwEventKind(19);
    /// A reset made the zone forget `other`.
    pub const ZONE_FORGOT: GwEventKind = GwEventKind(20);
    /// A hit landed with `amount`. A hit's events come for the part, and then for each root.
    pub const DAMAGED: GwEventKind = GwEventKind(21);
    /// The hit came from `other`.
    pub const DAMAGER: GwEventKind = GwEventKind(22);
    /// The hit was critical.
    pub const CRITICAL: GwEventKind = GwEventKind(23);
    /// The hit had the element `name`.
    pub const ELEMENT: GwEventKind = GwEventKind(24);
    /// The hit took the stat `name` to its minimum.
    pub const STAT_EMPTY: GwEventKind = GwEventKind(25);
    /// A Can Receive Damage list rejected a hit from `other`.
    pub const IGNORED: GwEventKind = GwEventKind(26);
    /// A hit from `other` missed.
    pub const MISSED: GwEventKind = GwEventKind(27);
    /// The profile `text` became active.
    pub const PROFILE_ENTER: GwEventKind = GwEventKind(28);
    /// The profile `text` is being replaced.
    pub const PROFILE_EXIT: GwEventKind = GwEventKind(29);
    /// A hit or a call went wrong, or the game never answers a property. `text` says which.
    pub const FAULT: GwEventKind = GwEventKind(30);
    /// An action asked an editor to pause.
    pub const PAUSE: GwEventKind = GwEventKind(31);
    /// An action called the watcher or checklist `text` on `other`, which does not run it.
    pub const CALL_UNANSWERED: GwEventKind = GwEventKind(32);
    /// A sequence came to the ending `number`. It is disabled next.
    pub const ENDED: GwEventKind = GwEventKind(33);
    /// The Any State transition at index `number` of the machine that the state `text` uses fired.
    pub const USED_ANY_TRANSITION: GwEventKind = GwEventKind(34);
}

/// Something that has happened. The fields that its kind does not set are zero or empty.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct GwEvent {
    /// The instance that it happened to. It is 0 for a list, a zone or a damageable.
    pub instance: GwInstance,
    /// The owner of that instance or list, or the object that has the zone or damageable.
    pub owner: GwObject,
    /// A target, visitor or attacker.
    pub other: GwObject,
    /// A signal, element or stat.
    pub name: GwName,
    /// A signal's payload.
    pub payload: GwValue,
    /// A path, title or message, or the text of `name` if the export mentions it.
    pub text: GwText,
    /// What has happened.
    pub kind: GwEventKind,
    /// An index or a constant.
    pub number: u32,
    /// The final amount of a hit.
    pub amount: f32,
    /// The result of a row or list.
    pub result: bool,
}

impl GwEventKind {
    fn bare(self) -> GwEvent {
        GwEvent { kind: self, ..GwEvent::default() }
    }

    pub(crate) fn saying(self, text: &str) -> GwEvent {
        GwEvent { text: GwText::new(text), ..self.bare() }
    }

    fn about(self, other: impl Into<Option<Object>>) -> GwEvent {
        GwEvent { other: object_out(other.into()), ..self.bare() }
    }

    fn naming(self, name: Name) -> GwEvent {
        GwEvent { name: name_out(name), ..self.bare() }
    }
}

impl GwEvent {
    /// Borrows from any event but a fault, whose text has to be made first.
    pub(crate) fn of(event: Event<'_>) -> Option<Self> {
        use GwEventKind as Kind;
        Some(match event {
            Event::Enter(path) => Kind::ENTER.saying(path),
            Event::Exit(path) => Kind::EXIT.saying(path),
            Event::Fired(site) => {
                let (kind, index) = match site.part {
                    Part::Transition(index) => (Kind::TRANSITION, index),
                    Part::Entry(index) => (Kind::ENTRY_TRANSITION, index),
                    Part::Any(index) => (Kind::USED_ANY_TRANSITION, index),
                    _ => return None,
                };
                Self { number: index as u32, ..kind.saying(&site.state) }
            }
            Event::Log(text) => Kind::LOG.saying(text),
            Event::Signal(signal) => Self {
                other: object_out(signal.to),
                payload: signal.payload.as_ref().map(GwValue::single).unwrap_or_default(),
                ..Kind::SIGNAL.naming(signal.name)
            },
            Event::Effect { name, target, progress } => {
                let number = GwProgress::of(progress).0;
                Self { other: target.0, number, ..Kind::EFFECT.saying(name) }
            }
            Event::Refused { title, .. } => Kind::REFUSED.saying(title),
            Event::Debug(line) => Self::of_debug(line),
            Event::Enabled => Kind::ENABLED.bare(),
            Event::Disabled => Kind::DISABLED.bare(),
            Event::Ended(ending) => {
                Self { number: GwEnding::of(Some(ending)).0, ..Kind::ENDED.bare() }
            }
            Event::Satisfied(trigger) => Kind::SATISFIED.saying(trigger),
            Event::Complete(trigger) => Kind::COMPLETE.saying(trigger),
            Event::Evaluated { entry, result } => Self { result, ..Kind::EVALUATED.saying(entry) },
            Event::Responded { entry, result } => Self { result, ..Kind::RESPONDED.saying(entry) },
            Event::ListIsOff(name) => Kind::LIST_IS_OFF.saying(name),
            Event::Zone(event) => Self::of_zone(event)?,
            Event::Damage(event) => Self::of_damage(event)?,
            Event::CallUnanswered { on, callee } => {
                Self { other: on.0, ..Kind::CALL_UNANSWERED.saying(callee) }
            }
            Event::Pause => Kind::PAUSE.bare(),
            _ => return None,
        })
    }

    #[inline]
    pub(crate) fn of_debug(line: DebugLine<'_>) -> Self {
        let other = object_out(line.target);
        Self { other, result: line.result, ..GwEventKind::DEBUG.saying(line.title) }
    }

    fn of_zone(event: ZoneEvent) -> Option<Self> {
        use GwEventKind as Kind;
        Some(match event {
            ZoneEvent::Entered(visitor) => Kind::ZONE_ENTER.about(visitor),
            ZoneEvent::Exited(visitor) => Kind::ZONE_EXIT.about(visitor),
            ZoneEvent::Activated(visitor) => Kind::ZONE_ACTIVATED.about(visitor),
            ZoneEvent::Failed(visitor, check) => {
                Self { number: GwZoneCheck::of(check).0, ..Kind::ZONE_FAILED.about(visitor) }
            }
            ZoneEvent::Forgot(visitor) => Kind::ZONE_FORGOT.about(visitor),
            ZoneEvent::Enabled => Kind::ENABLED.bare(),
            ZoneEvent::Disabled => Kind::DISABLED.bare(),
            _ => return None,
        })
    }

    fn of_damage(event: DamageEvent<'_>) -> Option<Self> {
        use GwEventKind as Kind;
        Some(match event {
            DamageEvent::Received(amount) => Self { amount, ..Kind::DAMAGED.bare() },
            DamageEvent::Damager(attacker) => Kind::DAMAGER.about(attacker),
            DamageEvent::Critical => Kind::CRITICAL.bare(),
            DamageEvent::Element(element) => Kind::ELEMENT.naming(element),
            DamageEvent::StatEmpty(stat) => Kind::STAT_EMPTY.naming(stat),
            DamageEvent::Ignored(attacker) => Kind::IGNORED.about(attacker),
            DamageEvent::Missed(attacker) => Kind::MISSED.about(attacker),
            DamageEvent::ProfileEntered(profile) => Kind::PROFILE_ENTER.saying(profile),
            DamageEvent::ProfileExited(profile) => Kind::PROFILE_EXIT.saying(profile),
            DamageEvent::Enabled => Kind::ENABLED.bare(),
            DamageEvent::Disabled => Kind::DISABLED.bare(),
            _ => return None,
        })
    }
}
