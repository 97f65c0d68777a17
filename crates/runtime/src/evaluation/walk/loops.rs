//! `any`, `all`, `count`, `sum`, `lowest` and `highest`.

use std::ops::ControlFlow;

use super::{Absent, Answer, Walker};
use crate::binding::node::{Items, Loop, Node, Read};
use crate::evaluation::instance::mix;
use crate::evaluation::{functions, hierarchy};
use crate::export::{Function, Quantifier};
use crate::trace::{Fact, Missing};
use crate::values::scalar::Scalar;
use crate::{Host, Type, Value, ValueRef, Vector, limits};

/// Breaks with `Ok` once the result is known, and with `Err` at a missing term.
type Step = ControlFlow<Answer<()>>;

fn or_stop<T>(answer: Answer<T>) -> ControlFlow<Answer<()>, T> {
    answer.map_or(ControlFlow::Break(Err(Absent)), ControlFlow::Continue)
}

fn zero(scalar: Scalar) -> ValueRef<'static> {
    match scalar {
        Scalar::Float => ValueRef::Float(0.0),
        Scalar::Vector => ValueRef::Vector(Vector::ZERO),
        _ => ValueRef::Int(0),
    }
}

impl<'a, H: Host> Walker<'a, '_, H> {
    pub(super) fn each(&mut self, each: &'a Loop) -> Answer<ValueRef<'a>> {
        let outer_turn = self.turn;
        let (mut tested, mut passed, mut sum) = (0, 0, zero(each.result));
        let mut best = None;
        let end = self.visit(&each.items, &mut |this, item| {
            or_stop(this.spend_turn(each))?;
            if matches!(item, ValueRef::Object(object) if !this.host.exists(object)) {
                return ControlFlow::Continue(());
            }
            tested += 1;
            this.items[each.depth] = item;
            this.turn = mix(outer_turn, tested as u64);
            let result = match each.quantifier {
                Quantifier::Sum => this.value(&each.test),
                Quantifier::Lowest | Quantifier::Highest => {
                    let score = this.score(each);
                    if score.is_some_and(|new| best.is_none_or(|(old, _)| new < old)) {
                        best = score.zip(Some(item));
                    }
                    Ok(ValueRef::Bool(true))
                }
                _ => this.truth(&each.test).map(ValueRef::Bool),
            };
            this.turn = outer_turn;
            match or_stop(result)? {
                ValueRef::Bool(result) => passed += i32::from(result),
                part => sum = functions::on_values(Function::Add, &[sum, part]).unwrap_or(sum),
            }
            let is_decided = match each.quantifier {
                _ if this.is_thorough => false,
                Quantifier::Any => passed > 0,
                Quantifier::All => passed < tested,
                _ => false,
            };
            if is_decided { ControlFlow::Break(Ok(())) } else { ControlFlow::Continue(()) }
        });
        end.break_value().transpose()?;
        self.note_loop(each, tested);
        Ok(match each.quantifier {
            Quantifier::Any => ValueRef::Bool(passed > 0),
            Quantifier::All => ValueRef::Bool(passed == tested),
            Quantifier::Count => ValueRef::Int(passed),
            Quantifier::Sum => sum,
            Quantifier::Lowest | Quantifier::Highest => {
                best.ok_or_else(|| self.miss(|| Missing::Object))?.1
            }
        })
    }

    /// The present item's, such that the lowest is the best.
    fn score(&mut self, each: &'a Loop) -> Option<f32> {
        let Ok(ValueRef::Float(score)) = self.value(&each.test) else { return None };
        let sign = if each.quantifier == Quantifier::Highest { -1.0 } else { 1.0 };
        Some(score * sign).filter(|it| !it.is_nan())
    }

    pub(super) fn was_filled(&mut self, items: &'a Items) -> Answer<bool> {
        let holder = if let Items::Stored(_, of) = items { Some(self.object(of)?) } else { None };
        if let Items::Variable(id) | Items::Stored(id, _) = items
            && self.variables.is_being_filled(*id, holder, |it| self.host.exists(it))
        {
            self.note_fact(|this| {
                let set = this.bound.symbols.slot_name(*id);
                Some(Fact::Said(format!("a wave is still spawning into {set}"), Vec::new()))
            });
            return Ok(false);
        }
        let has_items = match items {
            // A visit would pass over the terms whose objects have been removed.
            Items::Listed(terms) => {
                terms.iter().any(|it| !matches!(it, Node::Constant(Value::Object(None))))
            }
            _ => {
                let end = self.visit(items, &mut |_, _| ControlFlow::Break(Ok(())));
                end.break_value().transpose()?.is_some()
            }
        };
        if !has_items {
            self.note_fact(|this| Some(Fact::Said(this.emptiness(items), Vec::new())));
        }
        Ok(has_items)
    }

    fn spend_turn(&mut self, each: &Loop) -> Answer<()> {
        if self.budget.spend(each.cost) { Ok(()) } else { Err(self.miss(|| Missing::LoopResult)) }
    }

    pub(super) fn visit(
        &mut self,
        items: &'a Items,
        test: &mut impl FnMut(&mut Self, ValueRef<'a>) -> Step,
    ) -> Step {
        let host = self.host;
        match items {
            Items::Listed(nodes) => nodes.iter().try_for_each(|node| match self.value(node) {
                Ok(item) => test(self, item),
                Err(Absent) => ControlFlow::Continue(()),
            }),
            Items::Variable(id) | Items::Stored(id, _) => {
                let holder = match items {
                    Items::Stored(_, of) => Some(or_stop(self.object(of))?),
                    _ => None,
                };
                self.note_variable(*id, holder);
                let values = or_stop(self.variables.list(*id, holder).ok_or(Absent))?;
                values.iter().filter_map(Value::borrowed).try_for_each(|item| test(self, item))
            }
            Items::Range(count) => match or_stop(self.value(count))? {
                ValueRef::Int(count) => (0..count)
                    .take(limits::VISITS)
                    .try_for_each(|number| test(self, ValueRef::Int(number))),
                _ => ControlFlow::Break(Err(Absent)),
            },
            Items::Read(read) => self.visit_property(read, test),
            Items::Ancestors(of) => hierarchy::ancestors(host, or_stop(self.object(of))?)
                .try_for_each(|object| test(self, ValueRef::Object(object))),
            Items::Descendants(of) => {
                let top = or_stop(self.object(of))?;
                hierarchy::visit_descendants(host, top, &mut |it| test(self, ValueRef::Object(it)))
            }
        }
    }

    fn visit_property(
        &mut self,
        read: &'a Read,
        test: &mut impl FnMut(&mut Self, ValueRef<'a>) -> Step,
    ) -> Step {
        let (host, id) = (self.host, self.bound.ids[read.property]);
        let Type::List(item_type) = &self.bound.symbols.properties[read.property].value_type else {
            return ControlFlow::Break(Err(Absent));
        };
        let start = or_stop(self.object(&read.of))?;
        let keys = or_stop(self.values(&read.open_keys))?;
        let found = self.find(read, start, &keys, |object| host.length(object, id, &keys));
        let (holder, length) = or_stop(found)?;
        (0..length.min(limits::VISITS))
            .filter_map(|index| host.item(holder, id, &keys, index))
            .filter(|item| item.is(item_type))
            .try_for_each(|item| test(self, item))
    }
}
