//! Variables by their handles.

use gatewright_runtime::{Object, Value, VariableId};

use super::Attacher;
use crate::game::GameProgram;
use crate::status::{Result, not_found};
use crate::{GwStatus, GwValue};

#[derive(PartialEq)]
pub(crate) enum VariableName {
    Variable(String),
    Object(String),
    ObjectVariable(String),
    Parameter { machine: String, name: String },
}

impl VariableName {
    pub(super) fn find(&self, program: &GameProgram) -> Result<VariableId> {
        match self {
            Self::Variable(name) if program.object_variable(name).is_some() => {
                let cause = format!("\"{name}\" is an object variable, not a project variable");
                Err(GwStatus::NOT_FOUND.because(cause))
            }
            Self::Variable(name) => {
                program.variable(name).ok_or_else(|| not_found("variable", name))
            }
            Self::Object(name) => {
                program.named_object(name).ok_or_else(|| not_found("object", name))
            }
            Self::ObjectVariable(name) => {
                program.object_variable(name).ok_or_else(|| not_found("object variable", name))
            }
            Self::Parameter { machine, name } => {
                let noun = || format!("machine \"{machine}\" with the parameter");
                program.parameter(machine, name).ok_or_else(|| not_found(&noun(), name))
            }
        }
    }
}

impl Attacher<'_> {
    pub fn variable_handle(&mut self, name: VariableName) -> Result<u64> {
        let id = name.find(self.logic.program())?;
        Ok(self.game.variables.handle_for(name, id))
    }

    pub fn variable(&self, handle: u64, holder: Option<Object>) -> Result<GwValue> {
        let (id, variables) = (self.game.variables.get(handle)?, self.logic.variables());
        let value = holder.map_or_else(|| variables.get(id), |it| variables.get_for(it, id));
        Ok(value.map(|value| self.game.lend(value)).unwrap_or_default())
    }

    pub fn set_variable(&mut self, handle: u64, holder: Option<Object>, value: Value) -> Result {
        let (id, variables) = (self.game.variables.get(handle)?, self.logic.variables_mut());
        let outcome = match holder {
            Some(holder) => variables.set_for(holder, id, value),
            None => variables.set(id, value),
        };
        outcome.map_err(|error| GwStatus::WRONG_TYPE.because(error))
    }
}
