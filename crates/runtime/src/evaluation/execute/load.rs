//! Loads registers of any type from any source, and hands their values on.

use super::Executor;
use super::operands::Operands;
use super::registers::{Plain, Stored};
use crate::binding::node::StepItem;
use crate::evaluation::code::{
    Access, Constant, Exits, Label, Leaf, OtherSource, Register, Source,
};
use crate::evaluation::hierarchy;
use crate::evaluation::situation::Subject;
use crate::export::Search;
use crate::values::scalar::Scalar;
use crate::values::spare_text;
use crate::{Host, Object, Type, Value, ValueRef, limits};

impl<'a, H: Host> Executor<'a, H> {
    #[inline(always)]
    fn stored(&self, register: Register) -> &'a Stored {
        &self.registers.stored()[register.index as usize]
    }

    #[inline(always)]
    fn is_known(&self, register: Register) -> bool {
        self.stored(register).stamp.get() >= self.registers.since(register.life)
    }

    #[inline(always)]
    pub(super) fn set<T: Plain>(&self, register: Register, value: T) {
        value.store(self.stored(register));
    }

    /// For any type but text and object.
    #[inline(always)]
    pub fn plain<T: Plain>(&self, register: Register, of: &impl Subject) -> Option<T> {
        if !self.is_known(register) {
            self.load_plain::<T>(register, of)?;
        }
        Some(T::of(self.stored(register)))
    }

    #[inline(never)]
    fn load_plain<T: Plain>(&self, register: Register, of: &impl Subject) -> Option<()> {
        Operands::new(self, of).get::<T>(register).map(drop)
    }

    #[inline(never)]
    pub fn object(&self, register: Register, of: &impl Subject) -> Option<Object> {
        Operands::new(self, of).object(register)
    }

    /// The objects that most ticks need are kept apart from the rest.
    #[inline(never)]
    pub(super) fn load_object(&self, register: Register, of: &impl Subject) -> Option<Object> {
        let operands = Operands::new(self, of);
        let object = match *self.code.sources.get(register.index as usize)? {
            Source::Other(OtherSource::Target) => operands.target()?,
            Source::Other(OtherSource::Owner) => operands.owner()?,
            Source::Other(OtherSource::Own(index)) => {
                let object = Object::of_value(self.value_for(operands.owner()?, index)?)?;
                self.host.exists(object).then_some(object)?
            }
            _ => return self.load_any_object(register, of),
        };
        operands.keep(register, object);
        Some(object)
    }

    #[inline(never)]
    fn load_any_object(&self, register: Register, of: &impl Subject) -> Option<Object> {
        let object = match self.code.leaves[register.index as usize].0 {
            Leaf::Constant(Constant(Value::Object(object))) => return object,
            Leaf::Variable(id) => self.variables.object(id)?,
            Leaf::Stored(id, holder) => {
                Object::of_value(self.value_for(self.object(holder, of)?, id.0.index())?)?
            }
            Leaf::StepItem(StepItem::Each(slot, _)) => of.situation()?.run?.object_item(slot)?,
            _ => return self.load_any(register, of).map(|()| Object::of(self.stored(register))),
        };
        self.host.exists(object).then_some(())?;
        self.stored(register).keep(object, self.registers.since(register.life));
        Some(object)
    }

    /// Makes a register of any type known.
    #[inline]
    pub(super) fn load(&self, register: Register, of: &impl Subject) -> Option<()> {
        match self.code.leaves[register.index as usize] {
            _ if self.is_known(register) => Some(()),
            (_, Scalar::Object) => self.load_object(register, of).map(|it| self.set(register, it)),
            _ => self.load_any(register, of),
        }
    }

    #[inline(never)]
    pub(super) fn load_any(&self, register: Register, of: &impl Subject) -> Option<()> {
        let (leaf, scalar) = &self.code.leaves[register.index as usize];
        let item;
        let value = match *leaf {
            Leaf::Read { property, of: start, search } => {
                self.read(property, self.object(start, of)?, &[], search)?
            }
            Leaf::Constant(ref constant) => constant.0.borrowed()?,
            Leaf::Target => ValueRef::Object(Operands::new(self, of).target()?),
            Leaf::Owner => ValueRef::Object(Operands::new(self, of).owner()?),
            Leaf::OwnerHandle => ValueRef::Object(of.owner()?),
            Leaf::Variable(id) => self.living(self.variables.get(id)?.borrowed()?)?,
            Leaf::Stored(id, holder) => {
                self.living(self.value_for(self.object(holder, of)?, id.0.index())?.borrowed()?)?
            }
            Leaf::Sender => self.living(ValueRef::Object(of.situation()?.sender()?))?,
            Leaf::Payload => {
                of.payload(&self.bound.symbols)?.living(self.host).read_as(scalar.as_type())?
            }
            Leaf::Hit(field) => self.living(of.situation()?.scope.encounter?.of_hit(field)?)?,
            Leaf::StepItem(step) => {
                item = of.situation()?.run?.item(step)?;
                self.living(item.borrowed()?)?
            }
            Leaf::Computed => return None,
        };
        self.store(register, value);
        self.stored(register).stamp.set(self.registers.since(register.life));
        Some(())
    }

    /// An object's value of the object variable with this index.
    #[inline(always)]
    pub(super) fn value_for(&self, holder: Object, index: usize) -> Option<&'a Value> {
        let first = self.values.get(index)?;
        Some(self.variables.own.get_at(&self.registers.bookmark, holder, index).unwrap_or(first))
    }

    /// Loads what the executor's loop does not: object variables, and all that is unusual.
    #[inline(never)]
    pub(super) fn load_rest<T: Plain>(&self, register: Register, of: &impl Subject) -> Option<()> {
        let operands = Operands::new(self, of);
        let (holder, index) = match *self.code.sources.get(register.index as usize)? {
            Source::Other(OtherSource::Own(index)) => (operands.owner()?, index),
            Source::Other(OtherSource::Argument(index)) => (of.owner()?, index),
            _ => return self.load_any(register, of),
        };
        operands.keep(register, T::of_value(self.value_for(holder, index)?)?);
        Some(())
    }

    /// A variable's text is compared where it lies, without a copy.
    #[inline(never)]
    pub(super) fn text_is(
        &self,
        register: Register,
        (text, exits): (&str, &Exits),
        of: &impl Subject,
    ) -> Option<Label> {
        let value = match *self.code.sources.get(register.index as usize)? {
            Source::Variable(index) => self.values.get(index)?,
            Source::Other(OtherSource::Own(index)) => {
                self.value_for(Operands::new(self, of).owner()?, index)?
            }
            _ => return self.loaded_text_is(register, text, of).map(|it| exits.after(it)),
        };
        // Texts that differ mostly do so at once, which saves a call.
        let starts_alike = |own: &str| own.as_bytes().first() == text.as_bytes().first();
        Some(exits.after(matches!(value, Value::Text(own) if starts_alike(own) && own == text)))
    }

    #[inline(never)]
    fn loaded_text_is(&self, register: Register, text: &str, of: &impl Subject) -> Option<bool> {
        self.with_values(&[register], of, |it| it[0] == ValueRef::Text(text))
    }

    /// An object that has been removed is missing.
    #[inline(always)]
    pub(super) fn living<'v>(&self, value: ValueRef<'v>) -> Option<ValueRef<'v>> {
        Some(value)
            .filter(|it| !matches!(*it, ValueRef::Object(object) if !self.host.exists(object)))
    }

    fn read(
        &self,
        property: usize,
        start: Object,
        keys: &[ValueRef],
        search: Search,
    ) -> Option<ValueRef<'a>> {
        let (id, wanted) =
            (self.bound.ids[property], &self.bound.symbols.properties[property].value_type);
        let ask = |object| hierarchy::ask(self.host, object, id, keys, wanted);
        if let Some(variable) = self.bound.symbols.variable_of(property) {
            let stored = || self.value_for(start, variable.0.index())?.borrowed();
            // No answer about an object means none, if the game has the variable.
            let is_the_games = || *wanted == Type::Object && self.host.has_component(start, id);
            return self.living(ask(start).or_else(|| stored().filter(|_| !is_the_games()))?);
        }
        self.living(self.search(property, start, search, ask)?.1?)
    }

    /// A search may cross a whole hierarchy, so each object that it asks counts as work.
    pub(super) fn search<T>(
        &self,
        property: usize,
        start: Object,
        search: Search,
        ask: impl Fn(Object) -> Option<T>,
    ) -> Option<(Object, Option<T>)> {
        hierarchy::find(self.host, start, self.bound.ids[property], search, |object| {
            self.budget.charge(usize::from(object != start));
            let answer = ask(object);
            self.host.note_answer(property, answer.is_some());
            answer
        })
    }

    #[inline(never)]
    pub(super) fn look_up(&self, to: Register, access: &Access, of: &impl Subject) -> Option<()> {
        if self.is_known(to) {
            return Some(());
        }
        let start = self.object(access.of, of)?;
        let read = |keys: &[ValueRef]| self.read(access.property, start, keys, access.search);
        self.store(to, self.with_values(&access.open_keys, of, read)??);
        self.stored(to).stamp.set(self.registers.since(to.life));
        Some(())
    }

    /// The object on which a read would find the component, or else the one that it names.
    pub fn holder(&self, access: &Access, of: &impl Subject) -> Option<Object> {
        let (start, &Access { property, search, .. }) = (self.object(access.of, of)?, access);
        self.with_values(&access.open_keys, of, |keys| {
            let (id, wanted) =
                (self.bound.ids[property], &self.bound.symbols.properties[property].value_type);
            let has = |object| match wanted {
                Type::List(_) => self.host.length(object, id, keys).map(drop),
                _ => hierarchy::ask(self.host, object, id, keys, wanted).map(drop),
            };
            let found = (search != Search::Own).then(|| self.search(property, start, search, has));
            found.flatten().map_or(start, |(holder, _)| holder)
        })
    }

    /// Hands the values of up to [`limits::KEYS`] registers to `look`, unless one is missing.
    #[inline]
    pub(super) fn with_values<T>(
        &self,
        registers: &[Register],
        of: &impl Subject,
        look: impl FnOnce(&[ValueRef]) -> T,
    ) -> Option<T> {
        if registers.is_empty() {
            return Some(look(&[]));
        }
        registers.iter().try_for_each(|it| self.load(*it, of))?;
        let (texts, mut values) =
            (self.registers.texts.borrow(), [ValueRef::Bool(false); limits::KEYS]);
        for (value, register) in values.iter_mut().zip(registers) {
            *value = self.borrowed(*register, &texts);
        }
        Some(look(values.get(..registers.len())?))
    }

    #[inline]
    fn borrowed<'t>(&self, register: Register, texts: &'t [String]) -> ValueRef<'t> {
        let (index, stored) = (register.index as usize, self.stored(register));
        match self.code.leaves[index].1 {
            Scalar::Bool => ValueRef::Bool(Plain::of(stored)),
            Scalar::Int => ValueRef::Int(Plain::of(stored)),
            Scalar::Float => ValueRef::Float(Plain::of(stored)),
            Scalar::Vector => ValueRef::Vector(Plain::of(stored)),
            Scalar::Object => ValueRef::Object(Plain::of(stored)),
            Scalar::Name => ValueRef::Name(Plain::of(stored)),
            Scalar::Text => ValueRef::Text(texts.get(index).map_or("", String::as_str)),
        }
    }

    /// A value that owns its data, so that the game can then be changed.
    #[inline(always)]
    pub fn value(&self, register: Register, of: &impl Subject) -> Option<Value> {
        Some(match self.code.leaves[register.index as usize].1 {
            Scalar::Vector => Value::Vector(self.plain(register, of)?),
            Scalar::Float => Value::Float(self.plain(register, of)?),
            Scalar::Object => self.object(register, of)?.into(),
            _ => self.any_value(register, of)?,
        })
    }

    #[inline(never)]
    fn any_value(&self, register: Register, of: &impl Subject) -> Option<Value> {
        self.load(register, of)?;
        Some(match self.borrowed(register, &self.registers.texts.borrow()) {
            ValueRef::Text(text) => spare_text::value_of(text),
            value => value.into(),
        })
    }

    #[inline(never)]
    pub(super) fn copy(&self, to: Register, from: Register, of: &impl Subject) -> Option<()> {
        let value = self.value(from, of)?;
        self.store(to, value.borrowed()?);
        spare_text::discard(value);
        Some(())
    }

    #[inline(always)]
    pub(super) fn store(&self, to: Register, value: ValueRef) {
        match value {
            ValueRef::Bool(it) => self.set(to, it),
            ValueRef::Int(it) => self.set(to, it),
            ValueRef::Float(it) => self.set(to, it),
            ValueRef::Vector(it) => self.set(to, it),
            ValueRef::Object(it) => self.set(to, it),
            ValueRef::Name(it) => self.set(to, it),
            ValueRef::Text(text) => self.store_text(to.index as usize, text),
        }
    }

    #[inline(never)]
    fn store_text(&self, index: usize, text: &str) {
        let mut texts = self.registers.texts.borrow_mut();
        if texts.len() <= index {
            texts.resize_with(index + 1, String::new);
        }
        text.clone_into(&mut texts[index]);
    }
}
