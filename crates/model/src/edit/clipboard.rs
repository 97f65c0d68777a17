//! Rows, boxes of graphs and steps as text, for copying between assets and projects.

use std::sync::Arc;

use gatewright_catalog::file::{self, Doc, FileError};
use gatewright_catalog::{CORE_PACK, Catalog, Literal, Pack, RowSort, SIGNAL_SET, builtin_packs};
use serde::Deserialize;

use super::{EditError, Slot};
use crate::contents::{VisitMut, change_lists, make_distinct};
use crate::damage::Reaction;
use crate::format::write::{self, fields};
use crate::machine::{Machine, Note, State};
use crate::row::action_list;
use crate::scenario::Step;
use crate::sequence::Trigger;
use crate::watcher::Entry;
use crate::{
    Asset, List, ListRef, NameInfo, Named, Project, Referent, Row, RowId, SignalInfo, Sort,
    Subject, Variable,
};

/// Copied rows, boxes or steps, with what they need in a project that lacks it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "Rows", default, deny_unknown_fields)]
pub struct Clipping {
    packs: Vec<String>,
    /// The own kinds that the rows use, by their whole ids, and what those are made of.
    pub(super) own: Pack,
    names: Named<Named<NameInfo>>,
    signals: Named<SignalInfo>,
    variables: Named<Variable>,
    object_variables: Named<Variable>,
    pub(super) parameters: Named<Variable>,
    /// The named lists that the rows use, directly or not.
    lists: Named<Arc<List>>,
    /// The machines that the states use, directly or not.
    machines: Named<Arc<Machine>>,
    /// The reactions that their hits bring.
    reactions: Named<Arc<Reaction>>,
    rows: Vec<Row>,
    #[serde(deserialize_with = "action_list")]
    actions: List,
    pub(super) states: Named<Arc<State>>,
    pub(super) triggers: Named<Trigger>,
    pub(super) entries: Named<Entry>,
    pub(super) notes: Vec<Note>,
    steps: Vec<(u32, Step)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holding {
    Rows,
    States,
    Triggers,
    Entries,
    Steps,
}

impl Clipping {
    /// Steps of a scenario, each with its tick.
    pub fn of_steps(steps: Vec<(u32, Step)>) -> Self {
        Self { steps, ..Self::default() }
    }

    pub fn steps(&self) -> &[(u32, Step)] {
        &self.steps
    }

    /// Whether it holds states, triggers, entries or notes.
    pub fn is_graph(&self) -> bool {
        self.states.len() + self.triggers.len() + self.entries.len() + self.notes.len() > 0
    }

    /// Refuses it, saying where it goes instead, if it holds boxes or steps that are not `wanted`.
    pub(super) fn check_holds(&self, wanted: Holding) -> Result<(), EditError> {
        let (held, refusal) = match self {
            _ if !self.states.is_empty() => (Holding::States, "states go into a machine's graph"),
            _ if !self.triggers.is_empty() => {
                (Holding::Triggers, "triggers go into a sequence's graph")
            }
            _ if !self.entries.is_empty() => (Holding::Entries, "entries go into a checklist"),
            _ if !self.steps.is_empty() => (Holding::Steps, "steps go into a scenario"),
            _ if !self.notes.is_empty() && matches!(wanted, Holding::Rows | Holding::Entries) => {
                (Holding::States, "notes go into a machine's or a sequence's graph")
            }
            _ => return Ok(()),
        };
        if held == wanted { Ok(()) } else { Err(EditError::Refused(refusal.to_owned())) }
    }

    /// Changes each row that it holds, at any depth.
    pub(super) fn change_rows(&mut self, change: &dyn Fn(&mut Row)) {
        fn change_row(row: &mut Row, change: &dyn Fn(&mut Row)) {
            change(row);
            row.inner_rows().for_each(|row| change_row(row, change));
        }
        let mut in_list =
            |list: &mut List| list.rows.iter_mut().for_each(|it| change_row(it, change));
        #[rustfmt::skip]
        let Self {
            rows, lists, machines, actions, reactions, states, triggers, entries, packs: _, own: _, names: _,
            signals: _, variables: _, object_variables: _, parameters: _, notes: _, steps: _,
        } = self;
        rows.iter_mut().for_each(|row| change_row(row, change));
        lists.values_mut().map(Arc::make_mut).chain([actions]).for_each(&mut in_list);
        reactions
            .values_mut()
            .for_each(|it| change_lists(Arc::<Reaction>::make_mut(it), &mut in_list));
        states.values_mut().for_each(|it| change_lists(Arc::<State>::make_mut(it), &mut in_list));
        machines
            .values_mut()
            .for_each(|it| change_lists(Arc::<Machine>::make_mut(it), &mut in_list));
        triggers.values_mut().for_each(|it| change_lists(it, &mut in_list));
        entries.values_mut().for_each(|it| change_lists(it, &mut in_list));
    }

    /// Reads copied rows, or rows as they stand in a project file.
    pub fn from_ron(text: &str) -> Result<Self, FileError> {
        let text = text.trim().replace("\r\n", "\n");
        let clipping = if text.starts_with("Rows") {
            file::parse(&text)?
        } else {
            let listed = if text.starts_with('[') { text } else { format!("[{text}\n]") };
            Self { rows: file::parse(&listed)?, ..Self::default() }
        };
        let lines = clipping.rows.len() + clipping.actions.rows.len() + clipping.steps.len();
        if lines == 0 && !clipping.is_graph() {
            Err(FileError::whole("it holds no rows"))
        } else {
            Ok(clipping)
        }
    }

    pub fn to_ron(&self) -> String {
        use write::{
            actions, checklist_entry, list, machine, map, reaction, rows, state, trigger, values,
        };
        let record = fields! { Doc::record_lines().named("Rows"), self => Self {
            packs, own: Pack::to_doc, names, signals, variables, object_variables, parameters,
            lists: map(list), machines: map(machine),
            reactions: map(reaction), rows: rows, actions: actions, states: map(state),
            triggers: map(trigger), entries: map(checklist_entry), notes: values, steps: values;
        }};
        record.render()
    }

    /// Writes down the defaults that the rows of a copied part rely on, and adds what they refer to.
    pub(super) fn gather_for(
        &mut self,
        copy: &mut dyn VisitMut,
        project: &Project,
        asset: &Asset,
        catalog: &Catalog,
    ) {
        let references = self.gather_contents(copy, project, asset, catalog);
        self.take_parameters(project, asset, &references);
    }

    /// Adds the machines that a copied state uses, directly or not.
    pub(super) fn gather_uses(&mut self, state: &State, project: &Project, catalog: &Catalog) {
        let mut pending = Vec::new();
        state.add_uses(&mut pending);
        while let Some(name) = pending.pop() {
            if let Some(used) =
                project.machines.get(name).filter(|_| !self.machines.contains_key(name))
            {
                let mut copy = Machine::clone(used);
                copy.parameters.values().for_each(|it| self.take_names_of(project, it));
                self.gather_contents(
                    &mut copy,
                    project,
                    &Asset::runnable(Sort::Machine, name),
                    catalog,
                );
                self.machines.insert(name.to_owned(), Arc::new(copy));
                used.top.add_uses(&mut pending);
            }
        }
    }

    fn gather_contents(
        &mut self,
        copy: &mut dyn VisitMut,
        project: &Project,
        asset: &Asset,
        catalog: &Catalog,
    ) -> Vec<Subject> {
        change_lists(copy, &mut |list| list.rows.iter_mut().for_each(|row| row.complete(catalog)));
        let mut references = Vec::new();
        project.visit_contents(asset, copy, catalog, &mut |_, referent, name| {
            references.push(Subject::new(referent, &*name));
        });
        self.gather(project, &references, catalog);
        references
    }

    /// Adds what the rows of an asset refer to, and returns their references.
    fn gather_rows(
        &mut self,
        project: &Project,
        asset: Asset,
        rows: &[Row],
        catalog: &Catalog,
    ) -> Vec<Subject> {
        let mut references = Vec::new();
        project.visit_rows(asset, &mut rows.to_vec(), catalog, &mut |_, referent, name| {
            references.push(Subject::new(referent, &*name));
        });
        self.gather(project, &references, catalog);
        references
    }

    fn gather(&mut self, project: &Project, references: &[Subject], catalog: &Catalog) {
        for Subject { referent, name } in references {
            self.take_definition(project, referent, name);
            self.take_along(project, referent.clone(), name.clone(), catalog);
        }
        self.take_what_definitions_need(project, catalog);
    }

    /// Adds those of the asset's own parameters that are referred to.
    fn take_parameters(&mut self, project: &Project, asset: &Asset, references: &[Subject]) {
        for (name, parameter) in project.parameters_among(asset, references) {
            self.take_names_of(project, parameter);
            self.parameters.insert(name.clone(), parameter.clone());
        }
    }

    fn take_along(
        &mut self,
        project: &Project,
        referent: Referent,
        name: String,
        catalog: &Catalog,
    ) -> Option<()> {
        match referent {
            Referent::Variable => {
                let variable = project.variable(&name)?;
                self.take_names_of(project, variable);
                let is_own = project.is_object_variable(&name);
                let variables =
                    if is_own { &mut self.object_variables } else { &mut self.variables };
                variables.insert(name, variable.clone());
            }
            Referent::Signal => self.take_name(project, SIGNAL_SET, &name),
            Referent::Name(set) => self.take_name(project, &set, &name),
            Referent::Function => self.take_pack(|pack| pack.functions.contains_key(&name)),
            Referent::Kind => self.take_pack(|pack| pack.sort_of(&name).is_some()),
            Referent::Component => self.take_pack(|pack| pack.components.contains_key(&name)),
            Referent::Reaction if !self.reactions.contains_key(&name) => {
                let brought = project.reactions.get(&name)?;
                self.reactions.insert(name.clone(), brought.clone());
                self.gather_rows(project, Asset::Reaction(name), &brought.actions.rows, catalog);
            }
            Referent::List if !self.lists.contains_key(&name) => {
                let used = project.lists.get(&name)?;
                self.lists.insert(name.clone(), used.clone());
                used.parameters.values().for_each(|it| self.take_names_of(project, it));
                self.gather_rows(project, Asset::List(name), &used.rows, catalog);
            }
            _ => {}
        }
        Some(())
    }

    fn take_names_of(&mut self, project: &Project, variable: &Variable) {
        let Some(set) = variable.value_type.name_set() else { return };
        self.take_pack(|pack| pack.names.contains_key(set));
        self.take_definition(project, &Referent::NameSet, set);
        let names = variable.value.items().iter().filter_map(Literal::as_text);
        names.for_each(|name| self.take_name(project, set, name));
    }

    pub(super) fn take_name(&mut self, project: &Project, set: &str, name: &str) {
        if let Some(info) = project.names.get(set).and_then(|names| names.get(name)) {
            self.names.entry(set.to_owned()).or_default().insert(name.to_owned(), *info);
        }
        if let Some(signal) = project.signals.get(name).filter(|_| set == SIGNAL_SET) {
            self.signals.insert(name.to_owned(), *signal);
        }
    }

    /// Adds the first built-in pack that declares something.
    pub(super) fn take_pack(&mut self, declares: impl Fn(&Pack) -> bool) {
        if let Some(Pack { name, .. }) = builtin_packs().iter().find(|pack| declares(pack))
            && name != CORE_PACK
            && !self.packs.contains(name)
        {
            self.packs.push(name.clone());
        }
    }
}

impl Project {
    pub fn copy_rows(
        &self,
        list: impl Into<ListRef>,
        chosen: &[RowId],
        catalog: &Catalog,
    ) -> Option<Clipping> {
        let list = &list.into();
        let from = self.list(list)?;
        let mut rows: Vec<_> = from.outermost(chosen).into_iter().cloned().collect();
        rows.iter_mut().for_each(|row| row.complete(catalog));
        let mut clipping = Clipping::default();
        let references = clipping.gather_rows(self, list.asset(), &rows, catalog);
        clipping.take_parameters(self, &list.asset(), &references);
        (!rows.is_empty()).then(|| match from.sort {
            RowSort::Condition => Clipping { rows, ..clipping },
            RowSort::Action => Clipping { actions: List::of_actions(rows), ..clipping },
        })
    }

    /// Inserts copied rows, and returns their ids. What the project already has under a name wins.
    pub fn paste_rows(
        &mut self,
        list: impl Into<ListRef>,
        slot: Slot,
        mut clipping: Clipping,
    ) -> Result<Vec<RowId>, EditError> {
        clipping.check_holds(Holding::Rows)?;
        self.take_in(&mut clipping);
        let (list, Clipping { mut rows, actions, parameters, .. }) = (list.into(), clipping);
        rows.extend(actions.rows);
        rows.iter_mut().for_each(Row::make_distinct);
        self.take_in_parameters(&list.asset(), &parameters);
        self.list_mut(list)?.insert(slot, rows)
    }

    pub(super) fn take_in_parameters(&mut self, asset: &Asset, copied: &Named<Variable>) {
        if !copied.is_empty()
            && let Some(parameters) = self.parameters_mut(asset)
        {
            add_absent(parameters, copied);
        }
    }

    /// Adds what the copied things need, and the project lacks.
    pub(super) fn take_in(&mut self, clipping: &mut Clipping) {
        clipping.packs.iter().for_each(|pack| self.use_builtin_pack(pack));
        self.take_in_definitions(clipping);
        for (set, names) in clipping.names.iter() {
            add_absent(self.names.entry(set.clone()).or_default(), names);
        }
        add_absent(&mut self.signals, &clipping.signals);
        // A name that the project has, of either sort, stays what it is.
        clipping.variables.retain(|name, _| self.variable(name).is_none());
        add_absent(&mut self.variables, &clipping.variables);
        clipping.object_variables.retain(|name, _| self.variable(name).is_none());
        add_absent(&mut self.object_variables, &clipping.object_variables);
        clipping.machines.values_mut().for_each(|it| make_distinct(Arc::<Machine>::make_mut(it)));
        add_absent(&mut self.machines, &clipping.machines);
        let lists = clipping.lists.values_mut();
        lists.flat_map(|list| &mut Arc::make_mut(list).rows).for_each(Row::make_distinct);
        add_absent(&mut self.lists, &clipping.lists);
        clipping.reactions.values_mut().for_each(|it| make_distinct(Arc::<Reaction>::make_mut(it)));
        add_absent(&mut self.reactions, &clipping.reactions);
    }
}

fn add_absent<T: Clone>(to: &mut Named<T>, from: &Named<T>) {
    for (name, item) in from.iter() {
        to.entry(name.clone()).or_insert_with(|| item.clone());
    }
}
