//! Reads terms into a graph.

use smallvec::SmallVec;

use super::graph::{Id, ItemsKind, Kind};
use super::rows::{Both, Reader, Root};
use crate::binding::node::{Items, Loop, Node, Read, Row, Seconds};
use crate::evaluation::code::{Chance, Leaf, Turn};
use crate::evaluation::instance::DrawSite;
use crate::export::{Function, Quantifier};
use crate::values::scalar::Scalar;
use crate::values::time::Span;
use crate::{Object, Value};

type Terms = SmallVec<[Both; 3]>;

impl Reader<'_> {
    pub fn value(&mut self, node: &Node) -> Root {
        let value = self.term(node);
        self.root(value)
    }

    pub fn place(&mut self, read: &Read) -> Root {
        let value = self.read(read);
        self.root(value)
    }

    /// A loop that collects the items which exist.
    pub fn collection(&mut self, items: &Items, item_type: Scalar) -> Root {
        let (kind, operands) = self.items(items);
        let (item, turn) = self.turn(item_type, 1);
        let collect = self.graph.test(Kind::Collect, &[item]);
        let value = self.each(kind, &operands, Quantifier::All, Some(turn), collect.into());
        self.root(value)
    }

    pub(super) fn term(&mut self, node: &Node) -> Both {
        match node {
            Node::Worded(worded) => self.term(&worded.term),
            Node::Read(read) => self.read(read),
            Node::Stored(id, of) => {
                let (of, scalar) = (self.term(of), Scalar::of(self.graph.symbols.slot_type(*id)));
                self.both(Kind::Stored(*id), &[of], scalar)
            }
            Node::Not(term) => self.test_of(Kind::Not, [&**term]),
            Node::And(terms) => self.test_of(Kind::And, terms),
            Node::Or(terms) => self.test_of(Kind::Or, terms),
            Node::Exists(term) => self.test_of(Kind::Exists, [&**term]),
            Node::Heard(name) => self.test_of(Kind::Heard, [&**name]),
            Node::Compare(it) => self.test_of(Kind::Compare(it.compare), [&it.left, &it.right]),
            Node::If(terms) => self.choice(Kind::If, &**terms),
            Node::Otherwise(terms) => self.choice(Kind::Otherwise, &**terms),
            Node::Call(function, terms) => self.function(*function, terms),
            Node::Chance(site, weight) => self.chance(*site, false, weight),
            Node::ChancePerVisit(site, weight) => self.chance(*site, true, weight),
            Node::After(seconds) => self.timed(seconds, Kind::After),
            Node::WasFilled(items) => self.was_filled(items),
            Node::Each(each) => self.quantified(each),
            Node::Passes(target, rows) => self.passes(target, rows),
            _ => self.leaf(node).into(),
        }
    }

    fn leaf(&mut self, node: &Node) -> Id {
        let (leaf, scalar) = match node {
            Node::Constant(value) => return self.graph.constant(value.clone()),
            Node::EventsEnded => return self.graph.test(Kind::EventsEnded, &[]),
            Node::Random(site) => {
                let draw = Chance { site: *site, is_per_visit: false, depth: self.loops.len() };
                return self.graph.add(Kind::Random(draw), &[], Scalar::Float);
            }
            Node::Item(depth) => {
                return self.graph.add(Kind::Item(*depth), &[], self.loops[*depth]);
            }
            Node::Target => match self.passed {
                Some(passed) => return passed,
                None => (Leaf::Target, Scalar::Object),
            },
            Node::Owner => (Leaf::Owner, Scalar::Object),
            Node::OwnerHandle => (Leaf::OwnerHandle, Scalar::Object),
            Node::Sender => (Leaf::Sender, Scalar::Object),
            Node::Variable(id) => {
                (Leaf::Variable(*id), Scalar::of(self.graph.symbols.slot_type(*id)))
            }
            Node::StepItem(item) => (Leaf::StepItem(*item), item.scalar()),
            Node::Payload(wanted) => (Leaf::Payload, Scalar::of(wanted)),
            Node::Hit(field) => (Leaf::Hit(*field), Scalar::of(&field.value_type())),
            _ => return self.graph.constant(Object::WORLD.into()),
        };
        self.graph.add(Kind::Leaf(leaf), &[], scalar)
    }

    fn terms<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Terms {
        let mut terms = Terms::new();
        for node in nodes {
            terms.push(self.term(node));
        }
        terms
    }

    pub(super) fn both(&mut self, kind: Kind, args: &[Both], scalar: Scalar) -> Both {
        let ids = |pick: fn(&Both) -> Id| args.iter().map(pick).collect::<SmallVec<[_; 4]>>();
        let (quiet, logging) = (ids(|it| it.quiet), ids(|it| it.logging));
        if quiet == logging {
            return self.graph.add(kind, &quiet, scalar).into();
        }
        let quiet = self.graph.add(kind.clone(), &quiet, scalar);
        Both { quiet, logging: self.graph.add(kind, &logging, scalar) }
    }

    fn test_of<'n>(&mut self, kind: Kind, nodes: impl IntoIterator<Item = &'n Node>) -> Both {
        let args = self.terms(nodes);
        self.both(kind, &args, Scalar::Bool)
    }

    /// A term that has the type of its last argument.
    fn choice(&mut self, kind: Kind, nodes: &[Node]) -> Both {
        let args = self.terms(nodes);
        let scalar = args.last().map_or(Scalar::Bool, |it| self.graph[it.quiet].scalar);
        self.both(kind, &args, scalar)
    }

    fn read(&mut self, read: &Read) -> Both {
        let (args, &Read { property, search, .. }) = (self.terms(read.terms()), read);
        let scalar = Scalar::of(&self.graph.symbols.properties[property].value_type);
        self.both(Kind::Read { property, search }, &args, scalar)
    }

    fn function(&mut self, function: Function, nodes: &[Node]) -> Both {
        let args = self.terms(nodes);
        let types = || args.iter().map(|it| self.graph[it.quiet].scalar.as_type());
        let signature = function.signatures().iter().find(|(wanted, _)| types().eq(*wanted));
        let scalar = signature.map_or(Scalar::Bool, |(_, result)| Scalar::of(result));
        self.both(Kind::Function(function), &args, scalar)
    }

    fn chance(&mut self, site: DrawSite, is_per_visit: bool, weight: &Node) -> Both {
        self.test_of(Kind::Chance(Chance { site, is_per_visit, depth: self.loops.len() }), [weight])
    }

    pub(super) fn timed(&mut self, seconds: &Seconds, kind: impl Fn(Option<Span>) -> Kind) -> Both {
        match seconds {
            Seconds::Fixed(span) => self.graph.test(kind(Some(*span)), &[]).into(),
            Seconds::Varying(seconds) => self.test_of(kind(None), [seconds]),
        }
    }

    fn passes(&mut self, target: &Node, rows: &[Row]) -> Both {
        let target = self.term(target);
        let is_plain = self.graph[target.quiet].args.is_empty();
        let known = match is_plain {
            true => target.quiet,
            false => self.graph.add(Kind::Known(target.quiet), &[], Scalar::Object),
        };
        let (outer, samples) = (self.passed.replace(known), self.samples.len());
        let result = self.whole_list(rows);
        self.passed = outer;
        self.given(target, result, samples)
    }

    /// Makes a result, and the samples from `samples` on, wait for the target.
    fn given(&mut self, target: Both, result: Both, samples: usize) -> Both {
        if let Some(sample) = self.samples_since(samples) {
            self.samples.push(self.graph.test(Kind::Given, &[target.quiet, sample]));
        }
        // A list that logs leaves results behind, which go by the target that does not.
        let quiet = self.graph.test(Kind::Given, &[target.quiet, result.quiet]);
        let mut logging = self.graph.test(Kind::Given, &[target.quiet, result.logging]);
        if target.logging != target.quiet {
            logging = self.graph.test(Kind::Given, &[target.logging, logging]);
        }
        Both { quiet, logging }
    }

    fn items(&mut self, items: &Items) -> (ItemsKind, Terms) {
        match items {
            Items::Listed(nodes) => (ItemsKind::Listed, self.terms(nodes)),
            Items::Variable(id) => (ItemsKind::Variable(*id), Terms::new()),
            Items::Stored(id, of) => (ItemsKind::Stored(*id), self.terms([of])),
            Items::Read(read) => {
                let kind = ItemsKind::Read { property: read.property, search: read.search };
                (kind, self.terms(read.terms()))
            }
            Items::Ancestors(of) => (ItemsKind::Ancestors, self.terms([of])),
            Items::Descendants(of) => (ItemsKind::Descendants, self.terms([of])),
            Items::Range(count) => (ItemsKind::Range, self.terms([count])),
        }
    }

    /// The item and the turn of a loop that starts here.
    fn turn(&mut self, item_type: Scalar, cost: usize) -> (Id, Turn) {
        let depth = self.loops.len();
        let item = self.graph.add(Kind::Item(depth), &[], item_type);
        (item, Turn { item: self.graph.register(item), depth, cost })
    }

    fn quantified(&mut self, each: &Loop) -> Both {
        let (kind, operands) = self.items(&each.items);
        let (turn, samples) = (Some(self.turn(each.item_type, each.cost).1), self.samples.len());
        self.loops.push(each.item_type);
        let test = self.term(&each.test);
        self.loops.pop();
        if let Some(sample) = self.samples_since(samples) {
            self.sample_each(kind, &operands, turn, sample);
        }
        self.each(kind, &operands, each.quantifier, turn, test)
    }

    /// Sampling goes through every item, whatever the test would give.
    fn sample_each(&mut self, kind: ItemsKind, operands: &[Both], turn: Option<Turn>, sample: Id) {
        let yes = self.graph.constant(true.into());
        let test = self.graph.test(Kind::Do, &[sample, yes]);
        let sample = self.each(kind, operands, Quantifier::All, turn, test.into());
        self.samples.push(sample.quiet);
    }

    fn each(
        &mut self,
        kind: ItemsKind,
        operands: &[Both],
        quantifier: Quantifier,
        turn: Option<Turn>,
        test: Both,
    ) -> Both {
        let scalar = match quantifier {
            Quantifier::Any | Quantifier::All => Scalar::Bool,
            Quantifier::Count => Scalar::Int,
            Quantifier::Sum => self.graph[test.quiet].scalar,
            Quantifier::Lowest | Quantifier::Highest => Scalar::Object,
        };
        self.both(Kind::Loop(kind, quantifier, turn), &[&[test], operands].concat(), scalar)
    }

    fn was_filled(&mut self, items: &Items) -> Both {
        let (kind, operands) = self.items(items);
        // Here a term counts even if its object has been removed.
        if let Items::Listed(terms) = items {
            let has_items =
                terms.iter().any(|it| !matches!(it, Node::Constant(Value::Object(None))));
            return self.graph.constant(has_items.into()).into();
        }
        let yes = self.graph.constant(true.into());
        let has_items = self.each(kind, &operands, Quantifier::Any, None, yes.into());
        let (ItemsKind::Variable(set) | ItemsKind::Stored(set)) = kind else { return has_items };
        let is_filling = self.both(Kind::IsBeingFilled(set), &operands, Scalar::Bool);
        let is_done = self.both(Kind::Not, &[is_filling], Scalar::Bool);
        self.both(Kind::And, &[is_done, has_items], Scalar::Bool)
    }
}
