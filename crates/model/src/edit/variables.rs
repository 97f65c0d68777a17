//! Adding variables, and moving them between the project and its objects.

use super::EditError;
use crate::{Named, Project, Variable};

impl Project {
    /// Adds a variable under a name that no other has, and returns that.
    pub fn add_variable(
        &mut self,
        wanted: &str,
        variable: Variable,
        is_per_object: bool,
    ) -> String {
        let mut taken: Named<()> = self.all_variables().map(|(name, _)| (name, ())).collect();
        let name = taken.add(wanted, ());
        let variables =
            if is_per_object { &mut self.object_variables } else { &mut self.variables };
        variables.insert(name.clone(), variable);
        name
    }

    /// Makes a variable one of which each object has its own, or one that all share.
    pub fn set_per_object(&mut self, name: &str, is_per_object: bool) -> Result<(), EditError> {
        if is_per_object != self.is_object_variable(name) {
            let variable = self.variables_with(name).shift_remove(name).ok_or(EditError::Gone)?;
            self.add_variable(name, variable, is_per_object);
            self.drop_first_values(name);
        }
        Ok(())
    }
}
