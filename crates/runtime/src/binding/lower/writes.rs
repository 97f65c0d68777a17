//! The steps that end as they start, and the expressions of all steps.

use super::labels::Exits;
use super::{Lowerer, Lowering};
use crate::binding::node::Node;
use crate::export::{self, Expr, Part};
use crate::running::act::block::Shape;
use crate::running::act::script::{Expression, Term, TermSource};
use crate::running::act::step::{Holder, Op, Pick, VariablePlace, Write};
use crate::values::scalar::Scalar;
use crate::{Type, VariableId};

impl Lowerer<'_> {
    pub(super) fn instant_step(
        &mut self,
        step: &export::Step,
        target: &Expr,
        exits: Exits,
    ) -> Lowering<Shape> {
        let op = self.instant_op(step, target)?;
        self.emit(op, exits);
        Ok(Shape::Instant)
    }

    fn instant_op(&mut self, step: &export::Step, target: &Expr) -> Lowering<Op> {
        let write = match step {
            export::Step::Log(text) => return self.term_of(text, &Type::Text, target).map(Op::Log),
            export::Step::Set(place, value) => self.set(place, value, target)?,
            export::Step::Pick(place, object) => {
                return self.pick(place, object, target).map(|it| Op::Pick(Box::new(it)));
            }
            export::Step::Insert(list, item) => {
                self.list_change(Write::Insert, &Expr::Variable(list.clone()), item, target)?
            }
            export::Step::Take(list, item) => {
                self.list_change(Write::Take, &Expr::Variable(list.clone()), item, target)?
            }
            export::Step::InsertInto(list, item) => {
                self.list_change(Write::Insert, list, item, target)?
            }
            export::Step::TakeFrom(list, item) => {
                self.list_change(Write::Take, list, item, target)?
            }
            export::Step::Signal { name, to, payload } => Write::Signal {
                name: self.term_of(name, &Type::Name, target)?,
                to: to.as_ref().map(|to| self.recipients(to, target)).transpose()?,
                payload: payload.as_ref().map(|it| self.payload(it, target)).transpose()?,
            },
            export::Step::Call(call) => Write::Call(self.call_use(call, target)?),
            export::Step::Hit(hit) => Write::Request(self.hit_use(hit, target)?),
            export::Step::Damageable { on, method, profile } => {
                Write::Request(self.damageable_use(on, *method, profile, target)?)
            }
            export::Step::Zone { on, method, visitor } => {
                Write::Request(self.zone_use(on, *method, visitor.as_ref(), target)?)
            }
            export::Step::End(ending) => {
                let is_event = self.draft.site.as_ref().is_some_and(|it| it.part == Part::Events);
                let cause = || "only a trigger's event can end a sequence".to_owned();
                return is_event.then_some(Op::End(*ending)).ok_or_else(cause);
            }
            export::Step::Pause => return Ok(Op::Pause),
            _ => return Ok(Op::Broken),
        };
        Ok(Op::Write(Box::new(write)))
    }

    fn set(&mut self, place: &Expr, value: &Expr, target: &Expr) -> Lowering<Write> {
        match self.as_object_variable(place).as_ref().unwrap_or(place) {
            Expr::Worded { term, .. } => self.set(term, value, target),
            place @ (Expr::Variable(_) | Expr::VariableOf(..)) => {
                let (place, wanted) = self.variable_place(place, target)?;
                Ok(Write::Variable(place, self.operand(value, &wanted, target)?))
            }
            Expr::Read { value_type, .. } => {
                let (place, property) = self.own_term(place, target, |this, place| {
                    this.read(place).map(|read| (Expression::Place(read.clone()), read.property))
                })?;
                self.symbols.note_write(property);
                Ok(Write::Property(place, self.operand(value, value_type, target)?))
            }
            _ => Err("only a variable or a property can be set".to_owned()),
        }
    }

    fn pick(&mut self, place: &Expr, object: &Expr, target: &Expr) -> Lowering<Pick> {
        match self.variable_place(place, target)? {
            (into, Type::Object) => {
                Ok(Pick { into, object: self.term_of(object, &Type::Object, target)? })
            }
            (_, found) => Err(format!("expected object, found {found}")),
        }
    }

    fn variable_place(&mut self, place: &Expr, target: &Expr) -> Lowering<(VariablePlace, Type)> {
        let (name, of) = match place {
            Expr::Variable(name) => (name, None),
            Expr::VariableOf(name, of) => (name, Some(&**of)),
            _ => return Err("expected a variable".to_owned()),
        };
        let (id, value_type) = self.variable(name)?;
        if let Some(property) = self.symbols.property_of(id) {
            self.symbols.note_write(property);
        }
        let holder = match self.holder(id, of)? {
            None => Holder::Nobody,
            Some(Expr::Owner) => Holder::Owner,
            Some(of) => Holder::Other(self.term_of(of, &Type::Object, target)?),
        };
        Ok((VariablePlace { id, holder }, value_type))
    }

    fn list_change(
        &mut self,
        write: fn(VariablePlace, Term) -> Write,
        list: &Expr,
        item: &Expr,
        target: &Expr,
    ) -> Lowering<Write> {
        match self.variable_place(list, target)? {
            (list, Type::List(item_type)) => {
                Ok(write(list, self.term_of(item, &item_type, target)?))
            }
            (_, found) => Err(format!("expected a list, found {found}")),
        }
    }

    fn recipients(&mut self, to: &Expr, target: &Expr) -> Lowering<Term> {
        let home = self.draft.home.clone();
        let is_list = match &self.resolved(to, home.surroundings(target))? {
            Expr::Variable(name) | Expr::VariableOf(name, _) => {
                matches!(self.variable(name)?, (_, Type::List(_)))
            }
            Expr::Read { value_type, .. } => matches!(value_type, Type::List(_)),
            to => matches!(to, Expr::List(..) | Expr::Ancestors(_) | Expr::Descendants(_)),
        };
        let wanted = if is_list { Type::List(Box::new(Type::Object)) } else { Type::Object };
        self.operand(to, &wanted, target)
    }

    pub(super) fn payload(&mut self, payload: &Expr, target: &Expr) -> Lowering<Term> {
        match self.any_term(payload, target)? {
            (_, Type::Vector) => Err("a payload cannot be a vector".to_owned()),
            (term, _) => Ok(term),
        }
    }

    pub(super) fn object_set(&self, name: &str) -> Lowering<VariableId> {
        match self.variable(name)? {
            (id, Type::List(item_type)) if *item_type == Type::Object => Ok(id),
            (_, found @ Type::List(_)) => Err(format!("expected object list, found {found}")),
            (_, found) => Err(format!("expected a list, found {found}")),
        }
    }

    fn operand(&mut self, expr: &Expr, wanted: &Type, target: &Expr) -> Lowering<Term> {
        let Type::List(item_type) = wanted else {
            return self.term_of(expr, wanted, target);
        };
        match self.list_term(expr, target)? {
            (items, found) if found == **item_type => Ok(items),
            (_, found) => Err(format!("expected {wanted}, found {found} list")),
        }
    }

    pub(super) fn term_of(&mut self, expr: &Expr, wanted: &Type, target: &Expr) -> Lowering<Term> {
        let lower =
            |this: &mut Self, expr: &Expr| Ok((Expression::Value(this.typed(expr, wanted)?), ()));
        self.own_term(expr, target, lower).map(|(term, ())| term)
    }

    pub(super) fn any_term(&mut self, expr: &Expr, target: &Expr) -> Lowering<(Term, Type)> {
        self.own_term(expr, target, |this, expr| {
            this.single(expr).map(|(node, found)| (Expression::Value(node), found))
        })
    }

    /// Also returns the type of the items.
    pub(super) fn list_term(&mut self, expr: &Expr, target: &Expr) -> Lowering<(Term, Type)> {
        self.own_term(expr, target, |this, expr| {
            this.items(expr)
                .map(|(items, found)| (Expression::Items(items, Scalar::of(&found)), found))
        })
    }

    /// The property that a term reads, if that is all it does.
    pub(super) fn place_of(&mut self, term: Term) -> Option<Term> {
        let Expression::Value(node) = &self.draft.script.source(term).expression else {
            return None;
        };
        let Node::Read(read) = node.unworded() else { return None };
        let place = Expression::Place((**read).clone());
        Some(self.draft.add_term(TermSource::plain(place)))
    }
}
