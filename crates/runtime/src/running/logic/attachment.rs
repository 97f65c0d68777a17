//! One asset on one object, whatever its sort.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{DrawId, Sort, Source};
use crate::arena::{DamageableId, ZoneId};
use crate::evaluation::scratch::Scratch;
use crate::running::act::Observer;
use crate::values::time::Nanos;
use crate::values::waves::Wave;
use crate::{
    Actor, Arena, Call, MachineInstance, Object, PendingCall, Program, RestoreError, Saved,
    SequenceInstance, Stage, VariableId, WatcherInstance,
};

/// One object's run of one asset in a [`Logic`](super::Logic). It outlasts reloads and restores, and
/// is never given out again, so a stale one is simply not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId(u64);

impl InstanceId {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// Its number, which is never 0.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The id with this [number](InstanceId::bits).
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Attachment {
    pub id: InstanceId,
    pub sort: Sort,
    pub name: Arc<str>,
    /// `None` while the export lacks the asset.
    pub state: Option<State>,
    /// Takes the place of the one that follows from its object's.
    pub own_draw_id: Option<u64>,
    /// False once the game has stopped it.
    pub is_on: bool,
    /// Whether the game has detached it, so that it only waits to be stopped.
    pub is_detached: bool,
    /// Whether it has been started, called or put in the arena, and not stopped since.
    pub is_running: bool,
    /// The tick on which it last started.
    pub started_on: Option<u64>,
    /// The tick on which it last had its turn. They count from 1.
    pub ticked_on: u64,
}

#[derive(Clone, Debug)]
pub(super) enum State {
    Machine(MachineInstance),
    Sequence(SequenceInstance),
    /// Of a watcher or a checklist.
    Watcher(WatcherInstance),
    Zone(ZoneId),
    Damageable(DamageableId),
}

#[derive(Clone, Copy)]
pub(super) enum Command<'a> {
    /// Starts a machine that is not running, and ticks anything else.
    Tick(Duration),
    Stop,
    /// Sends a machine to the state with this path.
    GoTo(&'a str),
    /// A call from the game.
    Call(&'a Call),
    /// A call from an action.
    Answer(&'a PendingCall),
}

impl Attachment {
    /// The waves that it is running.
    pub fn waves<P: Copy, E: Copy>(&self, program: &Program<P, E>) -> Vec<Wave> {
        match &self.state {
            Some(State::Machine(it)) => program.waves_of_machine(it),
            Some(State::Sequence(it)) => program.waves_of_sequence(it),
            _ => Vec::new(),
        }
    }

    /// All that rows ask about it, and whether each is so.
    pub fn statuses<P: Copy, E: Copy>(&self, program: &Program<P, E>) -> Vec<(VariableId, bool)> {
        match &self.state {
            Some(State::Machine(it)) => program.statuses_of_machine(it),
            Some(State::Sequence(it)) => program.statuses_of_sequence(it),
            _ => Vec::new(),
        }
    }

    pub fn new(id: InstanceId, sort: Sort, name: &str) -> Self {
        Self {
            id,
            sort,
            name: name.into(),
            state: None,
            own_draw_id: None,
            is_on: true,
            is_detached: false,
            is_running: false,
            started_on: None,
            ticked_on: 0,
        }
    }

    /// Gives it a state that has not started, or none if the program lacks its asset.
    pub fn start_afresh<P: Copy, E: Copy>(
        &mut self,
        program: &Program<P, E>,
        object: Object,
        seed: u64,
        draw_id: DrawId,
    ) {
        let id = self.own_draw_id.unwrap_or_else(|| draw_id.of_instance(self.sort, &self.name));
        self.state = State::new(program, (self.sort, &self.name), object, (seed, id));
    }

    pub fn is(&self, sort: Sort, name: &str) -> bool {
        self.sort == sort && *self.name == *name
    }

    /// Whether it should run while its object is active.
    #[inline]
    pub fn is_wanted(&self) -> bool {
        self.is_on && !self.is_detached && self.state.is_some()
    }

    pub fn source(&self, object: Object) -> Source<'_> {
        Source { object: Some(object), instance: Some(self.id), asset: &self.name }
    }

    /// Whether the arena holds this very zone or damageable for the object.
    pub fn is_in(&self, arena: &Arena, object: Object) -> bool {
        match self.state {
            Some(State::Zone(id)) => arena.zone_of(object) == Some(id),
            Some(State::Damageable(id)) => arena.damageable_of(object) == Some(id),
            Some(State::Machine(_) | State::Sequence(_) | State::Watcher(_)) | None => false,
        }
    }
}

impl State {
    /// One that has not started, unless the program has no such asset.
    pub fn new<P: Copy, E: Copy>(
        program: &Program<P, E>,
        (sort, name): (Sort, &str),
        owner: Object,
        (seed, draw_id): (u64, u64),
    ) -> Option<Self> {
        let watcher = |id| Self::Watcher(program.watcher_instance(id, owner, seed, draw_id));
        Some(match sort {
            Sort::Watcher => watcher(program.watcher(name)?),
            Sort::Checklist => watcher(program.checklist(name)?),
            Sort::Machine => {
                Self::Machine(program.instance(program.machine(name)?, owner, seed, draw_id))
            }
            Sort::Sequence => {
                let sequence = program.sequence(name)?;
                Self::Sequence(program.sequence_instance(sequence, owner, seed, draw_id))
            }
            Sort::Zone => Self::Zone(program.zone(name)?),
            Sort::Damageable => Self::Damageable(program.damageable(name)?),
        })
    }

    /// The arena saves its zones and damageables itself.
    pub fn save<P: Copy, E: Copy>(&self, program: &Program<P, E>) -> Option<Saved> {
        match self {
            Self::Machine(it) => Some(program.save(it)),
            Self::Sequence(it) => Some(program.save(it)),
            Self::Watcher(it) => Some(program.save(it)),
            Self::Zone(_) | Self::Damageable(_) => None,
        }
    }

    pub fn restore<P: Copy, E: Copy>(
        &mut self,
        program: &Program<P, E>,
        saved: &Saved,
    ) -> Result<(), RestoreError> {
        match self {
            Self::Machine(it) => *it = program.restore(saved)?,
            Self::Sequence(it) => *it = program.restore(saved)?,
            Self::Watcher(it) => *it = program.restore(saved)?,
            Self::Zone(_) | Self::Damageable(_) => {}
        }
        Ok(())
    }

    pub fn set_draw_id(&mut self, id: u64) {
        match self {
            Self::Machine(it) => it.memory.draw_id = id,
            Self::Sequence(it) => it.memory.draw_id = id,
            Self::Watcher(it) => it.memory.draw_id = id,
            Self::Zone(_) | Self::Damageable(_) => {}
        }
    }

    /// Lets `aim` change the Dynamic Target.
    #[inline(always)]
    pub fn aim(&mut self, aim: impl FnOnce(&mut Option<Object>)) {
        let old = match self {
            Self::Machine(it) => it.target(),
            Self::Sequence(it) => it.target(),
            Self::Watcher(it) => it.target(),
            Self::Zone(_) | Self::Damageable(_) => return,
        };
        let mut target = old;
        aim(&mut target);
        match self {
            _ if target == old => {}
            Self::Machine(it) => it.set_target(target),
            Self::Sequence(it) => it.set_target(target),
            Self::Watcher(it) => it.set_target(target),
            Self::Zone(_) | Self::Damageable(_) => {}
        }
    }

    /// For one that is running.
    #[inline(always)]
    pub fn tick<H: Actor>(
        &mut self,
        program: &Program<H::Property, H::Effect>,
        stage: &mut Stage<'_, H>,
        scratch: &mut Scratch,
        elapsed: Nanos,
        observe: &mut Observer,
    ) {
        match self {
            Self::Machine(it) => program.tick_machine(it, stage, Some(scratch), elapsed, observe),
            Self::Sequence(it) => program.tick_sequence_in(it, stage, scratch, elapsed, observe),
            _ => {
                _ = self.obey(Command::Tick(Duration::from_nanos(elapsed)), program, stage, observe)
            }
        }
    }

    /// Returns the result of a call that has evaluated something.
    #[inline(never)]
    pub fn obey<H: Actor>(
        &mut self,
        command: Command,
        program: &Program<H::Property, H::Effect>,
        stage: &mut Stage<'_, H>,
        observe: &mut Observer,
    ) -> Option<bool> {
        use Command::{Answer, Call, GoTo, Stop, Tick};
        match (self, command) {
            (Self::Machine(it), Tick(_)) if !it.is_running() => program.start(it, stage, observe),
            (Self::Machine(it), Tick(time)) => program.tick(it, stage, time, observe),
            (Self::Machine(it), Stop) => program.stop(it, stage, observe),
            (Self::Machine(it), GoTo(path)) => _ = program.go_to(it, stage, path, observe),
            (Self::Sequence(it), Tick(time)) => program.tick_sequence(it, stage, time, observe),
            (Self::Sequence(it), Stop) => program.stop_sequence(it, stage, observe),
            (Self::Watcher(it), Tick(time)) => program.tick_watcher(it, stage, time, observe),
            (Self::Watcher(it), Stop) => program.stop_watcher(it, stage, observe),
            (Self::Watcher(it), Call(call)) => return program.call(it, stage, call, observe),
            (Self::Watcher(it), Answer(call)) => return program.answer(it, stage, call, observe),
            (Self::Machine(_) | Self::Sequence(_), Call(_) | Answer(_)) => {}
            (Self::Sequence(_) | Self::Watcher(_), GoTo(_)) => {}
            (Self::Zone(_) | Self::Damageable(_), _) => {}
        }
        None
    }
}
