//! The messages that tell the game what its logic does.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use gatewright_runtime::arena::{DamageEvent, Fault, HitOutcome, ZoneCheck, ZoneEvent};
use gatewright_runtime::logic::Source;
use gatewright_runtime::{Event, Program};

use crate::values::entity;
use crate::{Ending, Hit, NameId, Problem, Signal};

/// Something happened to what an entity runs.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LogicEvent {
    /// The entity, which may have been despawned. It is `Entity::PLACEHOLDER` for a call from a zone
    /// or damageable that nobody answers.
    pub entity: Entity,
    /// The name of the machine, sequence, watcher or checklist. Zones and damageables give none.
    pub source: Option<Arc<str>>,
    /// What happened.
    pub what: Happening,
}

/// What a [`LogicEvent`] tells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// The state with this path was entered.
    Entered(String),
    /// The state with this path was left.
    Exited(String),
    /// An action reported this text.
    Log(String),
    /// The action with this title missed a value, or was refused by the game.
    Refused(String),
    /// An action called a watcher or checklist that does not run.
    CallUnanswered {
        /// The entity that was called.
        on: Entity,
        /// The name of the watcher or checklist.
        callee: String,
    },
    /// A row or other thing with Debug on was evaluated.
    Debug {
        /// Its title.
        title: String,
        /// What it gave.
        result: bool,
    },
    /// The sequence was enabled.
    Enabled,
    /// The sequence was disabled.
    Disabled,
    /// The sequence has succeeded or failed. It is disabled next.
    Ended(Ending),
    /// The trigger with this name became Satisfied.
    Satisfied(String),
    /// The trigger with this name completed.
    Completed(String),
    /// A watcher's list, or that of a checklist's entry, was evaluated.
    Evaluated {
        /// The entry's name, which for a watcher is empty.
        entry: String,
        /// The list's result.
        result: bool,
    },
    /// A response was invoked without an evaluation.
    Responded {
        /// The entry's name, which for a watcher is empty.
        entry: String,
        /// True for Then, and false for Else.
        result: bool,
    },
    /// This visitor entered the zone.
    ZoneEntered(Entity),
    /// This visitor exited the zone.
    ZoneExited(Entity),
    /// This visitor activated the zone.
    ZoneActivated(Entity),
    /// This check of the zone refused this visitor.
    ZoneFailed(Entity, ZoneCheck),
    /// The zone was switched on or off.
    ZoneSwitched(bool),
    /// A hit landed, with this final amount.
    Damaged(f32),
    /// The hit came from this attacker.
    DamagedBy(Entity),
    /// The hit was critical.
    Critical,
    /// The hit had this element.
    Element(NameId),
    /// The hit took this stat to its minimum.
    StatEmpty(NameId),
    /// A hit from this attacker was rejected.
    HitIgnored(Option<Entity>),
    /// A hit from this attacker missed.
    HitMissed(Option<Entity>),
    /// The profile with this name became active.
    ProfileEntered(String),
    /// The profile with this name is being replaced.
    ProfileExited(String),
    /// The damageable was switched on or off.
    DamageableSwitched(bool),
    /// A hit, or a call of a zone or damageable, went wrong.
    Fault(Fault),
}

/// An action has sent a signal.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct SignalSent(pub Signal);

/// What came of a [`Hit`] that the game reported.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitResolved {
    /// The hit.
    pub hit: Hit,
    /// Whether it landed, and with what amount.
    pub outcome: HitOutcome,
}

impl Happening {
    fn of(event: Event<'_>) -> Option<Self> {
        Some(match event {
            Event::Enter(path) => Self::Entered(path.into()),
            Event::Exit(path) => Self::Exited(path.into()),
            Event::Log(text) => Self::Log(text.into()),
            Event::Refused { title, .. } => Self::Refused(title.into()),
            Event::Debug(line) => Self::Debug { title: line.title.into(), result: line.result },
            Event::CallUnanswered { on, callee } => {
                Self::CallUnanswered { on: entity(on)?, callee: callee.into() }
            }
            Event::Enabled => Self::Enabled,
            Event::Disabled => Self::Disabled,
            Event::Ended(ending) => Self::Ended(ending),
            Event::Satisfied(trigger) => Self::Satisfied(trigger.into()),
            Event::Complete(trigger) => Self::Completed(trigger.into()),
            Event::Evaluated { entry, result } => Self::Evaluated { entry: entry.into(), result },
            Event::Responded { entry, result } => Self::Responded { entry: entry.into(), result },
            Event::Zone(event) => Self::of_zone(event)?,
            Event::Damage(event) => Self::of_damage(event)?,
            Event::Fault(fault) => Self::Fault(fault),
            _ => return None,
        })
    }

    fn of_zone(event: ZoneEvent) -> Option<Self> {
        Some(match event {
            ZoneEvent::Entered(visitor) => Self::ZoneEntered(entity(visitor)?),
            ZoneEvent::Exited(visitor) => Self::ZoneExited(entity(visitor)?),
            ZoneEvent::Activated(visitor) => Self::ZoneActivated(entity(visitor)?),
            ZoneEvent::Failed(visitor, check) => Self::ZoneFailed(entity(visitor)?, check),
            ZoneEvent::Enabled => Self::ZoneSwitched(true),
            ZoneEvent::Disabled => Self::ZoneSwitched(false),
            _ => return None,
        })
    }

    fn of_damage(event: DamageEvent<'_>) -> Option<Self> {
        Some(match event {
            DamageEvent::Received(amount) => Self::Damaged(amount),
            DamageEvent::Damager(attacker) => Self::DamagedBy(entity(attacker?)?),
            DamageEvent::Critical => Self::Critical,
            DamageEvent::Element(element) => Self::Element(element),
            DamageEvent::StatEmpty(stat) => Self::StatEmpty(stat),
            DamageEvent::Ignored(attacker) => Self::HitIgnored(attacker.and_then(entity)),
            DamageEvent::Missed(attacker) => Self::HitMissed(attacker.and_then(entity)),
            DamageEvent::ProfileEntered(name) => Self::ProfileEntered(name.into()),
            DamageEvent::ProfileExited(name) => Self::ProfileExited(name.into()),
            DamageEvent::Enabled => Self::DamageableSwitched(true),
            DamageEvent::Disabled => Self::DamageableSwitched(false),
            _ => return None,
        })
    }
}

/// Holds events while the runtime has the world.
#[derive(Default)]
pub(crate) struct Outbox {
    events: Vec<LogicEvent>,
    signals: Vec<SignalSent>,
    problems: Vec<Problem>,
    /// The name of the last event's asset, which a crowd's next events share.
    asset: Arc<str>,
}

impl Outbox {
    pub fn note(&mut self, source: Source<'_>, event: Event<'_>, program: &Program<usize, usize>) {
        if let Event::PropertyUnanswered(signature) = event {
            return self.problems.push(Problem::Unanswered(signature.to_owned()));
        }
        // The calls that zones and damageables make do not say whose they are.
        let entity = source.object.and_then(entity).unwrap_or(Entity::PLACEHOLDER);
        match event {
            Event::Signal(signal) => self.signals.push(SignalSent(Signal::of_runtime(signal))),
            Event::Log(text) => log::info!("{entity}: {text}"),
            Event::Debug(line) => log::debug!("{entity}: {} is {}", line.title, line.result),
            Event::Refused { title, .. } => log::debug!("{entity}: \"{title}\" is refused"),
            Event::CallUnanswered { callee, .. } => {
                log::debug!("{entity}: nobody runs \"{callee}\"")
            }
            Event::Fault(fault) => log::warn!("{entity}: {}", program.describe(fault)),
            _ => {}
        }
        if let Some(what) = Happening::of(event) {
            let source = source.instance.map(|_| self.share(source.asset));
            self.events.push(LogicEvent { entity, source, what });
        }
    }

    fn share(&mut self, asset: &str) -> Arc<str> {
        if *self.asset != *asset {
            self.asset = asset.into();
        }
        self.asset.clone()
    }

    pub fn deliver(&mut self, world: &mut World) {
        world.write_message_batch(self.events.drain(..));
        world.write_message_batch(self.signals.drain(..));
        self.problems.drain(..).for_each(|problem| problem.report(world));
    }
}
