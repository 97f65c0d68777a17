//! The properties that the built-in packs leave to the mock scene to work out.

use gatewright_catalog::Member;
use gatewright_catalog::pack::Scope;
use gatewright_runtime::{Object, ValueRef};

use crate::host::{MockHost, Values};

impl MockHost {
    pub(crate) fn query(
        &self,
        object: Object,
        member: &Member,
        keys: &[ValueRef],
    ) -> Option<Values<'_>> {
        let (name, mock) = self.mock(object)?;
        let value = match (member.component.as_str(), member.name.as_str(), keys) {
            ("Transform", "position", []) => ValueRef::Vector(mock.position),
            ("Transform", "rotation", []) => ValueRef::Vector(mock.rotation),
            ("Transform", "scale", []) => ValueRef::Vector(mock.scale),
            ("Object", "name", []) => ValueRef::Text(name),
            ("Object", "has_component", [ValueRef::Text(wanted)]) => {
                ValueRef::Bool(self.catalog.components().iter().any(|(component, declared)| {
                    let present = declared.scope == Scope::Everywhere
                        || mock.components.contains_key(component);
                    present && (component == wanted || declared.label_for(component) == *wanted)
                }))
            }
            _ => return None,
        };
        Some(vec![value])
    }
}
