//! Looking named lists and their rows up, and evaluating them.

use crate::binding::handle::Handle;
use crate::binding::lower::List;
use crate::binding::node::Row;
use crate::evaluation::budget::Budget;
use crate::evaluation::fast::Code;
use crate::evaluation::walk::Walker;
use crate::trace::{DebugLine, Trace};
use crate::{Context, Host, Instance, Program, RowKey};

/// A list of one [`Program`], or [one row](Program::row) of a list. In any other program it is
/// false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListId(
    /// The rows are numbered on from the lists.
    pub(crate) Handle,
);

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a list up by name.
    pub fn list(&self, name: &str) -> Option<ListId> {
        self.list_ids.get(name).copied()
    }

    /// Looks up the first row of a list that has this title, inside groups too, as a list of that
    /// row alone. Invert and Debug apply, and a row that is off is true. For Chance, evaluating it
    /// counts as evaluating its list.
    pub fn row(&self, list: ListId, title: &str) -> Option<ListId> {
        let (whole, _) = self.whole_list(list)?;
        let has_title =
            |at: &usize| self.outline.row(*at, whole).is_some_and(|it| *it.title == *title);
        self.outline.numbers(list.0.index()).find(has_title).map(|number| self.row_id(number))
    }

    /// Like [`Program::row`], by the row's index (from 0) at each level of groups.
    pub fn row_at(&self, list: ListId, path: &[usize]) -> Option<ListId> {
        self.outline.number_at(list.0.index_in(self.id())?, path).map(|number| self.row_id(number))
    }

    fn row_id(&self, number: usize) -> ListId {
        ListId(self.id().handle(self.lists.len() + number))
    }

    #[inline]
    fn whole_list(&self, id: ListId) -> Option<&(List, Code<P>)> {
        self.lists.get(id.0.index_in(self.id())?)
    }

    /// Whether evaluating it makes random draws. `None` means that it is another program's.
    pub(crate) fn has_draws(&self, id: ListId) -> Option<bool> {
        self.rows_of(id).map(|(list, _)| !list.drawing_lists.is_empty())
    }

    /// The rows that a handle stands for, and the list that holds them.
    fn rows_of(&self, id: ListId) -> Option<(&List, &[Row])> {
        let Some(number) = id.0.index_in(self.id())?.checked_sub(self.lists.len()) else {
            return self.whole_list(id).map(|(list, _)| (list, &*list.rows));
        };
        let (list, _) = self.lists.get(self.outline.list_of(number)?)?;
        Some((list, std::slice::from_ref(self.outline.row(number, list)?)))
    }

    /// Evaluates a list, leaving out the rows that cannot change its result.
    #[inline]
    pub fn evaluate<H: Host<Property = P>>(
        &self,
        id: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
    ) -> bool {
        let Some((list, code)) = self.whole_list(id).filter(|(list, _)| !list.has_loops) else {
            return self.evaluate_on_budget(id, context, instance);
        };
        let result = code.run(&self.bound, context, instance);
        count_evaluation(list, instance);
        result
    }

    /// Evaluates a list that has loops, or a single row.
    #[inline(never)]
    fn evaluate_on_budget<H: Host<Property = P>>(
        &self,
        id: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
    ) -> bool {
        let Some((list, rows)) = self.rows_of(id) else { return false };
        let context = &Context { budget: Some(&Budget::default()), ..*context };
        let result = match self.whole_list(id) {
            Some((_, code)) => code.run(&self.bound, context, instance),
            None => Walker::new(&self.bound, context, instance).list(rows),
        };
        count_evaluation(list, instance);
        result
    }

    /// The code of a list whose evaluations share no count of draws, and need no budget.
    pub(crate) fn plain_code(&self, id: ListId) -> Option<&Code<P>> {
        let (list, code) = self.whole_list(id)?;
        (list.drawing_lists.is_empty() && !list.has_loops).then_some(code)
    }

    /// Evaluates a list like [`Program::evaluate`], and reports every row that has Debug on.
    pub fn evaluate_logged<H: Host<Property = P>>(
        &self,
        id: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
        mut log: impl FnMut(DebugLine<'_>),
    ) -> bool {
        let logs = |(list, _): &(&List, _)| list.has_debug_rows && context.host.wants_debug();
        let Some((list, rows)) = self.rows_of(id).filter(logs) else {
            return self.evaluate(id, context, instance);
        };
        let result = Walker::new(&self.bound, context, instance).logging(&mut log).list(rows);
        count_evaluation(list, instance);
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
            Walker::new(&self.bound, context, instance).reporting(&mut report).list(rows);
        }
    }

    /// Shows, row by row, what the next evaluation would give. Looking changes nothing.
    pub fn trace<H: Host<Property = P>>(
        &self,
        list: ListId,
        context: &Context<'_, H>,
        instance: &Instance,
    ) -> Trace {
        let (result, rows) = self.rows_of(list).map_or_else(Default::default, |(_, rows)| {
            Walker::new(&self.bound, context, instance).trace(rows)
        });
        Trace { result, rows }
    }
}

#[inline]
fn count_evaluation(list: &List, instance: &mut Instance) {
    for (drawing_list, times) in &list.drawing_lists {
        instance.count_evaluations(*drawing_list, *times);
    }
}
