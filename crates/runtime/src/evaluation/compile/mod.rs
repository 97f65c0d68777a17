//! Turns rows and terms into [`Code`], in two steps.
//!
//! First they go into a [`Graph`], where terms that are alike become one. An [`Emitter`] then writes
//! the operations, and knows by then which terms are shared.

mod emit;
mod emit_loops;
mod emit_tests;
mod emit_values;
mod graph;
mod inline;
mod interval;
mod rows;
mod terms;

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use emit::Emitter;
use graph::Kind;
pub(crate) use graph::{Graph, Id};
pub(crate) use interval::{Angles, Floats, Ints};
pub(crate) use rows::{Reader, Root};

use super::code::{Code, Leaf, OtherSource, Property, Source};
use crate::values::scalar::Scalar;

impl Emitter<'_> {
    /// The code of all that has been emitted, with the game's ids for its properties.
    pub fn finish<P: Copy>(self, ids: &[P]) -> Code<P> {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let graph = self.graph;
        let leaves: Vec<_> = graph.terms().map(|term| (leaf(graph, term), term.scalar)).collect();
        Code {
            id: NEXT.fetch_add(1, Ordering::Relaxed),
            ops: self.ops,
            sources: leaves.iter().map(|(leaf, _)| source(leaf, &leaves, ids)).collect(),
            leaves,
        }
    }
}

fn leaf(graph: &Graph, term: &graph::Term) -> Leaf {
    match term.kind {
        Kind::Leaf(ref leaf) => leaf.clone(),
        Kind::Read { property, search } if term.is_loaded() => {
            Leaf::Read { property, of: graph.register(term.args[0]), search }
        }
        Kind::Stored(id) => Leaf::Stored(id, graph.register(term.args[0])),
        _ => Leaf::Computed,
    }
}

fn source<P: Copy>(leaf: &Leaf, leaves: &[(Leaf, Scalar)], ids: &[P]) -> Source<P> {
    match *leaf {
        Leaf::Read { property, of, .. } => {
            let property = Property { id: ids[property], index: property as u32 };
            match leaves[of.index as usize].0 {
                Leaf::Target => Source::OfTarget(property),
                Leaf::Owner => Source::OfOwner(property),
                Leaf::Variable(id) => Source::OfVariable(property, of, id.0.index()),
                _ => Source::OfRegister(property, of),
            }
        }
        Leaf::Target => Source::Other(OtherSource::Target),
        Leaf::Owner => Source::Other(OtherSource::Owner),
        Leaf::Variable(id) => Source::Variable(id.0.index()),
        Leaf::Stored(id, of) => match leaves[of.index as usize].0 {
            Leaf::Owner => Source::Other(OtherSource::Own(id.0.index())),
            Leaf::OwnerHandle => Source::Other(OtherSource::Argument(id.0.index())),
            _ => Source::Other(OtherSource::Leaf),
        },
        Leaf::Constant(ref constant) => Source::Constant(constant.0.clone()),
        _ => Source::Other(OtherSource::Leaf),
    }
}
