//! One interface over the runtime's instances of machines, sequences, watchers and checklists.

use std::time::Duration;

use gatewright_runtime::{
    Call, Event, MachineInstance, Object, PendingCall, RestoreError, Saved, SequenceInstance,
    Stage, WatcherInstance,
};
use serde::{Deserialize, Serialize};

use crate::game::{Game, GameProgram};
use crate::status::{Result, not_found};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Sort {
    Machine,
    Sequence,
    Watcher,
    Checklist,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Machine => "machine",
            Self::Sequence => "sequence",
            Self::Watcher => "watcher",
            Self::Checklist => "checklist",
        }
    }
}

/// One object's run of one asset.
pub(super) struct Runner {
    pub sort: Sort,
    pub name: String,
    pub owner: Object,
    pub draw_id: u64,
    /// Whether it takes ticks and calls.
    pub is_on: bool,
    /// Nothing while the export lacks its asset.
    pub live: Option<Live>,
}

pub(crate) enum Live {
    Machine(MachineInstance),
    Sequence(SequenceInstance),
    /// Of a watcher or a checklist.
    Watcher(WatcherInstance),
}

#[derive(Clone, Copy)]
pub(super) enum Command<'a> {
    Start,
    Tick(Duration),
    Stop,
    /// A call from the game.
    Call(&'a Call),
    /// A call that an action has made.
    Answer(&'a PendingCall),
}

impl Runner {
    /// An instance that has not started, unless the program has no such asset.
    pub fn fresh(&self, program: &GameProgram, seed: u64) -> Option<Live> {
        let Self { ref name, owner, draw_id, .. } = *self;
        let watcher = |id| Live::Watcher(program.watcher_instance(id, owner, seed, draw_id));
        Some(match self.sort {
            Sort::Machine => {
                Live::Machine(program.instance(program.machine(name)?, owner, seed, draw_id))
            }
            Sort::Sequence => {
                let sequence = program.sequence(name)?;
                Live::Sequence(program.sequence_instance(sequence, owner, seed, draw_id))
            }
            Sort::Watcher => watcher(program.watcher(name)?),
            Sort::Checklist => watcher(program.checklist(name)?),
        })
    }

    pub fn live(&self) -> Result<&Live> {
        self.live.as_ref().ok_or_else(|| not_found(self.sort.noun(), &self.name))
    }

    pub fn answers(&self, pending: &PendingCall) -> bool {
        self.is_on
            && matches!(&self.live, Some(Live::Watcher(it)) if it.watcher() == pending.watcher)
    }
}

impl Live {
    pub(super) fn save(&self, program: &GameProgram) -> Saved {
        match self {
            Self::Machine(it) => program.save(it),
            Self::Sequence(it) => program.save(it),
            Self::Watcher(it) => program.save(it),
        }
    }

    pub(super) fn restore(
        sort: Sort,
        saved: &Saved,
        program: &GameProgram,
    ) -> std::result::Result<Self, RestoreError> {
        match sort {
            Sort::Machine => program.restore(saved).map(Self::Machine),
            Sort::Sequence => program.restore(saved).map(Self::Sequence),
            Sort::Watcher | Sort::Checklist => program.restore(saved).map(Self::Watcher),
        }
    }

    pub(super) fn set_target(&mut self, target: Option<Object>) {
        match self {
            Self::Machine(it) => it.set_target(target),
            Self::Sequence(it) => it.set_target(target),
            Self::Watcher(it) => it.set_target(target),
        }
    }

    /// Answers the result of a call that has evaluated something.
    pub(super) fn obey(
        &mut self,
        command: Command,
        program: &GameProgram,
        stage: &mut Stage<Game>,
        observe: impl FnMut(Event<'_>),
    ) -> Option<bool> {
        use Command::{Answer, Call, Start, Stop, Tick};
        match (self, command) {
            (Self::Machine(it), Tick(time)) if it.is_running() => {
                program.tick(it, stage, time, observe);
            }
            (Self::Machine(it), Start | Tick(_)) => program.start(it, stage, observe),
            (Self::Machine(it), Stop) => program.stop(it, stage, observe),
            (Self::Sequence(it), Tick(time)) => program.tick_sequence(it, stage, time, observe),
            (Self::Sequence(it), Stop) => program.stop_sequence(it, stage, observe),
            (Self::Watcher(it), Tick(time)) => program.tick_watcher(it, stage, time, observe),
            (Self::Watcher(it), Stop) => program.stop_watcher(it, stage, observe),
            (Self::Watcher(it), Call(call)) => return program.call(it, stage, call, observe),
            (Self::Watcher(it), Answer(call)) => return program.answer(it, stage, call, observe),
            (_, Start | Call(_) | Answer(_)) => {}
        }
        None
    }
}
