//! Whom rows are evaluated for, and what they can see only where their owner ticks.

use super::instance::Draws;
use crate::arena::Hit;
use crate::binding::lower::Symbols;
use crate::export::HitField;
use crate::running::act::{Memory, Run};
use crate::values::time::Nanos;
use crate::{Name, Object, Payload, Signal, Signals, Value, ValueRef};

/// Whom code runs for: a list that a game evaluates by itself, or a [`Situation`].
pub(crate) trait Subject {
    fn target(&self) -> Option<Object>;
    fn owner(&self) -> Option<Object>;
    fn payload<'a>(&'a self, symbols: &'a Symbols) -> Option<Payload<'a>>;
    fn draws(&self) -> Draws<'_>;
    fn situation(&self) -> Option<&Situation<'_>>;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation<'a> {
    pub scope: &'a Scope<'a>,
    pub memory: &'a Memory,
    pub signals: &'a Signals,
    pub target: Option<Object>,
    /// The time since the owner started.
    pub now: Nanos,
    /// Has the items of the enclosing `Each` and `During` steps.
    pub run: Option<&'a Run>,
}

/// What differs between the places of one owner at which rows and actions stand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scope<'a> {
    /// What `After` tests.
    pub time: Nanos,
    /// What `ChancePerVisit` draws by.
    pub visit: u64,
    /// The present signal that gives the sender and payload, in place of the remembered one.
    pub source: Option<usize>,
    /// A trigger's own remembered signal, in place of its owner's.
    pub cause: Option<&'a Signal>,
    /// The payload of a call, in place of any signal's.
    pub payload: Option<&'a Value>,
    pub encounter: Option<&'a Encounter<'a>>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Place {
    #[default]
    State,
    Trigger {
        events_ended: bool,
    },
    Elsewhere,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn hears(&self, name: Name) -> bool {
        self.signals.may_have(name.into()) && self.has_unused(name)
    }

    #[inline(never)]
    fn has_unused(&self, name: Name) -> bool {
        self.signals.count(name, self.memory.owner) > self.memory.count_used(name, self.signals)
    }

    pub fn sender(&self) -> Option<Object> {
        self.signal().map_or_else(|| self.memory.sender(), |it| it.sender)
    }

    fn signal(&self) -> Option<&'a Signal> {
        self.signals.source(self.scope.source).or(self.scope.cause)
    }
}

impl Subject for Situation<'_> {
    #[inline]
    fn target(&self) -> Option<Object> {
        self.target
    }

    #[inline]
    fn owner(&self) -> Option<Object> {
        Some(self.memory.owner)
    }

    fn payload<'a>(&'a self, symbols: &'a Symbols) -> Option<Payload<'a>> {
        let of_signal =
            self.signal().map_or_else(|| self.memory.payload(), |it| it.payload.as_ref());
        Payload::of(self.scope.payload.or(of_signal)?, symbols)
    }

    #[inline]
    fn draws(&self) -> Draws<'_> {
        self.memory.draws()
    }

    #[inline]
    fn situation(&self) -> Option<&Situation<'_>> {
        Some(self)
    }
}

/// A zone's meeting with a visitor, or a damageable's with a hit.
#[derive(Debug)]
pub(crate) struct Encounter<'a> {
    /// The Dynamic Target, in place of the owner's.
    pub target: Option<Object>,
    /// Gives the sender and payload.
    pub cause: Signal,
    pub hit: Option<&'a Hit>,
    pub final_amount: Option<f32>,
    pub time: Nanos,
    pub visit: u64,
}

impl Encounter<'_> {
    pub fn new(target: Option<Object>, sender: Option<Object>) -> Self {
        let cause = Signal { sender, ..Signal::new(Name::NONE) };
        Self { target, cause, hit: None, final_amount: None, time: 0, visit: 0 }
    }

    pub fn carrying(mut self, payload: impl Into<Value>) -> Self {
        self.cause.payload = Some(payload.into());
        self
    }

    pub fn scope(&self) -> Scope<'_> {
        let (time, visit, cause) = (self.time, self.visit, Some(&self.cause));
        Scope {
            time,
            visit,
            cause,
            encounter: Some(self),
            place: Place::Elsewhere,
            ..Scope::default()
        }
    }

    pub fn of_hit(&self, field: HitField) -> Option<ValueRef<'static>> {
        let hit = self.hit?;
        Some(match field {
            HitField::Attacker => ValueRef::Object(hit.attacker?),
            HitField::Part => ValueRef::Object(hit.part),
            HitField::Stat => ValueRef::Name(hit.stat),
            HitField::Element => ValueRef::Name(hit.element),
            HitField::Amount => ValueRef::Float(hit.amount),
            HitField::FinalAmount => ValueRef::Float(self.final_amount?),
            HitField::IsCritical => ValueRef::Bool(hit.is_critical),
            HitField::IsPure => ValueRef::Bool(hit.is_pure),
            HitField::Direction => ValueRef::Vector(hit.direction?),
        })
    }
}
