use std::collections::HashMap;

use crate::export::Needs;
use crate::fast::Code;
use crate::lower::{self, List, Symbols};
use crate::trace::{DebugLine, Trace};
use crate::walk::Walker;
use crate::{
    Context, Export, Host, Instance, LoadError, Name, Object, Property, VariableId, Variables,
};

/// A list of one [`Program`]. Another program takes it for a list of its own, or for a false one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListId(usize);

/// An export that is ready to run, with `P` as the game's id for a property.
///
/// It never changes, so threads can share it.
#[derive(Clone, Debug)]
pub struct Program<P> {
    bound: Bound<P>,
    lists: Vec<(List, Code<P>)>,
    list_ids: HashMap<String, ListId>,
    first_values: Variables,
}

/// An export's names, with the game's id for each property.
#[derive(Clone, Debug)]
pub(crate) struct Bound<P> {
    pub symbols: Symbols,
    pub ids: Vec<P>,
}

impl Export {
    /// Checks the export, and works out from its active rows what a game has to bind.
    ///
    /// # Errors
    /// If the export does not make sense, or is over a limit.
    pub fn find_needs(&self) -> Result<Needs, LoadError> {
        lower::lower(self).map(|(symbols, _)| symbols.needs())
    }
}

impl<P: Copy> Program<P> {
    /// Checks an export, and asks the game once for each property and named object that it needs.
    ///
    /// # Errors
    /// If the export does not make sense or is over a limit, or with everything for which the game
    /// answered `None`.
    pub fn bind(
        export: &Export,
        mut bind_property: impl FnMut(&Property) -> Option<P>,
        mut bind_object: impl FnMut(&str) -> Option<Object>,
    ) -> Result<Self, LoadError> {
        let (symbols, lists) = lower::lower(export)?;
        let ids: Vec<_> = symbols.properties.iter().map(&mut bind_property).collect();
        let handles: HashMap<_, _> =
            symbols.object_names().filter_map(|name| Some((name, bind_object(name)?))).collect();

        let unbound = symbols.properties.iter().zip(&ids).filter(|(_, id)| id.is_none());
        let properties: Vec<_> = unbound.map(|(property, _)| property.clone()).collect();
        let unbound = symbols.object_names().filter(|name| !handles.contains_key(name));
        let objects: Vec<_> = unbound.map(str::to_owned).collect();
        if !properties.is_empty() || !objects.is_empty() {
            return Err(LoadError::Unbound { properties, objects });
        }

        let first_values = symbols.first_values(&handles);
        let bound = Bound { symbols, ids: ids.into_iter().flatten().collect() };
        let list_ids =
            (lists.iter().enumerate()).map(|(id, it)| (it.name.clone(), ListId(id))).collect();
        let with_code = |list: List| {
            let code = Code::build(&list.rows, &bound);
            (list, code)
        };
        let lists = lists.into_iter().map(with_code).collect();
        Ok(Self { bound, lists, list_ids, first_values })
    }

    /// Looks a list up by name.
    pub fn list(&self, name: &str) -> Option<ListId> {
        self.list_ids.get(name).copied()
    }

    /// Looks a variable up by name.
    pub fn variable(&self, name: &str) -> Option<VariableId> {
        self.bound.symbols.variable(name)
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
        list: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
    ) -> bool {
        let Some((list, code)) = self.lists.get(list.0) else { return false };
        let result = code.run(&self.bound, context, instance);
        count_evaluation(list, instance);
        result
    }

    /// Evaluates a list like [`Program::evaluate`], and reports every row that has Debug on.
    pub fn evaluate_logged<H: Host<Property = P>>(
        &self,
        id: ListId,
        context: &Context<'_, H>,
        instance: &mut Instance,
        mut log: impl FnMut(DebugLine<'_>),
    ) -> bool {
        let Some((list, _)) = self.lists.get(id.0).filter(|(list, _)| list.has_debug_rows) else {
            return self.evaluate(id, context, instance);
        };
        let result = Walker::new(&self.bound, context, instance).logging(&mut log).list(&list.rows);
        count_evaluation(list, instance);
        result
    }

    /// Shows, row by row, what the next evaluation would give. Looking changes nothing.
    pub fn trace<H: Host<Property = P>>(
        &self,
        list: ListId,
        context: &Context<'_, H>,
        instance: &Instance,
    ) -> Trace {
        let (result, rows) = self.lists.get(list.0).map_or_else(Default::default, |(list, _)| {
            Walker::new(&self.bound, context, instance).trace(&list.rows)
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
