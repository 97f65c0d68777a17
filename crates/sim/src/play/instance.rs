//! One interface over the runtime's instances of machines, sequences, watchers and checklists.

use std::time::Duration;

use gatewright_model::Asset;
use gatewright_runtime::saved::OldName;
use gatewright_runtime::{
    Call, Event, MachineInstance, Object, PendingCall, SequenceInstance, Stage, WatcherId,
    WatcherInstance,
};

use super::world::World;
use crate::effects::MockProgram;

#[derive(Clone, Debug)]
pub(super) enum Instance {
    Machine(MachineInstance),
    Sequence(SequenceInstance),
    /// Of a watcher or a checklist.
    Watcher(WatcherInstance),
    /// Of a zone, damageable or reaction on this object. The arena holds its state, and it takes no
    /// turns.
    InArena(Object),
}

#[derive(Clone, Copy)]
pub(super) enum Command<'a> {
    /// Enters a machine's initial states, or gives anything else its first tick.
    Start,
    Tick,
    Stop,
    /// A call from outside the logic.
    Call(&'a Call),
    /// A call that an action has made.
    Answer(&'a PendingCall),
}

pub(super) fn watcher_id(asset: &Asset, program: &MockProgram) -> Option<WatcherId> {
    match asset {
        Asset::Watcher(name) => program.watcher(name),
        Asset::Checklist(name) => program.checklist(name),
        _ => None,
    }
}

fn is_in_arena(asset: &Asset, program: &MockProgram) -> bool {
    match asset {
        Asset::Zone(name) => program.zone(name).is_some(),
        Asset::Damageable(name) => program.damageable(name).is_some(),
        asset => matches!(asset, Asset::Reaction(_)),
    }
}

impl Instance {
    /// An instance that has not started, unless the program has no such asset.
    pub fn new(
        asset: &Asset,
        program: &MockProgram,
        owner: Object,
        seed: u64,
        id: u64,
    ) -> Option<Self> {
        Some(match asset {
            Asset::Machine(name) => {
                Self::Machine(program.instance(program.machine(name)?, owner, seed, id))
            }
            Asset::Sequence(name) => {
                Self::Sequence(program.sequence_instance(program.sequence(name)?, owner, seed, id))
            }
            _ if is_in_arena(asset, program) => Self::InArena(owner),
            _ => Self::Watcher(program.watcher_instance(
                watcher_id(asset, program)?,
                owner,
                seed,
                id,
            )),
        })
    }

    /// The same, going on in the `new` program as `asset`, unless that has no such asset.
    pub fn carried(
        &self,
        old: &MockProgram,
        new: &MockProgram,
        asset: &Asset,
        renamed: impl Fn(&str) -> Option<String>,
    ) -> Option<Self> {
        let new_name = |old: OldName<'_>| match old {
            OldName::State(_, part) | OldName::Trigger(_, part) | OldName::Entry(_, part) => {
                renamed(part)
            }
            _ => Some(asset.name().to_owned()),
        };
        Some(match self {
            Self::Machine(it) => Self::Machine(new.restore(&old.save(it).renamed(new_name)).ok()?),
            Self::Sequence(it) => {
                Self::Sequence(new.restore(&old.save(it).renamed(new_name)).ok()?)
            }
            Self::Watcher(it) => Self::Watcher(new.restore(&old.save(it).renamed(new_name)).ok()?),
            Self::InArena(owner) => is_in_arena(asset, new).then_some(Self::InArena(*owner))?,
        })
    }

    pub fn owner(&self) -> Object {
        match self {
            Self::Machine(it) => it.owner(),
            Self::Sequence(it) => it.owner(),
            Self::Watcher(it) => it.owner(),
            Self::InArena(owner) => *owner,
        }
    }

    pub fn set_target(&mut self, target: Option<Object>) {
        match self {
            Self::Machine(it) => it.set_target(target),
            Self::Sequence(it) => it.set_target(target),
            Self::Watcher(it) => it.set_target(target),
            Self::InArena(_) => {}
        }
    }

    pub fn obey(
        &mut self,
        command: Command,
        program: &MockProgram,
        stage: &mut Stage<World>,
        tick: Duration,
        observe: impl FnMut(Event<'_>),
    ) {
        use Command::{Answer, Call, Start, Stop, Tick};
        match (self, command) {
            (Self::Machine(it), Start) => program.start(it, stage, observe),
            (Self::Machine(it), Tick) => program.tick(it, stage, tick, observe),
            (Self::Machine(it), Stop) => program.stop(it, stage, observe),
            (Self::Sequence(it), Start | Tick) => program.tick_sequence(it, stage, tick, observe),
            (Self::Sequence(it), Stop) => program.stop_sequence(it, stage, observe),
            (Self::Watcher(it), Start | Tick) => program.tick_watcher(it, stage, tick, observe),
            (Self::Watcher(it), Stop) => program.stop_watcher(it, stage, observe),
            (Self::Watcher(it), Call(call)) => _ = program.call(it, stage, call, observe),
            (Self::Watcher(it), Answer(call)) => _ = program.answer(it, stage, call, observe),
            (Self::Machine(_) | Self::Sequence(_), Call(_) | Answer(_)) | (Self::InArena(_), _) => {
            }
        }
    }
}
