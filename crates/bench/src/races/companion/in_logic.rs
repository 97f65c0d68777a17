//! The fighters in one `Logic`. Giving the new ones their assets is timed too.

use std::sync::Arc;

use gatewright_runtime::{InstanceId, Logic, Program, Sort, Value};

use super::field::{Field, Side, role};
use super::host::{Effect, Key};
use crate::races::Outcome;
use crate::races::drivers::SEED;
use crate::races::harness::{Contender, Report, TICK};

pub struct FightersInLogic {
    logic: Logic<Key, Effect>,
    /// By slot.
    machines: Vec<Option<InstanceId>>,
}

impl FightersInLogic {
    pub fn new<const COUNTS: bool>(
        program: Arc<Program<Key, Effect>>,
        field: &mut Field<COUNTS>,
    ) -> Self {
        let mut logic = Logic::new(program, SEED);
        // The first tick of a `Logic` takes no time.
        logic.tick(field, TICK, |_, _| {});
        Self { logic, machines: vec![None; field.fighters.len()] }
    }

    fn enlist<const COUNTS: bool>(
        &mut self,
        field: &mut Field<COUNTS>,
        slot: usize,
    ) -> Outcome<()> {
        let (object, role, program) =
            (field.fighters[slot].handle, role(slot), self.logic.program());
        let name = if role.side == Side::Ally { "Companion" } else { "Orc" };
        let values: [(_, Value); 3] = [
            (program.parameter(name, "Damage"), role.damage.into()),
            (program.parameter("Companion", "Reach"), role.reach.into()),
            (program.object_variable("Potions"), i32::from(role.potions).into()),
        ];
        // An orc has only its damage.
        for (variable, value) in
            values.into_iter().take(if role.side == Side::Ally { 3 } else { 1 })
        {
            self.logic.variables_mut().set_for(
                object,
                variable.ok_or("no such variable")?,
                value,
            )?;
        }
        self.logic.attach(field, object, Sort::Damageable, "Mortal")?;
        let machine = self.logic.attach(field, object, Sort::Machine, name)?;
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

    /// The innermost state of each region. Mind has no others, and is left out.
    fn report(&self) -> Report<'_> {
        let mut states = Vec::new();
        for machine in self.machines.iter().filter_map(|id| self.logic.machine((*id)?)) {
            let mut paths =
                self.logic.program().active_states(machine).map(|it| it.path).peekable();
            while let Some(path) = paths.next() {
                let has_child = paths.peek().is_some_and(|next| next.starts_with(path));
                states.extend((!has_child && path != "Mind").then_some(path));
            }
        }
        Report { states, logs: 0 }
    }
}
