//! One visitor over every reference in a project. Rename, find usages, delete and paste use it.

mod assets;
mod operands;
mod scenarios;

use std::collections::HashSet;
use std::sync::Arc;

use gatewright_catalog::{CHECK_FIELD, Catalog, LIST_FIELD, Literal, Source, Type};

use crate::contents::VisitMut;
use crate::named::change_shared;
use crate::{
    Asset, EventNames, LIST_KIND, List, ListRef, MeantObjects, MockComponent, MockObject, Named,
    Operand, Place, Project, Referent, Row, RowPlace, Scene, Sort, Subject, Target, Variable,
};

pub(crate) const LOCAL_VARIABLE_SET: &str = "Local variable";

/// A Local Variable that the project declares is that object variable.
fn referent_in_set(project: &Project, set: &str, name: &str) -> Referent {
    match set {
        LOCAL_VARIABLE_SET if project.is_object_variable(name) => Referent::Variable,
        _ => Referent::in_set(set),
    }
}

type Visit<'a> = dyn FnMut(&Place, Referent, &mut String) + 'a;

impl Project {
    /// Every place that refers to the subject, each once.
    pub fn usages(&self, subject: &Subject, catalog: &Catalog) -> Vec<Place> {
        self.usages_of_any(std::slice::from_ref(subject), catalog)
    }

    pub fn usages_of_any(&self, subjects: &[Subject], catalog: &Catalog) -> Vec<Place> {
        let mut places = Vec::new();
        self.clone().visit_references(catalog, &mut |place, referent, name| {
            if subjects.iter().any(|it| it.is_meant(&referent, name))
                && places.last() != Some(place)
            {
                places.push(place.clone());
            }
        });
        places.extend(subjects.iter().flat_map(|subject| self.usages_in_packs(subject)));
        places
    }

    /// The names of a free set that are in use, declared or not.
    pub fn names_in_use(&self, set: &str, catalog: &Catalog) -> indexmap::IndexSet<String> {
        let mut names = indexmap::IndexSet::new();
        self.clone().visit_references(catalog, &mut |_, referent, name| {
            if referent.set() == Some(set) {
                names.insert(name.clone());
            }
        });
        names
    }

    /// Everything that is referred to, and how often.
    pub fn count_all_references(&self, catalog: &Catalog) -> indexmap::IndexMap<Subject, usize> {
        let mut counts = indexmap::IndexMap::new();
        self.clone().visit_references(catalog, &mut |_, referent, name| {
            *counts.entry(Subject::new(referent, name.as_str())).or_default() += 1;
        });
        counts
    }

    /// What the rows of one list refer to.
    pub fn references_in_list(&self, list: &ListRef, catalog: &Catalog) -> Vec<Subject> {
        let mut rows = self.list(list).map(|list| list.rows.clone()).unwrap_or_default();
        let mut subjects = Vec::new();
        self.visit_rows(list.asset(), &mut rows, catalog, &mut |_, referent, name| {
            subjects.push(Subject::new(referent, name.as_str()));
        });
        subjects
    }

    /// Shows `visit` what the given assets refer to, without going through the others.
    pub fn references_in(
        &self,
        assets: &[Asset],
        catalog: &Catalog,
        visit: &mut dyn FnMut(&Place, Subject),
    ) {
        let wanted: HashSet<_> = assets.iter().collect();
        let visit: &mut Visit =
            &mut |place, referent, name| visit(place, Subject::new(referent, &*name));
        Walk::new(self, catalog, visit).project(&mut self.clone(), &|asset| wanted.contains(asset));
    }

    /// Shows `visit` each reference, to read or to change. What it leaves alone stays shared.
    pub(crate) fn visit_references(&mut self, catalog: &Catalog, visit: &mut Visit) {
        Walk::new(&self.clone(), catalog, visit).project(self, &|_| true);
    }

    /// Shows `visit` the references of an asset, or of a part of it.
    pub(crate) fn visit_contents(
        &self,
        asset: &Asset,
        of: &mut dyn VisitMut,
        catalog: &Catalog,
        visit: &mut Visit,
    ) {
        Walk::new(self, catalog, visit).contents(&asset.clone().into(), "", of);
    }

    /// Shows `visit` the references of rows that belong to the asset.
    pub(crate) fn visit_rows(
        &self,
        asset: Asset,
        rows: &mut [Row],
        catalog: &Catalog,
        visit: &mut Visit,
    ) {
        let place = Place::from(asset);
        Walk::new(self, catalog, visit).at(place.clone()).rows(&place, rows, &mut Vec::new());
    }
}

struct Walk<'a, 'v> {
    catalog: &'a Catalog,
    /// The project as it was before the walk, for the types of variables and parameters.
    project: &'a Project,
    meant: MeantObjects<'a>,
    event_names: EventNames,
    place: Place,
    visit: &'a mut Visit<'v>,
}

impl<'a, 'v> Walk<'a, 'v> {
    fn new(project: &'a Project, catalog: &'a Catalog, visit: &'a mut Visit<'v>) -> Self {
        Self {
            catalog,
            project,
            meant: MeantObjects::new(project),
            event_names: EventNames::default(),
            place: Asset::Packs.into(),
            visit,
        }
    }

    fn at(&mut self, place: Place) -> &mut Self {
        self.place = place;
        self
    }

    fn project(&mut self, project: &mut Project, is_wanted: &dyn Fn(&Asset) -> bool) {
        // The logic assets are visited through the table of sorts.
        #[rustfmt::skip]
        let Project {
            variables, lists, templates: _, scenes: _, scenarios: _, machines: _, sequences: _,
            watchers: _, checklists: _, zones: _, damageables: _, reactions: _, version: _, name: _,
            packs: _, export: _, folders: _, own: _, pack_files: _, packs_as_read: _, spellings: _, names: _,
            signals: _, allow_unused: _, object_variables,
        } = project;
        self.each(variables, Asset::Variable, is_wanted, Self::variable);
        self.each(object_variables, Asset::Variable, is_wanted, Self::variable);
        self.each(lists, Asset::List, is_wanted, shared(Self::named_list));
        project.change_logic_assets(is_wanted, |asset, contents| {
            self.contents(&asset.clone().into(), "", contents)
        });
        self.each(&mut project.templates, Asset::Template, is_wanted, Self::object);
        self.each(&mut project.scenes, Asset::Scene, is_wanted, shared(Self::scene));
        self.each(&mut project.scenarios, Asset::Scenario, is_wanted, shared(Self::scenario));
    }

    fn each<T>(
        &mut self,
        assets: &mut Named<T>,
        asset: fn(String) -> Asset,
        is_wanted: &dyn Fn(&Asset) -> bool,
        walk: impl Fn(&mut Self, &mut T),
    ) {
        for (name, contents) in assets.iter_mut() {
            self.place = asset(name.clone()).into();
            if is_wanted(&self.place.asset) {
                walk(self, contents);
            }
        }
    }

    fn name(&mut self, referent: Referent, name: &mut String) {
        if !name.is_empty() {
            (self.visit)(&self.place, referent, name);
        }
    }

    /// Visits the keys of a map that are references.
    fn keys<T>(&mut self, map: &mut Named<T>, referent: impl Fn(&str) -> Option<Referent>) {
        for old in map.keys().cloned().collect::<Vec<_>>() {
            let mut new = old.clone();
            if let Some(referent) = referent(&old) {
                self.name(referent, &mut new);
            }
            map.rename(&old, &new);
        }
    }

    fn variable(&mut self, variable: &mut Variable) {
        self.constant(&mut variable.value, &variable.value_type);
        if let Some(set) = variable.value_type.name_set_mut() {
            self.name(Referent::NameSet, set);
        }
    }

    fn constant(&mut self, constant: &mut Literal, value_type: &Type) {
        let referent = match value_type {
            Type::List(item_type) => {
                if let Literal::List(items) = constant {
                    items.iter_mut().for_each(|item| self.constant(item, item_type));
                }
                return;
            }
            Type::Object => Referent::Object,
            Type::Name(set) => {
                referent_in_set(self.project, set, constant.as_text().unwrap_or_default())
            }
            Type::Machine => Referent::Runnable(Sort::Machine),
            Type::Sequence => Referent::Runnable(Sort::Sequence),
            Type::ConditionList => Referent::List,
            Type::Watcher => Referent::Runnable(Sort::Watcher),
            Type::Checklist => Referent::Runnable(Sort::Checklist),
            Type::Reaction => Referent::Reaction,
            Type::Template => Referent::Template,
            Type::Variable(_) => Referent::Variable,
            // Whose part is meant depends on the row's target, or on another field.
            Type::Profile | Type::State | Type::Trigger => return,
            Type::Bool | Type::Int | Type::Float | Type::Text | Type::Vector => return,
            Type::Compare | Type::Any => return,
        };
        if let Literal::Text(name) = constant {
            self.name(referent, name);
        }
    }

    fn named_list(&mut self, list: &mut List) {
        let List { parameters, owner, rows: _, identity: _, sort: _, active: _, allow: _ } = list;
        parameters.values_mut().for_each(|parameter| self.variable(parameter));
        self.name(Referent::Owner, owner);
        self.list(list);
    }

    fn list(&mut self, list: &mut List) {
        let place = self.place.clone();
        self.rows(&place, &mut list.rows, &mut Vec::new());
        self.place = place;
    }

    fn rows(&mut self, list: &Place, rows: &mut [Row], path: &mut Vec<usize>) {
        for (index, row) in rows.iter_mut().enumerate() {
            path.push(index);
            let at = RowPlace { id: row.id, path: path.clone() };
            if list.list().is_some() {
                self.place = list.at_row(at.clone());
            }
            self.row(row);
            if let Some(gate) = &mut row.when {
                self.rows(&list.gate(at), &mut gate.rows, &mut Vec::new());
            }
            self.rows(list, &mut row.rows, path);
            path.pop();
        }
    }

    fn row(&mut self, row: &mut Row) {
        let (project, catalog) = (self.project, self.catalog);
        let check = row
            .check(catalog)
            .map(|(_, it)| row.typed(it, catalog, |name| project.variable_type(name)));
        let check = check.as_deref();
        let called = row.used_list().filter(|_| row.kind == LIST_KIND).map(str::to_owned);
        let parameters =
            called.as_ref().and_then(|it| project.lists.get(it)).map(|it| &it.parameters);
        #[rustfmt::skip]
        let Row {
            kind, with, target, held_for, when: _, rows: _, id: _, sort: _, join: _, invert: _,
            active: _, debug: _, description: _, allow: _, key: _,
        } = row;
        if let Some(check) = check {
            self.parts_of_assets(with, check);
        }
        for (name, operand) in with.iter_mut() {
            let field = check.and_then(|check| check.fields.get(name));
            let declared = field.map(|it| &it.value_type);
            if let (Some(Source::Formula), Operand::Constant(Literal::Text(text))) =
                (field.map(|it| it.source), &mut *operand)
            {
                self.formula(text, declared);
                continue;
            }
            if declared == Some(&Type::Profile) {
                self.profile_name(operand, target);
            }
            let declared = declared.or_else(|| Some(&parameters?.get(name)?.value_type));
            self.operand(
                operand,
                declared.or((name == LIST_FIELD).then_some(&Type::ConditionList)),
            );
        }
        if let Some(Operand::Constant(Literal::Text(variant))) =
            with.get_mut(CHECK_FIELD).filter(|_| called.is_none())
        {
            self.name(Referent::Check(kind.clone()), variant);
        }
        self.keys(with, |name| match &called {
            Some(list) => (name != LIST_FIELD).then(|| Referent::Parameter(list.clone())),
            None => Some(Referent::Field(kind.clone())),
        });
        self.target(target);
        if let Some(seconds) = held_for {
            self.operand(seconds, None);
        }
        self.name(Referent::Kind, kind);
    }

    fn target(&mut self, target: &mut Target) {
        match target {
            Target::Local(object) => self.name(Referent::Object, object),
            Target::Variable(variable) => self.name(Referent::Variable, variable),
            Target::Value(operand) => self.operand(operand, Some(&Type::Object)),
            Target::Dynamic | Target::Owner | Target::Sender => {}
        }
    }

    fn scene(&mut self, Scene { objects, identity: _ }: &mut Scene) {
        let whole = self.place.clone();
        for (name, object) in objects.iter_mut() {
            self.place = whole.then(&["objects", name]);
            self.object(object);
        }
    }

    fn object(&mut self, object: &mut MockObject) {
        #[rustfmt::skip]
        let MockObject {
            parent, target, variables, arguments,
            components: _, zones: _, damageables: _, watchers: _, checklists: _,
            machines: _, sequences: _, identity: _, position: _, rotation: _, scale: _,
        } = object;
        self.name(Referent::Object, parent);
        self.name(Referent::Object, target);
        let project = self.project;
        for (name, value) in variables.iter_mut() {
            project.variable(name).inspect(|it| self.constant(value, &it.value_type));
        }
        self.keys(variables, |_| Some(Referent::Variable));
        for (machine, given) in arguments.iter_mut() {
            for (name, value) in given.iter_mut() {
                let declared = project.machines.get(machine).and_then(|it| it.parameters.get(name));
                declared.inspect(|it| self.constant(value, &it.value_type));
            }
            self.keys(given, |_| Some(Referent::MachineParameter(machine.clone())));
        }
        self.keys(arguments, |_| Some(Referent::Runnable(Sort::Machine)));
        for sort in MockObject::sorts() {
            object
                .running_mut(sort)
                .iter_mut()
                .for_each(|name| self.name(Referent::Runnable(sort), name));
        }
        object.components.iter_mut().for_each(|(name, component)| self.component(name, component));
        self.keys(&mut object.components, |_| Some(Referent::Component));
    }

    fn component(&mut self, component: &str, mock: &mut MockComponent) {
        self.mock_values(component, &mut mock.values);
        for (table, entries) in mock.tables.iter_mut() {
            let declared =
                self.catalog.components().get(component).and_then(|it| it.tables.get(table));
            entries.values_mut().for_each(|columns| self.mock_values(component, columns));
            let (project, set) = (self.project, declared.and_then(|it| it.key.name_set()));
            self.keys(entries, |name| Some(referent_in_set(project, set?, name)));
        }
        self.keys(&mut mock.tables, |_| Some(Referent::Member(component.to_owned())));
    }

    fn mock_values(&mut self, component: &str, values: &mut Named<Literal>) {
        for (name, value) in values.iter_mut() {
            if let Some(member) = self.catalog.member(&format!("{component}.{name}")) {
                self.constant(value, &member.field.value_type);
            }
        }
        self.keys(values, |_| Some(Referent::Member(component.to_owned())));
    }
}

/// Makes a walk of a shared asset, which stays shared unless it changes.
fn shared<W, T: Clone + PartialEq>(walk: fn(&mut W, &mut T)) -> impl Fn(&mut W, &mut Arc<T>) {
    move |walker, asset| change_shared(asset, |copy| walk(walker, copy))
}
