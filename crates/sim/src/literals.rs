//! Turns the runtime's values back into constants, as mocks and scenarios hold them.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::Project;
use gatewright_runtime::{Compare, Host, Name, Value};

use crate::effects::MockProgram;
use crate::host::MockHost;

impl MockHost {
    /// Learns the names of the templates, and of every set that the project and its packs declare.
    pub fn learn_names(&mut self, project: &Project) {
        let catalog = self.catalog.clone();
        let sets = catalog.name_sets().keys().chain(project.names.keys());
        sets.flat_map(|set| project.names_in(set, &catalog)).for_each(|text| self.learn_name(text));
        project.templates.keys().for_each(|text| self.learn_name(text));
    }

    pub fn learn_name(&mut self, text: &str) {
        if !self.names.contains_key(&Name::new(text)) {
            Arc::make_mut(&mut self.names).insert(Name::new(text), text.to_owned());
        }
    }

    pub fn name_text<'a>(&'a self, name: Name, program: &'a MockProgram) -> Option<&'a str> {
        let known = self.names.get(&name).map(String::as_str).or_else(|| program.name_text(name));
        // A name of a free set may stand in a mock and nowhere else.
        known.or_else(|| self.texts_in_mocks().find(|text| Name::new(text) == name))
    }

    fn texts_in_mocks(&self) -> impl Iterator<Item = &str> {
        let components = || self.scene.objects.values().flat_map(|mock| mock.components.values());
        let entries =
            move || components().flat_map(|it| it.tables.values()).flat_map(|it| it.iter());
        let values = components().map(|it| &it.values).chain(entries().map(|(_, columns)| columns));
        let items = values.flat_map(|values| values.values()).flat_map(Literal::items);
        items.filter_map(Literal::as_text).chain(entries().map(|(key, _)| key.as_str()))
    }

    /// An object that has been removed reads as none, and is left out of a list.
    pub fn literal(&self, value: &Value, program: &MockProgram) -> Option<Literal> {
        Some(match value {
            Value::Bool(value) => Literal::Bool(*value),
            Value::Int(value) => Literal::Int(*value),
            Value::Float(value) => Literal::Float(*value),
            Value::Text(text) => Literal::Text(text.clone()),
            Value::Vector(vector) => Literal::Vector(*vector),
            Value::Object(object) => {
                object.and_then(|it| self.mock(it)).map_or("", |it| it.0).into()
            }
            Value::Name(Name::NONE) => "".into(),
            Value::Name(name) => self.name_text(*name, program)?.into(),
            Value::List(items) => {
                let is_gone = |item: &Value| matches!(item, Value::Object(it) if !it.is_some_and(|it| self.exists(it)));
                let living = items.iter().filter(|item| !is_gone(item));
                Literal::List(living.map(|it| self.literal(it, program)).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}

/// Whether two constants are Equal, as a row would have it.
pub(crate) fn are_equal(one: &Literal, other: &Literal) -> bool {
    let floats = |one, other| Compare::Equal.floats(one, other);
    match (one, other) {
        (Literal::Float(_), _) | (_, Literal::Float(_)) => {
            one.as_number().zip(other.as_number()).is_some_and(|(one, other)| floats(one, other))
        }
        (Literal::Vector(one), Literal::Vector(other)) => {
            floats(one.x, other.x) && floats(one.y, other.y) && floats(one.z, other.z)
        }
        (Literal::List(one), Literal::List(other)) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|(one, other)| are_equal(one, other))
        }
        _ => one == other,
    }
}

/// Whether two numbers, or two vectors, are at most so far apart. Rounding does not count.
pub(crate) fn are_near(one: &Literal, other: &Literal, tolerance: f32) -> bool {
    let at_most = |one, other| Compare::LessEqual.floats(one, other);
    match (one, other) {
        (Literal::Int(one), Literal::Int(other)) => {
            f64::from(one.abs_diff(*other)) <= f64::from(tolerance)
        }
        (Literal::Vector(one), Literal::Vector(other)) => {
            // The rounding of their distance grows with their size.
            let size = one.length().max(other.length());
            at_most(size + one.distance(*other), size + tolerance)
        }
        _ => one.as_number().zip(other.as_number()).is_some_and(|(one, other)| {
            at_most(one, other + tolerance) && at_most(other, one + tolerance)
        }),
    }
}
