//! Finds the errors in the mocks that an evaluation looked at.

use std::collections::HashSet;

use gatewright_catalog::Storage;
use gatewright_catalog::pack::Scope;
use gatewright_compiler::{Compiled, Problem};
use gatewright_model::{Asset, Project};
use gatewright_runtime::trace::{Fact, Input, Missing, RowTrace, Trace};

use crate::Preview;

impl Preview {
    /// The errors in the mocks that the traces depend on. `scene` is the name of the previewed scene.
    pub fn mock_errors<'a>(
        &self,
        traces: impl IntoIterator<Item = &'a Trace>,
        scene: Option<&str>,
        project: &Project,
        compiled: &Compiled,
    ) -> Vec<Problem> {
        let is_in_mock = |problem: &&Problem| match &problem.place.asset {
            Asset::Scene(name) => problem.is_error() && Some(name.as_str()) == scene,
            Asset::Template(_) => problem.is_error(),
            _ => false,
        };
        let errors: Vec<_> = compiled.problems().iter().filter(is_in_mock).collect();
        if errors.is_empty() {
            return Vec::new();
        }
        let mut reads = Reads { preview: self, objects: HashSet::new(), searched: HashSet::new() };
        traces.into_iter().for_each(|trace| reads.add_rows(&trace.rows));
        errors.into_iter().filter(|error| reads.depend_on(error, project)).cloned().collect()
    }
}

/// What evaluations have looked at.
struct Reads<'a> {
    preview: &'a Preview,
    objects: HashSet<&'a str>,
    /// The components that were looked for on every object of the scene.
    searched: HashSet<&'a str>,
}

impl Reads<'_> {
    fn add_rows(&mut self, rows: &[RowTrace]) {
        for row in rows {
            let mut objects = Vec::from_iter(row.target);
            for input in &row.inputs {
                if let Input::Property { object, property, .. } = input {
                    objects.push(*object);
                    self.add_property(&property.path);
                } else if let Input::ObjectVariable { object, .. } = input {
                    objects.push(*object);
                }
            }
            for fact in &row.facts {
                if let Fact::Missing(Missing::Component(object, _) | Missing::Parent(object)) = fact
                {
                    objects.push(*object);
                }
            }
            let preview = self.preview;
            self.objects.extend(objects.into_iter().filter_map(|it| preview.object_name(it)));
            self.add_rows(&row.rows);
        }
    }

    fn add_property(&mut self, path: &str) {
        let Some(member) = self.preview.host.catalog.member(path) else { return };
        self.searched.extend(match &member.storage {
            Storage::Query if member.component == "Sight" => Some("Wall"),
            Storage::Inverse(path) => path.rsplit_once('.').map(|(component, _)| component),
            _ => (member.scope == Scope::World).then_some(member.component.as_str()),
        });
    }

    fn depend_on(&self, error: &Problem, project: &Project) -> bool {
        let (place, scene) = (&error.place, self.preview.scene());
        let component = place.key_after("components");
        // What a mock runs has no part in a list's result.
        let is_parent = place.steps.last().is_some_and(|field| field == "parent");
        if component.is_none() && !is_parent && place.key_after("variables").is_none() {
            return false;
        }
        let Some(mock) = place.key_after("objects") else {
            let is_copy = |object: &&str| project.template_of(object) == Some(place.asset.name());
            return self.objects.iter().any(is_copy);
        };
        // A component is also looked for above and below an object.
        let is_near =
            |object: &&str| scene.is_within(mock, object) || scene.is_within(object, mock);
        self.objects.iter().any(is_near) || component.is_some_and(|name| self.may_be_searched(name))
    }

    /// An unknown component may be a misspelling of one that was searched for.
    fn may_be_searched(&self, component: &str) -> bool {
        let is_unknown = !self.preview.host.catalog.components().contains_key(component);
        self.searched.contains(component) || (is_unknown && !self.searched.is_empty())
    }
}
