//! The code of a script's lists and terms.

use std::ops::Range;

use super::Script;
use super::script::{Expression, ListIndex, Watched};
use crate::Host;
use crate::binding::program::Bound;
use crate::evaluation::code::{Code, FAIL, Label, NTH_PASSES, PASS, TermCode};
use crate::evaluation::compile::{Emitter, Graph, Id, Reader, Root};
use crate::evaluation::probes::Probes;

#[derive(Clone, Debug)]
pub(crate) struct CompiledScript<P> {
    pub script: Script,
    /// With Debug rows that report.
    logging: ScriptCode<P>,
    /// Without, if there are any.
    quiet: Option<ScriptCode<P>>,
}

/// Where the code of each list, watch and term starts.
#[derive(Clone, Debug)]
pub(crate) struct ScriptCode<P> {
    pub code: Code<P>,
    pub lists: Vec<Label>,
    pub watches: Vec<Label>,
    pub terms: Vec<TermCode>,
    pub chains: Vec<Chain>,
}

/// One part of a chain, which is several lists as one piece of code.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    /// An index into the script's watches.
    Sample(usize),
    /// Tries a list on a tick without its signals. If it passes, the chain ends with that position
    /// added to [`NTH_PASSES`].
    Try { list: Option<ListIndex>, position: usize },
}

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub start: Label,
    ops: Range<Label>,
}

impl<P: Copy> CompiledScript<P> {
    pub fn new(script: Script, chains: &[Vec<Link>], bound: &Bound<P>) -> Self {
        let quiet = script.has_debug_rows.then(|| ScriptCode::new(&script, chains, bound, false));
        Self { logging: ScriptCode::new(&script, chains, bound, true), quiet, script }
    }

    pub fn probes_of(&self, chain: usize) -> Option<Probes<P>> {
        let Chain { start, ops } = self.logging.chains[chain].clone();
        Probes::of(&self.logging.code, ops, start)
    }

    #[inline]
    pub fn code_for(&self, host: &impl Host) -> &ScriptCode<P> {
        if host.wants_debug() {
            &self.logging
        } else {
            self.quiet.as_ref().unwrap_or(&self.logging)
        }
    }
}

impl<P: Copy> ScriptCode<P> {
    fn new(script: &Script, chains: &[Vec<Link>], bound: &Bound<P>, logs_debug: bool) -> Self {
        let mut reader = Reader::new(Graph::new(&bound.symbols), logs_debug);
        let lists: Vec<_> = script.lists.iter().map(|it| reader.list(&it.rows)).collect();
        let terms: Vec<_> =
            script.terms.iter().map(|it| read(&mut reader, &it.expression)).collect();
        let roots = || lists.iter().chain(&terms);
        let used = roots().map(|it| it.value).chain(roots().filter_map(|it| it.sample));
        let mut emitter = Emitter::new(&reader.graph, used);
        let samples = script.watches.iter().map(|watch| match watch.of {
            Watched::List(index) => lists[index].sample,
            Watched::Term(term) => terms[term.index as usize].sample,
        });
        let samples: Vec<_> = samples.collect();
        let expressions = script.terms.iter().map(|it| &it.expression).zip(&terms);
        Self {
            lists: lists.iter().map(|it| emitter.list(it.value)).collect(),
            watches: samples
                .iter()
                .map(|sample| sample.map_or(PASS, |it| emitter.list(it)))
                .collect(),
            terms: expressions.map(|(it, root)| emit(&mut emitter, it, root)).collect(),
            chains: chains
                .iter()
                .map(|links| chain(&mut emitter, links, &lists, &samples))
                .collect(),
            code: emitter.finish(&bound.ids),
        }
    }
}

fn chain(emitter: &mut Emitter, links: &[Link], lists: &[Root], samples: &[Option<Id>]) -> Chain {
    let first = emitter.here();
    let start = links.iter().rfold(FAIL, |next, link| match *link {
        Link::Sample(watch) => samples[watch].map_or(next, |it| emitter.sample(it, next)),
        Link::Try { list, position } => {
            let passes = NTH_PASSES + position as Label;
            list.map_or(passes, |it| emitter.list_without_signals(lists[it].value, passes, next))
        }
    });
    let roots = links.iter().filter_map(|link| match *link {
        Link::Sample(watch) => samples[watch],
        Link::Try { list, .. } => list.map(|it| lists[it].value),
    });
    let (cost, end) =
        (roots.fold(0_u32, |sum, it| sum.saturating_add(emitter.cost(it))), emitter.here());
    match emitter.inlined(start, cost) {
        Some(start) => Chain { start, ops: end..emitter.here() },
        None => Chain { start, ops: first..end },
    }
}

fn read(reader: &mut Reader, expression: &Expression) -> Root {
    match expression {
        Expression::Value(node) => reader.value(node),
        Expression::Place(read) => reader.place(read),
        Expression::Items(items, item_type) => reader.collection(items, *item_type),
    }
}

fn emit(emitter: &mut Emitter, expression: &Expression, root: &Root) -> TermCode {
    match expression {
        Expression::Value(_) => emitter.term(root.value),
        Expression::Place(_) => emitter.place(root.value),
        Expression::Items(..) => TermCode::Items(emitter.list(root.value)),
    }
}
