//! The two ways in which a game runs one room's logic.

use std::sync::Arc;

use gatewright_runtime::{
    Host, Logic, MachineId, MachineInstance, Object, Phase, Program, SequenceInstance, Signal,
    Signals, Sort, Stage, TriggerStage, Variables,
};

use super::host::{self, Effect, Field};
use super::room::{OWNER, Room};
use super::{Example, trap};
use crate::races::Outcome;
use crate::races::drivers::{InLogic, SEED, count_log, innermost_state};
use crate::races::harness::{Contender, Report, TICK};

type RoomProgram = Arc<Program<Field, Effect>>;

const OWNER_OBJECT: Object = Object(OWNER as u64);

pub struct RoomInLogic<const COUNTS: bool> {
    driver: InLogic<Room<COUNTS>>,
    blow: Signal,
}

impl<const COUNTS: bool> RoomInLogic<COUNTS> {
    pub fn start<E: Example>(program: &RoomProgram, room: &mut Room<COUNTS>) -> Outcome<Self> {
        let mut logic = Logic::new(program.clone(), SEED);
        let instance = logic.attach(room, OWNER_OBJECT, E::SORT, E::ASSET)?;
        logic.set_instance_draw_id(instance, room.number.into());
        Ok(Self { driver: InLogic::start_attached(logic, room)?, blow: E::blow() })
    }
}

impl<const COUNTS: bool> Contender<Room<COUNTS>> for RoomInLogic<COUNTS> {
    fn tick(&mut self, room: &mut Room<COUNTS>) -> Outcome<()> {
        if room.has_blow {
            self.driver.logic.send(self.blow.clone());
        }
        self.driver.tick(room)
    }

    fn report(&self) -> Report<'_> {
        let (logic, mut report) = (&self.driver.logic, self.driver.report());
        if let Some(sequence) = logic.instances().find_map(|attached| logic.sequence(attached.id)) {
            report.states.insert(0, trap_stage(logic.program(), sequence));
        }
        report
    }
}

/// The game keeps the instances, and follows spawns and removals itself.
pub struct RoomInstances {
    program: RoomProgram,
    variables: Variables,
    signals: Signals,
    blow: Signal,
    sequence: Option<SequenceInstance>,
    machines: Vec<MachineInstance>,
    minion: MachineId,
    /// The room's figures when the instances were last brought up to date.
    count: u32,
    removals: u32,
    logs: usize,
}

impl RoomInstances {
    pub fn start<E: Example, const COUNTS: bool>(
        program: &RoomProgram,
        room: &mut Room<COUNTS>,
    ) -> Outcome<Self> {
        let mut this = Self {
            program: program.clone(),
            variables: program.variables(),
            signals: Signals::default(),
            blow: E::blow(),
            sequence: None,
            machines: Vec::new(),
            minion: program.machine(host::minion(program)).ok_or("no minion")?,
            count: room.count,
            removals: room.removals,
            logs: 0,
        };
        if E::SORT == Sort::Sequence {
            let sequence = program.sequence(E::ASSET).ok_or("no such sequence")?;
            let id = room.number.into();
            this.sequence = Some(program.sequence_instance(sequence, OWNER_OBJECT, SEED, id));
        } else {
            this.start_machine(
                program.machine(E::ASSET).ok_or("no such machine")?,
                OWNER_OBJECT,
                room,
            );
        }
        Ok(this)
    }

    fn start_machine<const COUNTS: bool>(
        &mut self,
        machine: MachineId,
        owner: Object,
        room: &mut Room<COUNTS>,
    ) {
        let mut instance = self.program.instance(machine, owner, SEED, room.number.into());
        let stage = &mut Stage::new(room, &mut self.variables, &mut self.signals);
        self.program.start(&mut instance, stage, |event| count_log(&mut self.logs, event));
        self.machines.push(instance);
    }

    fn stop_removed<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        if std::mem::replace(&mut self.removals, room.removals) == room.removals {
            return;
        }
        let stage = &mut Stage::new(room, &mut self.variables, &mut self.signals);
        self.machines.retain_mut(|instance| {
            let exists = stage.host.exists(instance.owner());
            if !exists {
                self.program.stop(instance, stage, |event| count_log(&mut self.logs, event));
            }
            exists
        });
    }
}

impl<const COUNTS: bool> Contender<Room<COUNTS>> for RoomInstances {
    fn tick(&mut self, room: &mut Room<COUNTS>) -> Outcome<()> {
        if room.has_blow {
            self.signals.send(self.blow.clone());
        }
        self.signals.advance();
        if let Some(sequence) = &mut self.sequence {
            let stage = &mut Stage::new(room, &mut self.variables, &mut self.signals);
            self.program
                .tick_sequence(sequence, stage, TICK, |event| count_log(&mut self.logs, event));
            self.stop_removed(room);
        }
        let stage = &mut Stage::new(room, &mut self.variables, &mut self.signals);
        for instance in &mut self.machines {
            self.program.tick(instance, stage, TICK, |event| count_log(&mut self.logs, event));
        }
        self.stop_removed(room);
        for spawned in std::mem::replace(&mut self.count, room.count)..room.count {
            self.start_machine(self.minion, Object(spawned.into()), room);
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let sequence = self.sequence.iter().map(|sequence| trap_stage(&self.program, sequence));
        let machines = self.machines.iter().map(|machine| innermost_state(&self.program, machine));
        Report { states: sequence.chain(machines).collect(), logs: self.logs }
    }
}

/// While the trap runs, its first trigger that is not complete.
fn trap_stage(program: &RoomProgram, sequence: &SequenceInstance) -> &'static str {
    let status = program.sequence_status(sequence);
    let triggers = status.triggers.iter();
    let completed = triggers.take_while(|trigger| trigger.stage == TriggerStage::Complete).count();
    match status.phase {
        Phase::Waiting => "Waiting",
        Phase::Running => trap::STATES[1 + completed],
        Phase::Ended => "Ended",
    }
}
