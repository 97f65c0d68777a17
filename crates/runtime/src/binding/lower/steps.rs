//! The steps that last, or that hold other steps.

use std::sync::Arc;

use super::actions::Setting;
use super::labels::Exits;
use super::{Lowerer, Lowering, within};
use crate::binding::node::{Node, StepItem};
use crate::export::{self, Effect, Expr, text_size};
use crate::running::act::arguments::Arguments;
use crate::running::act::block::Shape;
use crate::running::act::script::{Expression, Length, Term};
use crate::running::act::step::{Each, EffectTimer, EffectUse, Op};
use crate::running::act::{Acting, Timer};
use crate::values::scalar::Scalar;
use crate::values::time::Span;
use crate::values::waves::Wave;
use crate::{Type, Value, limits};

/// What a loop goes through.
struct Turns<'e> {
    /// What its step calls the present item.
    item: &'e str,
    of: &'e Expr,
    /// It only keeps one value, and so is no wave.
    is_let: bool,
}

impl Lowerer<'_> {
    pub(super) fn step(
        &mut self,
        step: &export::Step,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        use export::Step;
        self.block.depth += 1;
        within(self.block.depth, limits::STEP_DEPTH, "levels of steps")?;
        let first_slot = self.block.next_slot;
        let shape = self.nested(|this| match step {
            Step::Group(order, actions) => {
                this.group(actions, (*order).into(), setting, exits).map(Shape::Group)
            }
            Step::Steps(steps) => this.steps(steps, setting, exits),
            Step::If(test, then, otherwise) => this.branch(test, [then, otherwise], setting, exits),
            Step::Each { item, of, step } => {
                this.each_step(Turns { item, of, is_let: false }, step, setting, exits)
            }
            Step::Let { item, value, step } => this.let_step((item, value), step, setting, exits),
            Step::During { item, seconds, step } => {
                this.during((item, seconds), step, setting, exits)
            }
            Step::Wait(seconds) => this.wait(seconds, setting.target, exits),
            Step::Effect(effect) => this.effect(effect, setting.target, exits),
            _ => this.instant_step(step, setting.target, exits),
        })?;
        self.block.next_slot = first_slot;
        self.block.depth -= 1;
        Ok(shape)
    }

    fn steps(&mut self, steps: &[export::Step], setting: Setting, exits: Exits) -> Lowering<Shape> {
        let Some((last, others)) = steps.split_last() else {
            self.emit(Op::Jump, exits);
            return Ok(Shape::Instant);
        };
        let mut shapes = Vec::with_capacity(steps.len());
        for step in others {
            let done = self.block.labels.add();
            shapes.push(self.step(step, setting, Exits { done, ..exits })?);
            self.place(done);
        }
        shapes.push(self.step(last, setting, exits)?);
        Ok(Shape::Steps(shapes))
    }

    fn branch(
        &mut self,
        test: &Expr,
        [then, otherwise]: [&export::Step; 2],
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        let (test, on_false) =
            (self.term_of(test, &Type::Bool, setting.target)?, self.block.labels.add());
        self.emit(Op::If(test), Exits { done: on_false, ..exits });
        let then = self.step(then, setting, exits)?;
        self.place(on_false);
        Ok(Shape::If(Box::new([then, self.step(otherwise, setting, exits)?])))
    }

    /// A loop over one item already keeps that for as long as its step runs, in a save too.
    fn let_step(
        &mut self,
        (item, value): (&str, &Expr),
        step: &export::Step,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        let (_, value_type) = self.any_term(value, setting.target)?;
        let only = Expr::List(value_type, vec![value.clone()]);
        self.each_step(Turns { item, of: &only, is_let: true }, step, setting, exits)
    }

    fn each_step(
        &mut self,
        Turns { item, of, is_let }: Turns,
        step: &export::Step,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        within(self.block.items.len() + 1, limits::LOOPS, "levels of steps for each item")?;
        let (items, item_type) = self.list_term(of, setting.target)?;
        let (slot, item_type) = (self.block.take_slots(1), Scalar::of(&item_type));
        let any_done = exits.differ().then(|| self.block.take_slots(1));
        let (terms_before, joins_before) = (self.terms, self.block.joins.len());
        // It is filled in once the cost of a turn is known.
        let start = self.emit(Op::Jump, exits);
        self.block.items.push((item.to_owned(), StepItem::Each(slot, item_type)));
        let turn = self.part(any_done, |this, exits| this.step(step, setting, exits))?;
        self.block.items.pop();

        let cost = self.terms - terms_before;
        let waves = if is_let { Vec::new() } else { self.waves(joins_before) };
        let each = Arc::new(Each {
            slot,
            any_done,
            items,
            item_type,
            needs_item: is_let,
            turn: start + 1,
            cost,
            waves,
        });
        self.draft.script.steps[start as usize].op = Op::StartEach(each.clone());
        let end = self.emit(Op::NextTurn(each.clone()), exits);
        self.draft.script.waves.extend(each.waves.iter().map(|wave| (start..end, *wave)));
        Ok(Shape::Each(each, Box::new(turn)))
    }

    /// The waves of the loop that has just been lowered.
    fn waves(&mut self, joins_before: usize) -> Vec<Wave> {
        self.waves += 1;
        let sets = self.block.joins[joins_before..].iter();
        sets.map(|it| Wave { set: it.0.index(), number: self.waves }).collect()
    }

    fn wait(&mut self, seconds: &Expr, target: &Expr, exits: Exits) -> Lowering<Shape> {
        let (slot, length) = (self.block.take_slots(Timer::SLOTS), self.length(seconds, target)?);
        self.emit_first(Op::StartTimer(slot, length), exits.refused);
        Ok(Shape::Lasting(self.emit(Op::Wait(slot), exits)))
    }

    fn during(
        &mut self,
        (item, seconds): (&str, &Expr),
        step: &export::Step,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Shape> {
        let (timer, share) = (self.block.take_slots(Timer::SLOTS), self.block.take_slots(1));
        let length = self.length(seconds, setting.target)?;
        self.emit_first(Op::StartTimer(timer, length), exits.refused);
        let at = self.emit(Op::During { timer, share }, exits);
        self.block.items.push((item.to_owned(), StepItem::Share(share)));
        self.step(step, setting, Exits::OUTCOMES)?;
        self.block.items.pop();
        Ok(Shape::Lasting(at))
    }

    fn effect(&mut self, used: &export::EffectUse, target: &Expr, exits: Exits) -> Lowering<Shape> {
        within(used.arguments.len(), limits::ARGUMENTS, "arguments of an effect")?;
        self.terms += text_size(&used.name);
        let acted_on = self.term_of(&used.target, &Type::Object, target)?;
        let (mut arguments, mut parameters) = (Vec::new(), Vec::new());
        for export::Binding { name, value } in &used.arguments {
            let (term, value_type) = self.any_term(value, target)?;
            arguments.push((term, value_type.clone()));
            parameters.push((name.clone(), value_type));
        }
        let joins = (!used.joins.is_empty()).then(|| self.object_set(&used.joins)).transpose()?;
        self.block.joins.extend(joins);
        let (slot, timer) = (self.block.take_slots(Acting::SLOTS), self.effect_timer(&parameters));
        let (name, is_lasting) = (used.name.clone(), used.lasting);
        let effect = self.symbols.intern_effect(Effect { name, lasting: is_lasting, parameters });
        let arguments = Arguments::new(&arguments, &self.draft.script);
        let used = Arc::new(EffectUse { slot, effect, is_lasting, arguments, joins, timer });
        self.emit(Op::StartEffect(used.clone(), acted_on), exits);
        Ok(Shape::Lasting(self.emit(Op::Effect(used), exits)))
    }

    fn effect_timer(&mut self, parameters: &[(String, Type)]) -> Option<EffectTimer> {
        let is_length = |(name, it): &(String, Type)| name == "seconds" && *it == Type::Float;
        let argument = parameters.iter().position(is_length)?;
        Some(EffectTimer { slot: self.block.take_slots(Timer::SLOTS), argument })
    }

    pub(super) fn length(&mut self, seconds: &Expr, target: &Expr) -> Lowering<Length> {
        let term = self.term_of(seconds, &Type::Float, target)?;
        Ok(match self.constant_of(term) {
            Some(Value::Float(seconds)) => Length::Fixed(Span::of_seconds(*seconds)),
            _ => Length::Varying(term),
        })
    }

    fn constant_of(&self, term: Term) -> Option<&Value> {
        match &self.draft.script.source(term).expression {
            Expression::Value(Node::Constant(value)) => Some(value),
            _ => None,
        }
    }
}
