//! What the editor can ask of a running game, by the names that the panels use.

use gatewright_catalog::Literal;
use gatewright_runtime::link::protocol::Command;
use gatewright_runtime::record::format::VariableName;

use crate::play::Play;

impl Play {
    /// Sets a project variable, or an object's own. None if the game's export lacks it, or it is of
    /// another type.
    pub fn command_to_set(
        &self,
        object: Option<&str>,
        name: &str,
        value: &Literal,
    ) -> Option<Command> {
        let (holder, value_type) = match object {
            Some(object) => {
                (Some(self.handle(object)?), self.now.export.object_variable(name)?.clone())
            }
            None => (None, self.variable_type(name)?),
        };
        let value = self.now.host.owned_value(value, &value_type)?;
        Some(Command::Set(VariableName::Variable(name.to_owned()), holder, (&value).into()))
    }

    /// As [`Play::send`].
    pub fn command_to_send(
        &self,
        name: &str,
        [to, from]: [Option<&str>; 2],
        payload: Option<&Literal>,
    ) -> Command {
        Command::Signal((&self.signal(name, to, from, payload)).into())
    }
}
