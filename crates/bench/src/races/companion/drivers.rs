//! The two ways in which a game runs the fighters. Giving the new ones their assets is timed too.

use std::sync::Arc;

use gatewright_runtime::{
    Arena, InstanceId, Logic, MachineInstance, Object, Program, Signals, Sort, Stage, Value,
    Variables,
};

use super::field::{Field, Role, Side, role};
use super::host::{Effect, Key};
use crate::races::Outcome;
use crate::races::drivers::SEED;
use crate::races::harness::{Contender, Report, TICK};

type FieldProgram = Arc<Program<Key, Effect>>;

const DAMAGEABLE: &str = "Mortal";

fn machine_name(role: &Role) -> &'static str {
    if role.side == Side::Ally { "Companion" } else { "Orc" }
}

/// Gives a fighter the arguments and object variables that it has in the scene.
fn set_values(
    program: &FieldProgram,
    variables: &mut Variables,
    object: Object,
    role: &Role,
) -> Outcome<()> {
    let mut set = |variable: Option<_>, value: Value| -> Outcome<()> {
        Ok(variables.set_for(object, variable.ok_or("no such variable")?, value)?)
    };
    set(program.parameter(machine_name(role), "Damage"), role.damage.into())?;
    if role.side == Side::Ally {
        set(program.parameter("Companion", "Reach"), role.reach.into())?;
        set(program.object_variable("Potions"), i32::from(role.potions).into())?;
    }
    Ok(())
}

/// The innermost state of each region. Mind has no others, and is left out.
fn report<'a>(
    program: &'a FieldProgram,
    machines: impl Iterator<Item = &'a MachineInstance>,
) -> Report<'a> {
    let mut states = Vec::new();
    for machine in machines {
        let mut paths = program.active_states(machine).map(|it| it.path).peekable();
        while let Some(path) = paths.next() {
            let has_child = paths.peek().is_some_and(|next| next.starts_with(path));
            states.extend((!has_child && path != "Mind").then_some(path));
        }
    }
    Report { states, logs: 0 }
}

pub struct FightersInLogic {
    program: FieldProgram,
    logic: Logic<Key, Effect>,
    /// By slot.
    machines: Vec<Option<InstanceId>>,
}

impl FightersInLogic {
    pub fn new<const COUNTS: bool>(program: &FieldProgram, field: &mut Field<COUNTS>) -> Self {
        let mut logic = Logic::new(program.clone(), SEED);
        // The first tick of a `Logic` takes no time.
        logic.tick(field, TICK, |_, _| {});
        Self { program: program.clone(), logic, machines: vec![None; field.fighters.len()] }
    }

    fn enlist<const COUNTS: bool>(
        &mut self,
        field: &mut Field<COUNTS>,
        slot: usize,
    ) -> Outcome<()> {
        let (object, role) = (field.fighters[slot].handle, role(slot));
        set_values(&self.program, self.logic.variables_mut(), object, role)?;
        self.logic.attach(field, object, Sort::Damageable, DAMAGEABLE)?;
        let machine = self.logic.attach(field, object, Sort::Machine, machine_name(role))?;
        self.logic.set_instance_draw_id(machine, object.0);
        self.logic.start(field, machine, |_, _| {});
        self.machines[slot] = Some(machine);
        Ok(())
    }
}

impl<const COUNTS: bool> Contender<Field<COUNTS>> for FightersInLogic {
    fn tick(&mut self, field: &mut Field<COUNTS>) -> Outcome<()> {
        for index in 0..field.arrivals.len() {
            self.enlist(field, field.arrivals[index])?;
        }
        self.logic.tick(field, TICK, |_, _| {});
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        report(&self.program, self.machines.iter().filter_map(|id| self.logic.machine((*id)?)))
    }
}

/// The game keeps the instances and the arena, and follows removals itself.
pub struct FighterInstances {
    program: FieldProgram,
    variables: Variables,
    signals: Signals,
    arena: Arena,
    /// By slot.
    machines: Vec<Option<MachineInstance>>,
}

impl FighterInstances {
    pub fn new(program: &FieldProgram, fighters: usize) -> Self {
        Self {
            program: program.clone(),
            variables: program.variables(),
            signals: Signals::default(),
            arena: Arena::new(SEED),
            machines: vec![None; fighters],
        }
    }

    fn enlist<const COUNTS: bool>(
        &mut self,
        field: &mut Field<COUNTS>,
        slot: usize,
    ) -> Outcome<()> {
        self.dismiss(field, slot);
        let (object, role, program) = (field.fighters[slot].handle, role(slot), &self.program);
        set_values(program, &mut self.variables, object, role)?;
        let damageable = program.damageable(DAMAGEABLE).ok_or("no such damageable")?;
        program.add_damageable(&mut self.arena, object, damageable);
        let machine = program.machine(machine_name(role)).ok_or("no such machine")?;
        let instance =
            self.machines[slot].insert(program.instance(machine, object, SEED, object.0));
        let stage = &mut Stage::new(field, &mut self.variables, &mut self.signals);
        program.start(instance, stage, |_| {});
        Ok(())
    }

    fn dismiss<const COUNTS: bool>(&mut self, field: &mut Field<COUNTS>, slot: usize) {
        let Some(mut instance) = self.machines[slot].take() else { return };
        self.program.remove_damageable(&mut self.arena, instance.owner());
        let stage = &mut Stage::new(field, &mut self.variables, &mut self.signals);
        self.program.stop(&mut instance, stage, |_| {});
        self.variables.forget(instance.owner());
    }
}

impl<const COUNTS: bool> Contender<Field<COUNTS>> for FighterInstances {
    fn tick(&mut self, field: &mut Field<COUNTS>) -> Outcome<()> {
        for index in 0..field.arrivals.len() {
            self.enlist(field, field.arrivals[index])?;
        }
        let Self { program, variables, signals, arena, machines } = self;
        signals.advance();
        let stage = &mut Stage::new(field, variables, signals);
        program.tick_arena(arena, stage, TICK, |_, _| {});
        for (slot, machine) in machines.iter_mut().enumerate() {
            if let Some(instance) = machine.as_mut().filter(|_| stage.host.has(slot)) {
                program.tick(instance, stage, TICK, |_| {});
                program.settle(arena, stage, |_, _| {});
            }
        }
        for slot in 0..self.machines.len() {
            if !field.has(slot) {
                self.dismiss(field, slot);
            }
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        report(&self.program, self.machines.iter().flatten())
    }
}
