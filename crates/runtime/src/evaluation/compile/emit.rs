//! Writes a graph's operations, from the last to run to the first, so that every jump's label is
//! already known. Each method returns the label at which its part starts.

use super::graph::{Graph, Id, Kind};
use crate::evaluation::code::{Access, Exits, FAIL, Label, Op, OpKind, PASS, TermCode};
use crate::export::Search;
use crate::values::scalar::Scalar;

/// Below this cost, working a term out again is as quick as asking whether it is known.
const WORTH_SHARING: u32 = 4;

const OUTCOMES: Exits = Exits { on_true: PASS, on_false: FAIL, on_missing: FAIL };

pub(crate) struct Emitter<'a> {
    pub(super) graph: &'a Graph<'a>,
    pub(super) ops: Vec<Op>,
    /// How many terms and roots use each term.
    uses: Vec<u32>,
    /// Where the code starts of each test that is called, rather than written out for each use.
    pub(super) routines: Vec<Option<Label>>,
    /// Whether the code is for a tick on which no signal that it names is heard.
    pub(super) is_deaf: bool,
}

impl Exits {
    pub(super) fn all(label: Label) -> Self {
        Self { on_true: label, on_false: label, on_missing: label }
    }

    pub(super) fn swapped(self) -> Self {
        Self { on_true: self.on_false, on_false: self.on_true, ..self }
    }
}

impl<'a> Emitter<'a> {
    /// `roots` are all the terms whose code will be asked for.
    pub fn new(graph: &'a Graph<'a>, roots: impl Iterator<Item = Id>) -> Self {
        let mut uses = vec![0_u32; graph.terms().len()];
        roots.for_each(|root| uses[root.index()] += 1);
        for (index, term) in graph.terms().enumerate().rev() {
            if uses[index] > 0 {
                term.args.iter().for_each(|it| uses[it.index()] += 1);
            }
        }
        let mut emitter =
            Self { graph, ops: Vec::new(), routines: vec![None; uses.len()], uses, is_deaf: false };
        for id in graph.ids() {
            let term = &graph[id];
            if term.scalar == Scalar::Bool && !term.can_be_missing && emitter.is_shared(id) {
                emitter.routine(id);
            }
        }
        emitter
    }

    pub(super) fn is_shared(&self, id: Id) -> bool {
        let term = &self.graph[id];
        self.uses[id.index()] > 1 && term.cost >= WORTH_SHARING && !term.has_effect
    }

    fn routine(&mut self, id: Id) {
        let register = self.graph.lasting_register(id);
        let [on_true, on_false] =
            [true, false].map(|result| self.push(OpKind::Return(register, result), OUTCOMES));
        let start = self.test(id, Exits { on_true, on_false, on_missing: on_false });
        self.routines[id.index()] = Some(start);
    }

    /// Code that ends in [`PASS`] or [`FAIL`].
    pub fn list(&mut self, root: Id) -> Label {
        self.test(root, OUTCOMES)
    }

    /// The same list once more, for a tick without its signals, and as a link in a chain.
    pub fn list_without_signals(&mut self, root: Id, on_true: Label, on_false: Label) -> Label {
        self.is_deaf = true;
        let start = self.test(root, Exits { on_true, on_false, on_missing: on_false });
        self.is_deaf = false;
        start
    }

    /// Code that samples held rows, and then goes on.
    pub fn sample(&mut self, root: Id, next: Label) -> Label {
        self.test(root, Exits::all(next))
    }

    pub fn cost(&self, root: Id) -> u32 {
        self.graph[root].cost
    }

    /// Where the next operation goes.
    pub fn here(&self) -> Label {
        self.ops.len() as Label
    }

    pub fn term(&mut self, root: Id) -> TermCode {
        match self.graph[root].constant() {
            Some(value) => TermCode::Constant(value.clone()),
            None => TermCode::Value(self.value(root, PASS, FAIL), self.graph.register(root)),
        }
    }

    pub fn place(&mut self, root: Id) -> TermCode {
        let term = &self.graph[root];
        let Kind::Read { property, search } = term.kind else { return self.term(root) };
        let access = self.access(property, search, &term.args);
        TermCode::Place(self.values(&term.args, PASS, FAIL), access)
    }

    /// `args` are the object, and then the open keys.
    pub(super) fn access(&self, property: usize, search: Search, args: &[Id]) -> Access {
        let open_keys = args[1..].iter().map(|it| self.graph.register(*it)).collect();
        Access { property, of: self.graph.register(args[0]), open_keys, search }
    }

    pub(super) fn push(&mut self, kind: impl Into<OpKind>, exits: Exits) -> Label {
        self.ops.push(Op { kind: kind.into(), exits });
        (self.ops.len() - 1) as Label
    }

    /// An operation, after the code of its operands.
    pub(super) fn operation(
        &mut self,
        kind: impl Into<OpKind>,
        operands: &[Id],
        exits: Exits,
    ) -> Label {
        let operation = self.push(kind, exits);
        self.values(operands, operation, exits.on_missing)
    }
}
