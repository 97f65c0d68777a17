use std::collections::HashMap;

use crate::act::{Logic, Script};
use crate::arena::rules::{Damageable, Reaction, Scripted, Zone};
use crate::budget::Budget;
use crate::export::{Effect, Needs};
use crate::fast::Code;
use crate::lower::{self, List, Lowered, Symbols};
use crate::machine::Machine;
use crate::node::Row;
use crate::outline::Outline;
use crate::sequence::Sequence;
use crate::trace::{DebugLine, Trace};
use crate::walk::Walker;
use crate::watcher::Watcher;
use crate::{
    Context, Export, Host, Instance, LoadError, Name, Object, Property, RowKey, VariableId,
    Variables,
};

/// A list of one [`Program`], or [one row](Program::row) of a list. Another program takes it for one
/// of its own, or for a false one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListId(
    /// The rows are numbered on from the lists.
    usize,
);

/// An export that is ready to run, with `P` as the game's id for a property and `E` for an effect.
///
/// It never changes, so threads can share it.
#[derive(Clone, Debug)]
pub struct Program<P, E = ()> {
    pub(crate) bound: Bound<P>,
    pub(crate) effects: Vec<E>,
    pub(crate) machines: Vec<Machine<P>>,
    pub(crate) sequences: Vec<Sequence<P>>,
    pub(crate) watchers: Vec<Watcher<P>>,
    pub(crate) zones: Vec<Scripted<Zone, P>>,
    pub(crate) damageables: Vec<Scripted<Damageable, P>>,
    pub(crate) reactions: Vec<Scripted<Reaction, P>>,
    lists: Vec<(List, Code<P>)>,
    list_ids: HashMap<String, ListId>,
    outline: Outline,
    pub(crate) first_values: Variables,
}

/// An export's names, with the game's id for each property.
#[derive(Clone, Debug)]
pub(crate) struct Bound<P> {
    pub symbols: Symbols,
    pub ids: Vec<P>,
    pub reports_rows: bool,
    pub reports_actions: bool,
}

impl Export {
    /// Checks the export, and works out from its active rows and actions what a game has to bind.
    ///
    /// # Errors
    /// If the export does not make sense, or is over a limit.
    pub fn find_needs(&self) -> Result<Needs, LoadError> {
        lower::lower(self).map(|lowered| lowered.symbols.needs())
    }
}

impl<P: Copy> Program<P> {
    /// Checks an export, and asks the game once for each property and named object that it needs.
    ///
    /// # Errors
    /// If the export does not make sense or is over a limit, or with everything for which the game
    /// answered `None`, and every effect that the export calls.
    pub fn bind(
        export: &Export,
        bind_property: impl FnMut(&Property) -> Option<P>,
        bind_object: impl FnMut(&str) -> Option<Object>,
    ) -> Result<Self, LoadError> {
        Self::bind_with_effects(export, bind_property, bind_object, |_| None)
    }
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Like [`Program::bind`], and also asks the game once for each effect.
    ///
    /// # Errors
    /// If the export does not make sense or is over a limit, or with everything for which the game
    /// answered `None`.
    pub fn bind_with_effects(
        export: &Export,
        bind_property: impl FnMut(&Property) -> Option<P>,
        mut bind_object: impl FnMut(&str) -> Option<Object>,
        bind_effect: impl FnMut(&Effect) -> Option<E>,
    ) -> Result<Self, LoadError> {
        let Lowered {
            symbols,
            lists,
            machines,
            sequences,
            watchers,
            zones,
            damageables,
            reactions,
        } = lower::lower(export)?;
        let (ids, properties) = bind_all(&symbols.properties, bind_property);
        let handles: HashMap<_, _> =
            symbols.object_names().filter_map(|name| Some((name, bind_object(name)?))).collect();
        let unbound = symbols.object_names().filter(|name| !handles.contains_key(name));
        let objects: Vec<_> = unbound.map(str::to_owned).collect();
        let (effect_ids, effects) = bind_all(&symbols.effects, bind_effect);
        if !properties.is_empty() || !objects.is_empty() || !effects.is_empty() {
            return Err(LoadError::Unbound { properties, objects, effects });
        }

        let first_values = symbols.first_values(&handles);
        let bound = Bound { symbols, ids, reports_rows: false, reports_actions: false };
        let list_ids =
            (lists.iter().enumerate()).map(|(id, it)| (it.name.clone(), ListId(id))).collect();
        let outline = Outline::of(&lists);
        let with_code = |list: List| {
            let code = Code::build(&list.rows, &bound).without_time();
            (list, code)
        };
        let lists = lists.into_iter().map(with_code).collect();
        let machines =
            with_logic(machines, &bound, |chart, logic| Machine::new(chart, logic, &bound));
        let sequences = with_logic(sequences, &bound, |plan, logic| Sequence { plan, logic });
        let watchers = with_logic(watchers, &bound, |sheet, logic| Watcher { sheet, logic });
        Ok(Self {
            zones: with_logic(zones, &bound, |rules, logic| Scripted { rules, logic }),
            damageables: with_logic(damageables, &bound, |rules, logic| Scripted { rules, logic }),
            reactions: with_logic(reactions, &bound, |rules, logic| Scripted { rules, logic }),
            bound,
            effects: effect_ids,
            machines,
            sequences,
            watchers,
            lists,
            list_ids,
            outline,
            first_values,
        })
    }

    /// Looks a list up by name.
    pub fn list(&self, name: &str) -> Option<ListId> {
        self.list_ids.get(name).copied()
    }

    /// Looks up the first row of a list that has this title, inside groups too, as a list of that
    /// row alone. Invert and Debug apply, and a row that is off is true. For Chance, evaluating it
    /// counts as evaluating its list.
    pub fn row(&self, list: ListId, title: &str) -> Option<ListId> {
        let (whole, _) = self.lists.get(list.0)?;
        let has_title =
            |at: &usize| self.outline.row(*at, whole).is_some_and(|it| *it.title == *title);
        self.outline.numbers(list.0).find(has_title).map(|number| ListId(self.lists.len() + number))
    }

    /// Like [`Program::row`], by the row's index (from 0) at each level of groups.
    pub fn row_at(&self, list: ListId, path: &[usize]) -> Option<ListId> {
        self.outline.number_at(list.0, path).map(|number| ListId(self.lists.len() + number))
    }

    /// The rows that a handle stands for, and the list that holds them.
    fn rows_of(&self, id: ListId) -> Option<(&List, &[Row])> {
        let Some(number) = id.0.checked_sub(self.lists.len()) else {
            return self.lists.get(id.0).map(|(list, _)| (list, &*list.rows));
        };
        let (list, _) = self.lists.get(self.outline.list_of(number)?)?;
        Some((list, std::slice::from_ref(self.outline.row(number, list)?)))
    }

    /// Looks a variable up by name.
    pub fn variable(&self, name: &str) -> Option<VariableId> {
        self.bound.symbols.variable(name)
    }

    /// The names of the variables, in the export's order.
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.bound.symbols.variable_names()
    }

    /// The names of the objects that the export mentions.
    pub fn object_names(&self) -> impl Iterator<Item = &str> {
        self.bound.symbols.object_names()
    }

    /// Looks a named object up, to [point it](Variables::set) at another handle after a respawn.
    pub fn named_object(&self, name: &str) -> Option<VariableId> {
        self.bound.symbols.object(name)
    }

    /// The text of a name that the export mentions.
    pub fn name_text(&self, name: Name) -> Option<&str> {
        self.bound.symbols.name_text(name)
    }

    /// A fresh set of variables, with their first values and the objects as bound.
    pub fn variables(&self) -> Variables {
        self.first_values.clone()
    }

    /// Evaluates a list, leaving out the rows that cannot change its result.
    #[inline]
    pub fn evaluate<H: Host<Property = P>>(
        &self,
        id: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
    ) -> bool {
        let Some((list, code)) = self.lists.get(id.0).filter(|(list, _)| !list.has_loops) else {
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
        let result = match self.lists.get(id.0) {
            Some((_, code)) => code.run(&self.bound, context, instance),
            None => Walker::new(&self.bound, context, instance).list(rows),
        };
        count_evaluation(list, instance);
        result
    }

    /// The code of a list whose evaluations share no count of draws, and need no budget.
    pub(crate) fn plain_code(&self, id: ListId) -> Option<&Code<P>> {
        let (list, code) = self.lists.get(id.0)?;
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
        let Some((list, rows)) = self.rows_of(id).filter(|(list, _)| list.has_debug_rows) else {
            return self.evaluate(id, context, instance);
        };
        let result = Walker::new(&self.bound, context, instance).logging(&mut log).list(rows);
        count_evaluation(list, instance);
        result
    }

    /// Has everything that runs tell an [`Event::Row`](crate::Event::Row) for each row that it
    /// evaluates, to measure coverage by. Results stay the same, but take longer.
    #[doc(hidden)]
    pub fn report_rows(&mut self) {
        self.bound.reports_rows = true;
    }

    /// Has everything that runs tell an [`Event::Action`](crate::Event::Action) for each action that
    /// it starts, for a debugger to stop at.
    #[doc(hidden)]
    pub fn report_actions(&mut self) {
        self.bound.reports_actions = true;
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

fn with_logic<T, P: Copy, U>(
    lowered: Vec<(T, Script)>,
    bound: &Bound<P>,
    join: impl Fn(T, Logic<P>) -> U,
) -> Vec<U> {
    lowered.into_iter().map(|(it, script)| join(it, Logic::new(script, bound))).collect()
}

/// The game's ids, and the needs for which it has none.
fn bind_all<T: Clone, Id>(
    needs: &[T],
    mut bind: impl FnMut(&T) -> Option<Id>,
) -> (Vec<Id>, Vec<T>) {
    let (mut ids, mut unbound) = (Vec::new(), Vec::new());
    for need in needs {
        match bind(need) {
            Some(id) => ids.push(id),
            None => unbound.push(need.clone()),
        }
    }
    (ids, unbound)
}

#[inline]
fn count_evaluation(list: &List, instance: &mut Instance) {
    for (drawing_list, times) in &list.drawing_lists {
        instance.count_evaluations(*drawing_list, *times);
    }
}
