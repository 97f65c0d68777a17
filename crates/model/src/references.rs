//! One visitor over every reference in a project. Rename, find usages, delete and paste use it.

use std::sync::Arc;

use gatewright_catalog::{CHECK_FIELD, Catalog, LIST_FIELD, Literal, Type};

use crate::machine::{Action, Logic};
use crate::project::change_shared;
use crate::scenario::{Scenario, Step};
use crate::{
    Asset, LIST_KIND, List, MockComponent, Named, Operand, Place, Project, Row, Scene, Target,
    Variable,
};

/// What sort of thing a reference names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Referent {
    Variable,
    List,
    Scene,
    /// A named object. Mocks of one name stand for the same object in every scene.
    Object,
    /// A name of this set.
    Name(String),
    /// A parameter of this list.
    Parameter(String),
    /// A kind, by its id.
    Kind,
    /// A field of the kind with this id.
    Field(String),
    /// A variant of the kind with this id.
    Check(String),
    Component,
    /// A property, table or column of this component.
    Member(String),
}

/// One thing that can be referred to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub referent: Referent,
    pub name: String,
}

impl Subject {
    pub fn new(referent: Referent, name: impl Into<String>) -> Self {
        Self { referent, name: name.into() }
    }

    /// Whether a reference leads to it. To the mock scene, a kind that the game answers is a
    /// component of the same id.
    pub(crate) fn is_meant(&self, referent: &Referent, name: &str) -> bool {
        let is_answer = (&self.referent, referent) == (&Referent::Kind, &Referent::Component);
        (*referent == self.referent || is_answer) && name == self.name
    }

    /// What it is, in lower case.
    pub fn noun(&self) -> &'static str {
        match self.referent {
            Referent::Variable => "variable",
            Referent::List => "list",
            Referent::Scene => "scene",
            Referent::Object => "object",
            Referent::Name(_) => "name",
            Referent::Parameter(_) => "parameter",
            Referent::Kind => "kind",
            Referent::Check(_) => "check",
            Referent::Field(_) => "field",
            Referent::Component => "component",
            Referent::Member(_) => "property",
        }
    }
}

type Visit<'a> = dyn FnMut(&Place, Referent, &mut String) + 'a;

impl Project {
    /// Every place that refers to the subject, each once.
    pub fn usages(&self, subject: &Subject, catalog: &Catalog) -> Vec<Place> {
        let mut places = Vec::new();
        self.clone().visit_references(catalog, &mut |place, referent, name| {
            if subject.is_meant(&referent, name) && places.last() != Some(place) {
                places.push(place.clone());
            }
        });
        places
    }

    /// Shows `visit` each reference, to read or to change. What it leaves alone stays shared.
    pub(crate) fn visit_references(&mut self, catalog: &Catalog, visit: &mut Visit) {
        let before = self.clone();
        let mut walk = Walk { catalog, project: &before, place: Asset::Packs.into(), visit };
        for (name, variable) in self.variables.iter_mut() {
            walk.place = Asset::Variable(name.clone()).into();
            walk.variable(variable);
        }
        walk.assets(&mut self.lists, Asset::List, Walk::named_list);
        walk.assets(&mut self.machines, Asset::Machine, |walk, it| {
            it.visit_logic(&mut |it| walk.logic(it))
        });
        walk.assets(&mut self.sequences, Asset::Sequence, |walk, it| {
            it.visit_logic(&mut |it| walk.logic(it))
        });
        walk.assets(&mut self.scenes, Asset::Scene, Walk::scene);
        walk.assets(&mut self.scenarios, Asset::Scenario, Walk::scenario);
    }

    /// Shows `visit` the references of rows that belong to the named list.
    pub(crate) fn visit_rows(
        &self,
        list: &str,
        rows: &mut [Row],
        catalog: &Catalog,
        visit: &mut Visit,
    ) {
        let place = Asset::List(list.to_owned()).into();
        Walk { catalog, project: self, place, visit }.rows(rows, &mut Vec::new());
    }
}

struct Walk<'a, 'v> {
    catalog: &'a Catalog,
    /// The project as it was before the walk, for the types of variables and parameters.
    project: &'a Project,
    place: Place,
    visit: &'a mut Visit<'v>,
}

impl Walk<'_, '_> {
    fn assets<T: Clone + PartialEq>(
        &mut self,
        assets: &mut Named<Arc<T>>,
        asset: fn(String) -> Asset,
        walk: impl Fn(&mut Self, &mut T),
    ) {
        for (name, shared) in assets.iter_mut() {
            self.place = asset(name.clone()).into();
            change_shared(shared, |copy| walk(self, copy));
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
    }

    fn constant(&mut self, constant: &mut Literal, value_type: &Type) {
        match (constant, value_type) {
            (Literal::List(items), Type::List(item)) => {
                items.iter_mut().for_each(|it| self.constant(it, item))
            }
            (Literal::Text(name), Type::Object) => self.name(Referent::Object, name),
            (Literal::Text(name), Type::Name(set)) => self.name(Referent::Name(set.clone()), name),
            (Literal::Text(name), Type::ConditionList) => self.name(Referent::List, name),
            _ => {}
        }
    }

    fn operand(&mut self, operand: &mut Operand, value_type: Option<&Type>) {
        match operand {
            Operand::Constant(constant) => {
                value_type.into_iter().for_each(|it| self.constant(constant, it))
            }
            Operand::Variable(name) => self.name(Referent::Variable, name),
            Operand::Parameter(name) => {
                if let Asset::List(list) = &self.place.asset {
                    self.name(Referent::Parameter(list.clone()), name);
                }
            }
            Operand::Property(read) => {
                let key_types = self.catalog.member(&read.property).map_or(&[][..], |it| &it.keys);
                for (index, key) in read.keys.iter_mut().enumerate() {
                    self.operand(key, key_types.get(index));
                }
                read.of.iter_mut().for_each(|of| self.operand(of, Some(&Type::Object)));
                self.property_path(&mut read.property);
            }
            Operand::Role(_) | Operand::Unreadable(_) => {}
        }
    }

    fn property_path(&mut self, path: &mut String) {
        let Some((component, member)) = path.rsplit_once('.') else { return };
        let (mut component, mut member) = (component.to_owned(), member.to_owned());
        self.name(Referent::Member(component.clone()), &mut member);
        self.name(Referent::Component, &mut component);
        *path = format!("{component}.{member}");
    }

    fn named_list(&mut self, list: &mut List) {
        list.parameters.values_mut().for_each(|parameter| self.variable(parameter));
        self.rows(&mut list.rows, &mut Vec::new());
    }

    fn rows(&mut self, rows: &mut [Row], path: &mut Vec<usize>) {
        for (index, row) in rows.iter_mut().enumerate() {
            path.push(index);
            if let Asset::List(_) = self.place.asset {
                self.place = Place::row(self.place.asset.clone(), row.id, path.clone());
            }
            self.row(row);
            self.rows(&mut row.rows, path);
            path.pop();
        }
    }

    fn row(&mut self, row: &mut Row) {
        let (project, check) = (self.project, row.check(self.catalog).map(|(_, check)| check));
        let called = row.used_list().filter(|_| row.kind == LIST_KIND).map(str::to_owned);
        let parameters =
            called.as_ref().and_then(|it| project.lists.get(it)).map(|it| &it.parameters);
        for (name, operand) in row.with.iter_mut() {
            let declared = check.and_then(|check| check.fields.get(name)).map(|it| &it.value_type);
            let declared = declared.or_else(|| Some(&parameters?.get(name)?.value_type));
            self.operand(
                operand,
                declared.or((name == LIST_FIELD).then_some(&Type::ConditionList)),
            );
        }
        if let Some(Operand::Constant(Literal::Text(variant))) =
            row.with.get_mut(CHECK_FIELD).filter(|_| called.is_none())
        {
            self.name(Referent::Check(row.kind.clone()), variant);
        }
        self.keys(&mut row.with, |name| match &called {
            Some(list) => (name != LIST_FIELD).then(|| Referent::Parameter(list.clone())),
            None => Some(Referent::Field(row.kind.clone())),
        });
        if let Target::Local(object) = &mut row.target {
            self.name(Referent::Object, object);
        }
        self.name(Referent::Kind, &mut row.kind);
    }

    fn logic(&mut self, logic: Logic) {
        match logic {
            Logic::List(list) => self.rows(&mut list.rows, &mut Vec::new()),
            Logic::Action(action) => self.action(action),
        }
    }

    fn action(&mut self, action: &mut Action) {
        let written =
            action.with.get("variable").and_then(Operand::text).filter(|_| action.kind == "set");
        let value_type =
            written.and_then(|it| self.project.variables.get(it)).map(|it| &it.value_type);
        for (field, operand) in action.with.iter_mut() {
            match (action.kind.as_str(), field.as_str(), operand) {
                ("set", "variable", Operand::Constant(Literal::Text(name))) => {
                    self.name(Referent::Variable, name)
                }
                (_, _, operand) => self.operand(operand, value_type),
            }
        }
    }

    fn scene(&mut self, scene: &mut Scene) {
        let whole = self.place.clone();
        for (name, object) in scene.objects.iter_mut() {
            self.place = whole.then(&["objects", name]);
            self.name(Referent::Object, &mut object.parent);
            object
                .components
                .iter_mut()
                .for_each(|(name, component)| self.component(name, component));
            self.keys(&mut object.components, |_| Some(Referent::Component));
        }
    }

    fn component(&mut self, component: &str, mock: &mut MockComponent) {
        self.mock_values(component, &mut mock.values);
        for (table, entries) in mock.tables.iter_mut() {
            let declared =
                self.catalog.components().get(component).and_then(|it| it.tables.get(table));
            entries.values_mut().for_each(|columns| self.mock_values(component, columns));
            self.keys(entries, |_| Some(Referent::Name(declared?.key.name_set()?.to_owned())));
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

    fn scenario(&mut self, scenario: &mut Scenario) {
        self.name(Referent::Scene, &mut scenario.scene);
        for (_, step) in &mut scenario.steps {
            match step {
                Step::Set(variable, value) | Step::ExpectVariable(variable, value) => {
                    if let Some(declared) = self.project.variables.get(variable) {
                        self.constant(value, &declared.value_type);
                    }
                    self.name(Referent::Variable, variable);
                }
                Step::Move(object, _) | Step::ExpectState(object, ..) => {
                    self.name(Referent::Object, object)
                }
                Step::Signal(_) => {}
            }
        }
    }
}
