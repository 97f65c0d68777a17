//! Looking named lists and their rows up, and evaluating them.

use std::sync::OnceLock;

use super::budget::Budget;
use super::code::{Code, Label, PASS};
use super::compile::{Emitter, Graph, Reader};
use super::context::Standalone;
use super::execute::{Executor, Observer};
use super::probes::{Objects, Probes};
use super::scratch::Scratch;
use super::walk::Walker;
use crate::binding::handle::Handle;
use crate::binding::lower::List;
use crate::binding::node::Row;
use crate::running::act::script::Counts;
use crate::trace::{DebugLine, Trace};
use crate::{Context, Event, Host, Instance, Program, RowKey};

/// A list of one [`Program`], or [one row](Program::row) of a list. In any other program it is
/// false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListId(
    /// The rows are numbered on from the lists.
    pub(crate) Handle,
);

/// The code of a list or row. Most are only used by others, so it is made when one is looked up.
#[derive(Clone, Debug)]
pub(crate) struct LazyCode<P> {
    quiet: OnceLock<Box<ListCode<P>>>,
    logging: OnceLock<Box<ListCode<P>>>,
}

impl<P> Default for LazyCode<P> {
    fn default() -> Self {
        Self { quiet: OnceLock::new(), logging: OnceLock::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ListCode<P> {
    code: Code<P>,
    start: Label,
    pub counts: Counts,
    /// The same operations, if they are all that simple and the list draws nothing.
    pub probes: Option<Probes<P>>,
}

impl<P: Copy> ListCode<P> {
    #[inline(always)]
    pub fn probe<H: Host<Property = P>>(&self, context: &Context<'_, H>) -> Option<bool> {
        let probes = self.probes.as_ref()?;
        let objects = Objects::new(context.host, context.target?, context.owner, 0)?;
        Some(probes.run(&objects, context.host, context.variables)? == PASS)
    }
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a list up by name.
    pub fn list(&self, name: &str) -> Option<ListId> {
        self.list_ids.get(name).map(|id| self.ready(*id))
    }

    /// Looks up the first row of a list that has this title, inside groups too, as a list of that
    /// row alone. Invert and Debug apply, and a row that is off is true. For Chance, evaluating it
    /// counts as evaluating its list.
    pub fn row(&self, list: ListId, title: &str) -> Option<ListId> {
        let whole = self.lists.get(list.0.index_in(self.id())?)?;
        let has_title =
            |at: &usize| self.outline.row(*at, whole).is_some_and(|it| *it.title == *title);
        self.outline.numbers(list.0.index()).find(has_title).map(|number| self.row_id(number))
    }

    /// Like [`Program::row`], by the row's index (from 0) at each level of groups.
    pub fn row_at(&self, list: ListId, path: &[usize]) -> Option<ListId> {
        self.outline.number_at(list.0.index_in(self.id())?, path).map(|number| self.row_id(number))
    }

    /// The name of the list, and for a row its [path](Program::row_at).
    #[cfg(feature = "record")]
    pub(crate) fn place_of(&self, id: ListId) -> Option<(&str, Vec<usize>)> {
        let name = &self.rows_of(id)?.0.name;
        Some((name, self.outline.path_to(id.0.index().checked_sub(self.lists.len()))))
    }

    fn row_id(&self, number: usize) -> ListId {
        self.ready(ListId(self.id().handle(self.lists.len() + number)))
    }

    /// Compiles it now, so that evaluating it allocates nothing.
    fn ready(&self, id: ListId) -> ListId {
        self.logging_code(id);
        self.quiet_code(id);
        id
    }

    /// The rows that a handle stands for, and the list that holds them.
    pub(crate) fn rows_of(&self, id: ListId) -> Option<(&List, &[Row])> {
        let index = id.0.index_in(self.id())?;
        let Some(number) = index.checked_sub(self.lists.len()) else {
            return self.lists.get(index).map(|list| (list, &*list.rows));
        };
        let list = self.lists.get(self.outline.list_of(number)?)?;
        Some((list, std::slice::from_ref(self.outline.row(number, list)?)))
    }

    /// `None` means that the list is another program's.
    #[inline]
    pub(crate) fn quiet_code(&self, id: ListId) -> Option<&ListCode<P>> {
        let code = &self.list_codes.get(id.0.index_in(self.id())?)?.quiet;
        Some(code.get_or_init(|| self.compile_list(id, false)))
    }

    fn logging_code(&self, id: ListId) -> Option<&ListCode<P>> {
        if !self.rows_of(id)?.0.has_debug_rows {
            return self.quiet_code(id);
        }
        Some(self.list_codes.get(id.0.index())?.logging.get_or_init(|| self.compile_list(id, true)))
    }

    #[cold]
    fn compile_list(&self, id: ListId, logs_debug: bool) -> Box<ListCode<P>> {
        let (counts, rows) = self
            .rows_of(id)
            .map(|(list, rows)| (list.drawing_lists.clone(), rows))
            .unwrap_or_default();
        let mut reader = Reader::new(Graph::new(&self.bound.symbols), logs_debug);
        let root = reader.list(rows).value;
        let mut emitter = Emitter::new(&reader.graph, [root].into_iter());
        let (start, code) = (emitter.list(root), emitter.finish(&self.bound.ids));
        let probes = Probes::of(&code, 0..code.ops.len() as Label, start);
        let probes = probes.filter(|it| counts.is_empty() && !it.need_time());
        Box::new(ListCode { code, start, counts, probes })
    }

    /// Evaluates a list, leaving out the rows that cannot change its result.
    #[inline]
    pub fn evaluate<H: Host<Property = P>>(
        &self,
        id: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
    ) -> bool {
        let Some(list) = self.quiet_code(id) else { return false };
        match list.probe(context) {
            Some(result) => result,
            None => self.execute(list, Context { ..*context }, instance, &mut |_| {}),
        }
    }

    /// Evaluates a list like [`Program::evaluate`], and reports every row that has Debug on.
    pub fn evaluate_logged<H: Host<Property = P>>(
        &self,
        id: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
        mut log: impl FnMut(DebugLine<'_>),
    ) -> bool {
        let list =
            if context.host.wants_debug() { self.logging_code(id) } else { self.quiet_code(id) };
        let Some(list) = list else { return false };
        let observe = &mut |event: Event<'_>| {
            if let Event::Debug(line) = event {
                log(line);
            }
        };
        list.probe(context)
            .unwrap_or_else(|| self.execute(list, Context { ..*context }, instance, observe))
    }

    /// It takes a copy of the context, so that a caller whose probes answer never has to store one.
    #[inline(never)]
    pub(crate) fn execute<H: Host<Property = P>>(
        &self,
        list: &ListCode<P>,
        context: Context<'_, H>,
        instance: &mut Instance,
        observe: &mut Observer,
    ) -> bool {
        Scratch::with(|scratch| self.run_list(list, &context, instance, scratch, observe))
    }

    #[inline]
    pub(super) fn run_list<H: Host<Property = P>>(
        &self,
        list: &ListCode<P>,
        context: &Context<'_, H>,
        instance: &mut Instance,
        Scratch { registers, .. }: &mut Scratch,
        observe: &mut Observer,
    ) -> bool {
        registers.prepare(&list.code);
        let (&Context { host, variables, .. }, budget) = (context, &Budget::default());
        let executor =
            Executor::new((&list.code, registers), &self.bound, (host, variables), budget);
        let result = executor.passes(list.start, &Standalone { context, instance }, observe);
        for (drawing_list, times) in &list.counts {
            instance.counts.add(*drawing_list, *times);
        }
        result
    }

    /// Tells which rows the next evaluation of a list would come to, and what they would give.
    #[doc(hidden)]
    pub fn rows_reached<H: Host<Property = P>>(
        &self,
        list: ListId,
        context: &Context<'_, H>,
        instance: &Instance,
        mut report: impl FnMut(RowKey, bool),
    ) {
        if let Some((_, rows)) = self.rows_of(list) {
            let subject = Standalone { context, instance };
            let walker = Walker::new(&self.bound, context.host, context.variables, &subject);
            walker.reporting(&mut report).list(rows);
        }
    }

    /// Shows, row by row, what the next evaluation would give. Looking changes nothing.
    pub fn trace<H: Host<Property = P>>(
        &self,
        list: ListId,
        context: &Context<'_, H>,
        instance: &Instance,
    ) -> Trace {
        let subject = Standalone { context, instance };
        let (result, rows) = self.rows_of(list).map_or_else(Default::default, |(_, rows)| {
            Walker::new(&self.bound, context.host, context.variables, &subject).trace(rows)
        });
        Trace { result, rows }
    }
}
