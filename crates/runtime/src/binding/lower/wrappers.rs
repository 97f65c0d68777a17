//! What an action's settings put around its step: its kept gate, its time limit and its laps.

use super::actions::Setting;
use super::labels::Exits;
use super::{Lowerer, Lowering};
use crate::Type;
use crate::export::{self, Laps};
use crate::running::act::block::Shape;
use crate::running::act::script::ListIndex;
use crate::running::act::step::{Body, Op, Rule, Wrapper};
use crate::running::act::{Slot, Timer};

impl Lowerer<'_> {
    pub(super) fn wrapped_step(
        &mut self,
        action: &export::Action,
        kept_gate: Option<ListIndex>,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        let first_slot = self.block.next_slot;
        let shape = match kept_gate {
            Some(gate) => self.wrap(Rule::While(gate), exits, |this, exits| {
                this.limited_step(action, setting, exits)
            }),
            None => self.limited_step(action, setting, exits),
        };
        self.block.next_slot = first_slot;
        shape
    }

    fn limited_step(
        &mut self,
        action: &export::Action,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        let Some(seconds) = &action.time_limit else {
            return self.repeated_step(action, setting, exits);
        };
        let (timer, length) =
            (self.block.take_slots(Timer::SLOTS), self.length(seconds, setting.target)?);
        self.emit_first(Op::StartTimer(timer, length), exits.refused);
        self.wrap(Rule::TimeLimit(timer), exits, |this, exits| {
            this.repeated_step(action, setting, exits)
        })
    }

    fn repeated_step(
        &mut self,
        action: &export::Action,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        let laps_left = match &action.repeat {
            None => return self.own_step(action, setting, exits),
            Some(Laps::Forever) => None,
            Some(Laps::Times(count)) => {
                let (slot, count) =
                    (self.block.take_slots(1), self.term_of(count, &Type::Int, setting.target)?);
                self.emit_first(Op::StartLaps(slot, count), exits.refused);
                Some(slot)
            }
        };
        self.wrap(Rule::Repeat { laps_left, cost: 0 }, exits, |this, exits| {
            this.own_step(action, setting, exits)
        })
    }

    fn own_step(
        &mut self,
        action: &export::Action,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        let margin =
            action.margin.as_ref().map(|it| self.term_of(it, &Type::Float, setting.target));
        let (margin, at) = (margin.transpose()?, self.here());
        let shape = self.step(&action.step, setting, exits)?;
        if let Op::Best(best) = &mut self.draft.script.steps[at as usize].op {
            best.margin = margin;
        }
        Ok(shape)
    }

    fn wrap(
        &mut self,
        mut rule: Rule,
        exits: Exits,
        lower: impl FnOnce(&mut Self, Exits) -> Lowering<Shape>,
    ) -> Lowering<Shape> {
        let (thread, terms_before) = (self.block.take_slots(1), self.terms);
        // It is filled in once the steps inside it are there.
        let at = self.emit(Op::Jump, exits);
        let inner = self.nested(|this| lower(this, Exits::OUTCOMES))?;
        if let Rule::Repeat { cost, .. } = &mut rule {
            *cost = self.terms - terms_before;
        }
        let is_empty = matches!(&inner, Shape::Group(group) if group.actions.is_empty());
        let wrapper = Wrapper { rule, start: at + 1, is_empty, body: self.body(thread) };
        self.draft.script.steps[at as usize].op = Op::Wrap(Box::new(wrapper));
        Ok(Shape::Wrapped(at, thread, Box::new(inner)))
    }

    /// For the steps that have been lowered since the slot of their thread was taken.
    pub(super) fn body(&self, thread: Slot) -> Body {
        Body { thread, slots: thread + 1..self.block.slots_end }
    }
}
