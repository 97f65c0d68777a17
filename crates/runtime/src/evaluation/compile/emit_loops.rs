//! The code of `any`, `all`, `count`, `sum`, `lowest` and `highest`.

use std::sync::Arc;

use super::emit::Emitter;
use super::graph::{Id, ItemsKind, Kind};
use crate::evaluation::code::{Arithmetic, Exits, Items, Label, Loop, OpKind, OtherOp, Register};
use crate::export::Quantifier;
use crate::values::scalar::Scalar;

impl Emitter<'_> {
    /// One that gives no bool goes on at `on_true`, with its result in its register.
    pub(super) fn each(&mut self, id: Id, exits: Exits) -> Label {
        let (term, own) = (&self.graph[id], self.graph.register(id));
        let (&Kind::Loop(kind, quantifier, turn), [test, operands @ ..]) =
            (&term.kind, &term.args[..])
        else {
            return exits.on_missing;
        };
        // The test jumps back here, so the place is taken now and filled in afterwards.
        let next = self.push(OtherOp::EventsEnded, exits);
        let (test, on_end) = match quantifier {
            Quantifier::Any => {
                (self.test(*test, Exits { on_false: next, ..exits }), exits.on_false)
            }
            Quantifier::All => (self.test(*test, Exits { on_true: next, ..exits }), exits.on_true),
            Quantifier::Count => {
                let on_true = self.push(OtherOp::CountItem(own), Exits::all(next));
                (self.test(*test, Exits { on_true, on_false: next, ..exits }), exits.on_true)
            }
            Quantifier::Sum => {
                let add = addition(own, self.graph.register(*test), term.scalar);
                (self.operation(add, &[*test], Exits { on_true: next, ..exits }), exits.on_true)
            }
            Quantifier::Lowest | Quantifier::Highest => {
                let rate = OtherOp::RateItem {
                    best: own,
                    item: turn.map_or(own, |it| it.item),
                    score: self.graph.register(*test),
                    wants_highest: quantifier == Quantifier::Highest,
                };
                let on_end = self.push(OtherOp::HasBest(own), exits);
                (self.operation(rate, &[*test], Exits::all(next)), on_end)
            }
        };
        let turn_exits = Exits { on_true: test, on_false: next, ..exits };
        let (items, offers) = self.items(kind, operands, turn_exits);

        let each = Arc::new(Loop { own, items, turn });
        for (offer, item) in offers.into_iter().zip(operands) {
            self.ops[offer as usize].kind =
                OtherOp::OfferItem(each.clone(), self.graph.register(*item)).into();
        }
        self.ops[next as usize].kind = OtherOp::NextItem(each.clone()).into();
        self.ops[next as usize].exits = Exits { on_false: on_end, ..turn_exits };
        let operands = if kind == ItemsKind::Listed { &[] } else { operands };
        self.operation(OtherOp::StartLoop(each), operands, Exits { on_true: next, ..exits })
    }

    /// Also returns the place taken for the `OfferItem` of each item that is a term.
    fn items(&mut self, kind: ItemsKind, operands: &[Id], exits: Exits) -> (Items, Vec<Label>) {
        let first = || self.graph.register(operands[0]);
        let items = match kind {
            ItemsKind::Variable(id) => Items::Variable(id),
            ItemsKind::Stored(id) => Items::Stored(id, first()),
            ItemsKind::Read { property, search } => {
                Items::Read(self.access(property, search, operands))
            }
            ItemsKind::Ancestors => Items::Ancestors(first()),
            ItemsKind::Descendants => Items::Descendants(first()),
            ItemsKind::Range => Items::Range(first()),
            ItemsKind::Listed => {
                let mut offer = |item: &Id| {
                    let offer = self.push(OtherOp::EventsEnded, exits);
                    (self.value(*item, offer, exits.on_false), offer)
                };
                let (starts, offers): (Vec<_>, _) = operands.iter().map(&mut offer).unzip();
                return (Items::Listed(starts.into()), offers);
            }
        };
        (items, Vec::new())
    }
}

fn addition(sum: Register, part: Register, scalar: Scalar) -> OpKind {
    match scalar {
        Scalar::Float => OpKind::Floats(sum, sum, Arithmetic::Add, part),
        Scalar::Vector => OpKind::Vectors(sum, sum, Arithmetic::Add, part),
        _ => OtherOp::Ints(sum, sum, Arithmetic::Add, part).into(),
    }
}
