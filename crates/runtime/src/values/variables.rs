use crate::binding::handle::{Handle, ProgramId};
use crate::values::waves::Waves;
use crate::{Object, Type, Value, Vector, WrongType};

/// A variable or named object of one [`Program`](crate::Program). It means nothing to any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(pub(crate) Handle);

/// The present values of a program's variables and named objects, shared by all its instances.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables {
    program: ProgramId,
    values: Vec<Value>,
    types: Vec<Type>,
    pub(crate) waves: Waves,
}

impl Variables {
    pub(crate) fn new(program: ProgramId) -> Self {
        Self { program, ..Self::default() }
    }

    fn slot(&mut self, id: VariableId) -> Option<(&mut Value, &Type)> {
        let index = id.0.index_in(self.program)?;
        self.values.get_mut(index).zip(self.types.get(index))
    }

    /// The variable's value.
    #[inline]
    pub fn get(&self, id: VariableId) -> Option<&Value> {
        self.values.get(id.0.index_in(self.program)?)
    }

    /// Changes a variable, or points a named object at another handle.
    ///
    /// # Errors
    /// If the value is not of the variable's type. An int is accepted for a float.
    pub fn set(&mut self, id: VariableId, value: impl Into<Value>) -> Result<(), WrongType> {
        let (slot, wanted) = self.slot(id).ok_or(WrongType::OtherProgram)?;
        *slot =
            value.into().converted(wanted).ok_or_else(|| WrongType::Expected(wanted.clone()))?;
        Ok(())
    }

    /// Swaps a variable's value with one of its type, so that a list's room can be used again.
    pub(crate) fn exchange(&mut self, id: VariableId, value: &mut Value) -> Option<()> {
        let (slot, wanted) = self.slot(id)?;
        value.is(wanted).then(|| std::mem::swap(slot, value))
    }

    /// The items of a list variable, if `item` is of their type.
    pub(crate) fn list_for(&mut self, id: VariableId, item: &Value) -> Option<&mut Vec<Value>> {
        match self.slot(id)? {
            (Value::List(items), Type::List(wanted)) if item.is(wanted) => Some(items),
            _ => None,
        }
    }

    /// Whether a wave of an object that exists is still spawning into a list variable.
    pub(crate) fn is_being_filled(&self, id: VariableId, exists: impl Fn(Object) -> bool) -> bool {
        id.0.index_in(self.program).is_some_and(|set| self.waves.fill(set, exists))
    }

    /// Becomes equal to `other`, in the room that it has.
    pub(crate) fn copy(&mut self, other: &Self) {
        if self.program == other.program {
            self.values.iter_mut().zip(&other.values).for_each(|(value, new)| assign(value, new));
            self.waves.copy(&other.waves);
        } else {
            self.clone_from(other);
        }
    }

    /// Takes over the values of `after` that differ from those of `before`.
    pub(crate) fn take_changes(&mut self, before: &Self, after: &Self) {
        let changes = before.values.iter().zip(&after.values).zip(&self.types);
        for (value, ((old, new), wanted)) in self.values.iter_mut().zip(changes) {
            if !is_unchanged(old, new) && new.is(wanted) {
                assign(value, new);
            }
        }
        self.waves.take_changes(&before.waves, &after.waves);
    }

    pub(crate) fn push(&mut self, value: Value, value_type: Type) {
        self.values.push(value);
        self.types.push(value_type);
    }

    /// By index, or none if they are another program's.
    #[inline(always)]
    pub(crate) fn values_for(&self, program: ProgramId) -> &[Value] {
        if self.program != program {
            std::hint::cold_path();
            return &[];
        }
        &self.values
    }

    #[inline]
    pub(crate) fn list(&self, id: VariableId) -> Option<&[Value]> {
        if let Value::List(items) = self.get(id)? { Some(items) } else { None }
    }

    #[inline]
    pub(crate) fn object(&self, id: VariableId) -> Option<Object> {
        match self.get(id)? {
            Value::Object(object) => *object,
            _ => None,
        }
    }
}

fn assign(value: &mut Value, new: &Value) {
    match (value, new) {
        (Value::Text(text), Value::Text(new)) => text.clone_from(new),
        (Value::List(items), Value::List(new)) => items.clone_from(new),
        (value, new) => *value = new.clone(),
    }
}

/// Unlike `==`, it takes a NaN that nobody has touched for what it was.
fn is_unchanged(old: &Value, new: &Value) -> bool {
    let bits = |it: &Vector| [it.x, it.y, it.z].map(f32::to_bits);
    match (old, new) {
        (Value::Float(old), Value::Float(new)) => old.to_bits() == new.to_bits(),
        (Value::Vector(old), Value::Vector(new)) => bits(old) == bits(new),
        (Value::List(old), Value::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_unchanged(old, new))
        }
        _ => old == new,
    }
}
