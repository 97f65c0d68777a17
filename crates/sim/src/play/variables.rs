//! Reads and sets the project and object variables of a run.

use gatewright_catalog::{Literal, Type};
use gatewright_model::scenario::Step;
use gatewright_runtime::{Object, Property};

use super::{Play, RecordedOp};
use crate::SetError;
use crate::changes::Changed;

/// A value that an object has been given of an object variable.
#[derive(Debug, PartialEq)]
pub(crate) struct OwnValue {
    pub object: String,
    pub variable: String,
    pub value: Literal,
}

impl Play {
    /// The present value of a project variable.
    pub fn variable(&self, name: &str) -> Option<Literal> {
        let program = self.now.program();
        self.now.host.literal(self.now.variables().get(program.variable(name)?)?, program)
    }

    /// # Errors
    /// If there is no such variable, or the value is not of its type.
    pub fn set_variable(&mut self, name: &str, value: &Literal) -> Result<(), SetError> {
        let value_type = self.variable_type(name).ok_or(SetError::UnknownVariable)?;
        self.now.set_variable(name, value, &value_type)?;
        self.note(|_| Some(RecordedOp::Set(name.to_owned(), value.clone())));
        Ok(())
    }

    /// An object's present value of an object variable.
    pub fn variable_of(&self, object: &str, name: &str) -> Option<Literal> {
        self.now.variable_of(object, name)
    }

    /// # Errors
    /// If there is no such object or object variable, or the value is not of its type.
    pub fn set_variable_for(
        &mut self,
        object: &str,
        name: &str,
        value: &Literal,
    ) -> Result<(), SetError> {
        self.now.set_variable_for(object, name, value)?;
        let step = Step::SetFor(object.to_owned(), name.to_owned(), value.clone());
        self.note(|_| Some(RecordedOp::Act(step, Vec::new())));
        Ok(())
    }

    pub(crate) fn own_values(&self) -> impl Iterator<Item = OwnValue> {
        let names = || self.now.program().object_variable_names();
        let of_object = move |object| names().filter_map(move |name| self.own_value(object, name));
        self.now.host.objects().flat_map(of_object)
    }

    fn own_value(&self, object: Object, name: &str) -> Option<OwnValue> {
        let (program, variables) = (self.now.program(), self.now.variables());
        let id = program.object_variable(name).filter(|id| variables.is_set_for(object, *id))?;
        Some(OwnValue {
            object: self.now.object_name(object)?.to_owned(),
            variable: name.to_owned(),
            value: self.now.host.literal(variables.get_for(object, id)?, program)?,
        })
    }

    /// Carries out a scenario's step that sets an object variable.
    pub(super) fn put_variable(&mut self, object: &str, name: &str, value: &Literal) -> Changed {
        self.require_object(object)?;
        self.require_value(value, self.require_object_variable(name)?)?;
        self.now
            .set_variable_for(object, name, value)
            .map_err(|_| "it holds another type".to_owned())
    }

    pub(crate) fn require_object_variable(&self, name: &str) -> Result<&Type, String> {
        let export = &self.now.export;
        export.object_variable(name).ok_or_else(|| export.unknown_object_variable(name))
    }

    /// The object variable that a property of the Local Variables stands for.
    pub(crate) fn object_variable_at<'k>(
        &self,
        path: &str,
        keys: &'k [Literal],
    ) -> Option<&'k str> {
        let name = keys.first()?.as_text()?;
        let declared = self.now.export.object_variable(name)?.runtime();
        (Property::of_object_variable(name, &declared)?.path == path).then_some(name)
    }
}
