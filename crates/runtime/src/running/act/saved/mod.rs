//! What an owner remembers and how far its actions have come, to and from the saved form.

mod memory;
mod reader;
mod writer;

pub(crate) use reader::Reader;
pub(crate) use writer::Writer;

use super::{Acting, RunningEffect};
use crate::Object;
use crate::binding::lower::Symbols;
use crate::export::{Effect, Order};
use crate::saved::form;

impl form::Order {
    fn of(order: Order) -> Self {
        match order {
            Order::InOrder => Self::InTurn,
            Order::Together => Self::Together,
            Order::OneOf => Self::OneOf,
            Order::FirstThatWorks => Self::FirstThatWorks,
            Order::AllMustWork => Self::AllMustWork,
            Order::Best => Self::Best,
        }
    }
}

impl form::Effect {
    pub fn of(running: &RunningEffect, symbols: &Symbols) -> Option<Self> {
        let effect = symbols.effects.get(running.effect)?;
        let (name, parameters) = (effect.name.clone(), parameters(effect));
        Some(Self {
            name,
            parameters,
            target: running.acting.target.0,
            ticket: running.acting.ticket,
        })
    }

    /// As the same effect of another export, or else as one with its name, which is enough to stop it.
    pub fn live(&self, symbols: &Symbols) -> Option<RunningEffect> {
        let same = symbols.effects.iter().position(|it| self.is(it));
        let effect = same.or_else(|| symbols.effects.iter().position(|it| it.name == self.name))?;
        Some(RunningEffect { effect, acting: self.acting() })
    }

    fn acting(&self) -> Acting {
        Acting { target: Object(self.target), ticket: self.ticket }
    }

    fn is(&self, effect: &Effect) -> bool {
        effect.lasting && effect.name == self.name && parameters(effect) == self.parameters
    }
}

fn parameters(effect: &Effect) -> Vec<(String, String)> {
    effect.parameters.iter().map(|(name, it)| (name.clone(), it.to_string())).collect()
}
