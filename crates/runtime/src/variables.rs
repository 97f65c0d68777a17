use crate::{Object, Type, Value, WrongType};

/// A variable or named object of one [`Program`](crate::Program).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(pub(crate) usize);

/// The present values of a program's variables and named objects, shared by all its instances.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables {
    values: Vec<Value>,
    types: Vec<Type>,
}

impl Variables {
    /// The variable's value.
    #[inline]
    pub fn get(&self, id: VariableId) -> Option<&Value> {
        self.values.get(id.0)
    }

    /// Changes a variable, or points a named object at another handle.
    ///
    /// # Errors
    /// If the value is not of the variable's type. An int is accepted for a float.
    pub fn set(&mut self, id: VariableId, value: impl Into<Value>) -> Result<(), WrongType> {
        let slot = self.values.get_mut(id.0).zip(self.types.get(id.0));
        let (slot, wanted) = slot.ok_or(WrongType::OtherProgram)?;
        *slot =
            value.into().converted(wanted).ok_or_else(|| WrongType::Expected(wanted.clone()))?;
        Ok(())
    }

    /// Swaps a variable's value with one of its type, so that a list's room can be used again.
    pub(crate) fn exchange(&mut self, id: VariableId, value: &mut Value) -> Option<()> {
        let (slot, wanted) = self.values.get_mut(id.0).zip(self.types.get(id.0))?;
        value.is(wanted).then(|| std::mem::swap(slot, value))
    }

    /// The items of a list variable, if `item` is of their type.
    pub(crate) fn list_for(&mut self, id: VariableId, item: &Value) -> Option<&mut Vec<Value>> {
        match self.values.get_mut(id.0).zip(self.types.get(id.0))? {
            (Value::List(items), Type::List(wanted)) if item.is(wanted) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn push(&mut self, value: Value, value_type: Type) -> VariableId {
        self.values.push(value);
        self.types.push(value_type);
        VariableId(self.values.len() - 1)
    }

    #[inline]
    pub(crate) fn object(&self, id: VariableId) -> Option<Object> {
        match self.get(id)? {
            Value::Object(object) => *object,
            _ => None,
        }
    }
}
