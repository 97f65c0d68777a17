//! Gets and sets the values of registers, and loads the usual ones that are not known yet.

use super::Executor;
use super::registers::{Plain, Registers, Stored};
use crate::evaluation::code::{Life, Register, Source};
use crate::evaluation::situation::Subject;
use crate::{Host, Object};

/// What nearly every operation needs, in few enough words for the processor's registers.
pub(super) struct Operands<'a, H: Host, S> {
    pub executor: &'a Executor<'a, H>,
    pub subject: &'a S,
    registers: &'a Registers,
    stored: &'a [Stored],
}

impl<H: Host, S> Clone for Operands<'_, H, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host, S> Copy for Operands<'_, H, S> {}

impl<'a, H: Host, S: Subject> Operands<'a, H, S> {
    #[inline(always)]
    pub fn new(executor: &'a Executor<'a, H>, subject: &'a S) -> Self {
        Self {
            executor,
            subject,
            registers: executor.registers,
            stored: executor.registers.stored(),
        }
    }

    #[inline(always)]
    pub fn stored(self, register: Register) -> &'a Stored {
        &self.stored[register.index as usize]
    }

    #[inline(always)]
    pub fn known<T: Plain>(self, register: Register) -> Option<T> {
        self.stored(register).get(self.registers.since(register.life))
    }

    /// Returns whether the register is known, and has it count as known from now on.
    #[inline(always)]
    pub fn recall(self, register: Register) -> bool {
        let since = self.registers.since(register.life);
        self.stored(register).stamp.replace(since) >= since
    }

    #[inline(always)]
    pub fn set<T: Plain>(self, register: Register, value: T) {
        value.store(self.stored(register));
    }

    /// Sets a value that stays known for its life.
    #[inline(always)]
    pub fn keep<T: Plain>(self, register: Register, value: T) {
        self.stored(register).keep(value, self.registers.since(register.life));
    }

    /// For any type but text and object.
    #[inline(always)]
    pub fn get<T: Plain>(self, register: Register) -> Option<T> {
        let (stored, since) = (self.stored(register), self.registers.since(register.life));
        if let Some(value) = stored.get(since) {
            return Some(value);
        }
        if let Some(value) = self.fetch::<T>(register) {
            stored.keep(value, since);
            return Some(value);
        }
        std::hint::cold_path();
        self.executor.load_rest::<T>(register, self.subject)?;
        Some(T::of(stored))
    }

    /// Leaves all that is unusual or missing to [`Executor::load_rest`]. Each further case here slows
    /// all operations.
    #[inline(always)]
    fn fetch<T: Plain>(self, register: Register) -> Option<T> {
        let executor = self.executor;
        let source = executor.code.sources.get(register.index as usize)?;
        if let Source::OfTarget(property) = source {
            return property.read(executor.host, self.target()?);
        }
        let (object, property) = match *source {
            Source::OfVariable(ref property, object, index) => match self.known(object) {
                Some(object) => (object, property),
                None => {
                    let named = Object::of_value(executor.values.get(index)?)?;
                    (self.keep_if_it_exists(self.stored(object), named)?, property)
                }
            },
            Source::OfOwner(ref property) => (self.owner()?, property),
            Source::OfRegister(ref property, object) => (self.object(object)?, property),
            Source::Variable(index) => return T::of_value(executor.values.get(index)?),
            Source::Constant(ref value) => return T::of_value(value),
            Source::OfTarget(_) | Source::Other(_) => return None,
        };
        property.read(executor.host, object)
    }

    #[inline(always)]
    pub fn object(self, register: Register) -> Option<Object> {
        self.known(register).or_else(|| self.executor.load_object(register, self.subject))
    }

    /// The owner, if it exists.
    #[inline(always)]
    pub fn owner(self) -> Option<Object> {
        let (Registers { owner: stored, target, .. }, owner) =
            (self.registers, self.subject.owner()?);
        let since = self.registers.since(Life::World);
        // It is usually the Dynamic Target too, which the game may have been asked about.
        if target.get(since) == Some(owner) || stored.get::<Object>(since).is_some() {
            return Some(owner);
        }
        self.keep_if_it_exists(stored, owner)
    }

    /// The Dynamic Target, if it exists.
    #[inline(always)]
    pub fn target(self) -> Option<Object> {
        let stored = &self.registers.target;
        match stored.get(self.registers.since(Life::World)) {
            Some(target) => Some(target),
            None => self.keep_if_it_exists(stored, self.subject.target()?),
        }
    }

    #[inline(always)]
    fn keep_if_it_exists(self, stored: &Stored, object: Object) -> Option<Object> {
        if !self.executor.host.exists(object) {
            return None;
        }
        stored.keep(object, self.registers.since(Life::World));
        Some(object)
    }
}
